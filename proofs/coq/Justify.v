(** The kernel's check of a lemma: if it accepts, then the lemma is RUP or SR. So a valuation that
    satisfies the live clauses can be made to satisfy the lemma too, by changing only barred variables. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Occurrences Storing Inputs Cases.

Lemma kept_under {k cs budget} a : well_kept k cs budget -> settled (Kernel_width k) a ->
  well_kept (Kernel_set_assignment k a) cs budget.
Proof. intros [] ([] & ? & no_trail%len_empty). split; [easy..|project; lia]. Qed.

(** Only the variables that fit matter to a clause that fits. *)
Lemma satisfies_same {width} v v' c : Forall (fits width) c -> (forall l, fits width l -> holds v' l = holds v l) ->
  satisfies v c -> satisfies v' c.
Proof.
  rewrite Forall_forall. intros fit same (l & member & true_l)%existsb_exists. apply existsb_exists. exists l.
  now rewrite same by auto.
Qed.

(** No clause has variable 0, so a valuation is free to make it false, as the constants need. *)
Lemma with_constants v width : exists v', v' 0 = false /\ forall l, fits width l -> holds v' l = holds v l.
Proof.
  exists (fun variable => if variable =? 0 then false else v variable). split; [easy|]. intros l ?%fits_variable.
  unfold holds. destruct (Z.eqb_spec (Z.div2 l) 0); [lia|easy].
Qed.

(** The witness moves only barred variables, so the others may keep their values. *)
Lemma apply_witness {width s w table} v v0 : spans width s -> moves_only s w ->
  Forall (fun m => is_barred table (Z.div2 (source m)) = true) w ->
  (forall l, fits width l -> holds v0 l = holds v l) ->
  exists v', alike table v v' /\ forall l, fits width l -> holds v' l = holds (compose v0 s) l.
Proof.
  intros size moves all same.
  exists (fun variable => if is_barred table variable then compose v0 s variable else v variable).
  split; [now intros variable ->|]. intros l fit. unfold holds at 1. destruct (get _ _ _) eqn:free; [easy|].
  destruct (moves l (spanned size fit)) as [still|(m & member & named)%Exists_exists].
  - now rewrite holds_compose, still, same.
  - apply (proj1 (Forall_forall _ _) all) in member.
    destruct named as [->| ->]; rewrite ?Not_same_variable in free; congruence.
Qed.

(** * Redundancy *)

Definition or_pivot (w : list Mapping) (c : clause) :=
  if Go.len w =? 0 then [Build_Mapping (get 0 c 0) Flat.True] else w.

(** The lemma is SR by the witness, whose table is [s] and whose variables are barred. *)
Record is_SR (width : Z) (barred : list bool) (cs : list clause) (c : clause) (w : list Mapping) s : Prop := {
  SR_table : spans width s /\ moves_only s w /\ tabulates width s w;
  SR_fits : Forall (mapping_fits width) w;
  SR_barred : Forall (fun m => is_barred barred (Z.div2 (source m)) = true) w;
  SR_images : forall p : partial, p 0 -> closed p cs -> all_false p c -> spares_images p s cs c }.

Definition redundant width barred cs c w :=
  is_RUP cs c \/ c <> [] /\ exists s, is_SR width barred cs c (or_pivot w c) s.

Lemma redundant_same {width barred cs cs' c w} : same_clauses cs cs' ->
  redundant width barred cs' c w -> redundant width barred cs c w.
Proof.
  intros same [rup|(nonempty & s & [? ? ? sr])]; [left; exact (RUP_same same rup)|right]. split; [easy|]. exists s.
  split; [easy..|]. intros p zero is_closed%(closed_same same) falsified.
  destruct (sr p zero is_closed falsified) as [own covered]. split; [easy|]. intros slot. now rewrite <- same.
Qed.

(** A model that falsifies the lemma rules out RUP, and then SR lets us apply the witness. *)
Lemma redundant_sound {width barred cs c w} v : (forall slot, Forall (fits width) (get [] cs slot)) ->
  Forall (fits width) c -> redundant width barred cs c w -> models v cs ->
  exists v', models v' cs /\ satisfies v' c /\ alike barred v v'.
Proof.
  intros all_fit fit is_redundant model. destruct (existsb (holds v) c) eqn:value; [now exists v|].
  destruct is_redundant as [rup|(_ & s & [(size & moves & _) _ all_barred sr])];
    [now rewrite (RUP_follows rup model) in value|].
  destruct (with_constants v width) as (v0 & zero & same).
  assert (models v0 cs) as model0 by (intros slot ?%model; now apply (satisfies_same v v0 _ (all_fit slot))).
  destruct (@composed_models v0 s cs c zero model0) as [model' satisfied].
  { apply (sr _ (constant_false zero) (valuation_closed model0)). intros l member. unfold false_in.
    rewrite Forall_forall in fit. rewrite same by auto. exact (unsatisfied _ _ value l member). }
  destruct (apply_witness v v0 size moves all_barred same) as (v' & close & applied). exists v'.
  split; [intros slot ?%model'|split; [|easy]]; eapply satisfies_same; eauto.
Qed.

(** * The methods *)

(** A closed partial assignment that falsifies the clause has all that the hints force, and so rules out a conflict. *)
Lemma refuteIncoming_effect k cs budget c hints : well_kept k cs budget -> ready k c -> Forall is_slot hints ->
  guarantees (Kernel_refuteIncoming k hints) (fun '(k', outcome, _) => exists a,
    k' = Kernel_set_assignment k a /\ settled (Kernel_width k) a /\
    forall p, closed p cs -> all_false p c -> outcome <> Accepted /\ extends p a).
Proof.
  intros [store range all_fit _ [tidy_k _] small] (<- & fit & _) typed. unfold Kernel_refuteIncoming.
  step reset_effect as empty (active_empty & wide & no_trail & fresh). project. step prefetch_rule as bits _.
  eapply guarantees_then; [apply assumeFalse_effect; [easy|now rewrite wide|exists []; now rewrite app_nil_r]|].
  intros [next contradiction] [(active_next & wide_next & trail_next) assumed].
  rewrite wide in wide_next. rewrite no_trail in trail_next. destruct contradiction.
  { exists next. do 2 (split; [easy|]). intros p [? _] falsified. now destruct (assumed p). }
  project. rewrite <- wide_next in all_fit.
  step follow_effect as [[a outcome] culprit] [(active_a & same & trail_a) sound].
  rewrite wide_next in same. rewrite trail_next in trail_a. exists a. do 2 (split; [easy|]).
  intros p [? done] falsified. apply sound; [easy|apply Forall_forall; auto|now apply assumed].
Qed.

Lemma refuteIncoming_rule k cs budget c hints : well_kept k cs budget -> ready k c -> Forall is_slot hints ->
  guarantees (Kernel_refuteIncoming k hints) (fun '(k', outcome, _) => exists a,
    k' = Kernel_set_assignment k a /\ settled (Kernel_width k) a /\
    forall v, models v cs -> existsb (holds v) c = false -> outcome <> Accepted /\ agrees v a).
Proof.
  intros. last_step refuteIncoming_effect as [[k' outcome] culprit] (a & ? & ? & rup). exists a. do 2 (split; [easy|]).
  intros v model falsified. exact (rup _ (valuation_closed model) (unsatisfied _ _ falsified)).
Qed.

(** If the hints stall, the cases start from what they have forced. *)
Lemma justify_effect k cs budget c hints own cases : well_kept k cs budget -> ready k c ->
  Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  Forall is_slot hints -> Forall is_slot own -> Forall (Forall is_slot) cases ->
  guarantees (Kernel_justify k hints own cases) (fun '(k', outcome, _) =>
    well_kept k' cs budget /\ (ready k' c /\ Kernel_width k' = Kernel_width k /\
      batch_of k' = batch_of k /\ Kernel_refuted k' = Kernel_refuted k) /\
    bars_more (Kernel_barred k) (Kernel_barred k') /\
    (outcome = Accepted -> redundant (Kernel_width k) (Kernel_barred k') cs c (Kernel_witness k))).
Proof.
  intros kept is_ready mappings typed_hints typed_own typed_cases. pose proof is_ready as (<- & fit & _).
  pose proof kept as [store range all_fit counts [tidy_k still] small]. unfold Kernel_justify.
  step refuteIncoming_effect as [[k0 outcome] culprit] (a & -> & settled_a & rup). project.
  destruct (_ || _) eqn:decided.
  { split; [exact (kept_under a kept settled_a)|]. split; [now split|]. split; [easy|]. intros accepted.
    left. intros p is_closed falsified. now destruct (rup p). }
  assert (0 <= 0 < Go.len (Kernel_incoming k)) as nonempty by (pose proof (len_nonneg (Kernel_incoming k)); arith).
  clear decided.
  step_to (fun k1 => exists w, k1 = Kernel_set_witness (Kernel_set_assignment k a) w /\
    Forall (mapping_fits (Kernel_width k)) w /\ Go.len w <= budget /\
      w = or_pivot (Kernel_witness k) (Kernel_incoming k)).
  { unfold or_pivot. test as [none|]; [run|exists (Kernel_witness k); split; [reflexivity|easy]].
    eexists. split; [reflexivity|]. rewrite len_last. split; [|split; [lia|now rewrite (proj1 (len_empty _) none)]].
    apply Forall_app. split; [easy|]. pose proof (fits_at 0 fit nonempty) as pivot.
    constructor; [|easy]. split; [exact pivot|]. destruct pivot.
    change (0 <= 1 < Kernel_width k /\ 0 <= 0 < Kernel_width k). lia. }
  intros k1 (w & -> & fit_w & short & pivoted). project.
  step substitution_widen_rule as widened [still' size].
  eapply guarantees_then; [apply (refuteImages_effect _ cs budget); project; easy|]. project.
  intros [[k2 answer] blamed] (s & counting & table & round & later & candidate & rounds & -> &
    size' & moves & counts' & ([? _ _ _] & ? & ?%len_empty) & ? & sr).
  revert counts'. unfold working, counted. project. intros counts'. step undo_rule as undone [? [? _]].
  set (k3 := Kernel_set_substitution _ undone).
  step_to (fun k4 => exists barred, k4 = Kernel_set_barred k3 barred /\ 2 * Go.len barred <= Kernel_width k /\
    bars_more (Kernel_barred k) barred /\
    (answer = Accepted -> Forall (fun m => is_barred barred (Z.div2 (source m)) = true) w)).
  { test; [|exists (Kernel_barred k); split; [reflexivity|easy]].
    eapply guarantees_then; [apply (bar_rule k3); [exact fit_w|subst k3; project; lia]|].
    intros k4 (barred & -> & ? & ? & ?). now exists barred. }
  intros k4 (barred & -> & ? & more & all_barred). subst k3.
  split; [split; unfold counted; project; [easy..|lia]|].
  split; [destruct is_ready as [_ ?]; unfold ready, batch_of; project; easy|]. split; [exact more|]. project.
  intros accepted. right. split; [rewrite <- len_empty; lia|]. exists s. rewrite <- pivoted.
  destruct (sr accepted) as [tabulated spared]. split; auto.
  intros p zero is_closed falsified. now apply spared, rup.
Qed.

Lemma justify_rule k cs budget c hints own cases : well_kept k cs budget -> ready k c ->
  Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  Forall is_slot hints -> Forall is_slot own -> Forall (Forall is_slot) cases ->
  guarantees (Kernel_justify k hints own cases) (fun '(k', outcome, _) =>
    well_kept k' cs budget /\ (ready k' c /\ Kernel_width k' = Kernel_width k /\
      batch_of k' = batch_of k /\ Kernel_refuted k' = Kernel_refuted k) /\
    bars_more (Kernel_barred k) (Kernel_barred k') /\
    (outcome = Accepted -> forall v, models v cs ->
       exists v', models v' cs /\ satisfies v' c /\ alike (Kernel_barred k') v v')).
Proof.
  intros kept is_ready. intros. last_step justify_effect as [[k' outcome] culprit] (? & ? & ? & justified).
  do 3 (split; [assumption|]). intros accepted v.
  exact (redundant_sound v (kept_fit _ _ _ kept) (proj1 (proj2 is_ready)) (justified accepted)).
Qed.
