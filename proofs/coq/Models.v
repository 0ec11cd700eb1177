(** A model that the checker accepts is a solution of its file. *)

From Lratify Require Import Code Spec Flat Theorems SpecSound Store Assignment Storing Getters Batch KernelSound CheckerSound.

(** * What a checker holds *)

Lemma loaded_rule calls : steps_are well_typed calls -> guarantees (run_checker calls Checker_zero) (fun c =>
  Checker_stage c = loaded -> exists v n f inputs, dimacs (file_of calls) v n f /\ checks c f inputs).
Proof.
  intros typed. rewrite (without_inputs calls _ []).
  step (reading_sound calls typed Checker_zero [] zero_reading) as [c inputs] sound.
  intros (v & n & f & both)%sound. now exists v, n, f, inputs.
Qed.

(** Neither 0 nor the least int32, which are their own negations. *)
Definition proper_literals (f : Formula) := forall l, In l (concat f) -> 0 < Z.abs l < 2^31.

Definition shows (c : Checker) (cs : list clause) :=
  gives (Checker_Slots c) (Checker_Size c) (Checker_Literal c) cs /\ Go.len cs < 2^32.

Lemma valid_shows {c cs budget used} : valid (Checker_kernel c) cs budget used -> shows c cs.
Proof. intros is_valid. split; [exact (checker_gives is_valid)|apply is_valid]. Qed.

Lemma holds_file calls : steps_are well_typed calls -> guarantees (run_checker calls Checker_zero) (fun c =>
  Checker_HoldsFile c = true -> exists v n f, dimacs (file_of calls) v n f /\ shows c (encoded f) /\ proper_literals f).
Proof.
  intros typed. last_step loaded_rule as c after. intros [late%Z.eqb_eq unchanged%negb_true_iff]%andb_prop.
  destruct (after late) as (v & n & f & inputs & grammar & cs & budget & is_valid & _ & _ & same).
  rewrite (same unchanged) in is_valid. exists v, n, f. split; [easy|]. split; [exact (valid_shows is_valid)|].
  intros l (clause & in_f & in_clause)%in_concat. destruct (In_get [] _ _ (in_map (map encode) _ _ in_f)) as [slot at_slot].
  destruct is_valid as [[_ width fit _ _ _] _ _]. specialize (fit slot). unfold Lit in *.
  rewrite at_slot, Forall_forall in fit. destruct (fit _ (in_map encode _ _ in_clause)) as [inside _].
  unfold encode in inside. destruct (Z.ltb_spec l 0); lia.
Qed.

(** * Solutions *)

Lemma solution_of (m : Literal -> bool) f : proper_literals f -> (forall l, 0 < l -> m l && m (- l) = false) ->
  (forall clause, In clause f -> exists l, In l clause /\ m l = true) -> Solution f (filter m (concat f)) = true.
Proof.
  intros proper opposite satisfied. apply spec_means. split.
  - intros l [size%proper true_l]%filter_In [_ true_not]%filter_In. unfold Go.negate32 in true_not.
    destruct (Z.eqb_spec (Z.abs l) (2^31)); [lia|]. destruct (Z.ltb_spec 0 l) as [positive%opposite|].
    + now rewrite true_l, true_not in positive.
    + specialize (opposite (- l) ltac:(lia)). now rewrite Z.opp_involutive, true_l, true_not in opposite.
  - intros clause in_f. destruct (satisfied _ in_f) as (l & member & true_l). exists l. split; [easy|].
    apply filter_In. split; [|easy]. apply in_concat. eauto.
Qed.

Lemma land_sign l : Z.land l 1 = Z.b2z (Z.odd l).
Proof. rewrite (Z.land_ones l 1 ltac:(easy) : Z.land l 1 = l mod 2), Zmod_odd. now destruct (Z.odd l). Qed.

Lemma encode_parts l : Z.div2 (encode l) = Z.abs l /\ Z.odd (encode l) = (l <? 0).
Proof. pose proof (Z.div2_odd (encode l)) as parts. unfold encode in *. destruct (Z.ltb_spec l 0), (Z.odd _); cbn in parts; lia. Qed.

Lemma item_get xs i : 0 <= i -> Go.item xs i = get 0 xs i.
Proof. unfold get. now destruct (Z.ltb_spec i 0); [lia|]. Qed.

(** * The code *)

Lemma isTrue_rule l signs : guarantees (isTrue (encode l) signs) (fun found => found = true -> makes_true signs l = true).
Proof.
  unfold isTrue, makes_true. rewrite <- Z.div2_spec, land_sign. destruct (encode_parts l) as [-> ->].
  do 2 (test; [easy|]). rewrite (index_ok 0) by lia. destruct (Z.ltb_spec l 0); rewrite item_get by lia.
  - rewrite Z.abs_neq by lia. now cbn.
  - rewrite Z.abs_eq by lia. change (Z.b2z false =? 1) with false. cbn. lia.
Qed.

Lemma satisfied_rule c f slot signs : shows c (encoded f) -> 0 <= slot ->
  guarantees (Checker_satisfied c slot signs) (fun found =>
    found = true -> exists l, In l (get [] f slot) /\ makes_true signs l = true).
Proof.
  intros [[_ getters] _] natural. unfold Checker_satisfied. rewrite (proj1 (getters slot 0 natural)), bind_Ok.
  assert (get [] (encoded f) slot = map encode (get [] f slot)) as at_slot
    by (unfold get; destruct (slot <? 0); [easy|apply (map_nth (map encode) f [])]).
  destruct (below_from _ (len_nonneg (get [] (encoded f) slot))) as [first range].
  induction range as [|i todo inside _ IH]; cbn [Checker_satisfied_loop]; [easy|].
  rewrite (proj2 (getters slot i natural)), bind_Ok. apply (get_inside (-1)) in inside.
  unfold Lit, Clause, Literal in *. rewrite at_slot in inside |- *.
  apply in_map_iff in inside as (l & <- & member). step isTrue_rule as [] true_l; [|exact IH]. intros _. eauto.
Qed.

Lemma Solves_loop_rule c f signs first todo : shows c (encoded f) -> counts (Go.len f) first todo ->
  guarantees (Checker_Solves_loop todo c signs) (fun '(solved, _) => solved = true ->
    forall slot, first <= slot < Go.len f -> exists l, In l (get [] f slot) /\ makes_true signs l = true).
Proof.
  intros shown. pose proof (proj2 shown) as few. rewrite len_encoded in few. unfold Clause in *.
  induction 1 as [|i todo inside _ IH]; cbn [Checker_Solves_loop]; [cbn; lia|]. rewrite uint32_exact by lia.
  step satisfied_rule as [] found; [|easy]. last_step IH as [solved culprit] later.
  intros all slot within. destruct (Z.eq_dec slot i) as [->|]; [auto|apply (later all); lia].
Qed.

Theorem models_sound : Models_sound.
Proof.
  intros calls signs typed. last_step holds_file as c file. unfold Checker_Solves.
  destruct (Checker_HoldsFile c); [|easy]. destruct (file eq_refl) as (v & n & f & grammar & shown & proper).
  rewrite (proj1 (proj1 shown)), len_encoded.
  last_step (Solves_loop_rule c f signs _ _ shown (below_counts _ (len_nonneg f))) as [solved culprit] each.
  intros all. exists v, n, f. split; [easy|]. apply solution_of; [easy| |].
  - intros l positive. unfold makes_true. rewrite Z.opp_involutive. destruct (Z.ltb_spec l 0), (Z.ltb_spec (- l) 0); lia.
  - intros clause (slot & inside & <-)%(In_inside []). now apply each.
Qed.
