(** The main theorem: each step of a refutation keeps a formula satisfiable, and
    the empty clause is not. *)

From Coq Require Import Lia.
From Lratify Require Import Go Spec Theorems.

Notation neg := Go.negate32.

(** * Literals and lists *)

(** The one literal that wraps is its own negation, so negating twice is harmless. *)
Lemma neg_neg l : neg (neg l) = l.
Proof.
  unfold neg. destruct (Z.abs l =? 2^31) eqn:wraps; [now rewrite wraps|].
  rewrite Z.abs_opp, wraps. lia.
Qed.

Lemma contains_In xs x : Go.contains xs x = true <-> In x xs.
Proof.
  unfold Go.contains. rewrite existsb_exists. split.
  - now intros (y & member & ->%Z.eqb_eq).
  - exists x. now rewrite Z.eqb_refl.
Qed.

Lemma containsP xs x : reflect (In x xs) (Go.contains xs x).
Proof. apply iff_reflect. symmetry. apply contains_In. Qed.

(** * What the functions of spec compute. Each is by induction on its loop. *)

(** The loop gives up just when it meets a literal whose negation is listed. *)
Lemma Consistent_means a : Consistent a = true <-> forall l, In l a -> ~ In (neg l) a.
Proof.
  unfold Consistent. generalize a at 1 3 as todo.
  induction todo as [|l todo IH]; cbn; [easy|].
  destruct (containsP a (neg l)) as [clash|fresh].
  - split; [easy|]. intros none. now destruct (none l); auto.
  - rewrite IH. split; [intros rest l' [<-|later]|]; auto.
Qed.

(** The loop says yes only at a literal that is listed. *)
Lemma Satisfied_means c a : Satisfied c a = true <-> exists l, In l c /\ In l a.
Proof.
  unfold Satisfied. induction c as [|l c IH]; cbn; [now split; [|intros [? []]]|].
  destruct (containsP a l); [split; eauto|]. rewrite IH. split; [intros (l' & ? & ?)|intros (l' & [<-|?] & ?)]; eauto; easy.
Qed.

(** The loop gets to the test of consistency only past clauses that are satisfied. *)
Lemma Solution_means f a :
  Solution f a = true <-> Consistent a = true /\ Forall (fun c => Satisfied c a = true) f.
Proof.
  unfold Solution. induction f as [|c f IH]; cbn; [intuition|].
  rewrite Forall_cons_iff. destruct (Satisfied c a); cbn; intuition congruence.
Qed.

(** Each round appends one negated literal. *)
Lemma Negation_means c : Negation c = map neg c.
Proof.
  enough (forall a, Negation_loop c a = a ++ map neg c) as loop by apply loop.
  induction c as [|l c IH]; intros a; cbn; [now rewrite app_nil_r|].
  now rewrite IH, <- app_assoc.
Qed.

(** A literal is passed over only if it is false or is kept already, and nothing kept is dropped. *)
Lemma Remaining_keeps c a l : In l c -> ~ In (neg l) a -> In l (Remaining c a).
Proof.
  intros member open.
  enough (forall kept, In l kept \/ In l c -> In l (Remaining_loop c a kept)) as loop by (apply loop; auto).
  clear member. induction c as [|first c IH]; intros kept found; cbn in *; [tauto|].
  destruct (containsP a (neg first)), (containsP kept first); apply IH;
    rewrite ?in_app_iff; cbn; intuition congruence.
Qed.

(** The loop would have stopped at a literal that is its own negation. *)
Lemma WellFormed_means c : WellFormed c = true <-> forall l, In l c -> l <> neg l.
Proof.
  rewrite <- Forall_forall. unfold WellFormed. induction c as [|first c IH]; cbn; [easy|].
  rewrite Forall_cons_iff. destruct (Z.eqb_spec first (neg first)); intuition congruence.
Qed.

(** The loop would have stopped at a literal that is missing. *)
Lemma within_means part whole : Spec.within part whole = true -> incl part whole.
Proof.
  unfold within. induction part as [|l part IH]; cbn; [easy|]. destruct (containsP whole l); [|easy].
  auto using incl_cons.
Qed.

(** Each round appends the substitute of one literal, unless the witness makes that false. *)
Lemma Image_means c w : Image c w =
  map (fun l => Substitute l (Witness_Mappings w)) (filter (fun l => negb (Go.contains (Witness_True w) (neg l))) c).
Proof.
  unfold Image. symmetry. rewrite <- (app_nil_l (map _ _)). generalize (@nil Literal) as image.
  induction c as [|l c IH]; intros image; cbn; [apply app_nil_r|].
  destruct (negb _); [|apply IH]. now rewrite <- IH, <- app_assoc.
Qed.

Definition maps_literals (m : Mapping) := Mapping_From m <> neg (Mapping_From m) /\ Mapping_To m <> neg (Mapping_To m).

(** The loop gets to the test of consistency only past mappings that are well formed. *)
Lemma Valid_means w : Valid w = true -> Consistent (Witness_True w) = true /\ Forall maps_literals (Witness_Mappings w).
Proof.
  unfold Valid. induction (Witness_Mappings w) as [|m ms IH]; cbn [Valid_loop]; [auto|].
  destruct (WellFormed _) eqn:formed; [|easy]. rewrite WellFormed_means in formed.
  intros [? ?]%IH. split; [easy|]. constructor; [split; apply formed; cbn; auto|easy].
Qed.

(** The loop would have stopped at a clause that passes neither test. *)
Lemma SR_means f lemma w : SR f lemma w = true ->
  Valid w = true /\ imageFollows f lemma w lemma = true /\
  Forall (fun c => Spec.within c (Image c w) = true \/ imageFollows f lemma w c = true) f.
Proof.
  unfold SR. generalize f at 1 5 as todo. induction todo as [|c todo IH]; cbn [SR_loop].
  - now intros [? ?]%andb_prop.
  - rewrite Forall_cons_iff, <- negb_orb, <- orb_true_iff. destruct (_ || _); [cbn; tauto|easy].
Qed.

(** The lemmas above, put together. *)
Theorem spec_means : Spec_means_what_it_says.
Proof.
  split; [exact WellFormed_means|]. intros f a. rewrite Solution_means, Consistent_means, Forall_forall.
  split; intros [consistent satisfied]; (split; [easy|]); intros c member; now apply Satisfied_means, satisfied.
Qed.

(** Whatever is cut out, only the formula's own clauses are left. *)
Lemma Without_incl f c : incl (Without f c) f.
Proof.
  unfold Without. generalize f at 1 as todo, 0 as i.
  induction todo as [|other todo IH]; intros i; cbn; [apply incl_refl|].
  destruct (_ && _); [|apply IH]. apply incl_app; intros d member.
  - rewrite <- (firstn_skipn (Z.to_nat i) f). apply in_or_app. now left.
  - erewrite <- (firstn_skipn _ f). apply in_or_app. right. exact member.
Qed.

(** * Models

    An assignment may leave variables open, which would get in the way of SR.
    A model is total: it says of every well-formed literal whether it is true. *)

Definition total (m : Literal -> bool) := forall l, l <> neg l -> m (neg l) = negb (m l).
Definition proper (m : Literal -> bool) := forall l, m l = true -> m (neg l) = false.
Definition true_in (m : Literal -> bool) (c : Clause) := existsb m c = true.
Definition model m (f : Formula) := total m /\ proper m /\ Forall (true_in m) f.
Definition agrees (m : Literal -> bool) (a : Assignment) := Forall (fun l => m l = true) a.

(** One true literal would make the clause true. *)
Lemma false_clause {m : Literal -> bool} {c l} : existsb m c = false -> In l c -> m l = false.
Proof.
  intros none member. apply not_true_is_false. intros true_l.
  apply not_true_iff_false in none. apply none, existsb_exists. eauto.
Qed.

(** A solution becomes a model when its open variables are made false. *)
Lemma solution_gives_model f a : Solution f a = true -> exists m, model m f.
Proof.
  intros [consistent satisfied]%Solution_means. rewrite Consistent_means in consistent.
  exists (fun l => Go.contains a l || negb (Go.contains a (neg l)) && (l <? neg l)).
  repeat split.
  - intros l distinct. specialize (consistent l). rewrite neg_neg.
    destruct (containsP a l), (containsP a (neg l)); cbn; try tauto.
    destruct (Z.ltb_spec l (neg l)), (Z.ltb_spec (neg l) l); cbn; lia.
  - intros l. specialize (consistent l). rewrite neg_neg.
    destruct (containsP a l), (containsP a (neg l)); cbn; try tauto; try easy.
    rewrite Z.ltb_lt, Z.ltb_ge. lia.
  - revert satisfied. apply Forall_impl. intros c satisfied.
    apply Satisfied_means in satisfied as (l & member & listed). apply contains_In in listed.
    apply existsb_exists. exists l. now rewrite listed.
Qed.

(** * Unit propagation finds only what every model agrees with *)

(** A clause's true literal is not false in the assignment, so it remains. *)
Lemma true_literal_remains {m a c} :
  proper m -> agrees m a -> true_in m c -> exists l, In l (Remaining c a) /\ m l = true.
Proof.
  intros proper_m agreement (l & member & true_l)%existsb_exists.
  exists l. split; [|easy]. apply Remaining_keeps; [easy|]. intros listed.
  apply (proj1 (Forall_forall _ _) agreement) in listed. now rewrite proper_m in listed.
Qed.

(** If only one literal remains, it is that true one. *)
Lemma assignUnits_sound m f : model m f -> forall a, agrees m a -> agrees m (assignUnits f a).
Proof.
  intros (_ & proper_m & clauses). unfold assignUnits.
  induction clauses as [|c f true_c _ IH]; intros a agreement; cbn; [easy|].
  destruct (_ && _) eqn:unit; apply IH; [|easy].
  apply andb_prop in unit as [one%Z.eqb_eq _].
  destruct (true_literal_remains proper_m agreement true_c) as (l & remains & true_l).
  apply Forall_app. split; [easy|].
  destruct (Remaining c a) as [|only [|]]; [easy| |unfold Go.len in one; cbn in one; lia].
  destruct remains as [->|[]]. now constructor.
Qed.

(** Each round keeps the agreement, so it does not matter how many there are. *)
Lemma Propagate_sound m f a : model m f -> agrees m a -> agrees m (Propagate f a).
Proof.
  intros is_model. unfold Propagate. generalize f at 1 as rounds. intros rounds. revert a.
  induction rounds as [|round rounds IH]; intros a agreement; cbn; [easy|].
  destruct (_ =? _); auto using assignUnits_sound.
Qed.

(** Every clause has a literal remaining, and a model gives no variable both values. *)
Lemma no_Conflict m f a : model m f -> agrees m a -> Conflict f a = false.
Proof.
  intros (_ & proper_m & clauses) agreement. unfold Conflict.
  induction clauses as [|c f true_c _ IH]; cbn.
  - apply negb_false_iff, Consistent_means. intros l listed clash.
    unfold agrees in agreement. rewrite Forall_forall in agreement.
    apply agreement in listed, clash. now rewrite proper_m in clash.
  - destruct (true_literal_remains proper_m agreement true_c) as (l & remains & _).
    now destruct (Remaining c a).
Qed.

(** * RUP and SR *)

Definition well_formed (c : Clause) := forall l, In l c -> l <> neg l.

(** A model that falsified the lemma would agree with a conflict. *)
Lemma RUP_sound m f c : model m f -> well_formed c -> RUP f c = true -> true_in m c.
Proof.
  intros is_model formed conflict. apply not_false_is_true. intros falsified.
  unfold RUP in conflict. rewrite (no_Conflict m) in conflict; [easy..|].
  apply Propagate_sound; [easy|]. rewrite Negation_means.
  apply Forall_map, Forall_forall. intros l member.
  destruct is_model as [total_m _]. now rewrite total_m, (false_clause falsified) by auto.
Qed.

(** Both literals of a variable meet the same mapping first. *)
Lemma Substitute_neg ms l : Forall maps_literals ms -> Substitute (neg l) ms = neg (Substitute l ms).
Proof.
  unfold Substitute. induction 1 as [|m ms [source _] _ IH]; cbn; [easy|]. rewrite neg_neg.
  destruct (Z.eqb_spec (Mapping_From m) l), (Z.eqb_spec (Mapping_From m) (neg l)); rewrite ?neg_neg; congruence.
Qed.

Lemma Substitute_formed ms l : Forall maps_literals ms -> l <> neg l -> Substitute l ms <> neg (Substitute l ms).
Proof.
  unfold Substitute. induction 1 as [|m ms [_ target] _ IH]; cbn; [easy|].
  destruct (_ =? l); [easy|]. destruct (_ =? _); [rewrite neg_neg; auto|easy].
Qed.

(** The model that applies the witness first, and then asks [m]. *)
Definition after (w : Witness) (m : Literal -> bool) (l : Literal) :=
  Go.contains (Witness_True w) l ||
  negb (Go.contains (Witness_True w) (neg l)) && m (Substitute l (Witness_Mappings w)).

(** A valid witness sends a literal and its negation to opposites. *)
Lemma after_keeps w m : Valid w = true -> total m -> proper m -> total (after w m) /\ proper (after w m).
Proof.
  intros [consistent mappings]%Valid_means total_m proper_m. rewrite Consistent_means in consistent.
  split; intros l; specialize (consistent l); unfold after; rewrite neg_neg, Substitute_neg by easy;
    destruct (containsP (Witness_True w) l), (containsP (Witness_True w) (neg l)); cbn; try tauto; try easy;
    auto using Substitute_formed.
Qed.

(** A true literal of the image is the substitute of one that the witness does not make false. *)
Lemma true_image w m c : true_in m (Image c w) -> true_in (after w m) c.
Proof.
  rewrite Image_means. intros (image & (l & <- & [member open]%filter_In)%in_map_iff & true_image)%existsb_exists.
  apply existsb_exists. exists l. unfold after. now rewrite open, true_image, orb_true_r.
Qed.

(** Either the witness makes the clause true, or the model has the lemma or the image true, by RUP. *)
Lemma imageFollows_sound m f lemma w c :
  model m f -> well_formed lemma -> well_formed c -> Valid w = true -> existsb m lemma = false ->
  imageFollows f lemma w c = true -> true_in (after w m) c.
Proof.
  intros is_model formed formed_c [_ mappings]%Valid_means falsified [satisfied|rup]%orb_prop.
  - apply Satisfied_means in satisfied as (l & member & listed%contains_In).
    apply existsb_exists. exists l. unfold after. now rewrite listed.
  - apply true_image. apply (RUP_sound m) in rup; [|easy|].
    + unfold true_in in rup. now rewrite existsb_app, falsified in rup.
    + rewrite Image_means. intros image [?|(l & <- & [? _]%filter_In)%in_map_iff]%in_app_or;
        auto using Substitute_formed.
Qed.

(** Take a model that falsifies the lemma. It satisfies the image of the lemma and of each
    clause, so applying the witness first gives a model of them all. *)
Lemma SR_sound m f lemma w :
  model m f -> Forall well_formed f -> well_formed lemma -> existsb m lemma = false ->
  SR f lemma w = true -> model (after w m) f /\ true_in (after w m) lemma.
Proof.
  intros is_model formed_f formed falsified (valid & own & cases)%SR_means.
  split; [|now apply (imageFollows_sound m f lemma)].
  pose proof is_model as (total_m & proper_m & clauses). destruct (after_keeps w m); [easy..|].
  repeat split; [easy..|]. rewrite Forall_forall in *. intros c in_f.
  destruct (cases c in_f) as [inside%within_means|follows]; [|apply (imageFollows_sound m f lemma); auto].
  apply clauses, existsb_exists in in_f as (l & member & true_l). apply true_image, existsb_exists. eauto.
Qed.

(** If the lemma is false in the model then it is not RUP, so it is SR. *)
Lemma Redundant_sound m f lemma w :
  model m f -> Forall well_formed f -> Redundant f lemma w = true ->
  well_formed lemma /\ exists m', model m' f /\ true_in m' lemma.
Proof.
  intros is_model formed_f [checked rule]%andb_prop.
  assert (well_formed lemma) as formed by (unfold well_formed; now apply WellFormed_means).
  split; [easy|]. destruct (existsb m lemma) eqn:value; [now exists m|].
  apply orb_prop in rule as [rup|[_ sr]%andb_prop]; [|eauto using SR_sound].
  apply (RUP_sound m) in rup; [unfold true_in in rup; congruence|easy..].
Qed.

(** * Whole proofs *)

(** Each step leaves some model, which the empty clause would have to be true in. *)
Lemma derivesEmpty_sound r : forall f m, model m f -> Forall well_formed f -> derivesEmpty f r = false.
Proof.
  unfold derivesEmpty. induction r as [|[[] c w] r IH]; intros f m is_model formed_f; cbn; [easy| |].
  - destruct is_model as (? & ? & ?).
    apply (IH _ m); repeat split; eauto using incl_Forall, Without_incl.
  - destruct (Redundant f c w) eqn:redundant; [|easy].
    destruct (Redundant_sound m f c w) as (formed & m' & (? & ? & ?) & true_c); [easy..|].
    destruct c as [|l c]; [easy|].
    apply (IH _ m'); repeat split; try apply Forall_app; auto.
Qed.

(** A solution gives a model, so the empty clause is neither in the formula nor derived. *)
Theorem refutation_sound : Main_theorem.
Proof.
  intros f r formula refutation [a solution]. apply solution_gives_model in solution as [m is_model].
  assert (derivesEmpty f r = false) as no_derivation.
  { apply (derivesEmpty_sound r f m is_model). revert formula. apply Forall_impl.
    intros c. exact (proj1 (WellFormed_means c)). }
  revert refutation. unfold refutationp, Refutation. destruct is_model as (_ & _ & clauses).
  revert clauses. generalize f at 1 2 as todo.
  induction 1 as [|[|l c] todo true_c _ IH]; cbn; [congruence|easy|exact IH].
Qed.
