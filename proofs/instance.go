package proofs

import (
	"fmt"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
)

// tooLarge refuses a size above the limit. what has a %d for the size.
func tooLarge[Size int | int64](what string, size, limit Size) error {
	if size <= limit {
		return nil
	}
	return &format.LimitError{What: "too large to export: " + fmt.Sprintf(what, size), Limit: int64(limit)}
}

// sizes measures an instance before any of its text is built.
type sizes struct {
	clauses, variable int // the formula's count of clauses, and its largest variable
	hints             int
	visits            int64 // the literals that are live at each lemma which is not RUP, summed
}

func measure(proof *trim.Proof) (sizes, error) {
	var s sizes
	live := map[format.Slot]int{} // the length of each live clause
	liveLiterals := 0
	for original, err := range proof.Formula() {
		if err != nil {
			return s, err
		}
		live[format.Slot(s.clauses)] = len(original.Clause)
		s.clauses++
		liveLiterals += len(original.Clause)
		s.variable = max(s.variable, int(dimacs.Formula{proof.Numbers(nil, original.Clause)}.Variables()))
	}
	for step, err := range proof.Steps() {
		if err != nil {
			return s, err
		}
		for _, slot := range step.Slots {
			liveLiterals -= live[slot]
			delete(live, slot)
		}
		if step.Kind == format.AddSR {
			s.visits += int64(liveLiterals)
		}
		if step.Adds() {
			live[step.Slot] = len(step.Clause)
			liveLiterals += len(step.Clause)
		}
		for range step.Cited {
			s.hints++
		}
	}
	return s, nil
}

// heading is an instance's first line, by which a reader can tell it from another.
func (s sizes) heading() string {
	return fmt.Sprintf("%s The formula's clauses: %d. Its largest variable: %d.", instanceMark, s.clauses, s.variable)
}
