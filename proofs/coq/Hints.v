(** Hints that lead to a conflict, and that the kernel's assignment follows them there.
    This is the converse of Assignment.v and Follow.v. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Ensures.

(** * Good hints *)

(** With these literals false, each hint is a unit, until one is a conflict. *)
Fixpoint leads (cs : list clause) (falses : list Lit) (hints : list Slot) :=
  match hints with
  | [] => Logic.False
  | hint :: later => get [] cs hint <> [] /\ exists forced, incl (get [] cs hint) (forced :: falses) /\
    (In forced falses \/ leads cs (Lit_Not forced :: falses) later)
  end.

Definition contradictory (falses : list Lit) := exists l, In l falses /\ In (Lit_Not l) falses.

Definition refutes cs falses hints := contradictory falses \/ leads cs falses hints.

(** Other literals may be false as well. That only brings the conflict sooner. *)
Definition all_false (a : assignment) (falses : list Lit) := forall l, In l falses -> is_false a l.

Lemma nonempty_slot (cs : list clause) slot : get [] cs slot <> [] -> 0 <= slot < Go.len cs.
Proof. rewrite <- len_empty. intros. apply occupied. pose proof (len_nonneg (get [] cs slot)). lia. Qed.

(** * Assumptions *)

(** [later] is [a] with the literals false, and none of them is true. *)
Definition assumed (a : assignment) (ls : list Lit) (later : assignment) :=
  (forall l, is_false later l <-> is_false a l \/ In l ls) /\ forall l, In l ls -> ~ is_false later (Lit_Not l).

Lemma assumed_nothing a : assumed a [] a.
Proof. split; [cbn; tauto|easy]. Qed.

Lemma assumed_first a l next ls later : ~ is_false a (Lit_Not l) ->
  (forall other, is_false next other <-> is_false a other \/ other = l) ->
  assumed next ls later -> assumed a (l :: ls) later.
Proof.
  intros open first [exact none]. split; [intros other; rewrite exact, first; cbn; intuition|].
  intros other [<-|]; [|auto]. rewrite exact, first. intros [[|same%Not_differs]|listed%none]; [easy..|].
  rewrite Not_Not, exact, first in listed. tauto.
Qed.

Lemma assumed_more {a ls later} base : assumed a ls later -> all_false a base -> ~ contradictory base ->
  all_false later (base ++ ls) /\ ~ contradictory (base ++ ls).
Proof.
  intros [exact none] before consistent.
  assert (all_false later (base ++ ls)) as all by (intros l [|]%in_app_or; apply exact; auto).
  split; [easy|]. intros (l & member & negated). pose proof (all _ member). pose proof (all _ negated).
  apply in_app_or in member as [|?%none]; [|easy].
  apply in_app_or in negated as [|wrong%none]; [apply consistent; now exists l|now rewrite Not_Not in wrong].
Qed.

Lemma stamped a l other : 0 <= l < room a -> is_false (falsify a l) other <-> is_false a other \/ other = l.
Proof. intros. unfold is_false, falsify. project. rewrite get_put by easy. destruct (Z.eqb_spec other l); tauto. Qed.

Lemma assumeFalse_assumes a (c : clause) :
  ensures (assignment_assumeFalse a c (Go.len c)) (fun '(later, contradiction) =>
  contradiction = false -> assumed a c later).
Proof.
  enough (forall i todo, counts (Go.len c) i todo -> forall a, ensures (assignment_assumeFalse_loop todo a c)
    (fun '(later, contradiction) => contradiction = false -> assumed a (Go.suffix c i) later)) as loop
    by apply (loop 0), below_counts, len_nonneg.
  clear a. induction 1 as [|i todo range _ IH]; intros a; cbn [assignment_assumeFalse_loop].
  { intros _. rewrite <- (app_nil_r c) at 1. rewrite suffix_app. apply assumed_nothing. }
  walk. branch as [|open]; [easy|]. walk. last_pass IH as [later contradiction] rest. intros none%rest.
  rewrite (suffix_next 0) by easy. revert none. apply assumed_first; [exact open|]. intros other. now apply stamped.
Qed.

(** * The trail *)

(** What is false in [a] is so in [later], and has not been put on the trail. *)
Definition extends (a later : assignment) :=
  forall l, is_false a l -> is_false later l /\ (In l (trail later) -> In l (trail a)).

Lemma extends_trans {a b c} : extends a b -> extends b c -> extends a c.
Proof. intros first second l [[? ?]%second ?]%first. auto. Qed.

Lemma falsify_extends a l : ensures (assignment_falsify a l) (fun later =>
  extends a later /\ forall other, is_false later other <-> is_false a other \/ other = l).
Proof.
  unfold assignment_falsify. walk. branch as [known|open]; walk.
  - split; [easy|]. intros other. split; [auto|now intros [| ->]].
  - split; [|intros other; now apply (stamped a)]. intros other known. split; [apply (stamped a); auto|].
    project. now intros [|[<-|[]]]%in_app_or.
Qed.

Lemma imageOf_gives table l :
  ensures (imageOf table l) (fun image => image = image_in table l /\ 0 <= Z.div2 l < Go.len table).
Proof. unfold imageOf. rewrite <- Z.div2_spec. walk. now rewrite lxor_sign. Qed.

Lemma assumeImageFalse_assumes table c : forall a, ensures (assignment_assumeImageFalse a c table)
  (fun '(later, contradiction) => extends a later /\
    (contradiction = false -> assumed a (map (image_in table) c) later)).
Proof.
  unfold assignment_assumeImageFalse. induction c as [|l c IH]; intros a; cbn [assignment_assumeImageFalse_loop map].
  { split; [easy|intros _; apply assumed_nothing]. }
  pass imageOf_gives as image [-> _]. walk. branch as [|open]; [easy|].
  pass falsify_extends as next [first exact]. last_pass IH as [later contradiction] [second rest].
  split; [exact (extends_trans first second)|]. intros none%rest. now apply (assumed_first a _ next).
Qed.

(** The assignment as it is between cases. *)
Definition based_on (base : list Lit) (a : assignment) := trail a = [] /\ all_false a base.

Lemma backtrack_keeps base before a : based_on base before -> extends before a ->
  ensures (assignment_backtrack a) (based_on base).
Proof.
  intros [no_trail all] more.
  assert (forall l, In l base -> is_false a l /\ ~ In l (trail a)) as safe.
  { intros l known%all%more. now rewrite no_trail in known. }
  clear more. unfold assignment_backtrack. revert safe. generalize (trail a) as todo. intros todo. revert a.
  induction todo as [|l todo IH]; intros a safe; cbn [assignment_backtrack_loop]; walk.
  { split; [easy|]. now intros l [? _]%safe. }
  apply IH. intros other [known absent]%safe. cbn [In] in absent. split; [|tauto].
  unfold is_false. project. rewrite get_put by easy. destruct (Z.eqb_spec other l); [intuition congruence|easy].
Qed.

(** * Following hints *)

Lemma step_takes {s cs budget} a falses hint forced : represents s cs budget -> all_false a falses ->
  get [] cs hint <> [] -> incl (get [] cs hint) (forced :: falses) ->
  ensures (assignment_step a (store_rows s) (store_blocks s) hint) (fun '(outcome, found) =>
    outcome = Accepted \/ outcome = Stalled /\ found = forced /\ ~ is_false a forced).
Proof.
  intros store all present only. pose proof (nonempty_slot _ _ present). unfold assignment_step.
  rewrite (size_ok hint store) by lia. fields. branch as [?%len_empty|_]; [easy|].
  destruct (below_from _ (len_nonneg (get [] cs hint))) as [start loop].
  assert (noLit = noLit \/ noLit = forced /\ ~ is_false a forced) as so_far by now left.
  revert so_far. generalize noLit at 1 3 4 as found.
  induction loop as [|i todo range _ IH]; intros found so_far; cbn [assignment_step_loop].
  { branch; [now left|right; tauto]. }
  rewrite (literal_ok hint i store) by easy. walk. branch as [|open]; [now apply IH|].
  branch as [|other]; [now apply IH|].
  destruct (only _ (get_inside 0 _ _ range)) as [same|?%all]; [|easy].
  branch; [apply IH; right; now rewrite same|]. destruct so_far as [|[-> _]]; [easy|now destruct other].
Qed.

Lemma followOnTrail_accepts {s cs budget} hints : represents s cs budget ->
  forall a falses, leads cs falses hints -> all_false a falses ->
  ensures (assignment_followOnTrail a (store_rows s) (store_blocks s) hints) (fun '(later, outcome, _) =>
    outcome = Accepted /\ extends a later).
Proof.
  intros store. unfold assignment_followOnTrail. induction hints as [|hint hints IH]; intros a falses; [easy|].
  intros (present & forced & only & rest) all. cbn [assignment_followOnTrail_loop].
  pass (step_takes a falses hint forced store) as [outcome found] [->|(-> & -> & open)]; [easy|].
  change (Stalled =? Accepted) with false. rewrite Z.eqb_refl. fields. destruct rest as [?%all|rest]; [easy|].
  pass falsify_extends as next [first exact].
  assert (all_false next (Lit_Not forced :: falses)) by (intros l [<-|]; apply exact; auto).
  last_pass IH as [[later outcome] culprit] [-> second]. split; [easy|exact (extends_trans first second)].
Qed.

Lemma follow_accepts {s cs budget} hints : represents s cs budget -> forall a falses, leads cs falses hints ->
  all_false a falses -> active a -> room a <= 2^31 -> (forall slot, Forall (fits (room a)) (get [] cs slot)) ->
  guarantees (assignment_follow a (store_rows s) (store_blocks s) hints) (fun '(_, outcome, _) => outcome = Accepted).
Proof.
  intros store. unfold assignment_follow. induction hints as [|hint hints IH]; intros a falses; [easy|].
  intros (present & forced & only & rest) all active_a narrow all_fit. cbn [assignment_follow_loop].
  pose proof (nonempty_slot _ _ present). pose proof store as [_ _ rows _ [_ [few _]] _ _].
  pose proof (all_stored store hint) as here. pose proof (all_fit hint) as fit.
  assert (0 < Go.len (get [] cs hint) <= MaxSize /\ row_rest (row_at s hint) <> 0) as [size used%Z.eqb_neq].
  { rewrite <- len_empty in present. pose proof (len_nonneg (get [] cs hint)).
    destruct here as (_ & ? & [|(_ & ? & _)]); lia. }
  test; [lia|]. run. rewrite used. run.
  apply (scan_rule a (get [] cs hint)); [auto..|]. intros seen (_ & _ & some).
  destruct (Z.eqb_spec (scan_open seen) 0) as [->|[member open]%some]; [easy|].
  destruct (only _ member) as [->|?%all]; [|easy]. destruct rest as [?%all|rest]; [easy|].
  (* The rest of the loop, which is the same however often the clause has its open literal. *)
  match goal with |- guarantees (if _ then _ else ?code) ?Q => assert (guarantees code Q) as unit end.
  { pose proof (fits_Not _ _ (proj1 (Forall_forall _ _) fit _ member)) as fit_forced.
    pose proof fit_forced as [inside _]. run.
    destruct (falsify_grown a _ active_a fit_forced) as (active_next & same & _).
    rewrite <- same in narrow, all_fit. apply (IH (falsify a _) _ rest); [|easy..].
    intros l listed. apply falsify_means; [easy|]. destruct listed; auto. }
  test; [easy|].
  step (both (step_rule a hint store ltac:(lia) fit) (step_takes a falses hint _ store all present only))
    as [outcome found] [[accepted _] [[_ wrong]%accepted|[-> _]]]; [|exact unit].
  now apply wrong in member.
Qed.
