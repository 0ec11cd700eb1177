(** A parser for the grammar [dimacs] that is made to run inside Coq, for `lratify export`.

    It takes linear time. The translated parser does not, as it loads the kernel, whose arrays are lists here. *)

From Coq Require Import Lia ZifyBool.
From Lratify Require Import Go Theorems.

(** * Runs of bytes *)

Definition is_space b := (b =? 32) || (9 <=? b) && (b <=? 13).
Definition is_digit b := (48 <=? b) && (b <=? 57).
Definition in_line b := negb ((b =? 10) || (b =? 13)).

(** Cuts the text at the first byte that fails the test. *)
Fixpoint span (test : Z -> bool) text :=
  match text with
  | b :: rest => if test b then let (run, rest) := span test rest in (b :: run, rest) else ([], text)
  | [] => ([], [])
  end.

Lemma span_splits test (P : Z -> Prop) : (forall b, test b = true -> P b) ->
  forall text, exists run rest, span test text = (run, rest) /\ text = run ++ rest /\ Forall P run.
Proof.
  intros decides. induction text as [|b text (run & rest & cut & whole & all)]; cbn; [now exists [], []|].
  destruct (test b) eqn:passes; [|now exists [], (b :: text)]. exists (b :: run), rest. rewrite cut, whole. auto.
Qed.

Lemma span_stops test (P : Z -> Prop) run stop rest : Forall P run -> (forall b, P b -> test b = true) ->
  test stop = false -> span test (run ++ stop :: rest) = (run, stop :: rest).
Proof. intros all decides fails. induction all as [|b run has _ IH]; cbn; [now rewrite fails|]. now rewrite decides, IH. Qed.

(** * Words

    Each of these reads what follows the first byte of one rule of [words]. It gives the word, if
    the rule has one, and the rest of the text. *)

Definition read_comment text : option (list word * list Z) :=
  match snd (span (Z.eqb 13) (snd (span in_line text))) with
  | b :: rest => if b =? 10 then Some ([], rest) else None
  | [] => None
  end.

Definition read_header text :=
  match span is_space text with
  | (_ :: _, c :: n :: f :: b :: rest) =>
    if (c =? 99) && (n =? 110) && (f =? 102) && is_space b then Some ([Header], rest) else None
  | _ => None
  end.

Definition read_digits first text :=
  match span is_digit text with
  | (ds, b :: rest) => if is_space b then Some ([Number (decimal (first :: ds))], rest) else None
  | _ => None
  end.

Definition read_negative text :=
  match span is_digit text with
  | (ds, b :: rest) => let n := decimal ds in if is_space b && negb (n =? 0) then Some ([Number (- n)], rest) else None
  | _ => None
  end.

Definition read_rule first text :=
  if is_digit first then read_digits first text else
  if first =? 45 then read_negative text else
  if is_space first then Some ([], text) else
  if first =? 99 then read_comment text else
  if first =? 112 then read_header text else None.

(** Each rule takes a byte, so the text itself is fuel enough. *)
Fixpoint read_words (fuel text : list Z) :=
  match text, fuel with
  | [], _ => Some []
  | first :: text, _ :: fuel =>
    if first =? 37 then Some [] else
    match read_rule first text with
    | Some (found, rest) => option_map (app found) (read_words fuel rest)
    | None => None
    end
  | _, [] => None
  end.

Ltac by_ascii := intros; unfold is_space, is_digit, in_line, space, digit in *; lia.

Lemma read_rule_sound first text found rest ws :
  read_rule first text = Some (found, rest) -> words rest ws -> words (first :: text) (found ++ ws).
Proof.
  unfold read_rule, read_digits, read_negative, read_comment, read_header. intros result later. revert result.
  destruct (is_digit first) eqn:numeral; [|destruct (Z.eqb_spec first 45) as [->|_]].
  1, 2: destruct (span_splits is_digit digit ltac:(by_ascii) text) as (ds & [|b tail] & -> & -> & digits); [easy|].
  - destruct (is_space b) eqn:ended; intros [= <- ->]. apply at_digit; [constructor| |]; easy || by_ascii.
  - cbv zeta. destruct (_ && _) eqn:ended; intros [= <- ->]. apply at_minus; easy || by_ascii.
  - destruct (is_space first) eqn:blank; [intros [= <- ->]; apply at_space; [by_ascii|easy]|].
    destruct (Z.eqb_spec first 99) as [->|_]; [|destruct (Z.eqb_spec first 112) as [->|_]; [|easy]].
    + destruct (span_splits in_line (fun b => b <> 10 /\ b <> 13) ltac:(by_ascii) text) as (line & tail & -> & -> & plain).
      cbn [snd]. destruct (span_splits (Z.eqb 13) (eq 13) ltac:(lia) tail) as (returns & [|b next] & -> & -> & all); [easy|].
      cbn [snd]. destruct (Z.eqb_spec b 10) as [->|]; intros [= <- ->].
      rewrite (Forall_eq_repeat all). rewrite Forall_forall in plain. apply at_comment; [now intros []%plain..|easy].
    + destruct (span_splits is_space space ltac:(by_ascii) text) as ([|g gap] & tail & -> & -> & spaces); [easy|].
      destruct tail as [|c [|n [|f [|b tail]]]]; [easy..|]. destruct (_ && _) eqn:cnf; intros [= <- ->].
      assert (c = 99 /\ n = 110 /\ f = 102 /\ space b) as (-> & -> & -> & ended) by by_ascii. now apply at_header.
Qed.

Lemma read_words_sound fuel : forall text ws, read_words fuel text = Some ws -> words text ws.
Proof.
  induction fuel as [|unit fuel IH]; intros [|first text] ws; cbn [read_words]; try solve [intros [= <-]; constructor].
  destruct (Z.eqb_spec first 37) as [->|_]; [intros [= <-]; constructor|].
  destruct (read_rule first text) as [[found rest]|] eqn:rule; [|easy].
  destruct (read_words fuel rest) eqn:later; intros [= <-]. eauto using read_rule_sound.
Qed.

Lemma read_comment_complete text returns rest : ~ In 10 text -> ~ In 13 text ->
  read_comment (text ++ repeat 13 returns ++ 10 :: rest) = Some ([], rest).
Proof.
  intros no_feed no_return. unfold read_comment.
  assert (span in_line (text ++ repeat 13 returns ++ 10 :: rest) = (text, repeat 13 returns ++ 10 :: rest)) as ->.
  { assert (Forall (fun b => b <> 10 /\ b <> 13) text) as plain by (apply Forall_forall; split; now intros ->).
    destruct returns; apply (span_stops _ _ _ _ _ plain); by_ascii. }
  cbn [snd]. rewrite (span_stops _ (eq 13)); [easy| |lia..]. apply Forall_forall. now intros b ->%repeat_spec.
Qed.

Lemma read_words_complete text ws : words text ws ->
  forall fuel, (length text <= length fuel)%nat -> read_words fuel text = Some ws.
Proof.
  induction 1 as [| |b rest ws blank _ IH|line returns rest ws ? ? _ IH|gap b rest ws ? spaces ended _ IH
                 |d ds b rest ws [numeral digits]%Forall_cons_iff ended _ IH|ds b rest ws digits ? ended _ IH];
    intros [|unit fuel] enough; try easy; repeat (cbn [length] in enough || rewrite app_length in enough);
    specialize (IH fuel ltac:(lia)); clear enough; cbn [read_words]; unfold read_rule.
  - assert ((b =? 37) = false /\ is_digit b = false /\ (b =? 45) = false /\ is_space b = true) as (-> & -> & -> & ->) by by_ascii.
    now rewrite IH.
  - rewrite read_comment_complete by easy. cbn. now rewrite IH.
  - unfold read_header. rewrite (span_stops _ _ _ _ _ spaces) by by_ascii. replace (is_space b) with true by by_ascii.
    destruct gap; [easy|]. cbn. now rewrite IH.
  - unfold read_digits. rewrite (span_stops _ _ _ _ _ digits) by by_ascii.
    assert ((d =? 37) = false /\ is_digit d = true /\ is_space b = true) as (-> & -> & ->) by by_ascii. now rewrite IH.
  - unfold read_negative. rewrite (span_stops _ _ _ _ _ digits) by by_ascii. cbv zeta.
    replace (is_space b && _) with true by by_ascii. cbn. now rewrite IH.
Qed.

(** * Clauses *)

Fixpoint read_clauses ws : option Spec.Formula :=
  match ws with
  | [] => Some []
  | Header :: _ => None
  | Number l :: ws =>
    match l =? 0, read_clauses ws with
    | true, Some f => Some ([] :: f)
    | false, Some (clause :: f) => Some ((l :: clause) :: f)
    | _, _ => None
    end
  end.

Lemma read_clauses_sound ws : forall f, read_clauses ws = Some f -> ws = map Number (zero_ended f) /\ ~ In 0 (concat f).
Proof.
  induction ws as [|[|l] ws IH]; intros f; cbn [read_clauses]; [now intros [= <-]|easy|].
  destruct (read_clauses ws) as [later|]; [|now destruct (l =? 0)]. destruct (IH _ eq_refl) as [-> none].
  destruct (Z.eqb_spec l 0) as [->|]; [now intros [= <-]|]. destruct later; intros [= <-]. split; [easy|]. now intros [|].
Qed.

Lemma read_clauses_complete f : ~ In 0 (concat f) -> read_clauses (map Number (zero_ended f)) = Some f.
Proof.
  unfold zero_ended. induction f as [|clause f IH]; [easy|]. induction clause as [|l clause IHclause]; cbn in *; intros none.
  - now rewrite IH.
  - rewrite IHclause by tauto. destruct (Z.eqb_spec l 0); tauto.
Qed.

(** * Files *)

Definition read file :=
  let text := file ++ [10] in
  match read_words text text with
  | Some (Header :: Number variables :: Number clauses :: ws) =>
    if (0 <=? variables) && (0 <=? clauses) then option_map (fun f => (variables, clauses, f)) (read_clauses ws) else None
  | _ => None
  end.

Theorem read_sound file variables clauses f : read file = Some (variables, clauses, f) -> dimacs file variables clauses f.
Proof.
  unfold read. destruct (read_words _ _) as [[|[|] [|[|v] [|[|n] ws]]]|] eqn:reading; try discriminate.
  destruct (_ && _) eqn:counts; [|easy]. destruct (read_clauses ws) eqn:body; intros [= -> -> ->].
  apply read_words_sound in reading. apply read_clauses_sound in body as [-> none]. repeat split; easy || lia.
Qed.

(** So, by [Loads_exactly], it reads every file that the Go loads. *)
Theorem read_complete file variables clauses f : dimacs file variables clauses f -> read file = Some (variables, clauses, f).
Proof.
  intros (reading & none & counts). unfold read. rewrite (read_words_complete _ _ reading) by easy. cbn [map].
  rewrite read_clauses_complete by easy. now replace (_ && _) with true by lia.
Qed.
