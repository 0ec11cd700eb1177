(** What is copied out of a checker is what its kernel holds. *)

From Lratify Require Import Code Flat Theorems.

(** Go's bounds check fails just where the list has no such item. *)
Lemma index_exact {A} (xs : list A) (i : nat) :
  Go.index xs (Z.of_nat i) = match nth_error xs i with Some x => Ok x | None => Panic end.
Proof.
  unfold Go.index, Go.len. rewrite Nat2Z.id. destruct (_ || _) eqn:outside; [|easy].
  assert (nth_error xs i = None) as -> by (apply nth_error_None; lia). easy.
Qed.

(** Each getter only indexes the clauses, so it is enough to ask whether the slot exists. *)
Theorem getters_exact : Shows_exactly.
Proof.
  intros c slot i clauses clause. split; [reflexivity|].
  unfold Checker_Size, Kernel_Size, Checker_Literal, Kernel_Literal. fold clauses. rewrite index_exact.
  subst clause. destruct (Z.geb_spec (Z.of_nat slot) (Go.len clauses)) as [beyond|inside]; unfold Go.len in * |-.
  - assert (nth_error clauses slot = None) as -> by (apply nth_error_None; lia).
    rewrite nth_overflow by lia. now destruct i.
  - rewrite (nth_error_nth' clauses []) by lia. cbn [bind]. split; [reflexivity|].
    rewrite index_exact. now destruct (nth_error _ i).
Qed.
