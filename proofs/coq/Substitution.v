(** The witness as a table: what it does to a valuation, and how many literals it endangers. *)

From Lratify Require Import Code Flat Theorems Assignment.

Notation images := substitution_images.
Notation image s := (@get Lit 0 (images s)).
Notation source := Mapping_From.
Notation target := Mapping_To.

(** * The invariants *)

(** The table has a place for all that the mapping names, and its source is no constant. *)
Definition mapping_fits (width : Z) (m : Mapping) := fits width (source m) /\ in_table width (target m).

Lemma mappings_wider width wider w : Forall (mapping_fits width) w -> width <= wider -> Forall (mapping_fits wider) w.
Proof. intros all ?. revert all. apply Forall_impl. unfold mapping_fits, fits, in_table. lia. Qed.

(** Only the variables of the witness may have moved. Between lemmas, it is empty. *)
Definition moves_only (s : substitution) (w : list Mapping) := forall l, 0 <= l < Go.len (images s) ->
  image s l = l \/ Exists (fun m => l = source m \/ l = Lit_Not (source m)) w.

Lemma unmoved {s} l : moves_only s [] -> 0 <= l < Go.len (images s) -> image s l = l.
Proof. now intros still [|[]%Exists_nil]%still. Qed.

(** A literal and its negation have opposite images. *)
Definition lawful (width : Z) (s : substitution) := Go.len (images s) = width /\
  forall l, fits width l -> in_table width (image s l) /\ image s (Lit_Not l) = Lit_Not (image s l).

Lemma unmoved_lawful s : moves_only s [] -> lawful (Go.len (images s)) s.
Proof. intros still. split; [easy|]. intros l [? ?]. rewrite !unmoved by (easy || lia). unfold in_table. lia. Qed.

(** * Valuations *)

(** The valuation that applies the witness first, and then asks [v]. *)
Definition compose (v : Z -> bool) (s : substitution) (variable : Z) := holds v (image s (2 * variable)).

Lemma holds_compose v {width s} l : lawful width s -> fits width l -> holds (compose v s) l = holds v (image s l).
Proof.
  intros [_ laws] [_ opposite]%laws. unfold holds at 1, compose. pose proof (Z.div2_odd l). pose proof (Not_means l).
  destruct (Z.odd l); cbn [Z.b2z] in *.
  - replace (2 * Z.div2 l) with (Lit_Not l) by arith. now rewrite opposite, holds_Not, xorb_true_r, negb_involutive.
  - replace (2 * Z.div2 l) with l by arith. apply xorb_false_r.
Qed.

Lemma satisfies_image v {width s} c : lawful width s -> Forall (fits width) c ->
  satisfies v (map (image s) c) -> satisfies (compose v s) c.
Proof.
  rewrite Forall_forall. intros laws fit (? & (l & <- & member)%in_map_iff & true_image)%existsb_exists.
  apply existsb_exists. exists l. now rewrite (holds_compose v l laws) by auto.
Qed.

(** * Counting literals *)

Definition times (l : Lit) (c : list Lit) := Go.sum (fun other => if other =? l then 1 else 0) c.

Lemma times_bounds l c : 0 <= times l c <= Go.len c.
Proof. rewrite <- (Z.mul_1_l (Go.len c)). apply sum_bounds. intros other _. now destruct (_ =? _). Qed.

Lemma times_nonneg l c : 0 <= times l c.
Proof. apply times_bounds. Qed.

(** How many of the clause's literals are endangered. *)
Definition danger (s : substitution) (l : Lit) := if endangers l (image s l) then 1 else 0.
Definition dangers (s : substitution) (c : list Lit) := Go.sum (danger s) c.

Lemma danger_bounds s l : 0 <= danger s l <= 1.
Proof. unfold danger. now destruct (endangers _ _). Qed.

Lemma dangers_bounds s c : 0 <= dangers s c <= Go.len c.
Proof. rewrite <- (Z.mul_1_l (Go.len c)). apply sum_bounds. intros l _. apply danger_bounds. Qed.

Lemma dangers_nonneg s c : 0 <= dangers s c.
Proof. apply dangers_bounds. Qed.

(** A true literal that is not endangered is sent to itself or to True. *)
Lemma safe_clause v s c : v 0 = false -> dangers s c = 0 -> satisfies v c -> satisfies v (map (image s) c).
Proof.
  intros zero none (l & member & true_l)%existsb_exists. apply existsb_exists. exists (image s l).
  split; [now apply in_map|]. apply (sum_member (danger s)) in member; [|intros; apply danger_bounds].
  fold (dangers s c) in member. unfold danger, endangers in member.
  destruct (Z.eqb_spec (image s l) l) as [->|]; [easy|].
  destruct (Z.eqb_spec (image s l) Flat.True) as [->|]; [|cbn in member; lia]. unfold holds. cbn. now rewrite zero.
Qed.

Lemma unmoved_safe s c : moves_only s [] -> Forall (fits (Go.len (images s))) c -> dangers s c = 0.
Proof.
  intros still. unfold dangers. induction 1 as [|l c [? _] _ IH]; [easy|]. rewrite sum_cons, IH.
  unfold danger, endangers. now rewrite unmoved, Z.eqb_refl by (easy || lia).
Qed.

(** How often the literals that one mapping endangers stand in [c]. *)
Definition endangered_by (c : list Lit) (m : Mapping) :=
  (if endangers (source m) (target m) then times (source m) c else 0) +
  (if endangers (Lit_Not (source m)) (Lit_Not (target m)) then times (Lit_Not (source m)) c else 0).

(** * The methods *)

Lemma substitution_widen_rule s width : moves_only s [] -> Go.len (images s) <= width <= 2^31 ->
  moves_only (substitution_widen s width) [] /\ Go.len (images (substitution_widen s width)) = width.
Proof.
  intros still range. unfold substitution_widen. pose proof (len_nonneg (images s)). unwrap.
  set (first := Go.len (images s)) in *.
  enough (forall i todo, counts (width - first) i todo -> forall s, moves_only s [] -> Go.len (images s) = first + i ->
    moves_only (substitution_widen_loop todo s) [] /\ Go.len (images (substitution_widen_loop todo s)) = width) as loop
    by (apply (loop 0); [apply below_counts|easy|]; lia).
  induction 1 as [|i todo ? _ IH]; intros t still_t size; cbn [substitution_widen_loop]; [split; [easy|lia]|].
  unwrap. apply IH; [intros l|]; project; rewrite len_last; [|lia]. intros ?. left. rewrite get_last.
  destruct (Z.eqb_spec l (Go.len (images t))); [easy|apply unmoved; [easy|lia]].
Qed.

(** [s] with both literals of one variable sent elsewhere. *)
Definition moved (s : substitution) (l to : Lit) :=
  Build_substitution (put (put (images s) l to) (Lit_Not l) (Lit_Not to)).

Lemma moved_means s l to : fits (Go.len (images s)) l -> Go.len (images (moved s l to)) = Go.len (images s) /\
  forall other, image (moved s l to) other =
    if other =? Lit_Not l then Lit_Not to else if other =? l then to else image s other.
Proof.
  intros [? ?]. unfold moved. project. split; [now rewrite !len_put by in_bounds|]. intros other.
  now rewrite !get_put by in_bounds.
Qed.

Lemma moved_lawful {width s} m : lawful width s -> mapping_fits width m -> lawful width (moved s (source m) (target m)).
Proof.
  intros [<- laws] [fit [? ?]]. destruct (moved_means s _ (target m) fit) as [size means]. split; [easy|].
  intros l [? ?]%laws. rewrite !means. pose proof (Not_differs (source m)). pose proof Not_Not as twice.
  destruct (Z.eqb_spec l (Lit_Not (source m))), (Z.eqb_spec l (source m)),
    (Z.eqb_spec (Lit_Not l) (Lit_Not (source m))), (Z.eqb_spec (Lit_Not l) (source m));
    try congruence; unfold in_table; now rewrite ?twice.
Qed.

(** The variable was in no danger before, and no other changes. *)
Lemma moved_dangers {width s} m c : lawful width s -> fits width (source m) -> image s (source m) = source m ->
  dangers (moved s (source m) (target m)) c = dangers s c + endangered_by c m.
Proof.
  intros [<- laws] fit fresh. destruct (moved_means s _ (target m) fit) as [_ means].
  destruct (laws _ fit) as [_ opposite]. rewrite fresh in opposite. pose proof (Not_differs (source m)).
  assert (forall l, endangers l l = false) as harmless by (intros l; unfold endangers; now rewrite Z.eqb_refl).
  unfold dangers, endangered_by, times. induction c as [|l c IH]; [now do 2 destruct (endangers _ _)|].
  rewrite !sum_cons, IH. unfold danger at 1 3. rewrite means. clear IH means laws.
  destruct (Z.eqb_spec l (Lit_Not (source m))), (Z.eqb_spec l (source m)); [congruence|subst l..|];
    rewrite ?fresh, ?opposite, ?harmless; destruct (endangers (source m) _), (endangers (Lit_Not _) _); lia.
Qed.

(** As no variable moves twice, each endangered literal is so by just one mapping. *)
Lemma enter_rule width w : Forall (mapping_fits width) w -> forall s earlier, lawful width s -> moves_only s earlier ->
  guarantees (substitution_enter s w) (fun '(s', entered) => lawful width s' /\ moves_only s' (earlier ++ w) /\
    (entered = true -> forall c, dangers s' c = dangers s c + Go.sum (endangered_by c) w)).
Proof.
  unfold substitution_enter.
  induction 1 as [|m w fit _ IH]; intros s earlier laws still; cbn [substitution_enter_loop].
  { rewrite app_nil_r. do 2 (split; [easy|]). intros _ c. symmetry. apply Z.add_0_r. }
  pose proof laws as [size _]. pose proof fit as [fit_source _]. pose proof fit_source as [? ?]. run.
  test as [fresh|]. 2: { split; [easy|]. split; [|easy]. intros l [|]%still; [now left|right; apply Exists_app; auto]. }
  run. eapply guarantees_weaken; [apply (IH _ (earlier ++ [m]) (moved_lawful m laws fit))|].
  - rewrite <- size in fit_source. intros l. destruct (moved_means s _ (target m) fit_source) as [-> ->].
    rewrite Exists_app, Exists_cons. intros ?%still. destruct (Z.eqb_spec l (Lit_Not (source m))); [auto|].
    destruct (Z.eqb_spec l (source m)); tauto.
  - intros [s' entered]. rewrite <- app_assoc. intros (? & ? & counted). do 2 (split; [easy|]). intros yes c.
    rewrite (counted yes), (moved_dangers m c laws), sum_cons by easy. lia.
Qed.

Lemma undo_rule width w : Forall (mapping_fits width) w -> forall s, Go.len (images s) = width -> moves_only s w ->
  guarantees (substitution_undo s w) (fun s' => moves_only s' [] /\ Go.len (images s') = width).
Proof.
  unfold substitution_undo.
  induction 1 as [|m w [fit _] _ IH]; intros s size still; cbn [substitution_undo_loop]; [easy|].
  rewrite <- size in fit. destruct (moved_means s _ (source m) fit) as [same means]. destruct fit. run.
  apply (IH (moved s (source m) (source m))); [congruence|]. intros l. rewrite same, means. intros before%still.
  rewrite Exists_cons in before. destruct (Z.eqb_spec l (Lit_Not (source m))); [auto|].
  destruct (Z.eqb_spec l (source m)); [auto|tauto].
Qed.

(** The running count never passes the clause's length. *)
Lemma endangered_ok s c : Forall (fits (Go.len (images s))) c -> Go.len c <= MaxSize ->
  substitution_endangered s c = Ok (dangers s c).
Proof.
  intros all_fit. enough (forall found, 0 <= found -> found + Go.len c <= MaxSize ->
    substitution_endangered_loop c s found = Ok (found + dangers s c)) as loop by now apply (loop 0).
  unfold dangers. induction all_fit as [|l c [? _] _ IH]; intros found; cbn [substitution_endangered_loop].
  { intros. f_equal. symmetry. apply Z.add_0_r. }
  rewrite len_cons, sum_cons, (@index_ok Lit 0), bind_Ok by lia. pose proof (len_nonneg c). intros. unfold danger at 1.
  destruct (endangers _ _); unwrap; rewrite IH by arith; f_equal; lia.
Qed.
