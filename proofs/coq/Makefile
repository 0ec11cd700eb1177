# `make` checks every proof with Coq 8.16 or later, has coqchk check the compiled
# files again, and fails if a theorem rests on an axiom.
#
# It takes every .v file in this folder, in the order that coqdep finds. For work on the proofs:
#
#     make compile     compiles what has changed, and what depends on that
#     make Store.vo    does so as far as one file
#     make Store.vok   checks one file's proofs, and skips those of its imports
COQC ?= coqc
COQCHK ?= coqchk
COQDEP ?= coqdep
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

FILES = $(filter-out SameFile,$(basename $(wildcard *.v)))

# In kilobytes, for each process. Not every system lets it be set.
MEMORY ?= 8000000
CAPPED = ulimit -v $(MEMORY) 2>/dev/null;
FLAGS = -noglob -Q . Lratify

.PHONY: check compile coqchk same-file clean
.DELETE_ON_ERROR:

# It starts afresh, as nothing ties a compiled file to its source but a date.
check: clean
	@$(MAKE) --no-print-directory -j$(JOBS) coqchk

compile: $(FILES:=.vo)

coqchk: compile
	@echo coqchk; $(CAPPED) $(COQCHK) -silent -o -bytecode-compiler yes -Q . Lratify $(FILES:%=Lratify.%) >coqchk.log 2>&1 || { cat coqchk.log; exit 1; }
	@test "$$(grep -c '<none>' coqchk.log)" = 4 || { cat coqchk.log; echo 'coqchk found an assumption'; exit 1; }
	@echo 'All Coq proofs hold, with no axiom.'

# The answer to Print Assumptions must be all that its file prints, as a proof
# file can make a tactic print the same words.
%.vo: %.v
	@echo "coqc $<"; $(CAPPED) $(COQC) $(FLAGS) $< >$*.log || { cat $*.log; exit 1; }
	@cat $*.log; case $* in Main|Instance|SameFile) \
		test "$$(cat $*.log)" = 'Closed under the global context' || { echo "$< rests on an assumption"; exit 1; };; \
	esac

# Statements alone take so little time that much of it would go to clearing Coq's usual minor heap.
%.vos: %.v
	@$(CAPPED) OCAMLRUNPARAM=s=4M,o=400,h=32M $(COQC) -vos $(FLAGS) $<

%.vok: %.v
	@$(CAPPED) $(COQC) -vok $(FLAGS) $<

# `make same-file <formula.cnf` states the instance's theorem anew, of the bytes on
# standard input, and has Coq prove that from Instance.v. The bytes go sixteen to a term,
# which Coq reads faster, and a thousand terms to a definition, which its stack can hold.
same-file: Instance.vo
	@{ echo 'From Coq Require Import Strings.Byte.'; \
	echo 'From Lratify Require Import Go Theorems.'; \
	echo 'Inductive row := One (a : byte) | Sixteen (a b c d e f g h i j k l m n o p : byte).'; \
	echo 'Definition bytes_of row := match row with One a => [a]'; \
	echo '  | Sixteen a b c d e f g h i j k l m n o p => [a; b; c; d; e; f; g; h; i; j; k; l; m; n; o; p] end.'; \
	od -An -v -tx1 | awk 'BEGIN { print "Definition rows0 : list row :=" } \
		NF == 16 { gsub(/ +/, " x"); sub(/ x$$/, ""); print "Sixteen" $$0 " ::" } \
		NF < 16 { for (i = 1; i <= NF; i++) print "One x" $$i " ::" } \
		NR % 1000 == 0 { print "[]. Definition rows" ++n " : list row :=" } \
		END { print "[]. Definition rows := concat [rows0"; for (i = 1; i <= n; i++) print "; rows" i; print "]." }'; \
	echo 'Definition file : list Z := map (fun b => Z.of_N (Byte.to_N b)) (flat_map bytes_of rows).'; \
	echo 'Definition Claim := exists variables clauses f, dimacs file variables clauses f /\ ~ exists_solution f.'; \
	echo 'From Lratify Require Instance.'; \
	echo 'Theorem claim : Lratify.SameFile.Claim.'; \
	echo 'Proof. refine (CertifyFile.same_file _ file Instance.formula_is_unsatisfiable _).'; \
	echo 'vm_compute. reflexivity || fail "Instance.v holds another file". Qed.'; \
	echo 'Print Assumptions claim.'; } >SameFile.v
	@rm -f SameFile.vo; $(MAKE) --no-print-directory SameFile.vo
	@echo 'These bytes are a DIMACS formula that has no solution.'

# coqdep is not given the instance, in which it could take a formula's comments for Coq.
Instance.vo: CertifyFile.vo
imports.mk: $(addsuffix .v,$(filter-out Instance SameFile,$(basename $(wildcard *.v))))
	@$(COQDEP) -vos -Q . Lratify $^ >$@

ifneq ($(filter-out check clean,$(MAKECMDGOALS)),)
include imports.mk
endif

# By name, as the folder may hold files that are not ours.
clean:
	@for file in $(FILES) Instance SameFile; do \
		rm -f $$file.vo $$file.vok $$file.vos $$file.glob .$$file.aux $$file.log; \
	done
	@rm -f SameFile.v imports.mk coqchk.log .lia.cache .nia.cache
