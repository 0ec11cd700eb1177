package mutants

import (
	"errors"
	"fmt"
	"strings"
)

// Goal is the percentage that the suites must catch of the mutants that change
// behaviour.
const Goal = 95

// A Kind says why a mutant survives.
type Kind string

// The kinds. Only a Gap changes behaviour.
const (
	Equivalent Kind = "equivalent" // no caller can tell
	Cost       Kind = "cost"       // only speed or memory changes
	Gap        Kind = "gap"        // a real bug that no test catches
)

// An Explanation accounts for a survivor. The zero Explanation does not.
type Explanation struct {
	Kind   Kind
	Reason string
}

// ParseTable reads explanations by the mutant's name. An entry is the name on
// one line and "KIND: reason" on the next. Blank lines part the entries, and
// one that opens with # is a comment.
func ParseTable(text string) (map[string]Explanation, error) {
	table := map[string]Explanation{}
	for entry := range strings.SplitSeq(strings.ReplaceAll(text, "\r", ""), "\n\n") {
		if entry = strings.TrimSpace(entry); entry == "" || entry[0] == '#' {
			continue
		}
		name, rest, _ := strings.Cut(entry, "\n")
		kind, reason, _ := strings.Cut(strings.TrimSpace(rest), ": ")
		e := Explanation{Kind: Kind(kind), Reason: reason}
		if e.Kind != Equivalent && e.Kind != Cost && e.Kind != Gap || reason == "" || strings.Contains(reason, "\n") {
			return nil, fmt.Errorf("%s: want one line of %q, %q or %q, a colon and a reason", name, Equivalent, Cost, Gap)
		}
		if _, repeated := table[name]; repeated {
			return nil, fmt.Errorf("%s: explained twice", name)
		}
		table[name] = e
	}
	return table, nil
}

// A Score counts what became of the mutants that compiled.
type Score struct {
	Caught      int
	Harmless    int // survivors that do not change behaviour
	Gaps        int
	Unexplained int // taken to change behaviour
}

// Add counts one mutant. Its explanation matters only if it survived.
func (s *Score) Add(catch Catch, explanation Explanation) {
	switch {
	case catch != Catch{}:
		s.Caught++
	case explanation.Kind == Gap:
		s.Gaps++
	case explanation.Kind == Equivalent, explanation.Kind == Cost:
		s.Harmless++
	default:
		s.Unexplained++
	}
}

// Harmful returns how many mutants change behaviour.
func (s Score) Harmful() int { return s.Caught + s.Gaps + s.Unexplained }

// Err says why the score is not good enough, if it is not.
func (s Score) Err() error {
	switch {
	case s == Score{}:
		return errors.New("no mutant was tried")
	case s.Unexplained > 0:
		return fmt.Errorf("survivors with no explanation: %d", s.Unexplained)
	case 100*s.Caught < Goal*s.Harmful():
		return fmt.Errorf("the suites catch less than %d%%", Goal)
	}
	return nil
}
