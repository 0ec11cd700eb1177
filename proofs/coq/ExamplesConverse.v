(** The premises of Spec_refines_flat can be met. *)

From Coq Require Import String Lia.
From Lratify Require Import Go Theorems Examples.

(** The first lemma needs SR, as [swap_needs_SR] shows. *)
Definition by_swaps :=
  [witnessed [-3] (witness [] swap); deletion [-6; -3];
   witnessed [-6] (witness [] [(4, 10); (10, 4); (5, 11); (11, 5); (6, 12); (12, 6)]); lemma [-1]; lemma []].

Example swaps_meet_the_premises : formulap pigeons /\ refutationp by_swaps pigeons /\ proof_within_limits pigeons by_swaps.
Proof. split; [repeat constructor|]. split; [now vm_compute|]. repeat constructor; discriminate. Qed.

Example limits_can_fail : ~ proof_within_limits [[2^28]] [].
Proof. now intros [[_ small%Forall_inv]%Forall_inv _]. Qed.

(** True comes before a mapping, and a mapping before a later one. *)
Example later_mappings_are_dropped : encode_witness (witness [1; 1] [(-1, 2); (2, 3); (-2, 1)]) =
  [Flat.Build_Mapping (encode 1) Flat.True; Flat.Build_Mapping (encode 2) (encode 3)].
Proof. reflexivity. Qed.

Definition square : Spec.Formula := [[1; 2]; [-1; -2]; [1; -2]; [-1; 2]].
Definition far_swap := witness [] [(1000, 1001); (1001, 1000)].

(** The first lemma has new variables, which take the kernel fifteen calls to reach. *)
Definition square_calls tries :=
  repeat (KLemma 4 (map encode [1000; -1001]) (encode_witness far_swap) [] [] []) tries ++
  [KLemma 5 [encode 1] [] [0; 2] [] []; KDelete 0; KLemma 6 [] [] [5; 1; 3] [] []].

Definition square_left := [[]; [-1; -2]; [1; -2]; [-1; 2]; [1000; -1001]; [1]; []].

Definition square_proof := [witnessed [1000; -1001] far_swap; lemma [1]; deletion [2; 1; 1]; lemma []].
Definition square_outcomes := repeat Flat.TooFar 14 ++ repeat Flat.Accepted 3.

Example checking_ends_at_the_empty_clause :
  checked_steps square (deletion [] :: square_proof ++ [lemma [2]]) = deletion [] :: square_proof /\
  checked_steps ([] :: square) square_proof = [].
Proof. easy. Qed.

Example calls_are_the_proof : hinted square_left square square_proof (square_calls 15) square_outcomes.
Proof.
  apply (hinted_lemma _ square _ _ _ _ [_; _] [] [] [] 14).
  apply (hinted_lemma _ (square ++ [[1000; -1001]]) [1] Spec.Witness_zero _ [_; _] [_] [0; 2] [] [] 0).
  apply (hinted_deletion _ [] [1; 2]); [split; intros l; cbn; tauto|].
  apply (hinted_lemma _ (removelast square_left) [] Spec.Witness_zero _ [] [] [5; 1; 3] [] [] 0), hinted_end.
Qed.

Example calls_have_those_outcomes :
  kernel_outcomes (loads square ++ square_calls 15) Flat.Kernel_zero = Ok square_outcomes.
Proof. now vm_compute. Qed.

(** With one call fewer the first lemma is refused. The kernel is still refuted, but its clauses show the loss. *)
Example every_lemma_counts :
  let after tries := let! '(k, _) := run_kernel (loads square ++ square_calls tries) Flat.Kernel_zero [] in
    Ok (Flat.Kernel_Refuted k, kernel_clauses k) in
  after 15%nat = Ok (true, map (map encode) square_left) /\
  after 14%nat = Ok (true, map (map encode) [[]; [-1; -2]; [1; -2]; [-1; 2]; []; [1]; []]).
Proof. now vm_compute. Qed.

(** For the checker: this file is read with no fault, and its formula has a refutation. *)
Example contradiction_meets_the_premises : let file := bytes "p cnf 1 1
0" in
  (exists c, (let! c := run_checker [Feed file] Flat.Checker_zero in Flat.Checker_End c) = Ok (c, Flat.NoFault)) /\
  dimacs file 1 1 [[]] /\ refutationp [] [[]] /\ proof_within_limits [[]] [].
Proof.
  split; [eexists; now vm_compute|]. split; [|repeat constructor; discriminate].
  assert (digit 48 /\ digit 49 /\ space 32 /\ space 10) as (? & ? & ? & ?) by (unfold digit, space; lia).
  split; [|easy]. apply (at_header [32] 32); [easy|auto..|]. apply (at_digit 49 [] 32); [auto..|].
  apply (at_digit 49 [] 10); [auto..|]. apply (at_digit 48 [] 10); [auto..|constructor].
Qed.
