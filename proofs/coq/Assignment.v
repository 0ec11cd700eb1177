(** The kernel's assignment: a partial assignment that extends it, and what is assumed,
    goes on extending it. A valuation is a special case. *)

From Lratify Require Import Code Flat Theorems.

(** * Literals *)

Lemma Not_same_variable l : Z.div2 (Lit_Not l) = Z.div2 l.
Proof. unfold Lit_Not. rewrite !Z.div2_spec, Z.shiftr_lxor. apply Z.lxor_0_r. Qed.

Lemma Not_other_sign l : Z.odd (Lit_Not l) = negb (Z.odd l).
Proof. unfold Lit_Not. rewrite <- !Z.bit0_odd, Z.lxor_spec. apply xorb_true_r. Qed.

(** Not flips the lowest bit, which is the sign, and keeps the rest, which is the variable. *)
Lemma holds_Not v l : holds v (Lit_Not l) = negb (holds v l).
Proof. unfold holds. rewrite Not_same_variable, Not_other_sign. now destruct (v _), (Z.odd l). Qed.

Lemma Not_means l : Lit_Not l = if Z.odd l then l - 1 else l + 1.
Proof.
  pose proof (Z.div2_odd l). pose proof (Z.div2_odd (Lit_Not l)) as negated.
  rewrite Not_same_variable, Not_other_sign in negated. destruct (Z.odd l); cbn [Z.b2z negb] in *; lia.
Qed.

Lemma Not_Not l : Lit_Not (Lit_Not l) = l.
Proof. unfold Lit_Not. now rewrite Z.lxor_assoc, Z.lxor_0_r. Qed.

(** A table of this width has a place for the literal and its negation, and neither is padding. *)
Definition fits (width : Z) (l : Lit) := 2 <= l < width /\ 2 <= Lit_Not l < width.

(** The same, for what may also be a constant. *)
Definition in_table (width : Z) (l : Lit) := 0 <= l < width /\ 0 <= Lit_Not l < width.

Lemma Not_differs l : Lit_Not l <> l.
Proof. rewrite Not_means. destruct (Z.odd l); arith. Qed.

Lemma fits_Not width l : fits width l -> fits width (Lit_Not l).
Proof. unfold fits. rewrite Not_Not. tauto. Qed.

Lemma fits_wider width wider ls : Forall (fits width) ls -> width <= wider -> Forall (fits wider) ls.
Proof. intros all ?. revert all. apply Forall_impl. unfold fits. lia. Qed.

Lemma fits_at {width c} i : Forall (fits width) c -> 0 <= i < Go.len c -> fits width (get 0 c i).
Proof. rewrite Forall_forall. intros all inside. now apply all, get_inside. Qed.

Lemma half_bounds n : 2 * Z.div2 n <= n <= 2 * Z.div2 n + 1.
Proof. pose proof (Z.div2_odd n). destruct (Z.odd n); cbn [Z.b2z] in *; lia. Qed.

(** The table has a place for both literals of the variable. *)
Lemma fits_variable {width l} : fits width l -> 0 < Z.div2 l /\ 2 * Z.div2 l + 1 < width.
Proof. unfold fits. pose proof (Z.div2_odd l). rewrite Not_means. destruct (Z.odd l); cbn [Z.b2z] in *; lia. Qed.

(** [x], negated if [l] is a negation. *)
Definition signed (l x : Lit) : Lit := if Z.odd l then Lit_Not x else x.

Lemma lxor_sign l x : Z.lxor x (Z.land l 1) = signed l x.
Proof.
  unfold signed. rewrite (Z.land_ones l 1 ltac:(easy) : Z.land l 1 = l mod 2), Zmod_odd.
  destruct (Z.odd l); [easy|apply Z.lxor_0_r].
Qed.

(** A substitution's table has the image of each variable. *)
Definition image_in (images : list Lit) (l : Lit) := signed l (get 0 images (Z.div2 l)).

Lemma imageOf_ok images l : 0 <= Z.div2 l < Go.len images -> imageOf images l = Ok (image_in images l).
Proof. intros inside. unfold imageOf. now rewrite <- Z.div2_spec, (@index_ok Lit 0), bind_Ok, lxor_sign. Qed.

Definition falsifies (v : Z -> bool) (ls : list Lit) := forall l, In l ls -> holds v l = false.

(** One true literal would satisfy the clause. *)
Lemma unsatisfied v clause : existsb (holds v) clause = false -> falsifies v clause.
Proof.
  intros none l member. apply not_true_is_false. intros true_l.
  apply not_true_iff_false in none. apply none, existsb_exists. eauto.
Qed.

(** * Partial assignments *)

(** A partial assignment says which literals are false. *)
Definition partial := Lit -> Prop.
Definition consistent (p : partial) := forall l, p l -> ~ p (Lit_Not l).
Definition all_false (p : partial) (ls : list Lit) := forall l, In l ls -> p l.

(** A valuation is one that leaves no variable open. *)
Definition false_in (v : Z -> bool) : partial := fun l => holds v l = false.

Lemma valuation_consistent v : consistent (false_in v).
Proof. unfold false_in. intros l false_l. now rewrite holds_Not, false_l. Qed.

Lemma constant_false {v} : v 0 = false -> false_in v 0.
Proof. unfold false_in, holds. cbn. now intros ->. Qed.

Lemma not_all_false v c : ~ all_false (false_in v) c -> satisfies v c.
Proof. intros some. apply not_false_is_true. now intros ?%unsatisfied. Qed.

(** * The invariant *)

Notation trail := assignment_trail.
Notation stamps := assignment_stamps.
Notation present := assignment_now.
Notation room a := (Go.len (stamps a)).

Definition is_false (a : assignment) (l : Lit) := get 0 (stamps a) l = present a.

(** No literal has a stamp that is yet to come. *)
Definition tidy (a : assignment) := 0 <= present a < 2^16 /\ forall l, get 0 (stamps a) l <= present a.

Lemma zero_tidy : tidy assignment_zero.
Proof. split; [easy|]. intros l. cbn. now rewrite get_nil. Qed.

(** What holds from a reset on. *)
Record active (a : assignment) := {
  active_tidy : tidy a;
  started : 0 < present a;
  padding_false : 0 < room a -> is_false a 0;
  trail_fits : Forall (fits (room a)) (trail a) }.

Definition extends (p : partial) (a : assignment) := forall l, l <> 0 -> is_false a l -> p l.
Definition agrees (v : Z -> bool) (a : assignment) := forall l, l <> 0 -> is_false a l -> holds v l = false.

(** [later] came from [a] by assigning more, with no use of the trail. *)
Definition grown (a later : assignment) := active later /\ room later = room a /\ trail later = trail a.

Lemma grown_refl a : active a -> grown a a.
Proof. easy. Qed.

Lemma grown_trans {a b c} : grown a b -> grown b c -> grown a c.
Proof. intros (_ & ? & ?) (? & ? & ?). split; [easy|]. split; congruence. Qed.

(** * Stamping a literal *)

Definition falsify (a : assignment) (l : Lit) := assignment_set_stamps a (put (stamps a) l (present a)).

Lemma falsify_means a l other : fits (room a) l -> is_false (falsify a l) other <-> is_false a other \/ other = l.
Proof.
  intros [? _]. unfold is_false, falsify. project. rewrite get_put by arith. destruct (Z.eqb_spec other l); tauto.
Qed.

Lemma falsify_grown a l : active a -> fits (room a) l -> grown a (falsify a l).
Proof.
  intros [[range below] ? padded ?] fit. pose proof fit as [? _].
  assert (room (falsify a l) = room a) as same by (apply len_put; arith).
  split; [|easy]. split; rewrite ?same, ?falsify_means; auto. split; [easy|].
  intros other. unfold falsify. project. rewrite get_put by arith. now destruct (other =? l).
Qed.

Lemma falsify_extends p a l : fits (room a) l -> extends p a -> p l -> extends p (falsify a l).
Proof. intros fit before ? other ? [?| ->]%falsify_means; auto. Qed.

(** * The methods *)

(** A partial assignment that has the assumptions meets no contradiction. *)
Lemma assumeFalse_effect a literals clause : active a -> Forall (fits (room a)) clause ->
  (exists others, literals = clause ++ others) ->
  guarantees (assignment_assumeFalse a literals (Go.len clause)) (fun '(later, contradiction) =>
    grown a later /\ forall p, consistent p -> extends p a -> all_false p clause ->
      contradiction = false /\ extends p later).
Proof.
  intros active_a all_fit [others ->]. unfold assignment_assumeFalse.
  destruct (below_from _ (len_nonneg clause)) as [start loop]. revert a active_a all_fit.
  induction loop as [|i todo range _ IH]; intros a active_a all_fit; cbn [assignment_assumeFalse_loop].
  { cbn. auto using grown_refl. }
  pose proof (len_app clause others). pose proof (len_nonneg others). run. rewrite get_app.
  destruct (Z.ltb_spec i (Go.len clause)); [|lia].
  pose proof (fits_at i all_fit range) as fit. pose proof (get_inside 0 clause i range) as member.
  pose proof fit as [inside negation]. run. test as [true_l|_].
  - split; [easy|]. intros p is_consistent agreed false_clause.
    apply agreed in true_l; [|arith]. now destruct (is_consistent _ (false_clause _ member)).
  - run. pose proof (falsify_grown a _ active_a fit) as grown_next. pose proof grown_next as (active_next & same & _).
    rewrite <- same in all_fit. last_step (IH _ active_next) as [later contradiction] [grown_later sound].
    split; [exact (grown_trans grown_next grown_later)|]. auto using falsify_extends.
Qed.

Lemma assumeFalse_rule a literals clause : active a -> Forall (fits (room a)) clause ->
  (exists others, literals = clause ++ others) ->
  guarantees (assignment_assumeFalse a literals (Go.len clause)) (fun '(later, contradiction) =>
    grown a later /\ forall v, agrees v a -> falsifies v clause -> contradiction = false /\ agrees v later).
Proof.
  intros. last_step assumeFalse_effect as [later contradiction] [? sound]. split; [easy|].
  intros v. exact (sound _ (valuation_consistent v)).
Qed.

(** Stamps are never above the present one, and all are dropped before it wraps. So no literal has the next. *)
Lemma reset_effect a width : tidy a -> room a <= width <= 2^31 ->
  guarantees (assignment_reset a width) (fun empty =>
    active empty /\ room empty = width /\ trail empty = [] /\ forall p, extends p empty).
Proof.
  intros tidy_a range. unfold assignment_reset. pose proof (len_nonneg (stamps a)).
  step_to (fun b => tidy b /\ present b < 65535 /\ room b <= width).
  { test; run; [|split; [easy|destruct tidy_a; lia]].
    split; [apply zero_tidy|]. change (Go.len _) with 0. lia. }
  intros b (tidy_b & unwrapped & small). pose proof (len_nonneg (stamps b)).
  step_to (fun c => tidy c /\ present c < 65535 /\ room c = width).
  { test; run; [|split; [easy|lia]]. rewrite len_app, len_repeat by lia. split; [|lia].
    split; [apply tidy_b|]. intros l. project. rewrite get_padded. apply tidy_b. }
  intros c ([natural below] & ? & wide). rewrite uint16_exact by lia. run.
  assert (forall l, get 0 (stamps c) l < present c + 1) as unused by (intros l; specialize (below l); lia).
  test; run; (split; [split; [split|..|constructor]|split; [|split; [easy|intros p l]]]); unfold is_false, padding;
    project; rewrite ?len_put, ?get_put by lia; try easy; try lia.
  - intros l. rewrite get_put by lia. specialize (unused l). destruct (l =? 0); lia.
  - specialize (unused l). destruct (Z.eqb_spec l 0); lia.
  - intros l. apply Z.lt_le_incl, unused.
  - specialize (unused l). lia.
Qed.

Lemma reset_rule a width : tidy a -> room a <= width <= 2^31 ->
  guarantees (assignment_reset a width) (fun empty =>
    active empty /\ room empty = width /\ trail empty = [] /\ forall v, agrees v empty).
Proof.
  intros. last_step reset_effect as empty (? & ? & ? & fresh). do 3 (split; [easy|]). intros v.
  apply (fresh (false_in v)).
Qed.

(** * The trail *)

(** Each false literal is on the trail, or was false in [base]. *)
Definition recorded (base a : assignment) := forall l, is_false a l -> is_false base l \/ In l (trail a).

(** [later] came from [a] by assigning more, all of which can be undone as far as [base]. *)
Definition deeper (base a later : assignment) := active later /\ room later = room a /\ recorded base later.

(** A literal that is false already, as padding is, changes nothing. *)
Lemma falsify_effect base a l : active a -> recorded base a -> fits (room a) l \/ l = 0 /\ 0 < room a ->
  guarantees (assignment_falsify a l) (fun later =>
    deeper base a later /\ forall p, extends p a -> p l -> extends p later).
Proof.
  intros active_a on_trail real. assert (0 <= l < room a) by (unfold fits in real; arith).
  unfold assignment_falsify. run. test as [|open]; [easy|].
  destruct real as [fit|[-> some_room]]; [|now destruct open; apply active_a]. run.
  destruct (falsify_grown a l active_a fit) as ([? ? ? trail_fit] & same & _).
  split; [split; [|split; [exact same|]]|intros p; exact (falsify_extends p a l fit)].
  - split; [easy..|]. apply Forall_app. split; [exact trail_fit|]. rewrite <- same in fit. now constructor.
  - intros other false_other. project. rewrite in_app_iff.
    apply (falsify_means a l other fit) in false_other as [[|]%on_trail| ->]; cbn; auto.
Qed.

(** With variable 0 false, the constants mean what they say, and are literals like any other. *)
Lemma assumeImageFalse_effect base images clause width :
  Forall (fun l => 0 <= Z.div2 l < Go.len images /\ in_table width (image_in images l)) clause ->
  forall a, active a -> room a = width -> recorded base a ->
  guarantees (assignment_assumeImageFalse a clause images) (fun '(later, contradiction) => deeper base a later /\
    forall p, consistent p -> p 0 -> extends p a -> all_false p (map (image_in images) clause) ->
      contradiction = false /\ extends p later).
Proof.
  unfold assignment_assumeImageFalse.
  induction 1 as [|l clause (inside & has_image & has_negation) _ IH]; intros a active_a wide on_trail;
    cbn [assignment_assumeImageFalse_loop map]; [now split|].
  rewrite imageOf_ok by easy. clear inside. set (image := image_in images l) in *. run.
  test as [true_image|open].
  { split; [easy|]. intros p is_consistent zero agreed false_image.
    destruct (is_consistent image (false_image _ (in_eq _ _))).
    destruct (Z.eq_dec (Lit_Not image) 0) as [->|real]; [easy|now apply agreed]. }
  assert (fits (room a) image \/ image = 0 /\ 0 < room a).
  { assert (Lit_Not image <> 0) by (intros constant; rewrite constant in open; apply open, active_a; arith).
    assert (Lit_Not image = 1 -> image = 0) by (intros constant; now rewrite <- (Not_Not image), constant).
    assert (image = 1 -> Lit_Not image = 0) by now intros ->. unfold fits. arith. }
  step falsify_effect as next [(active_next & same & recorded_next) keeps].
  last_step (IH next) as [later contradiction] [(? & ? & ?) sound]. split; [split; [easy|split; [congruence|easy]]|].
  intros p ? zero agreed false_image. apply sound; [easy|easy|apply keeps; [easy|apply false_image; now left]|].
  intros other ?. apply false_image. now right.
Qed.

(** Whatever is false was so in [base], or is still to be cleared. *)
Lemma backtrack_rule base a : active a -> recorded base a ->
  guarantees (assignment_backtrack a) (fun earlier =>
    active earlier /\ room earlier = room a /\ trail earlier = [] /\ forall l, is_false earlier l -> is_false base l).
Proof.
  unfold recorded, assignment_backtrack. intros [tidy_a positive padded all_fit]. revert all_fit.
  generalize (trail a) as todo. intros todo. revert a tidy_a positive padded.
  induction todo as [|l todo IH]; intros a tidy_a positive padded all_fit listed; cbn [assignment_backtrack_loop].
  { run. split; [split; [easy..|constructor]|]. do 2 (split; [easy|]). now intros l [?|[]]%listed. }
  apply Forall_cons_iff in all_fit as [[inside _] all_fit]. run.
  eapply guarantees_weaken; [apply IH; [split|..]|]; unfold is_false in *; project; rewrite ?len_put by arith;
    try easy; try apply tidy_a.
  - intros other. rewrite get_put by arith. destruct (other =? l); [lia|apply tidy_a].
  - rewrite get_put by arith. destruct (Z.eqb_spec 0 l); [arith|easy].
  - intros other. rewrite get_put by arith. destruct (Z.eqb_spec other l); [lia|].
    intros [?|[?|?]]%listed; [auto|congruence|auto].
Qed.
