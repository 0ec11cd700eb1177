From Lratify Require Import Go Theorems.
From Lratify Require Spec.

(** Conversely, a formula with no solution has a refutation. That needs no deletion, no
    witness and no new variable, so its literals fit an int32 if the formula's do. *)
Definition addition (lemma : Spec.Clause) := Spec.Build_Step false lemma Spec.Witness_zero.
Definition variables_of (clauses : list Spec.Clause) := map Z.abs (concat clauses).

Definition Spec_complete := forall f, formulap f -> ~ exists_solution f ->
  exists lemmas, refutationp (map addition lemmas) f /\ incl (variables_of lemmas) (variables_of f).
