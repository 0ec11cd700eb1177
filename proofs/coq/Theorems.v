(** What is proved, with every definition that it rests on beyond the generated
    Spec.v and Flat.v and their prelude Go.v. Main.v proves [Everything].

    The generated files are not imported, so a name from the Go is always written
    with its package, and cannot stand for any other. *)

From Lratify Require Import Go.
From Lratify Require Spec Flat.

(** * 1. The definition: a formula has a refutation just if it has no solution *)

Definition formulap (f : Spec.Formula) := Forall (fun clause => Spec.WellFormed clause = true) f.
Definition refutationp (r : Spec.Proof) (f : Spec.Formula) := Spec.Refutation f r = true.
Definition exists_solution (f : Spec.Formula) := exists assignment, Spec.Solution f assignment = true.

Definition Main_theorem := forall f r, formulap f -> refutationp r f -> ~ exists_solution f.

(** Conversely, a formula with no solution has a refutation. That needs no deletion, no
    witness and no new variable, so its literals fit an int32 if the formula's do. *)
Definition addition (lemma : Spec.Clause) := Spec.Build_Step false lemma Spec.Witness_zero.
Definition variables_of (clauses : list Spec.Clause) := map Z.abs (concat clauses).

Definition Spec_complete := forall f, formulap f -> ~ exists_solution f ->
  exists lemmas, refutationp (map addition lemmas) f /\ incl (variables_of lemmas) (variables_of f).

(** The two functions of spec that the theorems take at their word. *)
Definition Spec_means_what_it_says :=
  (forall clause, Spec.WellFormed clause = true <-> forall l, In l clause -> l <> Go.negate32 l) /\
  (forall f assignment, Spec.Solution f assignment = true <->
    (forall l, In l assignment -> ~ In (Go.negate32 l) assignment) /\
    (forall clause, In clause f -> exists l, In l clause /\ In l assignment)).

(** * 2. The kernel *)

(** The code returns something with the property. It neither panics nor is stuck. *)
Definition guarantees {A} (code : M A) (property : A -> Prop) :=
  match code with Ok a => property a | Panic | Stuck => False end.

(** A valuation says which variables are true. An odd literal is a negation. *)
Definition holds (v : Z -> bool) (l : Flat.Lit) := xorb (v (Z.div2 l)) (Z.odd l).
Definition satisfies (v : Z -> bool) (clause : list Flat.Lit) := existsb (holds v) clause = true.
Definition satisfiable (clauses : list (list Flat.Lit)) := exists v, Forall (satisfies v) clauses.

(** The methods that change a kernel. *)
Inductive kernel_call :=
| KLoad (clause : list Flat.Lit)
| KInput (slot : Flat.Slot) (clause : list Flat.Lit)
| KImplies (clause : list Flat.Lit) (hints : list Flat.Slot)
| KLemma (slot : Flat.Slot) (clause : list Flat.Lit) (witness : list Flat.Mapping)
    (hints own : list Flat.Slot) (cases : list (list Flat.Slot))
| KDelete (slot : Flat.Slot)
| KStage (slot : Flat.Slot) (clause : list Flat.Lit)
| KConfirm (worker lemma : Z) (hints : list Flat.Slot)
| KCommit.

(** Here every integer is a [Z], while in Go a Lit is an int32 and a Slot is a uint32.
    Nothing else is asked of the arguments, so every call that Go can make is well typed. *)
Definition is_lit (l : Z) := - 2^31 <= l < 2^31.
Definition is_slot (slot : Z) := 0 <= slot < 2^32.
Definition is_mapping (m : Flat.Mapping) := is_lit (Flat.Mapping_From m) /\ is_lit (Flat.Mapping_To m).

Definition well_typed (call : kernel_call) :=
  match call with
  | KLoad clause => Forall is_lit clause
  | KImplies clause hints => Forall is_lit clause /\ Forall is_slot hints
  | KLemma slot clause witness hints own cases =>
    is_slot slot /\ Forall is_lit clause /\ Forall is_mapping witness /\
    Forall is_slot hints /\ Forall is_slot own /\ Forall (Forall is_slot) cases
  | KDelete slot => is_slot slot
  | KInput slot clause | KStage slot clause => is_slot slot /\ Forall is_lit clause
  | KConfirm _ _ hints => Forall is_slot hints
  | KCommit => True
  end.

(** Makes the calls, and adds to [given] the inputs: each clause that Load or Input takes. *)
Fixpoint run_kernel (calls : list kernel_call) (k : Flat.Kernel) (given : list (list Flat.Lit)) :=
  match calls with
  | [] => Ok (k, given)
  | KLoad clause :: calls =>
    let! '(k, taken) := Flat.Kernel_Load k clause in
    run_kernel calls k (if taken then given ++ [clause] else given)
  | KInput slot clause :: calls =>
    let! '(k, outcome) := Flat.Kernel_Input k slot clause in
    run_kernel calls k (if outcome =? Flat.Accepted then given ++ [clause] else given)
  | KImplies clause hints :: calls => let! '(k, _, _) := Flat.Kernel_Implies k clause hints in run_kernel calls k given
  | KLemma slot clause witness hints own cases :: calls =>
    let! '(k, _, _) := Flat.Kernel_Lemma k slot clause witness hints own cases in run_kernel calls k given
  | KDelete slot :: calls => let! k := Flat.Kernel_Delete k slot in run_kernel calls k given
  | KStage slot clause :: calls => let! '(k, _) := Flat.Kernel_Stage k slot clause in run_kernel calls k given
  | KConfirm worker lemma hints :: calls =>
    let! k := Flat.Kernel_Confirm k worker lemma hints in run_kernel calls k given
  | KCommit :: calls => let! '(k, _) := Flat.Kernel_Commit k in run_kernel calls k given
  end.

Definition Kernel_sound := forall calls, Forall well_typed calls ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, given) =>
    Flat.Kernel_Refuted k = true -> ~ satisfiable given).

(** The assumptions that a clause rules out: a unit clause for the negation of each of its literals. *)
Definition negation (l : Flat.Lit) : Flat.Lit := if Z.odd l then l - 1 else l + 1.
Definition core (clause : list Flat.Lit) := map (fun l => [negation l]) clause.

(** If Implies accepts a clause, then the inputs so far are unsatisfiable under those assumptions. *)
Definition Kernel_cores_sound := forall calls clause hints,
  Forall well_typed calls -> well_typed (KImplies clause hints) ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, given) =>
    guarantees (Flat.Kernel_Implies k clause hints) (fun '(_, outcome, _) =>
      outcome = Flat.Accepted -> ~ satisfiable (given ++ core clause))).

(** The clauses that the methods Slots, Size and Literal show. [Shows_exactly] says
    that none of these calls fails. *)
Definition or_zero (code : M Z) := match code with Ok n => n | _ => 0 end.
Definition shown slots size literal : list (list Flat.Lit) :=
  map (fun slot => map (fun i => or_zero (literal slot i)) (Go.below (or_zero (size slot)))) (Go.below slots).

Definition kernel_clauses k := shown (Flat.Kernel_Slots k) (Flat.Kernel_Size k) (Flat.Kernel_Literal k).
Definition checker_clauses c := shown (Flat.Checker_Slots c) (Flat.Checker_Size c) (Flat.Checker_Literal c).

(** The clauses in a kernel's slots, and the empty one if it was admitted. If lemmas
    are staged, then these are among them, though nothing has checked them. *)
Definition live (k : Flat.Kernel) :=
  (if Flat.Kernel_Refuted k then [[]] else []) ++ filter (fun clause => 0 <? Go.len clause) (kernel_clauses k).

Definition Steps_preserve_satisfiability := forall calls slot clause witness hints own cases,
  Forall well_typed calls -> well_typed (KLemma slot clause witness hints own cases) ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    guarantees (Flat.Kernel_Lemma k slot clause witness hints own cases) (fun '(k', outcome, _) =>
      (outcome = Flat.Accepted -> In clause (live k')) /\ (satisfiable (live k) -> satisfiable (live k'))) /\
    guarantees (Flat.Kernel_Delete k slot) (fun k' => satisfiable (live k) -> satisfiable (live k'))).

(** The same holds of any calls that end with Commit. Here [given] is the clauses that
    were live before those calls, and their inputs. *)
Definition Batches_preserve_satisfiability := forall calls batch,
  Forall well_typed calls -> Forall well_typed batch ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    guarantees (run_kernel (batch ++ [KCommit]) k (live k)) (fun '(k', given) =>
      Flat.Kernel_Staged k' = 0 /\ (satisfiable given -> satisfiable (live k')))).

(** * 3. From bytes to verdict *)

(** The DIMACS grammar. In ASCII, 10 is a line feed, 13 is a carriage return, 37 is %,
    45 is -, 48 is 0, 99 is c, 102 is f, 110 is n and 112 is p. *)
Definition space (b : Z) := b = 32 \/ 9 <= b <= 13.
Definition digit (b : Z) := 48 <= b <= 57.
Definition decimal (digits : list Z) := fold_left (fun n b => 10 * n + (b - 48)) digits 0.

Inductive word := Header | Number (n : Z).

Inductive words : list Z -> list word -> Prop :=
| at_end : words [] []
| at_percent rest : words (37 :: rest) []
| at_space b rest ws : space b -> words rest ws -> words (b :: rest) ws
| at_comment text returns rest ws : ~ In 10 text -> ~ In 13 text -> words rest ws ->
    words (99 :: text ++ repeat 13 returns ++ 10 :: rest) ws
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
  ~ In 0 (concat f) /\ 0 <= variables /\ 0 <= clauses.

Definition One_meaning := forall file v n f v' n' f',
  dimacs file v n f -> dimacs file v' n' f' -> v = v' /\ n = n' /\ f = f'.

(** The methods that change a checker. *)
Inductive checker_call :=
| IgnoreCounts
| Feed (chunk : list Z)
| End
| CInput (slot : Flat.Slot) (clause : list Flat.Lit)
| CImplies (clause : list Flat.Lit) (hints : list Flat.Slot)
| CLemma (slot : Flat.Slot) (clause : list Flat.Lit) (witness : list Flat.Mapping)
    (hints own : list Flat.Slot) (cases : list (list Flat.Slot))
| CDelete (slot : Flat.Slot)
| CStage (slot : Flat.Slot) (clause : list Flat.Lit)
| CConfirm (worker lemma : Z) (hints : list Flat.Slot)
| CCommit.

(** The kernel's call of the same name, for those that are steps of a proof. *)
Definition step_of (call : checker_call) :=
  match call with
  | IgnoreCounts | Feed _ | End => None
  | CInput slot clause => Some (KInput slot clause)
  | CImplies clause hints => Some (KImplies clause hints)
  | CLemma slot clause witness hints own cases => Some (KLemma slot clause witness hints own cases)
  | CDelete slot => Some (KDelete slot)
  | CStage slot clause => Some (KStage slot clause)
  | CConfirm worker lemma hints => Some (KConfirm worker lemma hints)
  | CCommit => Some KCommit
  end.

Definition steps_are (property : kernel_call -> Prop) :=
  Forall (fun call => match step_of call with Some step => property step | None => True end).

(** [kernel_call] and [checker_call] miss nothing: flat exports no other method that writes,
    and no other struct but Mapping, which is only an argument. If Coq finds a type error here,
    it has started to. *)
Definition Calls_are_complete :=
  Flat.exported_structs = (Flat.Checker, Flat.Kernel, Flat.Mapping) /\
  Flat.exported_writers =
    (Flat.Checker_Commit, Flat.Checker_Confirm, Flat.Checker_Delete, Flat.Checker_End, Flat.Checker_Feed,
     Flat.Checker_IgnoreCounts, Flat.Checker_Implies, Flat.Checker_Input, Flat.Checker_Lemma, Flat.Checker_Stage,
     Flat.Kernel_Commit, Flat.Kernel_Confirm, Flat.Kernel_Delete, Flat.Kernel_Implies, Flat.Kernel_Input,
     Flat.Kernel_Lemma, Flat.Kernel_Load, Flat.Kernel_Stage).

Fixpoint run_checker (calls : list checker_call) (c : Flat.Checker) : M Flat.Checker :=
  match calls with
  | [] => Ok c
  | IgnoreCounts :: calls => run_checker calls (Flat.Checker_IgnoreCounts c)
  | Feed chunk :: calls => let! '(c, _) := Flat.Checker_Feed c chunk in run_checker calls c
  | End :: calls => let! '(c, _) := Flat.Checker_End c in run_checker calls c
  | CInput slot clause :: calls => let! '(c, _) := Flat.Checker_Input c slot clause in run_checker calls c
  | CImplies clause hints :: calls => let! '(c, _, _) := Flat.Checker_Implies c clause hints in run_checker calls c
  | CLemma slot clause witness hints own cases :: calls =>
    let! '(c, _, _) := Flat.Checker_Lemma c slot clause witness hints own cases in run_checker calls c
  | CDelete slot :: calls => let! c := Flat.Checker_Delete c slot in run_checker calls c
  | CStage slot clause :: calls => let! '(c, _) := Flat.Checker_Stage c slot clause in run_checker calls c
  | CConfirm worker lemma hints :: calls => let! c := Flat.Checker_Confirm c worker lemma hints in run_checker calls c
  | CCommit :: calls => let! '(c, _) := Flat.Checker_Commit c in run_checker calls c
  end.

Definition encode (l : Spec.Literal) : Flat.Lit := if l <? 0 then 1 - 2 * l else 2 * l.

Definition new_checker (lenient : bool) :=
  if lenient then Flat.Checker_IgnoreCounts Flat.Checker_zero else Flat.Checker_zero.

(** Feeds the chunks to a new checker, and calls End, which returns the first fault. *)
Definition parse (lenient : bool) (chunks : list (list Z)) :=
  let! c := run_checker (map Feed chunks) (new_checker lenient) in Flat.Checker_End c.

Definition counts_hold (variables clauses : Z) (f : Spec.Formula) :=
  clauses = Go.len f /\ Forall (fun l => Z.abs l <= variables) (concat f).

(** However a file is cut into chunks, End succeeds only if the checker shows
    exactly the file's clauses, in order, and the header's counts hold or are ignored. *)
Definition Loads_exactly := forall lenient chunks,
  guarantees (parse lenient chunks) (fun '(c, fault) =>
    fault = Flat.NoFault -> exists variables clauses f,
      dimacs (concat chunks) variables clauses f /\
      checker_clauses c = map (map encode) f /\
      (lenient = false -> counts_hold variables clauses f)).

(** Some line of the file ends where the words so far are [ws]. *)
Definition line_ends_after (file : list Z) (ws : list word) := exists front b back,
  file ++ [10] = front ++ b :: back /\ (b = 10 \/ b = 13) /\ words (front ++ [10]) ws.

(** The line of "cnf" ends after the two counts, and no sooner. This is not part of [dimacs], as the
    parser counts lines in 64 bits, and so enforces it only in a file that is within the limits. *)
Definition header_on_own_line (file : list Z) (variables clauses : Z) :=
  ~ line_ends_after file [Header] /\ ~ line_ends_after file [Header; Number variables] /\
  line_ends_after file [Header; Number variables; Number clauses].

Definition file_within_limits (file : list Z) (variables clauses : Z) (f : Spec.Formula) :=
  Go.len file < 10^18 /\ variables < 10^18 /\ clauses < 10^18 /\ Go.len (zero_ended f) <= 4 * 10^9 /\
  Forall (fun clause => Go.len clause <= Flat.MaxSize) f /\ Forall (fun l => Z.abs l <= Flat.MaxVariable) (concat f).

Fixpoint every_feed_succeeds (chunks : list (list Z)) (c : Flat.Checker) : Prop :=
  match chunks with
  | [] => True
  | chunk :: chunks =>
    guarantees (Flat.Checker_Feed c chunk) (fun '(c, fault) => fault = Flat.NoFault /\ every_feed_succeeds chunks c)
  end.

(** However it is cut into chunks, a file of the grammar that is within the limits, and whose counts hold
    or are ignored, loads if and only if its header has a line of its own. Then no Feed returns a fault either. *)
Definition Parser_complete := forall lenient chunks variables clauses f,
  let file := concat chunks in
  dimacs file variables clauses f -> file_within_limits file variables clauses f ->
  (lenient = false -> counts_hold variables clauses f) ->
  guarantees (parse lenient chunks) (fun '(_, fault) =>
    (fault = Flat.NoFault <-> header_on_own_line file variables clauses) /\
    (fault = Flat.NoFault -> every_feed_succeeds chunks (new_checker lenient))).

(** Slots, Size and Literal agree with each other. A slot past the last is free,
    and Literal gives -1 past the end of a clause. *)
Definition agree slots size literal :=
  let clauses := shown slots size literal in
  slots = Go.len clauses /\ forall slot i : nat,
    let clause := nth slot clauses [] in
    size (Z.of_nat slot) = Ok (Go.len clause) /\
    literal (Z.of_nat slot) (Z.of_nat i) = Ok (nth i clause (-1)).

Definition Shows_exactly :=
  (forall calls, Forall well_typed calls -> guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    agree (Flat.Kernel_Slots k) (Flat.Kernel_Size k) (Flat.Kernel_Literal k))) /\
  (forall calls, steps_are well_typed calls -> guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    agree (Flat.Checker_Slots c) (Flat.Checker_Size c) (Flat.Checker_Literal c))).

(** The file is what was fed before the first End. *)
Fixpoint file_of (calls : list checker_call) : list Z :=
  match calls with
  | [] | End :: _ => []
  | Feed chunk :: calls => chunk ++ file_of calls
  | _ :: calls => file_of calls
  end.

(** Refuted speaks of the file alone, even if there were calls of Input. *)
Definition Checker_sound := forall calls, steps_are well_typed calls ->
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    Flat.Checker_Refuted c = true -> exists variables clauses f,
      dimacs (file_of calls) variables clauses f /\ ~ exists_solution f).

(** Makes the calls, and adds to [inputs] each clause that Input takes. *)
Fixpoint run_with_inputs (calls : list checker_call) (c : Flat.Checker) (inputs : list (list Flat.Lit)) :=
  match calls with
  | [] => Ok (c, inputs)
  | CInput slot clause :: calls =>
    let! '(c, outcome) := Flat.Checker_Input c slot clause in
    run_with_inputs calls c (if outcome =? Flat.Accepted then inputs ++ [clause] else inputs)
  | call :: calls => let! c := run_checker [call] c in run_with_inputs calls c inputs
  end.

(** If Implies accepts a clause, then the file's clauses and the later inputs are unsatisfiable under its core. *)
Definition Checker_cores_sound := forall calls clause hints,
  steps_are well_typed calls -> well_typed (KImplies clause hints) ->
  guarantees (run_with_inputs calls Flat.Checker_zero []) (fun '(c, inputs) =>
    guarantees (Flat.Checker_Implies c clause hints) (fun '(_, outcome, _) =>
      outcome = Flat.Accepted -> exists variables clauses f,
        dimacs (file_of calls) variables clauses f /\ ~ satisfiable (map (map encode) f ++ inputs ++ core clause))).

(** * 4. Models and goals *)

(** A model is a sign for each variable. It makes these literals of a formula true. *)
Definition makes_true (signs : list Z) (l : Spec.Literal) :=
  if l <? 0 then Go.item signs (- l) <? 0 else 0 <? Go.item signs l.
Definition true_literals (signs : list Z) (f : Spec.Formula) := filter (makes_true signs) (concat f).

(** If Solves accepts a model, after any calls, then that is a solution of the file. *)
Definition Models_sound := forall calls signs, steps_are well_typed calls ->
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    guarantees (Flat.Checker_Solves c signs) (fun '(solved, _) =>
      solved = true -> exists variables clauses f,
        dimacs (file_of calls) variables clauses f /\ Spec.Solution f (true_literals signs f) = true)).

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

(** * 5. flat refines spec: what refutes the kernel is a refutation *)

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

(** * 6. spec refines flat: every refutation refutes the kernel, given hints *)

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

(** The steps that spec checks: those up to and including the first empty lemma, or none if the
    formula has the empty clause. *)
Fixpoint through_empty_lemma (r : Spec.Proof) : Spec.Proof :=
  match r with
  | [] => []
  | Spec.Build_Step false [] _ as step :: _ => [step]
  | step :: r => step :: through_empty_lemma r
  end.

Definition checked_steps (f : Spec.Formula) (r : Spec.Proof) :=
  if existsb (fun clause => Go.len clause =? 0) f then [] else through_empty_lemma r.

(** [hinted final slots r calls outcomes] says that the calls are all the steps of [r], with hints added.
    They take the clauses in the slots from [slots] to [final], where a free slot is an empty list.
    A lemma goes in the next slot. Its call has the outcome TooFar, zero or more times, and then Accepted. *)
Inductive hinted (final : Spec.Formula) : Spec.Formula -> Spec.Proof -> list kernel_call -> list Flat.Outcome -> Prop :=
| hinted_end : hinted final final [] [] []
| hinted_lemma slots clause w r calls outcomes hints own cases repeats :
    let call := KLemma (Go.len slots) (map encode clause) (encode_witness w) hints own cases in
    hinted final (slots ++ [clause]) r calls outcomes ->
    hinted final slots (Spec.Build_Step false clause w :: r)
      (repeat call (S repeats) ++ calls) (repeat Flat.TooFar repeats ++ Flat.Accepted :: outcomes)
| hinted_deletion front copy back clause w r calls outcomes : same_literals clause copy ->
    hinted final (front ++ [] :: back) r calls outcomes ->
    hinted final (front ++ copy :: back) (Spec.Build_Step true clause w :: r) (KDelete (Go.len front) :: calls) outcomes
| hinted_absent slots clause w r calls outcomes : ~ Exists (same_literals clause) slots ->
    hinted final slots r calls outcomes ->
    hinted final slots (Spec.Build_Step true clause w :: r) calls outcomes.

(** Makes the calls, and lists the outcome of each call of Lemma. *)
Fixpoint kernel_outcomes (calls : list kernel_call) (k : Flat.Kernel) : M (list Flat.Outcome) :=
  match calls with
  | [] => Ok []
  | KLemma slot clause witness hints own cases :: calls =>
    let! '(k, outcome, _) := Flat.Kernel_Lemma k slot clause witness hints own cases in
    let! later := kernel_outcomes calls k in Ok (outcome :: later)
  | call :: calls => let! '(k, _) := run_kernel [call] k [] in kernel_outcomes calls k
  end.

Fixpoint checker_outcomes (calls : list checker_call) (c : Flat.Checker) : M (list Flat.Outcome) :=
  match calls with
  | [] => Ok []
  | CLemma slot clause witness hints own cases :: calls =>
    let! '(c, outcome, _) := Flat.Checker_Lemma c slot clause witness hints own cases in
    let! later := checker_outcomes calls c in Ok (outcome :: later)
  | call :: calls => let! c := run_checker [call] c in checker_outcomes calls c
  end.

(** No clause or witness has more than 2^28 literals, or a variable above 2^28 - 1. The clauses
    of the formula and of the steps have at most 2^31 literals in all, counting one more for each. *)
Definition in_limits (literals : list Spec.Literal) :=
  Go.len literals <= Flat.MaxSize /\ Forall (fun l => Z.abs l <= Flat.MaxVariable) literals.

Definition witness_literals (w : Spec.Witness) :=
  Spec.Witness_True w ++ flat_map (fun m => [Spec.Mapping_From m; Spec.Mapping_To m]) (Spec.Witness_Mappings w).

Definition proof_within_limits (f : Spec.Formula) (r : Spec.Proof) :=
  Forall in_limits f /\
  Forall (fun step => in_limits (Spec.Step_Clause step) /\ in_limits (witness_literals (Spec.Step_Witness step))) r /\
  Go.sum (fun clause => 1 + Go.len clause) (f ++ map Spec.Step_Clause r) <= 2^31.

(** Load takes every clause, and Lemma accepts every lemma that spec checks, even one that is never used.
    The kernel ends refuted, with just the clauses that the steps leave. *)
Definition Spec_refines_flat := forall f r, formulap f -> refutationp r f -> proof_within_limits f r ->
  exists calls outcomes final, hinted final f (checked_steps f r) calls outcomes /\ Forall well_typed calls /\
    let all_calls := map KLoad (map (map encode) f) ++ calls in
    kernel_outcomes all_calls Flat.Kernel_zero = Ok outcomes /\
    guarantees (run_kernel all_calls Flat.Kernel_zero []) (fun '(k, given) =>
      given = map (map encode) f /\ Flat.Kernel_Refuted k = true /\ kernel_clauses k = map (map encode) final).

(** The same holds of a checker that has read a file with the formula. *)
Definition Checker_accepts_refutations := forall lenient chunks variables clauses f r c,
  parse lenient chunks = Ok (c, Flat.NoFault) ->
  dimacs (concat chunks) variables clauses f -> refutationp r f -> proof_within_limits f r ->
  exists calls steps outcomes final, hinted final f (checked_steps f r) steps outcomes /\
    Forall well_typed steps /\ map step_of calls = map Some steps /\
    checker_outcomes calls c = Ok outcomes /\
    guarantees (run_checker calls c) (fun c =>
      Flat.Checker_Refuted c = true /\ checker_clauses c = map (map encode) final).

(** * 7. No call panics *)

Definition returns {A} (code : M A) := exists a, code = Ok a.

(** Every run returns, and then so do Size, Literal and IsBarred. So do Solves and Derives, by their own
    theorems. No other exported function has an operation that can fail. Go may still run out of memory. *)
Definition No_panics :=
  Flat.exported_fallible_readers =
    (Flat.Checker_Derives, Flat.Checker_IsBarred, Flat.Checker_Literal, Flat.Checker_Size, Flat.Checker_Solves,
     Flat.Kernel_IsBarred, Flat.Kernel_Literal, Flat.Kernel_Size) /\
  (forall k l, returns (Flat.Kernel_IsBarred k l)) /\ (forall c l, returns (Flat.Checker_IsBarred c l)) /\
  (forall calls, Forall well_typed calls -> guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, _) =>
    forall slot i, is_slot slot -> returns (Flat.Kernel_Size k slot) /\ returns (Flat.Kernel_Literal k slot i))) /\
  (forall calls, steps_are well_typed calls -> guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    forall slot i, is_slot slot -> returns (Flat.Checker_Size c slot) /\ returns (Flat.Checker_Literal c slot i))).

(** * 8. Memory is in proportion to the arguments

    What is bounded is the sum of the lengths of all slices, between calls. Their spare
    capacity, and the arrays that append leaves behind, are up to Go's runtime. *)

(** A call counts for the literals of its clause and its witness, and 64 more. Hints count for nothing. *)
Definition weight (call : kernel_call) :=
  match call with
  | KLoad clause | KInput _ clause | KImplies clause _ | KStage _ clause => 64 + Go.len clause
  | KLemma _ clause witness _ _ _ => 64 + Go.len clause + 2 * Go.len witness
  | KDelete _ | KConfirm _ _ _ | KCommit => 0
  end.

(** The call uses one of the first so many workers. Every call does, if that is MaxWorkers. *)
Definition within (workers : Z) (call : kernel_call) :=
  match call with KConfirm worker _ _ => worker < workers \/ Flat.MaxWorkers <= workers | _ => True end.

Definition largest_variable (clauses : list (list Flat.Lit)) := fold_right Z.max 0 (map Z.div2 (concat clauses)).

Definition memory_bound (workers weight variable : Z) :=
  Flat.MaxWorkers + 32 * (weight + 1) + (6 + 4 * workers) * (weight + variable + 1).

Definition Kernel_memory := forall workers calls,
  0 <= workers -> Forall well_typed calls -> Forall (within workers) calls ->
  guarantees (run_kernel calls Flat.Kernel_zero []) (fun '(k, given) =>
    Flat.Kernel_total_length k <= memory_bound workers (Go.sum weight calls) (largest_variable given)).

(** A byte may end a clause, and so counts for a call and a literal. End reads one byte. *)
Definition checker_weight (call : checker_call) :=
  match call, step_of call with
  | Feed chunk, _ => 65 * Go.len chunk
  | End, _ => 65
  | _, Some step => weight step
  | _, None => 0
  end.

(** The variables are counted before the [steps]: say, as soon as the file has been read. *)
Definition Checker_memory := forall workers calls steps,
  0 <= workers -> Forall (fun call => step_of call <> None) steps ->
  steps_are well_typed (calls ++ steps) -> steps_are (within workers) (calls ++ steps) ->
  guarantees (run_checker calls Flat.Checker_zero) (fun c =>
    guarantees (run_checker steps c) (fun c' =>
      Flat.Checker_total_length c' <=
        memory_bound workers (Go.sum checker_weight (calls ++ steps)) (Flat.Checker_Variables c))).

(** * 9. Threads

    Calls of Confirm may run at once, if no two share a worker or a lemma. The theorems
    above hold for calls in any order, and these two say that no such call can tell what
    another has done so far. They hold in every state.

    Three things are left to trust. The caller must start the calls after Stage returns,
    wait for them all before any other call, and keep their workers and lemmas apart.
    Go must run a program that has no data race as some interleaving of its goroutines.
    And Confirm must touch no more than it is shown to depend on: to these theorems, a
    read whose value is dropped, or a write of the value that is there, is no access. *)

(** Confirm is some [check] of its own worker's assignment, its own lemma, and the kernel
    without any workers or staged lemmas. It changes that assignment and that lemma's flag. *)
Definition Confirm_is_local := exists check, forall k worker lemma hints,
  Flat.Kernel_Confirm k worker lemma hints =
    match Go.index (Flat.Kernel_workers k) worker, Go.index (Flat.Kernel_staged k) lemma with
    | Ok assignment, Ok staged =>
      let shared := Flat.Kernel_set_staged (Flat.Kernel_set_workers k []) [] in
      let! '(assignment, flag) := check shared assignment staged lemma hints in
      let! workers := Go.update (Flat.Kernel_workers k) worker assignment in
      let! lemmas := Go.update (Flat.Kernel_staged k) lemma (Flat.staged_set_confirmed staged flag) in
      Ok (Flat.Kernel_set_staged (Flat.Kernel_set_workers k workers) lemmas)
    | _, _ => Ok k
    end.

Definition commute {State} (confirm : State -> Z -> Z -> list Flat.Slot -> M State) :=
  forall start final worker lemma hints worker' lemma' hints', worker <> worker' -> lemma <> lemma' ->
    (let! next := confirm start worker lemma hints in confirm next worker' lemma' hints') = Ok final ->
    (let! next := confirm start worker' lemma' hints' in confirm next worker lemma hints) = Ok final.

Definition Confirms_commute := commute Flat.Kernel_Confirm /\ commute Flat.Checker_Confirm.

(** * 10. All of it *)

Definition Everything :=
  Main_theorem /\ Spec_complete /\ Spec_means_what_it_says /\
  Kernel_sound /\ Kernel_cores_sound /\ Steps_preserve_satisfiability /\ Batches_preserve_satisfiability /\
  One_meaning /\ Calls_are_complete /\ Loads_exactly /\ Parser_complete /\ Shows_exactly /\
  Checker_sound /\ Checker_cores_sound /\ Models_sound /\ Goals_sound /\
  Flat_refines_spec /\ Spec_refines_flat /\ Checker_accepts_refutations /\
  No_panics /\ Kernel_memory /\ Checker_memory /\ Confirm_is_local /\ Confirms_commute.
