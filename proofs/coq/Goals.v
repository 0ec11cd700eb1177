(** A goal that the checker accepts has a solution if the checker's file does. *)

From Lratify Require Import Code Spec Flat Theorems Store Assignment Cases Getters Batch KernelSound CheckerSound Models.

(** * Matching clauses *)

Lemma corresponds_rule wanted found numbers : guarantees (corresponds wanted found numbers) (fun same =>
  same = true -> wanted <> -1 /\ found <> -1 /\ renumber numbers wanted = found).
Proof.
  unfold corresponds, renumber. rewrite <- !Z.div2_spec, !land_sign. do 2 (test; [easy|]). test as [signs|]; [|easy].
  pose proof (Z.div2_odd wanted). pose proof (Z.div2_odd found).
  assert (0 <= Z.div2 wanted) by now apply Z.div2_nonneg. rewrite item_get by easy.
  destruct (Z.ltb_spec (Z.div2 wanted) (Go.len numbers)).
  - rewrite (index_ok 0) by lia. destruct (get 0 numbers _); cbn - [Z.div2]; [change (0 =? 0) with true|..];
      try change (Z.pos p =? 0) with false; try change (Z.neg p =? 0) with false; cbn - [Z.div2]; lia.
  - rewrite get_outside by lia. cbn - [Z.div2]. lia.
Qed.

Section Matching.
Context {c goal : Checker} {cs gs : list clause} (c_shows : shows c cs) (goal_shows : shows goal gs).
Context (numbers : list Z).

Let Size_c slot (natural : 0 <= slot) := proj1 (proj2 (proj1 c_shows) slot 0 natural).
Let Size_goal slot (natural : 0 <= slot) := proj1 (proj2 (proj1 goal_shows) slot 0 natural).
Let Literal_c slot i (natural : 0 <= slot) := proj2 (proj2 (proj1 c_shows) slot i natural).
Let Literal_goal slot i (natural : 0 <= slot) := proj2 (proj2 (proj1 goal_shows) slot i natural).

Lemma slotHasClause_rule slot wanted places : 0 <= slot -> 0 <= wanted -> Go.len (get [] gs wanted) <= Go.len places ->
  guarantees (Checker_slotHasClause c slot goal wanted numbers places) (fun all =>
    all = true -> incl (map (renumber numbers) (get [] gs wanted)) (get [] cs slot)).
Proof.
  intros natural natural' enough. unfold Checker_slotHasClause. rewrite (Size_goal _ natural'), bind_Ok.
  apply (guarantees_weaken (P := fun all => all = true -> forall i, 0 <= i < Go.len (get [] gs wanted) ->
    In (renumber numbers (get (-1) (get [] gs wanted) i)) (get [] cs slot))).
  2: { intros all each found l (old & <- & (i & inside & <-)%(In_inside (-1)))%in_map_iff. now apply each. }
  generalize (below_counts _ (len_nonneg (get [] gs wanted))). generalize 0 at 1 2 as first. intros first.
  induction 1 as [|i todo inside _ IH]; cbn [Checker_slotHasClause_loop]; [cbn; arith|].
  rewrite (Literal_goal _ _ natural'), (index_ok 0), !bind_Ok, (Literal_c _ _ natural), bind_Ok by arith.
  step corresponds_rule as [] same; [|easy]. destruct (same eq_refl) as (_ & present & equal).
  last_step IH as all later. intros found j within.
  destruct (Z.eq_dec j i) as [->|]; [|apply (later found); arith]. unfold Lit in *. rewrite equal. now apply get_In.
Qed.

Lemma clauseHasSlot_rule slot wanted places : 0 <= slot -> 0 <= wanted -> Go.len (get [] cs slot) <= Go.len places ->
  guarantees (Checker_clauseHasSlot c slot goal wanted numbers places) (fun all =>
    all = true -> incl (get [] cs slot) (map (renumber numbers) (get [] gs wanted))).
Proof.
  intros natural natural' enough. unfold Checker_clauseHasSlot. rewrite (Size_c _ natural), bind_Ok.
  apply (guarantees_weaken (P := fun all => all = true -> forall i, 0 <= i < Go.len (get [] cs slot) ->
    In (get (-1) (get [] cs slot) i) (map (renumber numbers) (get [] gs wanted)))).
  2: { intros all each found l (i & inside & <-)%(In_inside (-1)). now apply each. }
  generalize (below_counts _ (len_nonneg (get [] cs slot))). generalize 0 at 1 2 as first. intros first.
  induction 1 as [|i todo inside _ IH]; cbn [Checker_clauseHasSlot_loop]; [cbn; arith|].
  rewrite (index_ok 0), bind_Ok, (Literal_goal _ _ natural'), (Literal_c _ _ natural), !bind_Ok by arith.
  step corresponds_rule as [] same; [|easy]. destruct (same eq_refl) as (present & _ & equal).
  last_step IH as all later. intros found j within.
  destruct (Z.eq_dec j i) as [->|]; [|apply (later found); arith]. unfold Lit in *. rewrite <- equal. now apply in_map, get_In.
Qed.

Lemma matches_rule slot wanted places : 0 <= slot -> 0 <= wanted ->
  guarantees (Checker_matches c slot goal wanted numbers places) (fun same =>
    same = true -> has_clause c numbers (get [] gs wanted)).
Proof.
  intros natural natural'. unfold Checker_matches. rewrite (Size_goal _ natural'), (Size_c _ natural), !bind_Ok.
  pose proof (len_nonneg (get [] gs wanted)). test as [|occupied]; [easy|]. test; [easy|].
  rewrite from_ok, !bind_Ok by arith. test; [|easy].
  step slotHasClause_rule as [] forward; [|easy]. step clauseHasSlot_rule as [] backward; [|easy].
  intros _. exists (get [] cs slot). rewrite len_empty in occupied. unfold checker_clauses.
  rewrite (gives_shown (proj1 c_shows)). split; [now apply get_In|]. split; [easy|].
  split; [now apply backward|now apply forward].
Qed.

Lemma Derives_loop_rule slots places first todo :
  Forall is_slot slots -> Go.len slots = Go.len gs -> Go.len places = Go.len gs -> counts (Go.len gs) first todo ->
  guarantees (Checker_Derives_loop todo c goal numbers slots places) (fun all =>
    all = true -> forall i, first <= i < Go.len gs -> has_clause c numbers (get [] gs i)).
Proof.
  intros typed ? ?. pose proof (proj2 goal_shows). rewrite Forall_forall in typed.
  induction 1 as [|i todo inside _ IH]; cbn [Checker_Derives_loop]; [cbn; lia|].
  rewrite (index_ok 0), (index_ok []), !bind_Ok, uint32_exact by arith.
  pose proof (typed _ (get_inside 0 slots i ltac:(arith))).
  step matches_rule as [] found; [|easy]. last_step IH as all later.
  intros derived j within. destruct (Z.eq_dec j i) as [->|]; [auto|apply (later derived); lia].
Qed.
End Matching.

(** * Solutions carry over *)

(** Each variable takes the value of its new number. *)
Definition renumbered (v : Z -> bool) (numbers : list Z) (variable : Z) :=
  v match Go.item numbers variable with 0 => variable | number => number end.

Lemma holds_renumbered v numbers l : holds (renumbered v numbers) l = holds v (renumber numbers l).
Proof.
  assert (forall n, Z.div2 (2 * n + Z.b2z (Z.odd l)) = n /\ Z.odd (2 * n + Z.b2z (Z.odd l)) = Z.odd l) as parts.
  { intros n. pose proof (Z.div2_odd (2 * n + Z.b2z (Z.odd l))) as halves.
    destruct (Z.odd l), (Z.odd (2 * n + _)); cbn [Z.b2z] in *; lia. }
  unfold holds, renumbered, renumber. destruct (Go.item numbers _) as [|p|p]; [easy|..].
  - now destruct (parts (Z.pos p)) as [-> ->].
  - now destruct (parts (Z.neg p)) as [-> ->].
Qed.

Lemma satisfiable_has_solution g : proper_literals g -> satisfiable (encoded g) -> exists_solution g.
Proof.
  intros proper [v satisfied]. eexists. apply (solution_of (fun l => holds v (encode l))); [easy| |].
  - intros l positive. unfold holds. destruct (encode_parts l) as [-> ->], (encode_parts (- l)) as [-> ->].
    rewrite Z.abs_opp. destruct (Z.ltb_spec l 0), (Z.ltb_spec (- l) 0); lia.
  - rewrite Forall_map, Forall_forall in satisfied.
    intros clause (code & (l & <- & member)%in_map_iff & true_l)%satisfied%existsb_exists. eauto.
Qed.

Lemma carries_over c cs numbers v gs : shows c cs -> models v cs -> Forall (has_clause c numbers) gs -> satisfiable gs.
Proof.
  intros [shown _] model present. exists (renumbered v numbers). revert present. apply Forall_impl.
  unfold has_clause, checker_clauses. rewrite (gives_shown shown).
  intros clause (other & (slot & <-)%(In_get []) & (l & member & true_l)%model%existsb_exists & same).
  apply same, in_map_iff in member as (old & <- & member). apply existsb_exists. exists old. now rewrite holds_renumbered.
Qed.

Theorem goals_sound : Goals_sound.
Proof.
  intros calls goal_calls numbers slots places typed goal_typed slots_typed.
  last_step (loaded_rule calls) as c after. last_step (holds_file goal_calls) as goal file.
  unfold Checker_Derives, Checker_Refuted. test as [late|]; [|easy].
  destruct (after late) as (v & n & f & inputs & grammar & cs & budget & is_valid & stands & none & _).
  destruct (Checker_extended c); [easy|]. rewrite (none eq_refl), app_nil_r in stands. cbn [orb]. test as [|unstaged]; [easy|].
  destruct (Checker_HoldsFile goal); [|easy]. destruct (file eq_refl) as (v' & n' & g & grammar' & goal_shows & proper).
  cbn [negb]. destruct (Kernel_Refuted _) eqn:refuted.
  { intros _. exists v, n, f, v', n', g. do 2 (split; [easy|]). split; [now left|].
    intros solvable%solution_satisfies. now destruct (refuted_unsatisfiable _ _ _ stands refuted). }
  rewrite (proj1 (proj1 goal_shows)). do 2 (test; [|easy]).
  last_step (Derives_loop_rule (valid_shows is_valid) goal_shows numbers slots places _ _ slots_typed
    ltac:(easy) ltac:(easy) (below_counts _ (len_nonneg _))) as derived each.
  intros all. assert (Forall (has_clause c numbers) (encoded g)) as present.
  { apply Forall_forall. intros clause (i & inside & <-)%(In_inside []). now apply each. }
  exists v, n, f, v', n', g. do 2 (split; [easy|]). split; [now right|].
  intros [w (w' & solution & _)%stands]%solution_satisfies. apply (solves_all w' is_valid) in solution as [_ model].
  - exact (satisfiable_has_solution g proper (carries_over _ _ _ _ _ (valid_shows is_valid) model present)).
  - apply len_empty. unfold Kernel_Staged in unstaged. pose proof (len_nonneg (Kernel_staged (Checker_kernel c))). lia.
Qed.
