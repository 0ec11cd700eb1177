package idrup

import (
	"io"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

var kinds = [256]format.Kind{
	'i': format.Input, 'l': format.Add, 'd': format.Delete, 'w': format.Weaken, 'r': format.Restore,
	'q': format.Query, 'm': format.Satisfiable, 'u': format.Unsatisfiable, '?': format.Unknown,
}

// Options say how to read a proof.
type Options struct {
	Linear bool // it is LIDRUP

	// Cubes takes each input that follows a query for a lemma. CaDiCaL adds the negation of a failed cube so.
	Cubes bool

	// Pauses asks for a step of the kind Pause after an answer, whenever the reader may have to wait for more.
	Pauses bool
}

// Read yields the steps of a proof with any number of queries. For LIDRUP it picks the kernel's slots.
func Read(s *wire.Scanner, options Options) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		lines, c := NewLines(s, options.Linear), newConverter(0, sink)
		answered := false
		if options.Pauses {
			s.BeforeRead = func() {
				if answered {
					answered = false
					sink(&format.Step{Kind: format.Pause})
				}
			}
		}
		var coreHints []uint64
		for more() {
			line, err := lines.Next()
			if err == io.EOF {
				return nil
			}
			if err != nil {
				return err
			}
			switch {
			case !options.Cubes:
			case line.Letter == 'u':
				coreHints = append(coreHints[:0], line.Codes...)
			case line.Letter == 'i' && lines.asked:
				line.Letter, line.Codes = 'l', coreHints
			}
			if c.begin(line); options.Linear {
				err = c.resolve(line)
			} else {
				sink(&c.step)
			}
			if err != nil {
				return err
			}
			answered = answered || c.step.Answers()
		}
		return nil
	})
}

// A converter turns lines into steps.
type converter struct {
	sink   format.Sink
	step   format.Step
	lemmas int64

	// These are for LIDRUP.
	ids, aside *lrat.IDs // of the active clauses, and of those that are weakened
	slots      *ahead.Allocator
	freed      []format.Slot
	refuted    bool // the proof has the empty clause, which no hint can cite, and so no lemma matters
}

// newConverter returns one for a kernel that has a formula of so many clauses.
func newConverter(clauses int, sink format.Sink) *converter {
	return &converter{sink: sink, ids: lrat.NewIDs(0), aside: lrat.NewIDs(0), slots: ahead.NewAllocator(clauses)}
}

// begin makes the step for a line, but for what its ids say.
func (c *converter) begin(line *Line) {
	step := &c.step
	step.Kind, step.Position, step.Clause, step.ID, step.Number = kinds[line.Letter], line.Position, line.Clause, 0, 0
	switch step.Hints, step.Absent = nil, step.Absent[:0]; line.Letter {
	case 'l':
		c.lemmas++
		step.Number = c.lemmas
	case 'u':
		for i, l := range step.Clause {
			step.Clause[i] = l.Not()
		}
	}
}

// resolve completes a step of LIDRUP, and gives it to the sink if the kernel has a use for it.
func (c *converter) resolve(line *Line) error {
	step, kind := &c.step, c.step.Kind
	switch kind {
	case format.Delete, format.Weaken, format.Restore:
		return c.move(line)
	case format.Add, format.Unsatisfiable:
		c.ids.Cite(step, line.Codes)
		if step.Kind = kind; kind == format.Add {
			step.Kind = format.AddRUP
		}
	}
	if kind == format.Add || kind == format.Input {
		if err := c.claim(line); err != nil {
			return err
		}
		step.Slot = c.slots.Take()
		c.ids.Bind(line.ID, step.Slot)
		wasRefuted := c.refuted
		if c.refuted = c.refuted || len(step.Clause) == 0; wasRefuted && kind == format.Add {
			return nil
		}
	}
	c.sink(step)
	return nil
}

// claim gives the step the line's id, unless a clause has that.
func (c *converter) claim(line *Line) error {
	if c.step.ID = int64(line.ID); c.ids.Find(line.ID) != format.NoSlot || c.aside.Find(line.ID) != format.NoSlot {
		return c.misstep(format.IDInUse, line.ID)
	}
	return nil
}

// move deletes, weakens or restores some clauses. One that is weakened stays in the kernel, where no hint can name it.
func (c *converter) move(line *Line) error {
	from, to, fault := c.ids, c.aside, format.NotActive
	if c.step.Kind == format.Restore {
		from, to, fault = c.aside, c.ids, format.NotWeakened
	}
	c.freed = c.freed[:0]
	for _, code := range line.Codes {
		switch slot := from.Remove(code>>1, line.Position); {
		case slot == format.NoSlot:
			return c.misstep(fault, code>>1)
		case c.step.Kind == format.Delete:
			c.freed = append(c.freed, slot)
		default:
			to.Bind(code>>1, slot)
		}
	}
	if len(c.freed) > 0 {
		c.slots.Release(c.freed)
		c.step.Kind, c.step.Slots = format.Free, c.freed
		c.sink(&c.step)
		c.step.Slots = nil
	}
	return nil
}

func (c *converter) misstep(fault format.Fault, id uint64) error {
	return &format.Misstep{Fault: fault, Step: format.Step{Position: c.step.Position, ID: int64(id), Clause: slices.Clone(c.step.Clause)}}
}
