(** A kernel that has only loaded clauses takes one more, if that is within the limits. *)

From Lratify Require Import Code Flat Theorems Store Storing Inputs.

(** The [budget] is one for each slot and one for each literal, and bounds the blocks in use. *)
Definition filling (k : Kernel) (slots budget : Z) :=
  Kernel_staged k = [] /\ Kernel_barred k = [] /\ Kernel_counting k = false /\
  exists cs, represents (Kernel_store k) cs budget /\ Go.len cs = slots.

Definition loadable (l : Lit) := 2 <= l <= 2 * MaxVariable + 1.

Lemma zero_filling : filling Kernel_zero 0 0.
Proof. do 3 (split; [easy|]). exists []. split; [apply zero_represents|easy]. Qed.

Lemma filled_slots {k slots budget} : filling k slots budget -> Kernel_Slots k = slots.
Proof. intros (_ & _ & _ & cs & store & <-). apply store. Qed.

Lemma receive_loop_takes k todo : Forall loadable todo -> forall largest, -1 <= largest <= 2 * MaxVariable + 1 ->
  exists width, Kernel_receive_loop todo k largest = (k, width) /\ 0 <= width <= 2 * MaxVariable + 2.
Proof.
  unfold loadable. induction 1 as [|l todo fit _ IH]; intros largest range; cbn [Kernel_receive_loop].
  - pose proof (halves largest). rewrite lor_1. unwrap. eexists. split; [reflexivity|arith].
  - destruct (Z.ltb_spec l 2); [lia|]. destruct (l >? largest); apply IH; lia.
Qed.

Lemma nothing_barred c : has_barred [] c = false.
Proof. induction c; [easy|]. cbn. now rewrite get_nil. Qed.

Lemma Load_keeps_filling k slots budget c : filling k slots budget -> Forall loadable c -> Go.len c <= MaxSize ->
  budget + 4 < maxBlocks ->
  guarantees (Kernel_Load k c) (fun '(k', taken) => taken = true /\ filling k' (slots + 1) (budget + 1 + Go.len c)).
Proof.
  intros (unstaged & unbarred & uncounted & cs & store & <-) fit small room.
  pose proof (store_small _ _ _ store). pose proof (len_nonneg cs). pose proof (slots_exact _ _ _ store) as slots.
  assert (store_full (Kernel_store k) = false) as not_full by (unfold store_full; lia).
  unfold Kernel_Load, Kernel_receive. rewrite unstaged, not_full, slots, len_nil.
  do 2 (replace (_ || _) with false by arith). project.
  destruct (receive_loop_takes (Kernel_set_incoming k c) c fit noLit) as (width & -> & narrow); [now cbv|].
  replace (_ || _) with false by arith. rewrite hasBarred_ok. project. rewrite unbarred, nothing_barred. fields.
  step_to (fun k' => exists wider, k' = Kernel_set_width (Kernel_set_incoming k c) wider).
  { unfold Kernel_widen. project. rewrite uncounted. test; [now exists (Kernel_width k)|now exists width]. }
  intros k' [wider ->]. project. rewrite slots. unwrap. step extend_rule as s [extended same].
  rewrite Z.add_simpl_l in extended. set (longer := cs ++ _) in extended.
  assert (Go.len longer = Go.len cs + 1) as size by apply len_last. clearbody longer.
  unfold Kernel_admit. project. rewrite (slots_exact _ _ _ extended), size. unwrap. rewrite not_full in same.
  step put_rule as s' stored. unfold Kernel_recount. project. rewrite uncounted. fields.
  destruct (_ =? 0); do 4 (split; [easy|]); eexists; (split; [exact stored|]); now rewrite len_put by lia.
Qed.
