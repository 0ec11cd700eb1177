(** The kernel accepts every refutation, given hints. Spec's formula is always the clauses
    of the slots that are not free, in the same order. *)

From Lratify Require Import SpecSound Code Flat Theorems Store Storing Batch Getters KernelSound.
From Lratify Require Import Ensures Hints Accepts Replay Elaboration.

Notation encoded := (map (map encode)).

(** [arith], which also sees through the names of spec's types. *)
Ltac sizes := unfold Spec.Formula, Spec.Clause, Spec.Literal in *; arith.

Lemma len_map {A B} (f : A -> B) xs : Go.len (map f xs) = Go.len xs.
Proof. unfold Go.len. now rewrite map_length. Qed.

(** * The limits *)

Lemma encode_range l : l <> neg l -> Z.abs l <= MaxVariable -> 2 <= encode l < 2^29.
Proof. intros formed. assert (l <> 0) by now intros ->. unfold encode. destruct (Z.ltb_spec l 0); arith. Qed.

Lemma clause_storable c : well_formed c -> in_limits c -> storable (map encode c).
Proof.
  intros formed [short all]. split; [now rewrite len_map|]. apply Forall_map. rewrite Forall_forall in *.
  auto using encode_range.
Qed.

Lemma first_mappings_shorter w : Go.len (first_mappings w) <= Go.len w.
Proof.
  apply inj_le, NoDup_incl_length; [|apply first_mappings_incl]. exact (NoDup_map_inv _ _ (first_mappings_distinct w)).
Qed.

Lemma witness_receivable w : in_limits (witness_literals w) -> receivable (encode_witness w).
Proof.
  unfold witness_literals. intros [short [small small_mappings%Forall_flat_map]%Forall_app].
  destruct (Spec.Valid w) eqn:valid; [|unfold encode_witness; now rewrite valid]. rewrite (encode_valid valid). split.
  - rewrite first_mappings_shorter, <- short, !len_app, !len_map. apply Z.add_le_mono_l. clear.
    induction (mappings w); [easy|]. cbn [flat_map app]. rewrite !len_cons. lia.
  - pose proof (valid_trues valid) as formed. apply Valid_means in valid as [_ maps].
    apply (incl_Forall (first_mappings_incl _)), Forall_app. rewrite !Forall_map, !Forall_forall in *. split.
    + intros l member. split; [apply encode_range; auto|easy].
    + intros m member. destruct (maps m member) as [from%encode_range to%encode_range];
        pose proof (proj1 (Forall_forall _ _) (small_mappings m member)) as bounded; cbn in *; auto; arith.
Qed.

(** * Deletion *)

Definition occupants (slots : Spec.Formula) : Spec.Formula := filter (fun c => negb (Go.len c =? 0)) slots.

Lemma occupants_means slots c : In c (occupants slots) <-> In c slots /\ c <> [].
Proof. unfold occupants. now rewrite filter_In, negb_true_iff, Z.eqb_neq, len_empty. Qed.

Lemma same_literalsP a b : reflect (same_literals a b) (Spec.within a b && Spec.within b a).
Proof.
  assert (forall part whole, incl part whole -> Spec.within part whole = true) as inside.
  { unfold Spec.within. induction part as [|l part IH]; intros whole; [easy|]. intros [member rest]%incl_cons_inv.
    cbn. destruct (containsP whole l); [now apply IH|easy]. }
  apply iff_reflect. rewrite andb_true_iff. split; intros [? ?]; split; auto using within_means.
Qed.

Lemma first_copy c slots : ~ Exists (same_literals c) slots \/
  exists front copy back, slots = front ++ copy :: back /\ ~ Exists (same_literals c) front /\ same_literals c copy.
Proof.
  induction slots as [|first slots IH]; [left; now rewrite Exists_nil|]. destruct (same_literalsP c first).
  { right. exists [], first, slots. now rewrite Exists_nil. }
  destruct IH as [|(front & copy & back & -> & ? & ?)]; [left|right; exists (first :: front), copy, back];
    rewrite Exists_cons; tauto.
Qed.

Lemma Without_passes c f front : ~ Exists (same_literals c) front -> forall rest i,
  Spec.Without_loop (front ++ rest) i f c = Spec.Without_loop rest (i + Go.len front) f c.
Proof.
  induction front as [|first front IH]; intros absent rest i; [now rewrite Z.add_0_r|]. cbn [app Spec.Without_loop].
  destruct (same_literalsP c first); [destruct absent; auto|]. now rewrite IH, len_cons, Z.add_assoc by auto.
Qed.

Lemma Without_absent c f : ~ Exists (same_literals c) f -> Spec.Without f c = f.
Proof. intros absent. unfold Spec.Without. rewrite <- (app_nil_r f) at 1. now rewrite Without_passes. Qed.

Lemma no_occupant {c slots} : ~ Exists (same_literals c) slots -> ~ Exists (same_literals c) (occupants slots).
Proof. now intros absent ?%(incl_Exists (incl_filter _ _)). Qed.

(** If the clause is empty then its copy is a free slot, and nothing changes. *)
Lemma Without_copy c front copy back : ~ Exists (same_literals c) front -> same_literals c copy ->
  Go.len front < 2^32 ->
  Spec.Without (occupants (front ++ copy :: back)) c = occupants (front ++ [] :: back).
Proof.
  intros absent%no_occupant same few. destruct copy as [|l copy].
  { apply Without_absent. intros (other & [_ nonempty]%occupants_means & _ & inside)%Exists_exists.
    apply nonempty, incl_l_nil, (incl_tran inside), same. }
  assert (0 <= Go.len (occupants front) <= Go.len front).
  { split; [apply len_nonneg|]. clear. unfold occupants. induction front; [easy|]. cbn [filter].
    destruct (negb _); rewrite !len_cons; sizes. }
  unfold occupants at 1 2. rewrite !filter_app.
  change (Spec.Without (occupants front ++ (l :: copy) :: occupants back) c = occupants front ++ occupants back).
  unfold Spec.Without. rewrite Without_passes by easy. cbn [Spec.Without_loop].
  destruct (same_literalsP c (l :: copy)); [|easy]. rewrite Z.add_0_l, int64_exact, prefix_app by lia. f_equal.
  rewrite <- (len_last _ (l :: copy)). change (?x :: occupants back) with ([x] ++ occupants back).
  now rewrite app_assoc, suffix_app.
Qed.

(** * The steps *)

Lemma replaying_shows {k cs size} : replaying k cs size -> kernel_clauses k = cs.
Proof. intros [_ store _ _]. exact (gives_shown (store_gives store)). Qed.

(** The lemma's own slot is there by the time that it is checked, and is free. *)
Lemma lemma_hints slots c w : Forall well_formed slots -> Go.len slots < 2^31 ->
  Spec.Redundant (occupants slots) c w = true ->
  exists hints own cases, (Forall is_slot hints /\ Forall is_slot own /\ Forall (Forall is_slot) cases) /\
    justified (encoded slots ++ [[]]) (map encode c) (encode_witness w) hints own cases.
Proof.
  intros formed few. apply Redundant_justified.
  - rewrite len_last, len_map. sizes.
  - rewrite Forall_forall in *. intros other [member nonempty]%occupants_means.
    repeat split; auto using in_or_app, in_map.
  - intros ? [(other & <- & member)%in_map_iff|[<-|[]]]%in_app_or nonempty; [|easy].
    apply in_map, occupants_means. split; [easy|]. now intros ->.
Qed.

Definition step_in_limits step :=
  in_limits (Spec.Step_Clause step) /\ in_limits (witness_literals (Spec.Step_Witness step)).

(** From this kernel on, the proof with hints leads to a refuted one. *)
Definition replays k slots r := exists calls outcomes final,
  hinted final slots r calls outcomes /\ Forall well_typed calls /\ kernel_outcomes calls k = Ok outcomes /\
  forall given, exists k', run_kernel calls k given = Ok (k', given) /\
    Kernel_Refuted k' = true /\ kernel_clauses k' = encoded final.

Lemma refuted_replays k slots size : replaying k (encoded slots) size -> Kernel_refuted k = true -> replays k slots [].
Proof.
  intros shows%replaying_shows refuted. exists [], [], slots. split; [constructor|]. do 2 (split; [easy|]). intros given.
  now exists k.
Qed.

Lemma derivation_replays r : Forall step_in_limits r -> forall k slots size,
  replaying k (encoded slots) size -> Forall well_formed slots ->
  size + total_size (map Spec.Step_Clause r) <= 2^31 -> Spec.derivesEmpty (occupants slots) r = true ->
    replays k slots (through_empty_lemma r).
Proof.
  unfold Spec.derivesEmpty.
  induction 1 as [|[deletes c w] r [limits limits_w] _ IH]; intros k slots size before formed; [easy|].
  change (total_size _) with (1 + Go.len c + total_size (map Spec.Step_Clause r)). intros small.
  pose proof (len_nonneg c). pose proof (total_size_nonneg (map Spec.Step_Clause r)).
  assert (0 <= Go.len slots <= size) as few.
  { split; [apply len_nonneg|]. rewrite <- (len_map (map encode)). apply (replay_store _ _ _ before). }
  destruct deletes;
    cbn [Spec.derivesEmpty_loop Spec.Apply Spec.Step_Delete Spec.Step_Clause Spec.Step_Witness negb andb] in *.
  - destruct (first_copy c slots) as [absent|(front & copy & back & -> & absent & same)].
    { rewrite (Without_absent _ _ (no_occupant absent)). intros derives.
      destruct (IH k slots size before formed ltac:(sizes) derives) as (calls & outcomes & final & ? & ?).
      exists calls, outcomes, final. split; [now constructor|easy]. }
    rewrite len_app in few. pose proof (len_nonneg front). pose proof (len_nonneg (copy :: back)).
    rewrite Without_copy by (easy || sizes). intros derives. rewrite map_app in before.
    destruct (guarantees_result (Delete_replays _ _ _ _ _ before)) as (k1 & result & after). rewrite len_map in result.
    destruct (IH k1 (front ++ [] :: back) size) as (calls & outcomes & final & ? & ? & answers & rest);
      [now rewrite map_app| |sizes|easy|].
    { apply Forall_app in formed as [? ?%Forall_inv_tail]. apply Forall_app. split; [easy|now constructor]. }
    exists (KDelete (Go.len front) :: calls), outcomes, final. split; [now constructor|].
    split; [constructor; [cbn; sizes|easy]|]. cbn [kernel_outcomes run_kernel].
    change (Kernel_Delete k (Go.len front) = Ok k1) in result. rewrite result. exact (conj answers rest).
  - destruct (Spec.Redundant _ c w) eqn:redundant; [cbn [negb]; intros derives|easy].
    destruct (lemma_hints slots c w formed ltac:(sizes) redundant) as (hints & own & cases & typed_hints & good).
    apply andb_prop in redundant as [checked _]. pose proof (proj1 (WellFormed_means _) checked) as formed_c.
    pose proof (clause_storable c formed_c limits) as fine. pose proof (witness_receivable w limits_w) as fine_w.
    set (call := KLemma (Go.len slots) (map encode c) (encode_witness w) hints own cases).
    assert (well_typed call) as typed by (split; [sizes|auto using storable_typed, receivable_typed]).
    pose proof (Lemma_replays (encoded slots) size _ _ hints own cases ltac:(sizes) fine fine_w) as takes.
    rewrite len_map in takes. destruct (takes typed good k before) as (repeats & k1 & result & answers & after & empty).
    rewrite <- (map_last (map encode)), len_map in after.
    set (later := match c with [] => [] | _ => through_empty_lemma r end).
    replace (through_empty_lemma (_ :: r)) with (Spec.Build_Step false c w :: later) by now destruct c.
    assert (replays k1 (slots ++ [c]) later) as (calls & outcomes & final & ? & ? & ? & rest).
    { destruct c as [|l c]; [now apply (refuted_replays _ _ _ after), empty|].
      apply (IH _ _ _ after); [apply Forall_app; auto|sizes|]. unfold occupants. rewrite filter_app. exact derives. }
    exists (repeat call (S repeats) ++ calls), (repeat TooFar repeats ++ Accepted :: outcomes), final.
    split; [now constructor|]. split.
    { apply Forall_app. split; [|easy]. apply Forall_forall. now intros ? ->%repeat_spec. }
    split; [now apply answers|]. intros given. rewrite run_both.
    rewrite (result given : run_kernel (repeat call _) _ _ = _). apply rest.
Qed.

Lemma Refutation_means f r : Spec.Refutation f r = true -> In [] f \/ occupants f = f /\ Spec.derivesEmpty f r = true.
Proof.
  unfold Spec.Refutation. generalize f at 1 3 4 5 as todo. induction todo as [|[|l c] todo IH]; [auto|now left; left|].
  intros [|[same ?]]%IH; [left; now right|right]. split; [exact (f_equal (cons _) same)|easy].
Qed.

Lemma refutation_replays f r : formulap f -> refutationp r f -> proof_within_limits f r ->
  exists k, run_kernel (map KLoad (encoded f)) Kernel_zero [] = Ok (k, encoded f) /\ replays k f (checked_steps f r).
Proof.
  intros checked refutation (limits & limits_r & small).
  assert (Forall well_formed f)
    as formed by (revert checked; apply Forall_impl; intros c; exact (proj1 (WellFormed_means c))).
  rewrite sum_app in small. change (total_size f + total_size (map Spec.Step_Clause r) <= 2^31) in small.
  assert (total_size (encoded f) = total_size f) as same.
  { clear. unfold total_size. induction f as [|c f IH]; [easy|]. cbn [map]. now rewrite !sum_cons, IH, len_map. }
  pose proof (total_size_nonneg (map Spec.Step_Clause r)).
  destruct (loading_replays (encoded f)) as (k & loaded & before & empty & _); [|sizes|].
  { apply Forall_map. rewrite Forall_forall in *. auto using clause_storable. }
  exists k. split; [easy|]. unfold checked_steps. destruct (existsb _ _) eqn:has_empty.
  - apply existsb_exists in has_empty as (c & member & ->%Z.eqb_eq%len_empty).
    apply (refuted_replays _ _ _ before), empty, (in_map (map encode) _ _ member).
  - apply Refutation_means in refutation as [member|[all derives]].
    { apply not_true_iff_false in has_empty as []. apply existsb_exists. now exists []. }
    apply (derivation_replays r limits_r _ _ _ before formed); [sizes|now rewrite all].
Qed.

Lemma outcomes_after_loads cs calls : forall k given k' given', run_kernel (map KLoad cs) k given = Ok (k', given') ->
  kernel_outcomes (map KLoad cs ++ calls) k = kernel_outcomes calls k'.
Proof.
  induction cs as [|c cs IH]; intros k given k' given'; cbn [map app run_kernel kernel_outcomes]; [now intros [= <- _]|].
  destruct (Kernel_Load k c) as [[k1 taken]| |]; [apply IH|easy..].
Qed.

Theorem kernel_accepts : Spec_refines_flat.
Proof.
  intros f r formula refutation limits.
  destruct (refutation_replays f r formula refutation limits)
    as (k & loaded & calls & outcomes & final & is_hinted & typed & answers & rest).
  exists calls, outcomes, final. do 2 (split; [easy|]).
  split; [now rewrite (outcomes_after_loads _ _ _ _ _ _ loaded)|]. rewrite run_both, loaded, bind_Ok.
  now destruct (rest (encoded f)) as (k' & -> & ?).
Qed.
