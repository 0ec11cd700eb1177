(** The kernel's check of substitution redundancy: if it accepts, then assuming the image of the
    lemma false, or that of a clause with an endangered literal, leads to a conflict. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Occurrences.

Definition models (v : Z -> bool) (cs : list clause) := forall slot, satisfies_slot v cs slot.

(** The assignment as it is between cases. *)
Definition settled (width : Z) (a : assignment) := active a /\ room a = width /\ trail a = [].

(** The kernel with other contents in the fields that a case writes to. *)
Definition working (k : Kernel) (a : assignment) (candidate : clause) (rounds : list Z) :=
  Kernel_set_rounds (Kernel_set_candidate (Kernel_set_assignment k a) candidate) rounds.

Lemma fetch_ok k cs budget slot : represents (Kernel_store k) cs budget -> 0 <= slot ->
  Kernel_fetch k slot = Ok (Kernel_set_candidate k (get [] cs slot)).
Proof.
  intros store natural. apply guarantees_Ok. unfold Kernel_fetch. run. rewrite (store_size_ok slot store) by easy.
  fields.
  enough (forall i todo, counts (Go.len (get [] cs slot)) i todo ->
    guarantees (Kernel_fetch_loop todo (Kernel_set_candidate k (Go.prefix (get [] cs slot) i)) slot)
      (eq (Kernel_set_candidate k (get [] cs slot)))) as loop by apply (loop 0), below_counts, len_nonneg.
  induction 1 as [|i todo range _ IH]; cbn [Kernel_fetch_loop]; [now rewrite prefix_all|].
  project. rewrite (store_literal_ok slot i store) by easy. rewrite (prefix_next 0) in IH by easy. exact IH.
Qed.

(** From [a], assuming the clause false leads to a conflict. Variable 0 stands for the constants. *)
Definition conflicts (cs : list clause) (a : assignment) (c : clause) :=
  forall p : partial, p 0 -> closed p cs -> extends p a -> ~ all_false p c.

Section Witnessed.
Variables (k : Kernel) (cs : list clause) (budget : Z).
Notation width := (Kernel_width k).
Notation s := (Kernel_substitution k).
Hypothesis store : represents (Kernel_store k) cs budget.
Hypothesis all_fit : forall slot, Forall (fits width) (get [] cs slot).
Hypothesis laws : lawful width s.

(** Each model that agrees with [a] satisfies the clause's image. Variable 0 stands for the constants. *)
Definition image_follows (a : assignment) (c : clause) :=
  forall v, v 0 = false -> models v cs -> agrees v a -> satisfies v (map (image s) c).

(** [later] has no false literal that [a] has not. *)
Definition backtracked (a later : assignment) := settled width later /\ forall p, extends p a -> extends p later.
Definition restored (a later : assignment) := settled width later /\ forall v, agrees v a -> agrees v later.

(** A closed partial assignment that falsified the image would have all that the hints force. *)
Lemma refuteCandidate_effect a c rounds slot hints : settled width a -> Forall (fits width) c -> Forall is_slot hints ->
  guarantees (Kernel_refuteCandidate (working k a c rounds) slot hints) (fun '(k', outcome, _) =>
    exists later, k' = working k later c rounds /\ backtracked a later /\
      (outcome = Accepted -> conflicts cs a (map (image s) c))).
Proof using store all_fit laws.
  intros (active_a & wide & _) fit typed. unfold Kernel_refuteCandidate, working. project.
  destruct laws as [size in_range].
  assert (forall b, active b -> room b = width -> recorded a b -> guarantees (assignment_backtrack b) (backtracked a))
    as undone.
  { intros b ? ? ?. last_step backtrack_rule as back (? & ? & ? & fewer). split; [split; [easy|split; [lia|easy]]|].
    intros p agreed l real ?%fewer. now apply agreed. }
  eapply guarantees_then; [apply (assumeImageFalse_effect a _ _ width); [|easy|easy|now left]|].
  { revert fit. apply Forall_impl. intros l fit. split; [exact (spanned size fit)|now apply in_range]. }
  intros [next contradiction] [(active_next & same & on_trail) assumed]. rewrite wide in same. destruct contradiction.
  { project. step undone as back is_restored. exists back. split; [reflexivity|]. split; [easy|].
    intros _ p zero [? _] agreed falsified. now destruct (assumed p). }
  project. pose proof all_fit as fit_next. rewrite <- same in fit_next.
  step followOnTrail_effect as [[last outcome] culprit] [(? & ? & ?) sound]. project. step undone as back is_restored.
  test; exists back; (split; [reflexivity|]); (split; [easy|]); [easy|].
  intros accepted p zero [? done] agreed falsified.
  apply (sound p); [easy|apply Forall_forall; auto|now apply assumed|easy].
Qed.

(** [rest] is the clauses without those that have had a case, and [unseen] counts its endangered
    literals. As that ends at 0, the clauses that are left have none. The round may wrap, or be
    found in a slot from an earlier lemma: that can only lead to a refusal. *)
Lemma refuteCases_loop_effect cases : Forall (Forall is_slot) cases -> forall a c rounds rest,
  settled width a -> Go.len c <= budget -> Go.len cs <= Go.len rounds ->
  Go.len rest = Go.len cs -> Go.sum (dangers s) rest <= 2^60 ->
  (forall slot, get 0 rounds slot <> Kernel_round k -> get [] rest slot = get [] cs slot) ->
  guarantees (Kernel_refuteCases_loop cases (working k a c rounds) (Go.sum (dangers s) rest)) (fun '(k', outcome, _) =>
    exists later c' rounds', k' = working k later c' rounds' /\ backtracked a later /\
      Go.len c' <= budget /\ Go.len rounds' = Go.len rounds /\
      (outcome = Accepted -> forall slot,
         dangers s (get [] rest slot) = 0 \/ conflicts cs a (map (image s) (get [] cs slot)))).
Proof using store all_fit laws.
  induction 1 as [|group cases typed _ IH]; intros a c rounds rest settled_a short enough size bound pending;
    cbn [Kernel_refuteCases_loop].
  { test as [none|]; exists a, c, rounds; (split; [reflexivity|]); do 3 (split; [easy|]); [|easy].
    intros _ slot. left. destruct (get [] rest slot) as [|l others] eqn:found; [easy|]. rewrite <- found.
    pose proof (dangers_nonneg s (get [] rest slot)).
    enough (dangers s (get [] rest slot) <= Go.sum (dangers s) rest) by lia.
    apply (sum_member _ (dangers_nonneg s)), get_In. now rewrite found. }
  match goal with |- guarantees _ ?Q =>
    assert (forall outcome slot, outcome <> Accepted -> guarantees (Ok (working k a c rounds, outcome, slot)) Q)
      as refusal by (intros; exists a, c, rounds; split; [reflexivity|easy]) end.
  destruct typed as [|slot hints typed_slot typed]; [now apply refusal|].
  pose proof (len_cons slot hints). pose proof (len_nonneg hints). test; [arith|]. unfold working at 1 2 3 4 5 6 7 8.
  run. change (get 0 (slot :: hints) 0) with slot. rewrite (store_size_ok slot store) by arith. fields.
  test; [now apply refusal|]. pose proof (size_bounded slot store). pose proof (occupied cs slot ltac:(lia)) as inside.
  run. test as [|first]; [now apply refusal|]. clear refusal. run.
  rewrite (fetch_ok _ cs budget) by easy. run. change (Go.suffix _ 1) with hints.
  set (marked := put rounds slot _). assert (Go.len marked = Go.len rounds) by (apply len_put; arith).
  pose proof (clauses_small _ _ _ store slot). pose proof (all_fit slot) as fit.
  step (refuteCandidate_effect a (get [] cs slot) marked slot hints) as [[k1 outcome] culprit]
    (next & -> & [settled_next keeps] & refuted).
  test as [accepted|]; [|exists next, (get [] cs slot), marked; split; [reflexivity|easy]].
  change (Kernel_substitution (working _ _ _ _)) with s. change (Kernel_candidate (working _ _ ?c _)) with c.
  rewrite (endangered_ok _ (proj1 laws)) by easy. fields.
  assert (Go.sum (dangers s) (put rest slot []) = Go.sum (dangers s) rest - dangers s (get [] cs slot)) as fewer.
  { rewrite (sum_put []), pending by arith. apply Z.add_0_r. }
  pose proof (sum_nonneg _ (dangers_nonneg s) (put rest slot [])). pose proof (dangers_nonneg s (get [] cs slot)).
  unwrap. rewrite <- fewer. eapply guarantees_weaken; [apply IH; [easy|easy|lia|rewrite len_put; arith|lia|]|].
  { intros other. unfold marked. rewrite !get_put by arith. destruct (other =? slot); [easy|apply pending]. }
  intros [[k' answer] blamed] (later & c' & rounds' & -> & [? keeps'] & ? & ? & covered). exists later, c', rounds'.
  split; [reflexivity|]. split; [split; auto|]. split; [easy|]. split; [lia|]. intros all other.
  specialize (covered all other). rewrite get_put in covered by arith. destruct (Z.eqb_spec other slot) as [equal|];
    [rewrite equal; auto|].
  destruct covered as [|follows]; [now left|right]. intros p ? ? ?%keeps. now apply follows.
Qed.

End Witnessed.

Lemma concat_fits width (cs : list clause) :
  (forall slot, Forall (fits width) (get [] cs slot)) -> Forall (fits width) (concat cs).
Proof. intros all_fit. apply Forall_concat, Forall_forall. now intros c [slot <-]%(In_get []). Qed.

(** [p] falsifies neither the image of the lemma, nor that of a clause with an endangered literal. *)
Definition spares_images (p : partial) (s : substitution) (cs : list clause) (c : clause) :=
  ~ all_false p (map (image s) c) /\
  forall slot, dangers s (get [] cs slot) = 0 \/ ~ all_false p (map (image s) (get [] cs slot)).

(** A clause with no endangered literal implies its image. A model of all the images is,
    after the witness, a model of the clauses and the lemma. *)
Lemma composed_models {v s cs c} : v 0 = false -> models v cs -> spares_images (false_in v) s cs c ->
  models (compose v s) cs /\ satisfies (compose v s) c.
Proof.
  intros zero model [own covered]. split; [|now apply satisfies_image, not_all_false].
  intros slot present. apply satisfies_image.
  destruct (covered slot); [now apply safe_clause, model|now apply not_all_false].
Qed.

(** A clause with no case has no endangered literal. *)
Lemma refuteImages_effect k cs budget own cases : represents (Kernel_store k) cs budget ->
  (forall slot, Forall (fits (Kernel_width k)) (get [] cs slot)) -> counted k (total cs) ->
  settled (Kernel_width k) (Kernel_assignment k) ->
  moves_only (Kernel_substitution k) [] -> spans (Kernel_width k) (Kernel_substitution k) ->
  Forall (fits (Kernel_width k)) (Kernel_incoming k) -> Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  Go.len (Kernel_incoming k) <= budget /\ Go.len (Kernel_candidate k) <= budget /\
    Go.len (Kernel_rounds k) <= 2 * budget ->
  Forall is_slot own -> Forall (Forall is_slot) cases ->
  guarantees (Kernel_refuteImages k own cases) (fun '(k', outcome, _) => exists s counting table round a c rounds,
    k' = working (Kernel_set_round (Kernel_set_occurrences (Kernel_set_counting
           (Kernel_set_substitution k s) counting) table) round) a c rounds /\
    spans (Kernel_width k) s /\ moves_only s (Kernel_witness k) /\ counted k' (total cs) /\
    settled (Kernel_width k) a /\ (Go.len c <= budget /\ Go.len rounds <= 2 * budget) /\
    (outcome = Accepted -> tabulates (Kernel_width k) s (Kernel_witness k) /\
       forall p : partial, p 0 -> closed p cs -> extends p (Kernel_assignment k) ->
         spares_images p s cs (Kernel_incoming k))).
Proof.
  intros store all_fit counts settled_a still size fit mappings small typed_own typed_cases. unfold Kernel_refuteImages.
  pose proof (unmoved_lawful size still) as lawful_before.
  step enter_effect as [s entered] (laws & moves & after). pose proof laws as [size' _]. destruct entered; project.
  2: { exists s, (Kernel_counting k), (Kernel_occurrences k), (Kernel_round k),
         (Kernel_assignment k), (Kernel_candidate k), (Kernel_rounds k). split; [reflexivity|easy]. }
  destruct (after eq_refl) as [endangered mapped]. clear after.
  specialize (endangered (concat cs)). pose proof (concat_fits _ _ all_fit).
  rewrite (unmoved_safe _ size still), Z.add_0_l in endangered by easy.
  unfold dangers in endangered. rewrite sum_concat in endangered.
  change (Go.sum (danger s)) with (dangers s) in endangered.
  pose proof (count_bounds _ store (dangers_bounds s)) as [_ bound].
  eapply guarantees_then;
    [apply (countAll_rule _ cs budget); [easy|project; destruct settled_a as (_ & <- & _); apply len_nonneg|easy..]|].
  intros k1 (table & -> & counts'). set (k1 := Kernel_set_occurrences _ table) in *.
  step_to (fun k2 => exists rounds, k2 = Kernel_set_rounds k1 rounds /\ Go.len cs <= Go.len rounds <= 2 * budget).
  { pose proof (store_memory store). destruct store as [slots ? rows _ _ _ _].
    pose proof (len_nonneg (Kernel_rounds k)). subst k1. project.
    test; [run|exists (Kernel_rounds k); split; [reflexivity|lia]].
    eexists. split; [reflexivity|]. rewrite len_app, len_repeat; lia. }
  intros k2 (rounds & -> & enough). generalize (Go.int64 (Kernel_round (Kernel_set_rounds k1 rounds) + 1)).
  intros round. set (k3 := Kernel_set_round k1 round).
  change (Kernel_set_round _ round) with (working k3 (Kernel_assignment k) (Kernel_candidate k) rounds).
  unfold Kernel_refuteCases. rewrite bind_bind.
  eapply guarantees_then; [apply (countEndangered_rule _ cs); [reflexivity|exact counts'|exact mappings|]|];
    change (Kernel_witness (working _ _ _ _)) with (Kernel_witness k); rewrite <- endangered; [exact bound|].
  intros unseen <-. eapply guarantees_then; [now apply (refuteCases_loop_effect k3 cs budget store all_fit laws)|].
  intros [[k4 outcome] culprit] (a & c & rounds' & -> & [settled' keeps] & ? & ? & covered). test as [accepted|].
  2: { exists s, true, table, round, a, c, rounds'. split; [reflexivity|]. do 4 (split; [easy|]). split; [lia|easy]. }
  step (refuteCandidate_effect k3 cs budget store all_fit laws a (Kernel_incoming k) rounds' NoSlot own)
    as [[k5 answer] blamed] (later & -> & [? _] & refuted).
  exists s, true, table, round, later, (Kernel_incoming k), rounds'. split; [reflexivity|]. do 4 (split; [easy|]).
  split; [lia|]. intros also. split.
  - intros l x fit_l moved_l. rewrite mapped, (unmoved l still (spanned size fit_l)) by easy.
    split; [intros [->|]|right]; easy.
  - intros p zero is_closed agreed. split; [apply (refuted also); auto|]. intros slot.
    destruct (covered accepted slot) as [|follows]; [now left|right; now apply follows].
Qed.
