(** From bytes to verdict: the checker loads the file's clauses and no others. *)

From Lratify Require Import Code Spec Flat Theorems SpecSound Getters Batch KernelSound Tokenizer CheckerSafe.

Notation encoded := (map (map encode)).

(** * While the file is read *)

Definition allowed (lenient : bool) (variables : Z) (l : Literal) :=
  0 < Z.abs l <= MaxVariable /\ (lenient = false -> Z.abs l <= variables).

(** The kernel has been given just these clauses, and has them in its slots. *)
Definition holds_just (k : Kernel) (given : list (list Lit)) :=
  exists budget, valid k given budget MaxWorkers /\ stands_for k given given.

Lemma loaded_slots {k given} : holds_just k given -> Kernel_Slots k = Go.len given.
Proof. intros (budget & is_valid & _). apply (kernel_gives is_valid). Qed.

(** The words so far, given the stage, the header's counts, the whole clauses and the open one. *)
Inductive parsed (lenient : bool) : stage -> Z -> Z -> Formula -> Clause -> list word -> Prop :=
| parsed_nothing v n : parsed lenient wantHeader v n [] [] []
| parsed_header v n : parsed lenient wantVariableCount v n [] [] [Header]
| parsed_variables v n : 0 <= v -> parsed lenient wantClauseCount v n [] [] [Header; Number v]
| parsed_clauses v n f open :
    Forall (allowed lenient v) (concat f ++ open) -> (lenient = false -> Go.len f <= n) -> 0 <= v /\ 0 <= n ->
    parsed lenient wantLiterals v n f open (Header :: map Number (v :: n :: zero_ended f ++ open)).

Definition has_parsed (c : Checker) (ws : list word) := exists f open,
  parsed (Checker_lenient c) (Checker_stage c) (Checker_variableCount c) (Checker_clauseCount c) f open ws /\
  Checker_clause c = map encode open /\ holds_just (Checker_kernel c) (encoded f).

(** What reading a word, or a byte, leaves alone. *)
Definition still_reading (c c' : Checker) := Checker_stage c' <> loaded /\ Checker_lenient c' = Checker_lenient c.

(** [parsed] has no rule for that stage. *)
Lemma not_loaded {c ws} : has_parsed c ws -> Checker_stage c <> loaded.
Proof. now intros (f & open & [] & _). Qed.

Lemma len_encoded (f : Formula) : Go.len (encoded f) = Go.len f.
Proof. unfold Go.len. now rewrite map_length. Qed.

(** A count moves on to the next stage. *)
Lemma readCount_rule c ws n c' fault :
  has_parsed c ws -> Checker_stage c <> wantLiterals -> Checker_readCount c n = (c', fault) ->
  still_reading c c' /\ Checker_tokenizer c' = Checker_tokenizer c /\
  (fault = NoFault -> has_parsed c' (ws ++ [Number n])).
Proof.
  intros before in_header. pose proof (not_loaded before). destruct before as (f & open & so_far & rest).
  unfold Checker_readCount. destruct (Z.eqb_spec (Checker_stage c) wantHeader); [now intros [= <- <-]|].
  destruct (Z.ltb_spec n 0); [now intros [= <- <-]|]. destruct (negb _); [now intros [= <- <-]|].
  destruct (Z.eqb_spec (Checker_stage c) wantVariableCount); intros [= <- <-]; do 2 (split; [easy|]); intros _;
    exists f, open; (split; [|easy]); cbn; destruct so_far; try easy.
  - now constructor.
  - apply (parsed_clauses _ v n [] []); [constructor|easy..].
Qed.

(** A literal is in range, so its code does not wrap. A 0 hands the open clause to Load. *)
Lemma readLiteral_rule c ws n : has_parsed c ws -> Checker_stage c = wantLiterals ->
  guarantees (Checker_readLiteral c n) (fun '(c', fault) =>
    still_reading c c' /\ Checker_tokenizer c' = Checker_tokenizer c /\
    (fault = NoFault -> has_parsed c' (ws ++ [Number n]))).
Proof.
  intros before in_clauses. pose proof (not_loaded before).
  destruct before as (f & open & so_far & buffer & loaded_f).
  rewrite in_clauses in so_far. inversion so_far as [| | |? ? ? ? fine few]. subst. clear so_far.
  unfold Checker_readLiteral. destruct (_ =? _); [easy|].
  destruct (_ && (_ || _)) eqn:beyond; [easy|]. destruct (_ && (_ >=? _)) eqn:surplus; [easy|].
  destruct (Z.gtb_spec n MaxVariable) as [_|upper]; [easy|]. destruct (Z.ltb_spec n (-268435455)); [easy|].
  unfold MaxVariable in upper. cbn [orb]. rewrite (int64_exact (2 * n)), int64_exact, !int32_exact by lia.
  assert (n <> 0 -> has_parsed (Checker_set_clause c (Checker_clause c ++ [encode n]))
    ((Header :: map Number (Checker_variableCount c :: Checker_clauseCount c :: zero_ended f ++ open))
      ++ [Number n])) as extended.
  { intros nonzero. exists f, (open ++ [n]). split; [|cbn; now rewrite buffer, map_app].
    cbn. rewrite in_clauses, <- (map_last Number), <- app_assoc. apply parsed_clauses; [|easy..].
    rewrite app_assoc. apply Forall_snoc; [easy|]. split; [arith|]. intros strict.
    rewrite strict, negate64_exact in beyond by lia. apply orb_false_elim in beyond. lia. }
  unfold encode in extended. destruct (Z.gtb_spec n 0), (Z.ltb_spec n 0); try lia.
  1, 2: do 2 (split; [easy|]); intros _; apply extended; lia.
  replace n with 0 by lia. pose proof loaded_f as (budget & is_valid & stands).
  assert (Forall is_lit (Checker_clause c)).
  { rewrite buffer. apply Forall_map. apply Forall_app in fine as [_ fine]. revert fine. apply Forall_impl.
    intros l [small _]. unfold encode. destruct (l <? 0); arith. }
  step Load_rule as [k' []] (valid' & _ & stands'); [|easy].
  cbn [negb]. rewrite clear_ok. do 2 (split; [easy|]). intros _.
  exists (f ++ [open]), []. cbn. rewrite map_last, <- buffer. split; [|split; [easy|eexists; eauto]].
  replace (map Number (zero_ended f ++ open) ++ [Number 0]) with (map Number (zero_ended (f ++ [open]) ++ [])).
  2: { unfold zero_ended. rewrite flat_map_app. cbn. now rewrite !app_nil_r, app_assoc, map_last. }
  rewrite in_clauses. apply parsed_clauses; [| |easy].
  - rewrite concat_app. cbn. now rewrite !app_nil_r.
  - intros strict. rewrite strict, (loaded_slots loaded_f), len_encoded in surplus.
    rewrite len_app, len_cons, len_nil. unfold Clause in *. lia.
Qed.

Definition has_loaded (c : Checker) (bytes : list Z) :=
  exists ws, has_read (Checker_tokenizer c) bytes ws /\ has_parsed c ws.

(** The tokenizer's word, if any, goes to the method for the stage. *)
Lemma read_rule c bytes b : has_loaded c bytes ->
  guarantees (Checker_read c b) (fun '(c', fault) =>
    still_reading c c' /\ (fault = NoFault -> has_loaded c' (bytes ++ [b]))).
Proof.
  intros (ws & read_so_far & before). pose proof (not_loaded before). unfold Checker_read.
  destruct (tokenizer_next _ b) as [[t found] fault] eqn:next. cbn zeta.
  pose proof (next_rule _ _ _ _ _ _ _ read_so_far next) as read_on. unfold words_of in read_on.
  change (has_parsed (Checker_set_tokenizer c t) ws) in before.
  destruct (Z.eqb_spec found noToken).
  { split; [easy|]. intros fine. exists ws. rewrite app_nil_r in read_on. auto. }
  destruct (found =? headerToken); cbn [andb].
  { destruct (Z.eqb_spec (Checker_stage (Checker_set_tokenizer c t)) wantHeader); [|easy].
    split; [easy|]. intros _. exists (ws ++ [Header]). split; [auto|].
    destruct before as (f & open & so_far & rest). exists f, open. split; [|easy].
    cbn in *. destruct so_far; try easy. constructor. }
  destruct (Z.eqb_spec (Checker_stage (Checker_set_tokenizer c t)) wantLiterals) as [in_clauses|in_header].
  - step readLiteral_rule as [c' verdict] (still & same & after).
    split; [easy|]. intros fine. eexists. rewrite same. eauto.
  - destruct (Checker_readCount _ _) as [c' verdict] eqn:result.
    destruct (readCount_rule _ _ _ _ _ before in_header result) as (still & same & after).
    split; [easy|]. intros fine. eexists. rewrite same. eauto.
Qed.

(** The checker's invariant before End succeeds. After a fault it promises nothing, and never loads. *)
Definition reading (c : Checker) (bytes : list Z) :=
  Checker_stage c <> loaded /\ (Checker_fault c = NoFault -> has_loaded c bytes).

(** Nothing is read and nothing is parsed, and the kernel is empty. *)
Lemma zero_reading : reading Checker_zero [].
Proof.
  split; [easy|]. intros _. exists []. split; [apply zero_has_read|].
  exists [], []. split; [constructor|]. split; [easy|]. exists 0. split; [apply zero_valid|apply zero_stands].
Qed.

(** Ignoring the counts only asks less. *)
Lemma IgnoreCounts_reading c bytes : reading c bytes -> reading (Checker_IgnoreCounts c) bytes.
Proof.
  intros [early progress]. split; [easy|]. intros (ws & read_so_far & f & open & so_far & rest)%progress.
  exists ws. split; [easy|]. exists f, open. split; [|easy].
  cbn. destruct so_far as [| | |? ? ? ? fine _]; constructor; try easy.
  revert fine. apply Forall_impl. now intros l [].
Qed.

(** Feed goes a byte at a time, so the chunks cannot matter. *)
Lemma Feed_rule c bytes chunk : reading c bytes ->
  guarantees (Checker_Feed c chunk) (fun '(c', _) =>
    reading c' (bytes ++ chunk) /\ Checker_lenient c' = Checker_lenient c).
Proof.
  intros before. unfold Checker_Feed.
  destruct (Z.eqb_spec (Checker_stage c) loaded) as [late|_]; [now destruct before|].
  revert c bytes before. induction chunk as [|b chunk IH]; intros c bytes [early progress]; cbn [Checker_Feed_loop].
  { cbn. now rewrite app_nil_r. }
  destruct (Z.eqb_spec (Checker_fault c) NoFault) as [fine%progress|]; [|easy]. cbn [negb].
  destruct (tokenizer_takesDigit _ b) eqn:is_digit.
  { destruct fine as (ws & read_so_far & before). change (b :: chunk) with ([b] ++ chunk). rewrite app_assoc.
    apply (IH (Checker_set_tokenizer c _)). split; [easy|]. intros _. exists ws.
    split; [now apply addDigit_rule|easy]. }
  step read_rule as [c1 fault] [[early1 lenient1] progress1].
  assert (reading (Checker_set_fault c1 fault) (bytes ++ [b])) as after by now split.
  last_step IH as [c' verdict] [done lenient']. rewrite <- app_assoc in done. cbn in lenient'. split; [easy|congruence].
Qed.

(** * At the end of the file *)

Definition complete (lenient : bool) (c : Checker) (file : list Z) := exists variables clauses f,
  dimacs file variables clauses f /\ holds_just (Checker_kernel c) (encoded f) /\
  (lenient = false -> counts_hold variables clauses f).

Definition ended (lenient : bool) (file : list Z) (c : Checker) (fault : Fault) :=
  (fault <> NoFault /\ Checker_stage c <> loaded) \/ (Checker_stage c = loaded /\ complete lenient c file).

(** With no word or clause left open, what has been parsed is the whole grammar. *)
Lemma finish_rule c file : has_loaded c file ->
  guarantees (Checker_finish c) (fun '(c', fault) => ended (Checker_lenient c) file c' fault).
Proof.
  intros (earlier & (t & read_so_far & same)%forget_last & parsed_so_far). unfold Checker_finish. cbn zeta.
  replace (Checker_read _ 10) with (Checker_read (Checker_set_tokenizer c t) 10)
    by (unfold Checker_read; cbn [Checker_tokenizer Checker_set_tokenizer]; now rewrite same).
  assert (has_loaded (Checker_set_tokenizer c t) file) as before by now exists earlier.
  clear same read_so_far parsed_so_far.
  step read_rule as [c' fault] [[early lenient] after]. cbn in lenient. rewrite <- lenient.
  destruct (Z.eqb_spec fault NoFault) as [no_fault|]; [|now left].
  destruct (after no_fault) as (ws & read_all & f & open & so_far & buffer & loaded_f).
  cbn [negb]. destruct (_ =? wantHeader); [now left|].
  destruct (Z.eqb_spec (Checker_stage c') wantLiterals) as [in_clauses|]; [|now left].
  destruct (Z.eqb_spec (tokenizer_mode (Checker_tokenizer c')) beforeCNF); [now left|]. cbn [negb orb].
  rewrite buffer. destruct open; [|now left]. destruct (_ >? 0); [now left|].
  destruct (_ && _) eqn:short; [now left|]. right. split; [easy|].
  rewrite in_clauses in so_far. inversion so_far as [| | |? ? ? ? fine few]. subst. rewrite app_nil_r in *.
  exists (Checker_variableCount c'), (Checker_clauseCount c'), f. unfold counts_hold. rewrite Forall_forall in *.
  split; [split; [|split; [|easy]]|split; [easy|intros strict; split]].
  - now apply (all_read (Checker_tokenizer c')).
  - now intros [[? _] _]%fine.
  - rewrite (loaded_slots loaded_f), len_encoded in short. unfold Clause in *. lia.
  - intros l [_ bound]%fine. now apply bound.
Qed.

(** End repeats an earlier fault, or else records what finish says. *)
Lemma End_rule c file : reading c file ->
  guarantees (Checker_End c) (fun '(c', fault) =>
    fault = Checker_fault c' /\ ended (Checker_lenient c) file c' fault).
Proof.
  intros [early progress]. unfold Checker_End. destruct (Z.eqb_spec (Checker_stage c) loaded); [easy|].
  destruct (Z.eqb_spec (Checker_fault c) NoFault) as [fine%progress|]; [|split; [|left]; easy]. cbn [negb orb].
  now step finish_rule as [c' fault] done.
Qed.

(** Each Feed adds its chunk to the bytes that were read. *)
Lemma feeding_rule chunks : forall c bytes, reading c bytes ->
  guarantees (run_checker (map Feed chunks) c) (fun c' =>
    reading c' (bytes ++ concat chunks) /\ Checker_lenient c' = Checker_lenient c).
Proof.
  induction chunks as [|chunk chunks IH]; intros c bytes before; cbn [run_checker map concat].
  { cbn. now rewrite app_nil_r. }
  step Feed_rule as [c1 fault] [after <-]. rewrite app_assoc. now apply IH.
Qed.

(** Feeding keeps the invariant, and with no fault End turns it into the grammar. *)
Theorem loading_exact : Loads_exactly.
Proof.
  intros lenient chunks. unfold parse, new_checker. set (start := if lenient then _ else _).
  assert (reading start [] /\ Checker_lenient start = lenient) as [before mode].
  { subst start. destruct lenient; auto using zero_reading, IgnoreCounts_reading. }
  step feeding_rule as c [after same]. last_step End_rule as [c' fault] [_ [[faulty _]|[_ done]]]; [easy|].
  rewrite same, mode in done. destruct done as (v & n & f & grammar & (budget & is_valid & _) & counts).
  unfold checker_clauses. rewrite (gives_shown (checker_gives is_valid)). now exists v, n, f.
Qed.

(** * The verdict *)

(** A solution makes its positive literals true, and it cannot hold their negations. *)
Lemma solution_satisfies f : exists_solution f -> satisfiable (encoded f).
Proof.
  intros [a solution]. apply Solution_means in solution as [consistent satisfied].
  rewrite Consistent_means in consistent.
  exists (Go.contains a). apply Forall_map. revert satisfied. apply Forall_impl.
  intros clause (l & member & listed)%Satisfied_means. apply existsb_exists.
  exists (encode l). split; [now apply in_map|]. unfold holds, encode. pose proof (consistent l listed) as no_clash.
  destruct (Z.ltb_spec l 0).
  - replace (1 - 2 * l) with (1 + 2 * - l) by lia. rewrite Z.odd_add_mul_2, Z.div2_div.
    replace ((1 + 2 * - l) / 2) with (- l) by (apply Z.div_unique with 1; lia).
    unfold Go.negate32 in no_clash. destruct (_ =? _); [easy|]. now destruct (containsP a (- l)).
  - rewrite Z.odd_mul, Z.div2_div, Z.mul_comm, Z.div_mul by easy. now destruct (containsP a l).
Qed.

(** [passes_on], with the inputs. *)
Lemma passes_on_inputs {call step calls c inputs} : step_of call = Some step ->
  run_with_inputs (call :: calls) c inputs =
    if Checker_stage c =? loaded
    then let! '(k, taken) := perform step (Checker_kernel c) in
      run_with_inputs calls (after_step c step k) (inputs ++ taken)
    else run_with_inputs calls c inputs.
Proof.
  unfold perform. destruct call; intros [= <-]; cbn [run_with_inputs run_checker run_kernel];
    unfold Checker_Input, Checker_Implies, Checker_Lemma, Checker_Delete,
      Checker_Stage, Checker_Confirm, Checker_Commit;
    (destruct (_ =? loaded); [|reflexivity]); cbn [negb Checker_kernel Checker_set_extended Checker_set_changed]; first_call;
    try destruct (_ =? Accepted); now rewrite ?app_nil_r.
Qed.

Lemma without_inputs calls : forall c inputs,
  run_checker calls c = let! '(c, _) := run_with_inputs calls c inputs in Ok c.
Proof.
  induction calls as [|call calls IH]; intros c inputs; [easy|].
  destruct call; cbn [run_with_inputs run_checker]; [apply IH|first_call; apply IH..].
Qed.

Lemma only_Input_takes step k k' taken : is_step step -> perform step k = Ok (k', taken) ->
  match step with KInput _ _ => Logic.True | _ => taken = [] end.
Proof.
  unfold perform. destruct step; [easy..| | | | | |]; intros _; cbn [run_kernel];
    match goal with |- bind ?code _ = _ -> _ => destruct code as [result| |] end; try discriminate;
    repeat match goal with pair : _ * _ |- _ => destruct pair end; now intros [= _ <-].
Qed.

(** After a fault no call does anything. *)
Lemma failed_for_good calls inputs : forall c, Checker_stage c <> loaded -> Checker_fault c <> NoFault ->
  guarantees (run_with_inputs calls c inputs) (fun '(c', _) => Checker_stage c' <> loaded).
Proof.
  induction calls as [|call calls IH]; intros c; [easy|]. intros early%Z.eqb_neq faulty%Z.eqb_neq.
  destruct (step_of call) eqn:is_step; [rewrite (passes_on_inputs is_step), early; apply IH; now apply Z.eqb_neq|].
  destruct call as [|[|b chunk]| | | | | | | |]; try discriminate is_step; cbn [run_with_inputs run_checker];
    unfold Checker_Feed, Checker_End; cbn [Checker_Feed_loop]; rewrite ?early, ?faulty; apply IH; now apply Z.eqb_neq.
Qed.

(** The kernel stands for the formula and the later inputs, and the checker knows if there are any,
    and if its clauses may have changed. *)
Definition checks (c : Checker) (f : Formula) (inputs : list (list Lit)) := exists cs budget,
  valid (Checker_kernel c) cs budget MaxWorkers /\ stands_for (Checker_kernel c) cs (encoded f ++ inputs) /\
  (Checker_extended c = false -> inputs = []) /\ (Checker_changed c = false -> cs = encoded f).

Lemma Confirm_keeps_clauses {k cs budget worker lemma hints k' taken cs' budget'} :
  valid k cs budget MaxWorkers -> Forall is_slot hints ->
  perform (KConfirm worker lemma hints) k = Ok (k', taken) -> valid k' cs' budget' MaxWorkers -> cs' = cs.
Proof.
  intros is_valid typed. pose proof (Confirm_rule _ _ _ _ worker lemma _ is_valid typed ltac:(lia)) as after.
  unfold perform. cbn [run_kernel]. destruct (Kernel_Confirm _ _ _ _); [|easy..]. intros [= <- _] valid'.
  now rewrite <- (gives_shown (kernel_gives valid')), (gives_shown (kernel_gives (proj1 after))).
Qed.

(** Once it is loaded, only steps reach the kernel. *)
Lemma loaded_for_good f calls : steps_are well_typed calls -> forall c inputs, Checker_stage c = loaded ->
  checks c f inputs -> guarantees (run_with_inputs calls c inputs) (fun '(c', inputs') => checks c' f inputs').
Proof.
  induction 1 as [|call calls typed _ IH]; intros c inputs late before; [easy|].
  destruct (step_of call) as [step|] eqn:is_step.
  - rewrite (passes_on_inputs is_step), late, Z.eqb_refl. destruct before as (cs & budget & is_valid & stands & none & same).
    pose proof (step_rule _ _ _ _ step is_valid (never_loads is_step) typed (any_worker step)) as after.
    destruct (perform _ _) as [[k' taken]| |] eqn:result; [|easy..]. destruct after as (cs' & valid' & _ & stands').
    apply IH; [exact late|]. eexists cs', _. split; [exact valid'|]. split; [rewrite app_assoc; now apply stands'|]. split.
    + apply (only_Input_takes _ _ _ _ (never_loads is_step)) in result.
      destruct step; try discriminate; intros ->%none; exact result.
    + destruct step; try discriminate. intros <-%same. exact (Confirm_keeps_clauses is_valid typed result valid').
  - destruct call; try discriminate is_step; cbn [run_with_inputs run_checker]; unfold Checker_Feed, Checker_End;
      rewrite ?late, ?Z.eqb_refl; now apply IH.
Qed.

(** Only End leaves off reading. It fails for good, or the kernel stands for the file from then on. *)
Lemma reading_sound calls : steps_are well_typed calls -> forall c bytes, reading c bytes ->
  guarantees (run_with_inputs calls c []) (fun '(c', inputs) =>
    Checker_stage c' = loaded -> exists v n f, dimacs (bytes ++ file_of calls) v n f /\ checks c' f inputs).
Proof.
  induction 1 as [|call calls _ typed IH]; intros c bytes before; pose proof before as [early _]; [easy|].
  apply Z.eqb_neq in early. destruct (step_of call) eqn:is_step.
  { rewrite (passes_on_inputs is_step), early. destruct call; try discriminate is_step; now apply IH. }
  destruct call; try discriminate is_step; cbn [run_with_inputs run_checker file_of].
  - now apply IH, IgnoreCounts_reading.
  - step Feed_rule as [c' fault] [after _]. rewrite app_assoc. now apply IH.
  - step End_rule as [c' fault] [-> [[faulty still]|(late & v & n & f & grammar & (budget & is_valid & stands) & _)]];
      rewrite bind_Ok.
    + now last_step failed_for_good as [final inputs] never.
    + assert (checks c' f []) by (exists (encoded f), budget; now rewrite app_nil_r).
      last_step loaded_for_good as [final inputs] after. exists v, n, f. now rewrite app_nil_r.
Qed.

(** A new checker is reading, and has read nothing. One that is refuted has had no input but the file. *)
Theorem verdict_sound : Checker_sound.
Proof.
  intros calls typed. rewrite (without_inputs calls _ []).
  step (reading_sound calls typed Checker_zero [] zero_reading) as [c inputs] sound.
  intros [[late%Z.eqb_eq plain%negb_true_iff]%andb_prop refuted]%andb_prop.
  destruct (sound late) as (v & n & f & grammar & cs & budget & _ & stands & none & _).
  rewrite (none plain), app_nil_r in stands. exists v, n, f. split; [easy|]. intros solvable%solution_satisfies.
  now apply (refuted_unsatisfiable _ _ _ stands).
Qed.

Theorem file_cores_sound : Checker_cores_sound.
Proof.
  intros calls clause hints typed typed_call.
  last_step (reading_sound calls typed Checker_zero [] zero_reading) as [c inputs] sound.
  unfold Checker_Implies. test as [late|]; [|easy].
  destruct (sound late) as (v & n & f & grammar & cs & budget & is_valid & stands & _).
  step Implies_rule as [[k' outcome] culprit] (_ & _ & follows). intros accepted. exists v, n, f. split; [easy|].
  rewrite app_assoc. now apply follows.
Qed.
