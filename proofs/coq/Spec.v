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

(** A Step adds a clause to the formula, or deletes one. An added clause is
    called a lemma. *)
Record Step :=
  {  Step_Delete : bool;
     Step_Clause : Clause }.

Definition Step_zero : Step :=
  {| Step_Delete := false;
     Step_Clause := [] |}.

(** A Proof is a list of steps, each acting on the formula that the last one left. *)
Definition Proof := list Step.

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

(** The loop of Resolvent, and what follows it. *)
Fixpoint Resolvent_loop (todo_ : Clause) (pivot : Literal) (joined : Clause) : Clause :=
  match todo_ with
  | literal :: todo_ =>
    if negb (literal =? Go.negate32 pivot) then
      let joined := joined ++ [literal] in
      Resolvent_loop todo_ pivot joined
    else
    Resolvent_loop todo_ pivot joined
  | [] =>
    joined
  end.

(** Resolvent joins the lemma with a clause that holds the negated pivot,
    leaving that one literal out. *)
Definition Resolvent (lemma : Clause) (pivot : Literal) (candidate : Clause) : Clause :=
  let joined := lemma in
  Resolvent_loop candidate pivot joined.

(** The loop of RAT, and what follows it. *)
Fixpoint RAT_loop (todo_ : Formula) (formula : Formula) (lemma : Clause) (pivot : Literal) : bool :=
  match todo_ with
  | candidate :: todo_ =>
    if Go.contains candidate (Go.negate32 pivot) && negb (RUP formula (Resolvent lemma pivot candidate)) then false else
    RAT_loop todo_ formula lemma pivot
  | [] =>
    true
  end.

(** RAT (resolution asymmetric tautology) reports whether every resolvent of the
    lemma on the pivot, one of its literals, is RUP. Such a lemma need not follow
    from the formula, but a solution that falsifies it can be mended by making
    the pivot true. *)
Definition RAT (formula : Formula) (lemma : Clause) (pivot : Literal) : bool :=
  RAT_loop formula formula lemma pivot.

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

(** Redundant reports whether a proof may add the lemma: it is RUP, or RAT on its
    first literal. *)
Definition Redundant (formula : Formula) (lemma : Clause) : bool :=
  WellFormed lemma && (RUP formula lemma || ((Go.len lemma >? 0) && RAT formula lemma (Go.item lemma 0))).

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
    if negb (Step_Delete step) && negb (Redundant formula (Step_Clause step)) then false else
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
