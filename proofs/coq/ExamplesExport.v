(** An exported instance's premise can be met, and the evaluator refuses what it should. *)

From Coq Require Import Strings.Byte.
From Lratify Require Import Go.
From Lratify Require Import Evaluator.
From Lratify Require Dimacs CertifyFile.
Open Scope proof_scope.

Definition bytes (t : text) := map (fun b => Z.of_N (Byte.to_N b)) (unpack t).

(** The first clause has four literals, and tabs between them. *)
Definition file := bytes "p cnf 2 4
1	2	1	2	0
1 -2 0
-1 2 0
-1 -2 0
".

(** Slot 4 takes the unit 1, which is written 2, by the hints 0 and 1. The empty clause follows by 4, 2 and 3. *)
Example file_is_refuted : CertifyFile.unsatisfiable_file file.
Proof. apply (CertifyFile.certify_file _ [["!,,4,2,01!,,5,,423"]]). now vm_compute. Qed.

Example hint_must_be_a_unit : CertifyFile.file_refuted file [["!,,5,,023"]] = false.
Proof. now vm_compute. Qed.

Example freed_clause_is_no_hint : CertifyFile.file_refuted file [["!,,4,2,01!,2,5,,423"]] = false.
Proof. now vm_compute. Qed.

(** The witness that makes 1 true falsifies the only clause, so it does not justify the unit 1. *)
Example every_image_must_follow : CertifyFile.file_refuted (bytes "p cnf 1 1
-1 0") [["!,,1,2,,21!,,2,,01"]] = false.
Proof. now vm_compute. Qed.

(** The parser takes what follows a percent sign as no part of the formula, and refuses what the grammar lacks. *)
Example untidy_file_is_read : Dimacs.read (bytes "c 1 0
p  cnf 3 2 1 -02 c 0
0 3 0 % 0") = Some (3, 2, [[1; -2]; [3]])%Z.
Proof. now vm_compute. Qed.

Example malformed_files_are_refused : Forall (fun t => Dimacs.read (bytes t) = None)
  [""; "1 0"; "pcnf 1 1 1 0"; "p cnf -1 1 1 0"; "p cnf 1 1 1"; "p cnf 1 1 1 -0"; "p cnf 1 1 1-1 0"; "p cnf 1 1 p cnf 1 0"].
Proof. repeat constructor. Qed.
