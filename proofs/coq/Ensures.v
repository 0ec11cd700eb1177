(** Partial correctness. The rules for soundness show that the code returns, so those
    for the converse need only say what holds if it does. *)

From Lratify Require Import Code Flat Theorems.

Definition ensures {A} (code : M A) (property : A -> Prop) :=
  match code with Ok a => property a | Panic | Stuck => Logic.True end.

Lemma ensures_then {A B} {m : M A} {next : A -> M B} {P Q} :
  ensures m P -> (forall a, P a -> ensures (next a) Q) -> ensures (bind m next) Q.
Proof. destruct m; cbn; auto. Qed.

Lemma ensures_weaken {A} {m : M A} {P Q : A -> Prop} : ensures m P -> (forall a, P a -> Q a) -> ensures m Q.
Proof. destruct m; cbn; auto. Qed.

Lemma ensures_anyway {A B} (m : M A) (next : A -> M B) Q : (forall a, ensures (next a) Q) -> ensures (bind m next) Q.
Proof. destruct m; cbn; auto. Qed.

Lemma guaranteed {A} {m : M A} {P} : guarantees m P -> ensures m P.
Proof. now destruct m. Qed.

Lemma both {A} {m : M A} {P Q} : guarantees m P -> ensures m Q -> guarantees m (fun a => P a /\ Q a).
Proof. now destruct m. Qed.

Lemma guarantees_result {A} {m : M A} {P} : guarantees m P -> exists a, m = Ok a /\ P a.
Proof. destruct m; [eauto|easy..]. Qed.

Lemma ensures_index {A B} (zero : A) xs i (next : A -> M B) Q :
  (0 <= i < Go.len xs -> ensures (next (get zero xs i)) Q) -> ensures (bind (Go.index xs i) next) Q.
Proof.
  assert (0 <= i < Go.len xs \/ i < 0 \/ Go.len xs <= i) as [inside|outside] by lia;
    [rewrite (index_ok zero) by easy; auto|now rewrite index_outside].
Qed.

Lemma ensures_update {A B} (xs : list A) i x (next : list A -> M B) Q :
  (0 <= i < Go.len xs -> ensures (next (put xs i x)) Q) -> ensures (bind (Go.update xs i x) next) Q.
Proof. unfold Go.update. destruct (_ || _) eqn:outside; [easy|]. intros goes_on. apply goes_on. lia. Qed.

(** [walk], [pass], [skip] and [branch] are to [ensures] what [run], [step] and [test] are to [guarantees]. *)
Ltac flatten := repeat lazymatch goal with |- ensures (bind (bind _ _) _) _ => rewrite bind_bind end.
Ltac walk := repeat (
  fields;
  lazymatch goal with
  | |- ensures (bind ?code _) _ =>
    lazymatch code with
    | bind _ _ => rewrite bind_bind
    | @Go.index ?type _ _ => let zero := zero_of type in apply (@ensures_index type _ zero); intros ?
    | Go.update _ _ _ => apply ensures_update; intros ?
    | Go.truncate ?xs 0 => rewrite (clear_ok xs)
    end
  end); fields;
  lazymatch goal with |- ensures (Ok _) _ => cbn [ensures]; project | _ => idtac end.

Ltac by_rule rule := first [eapply rule | eapply guaranteed; eapply rule]; premise.
Tactic Notation "pass" constr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  flatten; eapply ensures_then; [by_rule rule | intros x; cbn beta iota; intros facts; cbn beta iota zeta].
Tactic Notation "last_pass" constr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  eapply ensures_weaken; [by_rule rule | intros x; cbn beta iota; intros facts].
Tactic Notation "pass_to" uconstr(P) := refine (@ensures_then _ _ _ _ P _ _ _).
Tactic Notation "skip" simple_intropattern(x) := flatten; apply ensures_anyway; intros x.
Tactic Notation "branch" "as" simple_intropattern(cases) :=
  lazymatch goal with |- ensures ?code _ => let spec := next_test code in destruct spec as cases end; fields.
Tactic Notation "branch" := branch as [?|?].

(** * The fields that some methods write to *)

Lemma recount_writes k slot change :
  ensures (Kernel_recount k slot change) (fun k' => exists table, k' = Kernel_set_occurrences k table).
Proof.
  assert (forall k, exists table, k = Kernel_set_occurrences k table) as same
    by (intros now; exists (Kernel_occurrences now); now destruct now).
  unfold Kernel_recount. destruct (negb _); [apply same|]. skip n. revert k.
  induction (Go.below n) as [|i todo IH]; intros k; cbn [Kernel_recount_loop]; [apply same|].
  skip l. walk. skip same_l. walk. last_pass IH as k' [table ->]. now exists table.
Qed.

Lemma bar_writes k : ensures (Kernel_bar k) (fun k' => exists table, k' = Kernel_set_barred k table).
Proof.
  assert (forall w k, ensures (Kernel_bar_loop w k) (fun k' => exists table, k' = Kernel_set_barred k table)) as loop.
  { induction w as [|m w IH]; intros now; cbn [Kernel_bar_loop]; [exists (Kernel_barred now); now destruct now|].
    walk. last_pass IH as k' [table ->]. now exists table. }
  unfold Kernel_bar. cbn zeta. branch; [|apply loop]. skip zeros. fields. last_pass loop as k' [table ->].
  now exists table.
Qed.

Lemma widen_writes k width : ensures (Kernel_widen k width) (fun k' =>
  exists table, k' = Kernel_set_width (Kernel_set_occurrences k table) (Z.max (Kernel_width k) width)).
Proof.
  unfold Kernel_widen. branch; [exists (Kernel_occurrences k); rewrite Z.max_l by easy; now destruct k|].
  rewrite Z.max_r by lia. destruct (Kernel_counting k); [skip zeros|]; walk; [eauto|now exists (Kernel_occurrences k)].
Qed.
