(** The kernel's assignment: what it marks false is false under every valuation
    that falsifies its trail. *)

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

Definition falsifies (v : Z -> bool) (ls : list Lit) := forall l, In l ls -> holds v l = false.
Definition falsifies_but (v : Z -> bool) (except : Lit) (ls : list Lit) :=
  forall l, In l ls -> l <> except -> holds v l = false.

(** * The invariant *)

Notation trail := assignment_trail.
Definition marked (a : assignment) (l : Lit) := get 0 (assignment_falsity a) l <> 0.
Definition tidy (a : assignment) := forall l, marked a l -> In l (trail a).

(** [later] came from [a] by assigning more. *)
Definition grown (a later : assignment) := tidy later /\ exists more, trail later = trail a ++ more.

Lemma grown_refl a : tidy a -> grown a a.
Proof. split; [easy|]. exists []. now rewrite app_nil_r. Qed.

Lemma grown_trans {a b c} : grown a b -> grown b c -> grown a c.
Proof.
  intros (_ & more & first) (tidy_c & further & second). split; [easy|].
  exists (more ++ further). now rewrite second, first, app_assoc.
Qed.

(** * The methods *)

(** New room holds zeros, so it marks nothing. *)
Lemma grow_rule a more : tidy a -> guarantees (assignment_grow a more) tidy.
Proof.
  intros tidy_a. unfold assignment_grow. step make_rule as zeros ->.
  intros l. unfold marked. cbn. rewrite get_padded. apply tidy_a.
Qed.

(** The literal is marked and put on the trail together. *)
Lemma falsify_rule a l : tidy a -> guarantees (assignment_falsify a l) (fun later =>
  grown a later /\ forall v, falsifies v (trail a) -> holds v l = false -> falsifies v (trail later)).
Proof.
  intros tidy_a. unfold assignment_falsify. step (index_rule 0) as mark _.
  destruct (mark =? 0); [|cbn; auto using grown_refl].
  step (update_rule 0) as marks updated. repeat split; cbn.
  - intros other. unfold marked. cbn. rewrite updated, in_app_iff.
    destruct (Z.eqb_spec other l); [right; now left|left; now apply tidy_a].
  - eauto.
  - intros v before false_l other [?|[<-|[]]]%in_app_or; auto.
Qed.

(** A valuation that makes the assumptions true meets no contradiction. *)
Lemma assumeFalse_rule clause except : forall a, tidy a ->
  guarantees (assignment_assumeFalse a clause except) (fun '(later, contradiction) =>
    grown a later /\ forall v, falsifies v (trail a) -> falsifies_but v except clause ->
      contradiction = false /\ falsifies v (trail later)).
Proof.
  unfold assignment_assumeFalse, falsifies_but.
  induction clause as [|l clause IH]; intros a tidy_a; cbn [assignment_assumeFalse_loop].
  { cbn. auto using grown_refl. }
  destruct (Z.eqb_spec l except) as [_|assumed].
  { last_step IH as [later contradiction] [? sound]. split; [easy|]. intros. apply sound; auto with datatypes. }
  step (index_rule 0) as mark [_ ->]. destruct (Z.eqb_spec (get 0 (assignment_falsity a) (Lit_Not l)) 0) as [_|true_l].
  - step falsify_rule as next [grown_next keeps]. pose proof grown_next as [tidy_next _].
    last_step IH as [later contradiction] [grown_later sound].
    split; [exact (grown_trans grown_next grown_later)|]. intros. apply sound; auto with datatypes.
  - split; [now apply grown_refl|]. intros v false_trail false_clause.
    apply tidy_a, false_trail in true_l. now rewrite holds_Not, false_clause in true_l by auto with datatypes.
Qed.

(** Whatever is marked is in the part of the trail that stays, or still to be cleared. *)
Lemma backtrack_loop_rule keep todo : forall a,
  keep <= Go.len (trail a) -> (forall l, marked a l -> In l (Go.prefix (trail a) keep ++ todo)) ->
  guarantees (assignment_backtrack_loop todo a keep) (fun earlier =>
    tidy earlier /\ trail earlier = Go.prefix (trail a) keep).
Proof.
  induction todo as [|l todo IH]; intros a inside listed; cbn [assignment_backtrack_loop].
  - step truncate_rule as kept ->. rewrite app_nil_r in listed. now split.
  - step (update_rule 0) as marks updated. apply (IH (assignment_set_falsity a marks)); [easy|].
    intros other. specialize (listed other). unfold marked in *. cbn. rewrite updated, in_app_iff in *.
    destruct (Z.eqb_spec other l); cbn in listed; intuition congruence.
Qed.

(** Every marked literal is on the trail, so clearing the part that is cut off leaves no stray mark. *)
Lemma backtrack_rule a keep : tidy a ->
  guarantees (assignment_backtrack a keep) (fun earlier => tidy earlier /\ trail earlier = Go.prefix (trail a) keep).
Proof.
  intros tidy_a. unfold assignment_backtrack. step from_rule as rest [inside parts].
  apply backtrack_loop_rule; [easy|]. now rewrite <- parts.
Qed.

(** * The branch-free scan of a clause *)

(** Each bit that is set in [x] is set in [y]. *)
Definition below (x y : Z) := forall n, Z.testbit x n = true -> Z.testbit y n = true.

(** [some] only gains bits and [every] only loses them, so each literal that is
    not masked stays between the two. *)
Lemma remaining_loop_rule a clause : forall some every,
  guarantees (assignment_remaining_loop clause a some every) (fun '(some', every') =>
    below some some' /\ below every' every /\
    forall l, In l clause -> marked a l \/ (0 <= l /\ below every' l /\ below l some')).
Proof.
  induction clause as [|l clause IH]; intros some every; cbn [assignment_remaining_loop].
  { now repeat split. }
  step (index_rule 0) as mask [inside is_mask]. last_step IH as [some' every'] (gained & lost & between).
  assert (forall n, Z.testbit every' n = true ->
            Z.testbit every n = true /\ Z.testbit (Z.lor l mask) n = true) as kept.
  { intros n set%lost. now rewrite Z.land_spec, andb_true_iff in set. }
  repeat split.
  - intros n set. apply gained. now rewrite Z.lor_spec, set.
  - intros n. apply kept.
  - intros other [<-|later]; [|auto]. unfold marked. rewrite <- is_mask.
    destruct (Z.eq_dec mask 0) as [->|]; [right|now left]. rewrite Z.lor_0_r in kept. repeat split; [easy| |].
    + intros n. apply kept.
    + intros n set. apply gained. now rewrite Z.lor_spec, Z.ldiff_0_r, set, orb_true_r.
Qed.

(** A negative number has high bits that a literal lacks. *)
Lemma below_nonneg x l : below x l -> 0 <= l -> 0 <= x.
Proof.
  intros bits (k & clear)%Z.bits_iff_nonneg_ex. apply Z.bits_iff_nonneg_ex. exists k.
  intros n high%clear. apply not_true_is_false. intros set%bits. congruence.
Qed.

(** A true literal is not marked, so it lies between [every] and [some]. *)
Lemma remaining_rule a clause : tidy a ->
  guarantees (assignment_remaining a clause) (fun '(some, every) =>
    forall v, falsifies v (trail a) -> satisfies v clause -> 0 <= every /\ (some = every -> holds v some = true)).
Proof.
  intros tidy_a. unfold assignment_remaining. last_step remaining_loop_rule as [some every] (_ & _ & between).
  intros v false_trail (l & member & true_l)%existsb_exists.
  destruct (between l member) as [is_marked|(natural & lower & upper)].
  { apply tidy_a in is_marked as on_trail. apply false_trail in on_trail as false_l. congruence. }
  split; [now apply (below_nonneg _ l)|]. intros ->.
  replace every with l; [easy|]. apply Z.bits_inj. intros n. apply eq_iff_eq_true. split; auto.
Qed.
