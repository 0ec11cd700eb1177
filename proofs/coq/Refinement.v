(** flat refines spec: step by step, spec's formula is the kernel's live clauses and the inputs that are yet to come. *)

From Lratify Require Import Code Flat Theorems Store Assignment Follow Storing Inputs Justify Threads
  Batch
  Getters KernelSound Decoding.
From Lratify Require Spec.

(** * Formulas as multisets

    Spec deletes the first clause with the same literals, which need not be the one in the slot. So two
    formulas are compared by sums, of any measure that is blind to order, to repeats and to free slots. *)

Definition blind (measure : Spec.Clause -> Z) :=
  measure [] = 0 /\ forall d e, same_literals d e -> measure d = measure e.

Definition mirrors (f : Spec.Formula) (cs : list clause) :=
  forall measure, blind measure -> Go.sum measure f = Go.sum (fun c => measure (map decode c)) cs.

Lemma same_literalsP d e : reflect (same_literals d e) (Spec.within d e && Spec.within e d).
Proof. apply iff_reflect. now rewrite andb_true_iff, !within_iff. Qed.

Definition copies (d e : Spec.Clause) := if Spec.within d e && Spec.within e d then 1 else 0.

Lemma copies_blind d : d <> [] -> blind (copies d).
Proof.
  unfold copies. intros nonempty. split; [now destruct d|]. intros e e' [].
  destruct (same_literalsP d e) as [[]|other], (same_literalsP d e') as [[]|other']; try easy;
    [destruct other'|destruct other]; split; eauto using incl_tran.
Qed.

Lemma some_copy {A} (spelling : A -> Spec.Clause) d xs :
  0 < Go.sum (fun x => copies d (spelling x)) xs <-> exists x, In x xs /\ same_literals d (spelling x).
Proof.
  rewrite <- Exists_exists. induction xs as [|x xs IH]; [now rewrite Exists_nil|].
  assert (0 <= Go.sum (fun x => copies d (spelling x)) xs).
  { apply sum_nonneg. intros other. unfold copies. now destruct (_ && _). }
  rewrite sum_cons, Exists_cons, <- IH. unfold copies at 1. destruct (same_literalsP d (spelling x)); intuition lia.
Qed.

Lemma mirrors_copy {f cs} d : mirrors f cs -> d <> [] ->
  (exists e, In e f /\ same_literals d e) <-> (exists c, In c cs /\ same_literals d (map decode c)).
Proof.
  intros same nonempty. rewrite <- (some_copy (fun e => e)), <- (some_copy (map decode)).
  now rewrite <- (same _ (copies_blind d nonempty)).
Qed.

Lemma same_refl d : same_literals d d.
Proof. split; apply incl_refl. Qed.

Lemma mirrors_has {f cs c} : mirrors f cs -> In c cs -> c <> [] -> exists d, In d f /\ same_literals (map decode c) d.
Proof. intros same member nonempty. apply (mirrors_copy _ same); [now destruct c|eauto using same_refl]. Qed.

Lemma Without_means f c : Go.len f < 2^63 -> (exists d, In d f /\ same_literals c d) ->
  exists front d back, f = front ++ d :: back /\ same_literals c d /\ Spec.Without f c = front ++ back.
Proof.
  intros short. rewrite <- Exists_exists. unfold Spec.Without.
  enough (forall todo passed, f = passed ++ todo -> Exists (same_literals c) todo -> exists front d back,
    f = front ++ d :: back /\ same_literals c d /\ Spec.Without_loop todo (Go.len passed) f c = front ++ back) as loop
    by now apply (loop f []).
  induction todo as [|d todo IH]; intros passed parts found; [easy|]. cbn [Spec.Without_loop].
  rewrite <- (len_last passed d). assert (f = (passed ++ [d]) ++ todo) as next by now rewrite <- app_assoc.
  destruct (same_literalsP c d); [|apply IH; [easy|now apply Exists_cons in found as [|]]].
  exists passed, d, todo. do 2 (split; [easy|]). f_equal; [rewrite parts; apply prefix_app|].
  rewrite next in *. rewrite len_app in short. pose proof (len_nonneg todo). pose proof (len_nonneg (passed ++ [d])).
  rewrite int64_exact by lia. apply suffix_app.
Qed.

(** * Proofs, from their end *)

(** The proof derives the empty clause from each formula that mirrors the clauses. *)
Definition derives (cs : list clause) (proof : Spec.Proof) :=
  forall f, mirrors f cs -> Go.len f + Go.len proof < 2^63 -> Spec.derivesEmpty f proof = true.

Lemma derives_rearranged {cs proof} cs' : derives cs proof ->
  (forall measure, measure [] = 0 -> Go.sum measure cs' = Go.sum measure cs) -> derives cs' proof.
Proof. intros derived sums f same. apply derived. intros measure is_blind. rewrite <- sums; [auto|apply is_blind]. Qed.

Definition deleting (c : clause) : Spec.Proof :=
  if Go.len c =? 0 then [] else [Spec.Build_Step true (map decode c) Spec.Witness_zero].

Lemma derives_deleting {cs proof} c : derives cs proof -> derives (c :: cs) (deleting c ++ proof).
Proof.
  intros derived. unfold deleting. destruct (Z.eqb_spec (Go.len c) 0) as [->%len_empty|nonempty].
  { apply (derives_rearranged _ derived). intros measure free. now rewrite sum_cons, free. }
  rewrite len_empty in nonempty. intros f same. cbn [app]. rewrite len_cons. intros short.
  pose proof (len_nonneg proof).
  change (Spec.derivesEmpty (Spec.Without f (map decode c)) proof = true).
  destruct (Without_means f (map decode c)) as (front & d & back & -> & copy & ->);
    [lia|exact (mirrors_has same (in_eq _ _) nonempty)|].
  apply derived; [|rewrite len_app, ?len_cons in *; lia]. intros measure is_blind. specialize (same measure is_blind).
  rewrite sum_app, ?sum_cons in *. rewrite (proj2 is_blind _ _ copy) in same. lia.
Qed.

Lemma derives_adding {width barred cs future c w proof} : width <= 2^31 ->
  (forall slot, Forall (fits width) (get [] cs slot)) -> Forall (fits width) c -> Forall (admissible barred) future ->
  redundant width barred cs c w -> c = [] \/ derives (c :: cs ++ future) proof ->
  derives (cs ++ future) (adding w c :: proof).
Proof.
  intros narrow all_fit fit later is_redundant rest f same short. unfold Spec.derivesEmpty, adding.
  cbn [Spec.derivesEmpty_loop Spec.Apply Spec.Step_Delete Spec.Step_Clause Spec.Step_Witness].
  rewrite (redundant_decode f cs width narrow all_fit) with (barred := barred); [| |easy| |easy].
  - destruct rest as [->|derived]; [easy|]. destruct (_ =? 0); [easy|].
    apply derived; [|rewrite len_last; rewrite len_cons in short; lia]. intros measure is_blind.
    rewrite sum_app, !sum_cons, (same measure is_blind). change (Go.sum measure []) with 0. lia.
  - intros slot nonempty.
    destruct (mirrors_has same (in_or_app _ _ _ (or_introl (get_In [] cs slot nonempty))) nonempty) as (d & ? & ? & ?).
    now exists d.
  - apply Forall_forall. intros [|l d] member; [exists []; split; [apply same_refl|now right]|].
    destruct (proj1 (mirrors_copy (l :: d) same ltac:(easy))) as (e & origin & copy); [eauto using same_refl|].
    exists e. split; [easy|]. apply in_app_or in origin as [[slot <-]%(In_get [])|]; [eauto|right].
    now apply (proj1 (Forall_forall _ _) later).
Qed.

(** * Slots *)

Lemma same_sum {cs cs'} measure : same_clauses cs cs' -> measure [] = 0 -> Go.sum measure cs' = Go.sum measure cs.
Proof.
  intros same free. rewrite <- (sum_padded [] measure cs (length cs')), <- (sum_padded [] measure cs' (length cs)) by
    easy.
  f_equal. apply (same_items []); [unfold Go.len; rewrite !app_length, !repeat_length; lia|].
  intros slot. now rewrite !get_padded.
Qed.

Lemma derives_same {cs cs' future proof} :
  same_clauses cs cs' -> derives (cs' ++ future) proof -> derives (cs ++ future) proof.
Proof.
  intros same derived. apply (derives_rearranged _ derived). intros measure free.
  now rewrite !sum_app, (same_sum measure same).
Qed.

Lemma derives_replaced {slot c cs cs' future proof} : replaced slot c cs cs' -> derives (cs' ++ future) proof ->
  derives (c :: cs ++ future) (deleting (get [] cs slot) ++ proof).
Proof.
  intros [natural slots] derived. apply (derives_rearranged _ (derives_deleting (get [] cs slot) derived)).
  intros measure free. set (longer := cs ++ repeat [] (Z.to_nat (slot + 1))).
  assert (0 <= slot < Go.len longer) by (unfold longer; pose proof (len_nonneg cs); rewrite len_app, len_repeat; arith).
  rewrite !sum_cons, !sum_app, (@same_sum (put longer slot c) cs'); [|intros other|easy].
  - rewrite (sum_put []) by easy. unfold longer. rewrite sum_padded, get_padded by easy. lia.
  - rewrite slots, get_put by easy. unfold longer. now rewrite get_padded.
Qed.

Lemma freeing_means {k cs budget used} slot : valid k cs budget used -> 0 <= slot ->
  freeing k slot = deleting (get [] cs slot).
Proof.
  intros is_valid natural. unfold freeing, kernel_clauses.
  now rewrite (gives_shown (kernel_gives is_valid)), <- get_nat, Z2Nat.id.
Qed.

(** * Kernels *)

Notation committed k cs := (upto (Kernel_ranks k) cs 0).

Definition staged_clauses (k : Kernel) (cs : list clause) := map (get [] cs) (map staged_slot (Kernel_staged k)).

(** With the inputs that are yet to come, the proof is a refutation, unless none is needed. *)
Definition finishes (k : Kernel) (cs future : list clause) (proof : Spec.Proof) :=
  Kernel_refuted k = false -> ~ In [] future -> derives (committed k cs ++ future) proof.

(** From [k] to [k'], the kernel takes these inputs and makes these steps. *)
Definition advances k cs (taken : list clause) (steps : Spec.Proof) k' cs' :=
  checked k' cs' /\ bars_more (Kernel_barred k) (Kernel_barred k') /\ Forall (admissible (Kernel_barred k)) taken /\
  forall future proof, Forall (admissible (Kernel_barred k')) future ->
    finishes k' cs' future proof -> finishes k cs (taken ++ future) (steps ++ proof).

Lemma unstaged {k cs budget used} : valid k cs budget used -> Kernel_staged k = [] ->
  checked k cs /\ staged_clauses k cs = [] /\ same_clauses cs (committed k cs) /\ same_clauses (committed k cs) cs.
Proof.
  intros [_ staged _] none. unfold checked, staged_clauses. rewrite none. split; [change (Go.len []) with 0; lia|].
  split; [easy|].
  enough (same_clauses cs (committed k cs)) by now split. intros slot.
  pose proof (rank_bounds slot staged) as bounds. open_batch. rewrite none in bounds.
  change (Go.len []) with 0 in bounds.
  rewrite get_upto. destruct (Z.leb_spec (get 0 (Kernel_ranks k) slot) 0); [easy|lia].
Qed.

Lemma unchanged_advances {k cs k' cs'} : checked k cs -> unchanged k cs k' cs' ->
  bars_more (Kernel_barred k) (Kernel_barred k') -> staged_clauses k' cs' = staged_clauses k cs /\
    advances k cs [] [] k' cs'.
Proof.
  intros before ([= staged _ same_ranks _] & refuted & slots) more.
  assert (forall n, same_clauses (upto (Kernel_ranks k) cs n) (upto (Kernel_ranks k) cs' n)) as same.
  { intros n slot. now rewrite !get_upto, slots. }
  unfold staged_clauses, advances, checked, staged_RUP, finishes. rewrite staged, same_ranks, refuted.
  split; [now apply map_ext|]. split; [|do 2 (split; [easy|])].
  - intros i range confirmed. rewrite slots. apply (RUP_same (fun slot => eq_sym (same i slot))). now apply before.
  - intros future proof _ rest open nonempty. exact (derives_same (same 0) (rest open nonempty)).
Qed.

(** With nothing staged before or after, every clause is live. *)
Lemma unstaged_advances {k cs budget k' cs' budget' used} taken steps :
  valid k cs budget used -> valid k' cs' budget' used ->
  Kernel_staged k = [] -> Kernel_staged k' = [] -> bars_more (Kernel_barred k) (Kernel_barred k') ->
  Forall (admissible (Kernel_barred k)) taken ->
  (forall future proof, Forall (admissible (Kernel_barred k')) future -> Kernel_refuted k = false -> ~ In [] taken ->
     (Kernel_refuted k' = false -> derives (cs' ++ future) proof) ->
       derives (cs ++ taken ++ future) (steps ++ proof)) ->
  staged_clauses k' cs' = staged_clauses k cs /\ advances k cs taken steps k' cs'.
Proof.
  intros is_valid valid' (_ & -> & _ & all_live)%(unstaged is_valid) (? & ->
    & all_live' & _)%(unstaged valid') ? ? step.
  do 4 (split; [easy|]). intros future proof later rest open nonempty. rewrite in_app_iff in nonempty.
  apply (derives_same all_live), step; auto. intros open'. apply (derives_same all_live'), rest; auto.
Qed.

Lemma same_bars {old new} : new = old -> bars_more old new.
Proof. now intros ->. Qed.

(** An input was in spec's formula all along, so only what it overwrites is a step. *)
Lemma takes_advances {taken slot c k cs budget k' cs' budget' used} :
  valid k cs budget used -> valid k' cs' budget' used ->
  checked k cs -> takes taken slot c k cs k' cs' -> staged_clauses k' cs' = staged_clauses k cs /\
  advances k cs (if taken then [c] else []) (if taken then deleting (get [] cs slot) else []) k' cs'.
Proof.
  intros is_valid valid' before [more%same_bars effect]. destruct taken; [|now apply unchanged_advances].
  destruct effect as [(none & none' & refuted & placed) ?]. apply (unstaged_advances _ _ is_valid valid'); auto.
  intros future proof _ open nonempty rest. rewrite refuted, open in rest. destruct c; [now destruct nonempty; left|].
  apply (derives_rearranged _ (derives_replaced placed (rest eq_refl))). intros measure _.
  cbn [app]. rewrite sum_cons, !sum_app, sum_cons. lia.
Qed.

(** * Batches *)

Lemma stages_advances {slot c k cs budget used k' cs'} : valid k cs budget used -> checked k cs ->
  stages slot c k cs k' cs' -> Kernel_barred k' = Kernel_barred k ->
  staged_clauses k' cs' = staged_clauses k cs ++ [c] /\ advances k cs [] [] k' cs'.
Proof.
  intros [_ [all _ _] _] before effect more%same_bars.
  pose proof effect as [[free [_ slots]] (start & size & last) _ refuted].
  assert (forall i, 0 <= i < Go.len (Kernel_staged k) ->
    get [] cs' (staged_slot (lemma_at k i)) = get [] cs (staged_slot (lemma_at k i))) as kept.
  { intros i (_ & nonempty & _)%all. open_batch. rewrite slots.
    destruct (Z.eqb_spec (staged_slot (lemma_at k i)) slot) as [equal|]; [now rewrite equal in nonempty|easy]. }
  split; [|split; [|do 2 (split; [easy|])]].
  - unfold staged_clauses. rewrite last, !map_map, map_app. cbn [map staged_slot]. rewrite slots, Z.eqb_refl. f_equal.
    apply map_ext_in. intros s (i & range & <-)%(In_inside staged_zero). now apply kept.
  - intros i. unfold staged_RUP. rewrite last, len_last, get_last.
    destruct (Z.eqb_spec i (Go.len (Kernel_staged k))); [easy|].
    intros range confirmed. rewrite kept by lia.
    apply (RUP_same (fun other => eq_sym (stages_upto i effect ltac:(lia) other))), before; [lia|easy].
  - intros future proof _ rest open nonempty. apply (derives_same (stages_upto 0 effect (len_nonneg _))), rest; [|easy].
    congruence.
Qed.

(** Each lemma is added to those before it, in a slot that they leave free. *)
Lemma derives_batch {k cs budget used future} :
  valid k cs budget used -> Forall (admissible (Kernel_barred k)) future ->
  forall count, 0 <= count -> count <= Go.len (Kernel_staged k) -> (forall i, 0 <= i < count -> staged_RUP k cs i) ->
  forall proof, derives (upto (Kernel_ranks k) cs count ++ future) proof ->
    derives (committed k cs ++ future) (map (adding []) (Go.prefix (staged_clauses k cs) count) ++ proof).
Proof.
  intros [[_ [_ narrow] all_fit _ _ _] [all ranked _] _] later. refine (natlike_ind _ _ _); [easy|].
  unfold Z.succ. intros i natural IH few rup proof derived. open_batch. set (slot := staged_slot (lemma_at k i)).
  destruct (all i) as (its_rank & nonempty & _); [lia|]. open_batch. fold slot in its_rank, nonempty.
  assert (Go.prefix (staged_clauses k cs) (i + 1) = Go.prefix (staged_clauses k cs) i ++ [get [] cs slot]) as ->.
  { unfold staged_clauses, Go.prefix. rewrite !firstn_map. fold (Go.prefix (Kernel_staged k) (i + 1)).
    now rewrite (prefix_next staged_zero), !map_app by lia. }
  rewrite map_app, <- app_assoc. apply IH; [lia|intros; apply rup; lia|].
  refine (derives_adding narrow _ (all_fit slot) later (or_introl (rup i ltac:(lia))) (or_intror _)).
  { intros other. rewrite get_upto. now destruct (_ <=? i). }
  assert (replaced slot (get [] cs slot) (upto (Kernel_ranks k) cs i) (upto (Kernel_ranks k) cs (i + 1))) as placed.
  { split; [apply (ranked_inside (Kernel_ranks k)); lia|]. intros other. rewrite !get_upto.
    destruct (Z.eqb_spec other slot) as [->|different]; [now rewrite its_rank, Z.leb_refl|].
    destruct (Z.leb_spec (get 0 (Kernel_ranks k) other) i), (Z.leb_spec (get 0 (Kernel_ranks k) other) (i + 1));
      try easy; [lia|].
    destruct different, (ranked other) as [_ <-]; [lia|]. unfold slot. do 2 f_equal. lia. }
  apply (derives_replaced placed) in derived. rewrite get_upto, its_rank in derived.
  destruct (Z.leb_spec (i + 1) i); [lia|exact derived].
Qed.

(** * Any sequence of calls *)

(** The call is made twice in the goal, with the same result. *)
Tactic Notation "both" constr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  let known := fresh in pose proof rule as known;
  lazymatch type of known with guarantees ?code _ => destruct code as [?result| |] end; [|now destruct known..];
  revert known; lazymatch goal with |- guarantees (Ok ?a) _ -> _ => generalize a end;
  intros x; cbn [guarantees bind]; intros facts.

Lemma call_refines k cs budget call : valid k cs budget MaxWorkers -> checked k cs -> well_typed call ->
  guarantees (proof_steps call k (staged_clauses k cs)) (fun '(steps, staged) =>
    guarantees (perform call k) (fun '(k', taken) => exists cs' budget',
      valid k' cs' budget' MaxWorkers /\ staged_clauses k' cs' = staged /\ advances k cs taken steps k' cs')).
Proof.
  intros is_valid before typed. unfold perform.
  destruct call as [c|slot c|c hints|slot c w hints own cases|slot|slot c|worker lemma hints|];
    cbn [proof_steps run_kernel guarantees app].
  - step Load_effect as [k' taken] (valid' & _ & effect). eexists _, _. split; [exact valid'|].
    generalize (takes_advances is_valid valid' before effect). rewrite get_outside by lia. now destruct taken.
  - destruct typed as [typed_slot typed].
    both (Input_effect _ _ _ _ slot c is_valid typed_slot typed) as [k' outcome] (cs' & valid' & _ & effect).
    eexists _, _. split; [exact valid'|]. rewrite (freeing_means slot is_valid) by arith.
    exact (takes_advances is_valid valid' before effect).
  - step Implies_effect as [[k' outcome] culprit] (valid' & _ & (? & ?%same_bars & ?) & _).
    eexists _, _. split; [exact valid'|]. now apply unchanged_advances.
  - both (Lemma_effect _ _ _ _ _ _ _ _ _ _ is_valid typed) as [[k' outcome] culprit] (cs' & valid' & more & _ & effect).
    eexists _, _. split; [exact valid'|]. destruct (outcome =? Accepted); [|now apply unchanged_advances].
    destruct effect as ((none & none' & refuted & placed) & is_redundant & fit & all_fit).
    apply (unstaged_advances _ _ is_valid valid'); auto. intros future proof later open _ rest.
    rewrite (freeing_means slot is_valid) by apply placed. rewrite refuted, open in rest.
    refine (derives_adding _ all_fit fit later is_redundant _); [apply valid'|].
    destruct c; [now left|right]. exact (derives_replaced placed (rest eq_refl)).
  - step Delete_effect as k' (cs' & valid' & _ & (same & ?%same_bars & refuted) & effect).
    eexists _, _. split; [exact valid'|].
    destruct (Z.eqb_spec (Kernel_Staged k) 0) as [none%len_empty|]; [|subst; now apply unchanged_advances].
    apply (unstaged_advances _ _ is_valid valid'); rewrite ?(same_staged same), ?refuted; auto.
    intros future proof _ open _ rest. rewrite (freeing_means slot is_valid) by apply effect.
    apply (derives_rearranged _ (derives_replaced effect (rest open))). intros measure free. now rewrite sum_cons, free.
  - destruct typed as [typed_slot typed].
    both (Stage_effect _ _ _ _ slot c is_valid typed_slot typed) as [k' taken] (cs' & valid' & barred & _ & effect).
    eexists _, _. split; [exact valid'|].
    destruct taken; [exact (stages_advances is_valid before effect barred)|apply unchanged_advances;
      auto using same_bars].
  - pose proof (or_intror (Z.le_refl _) : worker < MaxWorkers \/ MaxWorkers <= MaxWorkers).
    step Confirm_effect as k' (valid' & ?%same_bars & _ & refuted & same_ranks & slots & after).
    eexists _, _. split; [exact valid'|]. unfold staged_clauses, advances, finishes. rewrite slots, same_ranks, refuted.
    auto 6.
  - both (Commit_effect _ _ _ _ is_valid) as [k' count] (cs' & valid' & none & barred & _ & refuted & [] & confirmed &
      same).
    eexists _, _. split; [exact valid'|]. destruct (unstaged valid' none) as (? & ? & all_live & _).
    do 2 (split; [easy|]). split; [now apply same_bars|]. split; [easy|]. unfold finishes. rewrite barred, refuted.
    intros future proof later rest open nonempty. apply (derives_batch is_valid later); [easy..| |].
    + intros i range. apply before; [lia|auto].
    + now apply (derives_same same), (derives_same all_live), rest.
Qed.

Lemma run_first call calls k given :
  run_kernel (call :: calls) k given = let! '(k, taken) := perform call k in run_kernel calls k (given ++ taken).
Proof.
  destruct call; [|now apply run_step..]. unfold perform. cbn [run_kernel].
  destruct (Kernel_Load _ _) as [[k' []]| |]; cbn [bind]; now rewrite ?app_nil_r.
Qed.

Lemma admissible_earlier {old new} c : bars_more old new -> admissible new c -> admissible old c.
Proof.
  intros more [real free]. split; [easy|]. clear real. unfold has_barred in *. induction c as [|l c IH]; [easy|].
  cbn [existsb] in *. apply orb_false_elim in free as [->%more ?]. now apply IH.
Qed.

(** What is barred stays so, and so no witness moves a variable of a later input. *)
Lemma run_refines calls : Forall well_typed calls -> forall k cs budget given, valid k cs budget MaxWorkers ->
  checked k cs ->
  guarantees (run_kernel calls k given) (fun '(k', given') =>
    guarantees (transcript calls k (staged_clauses k cs)) (fun proof => exists future, given' = given ++ future /\
      Forall (admissible (Kernel_barred k)) future /\ (Kernel_refuted k' = true -> finishes k cs future proof))).
Proof.
  induction 1 as [|call calls typed _ IH]; intros k cs budget given is_valid before.
  { exists []. rewrite app_nil_r. do 2 (split; [easy|]). congruence. }
  rewrite run_first. cbn [transcript]. fold (perform call k).
  both (call_refines k cs budget call is_valid before typed) as [steps staged] rule.
  both rule as [k1 taken] (cs1 & budget1 & valid1 & <- & checked1 & more & admitted & goes_on).
  last_step (IH k1 cs1) as [k' given'] rest. step rest as proof (future & -> & later & finished).
  exists (taken ++ future). split; [apply app_assoc_reverse|]. split; [|auto].
  apply Forall_app. split; [easy|]. revert later. apply Forall_impl. intros c. now apply admissible_earlier.
Qed.

Lemma Refutation_holds f proof : (~ In [] f -> Spec.derivesEmpty f proof = true) -> Spec.Refutation f proof = true.
Proof.
  unfold Spec.Refutation. generalize f at 1 3 as todo.
  induction todo as [|[|l d] todo IH]; intros derived; [auto|easy|].
  apply IH. intros none. apply derived. now intros [|].
Qed.

Theorem kernel_refines : Flat_refines_spec.
Proof.
  intros calls typed. pose proof (zero_valid MaxWorkers) as is_valid.
  destruct (unstaged is_valid eq_refl) as [before _].
  last_step (run_refines calls typed Kernel_zero []) as [k given] rest.
  last_step rest as proof (future & -> & later & finished). cbn [app]. split.
  - apply Forall_map. revert later. apply Forall_impl. intros c [real _]. now apply decode_formed.
  - intros refuted short. apply Refutation_holds. intros nonempty. apply (finished refuted eq_refl); [| |easy].
    + now intros ?%(in_map (map decode)).
    + intros measure _. change (committed _ _ ++ future) with future. clear.
      induction future as [|c future IH]; [easy|]. cbn [map]. now rewrite !sum_cons, IH.
Qed.
