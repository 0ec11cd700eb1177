(** The witness as a table: what it does to a valuation, and how many literals it endangers. *)

From Lratify Require Import Code Flat Theorems Assignment.

Notation images := substitution_images.
Notation image s := (image_in (images s)).
Notation source := Mapping_From.
Notation target := Mapping_To.

(** * The invariants *)

(** The table has a place for all that the mapping names, and its source is no constant. *)
Definition mapping_fits (width : Z) (m : Mapping) := fits width (source m) /\ in_table width (target m).

Lemma mappings_wider width wider w : Forall (mapping_fits width) w -> width <= wider -> Forall (mapping_fits wider) w.
Proof. intros all ?. revert all. apply Forall_impl. unfold mapping_fits, fits, in_table. lia. Qed.

(** The table has a place for each variable whose literals are below the width. *)
Definition spans (width : Z) (s : substitution) := 2 * Go.len (images s) <= width < 2 * Go.len (images s) + 2.

Lemma spanned {width s l} : spans width s -> fits width l -> 0 <= Z.div2 l < Go.len (images s).
Proof. unfold spans. intros ? ?%fits_variable. lia. Qed.

(** Only the variables of the witness may have moved. Between lemmas, it is empty. *)
Definition moves_only (s : substitution) (w : list Mapping) := forall l, 0 <= Z.div2 l < Go.len (images s) ->
  image s l = l \/ Exists (fun m => l = source m \/ l = Lit_Not (source m)) w.

Lemma unmoved {s} l : moves_only s [] -> 0 <= Z.div2 l < Go.len (images s) -> image s l = l.
Proof. now intros still [|[]%Exists_nil]%still. Qed.

(** A literal and its negation have opposite images. *)
Lemma image_Not s l : image s (Lit_Not l) = Lit_Not (image s l).
Proof.
  unfold image_in, signed. rewrite Not_same_variable, Not_other_sign. destruct (Z.odd l); now rewrite ?Not_Not.
Qed.

(** The images are below the width too. *)
Definition lawful (width : Z) (s : substitution) :=
  spans width s /\ forall l, fits width l -> in_table width (image s l).

Lemma unmoved_lawful {width s} : spans width s -> moves_only s [] -> lawful width s.
Proof.
  intros size still. split; [easy|]. intros l fit. rewrite (unmoved l still (spanned size fit)).
  unfold fits, in_table in *. lia.
Qed.

(** Some mapping of the witness sends [l] to [x]. *)
Definition maps (w : list Mapping) (l x : Lit) :=
  Exists (fun m => l = source m /\ x = target m \/ l = Lit_Not (source m) /\ x = Lit_Not (target m)) w.

(** The table is the witness, less the mappings that send a literal to itself. *)
Definition tabulates (width : Z) (s : substitution) (w : list Mapping) :=
  forall l x, fits width l -> x <> l -> image s l = x <-> maps w l x.

(** * Valuations *)

(** The valuation that applies the witness first, and then asks [v]. *)
Definition compose (v : Z -> bool) (s : substitution) (variable : Z) := holds v (image s (2 * variable)).

Lemma holds_compose v s l : holds (compose v s) l = holds v (image s l).
Proof.
  unfold holds at 1, compose. pose proof (Z.div2_odd l). pose proof (Not_means l).
  destruct (Z.odd l); cbn [Z.b2z] in *.
  - replace (2 * Z.div2 l) with (Lit_Not l) by arith. now rewrite image_Not, holds_Not, xorb_true_r, negb_involutive.
  - replace (2 * Z.div2 l) with l by arith. apply xorb_false_r.
Qed.

Lemma satisfies_image v s c : satisfies v (map (image s) c) -> satisfies (compose v s) c.
Proof.
  intros (? & (l & <- & member)%in_map_iff & true_image)%existsb_exists.
  apply existsb_exists. exists l. now rewrite holds_compose.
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

(** A literal that is not endangered is sent to itself or to True. *)
Lemma safe_literal s c l : dangers s c = 0 -> In l c -> image s l = l \/ image s l = Flat.True.
Proof.
  intros none member. apply (sum_member (danger s)) in member; [|intros; apply danger_bounds].
  fold (dangers s c) in member. unfold danger, endangers in member.
  destruct (Z.eqb_spec (image s l) l), (Z.eqb_spec (image s l) Flat.True); auto. cbn in member. lia.
Qed.

Lemma safe_clause v s c : v 0 = false -> dangers s c = 0 -> satisfies v c -> satisfies v (map (image s) c).
Proof.
  intros zero none (l & member & true_l)%existsb_exists. apply existsb_exists. exists (image s l).
  split; [now apply in_map|]. destruct (safe_literal s c l none member) as [->| ->]; [easy|].
  unfold holds. cbn. now rewrite zero.
Qed.

Lemma unmoved_safe {width s} c : spans width s -> moves_only s [] -> Forall (fits width) c -> dangers s c = 0.
Proof.
  intros size still. unfold dangers. induction 1 as [|l c fit _ IH]; [easy|]. rewrite sum_cons, IH.
  unfold danger, endangers. now rewrite (unmoved l still (spanned size fit)), Z.eqb_refl.
Qed.

(** How often the literals that one mapping endangers stand in [c]. *)
Definition endangered_by (c : list Lit) (m : Mapping) :=
  (if endangers (source m) (target m) then times (source m) c else 0) +
  (if endangers (Lit_Not (source m)) (Lit_Not (target m)) then times (Lit_Not (source m)) c else 0).

(** * The methods *)

Lemma own_image l : signed l (2 * Z.div2 l) = l.
Proof.
  unfold signed. rewrite Not_means, Z.odd_mul. pose proof (Z.div2_odd l). destruct (Z.odd l); cbn in *; arith.
Qed.

Lemma substitution_widen_rule s width : moves_only s [] -> 2 * Go.len (images s) <= width <= 2^31 ->
  guarantees (substitution_widen s width) (fun s' => moves_only s' [] /\ spans width s').
Proof.
  intros still range. unfold substitution_widen, spans. rewrite <- Z.div2_spec. pose proof (len_nonneg (images s)).
  pose proof (half_bounds width).
  set (variables := Z.div2 width) in *. set (known := Go.len (images s)) in *. cbn zeta.
  test; [split; [easy|fold known; lia]|]. run.
  match goal with |- guarantees _ ?Q => enough (forall i todo, counts (variables - known) i todo ->
    forall t, Go.len (images t) = variables -> (forall l, 0 <= Z.div2 l < known + i -> image t l = l) ->
    guarantees (substitution_widen_loop todo t known) Q) as loop end.
  { apply (loop 0); project; [apply below_counts; lia|rewrite len_app, len_repeat; arith|].
    intros l ?. unfold image_in. rewrite (@get_padded Lit 0). apply unmoved; [easy|fold known; lia]. }
  clearbody variables known. induction 1 as [|i todo ? _ IH]; intros t size done; cbn [substitution_widen_loop].
  { split; [|lia]. intros l ?. left. apply done. lia. }
  run. apply IH; project; [rewrite len_put; arith|]. intros l ?. unfold image_in. rewrite get_put by arith.
  destruct (Z.eqb_spec (Z.div2 l) (known + i)) as [<-|]; [apply own_image|apply done; lia].
Qed.

(** [s] with both literals of one variable sent elsewhere. *)
Definition moved (s : substitution) (l to : Lit) := Build_substitution (put (images s) (Z.div2 l) (signed l to)).

Lemma send_ok s l to : 0 <= Z.div2 l < Go.len (images s) -> substitution_send s l to = Ok (moved s l to).
Proof. intros inside. unfold substitution_send. now rewrite <- Z.div2_spec, update_ok, lxor_sign. Qed.

Lemma same_variable l other : Z.div2 other = Z.div2 l -> other = l \/ other = Lit_Not l.
Proof.
  pose proof (Z.div2_odd l). pose proof (Z.div2_odd other). rewrite Not_means.
  destruct (Z.odd l), (Z.odd other); cbn [Z.b2z] in *; lia.
Qed.

Lemma moved_means s l to : 0 <= Z.div2 l < Go.len (images s) -> Go.len (images (moved s l to)) = Go.len (images s) /\
  forall other, image (moved s l to) other =
    if other =? Lit_Not l then Lit_Not to else if other =? l then to else image s other.
Proof.
  intros inside. split; [now apply len_put|]. intros other.
  assert (image (moved s l to) l = to) as sent.
  { unfold image_in, moved, signed. project. rewrite get_put, Z.eqb_refl by easy.
    destruct (Z.odd l); now rewrite ?Not_Not. }
  destruct (Z.eqb_spec other (Lit_Not l)) as [->|]; [now rewrite image_Not, sent|].
  destruct (Z.eqb_spec other l) as [->|]; [easy|]. unfold image_in, moved. project. rewrite get_put by easy.
  now destruct (Z.eqb_spec (Z.div2 other) (Z.div2 l)) as [[|]%same_variable|].
Qed.

Lemma moved_lawful {width s} m : lawful width s -> mapping_fits width m -> lawful width (moved s (source m) (target m)).
Proof.
  intros [size laws] [fit [? ?]]. destruct (moved_means s _ (target m) (spanned size fit)) as [same means].
  split; [unfold spans; now rewrite same|]. intros l ?%laws. rewrite means.
  destruct (l =? Lit_Not _), (l =? source m); unfold in_table; now rewrite ?Not_Not.
Qed.

(** The variable was in no danger before, and no other changes. *)
Lemma moved_dangers {width s} m c : lawful width s -> fits width (source m) -> image s (source m) = source m ->
  dangers (moved s (source m) (target m)) c = dangers s c + endangered_by c m.
Proof.
  intros [size _] fit fresh. destruct (moved_means s _ (target m) (spanned size fit)) as [_ means].
  pose proof (image_Not s (source m)) as opposite. rewrite fresh in opposite. pose proof (Not_differs (source m)).
  assert (forall l, endangers l l = false) as harmless by (intros l; unfold endangers; now rewrite Z.eqb_refl).
  unfold dangers, endangered_by, times. induction c as [|l c IH]; [now do 2 destruct (endangers _ _)|].
  rewrite !sum_cons, IH. unfold danger at 1 3. rewrite means. clear IH means size.
  destruct (Z.eqb_spec l (Lit_Not (source m))), (Z.eqb_spec l (source m)); [congruence|subst l..|];
    rewrite ?fresh, ?opposite, ?harmless; destruct (endangers (source m) _), (endangers (Lit_Not _) _); lia.
Qed.

(** The variable was its own image, so no earlier mapping is lost. *)
Lemma moved_maps s m l x : 0 <= Z.div2 (source m) < Go.len (images s) -> image s (source m) = source m -> x <> l ->
  image (moved s (source m) (target m)) l = x <-> image s l = x \/ maps [m] l x.
Proof.
  intros inside fresh moves. destruct (moved_means s _ (target m) inside) as [_ ->]. unfold maps.
  pose proof (Not_differs (source m)). rewrite Exists_cons, Exists_nil.
  destruct (Z.eqb_spec l (Lit_Not (source m))) as [->|]; [rewrite image_Not, fresh; intuition congruence|].
  destruct (Z.eqb_spec l (source m)) as [->|]; intuition congruence.
Qed.

(** As no variable moves twice, each endangered literal is so by just one mapping. *)
Lemma enter_effect width w : Forall (mapping_fits width) w ->
  forall s earlier, lawful width s -> moves_only s earlier ->
  guarantees (substitution_enter s w) (fun '(s', entered) => lawful width s' /\ moves_only s' (earlier ++ w) /\
    (entered = true -> (forall c, dangers s' c = dangers s c + Go.sum (endangered_by c) w) /\
       forall l x, x <> l -> image s' l = x <-> image s l = x \/ maps w l x)).
Proof.
  unfold substitution_enter.
  induction 1 as [|m w fit _ IH]; intros s earlier laws still; cbn [substitution_enter_loop].
  { rewrite app_nil_r. do 2 (split; [easy|]). intros _. split; [intros c; symmetry; apply Z.add_0_r|].
    intros l x _. unfold maps. rewrite Exists_nil. tauto. }
  pose proof laws as [size _]. pose proof fit as [fit_source _]. pose proof (spanned size fit_source) as inside.
  rewrite imageOf_ok by easy. fields.
  test as [fresh|]. 2: { split; [easy|]. split; [|easy]. intros l [|]%still; [now left|right; apply Exists_app; auto]. }
  rewrite send_ok by easy. fields. eapply guarantees_weaken; [apply (IH _ (earlier ++ [m]) (moved_lawful m laws fit))|].
  - intros l. destruct (moved_means s _ (target m) inside) as [-> ->].
    rewrite Exists_app, Exists_cons. intros ?%still. destruct (Z.eqb_spec l (Lit_Not (source m))); [auto|].
    destruct (Z.eqb_spec l (source m)); tauto.
  - intros [s' entered]. rewrite <- app_assoc. intros (? & ? & after). do 2 (split; [easy|]).
    intros [counted mapped]%after. split.
    + intros c. rewrite counted, (moved_dangers m c laws), sum_cons by easy. lia.
    + intros l x moves. rewrite mapped, moved_maps, or_assoc by easy. unfold maps. now rewrite <- Exists_app.
Qed.

Lemma enter_rule width w : Forall (mapping_fits width) w -> forall s earlier, lawful width s -> moves_only s earlier ->
  guarantees (substitution_enter s w) (fun '(s', entered) => lawful width s' /\ moves_only s' (earlier ++ w) /\
    (entered = true -> forall c, dangers s' c = dangers s c + Go.sum (endangered_by c) w)).
Proof. intros. last_step enter_effect as [s' entered] ?. tauto. Qed.

Lemma undo_rule width w : Forall (mapping_fits width) w -> forall s, spans width s -> moves_only s w ->
  guarantees (substitution_undo s w) (fun s' => moves_only s' [] /\ spans width s').
Proof.
  unfold substitution_undo.
  induction 1 as [|m w [fit _] _ IH]; intros s size still; cbn [substitution_undo_loop]; [easy|].
  apply (spanned size) in fit. destruct (moved_means s _ (source m) fit) as [same means].
  rewrite send_ok by easy. fields. apply IH; [unfold spans; now rewrite same|].
  intros l. rewrite same, means. intros before%still.
  rewrite Exists_cons in before. destruct (Z.eqb_spec l (Lit_Not (source m))); [auto|].
  destruct (Z.eqb_spec l (source m)); [auto|tauto].
Qed.

(** The running count never passes the clause's length. *)
Lemma endangered_ok {width s} c : spans width s -> Forall (fits width) c -> Go.len c <= MaxSize ->
  substitution_endangered s c = Ok (dangers s c).
Proof.
  intros size all_fit. enough (forall found, 0 <= found -> found + Go.len c <= MaxSize ->
    substitution_endangered_loop c s found = Ok (found + dangers s c)) as loop by now apply (loop 0).
  unfold dangers. induction all_fit as [|l c fit _ IH]; intros found; cbn [substitution_endangered_loop].
  { intros. f_equal. symmetry. apply Z.add_0_r. }
  rewrite len_cons, sum_cons, (imageOf_ok _ _ (spanned size fit)), bind_Ok. pose proof (len_nonneg c).
  intros. unfold danger at 1. destruct (endangers _ _); unwrap; rewrite IH by arith; f_equal; lia.
Qed.
