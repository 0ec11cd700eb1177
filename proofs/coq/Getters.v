(** What is copied out of a kernel or a checker is what it holds, in any state. *)

From Lratify Require Import Code Flat Theorems.

(** Go's bounds check fails just where the list has no such item. *)
Lemma index_exact {A} (xs : list A) (i : nat) :
  Go.index xs (Z.of_nat i) = match nth_error xs i with Some x => Ok x | None => Panic end.
Proof.
  unfold Go.index, Go.len. rewrite Nat2Z.id. destruct (_ || _) eqn:outside; [|easy].
  assert (nth_error xs i = None) as -> by (apply nth_error_None; lia). easy.
Qed.

(** The three getters give these clauses. *)
Definition gives slots size literal (clauses : list (list Lit)) :=
  slots = Go.len clauses /\ forall slot i : nat,
    let clause := nth slot clauses [] in
    size (Z.of_nat slot) = Ok (Go.len clause) /\
    literal (Z.of_nat slot) (Z.of_nat i) = match nth_error clause i with Some l => Ok l | None => Panic end.

(** A list is its items, read in order. *)
Lemma read_in_order {A} (zero : A) xs item :
  (forall i, item (Z.of_nat i) = nth i xs zero) -> map item (below (Go.len xs)) = xs.
Proof.
  unfold below, Go.len. rewrite Nat2Z.id, map_map. intros items. rewrite (map_ext _ _ items). clear.
  induction xs as [|x xs IH]; [easy|]. cbn [length seq map]. rewrite <- seq_shift, map_map. cbn. now rewrite IH.
Qed.

(** Reading every slot, literal by literal, finds the clauses that are given. *)
Lemma gives_shown {slots size literal clauses} : gives slots size literal clauses -> shown slots size literal = clauses.
Proof.
  intros [-> getters]. apply (read_in_order []). intros slot. destruct (getters slot O) as [-> _].
  apply (read_in_order 0). intros i. destruct (getters slot i) as [_ ->].
  rewrite <- (nth_default_eq i). unfold nth_default, Lit. now destruct (nth_error _ i).
Qed.

Lemma gives_agree {slots size literal clauses} : gives slots size literal clauses -> agree slots size literal.
Proof. intros given. unfold agree. now rewrite (gives_shown given). Qed.

(** Each getter only indexes the clauses, so it is enough to ask whether the slot exists. *)
Lemma kernel_gives k : gives (Kernel_Slots k) (Kernel_Size k) (Kernel_Literal k) (Kernel_clauses k).
Proof.
  split; [reflexivity|]. intros slot i. unfold Kernel_Size, Kernel_Literal. rewrite index_exact.
  set (clauses := Kernel_clauses k). cbn zeta.
  destruct (Z.geb_spec (Z.of_nat slot) (Go.len clauses)) as [beyond|inside]; unfold Go.len in * |-.
  - assert (nth_error clauses slot = None) as -> by (apply nth_error_None; lia).
    rewrite nth_overflow by lia. now destruct i.
  - rewrite (nth_error_nth' clauses []) by lia. cbn [bind]. split; [reflexivity|].
    rewrite index_exact. now destruct (nth_error _ i).
Qed.

(** A checker passes on what its kernel says. *)
Lemma checker_gives c :
  gives (Checker_Slots c) (Checker_Size c) (Checker_Literal c) (Kernel_clauses (Checker_kernel c)).
Proof.
  destruct (kernel_gives (Checker_kernel c)) as [slots getters]. split; [exact slots|].
  intros slot i. unfold Checker_Size, Checker_Literal. destruct (getters slot i) as [-> ->].
  split; [reflexivity|]. now destruct (nth_error _ i).
Qed.
