(** Proves that a formula has no solution, by running the kernel inside Coq. This suits only small examples. *)

From Lratify Require Import Code Spec Flat Theorems KernelSound CheckerSound.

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
