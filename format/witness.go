package format

import (
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

// A Mapping sends a literal to another, or to [True].
type Mapping = flat.Mapping

// The constants. They are each other's negation, and are in no clause.
const (
	True  = flat.True
	False = flat.False
)

// A Witness is the substitution by which a lemma that is not RUP is redundant. It maps no
// variable twice, and never to False. That of a RAT lemma makes its pivot true.
//
// It endangers a literal if it sends that neither to itself nor to True. A clause with such a
// literal is a candidate: any other implies its own image, and so needs no check.
type Witness []Mapping

// Renames reports whether the witness sends a literal to a literal, which PR does not allow.
func (w Witness) Renames() bool {
	return slices.ContainsFunc(w, func(m Mapping) bool { return m.To != True })
}

// Endangered yields the literals that the witness endangers.
func (w Witness) Endangered(yield func(Lit) bool) {
	for _, m := range w {
		if m.From != m.To && (!yield(m.From.Not()) || m.To != True && !yield(m.From)) {
			return
		}
	}
}

// Renumber appends the witness to another, with each of its literals replaced.
func (w Witness) Renumber(to Witness, replace func(Lit) Lit) Witness {
	for _, m := range w {
		if m.From = replace(m.From); m.To != True {
			m.To = replace(m.To)
		}
		to = append(to, m)
	}
	return to
}

// Variables returns the largest variable of the witness, or 0.
func (w Witness) Variables() (largest int) {
	for _, m := range w {
		largest = max(largest, int(m.From>>1), int(m.To>>1))
	}
	return largest
}

// SecondPivot returns the index at which a line repeats its first literal, or 0 if it does not. A witness begins there.
func SecondPivot[L ~int32](line []L) int {
	if len(line) == 0 {
		return 0
	}
	return 1 + slices.Index(line[1:], line[0])
}

// Spell appends a lemma and its witness as a proof writes them: the clause, its first literal again
// and the other true ones, and then the first literal once more and any pairs.
func Spell(line, clause []Lit, witness Witness) []Lit {
	if len(witness) == 0 || len(clause) == 0 {
		return append(line, clause...)
	}
	pivot, pivotIsTrue := witness.pivot(clause)
	line = append(line, pivot)
	for _, l := range clause {
		if l != pivot {
			line = append(line, l)
		}
	}
	line = append(line, pivot)
	for _, m := range witness {
		if m.To == True && m.From != pivot {
			line = append(line, m.From)
		}
	}
	if pivotIsTrue && !witness.Renames() {
		return line
	}
	line = append(line, pivot)
	if !slices.ContainsFunc(witness, func(m Mapping) bool { return m.From>>1 == pivot>>1 }) {
		line = append(line, pivot, pivot)
	}
	for _, m := range witness {
		if m.To != True {
			line = append(line, m.From, m.To)
		}
	}
	return line
}

// pivot chooses the literal to write first, and reports whether the witness makes it true. That literal
// is read as true unless a pair maps it, so it should be a true one, and cannot be a false one.
func (w Witness) pivot(clause []Lit) (_ Lit, isTrue bool) {
	if slices.Contains(w, Mapping{From: clause[0], To: True}) {
		return clause[0], true
	}
	trues := map[Lit]bool{}
	for _, m := range w {
		if m.To == True {
			trues[m.From] = true
		}
	}
	if i := slices.IndexFunc(clause, func(l Lit) bool { return trues[l] }); i >= 0 {
		return clause[i], true
	}
	return clause[max(0, slices.IndexFunc(clause, func(l Lit) bool { return !trues[l.Not()] }))], false
}

// A Substitution is a witness as a table. The zero Substitution changes nothing.
type Substitution struct {
	witness Witness
	changes []Lit // by literal: its image, XOR itself
}

// Set makes it a lemma's witness or, if that is empty, the one that makes the pivot true.
func (s *Substitution) Set(witness Witness, pivot Lit) {
	for _, m := range s.witness {
		s.changes[m.From], s.changes[m.From.Not()] = 0, 0
	}
	if s.witness = append(s.witness[:0], witness...); len(witness) == 0 {
		s.witness = append(s.witness, Mapping{From: pivot, To: True})
	}
	for _, m := range s.witness {
		table.Extend(&s.changes, int(m.From|1)+1)
		s.changes[m.From], s.changes[m.From.Not()] = m.From^m.To, m.From^m.To
	}
}

// Witness returns what Set has put in the table. It is valid until the next Set.
func (s *Substitution) Witness() Witness { return s.witness }

// Of returns the image of a literal, which may be a constant.
func (s *Substitution) Of(l Lit) Lit {
	if int(l) < len(s.changes) {
		return l ^ s.changes[l]
	}
	return l
}

// Endangers reports whether a literal's image is neither itself nor True.
func (s *Substitution) Endangers(l Lit) bool {
	image := s.Of(l)
	return image != l && image != True
}

// Image appends the image of a clause, without the literals that become false.
// If one becomes true it returns satisfied, and what it has appended means nothing.
func (s *Substitution) Image(image, clause []Lit) (_ []Lit, satisfied bool) {
	for _, l := range clause {
		switch l = s.Of(l); l {
		case True:
			return image, true
		case False:
		default:
			image = append(image, l)
		}
	}
	return image, false
}
