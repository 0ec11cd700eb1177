(** The premises of Parser_complete can be met, and both sides of its conclusion occur. *)

From Coq Require Import String Lia.
From Lratify Require Import Go Theorems Examples.
From Lratify Require ParserComplete.

Definition tab := [9].
Definition cr := [13].
Definition crlf := [13; 10].

(** It has tabs, both kinds of carriage return, comments, a leading zero, a clause across lines, and a trailer. *)
Definition untidy : list Z :=
  bytes "c top" ++ crlf ++
  bytes "p" ++ tab ++ bytes "cnf 3" ++ tab ++ bytes "2" ++ cr ++
  bytes "1 -02 c 0" ++ crlf ++
  tab ++ bytes "0 3 0" ++ crlf ++
  bytes "%" ++ crlf ++ bytes "0".
Definition untidy_clauses : Spec.Formula := [[1; -2]; [3]].

Ltac is_so := solve [discriminate | repeat apply Forall_cons; try apply Forall_nil; unfold space, digit; cbn; lia].
Ltac by_rule rule := apply rule; [is_so..|].

Example untidy_is_dimacs : dimacs untidy 3 2 untidy_clauses.
Proof.
  split; [|cbn; lia].
  by_rule (at_comment (bytes " top") 1).
  by_rule (at_header tab 32). by_rule (at_digit 51 [] 9). by_rule (at_digit 50 [] 13).
  by_rule (at_digit 49 [] 32). by_rule (at_minus [48; 50] 32). by_rule (at_comment (bytes " 0") 1).
  by_rule (at_space 9). by_rule (at_digit 48 [] 32). by_rule (at_digit 51 [] 32). by_rule (at_digit 48 [] 13).
  by_rule (at_space 10). apply at_percent.
Qed.

Example untidy_is_file_within_limits : file_within_limits untidy 3 2 untidy_clauses /\ counts_hold 3 2 untidy_clauses.
Proof. repeat constructor; discriminate. Qed.

Definition fault_of lenient chunks := let! '(_, fault) := parse lenient chunks in Ok fault.

(** The theorem, for a file in one chunk whose fault is known. *)
Lemma own_line_by_fault file variables clauses f fault :
  dimacs file variables clauses f -> file_within_limits file variables clauses f -> fault_of true [file] = Ok fault ->
  fault = Flat.NoFault <-> header_on_own_line file variables clauses.
Proof.
  pose proof (ParserComplete.parsing_complete true [file] variables clauses f) as complete.
  cbn [List.concat] in complete. rewrite app_nil_r in complete. intros grammar limits. unfold fault_of.
  specialize (complete grammar limits ltac:(discriminate)).
  destruct (parse true [file]) as [[c found]| |]; [|easy..]. intros [= <-]. apply complete.
Qed.

Example untidy_header_has_its_line : header_on_own_line untidy 3 2.
Proof.
  apply (own_line_by_fault _ _ _ _ Flat.NoFault untidy_is_dimacs); [apply untidy_is_file_within_limits|now vm_compute|easy].
Qed.

Example untidy_loads_however_cut chunks : List.concat chunks = untidy ->
  guarantees (parse false chunks) (fun '(_, fault) => fault = Flat.NoFault) /\
  every_feed_succeeds chunks (new_checker false).
Proof.
  intros whole. pose proof (ParserComplete.parsing_complete false chunks 3 2 untidy_clauses) as complete.
  rewrite whole in complete. destruct untidy_is_file_within_limits as [limits counts].
  specialize (complete untidy_is_dimacs limits (fun _ => counts)).
  destruct (parse false chunks) as [[c fault]| |]; [|easy..].
  pose proof untidy_header_has_its_line. cbn [guarantees] in *. tauto.
Qed.

Example a_feed_can_fail : ~ every_feed_succeeds [bytes "p cnf 1 1"; bytes " 1 "] (new_checker false).
Proof. vm_compute. now intros (_ & ? & _). Qed.

Example clause_on_the_header_line : ~ header_on_own_line (bytes "p cnf 10 1 -010 0") 10 1.
Proof.
  rewrite <- (own_line_by_fault _ _ _ _ Flat.BadHeader file_has_its_meaning);
    [discriminate|repeat constructor; discriminate|now vm_compute].
Qed.
