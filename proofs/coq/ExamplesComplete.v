From Lratify Require Import Go Theorems StatedComplete Examples.
From Lratify Require SpecComplete.

(** * Completeness *)

Example example_has_a_refutation :
  exists lemmas, refutationp (map addition lemmas) example /\ incl (variables_of lemmas) (variables_of example).
Proof. apply SpecComplete.refutation_complete; [repeat constructor|exact no_solution_by_spec]. Qed.

(** The proof of completeness walks a decision tree, such as this one of 31 nodes. *)
Example decision_tree_refutes : refutationp (map addition (SpecComplete.decision_tree [1; 2; 3; 4] [])) example.
Proof. now vm_compute. Qed.
