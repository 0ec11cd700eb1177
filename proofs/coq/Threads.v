(** A call of Confirm works on its own worker and its own lemma, so two calls that
    share neither can be made in either order. *)

From Lratify Require Import Code Flat Theorems.

(** What Confirm makes of a worker's assignment and a lemma's flag. *)
Definition check (k : Kernel) (a : assignment) (s : staged) (lemma : Z) (hints : list Slot) : M (assignment * bool) :=
  let! '(highest, _) := latest (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) (Kernel_ranks k) hints in
  if highest >? lemma then Ok (a, staged_confirmed s) else
  let! a := assignment_reset a (Kernel_width k) in
  let! literals := Go.from (Kernel_literals k) (staged_start s) in
  let! '(a, contradiction) := assignment_assumeFalse a literals (staged_size s) in
  if contradiction then Ok (a, true) else
  let! '(a, outcome, _) := assignment_follow a (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) hints in
  Ok (a, if outcome =? Accepted then true else staged_confirmed s).

Notation worker_at k worker := (get assignment_zero (Kernel_workers k) worker).
Notation lemma_at k lemma := (get staged_zero (Kernel_staged k) lemma).

Definition in_range (k : Kernel) (worker lemma : Z) :=
  0 <= worker < Go.len (Kernel_workers k) /\ 0 <= lemma < Go.len (Kernel_staged k).

Lemma in_range_dec k worker lemma : in_range k worker lemma \/ ~ in_range k worker lemma.
Proof. unfold in_range. lia. Qed.

(** The kernel with what [check] gave written back. *)
Definition written (k : Kernel) (worker lemma : Z) (a : assignment) (flag : bool) :=
  Kernel_set_staged (Kernel_set_workers k (put (Kernel_workers k) worker a))
    (put (Kernel_staged k) lemma (staged_set_confirmed (lemma_at k lemma) flag)).

Lemma Confirm_outside k worker lemma hints : ~ in_range k worker lemma -> Kernel_Confirm k worker lemma hints = Ok k.
Proof. unfold in_range, Kernel_Confirm. intros outside. destruct (_ || _) eqn:refused; [easy|lia]. Qed.

(** Each write to the worker replaces the one before, and a flag that is not set keeps its value. *)
Lemma Confirm_inside k worker lemma hints : in_range k worker lemma ->
  Kernel_Confirm k worker lemma hints =
    let! '(a, flag) := check k (worker_at k worker) (lemma_at k lemma) lemma hints in
      Ok (written k worker lemma a flag).
Proof.
  intros [has_worker has_lemma]. unfold Kernel_Confirm, check, written. destruct (_ || _) eqn:refused; [lia|].
  clear refused.
  assert (put (Kernel_staged k) lemma (staged_set_confirmed (lemma_at k lemma) (staged_confirmed (lemma_at k lemma))) =
          Kernel_staged k) as same_flag.
  { etransitivity; [|now apply (put_same staged_zero _ lemma)]. now destruct (lemma_at k lemma). }
  assert (forall a, Go.index (put (Kernel_workers k) worker a) worker = Ok a) as read_back.
  { intros a. now rewrite (index_ok a), get_put, Z.eqb_refl by now rewrite ?len_put. }
  assert (forall a b, Go.update (put (Kernel_workers k) worker a) worker b = Ok (put (Kernel_workers k) worker b))
    as replace.
  { intros a b. now rewrite update_ok, put_twice by now rewrite ?len_put. }
  destruct (latest _ _ _ _) as [[highest bits]| |]; [|reflexivity..]. fields. destruct (highest >? lemma); fields.
  { rewrite same_flag, put_same by easy. now destruct k. }
  rewrite (index_ok assignment_zero) by easy. fields. destruct (assignment_reset _ _) as [empty| |]; [|reflexivity..].
  fields. rewrite update_ok by easy. fields. rewrite read_back, (index_ok staged_zero) by easy. fields.
  destruct (Go.from _ _) as [literals| |]; [|reflexivity..]. fields.
  destruct (assignment_assumeFalse _ _ _) as [[assumed contradiction]| |]; [|reflexivity..].
  fields. rewrite replace. fields. destruct contradiction.
  { now rewrite update_ok. }
  rewrite read_back. fields. destruct (assignment_follow _ _ _ _) as [[[final outcome] culprit]| |]; [|reflexivity..].
  fields. rewrite replace. fields. destruct (outcome =? Accepted); [|now rewrite same_flag].
  now rewrite update_ok.
Qed.

(** [check] looks at neither the workers nor the staged lemmas. *)
Theorem confirm_local : Confirm_is_local.
Proof.
  exists check. intros k worker lemma hints. destruct (in_range_dec k worker lemma) as [inside|outside].
  - rewrite Confirm_inside by easy. destruct inside. rewrite (index_ok assignment_zero), (index_ok staged_zero) by easy.
    cbn zeta. change (check (Kernel_set_staged _ _)) with (check k).
    destruct (check _ _ _ _ _) as [[a flag]| |]; [|reflexivity..]. fields. now rewrite !update_ok.
  - rewrite Confirm_outside by easy. unfold in_range in outside.
    assert (0 <= worker < Go.len (Kernel_workers k) \/ worker < 0 \/ Go.len (Kernel_workers k) <= worker) as [|] by lia.
    + now rewrite (index_ok assignment_zero), index_outside by lia.
    + now rewrite index_outside.
Qed.

Lemma written_range {k worker lemma} a flag worker' lemma' : in_range k worker lemma ->
  in_range (written k worker lemma a flag) worker' lemma' <-> in_range k worker' lemma'.
Proof. intros []. unfold in_range, written. project. now rewrite !len_put. Qed.

(** What one call writes is nothing that the other reads. *)
Lemma Confirm_after {k worker lemma worker' lemma'} a flag hints :
  in_range k worker lemma -> in_range k worker' lemma' -> worker <> worker' -> lemma <> lemma' ->
  Kernel_Confirm (written k worker lemma a flag) worker' lemma' hints =
    let! '(a', flag') := check k (worker_at k worker') (lemma_at k lemma') lemma' hints in
    Ok (written (written k worker lemma a flag) worker' lemma' a' flag').
Proof.
  intros inside inside' ? ?. rewrite Confirm_inside by now apply written_range.
  change (check (written _ _ _ _ _)) with (check k). unfold written at 1 2. project. destruct inside.
  rewrite !get_put by easy. now destruct (Z.eqb_spec worker' worker), (Z.eqb_spec lemma' lemma); try congruence.
Qed.

Lemma kernel_commutes : commute Kernel_Confirm.
Proof.
  assert (forall k worker lemma hints worker' lemma' hints', ~ in_range k worker' lemma' ->
    (let! next := Kernel_Confirm k worker lemma hints in Kernel_Confirm next worker' lemma' hints') =
    Kernel_Confirm k worker lemma hints) as no_effect.
  { intros k worker lemma hints worker' lemma' hints' outside. destruct (in_range_dec k worker lemma).
    - rewrite Confirm_inside by easy. destruct (check _ _ _ _ _) as [[a flag]| |]; [|reflexivity..].
      apply Confirm_outside. now rewrite written_range.
    - rewrite Confirm_outside by easy. now apply Confirm_outside. }
  intros k final worker lemma hints worker' lemma' hints' other_worker other_lemma.
  destruct (in_range_dec k worker' lemma') as [inside'|]; [|now rewrite no_effect, (Confirm_outside k worker')].
  destruct (in_range_dec k worker lemma) as [inside|]; [|now rewrite (no_effect k worker'), (Confirm_outside k worker)].
  rewrite !(Confirm_inside k) by easy.
  destruct (check k (worker_at k worker) _ _ _) as [[a flag]| |] eqn:first; [|discriminate..].
  fields. rewrite Confirm_after by easy.
  destruct (check k (worker_at k worker') _ _ _) as [[a' flag']| |]; [|discriminate..].
  fields. rewrite Confirm_after, first by auto. intros <-. fields. f_equal. unfold written. project.
  destruct inside, inside'. rewrite !get_put by easy.
  destruct (Z.eqb_spec lemma lemma'), (Z.eqb_spec lemma' lemma); try congruence.
  now rewrite (put_swap (Kernel_workers k)), (put_swap (Kernel_staged k)) by auto.
Qed.

(** A checker passes both calls on to its kernel, or neither. *)
Theorem confirms_commute : Confirms_commute.
Proof.
  split; [exact kernel_commutes|].
  assert (forall c worker lemma hints worker' lemma' hints',
    (let! next := Checker_Confirm c worker lemma hints in Checker_Confirm next worker' lemma' hints') =
    if Checker_stage c =? loaded then
      let! k := (let! next := Kernel_Confirm (Checker_kernel c) worker lemma hints in
        Kernel_Confirm next worker' lemma' hints') in
      Ok (Checker_set_kernel c k)
    else Ok c) as passed_on.
  { intros. unfold Checker_Confirm. destruct (Checker_stage c =? loaded) eqn:late; [|fields; now rewrite late].
    destruct (Kernel_Confirm _ _ _ _); [|reflexivity..]. fields. cbn [Checker_stage Checker_set_kernel].
    now rewrite late. }
  intros c final worker lemma hints worker' lemma' hints' ? ?. rewrite !passed_on. destruct (_ =? loaded); [|easy].
  destruct (bind (Kernel_Confirm _ worker _ _) _) as [k| |] eqn:both; [|discriminate..].
  now rewrite (kernel_commutes _ k worker lemma hints worker' lemma' hints').
Qed.
