(** The tokenizer finds every word of the grammar, and gives two words the same
    line just if no line ends between them. *)

From Lratify Require Import Code Flat Theorems Tokenizer.

(** * Runs with no fault *)

Definition line (t : tokenizer) := tokenizer_breaks t + 1.
Definition found_by (t : tokenizer) (found : token) := map (fun w => (w, line t)) (words_of t found).

(** The tokenizer reads the text to its end, leaves no word open, and finds these words on these lines. *)
Inductive scans : tokenizer -> list Z -> list (word * Z) -> Prop :=
| scans_end t : tokenizer_mode t = between \/ tokenizer_mode t = inTrailer -> scans t [] []
| scans_byte t b t' found rest ws : tokenizer_next t b = (t', found, NoFault) -> scans t' rest ws ->
    scans t (b :: rest) (found_by t' found ++ ws).

Lemma scans_nil t ws : scans t [] ws -> ws = [] /\ (tokenizer_mode t = between \/ tokenizer_mode t = inTrailer).
Proof. now inversion 1. Qed.

Lemma scans_cons t b rest ws : scans t (b :: rest) ws -> exists t' found more,
  tokenizer_next t b = (t', found, NoFault) /\ scans t' rest more /\ ws = found_by t' found ++ more.
Proof. inversion 1. eauto 6. Qed.

Lemma found_words t found : map fst (found_by t found) = words_of t found.
Proof. unfold found_by. rewrite map_map. apply map_id. Qed.

Lemma scans_sound t text ws : scans t text ws ->
  forall bytes earlier, has_read t bytes earlier -> words (bytes ++ text) (earlier ++ map fst ws).
Proof.
  induction 1 as [t closed|t b t' found rest ws next _ IH]; intros bytes earlier before.
  - destruct before as (whole & start & -> & spelling & _ & open). rewrite app_nil_r. apply spelling.
    destruct open; try (now destruct closed); constructor.
  - rewrite map_app, found_words, (app_assoc bytes [b] rest : bytes ++ b :: rest = _), app_assoc.
    eapply IH, next_rule; eauto.
Qed.

(** * Every text of the grammar is scanned *)

(** A number has at most 18 significant digits. *)
Definition short (w : word) := match w with Header => Logic.True | Number n => Z.abs n < 10^18 end.

Definition yields (t : tokenizer) (text : list Z) (ws : list word) :=
  exists found, scans t text found /\ map fst found = ws.

Lemma yields_byte t b rest ws :
  (let '(t', found, fault) := tokenizer_next t b in fault = NoFault /\
     match words_of t' found with [] => yields t' rest ws | w :: _ => ws = w :: tl ws /\ yields t' rest (tl ws) end) ->
  yields t (b :: rest) ws.
Proof.
  destruct (tokenizer_next t b) as [[t' found] fault] eqn:next. intros [-> after].
  enough (exists more, yields t' rest more /\ ws = words_of t' found ++ more) as (more & (lined & run & <-) & ->).
  { eexists. split; [now apply (scans_byte _ _ _ _ _ _ next run)|]. now rewrite map_app, found_words. }
  unfold words_of in *. destruct (found =? noToken); [now exists ws|].
  destruct (found =? headerToken); now exists (tl ws).
Qed.

Ltac open_tokenizer := cbn [negb andb orb tl
  tokenizer_mode tokenizer_negative tokenizer_magnitude tokenizer_last tokenizer_breaks].

(** The count of line breaks once the byte [b] has been read. *)
Definition breaks_at (t : tokenizer) (b : Z) :=
  let ends_line := (tokenizer_last t =? 10) || (tokenizer_last t =? 13) && negb (b =? 10) && negb (b =? 13) in
  if ends_line then Go.int64 (tokenizer_breaks t + 1) else tokenizer_breaks t.

Lemma next_by_mode mode s n last breaks b : let t := Build_tokenizer mode s n last breaks in
  tokenizer_next t b =
    let t' := Build_tokenizer mode s n b (breaks_at t b) in
    if (mode =? inNumber) || (mode =? afterMinus) then tokenizer_continueNumber t' b else
    if mode =? between then tokenizer_begin t' b else
    if mode =? inComment then
      if (last =? 13) && negb (b =? 10) && negb (b =? 13) then (t', noToken, ReturnInComment) else
      if b =? 10 then (tokenizer_set_mode t' between, noToken, NoFault) else (t', noToken, NoFault) else
    if mode =? inTrailer then (t', noToken, NoFault) else tokenizer_continueHeader t' b.
Proof.
  assert (forall result : tokenizer * token * Fault, (let '(t, found, fault) := result in (t, found, fault)) = result)
    as passed by now intros [[]].
  unfold tokenizer_next, breaks_at. cbn zeta. rewrite !passed. open_tokenizer.
  destruct ((last =? 10) || _), (b =? 10); reflexivity.
Qed.

(** Unfolds [tokenizer_next] down to tests of the mode and the byte. *)
Ltac open_next := rewrite !next_by_mode; cbn zeta;
  unfold tokenizer_continueNumber, tokenizer_begin, tokenizer_continueHeader, tokenizer_addDigit,
    tokenizer_set_mode, tokenizer_set_negative, tokenizer_set_magnitude, tokenizer_set_last; open_tokenizer.

(** Works out each test whose arguments are known. *)
Ltac known_tests :=
  let known x := lazymatch x with Zpos _ => idtac | _ => is_const x end in
  let work_out test := let answer := eval cbv in test in
    lazymatch answer with true => change test with true | false => change test with false end in
  repeat match goal with
  | |- context [?x =? ?y] => known x; work_out (x =? y)
  | |- context [isDigit ?b] => known b; work_out (isDigit b)
  | |- context [isSpace ?b] => known b; work_out (isSpace b)
  | _ => progress open_tokenizer
  end.

(** Goes past one byte, by the only branch that the hypotheses allow. *)
Ltac one_byte :=
  apply yields_byte; open_next; known_tests;
  repeat match goal with |- context [if ?test then _ else _] =>
    first [replace test with false by (unfold isDigit, isSpace, digit, space, fullMagnitude in *; lia)
          |replace test with true by (unfold isDigit, isSpace, digit, space, fullMagnitude in *; lia)]
  end; (split; [reflexivity|]); unfold words_of; known_tests.

(** [yields], whatever the last byte and the line. *)
Definition goes_on mode s n text ws := forall last breaks, yields (Build_tokenizer mode s n last breaks) text ws.

Lemma trailer_yields s n text : goes_on inTrailer s n text [].
Proof.
  induction text as [|b text IH]; intros last breaks; [|one_byte; apply IH].
  exists []. split; [constructor; now right|easy].
Qed.

Lemma comment_yields s n text returns rest ws : ~ In 10 text -> ~ In 13 text -> goes_on between s n rest ws ->
  forall last breaks, last <> 13 ->
  yields (Build_tokenizer inComment s n last breaks) (text ++ repeat 13 returns ++ 10 :: rest) ws.
Proof.
  intros no_feed no_return after. induction text as [|b text IH]; cbn [app].
  - intros last breaks _. revert last breaks. induction returns; intros last breaks; cbn [repeat app]; now one_byte.
  - apply not_in_cons in no_feed as [], no_return as []. intros last breaks ?. one_byte. apply IH; auto.
Qed.

Lemma gap_yields s n gap rest ws : Forall space gap -> goes_on beforeCNF s n rest ws ->
  goes_on beforeCNF s n (gap ++ rest) ws.
Proof. induction 1; intros after; [easy|]. intros last breaks. cbn [app]. one_byte. now apply IHForall. Qed.

(** The number [n], with more digits after it. *)
Notation extended n ds := (fold_left (fun m b => 10 * m + (b - 48)) ds n).

Lemma digits_grow ds : Forall digit ds -> forall n, 0 <= n -> n <= extended n ds.
Proof.
  induction 1 as [|d ds range _ IH]; intros n natural; cbn [fold_left]; [lia|].
  specialize (IH (10 * n + (d - 48))). unfold digit in range. lia.
Qed.

(** As the whole number has at most 18 significant digits, there is room for each. *)
Lemma number_yields (s : bool) b rest ws ds : space b -> Forall digit ds -> forall n, 0 <= n ->
  let whole := extended n ds in whole < 10^18 -> (s = true -> whole <> 0) -> goes_on between s whole rest ws ->
  goes_on inNumber s n (ds ++ b :: rest) (Number (if s then - whole else whole) :: ws).
Proof.
  intros blank. induction 1 as [|d ds range digits IH]; intros n natural; cbn [fold_left app];
    intros small nonzero after last breaks.
  - one_byte. unfold tokenizer_number. open_tokenizer. now rewrite negate64_exact by lia.
  - unfold digit in range. pose proof (digits_grow ds digits (10 * n + (d - 48)) ltac:(lia)). one_byte.
    rewrite uint8_exact by lia. unwrap. apply IH; [lia|easy..].
Qed.

Theorem words_yielded text ws : words text ws -> Forall short ws -> forall s n, goes_on between s n text ws.
Proof.
  induction 1 as [| |b rest ws ? _ IH|comment returns rest ws ? ? _ IH|gap b rest ws some blank ? _ IH
                 |d ds b rest ws digits ? _ IH|ds b rest ws digits nonzero ? _ IH];
    intros all_short s n last breaks; try apply Forall_cons_iff in all_short as [small all_short]; cbn [short] in *.
  - exists []. split; [constructor; now left|easy].
  - one_byte. apply trailer_yields.
  - one_byte. now apply IH.
  - one_byte. apply comment_yields; auto. easy.
  - destruct blank as [|first gap ? blank]; [easy|]. cbn [app]. do 2 one_byte. apply gap_yields; [easy|].
    intros last' breaks'. do 4 one_byte. split; [easy|]. now apply IH.
  - apply Forall_cons_iff in digits as [range digits]. unfold digit in range. one_byte. rewrite uint8_exact by lia.
    change (decimal (d :: ds)) with (extended (d - 48) ds) in *. apply (number_yields false); auto; easy || lia.
  - destruct digits as [|d ds range digits]; [easy|]. unfold digit in range. cbn [app]. do 2 one_byte.
    rewrite uint8_exact by lia. unwrap.
    change (decimal (d :: ds)) with (extended (10 * 0 + (d - 48)) ds) in *. apply (number_yields true); auto; lia.
Qed.

(** * Lines *)

Definition line_break (b : Z) := b = 10 \/ b = 13.

(** The count of lines has room for the [text] to come, and a line break has ended any word. *)
Definition counting (t : tokenizer) (text : list Z) := 0 < line t /\ line t + Go.len text < 2^63 /\
  (line_break (tokenizer_last t) -> tokenizer_mode t <> inNumber /\ tokenizer_mode t <> afterCNF).

(** A line break is counted only at the byte after it. This is the line once that has been done. *)
Definition next_line (t : tokenizer) :=
  if (tokenizer_last t =? 10) || (tokenizer_last t =? 13) then line t + 1 else line t.

(** Splits on every test that [tokenizer_next] makes, and drops the branches that end in a fault. *)
Ltac each_branch :=
  open_next;
  repeat lazymatch goal with |- (if ?test then _ else _) = _ -> _ => destruct test eqn:? end;
  try discriminate; intros [= <- <-]; open_tokenizer.

Ltac modes := unfold line_break, isSpace, isDigit, between, inComment, inNumber, afterMinus, afterP, beforeCNF,
  afterC, afterCN, afterCNF, inTrailer, noToken, headerToken, numberToken, mode, token in *; lia.

Definition in_header (t : tokenizer) := beforeCNF <= tokenizer_mode t <= afterCNF.

(** What holds of every byte that is no fault. *)
Lemma next_facts t b t' found : tokenizer_next t b = (t', found, NoFault) ->
  tokenizer_last t' = b /\ tokenizer_breaks t' = breaks_at t b /\
  (found <> noToken -> tokenizer_mode t = inNumber \/ tokenizer_mode t = afterCNF) /\
  (line_break b -> tokenizer_mode t' <> inNumber /\ tokenizer_mode t' <> afterCNF) /\
  (in_header t -> found = headerToken \/ found = noToken /\ in_header t').
Proof. destruct t. unfold in_header. each_branch; do 2 (split; [reflexivity|]); modes. Qed.

(** Only a line break moves [next_line] on, and a word is found on that line. *)
Lemma next_counts {t b rest t' found} : counting t (b :: rest) -> tokenizer_next t b = (t', found, NoFault) ->
  counting t' rest /\ line t <= line t' /\ next_line t <= next_line t' /\
  (line_break b -> line t' < next_line t') /\ (~ line_break b -> next_line t' = next_line t) /\
  (found_by t' found = [] \/ exists w, found_by t' found = [(w, line t')] /\ line t' = next_line t).
Proof.
  intros (positive & room & closed) (last & breaks & open & ends & _)%next_facts.
  rewrite len_cons in room. pose proof (len_nonneg rest). unfold breaks_at in breaks.
  unfold counting, next_line, line_break, line in *. rewrite int64_exact in breaks by lia. rewrite last.
  assert (found <> noToken -> ~ (tokenizer_last t = 10 \/ tokenizer_last t = 13)) as no_break by tauto.
  clear open closed last. rewrite <- !and_assoc. split.
  - destruct (_ || _ && _) eqn:? in breaks; destruct (_ || _) eqn:? in |- *; destruct (_ || _) eqn:? in |- *;
      repeat apply conj; try exact ends; clear ends; lia.
  - unfold found_by, words_of. destruct (Z.eqb_spec found noToken) as [|some%no_break]; [now left|right].
    replace (tokenizer_last t =? 10) with false in * by lia. replace (tokenizer_last t =? 13) with false in * by lia.
    cbn in breaks. destruct (_ =? headerToken); eexists; (split; [reflexivity|cbn; lia]).
Qed.

(** Where a line break is no fault, a line feed finds the same, and leaves open at most the gap after "p". *)
Lemma as_line_feed t b t' found : line_break b -> tokenizer_next t b = (t', found, NoFault) ->
  exists fed, tokenizer_next t 10 = (fed, found, NoFault) /\
    found_by fed found = found_by t' found /\
    (tokenizer_mode fed = between \/ tokenizer_mode fed = inTrailer \/ in_header t').
Proof.
  destruct t as [mode s n last breaks]. intros ending.
  assert (let t := Build_tokenizer mode s n last breaks in breaks_at t b = breaks_at t 10) as same.
  { unfold breaks_at. destruct ending as [->| ->]; known_tests; now rewrite ?andb_false_r. }
  cbn zeta in same. unfold in_header. open_next. rewrite <- same. clear same.
  destruct ending as [->| ->]; known_tests; rewrite ?andb_false_r, ?andb_true_r, ?orb_false_r; open_tokenizer;
    repeat lazymatch goal with |- (if ?test then _ else _) = _ -> _ => destruct test eqn:? end;
    try discriminate; intros [= <- <-]; eexists; do 2 (split; [reflexivity|]); open_tokenizer; modes.
Qed.

Lemma header_comes_next t text ws : scans t text ws -> in_header t -> exists l more, ws = (Header, l) :: more.
Proof.
  induction 1 as [|t b t' found rest ws next _ IH]; intros inside; [unfold in_header in inside; modes|].
  apply next_facts in next as (_ & _ & _ & _ & next).
  destruct (next inside) as [->|[-> still]]; [now do 2 eexists|auto].
Qed.

Lemma lines_rise t text ws : scans t text ws -> counting t text -> Forall (fun w => next_line t <= snd w) ws.
Proof.
  induction 1 as [|t b t' found rest ws next _ IH]; intros before; [easy|].
  destruct (next_counts before next) as (after%IH & _ & rises & _ & _ & word). apply Forall_app. split.
  - destruct word as [->|(w & -> & ->)]; repeat constructor. apply Z.le_refl.
  - revert after. apply Forall_impl. lia.
Qed.

(** The words after a line break are on later lines than those before it. *)
Lemma break_parts_lines b back front : line_break b -> forall t first all, counting t (front ++ b :: back) ->
  scans t (front ++ [10]) first -> scans t (front ++ b :: back) all -> exists later bound,
    all = first ++ later /\ line t < bound /\
    Forall (fun w => snd w < bound) first /\ Forall (fun w => bound <= snd w) later.
Proof.
  intros ending. induction front as [|byte front IH]; intros t first all before; cbn [app] in *;
    intros (t1 & found1 & more1 & next1 & run1 & ->)%scans_cons (t' & found & more & next & run & ->)%scans_cons;
    destruct (next_counts before next) as (after & rises & _ & pending & _ & word).
  - apply scans_nil in run1 as [-> _]. destruct (as_line_feed _ _ _ _ ending next) as (fed & same_next & same & _).
    rewrite next1 in same_next. injection same_next as -> ->. rewrite app_nil_r, same.
    specialize (pending ending). exists more, (next_line t'). split; [easy|]. split; [lia|].
    split; [|now apply (lines_rise _ back)]. destruct word as [->|(w & -> & _)]; now repeat constructor.
  - rewrite next1 in next. injection next as -> ->.
    destruct (IH _ _ _ after run1 run) as (later & bound & -> & ? & ? & ?). exists later, bound.
    split; [apply app_assoc|]. split; [lia|]. split; [|easy].
    destruct word as [->|(w & -> & _)]; [easy|constructor; [cbn; lia|easy]].
Qed.

(** The line of the last of these words, or [start] if there are none. *)
Definition latest (ws : list (word * Z)) (start : Z) := fold_left (fun _ w => snd w) ws start.

(** If a number is not on the line of the word before it, a line ends between them. *)
Lemma lines_part_at_break n l later text : forall t first, counting t text ->
  scans t text (first ++ (Number n, l) :: later) -> latest first (next_line t) <> l ->
  exists front b back, text = front ++ b :: back /\ line_break b /\ scans t (front ++ [10]) first.
Proof.
  induction text as [|b text IH]; intros t first before; [intros [? _]%scans_nil; now destruct first|].
  intros (t' & found & more & next & run & parts)%scans_cons other_line.
  destruct (next_counts before next) as (after & _ & _ & _ & stays & word).
  assert (exists rest, first = found_by t' found ++ rest /\ more = rest ++ (Number n, l) :: later /\
    latest rest (next_line t) <> l) as (rest & -> & -> & still).
  { destruct word as [none|(w & single & same)]; [rewrite none in *; now exists first|]. rewrite single, same in *.
    destruct first as [|? rest]; [now injection parts as _ -> _|]. injection parts as -> <-. now exists rest. }
  assert (rest = [] /\ line_break b \/ latest rest (next_line t') <> l) as [[-> ending]|further].
  { destruct rest; [|now right]. cbn in *. unfold line_break in *.
    assert (b = 10 \/ b = 13 \/ next_line t' <> l) by lia. tauto. }
  - exists [], b, text. do 2 (split; [easy|]).
    destruct (as_line_feed _ _ _ _ ending next) as (fed & next' & <- & closed).
    apply (scans_byte _ _ _ _ _ _ next'), scans_end. destruct closed as [|[|inside]]; auto.
    now destruct (header_comes_next _ _ _ run inside) as (? & ? & ?).
  - destruct (IH _ _ after run further) as (front & ending & back & -> & ? & run').
    exists (b :: front), ending, back. do 2 (split; [easy|]). now apply scans_byte.
Qed.

(** * Feed's short cut, and End's line feed *)

Lemma addDigit_is_next t b rest : counting t rest -> tokenizer_takesDigit t b = true ->
  tokenizer_next t b = (tokenizer_addDigit t b, noToken, NoFault).
Proof.
  destruct t as [mode s n last breaks]. unfold counting, tokenizer_takesDigit, line_break. open_tokenizer.
  intros (_ & _ & closed) [[->%Z.eqb_eq is_digit]%andb_prop room]%andb_prop. open_next. known_tests.
  rewrite is_digit. replace (n >=? _) with false by lia. unfold breaks_at. open_tokenizer.
  now replace (_ || _) with false by lia.
Qed.

(** The last byte decides only the count of lines, and if it does then no word is open. *)
Lemma last_is_forgotten t ws : counting t [10] -> scans t [10] ws -> scans (tokenizer_set_last t 32) [10] ws.
Proof.
  destruct t as [mode s n last breaks]. intros (_ & _ & closed) (t' & found & more & next & run & ->)%scans_cons.
  apply scans_nil in run as [-> ends]. cbn in closed.
  enough (exists other, tokenizer_next (Build_tokenizer mode s n 32 breaks) 10 = (other, found, NoFault) /\
    tokenizer_mode other = tokenizer_mode t' /\ found_by other found = found_by t' found)
    as (other & next' & same & <-).
  { apply (scans_byte _ _ _ _ _ _ next'), scans_end. now rewrite same. }
  clear ends. revert next. open_next. unfold breaks_at. known_tests.
  rewrite ?andb_false_r, ?andb_true_r, ?orb_false_r. open_tokenizer.
  repeat lazymatch goal with |- (if ?test then _ else _) = _ -> _ => destruct test eqn:? end;
    try discriminate; intros [= <- <-]; eexists; do 2 (split; [reflexivity|]); try reflexivity;
    now replace (last =? 10) with false by modes.
Qed.
