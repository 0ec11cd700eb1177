package sample

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// A Witness is what a file has after a lemma's clause. It need not be a function.
type Witness struct {
	True  spec.Clause    // beside the pivot, which is true unless a pair maps it
	Pairs []spec.Mapping // one whose To is 0 is written as half a pair
}

func (w Witness) empty() bool { return len(w.True)+len(w.Pairs) == 0 }

func (w Witness) clone() Witness { return Witness{slices.Clone(w.True), slices.Clone(w.Pairs)} }

// domain returns both literals of each variable that the witness sets or maps.
func (w Witness) domain() set {
	s := setOf(w.True)
	for _, pair := range w.Pairs {
		s |= only(pair.From)
	}
	return s.variables()
}

// body returns the step's literals as a file has them: the clause, and then any witness.
func (s Step) body() spec.Clause {
	if len(s.Literals) == 0 || s.Witness.empty() {
		return s.Literals
	}
	pivot := s.Literals[:1]
	body := slices.Concat(s.Literals, pivot, s.Witness.True)
	if len(s.Witness.Pairs) > 0 {
		body = append(body, pivot...)
	}
	for _, pair := range s.Witness.Pairs {
		if body = append(body, pair.From); pair.To != 0 {
			body = append(body, pair.To)
		}
	}
	return body
}

// read is the reference for how a lemma's body divides. Mutating and shrinking can move the
// pivot's repeats, so the references go by this and not by what the generator meant.
func (r Rule) read(body spec.Clause) (lemma Step) {
	lemma.Literals = body
	if r == RAT || len(body) == 0 {
		return lemma
	}
	clause, rest := cutAt(body[1:], body[0])
	trues, pairs := cutAt(rest, body[0])
	lemma.Literals, lemma.Witness.True = body[:1+len(clause)], trues
	for pair := range slices.Chunk(pairs, 2) {
		pair = append(pair, 0)
		lemma.Witness.Pairs = append(lemma.Witness.Pairs, spec.Mapping{From: pair[0], To: pair[1]})
	}
	return lemma
}

// cutAt returns what comes before and after the first occurrence of a literal.
func cutAt(literals spec.Clause, l spec.Literal) (before, after spec.Clause) {
	if i := slices.Index(literals, l); i >= 0 {
		return literals[:i], literals[i+1:]
	}
	return literals, nil
}

// A substitution is what a lemma's witness means.
type substitution struct {
	trues set
	pairs []spec.Mapping
}

// substitution returns that of a lemma which is not empty.
func (s Step) substitution() substitution {
	pivot, w := only(s.Literals[0]), substitution{setOf(s.Witness.True), s.Witness.Pairs}
	if (Witness{Pairs: w.pairs}).domain()&pivot == 0 {
		w.trues |= pivot
	}
	return w
}

// isFunction reports whether every pair is whole, and no variable has two different images.
func (s substitution) isFunction() bool {
	return !s.trues.contradictory() && !slices.ContainsFunc(s.pairs, func(pair spec.Mapping) bool {
		return pair.To == 0 || s.trues.variables()&only(pair.From) != 0 || spec.Substitute(pair.From, s.pairs) != pair.To
	})
}

// image returns what becomes of a clause. The clause is a candidate if the substitution
// changes one of its literals, and makes none true.
func (s substitution) image(clause set) (image set, candidate bool) {
	moved := s.trues.negated()
	for _, pair := range s.pairs {
		if pair.From == pair.To {
			continue
		}
		moved |= only(pair.From) | only(-pair.From)
		if clause&only(pair.From) != 0 {
			image |= only(pair.To)
		}
		if clause&only(-pair.From) != 0 {
			image |= only(-pair.To)
		}
	}
	return image | clause&^moved, clause&moved != 0 && !s.satisfies(clause)
}

func (s substitution) satisfies(clause set) bool { return clause&s.trues != 0 }
