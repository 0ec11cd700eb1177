(* The answers to the lab "coq". *)
From Lab Require Import Definitions.

Lemma not_both : Not_both.
Proof.
  intros a l Htrue Hfalse.
  destruct l; simpl in *; congruence.
Qed.

Lemma conflict_sound : Conflict_sound.
Proof.
  intros a f trail Hsolves Hconflict.
  induction Hconflict as [trail c Hin Hfalse | trail c unit Hin Hunit _ IH]; intros Htrail.
  - destruct (Hsolves c Hin) as (l & Hl & Htrue). apply (not_both a l); auto.
  - apply IH. intros other [<- | Hother]; auto.
    destruct (Hsolves c Hin) as (l & Hl & Htrue).
    destruct (Hunit l Hl) as [<- | Hfalse]; auto.
    exfalso. apply (not_both a l); auto.
Qed.

(* This one is done, as an example and for the next. *)
Lemma satisfied_or_falsified a c :
  satisfies a c \/ forall l, In l (map negate c) -> makes_true a l.
Proof.
  induction c as [|first rest IH].
  - right. intros l [].
  - destruct IH as [(l & Hin & Htrue) | Hfalse].
    + left. exists l. simpl. auto.
    + assert (Hfirst : makes_true a first \/ makes_true a (negate first)).
      { destruct first as [v|v]; simpl; destruct (a v); auto. }
      destruct Hfirst as [Hfirst | Hfirst].
      * left. exists first. simpl. auto.
      * right. intros l [<- | Hin]; auto.
Qed.

Lemma RUP_sound : RUP_is_sound.
Proof.
  intros a f lemma Hsolves Hrup.
  destruct (satisfied_or_falsified a lemma) as [Hsatisfied | Hfalse]; auto.
  destruct (conflict_sound a f _ Hsolves Hrup Hfalse).
Qed.

(* With those, a formula that has a refutation has no solution. *)
Theorem refutation_sound a proof : forall f, refutes proof f -> ~ solves a f.
Proof.
  induction proof as [|lemma rest IH]; intros f Hrefutes Hsolves.
  - destruct (RUP_sound a f [] Hsolves Hrefutes) as (l & [] & _).
  - destruct Hrefutes as [Hrup Hrest]. apply (IH _ Hrest).
    intros c [<- | Hin]; [exact (RUP_sound a f lemma Hsolves Hrup) | auto].
Qed.
