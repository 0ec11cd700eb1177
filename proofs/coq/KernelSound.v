(** The kernel's methods keep its invariant, so a refuted kernel was given an
    unsatisfiable formula. *)

From Lratify Require Import Code Flat Theorems Getters Assignment Justify.

Definition well_kept (k : Kernel) := tidy (Kernel_assignment k) /\ counted k.

(** * Storing and deleting *)

(** Growing the tables adds only zeros. *)
Lemma receive_rule k clause : well_kept k -> guarantees (Kernel_receive k clause) (fun k' =>
  well_kept k' /\ Kernel_incoming k' = clause /\ Kernel_clauses k' = Kernel_clauses k /\
  Kernel_sealed k' = Kernel_sealed k /\ Kernel_refuted k' = Kernel_refuted k).
Proof.
  enough (forall todo k, well_kept k -> guarantees (Kernel_receive_loop todo k) (fun k' =>
    well_kept k' /\ Kernel_incoming k' = Kernel_incoming k /\ Kernel_clauses k' = Kernel_clauses k /\
    Kernel_sealed k' = Kernel_sealed k /\ Kernel_refuted k' = Kernel_refuted k)) as loop
    by apply (loop clause (Kernel_set_incoming k clause)).
  clear. induction todo as [|l todo IH]; intros k [tidy_k counts]; cbn [Kernel_receive_loop]; [easy|].
  destruct (_ >=? _); [|now apply IH].
  step make_rule as zeros ->. step grow_rule as a tidy_a.
  eapply guarantees_weaken; [apply IH|easy]. split; [easy|].
  intros other. cbn. rewrite get_padded. apply counts.
Qed.

(** Replacing one slot's clause changes the counts by just those two clauses. *)
Lemma replace_rule (clauses : list (list Lit)) slot new : guarantees (Go.update clauses slot new) (fun replaced =>
  Go.len replaced = Go.len clauses /\
  (forall s, get [] replaced s = if s =? slot then new else get [] clauses s) /\
  forall l, times l (concat replaced) = times l (concat clauses) - times l (get [] clauses slot) + times l new).
Proof.
  last_step (update_splits []) as replaced (front & back & parts & -> & <-).
  set (old := get [] clauses _) in *. clearbody old. subst clauses. repeat split.
  - now rewrite !len_app, !len_cons.
  - intros s. apply get_replaced.
  - intros l. rewrite !concat_app, !concat_cons, !times_app. lia.
Qed.

(** A slot is free, or its clause is one of those that the total counts. *)
Lemma times_in_slot l (clauses : list (list Lit)) slot : times l (get [] clauses slot) <= times l (concat clauses).
Proof.
  destruct (list_eq_dec Z.eq_dec (get [] clauses slot) []) as [free|present].
  - unfold Lit in *. rewrite free. apply times_nonneg.
  - apply get_In in present as member. apply in_split in member as (front & back & parts).
    rewrite parts at 2. rewrite concat_app, concat_cons, !times_app.
    pose proof (times_nonneg l (concat front)). pose proof (times_nonneg l (concat back)). unfold Lit in *. lia.
Qed.

(** [k'] is [k] with the clause in the slot, as far as the slots go. *)
Definition stored (slot : Slot) (clause : list Lit) (k k' : Kernel) :=
  well_kept k' /\ Kernel_sealed k' = Kernel_sealed k /\
  forall s, clause_at k' s = if s =? slot then clause else clause_at k s.

Definition deleted (slot : Slot) (k k' : Kernel) :=
  stored slot [] k k' /\ Go.len (Kernel_clauses k') = Go.len (Kernel_clauses k) /\
  Kernel_incoming k' = Kernel_incoming k /\ Kernel_refuted k' = Kernel_refuted k.

(** The counts are those of the other slots and of the literals still to go, so none is 0 when it is lowered. *)
Lemma Delete_loop_rule k slot todo : tidy (Kernel_assignment k) -> forall counts,
  tallies counts (fun l => times l (concat (Kernel_clauses k)) - times l (clause_at k slot) + times l todo) ->
  guarantees (Kernel_Delete_loop todo (Kernel_set_occurrences k counts) slot) (deleted slot k).
Proof.
  intros tidy_k. induction todo as [|l todo IH]; intros counts tally; cbn [Kernel_Delete_loop].
  - assert (guarantees (let! clauses := Go.update (Kernel_clauses k) slot [] in
                        Ok (Kernel_set_clauses (Kernel_set_occurrences k counts) clauses)) (deleted slot k)) as emptied.
    { step replace_rule as clauses (size & slots & totals).
      repeat split; try easy; cbn; rewrite totals; apply tally. }
    step (index_rule []) as old _. destruct (_ >? _); [exact emptied|].
    step (index_rule []) as again _. step clear_rule as cleared ->. exact emptied.
  - step (index_rule 0) as n [_ ->]. step (update_rule 0) as lowered updated. apply (IH lowered).
    intros other. rewrite updated. cbn. destruct (tally other) as [exact_count no_wrap].
    rewrite times_cons, (Z.eqb_sym l) in *. pose proof (times_nonneg other todo).
    pose proof (times_in_slot other (Kernel_clauses k) slot). unfold clause_at in *.
    destruct (Z.eqb_spec other l) as [<-|]; rewrite ?uint32_exact; lia.
Qed.

(** A slot past the last is free already. For any other, the loop starts with the whole clause to go. *)
Lemma Delete_rule k slot : well_kept k -> guarantees (Kernel_Delete k slot) (deleted slot k).
Proof.
  intros [tidy_k counts]. unfold Kernel_Delete. destruct (Z.geb_spec slot (Go.len (Kernel_clauses k))).
  - split; [|easy]. do 2 (split; [easy|]). intros s.
    destruct (Z.eqb_spec s slot) as [->|]; [apply get_outside; auto|easy].
  - step (index_rule []) as clause [_ ->].
    replace k with (Kernel_set_occurrences k (Kernel_occurrences k)) at 2 by now destruct k.
    apply Delete_loop_rule; [easy|]. intros l. specialize (counts l). unfold clause_at. cbn in counts. lia.
Qed.

Definition admitted (slot : Slot) (k k' : Kernel) :=
  stored slot (Kernel_incoming k) k k' /\
  Kernel_refuted k' = Kernel_refuted k || (Go.len (Kernel_incoming k) =? 0).

(** The counts lack only the literals still to go, and Go panics before one would wrap. *)
Lemma admit_loop_rule k slot todo : tidy (Kernel_assignment k) -> clause_at k slot = [] -> forall counts,
  (forall l, 0 <= get 0 counts l) ->
  tallies counts (fun l => times l (concat (Kernel_clauses k)) + times l (Kernel_incoming k) - times l todo) ->
  guarantees (Kernel_admit_loop todo (Kernel_set_occurrences k counts) slot) (fun k' =>
    admitted slot k k' /\ Go.len (Kernel_clauses k') = Go.len (Kernel_clauses k)).
Proof.
  intros tidy_k free. induction todo as [|l todo IH]; intros counts natural tally; cbn [Kernel_admit_loop].
  - step replace_rule as clauses (size & slots & totals). cbn in totals. fold (clause_at k slot) in totals.
    assert (tallies counts (fun l => times l (concat clauses))) as counted'.
    { intros l. specialize (tally l). cbn in tally. rewrite totals, free, times_nil in *. lia. }
    unfold admitted. cbn. destruct (_ =? 0); cbn; rewrite ?orb_true_r, ?orb_false_r;
      now repeat split; try apply counted'.
  - step_to (fun _ => get 0 counts l <> 2^32 - 1).
    { step (index_rule 0) as n [_ ->].
      now destruct (Z.eqb_spec (get 0 (Kernel_occurrences (Kernel_set_occurrences k counts)) l) 4294967295). }
    intros _ room. step (index_rule 0) as n [_ ->]. step (update_rule 0) as raised updated. cbn in updated.
    rewrite uint32_exact in updated by (pose proof (natural l); pose proof (tally l); lia).
    apply (IH raised); intros other; rewrite updated; specialize (natural other); specialize (tally other);
      cbn in tally; rewrite times_cons, Z.eqb_sym in tally; destruct (Z.eqb_spec other l) as [<-|]; lia.
Qed.

(** Free slots hold no literals. *)
Lemma concat_padded (clauses : list (list Lit)) n : concat (clauses ++ repeat [] n) = concat clauses.
Proof. rewrite concat_app. induction n; [apply app_nil_r|easy]. Qed.

(** New slots change no count, and Delete frees the chosen one, which is all that the loop asks. *)
Lemma admit_rule k slot : well_kept k -> guarantees (Kernel_admit k slot) (fun k' =>
  admitted slot k k' /\ (slot = Go.len (Kernel_clauses k) -> slot < 2^32 -> Go.len (Kernel_clauses k') = slot + 1)).
Proof.
  intros [tidy_k counts]. unfold Kernel_admit.
  step_to (fun padded => exists n,
    padded = Kernel_set_clauses k (Kernel_clauses k ++ repeat [] n) /\
    (slot = Go.len (Kernel_clauses k) -> slot < 2^32 -> n = 1%nat)).
  { pose proof (len_nonneg (Kernel_clauses k)). destruct (Z.geb_spec slot (Go.len (Kernel_clauses k))).
    - step make_rule as zeros ->. eexists. split; [easy|]. intros <- small.
      rewrite (int64_exact (slot + 1)), int64_exact; lia.
    - exists 0%nat. split; [|lia]. cbn. rewrite app_nil_r. now destruct k. }
  intros padded (n & -> & one_more).
  assert (well_kept (Kernel_set_clauses k (Kernel_clauses k ++ repeat [] n))) as kept.
  { split; [easy|]. unfold counted. cbn. now rewrite concat_padded. }
  step Delete_rule as freed (([tidy_freed counts_freed] & sealed & slots) & size & incoming & refuted). cbn in *.
  replace freed with (Kernel_set_occurrences freed (Kernel_occurrences freed)) at 2 by now destruct freed.
  eapply guarantees_weaken; [apply admit_loop_rule; [easy|now rewrite slots, Z.eqb_refl| |]|].
  - intros l. destruct (counts_freed l) as [-> _]. apply times_nonneg.
  - intros l. specialize (counts_freed l). cbn in counts_freed. lia.
  - intros k' (((kept' & sealed' & slots') & refuted') & size').
    split; [split; [|congruence]|].
    + split; [easy|]. split; [congruence|]. intros s. rewrite slots', slots, incoming.
      unfold clause_at. cbn. rewrite get_padded. now destruct (s =? slot).
    + intros next small. now rewrite size', size, one_more, len_app, <- next.
Qed.

(** * What the methods do to solutions *)

Definition solves (v : Z -> bool) (k : Kernel) := Kernel_refuted k = false /\ models v k.

(** Fewer clauses ask less of a valuation. *)
Lemma deleted_solves {slot k k' v} : deleted slot k k' -> solves v k -> solves v k'.
Proof.
  intros ((_ & _ & slots) & _ & _ & refuted) [open model]. split; [congruence|].
  intros s. rewrite slots. destruct (s =? slot); [easy|apply model].
Qed.

(** A clause that is satisfied is not empty. *)
Lemma admitted_solves {slot k k' v} :
  admitted slot k k' -> solves v k -> satisfies v (Kernel_incoming k) -> solves v k'.
Proof.
  intros ((_ & _ & slots) & refuted) [open model] satisfied. split.
  - rewrite refuted, open. now destruct (Kernel_incoming k).
  - intros s. rewrite slots. destruct (s =? slot); [easy|apply model].
Qed.

(** There are fewer than 2^32 slots, so the next one's number does not wrap and no clause is overwritten. *)
Lemma Load_rule k clause : well_kept k -> guarantees (Kernel_Load k clause) (fun '(k', taken) =>
  if taken : bool then
    well_kept k' /\ Kernel_sealed k = false /\ Kernel_clauses k' = Kernel_clauses k ++ [clause] /\
    forall v, solves v k -> satisfies v clause -> solves v k'
  else k' = k).
Proof.
  intros kept. unfold Kernel_Load. destruct (Kernel_sealed k); [easy|].
  destruct (Z.geb_spec (Go.len (Kernel_clauses k)) 4294967295); [easy|]. cbn [orb].
  step receive_rule as ready (kept_ready & incoming & clauses & _ & refuted).
  pose proof (len_nonneg (Kernel_clauses k)). rewrite clauses, uint32_exact by lia.
  step admit_rule as k' [admission size]. pose proof admission as ((kept' & _ & slots) & _).
  do 2 (split; [easy|]). split.
  - apply (same_items []); [rewrite len_app; apply size; [congruence|lia]|].
    intros s. fold (clause_at k' s). rewrite slots, incoming, (get_replaced [] _ []). unfold clause_at.
    rewrite clauses. destruct (s =? _); [easy|]. symmetry. apply (get_padded [] _ 1).
  - intros v solution satisfied. apply (admitted_solves admission); [|congruence].
    unfold solves, models, clause_at. now rewrite clauses, refuted.
Qed.

(** A free slot looks like the empty clause, so only the refuted flag stands for that clause. *)
Lemma live_means k clause :
  In clause (live k) <-> (clause = [] /\ Kernel_refuted k = true) \/ (clause <> [] /\ In clause (Kernel_clauses k)).
Proof.
  unfold live, kernel_clauses, Kernel_Refuted. rewrite (gives_shown (kernel_gives k)), in_app_iff, filter_In.
  destruct (Kernel_refuted k), clause; cbn; intuition discriminate.
Qed.

(** A refusal changes no clause. On acceptance, justify gives a model in which the lemma is true too. *)
Lemma Lemma_rule k slot clause hints cases : well_kept k ->
  guarantees (Kernel_Lemma k slot clause hints cases) (fun '(k', outcome, _) =>
    well_kept k' /\ Kernel_sealed k' = true /\ (outcome = Accepted -> In clause (live k')) /\
    forall v, solves v k -> exists v', solves v' k').
Proof.
  intros kept. unfold Kernel_Lemma. change (well_kept (Kernel_set_sealed k true)) in kept.
  step receive_rule as ready ([tidy_ready counts] & incoming & clauses & sealed & refuted).
  cbn in clauses, sealed, refuted.
  assert (forall v, solves v k -> solves v ready) as same.
  { unfold solves, models, clause_at. now rewrite clauses, refuted. }
  step justify_rule as [[checked outcome] culprit] (a & -> & tidy_a & justified).
  assert (well_kept (ready under a)) as kept_checked by easy.
  destruct (Z.eqb_spec outcome Accepted) as [accepted|refused].
  2: { do 3 (split; [easy|]). intros v solution%same. now exists v. }
  step admit_rule as k' [admission _].
  pose proof admission as ((kept' & sealed' & slots) & refuted'). cbn in sealed', slots, refuted'.
  rewrite incoming in slots, refuted'. split; [easy|]. split; [congruence|]. split.
  - intros _. apply live_means. specialize (slots slot). rewrite Z.eqb_refl in slots.
    destruct clause; [left; now rewrite refuted', orb_true_r|right].
    split; [easy|]. rewrite <- slots. apply get_In. fold (clause_at k' slot). now rewrite slots.
  - intros v [open model]%same. destruct (justified accepted v model) as (v' & model' & satisfied).
    exists v'. now apply (admitted_solves admission).
Qed.

(** * Any sequence of calls *)

(** The kernel's invariant. Until it is sealed every solution of [given] serves,
    which is what lets Load add a clause. After that, some solution does. *)
Definition stands_for (k : Kernel) (given : list (list Lit)) :=
  well_kept k /\
  forall v, Forall (satisfies v) given -> exists v', solves v' k /\ (Kernel_sealed k = false -> v' = v).

(** With no clause and no mark, every valuation is a solution. *)
Lemma zero_stands : stands_for Kernel_zero [].
Proof.
  split; [split|].
  - intros l. unfold marked. cbn. now rewrite get_nil.
  - intros l. cbn. now rewrite get_nil.
  - intros v _. exists v. repeat split. intros slot. unfold clause_at. cbn. now rewrite get_nil.
Qed.

(** Load works only before the seal, when a solution of the longer formula itself solves the kernel. *)
Lemma Load_stands k given clause : stands_for k given -> guarantees (Kernel_Load k clause) (fun '(k', taken) =>
  stands_for k' (if taken : bool then given ++ [clause] else given) /\
  (taken = true -> Kernel_clauses k' = Kernel_clauses k ++ [clause])).
Proof.
  intros [kept solvable]. last_step Load_rule as [k' []] result; [|now subst].
  destruct result as (kept' & open & clauses & keeps). split; [|easy]. split; [easy|].
  intros v all. apply Forall_app in all as [old new]. apply Forall_inv in new.
  destruct (solvable v old) as (v' & solution & same).
  exists v. rewrite same in solution; auto.
Qed.

(** A lemma may call for another solution, which the invariant allows because Lemma seals the kernel. *)
Lemma Lemma_stands k given slot clause hints cases : stands_for k given ->
  guarantees (Kernel_Lemma k slot clause hints cases) (fun '(k', _, _) => stands_for k' given).
Proof.
  intros [kept solvable]. last_step Lemma_rule as [[k' outcome] culprit] (kept' & sealed & _ & keeps).
  split; [easy|]. intros v satisfied. destruct (solvable v satisfied) as (v' & before & _).
  destruct (keeps v' before) as [v'' after]. exists v''. now rewrite sealed.
Qed.

(** The same solution serves after a deletion, sealed or not. *)
Lemma Delete_stands k given slot : stands_for k given ->
  guarantees (Kernel_Delete k slot) (fun k' => stands_for k' given).
Proof.
  intros [kept solvable]. last_step Delete_rule as k' deletion. pose proof deletion as ((kept' & sealed & _) & _).
  split; [easy|]. intros v (v' & solution & same)%solvable. exists v'. rewrite sealed. eauto using deleted_solves.
Qed.

(** Each of the three methods keeps the invariant, so any sequence of them does. *)
Lemma run_stands calls : forall k given, stands_for k given ->
  guarantees (run_kernel calls k given) (fun '(k', given') => stands_for k' given').
Proof.
  induction calls as [|[clause|slot clause hints cases|slot] calls IH]; intros k given stands;
    cbn [run_kernel]; [easy|..].
  - step Load_stands as [k' taken] [stands' _]. now apply IH.
  - step Lemma_stands as [[k' outcome] culprit] stands'. now apply IH.
  - step Delete_stands as k' stands'. now apply IH.
Qed.

(** A solution of [given] would give one of the kernel, and a refuted kernel has none. *)
Lemma refuted_unsatisfiable k given : stands_for k given -> Kernel_Refuted k = true -> ~ satisfiable given.
Proof.
  unfold Kernel_Refuted. intros [_ solvable] refuted [v satisfied].
  destruct (solvable v satisfied) as (v' & [open _] & _). congruence.
Qed.

(** The invariant holds at the start, and so at the end. *)
Theorem refuted_kernel_sound : Kernel_sound.
Proof.
  intros calls. pose proof zero_stands. last_step run_stands as [k given] stands. now apply refuted_unsatisfiable.
Qed.

(** Both say that each clause in a slot is satisfied, and that the empty one was not admitted. *)
Lemma live_solved v k : Forall (satisfies v) (live k) <-> solves v k.
Proof.
  rewrite Forall_forall. setoid_rewrite live_means. split.
  - intros all. split.
    + apply not_true_is_false. intros refuted. discriminate (all []). auto.
    + intros slot present. apply all. right. split; [|apply get_In]; easy.
  - intros [open model] clause [[_ refuted]|[present member]]; [congruence|].
    apply (In_get []) in member as [slot <-]. now apply model.
Qed.

(** A kernel that calls can reach is well kept, which is all that the rules for Lemma and Delete ask. *)
Theorem steps_sound : Steps_preserve_satisfiability.
Proof.
  intros calls slot clause hints cases. pose proof zero_stands. last_step run_stands as [k given] [kept _]. split.
  - last_step Lemma_rule as [[k' outcome] culprit] (_ & _ & is_live & keeps). split; [easy|].
    intros [v before]. apply live_solved in before. destruct (keeps v before) as [v' after].
    exists v'. now apply live_solved.
  - last_step Delete_rule as k' deletion. intros (v & solution%live_solved).
    exists v. apply live_solved, (deleted_solves deletion solution).
Qed.
