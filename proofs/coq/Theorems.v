(** What is proved, with every definition that it rests on beyond the generated
    Spec.v and Flat.v and their prelude Go.v. Main.v proves [Everything].

    The generated files are not imported, so a name from the Go is always written
    with its package, and cannot stand for any other. *)

From Lratify Require Import Go.
From Lratify Require Spec Flat.

(** * 1. The definition: a formula that has a refutation has no solution *)

Definition formulap (f : Spec.Formula) := Forall (fun clause => Spec.WellFormed clause = true) f.
Definition refutationp (r : Spec.Proof) (f : Spec.Formula) := Spec.Refutation f r = true.
Definition exists_solution (f : Spec.Formula) := exists assignment, Spec.Solution f assignment = true.

Definition Main_theorem := forall f r, formulap f -> refutationp r f -> ~ exists_solution f.

(** The two functions of spec that the theorems take at their word. *)
Definition Spec_means_what_it_says :=
  (forall clause, Spec.WellFormed clause = true <-> forall l, In l clause -> l <> Go.negate32 l) /\
  (forall f assignment, Spec.Solution f assignment = true <->
    (forall l, In l assignment -> ~ In (Go.negate32 l) assignment) /\
    (forall clause, In clause f -> exists l, In l clause /\ In l assignment)).

(** * 2. The kernel *)

(** The code panics, or returns something with the property. It is never stuck. *)
Definition guarantees {A} (code : M A) (property : A -> Prop) :=
  match code with Ok a => property a | Panic => True | Stuck => False end.

(** A valuation says which variables are true. An odd literal is a negation. *)
Definition holds (v : Z -> bool) (l : Flat.Lit) := xorb (v (Z.div2 l)) (Z.odd l).
Definition satisfies (v : Z -> bool) (clause : list Flat.Lit) := existsb (holds v) clause = true.
Definition satisfiable (clauses : list (list Flat.Lit)) := exists v, Forall (satisfies v) clauses.

(** The methods that change a kernel, with any arguments at all. *)
Inductive kernel_call :=
| KLoad (clause : list Flat.Lit)
| KLemma (slot : Flat.Slot) (clause : list Flat.Lit) (hints : list Flat.Slot) (cases : list (list Flat.Slot))
| KDelete (slot : Flat.Slot).

(** Makes the calls, and adds to [given] each clause that Load takes. *)
Fixpoint run_kernel (calls : list kernel_call) (k : Flat.Kernel) (given : list (list Flat.Lit)) :=
  match calls with
  | [] => Ok (k, given)
  | KLoad clause :: calls =>
    let! '(k, taken) := Flat.Kernel_Load k clause in
    run_kernel calls k (if taken then given ++ [clause] else given)
  | KLemma slot clause hints cases :: calls =>
    let! '(k, _, _) := Flat.Kernel_Lemma k slot clause hints cases in run_kernel calls k given
  | KDelete slot :: calls => let! k := Flat.Kernel_Delete k slot in run_kernel calls k given
  end.

Definition Kernel_sound := forall calls,
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, given) =>
    Flat.Kernel_Refuted k = true -> ~ satisfiable given).

(** The clauses that the methods Slots, Size and Literal show. No statement looks
    at a field. [Shows_exactly] says that none of these calls fails. *)
Definition below (n : Z) := map Z.of_nat (seq 0 (Z.to_nat n)).
Definition or_zero (code : M Z) := match code with Ok n => n | _ => 0 end.
Definition shown slots size literal : list (list Flat.Lit) :=
  map (fun slot => map (fun i => or_zero (literal slot i)) (below (or_zero (size slot)))) (below slots).

Definition kernel_clauses k := shown (Flat.Kernel_Slots k) (Flat.Kernel_Size k) (Flat.Kernel_Literal k).
Definition checker_clauses c := shown (Flat.Checker_Slots c) (Flat.Checker_Size c) (Flat.Checker_Literal c).

(** The clauses in a kernel's slots, and the empty one if it was admitted. *)
Definition live (k : Flat.Kernel) :=
  (if Flat.Kernel_Refuted k then [[]] else []) ++ filter (fun clause => 0 <? Go.len clause) (kernel_clauses k).

Definition Steps_preserve_satisfiability := forall calls slot clause hints cases,
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    guarantees (Flat.Kernel_Lemma k slot clause hints cases) (fun '(k', outcome, _) =>
      (outcome = Flat.Accepted -> In clause (live k')) /\ (satisfiable (live k) -> satisfiable (live k'))) /\
    guarantees (Flat.Kernel_Delete k slot) (fun k' => satisfiable (live k) -> satisfiable (live k'))).

(** * 3. From bytes to verdict *)

(** The DIMACS grammar. In ASCII, 10 is a line feed, 37 is %, 45 is -, 48 is 0,
    99 is c, 102 is f, 110 is n and 112 is p. *)
Definition space (b : Z) := b = 32 \/ 9 <= b <= 13.
Definition digit (b : Z) := 48 <= b <= 57.
Definition decimal (digits : list Z) := fold_left (fun n b => 10 * n + (b - 48)) digits 0.

Inductive word := Header | Number (n : Z).

Inductive words : list Z -> list word -> Prop :=
| at_end : words [] []
| at_percent rest : words (37 :: rest) []
| at_space b rest ws : space b -> words rest ws -> words (b :: rest) ws
| at_comment text rest ws : ~ In 10 text -> words rest ws -> words (99 :: text ++ 10 :: rest) ws
| at_header gap b rest ws : gap <> [] -> Forall space gap -> space b -> words rest ws ->
    words (112 :: gap ++ 99 :: 110 :: 102 :: b :: rest) (Header :: ws)
| at_digit d ds b rest ws : Forall digit (d :: ds) -> space b -> words rest ws ->
    words (d :: ds ++ b :: rest) (Number (decimal (d :: ds)) :: ws)
| at_minus ds b rest ws : Forall digit ds -> decimal ds <> 0 -> space b -> words rest ws ->
    words (45 :: ds ++ b :: rest) (Number (- decimal ds) :: ws).

Definition zero_ended (f : Spec.Formula) := flat_map (fun clause => clause ++ [0]) f.

(** The file is "p cnf", two counts, and the clauses of [f], each ended by its only 0. *)
Definition dimacs (file : list Z) (variables clauses : Z) (f : Spec.Formula) :=
  words (file ++ [10]) (Header :: map Number (variables :: clauses :: zero_ended f)) /\
  ~ In 0 (concat f).

Definition One_meaning := forall file v n f v' n' f',
  dimacs file v n f -> dimacs file v' n' f' -> v = v' /\ n = n' /\ f = f'.

(** The methods that change a checker, with any arguments at all. *)
Inductive checker_call :=
| IgnoreCounts
| Feed (chunk : list Z)
| End
| CLemma (slot : Flat.Slot) (clause : list Flat.Lit) (hints : list Flat.Slot) (cases : list (list Flat.Slot))
| CDelete (slot : Flat.Slot).

(** [kernel_call] and [checker_call] miss nothing: flat exports no other struct, and
    no other method that writes. If Coq finds a type error here, it has started to. *)
Definition Calls_are_complete :=
  Flat.exported_structs = (Flat.Checker, Flat.Kernel) /\
  Flat.exported_writers =
    (Flat.Checker_Delete, Flat.Checker_End, Flat.Checker_Feed, Flat.Checker_IgnoreCounts, Flat.Checker_Lemma,
     Flat.Kernel_Delete, Flat.Kernel_Lemma, Flat.Kernel_Load).

Fixpoint run_checker (calls : list checker_call) (c : Flat.Checker) : M Flat.Checker :=
  match calls with
  | [] => Ok c
  | IgnoreCounts :: calls => run_checker calls (Flat.Checker_IgnoreCounts c)
  | Feed chunk :: calls => let! '(c, _) := Flat.Checker_Feed c chunk in run_checker calls c
  | End :: calls => let! '(c, _) := Flat.Checker_End c in run_checker calls c
  | CLemma slot clause hints cases :: calls =>
    let! '(c, _, _) := Flat.Checker_Lemma c slot clause hints cases in run_checker calls c
  | CDelete slot :: calls => let! c := Flat.Checker_Delete c slot in run_checker calls c
  end.

Definition encode (l : Spec.Literal) : Flat.Lit := if l <? 0 then 1 - 2 * l else 2 * l.

(** However a file is cut into chunks, End succeeds only if the checker shows
    exactly the file's clauses, in order, and the header's counts hold or are ignored. *)
Definition Loads_exactly := forall (lenient : bool) chunks,
  let start := if lenient then Flat.Checker_IgnoreCounts Flat.Checker_zero else Flat.Checker_zero in
  guarantees (let! c := run_checker (map Feed chunks) start in Flat.Checker_End c) (fun '(c, fault) =>
    fault = Flat.NoFault -> exists variables clauses f,
      dimacs (concat chunks) variables clauses f /\
      checker_clauses c = map (map encode) f /\
      (lenient = false -> clauses = Go.len f /\ Forall (fun l => Z.abs l <= variables) (concat f))).

(** Slots, Size and Literal agree with each other. A slot past the last is free,
    and Literal panics only past the end of a clause. *)
Definition agree slots size literal :=
  let clauses := shown slots size literal in
  slots = Go.len clauses /\ forall slot i : nat,
    let clause := nth slot clauses [] in
    size (Z.of_nat slot) = Ok (Go.len clause) /\
    literal (Z.of_nat slot) (Z.of_nat i) = match nth_error clause i with Some l => Ok l | None => Panic end.

Definition Shows_exactly :=
  (forall calls, guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    agree (Flat.Kernel_Slots k) (Flat.Kernel_Size k) (Flat.Kernel_Literal k))) /\
  (forall calls, guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    agree (Flat.Checker_Slots c) (Flat.Checker_Size c) (Flat.Checker_Literal c))).

(** The file is what was fed before the first End. *)
Fixpoint file_of (calls : list checker_call) : list Z :=
  match calls with
  | [] | End :: _ => []
  | Feed chunk :: calls => chunk ++ file_of calls
  | _ :: calls => file_of calls
  end.

Definition Checker_sound := forall calls,
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    Flat.Checker_Refuted c = true -> exists variables clauses f,
      dimacs (file_of calls) variables clauses f /\ ~ exists_solution f).

(** * 4. All of it *)

Definition Everything :=
  Main_theorem /\ Spec_means_what_it_says /\ Kernel_sound /\ Steps_preserve_satisfiability /\
  One_meaning /\ Calls_are_complete /\ Loads_exactly /\ Shows_exactly /\ Checker_sound.
