(** The kernel's check of a lemma: if it accepts, then a valuation that satisfies
    the live clauses can be made to satisfy the lemma too. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Occurrences Storing.

Definition models (v : Z -> bool) (cs : list clause) := forall slot, satisfies_slot v cs slot.

Notation "k 'under' a" := (Kernel_set_assignment k a) (at level 9).

Lemma kept_under {k cs budget} a : well_kept k cs budget -> active a -> room a = Kernel_width k ->
  Go.len (trail a) <= budget + Kernel_width k -> well_kept (k under a) cs budget.
Proof. intros [] [] ? ?. split; [easy..|project; lia]. Qed.

Lemma kept_without_trail {k cs budget} a : well_kept k cs budget -> active a -> room a = Kernel_width k ->
  trail a = [] -> well_kept (k under a) cs budget.
Proof.
  intros kept ? ? no_trail. apply kept_under; [easy..|]. rewrite no_trail, len_nil.
  pose proof (len_nonneg (Kernel_incoming k)). destruct kept. lia.
Qed.

Lemma whole_clause (c : clause) : exists others, c = c ++ others.
Proof. exists []. now rewrite app_nil_r. Qed.

(** * RAT *)

Lemma fetch_ok k cs budget slot : represents (Kernel_store k) cs budget -> 0 <= slot ->
  Kernel_fetch k slot = Ok (Kernel_set_candidate k (get [] cs slot)).
Proof.
  intros store natural. apply guarantees_Ok. unfold Kernel_fetch. run. rewrite (store_size_ok slot store) by easy.
  fields.
  enough (forall i todo, counts (Go.len (get [] cs slot)) i todo ->
    guarantees (Kernel_fetch_loop todo (Kernel_set_candidate k (Go.prefix (get [] cs slot) i)) slot)
      (eq (Kernel_set_candidate k (get [] cs slot)))) as loop by apply (loop 0), below_counts, len_nonneg.
  induction 1 as [|i todo range _ IH]; cbn [Kernel_fetch_loop]; [now rewrite prefix_all|].
  project. rewrite (store_literal_ok slot i store) by easy. rewrite (prefix_next 0) in IH by easy. exact IH.
Qed.

(** The candidate's literals are on the trail before any is assumed. A model that falsifies
    them agrees with the assumptions, and so with all that the hints force. *)
Lemma refuteCandidate_rule k cs budget clash hints : well_kept k cs budget -> active (Kernel_assignment k) ->
  room (Kernel_assignment k) = Kernel_width k -> trail (Kernel_assignment k) = [] ->
  Forall (fits (Kernel_width k)) (Kernel_candidate k) -> Forall is_slot hints ->
  guarantees (Kernel_refuteCandidate k clash hints) (fun '(k', outcome, _) =>
    exists later, k' = k under later /\ active later /\ room later = Kernel_width k /\
      Go.len (trail later) <= budget + Kernel_width k /\ recorded (Kernel_assignment k) later /\
      forall v, models v cs -> agrees v (Kernel_assignment k) -> falsifies_but v clash (Kernel_candidate k) ->
        outcome <> Accepted).
Proof.
  intros [store range all_fit _ _ small] active_k wide no_trail fit typed. unfold Kernel_refuteCandidate.
  set (base := Kernel_assignment k) in *. rewrite <- wide in fit.
  match goal with |- guarantees _ ?Q => enough (forall todo, Forall (fits (room base)) todo -> forall ls,
    active (assignment_set_trail base ls) -> Go.len ls + Go.len todo <= budget ->
    (forall l, In l (Kernel_candidate k) -> In l todo \/ is_false base l \/ In l ls) ->
    guarantees (Kernel_refuteCandidate_loop todo (k under (assignment_set_trail base ls)) clash hints) Q) as loop end.
  { specialize (loop _ fit (trail base)). replace (assignment_set_trail _ _) with base in loop by now destruct base.
    replace (k under base) with k in loop by now destruct k. apply loop; [easy|rewrite no_trail, len_nil; lia|auto]. }
  induction 1 as [|l todo fit_l _ IH]; intros ls active_a short listed; cbn [Kernel_refuteCandidate_loop]; project.
  - rewrite len_nil in short. pose proof (whole_clause (Kernel_candidate k)).
    step assumeFalse_rule as [next contradiction] ((active_next & same & same_trail) & added & assumed).
    cbn [stamps trail assignment_set_trail] in same, same_trail. rewrite wide in same.
    assert (recorded base next) as on_trail.
    { intros l [?|[[]|?]%listed]%added; [now left|now rewrite same_trail]. }
    destruct contradiction.
    { exists next. do 3 (split; [easy|]). split; [rewrite same_trail; lia|]. split; [easy|].
      intros v _ ? ?. now destruct (assumed v). }
    project. rewrite <- same in all_fit. pose proof (open_literals_bounds next).
    step followOnTrail_rule as [[later outcome] culprit] (? & ? & ? & length & sound). rewrite same_trail in length.
    exists later. do 2 (split; [easy|]). do 2 (split; [lia|]). split; [easy|].
    intros v model ? ?. apply (sound v); [apply Forall_forall; auto|now apply assumed].
  - step remember_rule as next (longer & -> & active_next & kept & here & length).
    cbn [trail assignment_set_trail] in kept, length. apply (IH longer active_next).
    + rewrite len_cons in short. unfold openness in length. destruct (_ =? _) in length; lia.
    + intros other [[<-|?]|[?|?]]%listed; auto.
Qed.

(** A clause between two slots adds its occurrences to the sum up to the later. *)
Lemma occurs_between l cs first slot stop : 0 <= first <= slot -> slot < stop <= Go.len cs -> In l (get [] cs slot) ->
  sum_to (times l) cs first < sum_to (times l) cs stop.
Proof.
  intros ? ? occurs%times_In. pose proof (sum_to_rises [] _ (times_nonneg l) cs) as rises.
  pose proof (rises first slot). pose proof (rises (slot + 1) stop). rewrite (sum_to_next []) in * by lia. lia.
Qed.

(** [unseen] never falls below the occurrences of clash in the slots still to
    come. As it ends at 0, the slots that were skipped have none. *)
Lemma refuteCases_loop_rule cs budget clash cases : Forall (Forall is_slot) cases -> forall k unseen previous,
  well_kept k cs budget -> active (Kernel_assignment k) ->
  room (Kernel_assignment k) = Kernel_width k -> trail (Kernel_assignment k) = [] ->
  -1 <= previous < Go.len cs -> total cs clash - sum_to (times clash) cs (previous + 1) <= unseen <= 2^60 ->
  guarantees (Kernel_refuteCases_loop cases k clash unseen previous) (fun '(k', outcome, _) =>
    well_kept k' cs budget /\ (exists a c, k' = (Kernel_set_candidate k c) under a) /\
    forall v, outcome = Accepted -> models v cs -> agrees v (Kernel_assignment k) ->
      unseen = total cs clash - sum_to (times clash) cs (previous + 1) /\
      forall slot, previous < slot -> In clash (get [] cs slot) -> ~ falsifies_but v clash (get [] cs slot)).
Proof.
  assert (forall k, exists a c, k = (Kernel_set_candidate k c) under a) as unchanged.
  { intros k. exists (Kernel_assignment k), (Kernel_candidate k). now destruct k. }
  assert (forall slot, In clash (get [] cs slot) -> slot < Go.len cs) as exists_slot.
  { intros slot occurs%times_In. pose proof (times_bounds clash (get [] cs slot)). apply occupied. lia. }
  pose proof (sum_to_bounds [] _ (times_nonneg clash) cs) as sums. fold (total cs clash) in sums.
  induction 1 as [|group cases typed _ IH]; intros k unseen previous kept active_k wide no_trail position bound;
    cbn [Kernel_refuteCases_loop].
  { test; (do 2 (split; [easy|])); [|easy]. intros v _ _ _. specialize (sums (previous + 1)). split; [lia|].
    intros slot later occurs. apply exists_slot in occurs as inside.
    apply (occurs_between _ _ (previous + 1) _ (Go.len cs)) in occurs; [|lia..]. rewrite sum_to_all in occurs.
    fold (total cs clash) in occurs. lia. }
  destruct typed as [|slot hints typed_slot typed]; [now repeat (split; [easy|])|].
  pose proof kept as [store _ all_fit _ _ _]. pose proof (len_cons slot hints). pose proof (len_nonneg hints).
  test; [arith|]. run. change (get 0 (slot :: hints) 0) with slot. rewrite (store_size_ok slot store) by arith. fields.
  test; [now repeat (split; [easy|])|]. test; [now repeat (split; [easy|])|].
  pose proof (size_bounded slot store) as size. pose proof (occupied cs slot ltac:(lia)) as inside.
  rewrite (fetch_ok k cs budget) by easy. run. change (Go.suffix _ 1) with hints.
  assert (well_kept (Kernel_set_candidate k (get [] cs slot)) cs budget) as fetched.
  { pose proof (clauses_small _ _ _ store slot). destruct kept. split; [easy..|project; lia]. }
  specialize (all_fit slot).
  step (refuteCandidate_rule _ _ _ _ _ fetched) as [[k1 outcome] culprit]
    (deeper & -> & active_deeper & same & short & on_trail & refuted).
  pose proof (kept_under deeper fetched active_deeper same short).
  test; [split; [easy|split; [eauto|easy]]|]. test as [->|]; [|split; [easy|split; [eauto|easy]]].
  step backtrack_rule as back (active_back & still & cleared & restored). rewrite same in still. project.
  rewrite count_exact by easy.
  pose proof (times_bounds clash (get [] cs slot)). pose proof (sum_to_next [] (times clash) cs slot inside).
  pose proof (sum_to_rises [] _ (times_nonneg clash) cs (previous + 1) slot ltac:(lia) ltac:(lia)).
  pose proof (sums (slot + 1) ltac:(lia)). unwrap.
  eapply guarantees_weaken.
  { apply IH; [exact (kept_without_trail back fetched active_back still cleared)|easy..|lia|lia]. }
  intros [[k' outcome] blamed] (kept' & (a & c & ->) & sound). split; [easy|]. split; [now exists a, c|].
  intros v accepted model agreed. destruct (sound v accepted model) as [used_up covered].
  { intros l real false_l%restored. now apply agreed. }
  split; [lia|]. intros other later occurs. destruct (Z.lt_total other slot) as [skipped|[->|]]; [| |auto].
  - apply (occurs_between _ _ (previous + 1) _ slot) in occurs; lia.
  - intros falsified. now apply (refuted v).
Qed.

Definition flip (v : Z -> bool) (l : Lit) (x : Z) := if x =? Z.div2 l then negb (v x) else v x.

(** Only the two literals of the flipped variable change their value. *)
Lemma holds_flip v l other :
  holds (flip v l) other = if Z.div2 other =? Z.div2 l then negb (holds v other) else holds v other.
Proof. unfold holds, flip. now destruct (_ =? _), (v _), (Z.odd other). Qed.

(** Flipping a false pivot can hurt only a clause in which its negation is the one true literal. *)
Lemma flip_keeps v pivot clause : holds v pivot = false -> satisfies v clause ->
  (In (Lit_Not pivot) clause -> ~ falsifies_but v (Lit_Not pivot) clause) -> satisfies (flip v pivot) clause.
Proof.
  intros false_pivot (l & member & true_l)%existsb_exists spared.
  apply not_false_is_true. intros broken%unsatisfied.
  assert (falsifies_but v (Lit_Not pivot) clause) as others_false.
  { intros other in_clause distinct. apply broken in in_clause. rewrite holds_flip in in_clause.
    destruct (Z.eqb_spec (Z.div2 other) (Z.div2 pivot)) as [same|]; [|easy].
    now destruct (same_variable _ _ same) as [->|]. }
  destruct (Z.eq_dec l (Lit_Not pivot)) as [->|distinct]; [now apply spared|].
  now rewrite others_false in true_l.
Qed.

(** * RUP, and then RAT *)

(** A model that falsifies the lemma rules out RUP, and then RAT lets us flip the pivot. *)
Lemma justify_rule k cs budget c hints cases : well_kept k cs budget -> ready k c ->
  Forall is_slot hints -> Forall (Forall is_slot) cases ->
  guarantees (Kernel_justify k hints cases) (fun '(k', outcome, _) =>
    well_kept k' cs budget /\ (ready k' c /\ Kernel_width k' = Kernel_width k /\ same_flags k k') /\
    (outcome = Accepted -> forall v, models v cs -> exists v', models v' cs /\ satisfies v' c)).
Proof.
  intros kept is_ready typed_hints typed_cases. pose proof is_ready as (incoming & fit & _).
  pose proof kept as [store range all_fit counts tidy_k small]. unfold Kernel_justify.
  step reset_rule as empty (active_empty & wide & no_trail & fresh). project. rewrite incoming.
  step prefetch_rule as bits _. pose proof (whole_clause c). pose proof fit as fit_empty. rewrite <- wide in fit_empty.
  step assumeFalse_rule as [next contradiction] ((active_next & wide_next & trail_next) & _ & assumed).
  rewrite wide in wide_next. rewrite no_trail in trail_next.
  assert (forall v, falsifies v c -> contradiction = false /\ agrees v next) as falsified.
  { intros v false_c. apply assumed; [easy|]. intros l member _. auto. }
  destruct contradiction.
  { split; [exact (kept_without_trail next kept active_next wide_next trail_next)|]. split; [now split|].
    intros _ v model. exists v. split; [easy|]. apply not_false_is_true. now intros [? _]%unsatisfied%falsified. }
  project. rewrite <- wide_next in all_fit.
  step follow_rule as [[a outcome] culprit] [(active_a & same & trail_a) propagated].
  rewrite wide_next in same, all_fit. rewrite trail_next in trail_a.
  pose proof (kept_without_trail a kept active_a same trail_a) as kept_a.
  assert (forall v, models v cs -> falsifies v c -> outcome <> Accepted /\ agrees v a) as rup.
  { intros v model false_c. apply propagated; [apply Forall_forall; auto|now apply falsified]. }
  clear falsified. project. destruct (_ || _) eqn:decided.
  { split; [exact kept_a|]. split; [now split|]. intros accepted v model. exists v.
    split; [easy|].
    apply not_false_is_true. intros falsified%unsatisfied. now destruct (rup v). }
  assert (0 <= 0 < Go.len c) as nonempty by (pose proof (len_nonneg c); arith). clear decided.
  eapply guarantees_then; [now apply (countAll_rule _ cs budget)|]. intros k2 (table & -> & counts').
  project. rewrite incoming. run. pose proof (get_inside 0 c 0 nonempty) as member.
  destruct (fits_at 0 fit nonempty) as [_ negation]. change (@get Z) with (@get Lit) in member, negation.
  set (pivot := @get Lit 0 c 0) in *. pose proof counts' as [size exact]. cbn in size, exact.
  unfold Kernel_refuteCases. run. rewrite exact. pose proof (total_bounds (Lit_Not pivot) store).
  pose proof (len_nonneg cs).
  eapply guarantees_then.
  { apply (refuteCases_loop_rule cs budget); [easy|destruct kept_a; now split|easy|easy|easy|lia|].
    change (sum_to _ _ _) with 0. lia. }
  intros [[k' answer] blamed] (kept' & (a' & candidate & ->) & rat). split; [easy|]. split; [now split|].
  intros accepted v model. destruct (existsb (holds v) c) eqn:value; [eauto|]. apply unsatisfied in value.
  destruct (rat v) as [_ covered]; [easy|easy|now apply rup|]. exists (flip v pivot). split.
  - intros slot occupied. apply flip_keeps; [auto|now apply model|]. apply covered.
    destruct (Z.ltb_spec slot 0); [now rewrite get_outside in occupied by auto|lia].
  - apply existsb_exists. exists pivot. now rewrite holds_flip, Z.eqb_refl, value.
Qed.
