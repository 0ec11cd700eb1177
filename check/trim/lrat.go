package trim

import (
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// WriteLRAT writes an LRAT proof of the whole formula, in the plainest form, for
// the sake of other checkers: ids and new variables are numbered with no gaps,
// no hint repeats a literal, and every RAT candidate has its hints.
func (p *Proof) WriteLRAT(w io.Writer, binary bool) error {
	l := &lratWriter{proof: p, out: wire.NewWriter(w, binary), ids: make([]ID, len(p.lastUse)), latest: p.size}
	if err := l.start(p); err != nil {
		return err
	}
	for lemma, err := range p.Lemmas() {
		if err != nil {
			return err
		}
		l.list = l.list[:0]
		l.cite(lemma.Hints)
		for _, hints := range lemma.Cases {
			l.cite(hints)
			l.list[len(l.list)-len(hints)] *= -1
		}
		if err := l.add(lemma.ID, lemma.Clause); err != nil {
			return err
		}
		if len(lemma.Clause) > 0 {
			if err := l.delete(lemma.Expired); err != nil {
				return err
			}
		}
	}
	return l.out.Flush()
}

type lratWriter struct {
	proof    *Proof
	out      *wire.Writer
	ids      []ID // by ID: what the file calls the clause
	latest   ID
	list     []int64
	literals []int32
}

// start deletes the clauses outside the core, and those in it that repeat a
// literal, once they have copies that do not.
func (l *lratWriter) start(p *Proof) error {
	var dropped []int64
	var set []format.Lit
	for original, err := range p.Formula() {
		if err != nil {
			return err
		}
		l.ids[original.ID] = original.ID
		if !original.Needed {
			dropped = append(dropped, int64(original.ID))
		} else if set = withoutRepeats(set, original.Clause); len(set) < len(original.Clause) {
			dropped, l.list = append(dropped, int64(original.ID)), append(l.list[:0], int64(original.ID))
			if err := l.add(original.ID, set); err != nil {
				return err
			}
		}
	}
	return lrat.Delete(l.out, int64(l.latest), dropped)
}

func (l *lratWriter) cite(clauses []ID) {
	for _, id := range clauses {
		l.list = append(l.list, int64(l.ids[id]))
	}
}

// add writes a clause, with the list for its hints.
func (l *lratWriter) add(id ID, clause []format.Lit) error {
	l.latest++
	l.ids[id], l.literals = l.latest, l.proof.Numbers(l.literals[:0], clause)
	return lrat.Add(l.out, int64(l.latest), l.literals, l.list)
}

func (l *lratWriter) delete(clauses []ID) error {
	l.list = l.list[:0]
	l.cite(clauses)
	return lrat.Delete(l.out, int64(l.latest), l.list)
}
