package fast

import (
	"encoding/binary"
	"slices"

	"github.com/lratify/lratify/internal/spool"
)

// The record of a lemma is its id, one of these rules, and packed lists.
const (
	byInference = iota // one list of hints
	byRUP              // one list of hints
	bySR               // the pivot's index is added to this; the witness, the common hints, the lemma's own, and a list for each case
)

// A finding is the hints of one lemma.
type finding struct {
	lemma    id
	record   []byte
	unmarked []slot // the hints that the worker did not know to be needed

	// cases is not in the record or among the unmarked yet, as only the coordinator knows which are needed.
	cases caseList
}

// A citer makes findings, one at a time.
type citer struct {
	finding
	history *history
	live    *liveSet
	cited   int64 // how many hints it has been given in all

	unit, reason []lit // this and hints are scratch
	hints        []slot
}

// begin starts the finding for a lemma that has just been undone.
func (c *citer) begin(lemma id) { c.lemma = lemma }

// setRule starts the lemma's record, and discards any hints so far.
func (c *citer) setRule(rule uint64) {
	c.unmarked, c.cases = c.unmarked[:0], nil
	c.record = binary.AppendUvarint(binary.AppendUvarint(c.record[:0], uint64(c.lemma)), rule)
}

// cite adds a list of hints to the record.
func (c *citer) cite(hints []slot) {
	states := c.live.states
	for _, s := range hints {
		if states[s]&isMarked == 0 {
			c.unmarked = append(c.unmarked, s)
		}
	}
	c.record, c.cited = spool.Pack(c.record, hints), c.cited+int64(len(hints))
}

// citeInference gives the hints of a clause that the recorder inferred. No search is
// needed: they are the facts that falsify the other literals of its reason, and that reason.
func (c *citer) citeInference() {
	reason := c.history.reason(c.lemma)
	c.unit, _ = c.history.literals(c.lemma, c.unit)
	c.reason, _ = c.history.literals(c.live.ids[reason], c.reason)
	c.hints = c.hints[:0]
	for _, l := range c.reason {
		if !slices.Contains(c.unit, l) {
			c.hints = append(c.hints, c.history.units[l>>1].slot)
		}
	}
	c.hints = append(c.hints, reason)
	c.setRule(byInference)
	c.cite(c.hints)
}
