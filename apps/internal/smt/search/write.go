package search

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/words"
)

// Certificate returns the text of a refutation. The skeleton's first terms are those of the formulas, and the rest are the search's.
func Certificate(skeleton *certificate.Skeleton, ownTerms int, lemmas []certificate.Lemma, proof *trim.Proof) ([]byte, error) {
	var text bytes.Buffer
	fmt.Fprintf(&text, "(%s %s)\n", certificate.Word, certificate.Version)
	w := atomWriter{skeleton, ownTerms}
	for _, t := range skeleton.Order()[ownTerms:] {
		if n := skeleton.Terms.At(t); n.Sort == term.Bool && n.Op != term.Not {
			fmt.Fprintf(&text, "(atom %s)\n", w.text(t))
		}
	}
	for _, lemma := range lemmas {
		fmt.Fprintf(&text, "(%v (%s)", lemma.Rule, words.Join(lemma.Clause, " "))
		for _, coefficient := range lemma.Coefficients {
			fmt.Fprint(&text, " ", coefficient.RatString())
		}
		for _, pair := range lemma.Merges {
			fmt.Fprintf(&text, " (%d %d)", w.Number(pair[0]), w.Number(pair[1]))
		}
		text.WriteString(")\n")
	}
	text.WriteString("(proof)\n")
	err := proof.WriteLRAT(&text, false)
	return text.Bytes(), err
}

// An atomWriter writes the search's terms, which are comparisons of the formulas' terms and of sums of their multiples.
type atomWriter struct {
	*certificate.Skeleton
	ownTerms int
}

func (w atomWriter) text(t term.Term) string {
	if w.Number(t) < w.ownTerms {
		return fmt.Sprint("@", w.Number(t))
	}
	n := w.Terms.At(t)
	var parts []string
	switch n.Op {
	case term.Constant:
		return smtlib.ValueText(w.Terms, n.Sort, n.Value)
	case term.Scale:
		parts = []string{"*", smtlib.ValueText(w.Terms, n.Sort, n.Value)}
	case term.Add:
		parts = []string{"+"}
	case term.Equal:
		parts = []string{"="}
	default:
		parts = []string{"<="}
	}
	for _, arg := range n.Args {
		parts = append(parts, w.text(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}
