(** Completeness: a formula with no solution is refuted by a walk of its decision
    tree, with a RUP lemma for each node. *)

From Coq Require Import Lia.
From Lratify Require Import Go Spec Theorems SpecSound Propagation.

(** The lemmas of the tree that branches on each of the literals, children first.
    A node's lemma, [path], holds the literals that were made false on the way to it. *)
Fixpoint decision_tree (literals : list Literal) (path : Clause) : list Clause :=
  match literals with
  | [] => [path]
  | l :: literals => decision_tree literals (l :: path) ++ decision_tree literals (neg l :: path) ++ [path]
  end.

(** * Each node is RUP *)

(** Every literal of the formula has a value already, or is yet to be branched on. *)
Definition decides (f : Formula) (literals : list Literal) (path : Clause) :=
  forall l, In l (concat f) -> In l literals \/ In l path \/ In (neg l) path.

(** At a leaf every literal has a value. With no conflict, that would be a solution. *)
Lemma leaf_RUP f g path : ~ exists_solution f -> incl f g -> decides f [] path -> RUP g path = true.
Proof.
  intros unsatisfiable part decided.
  apply not_false_is_true. intros (a & [consistent clauses] & assumed)%not_RUP_stable.
  rewrite Negation_means in assumed. apply unsatisfiable. exists a.
  apply Solution_means. split; [easy|]. apply Forall_forall. intros c in_f.
  destruct (clauses c (part c in_f)) as [remains _]. destruct (Remaining c a) as [|l rest] eqn:remaining; [easy|].
  destruct (proj1 (Remaining_means c a l)) as [member open]; [rewrite remaining; now left|].
  apply Satisfied_means. exists l. split; [easy|].
  destruct (decided l) as [[]|[listed|listed]]; [apply in_concat; eauto|..]; apply (in_map neg), assumed in listed.
  - easy.
  - now rewrite neg_neg in listed.
Qed.

(** With the path false, nothing but its first literal can remain of a child's lemma. *)
Lemma child_is_unit g a l path : stable g a -> incl (map neg path) a -> In (l :: path) g -> In l a.
Proof.
  intros [_ clauses] assumed [remains unit]%clauses. apply unit.
  assert (forall other, In other (Remaining (l :: path) a) -> l = other) as only.
  { intros other [[same|member] open]%Remaining_means; [easy|]. now apply (in_map neg), assumed in member. }
  pose proof (Remaining_distinct (l :: path) a) as distinct.
  destruct (Remaining (l :: path) a) as [|first [|second rest]]; [easy|now rewrite (only first) by now left|].
  apply NoDup_cons_iff in distinct as [[] _]. left. rewrite <- (only first), <- (only second); cbn; auto.
Qed.

(** The two children give opposite units. *)
Lemma branch_RUP g l path : In (l :: path) g -> In (neg l :: path) g -> RUP g path = true.
Proof.
  intros first second. apply not_false_is_true. intros (a & is_stable & assumed)%not_RUP_stable.
  rewrite Negation_means in assumed.
  apply (proj1 (Consistent_means a) (proj1 is_stable) l); eapply child_is_unit; eassumption.
Qed.

(** * The walk *)

(** The lemma ends the proof, or else the rest does from any formula that has gained it. *)
Definition suffices (g : Formula) (lemma : Clause) (rest : list Clause) :=
  lemma <> [] -> forall h, incl g h -> In lemma h -> derivesEmpty h (map addition rest) = true.

Lemma RUP_step g lemma rest : Forall (fun l => l <> neg l) lemma -> RUP g lemma = true ->
  suffices g lemma rest -> derivesEmpty g (map addition (lemma :: rest)) = true.
Proof.
  rewrite Forall_forall. intros formed%WellFormed_means rup finish. cbn. unfold Redundant. rewrite formed, rup.
  destruct lemma; [easy|]. apply finish; [easy|apply incl_appl, incl_refl|apply in_elt].
Qed.

(** Each subtree leaves the lemma of its root in the formula, and takes nothing out. *)
Lemma walk f literals : ~ exists_solution f -> Forall (fun l => l <> neg l) literals ->
  forall path g rest, Forall (fun l => l <> neg l) path -> incl f g -> decides f literals path ->
  suffices g path rest -> derivesEmpty g (map addition (decision_tree literals path ++ rest)) = true.
Proof.
  intros unsatisfiable. induction 1 as [|l literals formed_l _ IH]; intros path g rest formed part decided finish.
  { apply RUP_step; eauto using leaf_RUP. }
  assert (decides f literals (l :: path) /\ decides f literals (neg l :: path)) as [].
  { split; intros other found%decided; cbn in *; intuition (subst; auto). }
  assert (neg l <> neg (neg l)) by (rewrite neg_neg; auto).
  cbn [decision_tree]. rewrite <- !app_assoc.
  apply IH; auto. intros _ g1 grown1 first.
  apply IH; eauto using incl_tran. intros _ g2 grown2 second.
  apply RUP_step; [easy|apply (branch_RUP g2 l); auto|].
  intros not_root h grown. apply finish; eauto using incl_tran.
Qed.

(** A lemma holds only literals that were branched on, with either sign. *)
Lemma tree_literals (P : Literal -> Prop) literals : Forall (fun l => P l /\ P (neg l)) literals ->
  forall path, Forall P path -> Forall (Forall P) (decision_tree literals path).
Proof. induction 1 as [|l literals [] _ IH]; intros path on_path; cbn; rewrite ?Forall_app; auto 7. Qed.

(** The formula's own empty clause only gives another way to say yes. *)
Lemma derivation_refutes f r : derivesEmpty f r = true -> Refutation f r = true.
Proof.
  intros derived. unfold Refutation. generalize f at 1 as todo.
  induction todo as [|[|l c] todo IH]; easy.
Qed.

(** The root's lemma is the empty clause. *)
Theorem refutation_complete : Spec_complete.
Proof.
  intros f formula unsatisfiable. exists (decision_tree (concat f) []). split.
  - apply derivation_refutes. rewrite <- (app_nil_r (decision_tree _ _)).
    apply (walk f); [easy| |easy|apply incl_refl|now left|easy].
    apply Forall_concat. revert formula. apply Forall_impl. intros c. now rewrite WellFormed_means, Forall_forall.
  - apply incl_Forall_in_iff, Forall_map, Forall_concat, tree_literals; [|easy].
    apply Forall_forall. intros l member%(in_map Z.abs). split; [easy|].
    unfold neg. destruct (_ =? _); now rewrite ?Z.abs_opp.
Qed.
