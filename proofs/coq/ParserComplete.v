(** A file of the grammar that is within the limits loads, just if its header has a line of its own. *)

From Lratify Require Import Code Flat Theorems Tokenizer TokenizerComplete Loading Ensures.

(** * The checker, word by word *)

(** What Checker.read does with a word. *)
Definition take (c : Checker) (w : word) : M (Checker * Fault) :=
  match w with
  | Header =>
    if Checker_stage c =? wantHeader
    then Ok (Checker_set_headerLine (Checker_set_stage c wantVariableCount) (Checker_Line c), NoFault)
    else Ok (c, SecondHeader)
  | Number n => if Checker_stage c =? wantLiterals then Checker_readLiteral c n else Ok (Checker_readCount c n)
  end.

Lemma read_takes c b t found : tokenizer_next (Checker_tokenizer c) b = (t, found, NoFault) ->
  Checker_read c b =
    match found_by t found with
    | [] => Ok (Checker_set_tokenizer c t, NoFault)
    | (w, _) :: _ => take (Checker_set_tokenizer c t) w
    end.
Proof.
  unfold Checker_read, found_by, words_of. intros ->. destruct (found =? noToken); [easy|].
  destruct (found =? headerToken); [reflexivity|]. cbn [andb map take].
  destruct (_ =? wantLiterals);
    [now destruct (Checker_readLiteral _ _) as [[]| |]|now destruct (Checker_readCount _ _)].
Qed.

(** The words to come are on these [lines]: the counts on the header's, and the literals on others. *)
Fixpoint placed (now : stage) (header : Z) (lines : list Z) : Prop :=
  match lines with
  | [] => Logic.True
  | l :: lines =>
    if now =? wantHeader then placed wantVariableCount l lines else
    if now =? wantVariableCount then l = header /\ placed wantClauseCount header lines else
    if now =? wantClauseCount then l = header /\ placed wantLiterals header lines else
    l <> header /\ placed wantLiterals header lines
  end.

Notation placed_for c := (placed (Checker_stage c) (Checker_headerLine c)).

Section File.
Variables (lenient : bool) (variables clauses : Z).
Hypothesis natural_counts : 0 <= variables /\ 0 <= clauses.

Definition fine (l : Z) := 0 < Z.abs l <= MaxVariable /\ (lenient = false -> Z.abs l <= variables).

(** These numbers can follow, given the slots that are filled, the budget, and the size of the open clause. *)
Inductive can_follow : Z -> Z -> Z -> list Z -> Prop :=
| follows_nothing slots budget : (lenient = false -> slots = clauses) -> can_follow slots budget 0 []
| follows_literal slots budget size l ns : (lenient = false -> slots < clauses) -> fine l ->
    can_follow slots budget (size + 1) ns -> can_follow slots budget size (l :: ns)
| follows_zero slots budget size ns : (lenient = false -> slots < clauses) ->
    size <= MaxSize -> budget + 4 < maxBlocks ->
    can_follow (slots + 1) (budget + 1 + size) 0 ns -> can_follow slots budget size (0 :: ns).

Lemma clauses_follow f : Forall (fun clause => Go.len clause <= MaxSize) f -> Forall fine (concat f) ->
  forall slots budget, (lenient = false -> slots + Go.len f = clauses) -> budget + Go.len (zero_ended f) <= 4 * 10^9 ->
  can_follow slots budget 0 (zero_ended f).
Proof.
  induction 1 as [|clause f small _ IH]; intros all_fine slots budget count room.
  { constructor. rewrite len_nil in count. lia. }
  apply Forall_app in all_fine as [literals others].
  change (zero_ended (clause :: f)) with ((clause ++ [0]) ++ zero_ended f) in *.
  rewrite len_app, len_last in room. rewrite len_cons in count. rewrite <- app_assoc.
  pose proof (len_nonneg f). pose proof (len_nonneg clause). pose proof (len_nonneg (zero_ended f)).
  assert (lenient = false -> slots < clauses) as more by lia.
  assert (can_follow slots budget (0 + Go.len clause) (0 :: zero_ended f)) as closed.
  { apply follows_zero; [easy|lia|arith|]. apply IH; [easy|lia..]. }
  clear - closed literals more. revert closed. generalize 0 at 1 3.
  induction literals as [|l clause ? _ IH]; intros size; [now rewrite Z.add_0_r|].
  rewrite len_cons, Z.add_assoc. intros ?%IH. now apply follows_literal.
Qed.

(** What is left of the header. *)
Inductive header_left (now : stage) (v n : Z) : list word -> Prop :=
| left_all : now = wantHeader -> header_left now v n [Header; Number variables; Number clauses]
| left_counts : now = wantVariableCount -> header_left now v n [Number variables; Number clauses]
| left_clauses : now = wantClauseCount -> v = variables -> header_left now v n [Number clauses]
| left_nothing : now = wantLiterals -> v = variables -> n = clauses -> header_left now v n [].

(** Nothing but their lines can make the checker refuse these words. *)
Definition awaits (c : Checker) (ws : list word) := exists header ns slots budget,
  ws = header ++ map Number ns /\ Checker_lenient c = lenient /\
  header_left (Checker_stage c) (Checker_variableCount c) (Checker_clauseCount c) header /\
  filling (Checker_kernel c) slots budget /\ Forall loadable (Checker_clause c) /\
  can_follow slots budget (Go.len (Checker_clause c)) ns.

Lemma awaits_early {c ws} : awaits c ws -> Checker_stage c <> loaded.
Proof. now intros (header & ns & slots & budget & _ & _ & [->| ->| -> _| -> _ _] & _). Qed.

Lemma readLiteral_takes c n ns slots budget : Checker_lenient c = lenient ->
  Checker_variableCount c = variables -> Checker_clauseCount c = clauses -> Checker_Line c <> Checker_headerLine c ->
  filling (Checker_kernel c) slots budget -> Forall loadable (Checker_clause c) ->
  can_follow slots budget (Go.len (Checker_clause c)) (n :: ns) ->
  guarantees (Checker_readLiteral c n) (fun '(c', fault) => fault = NoFault /\ exists k open slots' budget',
    c' = Checker_set_clause (Checker_set_kernel c k) open /\
    filling k slots' budget' /\ Forall loadable open /\ can_follow slots' budget' (Go.len open) ns).
Proof.
  intros mode bound count off%Z.eqb_neq filled open follows. unfold Checker_readLiteral.
  rewrite off, mode, bound, count, (filled_slots filled).
  assert (Z.abs n <= MaxVariable /\ (lenient = false -> Z.abs n <= variables /\ slots < clauses)) as [small strict].
  { clear - follows natural_counts. inversion follows; unfold fine in *; arith. }
  rewrite negate64_exact by arith. do 2 (replace (_ && _) with false by (clear - strict; lia)).
  replace (_ || _) with false by (clear - small; arith). clear strict mode bound count off.
  inversion follows as [|? ? ? ? ? _ [nonzero _] later|? ? ? ? _ ? ? later]; subst.
  - test; [|test; [|lia]]; unwrap; (split; [easy|]); eexists (Checker_kernel c), _, slots, budget;
      (split; [reflexivity|]); rewrite len_last; (split; [easy|]); (split; [|easy]);
      (apply Forall_snoc; [easy|unfold loadable; arith]).
  - change (0 >? 0) with false. change (0 <? 0) with false. cbn iota.
    step Load_keeps_filling as [k taken] [-> filled']. cbn [negb]. rewrite clear_ok. split; [easy|].
    eexists k, [], _, _. split; [reflexivity|]. split; [exact filled'|easy].
Qed.

(** A word is taken just if it is on a line where it may be. *)
Lemma take_rule c w ws : awaits c (w :: ws) -> guarantees (take c w) (fun '(c', fault) =>
  Checker_stage c' <> loaded /\ Checker_tokenizer c' = Checker_tokenizer c /\
  (fault = NoFault -> awaits c' ws) /\
  forall lines, placed_for c (Checker_Line c :: lines) <-> fault = NoFault /\ placed_for c' lines).
Proof.
  intros before. pose proof (awaits_early before) as early.
  destruct before as (header & ns & slots & budget & parts & mode & left & filled & open & follows).
  destruct left as [at_stage|at_stage|at_stage bound|at_stage bound count];
    [injection parts as -> ->..|destruct ns as [|l ns]; [easy|injection parts as -> ->]];
    cbn [take placed]; unfold Checker_readCount; rewrite at_stage; known_tests.
  - do 2 (split; [easy|]). split; [intros _|cbn; tauto].
    exists [Number variables; Number clauses], ns, slots, budget. do 2 (split; [easy|]). split; [now constructor|easy].
  - replace (variables <? 0) with false by lia. destruct (Z.eqb_spec (Checker_Line c) (Checker_headerLine c));
      do 2 (split; [easy|]); [|now split]. split; [intros _|cbn; tauto].
    exists [Number clauses], ns, slots, budget. do 2 (split; [easy|]). split; [now constructor|easy].
  - replace (clauses <? 0) with false by lia. destruct (Z.eqb_spec (Checker_Line c) (Checker_headerLine c));
      do 2 (split; [easy|]); [|now split]. split; [intros _|cbn; tauto].
    exists [], ns, slots, budget. do 2 (split; [easy|]). split; [now constructor|easy].
  - destruct (Z.eq_dec (Checker_Line c) (Checker_headerLine c)) as [same|].
    { unfold Checker_readLiteral. rewrite same, Z.eqb_refl. do 3 (split; [easy|]). now split; intros []. }
    last_step readLiteral_takes as [c' fault] (-> & k & open' & slots' & budget' & -> & after).
    do 2 (split; [easy|]). split; [intros _|cbn; rewrite at_stage; tauto].
    exists [], ns, slots', budget'. do 2 (split; [easy|]). split; [now constructor|easy].
Qed.

(** * The checker, byte by byte *)

Variable well_placed : Prop.

(** With the [text] still to read, the checker has failed or will fail just if the file is not [well_placed]. *)
Definition on_course (c : Checker) (fault : Fault) (text : list Z) := Checker_stage c <> loaded /\
  (fault <> NoFault /\ ~ well_placed \/
   fault = NoFault /\ counting (Checker_tokenizer c) text /\ exists ws, scans (Checker_tokenizer c) text ws /\
     awaits c (map fst ws) /\ (well_placed <-> placed_for c (map snd ws))).

Lemma read_on_course c b text : on_course c NoFault (b :: text) ->
  guarantees (Checker_read c b) (fun '(c', fault) => on_course c' fault text).
Proof.
  intros [early [[]|(_ & before & ws & (t & found & more & next & run & ->)%scans_cons & expected & lines)]]; [easy|].
  rewrite (read_takes _ _ _ _ next). destruct (next_counts before next) as (after & _ & _ & _ & _ & word).
  destruct word as [none|(w & single & _)]; [rewrite none in *|rewrite single in *].
  { split; [easy|right]. do 2 (split; [easy|]). now exists more. }
  last_step (take_rule (Checker_set_tokenizer c t) w _ expected) as [c' fault] (early' & same & expected' & lines').
  replace (Checker_Line _) with (line t) in lines'.
  2: { destruct after as (? & ? & _). pose proof (len_nonneg text).
       symmetry. apply int64_exact. unfold line in *. cbn. lia. }
  apply (fun first => iff_trans first (lines' _)) in lines. split; [easy|]. rewrite same.
  destruct (Z.eq_dec fault NoFault); [right|left; tauto]. do 2 (split; [easy|]). exists more. tauto.
Qed.

Notation is_on_course c := (on_course c (Checker_fault c)).

Lemma Feed_on_course text chunk c : is_on_course c (chunk ++ text) ->
  guarantees (Checker_Feed c chunk) (fun '(c', _) => is_on_course c' text).
Proof.
  intros before. unfold Checker_Feed. test as [|_]; [now destruct before|].
  revert c before. induction chunk as [|b chunk IH]; intros c before; cbn [Checker_Feed_loop]; [easy|].
  test as [no_fault|]; [|destruct before as [early [|[]]]; [split; auto|easy]].
  rewrite no_fault in before. pose proof (read_on_course _ _ _ before) as after.
  destruct (tokenizer_takesDigit _ b) eqn:is_digit; [|step after as [c' fault] next; now apply IH].
  destruct before as [_ [[]|(_ & counted & _)]]; [easy|].
  rewrite (read_takes _ _ _ _ (addDigit_is_next _ _ _ counted is_digit)) in after.
  apply IH. cbn [Checker_fault Checker_set_tokenizer]. now rewrite no_fault.
Qed.

Lemma feeding_on_course text chunks : forall c, is_on_course c (concat chunks ++ text) ->
  guarantees (run_checker (map Feed chunks) c) (fun c' => is_on_course c' text).
Proof.
  induction chunks as [|chunk chunks IH]; intros c; cbn [run_checker map concat]; [easy|].
  rewrite <- app_assoc. intros before. step Feed_on_course as [c' fault] after. now apply IH.
Qed.

(** Once no word is left, the header has been read, no clause is open, and none is missing. *)
Lemma End_on_course c : is_on_course c [10] ->
  guarantees (Checker_End c) (fun '(_, fault) => fault = NoFault <-> well_placed).
Proof.
  intros [early before]. unfold Checker_End. test as [|_]; [easy|]. test as [no_fault|]; [|cbn; tauto].
  destruct before as [[]|(_ & counted & ws & run%last_is_forgotten & expected)]; [easy| |easy].
  assert (on_course (Checker_set_tokenizer c (tokenizer_set_last (Checker_tokenizer c) 32)) NoFault [10]) as before.
  { split; [easy|right]. split; [easy|]. split; [|now exists ws].
    destruct counted as (? & ? & _). do 2 (split; [easy|]). now intros []. }
  clear early no_fault counted ws run expected. unfold Checker_finish. step read_on_course as [c' fault] [_ after].
  destruct after as [[faulty ?]|(-> & _ & ws & [-> closed]%scans_nil & expected & lines)].
  { test; [easy|cbn; tauto]. }
  destruct expected
    as (header & ns & slots & budget & [-> ->%map_eq_nil]%eq_sym%app_eq_nil & mode & left & filled & _ & ends).
  inversion left as [| | |at_stage _ count]. inversion ends as [? ? all| |].
  rewrite (filled_slots filled), mode, at_stage.
  replace (tokenizer_mode _ =? beforeCNF) with false by now destruct closed as [->| ->]. known_tests.
  replace (_ && _) with false by (clear - all count; lia). cbn in *. tauto.
Qed.

End File.

(** * The header's line *)

Section Lines.
Variables (file : list Z) (all : list (word * Z)).
Hypothesis run : scans tokenizer_zero (file ++ [10]) all.
Hypothesis counted : counting tokenizer_zero (file ++ [10]).
Hypothesis all_short : Forall short (map fst all).

(** These two carry the tokenizer's facts about lines over to the grammar. *)
Lemma line_end_parts first later : all = first ++ later -> line_ends_after file (map fst first) ->
  forall w w', In w first -> In w' later -> snd w < snd w'.
Proof.
  intros -> (front & b & back & parts & ending & spelling). rewrite parts in *. rewrite map_app in all_short.
  apply Forall_app in all_short as [small _].
  destruct (words_yielded _ _ spelling small false 0 0 0) as (before & run' & same).
  destruct (break_parts_lines _ _ _ ending _ _ _ counted run' run) as (after & bound & halves & _ & low & high).
  apply (f_equal (@length _)) in same. rewrite !map_length in same.
  pose proof (f_equal (fun ws => (Go.prefix ws (Go.len first), Go.suffix ws (Go.len first))) halves) as cut.
  cbn beta in cut.
  rewrite prefix_app, suffix_app in cut. unfold Go.len in cut. rewrite <- same in cut. fold (Go.len before) in cut.
  rewrite prefix_app, suffix_app in cut. injection cut as -> ->. rewrite Forall_forall in low, high.
  intros w w' ?%low ?%high. lia.
Qed.

Lemma parted_by_line_end first n l later : all = first ++ (Number n, l) :: later -> latest first 1 <> l ->
  line_ends_after file (map fst first).
Proof.
  intros -> other. destruct (lines_part_at_break _ _ _ _ _ _ counted run other) as (front & b & back & ? & ? & run').
  exists front, b, back. do 2 (split; [easy|]). exact (scans_sound _ _ _ run' _ _ zero_has_read).
Qed.

Lemma literals_placed header lines : placed wantLiterals header lines <-> ~ In header lines.
Proof. induction lines; cbn [placed In]; known_tests; tauto. Qed.

(** The tokenizer's lines are as the checker wants them just if the header has a line of its own. *)
Lemma own_line_placed variables clauses ns : map fst all = Header :: map Number (variables :: clauses :: ns) ->
  header_on_own_line file variables clauses <-> placed wantHeader 0 (map snd all).
Proof.
  pose proof line_end_parts as apart. pose proof parted_by_line_end as ends.
  pose proof (scans_sound _ _ _ run _ _ zero_has_read) as spelling. clear run all_short.
  destruct all as [|[w1 a] [|[w2 b] [|[w3 c] literals]]]; try discriminate. intros [= -> -> -> numbers].
  cbn [map snd placed]. known_tests. rewrite literals_placed.
  pose proof (apart [_] _ eq_refl) as apart1. pose proof (apart [_; _] _ eq_refl) as apart2.
  pose proof (apart [_; _; _] _ eq_refl) as apart3. clear apart. split.
  - intros (none1 & none2 & line_ends).
    assert (a = b) as <- by (destruct (Z.eq_dec a b); [easy|now destruct none1; eapply (ends [(_, a)])]).
    assert (a = c) as <- by (destruct (Z.eq_dec a c); [easy|now destruct none2; eapply (ends [(_, a); (_, a)])]).
    do 2 (split; [easy|]). intros (w & same & member)%in_map_iff.
    specialize (apart3 line_ends _ w (in_eq _ _) member). cbn in apart3. lia.
  - intros (-> & -> & off). split; [|split].
    + intros line_ends. now apply (Z.lt_irrefl a), (apart1 line_ends _ _ (in_eq _ _) (in_eq _ _)).
    + intros line_ends. now apply (Z.lt_irrefl a), (apart2 line_ends _ _ (in_eq _ _) (in_eq _ _)).
    + destruct literals as [|[w d] literals]; [exists file, 10, []; auto|]. destruct ns as [|n ns]; [easy|].
      injection numbers as -> _. eapply (ends [(_, a); (_, a); (_, a)]); [reflexivity|]. cbn in *. auto.
Qed.

End Lines.

(** * The faults that Feed returns *)

(** Feed returns no fault but the one that it stores, and it never clears that. *)
Lemma Feed_stores c chunk : ensures (Checker_Feed c chunk) (fun '(c', fault) =>
  Checker_fault c' = NoFault -> fault = NoFault /\ Checker_fault c = NoFault).
Proof.
  unfold Checker_Feed. branch as [_|_]; [easy|]. revert c.
  induction chunk as [|b chunk IH]; intros c; cbn [Checker_Feed_loop]; [easy|]. branch; [|easy].
  destruct (tokenizer_takesDigit _ b); [|skip [c1 found]];
    (eapply ensures_weaken; [apply IH|]); intros [c' fault]; tauto.
Qed.

Lemma End_repeats c c' : Checker_End c = Ok (c', NoFault) -> Checker_fault c = NoFault.
Proof.
  unfold Checker_End. destruct (Z.eqb_spec (Checker_fault c) NoFault); [easy|]. rewrite orb_true_r. now intros [= _ ?].
Qed.

Lemma feeds_succeed chunks : forall c c', run_checker (map Feed chunks) c = Ok c' -> Checker_fault c' = NoFault ->
  every_feed_succeeds chunks c /\ Checker_fault c = NoFault.
Proof.
  induction chunks as [|chunk chunks IH]; intros c c'; cbn [map run_checker every_feed_succeeds]; [now intros [= <-]|].
  pose proof (Feed_stores c chunk) as stored. destruct (Checker_Feed c chunk) as [[c1 fault]| |]; [|easy..].
  intros rest fine. now destruct (IH _ _ rest fine) as [? []%stored].
Qed.

Lemma parse_feeds lenient chunks : ensures (parse lenient chunks) (fun '(_, fault) =>
  fault = NoFault -> every_feed_succeeds chunks (new_checker lenient)).
Proof.
  unfold parse. destruct (run_checker _ _) as [c| |] eqn:fed; [|easy..]. rewrite bind_Ok.
  destruct (Checker_End c) as [[c' fault]| |] eqn:ended; [|easy..]. intros ->.
  apply (feeds_succeed _ _ _ fed (End_repeats _ _ ended)).
Qed.

(** * Whole files *)

Lemma zero_ended_small (f : Spec.Formula) :
  Forall (fun l => Z.abs l <= MaxVariable) (concat f) -> Forall short (map Number (zero_ended f)).
Proof.
  rewrite Forall_map. induction f as [|clause f IH]; [constructor|]. intros [first ?%IH]%Forall_app.
  apply Forall_app. split; [|easy]. apply Forall_snoc; [|easy]. revert first. apply Forall_impl. cbn. intros. arith.
Qed.

Theorem parsing_complete : Parser_complete.
Proof.
  intros lenient chunks variables clauses f file (spelling & nonzero & natural).
  intros (few_bytes & ? & ? & few_numbers & sizes & bounded) counts.
  assert (Forall short (Header :: map Number (variables :: clauses :: zero_ended f))) as all_short.
  { constructor; [easy|]. do 2 (constructor; [cbn; lia|]). now apply zero_ended_small. }
  destruct (words_yielded _ _ spelling all_short false 0 0 0) as (all & run & same). rewrite <- same in all_short.
  assert (counting tokenizer_zero (file ++ [10])) as counted.
  { split; [easy|]. split; [|now intros []]. rewrite len_last. change (line _) with 1. lia. }
  pose proof (own_line_placed _ _ run counted all_short _ _ _ same) as lines.
  assert (can_follow lenient variables clauses 0 0 0 (zero_ended f)) as follows.
  { apply clauses_follow; [easy| |now intros [-> _]%counts|easy]. rewrite Forall_forall in *. intros l member.
    assert (l <> 0) by now intros ->. split; [apply bounded in member; lia|].
    intros [_ within]%counts. rewrite Forall_forall in within. auto. }
  enough (guarantees (parse lenient chunks) (fun '(_, fault) =>
    fault = NoFault <-> header_on_own_line file variables clauses)) as ends
    by now last_step (both ends (parse_feeds lenient chunks)) as [c fault] ?.
  unfold parse. eapply guarantees_then; [|exact (End_on_course lenient variables clauses natural _)].
  apply feeding_on_course; [easy|]. split; [now destruct lenient|right].
  split; [now destruct lenient|]. split; [now destruct lenient|]. exists all.
  split; [now destruct lenient|]. split; [|now destruct lenient].
  exists [Header; Number variables; Number clauses], (zero_ended f), 0, 0. split; [easy|].
  destruct lenient; (split; [easy|]); (split; [now constructor|]);
    exact (conj zero_filling (conj (Forall_nil _) follows)).
Qed.
