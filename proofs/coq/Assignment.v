(** The kernel's assignment: what it marks false is false under every valuation
    that falsifies its trail. *)

From Coq Require Import Permutation.
From Lratify Require Import Code Flat Theorems.

(** * Literals *)

Lemma Not_same_variable l : Z.div2 (Lit_Not l) = Z.div2 l.
Proof. unfold Lit_Not. rewrite !Z.div2_spec, Z.shiftr_lxor. apply Z.lxor_0_r. Qed.

Lemma Not_other_sign l : Z.odd (Lit_Not l) = negb (Z.odd l).
Proof. unfold Lit_Not. rewrite <- !Z.bit0_odd, Z.lxor_spec. apply xorb_true_r. Qed.

(** Not flips the lowest bit, which is the sign, and keeps the rest, which is the variable. *)
Lemma holds_Not v l : holds v (Lit_Not l) = negb (holds v l).
Proof. unfold holds. rewrite Not_same_variable, Not_other_sign. now destruct (v _), (Z.odd l). Qed.

(** A literal is its variable and its sign. *)
Lemma same_variable l other : Z.div2 other = Z.div2 l -> other = l \/ other = Lit_Not l.
Proof.
  intros same. pose proof (Z.div2_odd l). pose proof (Z.div2_odd other).
  pose proof (Z.div2_odd (Lit_Not l)) as negated. rewrite Not_same_variable, Not_other_sign in negated.
  destruct (Z.odd l), (Z.odd other); cbn [Z.b2z negb] in *; lia.
Qed.

Lemma Not_means l : Lit_Not l = if Z.odd l then l - 1 else l + 1.
Proof.
  pose proof (Z.div2_odd l). pose proof (Z.div2_odd (Lit_Not l)) as negated.
  rewrite Not_same_variable, Not_other_sign in negated. destruct (Z.odd l); cbn [Z.b2z negb] in *; lia.
Qed.

Lemma Not_Not l : Lit_Not (Lit_Not l) = l.
Proof. unfold Lit_Not. now rewrite Z.lxor_assoc, Z.lxor_0_r. Qed.

(** A table of this width has a place for the literal and its negation, and neither is padding. *)
Definition fits (width : Z) (l : Lit) := 2 <= l < width /\ 2 <= Lit_Not l < width.

Lemma fits_Not width l : fits width l -> fits width (Lit_Not l).
Proof. unfold fits. rewrite Not_Not. tauto. Qed.

Lemma fits_wider width wider ls : Forall (fits width) ls -> width <= wider -> Forall (fits wider) ls.
Proof. intros all ?. revert all. apply Forall_impl. unfold fits. lia. Qed.

Lemma fits_at {width c} i : Forall (fits width) c -> 0 <= i < Go.len c -> fits width (get 0 c i).
Proof. rewrite Forall_forall. intros all inside. now apply all, get_inside. Qed.

Definition falsifies (v : Z -> bool) (ls : list Lit) := forall l, In l ls -> holds v l = false.
Definition falsifies_but (v : Z -> bool) (except : Lit) (ls : list Lit) :=
  forall l, In l ls -> l <> except -> holds v l = false.

(** One true literal would satisfy the clause. *)
Lemma unsatisfied v clause : existsb (holds v) clause = false -> falsifies v clause.
Proof.
  intros none l member. apply not_true_is_false. intros true_l.
  apply not_true_iff_false in none. apply none, existsb_exists. eauto.
Qed.

(** * The invariant *)

Notation trail := assignment_trail.
Notation room a := (Go.len (assignment_falsity a)).
Notation mark a l := (get 0 (assignment_falsity a) l).

(** The table marks padding and the literals [ls], which are distinct, and nothing else. *)
Record marks (falsity : list Z) (ls : list Lit) := {
  masks : forall l, -1 <= get 0 falsity l <= 0;
  listed : forall l, In l ls <-> l <> 0 /\ get 0 falsity l <> 0;
  distinct : NoDup ls;
  padding_marked : 0 < Go.len falsity -> get 0 falsity 0 <> 0 }.

Definition tidy (a : assignment) := marks (assignment_falsity a) (trail a).

Lemma zero_tidy : tidy assignment_zero.
Proof. split; [intros l|intros l|constructor|easy]; cbn; rewrite get_nil; lia. Qed.

Lemma marked_inside falsity l : get 0 falsity l <> 0 -> 0 <= l < Go.len falsity.
Proof.
  intros set. assert (~ (l < 0 \/ Go.len falsity <= l)); [|lia]. intros outside. now rewrite get_outside in set.
Qed.

(** The trail repeats no literal, so it is no longer than the table. *)
Lemma assignment_memory a : tidy a -> assignment_total_length a <= 2 * room a.
Proof.
  intros [_ on_trail once _]. unfold assignment_total_length.
  apply (NoDup_incl_length (l' := Go.below (room a))) in once.
  - unfold Go.below in once. rewrite map_length, seq_length in once. unfold Go.len in *. arith.
  - intros l [_ inside%marked_inside]%on_trail. apply in_map_iff. exists (Z.to_nat l). rewrite in_seq. lia.
Qed.

(** [later] came from [a] by assigning more. *)
Definition grown (a later : assignment) :=
  tidy later /\ room later = room a /\ exists more, trail later = trail a ++ more.

Lemma grown_refl a : tidy a -> grown a a.
Proof. do 2 (split; [easy|]). exists []. now rewrite app_nil_r. Qed.

Lemma grown_trans {a b c} : grown a b -> grown b c -> grown a c.
Proof.
  intros (_ & ? & more & first) (tidy_c & ? & further & second). split; [easy|]. split; [congruence|].
  exists (more ++ further). now rewrite second, first, app_assoc.
Qed.

Lemma marked_false a v l : tidy a -> falsifies v (trail a) -> l <> 0 -> mark a l <> 0 -> holds v l = false.
Proof. intros tidy_a false_trail ? ?. now apply false_trail, tidy_a. Qed.

(** * The methods *)

(** The literal is marked and put on the trail together. *)
Lemma falsify_rule a l : tidy a -> fits (room a) l -> guarantees (assignment_falsify a l) (fun later =>
  grown a later /\ forall v, falsifies v (trail a) -> holds v l = false -> falsifies v (trail later)).
Proof.
  intros tidy_a [inside _]. unfold assignment_falsify. run.
  destruct (Z.eqb_spec (mark a l) 0) as [open|]; [|cbn; auto using grown_refl].
  run. destruct tidy_a as [mask on_trail once padded]. split; [split; [split|split]|]; fields.
  - intros other. rewrite get_put by arith. now destruct (other =? l).
  - intros other. rewrite get_put, in_app_iff, on_trail by arith. cbn. destruct (Z.eqb_spec other l); arith.
  - apply (Permutation_NoDup (Permutation_cons_append _ _)). constructor; [|easy]. now rewrite on_trail.
  - rewrite len_put, get_put by arith. now destruct (0 =? l).
  - now apply len_put; arith.
  - eauto.
  - intros v before false_l other [?|[<-|[]]]%in_app_or; auto.
Qed.

(** A valuation that makes the assumptions true meets no contradiction. *)
Lemma assumeFalse_rule a literals clause except : tidy a -> Forall (fits (room a)) clause ->
  (exists others, literals = clause ++ others) ->
  guarantees (assignment_assumeFalse a literals (Go.len clause) except) (fun '(later, contradiction) =>
    grown a later /\ forall v, falsifies v (trail a) -> falsifies_but v except clause ->
      contradiction = false /\ falsifies v (trail later)).
Proof.
  intros tidy_a all_fit [others ->]. unfold assignment_assumeFalse.
  destruct (below_from _ (len_nonneg clause)) as [start loop]. revert a tidy_a all_fit.
  induction loop as [|i todo range _ IH]; intros a tidy_a all_fit;
    cbn [assignment_assumeFalse_loop].
  { cbn. auto using grown_refl. }
  pose proof (len_app clause others). pose proof (len_nonneg others). run. rewrite get_app.
  destruct (Z.ltb_spec i (Go.len clause)); [|lia].
  pose proof (fits_at i all_fit range) as fit. pose proof (get_inside 0 clause i range) as member.
  test as [_|assumed]; [now apply IH|]. pose proof fit as [_ negation]. run. test as [_|true_l].
  - step falsify_rule as next [grown_next keeps]. pose proof grown_next as (tidy_next & same & _).
    rewrite <- same in all_fit. last_step IH as [later contradiction] [grown_later sound].
    split; [exact (grown_trans grown_next grown_later)|]. auto.
  - split; [now apply grown_refl|]. intros v false_trail false_clause.
    apply (marked_false a v) in true_l; [|easy|easy|arith]. now rewrite holds_Not, false_clause in true_l.
Qed.

(** Whatever is marked is in the part of the trail that stays, or still to be cleared. *)
Lemma backtrack_rule a kept more : tidy a -> trail a = kept ++ more ->
  guarantees (assignment_backtrack a (Go.len kept)) (fun earlier =>
    tidy earlier /\ room earlier = room a /\ trail earlier = kept).
Proof.
  unfold tidy, assignment_backtrack. intros marked parts.
  assert (0 <= Go.len kept <= Go.len (trail a)) as inside.
  { rewrite parts, len_app. pose proof (len_nonneg kept). pose proof (len_nonneg more). lia. }
  run. replace (Go.suffix _ _) with more by now rewrite parts, suffix_app.
  assert (Go.prefix (trail a) (Go.len kept) = kept) as stays by now rewrite parts, prefix_app.
  rewrite parts in marked. clear parts. revert a marked inside stays.
  induction more as [|l more IH]; intros a marked inside stays; cbn [assignment_backtrack_loop].
  { rewrite truncate_ok, stays by easy. rewrite app_nil_r in marked. now cbn. }
  destruct marked as [mask on_trail [once gone]%NoDup_remove padded].
  destruct (proj1 (on_trail l) (in_elt _ _ _)) as [real range%marked_inside]. run.
  eapply guarantees_weaken; [apply IH; [split|easy..]|]; fields.
  - intros other. rewrite get_put by easy. now destruct (other =? l).
  - intros other. rewrite get_put by easy. destruct (Z.eqb_spec other l) as [->|]; [tauto|].
    rewrite <- on_trail, !in_app_iff. cbn. intuition congruence.
  - easy.
  - rewrite len_put, get_put by easy. destruct (Z.eqb_spec 0 l); [congruence|easy].
  - now rewrite len_put.
Qed.

(** New room holds zeros, so it marks nothing but padding. *)
Lemma reset_rule a width : tidy a -> room a <= width <= 2^31 ->
  guarantees (assignment_reset a width) (fun empty => tidy empty /\ room empty = width /\ trail empty = []).
Proof.
  intros tidy_a range. unfold assignment_reset. pose proof (len_nonneg (assignment_falsity a)).
  eapply guarantees_then; [now apply (backtrack_rule a [] (trail a))|]. intros empty (tidy_empty & same & no_trail).
  destruct (Z.ltb_spec (room empty) width); [|split; [easy|split; [lia|easy]]]. run.
  set (padded := _ ++ _). assert (Go.len padded = width) by (subst padded; rewrite len_app, len_repeat; lia). run.
  split; [|split; [rewrite len_put; arith|easy]]. destruct tidy_empty as [mask on_trail once _].
  split; fields; [intros l|intros l|easy|]; rewrite get_put by arith; subst padded; rewrite get_padded; unfold padding.
  - now destruct (l =? 0).
  - rewrite on_trail. destruct (Z.eqb_spec l 0); lia.
  - easy.
Qed.
