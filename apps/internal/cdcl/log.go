package cdcl

import (
	"io"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/table"
)

// A Log keeps a proof in memory, so that the part which an answer needs can be cut from it.
// It suits a solver that is given clauses as it goes. The zero Log is empty.
type Log struct {
	steps [][]int32 // by id: the number of literals, the literals and the hints; nil for a clause that was given
	chunk []int32   // where the next step goes

	// numbers is scratch space, by id. Cone marks what it has found with -1, and WriteLRAT keeps the new ids there.
	numbers []int32
}

func (l *Log) add(id int64, clause []lit, hints []int64) {
	const chunkSize = 1 << 16
	size := 1 + len(clause) + len(hints)
	if cap(l.chunk) < size {
		l.chunk = make([]int32, 0, max(size, min(chunkSize, 16*len(l.steps))))
	}
	step := format.Numbers(append(l.chunk, int32(len(clause))), clause)
	for _, hint := range hints {
		step = append(step, int32(hint)) // memory runs out long before the ids do
	}
	table.Extend(&l.steps, int(id)+1)
	l.steps[id], l.chunk = step, step[size:]
}

func (*Log) delete(int64, []lit) {}

func (l *Log) step(id int64) (clause, hints []int32, isDerived bool) {
	if id >= int64(len(l.steps)) || l.steps[id] == nil {
		return nil, nil, false
	}
	step := l.steps[id]
	return step[1 : 1+step[0]], step[1+step[0]:], true
}

// A Cone is the part of a log that some clauses rest on.
type Cone struct {
	Given []int64 // the ids of the clauses that were not derived, in rising order

	log     *Log
	derived []int64 // in rising order
}

// Cone returns what some clauses rest on, with themselves. Its time does not grow with the rest of the log.
func (l *Log) Cone(ids []int64) Cone {
	c := Cone{log: l}
	var found []int64
	need := func(id int64) {
		if table.Extend(&l.numbers, int(id)+1); l.numbers[id] >= 0 {
			l.numbers[id], found = -1, append(found, id)
		}
	}
	for _, id := range ids {
		need(id)
	}
	for i := 0; i < len(found); i++ {
		_, hints, _ := l.step(found[i])
		for _, hint := range hints {
			need(int64(hint))
		}
	}
	slices.Sort(found)
	for _, id := range found {
		l.numbers[id] = 0
		if _, _, isDerived := l.step(id); isDerived {
			c.derived = append(c.derived, id)
		} else {
			c.Given = append(c.Given, id)
		}
	}
	return c
}

// Derived calls a function for each derived clause, after those that its hints name.
func (c Cone) Derived(visit func(id int64, clause, hints []int32)) {
	for _, id := range c.derived {
		clause, hints, _ := c.log.step(id)
		visit(id, clause, hints)
	}
}

// WriteLRAT writes the derived clauses in binary, and then the empty clause. The formula has so many
// clauses, and numbers[i] is that of Given[i]. The last hints are made by a function, from the new ids.
func (c Cone) WriteLRAT(w io.Writer, clauses int64, numbers []int64, last func(newID func(int64) int64) []int64) error {
	renamed := c.log.numbers
	for i, id := range c.Given {
		renamed[id] = int32(numbers[i])
	}
	out := lrat.Writer{Writer: wire.NewWriter(w, true)}
	var cited []int64
	for _, id := range c.derived {
		clause, hints, _ := c.log.step(id)
		cited = cited[:0]
		for _, hint := range hints {
			cited = append(cited, int64(renamed[hint]))
		}
		clauses++
		renamed[id] = int32(clauses)
		_ = out.Add(clauses, clause, cited) // Flush has the error
	}
	_ = out.Add(clauses+1, nil, last(func(id int64) int64 { return int64(renamed[id]) }))
	return out.Flush()
}
