(** The invariant of the kernel's store and tables, and the methods that make room
    for a clause, admit it and free its slot. *)

From Lratify Require Import Code Flat Theorems Store Assignment Substitution Occurrences.

(** The kernel's slots hold the clauses [cs]. *)
Record well_kept (k : Kernel) (cs : list clause) (budget : Z) := {
  kept_store : represents (Kernel_store k) cs budget;
  kept_width : 0 <= Kernel_width k <= 2^31;
  kept_fit : forall slot, Forall (fits (Kernel_width k)) (get [] cs slot);
  kept_counts : counted k (total cs);
  kept_tidy : tidy (Kernel_assignment k) /\ moves_only (Kernel_substitution k) [];
  kept_small : room (Kernel_assignment k) <= Kernel_width k /\ Go.len (trail (Kernel_assignment k)) = 0 /\
    2 * Go.len (images (Kernel_substitution k)) <= Kernel_width k /\ 2 * Go.len (Kernel_barred k) <= Kernel_width k /\
    Go.len (Kernel_rounds k) <= 2 * budget /\
    Go.len (Kernel_incoming k) <= budget /\ Go.len (Kernel_witness k) <= budget /\
    Go.len (Kernel_candidate k) <= budget }.

Lemma zero_kept : well_kept Kernel_zero [] 0.
Proof.
  split; try easy; [apply zero_represents|intros slot; now rewrite get_nil|].
  split; [apply zero_tidy|]. intros l. change (Go.len _) with 0. lia.
Qed.

Lemma kept_within {k cs budget} more : well_kept k cs budget -> budget <= more -> well_kept k cs more.
Proof. intros [store] ?. split; [now apply (represents_within _ store)|easy..|lia]. Qed.

(** The fields that only a batch uses. *)
Record batch := { lemmas : list staged; literals : list Lit; ranks : list Z; workers : list assignment }.
Definition batch_of k := Build_batch (Kernel_staged k) (Kernel_literals k) (Kernel_ranks k) (Kernel_workers k).

(** What most methods leave alone. *)
Definition same_flags (k k' : Kernel) :=
  batch_of k' = batch_of k /\ Kernel_barred k' = Kernel_barred k /\ Kernel_refuted k' = Kernel_refuted k.

Lemma same_flags_trans {a b c} : same_flags a b -> same_flags b c -> same_flags a c.
Proof. intros (? & ? & ?) (? & ? & ?). repeat split; congruence. Qed.

(** The incoming clause is [c], and it can be stored. *)
Definition ready (k : Kernel) (c : clause) :=
  Kernel_incoming k = c /\ Forall (fits (Kernel_width k)) c /\ Go.len c <= MaxSize /\
    store_full (Kernel_store k) = false.

(** * Making room *)

Lemma lor_1 l : Z.lor l 1 = 2 * Z.div2 l + 1.
Proof.
  rewrite (Z.div2_odd (Z.lor l 1)), <- Z.bit0_odd, Z.lor_spec, orb_true_r.
  now rewrite !Z.div2_spec, Z.shiftr_lor, Z.lor_0_r.
Qed.

(** Both literals of a variable lie between twice that and the next number. *)
Lemma halves l : 2 * Z.div2 l <= l <= 2 * Z.div2 l + 1 /\ 2 * Z.div2 l <= Lit_Not l <= 2 * Z.div2 l + 1.
Proof. split; [|rewrite <- (Not_same_variable l)]; apply half_bounds. Qed.

(** The width is even, so with a literal it has room for the negation. *)
Lemma receive_loop_rule k todo : Forall is_lit todo -> forall largest, -1 <= largest < 2^31 ->
  exists width, Kernel_receive_loop todo k largest = (k, width) /\
    (width < 0 \/ 2 * (Z.div2 largest + 1) <= width <= 2^31 /\ Forall (fits width) todo /\
       width <= 2 * (Z.max (Z.div2 largest) (fold_right Z.max 0 (map Z.div2 todo)) + 1)).
Proof.
  induction 1 as [|l todo typed _ IH]; intros largest range; cbn [Kernel_receive_loop map fold_right];
    pose proof (halves largest).
  { rewrite lor_1. unwrap. eexists. split; [reflexivity|]. right. repeat split; auto; lia. }
  destruct (Z.ltb_spec l 2); [exists (-1); split; [easy|lia]|]. pose proof (halves l).
  destruct (Z.gtb_spec l largest); [specialize (IH l)|specialize (IH largest)];
    (destruct IH as (width & result & [|(? & ? & ?)]); [arith|eauto|]); exists width; (split; [easy|right]);
    (split; [lia|]); (split; [constructor; [unfold fits; lia|easy]|lia]).
Qed.

Lemma receive_rule k cs budget c : well_kept k cs budget -> Forall is_lit c ->
  exists incoming width, Kernel_receive k c = (Kernel_set_incoming k incoming, width) /\
    well_kept (Kernel_set_incoming k incoming) cs (budget + Go.len c) /\
    (width < 0 \/ incoming = c /\ Forall (fits width) c /\ Go.len c <= MaxSize /\ store_full (Kernel_store k) = false /\
       width <= 2^31 /\ width <= 2 * (largest_variable [c] + 1)).
Proof.
  intros kept typed. pose proof (len_nonneg c). pose proof (len_nonneg (Kernel_incoming k)).
  pose proof (kept_small _ _ _ kept).
  apply (kept_within (budget + Go.len c)) in kept; [|lia]. unfold Kernel_receive. destruct (_ || _) eqn:refused.
  { exists (Kernel_incoming k), (-1). split; [now destruct k|]. split; [|lia]. now destruct kept. }
  apply orb_false_elim in refused as [small not_full].
  destruct (receive_loop_rule (Kernel_set_incoming k c) c typed (-1)) as (width & result & enough); [lia|].
  change (Z.div2 (-1)) with (-1) in enough.
  exists c, width. split; [exact result|]. split; [destruct kept; split; project; [easy..|arith]|].
  destruct enough as [|(? & ? & ?)]; [now left|right]. unfold largest_variable. cbn [concat]. rewrite app_nil_r.
  assert (0 <= fold_right Z.max 0 (map Z.div2 c)) by (clear; induction c; cbn; lia). repeat split; auto; arith.
Qed.

(** The width only grows, so it keeps the room that it has for the earlier mappings. *)
Lemma receiveWitness_loop_rule k todo : Forall is_mapping todo -> forall least, least <= 2^31 ->
  exists width, Kernel_receiveWitness_loop todo k least = (k, width) /\
    (width < 0 \/ least <= width <= 2^31 /\ Forall (mapping_fits width) todo).
Proof.
  induction 1 as [|m todo [? ?] _ IH]; intros least narrow; cbn [Kernel_receiveWitness_loop].
  { exists least. split; [easy|right]. split; [lia|easy]. }
  destruct (_ || _) eqn:refused; [exists (-1); split; [easy|lia]|].
  pose proof (halves (source m)). pose proof (halves (target m)). rewrite !lor_1. unwrap.
  set (wider := if _ >=? least then _ else _).
  assert (wider = Z.max least (2 * Z.div2 (source m) + 2)) by (subst wider; destruct (_ >=? _) eqn:?; lia).
  clearbody wider.
  destruct (Z.geb_spec (2 * Z.div2 (target m) + 1) wider);
    [specialize (IH (2 * Z.div2 (target m) + 1 + 1))|specialize (IH wider)];
    (destruct IH as (width & result & [|[? ?]]); [arith|eauto|]); exists width; (split; [easy|right]);
    (split; [lia|]); (constructor; [unfold mapping_fits, fits, in_table; arith|easy]).
Qed.

(** The part of makeRoomForVariables that receives a witness, into a kernel that has none. *)
Lemma receiveWitness_rule k w least : Forall is_mapping w -> least <= 2^31 -> exists copy width,
  (if Go.len w >? 0
   then let '(k, width) := Kernel_receiveWitness (Kernel_set_witness k []) w least in (k, width)
   else (Kernel_set_witness k [], least)) = (Kernel_set_witness k copy, width) /\ Go.len copy <= Go.len w /\
  (width < 0 \/ Go.len w <= MaxSize /\ least <= width <= 2^31 /\ Forall (mapping_fits width) copy).
Proof.
  intros typed narrow. pose proof (len_nonneg w). unfold Kernel_receiveWitness. destruct (Z.gtb_spec (Go.len w) 0).
  2: { exists [], least. do 2 (split; [easy|]). right. repeat split; auto; arith. }
  destruct (Z.gtb_spec (Go.len w) MaxSize); [exists [], (-1); do 2 (split; [easy|]); lia|]. project.
  destruct (receiveWitness_loop_rule (Kernel_set_witness (Kernel_set_witness k []) w) w typed least narrow)
    as (width & -> & enough).
  exists w, width. split; [reflexivity|]. split; [easy|tauto].
Qed.

(** New counts are zeros, as no clause has their literals. *)
Lemma widen_rule k cs budget width : well_kept k cs budget -> width <= 2^31 ->
  guarantees (Kernel_widen k width) (fun k' => well_kept k' cs budget /\
    exists table, k' = Kernel_set_width (Kernel_set_occurrences k table) (Z.max (Kernel_width k) width)).
Proof.
  intros kept narrow. unfold Kernel_widen. test.
  { split; [easy|]. exists (Kernel_occurrences k). rewrite Z.max_l by easy. now destruct k. }
  rewrite Z.max_r by lia. destruct kept as [store range all_fit counts tidy_k small]. unfold counted in counts.
  assert (forall slot, Forall (fits width) (get [] cs slot)) by (intros slot; apply (fits_wider _ _ _ (all_fit slot));
    lia).
  destruct (Kernel_counting k) eqn:counting; run.
  - split; [|eauto]. split; unfold counted; project; rewrite ?counting; try easy; try lia.
    rewrite len_app, len_repeat by lia. split; [lia|]. intros l. rewrite get_padded. apply counts.
  - split; [|now exists (Kernel_occurrences k)]. split; unfold counted; project; rewrite ?counting; easy || lia.
Qed.

(** Free slots hold no literals. *)
Lemma extend_kept k cs budget slots : well_kept k cs budget -> Go.len cs <= slots <= Go.len cs + 64 -> slots < 2^32 ->
  guarantees (store_extend (Kernel_store k) slots) (fun s =>
    well_kept (Kernel_set_store k s) (cs ++ repeat [] (Z.to_nat (slots - Go.len cs))) (budget + 64) /\
    store_full s = store_full (Kernel_store k)).
Proof.
  intros [store range all_fit counts tidy_k small] near few. last_step extend_rule as s [store' not_full].
  split; [|easy]. split; project; [apply (represents_within _ store'); lia|easy| | |easy|lia].
  - intros slot. now rewrite get_padded.
  - apply (counted_as k _ _ counts). intros l. symmetry. now apply sum_padded.
Qed.

Lemma makeRoomForVariables_rule k cs budget c w : well_kept k cs budget -> Forall is_lit c -> Forall is_mapping w ->
  guarantees (Kernel_makeRoomForVariables k c w) (fun '(k', outcome) =>
    well_kept k' cs (budget + Go.len c + Go.len w) /\ same_flags k k' /\
    Kernel_width k <= Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\
    (outcome = Accepted -> ready k' c /\ Forall (mapping_fits (Kernel_width k')) (Kernel_witness k'))).
Proof.
  intros kept typed typed_w. unfold Kernel_makeRoomForVariables. pose proof (len_nonneg c). pose proof (len_nonneg w).
  destruct (receive_rule k cs budget c kept typed) as (incoming & least & -> & received & enough).
  pose proof (kept_width _ _ _ kept). clear kept.
  assert (0 <= budget + Go.len c).
  { pose proof (len_nonneg cs). destruct received as [[_ _ _ _ _ ? _] _ _ _ _ _]. lia. }
  apply (kept_within (budget + Go.len c + Go.len w)) in received; [|lia].
  fields. test; [split; [easy|split; [easy|split; [project; lia|easy]]]|].
  destruct enough as [|(-> & all_fit & small & not_full & narrow & _)]; [lia|]. rewrite clear_ok, bind_Ok.
  set (k1 := Kernel_set_incoming _ c) in *.
  destruct (receiveWitness_rule k1 w least typed_w narrow) as (copy & width & -> & short & enough).
  assert (well_kept (Kernel_set_witness k1 copy) cs (budget + Go.len c + Go.len w)) as witnessed.
  { destruct received. split; [easy..|project; lia]. }
  clear received. subst k1. test; [split; [easy|split; [easy|split; [project; lia|easy]]]|].
  destruct enough as [|(? & ? & mappings)]; [lia|]. unwrap.
  test; step widen_rule as k' [kept [table ->]]; do 2 (split; [easy|]); (split; [project; arith|]); [easy|].
  apply (mappings_wider _ (Z.max (Kernel_width k) width)) in mappings; [|lia].
  now apply (fits_wider _ (Z.max (Kernel_width k) width)) in all_fit; [|lia].
Qed.

Lemma makeRoom_rule k cs budget slot c w : well_kept k cs budget ->
  is_slot slot -> Forall is_lit c -> Forall is_mapping w ->
  guarantees (Kernel_makeRoom k slot c w) (fun '(k', outcome) => exists more,
    well_kept k' (cs ++ repeat [] more) (budget + Go.len c + Go.len w + 64) /\ same_flags k k' /\
    Kernel_width k <= Kernel_width k' <= Kernel_width k + 2 * (64 + Go.len c + 2 * Go.len w) /\
    (outcome = Accepted -> ready k' c /\ slot < Go.len (cs ++ repeat [] more) /\
       Forall (mapping_fits (Kernel_width k')) (Kernel_witness k'))).
Proof.
  intros before typed_slot typed typed_w. unfold Kernel_makeRoom.
  pose proof (len_nonneg c). pose proof (len_nonneg w). pose proof (len_nonneg cs).
  test; [exists O; rewrite app_nil_r; split; [apply (kept_within _ before); lia|split; [easy|split; [lia|easy]]]|].
  step makeRoomForVariables_rule as [k1 answer] (kept & flags & wider & accepted). clear before.
  assert (well_kept k1 (cs ++ repeat [] 0) (budget + Go.len c + Go.len w + 64)) as no_more.
  { rewrite app_nil_r. apply (kept_within _ kept). lia. }
  test as [[is_ready mappings]%accepted|]; [clear accepted|now exists O].
  pose proof (kept_store _ _ _ kept) as [slots few _ _ _ _ _]. rewrite slots. unwrap. test.
  { step (extend_kept _ _ _ _ kept) as s [kept' _]. eexists. now split; [exact kept'|]. }
  test; [|exists O; do 3 (split; [easy|]); now rewrite app_nil_r].
  step (extend_kept _ _ _ _ kept) as s [kept' same]. run. eexists. split; [exact kept'|]. do 2 (split; [easy|]).
  intros _. split; [unfold ready; project; now rewrite same|]. split; [|exact mappings].
  rewrite len_app, len_repeat; lia.
Qed.

(** * Storing and freeing *)

Lemma total_put cs slot c l : 0 <= slot < Go.len cs ->
  total (put cs slot c) l = total cs l - times l (get [] cs slot) + times l c.
Proof. apply sum_put. Qed.

Lemma all_fit_put width cs slot c : (forall other, Forall (fits width) (get [] cs other)) -> Forall (fits width) c ->
  0 <= slot < Go.len cs -> forall other, Forall (fits width) (get [] (put cs slot c) other).
Proof. intros ? ? ? other. rewrite get_put by easy. now destruct (_ =? _). Qed.

Lemma admit_rule k cs budget slot c :
  well_kept k cs budget -> ready k c -> 0 <= slot < Go.len cs -> get [] cs slot = [] ->
  guarantees (Kernel_admit k slot) (fun k' =>
    well_kept k' (put cs slot c) (budget + Go.len c) /\ Kernel_width k' = Kernel_width k /\
    same_flags (Kernel_set_refuted k (Kernel_refuted k || (Go.len c =? 0))) k').
Proof.
  intros [store range all_fit counts tidy_k small] (<- & fit & short & not_full) inside free. unfold Kernel_admit.
  step put_rule as s store'. pose proof (all_fit_put _ _ slot _ all_fit fit inside) as all_fit'.
  eapply guarantees_then.
  { apply (recount_rule (Kernel_set_store k s) _ _ slot 1 (total cs) store'); [lia|apply all_fit'|auto|exact counts|].
    intros l. apply (total_bounds l store). }
  intros k' (table & -> & after). apply (counted_as _ _ (total (put cs slot (Kernel_incoming k)))) in after.
  2: { intros l. rewrite total_put, free, get_put, Z.eqb_refl by easy. change (times l []) with 0. lia. }
  pose proof (len_nonneg (Kernel_incoming k)). project.
  destruct (_ =? 0); rewrite ?orb_true_r, ?orb_false_r; (split; [split; [easy..|project; lia]|easy]).
Qed.

(** [cs'] is [cs] with the slot free. *)
Definition freed (slot : Slot) (cs cs' : list clause) :=
  Go.len cs' = Go.len cs /\ forall other, get [] cs' other = if other =? slot then [] else get [] cs other.

(** A slot past the last is free already. *)
Lemma free_rule k cs budget slot : well_kept k cs budget -> 0 <= slot ->
  guarantees (Kernel_free k slot) (fun k' => exists cs',
    well_kept k' cs' budget /\ freed slot cs cs' /\ Kernel_width k' = Kernel_width k /\ same_flags k k' /\
    forall c, ready k c -> ready k' c).
Proof.
  intros kept natural. pose proof kept as [store range all_fit counts tidy_k small].
  unfold Kernel_free. rewrite (slots_exact _ _ _ store). test.
  2: { exists cs. split; [easy|]. split; [|now auto]. split; [easy|]. intros other.
       destruct (Z.eqb_spec other slot) as [->|]; [apply get_outside; auto|easy]. }
  eapply guarantees_then.
  { apply (recount_rule k _ _ slot (-1) (total cs) store); auto. intros l. apply (total_bounds l store). }
  intros k' (table & -> & after). project. step remove_rule as s [store' not_full]. exists (put cs slot []).
  split; [split; try easy|split; [split|]].
  - now apply all_fit_put.
  - apply (counted_as _ _ _ after). intros l. rewrite total_put by easy. change (times l []) with 0. lia.
  - now apply len_put.
  - intros other. now apply get_put.
  - do 2 (split; [easy|]). intros c (? & ? & ? & ?). repeat split; project; congruence || easy.
Qed.
