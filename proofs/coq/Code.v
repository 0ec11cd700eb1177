(** Tools for reasoning about translated code: slices as functions from indices,
    and a rule for each operation of Go.v. *)

From Coq Require Export Lia ZifyBool.
From Lratify Require Export Go.
From Lratify Require Import Theorems.

(** * Stepping through code *)

Lemma guarantees_then {A B} {m : M A} {next : A -> M B} {P Q} :
  guarantees m P -> (forall a, P a -> guarantees (next a) Q) -> guarantees (bind m next) Q.
Proof. destruct m; cbn; auto. Qed.

Lemma guarantees_weaken {A} {m : M A} {P Q : A -> Prop} :
  guarantees m P -> (forall a, P a -> Q a) -> guarantees m Q.
Proof. destruct m; cbn; auto. Qed.

Lemma bind_bind {A B C} (m : M A) (f : A -> M B) (g : B -> M C) :
  bind (bind m f) g = bind m (fun a => bind (f a) g).
Proof. now destruct m. Qed.

(** [step rule as x facts] goes past a call, of which [rule] guarantees [facts].
    [last_step] does so for the call that ends a function. *)
Tactic Notation "step" uconstr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  lazymatch goal with |- guarantees (bind (bind _ _) _) _ => rewrite bind_bind | _ => idtac end;
  eapply guarantees_then; [eapply rule; eassumption | intros x; cbn beta iota; intros facts; cbn beta iota zeta].
Tactic Notation "last_step" uconstr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  eapply guarantees_weaken; [eapply rule; eassumption | intros x; cbn beta iota; intros facts].

(** [step_to P] goes past an if, once each arm is shown to guarantee [P]. *)
Tactic Notation "step_to" uconstr(P) := refine (@guarantees_then _ _ _ _ P _ _ _).

(** Simplification is to work out fields of records, and leave arithmetic alone. *)
#[global] Arguments Z.add : simpl never.
#[global] Arguments Z.sub : simpl never.
#[global] Arguments Z.mul : simpl never.
#[global] Arguments Z.pow : simpl never.
#[global] Arguments Z.eqb : simpl never.
#[global] Arguments Go.len : simpl never.

(** * Integers that do not wrap *)

Lemma uint32_exact x : 0 <= x < 2^32 -> Go.uint32 x = x.
Proof. apply Z.mod_small. Qed.

Lemma uint8_exact x : 0 <= x < 2^8 -> Go.uint8 x = x.
Proof. apply Z.mod_small. Qed.

Lemma int32_exact x : - 2^31 <= x < 2^31 -> Go.int32 x = x.
Proof. intros. unfold Go.int32. rewrite Z.mod_small; lia. Qed.

Lemma int64_exact x : - 2^63 <= x < 2^63 -> Go.int64 x = x.
Proof. intros. unfold Go.int64. rewrite Z.mod_small; lia. Qed.

Lemma negate64_exact x : Z.abs x < 2^63 -> Go.negate64 x = - x.
Proof. intros. unfold Go.negate64. destruct (Z.eqb_spec (Z.abs x) (2^63)); lia. Qed.

(** * Slices *)

Section Slices.
Context {A : Type} (zero : A).
Implicit Types xs ys : list A.

(** xs[i], or the zero value outside the slice. *)
Definition get xs (i : Z) := if i <? 0 then zero else nth (Z.to_nat i) xs zero.

Lemma len_nonneg xs : 0 <= Go.len xs.
Proof. unfold Go.len. lia. Qed.

Lemma len_nil : Go.len (@nil A) = 0.
Proof. easy. Qed.

Lemma len_cons x xs : Go.len (x :: xs) = 1 + Go.len xs.
Proof. unfold Go.len. cbn [length]. lia. Qed.

Lemma len_app xs ys : Go.len (xs ++ ys) = Go.len xs + Go.len ys.
Proof. unfold Go.len. rewrite app_length. lia. Qed.

Lemma get_outside xs i : i < 0 \/ Go.len xs <= i -> get xs i = zero.
Proof. unfold get, Go.len. intros. destruct (Z.ltb_spec i 0); [easy|]. apply nth_overflow. lia. Qed.

Lemma get_nil i : get [] i = zero.
Proof. apply get_outside. unfold Go.len. cbn. lia. Qed.

Lemma get_app xs ys i : get (xs ++ ys) i = if i <? Go.len xs then get xs i else get ys (i - Go.len xs).
Proof.
  unfold get, Go.len.
  destruct (Z.ltb_spec i 0), (Z.ltb_spec i (Z.of_nat (length xs))),
    (Z.ltb_spec (i - Z.of_nat (length xs)) 0); try lia; try easy.
  - apply app_nth1. lia.
  - rewrite app_nth2 by lia. f_equal. lia.
Qed.

Lemma get_cons x xs i : get (x :: xs) i = if i =? 0 then x else get xs (i - 1).
Proof.
  change (x :: xs) with ([x] ++ xs). rewrite get_app. change (Go.len [x]) with 1.
  destruct (Z.eqb_spec i 0) as [->|]; [easy|].
  destruct (Z.ltb_spec i 1); [|easy]. now rewrite !get_outside by lia.
Qed.

Lemma get_middle xs x ys : get (xs ++ x :: ys) (Go.len xs) = x.
Proof. now rewrite get_app, Z.ltb_irrefl, Z.sub_diag. Qed.

Lemma get_replaced xs old new ys i :
  get (xs ++ new :: ys) i = if i =? Go.len xs then new else get (xs ++ old :: ys) i.
Proof.
  rewrite !get_app, !get_cons.
  destruct (Z.ltb_spec i (Go.len xs)), (Z.eqb_spec i (Go.len xs)), (Z.eqb_spec (i - Go.len xs) 0); easy || lia.
Qed.

(** Zeros at the end look just like what lies outside. *)
Lemma get_padded xs n i : get (xs ++ repeat zero n) i = get xs i.
Proof.
  rewrite get_app. destruct (Z.ltb_spec i (Go.len xs)); [easy|].
  rewrite (get_outside xs) by auto. unfold get. destruct (_ <? _); [easy|apply nth_repeat].
Qed.

Lemma get_In xs i : get xs i <> zero -> In (get xs i) xs.
Proof. unfold get. destruct (i <? 0); [easy|]. now destruct (nth_in_or_default (Z.to_nat i) xs zero). Qed.

Lemma In_get xs x : In x xs -> exists i, get xs i = x.
Proof. intros (front & back & ->)%in_split. eauto using get_middle. Qed.

Lemma same_items xs ys : Go.len xs = Go.len ys -> (forall i, get xs i = get ys i) -> xs = ys.
Proof.
  unfold Go.len, get. intros lengths items. apply (nth_ext _ _ zero zero); [lia|].
  intros n _. specialize (items (Z.of_nat n)). rewrite Nat2Z.id in items.
  now destruct (Z.ltb_spec (Z.of_nat n) 0); [lia|].
Qed.

Lemma prefix_app xs ys : Go.prefix (xs ++ ys) (Go.len xs) = xs.
Proof. unfold Go.prefix, Go.len. now rewrite Nat2Z.id, firstn_app, Nat.sub_diag, firstn_all, app_nil_r. Qed.

Lemma suffix_app xs ys : Go.suffix (xs ++ ys) (Go.len xs) = ys.
Proof. unfold Go.suffix, Go.len. now rewrite Nat2Z.id, skipn_app, Nat.sub_diag, skipn_all. Qed.

Lemma split_at xs i : 0 <= i < Go.len xs -> exists front back, xs = front ++ get xs i :: back /\ Go.len front = i.
Proof.
  unfold get, Go.len. intros inside. destruct (Z.ltb_spec i 0); [lia|].
  destruct (@nth_split _ (Z.to_nat i) xs zero) as (front & back & parts & size); [lia|].
  exists front, back. split; [easy|lia].
Qed.

(** * The rules. As a panic is harmless, an index check gives a fact and asks for none. *)

Lemma index_rule xs i : guarantees (Go.index xs i) (fun x => 0 <= i < Go.len xs /\ x = get xs i).
Proof.
  unfold Go.index, get. destruct (Z.ltb_spec i 0), (Z.leb_spec (Go.len xs) i); try easy. cbn.
  destruct (nth_error xs (Z.to_nat i)) eqn:found; [|easy].
  split; [lia|]. symmetry. now apply nth_error_nth.
Qed.

Lemma update_splits xs i x : guarantees (Go.update xs i x) (fun ys =>
  exists front back, xs = front ++ get xs i :: back /\ ys = front ++ x :: back /\ Go.len front = i).
Proof.
  unfold Go.update. destruct (Z.ltb_spec i 0), (Z.leb_spec (Go.len xs) i); try easy. cbn.
  destruct (split_at xs i) as (front & back & parts & <-); [lia|].
  exists front, back. repeat split; [easy|]. rewrite parts, prefix_app. do 2 f_equal.
  rewrite <- (suffix_app (front ++ [get xs (Go.len front)]) back) at 2. now rewrite len_app, <- app_assoc.
Qed.

Lemma update_rule xs i x :
  guarantees (Go.update xs i x) (fun ys => forall j, get ys j = if j =? i then x else get xs j).
Proof.
  last_step update_splits as ys (front & back & parts & -> & <-).
  intros j. rewrite parts. apply get_replaced.
Qed.

Lemma make_rule n : guarantees (Go.make zero n) (fun zeros => zeros = repeat zero (Z.to_nat n)).
Proof. unfold Go.make. now destruct (n <? 0). Qed.

Lemma from_rule xs n : guarantees (Go.from xs n) (fun rest => n <= Go.len xs /\ xs = Go.prefix xs n ++ rest).
Proof.
  unfold Go.from. destruct (n <? 0), (Z.ltb_spec (Go.len xs) n); try easy.
  split; [easy|]. symmetry. apply firstn_skipn.
Qed.

(** This is the one operation that can be stuck, so it alone has a premise. *)
Lemma truncate_rule xs n : n <= Go.len xs -> guarantees (Go.truncate xs n) (fun ys => ys = Go.prefix xs n).
Proof. unfold Go.truncate. intros. destruct (n <? 0), (Z.ltb_spec (Go.len xs) n); easy || lia. Qed.

Lemma clear_rule xs : guarantees (Go.truncate xs 0) (fun ys => ys = []).
Proof. apply (truncate_rule xs 0), len_nonneg. Qed.

End Slices.

#[global] Arguments get : simpl never.
