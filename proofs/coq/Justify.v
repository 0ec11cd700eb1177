(** The kernel's check of a lemma: if it accepts, then a valuation that satisfies
    the live clauses can be made to satisfy the lemma too. *)

From Lratify Require Import Code Flat Theorems Assignment.

Definition clause_at (k : Kernel) (slot : Slot) := get [] (Kernel_clauses k) slot.
Definition models (v : Z -> bool) (k : Kernel) :=
  forall slot, clause_at k slot <> [] -> satisfies v (clause_at k slot).

(** Checking changes nothing but the assignment. *)
Notation "k 'under' a" := (Kernel_set_assignment k a) (at level 9).

(** * RUP *)

(** Size gives 0 past the last slot, and otherwise the clause's length. *)
Lemma Size_rule k slot : guarantees (Kernel_Size k slot) (fun size => size <> 0 -> clause_at k slot <> []).
Proof.
  unfold Kernel_Size, clause_at. destruct (_ >=? _); [easy|].
  step (index_rule []) as clause [_ <-]. now intros nonempty ->.
Qed.

(** It only reads, and a read can panic but is never stuck. *)
Lemma touch_rule k hints : guarantees (Kernel_touch k hints) (fun _ => True).
Proof.
  unfold Kernel_touch. generalize 0 as bits.
  induction hints as [|hint hints IH]; intros bits; cbn [Kernel_touch_loop]; [easy|].
  step Size_rule as size _. destruct (size >? 0); [|apply IH].
  step (index_rule []) as clause _. step (index_rule 0) as l _. apply IH.
Qed.

(** A model satisfies each hint. So no hint is a conflict, and a unit's literal is true. *)
Lemma refute_loop_rule k hints : forall a, tidy a ->
  guarantees (Kernel_refute_loop hints (k under a)) (fun '(k', outcome, _) =>
    exists later, k' = k under later /\ grown a later /\
      forall v, models v k -> falsifies v (trail a) -> outcome <> Accepted /\ falsifies v (trail later)).
Proof.
  induction hints as [|hint hints IH]; intros a tidy_a; cbn [Kernel_refute_loop];
    pose proof (grown_refl a tidy_a) as unchanged.
  { now exists a. }
  step Size_rule as size live_hint. destruct (Z.eqb_spec size 0) as [_|present%live_hint]; [now exists a|].
  step (index_rule []) as clause [_ ->]. step remaining_rule as [some every] scanned.
  destruct (Z.ltb_spec every 0).
  { exists a. do 2 (split; [easy|]). intros v model false_trail.
    destruct (scanned v false_trail (model hint present)). lia. }
  destruct (Z.eqb_spec some every) as [unit|_]; [|now exists a].
  step falsify_rule as next [grown_next keeps]. pose proof grown_next as [tidy_next _].
  last_step (IH next) as [[k' outcome] culprit] (later & -> & grown_later & sound).
  exists later. split; [easy|]. split; [exact (grown_trans grown_next grown_later)|].
  intros v model false_trail. apply sound, keeps; [easy..|].
  destruct (scanned v false_trail (model hint present)) as [_ forced]. now rewrite holds_Not, forced.
Qed.

(** A model that falsifies the clause agrees with the assumptions, and so with all that the hints force. *)
Lemma refute_rule k a clause except hints : tidy a ->
  guarantees (Kernel_refute (k under a) clause except hints) (fun '(k', outcome, _) =>
    exists later, k' = k under later /\ grown a later /\
      forall v, models v k -> falsifies v (trail a) -> falsifies_but v except clause ->
        outcome <> Accepted /\ falsifies v (trail later)).
Proof.
  intros tidy_a. unfold Kernel_refute. step touch_rule as bits _.
  step assumeFalse_rule as [next []] [grown_next assumed].
  { exists next. do 2 (split; [easy|]). intros v _ false_trail false_clause. now destruct (assumed v). }
  pose proof grown_next as [tidy_next _].
  last_step (refute_loop_rule k hints next) as [[k' outcome] culprit] (later & -> & grown_later & sound).
  exists later. split; [easy|]. split; [exact (grown_trans grown_next grown_later)|].
  intros v model false_trail false_clause. now apply sound, assumed.
Qed.

(** * Counting occurrences *)

Definition times (l : Lit) (ls : list Lit) := Z.of_nat (count_occ Z.eq_dec ls l).
#[global] Arguments times : simpl never.

Lemma times_nil l : times l [] = 0.
Proof. easy. Qed.

Lemma times_cons l first ls : times l (first :: ls) = (if first =? l then 1 else 0) + times l ls.
Proof. unfold times. cbn [count_occ]. destruct (Z.eq_dec first l), (Z.eqb_spec first l); lia. Qed.

Lemma times_app l front back : times l (front ++ back) = times l front + times l back.
Proof. unfold times. rewrite count_occ_app. apply Nat2Z.inj_add. Qed.

Lemma times_nonneg l ls : 0 <= times l ls.
Proof. unfold times. lia. Qed.

(** An occurrence in one clause would count towards the total. *)
Lemma never_occurs l clauses clause : times l (concat clauses) = 0 -> In clause clauses -> ~ In l clause.
Proof.
  unfold times. intros none member occurs. apply (count_occ_not_In Z.eq_dec (concat clauses) l); [lia|].
  apply in_concat. eauto.
Qed.

(** The table [counts] has the values of [expected], and none of them has wrapped. *)
Definition tallies (counts : list Z) (expected : Lit -> Z) :=
  forall l, get 0 counts l = expected l /\ expected l < 2^32.
Definition counted (k : Kernel) := tallies (Kernel_occurrences k) (fun l => times l (concat (Kernel_clauses k))).

(** The running count never passes the total, so it does not wrap. *)
Lemma count_exact clause wanted : times wanted clause < 2^32 -> count clause wanted = times wanted clause.
Proof.
  enough (forall found, 0 <= found -> found + times wanted clause < 2^32 ->
            count_loop clause wanted found = found + times wanted clause) as loop by now apply (loop 0).
  induction clause as [|l clause IH]; intros found; cbn [count_loop]; rewrite ?times_nil, ?times_cons; [lia|].
  pose proof (times_nonneg wanted clause).
  destruct (l =? wanted); intros; rewrite ?uint32_exact, IH; lia.
Qed.

(** * RAT *)

(** The clauses after one slot are some that are skipped, a later slot's, and those after that. *)
Lemma skip_to {done later : list (list Lit)} {slot} : Go.len done <= slot < Go.len (done ++ later) ->
  exists skipped rest, later = skipped ++ get [] (done ++ later) slot :: rest /\ Go.len (done ++ skipped) = slot.
Proof.
  rewrite len_app, get_app. intros inside. destruct (Z.ltb_spec slot (Go.len done)); [lia|].
  destruct (split_at [] later (slot - Go.len done)) as (skipped & rest & parts & size); [lia|].
  exists skipped, rest. rewrite len_app. split; [easy|lia].
Qed.

(** [unseen] never falls below the occurrences of clash in the slots still to
    come. As it ends at 0, the slots that were skipped have none. *)
Lemma refuteCases_loop_rule k clash cases : forall a unseen previous, tidy a ->
  guarantees (Kernel_refuteCases_loop cases (k under a) clash (Go.len (trail a)) unseen previous)
    (fun '(k', outcome, _) => exists a', k' = k under a' /\ tidy a' /\
      forall v done later, outcome = Accepted -> models v k -> falsifies v (trail a) ->
        Kernel_clauses k = done ++ later -> Go.len done = previous + 1 ->
        times clash (concat later) <= unseen < 2^32 ->
        unseen = times clash (concat later) /\
        forall clause, In clause later -> In clash clause -> ~ falsifies_but v clash clause).
Proof.
  induction cases as [|group cases IH]; intros a unseen previous tidy_a; cbn [Kernel_refuteCases_loop].
  { destruct (Z.eqb_spec unseen 0) as [->|_]; exists a; [|easy].
    do 2 (split; [easy|]). intros v done later _ _ _ _ _ bound.
    assert (times clash (concat later) = 0) as none by (pose proof (times_nonneg clash (concat later)); lia).
    split; [easy|]. intros clause member occurs. now destruct (never_occurs _ _ _ none member). }
  step (index_rule 0) as candidate _. step Size_rule as size _.
  destruct (size =? 0); [now exists a|]. destruct (Z.leb_spec candidate previous) as [_|rising]; [now exists a|].
  step (index_rule []) as clause [inside is_clause]. step from_rule as hints _.
  step refute_rule as [[k1 outcome] culprit] (deeper & -> & (tidy_deeper & more & grew) & refuted).
  destruct (outcome =? Stalled); [now exists deeper|].
  destruct (Z.eqb_spec outcome Accepted) as [->|]; [|now exists deeper].
  step backtrack_rule as back [tidy_back restored]. cbn in restored. rewrite grew, prefix_app in restored.
  step (index_rule []) as again [_ ->]. cbn in inside, is_clause. cbn [Kernel_clauses Kernel_set_assignment].
  rewrite <- is_clause, <- restored at 1.
  last_step (IH back) as [[k' outcome] blamed] (a' & -> & tidy' & sound). rewrite restored in sound.
  exists a'. do 2 (split; [easy|]). intros v done later accepted model false_trail parts position bound.

  rewrite parts in inside, is_clause.
  destruct (@skip_to done later candidate) as (skipped & rest & pieces & at_candidate); [lia|].
  rewrite <- is_clause in pieces. subst later. clear is_clause.
  rewrite concat_app, concat_cons, !times_app in *.
  pose proof (times_nonneg clash (concat skipped)). pose proof (times_nonneg clash clause).
  pose proof (times_nonneg clash (concat rest)). rewrite count_exact, uint32_exact in sound by lia.
  destruct (sound v ((done ++ skipped) ++ [clause]) rest) as [used_up covered]; [easy..| | |lia|].
  { now rewrite parts, <- !app_assoc. }
  { now rewrite len_app, at_candidate. }
  split; [lia|]. intros other [in_skipped|[<-|in_rest]]%in_app_or occurs; [| |auto].
  - now destruct (never_occurs clash skipped other); [lia|..].
  - intros falsified. now destruct (refuted v).
Qed.

Definition flip (v : Z -> bool) (l : Lit) (x : Z) := if x =? Z.div2 l then negb (v x) else v x.

(** Only the two literals of the flipped variable change their value. *)
Lemma holds_flip v l other :
  holds (flip v l) other = if Z.div2 other =? Z.div2 l then negb (holds v other) else holds v other.
Proof. unfold holds, flip. now destruct (_ =? _), (v _), (Z.odd other). Qed.

(** One true literal would satisfy the clause. *)
Lemma unsatisfied v clause : existsb (holds v) clause = false -> falsifies v clause.
Proof.
  intros none l member. apply not_true_is_false. intros true_l.
  apply not_true_iff_false in none. apply none, existsb_exists. eauto.
Qed.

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

(** A model that falsifies the lemma rules out RUP, and then RAT lets us flip the pivot. *)
Lemma justify_rule k hints cases : tidy (Kernel_assignment k) -> counted k ->
  guarantees (Kernel_justify k hints cases) (fun '(k', outcome, _) =>
    exists a, k' = k under a /\ tidy a /\
      (outcome = Accepted -> forall v, models v k -> exists v', models v' k /\ satisfies v' (Kernel_incoming k))).
Proof.
  intros tidy_k counts. unfold Kernel_justify. step backtrack_rule as empty [tidy_empty no_trail].
  step refute_rule as [[k1 outcome] culprit] (a & -> & [tidy_a _] & propagated). cbn in propagated.
  assert (forall v, models v k -> falsifies v (Kernel_incoming k) ->
            outcome <> Accepted /\ falsifies v (trail a)) as rup.
  { intros v model falsified. apply propagated; [easy|now rewrite no_trail|]. intros l member _. auto. }
  destruct (_ || _).
  { exists a. do 2 (split; [easy|]). intros accepted v model. exists v. split; [easy|].
    apply not_false_is_true. intros falsified%unsatisfied. now destruct (rup v). }
  step (index_rule 0) as pivot [nonempty is_pivot]. cbn in nonempty, is_pivot.
  assert (In pivot (Kernel_incoming k)) as member by (subst pivot; destruct (Kernel_incoming k); [easy|now left]).
  unfold Kernel_refuteCases. step (index_rule 0) as unseen [_ ->].
  step (refuteCases_loop_rule k) as [[k' answer] blamed] (a' & -> & tidy' & rat).
  exists a'. do 2 (split; [easy|]). intros accepted v model.
  destruct (existsb (holds v) (Kernel_incoming k)) eqn:value; [eauto|]. apply unsatisfied in value.
  destruct (counts (Lit_Not pivot)) as [exact_count no_wrap]. cbn in rat. rewrite exact_count in rat.
  destruct (rat v [] (Kernel_clauses k)) as [_ covered]; [easy|easy|now apply rup|easy|easy|lia|].
  exists (flip v pivot). split.
  - intros slot present. apply flip_keeps; auto. now apply covered, get_In.
  - apply existsb_exists. exists pivot. now rewrite holds_flip, Z.eqb_refl, value.
Qed.
