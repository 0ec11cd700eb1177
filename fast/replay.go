package fast

import (
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/lifetime"
	"github.com/lratify/lratify/internal/spool"
)

// A worker's record of a lemma is its id, one of these rules, and packed lists.
const (
	byInference = iota // one list of hints
	byRUP              // one list of hints
	byRAT              // the pivot's index is added to this; an empty list of hints, and a list for each case
)

const noID id = math.MaxUint32

// lastUses returns, by clause, the last lemma that has marked it, or 0.
func (s *shared) lastUses() []id {
	lastUse := make([]id, s.history.goal+1)
	for i := range s.statuses {
		cursor := markCursor{page: s.statuses[i].marks.first}
		for m, ok := cursor.next(0); ok; m, ok = cursor.next(0) {
			lastUse[m.clause] = max(lastUse[m.clause], m.by)
		}
	}
	return lastUse
}

// A source reads one worker's records, from the earliest lemma on. It holds the
// next record, so that replay can merge the sources in order.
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
func replay(h *history, schedule *lifetime.Schedule[id], logs []*spool.Log) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		sources := make([]source, len(logs))
		for i := range sources {
			sources[i].Cursor = logs[i].Backward()
			if err := sources[i].advance(); err != nil {
				return err
			}
		}
		var step format.Step
		var hints spool.Hints
		for schedule.Start(sink); more(); {
			s := &sources[0]
			for i := range sources {
				if sources[i].lemma < s.lemma {
					s = &sources[i]
				}
			}
			if s.lemma == noID {
				break
			}
			h.decode(s.lemma, s.record, &step, &hints)
			schedule.Add(s.lemma, &step, sink)
			if err := s.advance(); err != nil {
				return err
			}
		}
		return nil
	})
}

// decode reads a lemma into step, with the hints that a worker has recorded for it.
func (h *history) decode(lemma id, record []byte, step *format.Step, hints *spool.Hints) {
	rule, record := spool.Number(record)
	if rule == byInference {
		step.Clause, _ = h.inference(lemma, step.Clause)
		step.Number = 0
	} else {
		h.lemma(lemma, step)
	}
	step.Kind, step.Slot = format.AddRUP, h.slot(lemma)
	if hints.Unpack(step, record); rule >= byRAT {
		step.Kind = format.AddRAT
		step.Clause[0], step.Clause[rule-byRAT] = step.Clause[rule-byRAT], step.Clause[0]
	}
}
