(** What is copied out of a kernel or a checker is what it holds. *)

From Lratify Require Import Code Flat Theorems Store Storing Batch.

(** The three getters give these clauses. *)
Definition gives slots size literal (cs : list clause) :=
  slots = Go.len cs /\ forall slot i, 0 <= slot ->
    size slot = Ok (Go.len (get [] cs slot)) /\ literal slot i = Ok (get (-1) (get [] cs slot) i).

Lemma get_nat {A} (zero : A) xs (i : nat) : get zero xs (Z.of_nat i) = nth i xs zero.
Proof. unfold get. rewrite Nat2Z.id. now destruct (Z.ltb_spec (Z.of_nat i) 0); [lia|]. Qed.

(** A list is its items, read in order. *)
Lemma read_in_order {A} (zero : A) xs item :
  (forall i, 0 <= i -> item i = get zero xs i) -> map item (Go.below (Go.len xs)) = xs.
Proof.
  unfold Go.len. rewrite below_seq, Nat2Z.id, map_map. intros items.
  rewrite (map_ext _ (fun i => nth i xs zero)) by (intros i; rewrite items by lia; apply get_nat). clear.
  induction xs as [|x xs IH]; [easy|]. cbn [length seq map]. rewrite <- seq_shift, map_map. cbn. now rewrite IH.
Qed.

(** Reading every slot, literal by literal, finds the clauses that are given. *)
Lemma gives_shown {slots size literal cs} : gives slots size literal cs -> shown slots size literal = cs.
Proof.
  intros [-> getters]. apply (read_in_order []). intros slot natural. destruct (getters slot 0 natural) as [-> _].
  apply (read_in_order (-1)). intros i _. now destruct (getters slot i natural) as [_ ->].
Qed.

Lemma gives_agree {slots size literal cs} : gives slots size literal cs -> agree slots size literal.
Proof.
  intros given. unfold agree. rewrite (gives_shown given). split; [apply given|].
  intros slot i. cbn zeta. rewrite <- !get_nat. apply given. lia.
Qed.

Lemma gives_returns {slots size literal cs} : gives slots size literal cs ->
  forall slot i, is_slot slot -> returns (size slot) /\ returns (literal slot i).
Proof. intros [_ getters] slot i [natural _]. unfold returns. destruct (getters slot i natural). eauto. Qed.

Lemma store_gives {k cs budget} :
  represents (Kernel_store k) cs budget -> gives (Kernel_Slots k) (Kernel_Size k) (Kernel_Literal k) cs.
Proof.
  intros store. split; [apply store|]. intros slot i natural. unfold Kernel_Size, Kernel_Literal.
  rewrite (store_size_ok slot store) by easy. split; [easy|]. apply guarantees_Ok.
  test; [apply get_outside; auto|]. test; [apply get_outside; auto|]. rewrite (store_literal_ok slot i store) by easy.
  unfold get at 1 3. destruct (Z.ltb_spec i 0); [lia|]. apply nth_indep. unfold Go.len in *. arith.
Qed.

Lemma kernel_gives {k cs budget used} :
  valid k cs budget used -> gives (Kernel_Slots k) (Kernel_Size k) (Kernel_Literal k) cs.
Proof. intros [[store _ _ _ _ _] _ _]. exact (store_gives store). Qed.

(** A checker passes on what its kernel says. *)
Lemma checker_gives {c cs budget used} : valid (Checker_kernel c) cs budget used ->
  gives (Checker_Slots c) (Checker_Size c) (Checker_Literal c) cs.
Proof.
  intros [slots getters]%kernel_gives. split; [exact slots|].
  intros slot i natural. unfold Checker_Size, Checker_Literal. now destruct (getters slot i natural) as [-> ->].
Qed.
