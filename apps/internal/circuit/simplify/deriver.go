package simplify

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// An ID is that of a clause in LRAT. The zero ID stands for a clause that is trivially true, and so is never written.
type ID int64

// A deriver writes a lemma with its hints, given the few clauses that it follows from. It looks at no others, so a
// lemma costs the same however large the proof is. Its literals are numbered as in the proof.
type deriver struct {
	out    lrat.Writer
	latest ID
	err    error // the first; errRefuted once the empty clause has been written

	splits []aig.Lit // if set, the literals on which to split
	budget int       // how many more literals and premises may be looked at

	premises    []premise
	lits        []aig.Lit // of all the premises
	occurrences []link    // in step with lits
	newest      []int32   // by literal: 1 + its last place in lits, or 0

	isTrue     []bool // by literal
	needed     []bool // by variable: the conflict rests on it
	trail      []assignment
	propagated int // how much of the trail the premises' counts allow for

	lemma          []aig.Lit
	numbers        []int32
	hints, caseIDs []int64
}

// newDeriver returns one that writes binary LRAT, over the variables below the given number.
func newDeriver(w io.Writer, variables int) deriver {
	return deriver{
		out: lrat.Writer{Writer: wire.NewWriter(w, true)}, budget: math.MaxInt,
		newest: make([]int32, 2*variables), isTrue: make([]bool, 2*variables), needed: make([]bool, variables),
	}
}

var errRefuted = errors.New("the proof is complete")

type premise struct {
	id         ID
	start, end int32 // in lits
	open       int32 // how many of those are not known to be false
	justifies  bool  // it says that a gate, its first literal, is true if its operands are
}

// A link leads from a place in lits to its premise, and to the same literal's place before, as newest does.
type link struct{ premise, earlier int32 }

type assignment struct {
	lit    aig.Lit
	reason int32 // a premise, or none
}

const none = -1

// cite adds a premise for the next lemma.
func (d *deriver) cite(id ID, justifies bool, clause ...aig.Lit) {
	if id == 0 {
		return
	}
	p := premise{id: id, start: int32(len(d.lits)), justifies: justifies}
	for _, l := range clause {
		if l == aig.False || d.newest[l] > p.start {
			continue
		}
		d.lits, d.occurrences = append(d.lits, l), append(d.occurrences, link{int32(len(d.premises)), d.newest[l]})
		if d.newest[l] = int32(len(d.lits)); !d.isTrue[l.Not()] {
			p.open++
		}
	}
	p.end = int32(len(d.lits))
	d.premises = append(d.premises, p)
}

// citeDefinition cites a gate's three clauses, which come in the order of an [aig.Encoder].
func (d *deriver) citeDefinition(first ID, gate, a, b aig.Lit) {
	d.cite(first, false, gate.Not(), a)
	d.cite(first+1, false, gate.Not(), b)
	d.cite(first+2, true, gate, a.Not(), b.Not())
}

func (d *deriver) clause(premise int32) []aig.Lit {
	return d.lits[d.premises[premise].start:d.premises[premise].end]
}

// derive writes a clause that the premises imply, and forgets them. Where unit propagation is not enough, it splits,
// and writes a lemma for each case.
func (d *deriver) derive(clause ...aig.Lit) ID {
	defer d.forget()
	if d.err != nil {
		return 0
	}
	for _, l := range clause {
		if l == aig.True || d.isTrue[l] {
			return 0
		}
		if l != aig.False && !d.isTrue[l.Not()] {
			d.assign(l.Not(), none)
		}
	}
	assumed := len(d.trail)
	for fresh := 0; ; {
		conflict := d.propagate(fresh)
		if d.budget < 0 {
			d.err = errors.New("a lemma takes too much work")
			return 0
		}
		if fresh = len(d.premises); conflict == none {
			if !d.split() {
				d.err = errors.New("a lemma does not follow from the clauses that it cites")
				return 0
			}
			continue
		}
		if last := d.analyse(conflict); last >= assumed {
			d.backtrack(last)
			d.caseIDs = append(d.caseIDs, int64(d.write()))
			d.cite(d.latest, false, d.lemma...)
			continue
		}
		d.lemma = d.lemma[:0]
		for _, a := range d.trail[:assumed] {
			d.lemma = append(d.lemma, a.lit.Not())
		}
		return d.write()
	}
}

func (d *deriver) assign(l aig.Lit, reason int32) {
	d.isTrue[l], d.trail = true, append(d.trail, assignment{l, reason})
}

// propagate looks at the premises from fresh on, and then at the rest of the trail. It returns a false premise, or none.
func (d *deriver) propagate(fresh int) (conflict int32) {
	conflict = none
	visit := func(premise int32) {
		if conflict != none || d.premises[premise].open > 1 {
			return
		}
		for _, l := range d.clause(premise) {
			if !d.isTrue[l.Not()] {
				if !d.isTrue[l] {
					d.assign(l, premise)
				}
				return
			}
		}
		conflict = premise
	}
	for ; fresh < len(d.premises); fresh++ {
		visit(int32(fresh))
	}
	for ; conflict == none && d.propagated < len(d.trail); d.propagated++ {
		for place := d.newest[d.trail[d.propagated].lit.Not()]; place > 0; place = d.occurrences[place-1].earlier {
			premise := d.occurrences[place-1].premise
			d.premises[premise].open--
			d.budget--
			visit(premise)
		}
	}
	return conflict
}

// split assigns the next of the splits. Failing that, it finds the first false gate that has no false operand,
// and makes one false. If there is no such gate, the assignment is a counterexample to the lemma.
func (d *deriver) split() bool {
	for _, l := range d.splits {
		if !d.isTrue[l] && !d.isTrue[l.Not()] {
			d.assign(l, none)
			return true
		}
	}
	for i, p := range d.premises {
		if c := d.clause(int32(i)); p.justifies && p.open == 2 && len(c) == 3 && d.isTrue[c[0].Not()] && !d.isTrue[c[1]] && !d.isTrue[c[2]] {
			d.assign(c[1], none)
			return true
		}
	}
	return false
}

// analyse sets the lemma to the negations of the assumptions and splits that a conflict rests on, with
// its hints. It returns the place on the trail of the last of those, or none.
func (d *deriver) analyse(conflict int32) (last int) {
	d.lemma, d.hints, last = d.lemma[:0], d.hints[:0], none
	need := func(premise int32) {
		d.hints = append(d.hints, int64(d.premises[premise].id))
		for _, l := range d.clause(premise) {
			d.needed[l.Node()] = true
		}
	}
	need(conflict)
	d.budget -= len(d.trail)
	for i, a := range slices.Backward(d.trail) {
		switch {
		case !d.needed[a.lit.Node()]:
		case a.reason == none:
			d.lemma, last = append(d.lemma, a.lit.Not()), max(last, i)
		default:
			need(a.reason)
		}
		d.needed[a.lit.Node()] = false
	}
	slices.Reverse(d.hints)
	return last
}

func (d *deriver) backtrack(size int) {
	for ; d.propagated > size; d.propagated-- {
		for place := d.newest[d.trail[d.propagated-1].lit.Not()]; place > 0; place = d.occurrences[place-1].earlier {
			d.premises[d.occurrences[place-1].premise].open++
		}
	}
	for _, a := range d.trail[size:] {
		d.isTrue[a.lit] = false
	}
	d.trail = d.trail[:size]
}

// forget drops the premises, and deletes the lemmas of the cases.
func (d *deriver) forget() {
	d.propagated = 0 // the counts are not wanted
	d.backtrack(0)
	for _, l := range d.lits {
		d.newest[l] = 0
	}
	d.remove(d.caseIDs...)
	d.premises, d.lits, d.occurrences, d.caseIDs = d.premises[:0], d.lits[:0], d.occurrences[:0], d.caseIDs[:0]
}

// write writes the lemma with its hints.
func (d *deriver) write() ID {
	d.latest++
	d.numbers = d.numbers[:0]
	for _, l := range d.lemma {
		d.numbers = append(d.numbers, l.Number())
	}
	if d.err = cmp.Or(d.err, d.out.Add(int64(d.latest), d.numbers, d.hints)); d.err == nil && len(d.lemma) == 0 {
		d.err = errRefuted
	}
	return d.latest
}

func (d *deriver) remove(ids ...int64) {
	if d.err == nil {
		d.err = d.out.Delete(int64(d.latest), ids)
	}
}
