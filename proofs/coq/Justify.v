(** The kernel's check of a lemma: if it accepts, then a valuation that satisfies
    the live clauses can be made to satisfy the lemma too. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Occurrences Storing Cases.

Lemma kept_under {k cs budget} a : well_kept k cs budget -> settled (Kernel_width k) a ->
  well_kept (Kernel_set_assignment k a) cs budget.
Proof. intros [] ([] & ? & no_trail%len_empty). split; [easy..|project; lia]. Qed.

(** No clause has variable 0, so a model is free to make it false, as the constants need. *)
Lemma model_with_constants v width cs : (forall slot, Forall (fits width) (get [] cs slot)) -> models v cs ->
  exists v', v' 0 = false /\ models v' cs.
Proof.
  intros all_fit model. exists (fun variable => if variable =? 0 then false else v variable). split; [easy|].
  intros slot (l & member & true_l)%model%existsb_exists. apply existsb_exists. exists l. split; [easy|].
  destruct (proj1 (Forall_forall _ _) (all_fit slot) l member). pose proof (halves l).
  unfold holds. destruct (Z.eqb_spec (Z.div2 l) 0); [lia|easy].
Qed.

(** A model that falsifies the lemma rules out RUP, and then SR lets us apply the witness. *)
Lemma justify_rule k cs budget c hints own cases : well_kept k cs budget -> ready k c ->
  Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  Forall is_slot hints -> Forall is_slot own -> Forall (Forall is_slot) cases ->
  guarantees (Kernel_justify k hints own cases) (fun '(k', outcome, _) =>
    well_kept k' cs budget /\ (ready k' c /\ Kernel_width k' = Kernel_width k /\ same_flags k k') /\
    (outcome = Accepted -> forall v, models v cs -> exists v', models v' cs /\ satisfies v' c)).
Proof.
  intros kept is_ready mappings typed_hints typed_own typed_cases. pose proof is_ready as (<- & fit & _).
  pose proof kept as [store range all_fit counts [tidy_k still] small]. unfold Kernel_justify.
  step reset_rule as empty (active_empty & wide & no_trail & fresh). project. step prefetch_rule as bits _.
  eapply guarantees_then; [apply assumeFalse_rule; [easy|now rewrite wide|exists []; now rewrite app_nil_r]|].
  intros [next contradiction] [(active_next & wide_next & trail_next) assumed].
  rewrite wide in wide_next. rewrite no_trail in trail_next. destruct contradiction.
  { split; [now apply (kept_under next kept)|]. split; [now split|]. intros _ v model. exists v. split; [easy|].
    apply not_false_is_true. intros falsified%unsatisfied. now destruct (assumed v). }
  project. rewrite <- wide_next in all_fit.
  step follow_rule as [[a outcome] culprit] [(active_a & same & trail_a) propagated].
  rewrite wide_next in same, all_fit. rewrite trail_next in trail_a.
  assert (settled (Kernel_width k) a) as settled_a by easy.
  assert (forall v, models v cs -> falsifies v (Kernel_incoming k) -> outcome <> Accepted /\ agrees v a) as rup.
  { intros v model falsified. apply propagated; [apply Forall_forall; auto|now apply assumed]. }
  clear assumed propagated. project. destruct (_ || _) eqn:decided.
  { split; [exact (kept_under a kept settled_a)|]. split; [now split|]. intros accepted v model. exists v.
    split; [easy|]. apply not_false_is_true. intros falsified%unsatisfied. now destruct (rup v). }
  assert (0 <= 0 < Go.len (Kernel_incoming k)) as nonempty by (pose proof (len_nonneg (Kernel_incoming k)); arith).
  clear decided.
  step_to (fun k1 => exists w, k1 = Kernel_set_witness (Kernel_set_assignment k a) w /\
    Forall (mapping_fits (Kernel_width k)) w /\ Go.len w <= budget).
  { test as [none|]; [run|exists (Kernel_witness k); split; [reflexivity|easy]]. eexists. split; [reflexivity|].
    rewrite len_last. split; [|lia]. apply Forall_app. split; [easy|]. pose proof (fits_at 0 fit nonempty) as pivot.
    constructor; [|easy]. split; [exact pivot|]. destruct pivot. change (0 <= 1 < Kernel_width k /\ 0 <= 0 < Kernel_width k). lia. }
  intros k1 (w & -> & fit_w & short). project.
  destruct (substitution_widen_rule _ (Kernel_width k) still) as [still' size]; [lia|].
  eapply guarantees_then; [apply (refuteImages_rule _ cs budget); project; easy|]. project.
  intros [[k2 answer] blamed] (s & counting & table & round & later & candidate & rounds & -> &
    size' & moves & counts' & ([? _ _ _] & ? & ?%len_empty) & ? & sr).
  unfold working in *. project. step undo_rule as undone [? ?]. split; [split; project; [easy..|lia]|].
  split; [now split|]. intros accepted some_model (v & zero & model)%(model_with_constants _ _ _ all_fit).
  destruct (existsb (holds v) (Kernel_incoming k)) eqn:value; [eauto|]. apply unsatisfied in value.
  exists (compose v s). apply sr; [easy..|now apply rup].
Qed.
