(** Proves that a given formula has no solution, by running the kernel inside Coq. *)

From Lratify Require Import Code Spec Flat Theorems KernelSound CheckerSound.

(** A lemma, written as in DIMACS. *)
Definition add slot (clause : Clause) hints cases := KLemma slot (map encode clause) hints cases.

(** Loads the formula, makes the calls, and sees that nothing else was loaded. *)
Definition kernel_refutes (f : Formula) (calls : list kernel_call) : bool :=
  match run_kernel (map KLoad (encoded f) ++ calls) Kernel_zero [] with
  | Ok (k, given) => if list_eq_dec (list_eq_dec Z.eq_dec) given (encoded f) then Kernel_Refuted k else false
  | _ => false
  end.

(** The run is one of those that Kernel_sound speaks of, and what it was given is the formula. *)
Theorem certify f calls : kernel_refutes f calls = true -> ~ exists_solution f.
Proof.
  unfold kernel_refutes. pose proof (refuted_kernel_sound (map KLoad (encoded f) ++ calls)) as sound.
  destruct (run_kernel _ _ _) as [[k given]| |]; [|easy..]. destruct (list_eq_dec _ _ _) as [->|]; [|easy].
  intros refuted solvable%solution_satisfies. now apply sound.
Qed.
