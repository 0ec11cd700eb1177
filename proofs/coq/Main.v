(** Each statement of Theorems.v, with its proof.

    Nothing is imported, so no name, notation or coercion of a proof file is in
    force here, and Coq lets no file take over a full name such as these. *)

From Lratify Require Theorems SpecSound KernelSound Grammar CheckerSafe CheckerSound Memory Threads.
From Lratify Require SpecComplete ParserComplete Models Goals Refinement Converse CheckerConverse.

Theorem main_theorem : Lratify.Theorems.Main_theorem.
Proof. exact SpecSound.refutation_sound. Qed.

Theorem spec_complete : Lratify.Theorems.Spec_complete.
Proof. exact SpecComplete.refutation_complete. Qed.

Theorem spec_means_what_it_says : Lratify.Theorems.Spec_means_what_it_says.
Proof. exact SpecSound.spec_means. Qed.

Theorem kernel_sound : Lratify.Theorems.Kernel_sound.
Proof. exact KernelSound.refuted_kernel_sound. Qed.

Theorem kernel_cores_sound : Lratify.Theorems.Kernel_cores_sound.
Proof. exact KernelSound.cores_sound. Qed.

Theorem steps_preserve_satisfiability : Lratify.Theorems.Steps_preserve_satisfiability.
Proof. exact KernelSound.steps_sound. Qed.

Theorem batches_preserve_satisfiability : Lratify.Theorems.Batches_preserve_satisfiability.
Proof. exact KernelSound.batches_sound. Qed.

Theorem one_meaning : Lratify.Theorems.One_meaning.
Proof. exact Grammar.dimacs_unique. Qed.

Theorem calls_are_complete : Lratify.Theorems.Calls_are_complete.
Proof. split; reflexivity. Qed.

Theorem loads_exactly : Lratify.Theorems.Loads_exactly.
Proof. exact CheckerSound.loading_exact. Qed.

Theorem parser_complete : Lratify.Theorems.Parser_complete.
Proof. exact ParserComplete.parsing_complete. Qed.

Theorem shows_exactly : Lratify.Theorems.Shows_exactly.
Proof. exact CheckerSafe.getters_exact. Qed.

Theorem checker_sound : Lratify.Theorems.Checker_sound.
Proof. exact CheckerSound.verdict_sound. Qed.

Theorem checker_cores_sound : Lratify.Theorems.Checker_cores_sound.
Proof. exact CheckerSound.file_cores_sound. Qed.

Theorem models_sound : Lratify.Theorems.Models_sound.
Proof. exact Models.models_sound. Qed.

Theorem goals_sound : Lratify.Theorems.Goals_sound.
Proof. exact Goals.goals_sound. Qed.

Theorem flat_refines_spec : Lratify.Theorems.Flat_refines_spec.
Proof. exact Refinement.kernel_refines. Qed.

Theorem spec_refines_flat : Lratify.Theorems.Spec_refines_flat.
Proof. exact Converse.kernel_accepts. Qed.

Theorem checker_accepts_refutations : Lratify.Theorems.Checker_accepts_refutations.
Proof. exact CheckerConverse.checker_accepts. Qed.

Theorem no_panics : Lratify.Theorems.No_panics.
Proof. exact CheckerSafe.all_return. Qed.

Theorem kernel_memory : Lratify.Theorems.Kernel_memory.
Proof. exact Memory.kernel_bounded. Qed.

Theorem checker_memory : Lratify.Theorems.Checker_memory.
Proof. exact Memory.checker_bounded. Qed.

Theorem confirm_is_local : Lratify.Theorems.Confirm_is_local.
Proof. exact Threads.confirm_local. Qed.

Theorem confirms_commute : Lratify.Theorems.Confirms_commute.
Proof. exact Threads.confirms_commute. Qed.

Theorem everything : Lratify.Theorems.Everything.
Proof.
  exact (conj main_theorem (conj spec_complete (conj spec_means_what_it_says (conj kernel_sound (conj kernel_cores_sound
    (conj steps_preserve_satisfiability (conj batches_preserve_satisfiability
    (conj one_meaning (conj calls_are_complete (conj loads_exactly (conj parser_complete (conj shows_exactly
    (conj checker_sound (conj checker_cores_sound (conj models_sound (conj goals_sound
    (conj flat_refines_spec (conj spec_refines_flat (conj checker_accepts_refutations
    (conj no_panics (conj kernel_memory (conj checker_memory (conj confirm_is_local confirms_commute))))))))))))))))))))))).
Qed.

Print Assumptions everything.
