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

Lemma len_zero {A} (xs : list A) : (Go.len xs =? 0) = true -> xs = [].
Proof. now destruct xs. Qed.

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

(** It starts as the lemma, and gains only literals of the clause other than the negated pivot. *)
Lemma Resolvent_members lemma pivot c l :
  In l (Resolvent lemma pivot c) -> In l lemma \/ (In l c /\ l <> neg pivot).
Proof.
  unfold Resolvent. revert lemma. induction c as [|first c IH]; intros joined; cbn; [auto|].
  destruct (Z.eqb_spec first (neg pivot)); intros found%IH; rewrite ?in_app_iff in found;
    cbn in found; intuition (subst; auto).
Qed.

(** The loop would have stopped at a candidate whose resolvent is not RUP. *)
Lemma RAT_means f lemma pivot c :
  RAT f lemma pivot = true -> In c f -> In (neg pivot) c -> RUP f (Resolvent lemma pivot c) = true.
Proof.
  unfold RAT. generalize f at 1 3 as todo. intros todo rat member clash.
  induction todo as [|first todo IH]; cbn in *; [easy|].
  destruct (containsP first (neg pivot)), (RUP f (Resolvent lemma pivot first)) eqn:?;
    cbn in rat; intuition congruence.
Qed.

(** The loop would have stopped at a literal that is its own negation. *)
Lemma WellFormed_means c : WellFormed c = true <-> forall l, In l c -> l <> neg l.
Proof.
  rewrite <- Forall_forall. unfold WellFormed. induction c as [|first c IH]; cbn; [easy|].
  rewrite Forall_cons_iff. destruct (Z.eqb_spec first (neg first)); intuition congruence.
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

    An assignment may leave variables open, which would get in the way of RAT.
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

(** * RUP and RAT *)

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

Definition make_true (pivot : Literal) (m : Literal -> bool) (l : Literal) :=
  if l =? pivot then true else if l =? neg pivot then false else m l.

(** Only the pivot and its negation change, and they change together. *)
Lemma make_true_keeps pivot m :
  pivot <> neg pivot -> total m -> proper m -> total (make_true pivot m) /\ proper (make_true pivot m).
Proof.
  intros distinct total_m proper_m. pose proof neg_neg as involution.
  split; intros l; unfold make_true;
    destruct (Z.eqb_spec l pivot), (Z.eqb_spec l (neg pivot)),
      (Z.eqb_spec (neg l) pivot), (Z.eqb_spec (neg l) (neg pivot)); auto; congruence.
Qed.

(** Making the pivot true can hurt only a clause that holds its negation. Such a
    clause has another true literal, as its resolvent is true and the lemma is not. *)
Lemma RAT_sound m f lemma pivot :
  model m f -> Forall well_formed f -> well_formed lemma -> In pivot lemma ->
  existsb m lemma = false -> RAT f lemma pivot = true -> model (make_true pivot m) f.
Proof.
  intros is_model formed_f formed member falsified rat. pose proof is_model as (total_m & proper_m & clauses).
  destruct (make_true_keeps pivot m) as [total' proper']; auto.
  repeat split; [easy..|]. rewrite Forall_forall in *. intros c in_f.
  enough (exists l, In l c /\ l <> neg pivot /\ m l = true) as (l & in_c & other & true_l).
  { apply existsb_exists. exists l. split; [easy|]. unfold make_true.
    now destruct (l =? pivot), (Z.eqb_spec l (neg pivot)). }
  destruct (containsP c (neg pivot)) as [clash|no_clash].
  - assert (true_in m (Resolvent lemma pivot c)) as (l & in_resolvent & true_l)%existsb_exists.
    { apply (RUP_sound m f); [easy| |now apply RAT_means].
      intros l [?|[? _]]%Resolvent_members; [now apply formed|now apply (formed_f c)]. }
    apply Resolvent_members in in_resolvent as [in_lemma|[? ?]]; [|eauto].
    now rewrite (false_clause falsified) in true_l.
  - apply clauses, existsb_exists in in_f as (l & ? & ?). exists l. repeat split; [easy|now intros ->|easy].
Qed.

(** If the lemma is false in the model then it is not RUP, so it is RAT and the pivot can be made true. *)
Lemma Redundant_sound m f lemma :
  model m f -> Forall well_formed f -> Redundant f lemma = true ->
  well_formed lemma /\ exists m', model m' f /\ true_in m' lemma.
Proof.
  intros is_model formed_f [checked rule]%andb_prop.
  assert (well_formed lemma) as formed by (unfold well_formed; now apply WellFormed_means).
  split; [easy|]. destruct (existsb m lemma) eqn:value; [now exists m|].
  apply orb_prop in rule as [rup|[nonempty rat]%andb_prop].
  - apply (RUP_sound m) in rup; [unfold true_in in rup; congruence|easy..].
  - destruct lemma as [|pivot others]; [easy|]. exists (make_true pivot m). split.
    + apply (RAT_sound m f (pivot :: others)); cbn; auto.
    + unfold true_in, make_true. cbn. now rewrite Z.eqb_refl.
Qed.

(** * Whole proofs *)

(** Each step leaves some model, which the empty clause would have to be true in. *)
Lemma derivesEmpty_sound r : forall f m, model m f -> Forall well_formed f -> derivesEmpty f r = false.
Proof.
  unfold derivesEmpty. induction r as [|[[] c] r IH]; intros f m is_model formed_f; cbn; [easy| |].
  - destruct is_model as (? & ? & ?).
    apply (IH _ m); repeat split; eauto using incl_Forall, Without_incl.
  - destruct (Redundant f c) eqn:redundant; [|easy].
    destruct (Redundant_sound m f c) as (formed & m' & (? & ? & ?) & true_c); [easy..|].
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
