(** Barred variables. Two valuations that differ only in those agree on every clause that has none. *)

From Lratify Require Import Code Flat Theorems Assignment Substitution.

Notation is_barred table variable := (get false table variable).

Definition has_barred (table : list bool) (c : list Lit) := existsb (fun l => is_barred table (Z.div2 l)) c.

(** The valuations differ only in barred variables. *)
Definition alike (table : list bool) (v v' : Z -> bool) :=
  forall variable, is_barred table variable = false -> v' variable = v variable.

(** What is barred stays so. *)
Definition bars_more (old new : list bool) :=
  forall variable, is_barred new variable = false -> is_barred old variable = false.

Lemma alike_satisfies {table v v' c} : alike table v v' -> has_barred table c = false ->
  satisfies v' c <-> satisfies v c.
Proof.
  intros same free.
  enough (existsb (holds v') c = existsb (holds v) c) as equal by (unfold satisfies; now rewrite equal).
  induction c as [|l c IH]; [easy|]. apply orb_false_elim in free as [first others]. cbn [existsb].
  unfold holds at 1 3. now rewrite (same _ first), (IH others).
Qed.

Lemma IsBarred_ok k l : Kernel_IsBarred k l = Ok (is_barred (Kernel_barred k) (Z.div2 l)).
Proof.
  apply guarantees_Ok. unfold Kernel_IsBarred. rewrite <- Z.div2_spec. cbn zeta.
  do 2 (test; [apply get_outside; auto|]). now run.
Qed.

Lemma hasBarred_ok k : Kernel_hasBarred k = Ok (has_barred (Kernel_barred k) (Kernel_incoming k)).
Proof.
  unfold Kernel_hasBarred, has_barred. induction (Kernel_incoming k) as [|l c IH]; [easy|].
  cbn [Kernel_hasBarred_loop existsb]. rewrite IsBarred_ok, bind_Ok. now destruct (get _ _ _).
Qed.

Lemma bar_loop_rule k width w : Forall (mapping_fits width) w -> forall old, width < 2 * Go.len old + 2 ->
  guarantees (Kernel_bar_loop w (Kernel_set_barred k old)) (fun k' => exists new, k' = Kernel_set_barred k new /\
    Go.len new = Go.len old /\ bars_more old new /\ Forall (fun m => is_barred new (Z.div2 (source m)) = true) w).
Proof.
  induction 1 as [|m w [fit%fits_variable _] _ IH]; intros old wide; cbn [Kernel_bar_loop]; [now exists old|].
  rewrite <- Z.div2_spec. set (variable := Z.div2 (source m)) in *. run.
  assert (0 <= variable < Go.len old) as inside by lia. pose proof (len_put old variable true inside).
  last_step (IH (put old variable true)) as k' (new & -> & size & more & all). exists new. split; [easy|].
  split; [congruence|]. split; [|constructor; [apply not_false_is_true|easy]].
  - intros other free%more. rewrite get_put in free by easy. now destruct (other =? variable).
  - intros free%more. now rewrite get_put, Z.eqb_refl in free.
Qed.

Lemma bar_rule k : Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  2 * Go.len (Kernel_barred k) <= Kernel_width k <= 2^31 ->
  guarantees (Kernel_bar k) (fun k' => exists new, k' = Kernel_set_barred k new /\ 2 * Go.len new <= Kernel_width k /\
    bars_more (Kernel_barred k) new /\ Forall (fun m => is_barred new (Z.div2 (source m)) = true) (Kernel_witness k)).
Proof.
  intros mappings small. unfold Kernel_bar. rewrite <- Z.div2_spec. cbn zeta. pose proof (len_nonneg (Kernel_barred k)).
  pose proof (half_bounds (Kernel_width k)). set (variables := Z.div2 _) in *.
  step_to (fun k1 => exists old, k1 = Kernel_set_barred k old /\ Go.len old = variables /\
    bars_more (Kernel_barred k) old).
  { test; [run|exists (Kernel_barred k); split; [now destruct k|split; [lia|easy]]]. eexists. split; [reflexivity|].
    split; [rewrite len_app, len_repeat; lia|]. intros variable. now rewrite get_padded. }
  intros k1 (old & -> & size & same). project.
  last_step (bar_loop_rule k _ _ mappings old) as k' (new & -> & ? & more & all). exists new. split; [easy|].
  split; [lia|]. split; [|easy]. now intros variable ?%more%same.
Qed.
