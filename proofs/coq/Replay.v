(** Load takes a clause that is within the limits, Lemma takes one that is justified, and Delete frees its slot. *)

From Lratify Require Import Code Flat Theorems Store Assignment Substitution Storing Inputs Justify Batch KernelSound.
From Lratify Require Import Ensures Hints Accepts.

(** * The invariant *)

(** [size] counts the slots and literals that have been stored. A call that ends in TooFar adds
    to the budget of [well_kept], but not to this, and so this shows that the store is not full. *)
Record replaying (k : Kernel) (cs : list clause) (size : Z) := {
  replay_kept : exists budget, well_kept k cs budget;
  replay_store : represents (Kernel_store k) cs size;
  replay_rounds : rounds_upto k size;
  replay_unstaged : Kernel_staged k = [] }.

Lemma not_full {s cs size} : represents s cs size -> size <= 2^31 -> store_full s = false.
Proof. intros [] ?. unfold store_full. arith. Qed.

Lemma put_middle {A} (front : list A) old back new :
  put (front ++ old :: back) (Go.len front) new = front ++ new :: back.
Proof.
  unfold put. rewrite prefix_app, <- (len_last front old). change (old :: back) with ([old] ++ back).
  now rewrite app_assoc, suffix_app.
Qed.

(** * Making room *)

Definition storable (c : clause) := Go.len c <= MaxSize /\ Forall (fun l => 2 <= l < 2^29) c.
Definition receivable (w : list Mapping) :=
  Go.len w <= MaxSize /\ Forall (fun m => 2 <= source m < 2^29 /\ 0 <= target m < 2^29) w.

Lemma storable_typed {c} : storable c -> Forall is_lit c.
Proof. intros [_ all]. revert all. apply Forall_impl. intros l. arith. Qed.

Lemma receivable_typed {w} : receivable w -> Forall is_mapping w.
Proof. intros [_ all]. revert all. apply Forall_impl. intros m. unfold is_mapping. arith. Qed.

Lemma receive_takes k c : storable c -> store_full (Kernel_store k) = false ->
  exists width, Kernel_receive k c = (Kernel_set_incoming k c, width) /\ 0 <= width <= 2^29.
Proof.
  intros [short all] room. unfold Kernel_receive. rewrite room.
  destruct (Z.gtb_spec (Go.len c) MaxSize) as [|_]; [lia|].
  project. generalize (Kernel_set_incoming k c). intros k'. assert (-1 <= noLit < 2^29) as range by easy.
  revert range. generalize noLit. clear short.
  induction all as [|l c ? _ IH]; intros largest range; cbn [Kernel_receive_loop].
  - pose proof (half_bounds largest). rewrite lor_1. unwrap. eexists. split; [reflexivity|lia].
  - destruct (Z.ltb_spec l 2); [lia|]. destruct (l >? largest); apply IH; lia.
Qed.

Lemma receiveWitness_takes k w least : receivable w -> 0 <= least ->
  exists width, Kernel_receiveWitness k w least = (Kernel_set_witness k w, width) /\ 0 <= width.
Proof.
  intros [short all]. unfold Kernel_receiveWitness. destruct (Z.gtb_spec (Go.len w) MaxSize) as [|_]; [lia|].
  project. generalize (Kernel_set_witness k w). intros k'. revert least. clear short.
  induction all as [|m w ? _ IH]; intros least natural; cbn [Kernel_receiveWitness_loop]; [eauto|].
  destruct (_ || _) eqn:refused; [lia|]. pose proof (half_bounds (source m)). pose proof (half_bounds (target m)).
  rewrite !lor_1. unwrap. destruct (_ >=? least); destruct (_ >=? _); apply IH; lia.
Qed.

Lemma makeRoomForVariables_takes k c w : storable c -> receivable w -> store_full (Kernel_store k) = false ->
  0 <= Kernel_width k <= 2^31 ->
  ensures (Kernel_makeRoomForVariables k c w) (fun '(k', outcome) =>
    (Kernel_store k' = Kernel_store k /\ Kernel_round k' = Kernel_round k /\ Kernel_rounds k' = Kernel_rounds k) /\
    Kernel_witness k' = w /\ (outcome = Accepted \/ outcome = TooFar /\ Kernel_width k < Kernel_width k')).
Proof.
  intros fine fine_w room range. unfold Kernel_makeRoomForVariables.
  destruct (receive_takes k c fine room) as (least & -> & ?). fields. branch; [lia|]. rewrite clear_ok, bind_Ok.
  pose proof (len_nonneg c). pose proof (len_nonneg w).
  match goal with |- context [if Go.len w >? 0 then ?yes else ?no] => assert (exists width,
    (if Go.len w >? 0 then yes else no) = (Kernel_set_witness (Kernel_set_incoming k c) w, width) /\ 0 <= width)
    as (width & -> & ?) end.
  { destruct w as [|m w]; [exists least; split; [reflexivity|lia]|].
    edestruct receiveWitness_takes with (w := m :: w) (least := least) as (width & -> & ?); [easy|lia|].
    exists width. split; [reflexivity|easy]. }
  branch; [lia|]. destruct fine as [? _], fine_w as [? _]. unwrap.
  branch; pass widen_writes as k' [table ->]; walk; do 2 (split; [easy|]); [right; split; [easy|arith]|now left].
Qed.

Lemma makeRoom_takes k cs size c w : replaying k cs size -> size < 2^31 -> storable c -> receivable w ->
  guarantees (Kernel_makeRoom k (Go.len cs) c w) (fun '(k', outcome) =>
    outcome = TooFar /\ replaying k' cs size /\ Kernel_width k < Kernel_width k' \/
    outcome = Accepted /\ replaying k' (cs ++ [[]]) (size + 1) /\ rounds_upto k' size /\ ready k' c /\
      Kernel_witness k' = w /\ Forall (mapping_fits (Kernel_width k')) w).
Proof.
  intros [[budget before] store rounds unstaged] small fine fine_w. unfold Kernel_makeRoom.
  pose proof (len_nonneg cs). pose proof store as [slots _ _ _ _ [few _] _]. test; [arith|].
  step (both (makeRoomForVariables_rule _ _ _ _ _ before (storable_typed fine) (receivable_typed fine_w))
    (makeRoomForVariables_takes k c w fine fine_w (not_full store ltac:(lia)) (kept_width _ _ _ before)))
    as [k1 answer] [(kept & [none%same_staged _] & _ & accepted) ((same & round & marks) & <- & result)].
  rewrite unstaged in none. rewrite <- same in store, slots.
  assert (rounds_upto k1 size) as rounds1 by (unfold rounds_upto; now rewrite round, marks).
  destruct result as [->|[-> wider]]; [|left; split; [easy|split; [split; eauto|easy]]].
  destruct (accepted eq_refl) as [(? & ? & ? & ?) mappings]. rewrite Z.eqb_refl, slots. fields. unwrap.
  test; [arith|]. test; [|lia].
  step (both (extend_kept _ _ _ (Go.len cs + 1) kept ltac:(lia) ltac:(lia))
    (guaranteed (extend_rule _ _ _ (Go.len cs + 1) store ltac:(lia)))) as s [[kept' room] [store' _]].
  rewrite Z.add_simpl_l in kept', store'. run. right. split; [easy|]. split.
  { split; [eauto|exact store'| |exact none]. destruct rounds1. split; [project; lia|easy]. }
  split; [exact rounds1|]. split; [unfold ready; project; now rewrite room|easy].
Qed.

(** * Storing and freeing *)

Lemma admit_writes k cs size slot : represents (Kernel_store k) cs size -> 0 <= slot < Go.len cs ->
  Go.len (Kernel_incoming k) <= MaxSize -> store_full (Kernel_store k) = false ->
  ensures (Kernel_admit k slot) (fun k' => exists s table,
    k' = Kernel_set_refuted (Kernel_set_occurrences (Kernel_set_store k s) table)
      ((Go.len (Kernel_incoming k) =? 0) || Kernel_refuted k) /\
    represents s (put cs slot (Kernel_incoming k)) (size + Go.len (Kernel_incoming k))).
Proof.
  intros store inside short room. unfold Kernel_admit. pass put_rule as s store'. pass recount_writes as k' [table ->].
  project. destruct (_ =? 0); exists s, table; (split; [reflexivity|easy]).
Qed.

Lemma free_replays k front old back size : replaying k (front ++ old :: back) size ->
  guarantees (Kernel_free k (Go.len front)) (fun k' =>
    replaying k' (front ++ [] :: back) size /\ forall c, ready k c -> ready k' c).
Proof.
  intros [[budget kept] store rounds unstaged]. rewrite <- (put_middle front old back []).
  assert (0 <= Go.len front < Go.len (front ++ old :: back)) as inside.
  { rewrite len_app, len_cons. pose proof (len_nonneg front). pose proof (len_nonneg back). lia. }
  set (cs := front ++ old :: back) in *. set (slot := Go.len front) in *.
  assert (ensures (Kernel_free k slot)
    (fun k' => represents (Kernel_store k') (put cs slot []) size /\ rounds_upto k' size))
    as removes.
  { unfold Kernel_free. rewrite (slots_exact _ _ _ store). branch; [|lia]. pass recount_writes as k' [table ->].
    project. pass remove_rule as s [store' _]. split; [exact store'|exact rounds]. }
  last_step (both (free_rule _ _ _ slot kept (proj1 inside)) removes) as k'
    [(cs' & kept' & [same slots] & _ & [none%same_staged _] & still) [store' rounds']].
  split; [|easy]. split; [|easy|easy|congruence]. exists budget. replace (put cs slot []) with cs'; [easy|].
  apply (same_items []); [now rewrite len_put|]. intros other. now rewrite get_put.
Qed.

Lemma Delete_replays k front old back size : replaying k (front ++ old :: back) size ->
  guarantees (Kernel_Delete k (Go.len front)) (fun k' => replaying k' (front ++ [] :: back) size).
Proof.
  intros before. unfold Kernel_Delete. rewrite (replay_unstaged _ _ _ before). change (Go.len [] =? 0) with true.
  cbn iota. now step free_replays as k' [after _].
Qed.

(** * Lemmas *)

Section Lemma.
Variables (cs : list clause) (size : Z) (c : clause) (w : list Mapping) (hints own : list Slot)
  (cases : list (list Slot)).
Notation call := (KLemma (Go.len cs) c w hints own cases).
Hypothesis small : size < 2^31.
Hypothesis fine : storable c.
Hypothesis fine_w : receivable w.
Hypothesis typed : well_typed call.
Hypothesis good : justified (cs ++ [[]]) c w hints own cases.

Definition admitted k := replaying k (cs ++ [c]) (size + 1 + Go.len c) /\ (c = [] -> Kernel_refuted k = true).

Lemma Lemma_takes k : replaying k cs size ->
  guarantees (Kernel_Lemma k (Go.len cs) c w hints own cases) (fun '(k', outcome, _) =>
  outcome = Accepted /\ admitted k' \/ outcome = TooFar /\ replaying k' cs size /\ Kernel_width k < Kernel_width k').
Proof using small fine fine_w typed good.
  intros before. destruct typed as (_ & _ & _ & typed_hints & typed_own & typed_cases). unfold Kernel_Lemma.
  rewrite (replay_unstaged _ _ _ before). change (Go.len [] >? 0) with false. cbn iota.
  step makeRoom_takes as [k1 answer]
    [(-> & ?)|(-> & [[budget kept] store _ unstaged] & rounds & is_ready & same & mappings)]; [now right|].
  rewrite <- same in mappings, good. rewrite Z.eqb_refl. fields.
  step (both (justify_rule _ _ _ _ _ _ _ kept is_ready mappings typed_hints typed_own typed_cases)
    (justify_accepts _ _ _ _ _ _ _ _ kept is_ready mappings typed_hints rounds ltac:(lia) good))
    as [[k2 outcome] culprit] [(kept2 & (ready2 & _ & none%same_staged & _) & _) (-> & same_store & rounds2)].
  assert (replaying k2 (cs ++ [[]]) (size + 1)) as justified by (split; [eauto|now rewrite same_store|easy|congruence]).
  rewrite Z.eqb_refl.
  step (free_replays _ _ _ _ _ justified) as k3 [[[budget3 kept3] store3 [? marks] unstaged3] still].
  apply still in ready2. pose proof ready2 as (incoming & _ & short & room). rewrite <- incoming in short.
  assert (0 <= Go.len cs < Go.len (cs ++ [[]])) as inside by (rewrite len_last; pose proof (len_nonneg cs); lia).
  step (both (admit_rule _ _ _ _ _ kept3 ready2 inside (get_middle _ _ _ _))
    (admit_writes _ _ _ _ store3 inside short room))
    as k4 [[kept4 _] (s & table & -> & store4)].
  rewrite put_middle in kept4, store4. rewrite incoming in store4. pose proof (len_nonneg c). run.
  left. split; [easy|]. split.
  - split; [eauto|exact store4|split; [project; lia|exact marks]|exact unstaged3].
  - project. rewrite incoming. now intros ->.
Qed.

(** Each call that ends in TooFar adds to the width, which is bounded. *)
Lemma Lemma_replays k : replaying k cs size ->
  exists repeats k', (forall given, run_kernel (repeat call (S repeats)) k given = Ok (k', given)) /\
    (forall calls later, kernel_outcomes calls k' = Ok later ->
      kernel_outcomes (repeat call (S repeats) ++ calls) k = Ok (repeat TooFar repeats ++ Accepted :: later)) /\
    admitted k'.
Proof using small fine fine_w typed good.
  remember (Z.to_nat (2^31 - Kernel_width k)) as spare eqn:measure. revert k measure.
  induction spare as [spare IH] using (well_founded_induction Wf_nat.lt_wf). intros k -> before.
  destruct (guarantees_result (Lemma_takes k before))
    as ([[k1 outcome] culprit] & result & [[-> done]|(-> & again & wider)]).
  - exists O, k1. cbn [repeat app run_kernel kernel_outcomes]. rewrite result. split; [easy|]. split; [|easy].
    intros calls later answers. now rewrite bind_Ok, answers.
  - pose proof again as [[budget [_ ? _ _ _ _]] _ _ _].
    destruct (IH (Z.to_nat (2^31 - Kernel_width k1)) ltac:(lia) k1 eq_refl again)
      as (repeats & k' & rest & answers & done).
    exists (S repeats), k'. change (repeat call (S (S repeats))) with (call :: repeat call (S repeats)).
    cbn [app run_kernel kernel_outcomes]. rewrite result. split; [exact rest|]. split; [|easy].
    intros calls later same%answers. now rewrite bind_Ok, same.
Qed.

End Lemma.

(** * Loading *)

Definition total_size (cs : list clause) := Go.sum (fun c => 1 + Go.len c) cs.

Lemma total_size_nonneg cs : 0 <= total_size cs.
Proof. apply sum_nonneg. intros c. pose proof (len_nonneg c). lia. Qed.

Lemma Load_replays k cs size c : replaying k cs size -> size < 2^31 -> Kernel_barred k = [] -> storable c ->
  ensures (Kernel_Load k c) (fun '(k', taken) => taken = true /\
    represents (Kernel_store k') (cs ++ [c]) (size + 1 + Go.len c) /\ rounds_upto k' size /\
    Kernel_staged k' = [] /\ Kernel_barred k' = [] /\ Kernel_refuted k' = (Go.len c =? 0) || Kernel_refuted k).
Proof.
  intros [_ store rounds unstaged] small unbarred fine. unfold Kernel_Load.
  pose proof (len_nonneg cs). pose proof store as [slots _ _ _ _ [few _] _].
  pose proof (not_full store ltac:(lia)) as room.
  rewrite unstaged, slots, len_nil. do 2 (branch; [lia|]). destruct (receive_takes k c fine room) as (width & -> & ?).
  fields. do 2 (branch; [lia|]). rewrite hasBarred_ok. fields. rewrite unbarred.
  replace (has_barred [] c) with false by (clear; induction c; cbn; now rewrite ?get_nil).
  pass widen_writes as k1 [table ->]. project. rewrite slots. unwrap.
  pass extend_rule as s [store1 same]. rewrite Z.add_simpl_l in store1. change (repeat _ _) with [@nil Lit] in store1.
  project. rewrite (slots_exact _ _ _ store1), len_last, Z.add_simpl_r. unwrap.
  eapply ensures_then; [apply (admit_writes _ (cs ++ [[]]) (size + 1)); project;
    [easy|rewrite len_last; lia|apply fine|congruence]|].
  project. intros k' (s' & table' & -> & store'). rewrite put_middle in store'. walk.
  split; [easy|]. split; [easy|]. split; [exact rounds|easy].
Qed.

Lemma loading_replays cs : Forall storable cs -> total_size cs <= 2^31 ->
  exists k, run_kernel (map KLoad cs) Kernel_zero [] = Ok (k, cs) /\ replaying k cs (total_size cs) /\
    (In [] cs -> Kernel_refuted k = true) /\ Kernel_barred k = [] /\ exists budget, valid k cs budget 0.
Proof.
  induction cs as [|c cs IH] using rev_ind.
  { exists Kernel_zero. split; [easy|]. split; [|split; [easy|split; [easy|exists 0; apply zero_valid]]].
    split; [exists 0; apply zero_kept|apply zero_represents| |easy]. split; [easy|]. intros slot. cbn.
    now rewrite get_nil. }
  intros [all fine%Forall_inv]%Forall_app. pose proof (len_nonneg c).
  replace (total_size (cs ++ [c])) with (total_size cs + 1 + Go.len c)
    by (unfold total_size; rewrite sum_app, sum_cons; change (Go.sum _ []) with 0; lia).
  intros small. destruct (IH all ltac:(lia)) as (k & loaded & before & empty & unbarred & budget & is_valid).
  destruct (guarantees_result (both (Load_rule _ _ _ _ c is_valid (storable_typed fine))
    (Load_replays _ _ _ c before ltac:(lia) unbarred fine)))
    as ([k' taken] & result & [valid' _] & -> & store & [? marks] & unstaged & unbarred' & refuted).
  exists k'. rewrite map_app, run_both, loaded, bind_Ok. cbn [map run_kernel]. rewrite result. split; [reflexivity|].
  split; [split; [eexists; apply valid'|easy|split; [lia|easy]|easy]|]. split; [|eauto].
  rewrite refuted. intros [->%empty|[->|[]]]%in_app_or; [apply orb_true_r|easy].
Qed.
