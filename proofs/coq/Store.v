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

(** The row has the start of the clause, and says whether there is more. *)
Definition starts (r : row) (c : clause) :=
  (row_a r = pad c 0 /\ row_b r = pad c 1 /\ row_c r = pad c 2) /\ Go.len c <= MaxSize /\
  (Go.len c <= 3 /\ row_rest r = Go.len c \/ 3 < Go.len c /\ 4 <= row_rest r).

(** Block [j] of the slot's clause is at this place, and the slot owns it. *)
Definition has_block (s : store) (slot : Slot) (c : clause) (j place : Z) :=
  4 <= place < store_used s /\
  get block_zero (store_blocks s) place = block_from c (3 + 7 * j) /\ get 0 (store_owners s) place = slot.

Notation row_at s slot := (get row_zero (store_rows s) slot).

Definition laid_out (s : store) (cs : list clause) := forall slot,
  starts (row_at s slot) (get [] cs slot) /\
  forall j, 0 <= j < blocks_of (get [] cs slot) -> has_block s slot (get [] cs slot) j (row_rest (row_at s slot) + j).

(** Even a block that is garbage has an owner with a row. *)
Definition owned (s : store) :=
  forall place, 4 <= place < store_used s -> 0 <= get 0 (store_owners s) place < Go.len (store_rows s).

(** The [budget] bounds all that takes memory. *)
Record represents (s : store) (cs : list clause) (budget : Z) := {
  slots_exact : store_slots s = Go.len cs;
  slots_fit : Go.len cs < 2^32;
  rows_enough : Go.len cs <= Go.len (store_rows s) <= 2 * Go.len cs;
  all_laid_out : laid_out s cs /\ owned s;
  blocks_enough : Go.len (store_owners s) = Go.len (store_blocks s) /\ Go.len (store_blocks s) <= 2^33 /\
    0 <= store_used s < 2^32 /\ store_used s <= Go.len (store_blocks s) /\
    (Go.len (store_blocks s) = 0 \/ 4 <= store_used s);
  store_small : Go.len cs <= budget /\ store_used s <= budget + 4 /\ Go.len (store_blocks s) <= 2 * (budget + 4);
  clauses_small : forall slot, Go.len (get [] cs slot) <= budget }.

Lemma blocks_of_means c : 0 <= Go.len c /\ Go.len c - 3 <= 7 * blocks_of c <= Go.len c + 3.
Proof. unfold blocks_of. pose proof (len_nonneg c). Z.div_mod_to_equations. lia. Qed.

Lemma blocksFor_exact c : Go.len c <= MaxSize -> blocksFor (Go.len c - inRow) = blocks_of c.
Proof.
  intros. pose proof (len_nonneg c). unfold blocksFor, blocks_of. unwrap. unfold inRow, inBlock.
  rewrite Z.quot_div_nonneg by lia. f_equal. lia.
Qed.

Lemma starts_nothing : starts row_zero [].
Proof. unfold starts. rewrite !get_nil. do 2 (split; [easy|]). now left. Qed.

Lemma zero_represents : represents store_zero [] 0.
Proof.
  split; [easy..|split; [|unfold owned; cbn; lia]|repeat split; easy || now left|easy|]; intros slot; cbn;
    rewrite !get_nil; [|easy].
  split; [apply starts_nothing|]. change (blocks_of []) with 0. lia.
Qed.

Lemma represents_within {s cs budget} more : represents s cs budget -> budget <= more -> represents s cs more.
Proof. intros [? ? ? ? ? ? short] ?. split; try easy; [lia|]. intros slot. specialize (short slot). lia. Qed.

Lemma store_memory {s cs budget} : represents s cs budget ->
  Go.len (store_rows s) <= 2 * budget /\ store_total_length s <= 6 * budget + 16.
Proof. intros []. unfold store_total_length. lia. Qed.

Lemma size_bounded {s cs budget} slot : represents s cs budget -> 0 <= Go.len (get [] cs slot) <= MaxSize.
Proof. intros store. split; [apply len_nonneg|apply store]. Qed.

(** * Reading *)

Definition lies_at (blocks : list block) (first : Z) (c : clause) :=
  4 <= first /\ first + blocks_of c <= Go.len blocks /\
  forall i, 0 <= i < blocks_of c -> get block_zero blocks (first + i) = block_from c (3 + 7 * i).

(** All that a reader needs to know of a row. *)
Definition stored (r : row) (blocks : list block) (c : clause) :=
  (row_a r = pad c 0 /\ row_b r = pad c 1 /\ row_c r = pad c 2) /\ Go.len c <= MaxSize /\
  (Go.len c <= 3 /\ row_rest r = Go.len c \/ 3 < Go.len c /\ lies_at blocks (row_rest r) c).

Lemma all_stored {s cs budget} : represents s cs budget ->
  forall slot, stored (row_at s slot) (store_blocks s) (get [] cs slot).
Proof.
  intros [_ _ _ [laid _] blocks _ _] slot. destruct (laid slot) as [(start & small & rest) placed].
  do 2 (split; [easy|]). destruct rest as [|[long first]]; [now left|right]. do 2 (split; [easy|]).
  pose proof (blocks_of_means (get [] cs slot)). split; [|intros i range; now apply placed].
  destruct (placed (blocks_of (get [] cs slot) - 1)) as [? _]; lia.
Qed.

Lemma rest_nonneg {s cs budget} : represents s cs budget -> forall slot, 0 <= row_rest (row_at s slot).
Proof.
  intros [_ _ _ [laid _] _ _ _] slot. destruct (laid slot) as [(_ & _ & rest) _].
  pose proof (len_nonneg (get [] cs slot)). lia.
Qed.

Lemma size_ok {s cs budget} slot : represents s cs budget -> 0 <= slot ->
  size (store_rows s) (store_blocks s) slot = Ok (Go.len (get [] cs slot)).
Proof.
  intros store natural. pose proof (all_stored store) as all. destruct store as [_ _ rows _ blocks _ _].
  apply guarantees_Ok. unfold size.
  destruct (Z.geb_spec slot (Go.len (store_rows s))); [now rewrite get_outside by arith|]. run.
  pose proof (blocks_of_means (get [] cs slot)).
  destruct (all slot) as (_ & small & [[short rest]|(long & first & inside & items)]);
    destruct (Z.ltb_spec (row_rest (get row_zero (store_rows s) slot)) firstBlock); try arith; [easy|].
  run. specialize (items 0). rewrite Z.add_0_r in items. rewrite items by arith.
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
  intros store range. pose proof (all_stored store) as all. destruct store as [_ _ rows _ blocks _ _].
  pose proof (occupied cs slot ltac:(lia)). apply guarantees_Ok.
  unfold literal. run. destruct (all slot) as ((a & b & c) & small & rest).
  destruct (Z.eqb_spec i 0) as [->|]; [easy|]. destruct (Z.eqb_spec i 1) as [->|]; [easy|].
  destruct (Z.eqb_spec i 2) as [->|]; [easy|]. destruct rest as [|(long & first & within & items)]; [lia|].
  pose proof (blocks_of_means (get [] cs slot)). unwrap. set (passed := Z.quot _ _).
  assert (0 <= i - 3 - 7 * passed < 7) by (subst passed; unfold inRow, inBlock; Z.quot_rem_to_equations; lia).
  clearbody passed. run. rewrite items, inside_block by arith. cbn. f_equal. arith.
Qed.

Lemma store_size_ok {s cs budget} slot : represents s cs budget -> 0 <= slot ->
  store_size s slot = Ok (Go.len (get [] cs slot)).
Proof. intros store natural. unfold store_size. now rewrite (size_ok slot store). Qed.

Lemma store_literal_ok {s cs budget} slot i : represents s cs budget -> 0 <= i < Go.len (get [] cs slot) ->
  store_literal s slot i = Ok (get 0 (get [] cs slot) i).
Proof. intros store range. unfold store_literal. now rewrite (literal_ok slot i store). Qed.

(** * Adding slots *)

(** New rows are zeros, which is what a free slot has. *)
Lemma extend_rule s cs budget slots : represents s cs budget -> Go.len cs <= slots < 2^32 ->
  guarantees (store_extend s slots) (fun s' =>
    represents s' (cs ++ repeat [] (Z.to_nat (slots - Go.len cs))) (budget + (slots - Go.len cs)) /\
    store_full s' = store_full s).
Proof.
  intros [_ _ rows [laid owners] blocks small short] range. pose proof (len_nonneg cs). unfold store_extend. fields.
  test; run; (split; [|easy]); split; unfold laid_out, owned; project; rewrite ?len_app, ?len_repeat by lia;
    try lia; try (intros slot; rewrite get_padded; specialize (short slot); lia);
    (split; [intros slot; rewrite !get_padded; apply laid|intros place ?%owners; lia]).
Qed.

(** * Compacting *)

(** Where block [j] of a clause is, when the blocks before [next] have been moved to those before [kept].
    The clause at hand has some on each side of the gap. *)
Definition moved_to (first j kept next place : Z) :=
  (first + j < kept \/ next <= first) /\ place = first + j \/
  first < kept <= first + j /\ place = first + j + (next - kept).

Definition compacting (s : store) (cs : list clause) (kept next : Z) := forall slot,
  let c := get [] cs slot in let first := row_rest (row_at s slot) in
  starts (row_at s slot) c /\ (first < kept \/ next <= first) /\
  forall j place, 0 <= j < blocks_of c -> moved_to first j kept next place -> has_block s slot c j place.

(** A clause that has a block at [next] is that of its owner. *)
Lemma owns_next {s cs kept next} slot : compacting s cs kept next ->
  let first := row_rest (row_at s slot) in let size := blocks_of (get [] cs slot) in
  0 < size -> first = next \/ first < kept < first + size -> get 0 (store_owners s) next = slot.
Proof.
  intros all first size long at_hand. destruct (all slot) as (_ & _ & placed). fold first size in placed.
  unfold moved_to in placed. destruct at_hand; [apply (placed 0)|apply (placed (kept - first))]; lia.
Qed.

Lemma skip_garbage s cs kept next : compacting s cs kept next -> 4 <= kept <= next ->
  ~ 4 <= row_rest (row_at s (get 0 (store_owners s) next)) <= next -> compacting s cs kept (next + 1).
Proof.
  intros all range garbage slot c first. pose proof (owns_next slot all) as owner. cbn zeta in owner.
  destruct (all slot) as (start & side & placed). fold c first in owner, start, side, placed.
  pose proof start as (_ & _ & rest). fold first in rest. pose proof (blocks_of_means c).
  assert (get 0 (store_owners s) next = slot -> ~ 4 <= first <= next) by now intros <-.
  clear garbage. split; [easy|]. split; [arith|].
  intros j place ? new. apply placed; [easy|]. unfold moved_to in *. arith.
Qed.

Lemma keep_block s s' cs kept next : compacting s cs kept next -> 4 <= kept <= next -> next < store_used s ->
  let owner := get 0 (store_owners s) next in 4 <= row_rest (row_at s owner) <= next ->
  store_used s' = store_used s ->
  (forall slot, row_at s' slot =
     if (slot =? owner) && (row_rest (row_at s slot) =? next)
     then row_set_rest (row_at s slot) kept else row_at s slot) ->
  (forall place, get block_zero (store_blocks s') place =
     get block_zero (store_blocks s) (if place =? kept then next else place)) ->
  (forall place, get 0 (store_owners s') place = get 0 (store_owners s) (if place =? kept then next else place)) ->
  compacting s' cs (kept + 1) (next + 1).
Proof.
  intros all range inside owner in_use used rows blocks owners slot c. cbn zeta.
  pose proof (owns_next slot all) as at_hand. cbn zeta in at_hand.
  destruct (all slot) as ((start & small & rest) & side & placed). pose proof (blocks_of_means c).
  fold c owner in at_hand, start, small, rest, placed.
  assert (slot = owner -> 4 <= row_rest (row_at s slot) <= next) by now intros ->. clear in_use. clearbody owner c.
  unfold starts, has_block, moved_to in *. rewrite rows, used. set (first := row_rest (row_at s slot)) in *.
  destruct (_ && _) eqn:is_first; project; fold first; clearbody first;
    (split; [do 2 (split; [easy|]); arith|]); (split; [arith|]); intros j place ? new; rewrite blocks, owners;
    (destruct (placed j (if place =? kept then next else place)) as [? ?]; [easy| |split; [|easy]]);
    clear start small placed; destruct (Z.eqb_spec place kept); arith.
Qed.

(** Only the order of the blocks matters: a clause's first comes before its others. *)
Lemma compact_rule s cs budget : represents s cs budget ->
  guarantees (store_compact s) (fun s' => laid_out s' cs /\ owned s' /\ 4 <= store_used s' <= Z.max 4 (store_used s) /\
    store_slots s' = store_slots s /\ Go.len (store_rows s') = Go.len (store_rows s) /\
    Go.len (store_blocks s') = Go.len (store_blocks s) /\ Go.len (store_owners s') = Go.len (store_owners s)).
Proof.
  intros [_ _ _ [laid owners] blocks _ _]. unfold store_compact. unwrap.
  destruct (Z.ltb_spec (store_used s) 4).
  { replace (Go.below _) with (@nil Z) by now replace (store_used s) with 0 by lia.
    cbn [store_compact_loop]. run. split; [|split; [unfold owned; project|]; arith].
    intros slot. split; [apply laid|]. intros j [? _]%laid. lia. }
  match goal with |- guarantees _ ?Q => enough (forall i todo, counts (store_used s - 4) i todo ->
    forall now kept, compacting now cs kept (4 + i) -> owned now -> 4 <= kept <= 4 + i ->
    store_used now = store_used s /\ store_slots now = store_slots s /\
    Go.len (store_rows now) = Go.len (store_rows s) /\ Go.len (store_blocks now) = Go.len (store_blocks s) /\
    Go.len (store_owners now) = Go.len (store_owners s) ->
    guarantees (store_compact_loop todo now kept) Q) as loop end.
  { apply (loop 0); [apply below_counts; arith| |easy..]. intros slot. destruct (laid slot) as [start placed].
    split; [easy|]. split; [arith|]. intros j place ? where_it_is.
    replace place with (row_rest (row_at s slot) + j) by (unfold moved_to in where_it_is; arith). auto. }
  clear laid owners.
  induction 1 as [|i todo range _ IH]; intros now kept all owners order same; cbn [store_compact_loop].
  { run. split; [|split; [intros place ?; apply owners; cbn in *; lia|lia]]. intros slot. project.
    destruct (all slot) as (start & side & placed). split; [easy|]. intros j range.
    unfold has_block, moved_to in *. project. set (first := row_rest _) in *.
    destruct (Z.ltb_spec (first + j) kept).
    - destruct (placed j (first + j)); [easy|lia|split; [lia|easy]].
    - exfalso. destruct side;
        [destruct (placed j (first + j + (store_used s - kept)))|destruct (placed j (first + j))]; lia. }
  unfold firstBlock. unwrap. rewrite Z.add_assoc in IH. set (next := 4 + i) in *.
  pose proof (owners next ltac:(lia)) as has_row.
  run. set (owner := @get Slot 0 (store_owners now) next). change (0 <= owner < Go.len (store_rows now)) in has_row.
  destruct (_ || _) eqn:garbage.
  { apply IH; [apply skip_garbage; [easy..|change (~ 4 <= row_rest (row_at now owner) <= next); lia]|easy|lia|easy]. }
  assert (4 <= row_rest (row_at now owner) <= next) as in_use by lia. clear garbage.
  step_to (fun s1 => exists rows, s1 = store_set_rows now rows /\ Go.len rows = Go.len (store_rows now) /\
    forall slot, get row_zero rows slot = if (slot =? owner) && (row_rest (row_at now slot) =? next)
      then row_set_rest (row_at now slot) kept else row_at now slot).
  { test as [is_first%Z.eqb_eq|is_later%Z.eqb_neq]; run.
    - eexists. split; [reflexivity|]. split; [now apply len_put|]. intros slot. rewrite get_put by easy.
      destruct (Z.eqb_spec slot owner) as [->|]; [now rewrite is_first|easy].
    - exists (store_rows now). split; [now destruct now|]. split; [easy|]. intros slot.
      destruct (Z.eqb_spec slot owner) as [->|]; [now rewrite is_later|easy]. }
  intros s1 (rows & -> & size & new_rows). run. apply IH; [| |lia|project; rewrite !len_put; arith].
  - apply (keep_block now); [easy|easy|lia|easy|easy|easy|..]; intros place; project; rewrite get_put by arith;
      now destruct (place =? kept).
  - intros place ?. project. rewrite get_put, size by arith. destruct (place =? kept); [easy|now apply owners].
Qed.

(** * Storing a clause *)

Lemma reserve_rule s cs budget n : represents s cs budget -> 0 < n <= 2^27 -> store_full s = false ->
  guarantees (store_reserve s n) (fun s' => represents s' cs (budget + n) /\ 4 <= store_used s' /\
    store_used s' + n <= Go.len (store_blocks s') /\ store_used s' <= budget + 4 /\ store_used s' + n < 2^32).
Proof.
  intros store range not_full. apply not_true_iff_false in not_full. unfold store_full in not_full.
  rewrite Z.geb_le in not_full.
  pose proof store as [slots few rows _ blocks small short]. pose proof (len_nonneg cs). unfold store_reserve. unwrap.
  test; [split; [apply (represents_within _ store); lia|arith]|].
  step compact_rule as s1 (laid & owners & same).
  assert (forall slot, Go.len (get [] cs slot) <= budget + n) by (intros slot; specialize (short slot); lia).
  unwrap. test; run; [|split; [split; [lia..|easy|arith|lia|easy]|arith]].
  split; [split|]; project; rewrite ?len_app, ?len_repeat by lia; try arith; [split|easy].
  - intros slot. split; [apply laid|]. intros j inside. unfold has_block. project. rewrite !get_padded. now apply laid.
  - intros place. project. rewrite get_padded. apply owners.
Qed.

Lemma padded_ok c i : 0 <= i -> padded c i = Ok (pad c i).
Proof.
  intros natural. apply guarantees_Ok. unfold padded.
  destruct (Z.ltb_spec i (Go.len c)); [now run|]. apply get_outside. auto.
Qed.

(** The store with one more block. *)
Definition with_block (s : store) (owner : Slot) (b : block) :=
  Build_store (store_slots s) (store_rows s) (store_used s + 1)
    (put (store_blocks s) (store_used s) b) (put (store_owners s) (store_used s) owner).

Lemma pack_ok s owner c i : Go.len c <= MaxSize -> 0 <= i < Go.len c ->
  0 <= store_used s < Go.len (store_blocks s) -> Go.len (store_owners s) = Go.len (store_blocks s) ->
  store_used s < 2^32 -> store_pack s owner (Go.suffix c i) = Ok (with_block s owner (block_from c i)).
Proof.
  intros small range inside same few. pose proof (len_suffix c i ltac:(lia)) as size.
  apply guarantees_Ok. unfold store_pack. rewrite !padded_ok by easy. unwrap.
  rewrite (index_ok 0), (index_ok block_zero) by arith. cbn [bind]. rewrite update_ok by easy. cbn [bind]. project.
  do 7 (rewrite (index_ok block_zero), get_put, Z.eqb_refl by (now rewrite ?len_put); cbn [bind];
        rewrite update_ok, put_twice by (now rewrite ?len_put); cbn [bind]; project).
  rewrite update_ok, !get_suffix, size, Z.add_0_r by arith. reflexivity.
Qed.

Lemma has_block_still s owner b slot c j place : store_used s < Go.len (store_blocks s) ->
  Go.len (store_owners s) = Go.len (store_blocks s) ->
  has_block s slot c j place -> has_block (with_block s owner b) slot c j place.
Proof.
  intros ? ? (? & ? & ?). unfold has_block, with_block. project. rewrite !get_put by arith.
  destruct (Z.eqb_spec place (store_used s)); [lia|]. split; [lia|easy].
Qed.

(** The new blocks are past all the others, and are garbage until a row leads to them. *)
Lemma spill_rule s cs budget slot c : represents s cs budget -> 0 <= slot < Go.len cs -> 3 < Go.len c <= MaxSize ->
  store_full s = false -> guarantees (store_spill s slot c) (fun '(s', first) =>
    represents s' cs (budget + blocks_of c) /\ 4 <= first < 2^32 /\
    forall j, 0 <= j < blocks_of c -> has_block s' slot c j (first + j)).
Proof.
  intros store exists_slot size not_full. pose proof (blocks_of_means c). unfold store_spill. unwrap.
  rewrite (blocksFor_exact c) by easy. step reserve_rule as s1 (store1 & bounds). clear store not_full.
  remember (store_used s1) as first eqn:start.
  match goal with |- guarantees _ ?Q => enough (forall i todo, counts (blocks_of c) i todo -> forall now,
    represents now cs (budget + blocks_of c) -> store_used now = first + i ->
    Go.len (store_blocks now) = Go.len (store_blocks s1) ->
    (forall j, 0 <= j < i -> has_block now slot c j (first + j)) ->
    guarantees (store_spill_loop todo now slot c first) Q) as loop end.
  { apply (loop 0); [apply below_counts; lia|easy|lia..]. }
  clear store1 start.
  induction 1 as [|i todo range _ IH]; intros now store used same packed; cbn [store_spill_loop].
  { split; [easy|]. split; [lia|easy]. }
  destruct store as [slots few rows [laid owners] blocks small short]. run. rewrite pack_ok by arith. fields.
  apply IH; [split; [easy..|split| | |easy]|..]; cbn [with_block store_used store_blocks store_owners];
    rewrite ?len_put by arith; try arith.
  - intros other. split; [apply laid|]. intros j ?. apply has_block_still; [lia|easy|now apply laid].
  - intros place. cbn [with_block store_used store_rows store_owners]. rewrite get_put by arith.
    destruct (Z.eqb_spec place (store_used now)); intros; [arith|apply owners; lia].
  - intros j ?. destruct (Z.eq_dec j i) as [->|]; [|apply has_block_still; [lia|easy|apply packed; lia]].
    unfold has_block, with_block. project. rewrite <- used, !get_put, Z.eqb_refl by arith.
    split; [lia|]. split; [f_equal; arith|easy].
Qed.

(** One slot gets a new row, and with it a new clause. *)
Lemma represents_put s cs budget slot r c : represents s cs budget -> 0 <= slot < Go.len cs -> Go.len c <= budget ->
  starts r c -> (forall j, 0 <= j < blocks_of c -> has_block s slot c j (row_rest r + j)) ->
  represents (store_set_rows s (put (store_rows s) slot r)) (put cs slot c) budget.
Proof.
  intros [? ? rows [laid owners] blocks small short] range ? start placed.
  split; unfold laid_out, owned; project; rewrite ?len_put by lia; try easy.
  - split; [|easy]. intros other. rewrite !get_put by lia. destruct (Z.eqb_spec other slot) as [->|]; [easy|apply laid].
  - intros other. rewrite get_put by easy. now destruct (other =? slot).
Qed.

Lemma put_rule s cs budget slot c : represents s cs budget ->
  0 <= slot < Go.len cs -> Go.len c <= MaxSize -> store_full s = false ->
  guarantees (store_put s slot c) (fun s' => represents s' (put cs slot c) (budget + Go.len c)).
Proof.
  intros store range small not_full. pose proof (blocks_of_means c). pose proof (store_small _ _ _ store) as [? _].
  unfold store_put. rewrite !padded_ok by easy. fields. test.
  - step spill_rule as [s1 first] (store1 & ? & placed). pose proof (rows_enough _ _ _ store1). run.
    apply represents_put; [apply (represents_within _ store1); lia|easy|lia| |easy]. do 2 (split; [easy|]). now right.
  - pose proof (rows_enough _ _ _ store). run.
    apply represents_put; [apply (represents_within _ store); lia|easy|lia| |arith]. do 2 (split; [easy|]). now left.
Qed.

Lemma remove_rule s cs budget slot : represents s cs budget -> 0 <= slot < Go.len cs ->
  guarantees (store_remove s slot) (fun s' => represents s' (put cs slot []) budget /\ store_full s' = store_full s).
Proof.
  intros store range. pose proof store as [_ _ rows _ _ small _]. unfold store_remove. run. split; [|reflexivity].
  apply represents_put; [easy|easy|change (0 <= budget); lia|apply starts_nothing|change (blocks_of []) with 0; lia].
Qed.
