# `make` certifies every book, and instance.lisp too if it is here. Each book's
# output goes to BOOK.log.
#
# No system books are used, but ACL2 will not start unless their directory
# exists. On Debian without the package acl2-books, an empty one will do:
#
#     sudo mkdir -p /usr/share/acl2-8.5dfsg/books

ACL2 ?= acl2

# In order: a book includes only earlier ones.
BOOKS = go spec soundness completeness theorems examples

# No book may skip a proof, add an axiom or use a trust tag, and no
# customization file may change ACL2 before it starts.
STRICT = :skip-proofs-okp nil :defaxioms-okp nil :ttags nil
export ACL2_CUSTOMIZATION = NONE

.PHONY: all clean

# ACL2 exits with 0 even when a proof fails, and leaves an old certificate in
# place, so success means that a new certificate appears. Its input ends with
# (good-bye) and its output goes to a file, because Debian's build prints errors
# for ever if either is closed. The nil skips compiling, which takes longer
# than the proofs do and needs a C compiler.
all: clean
	@for book in $(BOOKS) $$(test -f instance.lisp && echo instance); do \
		printf '(certify-book "%s" 0 nil $(STRICT))\n(good-bye)\n' $$book | $(ACL2) >$$book.log 2>&1; \
		if test ! -f $$book.cert; then \
			tail -n 40 $$book.log; \
			echo; echo "$$book.lisp failed: see $$book.log"; \
			exit 1; \
		fi; \
		echo "$$book.lisp certified"; \
	done

clean:
	@for book in $(BOOKS) instance; do \
		rm -f $$book.cert $$book.cert.temp $$book.port $$book.log; \
	done
