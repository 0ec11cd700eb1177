(** For Theorems.v: the kernel accepts every proof that the definition does. *)

From Lratify Require Import Go Theorems.
From Lratify Require Spec Flat.

(** * The kernel accepts every refutation, given hints *)

(** Keeps only the first mapping of each variable. *)
Fixpoint first_mappings (mappings : list Flat.Mapping) :=
  let variable m := Z.div2 (Flat.Mapping_From m) in
  match mappings with
  | [] => []
  | first :: later => first :: filter (fun m => negb (variable m =? variable first)) (first_mappings later)
  end.

(** A witness as the kernel takes it. One that is not valid justifies nothing, and is left out. *)
Definition encode_witness (w : Spec.Witness) :=
  let make_true l := Flat.Build_Mapping (encode l) Flat.True in
  let send m := Flat.Build_Mapping (encode (Spec.Mapping_From m)) (encode (Spec.Mapping_To m)) in
  if Spec.Valid w
  then first_mappings (map make_true (Spec.Witness_True w) ++ map send (Spec.Witness_Mappings w))
  else [].

Definition same_literals (a b : Spec.Clause) := incl a b /\ incl b a.

(** [hinted final slots r calls] says that the calls are the steps of [r], up to some point, with hints added.
    They take the clauses in the slots from [slots] to [final], where a free slot is an empty list.
    A lemma goes in the next slot, and its call is repeated for as long as the outcome is TooFar. *)
Inductive hinted (final : Spec.Formula) : Spec.Formula -> Spec.Proof -> list kernel_call -> Prop :=
| hinted_stop r : hinted final final r []
| hinted_lemma slots clause w r calls hints own cases repeats :
    let call := KLemma (Go.len slots) (map encode clause) (encode_witness w) hints own cases in
    hinted final (slots ++ [clause]) r calls ->
    hinted final slots (Spec.Build_Step false clause w :: r) (repeat call (S repeats) ++ calls)
| hinted_deletion front copy back clause w r calls : same_literals clause copy ->
    hinted final (front ++ [] :: back) r calls ->
    hinted final (front ++ copy :: back) (Spec.Build_Step true clause w :: r) (KDelete (Go.len front) :: calls)
| hinted_absent slots clause w r calls : ~ Exists (same_literals clause) slots ->
    hinted final slots r calls ->
    hinted final slots (Spec.Build_Step true clause w :: r) calls.

(** No clause or witness has more than 2^28 literals, or a variable above 2^28 - 1. The clauses
    of the formula and of the steps have at most 2^31 literals in all, counting one more for each. *)
Definition in_limits (literals : list Spec.Literal) :=
  Go.len literals <= Flat.MaxSize /\ Forall (fun l => Z.abs l <= Flat.MaxVariable) literals.

Definition witness_literals (w : Spec.Witness) :=
  Spec.Witness_True w ++ flat_map (fun m => [Spec.Mapping_From m; Spec.Mapping_To m]) (Spec.Witness_Mappings w).

Definition within_limits (f : Spec.Formula) (r : Spec.Proof) :=
  Forall in_limits f /\
  Forall (fun step => in_limits (Spec.Step_Clause step) /\ in_limits (witness_literals (Spec.Step_Witness step))) r /\
  Go.sum (fun clause => 1 + Go.len clause) (f ++ map Spec.Step_Clause r) <= 2^31.

(** Load takes every clause, and the steps refute them. The kernel ends with just the clauses
    that the steps leave, so it has refused no lemma, not even one that is never used. *)
Definition Kernel_accepts_refutations := forall f r, formulap f -> refutationp r f -> within_limits f r ->
  exists calls final, hinted final f r calls /\ Forall well_typed calls /\
    guarantees (run_kernel (map KLoad (map (map encode) f) ++ calls) Flat.Kernel_zero []) (fun '(k, given) =>
      given = map (map encode) f /\ Flat.Kernel_Refuted k = true /\ kernel_clauses k = map (map encode) final).

(** The same holds of a checker that has read a file with the formula. *)
Definition Checker_accepts_refutations := forall (lenient : bool) chunks variables clauses f r c,
  let start := if lenient then Flat.Checker_IgnoreCounts Flat.Checker_zero else Flat.Checker_zero in
  (let! c := run_checker (map Feed chunks) start in Flat.Checker_End c) = Ok (c, Flat.NoFault) ->
  dimacs (concat chunks) variables clauses f -> refutationp r f -> within_limits f r ->
  exists calls steps final, hinted final f r steps /\ Forall well_typed steps /\ map step_of calls = map Some steps /\
    guarantees (run_checker calls c) (fun c =>
      Flat.Checker_Refuted c = true /\ checker_clauses c = map (map encode) final).
