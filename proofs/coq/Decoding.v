(** A lemma that is redundant as the kernel sees it is so for spec, once it is decoded. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Substitution Inputs Cases Justify
  KernelSound.
From Lratify Require Spec SpecSound Propagation.

(** * Literals *)

(** A literal that a clause may have: an int32, and no constant. *)
Notation is_real := (fits (2^31)).

Lemma fits_real {width l} : width <= 2^31 -> fits width l -> is_real l.
Proof. unfold fits. lia. Qed.

Lemma constant_or_real l : in_table (2^31) l -> l = 0 \/ l = 1 \/ is_real l.
Proof.
  unfold in_table, fits. pose proof (Z.div2_odd l). rewrite Not_means. destruct (Z.odd l); cbn [Z.b2z] in *; arith.
Qed.

Lemma decode_Not l : decode (Lit_Not l) = - decode l.
Proof. unfold decode. rewrite Not_same_variable, Not_other_sign. destruct (Z.odd l); cbn [negb]; lia. Qed.

Lemma negate_decode l : is_real l -> Go.negate32 (decode l) = decode (Lit_Not l).
Proof.
  intros ?%fits_variable. rewrite decode_Not. unfold Go.negate32.
  destruct (Z.eqb_spec (Z.abs (decode l)) (2^31)) as [least|]; [|easy]. unfold decode in least. destruct (Z.odd l); lia.
Qed.

Lemma decode_injective {l other} : is_real l -> is_real other -> decode l = decode other <-> l = other.
Proof.
  intros ?%fits_variable ?%fits_variable. split; [|now intros ->]. unfold decode.
  pose proof (Z.div2_odd l). pose proof (Z.div2_odd other). destruct (Z.odd l), (Z.odd other); cbn [Z.b2z] in *; arith.
Qed.

Lemma decode_formed c : Forall is_real c -> Spec.WellFormed (map decode c) = true.
Proof.
  rewrite Forall_forall, SpecSound.WellFormed_means. intros all ? (l & <- & real%all)%in_map_iff.
  rewrite negate_decode, decode_injective by auto using fits_Not. apply not_eq_sym, Not_differs.
Qed.

(** * When spec says yes *)

Lemma within_iff part whole : Spec.within part whole = true <-> incl part whole.
Proof.
  split; [apply SpecSound.within_means|]. unfold Spec.within. induction part as [|l part IH]; [easy|].
  intros [first%SpecSound.contains_In rest]%incl_cons_inv. cbn [Spec.within_loop]. rewrite first. now apply IH.
Qed.

Lemma SR_holds f lemma w : Spec.Valid w = true -> Spec.imageFollows f lemma w lemma = true ->
  (forall d, In d f -> Spec.within d (Spec.Image d w) || Spec.imageFollows f lemma w d = true) ->
  Spec.SR f lemma w = true.
Proof.
  rewrite <- Forall_forall. intros valid own. unfold Spec.SR. generalize f at 2 3 as todo.
  induction 1 as [|d todo passes _ IH]; cbn [Spec.SR_loop]; [now rewrite valid|]. now rewrite <- negb_orb, passes.
Qed.

(** * Witnesses *)

Notation trues w := (Spec.Witness_True (decode_witness w)).
Notation pairs w := (Spec.Witness_Mappings (decode_witness w)).

Lemma maps_fits {width w l x} : Forall (mapping_fits width) w -> maps w l x -> fits width l.
Proof.
  rewrite Forall_forall. intros all (m & [fit _]%all & [[-> _]|[-> _]])%Exists_exists; auto using fits_Not.
Qed.

Lemma trues_means w n :
  In n (trues w) <-> exists l, n = decode l /\ maps w l Flat.True.
Proof.
  cbn [decode_witness Spec.Witness_True]. rewrite in_flat_map. unfold maps. setoid_rewrite Exists_exists. split.
  - intros ([from to] & member & listed).
    destruct (Z.eqb_spec to Flat.True) as [->|]; [|destruct (Z.eqb_spec to Flat.False) as [->|]; [|easy]];
      destruct listed as [<-|[]]; rewrite <- ?decode_Not; eexists; (split; [reflexivity|]); eexists;
      (split; [exact member|]); auto.
  - intros (l & -> & [from to] & member & named). eexists. split; [exact member|]. cbn [source target] in named.
    destruct named as [[-> <-]|[-> constant%(f_equal Lit_Not)]]; [now left|].
    rewrite Not_Not in constant. subst to. rewrite decode_Not. now left.
Qed.

Lemma made_true {w l} : Forall (mapping_fits (2^31)) w -> is_real l -> In (decode l) (trues w) <-> maps w l Flat.True.
Proof.
  intros all real. rewrite trues_means. split; [|eauto]. intros (other & same & mapped).
  now apply (decode_injective real (maps_fits all mapped)) in same as ->.
Qed.

Lemma maps_Not w l x : maps w (Lit_Not l) (Lit_Not x) -> maps w l x.
Proof.
  apply Exists_impl. intros m [[<- <-]|[same%(f_equal Lit_Not) also%(f_equal Lit_Not)]]; rewrite ?Not_Not in *; auto.
Qed.

(** Leaving aside those that send it to itself, the mappings send [l] to [x] and nowhere else. *)
Definition sends (w : list Mapping) (l x : Lit) := forall y, y <> l -> maps w l y <-> y = x.

(** Spec takes the first mapping of the variable, which is as good as any. *)
Lemma Substitute_decode {w l x} : Forall (mapping_fits (2^31)) w -> is_real l -> is_real x -> sends w l x ->
  Spec.Substitute (decode l) (pairs w) = decode x.
Proof.
  intros all real [[? _] [? _]] sent. assert (forall y, y <> l -> maps w l y -> y = x) as only by apply sent.
  assert (x = l \/ maps w l x) as some by (destruct (Z.eq_dec x l); [now left|right; now apply sent]).
  clear sent. unfold Spec.Substitute, maps in *. cbn [decode_witness Spec.Witness_Mappings].
  induction all as [|[from to] w [real_from in_range] _ IH]; cbn [flat_map]; [now destruct some as [->|[]%Exists_nil]|].
  setoid_rewrite Exists_cons in only. rewrite Exists_cons in some. cbn [source target] in *.
  specialize (IH (fun y moves later => only y moves (or_intror later))).
  destruct (SpecSound.containsP [Flat.True; Flat.False; from] to) as [left_out|kept]; cbn [In] in *.
  { apply IH. destruct some as [|[[[-> ->]|[-> ->]]|]]; auto; destruct left_out as [<-|[<-|[<-|[]]]]; auto; easy. }
  destruct (constant_or_real to in_range) as [|[|real_to]]; [now destruct kept; auto..|].
  cbn [app Spec.Substitute_loop Spec.Mapping_From Spec.Mapping_To]. rewrite !negate_decode by easy.
  destruct (Z.eqb_spec (decode from) (decode l)) as [same|other]; rewrite decode_injective in * by easy.
  { subst from. f_equal. apply only; auto 6. }
  destruct (Z.eqb_spec (decode from) (decode (Lit_Not l))) as [same|negated];
    rewrite decode_injective in * by auto using fits_Not.
  - subst from. f_equal. apply only; rewrite ?Not_Not; [|auto]. intros <-. rewrite Not_Not in kept. auto.
  - apply IH. destruct some as [|[[[-> _]|[-> _]]|]]; auto; [easy|now rewrite Not_Not in negated].
Qed.

(** If the witness does not make the clause true, each literal is made false or has its image in spec's. *)
Lemma Image_decode {w d l x} : Forall (mapping_fits (2^31)) w -> Spec.Satisfied d (trues w) = false ->
  In (decode l) d -> is_real l -> in_table (2^31) x -> sends w l x ->
  x = 0 \/ is_real x /\ In (decode x) (Spec.Image d (decode_witness w)).
Proof.
  intros all unsatisfied member real in_range sent. pose proof real as [[? _] _].
  destruct (constant_or_real x in_range) as [|[->|real_x]]; [now left| |right; split; [easy|]].
  - apply not_true_iff_false in unsatisfied as []. apply SpecSound.Satisfied_means. exists (decode l).
    split; [easy|]. apply (made_true all real), sent; [unfold Flat.True; arith|easy].
  - rewrite SpecSound.Image_means, <- (Substitute_decode all real real_x sent).
    apply (in_map (fun n => Spec.Substitute n _)), filter_In. split; [easy|].
    apply negb_true_iff, not_true_is_false.
    rewrite SpecSound.contains_In, negate_decode, made_true by auto using fits_Not.
    intros constant%(maps_Not w l 0)%sent; destruct real_x; arith.
Qed.

Lemma tabulated_sends {width s w l} : tabulates width s w -> fits width l -> sends w l (image s l).
Proof. intros table fit y moves. rewrite <- (table l y fit moves). now split. Qed.

Lemma unbarred_sends {barred w l} : Forall (fun m => is_barred barred (Z.div2 (source m)) = true) w ->
  is_barred barred (Z.div2 l) = false -> sends w l l.
Proof.
  rewrite Forall_forall. intros all free y moves. split; [|easy].
  intros (m & member%all & [[-> _]|[-> _]])%Exists_exists; rewrite ?Not_same_variable in free; congruence.
Qed.

(** A literal has one image, so it and its negation are not both made true. *)
Lemma Valid_decode {width s w} : width <= 2^31 -> Forall (mapping_fits width) w -> tabulates width s w ->
  Spec.Valid (decode_witness w) = true.
Proof.
  intros narrow all table. pose proof (mappings_wider _ _ _ all narrow) as all_real.
  assert (Spec.Consistent (trues w) = true) as is_consistent.
  { apply SpecSound.Consistent_means. intros n (l & -> & mapped)%trues_means.
    pose proof (maps_fits all mapped) as fit. pose proof (fits_real narrow fit).
    rewrite negate_decode, made_true by auto using fits_Not. intros opposite%(maps_Not w l 0).
    pose proof fit as [? _]. unfold Flat.True in mapped. apply table in mapped, opposite; easy || arith. }
  unfold Spec.Valid. revert is_consistent. generalize (decode_witness w) at 1 3 as whole. intros whole is_consistent.
  clear all table. cbn [decode_witness Spec.Witness_Mappings].
  induction all_real as [|[from to] w [real in_range] _ IH]; [easy|]. cbn [flat_map source target] in *.
  destruct (SpecSound.containsP [Flat.True; Flat.False; from] to) as [|kept]; [easy|].
  destruct (constant_or_real to in_range) as [|[|]]; [destruct kept; cbn; auto..|].
  cbn [app Spec.Valid_loop Spec.Mapping_From Spec.Mapping_To].
  now rewrite (decode_formed [from; to] ltac:(auto) : Spec.WellFormed [_; _] = _).
Qed.

(** * Formulas *)

Definition same_literals (d e : Spec.Clause) := incl d e /\ incl e d.

Section Formula.
Variables (f : Spec.Formula) (cs : list clause) (width : Z).
Hypothesis narrow : width <= 2^31.
Hypothesis all_fit : forall slot, Forall (fits width) (get [] cs slot).
Hypothesis has_all : forall slot, get [] cs slot <> [] -> exists d, In d f /\
  same_literals d (map decode (get [] cs slot)).

(** The literals that an assignment of spec makes false, and the constant. *)
Definition falsified_by (a : Spec.Assignment) : partial := fun l => l = 0 \/ is_real l /\ In (decode (Lit_Not l)) a.

(** Nothing but the forced literal can remain of a unit, and something does. *)
Lemma stable_closed a : Propagation.stable f a -> closed (falsified_by a) cs.
Proof using narrow all_fit has_all.
  intros [is_consistent units]. rewrite SpecSound.Consistent_means in is_consistent. split.
  - intros l [->|[real listed]] [constant|[opposite clash]]; [easy|now destruct opposite as [[]]|destruct real; lia|].
    apply (is_consistent _ listed). now rewrite negate_decode.
  - intros slot forced member only.
    destruct (has_all slot) as (d & in_f & inside & _); [now destruct (get [] cs slot)|].
    assert (forall l, In l (get [] cs slot) -> is_real l) as real.
    { apply Forall_forall, (fits_wider _ _ _ (all_fit slot) narrow). }
    right. split; [auto using fits_Not|]. rewrite Not_Not. destruct (units d in_f) as [some unit]. apply unit.
    assert (forall n, In n (Spec.Remaining d a) -> n = decode forced) as remaining.
    { intros n [(l & <- & here)%inside%in_map_iff open]%Propagation.Remaining_means.
      rewrite negate_decode in open by auto.
      destruct (only l here) as [[->|[]]| ->]; [now destruct (real 0 here) as [[]]|easy..]. }
    pose proof (Propagation.Remaining_distinct d a) as distinct.
    destruct (Spec.Remaining d a) as [|n [|other more]]; [easy|f_equal; apply remaining, in_eq|].
    apply NoDup_cons_iff in distinct as [[] _]. left. now rewrite (remaining n), (remaining other) by (cbn; auto).
Qed.

(** If spec met no conflict, where it stopped would be closed. *)
Lemma RUP_decode lemma :
  (forall p : partial, p 0 -> closed p cs -> (forall l, is_real l -> In (decode l) lemma -> p l) -> Logic.False) ->
  Spec.RUP f lemma = true.
Proof using narrow all_fit has_all.
  intros none. apply not_false_is_true. intros (a & is_stable & assumed)%Propagation.not_RUP_stable.
  apply (none (falsified_by a)); [now left|now apply stable_closed|]. intros l real member. right. split; [easy|].
  apply assumed. rewrite SpecSound.Negation_means, <- negate_decode by easy. now apply in_map.
Qed.

Variables (barred : list bool) (c : clause).
Hypothesis fit : Forall (fits width) c.

Lemma lemma_false (p : partial) lemma : incl (map decode c) lemma ->
  (forall l, is_real l -> In (decode l) lemma -> p l) -> all_false p c.
Proof using narrow fit.
  intros part assumed l member. apply assumed; [|now apply part, in_map].
  now apply (fits_real narrow), (proj1 (Forall_forall _ _) fit).
Qed.

Section Witness.
Variables (w : list Mapping) (s : substitution).
Hypothesis sr : is_SR width barred cs c w s.
Notation decoded := (decode_witness w).

Lemma real_mappings : Forall (mapping_fits (2^31)) w.
Proof using narrow sr. apply (mappings_wider width); [apply sr|easy]. Qed.

Lemma image_in_table l : fits width l -> in_table (2^31) (image s l).
Proof using narrow sr.
  intros fit_l. destruct (Z.eq_dec (image s l) l) as [->|moves]; [unfold fits, in_table in *; lia|].
  destruct (SR_table _ _ _ _ _ _ sr) as (_ & _ & table). pose proof (proj1 (table l _ fit_l moves) eq_refl) as mapped.
  apply Exists_exists in mapped as (m & member & named).
  apply (proj1 (Forall_forall _ _) real_mappings) in member as [_ ?].
  destruct named as [[_ ->]|[_ ->]]; unfold in_table in *; now rewrite ?Not_Not.
Qed.

Lemma image_decode {d e l} : Spec.Satisfied d (trues w) = false -> incl (map decode e) d -> Forall (fits width) e ->
  In l e -> image s l = 0 \/ is_real (image s l) /\ In (decode (image s l)) (Spec.Image d decoded).
Proof using narrow sr.
  rewrite Forall_forall. intros unsatisfied part fit_e member. specialize (fit_e l member).
  apply (Image_decode (l := l) real_mappings unsatisfied);
    [now apply part, in_map|exact (fits_real narrow fit_e)|now apply image_in_table|].
  apply (tabulated_sends (width := width)); [apply sr|easy].
Qed.

Lemma image_RUP d e lemma : Spec.Satisfied d (trues w) = false -> incl (map decode e) d -> Forall (fits width) e ->
  (forall p, spares_images p s cs c -> ~ all_false p (map (image s) e)) ->
  incl (map decode c ++ Spec.Image d decoded) lemma -> Spec.RUP f lemma = true.
Proof using narrow all_fit has_all fit sr.
  intros unsatisfied part fit_e spared [has_lemma has_image]%incl_app_inv. apply RUP_decode.
  intros p zero is_closed assumed. apply (spared p); [apply sr; [easy..|exact (lemma_false p _ has_lemma assumed)]|].
  intros ? (l & <- & member)%in_map_iff. destruct (image_decode unsatisfied part fit_e member) as [->|[]]; auto.
Qed.

(** A clause of spec stands for one in a slot, or for an input that is yet to come. *)
Definition accounted (d : Spec.Clause) :=
  exists e, same_literals d (map decode e) /\ ((exists slot, e = get [] cs slot) \/ admissible barred e).

(** A clause that the witness does not make true, and that has no endangered literal, is within its image. *)
Lemma clause_passes d : accounted d ->
  Spec.within d (Spec.Image d decoded) || Spec.imageFollows f (map decode c) decoded d = true.
Proof using narrow all_fit has_all fit sr.
  intros (e & [inside part] & origin). unfold Spec.imageFollows.
  destruct (Spec.Satisfied d (trues w)) eqn:unsatisfied; [apply orb_true_r|]. apply orb_true_iff. rewrite within_iff.
  destruct origin as [[slot ->]|[real free]];
    [destruct (Z.eq_dec (dangers s (get [] cs slot)) 0) as [safe|endangered]|].
  - left. intros ? (l & <- & member)%inside%in_map_iff.
    destruct (proj1 (Forall_forall _ _) (all_fit slot) l member) as [? _].
    destruct (safe_literal s _ l safe member) as [same|same],
      (image_decode unsatisfied part (all_fit slot) member) as [|[[? _] listed]]; unfold Flat.True in *;
      [arith|now rewrite same in listed|arith..].
  - right. apply (image_RUP d _ _ unsatisfied part (all_fit slot)); [|apply incl_refl].
    intros p [_ covered]. now destruct (covered slot).
  - left. intros ? (l & <- & member)%inside%in_map_iff. apply (proj1 (Forall_forall _ _) real) in member as real_l.
    destruct (@Image_decode w d l l real_mappings unsatisfied) as [|[]];
      [now apply part, in_map|easy|unfold fits, in_table in *; lia| |destruct real_l; arith|easy].
    apply (unbarred_sends (SR_barred _ _ _ _ _ _ sr)), not_true_is_false. intros is_moved.
    apply not_true_iff_false in free as []. apply existsb_exists. eauto.
Qed.

Lemma SR_decode : Forall accounted f -> Spec.SR f (map decode c) decoded = true.
Proof using narrow all_fit has_all fit sr.
  rewrite Forall_forall. intros known. apply SR_holds; [apply (@Valid_decode width s); easy || apply sr| |].
  - unfold Spec.imageFollows. destruct (Spec.Satisfied _ _) eqn:unsatisfied; [easy|].
    apply (image_RUP _ c _ unsatisfied); [apply incl_refl|easy|now intros p []|apply incl_refl].
  - auto using clause_passes.
Qed.

(** A witness that moves nothing makes the lemma its own image. *)
Lemma identity_RUP : decoded = Spec.Witness_zero -> Spec.RUP f (map decode c) = true.
Proof using narrow all_fit has_all fit sr.
  intros nothing. apply (image_RUP (map decode c) c); rewrite ?nothing; [|apply incl_refl|easy|now intros p []|].
  - apply not_true_is_false. now intros (? & _ & [])%SpecSound.Satisfied_means.
  - apply incl_app; [apply incl_refl|]. rewrite SpecSound.Image_means, map_id. apply incl_filter.
Qed.

End Witness.

Theorem redundant_decode w : Forall accounted f -> redundant width barred cs c w ->
  Spec.Redundant f (map decode c) (decode_witness w) = true.
Proof using narrow all_fit has_all fit.
  intros known is_redundant. unfold Spec.Redundant. rewrite (decode_formed c (fits_wider _ _ _ fit narrow)).
  apply orb_true_iff. destruct is_redundant as [rup|(nonempty & s & sr)].
  { left. apply RUP_decode. intros p _ is_closed assumed.
    exact (rup p is_closed (lemma_false p _ (incl_refl _) assumed)). }
  pose proof (SR_decode _ _ sr known) as accepted. pose proof (identity_RUP _ _ sr) as identity.
  replace (Go.len (map decode c) >? 0) with true by now destruct c. destruct w as [|m w].
  - right. destruct c; [easy|exact accepted].
  - change (or_pivot (m :: w) c) with (m :: w) in *. destruct (decode_witness (m :: w)) as [[|] [|]]; auto.
Qed.

End Formula.
