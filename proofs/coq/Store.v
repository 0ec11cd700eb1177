(** The store's rows and blocks stand for a list of clauses, one for each slot.
    Only this file and Follow.v know where a literal lies. *)

From Lratify Require Import Code Flat Theorems.

Notation clause := (list Lit).

(** * The layout *)

(** Literal [i] or, past the end, padding. *)
Notation pad c i := (@get Lit 0 c i).

(** The block that starts with literal [i]. *)
Definition block_from (c : clause) (i : Z) :=
  Build_block (pad c i) (pad c (i + 1)) (pad c (i + 2)) (pad c (i + 3)) (pad c (i + 4)) (pad c (i + 5)) (pad c (i + 6))
    (Go.len c - i).

(** How many blocks a clause has. *)
Definition blocks_of (c : clause) := (Go.len c + 3) / 7.

Definition lies_at (blocks : list block) (first : Z) (c : clause) :=
  0 <= first /\ first + blocks_of c <= Go.len blocks /\
  forall i, 0 <= i < blocks_of c -> get block_zero blocks (first + i) = block_from c (3 + 7 * i).

Definition stored (r : row) (blocks : list block) (c : clause) :=
  (row_a r = pad c 0 /\ row_b r = pad c 1 /\ row_c r = pad c 2) /\ Go.len c <= MaxSize /\
  (Go.len c <= 3 /\ row_rest r = Go.len c \/ 3 < Go.len c /\ lies_at blocks (row_rest r - 4) c).

(** Blocks are only ever appended or copied, so it does not matter if clauses share them.
    That they do not need more than there are keeps a copy from being too long.
    The [budget] bounds all that takes memory. *)
Record represents (s : store) (cs : list clause) (budget : Z) := {
  slots_exact : store_slots s = Go.len cs;
  slots_fit : Go.len cs < 2^32;
  rows_enough : Go.len cs <= Go.len (store_rows s) <= 2 * Go.len cs;
  all_stored : forall slot, stored (get row_zero (store_rows s) slot) (store_blocks s) (get [] cs slot);
  blocks_enough : Go.sum blocks_of cs <= Go.len (store_blocks s) <= 2^32 - 4;
  store_small : Go.len cs <= budget /\ Go.len (store_blocks s) <= budget /\ Go.len (store_spare s) <= budget;
  clauses_small : forall slot, Go.len (get [] cs slot) <= budget }.

Lemma blocks_of_means c : 0 <= Go.len c /\ Go.len c - 3 <= 7 * blocks_of c <= Go.len c + 3.
Proof. unfold blocks_of. pose proof (len_nonneg c). Z.div_mod_to_equations. lia. Qed.

Lemma blocks_of_nonneg c : 0 <= blocks_of c.
Proof. pose proof (blocks_of_means c). lia. Qed.

Lemma blocksFor_exact c : Go.len c <= MaxSize -> blocksFor (Go.len c - 3) = blocks_of c.
Proof.
  intros. pose proof (len_nonneg c). unfold blocksFor, blocks_of. unwrap. unfold inBlock.
  rewrite Z.quot_div_nonneg by lia. f_equal. lia.
Qed.

Lemma stored_nothing blocks : stored row_zero blocks [].
Proof. unfold stored. rewrite !get_nil. do 2 (split; [easy|]). now left. Qed.

Lemma lies_on blocks more first c : lies_at blocks first c -> lies_at (blocks ++ more) first c.
Proof.
  intros (natural & inside & items). pose proof (len_nonneg more). repeat split; [easy|rewrite len_app; lia|].
  intros i range. rewrite get_app. destruct (Z.ltb_spec (first + i) (Go.len blocks)); [auto|lia].
Qed.

Lemma stored_on r blocks more c : stored r blocks c -> stored r (blocks ++ more) c.
Proof. unfold stored. intuition auto using lies_on. Qed.

(** All the blocks of a clause. *)
Definition packed (c : clause) := map (fun i => block_from c (3 + 7 * i)) (Go.below (blocks_of c)).

Lemma len_packed c : Go.len (packed c) = blocks_of c.
Proof. unfold packed, Go.below, Go.len. rewrite !map_length, seq_length. pose proof (blocks_of_nonneg c). lia. Qed.

Lemma packed_lies blocks c : lies_at (blocks ++ packed c) (Go.len blocks) c.
Proof.
  repeat split; [apply len_nonneg|now rewrite len_app, len_packed|]. intros i range. rewrite get_app.
  destruct (Z.ltb_spec (Go.len blocks + i) (Go.len blocks)); [lia|]. rewrite Z.add_simpl_l.
  unfold get, packed, Go.below. destruct (Z.ltb_spec i 0); [lia|]. rewrite map_map.
  set (block := fun n : nat => _). rewrite (nth_indep _ _ (block O)) by (rewrite map_length, seq_length; lia).
  rewrite map_nth, seq_nth by lia. unfold block. f_equal. lia.
Qed.

Lemma zero_represents : represents store_zero [] 0.
Proof. split; try easy; intros slot; cbn; rewrite !get_nil; [apply stored_nothing|easy]. Qed.

Lemma represents_within {s cs budget} more : represents s cs budget -> budget <= more -> represents s cs more.
Proof. intros [? ? ? ? ? ? short] ?. split; try easy; [lia|]. intros slot. specialize (short slot). lia. Qed.

Lemma store_memory {s cs budget} : represents s cs budget ->
  Go.len (store_rows s) <= 2 * budget /\ store_total_length s <= 4 * budget.
Proof. intros []. unfold store_total_length. lia. Qed.

Lemma size_bounded {s cs budget} slot : represents s cs budget -> 0 <= Go.len (get [] cs slot) <= MaxSize.
Proof. intros store. split; [apply len_nonneg|apply (all_stored _ _ _ store slot)]. Qed.

(** * Reading *)

Lemma size_ok {s cs budget} slot : represents s cs budget -> 0 <= slot ->
  size (store_rows s) (store_blocks s) slot = Ok (Go.len (get [] cs slot)).
Proof.
  intros [_ _ rows all blocks _ _] natural. apply guarantees_Ok. unfold size.
  destruct (Z.geb_spec slot (Go.len (store_rows s))); [now rewrite get_outside by arith|]. run.
  pose proof (blocks_of_means (get [] cs slot)).
  destruct (all slot) as (_ & small & [[short rest]|(long & first & inside & items)]);
    destruct (Z.ltb_spec (row_rest (get row_zero (store_rows s) slot)) firstBlock); try arith; [easy|].
  run. specialize (items 0). rewrite Z.add_0_r in items. unfold firstBlock. rewrite items by arith.
  unfold block_from. fields. unwrap. cbn. arith.
Qed.

Lemma inside_block c i j : 0 <= j < 7 -> inside (block_from c i) j = pad c (i + j).
Proof.
  intros range. assert (j = 0 \/ j = 1 \/ j = 2 \/ j = 3 \/ j = 4 \/ j = 5 \/ j = 6) as cases by lia.
  destruct cases as [->|[->|[->|[->|[->|[->| ->]]]]]]; now rewrite ?Z.add_0_r.
Qed.

(** A slot that has a clause is one of those that there are. *)
Lemma occupied (cs : list clause) slot : 0 < Go.len (get [] cs slot) -> 0 <= slot < Go.len cs.
Proof.
  intros present. assert (~ (slot < 0 \/ Go.len cs <= slot)); [|lia]. intros outside.
  now rewrite get_outside in present.
Qed.

Lemma literal_ok {s cs budget} slot i : represents s cs budget -> 0 <= i < Go.len (get [] cs slot) ->
  literal (store_rows s) (store_blocks s) slot i = Ok (get 0 (get [] cs slot) i).
Proof.
  intros [_ _ rows all blocks _ _] range. pose proof (occupied cs slot ltac:(lia)). apply guarantees_Ok.
  unfold literal. run. destruct (all slot) as ((a & b & c) & small & rest).
  destruct (Z.eqb_spec i 0) as [->|]; [easy|]. destruct (Z.eqb_spec i 1) as [->|]; [easy|].
  destruct (Z.eqb_spec i 2) as [->|]; [easy|]. destruct rest as [|(long & first & within & items)]; [lia|].
  pose proof (blocks_of_means (get [] cs slot)). unwrap. set (passed := Z.quot _ _).
  assert (0 <= i - 3 - 7 * passed < 7) by (subst passed; unfold inRow, inBlock; Z.quot_rem_to_equations; lia).
  clearbody passed. run. unfold firstBlock. rewrite items, inside_block by arith. cbn. f_equal. arith.
Qed.

Lemma store_size_ok {s cs budget} slot : represents s cs budget -> 0 <= slot ->
  store_size s slot = Ok (Go.len (get [] cs slot)).
Proof. intros store natural. unfold store_size. now rewrite (size_ok slot store). Qed.

Lemma store_literal_ok {s cs budget} slot i : represents s cs budget -> 0 <= i < Go.len (get [] cs slot) ->
  store_literal s slot i = Ok (get 0 (get [] cs slot) i).
Proof. intros store range. unfold store_literal. now rewrite (literal_ok slot i store). Qed.

(** * Writing *)

(** New rows are zeros, which is what a free slot has. *)
Lemma extend_rule s cs budget slots : represents s cs budget -> Go.len cs <= slots < 2^32 ->
  guarantees (store_extend s slots) (fun s' =>
    represents s' (cs ++ repeat [] (Z.to_nat (slots - Go.len cs))) (budget + (slots - Go.len cs)) /\
    store_full s' = store_full s).
Proof.
  intros [_ _ rows all blocks small short] range. pose proof (len_nonneg cs). unfold store_extend. fields.
  destruct (Z.gtb_spec slots (Go.len (store_rows s))); run; (split; [|easy]); split; fields;
    rewrite ?sum_padded, ?len_app, ?len_repeat by (easy || lia); try lia;
    intros slot; rewrite !get_padded; specialize (short slot); auto; lia.
Qed.

Lemma padded_ok c i : 0 <= i -> padded c i = Ok (pad c i).
Proof.
  intros natural. apply guarantees_Ok. unfold padded.
  destruct (Z.ltb_spec i (Go.len c)); [now run|]. apply get_outside. auto.
Qed.

Lemma blockOf_ok c i : Go.len c <= MaxSize -> 0 <= i < Go.len c -> blockOf (Go.suffix c i) = Ok (block_from c i).
Proof.
  intros small range. pose proof (len_suffix c i ltac:(lia)) as size. apply guarantees_Ok. unfold blockOf.
  rewrite !padded_ok by easy. run. rewrite !get_suffix, size, Z.add_0_r by arith. reflexivity.
Qed.

Lemma pack_ok s c : 3 < Go.len c <= MaxSize ->
  store_pack s (Go.suffix c 3) = Ok (store_set_blocks s (store_blocks s ++ packed c)).
Proof.
  intros size. pose proof (len_suffix c 3 ltac:(lia)) as later. pose proof (blocks_of_means c).
  apply guarantees_Ok. unfold store_pack, packed. rewrite later, blocksFor_exact by easy.
  destruct (below_from _ (blocks_of_nonneg c)) as [start loop]. revert s.
  induction loop as [|i todo range _ IH]; intros s; cbn [store_pack_loop map].
  { rewrite app_nil_r. now destruct s. }
  run. replace (Go.suffix (Go.suffix c 3) (i * inBlock)) with (Go.suffix c (3 + 7 * i)).
  2: { apply (same_items 0); [rewrite !len_suffix; arith|]. intros j.
       destruct (Z.ltb_spec j 0); [now rewrite !get_outside by auto|]. rewrite !get_suffix by arith. f_equal. arith. }
  rewrite blockOf_ok by lia. fields. last_step IH as s' <-. fields. now rewrite <- app_assoc.
Qed.

(** One slot gets a new row and clause, and blocks are added for it. *)
Lemma represents_put s s' cs budget slot r c more : represents s cs budget -> 0 <= slot < Go.len cs ->
  store_slots s' = store_slots s -> store_spare s' = store_spare s ->
  store_rows s' = put (store_rows s) slot r -> store_blocks s' = store_blocks s ++ more ->
  stored r (store_blocks s ++ more) c -> Go.len more = blocks_of c ->
    Go.len (store_blocks s) + blocks_of c <= 2^32 - 4 ->
  represents s' (put cs slot c) (budget + Go.len c).
Proof.
  intros [? ? rows all blocks small short] range same_slots same_spare new_rows new_blocks fine added room.
  pose proof (blocks_of_means c). pose proof (blocks_of_nonneg (get [] cs slot)).
  pose proof (len_nonneg (store_spare s)).
  split; rewrite ?same_spare, ?new_rows, ?new_blocks, ?len_app, ?(sum_put []), ?len_put by lia; try lia;
    intros other; rewrite !get_put by lia; specialize (short other); destruct (other =? slot); auto using stored_on;
      lia.
Qed.

Lemma put_rule s cs budget slot c : represents s cs budget ->
  0 <= slot < Go.len cs -> get [] cs slot = [] -> Go.len c <= MaxSize -> store_full s = false ->
  guarantees (store_put s slot c) (fun s' => represents s' (put cs slot c) (budget + Go.len c)).
Proof.
  intros store range free small room. pose proof store as [_ _ rows _ _ _ _]. unfold store_full in room.
  pose proof (blocks_of_means c). pose proof (len_nonneg (store_blocks s)). unfold store_put. fields.
  destruct (Z.gtb_spec (Go.len c) inRow); [|destruct (Z.gtb_spec (Go.len c) 0)].
  - run. rewrite pack_ok by arith.
    eapply (represents_put s _ _ _ _ _ _ _ store range); [reflexivity..| |apply len_packed|arith].
    unfold stored. fields. do 2 (split; [easy|]). right. split; [easy|].
    rewrite Z.add_simpl_l. apply packed_lies.
  - rewrite !padded_ok by easy. run.
    eapply (represents_put s _ _ _ _ _ _ [] store range); rewrite ?app_nil_r, ?len_nil; [reflexivity..| |arith|arith].
    do 2 (split; [easy|]). now left.
  - assert (c = []) as -> by (apply len_empty; lia). rewrite <- free, put_same by easy.
    apply (represents_within _ store). rewrite free. lia.
Qed.

Lemma move_ok s first c : lies_at (store_blocks s) first c -> 3 < Go.len c <= MaxSize ->
  Go.len (store_blocks s) < 2^32 ->
  store_move s first = Ok (store_set_spare s (store_spare s ++ packed c)).
Proof.
  intros (natural & within & items) size short. pose proof (blocks_of_means c).
  apply guarantees_Ok. unfold store_move, packed. run.
  rewrite <- (Z.add_0_r first), items, Z.add_0_r at 1 by lia. change (block_left _) with (Go.len c - 3).
  rewrite blocksFor_exact by easy.
  destruct (below_from _ (blocks_of_nonneg c)) as [start loop]. revert s within items short.
  induction loop as [|i todo range _ IH]; intros s within items short; cbn [store_move_loop map].
  { rewrite app_nil_r. now destruct s. }
  run. eapply guarantees_weaken; [now apply IH|]. intros s' <-. fields. now rewrite items, <- app_assoc.
Qed.

(** The rows that the loop has passed lead into the spare blocks, and the others into the old ones. *)
Lemma compact_rule s cs budget : represents s cs budget ->
  guarantees (store_compact s) (fun s' =>
    represents s' cs budget /\ Go.len (store_blocks s') <= Go.len (store_blocks s)).
Proof.
  intros [slots few rows all blocks small short]. unfold store_compact. run. rewrite slots.
  enough (forall i todo, counts (Go.len cs) i todo -> forall moved spare,
    Go.len moved = Go.len (store_rows s) -> Go.len spare = sum_to blocks_of cs i ->
    (forall slot, stored (get row_zero moved slot) (if slot <? i then spare else store_blocks s) (get [] cs slot)) ->
    guarantees (store_compact_loop todo (store_set_spare (store_set_rows s moved) spare)) (fun s' =>
      represents s' cs budget /\ Go.len (store_blocks s') <= Go.len (store_blocks s))) as loop.
  { apply (loop 0 _ (below_counts _ (len_nonneg cs)) (store_rows s) []); [easy..|]. intros slot.
    destruct (Z.ltb_spec slot 0); [|easy]. rewrite !get_outside by auto. apply stored_nothing. }
  induction 1 as [|i todo range _ IH]; intros moved spare size used placed; cbn [store_compact_loop].
  { rewrite sum_to_all in used. split; [split|]; fields; try easy; try lia. intros slot. specialize (placed slot).
    destruct (Z.ltb_spec slot (Go.len cs)); [easy|]. rewrite (get_outside []) in * by auto.
    destruct placed as (start & bound & [|[]]); [|easy]. do 2 (split; [easy|]). now left. }
  pose proof (sum_to_next [] blocks_of cs i range) as next. pose proof (len_nonneg spare).
  pose proof (sum_to_bounds [] _ blocks_of_nonneg cs (i + 1) ltac:(lia)). pose proof (blocks_of_means (get [] cs i)).
  pose proof (placed i) as here. rewrite Z.ltb_irrefl in here. run.
  destruct (Z.geb_spec (row_rest (get row_zero moved i)) firstBlock),
    here as (start & bound & [[few_literals rest]|[long lies]]);
    try pose proof lies as (? & ? & _); try arith.
  - run. rewrite (move_ok _ _ (get [] cs i)) by (fields; premise). fields.
    apply (IH (put moved i _) (spare ++ _)); [rewrite len_put; lia|rewrite len_app, len_packed; lia|].
    intros slot. rewrite get_put by lia. specialize (placed slot).
    destruct (Z.eqb_spec slot i) as [->|].
    + destruct (Z.ltb_spec i (i + 1)); [|lia]. do 2 (split; [easy|]). right. split; [easy|].
      fields. rewrite Z.add_simpl_l. apply packed_lies.
    + destruct (Z.ltb_spec slot i), (Z.ltb_spec slot (i + 1)); auto using stored_on; lia.
  - apply IH; [easy|lia|]. intros slot. specialize (placed slot).
    destruct (Z.ltb_spec slot i), (Z.ltb_spec slot (i + 1)); auto; [lia|].
    replace slot with i by lia. do 2 (split; [easy|]). now left.
Qed.

(** It does not matter when the blocks are compacted. *)
Lemma remove_rule s cs budget slot : represents s cs budget -> 0 <= slot < Go.len cs ->
  guarantees (store_remove s slot) (fun s' =>
    represents s' (put cs slot []) budget /\ (store_full s = false -> store_full s' = false)).
Proof.
  intros store range. pose proof store as [_ _ rows _ blocks _ _]. unfold store_remove.
  run. assert (represents (store_set_rows s (put (store_rows s) slot row_zero)) (put cs slot []) budget) as freed.
  { rewrite <- (Z.add_0_r budget).
    apply (represents_put s _ cs budget slot row_zero [] [] store range); rewrite ?app_nil_r;
      [reflexivity..|apply stored_nothing|reflexivity|change (blocks_of []) with 0; lia]. }
  destruct (_ >? _); [|split; [apply freed|auto]].
  eapply guarantees_then; [apply compact_rule, freed|]. intros s' [compacted shorter]. split; [easy|].
  unfold store_full. cbn in shorter. lia.
Qed.
