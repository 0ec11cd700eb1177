# `make` checks every proof with Coq 8.16 or later, has coqchk check the compiled
# files again, and fails if a theorem rests on an axiom.
COQC ?= coqc
COQCHK ?= coqchk

# In the order of their imports. `lratify export` may add Instance.v.
PROOFS = Go Spec Flat Theorems SpecSound Code Store Assignment Follow Substitution Occurrences Storing Inputs Cases \
	Justify Threads Batch Getters KernelSound CheckerSafe Memory Grammar Tokenizer CheckerSound \
	Propagation StatedForward Decoding Refinement Main
FILES = $(PROOFS) Certify Examples ExamplesForward $(basename $(wildcard Instance.v))

# In kilobytes. Not every system lets it be set.
MEMORY ?= 8000000
CAPPED = ulimit -v $(MEMORY) 2>/dev/null;

.PHONY: check compile clean

check: compile
	@echo coqchk; $(CAPPED) $(COQCHK) -silent -o -bytecode-compiler yes -Q . Lratify $(FILES:%=Lratify.%) >coqchk.log 2>&1 || { cat coqchk.log; exit 1; }
	@test "$$(grep -c '<none>' coqchk.log)" = 4 || { cat coqchk.log; echo 'coqchk found an assumption'; exit 1; }
	@echo 'All Coq proofs hold, with no axiom.'

# The answer to Print Assumptions must be all that its file prints, as a proof
# file can make a tactic print the same words.
compile:
	@for file in $(FILES); do \
		echo "coqc $$file.v"; \
		$(CAPPED) $(COQC) -Q . Lratify $$file.v >$$file.log || { cat $$file.log; exit 1; }; \
		cat $$file.log; \
		case $$file in Main|Instance) \
			test "$$(cat $$file.log)" = 'Closed under the global context' || { echo "$$file.v rests on an assumption"; exit 1; };; \
		esac; \
	done

# By name, as the folder may hold files that are not ours.
clean:
	@for file in $(PROOFS) Certify Examples ExamplesForward Instance; do \
		rm -f $$file.vo $$file.vok $$file.vos $$file.glob .$$file.aux $$file.log; \
	done
	@rm -f coqchk.log .lia.cache .nia.cache
