(** The DIMACS grammar gives a file at most one meaning. *)

From Lratify Require Import Code Theorems.

(** A run of items with a property ends at the first that lacks it. *)
Lemma same_run {A} (P : A -> Prop) run run' stop stop' rest rest' :
  run ++ stop :: rest = run' ++ stop' :: rest' -> Forall P run -> Forall P run' -> ~ P stop -> ~ P stop' ->
  run = run' /\ stop :: rest = stop' :: rest'.
Proof.
  intros same all. revert run' same.
  induction all as [|x run has _ IH]; intros run' same all' lacks lacks';
    destruct all' as [|x' tail has' all']; injection same as <- same; [now subst|easy|easy|].
  now destruct (IH tail) as [-> ?].
Qed.

Lemma space_is_no_digit b : space b -> ~ digit b.
Proof. unfold space, digit. lia. Qed.

Lemma avoids {A} (x : A) xs : ~ In x xs -> Forall (fun y => y <> x) xs.
Proof. intros absent. apply Forall_forall. now intros y member ->. Qed.

Lemma comment_has_no_feed text returns : ~ In 10 text -> Forall (fun b => b <> 10) (text ++ repeat 13 returns).
Proof. intros none. apply avoids. now intros [|?%repeat_spec]%in_app_or. Qed.

(** The first byte picks the rule, and then each word has only one possible end. *)
Lemma words_unique text ws : words text ws -> forall ws', words text ws' -> ws = ws'.
Proof.
  induction 1 as [| | |comment returns rest ws ? ? _ IH|gap b rest ws ? ? ? _ IH
                 |d ds b rest ws digits ? _ IH|ds b rest ws ? ? ? _ IH];
    intros ws' other; inversion other; subst;
    repeat match goal with all : Forall digit (_ :: _) |- _ => apply Forall_cons_iff in all as [? ?] end;
    try solve [auto | exfalso; unfold space, digit in *; lia].
  all: match goal with same : _ ++ _ = _ ++ _ |- _ => rename same into same_text end.
  - rewrite !app_assoc in same_text.
    apply (same_run (fun b => b <> 10)) in same_text as [_ [= ->]]; auto using comment_has_no_feed.
  - apply (same_run space) in same_text as [_ [= _ ->]]; [f_equal; auto|easy|easy|unfold space; lia..].
  - apply (same_run digit) in same_text as [-> [= _ ->]]; auto using space_is_no_digit. f_equal. auto.
  - apply (same_run digit) in same_text as [-> [= _ ->]]; auto using space_is_no_digit. f_equal. auto.
Qed.

(** A clause ends at its only 0. *)
Lemma zero_ended_unique f : forall f',
  zero_ended f = zero_ended f' -> ~ In 0 (concat f) -> ~ In 0 (concat f') -> f = f'.
Proof.
  induction f as [|clause f IH]; intros [|clause' f']; cbn; rewrite <- ?app_assoc, ?in_app_iff; cbn;
    [easy|now destruct clause'|now destruct clause|].
  intros same none none'. apply (same_run (fun l => l <> 0)) in same as [-> [= rest]]; auto using avoids.
  f_equal. auto.
Qed.

Lemma numbers_unique xs : forall ys, map Number xs = map Number ys -> xs = ys.
Proof. induction xs as [|x xs IH]; intros [|y ys] [=]; f_equal; auto. Qed.

(** The bytes fix the words, and the zeros among them fix the clauses. *)
Theorem dimacs_unique : One_meaning.
Proof.
  intros file v n f v' n' f' (reading & none & _) (reading' & none' & _).
  injection (words_unique _ _ reading _ reading') as -> -> same%numbers_unique.
  auto using zero_ended_unique.
Qed.
