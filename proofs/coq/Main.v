(** Each statement of Theorems.v, with its proof. *)

From Lratify Require Import Theorems SpecSound KernelSound Grammar CheckerSound Getters.

Theorem main_theorem : Main_theorem.
Proof. exact refutation_sound. Qed.

Theorem kernel_sound : Kernel_sound.
Proof. exact refuted_kernel_sound. Qed.

Theorem steps_preserve_satisfiability : Steps_preserve_satisfiability.
Proof. exact steps_sound. Qed.

Theorem calls_are_complete : Calls_are_complete.
Proof. split; reflexivity. Qed.

Theorem one_meaning : One_meaning.
Proof. exact dimacs_unique. Qed.

Theorem loads_exactly : Loads_exactly.
Proof. exact loading_exact. Qed.

Theorem shows_exactly : Shows_exactly.
Proof. exact getters_exact. Qed.

Theorem checker_sound : Checker_sound.
Proof. exact verdict_sound. Qed.

Definition everything :=
  (main_theorem, kernel_sound, steps_preserve_satisfiability, calls_are_complete,
   one_meaning, loads_exactly, shows_exactly, checker_sound).

Print Assumptions everything.
