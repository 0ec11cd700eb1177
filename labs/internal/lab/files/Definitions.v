(* A checker of RUP proofs, in a few definitions. Read this file, and leave it as it is. *)
From Coq Require Export List.
Export ListNotations.

Inductive literal := Pos (variable : nat) | Neg (variable : nat).
Definition clause := list literal.
Definition formula := list clause.
Definition assignment := nat -> bool.

Definition negate (l : literal) : literal :=
  match l with Pos v => Neg v | Neg v => Pos v end.

Definition makes_true (a : assignment) (l : literal) : Prop :=
  match l with Pos v => a v = true | Neg v => a v = false end.

Definition satisfies (a : assignment) (c : clause) : Prop :=
  exists l, In l c /\ makes_true a l.

Definition solves (a : assignment) (f : formula) : Prop :=
  forall c, In c f -> satisfies a c.

(* Unit propagation leads from the literals of a trail to a conflict: either some clause
   is false, or one forces a literal, and there is a conflict once that is on the trail. *)
Inductive conflict (f : formula) : list literal -> Prop :=
| falsified trail c :
    In c f -> (forall l, In l c -> In (negate l) trail) -> conflict f trail
| forced trail c unit :
    In c f -> (forall l, In l c -> l = unit \/ In (negate l) trail) ->
    conflict f (unit :: trail) -> conflict f trail.

Definition RUP (f : formula) (lemma : clause) : Prop := conflict f (map negate lemma).

(* Each lemma is RUP in the clauses before it, and at the end so is the empty clause. *)
Fixpoint refutes (proof : list clause) (f : formula) : Prop :=
  match proof with
  | [] => RUP f []
  | lemma :: rest => RUP f lemma /\ refutes rest (lemma :: f)
  end.

(* The three statements that you are to prove. *)

Definition Not_both : Prop :=
  forall a l, makes_true a l -> makes_true a (negate l) -> False.

Definition Conflict_sound : Prop :=
  forall a f trail, solves a f -> conflict f trail ->
  (forall l, In l trail -> makes_true a l) -> False.

Definition RUP_is_sound : Prop :=
  forall a f lemma, solves a f -> RUP f lemma -> satisfies a lemma.
