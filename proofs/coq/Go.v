(** What Go's operations mean. This file is trusted.

    An integer is a [Z] within its type's range, and a slice is a list. *)

From Coq Require Export Bool ZArith List.
Export ListNotations.
#[global] Open Scope Z_scope.

(** The outcome of running code: its results, a panic, or behaviour that lists
    cannot describe. The theorems rule out the last two. *)
Inductive M (A : Type) := Ok (a : A) | Panic | Stuck.
Arguments Ok {A}. Arguments Panic {A}. Arguments Stuck {A}.

Definition bind {A B} (m : M A) (next : A -> M B) : M B :=
  match m with Ok a => next a | Panic => Panic | Stuck => Stuck end.

Notation "'let!' x ':=' m 'in' next" := (bind m (fun x => next))
  (at level 200, x name, right associativity).
Notation "'let!' ' p ':=' m 'in' next" := (bind m (fun p => next))
  (at level 200, p pattern, right associativity).

(** Sums, products and conversions wrap around. *)
Definition int8 (x : Z) := (x + 2^7) mod 2^8 - 2^7.
Definition int32 (x : Z) := (x + 2^31) mod 2^32 - 2^31.
Definition int64 (x : Z) := (x + 2^63) mod 2^64 - 2^63.
Definition uint8 (x : Z) := x mod 2^8.
Definition uint16 (x : Z) := x mod 2^16.
Definition uint32 (x : Z) := x mod 2^32.

(** The least integer of a type is its own negation. *)
Definition negate32 (x : Z) := if Z.abs x =? 2^31 then x else - x.
Definition negate64 (x : Z) := if Z.abs x =? 2^63 then x else - x.

Definition len {A} (xs : list A) := Z.of_nat (length xs).

(** The values of i in `for i := range n`. They are counted in Z, as converting each
    from nat would make an instance's loops take quadratic time. *)
Fixpoint count_from (first : Z) (n : nat) :=
  match n with O => [] | S n => first :: count_from (first + 1) n end.
Definition below (n : Z) := count_from 0 (Z.to_nat n).

(** For the total length of a struct's slices. *)
Definition sum {A} (measure : A -> Z) (xs : list A) := fold_right (fun x total => measure x + total) 0 xs.

(** For spec. Where Go would panic, any value will do. *)
Definition contains (xs : list Z) (x : Z) := existsb (Z.eqb x) xs.
Definition item (xs : list Z) (i : Z) := nth (Z.to_nat i) xs 0.  (* xs[i] *)
Definition prefix {A} (xs : list A) (n : Z) := firstn (Z.to_nat n) xs.  (* xs[:n] *)
Definition suffix {A} (xs : list A) (n : Z) := skipn (Z.to_nat n) xs.  (* xs[n:] *)

(** For flat: xs[i] *)
Definition index {A} (xs : list A) (i : Z) : M A :=
  if (i <? 0) || (len xs <=? i) then Panic else
  match nth_error xs (Z.to_nat i) with Some x => Ok x | None => Panic end.

(** xs[i] = x *)
Definition update {A} (xs : list A) (i : Z) (x : A) : M (list A) :=
  if (i <? 0) || (len xs <=? i) then Panic else Ok (prefix xs i ++ x :: suffix xs (i + 1)).

(** xs[n:] *)
Definition from {A} (xs : list A) (n : Z) : M (list A) :=
  if (n <? 0) || (len xs <? n) then Panic else Ok (suffix xs n).

(** xs[:n]. Go checks n against the capacity, and may bring stale items back. *)
Definition truncate {A} (xs : list A) (n : Z) : M (list A) :=
  if n <? 0 then Panic else if len xs <? n then Stuck else Ok (prefix xs n).

(** make([]T, n), given T's zero. *)
Definition make {A} (zero : A) (n : Z) : M (list A) :=
  if n <? 0 then Panic else Ok (repeat zero (Z.to_nat n)).
