(** Models and goals that are accepted, and ones that are not. *)

From Coq Require Import Ascii String.
From Lratify Require Import Go Theorems Examples.

Definition two_clauses := [Feed (bytes "p cnf 3 2
1 2 0 -2 3 0"); End].

Definition solves calls signs := let! c := run_checker calls Flat.Checker_zero in Flat.Checker_Solves c signs.

Example model_is_accepted : solves two_clauses [0; 1; -1] = Ok (true, Flat.NoSlot).
Proof. reflexivity. Qed.

Example wrong_model_is_refused : solves two_clauses [0; 1; 1; -1] = Ok (false, 1).
Proof. reflexivity. Qed.

(** The steps add the resolvent (1 3), and delete the first clause. *)
Definition derives goal slots places :=
  let steps := [CLemma 2 [encode 1; encode 3] [] [0; 1] [] []; CDelete 0] in
  let! c := run_checker (two_clauses ++ steps) Flat.Checker_zero in
  let! goal := run_checker [Feed (bytes goal); End] Flat.Checker_zero in
  Flat.Checker_Derives c goal [] slots places.

Example goal_is_derived : derives "p cnf 3 1
3 1 0" [2] [[1; 0; 1; 0]] = Ok true.
Proof. reflexivity. Qed.

Example deleted_goal_is_refused : derives "p cnf 2 1
1 2 0" [0] [[0; 1; 0; 1]] = Ok false.
Proof. reflexivity. Qed.
