(** Proves that a given formula has no solution, by checking a proof of it inside Coq. *)

From Lratify Require Import Code Spec Flat Theorems KernelSound CheckerSound.
From Lratify Require Evaluator Main.

(** * By the kernel, for small examples *)

(** A lemma, written as in DIMACS. Its witness is the literals that it makes true, and the pairs that it maps. *)
Definition add slot (clause : Clause) (trues : Assignment) (pairs : list (Literal * Literal)) hints own cases :=
  let witness := map (fun l => Build_Mapping (encode l) Flat.True) trues ++
                 map (fun '(from, to) => Build_Mapping (encode from) (encode to)) pairs in
  KLemma slot (map encode clause) witness hints own cases.

Definition lits_fit := forallb (fun l => (- 2^31 <=? l) && (l <? 2^31)).
Definition mappings_fit := forallb (fun m => lits_fit [Mapping_From m; Mapping_To m]).
Definition slots_fit := forallb (fun slot => (0 <=? slot) && (slot <? 2^32)).

(** Decides [well_typed]. *)
Definition types_fit (call : kernel_call) :=
  match call with
  | KLoad clause => lits_fit clause
  | KImplies clause hints => lits_fit clause && slots_fit hints
  | KLemma slot clause witness hints own cases =>
    forallb slots_fit ([slot] :: hints :: own :: cases) && lits_fit clause && mappings_fit witness
  | KDelete slot => slots_fit [slot]
  | KInput slot clause | KStage slot clause => slots_fit [slot] && lits_fit clause
  | KConfirm _ _ hints => slots_fit hints
  | KCommit => true
  end.

Lemma all_hold {A} (test : A -> bool) (P : A -> Prop) : (forall x, test x = true -> P x) ->
  forall xs, forallb test xs = true -> Forall P xs.
Proof. intros decides xs. rewrite forallb_forall, Forall_forall. auto. Qed.

Lemma types_fit_typed call : types_fit call = true -> well_typed call.
Proof.
  assert (forall ls, lits_fit ls = true -> Forall is_lit ls) as lits by (apply all_hold; intros; arith).
  assert (forall ss, slots_fit ss = true -> Forall is_slot ss) as slots by (apply all_hold; intros; arith).
  assert (forall w, mappings_fit w = true -> Forall is_mapping w) as mappings.
  { apply all_hold. intros m both%lits. rewrite !Forall_cons_iff in both. now split. }
  destruct call; cbn [types_fit well_typed]; auto.
  - now intros [?%slots%Forall_inv ?%lits]%andb_prop.
  - now intros [?%lits ?%slots]%andb_prop.
  - intros [[all%(all_hold _ _ slots) ?%lits]%andb_prop ?%mappings]%andb_prop.
    now rewrite !Forall_cons_iff in all.
  - now intros ?%slots%Forall_inv.
  - now intros [?%slots%Forall_inv ?%lits]%andb_prop.
Qed.

(** Loads the formula, makes the calls, and sees that nothing else was loaded. *)
Definition kernel_refutes (f : Formula) (calls : list kernel_call) : bool :=
  let all := map KLoad (encoded f) ++ calls in
  forallb types_fit all &&
  match run_kernel all Kernel_zero [] with
  | Ok (k, given) => if list_eq_dec (list_eq_dec Z.eq_dec) given (encoded f) then Kernel_Refuted k else false
  | _ => false
  end.

(** The run is one of those that Kernel_sound speaks of, and what it was given is the formula. *)
Theorem certify f calls : kernel_refutes f calls = true -> ~ exists_solution f.
Proof.
  intros [sound%(all_hold _ _ types_fit_typed)%refuted_kernel_sound result]%andb_prop. revert result.
  destruct (run_kernel _ _ _) as [[k given]| |]; [|easy..]. destruct (list_eq_dec _ _ _) as [->|]; [|easy].
  intros refuted solvable%solution_satisfies. now apply sound.
Qed.

(** * By the evaluator, for an exported instance *)

(** A number that is no literal becomes a tautology, which is sound whatever it meant. *)
Definition literals_of (l : Lit) : Evaluator.clause :=
  match l with
  | Z.pos (xO x) => [Evaluator.Literal true x]
  | Z.pos (xI x) => [Evaluator.Literal false x]
  | _ => [Evaluator.Literal true 1; Evaluator.Literal false 1]
  end.

Lemma literals_hold v clause :
  satisfies v clause -> Evaluator.satisfies (fun x => v (Z.pos x)) (flat_map literals_of clause).
Proof.
  intros (l & member & true_l)%existsb_exists. apply in_split in member as (front & back & ->).
  unfold Evaluator.satisfies. rewrite flat_map_app. cbn [flat_map]. rewrite !existsb_app.
  apply orb_true_intro. right. apply orb_true_intro. left. revert true_l.
  unfold holds. destruct l as [|[x|x|]|]; cbn; try (now destruct (v 1)); now destruct (v (Z.pos x)).
Qed.

(** The translated parser reads the file, and the evaluator checks the proof of the clauses that it shows. *)
Definition file_refuted (file : list Z) (proof : list Evaluator.part) : bool :=
  match (let! c := run_checker [Feed file] (Checker_IgnoreCounts Checker_zero) in Checker_End c) with
  | Ok (c, fault) => (fault =? NoFault) && Evaluator.refutes (map (flat_map literals_of) (checker_clauses c)) proof
  | _ => false
  end.

Definition unsatisfiable_file file := exists variables clauses f, dimacs file variables clauses f /\ ~ exists_solution f.

Theorem certify_file file proof : file_refuted file proof = true -> unsatisfiable_file file.
Proof.
  pose proof (Main.loads_exactly true [file]) as loads. unfold parse in loads. cbv zeta in loads. cbn [map concat] in loads.
  rewrite app_nil_r in loads. unfold file_refuted. revert loads.
  destruct (bind _ _) as [[c fault]| |]; [|easy..]. intros loads [no_fault%Z.eqb_eq refuted]%andb_prop.
  destruct (loads no_fault) as (variables & clauses & f & grammar & shown & _).
  exists variables, clauses, f. split; [exact grammar|]. intros [v model]%solution_satisfies.
  apply (Evaluator.refutes_sound _ _ (fun x => v (Z.pos x)) refuted). rewrite shown.
  apply Forall_map. revert model. apply Forall_impl, literals_hold.
Qed.

(** For `make same-file`. *)
Lemma same_file file file' : unsatisfiable_file file ->
  (if list_eq_dec Z.eq_dec file file' then true else false) = true -> unsatisfiable_file file'.
Proof. now destruct (list_eq_dec _ _ _) as [->|]. Qed.
