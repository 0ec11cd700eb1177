(** Hints for each lemma that spec finds redundant. They are the clauses that Propagate uses, in order. *)

From Lratify Require Import SpecSound Code Flat Theorems Store Assignment Substitution Hints Accepts.

Notation trues := Spec.Witness_True.
Notation mappings := Spec.Witness_Mappings.

(** * Literals *)

Lemma encode_inj l other : encode l = encode other -> l = other.
Proof. unfold encode. destruct (Z.ltb_spec l 0), (Z.ltb_spec other 0); unfold Spec.Literal in *; arith. Qed.

Lemma encode_neg l : l <> neg l -> encode (neg l) = Lit_Not (encode l).
Proof.
  unfold neg, encode. destruct (_ =? _); [easy|]. intros nonzero. rewrite Not_means.
  destruct (Z.ltb_spec l 0), (Z.ltb_spec (- l) 0); rewrite ?Z.odd_sub, Z.odd_mul; cbn [Z.odd xorb andb]; arith.
Qed.

Lemma encode_eqb l other : (encode l =? encode other) = (other =? l).
Proof. destruct (Z.eqb_spec other l) as [->|]; [apply Z.eqb_refl|]. apply Z.eqb_neq. now intros ->%encode_inj. Qed.

(** * The witness in the kernel's form *)

Lemma first_mappings_incl w : incl (first_mappings w) w.
Proof. induction w as [|m w IH]; [easy|]. intros other [<-|[?%IH _]%filter_In]; cbn; auto. Qed.

Lemma first_mappings_distinct w : NoDup (variables (first_mappings w)).
Proof.
  induction w as [|m w IH]; cbn [first_mappings map]; constructor.
  - intros (other & same & [_ differ]%filter_In)%in_map_iff. lia.
  - induction (first_mappings w) as [|next rest IH']; [easy|]. apply NoDup_cons_iff in IH as [absent distinct].
    cbn [filter]. destruct (negb _); [constructor|]; auto.
    intros ?%(incl_map _ (incl_filter _ _)). auto.
Qed.

Lemma lookup_first_mappings w l otherwise : lookup (first_mappings w) l otherwise = lookup w l otherwise.
Proof.
  induction w as [|m w IH]; [easy|]. cbn [first_mappings lookup]. rewrite <- IH. clear IH.
  destruct (Z.eqb_spec l (Lit_Not (source m))), (Z.eqb_spec l (source m)); try easy.
  induction (first_mappings w) as [|next rest IH]; [easy|]. cbn [filter lookup].
  destruct (Z.eqb_spec (Z.div2 (source next)) (Z.div2 (source m))) as [same|]; cbn [negb lookup]; rewrite IH; [|easy].
  destruct (other_variable l (source next)) as [-> ->]; [|easy]. rewrite same. now intros [|]%same_variable.
Qed.

Definition make_true (l : Spec.Literal) := Build_Mapping (encode l) Flat.True.
Definition send (m : Spec.Mapping) := Build_Mapping (encode (Spec.Mapping_From m)) (encode (Spec.Mapping_To m)).

Lemma encode_valid {w} : Spec.Valid w = true ->
  encode_witness w = first_mappings (map make_true (trues w) ++ map send (mappings w)).
Proof. unfold encode_witness. now intros ->. Qed.

Lemma valid_trues {w} : Spec.Valid w = true -> Forall (fun l => l <> neg l) (trues w).
Proof.
  intros [consistent _]%Valid_means. rewrite Consistent_means in consistent. apply Forall_forall.
  intros l member same. apply (consistent l member). now rewrite <- same.
Qed.

Lemma lookup_trues ls rest l otherwise : Forall (fun l => l <> neg l) ls -> ~ In (neg l) ls ->
  lookup (map make_true ls ++ rest) (encode l) otherwise =
    if Go.contains ls l then Flat.True else lookup rest (encode l) otherwise.
Proof.
  unfold Go.contains. induction 1 as [|first ls formed _ IH]; [easy|]. intros [differ absent]%not_in_cons.
  cbn [map app lookup existsb make_true source target]. rewrite <- encode_neg, !encode_eqb, IH, (Z.eqb_sym l) by easy.
  destruct (Z.eqb_spec (neg first) l) as [<-|]; [now rewrite neg_neg in differ|]. now destruct (first =? l).
Qed.

Lemma lookup_mappings ms l : Forall maps_literals ms ->
  lookup (map send ms) (encode l) (encode l) = encode (Spec.Substitute l ms).
Proof.
  unfold Spec.Substitute. induction 1 as [|m ms [from to] _ IH]; [easy|].
  cbn [map lookup Spec.Substitute_loop send source target]. rewrite <- !encode_neg, !encode_eqb, IH by easy.
  destruct (Z.eqb_spec (neg (Spec.Mapping_From m)) l) as [<-|differ].
  - rewrite neg_neg, Z.eqb_refl. now destruct (Z.eqb_spec (Spec.Mapping_From m) (neg (Spec.Mapping_From m))).
  - destruct (_ =? l); [easy|]. destruct (Z.eqb_spec (Spec.Mapping_From m) (neg l)) as [same|]; [|easy].
    now rewrite same, neg_neg in differ.
Qed.

(** The kernel sends a literal where spec does. What it does with a false one will not matter. *)
Lemma sent_encoded w l : Spec.Valid w = true -> ~ In (neg l) (trues w) ->
  sent (encode_witness w) (encode l) =
    if Go.contains (trues w) l then Flat.True else encode (Spec.Substitute l (mappings w)).
Proof.
  intros valid open. unfold sent. rewrite (encode_valid valid), lookup_first_mappings.
  rewrite (lookup_trues _ _ _ _ (valid_trues valid) open), lookup_mappings; [easy|now apply Valid_means].
Qed.

Lemma image_encoded w c : Spec.Valid w = true -> Spec.Satisfied c (trues w) = false ->
  incl (map encode (Spec.Image c w)) (map (sent (encode_witness w)) (map encode c)).
Proof.
  intros valid unsatisfied. rewrite Image_means, !map_map. intros ? (l & <- & [member open]%filter_In)%in_map_iff.
  apply in_map_iff. exists l. split; [|easy]. destruct (containsP (trues w) (neg l)); [easy|].
  rewrite sent_encoded by easy. destruct (containsP (trues w) l); [|easy].
  apply not_true_iff_false in unsatisfied. destruct unsatisfied. apply Satisfied_means. eauto.
Qed.

(** Spec and the kernel take an empty witness in the same way. *)
Lemma pivot_encoded w l c : Spec.Valid (Spec.OrPivot w l) = true ->
  or_pivot (encode_witness w) (map encode (l :: c)) = encode_witness (Spec.OrPivot w l).
Proof.
  intros valid. rewrite (encode_valid valid). destruct w as [[|? ?] [|? ?]]; [reflexivity|..];
    now rewrite (encode_valid valid : encode_witness (Spec.Build_Witness _ _) = _).
Qed.

(** * Unit propagation *)

Lemma Remaining_incl c a : incl (Spec.Remaining c a) c.
Proof.
  enough (forall kept, incl (Spec.Remaining_loop c a kept) (kept ++ c)) as loop by apply (loop []).
  induction c as [|l c IH]; intros kept other; cbn [Spec.Remaining_loop]; [now rewrite app_nil_r|].
  destruct (_ && _); intros found%IH; rewrite ?in_app_iff in *; cbn in *; tauto.
Qed.

Lemma inconsistent_means a : Spec.Consistent a = false -> exists l, In l a /\ In (neg l) a.
Proof.
  unfold Spec.Consistent. generalize a at 1 3 as todo. induction todo as [|l todo IH]; cbn; [easy|].
  destruct (containsP a (neg l)); [eauto|]. intros (other & ? & ?)%IH. eauto.
Qed.

Section Formula.
Variables (f : Spec.Formula) (cs : list clause).
Hypothesis few : Go.len cs <= 2^32.

(** The clause is in some slot. *)
Definition held (c : Spec.Clause) := c <> [] /\ well_formed c /\ In (map encode c) cs.
Hypothesis all_held : Forall held f.

Definition refutable falses := exists hints, Forall is_slot hints /\ refutes cs falses hints.

Lemma by_hint c falses forced hints : held c -> incl (map encode c) (forced :: falses) -> Forall is_slot hints ->
  In forced falses \/ leads cs (Lit_Not forced :: falses) hints -> refutable falses.
Proof using few.
  intros (nonempty & _ & [slot found]%(In_get [])) only typed rest.
  assert (get [] cs slot <> []) as present by (rewrite found; now intros ?%map_eq_nil).
  pose proof (nonempty_slot _ _ present). exists (slot :: hints). split; [constructor; [arith|easy]|].
  right. split; [easy|]. exists forced. now rewrite found.
Qed.

Lemma by_conflict c falses : held c -> incl (map encode c) falses -> refutable falses.
Proof using few.
  intros is_held all. destruct c as [|l c]; [now destruct is_held|].
  apply (by_hint _ _ (encode l) [] is_held); [now apply incl_tl|easy|left; apply all; now left].
Qed.

(** If the unit's literal contradicts another, then the clause was a conflict. *)
Lemma by_unit c falses forced : held c -> incl (map encode c) (forced :: falses) ->
  refutable (Lit_Not forced :: falses) -> refutable falses.
Proof using few.
  intros is_held only (hints & typed & [(l & member & negated)|rest]); [|apply (by_hint c _ forced hints); auto].
  destruct member as [<-|member].
  - rewrite Not_Not in negated. destruct negated as [?%Not_differs|]; [easy|]. apply (by_hint c _ forced []); auto.
  - destruct negated as [same%(f_equal Lit_Not)|]; [|exists []; split; [easy|left; now exists l]].
    rewrite !Not_Not in same. subst l. apply (by_hint c _ forced []); auto.
Qed.

(** There are hints for any literals that include those that the assignment makes false. *)
Definition doomed (a : Spec.Assignment) :=
  well_formed a -> forall falses, (forall l, In (neg l) a -> In (encode l) falses) -> refutable falses.

Lemma false_or_remaining c a falses : (forall l, In (neg l) a -> In (encode l) falses) ->
  incl (map encode c) (map encode (Spec.Remaining c a) ++ falses).
Proof.
  intros all ? (l & <- & member)%in_map_iff. apply in_or_app.
  destruct (containsP a (neg l)); auto using in_map, Remaining_keeps.
Qed.

Lemma Conflict_doomed a : Spec.Conflict f a = true -> doomed a.
Proof using few all_held.
  intros conflict formed falses all. revert conflict. unfold Spec.Conflict.
  generalize f, all_held. induction 1 as [|c rest is_held _ IH]; cbn [Spec.Conflict_loop].
  - intros (l & member & negated)%negb_true_iff%inconsistent_means. exists []. split; [easy|left].
    exists (encode l). rewrite <- encode_neg by auto. split; apply all; now rewrite ?neg_neg.
  - pose proof (false_or_remaining c a falses all) as only.
    destruct (Spec.Remaining c a); [intros _; now apply (by_conflict c)|exact IH].
Qed.

Lemma assignUnits_doomed a : doomed (Spec.assignUnits f a) -> doomed a.
Proof using few all_held.
  unfold Spec.assignUnits. revert a. generalize f, all_held. induction 1 as [|c rest is_held _ IH]; intros a; [easy|].
  cbn [Spec.assignUnits_loop]. destruct (_ && _) eqn:unit; [|apply IH]. intros next%IH formed falses all.
  apply andb_prop in unit as [one%Z.eqb_eq _].
  pose proof (false_or_remaining c a falses all) as only. pose proof (Remaining_incl c a) as inside.
  destruct (Spec.Remaining c a) as [|l [|]]; [easy| |unfold Go.len in one; cbn [length] in one; lia].
  change (Go.item [l] 0) with l in next. assert (l <> neg l) by (apply is_held, inside; now left).
  apply (by_unit c _ (encode l) is_held only), next; [intros other [|[<-|[]]]%in_app_or; auto|].
  intros other [|[same|[]]]%in_app_or; [right; auto|left]. now rewrite <- encode_neg, same, neg_neg.
Qed.

Lemma RUP_refutable c falses : Spec.RUP f c = true -> well_formed c -> incl (map encode c) falses -> refutable falses.
Proof using few all_held.
  intros conflict%Conflict_doomed formed all. assert (doomed (Spec.Negation c)) as start.
  { revert conflict. unfold Spec.Propagate. generalize f at 1 as rounds, (Spec.Negation c) as a.
    induction rounds as [|round rounds IH]; intros a; cbn [Spec.Propagate_loop]; [easy|].
    destruct (_ =? _); auto using assignUnits_doomed. }
  rewrite Negation_means in start. apply start.
  - intros ? (l & <- & ?%formed)%in_map_iff. rewrite neg_neg. auto.
  - intros l (other & same%(f_equal neg) & member)%in_map_iff. rewrite !neg_neg in same. subst. auto using in_map.
Qed.

(** * Images *)

(** A literal that the witness makes true is sent to True, which contradicts padding. A clause
    that is within its image is a conflict. *)
Lemma image_refutable lemma w c : Spec.Valid w = true -> well_formed lemma -> well_formed c ->
  held c /\ Spec.within c (Spec.Image c w) = true \/ Spec.imageFollows f lemma w c = true ->
  refutable ((0 :: map encode lemma) ++ map (sent (encode_witness w)) (map encode c)).
Proof using few all_held.
  intros valid formed formed_c. pose proof (Valid_means _ valid) as [consistent maps]. unfold Spec.imageFollows.
  destruct (Spec.Satisfied c (trues w)) eqn:satisfied.
  { intros _. apply Satisfied_means in satisfied as (l & member & listed). exists []. split; [easy|left].
    exists 0. split; [now left|]. apply in_or_app. right. rewrite map_map. apply in_map_iff. exists l.
    rewrite Consistent_means in consistent. rewrite sent_encoded by auto. now destruct (containsP (trues w) l). }
  pose proof (image_encoded w c valid satisfied) as image. intros [[is_held inside%within_means]|rup].
  - apply (by_conflict c _ is_held), incl_appr. exact (incl_tran (incl_map _ inside) image).
  - apply (RUP_refutable _ _ rup); [|rewrite map_app; apply incl_app_app; [apply incl_tl, incl_refl|easy]].
    rewrite Image_means. intros ? [?|(l & <- & [? _]%filter_In)%in_map_iff]%in_app_or; auto using Substitute_formed.
Qed.

Lemma cases_exist (good : clause -> list Slot -> Prop) :
  (forall c, In c cs -> c <> [] -> exists hints, Forall is_slot hints /\ good c hints) ->
  exists cases, Forall (Forall is_slot) cases /\ all_cases cs good 0 cs cases.
Proof using few.
  intros each. enough (forall i todo, counts (Go.len cs) i todo ->
    exists cases, Forall (Forall is_slot) cases /\ all_cases cs good i (Go.suffix cs i) cases) as loop
    by apply (loop 0 _ (below_counts _ (len_nonneg cs))).
  induction 1 as [|i todo range _ (cases & typed & rest)].
  { exists []. split; [easy|]. rewrite <- (app_nil_r cs) at 3. rewrite suffix_app. constructor. }
  rewrite (suffix_next []) by easy. destruct (list_eq_dec Z.eq_dec (get [] cs i) []) as [->|present].
  - exists cases. split; [easy|now constructor].
  - destruct (each _ (get_inside [] cs i range) present) as (hints & ? & ?). exists ((i :: hints) :: cases).
    split; [constructor; [constructor; [arith|easy]|easy]|now constructor].
Qed.

Hypothesis no_others : forall c, In c cs -> c <> [] -> In c (map (map encode) f).

Theorem Redundant_justified lemma w : Spec.Redundant f lemma w = true -> exists hints own cases,
  (Forall is_slot hints /\ Forall is_slot own /\ Forall (Forall is_slot) cases) /\
  justified cs (map encode lemma) (encode_witness w) hints own cases.
Proof using few all_held no_others.
  intros [checked rule]%andb_prop. pose proof (proj1 (WellFormed_means _) checked) as formed.
  apply orb_prop in rule as [rup|[nonempty (valid & own_image & others)%SR_means]%andb_prop].
  { destruct (RUP_refutable _ _ rup formed (incl_refl _)) as (hints & typed & good). exists hints, [], [].
    split; [easy|now left]. }
  destruct lemma as [|l lemma]; [easy|]. change (Go.item _ 0) with l in *. unfold justified.
  rewrite (pivot_encoded _ _ _ valid). set (witness := Spec.OrPivot w l) in *.
  destruct (image_refutable _ _ _ valid formed formed (or_intror own_image)) as (own & typed_own & good_own).
  destruct (cases_exist (refutes_image cs (0 :: map encode (l :: lemma)) (encode_witness witness)))
    as (cases & typed_cases & good_cases).
  { intros ? stored (c & <- & member)%(no_others _ stored)%in_map_iff. rewrite Forall_forall in others.
    pose proof (proj1 (Forall_forall _ _) all_held c member) as is_held.
    apply (image_refutable _ _ _ valid formed); [apply is_held|]. destruct (others c member); auto. }
  exists [], own, cases. split; [easy|right]. do 2 (split; [easy|]). split; [|easy].
  rewrite (encode_valid valid). apply first_mappings_distinct.
Qed.

End Formula.
