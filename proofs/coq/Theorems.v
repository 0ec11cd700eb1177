(** What is proved, with every definition that it rests on beyond the generated
    Spec.v and Flat.v and their prelude Go.v. Main.v proves these statements. *)

From Lratify Require Import Spec Flat Go.
(* Last, so that no Go name can stand for one of these: *)
Import Coq.Init.Logic Coq.Init.Datatypes Coq.Lists.List.
Open Scope Z_scope.

(** * 1. The definition: a formula that has a refutation has no solution *)

Definition formulap (f : Formula) := Forall (fun clause => WellFormed clause = true) f.
Definition refutationp (r : Proof) (f : Formula) := Refutation f r = true.
Definition exists_solution (f : Formula) := exists assignment, Solution f assignment = true.

Definition Main_theorem := forall f r, formulap f -> refutationp r f -> ~ exists_solution f.

(** * 2. The kernel *)

(** The code panics, or returns something with the property. It is never stuck. *)
Definition guarantees {A} (code : M A) (property : A -> Prop) :=
  match code with Ok a => property a | Panic => True | Stuck => False end.

(** A valuation says which variables are true. An odd literal is a negation. *)
Definition holds (v : Z -> bool) (l : Lit) := xorb (v (Z.div2 l)) (Z.odd l).
Definition satisfies (v : Z -> bool) (clause : list Lit) := existsb (holds v) clause = true.
Definition satisfiable (clauses : list (list Lit)) := exists v, Forall (satisfies v) clauses.

(** The methods that change a kernel, with any arguments at all. *)
Inductive kernel_call :=
| KLoad (clause : list Lit)
| KLemma (slot : Slot) (clause : list Lit) (hints : list Slot) (cases : list (list Slot))
| KDelete (slot : Slot).

(** Makes the calls, and adds to [given] each clause that Load takes. *)
Fixpoint run_kernel (calls : list kernel_call) (k : Kernel) (given : list (list Lit)) :=
  match calls with
  | [] => Ok (k, given)
  | KLoad clause :: calls =>
    let! '(k, taken) := Kernel_Load k clause in
    run_kernel calls k (if taken then given ++ [clause] else given)
  | KLemma slot clause hints cases :: calls =>
    let! '(k, _, _) := Kernel_Lemma k slot clause hints cases in run_kernel calls k given
  | KDelete slot :: calls => let! k := Kernel_Delete k slot in run_kernel calls k given
  end.

Definition Kernel_sound := forall calls,
  guarantees (run_kernel calls Kernel_zero []) (fun '(k, given) =>
    Kernel_Refuted k = true -> ~ satisfiable given).

(** The clauses in a kernel's slots, and the empty one if it was admitted. *)
Definition live (k : Kernel) :=
  (if Kernel_Refuted k then [[]] else []) ++ filter (fun clause => 0 <? Go.len clause) (Kernel_clauses k).

Definition Steps_preserve_satisfiability := forall calls slot clause hints cases,
  guarantees (run_kernel calls Kernel_zero []) (fun '(k, _) =>
    guarantees (Kernel_Lemma k slot clause hints cases) (fun '(k', outcome, _) =>
      (outcome = Accepted -> In clause (live k')) /\ (satisfiable (live k) -> satisfiable (live k'))) /\
    guarantees (Kernel_Delete k slot) (fun k' => satisfiable (live k) -> satisfiable (live k'))).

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

Definition zero_ended (f : Formula) := flat_map (fun clause => clause ++ [0]) f.

(** The file is "p cnf", two counts, and the clauses of [f], each ended by its only 0. *)
Definition dimacs (file : list Z) (variables clauses : Z) (f : Formula) :=
  words (file ++ [10]) (Header :: map Number (variables :: clauses :: zero_ended f)) /\
  ~ In 0 (concat f).

Definition One_meaning := forall file v n f v' n' f',
  dimacs file v n f -> dimacs file v' n' f' -> v = v' /\ n = n' /\ f = f'.

(** The methods that change a checker, with any arguments at all. *)
Inductive checker_call :=
| IgnoreCounts
| Feed (chunk : list Z)
| End
| CLemma (slot : Slot) (clause : list Lit) (hints : list Slot) (cases : list (list Slot))
| CDelete (slot : Slot).

(** [kernel_call] and [checker_call] miss nothing: no other exported method writes
    to its receiver. If Coq finds a type error here, one has started to. *)
Definition Calls_are_complete :=
  Kernel_exported_writers = (Kernel_Delete, Kernel_Lemma, Kernel_Load) /\
  Checker_exported_writers = (Checker_Delete, Checker_End, Checker_Feed, Checker_IgnoreCounts, Checker_Lemma).

Fixpoint run_checker (calls : list checker_call) (c : Checker) : M Checker :=
  match calls with
  | [] => Ok c
  | IgnoreCounts :: calls => run_checker calls (Checker_IgnoreCounts c)
  | Feed chunk :: calls => let! '(c, _) := Checker_Feed c chunk in run_checker calls c
  | End :: calls => let! '(c, _) := Checker_End c in run_checker calls c
  | CLemma slot clause hints cases :: calls =>
    let! '(c, _, _) := Checker_Lemma c slot clause hints cases in run_checker calls c
  | CDelete slot :: calls => let! c := Checker_Delete c slot in run_checker calls c
  end.

Definition encode (l : Literal) : Lit := if l <? 0 then 1 - 2 * l else 2 * l.

(** However a file is cut into chunks, End succeeds only if the kernel holds
    exactly the file's clauses, in order, and the header's counts hold or are ignored. *)
Definition Loads_exactly := forall (lenient : bool) chunks,
  let start := if lenient then Checker_IgnoreCounts Checker_zero else Checker_zero in
  guarantees (let! c := run_checker (map Feed chunks) start in Checker_End c) (fun '(c, fault) =>
    fault = NoFault -> exists variables clauses f,
      dimacs (concat chunks) variables clauses f /\
      Kernel_clauses (Checker_kernel c) = map (map encode) f /\
      (lenient = false -> clauses = Go.len f /\ Forall (fun l => Z.abs l <= variables) (concat f))).

(** Slots, Size and Literal show exactly the kernel's clauses, in any state. A slot
    past the last is free, and Literal panics only past the end of a clause. *)
Definition Shows_exactly := forall c (slot i : nat),
  let clauses := Kernel_clauses (Checker_kernel c) in
  let clause := nth slot clauses [] in
  Checker_Slots c = Go.len clauses /\
  Checker_Size c (Z.of_nat slot) = Ok (Go.len clause) /\
  Checker_Literal c (Z.of_nat slot) (Z.of_nat i) = match nth_error clause i with Some l => Ok l | None => Panic end.

(** The file is what was fed before the first End. *)
Fixpoint file_of (calls : list checker_call) : list Z :=
  match calls with
  | [] | End :: _ => []
  | Feed chunk :: calls => chunk ++ file_of calls
  | _ :: calls => file_of calls
  end.

Definition Checker_sound := forall calls,
  guarantees (run_checker calls Checker_zero) (fun c =>
    Checker_Refuted c = true -> exists variables clauses f,
      dimacs (file_of calls) variables clauses f /\ ~ exists_solution f).
