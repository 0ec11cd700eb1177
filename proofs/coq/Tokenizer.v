(** The tokenizer's words are those that the grammar gives the bytes it has read. *)

From Lratify Require Import Code Flat Theorems.

(** * The invariant *)

(** Whatever follows [text], its own words are [ws]. *)
Definition spells (text : list Z) (ws : list word) :=
  forall rest more, words rest more -> words (text ++ rest) (ws ++ more).

(** What the bytes since the last word can be, given the last byte, the mode, the sign and the magnitude. *)
Inductive begun (last : Z) : mode -> bool -> Z -> list Z -> Prop :=
| begun_nothing s n : begun last between s n []
| begun_comment s n text returns : ~ In 10 text -> ~ In 13 text -> (returns <> O -> last = 13) ->
    begun last inComment s n (99 :: text ++ repeat 13 returns)
| begun_trailer s n text : begun last inTrailer s n (37 :: text)
| begun_minus : begun last afterMinus true 0 [45]
| begun_positive d ds : Forall digit (d :: ds) -> begun last inNumber false (decimal (d :: ds)) (d :: ds)
| begun_negative ds : Forall digit ds -> begun last inNumber true (decimal ds) (45 :: ds)
| begun_p s n : begun last afterP s n [112]
| begun_gap s n gap : gap <> [] -> Forall space gap -> begun last beforeCNF s n (112 :: gap)
| begun_c s n gap : gap <> [] -> Forall space gap -> begun last afterC s n (112 :: gap ++ [99])
| begun_cn s n gap : gap <> [] -> Forall space gap -> begun last afterCN s n (112 :: gap ++ [99; 110])
| begun_cnf s n gap : gap <> [] -> Forall space gap -> begun last afterCNF s n (112 :: gap ++ [99; 110; 102]).

Definition has_begun (t : tokenizer) (text : list Z) :=
  0 <= tokenizer_magnitude t < 10^18 /\
  begun (tokenizer_last t) (tokenizer_mode t) (tokenizer_negative t) (tokenizer_magnitude t) text.

(** The bytes are some whole words, and the start of another. *)
Definition has_read (t : tokenizer) (bytes : list Z) (ws : list word) :=
  exists whole start, bytes = whole ++ start /\ spells whole ws /\ has_begun t start.

Definition words_of (t : tokenizer) (found : token) :=
  if found =? noToken then [] else if found =? headerToken then [Header] else [Number (tokenizer_number t)].

(** After [text] the tokenizer has failed, is still inside it, or has finished it. *)
Inductive advanced (text : list Z) : tokenizer * token * Fault -> Prop :=
| failed t fault : fault <> NoFault -> advanced text (t, noToken, fault)
| inside t : has_begun t text -> advanced text (t, noToken, NoFault)
| finished t found : has_begun t [] -> spells text (words_of t found) -> advanced text (t, found, NoFault).

(** * Bytes *)

Lemma isSpaceP b : reflect (space b) (isSpace b).
Proof. apply iff_reflect. unfold space, isSpace. now rewrite orb_true_iff, andb_true_iff, Z.eqb_eq, !Z.leb_le. Qed.

Lemma isDigitP b : reflect (digit b) (isDigit b).
Proof. apply iff_reflect. unfold digit, isDigit. now rewrite andb_true_iff, !Z.leb_le. Qed.

Lemma decimal_snoc ds d : decimal (ds ++ [d]) = 10 * decimal ds + (d - 48).
Proof. unfold decimal. now rewrite fold_left_app. Qed.

Lemma Forall_snoc {A} (P : A -> Prop) xs x : Forall P xs -> P x -> Forall P (xs ++ [x]).
Proof. intros. apply Forall_app. auto. Qed.

(** * One byte, mode by mode *)

(** The first byte of a word picks its mode, and white space spells nothing. *)
Lemma begin_rule t b : has_begun t [] -> advanced [b] (tokenizer_begin t b).
Proof.
  intros [small start]. unfold tokenizer_begin.
  destruct (isDigitP b) as [is_digit|_].
  { rewrite uint8_exact by (unfold digit in is_digit; lia).
    apply inside. split; [unfold digit in is_digit; cbn; lia|]. apply (begun_positive _ b []). auto. }
  destruct (Z.eqb_spec b 45) as [->|_]; [apply inside; split; [easy|constructor]|].
  destruct (Z.eqb_spec b 99) as [->|_]; [apply inside; split; [easy|now apply (begun_comment _ _ _ [] 0)]|].
  destruct (Z.eqb_spec b 112) as [->|_]; [apply inside; split; [easy|constructor]|].
  destruct (Z.eqb_spec b 37) as [->|_]; [apply inside; split; [easy|constructor]|].
  destruct (isSpaceP b); [|now apply failed].
  apply finished; [easy|]. intros rest more. now apply at_space.
Qed.

(** The number is too small to wrap. *)
Lemma one_more_digit t b text :
  has_begun t text -> tokenizer_mode t = inNumber \/ tokenizer_mode t = afterMinus ->
  digit b -> tokenizer_magnitude t < fullMagnitude ->
  has_begun (tokenizer_addDigit (tokenizer_set_mode t inNumber) b) (text ++ [b]).
Proof.
  destruct t as [mode negative magnitude last breaks]. intros [small start] in_number is_digit room.
  unfold tokenizer_addDigit, has_begun. cbn in *. pose proof is_digit as range.
  unfold digit, fullMagnitude in range, room.
  rewrite uint8_exact, (int64_exact (10 * magnitude)), int64_exact by lia. split; [lia|].
  destruct start; try now destruct in_number.
  - apply (begun_negative _ [b]). auto.
  - rewrite <- decimal_snoc. now apply (begun_positive _ d (ds ++ [b])), (Forall_snoc _ (d :: ds)).
  - rewrite <- decimal_snoc. now apply begun_negative, Forall_snoc.
Qed.

(** A digit extends the number, and white space ends it. *)
Lemma continueNumber_rule t b text :
  has_begun t text -> tokenizer_mode t = inNumber \/ tokenizer_mode t = afterMinus ->
  advanced (text ++ [b]) (tokenizer_continueNumber t b).
Proof.
  intros before in_number. unfold tokenizer_continueNumber. destruct (isDigitP b) as [is_digit|_].
  - destruct (Z.geb_spec (tokenizer_magnitude t) fullMagnitude); [now apply failed|now apply inside, one_more_digit].
  - destruct t as [mode negative magnitude last breaks], before as [small start]. cbn in *.
    destruct (Z.eqb_spec mode afterMinus); [now apply failed|].
    destruct (isSpaceP b); [|now apply failed]. cbn.
    destruct (negative && _) eqn:negative_zero; [now apply failed|].
    apply finished; [split; [easy|constructor]|]. intros rest more reading. rewrite <- app_assoc.
    unfold words_of, tokenizer_number. cbn. rewrite negate64_exact by lia.
    destruct start; try now destruct in_number.
    + now apply at_digit.
    + apply at_minus; try easy. now apply Z.eqb_neq.
Qed.

(** Each mode lets only the next letter through. *)
Lemma continueHeader_rule t b text : has_begun t text -> advanced (text ++ [b]) (tokenizer_continueHeader t b).
Proof.
  destruct t as [mode negative magnitude last breaks]. intros [small start].
  unfold tokenizer_continueHeader. cbn in *.
  destruct (_ && isSpace b) eqn:test.
  { apply andb_prop in test as [in_gap blank]. destruct (isSpaceP b); [|easy].
    apply inside. split; [easy|]. destruct start; try discriminate in_gap.
    - apply (begun_gap _ _ _ [b]); [easy|auto].
    - apply begun_gap; [now destruct gap|now apply Forall_snoc]. }
  clear test. destruct (_ && (b =? 99)) eqn:test.
  { apply andb_prop in test as [in_mode ->%Z.eqb_eq].
    apply inside. split; [easy|]. destruct start; try discriminate in_mode. now apply begun_c. }
  clear test. destruct (_ && (b =? 110)) eqn:test.
  { apply andb_prop in test as [in_mode ->%Z.eqb_eq].
    apply inside. split; [easy|]. destruct start; try discriminate in_mode.
    cbn. rewrite <- app_assoc. now apply begun_cn. }
  clear test. destruct (_ && (b =? 102)) eqn:test.
  { apply andb_prop in test as [in_mode ->%Z.eqb_eq].
    apply inside. split; [easy|]. destruct start; try discriminate in_mode.
    cbn. rewrite <- app_assoc. now apply begun_cnf. }
  clear test. destruct (_ && isSpace b) eqn:test; [|now apply failed].
  apply andb_prop in test as [in_mode blank]. destruct (isSpaceP b); [|easy].
  apply finished; [split; [easy|constructor]|]. destruct start; try discriminate in_mode.
  intros rest more reading. cbn. rewrite <- !app_assoc. now apply at_header.
Qed.

(** The last byte matters only if it is a carriage return in a comment. *)
Lemma other_last {last mode s n text} other : begun last mode s n text -> mode <> inComment \/ last <> 13 ->
  begun other mode s n text.
Proof. intros [] ?; constructor; tauto. Qed.

(** After a carriage return, a comment takes only another, or its line feed. *)
Lemma comment_rule t b text : has_begun t text -> tokenizer_mode t = inComment ->
  advanced (text ++ [b]) (tokenizer_next t b).
Proof.
  destruct t as [mode negative magnitude last breaks]. intros [small start] in_comment. cbn in small, start, in_comment.
  destruct start as [|s n text returns no_feed no_return after_return| | | | | | | | |]; try discriminate in_comment.
  unfold tokenizer_next. cbn [tokenizer_last]. set (counted := tokenizer_set_last _ b).
  assert (exists lines, counted = Build_tokenizer inComment s n b lines) as [lines ->]
    by (subst counted; destruct (_ || _); now eexists).
  change (advanced (99 :: (text ++ repeat 13 returns) ++ [b])
    (if (last =? 13) && negb (b =? 10) && negb (b =? 13)
     then (Build_tokenizer inComment s n b lines, noToken, ReturnInComment)
     else (if b =? 10 then Build_tokenizer between s n b lines else Build_tokenizer inComment s n b lines,
           noToken, NoFault))).
  destruct (_ && _) eqn:lone; [now apply failed|]. destruct (Z.eqb_spec b 10) as [->|].
  { apply finished; [split; [easy|constructor]|]. intros rest more reading. cbn. rewrite <- !app_assoc.
    now apply at_comment. }
  apply inside. split; [easy|]. cbn. destruct (Z.eq_dec b 13) as [->|].
  - rewrite <- app_assoc, <- repeat_cons. now apply (begun_comment _ _ _ text (S returns)).
  - replace returns with O by lia. rewrite app_nil_r, <- (app_nil_r (text ++ [b])).
    apply (begun_comment _ _ _ _ 0); rewrite ?in_app_iff; cbn; tauto.
Qed.

(** Counting lines changes nothing that the invariant speaks of. *)
Lemma next_advances t b text : has_begun t text -> advanced (text ++ [b]) (tokenizer_next t b).
Proof.
  intros before. destruct (Z.eq_dec (tokenizer_mode t) inComment) as [|outside]; [now apply comment_rule|].
  unfold tokenizer_next. set (lone := _ && _). clearbody lone.
  set (counted := tokenizer_set_last _ b).
  assert (has_begun counted text /\ tokenizer_mode counted <> inComment) as [[small start] no_comment].
  { destruct before as [small start]. apply (other_last b) in start; [|auto]. now subst counted; destruct (_ || lone). }
  clear before outside. clearbody counted. clear t. rename counted into t.
  assert (forall result, advanced (text ++ [b]) result ->
            advanced (text ++ [b]) (let '(t, found, fault) := result in (t, found, fault))) as passed.
  { now intros [[]]. }
  destruct (_ || _) eqn:in_number.
  { rewrite orb_true_iff, !Z.eqb_eq in in_number. now apply passed, continueNumber_rule. }
  destruct (Z.eqb_spec (tokenizer_mode t) between) as [in_mode|_].
  { assert (text = []) as -> by now destruct start. now apply passed, begin_rule. }
  destruct (Z.eqb_spec (tokenizer_mode t) inComment) as [|_]; [easy|].
  destruct (Z.eqb_spec (tokenizer_mode t) inTrailer) as [in_mode|_]; [|now apply passed, continueHeader_rule].
  apply inside. split; [easy|]. destruct start; try discriminate in_mode. constructor.
Qed.

(** * Whole files *)

(** No bytes spell no words, and begin none. *)
Lemma zero_has_read : has_read tokenizer_zero [] [].
Proof. exists [], []. split; [easy|]. split; [now intros rest more|]. split; [easy|constructor]. Qed.

(** The byte extends the open word, or finishes it, and then that word joins the whole ones. *)
Lemma next_rule t b bytes ws t' found fault : has_read t bytes ws -> tokenizer_next t b = (t', found, fault) ->
  found <> noToken \/ fault = NoFault -> has_read t' (bytes ++ [b]) (ws ++ words_of t' found).
Proof.
  intros (whole & start & -> & spelling & before) result fine. apply (next_advances t b) in before.
  rewrite result in before. rewrite <- app_assoc. inversion before as [|? still|? ? fresh last_word]; subst; [tauto| |].
  - exists whole, (start ++ [b]). cbn. now rewrite app_nil_r.
  - exists (whole ++ start ++ [b]), []. rewrite app_nil_r. do 2 (split; try easy).
    intros rest more reading. rewrite <- (app_assoc whole), <- (app_assoc ws). auto.
Qed.

(** The short cut for one more digit. *)
Lemma addDigit_rule t b bytes ws : has_read t bytes ws -> tokenizer_takesDigit t b = true ->
  has_read (tokenizer_addDigit t b) (bytes ++ [b]) ws.
Proof.
  intros (whole & start & -> & spelling & before) [[in_number%Z.eqb_eq is_digit]%andb_prop room%Z.ltb_lt]%andb_prop.
  exists whole, (start ++ [b]). split; [now rewrite app_assoc|]. split; [easy|]. destruct (isDigitP b); [|easy].
  replace t with (tokenizer_set_mode t inNumber) by (rewrite <- in_number; now destruct t). apply one_more_digit; auto.
Qed.

(** End forgets the last byte before it reads a line feed. After a carriage return, that changes nothing. *)
Lemma forget_last t bytes ws : has_read t bytes ws ->
  exists t', has_read t' bytes ws /\ tokenizer_next (tokenizer_set_last t 32) 10 = tokenizer_next t' 10.
Proof.
  intros before. destruct (Z.eq_dec (tokenizer_last t) 13) as [is_return|].
  - exists t. split; [easy|]. destruct t. cbn in is_return. now subst.
  - exists (tokenizer_set_last t 32). split; [|easy]. destruct before as (whole & start & ? & ? & ? & open).
    exists whole, start. apply (other_last 32) in open; [easy|auto].
Qed.

(** A line feed ends every word and comment, so only a gap or the trailer can be open. *)
Lemma all_read t bytes ws : has_read t (bytes ++ [10]) ws -> tokenizer_mode t <> beforeCNF -> words (bytes ++ [10]) ws.
Proof.
  intros (whole & start & parts & spelling & _ & open) no_gap.
  rewrite parts, <- (app_nil_r ws). apply spelling.
  assert (start = [] \/ exists front, start = front ++ [10]) as [->|[front ending]]; [|constructor|].
  { induction start as [|b front _] using rev_ind; [auto|right].
    rewrite app_assoc in parts. apply app_inj_tail in parts as [_ <-]. eauto. }
  assert (In 10 start) as has_feed by (rewrite ending; auto with datatypes).
  assert (last start 0 = 10) as ends_in_feed by (rewrite ending; apply last_last).
  assert (forall ds, Forall digit ds -> ~ In 10 ds) as no_digit.
  { intros ds digits feed. rewrite Forall_forall in digits. apply digits in feed. unfold digit in feed. lia. }
  destruct open; try easy;
    [now destruct has_feed as [|[|?%repeat_spec]%in_app_or]|constructor|now destruct (no_digit (d :: ds))|..].
  - now destruct has_feed as [|?%no_digit].
  - now rewrite app_comm_cons, last_last in ends_in_feed.
  - now rewrite app_comm_cons, (app_assoc _ [99] [110]), last_last in ends_in_feed.
  - now rewrite app_comm_cons, (app_assoc _ [99; 110] [102]), last_last in ends_in_feed.
Qed.
