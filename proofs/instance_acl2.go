package proofs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/words"
)

// ACL2 runs spec over lists, in time that grows with the square of these sizes, or
// worse. At the limits that takes many minutes.
const (
	MaxACL2Clauses  = 5_000
	MaxACL2Lemmas   = 3_000
	acl2Interpreted = 200 // clauses and lemmas; more is worth compiling spec, which needs gcc
)

// split returns the literals that a witness makes true, and the source and target of each other mapping.
func split(witness format.Witness) (trues, pairs []format.Lit) {
	for _, m := range witness {
		if m.To == format.True {
			trues = append(trues, m.From)
		} else {
			pairs = append(pairs, m.From, m.To)
		}
	}
	return trues, pairs
}

func acl2Pairs(literals []int32) string {
	var pairs []string
	for pair := range slices.Chunk(literals, 2) {
		pairs = append(pairs, acl2List(pair))
	}
	return "(" + strings.Join(pairs, " ") + ")"
}

func acl2List(literals []int32) string { return "(" + words.Join(literals, " ") + ")" }

// acl2Step writes a spec.Step as the list of its fields. ACL2 reads one that is left off the end as empty.
func acl2Step(proof *trim.Proof, step *format.Step) string {
	clause := acl2List(proof.Export(step.Clause))
	switch {
	case !step.Adds():
		return fmt.Sprintf("(t %s)", clause)
	case len(step.Witness) == 0:
		return fmt.Sprintf("(nil %s)", clause)
	}
	trues, pairs := split(step.Witness)
	return fmt.Sprintf("(nil %s (%s %s))", clause, acl2List(proof.Export(trues)), acl2Pairs(proof.Export(pairs)))
}

func acl2Instance(proof *trim.Proof) ([]byte, error) {
	s, err := measure(proof)
	if err := cmp.Or(err,
		tooLarge("%d needed lemmas", proof.Size, MaxACL2Lemmas),
		tooLarge("%d clauses", s.clauses, MaxACL2Clauses)); err != nil {
		return nil, err
	}
	var clauses, steps []string
	for original, err := range proof.Formula() {
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, acl2List(proof.Export(original.Clause)))
	}
	for step, err := range proof.DRAT() {
		if err != nil {
			return nil, err
		}
		steps = append(steps, acl2Step(proof, step))
	}
	compile := ""
	if len(clauses)+proof.Size > acl2Interpreted {
		compile = "(comp t)\n"
	}
	return fmt.Appendf(nil, `; %s

(in-package "ACL2")
(include-book "theorems")
%s
(defconst *formula*
  '(%s))

; A step is whether it deletes, its clause, and any witness: the literals that
; it makes true, and the pairs that it maps.
(defconst *proof*
  '(%s))

(defthm formula-is-unsatisfiable
  (not (exists-solution *formula*))
  :hints (("Goal" :use (:instance main-theorem (f *formula*) (r *proof*))))
  :rule-classes nil)
`, s.heading(), compile, strings.Join(clauses, "\n    "), strings.Join(steps, "\n    ")), nil
}
