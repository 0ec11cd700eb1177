(** The kernel's methods keep its invariant, so a refuted kernel was given an
    unsatisfiable formula. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Storing Cases Justify Batch Getters.

(** * What the methods do to solutions *)

(** With nothing staged, every clause is live. *)
Lemma solves_all {k cs budget used} v : valid k cs budget used -> Kernel_staged k = [] ->
  solves v k cs <-> Kernel_refuted k = false /\ models v cs.
Proof.
  intros [_ staged _ _] none. split; intros [open model]; (split; [easy|]); intros slot; [apply model|easy].
  pose proof (rank_bounds slot staged) as bounds. cbn [lemmas batch_of] in bounds. now rewrite none in bounds.
Qed.

Lemma same_staged {k k'} : batch_of k' = batch_of k -> Kernel_staged k' = Kernel_staged k.
Proof. now intros [=]. Qed.

(** Fewer clauses ask less of a valuation. *)
Lemma freed_models {slot cs cs' v} : freed slot cs cs' -> models v cs -> models v cs'.
Proof.
  intros [_ slots] model other. unfold satisfies_slot. rewrite slots. destruct (other =? slot); [easy|apply model].
Qed.

(** A clause that is satisfied is not empty. *)
Lemma admit_valid k cs budget used slot c : valid k cs budget used -> Kernel_staged k = [] ->
  ready k c -> 0 <= slot < Go.len cs -> get [] cs slot = [] ->
  guarantees (Kernel_admit k slot) (fun k' =>
    valid k' (put cs slot c) (budget + Go.len c) used /\ Kernel_staged k' = [] /\ Kernel_sealed k' = Kernel_sealed k /\
    Kernel_width k' = Kernel_width k /\ (c = [] -> Kernel_refuted k' = true) /\
    forall v, Kernel_refuted k = false -> models v cs -> satisfies v c -> solves v k' (put cs slot c)).
Proof.
  intros is_valid none ? inside ?. pose proof (valid_kept _ _ _ _ is_valid). pose proof (len_nonneg c).
  last_step admit_rule as k' (kept & width & same & sealed & refuted). cbn in sealed, refuted.
  split; [apply (valid_next _ _ _ is_valid kept); [arith|easy|arith|congruence|auto]|].
  split; [now rewrite (same_staged same)|]. do 2 (split; [easy|]). split.
  - intros ->. now rewrite refuted, orb_true_r.
  - intros v open model satisfied. split; [rewrite refuted, open; now destruct c|].
    intros other _. unfold satisfies_slot. rewrite get_put by easy. destruct (other =? slot); [easy|apply model].
Qed.

Lemma free_valid k cs budget used slot : valid k cs budget used -> Kernel_staged k = [] -> 0 <= slot ->
  guarantees (Kernel_free k slot) (fun k' => exists cs', valid k' cs' budget used /\ freed slot cs cs' /\
    Kernel_width k' = Kernel_width k /\ same_flags k k' /\ forall c, ready k c -> ready k' c).
Proof.
  intros is_valid none ?. pose proof (valid_kept _ _ _ _ is_valid).
  last_step free_rule as k' (cs' & kept & is_freed & width & flags & still). exists cs'. split; [|easy].
  destruct flags as (? & ? & _). apply (valid_next _ _ _ is_valid kept); [arith|easy|arith|congruence|auto].
Qed.

(** A free slot looks like the empty clause, so only the refuted flag stands for that clause. *)
Lemma live_means {k cs budget used} c : valid k cs budget used ->
  In c (live k) <-> (c = [] /\ Kernel_refuted k = true) \/ (c <> [] /\ In c cs).
Proof.
  intros is_valid. unfold live, kernel_clauses, Kernel_Refuted.
  rewrite (gives_shown (kernel_gives is_valid)), in_app_iff, filter_In.
  destruct (Kernel_refuted k), c; cbn; intuition discriminate.
Qed.

(** Both say that each clause in a slot is satisfied, and that the empty one was not admitted. *)
Lemma live_solved {k cs budget used} v : valid k cs budget used ->
  Forall (satisfies v) (live k) <-> Kernel_refuted k = false /\ models v cs.
Proof.
  intros is_valid. rewrite Forall_forall. setoid_rewrite (fun c => live_means c is_valid). split.
  - intros all. split.
    + apply not_true_is_false. intros refuted. discriminate (all []). auto.
    + intros slot present. apply all. right. split; [|apply get_In]; easy.
  - intros [open model] c [[_ refuted]|[present member]]; [congruence|].
    apply (In_get []) in member as [slot <-]. now apply model.
Qed.

(** A refusal changes no clause. On acceptance, justify gives a model in which the lemma is true too. *)
Lemma Lemma_rule k cs budget used slot c w hints own cases :
  valid k cs budget used -> well_typed (KLemma slot c w hints own cases) ->
  guarantees (Kernel_Lemma k slot c w hints own cases) (fun '(k', outcome, _) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + Go.len w + 64) used /\ Kernel_sealed k' = true /\
    Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\ (outcome = Accepted -> In c (live k')) /\
    (k' = k /\ cs' = cs \/ Kernel_staged k = [] /\ Kernel_staged k' = []) /\
    forall v, solves v k cs -> exists v', solves v' k' cs').
Proof.
  intros is_valid (typed_slot & typed & typed_w & typed_hints & typed_own & typed_cases). unfold Kernel_Lemma.
  pose proof (len_nonneg c). pose proof (len_nonneg w).
  test as [staging|none].
  { exists cs. split; [apply (valid_within _ is_valid); arith|]. split; [|split; [arith|split; [easy|eauto]]].
    apply not_false_is_true. intros empty%(valid_sealed _ _ _ _ is_valid). cbn in empty. now rewrite empty in staging. }
  assert (Kernel_staged k = []) as unstaged by (apply len_empty; pose proof (len_nonneg (Kernel_staged k)); arith).
  step makeRoom_valid as [k1 answer] (cs1 & valid1 & sealed1 & same1%same_staged & width1 & keeps & accepted).
  rewrite unstaged in same1. test as [(is_ready & inside & mappings)%accepted|refused].
  2: { exists cs1. split; [apply (valid_within _ valid1); arith|]. do 3 (split; [easy|]). split; eauto. }
  pose proof (valid_kept _ _ _ _ valid1).
  step justify_rule as [[k2 outcome] culprit] (kept2 & (ready2 & width2 & same2 & sealed2 & refuted2) & justified).
  assert (valid k2 cs1 (budget + Go.len c + Go.len w + 64) used) as valid2
    by (apply (valid_next _ _ _ valid1 kept2); [arith|easy|arith|congruence|auto]).
  assert (Kernel_staged k2 = []) as none2 by now rewrite (same_staged same2).
  test as [is_accepted|refused].
  2: { exists cs1. split; [apply (valid_within _ valid2); arith|]. split; [congruence|]. split; [arith|].
       split; [easy|].
       split; [auto|]. intros v solution%keeps. exists v. unfold solves. now rewrite same2, refuted2. }
  step free_valid as k3 (cs3 & valid3 & is_freed & width3 & (same3%same_staged & sealed3 & refuted3) & still).
  rewrite none2 in same3. apply still in ready2. pose proof is_freed as [size slots].
  assert (get [] cs3 slot = []) by now rewrite slots, Z.eqb_refl.
  step admit_valid as k' (valid' & none' & sealed' & width' & empty & solved).
  eexists. split; [apply (valid_within _ valid'); arith|]. split; [congruence|]. split; [arith|].
  split; [|split; [auto|]].
  - intros _. apply (live_means c valid'). destruct c as [|l c]; [auto|right]. split; [easy|]. apply in_elt.
  - intros v solution%keeps. apply (solves_all v valid1 same1) in solution as [open model].
    destruct (justified is_accepted v model) as (v' & model' & satisfied).
    exists v'. apply solved; [congruence|exact (freed_models is_freed model')|easy].
Qed.

Lemma Delete_rule k cs budget used slot : valid k cs budget used -> is_slot slot ->
  guarantees (Kernel_Delete k slot) (fun k' => exists cs', valid k' cs' budget used /\
    Kernel_width k' = Kernel_width k /\ same_flags k k' /\
    forall v other, satisfies_slot v cs other -> satisfies_slot v cs' other).
Proof.
  intros is_valid typed. unfold Kernel_Delete. test as [none%len_empty|]; [|now exists cs].
  step free_valid as k' (cs' & valid' & [_ slots] & width & flags & _). exists cs'. do 3 (split; [easy|]).
  intros v other. unfold satisfies_slot. rewrite slots. now destruct (other =? slot).
Qed.

(** * Any sequence of calls *)

(** Until the kernel is sealed every solution of [given] serves, which is what lets
    Load add a clause. After that, some solution does. *)
Definition stands_for (k : Kernel) (cs given : list clause) :=
  forall v, Forall (satisfies v) given -> exists v', solves v' k cs /\ (Kernel_sealed k = false -> v' = v).

(** With no clause, every valuation is a solution. *)
Lemma zero_stands : stands_for Kernel_zero [] [].
Proof. intros v _. exists v. repeat split. intros slot _. unfold satisfies_slot. now rewrite get_nil. Qed.

(** There are fewer than 2^32 slots, so the next one's number does not wrap and no clause is overwritten.
    Load works only before the seal, when a solution of the longer formula itself solves the kernel. *)
Lemma Load_rule k cs budget used c : valid k cs budget used -> Forall is_lit c ->
  guarantees (Kernel_Load k c) (fun '(k', taken) =>
    let add cs := if taken : bool then cs ++ [c] else cs in
    valid k' (add cs) (budget + 2 * Go.len c + 64) used /\
    Kernel_width k' <= Z.max (Kernel_width k) (2 * (largest_variable (add []) + 1)) /\
    forall given, stands_for k cs given -> stands_for k' (add cs) (add given)).
Proof.
  intros is_valid typed. unfold Kernel_Load. pose proof (len_nonneg c). pose proof (len_nonneg cs).
  pose proof is_valid as [kept _ _ none]. pose proof (slots_exact _ _ _ (kept_store _ _ _ kept)) as slots.
  destruct (_ || _) eqn:refused; [split; [apply (valid_within _ is_valid); arith|split; [arith|easy]]|].
  apply orb_false_elim in refused as [open few]. specialize (none open). cbn in none.
  destruct (receive_rule k cs budget c kept typed) as (incoming & width & -> & received & enough). fields.
  destruct (_ || _) eqn:refused.
  { split; [|split; [project; arith|easy]]. apply (valid_within (budget := budget + Go.len c)); [|arith].
    apply (valid_next _ _ _ is_valid received); [arith|easy|easy|easy|auto]. }
  destruct enough as [|(-> & all_fit & small & not_full & narrow & needed)]; [arith|]. clear refused.
  step widen_rule as k1 [kept1 [table ->]]. project. rewrite slots in *. unwrap.
  step (extend_kept _ _ _ _ kept1) as s [kept2 same]. project. rewrite Z.add_simpl_l in kept2.
  pose proof (slots_exact _ _ _ (kept_store _ _ _ kept2)) as slots2. cbn [Kernel_store Kernel_set_store] in slots2.
  rewrite slots2, len_app, len_repeat, Z.add_simpl_r by arith. unwrap.
  eapply guarantees_then.
  { eapply (admit_valid _ _ _ used _ c);
      [apply (valid_next _ _ _ is_valid kept2); project; [arith|easy|arith|easy|auto]|easy|..].
    - split; [easy|]. split; [apply (fits_wider _ _ _ all_fit); project; arith|].
      split; [easy|exact (eq_trans same not_full)].
    - rewrite len_app, len_repeat; arith.
    - rewrite get_padded. apply get_outside. arith. }
  replace (put _ _ c) with (cs ++ [c]).
  2: { unfold put. rewrite prefix_app. do 2 f_equal. symmetry. apply skipn_all2. rewrite app_length, repeat_length.
       unfold Go.len. arith. }
  intros k' (valid' & _ & sealed & width' & _ & solved). cbn in sealed, width'.
  split; [apply (valid_within _ valid'); arith|]. split; [cbn [app]; arith|].
  intros given stands v all. apply Forall_app in all as [old new%Forall_inv].
  destruct (stands v old) as (v' & solution & same_v). rewrite (same_v open) in solution.
  apply (solves_all v is_valid none) in solution as [unrefuted model]. exists v. split; [|easy].
  apply solved; [easy| |easy]. intros slot. unfold satisfies_slot. rewrite get_padded. apply model.
Qed.

(** A call other than Load is a step of the proof. *)
Definition is_step (call : kernel_call) := match call with KLoad _ => Logic.False | _ => Logic.True end.
Definition perform (call : kernel_call) (k : Kernel) := let! '(k, _) := run_kernel [call] k [] in Ok k.

Lemma run_step call calls k given : is_step call ->
  run_kernel (call :: calls) k given = let! k := perform call k in run_kernel calls k given.
Proof.
  unfold perform. destruct call; [easy|..]; intros _; cbn [run_kernel];
    match goal with |- bind ?code _ = _ => destruct code as [result| |] end; try reflexivity;
    now repeat match goal with pair : _ * _ |- _ => destruct pair end.
Qed.

Lemma any_worker call : within MaxWorkers call.
Proof. destruct call; cbn; auto using Z.le_refl. Qed.

Lemma weight_nonneg call : 0 <= weight call.
Proof.
  destruct call as [c|? c w| |? c| |]; cbn; try pose proof (len_nonneg c); try pose proof (len_nonneg w); arith.
Qed.

(** Lemma may call for another solution, which is allowed because it seals the kernel. For the
    others the same one serves. *)
Lemma step_rule k cs budget used call : valid k cs budget used -> is_step call -> well_typed call -> within used call ->
  guarantees (perform call k) (fun k' => exists cs', valid k' cs' (budget + 2 * weight call) used /\
    Kernel_width k' <= Kernel_width k + 2 * weight call /\ forall given, stands_for k cs given ->
      stands_for k' cs' given).
Proof.
  intros is_valid step typed worker. unfold perform.
  assert (forall k' cs', (Kernel_sealed k' = false -> Kernel_sealed k = false) ->
    (forall v, solves v k cs -> solves v k' cs') ->
    forall given, stands_for k cs given -> stands_for k' cs' given) as same_solutions.
  { intros k' cs' sealed keeps given stands v (v' & solution & same)%stands. exists v'. auto. }
  destruct call; [easy|..]; cbn [run_kernel weight].
  - step Lemma_rule as [[k' outcome] culprit] (cs' & valid' & sealed & width & _ & _ & keeps).
    pose proof (len_nonneg witness). exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [easy|].
    intros given stands v (v' & before & _)%stands. destruct (keeps v' before) as [v'' after]. exists v''.
    now rewrite sealed.
  - step Delete_rule as k' (cs' & valid' & width & (same & sealed & refuted) & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [arith|]. apply same_solutions; [congruence|].
    intros v [open model]. split; [congruence|]. rewrite same. intros other low. now apply keeps, model.
  - destruct typed. step Stage_rule as [k' taken] (cs' & valid' & sealed & width & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [easy|]. apply same_solutions; [congruence|easy].
  - step Confirm_rule as k' (valid' & sealed & width & keeps).
    exists cs. split; [apply (valid_within _ valid'); arith|]. split; [arith|]. apply same_solutions; [congruence|easy].
  - step Commit_rule as [k' count] (cs' & valid' & _ & sealed & width & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [arith|].
    apply same_solutions; [congruence|easy].
Qed.

Lemma largest_app front back :
  largest_variable (front ++ back) = Z.max (largest_variable front) (largest_variable back).
Proof.
  unfold largest_variable. rewrite concat_app, map_app.
  enough (forall xs ys, fold_right Z.max 0 (xs ++ ys) = Z.max (fold_right Z.max 0 xs) (fold_right Z.max 0 ys)) by auto.
  induction xs as [|x xs IH]; intros ys; cbn [app fold_right]; [induction ys; cbn [fold_right]|rewrite IH]; lia.
Qed.

(** Each method keeps the invariant, so any sequence of them does. [added] is the width that steps have added. *)
Lemma run_rule used calls : Forall well_typed calls -> Forall (within used) calls ->
  forall k cs budget given, valid k cs budget used ->
  guarantees (run_kernel calls k given) (fun '(k', given') => exists cs',
    valid k' cs' (budget + 2 * Go.sum weight calls) used /\ (stands_for k cs given -> stands_for k' cs' given') /\
    forall added, 0 <= added -> Kernel_width k <= 2 * (largest_variable given + 1 + added) ->
      Kernel_width k' <= 2 * (largest_variable given' + 1 + added + Go.sum weight calls)).
Proof.
  induction 1 as [|call calls typed _ IH]; intros workers k cs budget given is_valid.
  { exists cs. change (Go.sum _ _) with 0. split; [apply (valid_within _ is_valid); arith|]. split; [easy|arith]. }
  apply Forall_cons_iff in workers as [worker workers]. rewrite sum_cons. pose proof (weight_nonneg call).
  assert (is_step call \/ exists c, call = KLoad c) as [step|[c ->]] by (destruct call; cbn; eauto).
  - rewrite run_step by easy. step step_rule as k1 (cs1 & valid1 & width1 & stands1).
    last_step IH as [k' given'] (cs' & valid' & stands' & width'). exists cs'.
    split; [apply (valid_within _ valid'); arith|]. split; [auto|]. intros added.
    specialize (width' (added + weight call)). arith.
  - cbn [run_kernel weight] in *. step Load_rule as [k1 taken] (valid1 & width1 & stands1).
    last_step IH as [k' given'] (cs' & valid' & stands' & width'). exists cs'.
    split; [apply (valid_within _ valid'); arith|]. split; [auto|]. intros added. specialize (width' added).
    pose proof (largest_app [] given). destruct taken; rewrite ?largest_app in width'; cbn [app] in *; arith.
Qed.

(** The invariant holds at the start, and so at the end. *)
Lemma reachable calls : Forall well_typed calls -> guarantees (run_kernel calls Kernel_zero []) (fun '(k, given) =>
  exists cs budget, valid k cs budget MaxWorkers /\ stands_for k cs given).
Proof.
  intros typed. pose proof (zero_valid MaxWorkers).
  assert (Forall (within MaxWorkers) calls) by (apply Forall_forall; auto using any_worker).
  last_step run_rule as [k given] (cs & is_valid & stands & _). eauto using zero_stands.
Qed.

(** A solution of [given] would give one of the kernel, and a refuted kernel has none. *)
Lemma refuted_unsatisfiable k cs given : stands_for k cs given -> Kernel_Refuted k = true -> ~ satisfiable given.
Proof.
  unfold Kernel_Refuted. intros solvable refuted [v satisfied].
  destruct (solvable v satisfied) as (v' & [open _] & _). congruence.
Qed.

Theorem refuted_kernel_sound : Kernel_sound.
Proof.
  intros calls typed. last_step reachable as [k given] (cs & _ & _ & stands).
  exact (refuted_unsatisfiable _ _ _ stands).
Qed.

(** A kernel that calls can reach is valid, which is all that the rules for Lemma and Delete ask. *)
Theorem steps_sound : Steps_preserve_satisfiability.
Proof.
  intros calls slot c w hints own cases typed typed_call. last_step reachable as [k given] (cs & budget & is_valid & _).
  split.
  - last_step Lemma_rule as [[k' outcome] culprit] (cs' & valid' & _ & _ & is_live & [[-> _]|[none none']] & keeps);
      [easy|].
    split; [easy|]. intros [v before]. rewrite (live_solved v is_valid), <- (solves_all v is_valid none) in before.
    destruct (keeps v before) as [v' after]. exists v'. now apply (live_solved v' valid'), (solves_all v' valid').
  - destruct typed_call. last_step Delete_rule as k' (cs' & valid' & _ & (_ & _ & refuted) & keeps).
    intros [v before]. apply (live_solved v is_valid) in before as [open model].
    exists v. apply (live_solved v valid'). split; [congruence|]. intros other. apply keeps, model.
Qed.

Lemma run_both first second : forall k given,
  run_kernel (first ++ second) k given = let! '(k, given) := run_kernel first k given in run_kernel second k given.
Proof.
  induction first as [|call first IH]; intros k given; [easy|]. destruct call; cbn [run_kernel app];
    match goal with |- bind ?code _ = _ => destruct code as [result| |] end; try reflexivity;
    repeat match goal with pair : _ * _ |- _ => destruct pair end; apply IH.
Qed.

(** A kernel stands for its own clauses, and after Commit they are all live. *)
Theorem batches_sound : Batches_preserve_satisfiability.
Proof.
  intros calls more typed typed_more. last_step reachable as [k given] (cs & budget & is_valid & _).
  assert (stands_for k cs (live k)) as stands.
  { intros v satisfied. apply (live_solved v is_valid) in satisfied as [open model]. exists v. repeat split; [easy|].
    intros slot _. apply model. }
  assert (Forall (within MaxWorkers) more) by (apply Forall_forall; auto using any_worker).
  rewrite run_both. step run_rule as [k1 given1] (cs1 & valid1 & stands1 & _). cbn [run_kernel].
  step Commit_rule as [k' count] (cs' & valid' & none & _ & _ & keeps).
  split; [unfold Kernel_Staged; now rewrite none|].
  intros [v satisfied]. destruct (stands1 stands v satisfied) as (v' & solution%keeps & _).
  exists v'. now apply (live_solved v' valid'), (solves_all v' valid').
Qed.
