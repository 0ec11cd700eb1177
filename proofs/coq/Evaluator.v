(** A checker of hinted RUP and SR proofs that is made to run inside Coq, for `lratify export`.

    It follows the kernel's rules. The kernel's own arrays are lists here, so that each of its
    hints takes time in proportion to the formula. This one keeps its tables in binary tries. *)

From Coq Require Import Bool NArith List FMapPositive Strings.Byte.
Import ListNotations PositiveMap.

(** * Clauses *)

(** The sign is the value of the variable that makes the literal true. *)
Inductive literal := Literal (sign : bool) (variable : positive).
Definition clause := list literal.
Definition database := tree clause.

Definition negate '(Literal sign x) := Literal (negb sign) x.
Definition same '(Literal sign x) '(Literal sign' x') := Bool.eqb sign sign' && Pos.eqb x x'.

Definition holds (v : positive -> bool) '(Literal sign x) := Bool.eqb (v x) sign.
Definition satisfies v (c : clause) := existsb (holds v) c = true.
Definition models v (db : database) := forall slot c, find slot db = Some c -> satisfies v c.

Lemma same_eq l l' : same l l' = true -> l = l'.
Proof. destruct l, l'. now intros [->%eqb_prop ->%Pos.eqb_eq]%andb_prop. Qed.

Lemma holds_negate v l : holds v (negate l) = negb (holds v l).
Proof. destruct l as [[] x]; cbn; now destruct (v x). Qed.

Lemma find_add {A} (P : positive -> A -> Prop) table key value :
  (forall k x, find k table = Some x -> P k x) -> P key value ->
  forall k x, find k (add key value table) = Some x -> P k x.
Proof.
  intros old new k x. destruct (Pos.eq_dec k key) as [->|other]; [rewrite gss; congruence|].
  rewrite gso by easy. apply old.
Qed.

(** * Hints *)

Definition assignment := tree bool.
Definition agrees v (a : assignment) := forall x b, find x a = Some b -> v x = b.

(** An open literal is one that is not false. *)
Definition open (a : assignment) '(Literal sign x) := match find x a with Some b => Bool.eqb b sign | None => true end.
Definition assign (a : assignment) '(Literal sign x) := add x sign a.

Inductive outcome := Conflict | Stalled (a : assignment).
Definition allows v result := match result with Conflict => False | Stalled a => agrees v a end.

Fixpoint follow (db : database) a hints :=
  match hints with
  | [] => Stalled a
  | hint :: hints =>
    match option_map (filter (open a)) (find hint db) with
    | Some [] => Conflict
    | Some (l :: others) => if forallb (same l) others then follow db (assign a l) hints else Stalled a
    | None => Stalled a
    end
  end.

Lemma true_is_open v a l : agrees v a -> holds v l = true -> open a l = true.
Proof. destruct l as [sign x]. cbn. intros agreement. destruct (find x a) eqn:found; [|easy]. now rewrite (agreement _ _ found). Qed.

Lemma assign_agrees v a l : agrees v a -> holds v l = true -> agrees v (assign a l).
Proof. destruct l as [sign x]. intros agreement true_l%eqb_prop. exact (find_add (fun x b => v x = b) _ _ _ agreement true_l). Qed.

(** A hint has a true literal, and that is open. *)
Lemma follow_sound v db hints : models v db -> forall a, agrees v a -> allows v (follow db a hints).
Proof.
  intros model. induction hints as [|hint hints IH]; intros a agreement; cbn [follow]; [easy|].
  destruct (find hint db) as [c|] eqn:found; cbn [option_map]; [|easy].
  apply model, existsb_exists in found as (l & member & true_l).
  assert (List.In l (filter (open a) c)) as remains by (apply filter_In; eauto using true_is_open).
  destruct (filter (open a) c) as [|first others]; [easy|]. destruct (forallb _ _) eqn:unit; [|easy].
  apply IH, assign_agrees; [easy|]. rewrite forallb_forall in unit.
  now destruct remains as [->| ->%unit%same_eq].
Qed.

(** * Witnesses *)

Inductive image := Constant (b : bool) | Mapped (l : literal).

(** By variable: the image of its positive literal. *)
Definition witness := tree image.

Definition signed (sign : bool) i :=
  if sign then i else match i with Constant b => Constant (negb b) | Mapped l => Mapped (negate l) end.
Definition image_of (w : witness) l :=
  let '(Literal sign x) := l in match find x w with Some i => signed sign i | None => Mapped l end.

Definition image_holds v i := match i with Constant b => b | Mapped l => holds v l end.

(** The valuation that applies the witness first, and then asks [v]. *)
Definition after w v x := image_holds v (image_of w (Literal true x)).

Lemma holds_after w v l : holds (after w v) l = image_holds v (image_of w l).
Proof.
  destruct l as [sign x]. unfold after. cbn.
  destruct (find x w) as [[b|l]|], sign; cbn; rewrite ?holds_negate;
    [destruct b|destruct b|destruct (holds v l)|destruct (holds v l)|destruct (v x)..]; easy.
Qed.

(** Assumes the clause's image false, and follows the hints. *)
Fixpoint refute db w a (c : clause) hints :=
  match c with
  | [] => follow db a hints
  | l :: c =>
    match image_of w l with
    | Constant b => if b then Conflict else refute db w a c hints
    | Mapped l => if open a (negate l) then refute db w (assign a (negate l)) c hints else Conflict
    end
  end.

Lemma refute_sound v db w c hints : models v db -> existsb (holds (after w v)) c = false ->
  forall a, agrees v a -> allows v (refute db w a c hints).
Proof.
  intros model. induction c as [|l c IH]; cbn [refute existsb]; [auto using follow_sound|].
  rewrite holds_after. intros [false_l false_c]%orb_false_elim a agreement.
  destruct (image_of w l) as [b|l']; cbn [image_holds] in false_l; [subst; auto|].
  assert (holds v (negate l') = true) by now rewrite holds_negate, false_l.
  rewrite (true_is_open v); auto using assign_agrees.
Qed.

(** A safe literal's image is true or is itself. This runs on every live literal, so it is quick
    on those that the witness does not map. *)
Definition safe (w : witness) l :=
  let '(Literal sign x) := l in
  match find x w with
  | Some i => match signed sign i with Constant b => b | Mapped l' => same l l' end
  | None => true
  end.

Definition image_follows db w a c hints := match refute db w a c hints with Conflict => true | Stalled _ => false end.

Lemma safe_sound v w c : forallb (safe w) c = true -> satisfies v c -> satisfies (after w v) c.
Proof.
  rewrite forallb_forall. intros all_safe (l & member & true_l)%existsb_exists. apply existsb_exists. exists l.
  split; [easy|]. apply all_safe in member. rewrite holds_after. destruct l as [sign x]. unfold safe, image_of in *.
  destruct (find x w) as [i|]; [|easy]. destruct (signed sign i); [easy|]. now apply same_eq in member as <-.
Qed.

Lemma image_follows_sound v db w a c hints :
  models v db -> agrees v a -> image_follows db w a c hints = true -> satisfies (after w v) c.
Proof.
  intros model agreement conflict. apply not_false_is_true. intros falsified.
  pose proof (refute_sound v db w c hints model falsified a agreement). unfold image_follows in conflict.
  now destruct (refute db w a c hints).
Qed.

(** Tests each clause, with the hints that [cases] has in the same slot. *)
Fixpoint all_cases (test : clause -> list positive -> bool) (db : database) (cases : tree (list positive)) :=
  match db with
  | Leaf _ => true
  | Node db0 here db1 =>
    let '(cases0, hints, cases1) := match cases with Node l hints r => (l, hints, r) | Leaf _ => (cases, None, cases) end in
    match here with Some c => test c (match hints with Some hints => hints | None => [] end) | None => true end &&
    all_cases test db0 cases0 && all_cases test db1 cases1
  end.

Lemma all_cases_sound test db : forall cases slot c,
  all_cases test db cases = true -> find slot db = Some c -> exists hints, test c hints = true.
Proof.
  induction db as [|db0 IH0 here db1 IH1]; intros cases slot c; [now rewrite gleaf|].
  destruct cases; cbn [all_cases]; intros [[? ?]%andb_prop ?]%andb_prop;
    destruct slot; cbn; eauto; intros ->; eauto.
Qed.

(** * Proofs *)

(** A step frees some slots, and then puts a lemma in one. *)
Record step := {
  freed : list positive; slot : positive; lemma : clause; mapping : witness;
  hints : list positive; own : list positive; cases : tree (list positive) }.

Definition redundant db s :=
  match refute db (empty _) (empty _) (lemma s) (hints s) with
  | Conflict => true
  | Stalled a =>
    let w := mapping s in
    image_follows db w a (lemma s) (own s) &&
    all_cases (fun c hints => if forallb (safe w) c then true else image_follows db w a c hints) db (cases s)
  end.

(** If the model falsifies the lemma, then applying the witness first gives one that does not. *)
Lemma redundant_sound v db s : models v db -> redundant db s = true -> exists v', models v' db /\ satisfies v' (lemma s).
Proof.
  intros model. destruct (existsb (holds v) (lemma s)) eqn:value; [now exists v|].
  assert (allows v (refute db (empty _) (empty _) (lemma s) (hints s))) as allowed.
  { apply refute_sound; [easy| |intros x b; now rewrite gempty]. rewrite <- value. clear value.
    induction (lemma s) as [|[sign x] c IH]; [easy|]. cbn [existsb]. rewrite IH, holds_after.
    unfold image_of. now rewrite gempty. }
  unfold redundant. destruct (refute _ _ _ _ _) as [|a]; [easy|]. intros [own_image images]%andb_prop.
  exists (after (mapping s) v). split; [|eauto using image_follows_sound].
  intros i c found. destruct (all_cases_sound _ _ _ _ _ images found) as [case passes].
  destruct (forallb _ c) eqn:all_safe; eauto using safe_sound, image_follows_sound.
Qed.

Inductive state := Live (db : database) | Refuted | Failed.

(** What holds at every step, if the formula is satisfiable. *)
Definition unrefuted state := match state with Live db => exists v, models v db | Refuted => False | Failed => True end.

Definition put i (c : clause) db := match c with [] => Refuted | _ => Live (add i c db) end.

Definition apply_step state s :=
  match state with
  | Live db =>
    let db := fold_left (fun db i => remove i db) (freed s) db in
    if redundant db s then put (slot s) (lemma s) db else Failed
  | _ => state
  end.

(** The formula's clauses take the slots from [i] on. *)
Fixpoint load (f : list clause) i db :=
  match f with
  | [] => Live db
  | [] :: _ => Refuted
  | c :: f => load f (Pos.succ i) (add i c db)
  end.

Lemma add_models v db i c : models v db -> satisfies v c -> models v (add i c db).
Proof. exact (find_add (fun _ => satisfies v) db i c). Qed.

Lemma fold_keeps {A B} (P : A -> Prop) (f : A -> B -> A) : (forall a b, P a -> P (f a b)) ->
  forall bs a, P a -> P (fold_left f bs a).
Proof. induction bs; cbn; auto. Qed.

Lemma apply_step_sound state s : unrefuted state -> unrefuted (apply_step state s).
Proof.
  destruct state as [db| |]; [|easy..]. intros [v model]. cbn [apply_step].
  destruct (redundant _ s) eqn:accepted; [|easy]. apply (redundant_sound v) in accepted as (v' & model' & true_lemma).
  - destruct (lemma s); [easy|]. exists v'. now apply add_models.
  - apply fold_keeps; [|easy]. intros db' i model' j c.
    destruct (Pos.eq_dec j i) as [->|]; [now rewrite grs|]. rewrite gro by easy. apply model'.
Qed.

Lemma load_sound v f : Forall (satisfies v) f -> forall i db, models v db -> unrefuted (load f i db).
Proof.
  induction 1 as [|[|l c] f true_c _ IH]; intros i db model; [now exists v|easy|]. now apply IH, add_models.
Qed.

(** * The text of a proof

    Nothing need be proved of how it is read, as any steps will do. *)

(** Coq's time to read a term goes by its nodes, so a string is packed with about one for each byte. *)
Inductive text := Empty | One (a : byte) (rest : text) | Eight (a b c d e f g h : byte) (rest : text).

Fixpoint pack bytes :=
  match bytes with
  | a :: b :: c :: d :: e :: f :: g :: h :: rest => Eight a b c d e f g h (pack rest)
  | a :: rest => One a (pack rest)
  | [] => Empty
  end.

Fixpoint unpack t :=
  match t with
  | Eight a b c d e f g h rest => a :: b :: c :: d :: e :: f :: g :: h :: unpack rest
  | One a rest => a :: unpack rest
  | Empty => []
  end.

Declare Scope proof_scope.
Delimit Scope proof_scope with proof.
String Notation text pack unpack : proof_scope.

(** A step is some lists of numbers. "!" opens a step, and "," opens a list. A number is
    in base 32, lowest digit first. That digit is written from "0" on, and the others from "P" on.
    The text is read from its end. *)
Definition read (b : byte) '(number, numbers, lists, steps) : N * list N * list (list N) * list (list (list N)) :=
  match b with
  | "!"%byte => (0, [], [], lists :: steps)
  | ","%byte => (0, [], numbers :: lists, steps)
  | _ =>
    let code := Byte.to_N b in
    if code <? 80 then (0, 32 * number + (code - 48) :: numbers, lists, steps)
    else (32 * number + (code - 80), numbers, lists, steps)
  end%N.

(** Literals and the two constants are numbered as in the kernel. *)
Definition image_numbered n :=
  match n with
  | 0 => Constant false
  | 1 => Constant true
  | N.pos (xO x) => Mapped (Literal true x)
  | N.pos (xI x) => Mapped (Literal false x)
  end%N.

Definition clause_numbered := flat_map (fun n => match image_numbered n with Mapped l => [l] | Constant _ => [] end).

Fixpoint witness_numbered pairs (w : witness) :=
  match pairs with
  | from :: to :: pairs =>
    witness_numbered pairs
      match image_numbered from with Mapped (Literal sign x) => add x (signed sign (image_numbered to)) w | Constant _ => w end
  | _ => w
  end.

Definition step_numbered (lists : list (list N)) :=
  let slots := List.map N.succ_pos in
  let field i := nth i lists [] in
  {| freed := slots (field 0); slot := hd xH (slots (field 1)); lemma := clause_numbered (field 2);
     hints := slots (field 3); mapping := witness_numbered (field 4) (empty _); own := slots (field 5);
     cases := fold_left (fun table case => add (hd xH (slots case)) (tl (slots case)) table) (skipn 6 lists) (empty _) |}.

(** A proof comes in parts, each of whole steps, so that only one part is unpacked at a time. *)
Definition part := list text.
Definition steps_of (p : part) := List.map step_numbered (snd (fold_right read (0%N, [], [], []) (flat_map unpack p))).

Definition refutes (f : list clause) (proof : list part) :=
  match fold_left (fun state p => fold_left apply_step (steps_of p) state) proof (load f xH (empty _)) with
  | Refuted => true
  | _ => false
  end.

Theorem refutes_sound f proof v : refutes f proof = true -> ~ Forall (satisfies v) f.
Proof.
  unfold refutes. intros refuted model. set (last := fold_left _ _ _) in refuted.
  enough (unrefuted last) by now destruct last.
  apply fold_keeps; [intros state p; apply fold_keeps, apply_step_sound|].
  apply (load_sound v); [easy|]. intros i c. now rewrite gempty.
Qed.
