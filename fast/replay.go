package fast

import (
	"cmp"
	"math"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// A worker's record of a lemma is its id, one of these rules, and packed lists.
const (
	byInference = iota // one list of hints
	byRUP              // one list of hints
	byRAT              // plus the pivot's index; a list for each case
)

const noID id = math.MaxUint32

// lifetimes says when the trimmed proof deletes each clause: right after its
// last use. The lists of clauses that go together are linked through next.
type lifetimes struct {
	first []id // by lemma, less the formula's size: a clause that it is the last to use
	next  []id // by id
	used  []bool
}

func newLifetimes(c *crew) *lifetimes {
	h := c.history
	t := &lifetimes{first: slices.Repeat([]id{noID}, int(h.goal)+1-h.formula), next: make([]id, h.goal), used: make([]bool, h.goal)}
	lastUse := t.next // each entry is read before it is overwritten
	for i := range c.posts {
		cursor := markCursor{page: c.posts[i].marks.first}
		for m, ok := cursor.next(0); ok; m, ok = cursor.next(0) {
			lastUse[m.clause], t.used[m.clause] = max(lastUse[m.clause], m.by), true
		}
	}
	for clause, by := range slices.Backward(lastUse) {
		if t.used[clause] {
			head := &t.first[int(by)-h.formula]
			t.next[clause], *head = *head, id(clause)
		}
	}
	return t
}

// A source is one worker's records, from the earliest lemma on, with the next taken out.
type source struct {
	*spool.Cursor
	lemma  id // noID once there is none
	record []byte
}

func (s *source) advance() error {
	record, err := s.Next()
	s.lemma = noID
	if record != nil {
		var lemma uint64
		lemma, s.record = spool.Number(record)
		s.lemma = id(lemma)
	}
	return err
}

// replay yields the justified lemmas in the proof's order: the trimmed proof.
func replay(h *history, lives *lifetimes, logs []*spool.Log, yield func(*format.Hinted, error) bool) error {
	sources := make([]source, len(logs))
	for i := range sources {
		sources[i].Cursor = logs[i].Backward()
		if err := sources[i].advance(); err != nil {
			return err
		}
	}
	d := decoder{history: h}
	for clause, used := range lives.used[:h.formula] {
		if !used {
			d.out.Deleted = append(d.out.Deleted, slot(clause))
		}
	}
	for {
		s := &sources[0]
		for i := range sources {
			if sources[i].lemma < s.lemma {
				s = &sources[i]
			}
		}
		if s.lemma == noID || !yield(d.decode(s.lemma, s.record), nil) {
			return nil
		}
		d.out.Deleted = d.out.Deleted[:0]
		for clause := lives.first[int(s.lemma)-h.formula]; clause != noID; clause = lives.next[clause] {
			d.out.Deleted = append(d.out.Deleted, h.slot(clause))
		}
		if err := s.advance(); err != nil {
			return err
		}
	}
}

// A decoder turns records into hinted steps.
type decoder struct {
	history *history
	step    format.Step
	slots   []slot
	out     format.Hinted
}

func (d *decoder) decode(lemma id, record []byte) *format.Hinted {
	out := &d.out
	rule, record := spool.Number(record)
	if rule == byInference {
		d.step.Clause, _ = d.history.inference(lemma, d.step.Clause)
		d.step.Number = 0
	} else {
		d.history.lemma(lemma, &d.step)
	}
	out.Position, out.Number, out.Clause = d.step.Position, d.step.Number, d.step.Clause
	out.Slot, out.RAT, out.Hints, out.Cases = d.history.slot(lemma), rule >= byRAT, nil, out.Cases[:0]
	if !out.RAT {
		d.slots, _ = spool.Unpack(d.slots[:0], record)
		out.Hints = d.slots
		return out
	}
	out.Clause[0], out.Clause[rule-byRAT] = out.Clause[rule-byRAT], out.Clause[0]
	for d.slots = d.slots[:0]; len(record) > 0; {
		start := len(d.slots)
		d.slots, record = spool.Unpack(d.slots, record)
		out.Cases = append(out.Cases, d.slots[start:])
	}
	slices.SortFunc(out.Cases, func(a, b []slot) int { return cmp.Compare(a[0], b[0]) })
	return out
}
