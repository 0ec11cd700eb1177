(** Proves that a file's formula has no solution, for an exported instance. None of this rests on the kernel. *)

From Lratify Require Import Go Theorems SpecSound.
From Lratify Require Dimacs Evaluator.

(** No clause of a file has a 0. *)
Definition literal_of (l : Spec.Literal) :=
  match l with Z.pos x => Evaluator.Literal true x | Z.neg x => Evaluator.Literal false x | 0 => Evaluator.Literal true 1 end.

Lemma solution_is_model f assignment : Spec.Solution f assignment = true -> ~ In 0 (concat f) ->
  Forall (Evaluator.satisfies (fun x => contains assignment (Z.pos x))) (map (map literal_of) f).
Proof.
  intros [consistent satisfied]%Solution_means no_zero. rewrite Consistent_means in consistent.
  rewrite Forall_forall in satisfied. apply Forall_map, Forall_forall. intros clause present.
  destruct (proj1 (Satisfied_means _ _) (satisfied _ present)) as (l & member & listed).
  apply existsb_exists. exists (literal_of l). split; [now apply in_map|].
  destruct l as [|x|x]; cbn [literal_of Evaluator.holds].
  - destruct no_zero. apply in_concat. now exists clause.
  - now destruct (containsP assignment (Z.pos x)).
  - pose proof (consistent _ listed) as no_clash. unfold negate32 in no_clash.
    destruct (_ =? _); [easy|]. now destruct (containsP assignment (Z.pos x)).
Qed.

Definition file_refuted (file : list Z) (proof : list Evaluator.part) : bool :=
  match Dimacs.read file with
  | Some (_, _, f) => Evaluator.refutes (map (map literal_of) f) proof
  | None => false
  end.

Definition unsatisfiable_file file := exists variables clauses f, dimacs file variables clauses f /\ ~ exists_solution f.

Theorem certify_file file proof : file_refuted file proof = true -> unsatisfiable_file file.
Proof.
  unfold file_refuted. destruct (Dimacs.read file) as [[[variables clauses] f]|] eqn:grammar; [|easy].
  apply Dimacs.read_sound in grammar. intros refuted. exists variables, clauses, f. split; [easy|].
  intros [assignment solution]. eapply (Evaluator.refutes_sound _ _ _ refuted), solution_is_model; [exact solution|apply grammar].
Qed.

(** For `make same-file`. [list_eq_dec] would build a proof for each byte. *)
Fixpoint same_bytes file file' :=
  match file, file' with
  | b :: file, b' :: file' => if b =? b' then same_bytes file file' else false
  | [], [] => true
  | _, _ => false
  end.

Lemma same_bytes_eq file : forall file', same_bytes file file' = true -> file = file'.
Proof.
  induction file as [|b file IH]; intros [|b' file']; cbn; [easy..|].
  destruct (Z.eqb_spec b b') as [->|]; [now intros ->%IH|easy].
Qed.

Lemma same_file file file' : unsatisfiable_file file -> same_bytes file file' = true -> unsatisfiable_file file'.
Proof. now intros unsatisfiable <-%same_bytes_eq. Qed.
