package thm

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/internal/words"
)

// Reasons says in words what the verdict rests on, a line each. The first line
// opens with where, the conjecture's position.
func (result Result) Reasons(where string) []string {
	reason := map[Verdict]string{
		True:    "the kernel refuted the translation",
		Vacuous: "nothing meets the hypotheses",
		False:   "evaluation confirms the counterexample",
	}[result.Verdict]
	if result.Verdict == Unbounded {
		reason = result.missingBound()
	}
	lines := []string{where + ": " + reason}
	if result.MayBeVacuous {
		lines = append(lines, "it may be vacuous: no values within the limits were seen to meet the hypotheses")
	}
	for _, name := range slices.SortedFunc(maps.Keys(result.Expanded), func(a, b lisp.Symbol) int {
		return cmp.Or(cmp.Compare(result.Expanded[b], result.Expanded[a]), cmp.Compare(a, b))
	}) {
		lines = append(lines, fmt.Sprintf("expanded %7d times: %v", result.Expanded[name], name))
	}
	return lines
}

// Bindings writes the counterexample to a conjecture as a list of (variable value) pairs.
func (result Result) Bindings(c *lisp.Conjecture) string {
	var bindings []lisp.Value
	for i, variable := range c.Variables {
		bindings = append(bindings, lisp.List(variable.Name, result.Values[i]))
	}
	return "(" + words.Join(bindings, " ") + ")"
}

func (result Result) missingBound() string {
	place := "the conjecture"
	if result.Function != "" {
		place = "the function " + result.Function.String()
	}
	variables := "the variable "
	if len(result.NeedBound) > 1 {
		variables = "the variables "
	}
	variables += words.Join(result.NeedBound, ", ")
	limits := fmt.Sprintf("(tried to a depth of %d, with %d-bit integers)", result.Limits.Depth, result.Limits.Width)
	switch {
	case result.UnevenDivision:
		return fmt.Sprintf("%s may come to a fraction by / or expt, and those are not worked out: use floor, or a hypothesis that rules it out", place)
	case result.OtherAtom:
		return fmt.Sprintf("%s may depend on what a string, a character or a fraction holds, and that is not worked out: add a hypothesis that rules those out", place)
	case len(result.NeedBound) == 0:
		return fmt.Sprintf("%s does not end, or does more than the limits allow, whatever the variables are %s", place, limits)
	case result.Fraction:
		return fmt.Sprintf("%s needs a bound on %s that rules out fractions too, as integerp and natp do %s", place, variables, limits)
	}
	return fmt.Sprintf("%s needs a bound on %s or, if there is one, a lower one %s", place, variables, limits)
}
