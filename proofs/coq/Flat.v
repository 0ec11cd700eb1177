(* Generated from the Go package flat by `make prove`. Do not edit. *)

From Lratify Require Import Go.

(** A Lit is a literal: twice its variable, plus one if it is negated. *)
Definition Lit := Z.

(** An assignment is a set of literals taken to be false.

    Invariant: each literal marked in falsity is on the trail. *)
Record assignment :=
  {  assignment_falsity : list Z;
     assignment_trail : list Lit }.

Definition assignment_zero : assignment :=
  {| assignment_falsity := [];
     assignment_trail := [] |}.

Definition assignment_set_falsity (old_ : assignment) (new_ : list Z) : assignment :=
  {| assignment_falsity := new_;
     assignment_trail := assignment_trail old_ |}.

Definition assignment_set_trail (old_ : assignment) (new_ : list Lit) : assignment :=
  {| assignment_falsity := assignment_falsity old_;
     assignment_trail := new_ |}.

(** A stage says which token a Checker expects. *)
Definition stage := Z.

(** A Kernel holds the live clauses and admits a lemma only if its hints justify
    it. The zero Kernel holds none.

    Invariant: if the loaded clauses have a solution, then so do the live ones,
    and refuted is false. *)
Record Kernel :=
  {  Kernel_clauses : list (list Lit);
     Kernel_occurrences : list Z;
     Kernel_incoming : list Lit;
     Kernel_assignment : assignment;
     Kernel_sealed : bool;
     Kernel_refuted : bool }.

Definition Kernel_zero : Kernel :=
  {| Kernel_clauses := [];
     Kernel_occurrences := [];
     Kernel_incoming := [];
     Kernel_assignment := assignment_zero;
     Kernel_sealed := false;
     Kernel_refuted := false |}.

Definition Kernel_set_clauses (old_ : Kernel) (new_ : list (list Lit)) : Kernel :=
  {| Kernel_clauses := new_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_sealed := Kernel_sealed old_;
     Kernel_refuted := Kernel_refuted old_ |}.

Definition Kernel_set_occurrences (old_ : Kernel) (new_ : list Z) : Kernel :=
  {| Kernel_clauses := Kernel_clauses old_;
     Kernel_occurrences := new_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_sealed := Kernel_sealed old_;
     Kernel_refuted := Kernel_refuted old_ |}.

Definition Kernel_set_incoming (old_ : Kernel) (new_ : list Lit) : Kernel :=
  {| Kernel_clauses := Kernel_clauses old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := new_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_sealed := Kernel_sealed old_;
     Kernel_refuted := Kernel_refuted old_ |}.

Definition Kernel_set_assignment (old_ : Kernel) (new_ : assignment) : Kernel :=
  {| Kernel_clauses := Kernel_clauses old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_assignment := new_;
     Kernel_sealed := Kernel_sealed old_;
     Kernel_refuted := Kernel_refuted old_ |}.

Definition Kernel_set_sealed (old_ : Kernel) (new_ : bool) : Kernel :=
  {| Kernel_clauses := Kernel_clauses old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_sealed := new_;
     Kernel_refuted := Kernel_refuted old_ |}.

Definition Kernel_set_refuted (old_ : Kernel) (new_ : bool) : Kernel :=
  {| Kernel_clauses := Kernel_clauses old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_sealed := Kernel_sealed old_;
     Kernel_refuted := new_ |}.

(** A mode says what the bytes since the last token or comment have begun. *)
Definition mode := Z.

(** A tokenizer splits DIMACS text into tokens, a byte at a time, so that it
    cannot matter how the text is cut into chunks. *)
Record tokenizer :=
  {  tokenizer_mode : mode;
     tokenizer_negative : bool;
     tokenizer_magnitude : Z;
     tokenizer_last : Z;
     tokenizer_breaks : Z }.

Definition tokenizer_zero : tokenizer :=
  {| tokenizer_mode := 0;
     tokenizer_negative := false;
     tokenizer_magnitude := 0;
     tokenizer_last := 0;
     tokenizer_breaks := 0 |}.

Definition tokenizer_set_mode (old_ : tokenizer) (new_ : mode) : tokenizer :=
  {| tokenizer_mode := new_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_negative (old_ : tokenizer) (new_ : bool) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := new_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_magnitude (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := new_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_last (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := new_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_breaks (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := new_ |}.

(** A Fault says why bytes are not a DIMACS formula. *)
Definition Fault := Z.

(** A Checker is a Kernel that takes its formula only as DIMACS text. Call Feed
    with the file's bytes, then End, then Lemma and Delete with the steps of a
    proof, and ask Refuted. The zero Checker has read nothing. *)
Record Checker :=
  {  Checker_kernel : Kernel;
     Checker_tokenizer : tokenizer;
     Checker_stage : stage;
     Checker_fault : Fault;
     Checker_lenient : bool;
     Checker_headerLine : Z;
     Checker_variableCount : Z;
     Checker_clauseCount : Z;
     Checker_clause : list Lit }.

Definition Checker_zero : Checker :=
  {| Checker_kernel := Kernel_zero;
     Checker_tokenizer := tokenizer_zero;
     Checker_stage := 0;
     Checker_fault := 0;
     Checker_lenient := false;
     Checker_headerLine := 0;
     Checker_variableCount := 0;
     Checker_clauseCount := 0;
     Checker_clause := [] |}.

Definition Checker_set_kernel (old_ : Checker) (new_ : Kernel) : Checker :=
  {| Checker_kernel := new_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_tokenizer (old_ : Checker) (new_ : tokenizer) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := new_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_stage (old_ : Checker) (new_ : stage) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := new_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_fault (old_ : Checker) (new_ : Fault) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := new_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_lenient (old_ : Checker) (new_ : bool) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := new_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_headerLine (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := new_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_variableCount (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := new_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_clauseCount (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := new_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_clause (old_ : Checker) (new_ : list Lit) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := new_ |}.

(** An Outcome is the kernel's answer to a lemma. *)
Definition Outcome := Z.

(** A Slot is a place for one clause. The formula's clauses take slots 0, 1, ...
    and the caller picks the slot of each lemma. *)
Definition Slot := Z.

(** A token is what a byte completes. *)
Definition token := Z.

(** noLit is no literal: real ones are not negative. *)
Definition noLit : Z := -1.

(** MaxVariable is the largest variable that a formula may use. *)
Definition MaxVariable : Z := 268435455.

Definition wantHeader : Z := 0.

Definition wantVariableCount : Z := 1.

Definition wantClauseCount : Z := 2.

Definition wantLiterals : Z := 3.

(** none: the whole formula is in the kernel *)
Definition loaded : Z := 4.

(** The outcomes. All but Accepted are refusals.
    the hints end with no conflict, and there is no pivot *)
Definition Stalled : Z := 0.

(** the lemma is RUP or RAT *)
Definition Accepted : Z := 1.

(** a hint or candidate names a free slot *)
Definition HintAbsent : Z := 2.

(** a hint has two literals that are not false *)
Definition HintNotUnit : Z := 3.

(** a candidate's hints end with no conflict *)
Definition CaseStalled : Z := 4.

(** the candidates' slots do not rise *)
Definition CaseOutOfOrder : Z := 5.

(** a clause holds the negated pivot and has no case *)
Definition CaseMissing : Z := 6.

(** the formula has not been read to its end *)
Definition NotLoaded : Z := 7.

(** NoSlot names no clause. *)
Definition NoSlot : Z := 4294967295.

(** longClause is the length above which a deleted clause gives up its buffer.
    Shorter buffers are kept for the slot's next clause. *)
Definition longClause : Z := 64.

(** The faults. *)
Definition NoFault : Z := 0.

(** the last byte cannot stand there *)
Definition StrayByte : Z := 1.

(** a lone carriage return, which may or may not end the comment *)
Definition ReturnInComment : Z := 2.

(** more than 18 significant digits *)
Definition NumberTooLong : Z := 3.

(** '-0' *)
Definition NegativeZero : Z := 4.

(** no 'p cnf' before the clauses *)
Definition NoHeader : Z := 5.

(** the header is not 'p cnf VARIABLES CLAUSES' on a line of its own *)
Definition BadHeader : Z := 6.

(** another 'p cnf' *)
Definition SecondHeader : Z := 7.

(** a variable above the header's bound *)
Definition BeyondHeader : Z := 8.

(** more clauses than the header says *)
Definition TooManyClauses : Z := 9.

(** fewer clauses than the header says *)
Definition TooFewClauses : Z := 10.

(** the last clause has no 0 *)
Definition OpenClause : Z := 11.

(** a variable above MaxVariable *)
Definition VariableTooLarge : Z := 12.

(** no slot is left *)
Definition KernelFull : Z := 13.

Definition noToken : Z := 0.

(** 'p cnf' *)
Definition headerToken : Z := 1.

(** a decimal integer *)
Definition numberToken : Z := 2.

(** nothing *)
Definition between : Z := 0.

(** 'c' and the rest of its line *)
Definition inComment : Z := 1.

(** digits, perhaps after '-' *)
Definition inNumber : Z := 2.

Definition afterMinus : Z := 3.

Definition afterP : Z := 4.

(** 'p' and white space *)
Definition beforeCNF : Z := 5.

Definition afterC : Z := 6.

Definition afterCN : Z := 7.

Definition afterCNF : Z := 8.

(** '%' and all that follows *)
Definition inTrailer : Z := 9.

(** fullMagnitude is the least number that may not take another digit. *)
Definition fullMagnitude : Z := 100000000000000000.

(** grow makes room for more literals, none of them false. *)
Definition assignment_grow (a : assignment) (more : Z) : M assignment :=
  let! zeros_1 := Go.make 0 more in
  let a := assignment_set_falsity a (assignment_falsity a ++ zeros_1) in
  Ok a.

(** falsify takes l to be false. *)
Definition assignment_falsify (a : assignment) (l : Lit) : M assignment :=
  let! item_1 := Go.index (assignment_falsity a) l in
  if item_1 =? 0 then
    let! updated_2 := Go.update (assignment_falsity a) l (-1) in
    let a := assignment_set_falsity a updated_2 in
    let a := assignment_set_trail a (assignment_trail a ++ [l]) in
    Ok a
  else
  Ok a.

(** Not returns the negation of l. *)
Definition Lit_Not (l : Lit) : Lit :=
  Z.lxor l 1.

(** The loop of assignment_assumeFalse, and what follows it. *)
Fixpoint assignment_assumeFalse_loop (todo_ : list Lit) (a : assignment) (except : Lit) : M (assignment * bool) :=
  match todo_ with
  | l :: todo_ =>
    if l =? except then assignment_assumeFalse_loop todo_ a except else
    let! item_1 := Go.index (assignment_falsity a) (Lit_Not l) in
    if negb (item_1 =? 0) then Ok (a, true) else
    let! a := assignment_falsify a l in
    assignment_assumeFalse_loop todo_ a except
  | [] =>
    Ok (a, false)
  end.

(** assumeFalse falsifies the clause, except for one literal. It stops and
    returns true at a contradiction: a literal whose negation is false as well. *)
Definition assignment_assumeFalse (a : assignment) (clause : list Lit) (except : Lit) : M (assignment * bool) :=
  assignment_assumeFalse_loop clause a except.

(** The loop of assignment_backtrack, and what follows it. *)
Fixpoint assignment_backtrack_loop (todo_ : list Lit) (a : assignment) (keep : Z) : M assignment :=
  match todo_ with
  | l :: todo_ =>
    let! updated_2 := Go.update (assignment_falsity a) l 0 in
    let a := assignment_set_falsity a updated_2 in
    assignment_backtrack_loop todo_ a keep
  | [] =>
    let! shortened_3 := Go.truncate (assignment_trail a) keep in
    let a := assignment_set_trail a shortened_3 in
    Ok a
  end.

(** backtrack forgets all but the oldest keep literals. *)
Definition assignment_backtrack (a : assignment) (keep : Z) : M assignment :=
  let! rest_1 := Go.from (assignment_trail a) keep in
  assignment_backtrack_loop rest_1 a keep.

(** The loop of assignment_remaining, and what follows it. *)
Fixpoint assignment_remaining_loop (todo_ : list Lit) (a : assignment) (some : Lit) (every : Lit) : M (Lit * Lit) :=
  match todo_ with
  | l :: todo_ =>
    let! item_1 := Go.index (assignment_falsity a) l in
    let mask := item_1 in
    let some := Z.lor some (Z.ldiff l mask) in
    let every := Z.land every (Z.lor l mask) in
    assignment_remaining_loop todo_ a some every
  | [] =>
    Ok (some, every)
  end.

(** remaining returns the bits that are set in some, and in every, literal of the
    clause that is not false. If there is none, every is negative. If the two are
    equal, that is the only one, however often it is repeated.

    Masks stand in for a branch on each literal, which would be mispredicted. *)
Definition assignment_remaining (a : assignment) (clause : list Lit) : M (Lit * Lit) :=
  let some := 0 in
  let every := (-1) in
  assignment_remaining_loop clause a some every.

(** IgnoreCounts makes the Checker take the clauses as they are, whatever numbers
    the header gives. *)
Definition Checker_IgnoreCounts (c : Checker) : Checker :=
  let c := Checker_set_lenient c true in
  c.

(** isDigit reports whether b is a decimal digit. *)
Definition isDigit (b : Z) : bool :=
  (48 (* '0' *) <=? b) && (b <=? 57 (* '9' *)).

(** isSpace reports whether b is a space, a tab, or a line or page break. *)
Definition isSpace (b : Z) : bool :=
  (b =? 32 (* ' ' *)) || ((9 (* '\t' *) <=? b) && (b <=? 13 (* '\r' *))).

(** continueNumber reads a byte that follows a digit or a minus sign. *)
Definition tokenizer_continueNumber (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if isDigit b then
    if tokenizer_magnitude t >=? fullMagnitude then (t, noToken, NumberTooLong) else
    let t := tokenizer_set_mode t inNumber in
    let t := tokenizer_set_magnitude t (Go.int64 (Go.int64 (10 * tokenizer_magnitude t) + Go.uint8 (b - 48 (* '0' *)))) in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterMinus) || negb (isSpace b) then (t, noToken, StrayByte) else
  if tokenizer_negative t && (tokenizer_magnitude t =? 0) then (t, noToken, NegativeZero) else
  let t := tokenizer_set_mode t between in
  (t, numberToken, NoFault).

(** begin reads a byte that is outside any token or comment. *)
Definition tokenizer_begin (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if isDigit b then
    let t := tokenizer_set_mode t inNumber in
    let t := tokenizer_set_negative t false in
    let t := tokenizer_set_magnitude t (Go.uint8 (b - 48 (* '0' *))) in
    (t, noToken, NoFault)
  else
  if b =? 45 (* '-' *) then
    let t := tokenizer_set_mode t afterMinus in
    let t := tokenizer_set_negative t true in
    let t := tokenizer_set_magnitude t 0 in
    (t, noToken, NoFault)
  else
  if b =? 99 (* 'c' *) then
    let t := tokenizer_set_mode t inComment in
    (t, noToken, NoFault)
  else
  if b =? 112 (* 'p' *) then
    let t := tokenizer_set_mode t afterP in
    (t, noToken, NoFault)
  else
  if b =? 37 (* '%' *) then
    let t := tokenizer_set_mode t inTrailer in
    (t, noToken, NoFault)
  else
  if negb (isSpace b) then (t, noToken, StrayByte) else
  (t, noToken, NoFault).

(** continueHeader reads a byte of 'p cnf', or the white space after it. *)
Definition tokenizer_continueHeader (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if ((tokenizer_mode t =? afterP) || (tokenizer_mode t =? beforeCNF)) && isSpace b then
    let t := tokenizer_set_mode t beforeCNF in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? beforeCNF) && (b =? 99 (* 'c' *)) then
    let t := tokenizer_set_mode t afterC in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterC) && (b =? 110 (* 'n' *)) then
    let t := tokenizer_set_mode t afterCN in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterCN) && (b =? 102 (* 'f' *)) then
    let t := tokenizer_set_mode t afterCNF in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterCNF) && isSpace b then
    let t := tokenizer_set_mode t between in
    (t, headerToken, NoFault)
  else
  (t, noToken, BadHeader).

(** next reads one byte. A token is complete at the white space that follows it. *)
Definition tokenizer_next (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  let loneReturn := ((tokenizer_last t =? 13 (* '\r' *)) && negb (b =? 10 (* '\n' *))) && negb (b =? 13 (* '\r' *)) in
  let t :=
    if (tokenizer_last t =? 10 (* '\n' *)) || loneReturn then
      let t := tokenizer_set_breaks t (Go.int64 (tokenizer_breaks t + 1)) in
      t
    else
    t in
  let t := tokenizer_set_last t b in
  if (tokenizer_mode t =? inNumber) || (tokenizer_mode t =? afterMinus) then
    let '(t, result_1, result_2) := tokenizer_continueNumber t b in
    (t, result_1, result_2)
  else
  if tokenizer_mode t =? between then
    let '(t, result_3, result_4) := tokenizer_begin t b in
    (t, result_3, result_4)
  else
  if tokenizer_mode t =? inComment then
    if loneReturn then (t, noToken, ReturnInComment) else
    let t :=
      if b =? 10 (* '\n' *) then
        let t := tokenizer_set_mode t between in
        t
      else
      t in
    (t, noToken, NoFault)
  else
  if tokenizer_mode t =? inTrailer then (t, noToken, NoFault) else
  let '(t, result_5, result_6) := tokenizer_continueHeader t b in
  (t, result_5, result_6).

(** Line returns the line of the last byte read, counting from 1. *)
Definition Checker_Line (c : Checker) : Z :=
  Go.int64 (tokenizer_breaks (Checker_tokenizer c) + 1).

(** Slots returns the number of slots, free ones included. *)
Definition Kernel_Slots (k : Kernel) : Z :=
  Go.len (Kernel_clauses k).

(** The loop of Kernel_receive, and what follows it. *)
Fixpoint Kernel_receive_loop (todo_ : list Lit) (k : Kernel) : M Kernel :=
  match todo_ with
  | l :: todo_ =>
    if l >=? Go.len (Kernel_occurrences k) then
      let missing := Go.int64 (Go.int64 (Z.lor l 1 + 1) - Go.len (Kernel_occurrences k)) in
      let! zeros_1 := Go.make 0 missing in
      let k := Kernel_set_occurrences k (Kernel_occurrences k ++ zeros_1) in
      let! assignment_2 := assignment_grow (Kernel_assignment k) missing in
      let k := Kernel_set_assignment k assignment_2 in
      Kernel_receive_loop todo_ k
    else
    Kernel_receive_loop todo_ k
  | [] =>
    Ok k
  end.

(** receive copies the clause, so that what is checked is what is stored, and
    makes room for its variables. *)
Definition Kernel_receive (k : Kernel) (clause : list Lit) : M Kernel :=
  let k := Kernel_set_incoming k clause in
  Kernel_receive_loop (Kernel_incoming k) k.

(** The loop of Kernel_Delete, and what follows it. *)
Fixpoint Kernel_Delete_loop (todo_ : list Lit) (k : Kernel) (slot : Slot) : M Kernel :=
  match todo_ with
  | l :: todo_ =>
    let! item_2 := Go.index (Kernel_occurrences k) l in
    let! updated_3 := Go.update (Kernel_occurrences k) l (Go.uint32 (item_2 - 1)) in
    let k := Kernel_set_occurrences k updated_3 in
    Kernel_Delete_loop todo_ k slot
  | [] =>
    let! item_4 := Go.index (Kernel_clauses k) slot in
    if Go.len item_4 >? longClause then
      let! updated_5 := Go.update (Kernel_clauses k) slot [] in
      let k := Kernel_set_clauses k updated_5 in
      Ok k
    else
    let! item_6 := Go.index (Kernel_clauses k) slot in
    let! shortened_7 := Go.truncate item_6 0 in
    let! updated_8 := Go.update (Kernel_clauses k) slot shortened_7 in
    let k := Kernel_set_clauses k updated_8 in
    Ok k
  end.

(** Delete frees the slot. It does nothing if the slot is free. *)
Definition Kernel_Delete (k : Kernel) (slot : Slot) : M Kernel :=
  if slot >=? Go.len (Kernel_clauses k) then Ok k else
  let! item_1 := Go.index (Kernel_clauses k) slot in
  Kernel_Delete_loop item_1 k slot.

(** The loop of Kernel_admit, and what follows it. *)
Fixpoint Kernel_admit_loop (todo_ : list Lit) (k : Kernel) (slot : Slot) : M Kernel :=
  match todo_ with
  | l :: todo_ =>
    let! _ :=
      let! item_2 := Go.index (Kernel_occurrences k) l in
      if item_2 =? 4294967295 then Panic else
      Ok tt in
    let! item_3 := Go.index (Kernel_occurrences k) l in
    let! updated_4 := Go.update (Kernel_occurrences k) l (Go.uint32 (item_3 + 1)) in
    let k := Kernel_set_occurrences k updated_4 in
    Kernel_admit_loop todo_ k slot
  | [] =>
    let! updated_5 := Go.update (Kernel_clauses k) slot (Kernel_incoming k) in
    let k := Kernel_set_clauses k updated_5 in
    if Go.len (Kernel_incoming k) =? 0 then
      let k := Kernel_set_refuted k true in
      Ok k
    else
    Ok k
  end.

(** admit makes the incoming clause live. *)
Definition Kernel_admit (k : Kernel) (slot : Slot) : M Kernel :=
  let! k :=
    if slot >=? Go.len (Kernel_clauses k) then
      let! zeros_1 := Go.make [] (Go.int64 (Go.int64 (slot + 1) - Go.len (Kernel_clauses k))) in
      let k := Kernel_set_clauses k (Kernel_clauses k ++ zeros_1) in
      Ok k
    else
    Ok k in
  let! k := Kernel_Delete k slot in
  Kernel_admit_loop (Kernel_incoming k) k slot.

(** Load adds a clause of the formula in the next slot. It refuses once Lemma has
    been called, as a RAT lemma is only valid for the clauses that came before it. *)
Definition Kernel_Load (k : Kernel) (clause : list Lit) : M (Kernel * bool) :=
  if Kernel_sealed k || (Go.len (Kernel_clauses k) >=? 4294967295) then Ok (k, false) else
  let! k := Kernel_receive k clause in
  let! k := Kernel_admit k (Go.uint32 (Go.len (Kernel_clauses k))) in
  Ok (k, true).

(** readLiteral takes a literal, or the 0 that ends a clause. *)
Definition Checker_readLiteral (c : Checker) (n : Z) : M (Checker * Fault) :=
  if Checker_Line c =? Checker_headerLine c then Ok (c, BadHeader) else
  if negb (Checker_lenient c) && ((n >? Checker_variableCount c) || (Go.negate64 n >? Checker_variableCount c)) then Ok (c, BeyondHeader) else
  if negb (Checker_lenient c) && (Kernel_Slots (Checker_kernel c) >=? Checker_clauseCount c) then Ok (c, TooManyClauses) else
  if (n >? MaxVariable) || (n <? (-268435455)) then Ok (c, VariableTooLarge) else
  if n >? 0 then
    let c := Checker_set_clause c (Checker_clause c ++ [Go.int32 (Go.int64 (2 * n))]) in
    Ok (c, NoFault)
  else
  if n <? 0 then
    let c := Checker_set_clause c (Checker_clause c ++ [Go.int32 (Go.int64 (1 - Go.int64 (2 * n)))]) in
    Ok (c, NoFault)
  else
  let! '(Kernel_2, result_1) := Kernel_Load (Checker_kernel c) (Checker_clause c) in
  let c := Checker_set_kernel c Kernel_2 in
  if negb result_1 then Ok (c, KernelFull) else
  let! shortened_3 := Go.truncate (Checker_clause c) 0 in
  let c := Checker_set_clause c shortened_3 in
  Ok (c, NoFault).

(** number returns the last number begun. *)
Definition tokenizer_number (t : tokenizer) : Z :=
  if tokenizer_negative t then Go.negate64 (tokenizer_magnitude t) else
  tokenizer_magnitude t.

(** readCount takes a number of the header. Were the header allowed to run over
    lines, one that lacks a count would swallow the first literal. *)
Definition Checker_readCount (c : Checker) (n : Z) : Checker * Fault :=
  if Checker_stage c =? wantHeader then (c, NoHeader) else
  if (n <? 0) || negb (Checker_Line c =? Checker_headerLine c) then (c, BadHeader) else
  if Checker_stage c =? wantVariableCount then
    let c := Checker_set_stage c wantClauseCount in
    let c := Checker_set_variableCount c n in
    (c, NoFault)
  else
  let c := Checker_set_stage c wantLiterals in
  let c := Checker_set_clauseCount c n in
  (c, NoFault).

(** read takes one byte, and the token that it completes. *)
Definition Checker_read (c : Checker) (b : Z) : M (Checker * Fault) :=
  let '(tokenizer_1, found, fault) := tokenizer_next (Checker_tokenizer c) b in
  let c := Checker_set_tokenizer c tokenizer_1 in
  if found =? noToken then Ok (c, fault) else
  if (found =? headerToken) && (Checker_stage c =? wantHeader) then
    let c := Checker_set_stage c wantVariableCount in
    let c := Checker_set_headerLine c (Checker_Line c) in
    Ok (c, NoFault)
  else
  if found =? headerToken then Ok (c, SecondHeader) else
  if Checker_stage c =? wantLiterals then
    let! '(c, result_2) := Checker_readLiteral c (tokenizer_number (Checker_tokenizer c)) in
    Ok (c, result_2)
  else
  let '(c, result_3) := Checker_readCount c (tokenizer_number (Checker_tokenizer c)) in
  Ok (c, result_3).

(** The loop of Checker_Feed, and what follows it. *)
Fixpoint Checker_Feed_loop (todo_ : list Z) (c : Checker) : M (Checker * Fault) :=
  match todo_ with
  | b :: todo_ =>
    if negb (Checker_fault c =? NoFault) then Ok (c, Checker_fault c) else
    let! '(c, result_1) := Checker_read c b in
    let c := Checker_set_fault c result_1 in
    Checker_Feed_loop todo_ c
  | [] =>
    Ok (c, Checker_fault c)
  end.

(** Feed reads more of the file. It does nothing after a fault, or after End. *)
Definition Checker_Feed (c : Checker) (chunk : list Z) : M (Checker * Fault) :=
  if Checker_stage c =? loaded then Ok (c, NoFault) else
  Checker_Feed_loop chunk c.

(** finish reads a line break, in case the file lacks its last, and checks that
    nothing is left open. *)
Definition Checker_finish (c : Checker) : M (Checker * Fault) :=
  let c := Checker_set_tokenizer c (tokenizer_set_last (Checker_tokenizer c) 32 (* ' ' *)) in
  let! '(c, result_1) := Checker_read c 10 (* '\n' *) in
  let fault := result_1 in
  if negb (fault =? NoFault) then Ok (c, fault) else
  if Checker_stage c =? wantHeader then Ok (c, NoHeader) else
  if negb (Checker_stage c =? wantLiterals) || (tokenizer_mode (Checker_tokenizer c) =? beforeCNF) then Ok (c, BadHeader) else
  if Go.len (Checker_clause c) >? 0 then Ok (c, OpenClause) else
  if negb (Checker_lenient c) && (Kernel_Slots (Checker_kernel c) <? Checker_clauseCount c) then Ok (c, TooFewClauses) else
  let c := Checker_set_stage c loaded in
  Ok (c, NoFault).

(** End says that the whole file has been fed. *)
Definition Checker_End (c : Checker) : M (Checker * Fault) :=
  if (Checker_stage c =? loaded) || negb (Checker_fault c =? NoFault) then Ok (c, Checker_fault c) else
  let! '(c, result_1) := Checker_finish c in
  let c := Checker_set_fault c result_1 in
  Ok (c, Checker_fault c).

(** Size returns the length of the clause in the slot, or 0 if it is free. *)
Definition Kernel_Size (k : Kernel) (slot : Slot) : M Z :=
  if slot >=? Go.len (Kernel_clauses k) then Ok 0 else
  let! item_1 := Go.index (Kernel_clauses k) slot in
  Ok (Go.len item_1).

(** The loop of Kernel_touch, and what follows it. *)
Fixpoint Kernel_touch_loop (todo_ : list Slot) (k : Kernel) (bits : Lit) : M Lit :=
  match todo_ with
  | hint :: todo_ =>
    let! result_1 := Kernel_Size k hint in
    if result_1 >? 0 then
      let! item_2 := Go.index (Kernel_clauses k) hint in
      let! item_3 := Go.index item_2 0 in
      let bits := Z.lor bits item_3 in
      Kernel_touch_loop todo_ k bits
    else
    Kernel_touch_loop todo_ k bits
  | [] =>
    Ok bits
  end.

(** touch reads the start of each hinted clause, so that their cache misses
    overlap. Its result means nothing, but without one the reads would be dropped. *)
Definition Kernel_touch (k : Kernel) (hints : list Slot) : M Lit :=
  let bits := 0 in
  Kernel_touch_loop hints k bits.

(** The loop of Kernel_refute, and what follows it. *)
Fixpoint Kernel_refute_loop (todo_ : list Slot) (k : Kernel) : M (Kernel * Outcome * Slot) :=
  match todo_ with
  | hint :: todo_ =>
    let! result_4 := Kernel_Size k hint in
    if result_4 =? 0 then Ok (k, HintAbsent, hint) else
    let! item_5 := Go.index (Kernel_clauses k) hint in
    let! '(some, every) := assignment_remaining (Kernel_assignment k) item_5 in
    if every <? 0 then Ok (k, Accepted, NoSlot) else
    if negb (some =? every) then Ok (k, HintNotUnit, hint) else
    let! assignment_6 := assignment_falsify (Kernel_assignment k) (Lit_Not some) in
    let k := Kernel_set_assignment k assignment_6 in
    Kernel_refute_loop todo_ k
  | [] =>
    Ok (k, Stalled, NoSlot)
  end.

(** refute assumes the clause false, except for one literal, and follows the
    hints. It returns Accepted if that ends in a conflict. *)
Definition Kernel_refute (k : Kernel) (clause : list Lit) (except : Lit) (hints : list Slot) : M (Kernel * Outcome * Slot) :=
  let! result_1 := Kernel_touch k hints in
  let! '(assignment_3, result_2) := assignment_assumeFalse (Kernel_assignment k) clause except in
  let k := Kernel_set_assignment k assignment_3 in
  if result_2 then Ok (k, Accepted, NoSlot) else
  Kernel_refute_loop hints k.

(** The loop of count, and what follows it. *)
Fixpoint count_loop (todo_ : list Lit) (wanted : Lit) (found : Z) : Z :=
  match todo_ with
  | l :: todo_ =>
    if l =? wanted then
      let found := Go.uint32 (found + 1) in
      count_loop todo_ wanted found
    else
    count_loop todo_ wanted found
  | [] =>
    found
  end.

(** count returns how often wanted stands in the clause. *)
Definition count (clause : list Lit) (wanted : Lit) : Z :=
  let found := 0 in
  count_loop clause wanted found.

(** The loop of Kernel_refuteCases, and what follows it. *)
Fixpoint Kernel_refuteCases_loop (todo_ : list (list Slot)) (k : Kernel) (clash : Lit) (shared : Z) (unseen : Z) (previous : Z) : M (Kernel * Outcome * Slot) :=
  match todo_ with
  | group :: todo_ =>
    let! item_2 := Go.index group 0 in
    let candidate := item_2 in
    let! result_3 := Kernel_Size k candidate in
    if result_3 =? 0 then Ok (k, HintAbsent, candidate) else
    if candidate <=? previous then Ok (k, CaseOutOfOrder, candidate) else
    let! item_4 := Go.index (Kernel_clauses k) candidate in
    let! rest_5 := Go.from group 1 in
    let! '(k, outcome, culprit) := Kernel_refute k item_4 clash rest_5 in
    if outcome =? Stalled then Ok (k, CaseStalled, candidate) else
    if negb (outcome =? Accepted) then Ok (k, outcome, culprit) else
    let! assignment_6 := assignment_backtrack (Kernel_assignment k) shared in
    let k := Kernel_set_assignment k assignment_6 in
    let! item_7 := Go.index (Kernel_clauses k) candidate in
    let unseen := Go.uint32 (unseen - count item_7 clash) in
    let previous := candidate in
    Kernel_refuteCases_loop todo_ k clash shared unseen previous
  | [] =>
    if negb (unseen =? 0) then Ok (k, CaseMissing, NoSlot) else
    Ok (k, Accepted, NoSlot)
  end.

(** refuteCases checks that every clause that holds clash, the negated pivot, has
    a case that ends in a conflict. It need not search for such clauses: if
    distinct candidates use up the count of clash, there is no other. *)
Definition Kernel_refuteCases (k : Kernel) (clash : Lit) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let shared := Go.len (assignment_trail (Kernel_assignment k)) in
  let! item_1 := Go.index (Kernel_occurrences k) clash in
  let unseen := item_1 in
  let previous := (-1) in
  Kernel_refuteCases_loop cases k clash shared unseen previous.

(** justify checks the incoming clause by RUP and, if the hints stall, by RAT. *)
Definition Kernel_justify (k : Kernel) (hints : list Slot) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let! assignment_1 := assignment_backtrack (Kernel_assignment k) 0 in
  let k := Kernel_set_assignment k assignment_1 in
  let! '(k, outcome, culprit) := Kernel_refute k (Kernel_incoming k) noLit hints in
  if negb (outcome =? Stalled) || (Go.len (Kernel_incoming k) =? 0) then Ok (k, outcome, culprit) else
  let! item_2 := Go.index (Kernel_incoming k) 0 in
  let! '(k, result_3, result_4) := Kernel_refuteCases k (Lit_Not item_2) cases in
  Ok (k, result_3, result_4).

(** Lemma checks a clause and, if the outcome is Accepted, puts it in the slot in
    place of whatever was there. Otherwise the live clauses stay as they were,
    and the second result is the clause to blame, or NoSlot.

    With the clause assumed false, each hint must be a unit, until one is a
    conflict. Failing a conflict the clause must be RAT on its first literal.
    Then there is a case for each clause that holds the negated pivot, in rising
    order of slots: that candidate, then hints that lead on to a conflict. *)
Definition Kernel_Lemma (k : Kernel) (slot : Slot) (clause : list Lit) (hints : list Slot) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let k := Kernel_set_sealed k true in
  let! k := Kernel_receive k clause in
  let! '(k, outcome, culprit) := Kernel_justify k hints cases in
  let! k :=
    if outcome =? Accepted then
      let! k := Kernel_admit k slot in
      Ok k
    else
    Ok k in
  Ok (k, outcome, culprit).

(** Lemma is [Kernel.Lemma], once End has succeeded. *)
Definition Checker_Lemma (c : Checker) (slot : Slot) (clause : list Lit) (hints : list Slot) (cases : list (list Slot)) : M (Checker * Outcome * Slot) :=
  if negb (Checker_stage c =? loaded) then Ok (c, NotLoaded, NoSlot) else
  let! '(Kernel_3, result_1, result_2) := Kernel_Lemma (Checker_kernel c) slot clause hints cases in
  let c := Checker_set_kernel c Kernel_3 in
  Ok (c, result_1, result_2).

(** Delete is [Kernel.Delete], once End has succeeded. *)
Definition Checker_Delete (c : Checker) (slot : Slot) : M Checker :=
  if Checker_stage c =? loaded then
    let! Kernel_1 := Kernel_Delete (Checker_kernel c) slot in
    let c := Checker_set_kernel c Kernel_1 in
    Ok c
  else
  Ok c.

(** Refuted reports whether the loaded clauses have been shown unsatisfiable. *)
Definition Kernel_Refuted (k : Kernel) : bool :=
  Kernel_refuted k.

(** Refuted reports whether the file is a DIMACS formula that has been shown
    unsatisfiable. *)
Definition Checker_Refuted (c : Checker) : bool :=
  (Checker_stage c =? loaded) && Kernel_Refuted (Checker_kernel c).

(** Slots is [Kernel.Slots]. *)
Definition Checker_Slots (c : Checker) : Z :=
  Kernel_Slots (Checker_kernel c).

(** Size is [Kernel.Size]. *)
Definition Checker_Size (c : Checker) (slot : Slot) : M Z :=
  let! result_1 := Kernel_Size (Checker_kernel c) slot in
  Ok result_1.

(** Literal returns literal i of the clause in the slot. *)
Definition Kernel_Literal (k : Kernel) (slot : Slot) (i : Z) : M Lit :=
  let! item_1 := Go.index (Kernel_clauses k) slot in
  let! item_2 := Go.index item_1 i in
  Ok item_2.

(** Literal is [Kernel.Literal]. *)
Definition Checker_Literal (c : Checker) (slot : Slot) (i : Z) : M Lit :=
  let! result_1 := Kernel_Literal (Checker_kernel c) slot i in
  Ok result_1.

(** Variables returns the largest variable that the kernel has been given. *)
Definition Checker_Variables (c : Checker) : Z :=
  if Go.len (Kernel_occurrences (Checker_kernel c)) =? 0 then 0 else
  Z.shiftr (Go.int64 (Go.len (Kernel_occurrences (Checker_kernel c)) - 1)) 1.

(** Header returns the counts of variables and clauses that the header gives. *)
Definition Checker_Header (c : Checker) : Z * Z :=
  (Checker_variableCount c, Checker_clauseCount c).

(** Last returns the last byte and the last number read, to describe a fault. *)
Definition Checker_Last (c : Checker) : Z * Z :=
  (tokenizer_last (Checker_tokenizer c), tokenizer_number (Checker_tokenizer c)).

(** LitOf returns the literal that files write as n. *)
Definition LitOf (n : Z) : Lit :=
  if n <? 0 then Go.int32 (1 - Go.int32 (2 * n)) else
  Go.int32 (2 * n).

(** Number returns the literal as files write it. *)
Definition Lit_Number (l : Lit) : Z :=
  Go.int32 (Z.shiftr l 1 * Go.int32 (1 - Go.int32 (2 * Z.land l 1))).

(** The exported structs. *)
Definition exported_structs :=
  (Checker,
   Kernel).

(** The exported methods, of any type, that may change their receiver. *)
Definition exported_writers :=
  (Checker_Delete,
   Checker_End,
   Checker_Feed,
   Checker_IgnoreCounts,
   Checker_Lemma,
   Kernel_Delete,
   Kernel_Lemma,
   Kernel_Load).
