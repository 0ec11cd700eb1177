package campaign

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/spec"
)

// A Tally counts the cases that reached each rule and each kind of rejection.
type Tally map[string]int64

// Cases is what every tally counts.
const Cases = "cases"

func (t Tally) note(format check.Format, a answer) {
	name := format.Title()
	if a.Stats.RATLemmas > 0 {
		t[name+" with a valid RAT step"]++
	}
	if a.Stats.WitnessLemmas > 0 {
		t[name+" with a valid step that needs its witness"]++
	}
	switch {
	case a.err == nil:
		t[name+" accepted"]++
	case a.rejection == nil:
		t[name+" rejected: malformed witness"]++
	default:
		t[name+" rejected: "+a.rejection.Cause.String()]++
	}
}

// noteRules counts what the proof's steps are made of.
func (t *trial) noteRules() {
	formula, proof := t.Lists()
	known := slices.Concat(formula...)
	rules := Tally{} // each counts once for a case
	for i, step := range proof {
		next := spec.Apply(formula, step)
		distinct := len(spec.Remaining(step.Clause, nil))
		for rule, reached := range map[string]bool{
			"a deletion":                     step.Delete && len(next) < len(formula),
			"a deletion of a unit":           step.Delete && len(next) < len(formula) && distinct == 1,
			"a deletion of an absent clause": step.Delete && len(next) == len(formula),
			"a repeated literal":             distinct < len(step.Clause),
			"a tautology":                    !spec.Consistent(spec.Assignment(step.Clause)),
			"a new variable":                 len(step.Clause) > 0 && !slices.Contains(known, step.Clause[0]) && !slices.Contains(known, -step.Clause[0]),
			"RAT candidates":                 len(t.Steps[i].Hints) > 0 && slices.Min(t.Steps[i].Hints) < 0,
			"a witness that maps a literal":  len(step.Witness.Mappings) > 0,
			"a deletion by a whole body":     step.Delete && len(t.Steps[i].Witness.True)+len(t.Steps[i].Witness.Pairs) > 0,
		} {
			if reached {
				rules["a step with "+rule] = 1
			}
		}
		formula = next
	}
	t.reached.Add(rules)
}

// Add adds the other's counts.
func (t Tally) Add(other Tally) {
	for name, count := range other {
		t[name] += count
	}
}

// String lists the counts, each with its share of the cases.
func (t Tally) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%10d %s\n", t[Cases], Cases)
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if name != Cases {
			fmt.Fprintf(&text, "%10d %5.1f%%  %s\n", t[name], 100*float64(t[name])/float64(t[Cases]), name)
		}
	}
	return text.String()
}
