(** A checker that has read a file has a kernel that has had only calls of Load. So it too accepts every refutation. *)

From Lratify Require Import SpecSound Code Flat Theorems Store Batch Getters KernelSound CheckerSafe.
From Lratify Require Import Ensures Converse.
From Lratify Require Grammar CheckerSound.

(** * Reading *)

Definition loads (cs : list clause) (k : Kernel) :=
  run_kernel (map KLoad cs) Kernel_zero [] = Ok (k, cs) /\ exists budget, valid k cs budget 0.

Definition only_loads (c : Checker) :=
  Checker_extended c = false /\ Forall is_lit (Checker_clause c) /\ exists cs, loads cs (Checker_kernel c).

Lemma int32_typed n : is_lit (Go.int32 n).
Proof. unfold Go.int32. pose proof (Z.mod_pos_bound (n + 2^31) (2^32)). arith. Qed.

Lemma readLiteral_loads c n : only_loads c ->
  ensures (Checker_readLiteral c n) (fun '(c', fault) => fault = NoFault -> only_loads c').
Proof.
  intros (plain & typed & cs & loaded & budget & is_valid). unfold Checker_readLiteral.
  do 4 (match goal with |- ensures (if ?condition then _ else _) _ => destruct condition end; [easy|]).
  do 2 (branch; [intros _; split; [easy|]; split; [apply Forall_app; auto using int32_typed|exists cs; split; eauto]|]).
  destruct (guarantees_result (Load_rule _ _ _ _ _ is_valid typed)) as ([k' []] & result & valid' & _);
    rewrite result; [|easy].
  walk. intros _. split; [easy|]. split; [constructor|]. exists (cs ++ [Checker_clause c]). split; [|eauto].
  rewrite map_app, run_both, loaded, bind_Ok. cbn [map run_kernel]. now rewrite result.
Qed.

Lemma read_loads c b : only_loads c ->
  ensures (Checker_read c b) (fun '(c', fault) => fault = NoFault -> only_loads c').
Proof.
  intros before. unfold Checker_read. destruct (tokenizer_next _ b) as [[t found] fault]. cbn zeta.
  do 3 (match goal with |- ensures (if ?condition then _ else _) _ => destruct condition end;
    [exact (fun _ => before)|]).
  branch; [eapply ensures_then; [apply readLiteral_loads; exact before|now intros []]|]. unfold Checker_readCount.
  repeat match goal with |- context [if ?condition then _ else _] => destruct condition end; exact (fun _ => before).
Qed.

Definition loading (c : Checker) := Checker_fault c = NoFault -> only_loads c.

Lemma Feed_loads c chunk : loading c -> ensures (Checker_Feed c chunk) (fun '(c', _) => loading c').
Proof.
  intros before. unfold Checker_Feed. branch as [_|_]; [easy|]. revert c before.
  induction chunk as [|b chunk IH]; intros c before; cbn [Checker_Feed_loop]; [easy|].
  branch as [fine%before|]; [|easy].
  destruct (tokenizer_takesDigit _ b); [apply IH; exact before|]. pass read_loads as [c1 fault] after.
  apply IH. exact after.
Qed.

Lemma feeding_loads chunks : forall c, loading c -> ensures (run_checker (map Feed chunks) c) loading.
Proof.
  induction chunks as [|chunk chunks IH]; intros c before; [easy|]. cbn [map run_checker].
  pass Feed_loads as [c1 fault] after. now apply IH.
Qed.

Lemma End_loads c : loading c ->
  ensures (Checker_End c) (fun '(c', fault) => fault = NoFault -> only_loads c' /\ Checker_stage c' = loaded).
Proof.
  intros before. unfold Checker_End. branch; [cbn; auto|]. branch as [fine%before|]; [|easy]. unfold Checker_finish.
  cbn zeta. flatten. eapply ensures_then; [apply read_loads; exact fine|]. intros [c1 fault] after.
  branch as [done%after|]; [|easy].
  repeat match goal with |- context [if ?condition then _ else _] => destruct condition; [easy|] end.
  intros _. split; [exact done|reflexivity].
Qed.

(** * The steps *)

Lemma hinted_passes {final slots r steps outcomes} : hinted final slots r steps outcomes ->
  exists calls, map step_of calls = map Some steps /\ Forall (fun step => forall slot c, step <> KInput slot c) steps.
Proof.
  induction 1 as [|slots c w r steps outcomes hints own cases repeats call _ (calls & same & plain)|
    front copy back c w r steps outcomes _ _ (calls & same & plain)|]; [now exists []| | |easy].
  - exists (repeat (CLemma (Go.len slots) (map encode c) (encode_witness w) hints own cases) (S repeats) ++ calls).
    induction (S repeats) as [|n [IH ?]]; [easy|]. cbn [repeat app map]. rewrite IH. split; [easy|now constructor].
  - exists (CDelete (Go.len front) :: calls). cbn [map]. rewrite same. split; [easy|now constructor].
Qed.

Lemma steps_pass steps : Forall (fun step => forall slot c, step <> KInput slot c) steps ->
  forall calls c given k' given', map step_of calls = map Some steps ->
  Checker_stage c = loaded -> Checker_extended c = false ->
    run_kernel steps (Checker_kernel c) given = Ok (k', given') ->
  guarantees (run_checker calls c) (fun c' =>
    Checker_kernel c' = k' /\ Checker_stage c' = loaded /\ Checker_extended c' = false).
Proof.
  induction 1 as [|step steps no_input _ IH]; intros [|call calls] c given k' given' [=] late plain;
    [now intros [= <- _]|].
  match goal with is_step : step_of call = Some step |- _ =>
    rewrite (passes_on is_step), late, Z.eqb_refl, (run_step _ _ _ _ (never_loads is_step)) end.
  destruct (perform _ _) as [[k1 taken]| |]; [|easy..]. rewrite !bind_Ok.
  apply (IH calls (after_step c step k1)); [easy|exact late|]. destruct step; try exact plain. now edestruct no_input.
Qed.

Lemma outcomes_pass steps : forall calls c, map step_of calls = map Some steps -> Checker_stage c = loaded ->
  checker_outcomes calls c = kernel_outcomes steps (Checker_kernel c).
Proof.
  induction steps as [|step steps IH]; intros [|call calls] c same late; try easy. injection same as is_step same.
  pose proof (@passes_on _ _ [] c is_step) as passed. rewrite late, Z.eqb_refl in passed. unfold perform in passed.
  destruct call; try discriminate is_step; injection is_step as <-; cbn [checker_outcomes kernel_outcomes];
    try (rewrite passed; destruct (run_kernel _ _ _) as [[k taken]| |]; [|easy..];
      exact (IH _ (after_step c _ k) same late)).
  unfold Checker_Lemma. rewrite late, Z.eqb_refl. cbn [negb Checker_kernel Checker_set_changed].
  first_call. now rewrite IH.
Qed.

Lemma checker_shows c : checker_clauses c = kernel_clauses (Checker_kernel c).
Proof.
  unfold checker_clauses, kernel_clauses, shown, Checker_Size, Checker_Literal. apply map_ext. intros slot.
  destruct (Kernel_Size _ slot); [|easy..]. apply map_ext. intros i. now destruct (Kernel_Literal _ slot i).
Qed.

Lemma file_formula {file v n f} : dimacs file v n f -> Forall in_limits f -> formulap f.
Proof.
  intros (_ & nonzero & _) limits. apply Forall_forall. intros c member. apply WellFormed_means. intros l listed.
  assert (l <> 0) by (intros ->; apply nonzero, in_concat; eauto).
  rewrite Forall_forall in limits. destruct (limits c member) as [_ small]. rewrite Forall_forall in small.
  apply small in listed. unfold neg. destruct (Z.eqb_spec (Z.abs l) (2^31)); unfold Spec.Literal in *; arith.
Qed.

Theorem checker_accepts : Checker_accepts_refutations.
Proof.
  intros lenient chunks v n f r c result grammar refutation limits.
  assert (only_loads c /\ Checker_stage c = loaded) as [(plain & _ & cs & loaded_cs & budget & is_valid) late].
  { unfold parse in result. set (start := new_checker lenient) in result.
    assert (loading start) as before.
    { intros _. subst start.
      destruct lenient; do 2 (split; [now cbn|]); exists []; (split; [easy|]); exists 0; apply zero_valid. }
    pose proof (feeding_loads chunks _ before) as fed. destruct (run_checker _ start) as [c1| |]; [|easy..].
    apply End_loads in fed. rewrite bind_Ok in result. rewrite result in fed. now apply fed. }
  assert (cs = encoded f) as ->.
  { pose proof (CheckerSound.loading_exact lenient chunks) as exact.
    rewrite result in exact. destruct (exact eq_refl) as (v' & n' & f' & grammar' & shows & _).
    destruct (Grammar.dimacs_unique _ _ _ _ _ _ _ grammar grammar') as (_ & _ & ->). rewrite <- shows.
    symmetry. exact (gives_shown (checker_gives is_valid)). }
  destruct (refutation_replays f r (file_formula grammar (proj1 limits)) refutation limits)
    as (k & loaded_f & steps & outcomes & final & is_hinted & typed & answers & rest).
  rewrite loaded_cs in loaded_f. injection loaded_f as <-. destruct (rest []) as (k' & replayed & refuted & shows).
  destruct (hinted_passes is_hinted) as (calls & same & no_input). exists calls, steps, outcomes, final.
  do 3 (split; [easy|]). split; [now rewrite (outcomes_pass _ _ _ same late)|].
  last_step (steps_pass steps no_input calls c _ _ _ same late plain replayed) as c' (<- & late' & plain').
  unfold Checker_Refuted. now rewrite late', plain', checker_shows.
Qed.
