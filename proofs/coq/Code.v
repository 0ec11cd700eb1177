(** Tools for reasoning about translated code: slices as functions from indices,
    and a rule for each operation of Go.v. *)

From Coq Require Export Lia ZifyBool.
From Lratify Require Export Go.
From Lratify Require Import Flat Theorems.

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

Lemma guarantees_Ok {A} {m : M A} {a} : guarantees m (eq a) -> m = Ok a.
Proof. now destruct m; cbn; [intros ->|..]. Qed.

Lemma bind_Ok {A B} (a : A) (next : A -> M B) : bind (Ok a) next = next a.
Proof. easy. Qed.

(** Linear arithmetic, which sees through the names of Go's types and constants.
    It drops equations between flags, as each would double lia's work. *)
Ltac arith :=
  repeat match goal with same : @eq bool (?field ?state) _ |- _ => is_const field; is_var state; clear same end;
  unfold is_lit, is_slot, Lit, Slot, NoSlot, stride, inRow, inBlock, firstBlock,
    MaxSize, maxBlocks, MaxStaged, MaxWorkers, MaxVariable, padding in *; lia.

(** [step rule as x facts] goes past a call, of which [rule] guarantees [facts].
    [last_step] does so for the call that ends a function. *)
Ltac premise := first [eassumption | arith].
Tactic Notation "step" uconstr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  repeat lazymatch goal with |- guarantees (bind (bind _ _) _) _ => rewrite bind_bind end;
  eapply guarantees_then; [eapply rule; premise | intros x; cbn beta iota; intros facts; cbn beta iota zeta].
Tactic Notation "last_step" uconstr(rule) "as" simple_intropattern(x) simple_intropattern(facts) :=
  eapply guarantees_weaken; [eapply rule; premise | intros x; cbn beta iota; intros facts].

(** [step_to P] goes past an if, once each arm is shown to guarantee [P]. *)
Tactic Notation "step_to" uconstr(P) := refine (@guarantees_then _ _ _ _ P _ _ _).

(** Simplification is to work out fields of records, and leave arithmetic alone. *)
#[global] Arguments Z.add : simpl never.
#[global] Arguments Z.sub : simpl never.
#[global] Arguments Z.mul : simpl never.
#[global] Arguments Z.pow : simpl never.
#[global] Arguments Z.eqb : simpl never.
#[global] Arguments Go.len : simpl never.
#[global] Arguments Go.sum : simpl never.

(** Nor is Qed to look inside it first: against a large constant, that takes for ever. *)
Strategy 100 [Z.compare Z.eqb Z.ltb Z.leb Z.gtb Z.geb Z.lt Z.le Z.add Z.sub Z.mul Z.modulo Z.div Z.quot].

(** * Integers that do not wrap *)

Lemma uint32_exact x : 0 <= x < 2^32 -> Go.uint32 x = x.
Proof. apply Z.mod_small. Qed.

Lemma uint16_exact x : 0 <= x < 2^16 -> Go.uint16 x = x.
Proof. apply Z.mod_small. Qed.

Lemma uint8_exact x : 0 <= x < 2^8 -> Go.uint8 x = x.
Proof. apply Z.mod_small. Qed.

Lemma int32_exact x : - 2^31 <= x < 2^31 -> Go.int32 x = x.
Proof. intros. unfold Go.int32. rewrite Z.mod_small; lia. Qed.

Lemma int64_exact x : - 2^63 <= x < 2^63 -> Go.int64 x = x.
Proof. intros. unfold Go.int64. rewrite Z.mod_small; lia. Qed.

Lemma negate64_exact x : Z.abs x < 2^63 -> Go.negate64 x = - x.
Proof. intros. unfold Go.negate64. destruct (Z.eqb_spec (Z.abs x) (2^63)); lia. Qed.

(** Drops each wrapping in the goal that can be shown to do nothing, innermost first. *)
Ltac unwrap :=
  let innermost x := lazymatch x with
    | context [Go.int64] => fail | context [Go.int32] => fail | context [Go.uint32] => fail | _ => idtac end in
  repeat match goal with
  | |- context [Go.int64 ?x] => innermost x; rewrite (int64_exact x) by arith
  | |- context [Go.int32 ?x] => innermost x; rewrite (int32_exact x) by arith
  | |- context [Go.uint32 ?x] => innermost x; rewrite (uint32_exact x) by arith
  end.

(** * Counted loops *)

(** A loop up to [n] has got to [i], and the list is what it has still to do. *)
Inductive counts (n : Z) : Z -> list Z -> Prop :=
| counts_done : counts n n []
| counts_on i todo : 0 <= i < n -> counts n (i + 1) todo -> counts n i (i :: todo).

Lemma below_seq n : Go.below n = map Z.of_nat (seq 0 (Z.to_nat n)).
Proof.
  unfold Go.below. change 0 with (Z.of_nat 0). generalize 0%nat.
  induction (Z.to_nat n) as [|more IH]; intros i; cbn [count_from seq map]; [easy|].
  rewrite <- IH. do 2 f_equal. lia.
Qed.

Lemma below_counts n : 0 <= n -> counts n 0 (Go.below n).
Proof.
  intros natural. rewrite below_seq.
  enough (forall more i, Z.of_nat (i + more) = n -> counts n (Z.of_nat i) (map Z.of_nat (seq i more))) as all
    by (apply (all _ O); lia).
  induction more as [|more IH]; intros i total; cbn [seq map].
  - replace (Z.of_nat i) with n by lia. constructor.
  - constructor; [lia|]. replace (Z.of_nat i + 1) with (Z.of_nat (S i)) by lia. apply IH. lia.
Qed.

(** For a loop whose invariant does not say how far it has got. *)
Lemma below_from n : 0 <= n -> exists i, counts n i (Go.below n).
Proof. eauto using below_counts. Qed.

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

Lemma len_empty xs : Go.len xs = 0 <-> xs = [].
Proof. now destruct xs. Qed.

Lemma len_last xs x : Go.len (xs ++ [x]) = Go.len xs + 1.
Proof. apply len_app. Qed.

Lemma len_repeat (x : A) n : 0 <= n -> Go.len (repeat x (Z.to_nat n)) = n.
Proof. unfold Go.len. rewrite repeat_length. lia. Qed.

Lemma get_last xs x i : get (xs ++ [x]) i = if i =? Go.len xs then x else get xs i.
Proof. rewrite (get_replaced xs zero). now rewrite <- (get_padded xs 1). Qed.

Lemma get_inside xs i : 0 <= i < Go.len xs -> In (get xs i) xs.
Proof. intros (front & back & parts & _)%split_at. rewrite parts at 2. apply in_elt. Qed.

Lemma In_inside xs x : In x xs -> exists i, 0 <= i < Go.len xs /\ get xs i = x.
Proof.
  intros (front & back & ->)%in_split. exists (Go.len front). rewrite get_middle, len_app, len_cons.
  pose proof (len_nonneg front). pose proof (len_nonneg back). split; [lia|easy].
Qed.

Lemma prefix_all xs : Go.prefix xs (Go.len xs) = xs.
Proof. rewrite <- (app_nil_r xs) at 1. apply prefix_app. Qed.

Lemma prefix_next xs i : 0 <= i < Go.len xs -> Go.prefix xs (i + 1) = Go.prefix xs i ++ [get xs i].
Proof.
  intros (front & back & parts & <-)%split_at. set (x := get xs _) in *. clearbody x. subst xs.
  rewrite prefix_app, <- (len_last front x). change (x :: back) with ([x] ++ back).
  now rewrite app_assoc, prefix_app.
Qed.

Lemma len_suffix xs n : 0 <= n <= Go.len xs -> Go.len (Go.suffix xs n) = Go.len xs - n.
Proof. unfold Go.len, Go.suffix. rewrite skipn_length. lia. Qed.

Lemma get_suffix xs n i : 0 <= n <= Go.len xs -> 0 <= i -> get (Go.suffix xs n) i = get xs (n + i).
Proof.
  intros inside natural. rewrite <- (firstn_skipn (Z.to_nat n) xs) at 2. rewrite get_app.
  replace (Go.len (firstn _ _)) with n by (unfold Go.len in *; rewrite firstn_length; lia).
  destruct (Z.ltb_spec (n + i) n); [lia|]. f_equal. lia.
Qed.

Lemma suffix_next xs i : 0 <= i < Go.len xs -> Go.suffix xs i = get xs i :: Go.suffix xs (i + 1).
Proof.
  intros (front & back & parts & <-)%split_at. set (x := get xs _) in *. clearbody x. subst xs.
  rewrite suffix_app, <- (len_last front x). change (x :: back) with ([x] ++ back) at 2.
  now rewrite app_assoc, suffix_app.
Qed.

(** xs after xs[i] = x. *)
Definition put xs (i : Z) (x : A) := Go.prefix xs i ++ x :: Go.suffix xs (i + 1).

Lemma put_splits xs i : 0 <= i < Go.len xs ->
  exists front old back, xs = front ++ old :: back /\ Go.len front = i /\ forall x, put xs i x = front ++ x :: back.
Proof.
  intros inside. destruct (split_at xs i inside) as (front & back & parts & <-).
  exists front, (get xs (Go.len front)), back. do 2 (split; [easy|]). intros x. unfold put.
  apply suffix_next in inside. rewrite parts in inside at 1. rewrite suffix_app in inside. injection inside as <-.
  rewrite parts at 1. now rewrite prefix_app.
Qed.

Lemma get_put xs i x j : 0 <= i < Go.len xs -> get (put xs i x) j = if j =? i then x else get xs j.
Proof. intros (front & old & back & -> & <- & ->)%put_splits. apply get_replaced. Qed.

Lemma put_same xs i : 0 <= i < Go.len xs -> put xs i (get xs i) = xs.
Proof. intros (front & old & back & -> & <- & ->)%put_splits. now rewrite get_middle. Qed.

(** * Go's operations, where they do not panic *)

Lemma index_ok xs i : 0 <= i < Go.len xs -> Go.index xs i = Ok (get xs i).
Proof.
  unfold Go.index, get, Go.len. intros. destruct (_ || _) eqn:outside; [lia|]. destruct (Z.ltb_spec i 0); [lia|].
  now rewrite (nth_error_nth' xs zero) by lia.
Qed.

Lemma index_outside xs i : i < 0 \/ Go.len xs <= i -> Go.index xs i = Panic.
Proof. unfold Go.index. intros. destruct (_ || _) eqn:outside; [easy|lia]. Qed.

Lemma update_ok xs i x : 0 <= i < Go.len xs -> Go.update xs i x = Ok (put xs i x).
Proof. unfold Go.update. intros. destruct (_ || _) eqn:outside; [lia|easy]. Qed.

Lemma make_ok n : 0 <= n -> Go.make zero n = Ok (repeat zero (Z.to_nat n)).
Proof. unfold Go.make. intros. destruct (Z.ltb_spec n 0); [lia|easy]. Qed.

Lemma from_ok xs n : 0 <= n <= Go.len xs -> Go.from xs n = Ok (Go.suffix xs n).
Proof. unfold Go.from. intros. destruct (_ || _) eqn:outside; [lia|easy]. Qed.

Lemma truncate_ok xs n : 0 <= n <= Go.len xs -> Go.truncate xs n = Ok (Go.prefix xs n).
Proof. unfold Go.truncate. intros. destruct (Z.ltb_spec n 0), (Z.ltb_spec (Go.len xs) n); easy || lia. Qed.

Lemma clear_ok xs : Go.truncate xs 0 = Ok [].
Proof. apply (truncate_ok xs 0). pose proof (len_nonneg xs). lia. Qed.

(** * Sums *)

Variable measure : A -> Z.

Lemma sum_cons x xs : Go.sum measure (x :: xs) = measure x + Go.sum measure xs.
Proof. easy. Qed.

Lemma sum_app xs ys : Go.sum measure (xs ++ ys) = Go.sum measure xs + Go.sum measure ys.
Proof. induction xs; [easy|]. cbn [app]. rewrite !sum_cons. lia. Qed.

Lemma sum_padded xs n : measure zero = 0 -> Go.sum measure (xs ++ repeat zero n) = Go.sum measure xs.
Proof. intros none. rewrite sum_app. induction n; cbn [repeat]; [apply Z.add_0_r|]. rewrite sum_cons. lia. Qed.

Lemma sum_put xs i x : 0 <= i < Go.len xs ->
  Go.sum measure (put xs i x) = Go.sum measure xs - measure (get xs i) + measure x.
Proof. intros (front & old & back & -> & <- & ->)%put_splits. rewrite get_middle, !sum_app, !sum_cons. lia. Qed.

Lemma sum_bounds xs most : (forall x, In x xs -> 0 <= measure x <= most) -> 0 <= Go.sum measure xs <= most * Go.len xs.
Proof.
  induction xs as [|x xs IH]; intros bounded; [unfold Go.sum; rewrite len_nil; cbn; lia|].
  rewrite sum_cons, len_cons. pose proof (bounded x (in_eq _ _)).
  specialize (IH (fun y later => bounded y (or_intror later))). lia.
Qed.

Lemma sum_concat xss : Go.sum measure (concat xss) = Go.sum (Go.sum measure) xss.
Proof. induction xss as [|xs xss IH]; [easy|]. cbn [concat]. now rewrite sum_app, IH. Qed.

(** The sum over the first [i] items. *)
Definition sum_to xs i := Go.sum measure (Go.prefix xs i).

Lemma sum_to_all xs : sum_to xs (Go.len xs) = Go.sum measure xs.
Proof. unfold sum_to. now rewrite prefix_all. Qed.

Lemma sum_to_next xs i : 0 <= i < Go.len xs -> sum_to xs (i + 1) = sum_to xs i + measure (get xs i).
Proof. intros. unfold sum_to. rewrite prefix_next, sum_app, sum_cons by easy. unfold Go.sum at 2. cbn. lia. Qed.

Hypothesis measure_nonneg : forall x, 0 <= measure x.

Lemma sum_nonneg xs : 0 <= Go.sum measure xs.
Proof. induction xs as [|x xs IH]; [easy|]. rewrite sum_cons. specialize (measure_nonneg x). lia. Qed.

Lemma sum_member xs x : In x xs -> measure x <= Go.sum measure xs.
Proof.
  intros (front & back & ->)%in_split. rewrite sum_app, sum_cons.
  pose proof (sum_nonneg front). pose proof (sum_nonneg back). lia.
Qed.

Lemma sum_to_rises xs i j : 0 <= i <= j -> j <= Go.len xs -> sum_to xs i <= sum_to xs j.
Proof.
  intros [natural later]. pattern j. revert j later. apply Z.le_ind; [now intros ? ? ->|lia|].
  intros j later IH inside. unfold Z.succ. rewrite sum_to_next by lia. specialize (measure_nonneg (get xs j)). lia.
Qed.

Lemma sum_to_bounds xs i : 0 <= i <= Go.len xs -> 0 <= sum_to xs i <= Go.sum measure xs.
Proof. intros. split; [apply sum_nonneg|]. rewrite <- sum_to_all. apply sum_to_rises; lia. Qed.

End Slices.

Lemma len_put {A} (xs : list A) i x : 0 <= i < Go.len xs -> Go.len (put xs i x) = Go.len xs.
Proof. intros (front & old & back & -> & _ & ->)%(put_splits x). now rewrite !len_app, !len_cons. Qed.

Lemma put_twice {A} (xs : list A) i x y : 0 <= i < Go.len xs -> put (put xs i x) i y = put xs i y.
Proof.
  intros inside. apply (same_items x); [now rewrite !len_put by now rewrite ?len_put|].
  intros j. rewrite !get_put by now rewrite ?len_put. now destruct (j =? i).
Qed.

Lemma put_swap {A} (xs : list A) i x j y : 0 <= i < Go.len xs -> 0 <= j < Go.len xs -> i <> j ->
  put (put xs i x) j y = put (put xs j y) i x.
Proof.
  intros ? ? ?. apply (same_items x); [now rewrite !len_put by now rewrite ?len_put|].
  intros n. rewrite !get_put by now rewrite ?len_put. destruct (Z.eqb_spec n i), (Z.eqb_spec n j); easy || lia.
Qed.

#[global] Arguments get : simpl never.
#[global] Arguments put : simpl never.
#[global] Arguments sum_to : simpl never.

(** The zero of each type that a slice has for its items. *)
Ltac zero_of type :=
  lazymatch eval hnf in type with
  | Z => constr:(0)
  | bool => constr:(false)
  | list ?item => constr:(@nil item)
  | row => constr:(row_zero)
  | block => constr:(block_zero)
  | staged => constr:(staged_zero)
  | assignment => constr:(assignment_zero)
  end.

(** Works out the fields of records, and goes past code that has returned. That is done by
    rewriting, or else Qed would try to match each operation with the next. *)
Ltac project := cbn [negb orb andb
  row_a row_b row_c row_rest row_set_rest
  block_a block_b block_c block_d block_e block_f block_g block_left
  staged_slot staged_confirmed staged_start staged_size staged_set_confirmed
  scan_open scan_last Mapping_From Mapping_To substitution_images substitution_set_images
  assignment_stamps assignment_now assignment_trail assignment_set_stamps assignment_set_now assignment_set_trail
  store_slots store_rows store_blocks store_used store_owners
  store_set_slots store_set_rows store_set_blocks store_set_used store_set_owners
  Kernel_store Kernel_width Kernel_barred Kernel_refuted Kernel_counting Kernel_occurrences Kernel_incoming
  Kernel_witness Kernel_substitution Kernel_round Kernel_rounds
  Kernel_candidate Kernel_assignment Kernel_staged Kernel_literals Kernel_ranks Kernel_workers
  Kernel_set_store Kernel_set_width Kernel_set_barred Kernel_set_refuted Kernel_set_counting
  Kernel_set_occurrences Kernel_set_incoming Kernel_set_candidate Kernel_set_assignment
  Kernel_set_witness Kernel_set_substitution Kernel_set_round Kernel_set_rounds
  Kernel_set_staged Kernel_set_literals Kernel_set_ranks Kernel_set_workers].
Ltac fields := project; repeat (rewrite bind_Ok; project).

(** [run] goes through straight-line code, for as long as arithmetic shows it to be in bounds. *)
Ltac in_bounds := rewrite ?len_put by arith; arith.
Ltac run := repeat (
  fields; unwrap;
  lazymatch goal with
  | |- guarantees (bind ?code _) _ =>
    lazymatch code with
    | bind _ _ => rewrite bind_bind
    | @Go.index ?type ?xs ?i => let zero := zero_of type in rewrite (@index_ok type zero xs i) by in_bounds
    | @Go.update ?type ?xs ?i ?x => rewrite (@update_ok type xs i x) by in_bounds
    | @Go.from ?type ?xs ?n => rewrite (@from_ok type xs n) by in_bounds
    | Go.make ?zero ?n => rewrite (make_ok zero n) by in_bounds
    | Go.truncate ?xs 0 => rewrite (clear_ok xs)
    end
  end); fields; unwrap;
  lazymatch goal with |- guarantees (Ok _) _ => cbn [guarantees]; project | _ => idtac end.

(** [test as [yes|no]] splits on the first comparison of the if that comes next. *)
Ltac comparison condition :=
  lazymatch condition with
  | ?first || _ => comparison first
  | ?first && _ => comparison first
  | negb ?first => comparison first
  | ?x =? ?y => constr:(Z.eqb_spec x y)
  | ?x <? ?y => constr:(Z.ltb_spec x y)
  | ?x <=? ?y => constr:(Z.leb_spec x y)
  | ?x >? ?y => constr:(Z.gtb_spec x y)
  | ?x >=? ?y => constr:(Z.geb_spec x y)
  end.
Ltac next_test code :=
  lazymatch code with bind ?first _ => next_test first | if ?condition then _ else _ => comparison condition end.
Tactic Notation "test" "as" simple_intropattern(cases) :=
  lazymatch goal with |- guarantees ?code _ => let spec := next_test code in destruct spec as cases end; fields.
Tactic Notation "test" := test as [?|?].
