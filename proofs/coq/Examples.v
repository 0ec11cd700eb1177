(** The theorems are not vacuous: their premises can be met, and their
    conclusions can fail. *)

From Coq Require Import Ascii String Lia.
From Lratify Require Import Go Theorems.
From Lratify Require Main Certify SpecComplete.

Definition example : Spec.Formula :=
  [[1; 2; -3]; [-1; -2; 3]; [2; 3; -4]; [-2; -3; 4]; [1; 3; 4]; [-1; -3; -4]; [1; -2; -4]; [-1; 2; 4]].

Definition witness trues pairs := Spec.Build_Witness trues (map (fun '(from, to) => Spec.Build_Mapping from to) pairs).
Definition witnessed clause w := Spec.Build_Step false clause w.
Definition lemma clause := witnessed clause Spec.Witness_zero.
Definition deletion clause := Spec.Build_Step true clause Spec.Witness_zero.

(** * The definition *)

Example first_lemma_needs_RAT :
  Spec.RUP example [-1] = false /\ Spec.Redundant example [-1] Spec.Witness_zero = true.
Proof. now vm_compute. Qed.

Example no_solution_by_spec : ~ exists_solution example.
Proof.
  apply (Main.main_theorem example [lemma [-1]; deletion [4; 2; -1]; lemma [2]; lemma []]).
  - repeat constructor.
  - reflexivity.
Qed.

Example example_has_a_refutation :
  exists lemmas, refutationp (map addition lemmas) example /\ incl (variables_of lemmas) (variables_of example).
Proof. apply Main.spec_complete; [repeat constructor|exact no_solution_by_spec]. Qed.

(** The proof of completeness walks a decision tree, such as this one of 31 nodes. *)
Example decision_tree_refutes : refutationp (map addition (SpecComplete.decision_tree [1; 2; 3; 4] [])) example.
Proof. now vm_compute. Qed.

Example seven_clauses_have_a_solution : exists_solution (tl example).
Proof. now exists [-1; -2; 3; 4]. Qed.

Example bad_proof_is_refused : Spec.Refutation example [lemma [-1]; deletion [1; 3; 4]; lemma [2]; lemma []] = false.
Proof. reflexivity. Qed.

(** * The kernel *)

(** A lemma with no witness. *)
Definition add slot clause hints cases := Certify.add slot clause [] [] hints [] cases.

Definition later_steps := [KDelete 1; add 1 [2] [8; 0; 2; 4] []; add 9 [] [8; 1; 6; 3; 4] []].

Example no_solution_by_kernel : ~ exists_solution example.
Proof. now apply (Certify.certify _ (add 8 [-1] [] [[0; 5; 7]; [4; 1; 7]; [6; 1; 5]] :: later_steps)). Qed.

Example missing_case_is_refused :
  Certify.kernel_refutes example (add 8 [-1] [] [[0; 5; 7]; [4; 1; 7]] :: later_steps) = false.
Proof. reflexivity. Qed.

Example something_is_satisfiable : satisfiable [[encode 1; encode 2]; [encode (-1)]].
Proof. exists (fun variable => variable =? 2). repeat constructor. Qed.

(** * Witnesses *)

(** Four pigeons in three holes. Variable 3p + h puts pigeon p, from 0, in hole h, from 1. *)
Definition pigeons : Spec.Formula :=
  [[1; 2; 3]; [4; 5; 6]; [7; 8; 9]; [10; 11; 12];
   [-1; -4]; [-1; -7]; [-1; -10]; [-4; -7]; [-4; -10]; [-7; -10];
   [-2; -5]; [-2; -8]; [-2; -11]; [-5; -8]; [-5; -11]; [-8; -11];
   [-3; -6]; [-3; -9]; [-3; -12]; [-6; -9]; [-6; -12]; [-9; -12]].

Definition loads (f : Spec.Formula) := map (fun clause => KLoad (map encode clause)) f.

(** What a kernel that has the formula says to a lemma. *)
Definition outcome f call :=
  match call with
  | KLemma slot clause w hints own cases =>
    let! '(k, _) := run_kernel (loads f) Flat.Kernel_zero [] in
    let! '(_, answer, _) := Flat.Kernel_Lemma k slot clause w hints own cases in Ok answer
  | _ => Stuck
  end.

(** The third pigeon needs no hole here. With it, the next lemma would be RUP. *)
Definition roomy := Spec.Without pigeons [7; 8; 9].

(** If the first pigeon is in the last hole and the last in the first, they can change places. *)
Example exchange_needs_PR :
  Spec.Redundant roomy [-3; -10] Spec.Witness_zero = false /\
  Spec.Redundant roomy [-10; -3] Spec.Witness_zero = false /\
  Spec.Redundant roomy [-3; -10] (witness [-3; -10; 1; 12] []) = true.
Proof. now vm_compute. Qed.

(** Slots 0, 2, 5 and 17 have a literal that the witness makes true, and so their cases need no hints. *)
Definition exchange cases := Certify.add 21 [-3; -10] [-3; -10; 1; 12] [] [] [] ([[0]; [2]; [5]; [17]] ++ cases).

Example kernel_takes_PR : outcome roomy (exchange [[20; 16]; [3; 7]; [4; 8]; [19; 15]]) = Ok Flat.Accepted.
Proof. now vm_compute. Qed.

Example case_does_not_count_twice :
  outcome roomy (exchange [[20; 16]; [3; 7]; [4; 8]; [4; 8]]) = Ok Flat.CaseRepeated.
Proof. now vm_compute. Qed.

(** The first and the last pigeon swap all their holes. That makes no literal true: the lemma's
    image is -12, which follows from 3 by the clause in slot 18. *)
Definition swap := [(1, 10); (10, 1); (2, 11); (11, 2); (3, 12); (12, 3)].

Example swap_needs_SR :
  Spec.Redundant pigeons [-3] Spec.Witness_zero = false /\ Spec.Redundant pigeons [-3] (witness [] swap) = true.
Proof. now vm_compute. Qed.

(** The image of each candidate is another clause of the formula. *)
Definition swap_cases :=
  flat_map (fun '(a, b) => [[a; b]; [b; a]]) [(0, 3); (4, 8); (5, 9); (10, 14); (11, 15); (16, 20); (17, 21)] ++
  [[6; 6]; [12; 12]; [18; 18]].

Example kernel_takes_SR : outcome pigeons (Certify.add 22 [-3] [] swap [] [18] swap_cases) = Ok Flat.Accepted.
Proof. now vm_compute. Qed.

Example own_hints_are_needed : outcome pigeons (Certify.add 22 [-3] [] swap [] [] swap_cases) = Ok Flat.CaseStalled.
Proof. now vm_compute. Qed.

Example no_solution_by_swaps : ~ exists_solution pigeons.
Proof.
  apply (Main.main_theorem pigeons
    [witnessed [-3] (witness [] swap);
     witnessed [-6] (witness [] [(4, 10); (10, 4); (5, 11); (11, 5); (6, 12); (12, 6)]);
     lemma [-1]; lemma []]).
  - repeat constructor.
  - now vm_compute.
Qed.

(** Each of these would refute a formula that has a solution. *)
Example wrong_witnesses_are_refused :
  Spec.Redundant [[1]] [-1] (witness [-1; 1] []) = false /\
  Spec.Redundant [[1]] [-1] (witness [] [(1, 1)]) = false /\
  outcome [[1]] (Certify.add 1 [-1] [-1; 1] [] [] [] [[0]]) = Ok Flat.MappedTwice /\
  outcome [[1]] (Certify.add 1 [-1] [] [(1, 1)] [] [] []) = Ok Flat.CaseStalled.
Proof. now vm_compute. Qed.

(** * Batches *)

Definition square : Spec.Formula := [[1; 2]; [1; -2]; [-1; 2]; [-1; -2]].
Definition stage slot clause := KStage slot (map encode clause).

(** How many lemmas Commit makes live, after [calls] on a kernel that has the formula. *)
Definition committed f calls :=
  let! '(k, _) := run_kernel (loads f ++ calls) Flat.Kernel_zero [] in
  let! '(_, count) := Flat.Kernel_Commit k in Ok count.

(** The second lemma rests on the first, and is confirmed before it, by another worker. *)
Example no_solution_by_batch : ~ exists_solution square.
Proof.
  now apply (Certify.certify _
    [stage 4 [1]; stage 5 [2]; KConfirm 1 1 [4; 2]; KConfirm 0 0 [0; 1]; KCommit; add 6 [] [4; 5; 3] []]).
Qed.

Example unconfirmed_lemma_holds_up_the_next :
  committed square [stage 4 [1]; stage 5 [2]; KConfirm 1 1 [4; 2]] = Ok 0.
Proof. reflexivity. Qed.

(** Each of the two lemmas is RUP given the other. *)
Example circle_is_refused :
  committed [[1; 2]] [stage 1 [1]; stage 2 [1]; KConfirm 0 0 [2]; KConfirm 1 1 [1]] = Ok 0.
Proof. reflexivity. Qed.

(** * Incremental solving *)

Definition input slot clause := KInput slot (map encode clause).

(** The inputs that a new kernel takes in [calls], and what it then says to a clause. *)
Definition implied calls clause hints :=
  let! '(k, given) := run_kernel calls Flat.Kernel_zero [] in
  let! '(_, answer, _) := Flat.Kernel_Implies k (map encode clause) hints in Ok (given, answer).

(** The lemma 1 is RUP, so it bars nothing, and the next input may name its variable. *)
Definition dialogue := [input 0 [1; 2]; input 1 [1; -2]; add 2 [1] [0; 1] []; input 3 [-1; -3; 4]].
Definition dialogue_inputs := map (map encode) [[1; 2]; [1; -2]; [-1; -3; 4]].

Example input_follows_RUP_lemma : implied dialogue [-3; 4] [2; 3] = Ok (dialogue_inputs, Flat.Accepted).
Proof. now vm_compute. Qed.

Example core_is_confirmed : ~ satisfiable (dialogue_inputs ++ [[encode 3]; [encode (-4)]]).
Proof.
  assert (Forall well_typed dialogue) as typed by now apply (Certify.all_hold _ _ Certify.types_fit_typed).
  assert (well_typed (KImplies (map encode [-3; 4]) [2; 3])) as typed_call by now apply Certify.types_fit_typed.
  pose proof (Main.kernel_cores_sound _ _ _ typed typed_call) as sound.
  generalize input_follows_RUP_lemma. unfold implied. destruct (run_kernel _ _ _) as [[k given]| |]; [|easy..].
  cbn [bind guarantees] in *. destruct (Flat.Kernel_Implies _ _ _) as [[[k' answer] culprit]| |]; [|easy..].
  intros [= -> accepted]. exact (sound accepted).
Qed.

Example half_a_core_is_refused : implied dialogue [-3] [2; 3] = Ok (dialogue_inputs, Flat.Stalled).
Proof. now vm_compute. Qed.

(** The lemma 1 is RAT. It does not follow from the input, and with the input -1 it would refute what has a solution. *)
Definition guess := [input 0 [1; 2]; add 1 [1] [] []].

Example input_is_barred_after_RAT_lemma :
  (let! '(k, _) := run_kernel guess Flat.Kernel_zero [] in
   let! '(_, barred) := Flat.Kernel_Input k 2 [encode (-1)] in
   let! '(_, free) := Flat.Kernel_Input k 2 [encode (-2)] in Ok (barred, free)) = Ok (Flat.Barred, Flat.Accepted).
Proof. now vm_compute. Qed.

Example RAT_lemma_is_not_implied : implied guess [1] [1] = Ok ([[encode 1; encode 2]], Flat.Barred).
Proof. now vm_compute. Qed.

(** * Long clauses *)

(** The third clause does not fit, so the store is compacted, which moves the blocks of the second. *)
Example long_clauses_are_shown :
  let long size := map (fun n => 2 + n) (Go.below size) in
  let calls := [KLoad (long 20); KLoad (rev (long 20)); KDelete 0; KLoad (long 40)] in
  (let! '(k, _) := run_kernel calls Flat.Kernel_zero [] in
   Ok (kernel_clauses k, Flat.store_used (Flat.Kernel_store k))) = Ok ([[]; rev (long 20); long 40], 4 + 3 + 6).
Proof. now vm_compute. Qed.

(** * From bytes to verdict *)

Definition bytes (text : string) := map (fun c => Z.of_N (N_of_ascii c)) (list_ascii_of_string text).

Definition verdict calls := let! c := run_checker calls Flat.Checker_zero in Ok (Flat.Checker_Refuted c).

(** The file is cut inside the header, inside a comment and inside a number. *)
Example file_is_refuted : verdict [Feed (bytes "p c"); Feed (bytes "nf 1 2 c 0 is not"); Feed (bytes " a clause
1 0 -"); Feed (bytes "01 0"); End; CLemma 2 [] [] [0; 1] [] []] = Ok true.
Proof. reflexivity. Qed.

Example commented_empty_clause_refutes_nothing : verdict [Feed (bytes "p cnf 1 0
c 0"); End] = Ok false.
Proof. reflexivity. Qed.

(** The file has a solution, so it is not refuted, though with a later input it has none. *)
Example input_refutes_no_file :
  (let! '(c, inputs) := run_with_inputs [Feed (bytes "p cnf 1 1
1 0"); End; CInput 1 [encode (-1)]; CLemma 2 [] [] [0; 1] [] []] Flat.Checker_zero [] in
   let! '(_, answer, _) := Flat.Checker_Implies c [] [] in
   Ok (inputs, answer, Flat.Checker_Refuted c)) = Ok ([[encode (-1)]], Flat.Accepted, false).
Proof. now vm_compute. Qed.

Example file_has_its_meaning : dimacs (bytes "p cnf 10 1 -010 0") 10 1 [[-10]].
Proof.
  assert (forall b, In b [48; 49] -> digit b) by (unfold digit; cbn; lia).
  assert (space 32 /\ space 10) as [? ?] by (unfold space; lia).
  split; [|cbn; lia].
  apply (at_header [32] 32); [easy|auto..|].
  apply (at_digit 49 [48] 32); [auto 6 with datatypes..|].
  apply (at_digit 49 [] 32); [auto 6 with datatypes..|].
  apply (at_minus [48; 49; 48] 32); [auto 8 with datatypes|easy|easy|].
  apply (at_digit 48 [] 10); [auto 6 with datatypes..|]. constructor.
Qed.
