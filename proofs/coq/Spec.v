(* Generated from the Go package spec by `make prove`. Do not edit. *)

From Lratify Require Import Go.

(** A Literal is a variable, such as 3, or its negation, -3. *)
Definition Literal := Z.

(** A Clause says that at least one of its literals is true.
    Their order and repeats mean nothing. The empty clause is false. *)
Definition Clause := list Literal.

(** A Formula says that all of its clauses are true. *)
Definition Formula := list Clause.

(** An Assignment lists the literals that are true. A literal is false if its
    negation is listed, and a variable may be left without a value. *)
Definition Assignment := list Literal.

(** A Mapping sends a literal to another, and so its negation to the other's negation. *)
Record Mapping :=
  {  Mapping_From : Literal;
     Mapping_To : Literal }.

Definition Mapping_zero : Mapping :=
  {| Mapping_From := 0;
     Mapping_To := 0 |}.

(** A Witness is a substitution: it makes some literals true and their negations false, sends
    some to other literals, and leaves the rest as they are. All of this happens at once.

    With no mappings, SR is propagation redundancy (PR). With one true literal and nothing
    else, it is RAT (resolution asymmetric tautology), and that literal is the pivot. *)
Record Witness :=
  {  Witness_True : Assignment;
     Witness_Mappings : list Mapping }.

Definition Witness_zero : Witness :=
  {| Witness_True := [];
     Witness_Mappings := [] |}.

(** A Step adds a clause to the formula, or deletes one. An added clause is
    called a lemma. *)
Record Step :=
  {  Step_Delete : bool;
     Step_Clause : Clause;
     Step_Witness : Witness }.

Definition Step_zero : Step :=
  {| Step_Delete := false;
     Step_Clause := [];
     Step_Witness := Witness_zero |}.

(** A Proof is a list of steps, each acting on the formula that the last one left. *)
Definition Proof := list Step.

(** The loop of WellFormed, and what follows it. *)
Fixpoint WellFormed_loop (todo_ : Clause) : bool :=
  match todo_ with
  | literal :: todo_ =>
    if literal =? Go.negate32 literal then false else
    WellFormed_loop todo_
  | [] =>
    true
  end.

(** WellFormed reports whether every literal differs from its negation, which 0
    and the least int32 do not. *)
Definition WellFormed (clause : Clause) : bool :=
  WellFormed_loop clause.

(** The loop of Consistent, and what follows it. *)
Fixpoint Consistent_loop (todo_ : Assignment) (assignment : Assignment) : bool :=
  match todo_ with
  | literal :: todo_ =>
    if Go.contains assignment (Go.negate32 literal) then false else
    Consistent_loop todo_ assignment
  | [] =>
    true
  end.

(** Consistent reports whether no variable has both values. *)
Definition Consistent (assignment : Assignment) : bool :=
  Consistent_loop assignment assignment.

(** The loop of Satisfied, and what follows it. *)
Fixpoint Satisfied_loop (todo_ : Clause) (assignment : Assignment) : bool :=
  match todo_ with
  | literal :: todo_ =>
    if Go.contains assignment literal then true else
    Satisfied_loop todo_ assignment
  | [] =>
    false
  end.

(** Satisfied reports whether some literal of the clause is true. *)
Definition Satisfied (clause : Clause) (assignment : Assignment) : bool :=
  Satisfied_loop clause assignment.

(** The loop of Solution, and what follows it. *)
Fixpoint Solution_loop (todo_ : Formula) (assignment : Assignment) : bool :=
  match todo_ with
  | clause :: todo_ =>
    if negb (Satisfied clause assignment) then false else
    Solution_loop todo_ assignment
  | [] =>
    Consistent assignment
  end.

(** Solution reports whether the assignment is consistent and satisfies every
    clause. A formula that has no solution is unsatisfiable. *)
Definition Solution (formula : Formula) (assignment : Assignment) : bool :=
  Solution_loop formula assignment.

(** The loop of Negation, and what follows it. *)
Fixpoint Negation_loop (todo_ : Clause) (assignment : Assignment) : Assignment :=
  match todo_ with
  | literal :: todo_ =>
    let assignment := assignment ++ [Go.negate32 literal] in
    Negation_loop todo_ assignment
  | [] =>
    assignment
  end.

(** Negation returns the assignment that makes every literal of the clause false. *)
Definition Negation (clause : Clause) : Assignment :=
  let assignment := [] in
  Negation_loop clause assignment.

(** The loop of Remaining, and what follows it. *)
Fixpoint Remaining_loop (todo_ : Clause) (assignment : Assignment) (left : Clause) : Clause :=
  match todo_ with
  | literal :: todo_ =>
    if negb (Go.contains assignment (Go.negate32 literal)) && negb (Go.contains left literal) then
      let left := left ++ [literal] in
      Remaining_loop todo_ assignment left
    else
    Remaining_loop todo_ assignment left
  | [] =>
    left
  end.

(** Remaining returns the literals of the clause that are not false, once each. *)
Definition Remaining (clause : Clause) (assignment : Assignment) : Clause :=
  let left := [] in
  Remaining_loop clause assignment left.

(** The loop of Conflict, and what follows it. *)
Fixpoint Conflict_loop (todo_ : Formula) (assignment : Assignment) : bool :=
  match todo_ with
  | clause :: todo_ =>
    if Go.len (Remaining clause assignment) =? 0 then true else
    Conflict_loop todo_ assignment
  | [] =>
    negb (Consistent assignment)
  end.

(** Conflict reports whether the assignment makes all of some clause false, or
    contradicts itself. *)
Definition Conflict (formula : Formula) (assignment : Assignment) : bool :=
  Conflict_loop formula assignment.

(** The loop of assignUnits, and what follows it. *)
Fixpoint assignUnits_loop (todo_ : Formula) (assignment : Assignment) : Assignment :=
  match todo_ with
  | clause :: todo_ =>
    let left := Remaining clause assignment in
    if (Go.len left =? 1) && negb (Go.contains assignment (Go.item left 0)) then
      let assignment := assignment ++ [Go.item left 0] in
      assignUnits_loop todo_ assignment
    else
    assignUnits_loop todo_ assignment
  | [] =>
    assignment
  end.

(** assignUnits goes through the formula once. A clause with just one literal
    remaining is a unit: that literal has to be true. *)
Definition assignUnits (formula : Formula) (assignment : Assignment) : Assignment :=
  assignUnits_loop formula assignment.

(** The loop of Propagate, and what follows it. *)
Fixpoint Propagate_loop (todo_ : Formula) (formula : Formula) (assignment : Assignment) : Assignment :=
  match todo_ with
  | _ :: todo_ =>
    let extended := assignUnits formula assignment in
    if Go.len extended =? Go.len assignment then assignment else
    let assignment := extended in
    Propagate_loop todo_ formula assignment
  | [] =>
    assignment
  end.

(** Propagate is unit propagation: it assigns units until no new one appears.
    A clause gives at most one, so a round for each clause is enough. *)
Definition Propagate (formula : Formula) (assignment : Assignment) : Assignment :=
  Propagate_loop formula formula assignment.

(** RUP (reverse unit propagation) reports whether assuming the lemma false leads
    to a conflict by unit propagation. Such a lemma follows from the formula. *)
Definition RUP (formula : Formula) (lemma : Clause) : bool :=
  Conflict formula (Propagate formula (Negation lemma)).

(** The loop of Substitute, and what follows it. *)
Fixpoint Substitute_loop (todo_ : list Mapping) (literal : Literal) : Literal :=
  match todo_ with
  | mapping :: todo_ =>
    if Mapping_From mapping =? literal then Mapping_To mapping else
    if Mapping_From mapping =? Go.negate32 literal then Go.negate32 (Mapping_To mapping) else
    Substitute_loop todo_ literal
  | [] =>
    literal
  end.

(** Substitute returns where a literal is sent by the first mapping of its variable, if there is any. *)
Definition Substitute (literal : Literal) (mappings : list Mapping) : Literal :=
  Substitute_loop mappings literal.

(** The loop of Image, and what follows it. *)
Fixpoint Image_loop (todo_ : Clause) (witness : Witness) (image : Clause) : Clause :=
  match todo_ with
  | literal :: todo_ =>
    if negb (Go.contains (Witness_True witness) (Go.negate32 literal)) then
      let image := image ++ [Substitute literal (Witness_Mappings witness)] in
      Image_loop todo_ witness image
    else
    Image_loop todo_ witness image
  | [] =>
    image
  end.

(** Image returns what the witness makes of a clause in which it makes no literal
    true: the false literals are left out, and the others are substituted. *)
Definition Image (clause : Clause) (witness : Witness) : Clause :=
  let image := [] in
  Image_loop clause witness image.

(** imageFollows reports whether the witness makes the clause true, or else
    assuming both its image and the lemma false leads to a conflict by unit propagation. *)
Definition imageFollows (formula : Formula) (lemma : Clause) (witness : Witness) (clause : Clause) : bool :=
  Satisfied clause (Witness_True witness) || RUP formula (lemma ++ Image clause witness).

(** The loop of within, and what follows it. *)
Fixpoint within_loop (todo_ : Clause) (whole : Clause) : bool :=
  match todo_ with
  | literal :: todo_ =>
    if negb (Go.contains whole literal) then false else
    within_loop todo_ whole
  | [] =>
    true
  end.

(** within reports whether every literal of part is in whole. *)
Definition within (part : Clause) (whole : Clause) : bool :=
  within_loop part whole.

(** The loop of Valid, and what follows it. *)
Fixpoint Valid_loop (todo_ : list Mapping) (witness : Witness) : bool :=
  match todo_ with
  | mapping :: todo_ =>
    if negb (WellFormed [Mapping_From mapping; Mapping_To mapping]) then false else
    Valid_loop todo_ witness
  | [] =>
    Consistent (Witness_True witness)
  end.

(** Valid reports whether the witness gives no variable both values, and maps only to literals. *)
Definition Valid (witness : Witness) : bool :=
  Valid_loop (Witness_Mappings witness) witness.

(** The loop of SR, and what follows it. *)
Fixpoint SR_loop (todo_ : Formula) (formula : Formula) (lemma : Clause) (witness : Witness) : bool :=
  match todo_ with
  | clause :: todo_ =>
    if negb (within clause (Image clause witness)) && negb (imageFollows formula lemma witness clause) then false else
    SR_loop todo_ formula lemma witness
  | [] =>
    Valid witness && imageFollows formula lemma witness lemma
  end.

(** SR (substitution redundancy) reports whether, with the lemma assumed false, the images of the
    lemma and of every clause follow. Such a lemma need not follow from the formula, but the
    witness turns a solution that falsifies it into one that does not. *)
Definition SR (formula : Formula) (lemma : Clause) (witness : Witness) : bool :=
  SR_loop formula formula lemma witness.

(** OrPivot returns the witness or, if that is empty, the one that makes the pivot true. *)
Definition OrPivot (witness : Witness) (pivot : Literal) : Witness :=
  if (Go.len (Witness_True witness) =? 0) && (Go.len (Witness_Mappings witness) =? 0) then Build_Witness [pivot] (Witness_Mappings witness) else
  witness.

(** Redundant reports whether a proof may add the lemma: it is RUP, or it is SR by its witness. *)
Definition Redundant (formula : Formula) (lemma : Clause) (witness : Witness) : bool :=
  WellFormed lemma && (RUP formula lemma || ((Go.len lemma >? 0) && SR formula lemma (OrPivot witness (Go.item lemma 0)))).

(** The loop of Without, and what follows it. *)
Fixpoint Without_loop (todo_ : Formula) (i : Z) (formula : Formula) (clause : Clause) : Formula :=
  match todo_ with
  | other :: todo_ =>
    if within clause other && within other clause then Go.prefix formula i ++ Go.suffix formula (Go.int64 (i + 1)) else
    Without_loop todo_ (i + 1) formula clause
  | [] =>
    formula
  end.

(** Without returns the formula less one copy of the clause, if it has any. *)
Definition Without (formula : Formula) (clause : Clause) : Formula :=
  Without_loop formula 0 formula clause.

(** Apply returns the formula after the step. *)
Definition Apply (formula : Formula) (step : Step) : Formula :=
  if Step_Delete step then Without formula (Step_Clause step) else
  formula ++ [Step_Clause step].

(** The loop of derivesEmpty, and what follows it. *)
Fixpoint derivesEmpty_loop (todo_ : Proof) (formula : Formula) : bool :=
  match todo_ with
  | step :: todo_ =>
    if negb (Step_Delete step) && negb (Redundant formula (Step_Clause step) (Step_Witness step)) then false else
    if negb (Step_Delete step) && (Go.len (Step_Clause step) =? 0) then true else
    let formula := Apply formula step in
    derivesEmpty_loop todo_ formula
  | [] =>
    false
  end.

(** derivesEmpty reports whether the proof adds the empty clause, and only
    redundant lemmas up to there. Later steps do not count. *)
Definition derivesEmpty (formula : Formula) (proof : Proof) : bool :=
  derivesEmpty_loop proof formula.

(** The loop of Refutation, and what follows it. *)
Fixpoint Refutation_loop (todo_ : Formula) (formula : Formula) (proof : Proof) : bool :=
  match todo_ with
  | clause :: todo_ =>
    if Go.len clause =? 0 then true else
    Refutation_loop todo_ formula proof
  | [] =>
    derivesEmpty formula proof
  end.

(** Refutation reports whether the proof refutes the formula, which is to say
    that the formula holds the empty clause or the proof derives it. *)
Definition Refutation (formula : Formula) (proof : Proof) : bool :=
  Refutation_loop formula formula proof.
