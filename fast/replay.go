package fast

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/lifetime"
	"github.com/lratify/lratify/internal/spool"
)

// replay yields the justified lemmas in the proof's order: the trimmed proof.
func replay(h *history, schedule *lifetime.Schedule[id], records *spool.Log) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		var step format.Step
		var hints spool.Hints
		cursor := records.Backward()
		for schedule.Start(sink); more(); {
			record, err := cursor.Next()
			if record == nil {
				return err
			}
			lemma, record := spool.Number(record)
			h.decode(id(lemma), record, &step, &hints)
			schedule.Add(id(lemma), &step, sink)
		}
		return nil
	})
}

// decode reads a lemma into step, with the hints that a worker has recorded for it.
func (h *history) decode(lemma id, record []byte, step *format.Step, hints *spool.Hints) {
	rule, record := spool.Number(record)
	if rule == byInference {
		step.Clause, _ = h.literals(lemma, step.Clause)
		step.Number = 0
	} else {
		h.lemma(lemma, step)
	}
	if step.Kind, step.Slot, step.Witness = format.AddRUP, h.slot(lemma), step.Witness[:0]; rule >= bySR {
		step.Kind = format.AddSR
		step.Clause[0], step.Clause[rule-bySR] = step.Clause[rule-bySR], step.Clause[0]
		step.Witness, record = spool.UnpackWitness(step.Witness, record)
	}
	hints.Unpack(step, record)
}
