From Lratify Require Import Go Theorems.
From Lratify Require Spec Flat.

(** A model is a sign for each variable. It makes these literals of a formula true. *)
Definition is_true (signs : list Z) (l : Spec.Literal) :=
  if l <? 0 then Go.item signs (- l) <? 0 else 0 <? Go.item signs l.
Definition assignment (signs : list Z) (f : Spec.Formula) := filter (is_true signs) (concat f).

(** If Solves accepts a model, after any calls, then that is a solution of the file. *)
Definition Models_sound := forall calls signs, steps_are well_typed calls ->
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    guarantees (Flat.Checker_Solves c signs) (fun '(solved, _) =>
      solved = true -> exists variables clauses f,
        dimacs (file_of calls) variables clauses f /\ Spec.Solution f (assignment signs f) = true)).

(** The clause is among the checker's, in some order, once its variables have the given numbers. *)
Definition renumber (numbers : list Z) (l : Flat.Lit) :=
  match Go.item numbers (Z.div2 l) with 0 => l | variable => 2 * variable + Z.b2z (Z.odd l) end.
Definition has_clause (c : Flat.Checker) (numbers : list Z) (clause : list Flat.Lit) :=
  exists other, In other (checker_clauses c) /\ other <> [] /\
    forall l, In l other <-> In l (map (renumber numbers) clause).

(** One checker has read a formula and taken any steps, and another has read a goal. If Derives accepts them, with
    any hints, then the first is refuted or has the goal's clauses. Either way the goal has a solution if the formula does. *)
Definition Goals_sound := forall calls goal_calls numbers slots places,
  steps_are well_typed calls -> steps_are well_typed goal_calls -> Forall is_slot slots ->
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
  guarantees (run_checker goal_calls Flat.Checker_zero) (fun goal =>
  guarantees (Flat.Checker_Derives c goal numbers slots places) (fun derived =>
    derived = true -> exists v n f v' n' g,
      dimacs (file_of calls) v n f /\ dimacs (file_of goal_calls) v' n' g /\
      (Flat.Checker_Refuted c = true \/ Forall (has_clause c numbers) (map (map encode) g)) /\
      (exists_solution f -> exists_solution g)))).
