(** Unit propagation runs to its end: a round for each clause reaches an
    assignment to which no clause adds a unit. *)

From Coq Require Import Lia.
From Lratify Require Import Go Spec SpecSound.

(** The assignment has no conflict, and lists every unit. *)
Definition stable (f : Spec.Formula) (a : Spec.Assignment) :=
  Spec.Consistent a = true /\ forall clause, In clause f ->
    Spec.Remaining clause a <> [] /\ forall l, Spec.Remaining clause a = [l] -> In l a.

(** A literal is kept only if it is in the clause and is not false. *)
Lemma Remaining_means c a l : In l (Remaining c a) <-> In l c /\ ~ In (neg l) a.
Proof.
  split; [|intros []; now apply Remaining_keeps].
  enough (forall kept, In l (Remaining_loop c a kept) -> In l kept \/ In l c /\ ~ In (neg l) a) as loop
    by now intros [[]|]%loop.
  induction c as [|first c IH]; intros kept; cbn; [auto|].
  destruct (containsP a (neg first)), (Go.contains kept first); intros found%IH;
    rewrite ?in_app_iff in found; cbn in found; intuition (subst; auto).
Qed.

(** Nor is a literal kept twice. *)
Lemma Remaining_distinct c a : NoDup (Remaining c a).
Proof.
  unfold Remaining. generalize (NoDup_nil Literal). generalize (@nil Literal) as kept.
  induction c as [|l c IH]; intros kept distinct; cbn; [easy|].
  destruct (Go.contains a (neg l)), (containsP kept l); apply IH; try easy.
  apply (NoDup_Add (Add_app l kept [])). now rewrite app_nil_r.
Qed.

(** The loop gets to the test of consistency only past clauses that have a literal remaining. *)
Lemma Conflict_means f a : Conflict f a = false <-> Consistent a = true /\ Forall (fun c => Remaining c a <> []) f.
Proof.
  unfold Conflict. induction f as [|c f IH]; cbn; [rewrite negb_false_iff; intuition|].
  rewrite Forall_cons_iff. destruct (Remaining c a); cbn; intuition congruence.
Qed.

(** * Assignments only grow *)

Lemma assignUnits_extends f : forall a, exists units, assignUnits f a = a ++ units.
Proof.
  unfold assignUnits. induction f as [|c f IH]; intros a; cbn; [exists []; now rewrite app_nil_r|].
  destruct (_ && _); [|apply IH]. edestruct IH as [units ->]. rewrite <- app_assoc. eauto.
Qed.

Lemma assignUnits_incl f a : incl a (assignUnits f a).
Proof. destruct (assignUnits_extends f a) as [units ->]. apply incl_appl, incl_refl. Qed.

Lemma Propagate_incl rounds f : forall a, incl a (Propagate_loop rounds f a).
Proof.
  induction rounds as [|round rounds IH]; intros a; cbn; [apply incl_refl|].
  destruct (_ =? _); eauto using incl_refl, incl_tran, assignUnits_incl.
Qed.

Lemma Consistent_incl a b : incl a b -> Consistent b = true -> Consistent a = true.
Proof. rewrite !Consistent_means. intros part consistent l listed clash. apply (consistent l); auto. Qed.

Lemma Satisfied_incl c a b : incl a b -> Satisfied c a = true -> Satisfied c b = true.
Proof. rewrite !Satisfied_means. intros part (l & member & listed). eauto. Qed.

(** * Each round that finds a unit satisfies one more clause *)

Fixpoint unsatisfied (f : Formula) (a : Assignment) : nat :=
  match f with [] => 0 | c :: f => (if Satisfied c a then 0 else 1) + unsatisfied f a end.

Lemma unsatisfied_bound f a : (unsatisfied f a <= length f)%nat.
Proof. induction f as [|c f IH]; cbn; [|destruct (Satisfied c a)]; lia. Qed.

Lemma unsatisfied_incl f a b : incl a b -> (unsatisfied f b <= unsatisfied f a)%nat.
Proof.
  intros part. induction f as [|c f IH]; cbn; [easy|].
  destruct (Satisfied c a) eqn:before; [rewrite (Satisfied_incl c a b) by easy|destruct (Satisfied c b)]; lia.
Qed.

(** A true literal would remain, and the only one that does is not true yet. *)
Lemma unit_unsatisfied c a l : Consistent a = true -> Remaining c a = [l] -> ~ In l a -> Satisfied c a = false.
Proof.
  rewrite Consistent_means. intros consistent unit fresh.
  apply not_true_is_false. intros (other & member & listed)%Satisfied_means.
  apply (Remaining_keeps c a) in member; [|auto]. rewrite unit in member. now destruct member as [->|[]].
Qed.

Definition lists_units (f : Formula) (a : Assignment) := Forall (fun c => forall l, Remaining c a = [l] -> In l a) f.

(** Follow the round up to the first clause that gives a unit, if there is one. *)
Lemma assignUnits_progress f a : Consistent a = true ->
  lists_units f a /\ assignUnits f a = a \/ (unsatisfied f (assignUnits f a) < unsatisfied f a)%nat.
Proof.
  intros consistent. induction f as [|c f IH]; [left; split; constructor|].
  pose proof (assignUnits_incl (c :: f) a) as grows. revert grows.
  unfold assignUnits in *. cbn [assignUnits_loop]. destruct (_ && _) eqn:gives; intros grows.
  - right. apply andb_prop in gives as [one%Z.eqb_eq fresh].
    destruct (Remaining c a) as [|l [|]] eqn:unit; [easy| |unfold Go.len in one; cbn in one; lia].
    change (Go.item [l] 0) with l in *. destruct (containsP a l); [easy|].
    cbn [unsatisfied]. rewrite (unit_unsatisfied c a l) by easy.
    apply (unsatisfied_incl f) in grows. replace (Satisfied c _) with true; [lia|].
    symmetry. apply Satisfied_means. exists l. split; [|apply assignUnits_incl, in_elt].
    apply (Remaining_means c a). rewrite unit. now left.
  - destruct IH as [[listed same]|fewer].
    + left. split; [|easy]. constructor; [|easy]. intros l unit. rewrite unit in gives.
      now apply contains_In, negb_false_iff.
    + right. apply (unsatisfied_incl [c]) in grows. cbn [unsatisfied] in *. lia.
Qed.

(** So the rounds cannot run out while there is a unit to find. *)
Lemma Propagate_ends f a : Consistent (Propagate f a) = true -> lists_units f (Propagate f a).
Proof.
  unfold Propagate.
  enough (forall (rounds : Formula) a, (unsatisfied f a <= length rounds)%nat ->
    Consistent (Propagate_loop rounds f a) = true -> lists_units f (Propagate_loop rounds f a)) as loop
    by apply loop, unsatisfied_bound.
  clear a. induction rounds as [|round rounds IH]; intros a enough_rounds consistent;
    pose proof (assignUnits_progress f a (Consistent_incl _ _ (Propagate_incl _ _ _) consistent)) as progress;
    cbn [Propagate_loop length] in *; [intuition lia|].
  destruct progress as [[listed ->]|fewer]; [now rewrite Z.eqb_refl|].
  destruct (Z.eqb_spec (Go.len (assignUnits f a)) (Go.len a)) as [same|_]; [|apply IH; [lia|easy]].
  destruct (assignUnits_extends f a) as [[|l units] extended]; rewrite extended in *.
  - rewrite app_nil_r in fewer. lia.
  - unfold Go.len in same. rewrite app_length in same. cbn in same. lia.
Qed.

(** The assignment is the one at which propagation ends. *)
Lemma not_RUP_stable f lemma : Spec.RUP f lemma = false -> exists a, stable f a /\ incl (Spec.Negation lemma) a.
Proof.
  intros [consistent remaining]%Conflict_means. pose proof (Propagate_ends _ _ consistent) as units.
  exists (Propagate f (Negation lemma)). split; [|apply Propagate_incl].
  unfold lists_units in units. rewrite Forall_forall in remaining, units.
  split; [easy|]. intros c member. exact (conj (remaining c member) (units c member)).
Qed.
