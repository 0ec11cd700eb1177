(** Following hints: a valuation that satisfies them meets no conflict, and agrees
    with each literal that they force. *)

From Lratify Require Import Code Flat Theorems Store Assignment.

(** * The branch-free scan of a clause *)

Section Scan.
Variables (a : assignment) (c : clause).
Hypothesis tidy_a : tidy a.
Hypothesis all_fit : Forall (fits (room a)) c.
Hypothesis size_c : 0 < Go.len c <= MaxSize.
Hypothesis narrow : room a <= 2^31.

Definition is_open (i : Z) := mark a (pad c i) = 0.

(** What [open] and [forced] say of the places from [first] up to [stop]. *)
Definition tally (first stop open forced : Z) :=
  0 <= open <= stop - first /\
  (open = 0 -> forced = -1 /\ forall i, first <= i < stop -> ~ is_open i) /\
  (open <> 0 -> exists i, is_open i) /\
  (open = 1 -> forall i, first <= i < stop -> is_open i -> pad c i = forced).

Lemma tally_none first : tally first first 0 (-1).
Proof. unfold tally. repeat split; lia. Qed.

Lemma tally_one first i : i = first ->
  tally first (first + 1) (1 + mark a (pad c i)) (Z.lor (pad c i) (mark a (pad c i))).
Proof.
  intros ->. pose proof (masks _ _ tidy_a (pad c first)). unfold tally, is_open.
  assert (mark a (pad c first) = -1 \/ mark a (pad c first) = 0) as [mask|mask] by lia;
    rewrite mask, ?Z.lor_m1_r, ?Z.lor_0_r; repeat split; try lia; eauto; intros; replace i with first by lia; lia.
Qed.

Lemma tally_join first middle stop open open' forced forced' :
  tally first middle open forced -> tally middle stop open' forced' ->
  tally first stop (open + open') (Z.land forced forced').
Proof.
  intros (range & none & some & only) (range' & none' & some' & only').
  split; [lia|]. split; [|split].
  - intros zero. destruct none as [-> closed], none' as [-> closed']; try lia. split; [easy|].
    intros i ?. destruct (Z.lt_ge_cases i middle); [apply closed|apply closed']; lia.
  - intros ?. destruct (Z.eq_dec open 0); [apply some'; lia|auto].
  - destruct (Z.eq_dec open 0) as [zero|].
    + destruct (none zero) as [-> closed]. rewrite Z.land_m1_l. intros ?.
      intros i ? ?. destruct (Z.lt_ge_cases i middle); [destruct (closed i)|apply only']; easy || lia.
    + intros ?. destruct none' as [-> closed]; [lia|]. rewrite Z.land_m1_r.
      intros i ? ?. destruct (Z.lt_ge_cases i middle); [apply only|destruct (closed i)]; easy || lia.
Qed.

Lemma tally_as first stop stop' open open' forced :
  tally first stop' open' forced -> stop' = stop -> open' = open -> tally first stop open forced.
Proof. now intros ? <- <-. Qed.

(** Follows the shape of the ands in the code. *)
Ltac add_up := eapply tally_as; [repeat first [eassumption | apply tally_one; lia | eapply tally_join]|arith..].

Lemma pad_in_table i : 0 <= pad c i < room a.
Proof.
  destruct (fits_at 0 all_fit) as [some_room _]; [lia|].
  assert (0 <= i < Go.len c \/ i < 0 \/ Go.len c <= i) as [inside|outside] by lia.
  - destruct (fits_at i all_fit inside). arith.
  - rewrite get_outside by easy. lia.
Qed.

Lemma mask_ok i : assignment_mask a (pad c i) = Ok (mark a (pad c i)).
Proof. pose proof (pad_in_table i). apply guarantees_Ok. unfold assignment_mask. now run. Qed.

(** Padding is marked, so what is open is in the clause. *)
Lemma open_inside i : is_open i -> In (pad c i) c.
Proof.
  unfold is_open. intros open. apply get_In. intros padded. pose proof (pad_in_table i).
  rewrite padded in open. apply (padding_marked _ _ tidy_a); [lia|easy].
Qed.

Ltac bound_masks := repeat match goal with |- context [mark a (pad c ?i)] =>
  lazymatch goal with _ : -1 <= mark a (pad c i) <= 0 |- _ => fail | _ =>
    pose proof (masks _ _ tidy_a (pad c i)) end end.

Lemma remaining_rule blocks first : lies_at blocks first c -> 3 < Go.len c -> Go.len blocks <= 2^33 ->
  guarantees (assignment_remaining a blocks first) (fun '(open, forced) => tally 3 (3 + 7 * blocks_of c) open forced).
Proof.
  intros (natural & within & items) long few. pose proof (blocks_of_means c). unfold assignment_remaining. unwrap.
  enough (forall i todo, counts (Go.len blocks - first) i todo -> i < blocks_of c ->
    forall open forced, tally 3 (3 + 7 * i) open forced ->
    guarantees (assignment_remaining_loop todo a blocks first open forced) (fun '(open, forced) =>
      tally 3 (3 + 7 * blocks_of c) open forced)) as loop
    by (apply (loop 0); [apply below_counts; lia|lia|apply tally_none]).
  induction 1 as [|i todo range _ IH]; intros unfinished open forced so_far; [lia|]. cbn [assignment_remaining_loop].
  rewrite int64_exact, (index_ok block_zero), items by lia. unfold block_from.
  cbn [bind]. project. rewrite !mask_ok. cbn [bind].
  pose proof so_far as [bounded _]. bound_masks. unwrap.
  destruct (Z.leb_spec (Go.len c - (3 + 7 * i)) inBlock); [cbn [guarantees]|apply IH; [arith|]]; add_up.
Qed.

(** What follow learns of the whole clause. *)
Definition scanned (open forced : Z) :=
  (open = 0 -> forall l, In l c -> mark a l <> 0) /\
  (open <> 0 -> exists l, In l c /\ mark a l = 0) /\
  (open = 1 -> forall l, In l c -> mark a l = 0 -> l = forced).

Lemma tally_scanned stop open forced : tally 0 stop open forced -> Go.len c <= stop -> scanned open forced.
Proof.
  intros (_ & none & some & only) whole. repeat split.
  - intros zero l (i & range & <-)%(In_inside 0). apply none; arith.
  - intros (i & open_i)%some. eauto using open_inside.
  - intros one l (i & range & <-)%(In_inside 0). apply only; arith.
Qed.

(** The part of follow that scans a hint, whatever comes [next]. *)
Lemma scan_rule {R} r blocks (next : Z -> Z -> M R) Q : stored r blocks c -> Go.len blocks <= 2^33 ->
  (forall open forced, scanned open forced -> guarantees (next open forced) Q) ->
  guarantees (
    let! x := assignment_mask a (row_a r) in let! y := assignment_mask a (row_b r) in
    let! z := assignment_mask a (row_c r) in
    let open := Go.int32 (Go.int32 (Go.int32 (inRow + x) + y) + z) in
    let forced := Z.land (Z.land (Z.lor (row_a r) x) (Z.lor (row_b r) y)) (Z.lor (row_c r) z) in
    let! '(open, forced) :=
      if row_rest r >=? firstBlock then
        let! '(open', forced') := assignment_remaining a blocks (row_rest r) in
        Ok (Go.int32 (open + open'), Z.land forced forced')
      else Ok (open, forced) in
    next open forced) Q.
Proof.
  intros ((-> & -> & ->) & _ & rest) few goes_on. pose proof (blocks_of_means c).
  rewrite !mask_ok. fields. bound_masks.
  destruct (Z.geb_spec (row_rest r) firstBlock), rest as [[short size]|[long lies]];
    try pose proof lies as (? & ? & _); try arith; unwrap.
  - step remaining_rule as [open forced] later. pose proof later as [bounded _]. fields. unwrap.
    apply goes_on, (tally_scanned (3 + 7 * blocks_of c)); [add_up|lia].
  - apply goes_on, (tally_scanned 3); [add_up|lia].
Qed.

End Scan.

(** * The hints *)

Lemma onlyOpen_rule {s cs budget} a slot forced : represents s cs budget -> 0 <= slot ->
  Forall (fits (room a)) (get [] cs slot) ->
  guarantees (assignment_onlyOpen a (store_rows s) (store_blocks s) slot forced) (fun only =>
    only = true -> forall l, In l (get [] cs slot) -> mark a l = 0 -> l = forced).
Proof.
  intros store natural all_fit. unfold assignment_onlyOpen. rewrite (size_ok slot store) by easy. fields.
  enough (forall i todo, counts (Go.len (get [] cs slot)) i todo ->
    guarantees (assignment_onlyOpen_loop todo a (store_rows s) (store_blocks s) slot forced) (fun only =>
      only = true -> forall j, i <= j < Go.len (get [] cs slot) ->
        mark a (get 0 (get [] cs slot) j) = 0 -> get 0 (get [] cs slot) j = forced)) as loop.
  { eapply guarantees_weaken; [apply (loop 0), below_counts, len_nonneg|].
    intros only all yes l (j & range & <-)%(In_inside 0). now apply all. }
  induction 1 as [|i todo range _ IH]; cbn [assignment_onlyOpen_loop]; [cbn; lia|].
  rewrite (literal_ok slot i store) by easy. destruct (fits_at i all_fit range) as [inside _]. fields.
  step_to (fun rival => rival = false -> mark a (get 0 (get [] cs slot) i) = 0 -> get 0 (get [] cs slot) i = forced).
  { destruct (Z.eqb_spec (get 0 (get [] cs slot) i) forced); run; cbn; [easy|arith]. }
  intros [] here; [easy|]. last_step IH as only later. intros yes j ?.
  destruct (Z.eq_dec j i) as [->|]; [auto|apply later; [easy|lia]].
Qed.

(** The valuation satisfies the clause in each of these slots that has one. *)
Definition satisfies_slot (v : Z -> bool) (cs : list clause) (slot : Slot) :=
  get [] cs slot <> [] -> satisfies v (get [] cs slot).

(** A true literal is not marked. So no hint is a conflict, and a unit's literal is true. *)
Lemma follow_rule {s cs budget} hints : represents s cs budget -> Forall is_slot hints ->
  forall a, tidy a -> room a <= 2^31 -> (forall slot, Forall (fits (room a)) (get [] cs slot)) ->
  guarantees (assignment_follow a (store_rows s) (store_blocks s) hints) (fun '(later, outcome, _) =>
    grown a later /\ forall v, Forall (satisfies_slot v cs) hints -> falsifies v (trail a) ->
      outcome <> Accepted /\ falsifies v (trail later)).
Proof.
  intros store. unfold assignment_follow.
  induction 1 as [|hint hints typed _ IH]; intros a tidy_a narrow all_fit; cbn [assignment_follow_loop];
    pose proof (grown_refl a tidy_a) as unchanged; [now split|].
  destruct (Z.geb_spec hint (Go.len (store_rows s))); [now split|]. run.
  destruct (Z.eqb_spec (row_rest (get row_zero (store_rows s) hint)) 0) as [|used]; [now split|]. run.
  pose proof (all_stored store hint) as here. pose proof (blocks_enough _ _ _ store).
  assert (0 < Go.len (get [] cs hint) <= MaxSize) as size.
  { pose proof (len_nonneg (get [] cs hint)). destruct here as (_ & ? & [|[]]); lia. }
  apply (scan_rule a (get [] cs hint)); [auto..|lia|]. intros open forced (none & some & one).
  assert (forall l, In l (get [] cs hint) -> fits (room a) l) as fit by apply Forall_forall, all_fit.
  assert (forall v, Forall (satisfies_slot v cs) (hint :: hints) -> falsifies v (trail a) ->
            exists l, In l (get [] cs hint) /\ mark a l = 0 /\ holds v l = true) as true_literal.
  { intros v satisfied%Forall_inv false_trail.
    destruct (proj1 (existsb_exists _ _) (satisfied ltac:(rewrite <- len_empty; lia))) as (l & member & true_l).
    exists l. destruct (Z.eq_dec (mark a l) 0) as [|marked]; [easy|]. destruct (fit l member).
    apply (marked_false a v) in marked; [congruence|easy|easy|lia]. }
  (* The rest of the loop, for a hint that is a unit. *)
  match goal with |- guarantees (if _ then _ else ?rest) ?Q =>
    assert (open <> 0 -> (forall l, In l (get [] cs hint) -> mark a l = 0 -> l = forced) ->
      guarantees rest Q) as unit end.
  { intros (l & member & open_l)%some only. rewrite (only l member open_l) in member. apply fit, fits_Not in member.
    step falsify_rule as next [grown_next keeps]. pose proof grown_next as (tidy_next & same & _).
    rewrite <- same in narrow, all_fit. last_step IH as [[later outcome] culprit] [grown_later sound].
    split; [exact (grown_trans grown_next grown_later)|]. intros v satisfied false_trail.
    destruct (true_literal v satisfied false_trail) as (other & ? & ? & true_l). rewrite (only other) in true_l by easy.
    apply sound, keeps; [exact (Forall_inv_tail satisfied)|easy|now rewrite holds_Not, true_l]. }
  destruct (Z.eqb_spec open 1); fields; [apply unit; [lia|auto]|]. destruct (Z.eqb_spec open 0) as [zero|].
  - split; [easy|]. intros v satisfied false_trail.
    destruct (true_literal v satisfied false_trail) as (l & member & open_l & _). now destruct (none zero l).
  - pose proof (all_fit hint). step onlyOpen_rule as [] only; [apply unit; auto|now split].
Qed.

(** It only reads rows and blocks that there are. *)
Lemma prefetch_rule {s cs budget} hints : represents s cs budget -> Forall is_slot hints ->
  guarantees (prefetch (store_rows s) (store_blocks s) hints) (fun _ => True).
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
