package tptp

import (
	"io"
	"slices"
)

// A Step is a line of a TSTP derivation. Its rule is not kept.
type Step struct {
	Name    string
	Line    int
	Formula *Node    // negated, if it is a conjecture
	Parents []string // those of nested inferences too
	Input   string   // for a step that is not inferred, the name that it may have in the problem
}

// ReadProof reads a derivation, whose steps have distinct names.
func (s *Store) ReadProof(name string, file io.Reader) (steps []Step, _ error) {
	r := s.newReader(name, file)
	named := map[string]bool{}
	for r.kind != end {
		line := r.statement(r.name("fof or cnf"))
		step := Step{Name: line.name.text, Line: line.name.line, Formula: line.formula, Parents: line.source.parents(nil)}
		if named[step.Name] {
			r.failAt(line.name, "a second step is named %v", line.name)
		}
		if len(step.Parents) == 0 {
			if step.Input = step.Name; line.source.head == "file" && len(line.source.args) > 1 {
				step.Input = line.source.args[1].head
			}
		}
		if line.role.text == "conjecture" {
			step.Formula = s.Not(step.Formula)
		}
		named[step.Name], steps = true, append(steps, step)
	}
	return steps, r.err
}

// parents adds the names that a source cites.
func (a annotation) parents(names []string) []string {
	switch {
	case a.head == "inference" && len(a.args) == 3:
		return a.args[2].parents(names)
	case a.head == "":
		for _, arg := range a.args {
			names = arg.parents(names)
		}
	case len(a.args) == 0 && a.head != "unknown" && !slices.Contains(names, a.head):
		return append(names, a.head)
	}
	return names
}
