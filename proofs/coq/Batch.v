(** Lemmas that are checked together. A staged lemma counts for nothing until Commit,
    and one that is confirmed follows from the clauses that came before it. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Storing Threads.

(** * The invariant *)

Notation rank b slot := (get 0 (ranks b) slot).

(** The valuation satisfies the live clauses, whose rank is 0, and the first [n] staged lemmas. *)
Definition models_upto (v : Z -> bool) (b : batch) (cs : list clause) (n : Z) :=
  forall slot, rank b slot <= n -> satisfies_slot v cs slot.

Definition staged_at (b : batch) (cs : list clause) (i : Z) (s : staged) :=
  let c := get [] cs (staged_slot s) in
  rank b (staged_slot s) = i + 1 /\ c <> [] /\ staged_size s = Go.len c /\
  (exists front back, literals b = front ++ c ++ back /\ Go.len front = staged_start s) /\
  (staged_confirmed s = true -> forall v, models_upto v b cs i -> satisfies v c).

Record staging (b : batch) (cs : list clause) (budget : Z) := {
  all_staged : forall i, 0 <= i < Go.len (lemmas b) -> staged_at b cs i (get staged_zero (lemmas b) i);
  ranked : forall slot, rank b slot <> 0 ->
    0 < rank b slot <= Go.len (lemmas b) /\ staged_slot (get staged_zero (lemmas b) (rank b slot - 1)) = slot;
  batch_small : Go.len (lemmas b) <= MaxStaged /\
    Go.len (lemmas b) <= budget /\ Go.len (literals b) <= budget /\ Go.len (ranks b) <= 2 * budget }.

(** A worker has no use for the trail. *)
Definition tidy_worker (a : assignment) := tidy a /\ trail a = [].

(** Only the first [used] workers take any room. *)
Definition workers_tidy (ws : list assignment) (width used : Z) :=
  Go.len ws <= MaxWorkers /\ forall w, tidy_worker (get assignment_zero ws w) /\
    room (get assignment_zero ws w) <= if w <? used then width else 0.

(** The kernel's whole invariant. *)
Record valid (k : Kernel) (cs : list clause) (budget used : Z) := {
  valid_kept : well_kept k cs budget;
  valid_staging : staging (batch_of k) cs budget;
  valid_workers : workers_tidy (workers (batch_of k)) (Kernel_width k) used }.

Definition solves (v : Z -> bool) (k : Kernel) (cs : list clause) :=
  Kernel_refuted k = false /\ models_upto v (batch_of k) cs 0.

Ltac open_batch := cbn [batch_of lemmas literals ranks workers] in *; project.

Lemma zero_valid used : valid Kernel_zero [] 0 used.
Proof.
  split; [apply zero_kept|split|split]; cbn;
    [change (Go.len []) with 0; lia|intros slot; now rewrite get_nil|easy|easy|].
  intros w. rewrite get_nil. split; [exact (conj zero_tidy eq_refl)|now destruct (w <? used)].
Qed.

Lemma rank_bounds {b cs budget} slot : staging b cs budget -> 0 <= rank b slot <= Go.len (lemmas b).
Proof. intros [_ ranked _]. specialize (ranked slot). pose proof (len_nonneg (lemmas b)). lia. Qed.

(** The batch asks nothing of the clauses if it is empty, and otherwise that they stay. *)
Lemma valid_next {k cs budget used} k' cs' more : valid k cs budget used -> well_kept k' cs' more -> budget <= more ->
  batch_of k' = batch_of k -> Kernel_width k <= Kernel_width k' ->
  Kernel_staged k = [] \/ (forall slot, get [] cs' slot = get [] cs slot) -> valid k' cs' more used.
Proof.
  intros [_ [all ranked small] [few tidy_all]] kept ? same wider stay.
  split; rewrite ?same; [easy|split; [|easy|lia]|split; [easy|]].
  - intros i range. destruct stay as [none|stay]; [apply len_empty in none; open_batch; lia|].
    specialize (all i range). unfold staged_at, models_upto, satisfies_slot in *. now setoid_rewrite stay.
  - intros w. destruct (tidy_all w). split; [easy|]. destruct (w <? used); lia.
Qed.

Lemma valid_within {k cs budget used} more : valid k cs budget used -> budget <= more -> valid k cs more used.
Proof.
  intros is_valid ?. apply (valid_next _ _ _ is_valid); auto; [|lia].
  now apply (kept_within _ (valid_kept _ _ _ _ is_valid)).
Qed.

(** * What a method may do *)

(** The clauses, the batch and the verdict are as they were. *)
Definition unchanged (k : Kernel) (cs : list clause) (k' : Kernel) (cs' : list clause) :=
  batch_of k' = batch_of k /\ Kernel_refuted k' = Kernel_refuted k /\ same_clauses cs cs'.

Lemma unchanged_solves {k cs k' cs'} v : unchanged k cs k' cs' -> solves v k cs -> solves v k' cs'.
Proof.
  intros (same & refuted & slots) [open model]. split; [congruence|].
  intros slot. unfold satisfies_slot. rewrite same, slots. apply model.
Qed.

(** [cs'] is [cs] with [c] in the slot. *)
Definition replaced (slot : Slot) (c : clause) (cs cs' : list clause) :=
  0 <= slot /\ forall other, get [] cs' other = if other =? slot then c else get [] cs other.

(** The live clauses and the first [n] staged lemmas, each in its slot. *)
Definition upto (table : list Z) (cs : list clause) (n : Z) : list clause :=
  map (fun slot => if get 0 table slot <=? n then get [] cs slot else []) (Go.below (Go.len cs)).

Lemma get_upto table cs n slot : get [] (upto table cs n) slot = if get 0 table slot <=? n then get [] cs slot else [].
Proof.
  unfold upto. rewrite below_seq, map_map. set (item := fun i : nat => _).
  assert (0 <= slot < Go.len cs \/ slot < 0 \/ Go.len cs <= slot) as [inside|outside] by lia.
  - unfold get at 1. destruct (Z.ltb_spec slot 0); [lia|].
    rewrite (nth_indep _ _ (item O)), map_nth, seq_nth by (rewrite ?map_length, ?seq_length; lia).
    unfold item. now rewrite Nat.add_0_l, Z2Nat.id.
  - rewrite (get_outside [] cs), get_outside; [now destruct (_ <=? _)| |easy].
    unfold Go.len in *. rewrite map_length, seq_length. lia.
Qed.

Lemma upto_models v b cs n : models_upto v b cs n <-> forall slot, satisfies_slot v (upto (ranks b) cs n) slot.
Proof.
  unfold models_upto, satisfies_slot. split; intros model slot; specialize (model slot); rewrite get_upto in *;
    destruct (Z.leb_spec (rank b slot) n); auto; easy || lia.
Qed.

(** * Making room *)

Lemma makeRoomForVariables_witness k c w k' :
  Kernel_makeRoomForVariables k c w = Ok (k', Accepted) -> Kernel_witness k' = w.
Proof.
  assert (forall todo k width, fst (Kernel_receiveWitness_loop todo k width) = k) as only_reads.
  { induction todo as [|m todo IH]; intros; cbn [Kernel_receiveWitness_loop]; [easy|].
    destruct (_ || _); [easy|]. cbn zeta. now destruct (Z.lor (target m) 1 >=? _). }
  unfold Kernel_makeRoomForVariables. destruct (Kernel_receive k c) as [k1 least]. cbn zeta.
  destruct (least <? 0); [discriminate|]. rewrite clear_ok, bind_Ok. set (received := if Go.len w >? 0 then _ else _).
  assert (snd received < 0 \/ Kernel_witness (fst received) = w) as copied.
  { subst received. destruct w as [|m w]; [now right|]. change (_ >? 0) with true. unfold Kernel_receiveWitness.
    destruct (_ >? MaxSize); [now left|right]. cbn zeta.
    rewrite (surjective_pairing (Kernel_receiveWitness_loop _ _ _)).
    now rewrite only_reads. }
  destruct received as [k2 width]. destruct (Z.ltb_spec width 0); [discriminate|].
  destruct copied as [| <-]; [cbn in *; lia|]. destruct (width >? _); [destruct (Kernel_widen _ _); discriminate|].
  unfold Kernel_widen. destruct (width <=? _); [now intros [= <-]|].
  destruct (Kernel_counting k2); [destruct (Go.make _ _)|]; cbn [bind]; now intros [= <-].
Qed.

Lemma makeRoom_witness k slot c w k' : Kernel_makeRoom k slot c w = Ok (k', Accepted) -> Kernel_witness k' = w.
Proof.
  unfold Kernel_makeRoom. destruct (slot =? _); [discriminate|].
  destruct (Kernel_makeRoomForVariables k c w) as [[k1 answer]| |] eqn:result; [|discriminate..]. cbn [bind].
  destruct (Z.eqb_spec answer Accepted) as [->|]; cbn [negb]; [|congruence].
  apply makeRoomForVariables_witness in result as <-.
  destruct (slot >=? _); [destruct (store_extend _ _); discriminate|].
  destruct (slot >=? _); [destruct (store_extend _ _)|]; cbn [bind]; now intros [= <-].
Qed.

(** Making room adds only free slots. *)
Lemma makeRoom_effect k cs budget used slot c w : valid k cs budget used ->
  is_slot slot -> Forall is_lit c -> Forall is_mapping w ->
  guarantees (Kernel_makeRoom k slot c w) (fun '(k', outcome) => exists cs',
    valid k' cs' (budget + Go.len c + Go.len w + 64) used /\ Kernel_barred k' = Kernel_barred k /\
    unchanged k cs k' cs' /\ Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\
    (outcome = Accepted -> ready k' c /\ slot < Go.len cs' /\ Kernel_witness k' = w /\
       Forall (mapping_fits (Kernel_width k')) (Kernel_witness k'))).
Proof.
  intros is_valid ? ? ?. pose proof (valid_kept _ _ _ _ is_valid). pose proof (len_nonneg c). pose proof (len_nonneg w).
  pose proof (makeRoom_witness k slot c w) as copied. pose proof (makeRoom_rule k cs budget slot c w) as rule.
  destruct (Kernel_makeRoom k slot c w) as [[k' outcome]| |]; [|now apply rule..].
  destruct rule as (more & kept & (same & barred & refuted) & wider & accepted); [easy..|].
  eexists. split.
  { apply (valid_next _ _ _ is_valid kept); [lia|easy|lia|right; apply get_padded]. }
  split; [easy|]. split; [do 2 (split; [easy|]); intros other; apply get_padded|]. split; [easy|].
  intros ->. destruct (accepted eq_refl) as (? & ? & ?). auto.
Qed.

(** * Stage *)

(** The new lemma has the highest rank, so it changes nothing that the others rest on. *)
Lemma staging_next b cs budget slot c table ws : staging b cs budget ->
  0 <= slot < Go.len cs -> get [] cs slot = [] -> c <> [] -> Go.len (lemmas b) < MaxStaged ->
  (forall other, get 0 table other = if other =? slot then Go.len (lemmas b) + 1 else rank b other) ->
  Go.len table <= 2 * budget ->
  let b' := Build_batch (lemmas b ++ [Build_staged slot false (Go.len (literals b)) (Go.len c)])
    (literals b ++ c) table ws in
  staging b' (put cs slot c) (budget + Go.len c) /\
  forall v n, n <= Go.len (lemmas b) -> models_upto v b' (put cs slot c) n <-> models_upto v b cs n.
Proof.
  intros [all ranked small] inside free present few new_ranks short b'.
  assert (forall v n, n <= Go.len (lemmas b) -> models_upto v b' (put cs slot c) n <-> models_upto v b cs n) as same.
  { intros v n earlier. unfold models_upto, satisfies_slot.
    split; intros model other; specialize (model other); revert model;
      cbn [b' ranks]; rewrite new_ranks, get_put by easy; destruct (Z.eqb_spec other slot); subst; easy || lia. }
  split; [|easy]. pose proof (len_nonneg (lemmas b)). pose proof (len_nonneg c). rewrite <- len_empty in present.
  split; cbn [b' lemmas literals ranks]; rewrite len_last; [| |rewrite len_app; arith].
  - intros i range. rewrite get_last. unfold staged_at. cbn [b' literals ranks]. rewrite new_ranks, get_put by easy.
    destruct (Z.eqb_spec i (Go.len (lemmas b))) as [->|].
    + project. rewrite Z.eqb_refl, <- len_empty. do 3 (split; [easy|]). split; [|easy].
      exists (literals b), []. now rewrite app_nil_r.
    + destruct (all i) as (? & occupied & ? & (front & back & parts & ?) & follows); [lia|].
      destruct (Z.eqb_spec (staged_slot (get staged_zero (lemmas b) i)) slot) as [clash|];
        [now rewrite clash in occupied|].
      do 3 (split; [easy|]). split; [exists front, (back ++ c); now rewrite parts, <- !app_assoc|].
      intros confirmed v model. apply follows, same; [easy|lia|easy].
  - intros other. rewrite new_ranks, get_last. destruct (Z.eqb_spec other slot) as [->|].
    + rewrite Z.add_simpl_r, Z.eqb_refl. split; [lia|easy].
    + intros [? ?]%ranked. destruct (Z.eqb_spec (rank b other - 1) (Go.len (lemmas b))); [lia|]. split; [lia|easy].
Qed.

(** The clause is in a slot that was free, as the last of the batch. *)
Record stages (slot : Slot) (c : clause) (k : Kernel) (cs : list clause) (k' : Kernel) (cs' : list clause) : Prop := {
  stages_slot : get [] cs slot = [] /\ replaced slot c cs cs';
  stages_last : exists start size, Kernel_staged k' = Kernel_staged k ++ [Build_staged slot false start size];
  stages_rank : forall other, get 0 (Kernel_ranks k') other =
    if other =? slot then Go.len (Kernel_staged k) + 1 else get 0 (Kernel_ranks k) other;
  stages_refuted : Kernel_refuted k' = Kernel_refuted k }.

Lemma stages_upto {slot c k cs k' cs'} n : stages slot c k cs k' cs' -> n <= Go.len (Kernel_staged k) ->
  same_clauses (upto (Kernel_ranks k) cs n) (upto (Kernel_ranks k') cs' n).
Proof.
  intros [[free [_ slots]] _ new_ranks _] earlier other. rewrite !get_upto, new_ranks, slots.
  destruct (Z.eqb_spec other slot) as [->|]; [|easy]. rewrite free.
  destruct (Z.leb_spec (Go.len (Kernel_staged k) + 1) n); [lia|now destruct (_ <=? n)].
Qed.

Lemma Stage_effect k cs budget used slot c : valid k cs budget used -> is_slot slot -> Forall is_lit c ->
  guarantees (Kernel_Stage k slot c) (fun '(k', taken) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + 64) used /\ Kernel_barred k' = Kernel_barred k /\
    Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\
    if taken : bool then stages slot c k cs k' cs' else unchanged k cs k' cs').
Proof.
  intros is_valid typed_slot typed. unfold Kernel_Stage. pose proof (len_nonneg c).
  pose proof (Forall_nil is_mapping).
  step makeRoom_effect as [k1 outcome] (cs1 & valid1 & barred & keeps & width & accepted). clear is_valid.
  rewrite len_nil, Z.add_0_r in valid1, width.
  match goal with |- guarantees _ ?Q => assert (guarantees (Ok (k1, false)) Q) as refusal end.
  { exists cs1. split; [apply (valid_within _ valid1); lia|easy]. }
  test as [is_accepted|]; [|exact refusal]. test as [|present]; [exact refusal|].
  destruct (accepted is_accepted) as (is_ready & inside & _), valid1 as [kept staged tidy_all].
  pose proof (kept_store _ _ _ kept) as store. rewrite (store_size_ok slot store) by arith. fields.
  test as [free%len_empty|]; [|exact refusal]. test as [|few]; [exact refusal|]. clear refusal accepted.
  step_to (fun k2 => exists ws, k2 = Kernel_set_workers k1 ws /\ workers_tidy ws (Kernel_width k1) used).
  { test as [none|]; [run|exists (Kernel_workers k1); split; [now destruct k1|easy]].
    eexists. split; [reflexivity|]. split; [rewrite len_app, len_repeat; arith|].
    intros w. rewrite get_padded. apply tidy_all. }
  intros k2 (ws & -> & tidy_ws). project.
  pose proof (store_memory store). pose proof store as [slots ? rows _ _ _ _]. pose proof (batch_small _ _ _ staged).
  step_to (fun k3 => exists table, k3 = Kernel_set_ranks (Kernel_set_workers k1 ws) table /\
    Go.len cs1 <= Go.len table <= 2 * (budget + Go.len c + 64) /\
      forall other, get 0 table other = get 0 (Kernel_ranks k1) other).
  { open_batch. pose proof (len_nonneg (Kernel_ranks k1)).
    test; [run|exists (Kernel_ranks k1); split; [easy|split; [lia|easy]]].
    eexists. split; [reflexivity|]. split; [rewrite len_app, len_repeat; lia|apply get_padded]. }
  intros k3 (table & -> & enough & same_ranks). project. pose proof is_ready as [-> _].
  pose proof (len_nonneg (Kernel_staged k1)). rewrite len_last. run.
  eapply guarantees_then; [apply (admit_rule _ cs1 (budget + Go.len c + 64) slot c);
    [now destruct kept|exact is_ready|arith|easy]|].
  intros k' (kept' & width' & same & barred' & refuted'). cbn in width', barred', refuted'.
  destruct (staging_next _ _ _ slot c (put table slot (Go.len (Kernel_staged k1) + 1)) ws staged)
    as [staged' _];
    [arith|easy|now rewrite <- len_empty|easy|intros other; now rewrite get_put, same_ranks by arith|rewrite len_put;
      arith|].
  exists (put cs1 slot c). replace (budget + 2 * Go.len c + 64) with (budget + Go.len c + 64 + Go.len c) by lia.
  split; [split; rewrite ?same, ?width'; [easy|exact staged'|easy]|]. split; [congruence|]. split; [lia|].
  destruct keeps as ([= same_staged _ old_ranks _] & refuted & slots1). injection same as staged_now _ ranks_now _.
  split.
  - split; [now rewrite <- slots1|]. split; [arith|]. intros other. now rewrite get_put, slots1 by arith.
  - rewrite staged_now, same_staged. eauto.
  - intros other. now rewrite ranks_now, get_put, same_ranks, same_staged, old_ranks by arith.
  - rewrite refuted', <- refuted. apply Z.eqb_neq in present as ->. apply orb_false_r.
Qed.

Lemma Stage_rule k cs budget used slot c : valid k cs budget used -> is_slot slot -> Forall is_lit c ->
  guarantees (Kernel_Stage k slot c) (fun '(k', _) => exists cs',
    valid k' cs' (budget + 2 * Go.len c + 64) used /\ Kernel_barred k' = Kernel_barred k /\
    Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c) /\ forall v, solves v k cs -> solves v k' cs').
Proof.
  intros. last_step Stage_effect as [k' taken] (cs' & ? & ? & ? & effect). exists cs'. do 3 (split; [easy|]).
  intros v. destruct taken; [|now apply unchanged_solves]. intros [open model].
  split; [now rewrite (stages_refuted _ _ _ _ _ _ effect)|]. rewrite upto_models in *. intros other.
  unfold satisfies_slot. open_batch. rewrite (stages_upto 0 effect (len_nonneg _)). apply model.
Qed.

(** * Confirm *)

(** Staged lemma [i] is RUP by the clauses before it. *)
Definition staged_RUP (k : Kernel) (cs : list clause) (i : Z) :=
  is_RUP (upto (Kernel_ranks k) cs i) (get [] cs (staged_slot (lemma_at k i))).

Definition checked (k : Kernel) (cs : list clause) :=
  forall i, 0 <= i < Go.len (Kernel_staged k) -> staged_confirmed (lemma_at k i) = true -> staged_RUP k cs i.

Lemma flag_staged {k cs budget i flag} : staging (batch_of k) cs budget -> 0 <= i < Go.len (Kernel_staged k) ->
  (flag = true -> staged_confirmed (lemma_at k i) = true \/ staged_RUP k cs i) ->
  staged_at (batch_of k) cs i (staged_set_confirmed (lemma_at k i) flag).
Proof.
  intros [all _ _] (? & ? & ? & ? & follows)%all reason. do 4 (split; [easy|]).
  intros [|rup]%reason; [now apply follows|]. intros v model.
  apply (RUP_follows rup), (upto_models v (batch_of k)), model.
Qed.

(** The hints are of lower rank than the lemma. *)
Lemma check_effect k cs budget a lemma hints : well_kept k cs budget -> staging (batch_of k) cs budget ->
  tidy_worker a -> room a <= Kernel_width k -> 0 <= lemma < Go.len (Kernel_staged k) -> Forall is_slot hints ->
  guarantees (check k a (lemma_at k lemma) lemma hints) (fun '(a', flag) =>
    tidy_worker a' /\ room a' <= Kernel_width k /\
      (flag = true -> staged_confirmed (lemma_at k lemma) = true \/ staged_RUP k cs lemma)).
Proof.
  intros [store [_ narrow] all_fit _ _ _] staged tidy_a small range typed. unfold check, staged_RUP.
  pose proof (all_staged _ _ _ staged lemma range) as here. open_batch. set (s := lemma_at k lemma) in *.
  eapply guarantees_then.
  { apply (latest_rule _ _ store typed). intros slot. pose proof (rank_bounds slot staged).
    pose proof (batch_small _ _ _ staged). open_batch. lia. }
  intros [highest bits] earlier. test as [|low]; [cbn; auto|]. destruct tidy_a as [tidy_a _].
  step reset_effect as empty (active_empty & wide & no_trail & fresh).
  destruct here as (ranked & present & size & copied & follows). pose proof copied as (front & back & parts & start).
  set (c := get [] cs (staged_slot s)) in *. open_batch.
  rewrite parts, <- start, size, from_ok,
    suffix_app by (rewrite len_app; pose proof (len_nonneg front); pose proof (len_nonneg (c ++ back)); lia).
  fields. rewrite <- wide in all_fit, narrow.
  eapply guarantees_then; [apply assumeFalse_effect; [easy|apply all_fit|eauto]|].
  intros [next contradiction] [(active_next & same & trail_next) assumed]. rewrite no_trail in trail_next.
  destruct contradiction.
  { split; [now destruct active_next|]. split; [lia|]. right. intros p [? _] falsified. now destruct (assumed p). }
  rewrite <- same in all_fit, narrow.
  step follow_effect as [[later outcome] culprit] [([tidy_later _ _ _] & still & trail_later) sound].
  split; [split; congruence|]. split; [lia|]. destruct (Z.eqb_spec outcome Accepted); [|auto].
  right. intros p [? done] falsified. destruct (sound p); [easy| |now apply assumed|easy].
  revert earlier. apply Forall_impl. intros hint ?. specialize (done hint). rewrite get_upto in done.
  destruct (Z.leb_spec (get 0 (Kernel_ranks k) hint) lemma); [easy|arith].
Qed.

Lemma Confirm_effect k cs budget used worker lemma hints : valid k cs budget used -> Forall is_slot hints ->
  worker < used \/ MaxWorkers <= used ->
  guarantees (Kernel_Confirm k worker lemma hints) (fun k' => valid k' cs budget used /\
    Kernel_barred k' = Kernel_barred k /\ Kernel_width k' = Kernel_width k /\ Kernel_refuted k' = Kernel_refuted k /\
    Kernel_ranks k' = Kernel_ranks k /\ map staged_slot (Kernel_staged k') = map staged_slot (Kernel_staged k) /\
    (checked k cs -> checked k' cs)).
Proof.
  intros is_valid typed counted. destruct (in_range_dec k worker lemma) as [inside|]; [|now rewrite Confirm_outside].
  rewrite Confirm_inside by easy.
  destruct inside as [has_worker has_lemma], is_valid as [kept staged [few tidy_all]].
  destruct (tidy_all worker) as [tidy_a small]. open_batch. destruct (Z.ltb_spec worker used) as [is_used|]; [|lia].
  step check_effect as [a flag] (tidy_a' & small' & reason). split.
  2: { do 4 (split; [easy|]). unfold checked, staged_RUP, written. project. split.
       - rewrite <- (put_same staged_zero _ lemma has_lemma) at 3. unfold put. now rewrite !map_app.
       - intros before i. rewrite len_put, get_put by easy. destruct (Z.eqb_spec i lemma) as [->|]; [|apply before].
         intros _ [|]%reason; [now apply before|easy]. }
  pose proof (flag_staged staged has_lemma reason) as flagged. destruct staged as [all ranked short].
  unfold written. split; [now destruct kept|split|split]; open_batch; rewrite ?len_put by easy; try easy.
  - intros i range. rewrite get_put by easy.
    destruct (Z.eqb_spec i lemma) as [->|]; [exact flagged|exact (all i range)].
  - intros slot [? ?]%ranked. split; [easy|]. rewrite get_put by easy.
    now destruct (Z.eqb_spec (get 0 (Kernel_ranks k) slot - 1) lemma) as [<-|].
  - intros w. rewrite get_put by easy. destruct (Z.eqb_spec w worker) as [->|]; [|easy].
    apply Z.ltb_lt in is_used. now rewrite is_used.
Qed.

Lemma Confirm_rule k cs budget used worker lemma hints : valid k cs budget used -> Forall is_slot hints ->
  worker < used \/ MaxWorkers <= used ->
  guarantees (Kernel_Confirm k worker lemma hints) (fun k' => valid k' cs budget used /\
    Kernel_barred k' = Kernel_barred k /\ Kernel_width k' = Kernel_width k /\ forall v, solves v k cs ->
      solves v k' cs).
Proof.
  intros. last_step Confirm_effect as k' (? & ? & ? & refuted & same & _). do 3 (split; [easy|]).
  intros v. unfold solves, models_upto. open_batch. now rewrite refuted, same.
Qed.

(** * Commit *)

Lemma ranked_inside table slot : get 0 table slot <> 0 -> 0 <= slot < Go.len table.
Proof.
  intros set. assert (~ (slot < 0 \/ Go.len table <= slot)); [|lia]. intros outside. now rewrite get_outside in set.
Qed.

(** The first [live] lemmas are all confirmed. The others that the loop has passed are gone. *)
Lemma Commit_effect k cs budget used : valid k cs budget used ->
  guarantees (Kernel_Commit k) (fun '(k', count) => exists cs', valid k' cs' budget used /\ Kernel_staged k' = [] /\
    Kernel_barred k' = Kernel_barred k /\ Kernel_width k' = Kernel_width k /\ Kernel_refuted k' = Kernel_refuted k /\
    0 <= count <= Go.len (Kernel_staged k) /\ (forall i, 0 <= i < count -> staged_confirmed (lemma_at k i) = true) /\
    same_clauses (upto (Kernel_ranks k) cs count) cs').
Proof.
  intros [kept staged tidy_all]. unfold Kernel_Commit. pose proof (fun slot => rank_bounds slot staged) as bounds.
  pose proof staged as [all ranked small]. open_batch. set (old := Kernel_ranks k) in *.
  match goal with |- guarantees _ ?Q => enough (forall i todo, counts (Go.len (Kernel_staged k)) i todo ->
    forall now cs' table live, well_kept now cs' budget ->
    same_flags (Kernel_set_ranks k table) now -> Kernel_width now = Kernel_width k -> Go.len table = Go.len old ->
    (forall slot, get 0 table slot = if get 0 old slot <=? i then 0 else get 0 old slot) -> 0 <= live <= i ->
    (forall slot, get [] cs' slot = if (live <? get 0 old slot) && (get 0 old slot <=? i) then [] else get [] cs slot)
      ->
    (forall j, 0 <= j < live -> staged_confirmed (lemma_at k j) = true) ->
    guarantees (Kernel_Commit_loop todo now live) Q) as loop end.
  { apply (loop 0 _ (below_counts _ (len_nonneg _)) k cs old); try easy; [| |lia];
      intros slot; specialize (bounds slot).
    - destruct (Z.leb_spec (get 0 old slot) 0); lia.
    - destruct (_ && _) eqn:?; [lia|easy]. }
  clear kept. induction 1 as [|i todo range _ IH];
    intros now cs' table live kept (same & barred & refuted) width size cleared prefix gone confirmed;
    cbn [Kernel_Commit_loop]; injection same as same_staged same_literals same_ranks same_workers;
      cbn in barred, refuted.
  { assert (forall slot, get 0 table slot = 0) as zeros.
    { intros slot. specialize (bounds slot). rewrite cleared. destruct (_ <=? _) eqn:passed; lia. }
    run. exists cs'. split; [split; [now destruct kept|split|]|do 6 (split; [easy|])]; open_batch.
    - change (Go.len []) with 0. lia.
    - intros slot. now rewrite same_ranks, zeros.
    - rewrite same_ranks. change (Go.len []) with 0. pose proof (len_nonneg (Kernel_staged k)). lia.
    - now rewrite same_workers, width.
    - intros slot. rewrite gone, get_upto. specialize (bounds slot).
      destruct (_ && _) eqn:?, (Z.leb_spec (get 0 old slot) live); easy || lia. }
  rewrite same_staged, same_ranks. run. destruct (all i range) as [its_rank _]. open_batch.
  fold old in its_rank.
  set (s := lemma_at k i) in *. pose proof (ranked_inside old (staged_slot s) ltac:(lia)) as inside. run.
  assert (forall slot, get 0 old slot = i + 1 -> slot = staged_slot s) as only.
  { intros slot equal. destruct (ranked slot) as [_ <-]; [lia|]. now rewrite equal, Z.add_simpl_r. }
  assert (forall slot, get 0 (put table (staged_slot s) 0) slot =
    if get 0 old slot <=? i + 1 then 0 else get 0 old slot) as cleared'.
  { intros slot. rewrite get_put, cleared by arith. specialize (only slot). clear - only its_rank.
    destruct (Z.eqb_spec slot (staged_slot s)) as [equal|], (Z.leb_spec (get 0 old slot) i),
      (Z.leb_spec (get 0 old slot) (i + 1)); try rewrite <- equal in its_rank; arith. }
  set (table' := put table _ 0) in *. assert (Go.len table' = Go.len old) by (unfold table'; rewrite len_put; arith).
  assert (well_kept (Kernel_set_ranks now table') cs' budget) as kept' by now destruct kept.
  assert (same_flags (Kernel_set_ranks k table') (Kernel_set_ranks now table')) as flags.
  { split; [unfold batch_of; project; congruence|easy]. }
  destruct (staged_confirmed s && _) eqn:passes.
  - apply andb_prop in passes as [yes ->%Z.eqb_eq]. apply (IH _ cs' table'); [easy..|lia| |].
    + intros slot. rewrite gone. destruct (_ && _) eqn:before; [lia|]. clear before.
      destruct (_ && _) eqn:?; [lia|easy].
    + intros j ?. destruct (Z.eq_dec j i) as [->|]; [easy|apply confirmed; lia].
  - clear passes. step (free_rule _ _ _ _ kept') as next (cs2 & kept2 & [_ is_free] & width2 & flags2 & _).
    cbn in width2.
    apply (IH _ cs2 table'); [easy|exact (same_flags_trans flags flags2)|congruence|easy|easy|lia| |easy].
    intros slot. rewrite is_free, gone. specialize (only slot). clear - only its_rank prefix.
    destruct (Z.eqb_spec slot (staged_slot s)) as [equal|]; [rewrite <- equal in its_rank|];
      destruct (Z.ltb_spec live (get 0 old slot)), (Z.leb_spec (get 0 old slot) i), (Z.leb_spec (get 0 old slot) (i +
        1));
      easy || arith.
Qed.

(** Each confirmed lemma follows from the live clauses in turn. *)
Lemma Commit_rule k cs budget used : valid k cs budget used ->
  guarantees (Kernel_Commit k) (fun '(k', _) => exists cs', valid k' cs' budget used /\ Kernel_staged k' = [] /\
    Kernel_barred k' = Kernel_barred k /\ Kernel_width k' = Kernel_width k /\ forall v, solves v k cs ->
      solves v k' cs').
Proof.
  intros is_valid. last_step Commit_effect as [k' count] (cs' & ? & ? & ? & ? & ? & range & confirmed & same).
  exists cs'. do 4 (split; [easy|]). intros v [open model]. split; [congruence|]. intros slot _.
  unfold satisfies_slot. rewrite same. apply (upto_models v (batch_of k)). clear slot same.
  destruct is_valid as [_ [all ranked _] _], range as [natural few]. revert confirmed few. pattern count.
  apply natlike_ind; [easy| |easy]. intros i ? IH confirmed ? slot low. specialize (ranked slot). open_batch.
  assert (models_upto v (batch_of k) cs i) as before by (apply IH; [intros; apply confirmed|]; lia).
  destruct (Z.eq_dec (get 0 (Kernel_ranks k) slot) (i + 1)) as [equal|]; [|apply before; open_batch; lia].
  destruct ranked as [_ <-]; [lia|]. rewrite equal, Z.add_simpl_r. intros _. apply all; [lia|apply confirmed; lia|easy].
Qed.
