(** The kernel accepts a lemma whose hints are good. This is the converse of Substitution.v,
    Cases.v and Justify.v. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Occurrences Storing Cases Justify.
From Lratify Require Import Ensures Hints.

(** * The witness *)

Notation variables w := (map (fun m => Z.div2 (source m)) w).

(** Where the first mapping of its variable sends a literal. *)
Fixpoint lookup (w : list Mapping) (l otherwise : Lit) : Lit :=
  match w with
  | [] => otherwise
  | m :: w =>
    if l =? Lit_Not (source m) then Lit_Not (target m) else if l =? source m then target m else lookup w l otherwise
  end.

Definition sent (w : list Mapping) (l : Lit) := lookup w l l.

Lemma other_variable l other : Z.div2 l <> Z.div2 other -> (l =? Lit_Not other) = false /\ (l =? other) = false.
Proof. intros differ. rewrite !Z.eqb_neq. split; intros ->; now rewrite ?Not_same_variable in differ. Qed.

Lemma lookup_absent w l otherwise : ~ In (Z.div2 l) (variables w) -> lookup w l otherwise = otherwise.
Proof.
  induction w as [|m w IH]; [easy|]. cbn [map In lookup]. intros absent.
  destruct (other_variable l (source m)) as [-> ->]; auto.
Qed.

Lemma enter_takes w : forall s, NoDup (variables w) -> (forall m, In m w -> image s (source m) = source m) ->
  ensures (substitution_enter s w)
    (fun '(s', entered) => entered = true /\ forall l, image s' l = lookup w l (image s l)).
Proof.
  unfold substitution_enter. induction w as [|m w IH]; intros s distinct fresh; [easy|].
  cbn [substitution_enter_loop lookup]. apply NoDup_cons_iff in distinct as [first distinct].
  pass imageOf_gives as found [-> inside]. rewrite fresh, Z.eqb_refl, send_ok by (easy || now left). fields.
  destruct (moved_means s _ (target m) inside) as [_ means].
  eapply ensures_weaken; [apply IH; [easy|]|].
  - intros other member. rewrite means. destruct (other_variable (source other) (source m)) as [-> ->].
    + intros same. apply first. rewrite <- same. exact (in_map (fun m => Z.div2 (source m)) _ _ member).
    + apply fresh. now right.
  - intros [s' entered] [-> after]. split; [easy|]. intros l. rewrite after, means.
    destruct (Z.eqb_spec l (Lit_Not (source m))) as [->|]; [apply lookup_absent; now rewrite Not_same_variable|].
    destruct (Z.eqb_spec l (source m)) as [->|]; [now apply lookup_absent|easy].
Qed.

(** * The cases *)

(** From some slot on, each of these clauses has a case whose hints are [good] for it. *)
Inductive all_cases (cs : list clause) (good : clause -> list Slot -> Prop) :
  Slot -> list clause -> list (list Slot) -> Prop :=
| no_cases slot : all_cases cs good slot [] []
| no_case slot rest cases : all_cases cs good (slot + 1) rest cases -> all_cases cs good slot ([] :: rest) cases
| one_case slot hints rest cases : get [] cs slot <> [] -> good (get [] cs slot) hints ->
    all_cases cs good (slot + 1) rest cases ->
    all_cases cs good slot (get [] cs slot :: rest) ((slot :: hints) :: cases).

Definition refutes_image cs base w (c : clause) hints := refutes cs (base ++ map (sent w) c) hints.

(** No slot is marked with a round that is yet to come. *)
Definition rounds_upto (k : Kernel) (most : Z) :=
  0 <= Kernel_round k <= most /\ forall slot, get 0 (Kernel_rounds k) slot <= Kernel_round k.

Section Witnessed.
Variables (k : Kernel) (cs : list clause) (budget : Z) (base : list Lit) (w : list Mapping).
Notation width := (Kernel_width k).
Notation s := (Kernel_substitution k).
Hypothesis store : represents (Kernel_store k) cs budget.
Hypothesis consistent : ~ contradictory base.
Hypothesis entered : forall l, fits width l -> image s l = sent w l.

Lemma refuteCandidate_accepts a c rounds slot hints : based_on base a -> Forall (fits width) c ->
  refutes_image cs base w c hints ->
  ensures (Kernel_refuteCandidate (working k a c rounds) slot hints) (fun '(k', outcome, _) =>
    outcome = Accepted /\ exists later, k' = working k later c rounds /\ based_on base later).
Proof using store consistent entered.
  intros before fit good. unfold refutes_image in good.
  rewrite <- (map_ext_Forall _ _ (Forall_impl _ entered fit)) in good. unfold Kernel_refuteCandidate, working. project.
  pass assumeImageFalse_assumes as [next []] [first rest]; project.
  { pass (backtrack_keeps base a) as later after. split; [easy|]. exists later. split; [reflexivity|easy]. }
  destruct (assumed_more base (rest eq_refl) (proj2 before) consistent) as [all ?], good as [|good]; [easy|].
  pass (followOnTrail_accepts hints store next _ good all) as [[last outcome] culprit] [-> second]. project.
  pose proof (extends_trans first second). pass (backtrack_keeps base a) as later after.
  split; [easy|]. exists later. split; [reflexivity|easy].
Qed.

Hypothesis all_fit : forall slot, Forall (fits width) (get [] cs slot).
Hypothesis size : spans width s.

(** The cases come in the order of their slots, so none has had one in this round. *)
Lemma refuteCases_loop_accepts first rest cases : all_cases cs (refutes_image cs base w) first rest cases ->
  forall a c rounds, based_on base a -> Go.sum (dangers s) rest <= 2^60 ->
  (forall slot, get 0 rounds slot <= Kernel_round k /\ (first <= slot -> get 0 rounds slot <> Kernel_round k)) ->
  ensures (Kernel_refuteCases_loop cases (working k a c rounds) (Go.sum (dangers s) rest)) (fun '(k', outcome, _) =>
    outcome = Accepted /\ exists later c' rounds', k' = working k later c' rounds' /\ based_on base later /\
      forall slot, get 0 rounds' slot <= Kernel_round k).
Proof using store consistent entered all_fit size.
  induction 1 as [|first rest cases _ IH|first hints rest cases present good _ IH];
    intros a c rounds before bound marks.
  - split; [easy|]. exists a, c, rounds. split; [reflexivity|]. split; [easy|apply marks].
  - apply IH; [easy..|]. intros slot. specialize (marks slot). lia.
  - cbn [Kernel_refuteCases_loop]. pose proof (nonempty_slot _ _ present).
    pose proof (len_cons first hints). pose proof (len_nonneg hints). branch; [arith|].
    unfold working at 1 2 3 4 5 6 7 8. walk. change (get 0 (first :: hints) 0) with first.
    rewrite (store_size_ok first store) by lia. fields. branch as [?%len_empty|_]; [easy|]. walk.
    branch; [specialize (marks first); arith|]. walk.
    rewrite (fetch_ok _ cs budget), from_ok by (easy || arith). fields. change (Go.suffix _ 1) with hints.
    set (marked := put rounds first _). pose proof (all_fit first) as fit.
    pass (refuteCandidate_accepts a (get [] cs first) marked first hints) as [[k1 outcome] culprit]
      (-> & next & -> & after).
    rewrite Z.eqb_refl. change (Kernel_substitution (working _ _ _ _)) with s.
    change (Kernel_candidate (working _ _ ?c _)) with c.
    rewrite (endangered_ok _ size fit) by apply (size_bounded first store). fields. rewrite sum_cons in *.
    pose proof (sum_nonneg _ (dangers_nonneg s) rest). pose proof (dangers_nonneg s (get [] cs first)).
    rewrite Z.add_simpl_l, int64_exact by arith. apply IH; [easy|arith|]. intros slot. specialize (marks slot).
    unfold marked. rewrite get_put by easy. destruct (Z.eqb_spec slot first); arith.
Qed.

End Witnessed.

(** The witness maps no variable twice, and the hints refute the image of the lemma and of every clause. *)
Definition images_refuted cs (c : clause) w own cases := NoDup (variables w) /\
  refutes_image cs (0 :: c) w c own /\ all_cases cs (refutes_image cs (0 :: c) w) 0 cs cases.

Lemma refuteImages_accepts k cs budget most own cases : represents (Kernel_store k) cs budget -> 0 <= Kernel_width k ->
  (forall slot, Forall (fits (Kernel_width k)) (get [] cs slot)) -> counted k (total cs) ->
  moves_only (Kernel_substitution k) [] -> spans (Kernel_width k) (Kernel_substitution k) ->
  Forall (fits (Kernel_width k)) (Kernel_incoming k) -> Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) ->
  based_on (0 :: Kernel_incoming k) (Kernel_assignment k) -> ~ contradictory (0 :: Kernel_incoming k) ->
  rounds_upto k most -> most < 2^62 -> images_refuted cs (Kernel_incoming k) (Kernel_witness k) own cases ->
  ensures (Kernel_refuteImages k own cases) (fun '(k', outcome, _) =>
    outcome = Accepted /\ Kernel_store k' = Kernel_store k /\ rounds_upto k' (most + 1)).
Proof.
  intros store natural all_fit counts still size fit mappings before consistent [range marks] few
    (distinct & good_own & good_cases). unfold Kernel_refuteImages.
  eapply ensures_then.
  { eapply guaranteed, both; [exact (enter_rule _ _ mappings _ [] (unmoved_lawful size still) still)|].
    apply (enter_takes _ _ distinct). intros m [fit_source _]%(proj1 (Forall_forall _ _) mappings).
    exact (unmoved _ still (spanned size fit_source)). }
  intros [s entered] [([size' _] & _ & endangered) [-> table]]. project.
  assert (forall l, fits (Kernel_width k) l -> image s l = sent (Kernel_witness k) l) as entered.
  { intros l fit_l. now rewrite table, (unmoved l still (spanned size fit_l)). }
  specialize (endangered eq_refl (concat cs)).
  rewrite (unmoved_safe _ size still (concat_fits _ _ all_fit)), Z.add_0_l in endangered.
  unfold dangers in endangered. rewrite sum_concat in endangered.
  change (Go.sum (danger s)) with (dangers s) in endangered.
  pose proof (count_bounds _ store (dangers_bounds s)) as [_ bound].
  pass (countAll_rule (Kernel_set_substitution k s) cs budget) as k1 (occurrences & -> & counts').
  set (k1 := Kernel_set_occurrences _ occurrences) in *.
  pass_to (fun k2 => exists rounds, k2 = Kernel_set_rounds k1 rounds /\
    forall slot, get 0 rounds slot <= Kernel_round k).
  { branch; [|exists (Kernel_rounds k); split; [reflexivity|easy]]. unfold Go.make. destruct (_ <? 0); [easy|]. walk.
    eexists. split; [reflexivity|]. intros slot. rewrite get_padded. apply marks. }
  intros k2 (rounds & -> & old). change (Kernel_round (Kernel_set_rounds _ _)) with (Kernel_round k).
  rewrite int64_exact by lia. set (k3 := Kernel_set_round k1 (Kernel_round k + 1)).
  change (Kernel_set_round _ _) with (working k3 (Kernel_assignment k) (Kernel_candidate k) rounds).
  unfold Kernel_refuteCases. rewrite bind_bind.
  eapply ensures_then; [apply guaranteed, (countEndangered_rule _ cs); [reflexivity|exact counts'|exact mappings|]|];
    change (Kernel_witness (working _ _ _ _)) with (Kernel_witness k); rewrite <- endangered; [exact bound|].
  intros unseen <-. eapply ensures_then.
  { apply (refuteCases_loop_accepts k3 cs budget _ _ store consistent entered all_fit size' _ _ _ good_cases);
      [easy..|].
    intros slot. specialize (old slot). subst k3. project. lia. }
  intros [[k4 outcome] culprit] (-> & a & c & rounds' & -> & after & marks'). rewrite Z.eqb_refl. cbn [negb].
  pass (refuteCandidate_accepts k3 cs budget _ _ store consistent entered a _ rounds' NoSlot own after fit good_own)
    as [[k5 answer] blamed] (-> & later & -> & _).
  do 2 (split; [reflexivity|]). split; [|exact marks']. change (0 <= Kernel_round k + 1 <= most + 1). lia.
Qed.

(** * The lemma *)

Definition or_pivot (w : list Mapping) (c : clause) :=
  if Go.len w =? 0 then w ++ [Build_Mapping (get 0 c 0) Flat.True] else w.

(** The hints show the lemma to be RUP, or there are none and the cases show it to be SR. *)
Definition justified cs (c : clause) w hints own cases :=
  refutes cs c hints \/ hints = [] /\ c <> [] /\ images_refuted cs c (or_pivot w c) own cases.

Lemma refuteIncoming_accepts k cs budget c hints : well_kept k cs budget -> ready k c ->
  refutes cs c hints \/ hints = [] /\ c <> [] ->
  ensures (Kernel_refuteIncoming k hints) (fun '(k', outcome, _) => outcome = Accepted \/
    outcome = Stalled /\ ~ refutes cs c hints /\ all_false (Kernel_assignment k') (0 :: c) /\ ~ contradictory (0 :: c)).
Proof.
  intros [store range all_fit _ [tidy_k _] small] (<- & fit & _) good. unfold Kernel_refuteIncoming.
  pass reset_rule as empty (active_empty & wide & _). project. skip bits. rewrite <- wide in fit.
  eapply ensures_then.
  { eapply guaranteed, both; [|apply assumeFalse_assumes].
    apply assumeFalse_rule; [easy..|exists []; now rewrite app_nil_r]. }
  intros [next []] [[(active_next & same & _) _] assumes]; [now left|]. specialize (assumes eq_refl). project.
  destruct (assumed_more [] assumes) as [all consistent]; [easy|now intros (l & [] & _)|].
  destruct good as [[|good]|[-> nonempty]]; [easy| |].
  - rewrite <- wide, <- same in all_fit.
    pass (follow_accepts hints store next _ good all) as [[a outcome] culprit] ->. now left.
  - right. split; [easy|]. split; [now intros [|[]]|]. apply (assumed_more [0] assumes).
    + intros l [<-|[]]. apply active_empty. destruct fit as [|l ? [? _] _]; [easy|lia].
    + now intros (l & [<-|[]] & [|[]]).
Qed.

Lemma justify_accepts k cs budget most c hints own cases : well_kept k cs budget -> ready k c ->
  Forall (mapping_fits (Kernel_width k)) (Kernel_witness k) -> Forall is_slot hints ->
  rounds_upto k most -> most < 2^62 -> justified cs c (Kernel_witness k) hints own cases ->
  ensures (Kernel_justify k hints own cases) (fun '(k', outcome, _) =>
    outcome = Accepted /\ Kernel_store k' = Kernel_store k /\ rounds_upto k' (most + 1)).
Proof.
  intros kept is_ready mappings typed rounds few good. unfold Kernel_justify. eapply ensures_then.
  { eapply guaranteed, both; [exact (refuteIncoming_rule _ _ _ _ _ kept is_ready typed)|].
    apply (refuteIncoming_accepts _ _ _ _ _ kept is_ready). unfold justified in good. tauto. }
  intros [[k0 outcome] culprit] [(a & -> & (_ & _ & no_trail) & _) [->|(-> & not_rup & all & consistent)]].
  { do 2 (split; [reflexivity|]). destruct rounds. split; [project; lia|easy]. }
  destruct good as [|(_ & nonempty & good)]; [easy|]. destruct is_ready as (<- & fit & _).
  destruct kept as [store range all_fit counts [_ still] small]. rewrite Z.eqb_refl. project.
  branch as [?%len_empty|_]; [easy|]. set (w := or_pivot _ _) in good.
  pass_to (fun k1 => k1 = Kernel_set_witness (Kernel_set_assignment k a) w /\ Forall (mapping_fits (Kernel_width k)) w).
  { subst w. unfold or_pivot. branch; walk; (split; [reflexivity|]); [|easy]. apply Forall_app. split; [easy|].
    pose proof (fits_at 0 fit ltac:(easy)) as pivot. constructor; [|easy]. split; [exact pivot|]. destruct pivot.
    change (0 <= 1 < Kernel_width k /\ 0 <= 0 < Kernel_width k). lia. }
  intros k1 [-> fit_w]. project. pass substitution_widen_rule as widened [still' size].
  eapply ensures_then; [apply (refuteImages_accepts _ cs budget most); project; easy|].
  intros [[k2 answer] blamed] (-> & same & after). skip undone. rewrite Z.eqb_refl.
  pass bar_writes as k3 [barred ->]. walk. split; [easy|]. split; [exact same|exact after].
Qed.
