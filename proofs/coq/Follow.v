(** Following hints: a partial assignment that is closed under unit propagation meets no conflict,
    and has each literal that they force. A valuation that satisfies them is a special case. *)

From Lratify Require Import Code Flat Theorems Store Assignment.

(** What a hint can be under an assignment. A unit's literal may itself be false. *)
Definition conflict (a : assignment) (c : clause) := c <> [] /\ forall l, In l c -> is_false a l.
Definition unit_of (a : assignment) (c : clause) (forced : Lit) :=
  In forced c /\ forall l, In l c -> is_false a l \/ l = forced.

(** * The branch-free scan of a clause *)

Section Scan.
Variables (a : assignment) (c : clause).
Hypothesis active_a : active a.
Hypothesis all_fit : Forall (fits (room a)) c.
Hypothesis size_c : 0 < Go.len c <= MaxSize.
Hypothesis narrow : room a <= 2^31.

(** What a scan says of the places before [stop]. *)
Definition tallied (stop : Z) (seen : scan) :=
  0 <= scan_open seen <= stop /\
  (scan_open seen <> 0 -> In (scan_last seen) c /\ ~ is_false a (scan_last seen)) /\
  (scan_open seen <= 1 -> forall i, 0 <= i < stop ->
    is_false a (pad c i) \/ scan_open seen = 1 /\ pad c i = scan_last seen).

Lemma pad_in_table i : 0 <= pad c i < room a.
Proof.
  destruct (fits_at 0 all_fit) as [some_room _]; [lia|].
  assert (0 <= i < Go.len c \/ i < 0 \/ Go.len c <= i) as [inside|outside] by lia.
  - destruct (fits_at i all_fit inside). arith.
  - rewrite get_outside by easy. lia.
Qed.

(** Padding is false, so what is open is in the clause. *)
Lemma open_inside i : ~ is_false a (pad c i) -> In (pad c i) c.
Proof.
  intros open. apply get_In. intros padded. pose proof (pad_in_table i).
  rewrite padded in open. apply open, active_a. lia.
Qed.

Lemma tally_rule stop i seen : tallied stop seen -> stop = i -> i < 2^40 ->
  guarantees (tally (stamps a) (present a) (pad c i) seen) (tallied (i + 1)).
Proof.
  intros (range & some & only) -> ?. pose proof (pad_in_table i). unfold tally. run.
  test as [closed|open]; run; unfold tallied; project; (split; [lia|split]); auto using open_inside; intros few j ?.
  - destruct (Z.eq_dec j i) as [->|]; [now left|apply only; lia].
  - destruct (Z.eq_dec j i) as [->|]; [right; lia|]. destruct (only ltac:(lia) j); [lia|now left|lia].
Qed.

(** Goes past one call of tally, and forgets the scan before it. *)
Ltac next_place := match goal with before : tallied _ _ |- _ =>
  step (tally_rule _ _ _ before) as ? ?; clear before end.

Lemma tallyBlocks_rule blocks first seen : lies_at blocks first c -> 3 < Go.len c -> Go.len blocks <= 2^33 ->
  tallied 3 seen ->
  guarantees (tallyBlocks (stamps a) (present a) blocks first seen) (tallied (3 + 7 * blocks_of c)).
Proof.
  intros (natural & within & items) long few. pose proof (blocks_of_means c). unfold tallyBlocks. unwrap. revert seen.
  enough (forall i todo, counts (Go.len blocks - first) i todo -> i < blocks_of c ->
    forall seen, tallied (3 + 7 * i) seen ->
    guarantees (tallyBlocks_loop todo (stamps a) (present a) blocks first seen) (tallied (3 + 7 * blocks_of c))) as loop
    by (apply (loop 0); [apply below_counts; lia|lia]).
  induction 1 as [|i todo range _ IH]; intros unfinished seen so_far; [lia|]. cbn [tallyBlocks_loop].
  rewrite int64_exact, (index_ok block_zero), items by lia. unfold block_from.
  cbn [bind]. project. do 7 next_place.
  destruct (Z.leb_spec (Go.len c - (3 + 7 * i)) inBlock).
  - now replace (3 + 7 * blocks_of c) with (3 + 7 * i + 6 + 1) by arith.
  - apply IH; [arith|]. now replace (3 + 7 * (i + 1)) with (3 + 7 * i + 6 + 1) by lia.
Qed.

(** What follow learns of the whole clause. *)
Definition scanned (seen : scan) :=
  (scan_open seen = 0 -> conflict a c) /\ (scan_open seen = 1 -> unit_of a c (scan_last seen)) /\
  (scan_open seen <> 0 -> In (scan_last seen) c /\ ~ is_false a (scan_last seen)).

Lemma tallied_scanned stop seen : tallied stop seen -> Go.len c <= stop -> scanned seen.
Proof.
  intros (_ & some & only) whole. split; [|split; [|easy]]; intros count; split.
  - rewrite <- len_empty. lia.
  - intros l (i & range & <-)%(In_inside 0). destruct (only ltac:(lia) i); [arith|easy|lia].
  - apply some. lia.
  - intros l (i & range & <-)%(In_inside 0). destruct (only ltac:(lia) i) as [|[]]; [arith|auto..].
Qed.

(** The part of follow that scans a hint, whatever comes [next]. *)
Lemma scan_rule {R} r blocks (next : scan -> M R) Q : stored r blocks c -> Go.len blocks <= 2^33 ->
  (forall seen, scanned seen -> guarantees (next seen) Q) ->
  guarantees (
    let! seen := tally (stamps a) (present a) (row_a r) (Build_scan 0 (row_a r)) in
    let! seen := tally (stamps a) (present a) (row_b r) seen in
    let! seen := tally (stamps a) (present a) (row_c r) seen in
    let! seen :=
      if row_rest r >=? firstBlock then
        let! seen := tallyBlocks (stamps a) (present a) blocks (row_rest r) seen in Ok seen
      else Ok seen in
    next seen) Q.
Proof.
  intros ((-> & -> & ->) & _ & rest) few goes_on. pose proof (blocks_of_means c).
  assert (tallied 0 (Build_scan 0 (pad c 0))) by (split; [|split]; project; lia). do 3 next_place.
  destruct (Z.geb_spec (row_rest r) firstBlock), rest as [[short size]|[long lies]];
    try pose proof lies as (? & ? & _); try arith.
  - step tallyBlocks_rule as whole all. apply goes_on, (tallied_scanned _ _ all). lia.
  - now apply goes_on, (tallied_scanned 3).
Qed.

End Scan.

(** * The hints *)

(** All of the clause so far is false, but for [forced]. *)
Lemma step_rule {s cs budget} a hint : represents s cs budget -> 0 <= hint -> Forall (fits (room a)) (get [] cs hint) ->
  guarantees (assignment_step a (store_rows s) (store_blocks s) hint) (fun '(outcome, forced) =>
    (outcome = Accepted -> conflict a (get [] cs hint)) /\ (outcome = Stalled -> unit_of a (get [] cs hint) forced)).
Proof.
  intros store natural all_fit. unfold assignment_step. rewrite (size_ok hint store) by easy. fields.
  test as [|nonempty]; [easy|]. rewrite len_empty in nonempty. pose proof (fun i => literal_ok hint i store) as read.
  set (c := get [] cs hint) in *.
  match goal with |- guarantees _ ?Q => enough (forall i todo, counts (Go.len c) i todo -> forall forced,
    forced = noLit \/ In forced c -> (forall j, 0 <= j < i -> is_false a (pad c j) \/ pad c j = forced) ->
    guarantees (assignment_step_loop todo a (store_rows s) (store_blocks s) hint forced) Q) as loop end.
  { apply (loop 0); [apply below_counts, len_nonneg|now left|lia]. }
  assert (forall j, 0 <= j < Go.len c -> pad c j <> noLit) as real.
  { intros j [? _]%(fits_at j all_fit). unfold noLit. arith. }
  induction 1 as [|i todo range _ IH]; intros forced member so_far; cbn [assignment_step_loop].
  { test as [->|]; split; try easy; intros _; (split; [tauto|]); intros l (j & range & <-)%(In_inside 0); [|auto].
    destruct (so_far j range); [easy|now destruct (real j)]. }
  rewrite read by easy. destruct (fits_at i all_fit range) as [inside _]. run. destruct (_ || _) eqn:passed.
  - apply IH; [easy|]. intros j ?. destruct (Z.eq_dec j i) as [->|]; [unfold is_false; arith|apply so_far; lia].
  - clear passed. test as [->|]; [|easy]. apply IH; [right; now apply get_inside|]. intros j ?.
    destruct (Z.eq_dec j i) as [->|]; [now right|]. destruct (so_far j); [lia|now left|destruct (real j); [lia|easy]].
Qed.

(** If all of the clause is false but for one literal, then that one is true. So a consistent
    partial assignment does not make all of it false. A free slot asks nothing. *)
Definition propagated (p : partial) (c : clause) :=
  forall forced, In forced c -> (forall l, In l c -> p l \/ l = forced) -> p (Lit_Not forced).

(** Unit propagation finds no conflict, and nothing to add. *)
Definition closed (p : partial) (cs : list clause) := consistent p /\ forall slot, propagated p (get [] cs slot).

(** Wherever unit propagation starts with the clause false, it ends in a conflict. *)
Definition is_RUP (cs : list clause) (c : clause) := forall p, closed p cs -> ~ all_false p c.

(** The lists differ at most in how many free slots they end with. *)
Definition same_clauses (cs cs' : list clause) := forall slot, get [] cs' slot = get [] cs slot.

Lemma closed_same {p cs cs'} : same_clauses cs cs' -> closed p cs -> closed p cs'.
Proof. intros same [? ?]. split; [easy|]. intros slot. now rewrite same. Qed.

Lemma RUP_same {cs cs' c} : same_clauses cs cs' -> is_RUP cs' c -> is_RUP cs c.
Proof. intros same rup p ?%(closed_same same). now apply rup. Qed.

Lemma propagated_unit {p a c forced} : Forall (fits (room a)) c -> extends p a -> propagated p c ->
  unit_of a c forced -> p (Lit_Not forced).
Proof.
  rewrite Forall_forall. intros fit agreed done [member only]. apply (done _ member). intros l inside.
  destruct (fit l inside), (only l inside); [left; apply agreed; [lia|easy]|now right].
Qed.

Lemma propagated_no_conflict {p a c} : Forall (fits (room a)) c -> consistent p -> extends p a -> propagated p c ->
  ~ conflict a c.
Proof.
  intros fit is_consistent agreed done [nonempty all]. destruct c as [|l c]; [easy|]. apply (is_consistent l).
  - destruct (Forall_inv fit). apply agreed; [lia|apply all, in_eq].
  - apply (propagated_unit fit agreed done). split; [apply in_eq|auto].
Qed.

Lemma unit_fits {a c forced} : Forall (fits (room a)) c -> unit_of a c forced -> fits (room a) (Lit_Not forced).
Proof. rewrite Forall_forall. intros fit [member _]. now apply fits_Not, fit. Qed.

(** The valuation satisfies the clause in each of these slots that has one. *)
Definition satisfies_slot (v : Z -> bool) (cs : list clause) (slot : Slot) :=
  get [] cs slot <> [] -> satisfies v (get [] cs slot).

(** A unit's literal is the true one. *)
Lemma satisfied_propagated {v cs} slot : satisfies_slot v cs slot -> propagated (false_in v) (get [] cs slot).
Proof.
  unfold false_in. intros satisfied forced member only.
  assert (get [] cs slot <> []) as (l & inside & true_l)%satisfied%existsb_exists by now destruct (get [] cs slot).
  destruct (only l inside) as [| <-]; [congruence|now rewrite holds_Not, true_l].
Qed.

Lemma valuation_closed {v cs} : (forall slot, satisfies_slot v cs slot) -> closed (false_in v) cs.
Proof. split; auto using valuation_consistent, satisfied_propagated. Qed.

Lemma RUP_follows {v cs c} : is_RUP cs c -> (forall slot, satisfies_slot v cs slot) -> satisfies v c.
Proof. intros rup ?%valuation_closed. now apply not_all_false, rup. Qed.

Lemma follow_effect {s cs budget} hints : represents s cs budget -> Forall is_slot hints ->
  forall a, active a -> room a <= 2^31 -> (forall slot, Forall (fits (room a)) (get [] cs slot)) ->
  guarantees (assignment_follow a (store_rows s) (store_blocks s) hints) (fun '(later, outcome, _) =>
    grown a later /\
      forall p, consistent p -> Forall (fun hint => propagated p (get [] cs hint)) hints -> extends p a ->
        outcome <> Accepted /\ extends p later).
Proof.
  intros store. unfold assignment_follow.
  induction 1 as [|hint hints typed _ IH]; intros a active_a narrow all_fit; cbn [assignment_follow_loop];
    pose proof (grown_refl a active_a) as unchanged; [now split|].
  destruct (Z.geb_spec hint (Go.len (store_rows s))); [now split|]. run.
  destruct (Z.eqb_spec (row_rest (get row_zero (store_rows s) hint)) 0) as [|used]; [now split|]. run.
  pose proof (all_stored store hint) as here. pose proof (blocks_enough _ _ _ store).
  assert (0 < Go.len (get [] cs hint) <= MaxSize) as size.
  { pose proof (len_nonneg (get [] cs hint)). destruct here as (_ & ? & [|[]]); lia. }
  apply (scan_rule a (get [] cs hint)); [auto..|lia|]. intros seen (none & one & some).
  pose proof (all_fit hint) as fit.
  (* The rest of the loop, for a hint that is a unit. *)
  match goal with |- guarantees (if _ then _ else ?rest) ?Q =>
    assert (unit_of a (get [] cs hint) (scan_last seen) -> guarantees rest Q) as unit end.
  { intros is_unit. pose proof (unit_fits fit is_unit) as fit_forced. pose proof fit_forced as [inside _]. run.
    pose proof (falsify_grown a _ active_a fit_forced) as grown_next. pose proof grown_next as (active_next & same & _).
    rewrite <- same in narrow, all_fit. last_step (IH _ active_next) as [[later outcome] culprit] [grown_later sound].
    split; [exact (grown_trans grown_next grown_later)|]. intros p ? [done ?]%Forall_cons_iff agreed.
    pose proof (propagated_unit fit agreed done is_unit). auto using falsify_extends. }
  test; [auto|]. test as [zero|several].
  - split; [easy|]. intros p is_consistent done%Forall_inv agreed.
    now destruct (propagated_no_conflict fit is_consistent agreed done (none zero)).
  - step step_rule as [outcome forced] [_ stalled]. test as [is_unit%stalled|]; [|now split].
    apply unit. destruct (some several) as [member open]. now destruct (proj2 is_unit _ member) as [| ->].
Qed.

Lemma followOnTrail_effect {s cs budget} base hints : represents s cs budget -> Forall is_slot hints ->
  forall a, active a -> recorded base a -> (forall slot, Forall (fits (room a)) (get [] cs slot)) ->
  guarantees (assignment_followOnTrail a (store_rows s) (store_blocks s) hints) (fun '(later, outcome, _) =>
    deeper base a later /\
      forall p, consistent p -> Forall (fun hint => propagated p (get [] cs hint)) hints -> extends p a ->
        outcome <> Accepted).
Proof.
  intros store. unfold assignment_followOnTrail.
  induction 1 as [|hint hints typed _ IH]; intros a active_a on_trail all_fit; cbn [assignment_followOnTrail_loop];
    [now split|].
  pose proof (all_fit hint) as fit. step step_rule as [outcome forced] [accepted stalled].
  test as [is_conflict%accepted|].
  { split; [easy|]. intros p is_consistent done%Forall_inv agreed.
    now destruct (propagated_no_conflict fit is_consistent agreed done). }
  test as [is_unit%stalled|]; [|now split].
  step (falsify_effect base a _ active_a on_trail (or_introl (unit_fits fit is_unit))) as next [(? & same & ?) keeps].
  rewrite <- same in all_fit. last_step (IH next) as [[later answer] culprit] [(? & ? & ?) sound].
  split; [split; [easy|split; [congruence|easy]]|]. intros p ? [done ?]%Forall_cons_iff agreed.
  pose proof (propagated_unit fit agreed done is_unit). apply (sound p); auto.
Qed.

(** It only reads rows and blocks that there are. *)
Lemma prefetch_rule {s cs budget} hints : represents s cs budget -> Forall is_slot hints ->
  guarantees (prefetch (store_rows s) (store_blocks s) hints) (fun _ => Logic.True).
Proof.
  intros store typed. unfold prefetch. generalize 0 as bits.
  induction typed as [|hint hints ? _ IH]; intros bits; cbn [prefetch_loop]; [easy|].
  pose proof (rest_nonneg store hint). test; [run; test; run|]; apply IH.
Qed.

(** MaxStaged, which it gives for a hint past the slots, is as high as any rank. *)
Lemma latest_rule {s cs budget} ranks hints : represents s cs budget -> Forall is_slot hints ->
  (forall slot, get 0 ranks slot <= MaxStaged) ->
  guarantees (latest (store_rows s) (store_blocks s) ranks hints) (fun '(highest, _) =>
    Forall (fun hint => get 0 ranks hint <= highest) hints).
Proof.
  intros store typed bounded. enough (forall so_far bits, so_far <= MaxStaged ->
    guarantees (latest_loop hints (store_rows s) (store_blocks s) ranks so_far bits) (fun '(highest, _) =>
      so_far <= highest /\ Forall (fun hint => get 0 ranks hint <= highest) hints)) as loop.
  { eapply guarantees_weaken; [now apply (loop 0 0)|]. now intros [highest bits] []. }
  induction typed as [|hint hints ? _ IH]; intros so_far bits low; cbn [latest_loop]; [now split|].
  assert (Forall (fun hint => get 0 ranks hint <= MaxStaged) (hint :: hints)) by now apply Forall_forall.
  pose proof (bounded hint). pose proof (rest_nonneg store hint). do 2 (test; [now split|]). run.
  test; run; test; last_step IH as [highest ?] [? ?]; (split; [lia|constructor; [lia|easy]]).
Qed.
