From Lratify Require Import Go Theorems.
From Lratify Require Spec Flat.

(** * flat refines spec *)

Definition decode (l : Flat.Lit) : Spec.Literal := if Z.odd l then - Z.div2 l else Z.div2 l.

(** A mapping to a constant makes a literal true. One that sends a literal to itself is left out. *)
Definition decode_witness (witness : list Flat.Mapping) := Spec.Build_Witness
  (flat_map (fun '(Flat.Build_Mapping from to) =>
     if to =? Flat.True then [decode from] else if to =? Flat.False then [- decode from] else []) witness)
  (flat_map (fun '(Flat.Build_Mapping from to) =>
     if Go.contains [Flat.True; Flat.False; from] to then []
     else [Spec.Build_Mapping (decode from) (decode to)]) witness).

Definition adding witness clause := Spec.Build_Step false (map decode clause) (decode_witness witness).

(** The deletion of the clause in a slot, unless the slot is free. *)
Definition freeing (k : Flat.Kernel) (slot : Flat.Slot) : Spec.Proof :=
  let clause := nth (Z.to_nat slot) (kernel_clauses k) [] in
  if Go.len clause =? 0 then [] else [Spec.Build_Step true (map decode clause) Spec.Witness_zero].

(** The steps of a proof that a call makes, and the lemmas that are staged after it. *)
Definition proof_steps call k staged : M (Spec.Proof * list (list Flat.Lit)) :=
  match call with
  | KLemma slot clause witness hints own cases =>
    let! '(_, outcome, _) := Flat.Kernel_Lemma k slot clause witness hints own cases in
    Ok (if outcome =? Flat.Accepted then adding witness clause :: freeing k slot else [], staged)
  | KInput slot clause =>
    let! '(_, outcome) := Flat.Kernel_Input k slot clause in
    Ok (if outcome =? Flat.Accepted then freeing k slot else [], staged)
  | KDelete slot => Ok (if Flat.Kernel_Staged k =? 0 then freeing k slot else [], staged)
  | KStage slot clause =>
    let! '(_, taken) := Flat.Kernel_Stage k slot clause in Ok ([], if taken then staged ++ [clause] else staged)
  | KCommit => let! '(_, count) := Flat.Kernel_Commit k in Ok (map (adding []) (Go.prefix staged count), [])
  | KLoad _ | KImplies _ _ | KConfirm _ _ _ => Ok ([], staged)
  end.

Fixpoint transcript (calls : list kernel_call) k staged : M Spec.Proof :=
  match calls with
  | [] => Ok []
  | call :: calls =>
    let! '(steps, staged) := proof_steps call k staged in
    let! '(k, _) := run_kernel [call] k [] in
    let! later := transcript calls k staged in Ok (steps ++ later)
  end.

(** If calls refute the kernel, then spec accepts their transcript as a refutation of their inputs, which it
    has all from the start. The bound is there because spec counts the clauses of a formula in an int64. *)
Definition Flat_refines_spec := forall calls, Forall well_typed calls ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, given) =>
    guarantees (transcript calls Flat.Kernel_zero []) (fun proof =>
      let f := map (map decode) given in
      formulap f /\ (Flat.Kernel_Refuted k = true -> Go.len f + Go.len proof < 2^63 -> refutationp proof f))).
