// Package trace reads TraceCheck resolution proofs, compact or extended, and
// puts their clauses and antecedents in the order that the kernel takes.
package trace

import (
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/index"
)

// Read yields every derived clause of a trace, each after its antecedents, with the
// first empty one last. A line may cite later ones, so it reads the whole file first.
// A line with no antecedents that is not in the formula gives a [*format.Foreign].
func Read(s *wire.Scanner, formula format.Formula) format.Steps { return read(s, formula, true) }

// ReadNeeded is Read, for only the clauses that the empty one rests on.
func ReadNeeded(s *wire.Scanner, formula format.Formula) format.Steps { return read(s, formula, false) }

func read(s *wire.Scanner, formula format.Formula, every bool) format.Steps {
	originals := index.Of(formula)
	return format.Stream(func(sink format.Sink, more func() bool) error {
		g, err := readGraph(s, originals)
		if err != nil {
			return err
		}
		return (&walk{graph: g, sink: sink, more: more, free: format.Slot(formula.Size)}).run(every)
	})
}

// A graph is a whole file.
type graph struct {
	nodes []node
	index map[int64]int // by id
}

// A node is a line. One with no antecedents is a clause of the formula.
type node struct {
	position    format.Position
	id          int64
	clause      []format.Lit
	compact     bool // the line has "*", and the clause is yet to be worked out
	antecedents []int64

	visit visit
	slot  format.Slot
}

func (n *node) step() format.Step {
	return format.Step{Position: n.position, ID: n.id, Slot: n.slot, Clause: n.clause}
}

func readGraph(s *wire.Scanner, formula *index.Index) (*graph, error) {
	t := &graph{index: map[int64]int{}}
	for {
		if _, err := s.Start(); err == io.EOF {
			return t, nil
		} else if err != nil {
			return nil, err
		}
		n, err := readNode(s)
		if err != nil {
			return nil, err
		}
		if earlier, taken := t.index[n.id]; taken {
			return nil, s.Fail(n.position, fmt.Errorf("line %d has the id %d already", t.nodes[earlier].position.Line, n.id))
		}
		if len(n.antecedents) == 0 {
			if n.visit, n.slot = done, formula.Find(n.clause); n.slot == format.NoSlot {
				return nil, &format.Foreign{Step: n.step()}
			}
		}
		t.index[n.id], t.nodes = len(t.nodes), append(t.nodes, n)
	}
}

func readNode(s *wire.Scanner) (node, error) {
	n := node{position: s.Position()}
	code, err := s.Number()
	if err != nil {
		return n, err
	}
	if n.id = int64(code >> 1); code == 0 || code&1 == 1 {
		return n, s.Fail(n.position, errors.New("a TraceCheck line opens with its id, which is positive"))
	}
	if b, _ := s.Peek(); b == '*' {
		s.Skip()
		n.compact = true
	} else if n.clause, err = s.Clause(nil); err != nil {
		return n, err
	}
	codes, err := s.List()
	if err != nil {
		return n, err
	}
	if n.compact && len(codes) == 0 {
		return n, s.Fail(n.position, errors.New(`a clause that is given as "*" needs antecedents`))
	}
	n.antecedents = make([]int64, len(codes))
	for i, code := range codes {
		if n.antecedents[i] = int64(code >> 1); code&1 == 1 {
			return n, s.Fail(n.position, fmt.Errorf("the antecedent -%d is negative; a trace has no RAT steps", code>>1))
		}
	}
	return n, nil
}
