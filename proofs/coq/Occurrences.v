(** The counts of literals are exact, and none is large enough to wrap. *)

From Lratify Require Import Code Flat Theorems Store Assignment Substitution.

Definition total (cs : list clause) (l : Lit) := Go.sum (times l) cs.

(** There are fewer than 2^32 clauses, of at most 2^28 literals. *)
Lemma count_bounds {s cs budget} (count : clause -> Z) : represents s cs budget ->
  (forall c, 0 <= count c <= Go.len c) -> 0 <= Go.sum count cs <= 2^60.
Proof.
  intros store bounded. pose proof (slots_fit _ _ _ store).
  enough (0 <= Go.sum count cs <= MaxSize * Go.len cs) by arith. apply sum_bounds. intros c [slot <-]%(In_get []).
  pose proof (size_bounded slot store). specialize (bounded (get [] cs slot)). lia.
Qed.

Lemma total_bounds {s cs budget} l : represents s cs budget -> 0 <= total cs l <= 2^60.
Proof. intros store. apply (count_bounds _ store), times_bounds. Qed.

(** The table has the values of [expected] or, before the first SR step, is empty. *)
Definition counted (k : Kernel) (expected : Lit -> Z) :=
  if Kernel_counting k
  then Go.len (Kernel_occurrences k) = Kernel_width k /\ forall l, get 0 (Kernel_occurrences k) l = expected l
  else Kernel_occurrences k = [].

Lemma counted_as k expected same : counted k expected -> (forall l, expected l = same l) -> counted k same.
Proof.
  unfold counted. destruct (Kernel_counting k); [|easy]. intros [? counts] equal. split; [easy|]. intros l.
  now rewrite counts.
Qed.

Lemma recount_rule k cs budget slot change expected : represents (Kernel_store k) cs budget -> 0 <= slot ->
  Forall (fits (Kernel_width k)) (get [] cs slot) -> change = 1 \/ change = -1 ->
  counted k expected -> (forall l, 0 <= expected l <= 2^60) ->
  guarantees (Kernel_recount k slot change) (fun k' => exists counts, k' = Kernel_set_occurrences k counts /\
    counted k' (fun l => expected l + change * times l (get [] cs slot))).
Proof.
  intros store natural all_fit unit before small. unfold Kernel_recount, counted in *.
  destruct (Kernel_counting k) eqn:counting; fields.
  2: { exists (Kernel_occurrences k). rewrite counting. now destruct k. }
  rewrite (store_size_ok slot store) by easy. fields. pose proof (size_bounded slot store) as size.
  enough (forall i todo, counts (Go.len (get [] cs slot)) i todo -> forall table, Go.len table = Kernel_width k ->
    (forall l, get 0 table l = expected l + change * times l (Go.prefix (get [] cs slot) i)) ->
    guarantees (Kernel_recount_loop todo (Kernel_set_occurrences k table) slot change) (fun k' =>
      exists table, k' = Kernel_set_occurrences k table /\ Go.len table = Kernel_width k /\
        forall l, get 0 table l = expected l + change * times l (get [] cs slot))) as loop.
  { replace k with (Kernel_set_occurrences k (Kernel_occurrences k)) at 1 by now destruct k.
    eapply guarantees_weaken; [apply (loop 0); [apply below_counts; lia|easy|]|].
    - intros l. change (times l _) with 0. destruct before as [_ ->]. lia.
    - intros k' (table & -> & after). exists table. project. now rewrite counting. }
  clear before. induction 1 as [|i todo range _ IH]; intros table width so_far; cbn [Kernel_recount_loop].
  { rewrite prefix_all in so_far. now exists table. }
  project. rewrite (store_literal_ok slot i store) by easy. destruct (fits_at i all_fit range) as [inside _].
  set (l := get 0 (get [] cs slot) i) in *.
  assert (0 <= times l (Go.prefix (get [] cs slot) i) <= times l (get [] cs slot)).
  { apply (sum_to_bounds 0); [intros other; now destruct (other =? l)|arith]. }
  pose proof (times_bounds l (get [] cs slot)). pose proof (so_far l). pose proof (small l).
  run.
  apply (IH (put table l _)); [rewrite len_put; arith|]. intros other.
  rewrite get_put, (prefix_next 0) by arith. unfold times. rewrite sum_app, sum_cons. fold l.
  rewrite (Z.eqb_sym l), !so_far. unfold times. change (Go.sum _ []) with 0.
  destruct (Z.eqb_spec other l) as [->|]; arith.
Qed.

(** After each slot, the counts are those of the clauses so far. *)
Lemma countAll_rule k cs budget : represents (Kernel_store k) cs budget -> 0 <= Kernel_width k ->
  (forall slot, Forall (fits (Kernel_width k)) (get [] cs slot)) -> counted k (total cs) ->
  guarantees (Kernel_countAll k) (fun k' =>
    exists table, k' = Kernel_set_occurrences (Kernel_set_counting k true) table /\ counted k' (total cs)).
Proof.
  intros store width all_fit before. unfold Kernel_countAll. destruct (Kernel_counting k) eqn:counting.
  { exists (Kernel_occurrences k). split; [|easy]. destruct k. cbn in counting. now subst. }
  run. rewrite (slots_exact _ _ _ store). pose proof (slots_fit _ _ _ store).
  set (started := Kernel_set_counting k true).
  enough (forall i todo, counts (Go.len cs) i todo -> forall table,
    counted (Kernel_set_occurrences started table) (fun l => sum_to (times l) cs i) ->
    guarantees (Kernel_countAll_loop todo (Kernel_set_occurrences started table)) (fun k' =>
      exists table, k' = Kernel_set_occurrences started table /\ counted k' (total cs))) as loop.
  { apply (loop 0); [apply below_counts, len_nonneg|]. split; [now apply len_repeat|].
    intros l. exact (eq_trans (get_padded 0 [] _ l) (get_nil 0 l)). }
  induction 1 as [|i todo range _ IH]; intros table so_far; cbn [Kernel_countAll_loop].
  { exists table. split; [easy|]. apply (counted_as _ _ _ so_far). intros l. apply sum_to_all. }
  unwrap. eapply guarantees_then; [eapply recount_rule; [exact store|lia|apply all_fit|auto|exact so_far|]|].
  - intros l. pose proof (total_bounds l store). pose proof (sum_to_bounds [] _ (times_nonneg l) cs i).
    unfold total in *. lia.
  - intros k' (next & -> & after). apply (IH next), (counted_as _ _ _ after). intros l.
    rewrite (sum_to_next []) by easy. lia.
Qed.

(** No term is negative, so the running sum never passes the whole. *)
Lemma countEndangered_rule k cs : Kernel_counting k = true -> counted k (total cs) ->
  Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  Go.sum (endangered_by (concat cs)) (Kernel_witness k) <= 2^60 ->
  guarantees (Kernel_countEndangered k) (eq (Go.sum (endangered_by (concat cs)) (Kernel_witness k))).
Proof.
  unfold counted, Kernel_countEndangered. intros -> [size counts] all_fit. set (all := concat cs).
  assert (forall l, get 0 (Kernel_occurrences k) l = times l all) as exact.
  { intros l. rewrite counts. symmetry. apply sum_concat. }
  assert (forall m, 0 <= endangered_by all m) as natural.
  { intros m. apply Z.add_nonneg_nonneg; (destruct (endangers _ _); [apply times_nonneg|easy]). }
  enough (forall so_far, 0 <= so_far -> so_far + Go.sum (endangered_by all) (Kernel_witness k) <= 2^60 ->
    guarantees (Kernel_countEndangered_loop (Kernel_witness k) k so_far)
      (eq (so_far + Go.sum (endangered_by all) (Kernel_witness k)))) as loop by now apply (loop 0).
  induction all_fit as [|m w [[? ?] _] _ IH]; intros so_far ?; cbn [Kernel_countEndangered_loop].
  { intros _. apply Z.add_0_r. }
  rewrite sum_cons. pose proof (sum_nonneg _ natural w). unfold endangered_by at 1 3.
  pose proof (times_nonneg (source m) all). pose proof (times_nonneg (Lit_Not (source m)) all).
  destruct (endangers (source m) _), (endangers (Lit_Not _) _); intros small; run; rewrite ?exact; unwrap;
    last_step IH as result <-; lia.
Qed.
