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

func (t Tally) note(format string, result check.Result, rejection *check.Rejection) {
	if result.Stats.RATLemmas > 0 {
		t[format+" with a valid RAT step"]++
	}
	if rejection == nil {
		t[format+" accepted"]++
	} else {
		t[format+" rejected: "+rejection.Cause.String()]++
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
