(** Whatever a checker is fed, and even after a fault, its kernel stays valid. So no call panics. *)

From Lratify Require Import Code Flat Theorems Store Storing Inputs Batch Getters KernelSound.

(** * Steps *)

Lemma never_loads {call step} : step_of call = Some step -> is_step step.
Proof. destruct call; now intros [= <-]. Qed.

(** The checker once a step has left its kernel as [k]. *)
Definition after_step (c : Checker) (step : kernel_call) (k : Kernel) :=
  let c := Checker_set_changed c match step with KConfirm _ _ _ => Checker_changed c | _ => true end in
  Checker_set_kernel (Checker_set_extended c match step with KInput _ _ => true | _ => Checker_extended c end) k.

(** A step goes to the kernel if the formula is loaded, and otherwise does nothing. *)
Lemma passes_on {call step calls c} : step_of call = Some step ->
  run_checker (call :: calls) c =
    if Checker_stage c =? loaded
    then let! '(k, _) := perform step (Checker_kernel c) in run_checker calls (after_step c step k)
    else run_checker calls c.
Proof.
  unfold perform. destruct call; intros [= <-]; cbn [run_checker run_kernel];
    unfold Checker_Input, Checker_Implies, Checker_Lemma, Checker_Delete,
      Checker_Stage, Checker_Confirm, Checker_Commit;
    (destruct (_ =? loaded); [|reflexivity]); cbn [negb Checker_kernel Checker_set_extended Checker_set_changed]; first_call; reflexivity.
Qed.

(** * Bytes *)

(** The kernel's budget is within what has been [spent]. So long as there is no fault,
    enough is left over to load the open clause. *)
Definition safe (c : Checker) (fault : Fault) (spent used : Z) := exists cs budget,
  valid (Checker_kernel c) cs budget used /\ Forall is_lit (Checker_clause c) /\
  budget <= spent /\ Go.len (Checker_clause c) <= spent /\
  (fault = NoFault -> budget + 2 * Go.len (Checker_clause c) <= spent).

Lemma zero_safe used : safe Checker_zero NoFault 0 used.
Proof. exists [], 0. split; [apply zero_valid|]. now cbn. Qed.

Lemma safe_within {c fault spent used} fault' more : safe c fault spent used ->
  (fault' = NoFault -> fault = NoFault) -> spent <= more -> safe c fault' more used.
Proof. intros (cs & budget & ? & ? & ?) ? ?. exists cs, budget. do 2 (split; [easy|]). unfold Fault in *. arith. Qed.

(** A literal that is kept is in range, and pays for its own place in the kernel. *)
Lemma readLiteral_safe c spent used n : safe c NoFault spent used ->
  guarantees (Checker_readLiteral c n) (fun '(c', fault) => safe c' fault (spent + 130) used).
Proof.
  intros before. assert (forall fault, safe c fault (spent + 130) used) as unchanged
    by (intros fault; apply (safe_within _ _ before); [easy|arith]).
  destruct before as (cs & budget & is_valid & typed & ? & ? & enough). specialize (enough eq_refl).
  assert (forall l, is_lit l -> safe (Checker_set_clause c (Checker_clause c ++ [l])) NoFault (spent + 130) used)
    as longer.
  { intros l ?. exists cs, budget. cbn. rewrite len_last. split; [easy|]. split; [apply Forall_app; auto|arith]. }
  unfold Checker_readLiteral. destruct (_ =? _); [apply unchanged|]. do 2 (destruct (_ && _); [apply unchanged|]).
  do 2 (test; [apply unchanged|]). do 2 (test; [unwrap; apply longer; arith|]).
  step Load_rule as [k' []] (valid' & _); run; eexists _, _; (split; [exact valid'|]); cbn; rewrite ?len_nil;
    pose proof (len_nonneg (Checker_clause c)); repeat split; auto; easy || arith.
Qed.

Lemma read_safe c spent used b : safe c NoFault spent used ->
  guarantees (Checker_read c b) (fun '(c', fault) => safe c' fault (spent + 130) used).
Proof.
  intros before. assert (forall fault, safe c fault (spent + 130) used) as unchanged
    by (intros fault; apply (safe_within _ _ before); [easy|arith]).
  unfold Checker_read. destruct (tokenizer_next _ b) as [[t found] fault]. cbn zeta.
  destruct (found =? noToken); [apply unchanged|]. destruct (_ && _); [apply unchanged|].
  destruct (found =? headerToken); [apply unchanged|]. destruct (_ =? wantLiterals).
  - now step (readLiteral_safe (Checker_set_tokenizer c t) spent used _ before) as [c' verdict] after.
  - unfold Checker_readCount. destruct (_ =? wantHeader); [apply unchanged|]. destruct (_ || _); [apply unchanged|].
    destruct (_ =? _); apply unchanged.
Qed.

Notation is_safe c := (safe c (Checker_fault c)).

Lemma Feed_safe c spent used chunk : is_safe c spent used ->
  guarantees (Checker_Feed c chunk) (fun '(c', _) => is_safe c' (spent + 130 * Go.len chunk) used).
Proof.
  intros before. unfold Checker_Feed. pose proof (len_nonneg chunk) as natural.
  test as [_|_]; [apply (safe_within _ _ before); [easy|arith]|]. clear natural.
  revert c spent before. induction chunk as [|b chunk IH]; intros c spent before; cbn [Checker_Feed_loop].
  { apply (safe_within _ _ before); [easy|change (Go.len []) with 0; lia]. }
  rewrite len_cons. pose proof (len_nonneg chunk). test as [fine|]; [|apply (safe_within _ _ before); [easy|arith]].
  destruct (tokenizer_takesDigit _ b).
  - last_step (IH (Checker_set_tokenizer c _) spent before) as [c' fault] after.
    apply (safe_within _ _ after); [easy|arith].
  - rewrite fine in before. step read_safe as [c1 fault] next.
    last_step (IH (Checker_set_fault c1 fault) _ next) as [c' verdict] after.
    apply (safe_within _ _ after); [easy|arith].
Qed.

Lemma End_safe c spent used : is_safe c spent used ->
  guarantees (Checker_End c) (fun '(c', _) => is_safe c' (spent + 130) used).
Proof.
  intros before. unfold Checker_End. test; [apply (safe_within _ _ before); [easy|arith]|].
  test as [fine|]; [|apply (safe_within _ _ before); [easy|arith]]. rewrite fine in before. unfold Checker_finish.
  step (read_safe (Checker_set_tokenizer c _) spent used _ before) as [c' fault] after. test as [->|]; [|exact after].
  repeat match goal with |- context [if ?condition then _ else _] => destruct condition end;
    now apply (safe_within _ _ after).
Qed.

(** * Any sequence of calls *)

Lemma checker_weight_nonneg call : 0 <= checker_weight call.
Proof.
  destruct call as [|chunk| | | | | | | |]; try apply weight_nonneg; cbn; try pose proof (len_nonneg chunk); arith.
Qed.

(** Only Load, which the bytes lead to, adds more variables than the calls' weight. *)
Lemma run_safe used calls : steps_are well_typed calls -> steps_are (within used) calls ->
  forall c spent, is_safe c spent used -> guarantees (run_checker calls c) (fun c' =>
    is_safe c' (spent + 2 * Go.sum checker_weight calls) used /\
    (Forall (fun call => step_of call <> None) calls ->
       Kernel_width (Checker_kernel c') <= Kernel_width (Checker_kernel c) + 2 * Go.sum checker_weight calls)).
Proof.
  induction 1 as [|call calls typed _ IH]; intros workers c spent before.
  { change (Go.sum _ _) with 0. split; [apply (safe_within _ _ before); [easy|arith]|arith]. }
  apply Forall_cons_iff in workers as [worker workers]. rewrite sum_cons. specialize (IH workers).
  match goal with |- guarantees _ ?Q => assert (forall c1, is_safe c1 (spent + 2 * checker_weight call) used ->
    (step_of call <> None ->
      Kernel_width (Checker_kernel c1) <= Kernel_width (Checker_kernel c) + 2 * checker_weight call) ->
    guarantees (run_checker calls c1) Q) as goes_on end.
  { intros c1 next width1. last_step IH as c' [after width]. split; [apply (safe_within _ _ after); [easy|arith]|].
    intros steps. apply Forall_cons_iff in steps as [?%width1 ?%width]. arith. }
  pose proof (checker_weight_nonneg call). destruct (step_of call) as [step|] eqn:is_step.
  - rewrite (passes_on is_step). test; [|apply goes_on; [apply (safe_within _ _ before); [easy|arith]|arith]].
    assert (checker_weight call = weight step) by (destruct call; now injection is_step as <- || discriminate is_step).
    destruct before as (cs & budget & is_valid & ? & ?). pose proof (never_loads is_step).
    step step_rule as [k' taken] (cs' & valid' & width & _).
    apply goes_on; [|cbn [after_step Checker_kernel Checker_set_kernel]; arith].
    eexists cs', _. split; [exact valid'|]. split; [easy|].
    cbn [after_step Checker_clause Checker_fault Checker_set_kernel Checker_set_extended Checker_set_changed]. arith.
  - destruct call; try discriminate is_step; cbn [run_checker].
    + apply goes_on; [apply (safe_within _ _ before); [easy|arith]|easy].
    + step Feed_safe as [c' fault] after. apply goes_on; [apply (safe_within _ _ after); [easy|cbn; arith]|easy].
    + step End_safe as [c' fault] after. now apply goes_on.
Qed.

Lemma steps_weaken {P Q : kernel_call -> Prop} {calls} :
  steps_are P calls -> (forall call, P call -> Q call) -> steps_are Q calls.
Proof. intros all weaker. revert all. apply Forall_impl. intros call. destruct (step_of call); auto. Qed.

Lemma checker_reachable calls : steps_are well_typed calls ->
  guarantees (run_checker calls Checker_zero) (fun c =>
    exists cs, gives (Checker_Slots c) (Checker_Size c) (Checker_Literal c) cs).
Proof.
  intros typed. pose proof (steps_weaken typed (fun call _ => any_worker call)) as workers.
  last_step (run_safe _ _ typed workers Checker_zero 0 (zero_safe _)) as c [(cs & budget & is_valid & _) _].
  exists cs. exact (checker_gives is_valid).
Qed.

Theorem getters_exact : Shows_exactly.
Proof.
  split; intros calls typed.
  - last_step reachable as [k given] (cs & budget & is_valid & _). exact (gives_agree (kernel_gives is_valid)).
  - last_step checker_reachable as c [cs getters]. exact (gives_agree getters).
Qed.

Theorem all_return : No_panics.
Proof.
  split; [reflexivity|]. split; [intros k l; eexists; apply IsBarred_ok|].
  split; [intros c l; eexists; unfold Checker_IsBarred; now rewrite IsBarred_ok|]. split; intros calls typed.
  - last_step reachable as [k given] (cs & budget & is_valid & _). exact (gives_returns (kernel_gives is_valid)).
  - last_step checker_reachable as c [cs getters]. exact (gives_returns getters).
Qed.
