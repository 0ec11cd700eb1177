(** The kernel's methods keep its invariant, so a refuted kernel was given an
    unsatisfiable formula, and a clause that Implies accepts follows from the inputs. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Storing Inputs Cases Justify Batch Getters.

(** * What the methods do to solutions *)

(** With nothing staged, every clause is live. *)
Lemma solves_all {k cs budget used} v : valid k cs budget used -> Kernel_staged k = [] ->
  solves v k cs <-> Kernel_refuted k = false /\ models v cs.
Proof.
  intros [_ staged _] none. split; intros [open model]; (split; [easy|]); intros slot; [apply model|easy].
  pose proof (rank_bounds slot staged) as bounds. cbn [lemmas batch_of] in bounds. now rewrite none in bounds.
Qed.

Lemma same_staged {k k'} : batch_of k' = batch_of k -> Kernel_staged k' = Kernel_staged k.
Proof. now intros [=]. Qed.

Lemma none_staged k : Go.len (Kernel_staged k) <= 0 -> Kernel_staged k = [].
Proof. intros. apply len_empty. pose proof (len_nonneg (Kernel_staged k)). lia. Qed.

(** With nothing staged, the clause is put in the slot. *)
Definition inserts (slot : Slot) (c : clause) (k : Kernel) (cs : list clause) (k' : Kernel) (cs' : list clause) :=
  Kernel_staged k = [] /\ Kernel_staged k' = [] /\ Kernel_refuted k' = Kernel_refuted k || (Go.len c =? 0) /\
  replaced slot c cs cs'.

(** A clause that is satisfied is not empty. *)
Lemma inserts_solves {slot c k cs k' cs'} v : inserts slot c k cs k' cs' ->
  Kernel_refuted k = false -> models v cs -> satisfies v c -> solves v k' cs'.
Proof.
  intros (_ & _ & refuted & _ & slots) open model satisfied. split; [rewrite refuted, open; now destruct c|].
  intros other _. unfold satisfies_slot. rewrite slots. destruct (other =? slot); [easy|apply model].
Qed.

Lemma inserts_after {slot c k cs k1 cs1 k' cs'} : unchanged k cs k1 cs1 ->
  inserts slot c k1 cs1 k' cs' -> inserts slot c k cs k' cs'.
Proof.
  intros (same%same_staged & refuted & slots) (? & ? & ? & ? & after). do 3 (split; [congruence|]). split; [easy|].
  intros other. now rewrite after, slots.
Qed.

Lemma admit_effect k cs budget used slot c : valid k cs budget used -> Kernel_staged k = [] ->
  ready k c -> 0 <= slot < Go.len cs -> get [] cs slot = [] ->
  guarantees (Kernel_admit k slot) (fun k' =>
    valid k' (put cs slot c) (budget + Go.len c) used /\ Kernel_barred k' = Kernel_barred k /\
    Kernel_width k' = Kernel_width k /\ inserts slot c k cs k' (put cs slot c)).
Proof.
  intros is_valid none ? inside ?. pose proof (valid_kept _ _ _ _ is_valid). pose proof (len_nonneg c).
  last_step admit_rule as k' (kept & width & same & barred & refuted). cbn in barred, refuted.
  split; [apply (valid_next _ _ _ is_valid kept); [arith|easy|arith|auto]|].
  do 3 (split; [easy|]). split; [now rewrite (same_staged same)|]. do 2 (split; [easy|]). intros other.
  now apply get_put.
Qed.

Lemma free_valid k cs budget used slot : valid k cs budget used -> Kernel_staged k = [] -> 0 <= slot ->
  guarantees (Kernel_free k slot) (fun k' => exists cs', valid k' cs' budget used /\ freed slot cs cs' /\
    Kernel_width k' = Kernel_width k /\ same_flags k k' /\ forall c, ready k c -> ready k' c).
Proof.
  intros is_valid none ?. pose proof (valid_kept _ _ _ _ is_valid).
  last_step free_rule as k' (cs' & kept & is_freed & width & flags & still). exists cs'. split; [|easy].
  destruct flags as (? & ? & _). apply (valid_next _ _ _ is_valid kept); [arith|easy|arith|auto].
Qed.

(** A free slot looks like the empty clause, so only the refuted flag stands for that clause. *)
Lemma live_means {k cs budget used} c : valid k cs budget used ->
  In c (live k) <-> (c = [] /\ Kernel_refuted k = true) \/ (c <> [] /\ In c cs).
Proof.
  intros is_valid. unfold live, kernel_clauses, Kernel_Refuted.
  rewrite (gives_shown (kernel_gives is_valid)), in_app_iff, filter_In.
  destruct (Kernel_refuted k), c; cbn; intuition discriminate.
Qed.

(** Both say that each clause in a slot is satisfied, and that the empty one was not admitted. *)
Lemma live_solved {k cs budget used} v : valid k cs budget used ->
  Forall (satisfies v) (live k) <-> Kernel_refuted k = false /\ models v cs.
Proof.
  intros is_valid. rewrite Forall_forall. setoid_rewrite (fun c => live_means c is_valid). split.
  - intros all. split.
    + apply not_true_is_false. intros refuted. discriminate (all []). auto.
    + intros slot present. apply all. right. split; [|apply get_In]; easy.
  - intros [open model] c [[_ refuted]|[present member]]; [congruence|].
    apply (In_get []) in member as [slot <-]. now apply model.
Qed.

Lemma inserts_live {slot c k cs k' cs' budget used} : valid k' cs' budget used -> inserts slot c k cs k' cs' ->
  In c (live k').
Proof.
  intros valid' (_ & _ & refuted & _ & slots). apply (live_means c valid'). specialize (slots slot).
  rewrite Z.eqb_refl in slots. destruct c; [left; now rewrite refuted, orb_true_r|right].
  split; [easy|]. rewrite <- slots. apply get_In. now rewrite slots.
Qed.

(** Frees a slot, and puts the incoming clause there. *)
Lemma replace_effect k cs budget used slot c : valid k cs budget used -> Kernel_staged k = [] ->
  ready k c -> 0 <= slot < Go.len cs ->
  guarantees (Kernel_free k slot) (fun k1 => guarantees (Kernel_admit k1 slot) (fun k' => exists cs',
    valid k' cs' (budget + Go.len c) used /\ Kernel_barred k' = Kernel_barred k /\
    Kernel_width k' = Kernel_width k /\ inserts slot c k cs k' cs')).
Proof.
  intros is_valid none is_ready inside.
  last_step free_valid as k1 (cs1 & valid1 & is_freed & width1 & (none1%same_staged & barred1 & refuted1) & still).
  rewrite none in none1. apply still in is_ready. pose proof is_freed as [size slots].
  assert (get [] cs1 slot = []) by now rewrite slots, Z.eqb_refl.
  last_step admit_effect as k' (valid' & barred' & width' & _ & none' & refuted' & ? & after).
  eexists. split; [exact valid'|]. do 5 (split; [congruence|]). split; [easy|].
  intros other. rewrite after, slots. now destruct (other =? slot).
Qed.

(** A refusal changes no clause, and what is accepted is redundant. *)
Lemma Lemma_effect k cs budget used slot c w hints own cases :
  valid k cs budget used -> well_typed (KLemma slot c w hints own cases) ->
  guarantees (Kernel_Lemma k slot c w hints own cases) (fun '(k', outcome, _) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + Go.len w + 64) used /\ bars_more (Kernel_barred k) (Kernel_barred k') /\
    Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\
    if outcome =? Accepted
    then inserts slot c k cs k' cs' /\ redundant (Kernel_width k') (Kernel_barred k') cs c w /\
      Forall (fits (Kernel_width k')) c /\ forall other, Forall (fits (Kernel_width k')) (get [] cs other)
    else unchanged k cs k' cs' /\ (k' = k /\ cs' = cs \/ Kernel_staged k = [])).
Proof.
  intros is_valid (typed_slot & typed & typed_w & typed_hints & typed_own & typed_cases). unfold Kernel_Lemma.
  pose proof (len_nonneg c). pose proof (len_nonneg w). test as [staging|unstaged%none_staged].
  { exists cs. split; [apply (valid_within _ is_valid); arith|]. split; [easy|]. split; [arith|]. split; [easy|auto]. }
  step makeRoom_effect as [k1 answer] (cs1 & valid1 & <- & keeps & width1 & accepted).
  pose proof keeps as (same1%same_staged & _ & slots). rewrite unstaged in same1.
  test as [(is_ready & inside & copied & mappings)%accepted|refused%Z.eqb_neq].
  2: { exists cs1. rewrite refused. split; [apply (valid_within _ valid1); arith|]. do 2 (split; [easy|]). auto. }
  pose proof (valid_kept _ _ _ _ valid1).
  step justify_effect as [[k2 outcome] culprit] (kept2 & (ready2 & width2 & same2 & refuted2) & more & justified).
  assert (valid k2 cs1 (budget + Go.len c + Go.len w + 64) used) as valid2
    by (apply (valid_next _ _ _ valid1 kept2); [arith|easy|arith|auto]).
  assert (Kernel_staged k2 = []) as none2 by now rewrite (same_staged same2).
  assert (unchanged k cs k2 cs1) as keeps2 by (unfold unchanged; now rewrite same2, refuted2).
  test as [->|refused%Z.eqb_neq].
  2: { exists cs1. rewrite refused. split; [apply (valid_within _ valid2); arith|]. split; [easy|]. split; [arith|auto].
       }
  step replace_effect as k3 admitted. step admitted as k' (cs' & valid' & barred' & width' & inserted).
  exists cs'. rewrite barred', width', width2. split; [apply (valid_within _ valid'); arith|]. do 2 (split; [easy|]).
  split; [exact (inserts_after keeps2 inserted)|]. rewrite copied in justified.
  split; [exact (redundant_same slots (justified eq_refl))|].
  split; [apply is_ready|]. intros other. rewrite <- slots. apply valid1.
Qed.

Lemma Lemma_rule k cs budget used slot c w hints own cases :
  valid k cs budget used -> well_typed (KLemma slot c w hints own cases) ->
  guarantees (Kernel_Lemma k slot c w hints own cases) (fun '(k', outcome, _) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + Go.len w + 64) used /\ bars_more (Kernel_barred k) (Kernel_barred k') /\
    Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\ (outcome = Accepted -> In c (live k')) /\
    (k' = k /\ cs' = cs \/ Kernel_staged k = [] /\ Kernel_staged k' = []) /\
    forall v, solves v k cs -> exists v', solves v' k' cs' /\ alike (Kernel_barred k') v v').
Proof.
  intros is_valid ?. last_step Lemma_effect as [[k' outcome] culprit] (cs' & valid' & ? & ? & effect). exists cs'.
  do 3 (split; [easy|]). destruct (Z.eqb_spec outcome Accepted).
  - destruct effect as (inserted & is_redundant & fit & all_fit). pose proof inserted as (none & ? & _).
    split; [intros _; exact (inserts_live valid' inserted)|]. split; [auto|].
    intros v [open model]%(solves_all v is_valid none).
    destruct (redundant_sound v all_fit fit is_redundant model) as (v' & ? & ? & ?).
    exists v'. split; [now apply (inserts_solves v' inserted)|easy].
  - destruct effect as [keeps early]. split; [easy|]. split; [rewrite (same_staged (proj1 keeps)); tauto|].
    intros v ?%(unchanged_solves v keeps). now exists v.
Qed.

Lemma Delete_effect k cs budget used slot : valid k cs budget used -> is_slot slot ->
  guarantees (Kernel_Delete k slot) (fun k' => exists cs', valid k' cs' budget used /\
    Kernel_width k' = Kernel_width k /\ same_flags k k' /\
    if Kernel_Staged k =? 0 then replaced slot [] cs cs' else cs' = cs).
Proof.
  intros is_valid typed. unfold Kernel_Delete, Kernel_Staged. test as [none%len_empty|]; [|now exists cs].
  step free_valid as k' (cs' & valid' & [_ slots] & width & flags & _). exists cs'. do 3 (split; [easy|]).
  split; [apply typed|easy].
Qed.

Lemma Delete_rule k cs budget used slot : valid k cs budget used -> is_slot slot ->
  guarantees (Kernel_Delete k slot) (fun k' => exists cs', valid k' cs' budget used /\
    Kernel_width k' = Kernel_width k /\ same_flags k k' /\
    forall v other, satisfies_slot v cs other -> satisfies_slot v cs' other).
Proof.
  intros. last_step Delete_effect as k' (cs' & ? & ? & ? & effect). exists cs'. do 3 (split; [easy|]). intros v other.
  destruct (_ =? 0); [|now subst]. unfold satisfies_slot. rewrite (proj2 effect). now destruct (other =? slot).
Qed.

(** * Inputs and conclusions *)

(** For each solution of the inputs, the live clauses have one that differs only in barred variables. *)
Definition stands_for (k : Kernel) (cs given : list clause) :=
  forall v, Forall (satisfies v) given -> exists v', solves v' k cs /\ alike (Kernel_barred k) v v'.

Lemma same_solutions {k cs k' cs'} : Kernel_barred k' = Kernel_barred k ->
  (forall v, solves v k cs -> solves v k' cs') -> forall given, stands_for k cs given -> stands_for k' cs' given.
Proof. intros same keeps given stands v (v' & solution & close)%stands. exists v'. rewrite same. auto. Qed.

(** An input has no barred variable, so what satisfies it still does after those have changed. *)
Lemma one_more_input {k cs k' cs' c} : Kernel_barred k' = Kernel_barred k -> has_barred (Kernel_barred k) c = false ->
  (forall v, solves v k cs -> satisfies v c -> solves v k' cs') ->
  forall given, stands_for k cs given -> stands_for k' cs' (given ++ [c]).
Proof.
  intros same free keeps given stands v [(v' & solution & close)%stands new%Forall_inv]%Forall_app. exists v'.
  rewrite same. split; [|easy]. now apply keeps, (alike_satisfies close free).
Qed.

(** The clause may be an input: it has no barred variable. *)
Definition admissible (barred : list bool) (c : clause) := Forall (fits (2^31)) c /\ has_barred barred c = false.

(** What Load and Input do, according as they take the clause or not. *)
Definition takes (taken : bool) slot c k cs k' cs' := Kernel_barred k' = Kernel_barred k /\
  if taken then inserts slot c k cs k' cs' /\ admissible (Kernel_barred k) c else unchanged k cs k' cs'.

Lemma takes_stands {taken slot c k cs k' cs' budget used} : valid k cs budget used -> takes taken slot c k cs k' cs' ->
  forall given, stands_for k cs given -> stands_for k' cs' (if taken then given ++ [c] else given).
Proof.
  intros is_valid [barred effect].
  destruct taken; [|apply (same_solutions barred); intros v; now apply unchanged_solves].
  destruct effect as (inserted & _ & free). apply (one_more_input barred free).
  intros v [? ?]%(solves_all v is_valid (proj1 inserted)). now apply (inserts_solves v inserted).
Qed.

(** With no clause, every valuation is a solution. *)
Lemma zero_stands : stands_for Kernel_zero [] [].
Proof. intros v _. exists v. repeat split. intros slot _. unfold satisfies_slot. now rewrite get_nil. Qed.

(** There are fewer than 2^32 slots, so the next one's number does not wrap and no clause is overwritten. *)
Lemma Load_effect k cs budget used c : valid k cs budget used -> Forall is_lit c ->
  guarantees (Kernel_Load k c) (fun '(k', taken) =>
    let add cs := if taken : bool then cs ++ [c] else cs in
    valid k' (add cs) (budget + 2 * Go.len c + 64) used /\
    Kernel_width k' <= Z.max (Kernel_width k) (2 * (largest_variable (add []) + 1)) /\
    takes taken (Go.len cs) c k cs k' (add cs)).
Proof.
  intros is_valid typed. unfold Kernel_Load. pose proof (len_nonneg c). pose proof (len_nonneg cs).
  pose proof is_valid as [kept _ _]. pose proof (slots_exact _ _ _ (kept_store _ _ _ kept)) as slots.
  destruct (_ || _) eqn:refused; [split; [apply (valid_within _ is_valid); arith|split; [arith|easy]]|].
  apply orb_false_elim in refused as [none few]. rewrite Z.gtb_ltb in none. apply Z.ltb_ge, none_staged in none.
  destruct (receive_rule k cs budget c kept typed) as (incoming & width & -> & received & enough). fields.
  step_to (fun refused => refused = false -> 0 <= width <= 536870912 /\ has_barred (Kernel_barred k) incoming = false).
  { do 2 (test; [easy|]). now rewrite hasBarred_ok. }
  intros [] passed.
  { split; [|split; [project; arith|easy]]. apply (valid_within (budget := budget + Go.len c)); [|arith].
    apply (valid_next _ _ _ is_valid received); [arith|easy|easy|auto]. }
  destruct (passed eq_refl) as [? free], enough as [|(-> & all_fit & small & not_full & narrow & needed)]; [arith|].
  clear passed.
  step widen_rule as k1 [kept1 [table ->]]. project. rewrite slots in *. unwrap.
  step (extend_kept _ _ _ _ kept1) as s [kept2 same]. project. rewrite Z.add_simpl_l in kept2.
  pose proof (slots_exact _ _ _ (kept_store _ _ _ kept2)) as slots2. cbn [Kernel_store Kernel_set_store] in slots2.
  rewrite slots2, len_app, len_repeat, Z.add_simpl_r by arith. unwrap.
  eapply guarantees_then.
  { eapply (admit_effect _ _ _ used _ c);
      [apply (valid_next _ _ _ is_valid kept2); project; [arith|easy|arith|auto]|easy|..].
    - split; [easy|]. split; [apply (fits_wider _ _ _ all_fit); project; arith|].
      split; [easy|exact (eq_trans same not_full)].
    - rewrite len_app, len_repeat; arith.
    - rewrite get_padded. apply get_outside. arith. }
  replace (put _ _ c) with (cs ++ [c]).
  2: { unfold put. rewrite prefix_app. do 2 f_equal. symmetry. apply skipn_all2. rewrite app_length, repeat_length.
       unfold Go.len. arith. }
  intros k' (valid' & barred & width' & inserted). cbn in barred, width'.
  split; [apply (valid_within _ valid'); arith|]. split; [cbn [app]; arith|].
  split; [easy|]. split; [|split; [exact (fits_wider _ _ _ all_fit narrow)|easy]].
  revert inserted. apply inserts_after. do 2 (split; [easy|]). intros slot. apply get_padded.
Qed.

Lemma Load_rule k cs budget used c : valid k cs budget used -> Forall is_lit c ->
  guarantees (Kernel_Load k c) (fun '(k', taken) =>
    let add cs := if taken : bool then cs ++ [c] else cs in
    valid k' (add cs) (budget + 2 * Go.len c + 64) used /\
    Kernel_width k' <= Z.max (Kernel_width k) (2 * (largest_variable (add []) + 1)) /\
    forall given, stands_for k cs given -> stands_for k' (add cs) (add given)).
Proof.
  intros is_valid ?. last_step Load_effect as [k' taken] (? & ? & effect). do 2 (split; [easy|]).
  exact (takes_stands is_valid effect).
Qed.

Lemma Input_effect k cs budget used slot c : valid k cs budget used -> is_slot slot -> Forall is_lit c ->
  guarantees (Kernel_Input k slot c) (fun '(k', outcome) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + 64) used /\ Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\
    takes (outcome =? Accepted) slot c k cs k' cs').
Proof.
  intros is_valid typed_slot typed. unfold Kernel_Input. pose proof (len_nonneg c). pose proof (Forall_nil is_mapping).
  test as [staging|unstaged%none_staged].
  { exists cs. split; [apply (valid_within _ is_valid); arith|]. split; [arith|easy]. }
  step makeRoom_effect as [k1 answer] (cs1 & valid1 & barred1 & keeps & width1 & accepted).
  pose proof (same_staged (proj1 keeps)) as none.
  rewrite len_nil, Z.add_0_r in valid1, width1. rewrite unstaged in none.
  match goal with |- guarantees _ ?Q => assert (forall outcome, outcome <> Accepted -> guarantees (Ok (k1, outcome)) Q)
    as refusal end.
  { intros outcome refused%Z.eqb_neq. exists cs1. rewrite refused. split; [apply (valid_within _ valid1); arith|].
    easy. }
  test as [(is_ready & inside & _)%accepted|]; [|now apply refusal].
  rewrite hasBarred_ok, bind_Ok, (proj1 is_ready), barred1. destruct (has_barred _ c) eqn:free; [now apply refusal|].
  clear refusal. step replace_effect as k2 admitted.
  step admitted as k' (cs' & valid' & barred' & width' & inserted).
  exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [arith|].
  split; [congruence|]. split; [exact (inserts_after keeps inserted)|]. split; [|easy].
  apply (fits_wider (Kernel_width k1)); [apply is_ready|apply valid1].
Qed.

Lemma Input_rule k cs budget used slot c : valid k cs budget used -> is_slot slot -> Forall is_lit c ->
  guarantees (Kernel_Input k slot c) (fun '(k', outcome) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + 64) used /\ Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\
    forall given, stands_for k cs given -> stands_for k' cs' (if outcome =? Accepted then given ++ [c] else given)).
Proof.
  intros is_valid ? ?. last_step Input_effect as [k' outcome] (cs' & ? & ? & effect). exists cs'. do 2 (split; [easy|]).
  exact (takes_stands is_valid effect).
Qed.

Lemma core_falsifies v c : Forall (satisfies v) (core c) -> ~ satisfies v c.
Proof.
  unfold core. rewrite Forall_map, Forall_forall. intros all (l & negated%all & true_l)%existsb_exists.
  unfold satisfies, negation in negated. rewrite <- Not_means in negated. cbn [existsb] in negated.
  now rewrite holds_Not, true_l in negated.
Qed.

Lemma Implies_effect k cs budget used c hints : valid k cs budget used -> well_typed (KImplies c hints) ->
  guarantees (Kernel_Implies k c hints) (fun '(k', outcome, _) =>
    valid k' cs (budget + Go.len c) used /\ Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\
      same_flags k k' /\
    (outcome = Accepted ->
       Kernel_refuted k = true \/ Kernel_staged k = [] /\ has_barred (Kernel_barred k) c = false /\ is_RUP cs c)).
Proof.
  intros is_valid [typed typed_hints]. unfold Kernel_Implies. pose proof (len_nonneg c).
  assert (valid k cs (budget + Go.len c) used) by (apply (valid_within _ is_valid); arith).
  destruct (Kernel_refuted k) eqn:refuted.
  { split; [easy|]. split; [arith|]. split; [easy|auto]. }
  test as [staging|unstaged%none_staged]; [split; [easy|split; [arith|easy]]|].
  pose proof (valid_kept _ _ _ _ is_valid). pose proof (Forall_nil is_mapping).
  step makeRoomForVariables_rule as [k1 answer] (kept & (same & barred & refuted1) & width & accepted).
  rewrite len_nil, Z.add_0_r in kept, width.
  assert (valid k1 cs (budget + Go.len c) used) as valid1
    by (apply (valid_next _ _ _ is_valid kept); [arith|easy..|auto]).
  test as [[is_ready _]%accepted|]; [|easy].
  rewrite hasBarred_ok, bind_Ok, (proj1 is_ready), barred.
  destruct (has_barred _ c) eqn:free; [easy|].
  step refuteIncoming_effect as [[k2 outcome] culprit] (a & -> & settled_a & rup).
  split; [apply (valid_next _ _ _ valid1 (kept_under a kept settled_a)); [easy..|auto]|]. split; [easy|].
  split; [easy|]. intros is_accepted. right. do 2 (split; [easy|]). intros p is_closed falsified. now destruct (rup p).
Qed.

(** The clause is RUP, so each solution of the live clauses satisfies it. As it has no barred variable,
    so does each solution of the inputs. *)
Lemma Implies_rule k cs budget used c hints : valid k cs budget used -> well_typed (KImplies c hints) ->
  guarantees (Kernel_Implies k c hints) (fun '(k', outcome, _) =>
    valid k' cs (budget + Go.len c) used /\ Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\
    forall given, stands_for k cs given ->
      stands_for k' cs given /\ (outcome = Accepted -> ~ satisfiable (given ++ core c))).
Proof.
  intros is_valid ?. last_step Implies_effect as [[k' outcome] culprit] (? & ? & (same & barred & refuted) & accepted).
  do 2 (split; [easy|]). intros given stands. split.
  { revert stands. apply (same_solutions barred). intros v. now apply unchanged_solves. }
  intros reason%accepted [v [(v' & solution & close)%stands falsified%core_falsifies]%Forall_app].
  destruct reason as [|(none & free & rup)]; [destruct solution; congruence|].
  apply (solves_all v' is_valid none) in solution as [_ model].
  exact (falsified (proj1 (alike_satisfies close free) (RUP_follows rup model))).
Qed.

(** * Any sequence of calls *)

(** A call other than Load is a step of the proof. *)
Definition is_step (call : kernel_call) := match call with KLoad _ => Logic.False | _ => Logic.True end.

(** Returns the kernel, and the input that it has taken, if any. *)
Definition perform (call : kernel_call) (k : Kernel) := run_kernel [call] k [].

(** Splits on how the first call on the left of an equation ends. *)
Ltac first_call :=
  let rec first code := lazymatch code with bind ?inner _ => first inner | _ => code end in
  lazymatch goal with |- ?left = _ => let code := first left in destruct code as [?result| |] end; try reflexivity;
  repeat match goal with pair : _ * _ |- _ => destruct pair end; cbn [bind].

Lemma run_step call calls k given : is_step call ->
  run_kernel (call :: calls) k given = let! '(k, taken) := perform call k in run_kernel calls k (given ++ taken).
Proof.
  unfold perform. destruct call; [easy|..]; intros _; cbn [run_kernel]; first_call;
    try destruct (_ =? Accepted); now rewrite ?app_nil_r.
Qed.

Lemma any_worker call : within MaxWorkers call.
Proof. destruct call; cbn; auto using Z.le_refl. Qed.

Lemma weight_nonneg call : 0 <= weight call.
Proof.
  destruct call as [c|? c|c|? c w| |? c| |]; cbn;
    try pose proof (len_nonneg c); try pose proof (len_nonneg w); arith.
Qed.

(** Lemma may call for another solution, which differs only in what is barred by then. For the
    others the same one serves. Only Input takes an input. *)
Lemma step_rule k cs budget used call : valid k cs budget used -> is_step call -> well_typed call -> within used call ->
  guarantees (perform call k) (fun '(k', taken) => exists cs', valid k' cs' (budget + 2 * weight call) used /\
    Kernel_width k' <= Kernel_width k + 2 * weight call /\
    forall given, stands_for k cs given -> stands_for k' cs' (given ++ taken)).
Proof.
  intros is_valid step typed worker. unfold perform.
  destruct call; [easy|..]; cbn [run_kernel weight].
  - destruct typed. step Input_rule as [k' outcome] (cs' & valid' & width & stands).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [easy|]. intros given ?%stands.
    destruct (outcome =? Accepted); now rewrite ?app_nil_r.
  - step Implies_rule as [[k' outcome] culprit] (valid' & width & stands). pose proof (len_nonneg clause).
    exists cs. split; [apply (valid_within _ valid'); arith|]. split; [easy|]. intros given [? _]%stands.
    now rewrite app_nil_r.
  - step Lemma_rule as [[k' outcome] culprit] (cs' & valid' & more & width & _ & _ & keeps).
    pose proof (len_nonneg witness). exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [easy|].
    intros given stands. rewrite app_nil_r. intros v (v' & (v'' & after & closer)%keeps & close)%stands. exists v''.
    split; [easy|]. intros variable free. now rewrite (closer _ free), (close _ (more _ free)).
  - step Delete_rule as k' (cs' & valid' & width & (same & barred & refuted) & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [arith|]. intros given. rewrite app_nil_r.
    apply (same_solutions barred).
    intros v [open model]. split; [congruence|]. rewrite same. intros other low. now apply keeps, model.
  - destruct typed. step Stage_rule as [k' taken] (cs' & valid' & barred & width & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [easy|]. intros given. rewrite app_nil_r.
    now apply same_solutions.
  - step Confirm_rule as k' (valid' & barred & width & keeps).
    exists cs. split; [apply (valid_within _ valid'); arith|]. split; [arith|]. intros given. rewrite app_nil_r.
    now apply same_solutions.
  - step Commit_rule as [k' count] (cs' & valid' & _ & barred & width & keeps).
    exists cs'. split; [apply (valid_within _ valid'); arith|]. split; [arith|]. intros given. rewrite app_nil_r.
    now apply same_solutions.
Qed.

Lemma largest_app front back :
  largest_variable (front ++ back) = Z.max (largest_variable front) (largest_variable back).
Proof.
  unfold largest_variable. rewrite concat_app, map_app.
  enough (forall xs ys, fold_right Z.max 0 (xs ++ ys) = Z.max (fold_right Z.max 0 xs) (fold_right Z.max 0 ys)) by auto.
  induction xs as [|x xs IH]; intros ys; cbn [app fold_right]; [induction ys; cbn [fold_right]|rewrite IH]; lia.
Qed.

(** Each method keeps the invariant, so any sequence of them does. [added] is the width that steps have added. *)
Lemma run_rule used calls : Forall well_typed calls -> Forall (within used) calls ->
  forall k cs budget given, valid k cs budget used ->
  guarantees (run_kernel calls k given) (fun '(k', given') => exists cs',
    valid k' cs' (budget + 2 * Go.sum weight calls) used /\ (stands_for k cs given -> stands_for k' cs' given') /\
    forall added, 0 <= added -> Kernel_width k <= 2 * (largest_variable given + 1 + added) ->
      Kernel_width k' <= 2 * (largest_variable given' + 1 + added + Go.sum weight calls)).
Proof.
  induction 1 as [|call calls typed _ IH]; intros workers k cs budget given is_valid.
  { exists cs. change (Go.sum _ _) with 0. split; [apply (valid_within _ is_valid); arith|]. split; [easy|arith]. }
  apply Forall_cons_iff in workers as [worker workers]. rewrite sum_cons. pose proof (weight_nonneg call).
  assert (is_step call \/ exists c, call = KLoad c) as [step|[c ->]] by (destruct call; cbn; eauto).
  - rewrite run_step by easy. step step_rule as [k1 taken] (cs1 & valid1 & width1 & stands1).
    last_step IH as [k' given'] (cs' & valid' & stands' & width'). exists cs'.
    split; [apply (valid_within _ valid'); arith|]. split; [auto|]. intros added.
    specialize (width' (added + weight call)). rewrite largest_app in width'. arith.
  - cbn [run_kernel weight] in *. step Load_rule as [k1 taken] (valid1 & width1 & stands1).
    last_step IH as [k' given'] (cs' & valid' & stands' & width'). exists cs'.
    split; [apply (valid_within _ valid'); arith|]. split; [auto|]. intros added. specialize (width' added).
    pose proof (largest_app [] given). destruct taken; rewrite ?largest_app in width'; cbn [app] in *; arith.
Qed.

(** The invariant holds at the start, and so at the end. *)
Lemma reachable calls : Forall well_typed calls -> guarantees (run_kernel calls Kernel_zero []) (fun '(k, given) =>
  exists cs budget, valid k cs budget MaxWorkers /\ stands_for k cs given).
Proof.
  intros typed. pose proof (zero_valid MaxWorkers).
  assert (Forall (within MaxWorkers) calls) by (apply Forall_forall; auto using any_worker).
  last_step run_rule as [k given] (cs & is_valid & stands & _). eauto using zero_stands.
Qed.

(** A solution of [given] would give one of the kernel, and a refuted kernel has none. *)
Lemma refuted_unsatisfiable k cs given : stands_for k cs given -> Kernel_Refuted k = true -> ~ satisfiable given.
Proof.
  unfold Kernel_Refuted. intros solvable refuted [v satisfied].
  destruct (solvable v satisfied) as (v' & [open _] & _). congruence.
Qed.

Theorem refuted_kernel_sound : Kernel_sound.
Proof.
  intros calls typed. last_step reachable as [k given] (cs & _ & _ & stands).
  exact (refuted_unsatisfiable _ _ _ stands).
Qed.

Theorem cores_sound : Kernel_cores_sound.
Proof.
  intros calls c hints typed typed_call. last_step reachable as [k given] (cs & budget & is_valid & stands).
  last_step Implies_rule as [[k' outcome] culprit] (_ & _ & sound). now apply sound.
Qed.

(** A kernel that calls can reach is valid, which is all that the rules for Lemma and Delete ask. *)
Theorem steps_sound : Steps_preserve_satisfiability.
Proof.
  intros calls slot c w hints own cases typed typed_call. last_step reachable as [k given] (cs & budget & is_valid & _).
  split.
  - last_step Lemma_rule as [[k' outcome] culprit] (cs' & valid' & _ & _ & is_live & [[-> _]|[none none']] & keeps);
      [easy|].
    split; [easy|]. intros [v before]. rewrite (live_solved v is_valid), <- (solves_all v is_valid none) in before.
    destruct (keeps v before) as (v' & after & _). exists v'. now apply (live_solved v' valid'), (solves_all v' valid').
  - destruct typed_call. last_step Delete_rule as k' (cs' & valid' & _ & (_ & _ & refuted) & keeps).
    intros [v before]. apply (live_solved v is_valid) in before as [open model].
    exists v. apply (live_solved v valid'). split; [congruence|]. intros other. apply keeps, model.
Qed.

Lemma run_both first second : forall k given,
  run_kernel (first ++ second) k given = let! '(k, given) := run_kernel first k given in run_kernel second k given.
Proof.
  induction first as [|call first IH]; intros k given; [easy|]. destruct call; cbn [run_kernel app];
    first_call; apply IH.
Qed.

(** A kernel stands for its own clauses, and after Commit they are all live. *)
Theorem batches_sound : Batches_preserve_satisfiability.
Proof.
  intros calls more typed typed_more. last_step reachable as [k given] (cs & budget & is_valid & _).
  assert (stands_for k cs (live k)) as stands.
  { intros v satisfied. apply (live_solved v is_valid) in satisfied as [open model]. exists v. repeat split; [easy|].
    intros slot _. apply model. }
  assert (Forall (within MaxWorkers) more) by (apply Forall_forall; auto using any_worker).
  rewrite run_both. step run_rule as [k1 given1] (cs1 & valid1 & stands1 & _). cbn [run_kernel].
  step Commit_rule as [k' count] (cs' & valid' & none & _ & _ & keeps).
  split; [unfold Kernel_Staged; now rewrite none|].
  intros [v satisfied]. destruct (stands1 stands v satisfied) as (v' & solution%keeps & _).
  exists v'. now apply (live_solved v' valid'), (solves_all v' valid').
Qed.
