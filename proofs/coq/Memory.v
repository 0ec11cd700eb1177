(** The invariant bounds each slice by the budget or by the width, and the calls bound those. *)

From Lratify Require Import Code Flat Theorems Store Assignment Occurrences Storing Batch KernelSound CheckerSafe.

Lemma workers_memory width ws : 0 <= width -> forall used,
  (forall w, 0 <= w -> tidy_worker (get assignment_zero ws w) /\
    room (get assignment_zero ws w) <= if w <? used then width else 0) ->
  Go.sum (fun a => 1 + assignment_total_length a) ws <= Go.len ws + width * Z.max 0 used.
Proof.
  intros natural. induction ws as [|a ws IH]; intros used all; [change (0 <= 0 + width * Z.max 0 used); nia|].
  rewrite sum_cons, len_cons. destruct (all 0) as [[_ no_trail] small]; [easy|].
  change (get _ _ 0) with a in no_trail, small.
  assert (assignment_total_length a = room a) as first.
  { unfold assignment_total_length. rewrite no_trail. apply Z.add_0_r. }
  assert (Go.sum (fun a => 1 + assignment_total_length a) ws <= Go.len ws + width * Z.max 0 (used - 1)) as others.
  { apply IH. intros w ?. specialize (all (w + 1) ltac:(lia)). rewrite get_cons, Z.add_simpl_r in all.
    destruct (Z.eqb_spec (w + 1) 0), (Z.ltb_spec (w + 1) used), (Z.ltb_spec w (used - 1)); easy || lia. }
  destruct (Z.ltb_spec 0 used); [rewrite Z.max_r in * by lia|rewrite Z.max_l in * by lia]; lia.
Qed.

Lemma valid_memory {k cs budget used} width : valid k cs budget used -> 0 <= used -> Kernel_width k <= width ->
  Kernel_total_length k <= MaxWorkers + 16 + 15 * budget + (3 + 2 * used) * width.
Proof.
  intros [kept [_ _ staged] [few all]] natural narrow.
  destruct kept as [[_ store]%store_memory range _ counts _ small].
  assert (Go.len (Kernel_occurrences k) <= Kernel_width k).
  { unfold counted in counts. destruct (Kernel_counting k); [lia|now rewrite counts]. }
  pose proof (workers_memory _ _ (proj1 range) used (fun w _ => all w)) as ws. rewrite Z.max_r in ws by easy.
  pose proof (Z.mul_le_mono_nonneg_l _ _ used natural narrow). assert (0 <= used * width) by nia.
  unfold Kernel_total_length. unfold assignment_total_length at 1, substitution_total_length. open_batch. lia.
Qed.

Theorem kernel_bounded : Kernel_memory.
Proof.
  intros used calls natural typed workers. pose proof (zero_valid used).
  last_step run_rule as [k given] (cs & is_valid & _ & width). specialize (width 0 ltac:(easy) ltac:(easy)).
  pose proof (valid_memory _ is_valid natural width). pose proof (sum_nonneg _ weight_nonneg calls).
  unfold memory_bound. lia.
Qed.

Lemma Variables_width c : 0 <= Kernel_width (Checker_kernel c) <= 2^31 ->
  Kernel_width (Checker_kernel c) <= 2 * (Checker_Variables c + 1).
Proof.
  intros range. unfold Checker_Variables. destruct (Z.eqb_spec (Kernel_width (Checker_kernel c)) 0); [lia|].
  unwrap. rewrite <- Z.div2_spec, Z.div2_div. Z.div_mod_to_equations. lia.
Qed.

Theorem checker_bounded : Checker_memory.
Proof.
  intros used calls steps natural only_steps typed workers.
  apply Forall_app in typed as [typed typed_steps], workers as [workers workers_steps].
  last_step (run_safe _ _ typed workers Checker_zero 0 (zero_safe _)) as c [before _].
  last_step (run_safe _ _ typed_steps workers_steps c _ before) as c' [(cs & budget & is_valid & _ & ? & ? & _) added].
  destruct before as (? & ? & [[_ width%Variables_width _ _ _ _] _ _] & _). specialize (added only_steps).
  pose proof (sum_nonneg _ checker_weight_nonneg calls). pose proof (sum_nonneg _ checker_weight_nonneg steps).
  pose proof (valid_memory (2 * (Go.sum checker_weight calls + Go.sum checker_weight steps + Checker_Variables c + 1))
    is_valid natural ltac:(lia)).
  rewrite sum_app. unfold Checker_total_length, memory_bound. lia.
Qed.
