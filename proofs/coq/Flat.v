(* Generated from the Go package flat by `make prove`. Do not edit. *)

From Lratify Require Import Go.

(** A Lit is a literal: twice its variable, plus one if it is negated. Variables start at 1. *)
Definition Lit := Z.

(** An assignment is a set of literals taken to be false: those whose stamp is the
    present one. So it is emptied by taking the next stamp, whatever it holds.

    Invariant: no stamp is above now. After reset, now is not 0, and padding is false. *)
Record assignment :=
  {  assignment_stamps : list Z;
     assignment_now : Z;
     assignment_trail : list Lit }.

Definition assignment_zero : assignment :=
  {| assignment_stamps := [];
     assignment_now := 0;
     assignment_trail := [] |}.

Definition assignment_set_stamps (old_ : assignment) (new_ : list Z) : assignment :=
  {| assignment_stamps := new_;
     assignment_now := assignment_now old_;
     assignment_trail := assignment_trail old_ |}.

Definition assignment_set_now (old_ : assignment) (new_ : Z) : assignment :=
  {| assignment_stamps := assignment_stamps old_;
     assignment_now := new_;
     assignment_trail := assignment_trail old_ |}.

Definition assignment_set_trail (old_ : assignment) (new_ : list Lit) : assignment :=
  {| assignment_stamps := assignment_stamps old_;
     assignment_now := assignment_now old_;
     assignment_trail := new_ |}.

(** The sum of the lengths of all its slices, at any depth. *)
Definition assignment_total_length (value_ : assignment) : Z :=
  0 +
  Go.len (assignment_stamps value_) +
  Go.len (assignment_trail value_).

(** A Slot is a place for one clause. The formula's clauses take slots 0, 1, ...
    and the caller picks the slot of each lemma. *)
Definition Slot := Z.

(** A staged lemma is in its slot, but is not live as yet. *)
Record staged :=
  {  staged_slot : Slot;
     staged_confirmed : bool;
     staged_start : Z;
     staged_size : Z }.

Definition staged_zero : staged :=
  {| staged_slot := 0;
     staged_confirmed := false;
     staged_start := 0;
     staged_size := 0 |}.

Definition staged_set_slot (old_ : staged) (new_ : Slot) : staged :=
  {| staged_slot := new_;
     staged_confirmed := staged_confirmed old_;
     staged_start := staged_start old_;
     staged_size := staged_size old_ |}.

Definition staged_set_confirmed (old_ : staged) (new_ : bool) : staged :=
  {| staged_slot := staged_slot old_;
     staged_confirmed := new_;
     staged_start := staged_start old_;
     staged_size := staged_size old_ |}.

Definition staged_set_start (old_ : staged) (new_ : Z) : staged :=
  {| staged_slot := staged_slot old_;
     staged_confirmed := staged_confirmed old_;
     staged_start := new_;
     staged_size := staged_size old_ |}.

Definition staged_set_size (old_ : staged) (new_ : Z) : staged :=
  {| staged_slot := staged_slot old_;
     staged_confirmed := staged_confirmed old_;
     staged_start := staged_start old_;
     staged_size := new_ |}.

(** A stage says which token a Checker expects. *)
Definition stage := Z.

(** A row has the start of a clause. Most hints are clauses of two or three literals,
    and for those it is all that has to be read. *)
Record row :=
  {  row_a : Lit;
     row_b : Lit;
     row_c : Lit;
     row_rest : Z }.

Definition row_zero : row :=
  {| row_a := 0;
     row_b := 0;
     row_c := 0;
     row_rest := 0 |}.

Definition row_set_a (old_ : row) (new_ : Lit) : row :=
  {| row_a := new_;
     row_b := row_b old_;
     row_c := row_c old_;
     row_rest := row_rest old_ |}.

Definition row_set_b (old_ : row) (new_ : Lit) : row :=
  {| row_a := row_a old_;
     row_b := new_;
     row_c := row_c old_;
     row_rest := row_rest old_ |}.

Definition row_set_c (old_ : row) (new_ : Lit) : row :=
  {| row_a := row_a old_;
     row_b := row_b old_;
     row_c := new_;
     row_rest := row_rest old_ |}.

Definition row_set_rest (old_ : row) (new_ : Z) : row :=
  {| row_a := row_a old_;
     row_b := row_b old_;
     row_c := row_c old_;
     row_rest := new_ |}.

(** A block has the next literals of a long clause. Its blocks lie one after the other. *)
Record block :=
  {  block_a : Lit;
     block_b : Lit;
     block_c : Lit;
     block_d : Lit;
     block_e : Lit;
     block_f : Lit;
     block_g : Lit;
     block_left : Z }.

Definition block_zero : block :=
  {| block_a := 0;
     block_b := 0;
     block_c := 0;
     block_d := 0;
     block_e := 0;
     block_f := 0;
     block_g := 0;
     block_left := 0 |}.

Definition block_set_a (old_ : block) (new_ : Lit) : block :=
  {| block_a := new_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_b (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := new_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_c (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := new_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_d (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := new_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_e (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := new_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_f (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := new_;
     block_g := block_g old_;
     block_left := block_left old_ |}.

Definition block_set_g (old_ : block) (new_ : Lit) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := new_;
     block_left := block_left old_ |}.

Definition block_set_left (old_ : block) (new_ : Z) : block :=
  {| block_a := block_a old_;
     block_b := block_b old_;
     block_c := block_c old_;
     block_d := block_d old_;
     block_e := block_e old_;
     block_f := block_f old_;
     block_g := block_g old_;
     block_left := new_ |}.

(** A store holds a clause, or none, in each slot.

    Invariant: the row of a long clause leads to blocks that have its other literals. Its
    slot owns those, and no later ones. Any earlier ones that it owns are garbage. *)
Record store :=
  {  store_slots : Z;
     store_rows : list row;
     store_used : Z;
     store_blocks : list block;
     store_owners : list Slot }.

Definition store_zero : store :=
  {| store_slots := 0;
     store_rows := [];
     store_used := 0;
     store_blocks := [];
     store_owners := [] |}.

Definition store_set_slots (old_ : store) (new_ : Z) : store :=
  {| store_slots := new_;
     store_rows := store_rows old_;
     store_used := store_used old_;
     store_blocks := store_blocks old_;
     store_owners := store_owners old_ |}.

Definition store_set_rows (old_ : store) (new_ : list row) : store :=
  {| store_slots := store_slots old_;
     store_rows := new_;
     store_used := store_used old_;
     store_blocks := store_blocks old_;
     store_owners := store_owners old_ |}.

Definition store_set_used (old_ : store) (new_ : Z) : store :=
  {| store_slots := store_slots old_;
     store_rows := store_rows old_;
     store_used := new_;
     store_blocks := store_blocks old_;
     store_owners := store_owners old_ |}.

Definition store_set_blocks (old_ : store) (new_ : list block) : store :=
  {| store_slots := store_slots old_;
     store_rows := store_rows old_;
     store_used := store_used old_;
     store_blocks := new_;
     store_owners := store_owners old_ |}.

Definition store_set_owners (old_ : store) (new_ : list Slot) : store :=
  {| store_slots := store_slots old_;
     store_rows := store_rows old_;
     store_used := store_used old_;
     store_blocks := store_blocks old_;
     store_owners := new_ |}.

(** The sum of the lengths of all its slices, at any depth. *)
Definition store_total_length (value_ : store) : Z :=
  0 +
  Go.len (store_rows value_) +
  Go.len (store_blocks value_) +
  Go.len (store_owners value_).

(** A Mapping sends a literal to another, or to a constant, and so its negation to the other's negation.
    A witness is a list of them, which apply all at once. *)
Record Mapping :=
  {  Mapping_From : Lit;
     Mapping_To : Lit }.

Definition Mapping_zero : Mapping :=
  {| Mapping_From := 0;
     Mapping_To := 0 |}.

(** A substitution is a witness as a table. It endangers a literal if it sends that neither to
    itself nor to True. A clause with no such literal implies its own image.

    Invariant: between lemmas, each literal is its own image. *)
Record substitution :=
  {  substitution_images : list Lit }.

Definition substitution_zero : substitution :=
  {| substitution_images := [] |}.

Definition substitution_set_images (old_ : substitution) (new_ : list Lit) : substitution :=
  {| substitution_images := new_ |}.

(** The sum of the lengths of all its slices, at any depth. *)
Definition substitution_total_length (value_ : substitution) : Z :=
  0 +
  Go.len (substitution_images value_).

(** A Kernel holds the live clauses and admits a lemma only if its hints justify
    it. The zero Kernel holds none.

    Invariant: for each solution of the inputs, the live clauses have one that differs only
    in barred variables, and refuted is false. Every literal in the store is below the width, which is even. *)
Record Kernel :=
  {  Kernel_store : store;
     Kernel_width : Z;
     Kernel_refuted : bool;
     Kernel_counting : bool;
     Kernel_occurrences : list Z;
     Kernel_incoming : list Lit;
     Kernel_witness : list Mapping;
     Kernel_assignment : assignment;
     Kernel_substitution : substitution;
     Kernel_candidate : list Lit;
     Kernel_round : Z;
     Kernel_rounds : list Z;
     Kernel_barred : list bool;
     Kernel_staged : list staged;
     Kernel_literals : list Lit;
     Kernel_ranks : list Z;
     Kernel_workers : list assignment }.

Definition Kernel_zero : Kernel :=
  {| Kernel_store := store_zero;
     Kernel_width := 0;
     Kernel_refuted := false;
     Kernel_counting := false;
     Kernel_occurrences := [];
     Kernel_incoming := [];
     Kernel_witness := [];
     Kernel_assignment := assignment_zero;
     Kernel_substitution := substitution_zero;
     Kernel_candidate := [];
     Kernel_round := 0;
     Kernel_rounds := [];
     Kernel_barred := [];
     Kernel_staged := [];
     Kernel_literals := [];
     Kernel_ranks := [];
     Kernel_workers := [] |}.

Definition Kernel_set_store (old_ : Kernel) (new_ : store) : Kernel :=
  {| Kernel_store := new_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_width (old_ : Kernel) (new_ : Z) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := new_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_refuted (old_ : Kernel) (new_ : bool) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := new_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_counting (old_ : Kernel) (new_ : bool) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := new_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_occurrences (old_ : Kernel) (new_ : list Z) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := new_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_incoming (old_ : Kernel) (new_ : list Lit) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := new_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_witness (old_ : Kernel) (new_ : list Mapping) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := new_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_assignment (old_ : Kernel) (new_ : assignment) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := new_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_substitution (old_ : Kernel) (new_ : substitution) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := new_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_candidate (old_ : Kernel) (new_ : list Lit) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := new_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_round (old_ : Kernel) (new_ : Z) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := new_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_rounds (old_ : Kernel) (new_ : list Z) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := new_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_barred (old_ : Kernel) (new_ : list bool) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := new_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_staged (old_ : Kernel) (new_ : list staged) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := new_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_literals (old_ : Kernel) (new_ : list Lit) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := new_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_ranks (old_ : Kernel) (new_ : list Z) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := new_;
     Kernel_workers := Kernel_workers old_ |}.

Definition Kernel_set_workers (old_ : Kernel) (new_ : list assignment) : Kernel :=
  {| Kernel_store := Kernel_store old_;
     Kernel_width := Kernel_width old_;
     Kernel_refuted := Kernel_refuted old_;
     Kernel_counting := Kernel_counting old_;
     Kernel_occurrences := Kernel_occurrences old_;
     Kernel_incoming := Kernel_incoming old_;
     Kernel_witness := Kernel_witness old_;
     Kernel_assignment := Kernel_assignment old_;
     Kernel_substitution := Kernel_substitution old_;
     Kernel_candidate := Kernel_candidate old_;
     Kernel_round := Kernel_round old_;
     Kernel_rounds := Kernel_rounds old_;
     Kernel_barred := Kernel_barred old_;
     Kernel_staged := Kernel_staged old_;
     Kernel_literals := Kernel_literals old_;
     Kernel_ranks := Kernel_ranks old_;
     Kernel_workers := new_ |}.

(** The sum of the lengths of all its slices, at any depth. *)
Definition Kernel_total_length (value_ : Kernel) : Z :=
  0 +
  store_total_length (Kernel_store value_) +
  Go.len (Kernel_occurrences value_) +
  Go.len (Kernel_incoming value_) +
  Go.len (Kernel_witness value_) +
  assignment_total_length (Kernel_assignment value_) +
  substitution_total_length (Kernel_substitution value_) +
  Go.len (Kernel_candidate value_) +
  Go.len (Kernel_rounds value_) +
  Go.len (Kernel_barred value_) +
  Go.len (Kernel_staged value_) +
  Go.len (Kernel_literals value_) +
  Go.len (Kernel_ranks value_) +
  Go.sum (fun item_ => 1 + assignment_total_length item_) (Kernel_workers value_).

(** A mode says what the bytes since the last token or comment have begun. *)
Definition mode := Z.

(** A tokenizer splits DIMACS text into tokens, a byte at a time, so that it
    cannot matter how the text is cut into chunks. *)
Record tokenizer :=
  {  tokenizer_mode : mode;
     tokenizer_negative : bool;
     tokenizer_magnitude : Z;
     tokenizer_last : Z;
     tokenizer_breaks : Z }.

Definition tokenizer_zero : tokenizer :=
  {| tokenizer_mode := 0;
     tokenizer_negative := false;
     tokenizer_magnitude := 0;
     tokenizer_last := 0;
     tokenizer_breaks := 0 |}.

Definition tokenizer_set_mode (old_ : tokenizer) (new_ : mode) : tokenizer :=
  {| tokenizer_mode := new_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_negative (old_ : tokenizer) (new_ : bool) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := new_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_magnitude (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := new_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_last (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := new_;
     tokenizer_breaks := tokenizer_breaks old_ |}.

Definition tokenizer_set_breaks (old_ : tokenizer) (new_ : Z) : tokenizer :=
  {| tokenizer_mode := tokenizer_mode old_;
     tokenizer_negative := tokenizer_negative old_;
     tokenizer_magnitude := tokenizer_magnitude old_;
     tokenizer_last := tokenizer_last old_;
     tokenizer_breaks := new_ |}.

(** A Fault says why bytes are not a DIMACS formula. *)
Definition Fault := Z.

(** A Checker is a Kernel that takes its formula only as DIMACS text. Call Feed
    with the file's bytes, then End, then Lemma and Delete with the steps of a
    proof, and ask Refuted. The zero Checker has read nothing. *)
Record Checker :=
  {  Checker_kernel : Kernel;
     Checker_tokenizer : tokenizer;
     Checker_stage : stage;
     Checker_fault : Fault;
     Checker_lenient : bool;
     Checker_changed : bool;
     Checker_extended : bool;
     Checker_headerLine : Z;
     Checker_variableCount : Z;
     Checker_clauseCount : Z;
     Checker_clause : list Lit }.

Definition Checker_zero : Checker :=
  {| Checker_kernel := Kernel_zero;
     Checker_tokenizer := tokenizer_zero;
     Checker_stage := 0;
     Checker_fault := 0;
     Checker_lenient := false;
     Checker_changed := false;
     Checker_extended := false;
     Checker_headerLine := 0;
     Checker_variableCount := 0;
     Checker_clauseCount := 0;
     Checker_clause := [] |}.

Definition Checker_set_kernel (old_ : Checker) (new_ : Kernel) : Checker :=
  {| Checker_kernel := new_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_tokenizer (old_ : Checker) (new_ : tokenizer) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := new_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_stage (old_ : Checker) (new_ : stage) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := new_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_fault (old_ : Checker) (new_ : Fault) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := new_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_lenient (old_ : Checker) (new_ : bool) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := new_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_changed (old_ : Checker) (new_ : bool) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := new_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_extended (old_ : Checker) (new_ : bool) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := new_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_headerLine (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := new_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_variableCount (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := new_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_clauseCount (old_ : Checker) (new_ : Z) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := new_;
     Checker_clause := Checker_clause old_ |}.

Definition Checker_set_clause (old_ : Checker) (new_ : list Lit) : Checker :=
  {| Checker_kernel := Checker_kernel old_;
     Checker_tokenizer := Checker_tokenizer old_;
     Checker_stage := Checker_stage old_;
     Checker_fault := Checker_fault old_;
     Checker_lenient := Checker_lenient old_;
     Checker_changed := Checker_changed old_;
     Checker_extended := Checker_extended old_;
     Checker_headerLine := Checker_headerLine old_;
     Checker_variableCount := Checker_variableCount old_;
     Checker_clauseCount := Checker_clauseCount old_;
     Checker_clause := new_ |}.

(** The sum of the lengths of all its slices, at any depth. *)
Definition Checker_total_length (value_ : Checker) : Z :=
  0 +
  Kernel_total_length (Checker_kernel value_) +
  Go.len (Checker_clause value_).

(** A scan is what has been seen so far of a hint's open literals. *)
Record scan :=
  {  scan_open : Z;
     scan_last : Lit }.

Definition scan_zero : scan :=
  {| scan_open := 0;
     scan_last := 0 |}.

Definition scan_set_open (old_ : scan) (new_ : Z) : scan :=
  {| scan_open := new_;
     scan_last := scan_last old_ |}.

Definition scan_set_last (old_ : scan) (new_ : Lit) : scan :=
  {| scan_open := scan_open old_;
     scan_last := new_ |}.

(** An Outcome is the kernel's answer to a lemma. *)
Definition Outcome := Z.

(** A token is what a byte completes. *)
Definition token := Z.

(** noLit is no literal: real ones are not negative. *)
Definition noLit : Z := -1.

(** MaxWorkers bounds the worker that [Kernel.Confirm] is given. *)
Definition MaxWorkers : Z := 256.

(** MaxStaged is how many lemmas a batch may have. *)
Definition MaxStaged : Z := 1048576.

(** MaxVariable is the largest variable that a formula may use. *)
Definition MaxVariable : Z := 268435455.

Definition wantHeader : Z := 0.

Definition wantVariableCount : Z := 1.

Definition wantClauseCount : Z := 2.

Definition wantLiterals : Z := 3.

(** none: the whole formula is in the kernel *)
Definition loaded : Z := 4.

(** The outcomes. All but Accepted are refusals.
    the hints end with no conflict, where nothing but RUP will do *)
Definition Stalled : Z := 0.

(** the lemma is RUP or SR *)
Definition Accepted : Z := 1.

(** a hint or candidate names a free slot, or a case is empty *)
Definition HintAbsent : Z := 2.

(** a hint has two literals that are not false *)
Definition HintNotUnit : Z := 3.

(** the hints for an image end with no conflict; no slot is blamed for the lemma's own *)
Definition CaseStalled : Z := 4.

(** a candidate has two cases *)
Definition CaseRepeated : Z := 5.

(** a clause has an endangered literal, and no case *)
Definition CaseMissing : Z := 6.

(** the witness is no function *)
Definition MappedTwice : Z := 7.

(** the formula has not been read to its end *)
Definition NotLoaded : Z := 8.

(** the slot or a variable is far past the last; the call may be repeated *)
Definition TooFar : Z := 9.

(** a variable is not positive, or there is no room for the clause *)
Definition TooLarge : Z := 10.

(** there are staged lemmas, which must be committed first *)
Definition Staging : Z := 11.

(** the clause has a variable that the witness of an earlier lemma has moved *)
Definition Barred : Z := 12.

(** NoSlot names no clause. *)
Definition NoSlot : Z := 4294967295.

(** stride is how many slots, and how many variables, one call may add beyond what its
    clause needs. So no call asks for memory out of proportion to its arguments. *)
Definition stride : Z := 64.

(** padding fills what a clause leaves of its row or its last block. No clause has this
    literal, as there is no variable 0. *)
Definition padding : Z := 0.

Definition inRow : Z := 3.

Definition inBlock : Z := 7.

(** those before it are not used, so that an index differs from a size *)
Definition firstBlock : Z := 4.

(** MaxSize is the most literals that a clause may have. *)
Definition MaxSize : Z := 268435456.

(** maxBlocks leaves room for one more clause below the largest value of rest. *)
Definition maxBlocks : Z := 4026531840.

(** The two constants, which are the literals of variable 0. No clause has them, but a witness may map to them. *)
Definition False : Z := 0.

Definition True : Z := 1.

(** The faults. *)
Definition NoFault : Z := 0.

(** the last byte cannot stand there *)
Definition StrayByte : Z := 1.

(** a lone carriage return, which may or may not end the comment *)
Definition ReturnInComment : Z := 2.

(** more than 18 significant digits *)
Definition NumberTooLong : Z := 3.

(** '-0' *)
Definition NegativeZero : Z := 4.

(** no 'p cnf' before the clauses *)
Definition NoHeader : Z := 5.

(** the header is not 'p cnf VARIABLES CLAUSES' on a line of its own *)
Definition BadHeader : Z := 6.

(** another 'p cnf' *)
Definition SecondHeader : Z := 7.

(** a variable above the header's bound *)
Definition BeyondHeader : Z := 8.

(** more clauses than the header says *)
Definition TooManyClauses : Z := 9.

(** fewer clauses than the header says *)
Definition TooFewClauses : Z := 10.

(** the last clause has no 0 *)
Definition OpenClause : Z := 11.

(** a variable above MaxVariable *)
Definition VariableTooLarge : Z := 12.

(** no slot is left *)
Definition KernelFull : Z := 13.

Definition noToken : Z := 0.

(** 'p cnf' *)
Definition headerToken : Z := 1.

(** a decimal integer *)
Definition numberToken : Z := 2.

(** nothing *)
Definition between : Z := 0.

(** 'c' and the rest of its line *)
Definition inComment : Z := 1.

(** digits, perhaps after '-' *)
Definition inNumber : Z := 2.

Definition afterMinus : Z := 3.

Definition afterP : Z := 4.

(** 'p' and white space *)
Definition beforeCNF : Z := 5.

Definition afterC : Z := 6.

Definition afterCN : Z := 7.

Definition afterCNF : Z := 8.

(** '%' and all that follows *)
Definition inTrailer : Z := 9.

(** fullMagnitude is the least number that may not take another digit. *)
Definition fullMagnitude : Z := 100000000000000000.

(** reset forgets every literal, and makes room for those below width. *)
Definition assignment_reset (a : assignment) (width : Z) : M assignment :=
  let! a :=
    if assignment_now a =? 65535 then
      let! shortened_1 := Go.truncate (assignment_stamps a) 0 in
      let a := assignment_set_stamps a shortened_1 in
      let a := assignment_set_now a 0 in
      Ok a
    else
    Ok a in
  let! a :=
    if Go.len (assignment_stamps a) <? width then
      let! zeros_2 := Go.make 0 (Go.int64 (width - Go.len (assignment_stamps a))) in
      let a := assignment_set_stamps a (assignment_stamps a ++ zeros_2) in
      Ok a
    else
    Ok a in
  let a := assignment_set_now a (Go.uint16 (assignment_now a + 1)) in
  let! shortened_3 := Go.truncate (assignment_trail a) 0 in
  let a := assignment_set_trail a shortened_3 in
  if width >? 0 then
    let! updated_4 := Go.update (assignment_stamps a) padding (assignment_now a) in
    let a := assignment_set_stamps a updated_4 in
    Ok a
  else
  Ok a.

(** Not returns the negation of l. *)
Definition Lit_Not (l : Lit) : Lit :=
  Z.lxor l 1.

(** The loop of assignment_assumeFalse, and what follows it. *)
Fixpoint assignment_assumeFalse_loop (todo_ : list Z) (a : assignment) (literals : list Lit) : M (assignment * bool) :=
  match todo_ with
  | i :: todo_ =>
    let! item_1 := Go.index literals i in
    let l := item_1 in
    let! item_2 := Go.index (assignment_stamps a) (Lit_Not l) in
    if item_2 =? assignment_now a then Ok (a, true) else
    let! updated_3 := Go.update (assignment_stamps a) l (assignment_now a) in
    let a := assignment_set_stamps a updated_3 in
    assignment_assumeFalse_loop todo_ a literals
  | [] =>
    Ok (a, false)
  end.

(** assumeFalse falsifies the first n of the literals. It stops and returns true at a
    contradiction: a literal whose negation is false as well. *)
Definition assignment_assumeFalse (a : assignment) (literals : list Lit) (n : Z) : M (assignment * bool) :=
  assignment_assumeFalse_loop (Go.below n) a literals.

(** imageOf looks a literal up in a substitution's table. A literal and its negation have opposite images. *)
Definition imageOf (images : list Lit) (l : Lit) : M Lit :=
  let! item_1 := Go.index images (Z.shiftr l 1) in
  Ok (Z.lxor item_1 (Z.land l 1)).

(** falsify makes a literal false and puts it on the trail, unless it is false already. *)
Definition assignment_falsify (a : assignment) (l : Lit) : M assignment :=
  let! item_1 := Go.index (assignment_stamps a) l in
  if negb (item_1 =? assignment_now a) then
    let! updated_2 := Go.update (assignment_stamps a) l (assignment_now a) in
    let a := assignment_set_stamps a updated_2 in
    let a := assignment_set_trail a (assignment_trail a ++ [l]) in
    Ok a
  else
  Ok a.

(** The loop of assignment_assumeImageFalse, and what follows it. *)
Fixpoint assignment_assumeImageFalse_loop (todo_ : list Lit) (a : assignment) (images : list Lit) : M (assignment * bool) :=
  match todo_ with
  | l :: todo_ =>
    let! result_1 := imageOf images l in
    let image := result_1 in
    let! item_2 := Go.index (assignment_stamps a) (Lit_Not image) in
    if item_2 =? assignment_now a then Ok (a, true) else
    let! a := assignment_falsify a image in
    assignment_assumeImageFalse_loop todo_ a images
  | [] =>
    Ok (a, false)
  end.

(** assumeImageFalse is assumeFalse for the image of a clause, and puts what it adds on the trail.
    The constants need no care: False is false already, and so True is a contradiction. *)
Definition assignment_assumeImageFalse (a : assignment) (clause : list Lit) (images : list Lit) : M (assignment * bool) :=
  assignment_assumeImageFalse_loop clause a images.

(** The loop of assignment_backtrack, and what follows it. *)
Fixpoint assignment_backtrack_loop (todo_ : list Lit) (a : assignment) : M assignment :=
  match todo_ with
  | l :: todo_ =>
    let! updated_1 := Go.update (assignment_stamps a) l 0 in
    let a := assignment_set_stamps a updated_1 in
    assignment_backtrack_loop todo_ a
  | [] =>
    let! shortened_2 := Go.truncate (assignment_trail a) 0 in
    let a := assignment_set_trail a shortened_2 in
    Ok a
  end.

(** backtrack forgets the literals on the trail. *)
Definition assignment_backtrack (a : assignment) : M assignment :=
  assignment_backtrack_loop (assignment_trail a) a.

(** full reports whether a long clause might not fit. *)
Definition store_full (s : store) : bool :=
  store_used s >=? maxBlocks.

(** The loop of Kernel_receive, and what follows it. *)
Fixpoint Kernel_receive_loop (todo_ : list Lit) (k : Kernel) (largest : Lit) : Kernel * Z :=
  match todo_ with
  | l :: todo_ =>
    if l <? 2 then (k, (-1)) else
    if l >? largest then
      let largest := l in
      Kernel_receive_loop todo_ k largest
    else
    Kernel_receive_loop todo_ k largest
  | [] =>
    (k, Go.int64 (Z.lor largest 1 + 1))
  end.

(** receive copies the clause, so that what is checked is what is stored. It returns the
    width that the clause needs, or -1 if it cannot be stored. *)
Definition Kernel_receive (k : Kernel) (clause : list Lit) : Kernel * Z :=
  if (Go.len clause >? MaxSize) || store_full (Kernel_store k) then (k, (-1)) else
  let k := Kernel_set_incoming k clause in
  let largest := noLit in
  Kernel_receive_loop (Kernel_incoming k) k largest.

(** The loop of Kernel_receiveWitness, and what follows it. *)
Fixpoint Kernel_receiveWitness_loop (todo_ : list Mapping) (k : Kernel) (width : Z) : Kernel * Z :=
  match todo_ with
  | m :: todo_ =>
    if (Mapping_From m <? 2) || (Mapping_To m <? 0) then (k, (-1)) else
    let width :=
      if Z.lor (Mapping_From m) 1 >=? width then
        let width := Go.int64 (Z.lor (Mapping_From m) 1 + 1) in
        width
      else
      width in
    if Z.lor (Mapping_To m) 1 >=? width then
      let width := Go.int64 (Z.lor (Mapping_To m) 1 + 1) in
      Kernel_receiveWitness_loop todo_ k width
    else
    Kernel_receiveWitness_loop todo_ k width
  | [] =>
    (k, width)
  end.

(** receiveWitness copies the witness. It returns the width that is needed for that
    and for the clause, or -1 if it has a literal that it may not have. *)
Definition Kernel_receiveWitness (k : Kernel) (witness : list Mapping) (width : Z) : Kernel * Z :=
  if Go.len witness >? MaxSize then (k, (-1)) else
  let k := Kernel_set_witness k witness in
  Kernel_receiveWitness_loop (Kernel_witness k) k width.

(** widen makes the width at least the given one. *)
Definition Kernel_widen (k : Kernel) (width : Z) : M Kernel :=
  if width <=? Kernel_width k then Ok k else
  let! k :=
    if Kernel_counting k then
      let! zeros_1 := Go.make 0 (Go.int64 (width - Kernel_width k)) in
      let k := Kernel_set_occurrences k (Kernel_occurrences k ++ zeros_1) in
      Ok k
    else
    Ok k in
  let k := Kernel_set_width k width in
  Ok k.

(** makeRoomForVariables receives a clause and its witness. It returns Accepted if there is now room for their variables. *)
Definition Kernel_makeRoomForVariables (k : Kernel) (clause : list Lit) (witness : list Mapping) : M (Kernel * Outcome) :=
  let '(k, result_1) := Kernel_receive k clause in
  let width := result_1 in
  if width <? 0 then Ok (k, TooLarge) else
  let! shortened_2 := Go.truncate (Kernel_witness k) 0 in
  let k := Kernel_set_witness k shortened_2 in
  let '(k, width) :=
    if Go.len witness >? 0 then
      let '(k, result_3) := Kernel_receiveWitness k witness width in
      let width := result_3 in
      (k, width)
    else
    (k, width) in
  if width <? 0 then Ok (k, TooLarge) else
  let most := Go.int64 (Kernel_width k + Go.int64 (2 * Go.int64 (Go.int64 (Go.len clause + Go.int64 (2 * Go.len witness)) + stride))) in
  if width >? most then
    let! k := Kernel_widen k most in
    Ok (k, TooFar)
  else
  let! k := Kernel_widen k width in
  Ok (k, Accepted).

(** extend adds free slots, up to the given number. The rows double, so that
    growing takes few copies. *)
Definition store_extend (s : store) (slots : Z) : M store :=
  let s := store_set_slots s slots in
  if slots >? Go.len (store_rows s) then
    let! zeros_1 := Go.make row_zero slots in
    let s := store_set_rows s (store_rows s ++ zeros_1) in
    Ok s
  else
  Ok s.

(** makeRoom is makeRoomForVariables, and then makes room for a slot. *)
Definition Kernel_makeRoom (k : Kernel) (slot : Slot) (clause : list Lit) (witness : list Mapping) : M (Kernel * Outcome) :=
  if slot =? NoSlot then Ok (k, TooLarge) else
  let! '(k, result_1) := Kernel_makeRoomForVariables k clause witness in
  let room := result_1 in
  if negb (room =? Accepted) then Ok (k, room) else
  if slot >=? Go.int64 (store_slots (Kernel_store k) + stride) then
    let! store_2 := store_extend (Kernel_store k) (Go.int64 (store_slots (Kernel_store k) + stride)) in
    let k := Kernel_set_store k store_2 in
    Ok (k, TooFar)
  else
  let! k :=
    if slot >=? store_slots (Kernel_store k) then
      let! store_3 := store_extend (Kernel_store k) (Go.int64 (slot + 1)) in
      let k := Kernel_set_store k store_3 in
      Ok k
    else
    Ok k in
  Ok (k, Accepted).

Definition size (rows : list row) (blocks : list block) (slot : Slot) : M Z :=
  if slot >=? Go.len rows then Ok 0 else
  let! item_1 := Go.index rows slot in
  let rest := row_rest item_1 in
  if rest <? firstBlock then Ok rest else
  let! item_2 := Go.index blocks rest in
  Ok (Go.int64 (inRow + block_left item_2)).

(** size returns the length of the clause in the slot, or 0 if it is free. *)
Definition store_size (s : store) (slot : Slot) : M Z :=
  let! result_1 := size (store_rows s) (store_blocks s) slot in
  Ok result_1.

(** blocksFor returns how many blocks so many literals take. *)
Definition blocksFor (literals : Z) : Z :=
  Z.quot (Go.int64 (Go.int64 (literals + inBlock) - 1)) inBlock.

(** The loop of store_compact, and what follows it. *)
Fixpoint store_compact_loop (todo_ : list Z) (s : store) (kept : Z) : M store :=
  match todo_ with
  | passed :: todo_ =>
    let i := Go.int64 (firstBlock + passed) in
    let! item_1 := Go.index (store_owners s) i in
    let owner := item_1 in
    let! item_2 := Go.index (store_rows s) owner in
    let first := row_rest item_2 in
    if (first <? firstBlock) || (first >? i) then store_compact_loop todo_ s kept else
    let! s :=
      if first =? i then
        let! item_3 := Go.index (store_rows s) owner in
        let! updated_4 := Go.update (store_rows s) owner (row_set_rest item_3 (Go.uint32 kept)) in
        let s := store_set_rows s updated_4 in
        Ok s
      else
      Ok s in
    let! item_5 := Go.index (store_blocks s) i in
    let! updated_6 := Go.update (store_blocks s) kept item_5 in
    let s := store_set_blocks s updated_6 in
    let! updated_7 := Go.update (store_owners s) kept owner in
    let s := store_set_owners s updated_7 in
    let kept := Go.int64 (kept + 1) in
    store_compact_loop todo_ s kept
  | [] =>
    let s := store_set_used s kept in
    Ok s
  end.

(** compact moves the blocks that are not garbage to the front, in order. *)
Definition store_compact (s : store) : M store :=
  let kept := firstBlock in
  store_compact_loop (Go.below (Go.int64 (store_used s - firstBlock))) s kept.

(** reserve makes room for n blocks. If it has to compact, it leaves a quarter of
    them free at least, so that the time is linear in the number of blocks written. *)
Definition store_reserve (s : store) (n : Z) : M store :=
  if Go.int64 (store_used s + n) <=? Go.len (store_blocks s) then Ok s else
  let! s := store_compact s in
  let needed := Go.int64 (store_used s + n) in
  if Go.int64 (4 * needed) >? Go.int64 (3 * Go.len (store_blocks s)) then
    let more := Go.int64 (Go.int64 (2 * needed) - Go.len (store_blocks s)) in
    let! zeros_1 := Go.make block_zero more in
    let s := store_set_blocks s (store_blocks s ++ zeros_1) in
    let! zeros_2 := Go.make 0 more in
    let s := store_set_owners s (store_owners s ++ zeros_2) in
    Ok s
  else
  Ok s.

(** padded returns literal i or, past the end, padding. *)
Definition padded (literals : list Lit) (i : Z) : M Lit :=
  if i <? Go.len literals then
    let! item_1 := Go.index literals i in
    Ok item_1
  else
  Ok padding.

(** pack fills the next block with the first of some literals. It writes in place, as a
    copy would wait for each of these writes. *)
Definition store_pack (s : store) (owner : Slot) (literals : list Lit) : M store :=
  let i := store_used s in
  let! item_1 := Go.index literals 0 in
  let! item_2 := Go.index (store_blocks s) i in
  let! updated_3 := Go.update (store_blocks s) i (block_set_a item_2 item_1) in
  let s := store_set_blocks s updated_3 in
  let! result_4 := padded literals 1 in
  let! item_5 := Go.index (store_blocks s) i in
  let! updated_6 := Go.update (store_blocks s) i (block_set_b item_5 result_4) in
  let s := store_set_blocks s updated_6 in
  let! result_7 := padded literals 2 in
  let! item_8 := Go.index (store_blocks s) i in
  let! updated_9 := Go.update (store_blocks s) i (block_set_c item_8 result_7) in
  let s := store_set_blocks s updated_9 in
  let! result_10 := padded literals 3 in
  let! item_11 := Go.index (store_blocks s) i in
  let! updated_12 := Go.update (store_blocks s) i (block_set_d item_11 result_10) in
  let s := store_set_blocks s updated_12 in
  let! result_13 := padded literals 4 in
  let! item_14 := Go.index (store_blocks s) i in
  let! updated_15 := Go.update (store_blocks s) i (block_set_e item_14 result_13) in
  let s := store_set_blocks s updated_15 in
  let! result_16 := padded literals 5 in
  let! item_17 := Go.index (store_blocks s) i in
  let! updated_18 := Go.update (store_blocks s) i (block_set_f item_17 result_16) in
  let s := store_set_blocks s updated_18 in
  let! result_19 := padded literals 6 in
  let! item_20 := Go.index (store_blocks s) i in
  let! updated_21 := Go.update (store_blocks s) i (block_set_g item_20 result_19) in
  let s := store_set_blocks s updated_21 in
  let! item_22 := Go.index (store_blocks s) i in
  let! updated_23 := Go.update (store_blocks s) i (block_set_left item_22 (Go.int32 (Go.len literals))) in
  let s := store_set_blocks s updated_23 in
  let! updated_24 := Go.update (store_owners s) i owner in
  let s := store_set_owners s updated_24 in
  let s := store_set_used s (Go.int64 (i + 1)) in
  Ok s.

(** The loop of store_spill, and what follows it. *)
Fixpoint store_spill_loop (todo_ : list Z) (s : store) (owner : Slot) (clause : list Lit) (first : Z) : M (store * Z) :=
  match todo_ with
  | i :: todo_ =>
    let! rest_1 := Go.from clause (Go.int64 (inRow + Go.int64 (i * inBlock))) in
    let! s := store_pack s owner rest_1 in
    store_spill_loop todo_ s owner clause first
  | [] =>
    Ok (s, first)
  end.

(** spill puts in new blocks what a row has no room for, and returns the index of the first. *)
Definition store_spill (s : store) (owner : Slot) (clause : list Lit) : M (store * Z) :=
  let n := blocksFor (Go.int64 (Go.len clause - inRow)) in
  let! s := store_reserve s n in
  let first := store_used s in
  store_spill_loop (Go.below n) s owner clause first.

(** put stores a clause in a slot that is free. *)
Definition store_put (s : store) (slot : Slot) (clause : list Lit) : M store :=
  let rest := Go.len clause in
  let! '(s, rest) :=
    if rest >? inRow then
      let! '(s, result_1) := store_spill s slot clause in
      let rest := result_1 in
      Ok (s, rest)
    else
    Ok (s, rest) in
  let! result_2 := padded clause 0 in
  let! result_3 := padded clause 1 in
  let! result_4 := padded clause 2 in
  let! updated_5 := Go.update (store_rows s) slot (Build_row result_2 result_3 result_4 (Go.uint32 rest)) in
  let s := store_set_rows s updated_5 in
  Ok s.

(** inside returns literal i of a block. *)
Definition inside (b : block) (i : Z) : Lit :=
  if i =? 0 then block_a b else
  if i =? 1 then block_b b else
  if i =? 2 then block_c b else
  if i =? 3 then block_d b else
  if i =? 4 then block_e b else
  if i =? 5 then block_f b else
  block_g b.

Definition literal (rows : list row) (blocks : list block) (slot : Slot) (i : Z) : M Lit :=
  let! item_1 := Go.index rows slot in
  let r := item_1 in
  if i =? 0 then Ok (row_a r) else
  if i =? 1 then Ok (row_b r) else
  if i =? 2 then Ok (row_c r) else
  let passed := Z.quot (Go.int64 (i - inRow)) inBlock in
  let! item_2 := Go.index blocks (Go.int64 (row_rest r + passed)) in
  Ok (inside item_2 (Go.int64 (Go.int64 (i - inRow) - Go.int64 (passed * inBlock)))).

(** literal returns literal i of the clause in the slot, which has that many. *)
Definition store_literal (s : store) (slot : Slot) (i : Z) : M Lit :=
  let! result_1 := literal (store_rows s) (store_blocks s) slot i in
  Ok result_1.

(** The loop of Kernel_recount, and what follows it. *)
Fixpoint Kernel_recount_loop (todo_ : list Z) (k : Kernel) (slot : Slot) (change : Z) : M Kernel :=
  match todo_ with
  | i :: todo_ =>
    let! result_2 := store_literal (Kernel_store k) slot i in
    let! item_3 := Go.index (Kernel_occurrences k) result_2 in
    let! result_4 := store_literal (Kernel_store k) slot i in
    let! updated_5 := Go.update (Kernel_occurrences k) result_4 (Go.int64 (item_3 + change)) in
    let k := Kernel_set_occurrences k updated_5 in
    Kernel_recount_loop todo_ k slot change
  | [] =>
    Ok k
  end.

(** recount adds change to the count of each literal in the slot, if there are counts. *)
Definition Kernel_recount (k : Kernel) (slot : Slot) (change : Z) : M Kernel :=
  if negb (Kernel_counting k) then Ok k else
  let! result_1 := store_size (Kernel_store k) slot in
  Kernel_recount_loop (Go.below result_1) k slot change.

(** admit puts the incoming clause in a slot that is free. *)
Definition Kernel_admit (k : Kernel) (slot : Slot) : M Kernel :=
  let! store_1 := store_put (Kernel_store k) slot (Kernel_incoming k) in
  let k := Kernel_set_store k store_1 in
  let! k := Kernel_recount k slot 1 in
  if Go.len (Kernel_incoming k) =? 0 then
    let k := Kernel_set_refuted k true in
    Ok k
  else
  Ok k.

(** Stage puts a lemma in a free slot, unchecked, as the next of a batch. It refuses the
    empty clause, and what [Kernel.Lemma] would refuse before it looks at any hint. *)
Definition Kernel_Stage (k : Kernel) (slot : Slot) (clause : list Lit) : M (Kernel * bool) :=
  let! '(k, result_1) := Kernel_makeRoom k slot clause [] in
  let room := result_1 in
  let! test_3 :=
    if negb (room =? Accepted) || (Go.len clause =? 0) then Ok true else
    let! result_2 := store_size (Kernel_store k) slot in
    Ok (negb (result_2 =? 0)) in
  if test_3 || (Go.len (Kernel_staged k) >=? MaxStaged) then Ok (k, false) else
  let! k :=
    if Go.len (Kernel_workers k) =? 0 then
      let! zeros_4 := Go.make assignment_zero MaxWorkers in
      let k := Kernel_set_workers k (Kernel_workers k ++ zeros_4) in
      Ok k
    else
    Ok k in
  let! k :=
    if Go.len (Kernel_ranks k) <? store_slots (Kernel_store k) then
      let! zeros_5 := Go.make 0 (Go.int64 (Go.len (store_rows (Kernel_store k)) - Go.len (Kernel_ranks k))) in
      let k := Kernel_set_ranks k (Kernel_ranks k ++ zeros_5) in
      Ok k
    else
    Ok k in
  let k := Kernel_set_staged k (Kernel_staged k ++ [Build_staged slot false (Go.len (Kernel_literals k)) (Go.len (Kernel_incoming k))]) in
  let k := Kernel_set_literals k (Kernel_literals k ++ Kernel_incoming k) in
  let! updated_6 := Go.update (Kernel_ranks k) slot (Go.uint32 (Go.len (Kernel_staged k))) in
  let k := Kernel_set_ranks k updated_6 in
  let! k := Kernel_admit k slot in
  Ok (k, true).

(** Staged returns how many lemmas are staged. Size and Literal show them too. *)
Definition Kernel_Staged (k : Kernel) : Z :=
  Go.len (Kernel_staged k).

(** The loop of latest, and what follows it. *)
Fixpoint latest_loop (todo_ : list Slot) (rows : list row) (blocks : list block) (ranks : list Z) (highest : Z) (bits : Z) : M (Z * Z) :=
  match todo_ with
  | hint :: todo_ =>
    if (hint >=? Go.len ranks) || (hint >=? Go.len rows) then Ok (MaxStaged, 0) else
    let! item_1 := Go.index rows hint in
    let first := row_rest item_1 in
    let! bits :=
      if first <? Go.len blocks then
        let! item_2 := Go.index blocks first in
        let bits := Z.lor bits (block_left item_2) in
        Ok bits
      else
      Ok bits in
    let! item_3 := Go.index ranks hint in
    let rank := item_3 in
    if rank >? highest then
      let highest := rank in
      latest_loop todo_ rows blocks ranks highest bits
    else
    latest_loop todo_ rows blocks ranks highest bits
  | [] =>
    Ok (highest, bits)
  end.

(** latest returns the highest rank among the hints, or MaxStaged if one is past the slots.
    In the same pass it does the work of [prefetch], whose result comes second. *)
Definition latest (rows : list row) (blocks : list block) (ranks : list Z) (hints : list Slot) : M (Z * Z) :=
  let highest := 0 in
  let bits := 0 in
  latest_loop hints rows blocks ranks highest bits.

(** tally adds a literal, if it is open, to the count of open ones, and makes it the last. *)
Definition tally (stamps : list Z) (now : Z) (l : Lit) (seen : scan) : M scan :=
  let! seen :=
    let! item_1 := Go.index stamps (Go.uint32 l) in
    if negb (item_1 =? now) then
      let seen := Build_scan (Go.int64 (scan_open seen + 1)) l in
      Ok seen
    else
    Ok seen in
  Ok seen.

(** The loop of tallyBlocks, and what follows it. *)
Fixpoint tallyBlocks_loop (todo_ : list Z) (stamps : list Z) (now : Z) (blocks : list block) (first : Z) (seen : scan) : M scan :=
  match todo_ with
  | passed :: todo_ =>
    let i := Go.int64 (first + passed) in
    let! item_1 := Go.index blocks i in
    let! result_2 := tally stamps now (block_a item_1) seen in
    let seen := result_2 in
    let! item_3 := Go.index blocks i in
    let! result_4 := tally stamps now (block_b item_3) seen in
    let seen := result_4 in
    let! item_5 := Go.index blocks i in
    let! result_6 := tally stamps now (block_c item_5) seen in
    let seen := result_6 in
    let! item_7 := Go.index blocks i in
    let! result_8 := tally stamps now (block_d item_7) seen in
    let seen := result_8 in
    let! item_9 := Go.index blocks i in
    let! result_10 := tally stamps now (block_e item_9) seen in
    let seen := result_10 in
    let! item_11 := Go.index blocks i in
    let! result_12 := tally stamps now (block_f item_11) seen in
    let seen := result_12 in
    let! item_13 := Go.index blocks i in
    let! result_14 := tally stamps now (block_g item_13) seen in
    let seen := result_14 in
    let! item_15 := Go.index blocks i in
    if block_left item_15 <=? inBlock then Ok seen else
    tallyBlocks_loop todo_ stamps now blocks first seen
  | [] =>
    Ok seen
  end.

(** tallyBlocks is tally for the blocks of one clause. It reads them in place, as a copy
    would go through memory. *)
Definition tallyBlocks (stamps : list Z) (now : Z) (blocks : list block) (first : Z) (seen : scan) : M scan :=
  tallyBlocks_loop (Go.below (Go.int64 (Go.len blocks - first))) stamps now blocks first seen.

(** The loop of assignment_step, and what follows it. *)
Fixpoint assignment_step_loop (todo_ : list Z) (a : assignment) (rows : list row) (blocks : list block) (hint : Slot) (forced : Lit) : M (Outcome * Lit) :=
  match todo_ with
  | i :: todo_ =>
    let! result_2 := literal rows blocks hint i in
    let l := result_2 in
    let! item_3 := Go.index (assignment_stamps a) l in
    if (item_3 =? assignment_now a) || (l =? forced) then assignment_step_loop todo_ a rows blocks hint forced else
    if negb (forced =? noLit) then Ok (HintNotUnit, noLit) else
    let forced := l in
    assignment_step_loop todo_ a rows blocks hint forced
  | [] =>
    if forced =? noLit then Ok (Accepted, noLit) else
    Ok (Stalled, forced)
  end.

(** step takes one hint for a unit, and returns Stalled and its open literal if it is one.
    It returns Accepted if the hint is a conflict. A clause may repeat its open literal. *)
Definition assignment_step (a : assignment) (rows : list row) (blocks : list block) (hint : Slot) : M (Outcome * Lit) :=
  let! result_1 := size rows blocks hint in
  let n := result_1 in
  if n =? 0 then Ok (HintAbsent, noLit) else
  let forced := noLit in
  assignment_step_loop (Go.below n) a rows blocks hint forced.

(** The loop of assignment_follow, and what follows it. *)
Fixpoint assignment_follow_loop (todo_ : list Slot) (a : assignment) (rows : list row) (blocks : list block) (now : Z) : M (assignment * Outcome * Slot) :=
  match todo_ with
  | hint :: todo_ =>
    let! test_2 :=
      if hint >=? Go.len rows then Ok true else
      let! item_1 := Go.index rows hint in
      Ok (row_rest item_1 =? 0) in
    if test_2 then Ok (a, HintAbsent, hint) else
    let! item_3 := Go.index rows hint in
    let r := item_3 in
    let! result_4 := tally (assignment_stamps a) now (row_a r) (Build_scan 0 (row_a r)) in
    let seen := result_4 in
    let! result_5 := tally (assignment_stamps a) now (row_b r) seen in
    let seen := result_5 in
    let! result_6 := tally (assignment_stamps a) now (row_c r) seen in
    let seen := result_6 in
    let! seen :=
      if row_rest r >=? firstBlock then
        let! result_7 := tallyBlocks (assignment_stamps a) now blocks (row_rest r) seen in
        let seen := result_7 in
        Ok seen
      else
      Ok seen in
    if negb (scan_open seen =? 1) then
      if scan_open seen =? 0 then Ok (a, Accepted, NoSlot) else
      let! '(outcome, _) := assignment_step a rows blocks hint in
      if negb (outcome =? Stalled) then Ok (a, HintNotUnit, hint) else
      let! updated_8 := Go.update (assignment_stamps a) (Go.uint32 (Lit_Not (scan_last seen))) now in
      let a := assignment_set_stamps a updated_8 in
      assignment_follow_loop todo_ a rows blocks now
    else
    let! updated_9 := Go.update (assignment_stamps a) (Go.uint32 (Lit_Not (scan_last seen))) now in
    let a := assignment_set_stamps a updated_9 in
    assignment_follow_loop todo_ a rows blocks now
  | [] =>
    Ok (a, Stalled, NoSlot)
  end.

(** follow is followOnTrail with no trail, and is where the kernel spends its time.

    It counts a hint's open literals and keeps the last, with no branch on any of them, as
    that would be mispredicted. Only a hint that has several is left to step. *)
Definition assignment_follow (a : assignment) (rows : list row) (blocks : list block) (hints : list Slot) : M (assignment * Outcome * Slot) :=
  let now := assignment_now a in
  assignment_follow_loop hints a rows blocks now.

(** Confirm checks by RUP the lemma that was staged at an index. Its hints may be live
    clauses, and lemmas that were staged before it.

    It writes only to the worker's assignment, and to the lemma's own flag. So calls
    may run at once, if no two have the same worker or the same lemma. *)
Definition Kernel_Confirm (k : Kernel) (worker : Z) (lemma : Z) (hints : list Slot) : M Kernel :=
  if (((worker <? 0) || (worker >=? Go.len (Kernel_workers k))) || (lemma <? 0)) || (lemma >=? Go.len (Kernel_staged k)) then Ok k else
  let! '(highest, _) := latest (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) (Kernel_ranks k) hints in
  if highest >? lemma then Ok k else
  let! item_1 := Go.index (Kernel_workers k) worker in
  let! assignment_2 := assignment_reset item_1 (Kernel_width k) in
  let! updated_3 := Go.update (Kernel_workers k) worker assignment_2 in
  let k := Kernel_set_workers k updated_3 in
  let! item_4 := Go.index (Kernel_workers k) worker in
  let! item_5 := Go.index (Kernel_staged k) lemma in
  let! rest_6 := Go.from (Kernel_literals k) (staged_start item_5) in
  let! item_7 := Go.index (Kernel_staged k) lemma in
  let! '(assignment_9, result_8) := assignment_assumeFalse item_4 rest_6 (staged_size item_7) in
  let! updated_10 := Go.update (Kernel_workers k) worker assignment_9 in
  let k := Kernel_set_workers k updated_10 in
  if result_8 then
    let! item_11 := Go.index (Kernel_staged k) lemma in
    let! updated_12 := Go.update (Kernel_staged k) lemma (staged_set_confirmed item_11 true) in
    let k := Kernel_set_staged k updated_12 in
    Ok k
  else
  let! item_13 := Go.index (Kernel_workers k) worker in
  let! '(assignment_14, outcome, _) := assignment_follow item_13 (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) hints in
  let! updated_15 := Go.update (Kernel_workers k) worker assignment_14 in
  let k := Kernel_set_workers k updated_15 in
  if outcome =? Accepted then
    let! item_16 := Go.index (Kernel_staged k) lemma in
    let! updated_17 := Go.update (Kernel_staged k) lemma (staged_set_confirmed item_16 true) in
    let k := Kernel_set_staged k updated_17 in
    Ok k
  else
  Ok k.

(** remove frees a slot, and leaves its blocks as garbage. *)
Definition store_remove (s : store) (slot : Slot) : M store :=
  let! updated_1 := Go.update (store_rows s) slot (Build_row padding padding padding 0) in
  let s := store_set_rows s updated_1 in
  Ok s.

(** free empties a slot. *)
Definition Kernel_free (k : Kernel) (slot : Slot) : M Kernel :=
  if slot <? store_slots (Kernel_store k) then
    let! k := Kernel_recount k slot (-1) in
    let! store_1 := store_remove (Kernel_store k) slot in
    let k := Kernel_set_store k store_1 in
    Ok k
  else
  Ok k.

(** The loop of Kernel_Commit, and what follows it. *)
Fixpoint Kernel_Commit_loop (todo_ : list Z) (k : Kernel) (live : Z) : M (Kernel * Z) :=
  match todo_ with
  | i :: todo_ =>
    let! item_1 := Go.index (Kernel_staged k) i in
    let lemma := item_1 in
    let! updated_2 := Go.update (Kernel_ranks k) (staged_slot lemma) 0 in
    let k := Kernel_set_ranks k updated_2 in
    if staged_confirmed lemma && (live =? i) then
      let live := Go.int64 (live + 1) in
      Kernel_Commit_loop todo_ k live
    else
    let! k := Kernel_free k (staged_slot lemma) in
    Kernel_Commit_loop todo_ k live
  | [] =>
    let! shortened_3 := Go.truncate (Kernel_staged k) 0 in
    let k := Kernel_set_staged k shortened_3 in
    let! shortened_4 := Go.truncate (Kernel_literals k) 0 in
    let k := Kernel_set_literals k shortened_4 in
    Ok (k, live)
  end.

(** Commit makes the staged lemmas live, up to the first that has not been confirmed,
    and returns how many those are. It frees the slots of the others. *)
Definition Kernel_Commit (k : Kernel) : M (Kernel * Z) :=
  let live := 0 in
  Kernel_Commit_loop (Go.below (Go.len (Kernel_staged k))) k live.

(** send gives a literal a new image. *)
Definition substitution_send (s : substitution) (l : Lit) (image : Lit) : M substitution :=
  let! updated_1 := Go.update (substitution_images s) (Z.shiftr l 1) (Z.lxor image (Z.land l 1)) in
  let s := substitution_set_images s updated_1 in
  Ok s.

(** The loop of substitution_enter, and what follows it. *)
Fixpoint substitution_enter_loop (todo_ : list Mapping) (s : substitution) : M (substitution * bool) :=
  match todo_ with
  | m :: todo_ =>
    let! result_1 := imageOf (substitution_images s) (Mapping_From m) in
    if negb (result_1 =? Mapping_From m) then Ok (s, false) else
    let! s := substitution_send s (Mapping_From m) (Mapping_To m) in
    substitution_enter_loop todo_ s
  | [] =>
    Ok (s, true)
  end.

(** enter takes a witness. It stops and returns false at a variable that has been moved already. *)
Definition substitution_enter (s : substitution) (witness : list Mapping) : M (substitution * bool) :=
  substitution_enter_loop witness s.

(** The loop of Kernel_countAll, and what follows it. *)
Fixpoint Kernel_countAll_loop (todo_ : list Z) (k : Kernel) : M Kernel :=
  match todo_ with
  | slot :: todo_ =>
    let! k := Kernel_recount k (Go.uint32 slot) 1 in
    Kernel_countAll_loop todo_ k
  | [] =>
    Ok k
  end.

(** countAll counts the literals of every slot, unless that has been done. *)
Definition Kernel_countAll (k : Kernel) : M Kernel :=
  if Kernel_counting k then Ok k else
  let! zeros_1 := Go.make 0 (Kernel_width k) in
  let k := Kernel_set_occurrences k zeros_1 in
  let k := Kernel_set_counting k true in
  Kernel_countAll_loop (Go.below (store_slots (Kernel_store k))) k.

(** endangers reports whether a literal is in danger, given its image. *)
Definition endangers (l : Lit) (image : Lit) : bool :=
  negb (image =? l) && negb (image =? True).

(** The loop of Kernel_countEndangered, and what follows it. *)
Fixpoint Kernel_countEndangered_loop (todo_ : list Mapping) (k : Kernel) (total : Z) : M Z :=
  match todo_ with
  | m :: todo_ =>
    let! total :=
      if endangers (Mapping_From m) (Mapping_To m) then
        let! item_1 := Go.index (Kernel_occurrences k) (Mapping_From m) in
        let total := Go.int64 (total + item_1) in
        Ok total
      else
      Ok total in
    if endangers (Lit_Not (Mapping_From m)) (Lit_Not (Mapping_To m)) then
      let! item_2 := Go.index (Kernel_occurrences k) (Lit_Not (Mapping_From m)) in
      let total := Go.int64 (total + item_2) in
      Kernel_countEndangered_loop todo_ k total
    else
    Kernel_countEndangered_loop todo_ k total
  | [] =>
    Ok total
  end.

(** countEndangered returns how often the literals that the witness endangers stand in the store. *)
Definition Kernel_countEndangered (k : Kernel) : M Z :=
  let total := 0 in
  Kernel_countEndangered_loop (Kernel_witness k) k total.

(** The loop of Kernel_fetch, and what follows it. *)
Fixpoint Kernel_fetch_loop (todo_ : list Z) (k : Kernel) (slot : Slot) : M Kernel :=
  match todo_ with
  | i :: todo_ =>
    let! result_3 := store_literal (Kernel_store k) slot i in
    let k := Kernel_set_candidate k (Kernel_candidate k ++ [result_3]) in
    Kernel_fetch_loop todo_ k slot
  | [] =>
    Ok k
  end.

(** fetch copies the clause in a slot to candidate. *)
Definition Kernel_fetch (k : Kernel) (slot : Slot) : M Kernel :=
  let! shortened_1 := Go.truncate (Kernel_candidate k) 0 in
  let k := Kernel_set_candidate k shortened_1 in
  let! result_2 := store_size (Kernel_store k) slot in
  Kernel_fetch_loop (Go.below result_2) k slot.

(** The loop of assignment_followOnTrail, and what follows it. *)
Fixpoint assignment_followOnTrail_loop (todo_ : list Slot) (a : assignment) (rows : list row) (blocks : list block) : M (assignment * Outcome * Slot) :=
  match todo_ with
  | hint :: todo_ =>
    let! '(outcome, forced) := assignment_step a rows blocks hint in
    if outcome =? Accepted then Ok (a, Accepted, NoSlot) else
    if negb (outcome =? Stalled) then Ok (a, outcome, hint) else
    let! a := assignment_falsify a (Lit_Not forced) in
    assignment_followOnTrail_loop todo_ a rows blocks
  | [] =>
    Ok (a, Stalled, NoSlot)
  end.

(** followOnTrail takes each hint for a unit, and returns Accepted at one that is a conflict.
    What it finds goes on the trail. *)
Definition assignment_followOnTrail (a : assignment) (rows : list row) (blocks : list block) (hints : list Slot) : M (assignment * Outcome * Slot) :=
  assignment_followOnTrail_loop hints a rows blocks.

(** refuteCandidate assumes the candidate's image false and follows the hints, and then undoes both.
    It returns Accepted if they end in a conflict, and blames the given slot if they stall. *)
Definition Kernel_refuteCandidate (k : Kernel) (slot : Slot) (hints : list Slot) : M (Kernel * Outcome * Slot) :=
  let! '(assignment_2, result_1) := assignment_assumeImageFalse (Kernel_assignment k) (Kernel_candidate k) (substitution_images (Kernel_substitution k)) in
  let k := Kernel_set_assignment k assignment_2 in
  if result_1 then
    let! assignment_3 := assignment_backtrack (Kernel_assignment k) in
    let k := Kernel_set_assignment k assignment_3 in
    Ok (k, Accepted, NoSlot)
  else
  let! '(assignment_4, outcome, culprit) := assignment_followOnTrail (Kernel_assignment k) (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) hints in
  let k := Kernel_set_assignment k assignment_4 in
  let! assignment_5 := assignment_backtrack (Kernel_assignment k) in
  let k := Kernel_set_assignment k assignment_5 in
  if outcome =? Stalled then Ok (k, CaseStalled, slot) else
  Ok (k, outcome, culprit).

(** The loop of substitution_endangered, and what follows it. *)
Fixpoint substitution_endangered_loop (todo_ : list Lit) (s : substitution) (found : Z) : M Z :=
  match todo_ with
  | l :: todo_ =>
    let! result_1 := imageOf (substitution_images s) l in
    if endangers l result_1 then
      let found := Go.int64 (found + 1) in
      substitution_endangered_loop todo_ s found
    else
    substitution_endangered_loop todo_ s found
  | [] =>
    Ok found
  end.

(** endangered counts the endangered literals of a clause. *)
Definition substitution_endangered (s : substitution) (clause : list Lit) : M Z :=
  let found := 0 in
  substitution_endangered_loop clause s found.

(** The loop of Kernel_refuteCases, and what follows it. *)
Fixpoint Kernel_refuteCases_loop (todo_ : list (list Slot)) (k : Kernel) (unseen : Z) : M (Kernel * Outcome * Slot) :=
  match todo_ with
  | group :: todo_ =>
    if Go.len group =? 0 then Ok (k, HintAbsent, NoSlot) else
    let! item_2 := Go.index group 0 in
    let slot := item_2 in
    let! result_3 := store_size (Kernel_store k) slot in
    if result_3 =? 0 then Ok (k, HintAbsent, slot) else
    let! item_4 := Go.index (Kernel_rounds k) slot in
    if item_4 =? Kernel_round k then Ok (k, CaseRepeated, slot) else
    let! updated_5 := Go.update (Kernel_rounds k) slot (Kernel_round k) in
    let k := Kernel_set_rounds k updated_5 in
    let! k := Kernel_fetch k slot in
    let! rest_6 := Go.from group 1 in
    let! '(k, outcome, culprit) := Kernel_refuteCandidate k slot rest_6 in
    if negb (outcome =? Accepted) then Ok (k, outcome, culprit) else
    let! result_7 := substitution_endangered (Kernel_substitution k) (Kernel_candidate k) in
    let unseen := Go.int64 (unseen - result_7) in
    Kernel_refuteCases_loop todo_ k unseen
  | [] =>
    if negb (unseen =? 0) then Ok (k, CaseMissing, NoSlot) else
    Ok (k, Accepted, NoSlot)
  end.

(** refuteCases checks that every clause with an endangered literal has a case that ends in a
    conflict. It need not search for such clauses: if distinct candidates use up the
    counts of those literals, there is no other. *)
Definition Kernel_refuteCases (k : Kernel) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let! result_1 := Kernel_countEndangered k in
  let unseen := result_1 in
  Kernel_refuteCases_loop cases k unseen.

(** refuteImages checks that those images follow from the assignment. It leaves the witness in the table. *)
Definition Kernel_refuteImages (k : Kernel) (own : list Slot) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let! '(substitution_2, result_1) := substitution_enter (Kernel_substitution k) (Kernel_witness k) in
  let k := Kernel_set_substitution k substitution_2 in
  if negb result_1 then Ok (k, MappedTwice, NoSlot) else
  let! k := Kernel_countAll k in
  let! k :=
    if Go.len (Kernel_rounds k) <? store_slots (Kernel_store k) then
      let! zeros_3 := Go.make 0 (Go.int64 (Go.len (store_rows (Kernel_store k)) - Go.len (Kernel_rounds k))) in
      let k := Kernel_set_rounds k (Kernel_rounds k ++ zeros_3) in
      Ok k
    else
    Ok k in
  let k := Kernel_set_round k (Go.int64 (Kernel_round k + 1)) in
  let! '(k, outcome, culprit) := Kernel_refuteCases k cases in
  if negb (outcome =? Accepted) then Ok (k, outcome, culprit) else
  let k := Kernel_set_candidate k (Kernel_incoming k) in
  let! '(k, result_4, result_5) := Kernel_refuteCandidate k NoSlot own in
  Ok (k, result_4, result_5).

(** IgnoreCounts makes the Checker take the clauses as they are, whatever numbers
    the header gives. *)
Definition Checker_IgnoreCounts (c : Checker) : Checker :=
  let c := Checker_set_lenient c true in
  c.

(** isDigit reports whether b is a decimal digit. *)
Definition isDigit (b : Z) : bool :=
  (48 (* '0' *) <=? b) && (b <=? 57 (* '9' *)).

(** takesDigit reports whether b is just one more digit of a number. Most bytes are,
    and for those addDigit does all that next would. *)
Definition tokenizer_takesDigit (t : tokenizer) (b : Z) : bool :=
  ((tokenizer_mode t =? inNumber) && isDigit b) && (tokenizer_magnitude t <? fullMagnitude).

(** addDigit appends a digit to the number. *)
Definition tokenizer_addDigit (t : tokenizer) (b : Z) : tokenizer :=
  let t := tokenizer_set_last t b in
  let t := tokenizer_set_magnitude t (Go.int64 (Go.int64 (10 * tokenizer_magnitude t) + Go.uint8 (b - 48 (* '0' *)))) in
  t.

(** isSpace reports whether b is a space, a tab, or a line or page break. *)
Definition isSpace (b : Z) : bool :=
  (b =? 32 (* ' ' *)) || ((9 (* '\t' *) <=? b) && (b <=? 13 (* '\r' *))).

(** continueNumber reads a byte that follows a digit or a minus sign. *)
Definition tokenizer_continueNumber (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if isDigit b then
    if tokenizer_magnitude t >=? fullMagnitude then (t, noToken, NumberTooLong) else
    let t := tokenizer_set_mode t inNumber in
    let t := tokenizer_addDigit t b in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterMinus) || negb (isSpace b) then (t, noToken, StrayByte) else
  if tokenizer_negative t && (tokenizer_magnitude t =? 0) then (t, noToken, NegativeZero) else
  let t := tokenizer_set_mode t between in
  (t, numberToken, NoFault).

(** begin reads a byte that is outside any token or comment. *)
Definition tokenizer_begin (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if isDigit b then
    let t := tokenizer_set_mode t inNumber in
    let t := tokenizer_set_negative t false in
    let t := tokenizer_set_magnitude t (Go.uint8 (b - 48 (* '0' *))) in
    (t, noToken, NoFault)
  else
  if b =? 45 (* '-' *) then
    let t := tokenizer_set_mode t afterMinus in
    let t := tokenizer_set_negative t true in
    let t := tokenizer_set_magnitude t 0 in
    (t, noToken, NoFault)
  else
  if b =? 99 (* 'c' *) then
    let t := tokenizer_set_mode t inComment in
    (t, noToken, NoFault)
  else
  if b =? 112 (* 'p' *) then
    let t := tokenizer_set_mode t afterP in
    (t, noToken, NoFault)
  else
  if b =? 37 (* '%' *) then
    let t := tokenizer_set_mode t inTrailer in
    (t, noToken, NoFault)
  else
  if negb (isSpace b) then (t, noToken, StrayByte) else
  (t, noToken, NoFault).

(** continueHeader reads a byte of 'p cnf', or the white space after it. *)
Definition tokenizer_continueHeader (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  if ((tokenizer_mode t =? afterP) || (tokenizer_mode t =? beforeCNF)) && isSpace b then
    let t := tokenizer_set_mode t beforeCNF in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? beforeCNF) && (b =? 99 (* 'c' *)) then
    let t := tokenizer_set_mode t afterC in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterC) && (b =? 110 (* 'n' *)) then
    let t := tokenizer_set_mode t afterCN in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterCN) && (b =? 102 (* 'f' *)) then
    let t := tokenizer_set_mode t afterCNF in
    (t, noToken, NoFault)
  else
  if (tokenizer_mode t =? afterCNF) && isSpace b then
    let t := tokenizer_set_mode t between in
    (t, headerToken, NoFault)
  else
  (t, noToken, BadHeader).

(** next reads one byte. A token is complete at the white space that follows it. *)
Definition tokenizer_next (t : tokenizer) (b : Z) : tokenizer * token * Fault :=
  let loneReturn := ((tokenizer_last t =? 13 (* '\r' *)) && negb (b =? 10 (* '\n' *))) && negb (b =? 13 (* '\r' *)) in
  let t :=
    if (tokenizer_last t =? 10 (* '\n' *)) || loneReturn then
      let t := tokenizer_set_breaks t (Go.int64 (tokenizer_breaks t + 1)) in
      t
    else
    t in
  let t := tokenizer_set_last t b in
  if (tokenizer_mode t =? inNumber) || (tokenizer_mode t =? afterMinus) then
    let '(t, result_1, result_2) := tokenizer_continueNumber t b in
    (t, result_1, result_2)
  else
  if tokenizer_mode t =? between then
    let '(t, result_3, result_4) := tokenizer_begin t b in
    (t, result_3, result_4)
  else
  if tokenizer_mode t =? inComment then
    if loneReturn then (t, noToken, ReturnInComment) else
    let t :=
      if b =? 10 (* '\n' *) then
        let t := tokenizer_set_mode t between in
        t
      else
      t in
    (t, noToken, NoFault)
  else
  if tokenizer_mode t =? inTrailer then (t, noToken, NoFault) else
  let '(t, result_5, result_6) := tokenizer_continueHeader t b in
  (t, result_5, result_6).

(** Line returns the line of the last byte read, counting from 1. *)
Definition Checker_Line (c : Checker) : Z :=
  Go.int64 (tokenizer_breaks (Checker_tokenizer c) + 1).

(** Slots returns the number of slots, free ones included. *)
Definition Kernel_Slots (k : Kernel) : Z :=
  store_slots (Kernel_store k).

(** IsBarred reports whether the witness of an accepted lemma has moved the literal's variable. *)
Definition Kernel_IsBarred (k : Kernel) (l : Lit) : M bool :=
  let variable := Z.shiftr l 1 in
  if (variable <? 0) || (variable >=? Go.len (Kernel_barred k)) then Ok false else
  let! item_1 := Go.index (Kernel_barred k) variable in
  Ok item_1.

(** The loop of Kernel_hasBarred, and what follows it. *)
Fixpoint Kernel_hasBarred_loop (todo_ : list Lit) (k : Kernel) : M bool :=
  match todo_ with
  | l :: todo_ =>
    let! result_1 := Kernel_IsBarred k l in
    if result_1 then Ok true else
    Kernel_hasBarred_loop todo_ k
  | [] =>
    Ok false
  end.

(** hasBarred reports whether the incoming clause has a barred variable. *)
Definition Kernel_hasBarred (k : Kernel) : M bool :=
  Kernel_hasBarred_loop (Kernel_incoming k) k.

(** Load adds a clause of the formula in the next slot. It refuses a variable above [MaxVariable],
    and what [Kernel.Input] would, but no variable is too far for it. *)
Definition Kernel_Load (k : Kernel) (clause : list Lit) : M (Kernel * bool) :=
  if (Go.len (Kernel_staged k) >? 0) || (store_slots (Kernel_store k) >=? 4294967295) then Ok (k, false) else
  let '(k, result_1) := Kernel_receive k clause in
  let width := result_1 in
  let! test_3 :=
    if (width <? 0) || (width >? 536870912) then Ok true else
    let! result_2 := Kernel_hasBarred k in
    Ok result_2 in
  if test_3 then Ok (k, false) else
  let! k := Kernel_widen k width in
  let! store_4 := store_extend (Kernel_store k) (Go.int64 (store_slots (Kernel_store k) + 1)) in
  let k := Kernel_set_store k store_4 in
  let! k := Kernel_admit k (Go.uint32 (Go.int64 (store_slots (Kernel_store k) - 1))) in
  Ok (k, true).

(** readLiteral takes a literal, or the 0 that ends a clause. *)
Definition Checker_readLiteral (c : Checker) (n : Z) : M (Checker * Fault) :=
  if Checker_Line c =? Checker_headerLine c then Ok (c, BadHeader) else
  if negb (Checker_lenient c) && ((n >? Checker_variableCount c) || (Go.negate64 n >? Checker_variableCount c)) then Ok (c, BeyondHeader) else
  if negb (Checker_lenient c) && (Kernel_Slots (Checker_kernel c) >=? Checker_clauseCount c) then Ok (c, TooManyClauses) else
  if (n >? MaxVariable) || (n <? (-268435455)) then Ok (c, VariableTooLarge) else
  if n >? 0 then
    let c := Checker_set_clause c (Checker_clause c ++ [Go.int32 (Go.int64 (2 * n))]) in
    Ok (c, NoFault)
  else
  if n <? 0 then
    let c := Checker_set_clause c (Checker_clause c ++ [Go.int32 (Go.int64 (1 - Go.int64 (2 * n)))]) in
    Ok (c, NoFault)
  else
  let! '(Kernel_2, result_1) := Kernel_Load (Checker_kernel c) (Checker_clause c) in
  let c := Checker_set_kernel c Kernel_2 in
  if negb result_1 then Ok (c, KernelFull) else
  let! shortened_3 := Go.truncate (Checker_clause c) 0 in
  let c := Checker_set_clause c shortened_3 in
  Ok (c, NoFault).

(** number returns the last number begun. *)
Definition tokenizer_number (t : tokenizer) : Z :=
  if tokenizer_negative t then Go.negate64 (tokenizer_magnitude t) else
  tokenizer_magnitude t.

(** readCount takes a number of the header. Were the header allowed to run over
    lines, one that lacks a count would swallow the first literal. *)
Definition Checker_readCount (c : Checker) (n : Z) : Checker * Fault :=
  if Checker_stage c =? wantHeader then (c, NoHeader) else
  if (n <? 0) || negb (Checker_Line c =? Checker_headerLine c) then (c, BadHeader) else
  if Checker_stage c =? wantVariableCount then
    let c := Checker_set_stage c wantClauseCount in
    let c := Checker_set_variableCount c n in
    (c, NoFault)
  else
  let c := Checker_set_stage c wantLiterals in
  let c := Checker_set_clauseCount c n in
  (c, NoFault).

(** read takes one byte, and the token that it completes. *)
Definition Checker_read (c : Checker) (b : Z) : M (Checker * Fault) :=
  let '(tokenizer_1, found, fault) := tokenizer_next (Checker_tokenizer c) b in
  let c := Checker_set_tokenizer c tokenizer_1 in
  if found =? noToken then Ok (c, fault) else
  if (found =? headerToken) && (Checker_stage c =? wantHeader) then
    let c := Checker_set_stage c wantVariableCount in
    let c := Checker_set_headerLine c (Checker_Line c) in
    Ok (c, NoFault)
  else
  if found =? headerToken then Ok (c, SecondHeader) else
  if Checker_stage c =? wantLiterals then
    let! '(c, result_2) := Checker_readLiteral c (tokenizer_number (Checker_tokenizer c)) in
    Ok (c, result_2)
  else
  let '(c, result_3) := Checker_readCount c (tokenizer_number (Checker_tokenizer c)) in
  Ok (c, result_3).

(** The loop of Checker_Feed, and what follows it. *)
Fixpoint Checker_Feed_loop (todo_ : list Z) (c : Checker) : M (Checker * Fault) :=
  match todo_ with
  | b :: todo_ =>
    if negb (Checker_fault c =? NoFault) then Ok (c, Checker_fault c) else
    if tokenizer_takesDigit (Checker_tokenizer c) b then
      let tokenizer_1 := tokenizer_addDigit (Checker_tokenizer c) b in
      let c := Checker_set_tokenizer c tokenizer_1 in
      Checker_Feed_loop todo_ c
    else
    let! '(c, result_2) := Checker_read c b in
    let c := Checker_set_fault c result_2 in
    Checker_Feed_loop todo_ c
  | [] =>
    Ok (c, Checker_fault c)
  end.

(** Feed reads more of the file. It does nothing after a fault, or after End. *)
Definition Checker_Feed (c : Checker) (chunk : list Z) : M (Checker * Fault) :=
  if Checker_stage c =? loaded then Ok (c, NoFault) else
  Checker_Feed_loop chunk c.

(** finish reads a line break, in case the file lacks its last, and checks that
    nothing is left open. *)
Definition Checker_finish (c : Checker) : M (Checker * Fault) :=
  let c := Checker_set_tokenizer c (tokenizer_set_last (Checker_tokenizer c) 32 (* ' ' *)) in
  let! '(c, result_1) := Checker_read c 10 (* '\n' *) in
  let fault := result_1 in
  if negb (fault =? NoFault) then Ok (c, fault) else
  if Checker_stage c =? wantHeader then Ok (c, NoHeader) else
  if negb (Checker_stage c =? wantLiterals) || (tokenizer_mode (Checker_tokenizer c) =? beforeCNF) then Ok (c, BadHeader) else
  if Go.len (Checker_clause c) >? 0 then Ok (c, OpenClause) else
  if negb (Checker_lenient c) && (Kernel_Slots (Checker_kernel c) <? Checker_clauseCount c) then Ok (c, TooFewClauses) else
  let c := Checker_set_stage c loaded in
  Ok (c, NoFault).

(** End says that the whole file has been fed. *)
Definition Checker_End (c : Checker) : M (Checker * Fault) :=
  if (Checker_stage c =? loaded) || negb (Checker_fault c =? NoFault) then Ok (c, Checker_fault c) else
  let! '(c, result_1) := Checker_finish c in
  let c := Checker_set_fault c result_1 in
  Ok (c, Checker_fault c).

(** The loop of prefetch, and what follows it. *)
Fixpoint prefetch_loop (todo_ : list Slot) (rows : list row) (blocks : list block) (bits : Z) : M Z :=
  match todo_ with
  | hint :: todo_ =>
    if hint <? Go.len rows then
      let! item_1 := Go.index rows hint in
      let first := row_rest item_1 in
      if first <? Go.len blocks then
        let! item_2 := Go.index blocks first in
        let bits := Z.lor bits (block_left item_2) in
        prefetch_loop todo_ rows blocks bits
      else
      prefetch_loop todo_ rows blocks bits
    else
    prefetch_loop todo_ rows blocks bits
  | [] =>
    Ok bits
  end.

(** prefetch reads the row and the first block of each hinted clause, so that their
    cache misses overlap. A short clause leads to an unused block, which costs less than a
    branch. The result means nothing, but without one the reads would be dropped. *)
Definition prefetch (rows : list row) (blocks : list block) (hints : list Slot) : M Z :=
  let bits := 0 in
  prefetch_loop hints rows blocks bits.

(** refuteIncoming assumes the incoming clause false, and follows the hints. *)
Definition Kernel_refuteIncoming (k : Kernel) (hints : list Slot) : M (Kernel * Outcome * Slot) :=
  let! assignment_1 := assignment_reset (Kernel_assignment k) (Kernel_width k) in
  let k := Kernel_set_assignment k assignment_1 in
  let! result_2 := prefetch (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) hints in
  let! '(assignment_4, result_3) := assignment_assumeFalse (Kernel_assignment k) (Kernel_incoming k) (Go.len (Kernel_incoming k)) in
  let k := Kernel_set_assignment k assignment_4 in
  if result_3 then Ok (k, Accepted, NoSlot) else
  let! '(assignment_7, result_5, result_6) := assignment_follow (Kernel_assignment k) (store_rows (Kernel_store k)) (store_blocks (Kernel_store k)) hints in
  let k := Kernel_set_assignment k assignment_7 in
  Ok (k, result_5, result_6).

(** The loop of substitution_widen, and what follows it. *)
Fixpoint substitution_widen_loop (todo_ : list Z) (s : substitution) (known : Z) : M substitution :=
  match todo_ with
  | i :: todo_ =>
    let! updated_2 := Go.update (substitution_images s) (Go.int64 (known + i)) (Go.int32 (Go.int64 (2 * Go.int64 (known + i)))) in
    let s := substitution_set_images s updated_2 in
    substitution_widen_loop todo_ s known
  | [] =>
    Ok s
  end.

(** widen makes room for the literals below width. *)
Definition substitution_widen (s : substitution) (width : Z) : M substitution :=
  let known := Go.len (substitution_images s) in
  let variables := Z.shiftr width 1 in
  if known >=? variables then Ok s else
  let! zeros_1 := Go.make 0 (Go.int64 (variables - known)) in
  let s := substitution_set_images s (substitution_images s ++ zeros_1) in
  substitution_widen_loop (Go.below (Go.int64 (variables - known))) s known.

(** The loop of substitution_undo, and what follows it. *)
Fixpoint substitution_undo_loop (todo_ : list Mapping) (s : substitution) : M substitution :=
  match todo_ with
  | m :: todo_ =>
    let! s := substitution_send s (Mapping_From m) (Mapping_From m) in
    substitution_undo_loop todo_ s
  | [] =>
    Ok s
  end.

(** undo makes the witness's variables their own images again. *)
Definition substitution_undo (s : substitution) (witness : list Mapping) : M substitution :=
  substitution_undo_loop witness s.

(** The loop of Kernel_bar, and what follows it. *)
Fixpoint Kernel_bar_loop (todo_ : list Mapping) (k : Kernel) : M Kernel :=
  match todo_ with
  | m :: todo_ =>
    let! updated_2 := Go.update (Kernel_barred k) (Z.shiftr (Mapping_From m) 1) true in
    let k := Kernel_set_barred k updated_2 in
    Kernel_bar_loop todo_ k
  | [] =>
    Ok k
  end.

(** bar bars the variables that the witness maps. *)
Definition Kernel_bar (k : Kernel) : M Kernel :=
  let variables := Z.shiftr (Kernel_width k) 1 in
  let! k :=
    if Go.len (Kernel_barred k) <? variables then
      let! zeros_1 := Go.make false (Go.int64 (variables - Go.len (Kernel_barred k))) in
      let k := Kernel_set_barred k (Kernel_barred k ++ zeros_1) in
      Ok k
    else
    Ok k in
  Kernel_bar_loop (Kernel_witness k) k.

(** justify checks the incoming clause by RUP and, if the hints stall, by its witness. *)
Definition Kernel_justify (k : Kernel) (hints : list Slot) (own : list Slot) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  let! '(k, outcome, culprit) := Kernel_refuteIncoming k hints in
  if negb (outcome =? Stalled) || (Go.len (Kernel_incoming k) =? 0) then Ok (k, outcome, culprit) else
  let! k :=
    if Go.len (Kernel_witness k) =? 0 then
      let! item_1 := Go.index (Kernel_incoming k) 0 in
      let k := Kernel_set_witness k (Kernel_witness k ++ [Build_Mapping item_1 True]) in
      Ok k
    else
    Ok k in
  let! substitution_2 := substitution_widen (Kernel_substitution k) (Kernel_width k) in
  let k := Kernel_set_substitution k substitution_2 in
  let! '(k, result, blamed) := Kernel_refuteImages k own cases in
  let! substitution_3 := substitution_undo (Kernel_substitution k) (Kernel_witness k) in
  let k := Kernel_set_substitution k substitution_3 in
  let! k :=
    if result =? Accepted then
      let! k := Kernel_bar k in
      Ok k
    else
    Ok k in
  Ok (k, result, blamed).

(** Lemma checks a clause and, if the outcome is Accepted, puts it in the slot in
    place of whatever was there. Otherwise the live clauses stay as they were,
    and the second result is the clause to blame, or NoSlot.

    With the clause assumed false, each hint must be a unit, until one is a
    conflict. Failing a conflict the clause must be SR by the witness. An empty
    witness stands for the one that makes the first literal true, which is RAT.
    A candidate is a clause with a literal that the witness sends neither to itself nor to True.
    Each has one case, in any order: its slot, then hints that lead on to a conflict
    once its image is assumed false too. The hints for the lemma's image are its own.

    Each call makes room for some more slots and variables, if the lemma needs that.
    So one whose outcome is TooFar gets there, if it is repeated often enough. *)
Definition Kernel_Lemma (k : Kernel) (slot : Slot) (clause : list Lit) (witness : list Mapping) (hints : list Slot) (own : list Slot) (cases : list (list Slot)) : M (Kernel * Outcome * Slot) :=
  if Go.len (Kernel_staged k) >? 0 then Ok (k, Staging, NoSlot) else
  let! '(k, result_1) := Kernel_makeRoom k slot clause witness in
  let room := result_1 in
  if negb (room =? Accepted) then Ok (k, room, NoSlot) else
  let! '(k, outcome, culprit) := Kernel_justify k hints own cases in
  let! k :=
    if outcome =? Accepted then
      let! k := Kernel_free k slot in
      let! k := Kernel_admit k slot in
      Ok k
    else
    Ok k in
  Ok (k, outcome, culprit).

(** Lemma is [Kernel.Lemma], once End has succeeded. *)
Definition Checker_Lemma (c : Checker) (slot : Slot) (clause : list Lit) (witness : list Mapping) (hints : list Slot) (own : list Slot) (cases : list (list Slot)) : M (Checker * Outcome * Slot) :=
  if negb (Checker_stage c =? loaded) then Ok (c, NotLoaded, NoSlot) else
  let c := Checker_set_changed c true in
  let! '(Kernel_3, result_1, result_2) := Kernel_Lemma (Checker_kernel c) slot clause witness hints own cases in
  let c := Checker_set_kernel c Kernel_3 in
  Ok (c, result_1, result_2).

(** Input adds a clause to the inputs, unchecked, and puts it in the slot in place of whatever
    was there. Its outcomes are those of [Kernel.Lemma] that need no hints, and Barred. *)
Definition Kernel_Input (k : Kernel) (slot : Slot) (clause : list Lit) : M (Kernel * Outcome) :=
  if Go.len (Kernel_staged k) >? 0 then Ok (k, Staging) else
  let! '(k, result_1) := Kernel_makeRoom k slot clause [] in
  let room := result_1 in
  if negb (room =? Accepted) then Ok (k, room) else
  let! result_2 := Kernel_hasBarred k in
  if result_2 then Ok (k, Barred) else
  let! k := Kernel_free k slot in
  let! k := Kernel_admit k slot in
  Ok (k, Accepted).

(** Input is [Kernel.Input], once End has succeeded. From then on Refuted is false. *)
Definition Checker_Input (c : Checker) (slot : Slot) (clause : list Lit) : M (Checker * Outcome) :=
  if negb (Checker_stage c =? loaded) then Ok (c, NotLoaded) else
  let c := Checker_set_changed c true in
  let c := Checker_set_extended c true in
  let! '(Kernel_2, result_1) := Kernel_Input (Checker_kernel c) slot clause in
  let c := Checker_set_kernel c Kernel_2 in
  Ok (c, result_1).

(** Implies returns Accepted only if every solution of the inputs so far satisfies the clause. So the
    inputs are unsatisfiable under the assumptions that are its negation. The clause must be RUP by the
    hints, unless the kernel is refuted. It is not stored. The results are as for [Kernel.Lemma]. *)
Definition Kernel_Implies (k : Kernel) (clause : list Lit) (hints : list Slot) : M (Kernel * Outcome * Slot) :=
  if Kernel_refuted k then Ok (k, Accepted, NoSlot) else
  if Go.len (Kernel_staged k) >? 0 then Ok (k, Staging, NoSlot) else
  let! '(k, result_1) := Kernel_makeRoomForVariables k clause [] in
  let room := result_1 in
  if negb (room =? Accepted) then Ok (k, room, NoSlot) else
  let! result_2 := Kernel_hasBarred k in
  if result_2 then Ok (k, Barred, NoSlot) else
  let! '(k, result_3, result_4) := Kernel_refuteIncoming k hints in
  Ok (k, result_3, result_4).

(** Implies is [Kernel.Implies], once End has succeeded. The inputs are the file's clauses, and those given to Input. *)
Definition Checker_Implies (c : Checker) (clause : list Lit) (hints : list Slot) : M (Checker * Outcome * Slot) :=
  if negb (Checker_stage c =? loaded) then Ok (c, NotLoaded, NoSlot) else
  let c := Checker_set_changed c true in
  let! '(Kernel_3, result_1, result_2) := Kernel_Implies (Checker_kernel c) clause hints in
  let c := Checker_set_kernel c Kernel_3 in
  Ok (c, result_1, result_2).

(** IsBarred is [Kernel.IsBarred]. *)
Definition Checker_IsBarred (c : Checker) (l : Lit) : M bool :=
  let! result_1 := Kernel_IsBarred (Checker_kernel c) l in
  Ok result_1.

(** Delete frees the slot. It does nothing if the slot is free, or if any lemma is staged. *)
Definition Kernel_Delete (k : Kernel) (slot : Slot) : M Kernel :=
  if Go.len (Kernel_staged k) =? 0 then
    let! k := Kernel_free k slot in
    Ok k
  else
  Ok k.

(** Delete is [Kernel.Delete], once End has succeeded. *)
Definition Checker_Delete (c : Checker) (slot : Slot) : M Checker :=
  if Checker_stage c =? loaded then
    let c := Checker_set_changed c true in
    let! Kernel_1 := Kernel_Delete (Checker_kernel c) slot in
    let c := Checker_set_kernel c Kernel_1 in
    Ok c
  else
  Ok c.

(** Stage is [Kernel.Stage], once End has succeeded. *)
Definition Checker_Stage (c : Checker) (slot : Slot) (clause : list Lit) : M (Checker * bool) :=
  if negb (Checker_stage c =? loaded) then Ok (c, false) else
  let c := Checker_set_changed c true in
  let! '(Kernel_2, result_1) := Kernel_Stage (Checker_kernel c) slot clause in
  let c := Checker_set_kernel c Kernel_2 in
  Ok (c, result_1).

(** Confirm is [Kernel.Confirm], once End has succeeded. *)
Definition Checker_Confirm (c : Checker) (worker : Z) (lemma : Z) (hints : list Slot) : M Checker :=
  if Checker_stage c =? loaded then
    let! Kernel_1 := Kernel_Confirm (Checker_kernel c) worker lemma hints in
    let c := Checker_set_kernel c Kernel_1 in
    Ok c
  else
  Ok c.

(** Commit is [Kernel.Commit], once End has succeeded. *)
Definition Checker_Commit (c : Checker) : M (Checker * Z) :=
  if negb (Checker_stage c =? loaded) then Ok (c, 0) else
  let c := Checker_set_changed c true in
  let! '(Kernel_2, result_1) := Kernel_Commit (Checker_kernel c) in
  let c := Checker_set_kernel c Kernel_2 in
  Ok (c, result_1).

(** Refuted reports whether the inputs have been shown unsatisfiable. *)
Definition Kernel_Refuted (k : Kernel) : bool :=
  Kernel_refuted k.

(** Refuted reports whether the file is a DIMACS formula that has been shown
    unsatisfiable. *)
Definition Checker_Refuted (c : Checker) : bool :=
  ((Checker_stage c =? loaded) && negb (Checker_extended c)) && Kernel_Refuted (Checker_kernel c).

(** HoldsFile reports whether End has succeeded and no step has been offered since.
    The slots then hold the file's clauses, in order. *)
Definition Checker_HoldsFile (c : Checker) : bool :=
  (Checker_stage c =? loaded) && negb (Checker_changed c).

(** Slots is [Kernel.Slots]. *)
Definition Checker_Slots (c : Checker) : Z :=
  Kernel_Slots (Checker_kernel c).

(** Size returns the length of the clause in the slot, or 0 if it is free. *)
Definition Kernel_Size (k : Kernel) (slot : Slot) : M Z :=
  let! result_1 := store_size (Kernel_store k) slot in
  Ok result_1.

(** Size is [Kernel.Size]. *)
Definition Checker_Size (c : Checker) (slot : Slot) : M Z :=
  let! result_1 := Kernel_Size (Checker_kernel c) slot in
  Ok result_1.

(** Literal returns literal i of the clause in the slot, or -1 if it has no such literal. *)
Definition Kernel_Literal (k : Kernel) (slot : Slot) (i : Z) : M Lit :=
  let! test_2 :=
    if i <? 0 then Ok true else
    let! result_1 := store_size (Kernel_store k) slot in
    Ok (i >=? result_1) in
  if test_2 then Ok noLit else
  let! result_3 := store_literal (Kernel_store k) slot i in
  Ok result_3.

(** Literal is [Kernel.Literal]. *)
Definition Checker_Literal (c : Checker) (slot : Slot) (i : Z) : M Lit :=
  let! result_1 := Kernel_Literal (Checker_kernel c) slot i in
  Ok result_1.

(** Variables returns the largest variable that the kernel has room for. Before the
    first lemma, that is the formula's largest. *)
Definition Checker_Variables (c : Checker) : Z :=
  if Kernel_width (Checker_kernel c) =? 0 then 0 else
  Z.shiftr (Go.int64 (Kernel_width (Checker_kernel c) - 1)) 1.

(** Header returns the counts of variables and clauses that the header gives. *)
Definition Checker_Header (c : Checker) : Z * Z :=
  (Checker_variableCount c, Checker_clauseCount c).

(** Last returns the last byte and the last number read, to describe a fault. *)
Definition Checker_Last (c : Checker) : Z * Z :=
  (tokenizer_last (Checker_tokenizer c), tokenizer_number (Checker_tokenizer c)).

(** corresponds reports whether a literal of the goal is a live clause's, once its variable is renumbered. *)
Definition corresponds (wanted : Lit) (found : Lit) (numbers : list Z) : M bool :=
  if ((wanted <? 0) || (found <? 0)) || negb (Z.land wanted 1 =? Z.land found 1) then Ok false else
  let variable := Z.shiftr wanted 1 in
  let! variable :=
    let! test_2 :=
      if variable <? Go.len numbers then
        let! item_1 := Go.index numbers variable in
        Ok (negb (item_1 =? 0))
      else
      Ok false in
    if test_2 then
      let! item_3 := Go.index numbers variable in
      let variable := item_3 in
      Ok variable
    else
    Ok variable in
  Ok (variable =? Z.shiftr found 1).

(** The loop of Checker_slotHasClause, and what follows it. *)
Fixpoint Checker_slotHasClause_loop (todo_ : list Z) (c : Checker) (slot : Slot) (goal : Checker) (clause : Slot) (numbers : list Z) (places : list Z) : M bool :=
  match todo_ with
  | i :: todo_ =>
    let! result_2 := Checker_Literal goal clause i in
    let! item_3 := Go.index places i in
    let! result_4 := Checker_Literal c slot item_3 in
    let! result_5 := corresponds result_2 result_4 numbers in
    if negb result_5 then Ok false else
    Checker_slotHasClause_loop todo_ c slot goal clause numbers places
  | [] =>
    Ok true
  end.

(** slotHasClause reports whether a slot has each literal of a clause of the goal, at the given place. *)
Definition Checker_slotHasClause (c : Checker) (slot : Slot) (goal : Checker) (clause : Slot) (numbers : list Z) (places : list Z) : M bool :=
  let! result_1 := Checker_Size goal clause in
  Checker_slotHasClause_loop (Go.below result_1) c slot goal clause numbers places.

(** The loop of Checker_clauseHasSlot, and what follows it. *)
Fixpoint Checker_clauseHasSlot_loop (todo_ : list Z) (c : Checker) (slot : Slot) (goal : Checker) (clause : Slot) (numbers : list Z) (places : list Z) : M bool :=
  match todo_ with
  | i :: todo_ =>
    let! item_2 := Go.index places i in
    let! result_3 := Checker_Literal goal clause item_2 in
    let! result_4 := Checker_Literal c slot i in
    let! result_5 := corresponds result_3 result_4 numbers in
    if negb result_5 then Ok false else
    Checker_clauseHasSlot_loop todo_ c slot goal clause numbers places
  | [] =>
    Ok true
  end.

(** clauseHasSlot reports whether a clause of the goal has each literal of a slot, at the given place. *)
Definition Checker_clauseHasSlot (c : Checker) (slot : Slot) (goal : Checker) (clause : Slot) (numbers : list Z) (places : list Z) : M bool :=
  let! result_1 := Checker_Size c slot in
  Checker_clauseHasSlot_loop (Go.below result_1) c slot goal clause numbers places.

(** matches reports whether a slot holds a clause of the goal. A free slot holds none. *)
Definition Checker_matches (c : Checker) (slot : Slot) (goal : Checker) (clause : Slot) (numbers : list Z) (places : list Z) : M bool :=
  let! result_1 := Checker_Size goal clause in
  let n := result_1 in
  let! result_2 := Checker_Size c slot in
  let! test_5 :=
    if (result_2 =? 0) || (Go.len places <? n) then Ok true else
    let! rest_3 := Go.from places n in
    let! result_4 := Checker_Size c slot in
    Ok (negb (Go.len rest_3 =? result_4)) in
  if test_5 then Ok false else
  let! result_6 := Checker_slotHasClause c slot goal clause numbers places in
  let! test_9 :=
    if result_6 then
      let! rest_7 := Go.from places n in
      let! result_8 := Checker_clauseHasSlot c slot goal clause numbers rest_7 in
      Ok result_8
    else
    Ok false in
  Ok test_9.

(** The loop of Checker_Derives, and what follows it. *)
Fixpoint Checker_Derives_loop (todo_ : list Z) (c : Checker) (goal : Checker) (numbers : list Z) (slots : list Slot) (places : list (list Z)) : M bool :=
  match todo_ with
  | i :: todo_ =>
    let! item_1 := Go.index slots i in
    let! item_2 := Go.index places i in
    let! result_3 := Checker_matches c item_1 goal (Go.uint32 i) numbers item_2 in
    if negb result_3 then Ok false else
    Checker_Derives_loop todo_ c goal numbers slots places
  | [] =>
    Ok true
  end.

(** Derives reports whether the goal's file is satisfiable if this checker's is. That is so if
    every clause of the goal is live here, or if this checker is refuted. The goal must hold its file.

    The other arguments are hints. Clause i of the goal is to be found in slots[i]. Order and repeats may differ, so
    places[i] has the index in that slot of each of the clause's literals, and then the index in the clause of each of the slot's.

    A lemma may have brought in a variable under another number than the goal has for it. So the goal's
    variable v is taken for variable numbers[v] here, unless that is 0. Any such table keeps the goal satisfiable. *)
Definition Checker_Derives (c : Checker) (goal : Checker) (numbers : list Z) (slots : list Slot) (places : list (list Z)) : M bool :=
  if ((negb (Checker_stage c =? loaded) || Checker_extended c) || (Kernel_Staged (Checker_kernel c) >? 0)) || negb (Checker_HoldsFile goal) then Ok false else
  if Kernel_Refuted (Checker_kernel c) then Ok true else
  if negb (Go.len slots =? Checker_Slots goal) || negb (Go.len places =? Checker_Slots goal) then Ok false else
  Checker_Derives_loop (Go.below (Checker_Slots goal)) c goal numbers slots places.

(** LitOf returns the literal that files write as n. *)
Definition LitOf (n : Z) : Lit :=
  if n <? 0 then Go.int32 (1 - Go.int32 (2 * n)) else
  Go.int32 (2 * n).

(** Number returns the literal as files write it. *)
Definition Lit_Number (l : Lit) : Z :=
  Go.int32 (Z.shiftr l 1 * Go.int32 (1 - Go.int32 (2 * Z.land l 1))).

(** isTrue reports whether the model makes a literal true. *)
Definition isTrue (l : Lit) (signs : list Z) : M bool :=
  let variable := Z.shiftr l 1 in
  if (variable <? 1) || (variable >=? Go.len signs) then Ok false else
  if Z.land l 1 =? 1 then
    let! item_1 := Go.index signs variable in
    Ok (item_1 <? 0)
  else
  let! item_2 := Go.index signs variable in
  Ok (item_2 >? 0).

(** The loop of Checker_satisfied, and what follows it. *)
Fixpoint Checker_satisfied_loop (todo_ : list Z) (c : Checker) (slot : Slot) (signs : list Z) : M bool :=
  match todo_ with
  | i :: todo_ =>
    let! result_2 := Checker_Literal c slot i in
    let! result_3 := isTrue result_2 signs in
    if result_3 then Ok true else
    Checker_satisfied_loop todo_ c slot signs
  | [] =>
    Ok false
  end.

(** satisfied reports whether the model makes some literal in the slot true. *)
Definition Checker_satisfied (c : Checker) (slot : Slot) (signs : list Z) : M bool :=
  let! result_1 := Checker_Size c slot in
  Checker_satisfied_loop (Go.below result_1) c slot signs.

(** The loop of Checker_Solves, and what follows it. *)
Fixpoint Checker_Solves_loop (todo_ : list Z) (c : Checker) (signs : list Z) : M (bool * Slot) :=
  match todo_ with
  | slot :: todo_ =>
    let! result_1 := Checker_satisfied c (Go.uint32 slot) signs in
    if negb result_1 then Ok (false, Go.uint32 slot) else
    Checker_Solves_loop todo_ c signs
  | [] =>
    Ok (true, NoSlot)
  end.

(** Solves reports whether a model satisfies every clause of the file. If not, the second result is
    the first clause that fails, or NoSlot if [Checker.HoldsFile] is false.

    The model gives each variable a sign. One whose sign is 0, or that is past the end, has no value. *)
Definition Checker_Solves (c : Checker) (signs : list Z) : M (bool * Slot) :=
  if negb (Checker_HoldsFile c) then Ok (false, NoSlot) else
  Checker_Solves_loop (Go.below (Checker_Slots c)) c signs.

(** The exported structs. *)
Definition exported_structs :=
  (Checker,
   Kernel,
   Mapping).

(** The exported methods, of any type, that may change their receiver. *)
Definition exported_writers :=
  (Checker_Commit,
   Checker_Confirm,
   Checker_Delete,
   Checker_End,
   Checker_Feed,
   Checker_IgnoreCounts,
   Checker_Implies,
   Checker_Input,
   Checker_Lemma,
   Checker_Stage,
   Kernel_Commit,
   Kernel_Confirm,
   Kernel_Delete,
   Kernel_Implies,
   Kernel_Input,
   Kernel_Lemma,
   Kernel_Load,
   Kernel_Stage).

(** The other exported functions, if they have an operation that can fail. *)
Definition exported_fallible_readers :=
  (Checker_Derives,
   Checker_IsBarred,
   Checker_Literal,
   Checker_Size,
   Checker_Solves,
   Kernel_IsBarred,
   Kernel_Literal,
   Kernel_Size).
