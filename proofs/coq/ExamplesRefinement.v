(** Calls of every kind, whose transcript spec accepts. *)

From Coq Require Import Lia.
From Lratify Require Import Go Theorems Examples.
From Lratify Require Certify Refinement.

(** The clause in slot 7 comes only after the SR lemma, whose witness starts by sending 1 to itself. *)
Definition early_inputs := filter (fun '(slot, _) => negb (slot =? 7)) (combine (Go.below 22) pigeons).
Definition pigeon_calls := map (fun '(slot, clause) => input slot clause) early_inputs ++
  [Certify.add 22 [-3] [] ((1, 1) :: swap) [] [18] swap_cases;
   input 7 [-4; -7];
   add 23 [-1; -6] [5; 6; 19; 20; 2; 3; 15] [];
   add 23 [-1] [23; 4; 1; 5; 6; 13; 14; 2; 3; 21] [];  (* overwrites the last lemma *)
   add 24 [4] [] [];  (* is refused *)
   stage 24 [2]; stage 25 [-6]; stage 26 [5];  (* the third is never confirmed *)
   KDelete 9;  (* does nothing, as lemmas are staged *)
   KConfirm 1 1 [24; 11; 12; 19; 20; 2; 3; 9]; KConfirm 0 0 [22; 23; 0]; KCommit;
   KDelete 0;
   add 26 [] [24; 25; 10; 1; 7; 8; 11; 12; 2; 3; 21] []].

Definition pigeon_inputs := map snd early_inputs ++ [[-4; -7]].
Definition pigeon_proof :=
  [witnessed [-3] (witness [] swap); lemma [-1; -6]; lemma [-1]; deletion [-1; -6];
   lemma [2]; lemma [-6]; deletion [1; 2; 3]; lemma []].

Example calls_have_a_transcript :
  (let! '(k, given) := run_kernel pigeon_calls Flat.Kernel_zero [] in
   Ok (Flat.Kernel_Refuted k, map (map decode) given)) = Ok (true, pigeon_inputs) /\
  transcript pigeon_calls Flat.Kernel_zero [] = Ok pigeon_proof.
Proof. now vm_compute. Qed.

(** This is by the theorem: spec is not run. *)
Example transcript_is_a_refutation : refutationp pigeon_proof pigeon_inputs.
Proof.
  assert (Forall well_typed pigeon_calls) as typed by now apply (Certify.all_hold _ _ Certify.types_fit_typed).
  generalize (Refinement.kernel_refines _ typed). destruct calls_have_a_transcript as [run ->].
  destruct (run_kernel _ _ _) as [[k given]| |]; [|easy..]. cbn [bind guarantees] in *.
  injection run as refuted ->. intros [_ accepted]. now apply accepted.
Qed.

Example first_step_needs_its_witness : Spec.Redundant pigeon_inputs [-3] Spec.Witness_zero = false.
Proof. now vm_compute. Qed.
