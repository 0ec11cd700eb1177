package horn

// Nothing that is written here is trusted.

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/internal/words"
)

func ownName(f *term.Function) string { return sexpr.Name(f.Name) }

// assignment lists variables with their values, for a reader.
func (s *System) assignment(variables []term.Term, values []*big.Rat) string {
	var pairs []string
	for i, v := range variables {
		text := values[i].RatString()
		if sort := s.Terms.Sort(v); !sort.IsNumeric() {
			text = smtlib.ValueText(s.Terms, sort, values[i])
		}
		pairs = append(pairs, ownName(s.Terms.At(v).Function)+" = "+text)
	}
	return strings.Join(pairs, ", ")
}

// Describe returns a state with the system's own names.
func (s *System) Describe(state State) string {
	if state.Predicate == nil {
		return "no state"
	}
	return fmt.Sprintf("%s(%s)", ownName(state.Function), s.assignment(state.Parameters, state.Values))
}

func (l Lemma) String() string {
	return fmt.Sprintf("the lemma %s, at line %d,", l.Source.Brief(), l.Source.Line)
}

// FalseLemma returns the first of some lemmas that a model makes false of an atom. There must be one.
func (s *System) FalseLemma(lemmas []Lemma, atom Atom, model *term.Evaluator) Lemma {
	return lemmas[slices.IndexFunc(lemmas, func(l Lemma) bool { return !model.Holds(s.Holds(Invariant{l.Predicate: l.Formula}, atom)) })]
}

// DescribeViolation says how some lemmas falsify a clause, in a model of [System.Violation].
func (s *System) DescribeViolation(lemmas []Lemma, c *Clause, model *term.Evaluator) string {
	var text strings.Builder
	switch {
	case c.Head == nil:
		fmt.Fprintf(&text, "the lemmas do not rule out the query, %v", c)
	case c.Body == nil:
		fmt.Fprintf(&text, "%v is false in an initial state, by %v", s.FalseLemma(lemmas, *c.Head, model), c)
	default:
		fmt.Fprintf(&text, "%v is not inductive: %v breaks it", s.FalseLemma(lemmas, *c.Head, model), c)
	}
	if c.Body != nil {
		fmt.Fprintf(&text, "\n  from %s", s.Describe(StateOf(c.Body, model)))
	}
	if c.Head != nil {
		fmt.Fprintf(&text, "\n  to   %s", s.Describe(StateOf(c.Head, model)))
	}
	return text.String()
}

// DescribeTrace returns a line for each state of a trace, and for each clause between them. It need not start at an initial state.
func (s *System) DescribeTrace(trace Trace) (lines []string) {
	for _, f := range trace {
		switch state := s.Describe(StateOf(f.Body, s.evaluator(f))); {
		case f.Body == nil:
			lines = append(lines, fmt.Sprintf("  %v starts at", f.Clause))
		case f.Head == nil:
			lines = append(lines, state, fmt.Sprintf("  which is bad by %v", f.Clause))
		default:
			lines = append(lines, state, fmt.Sprintf("  goes by %v to", f.Clause))
		}
	}
	return lines
}

// TraceText returns a counterexample as a file. Comments give the states between its steps.
func (s *System) TraceText(trace Trace) []byte {
	text := fmt.Appendf(nil, "(%s %s)\n", traceWord, traceVersion)
	for _, f := range trace {
		text = fmt.Appendf(text, "(clause %d", f.Number)
		for i, v := range f.Variables {
			text = fmt.Appendf(text, " (%s %s)", ownName(s.Terms.At(v).Function), smtlib.ValueText(s.Terms, s.Terms.Sort(v), f.Values[i]))
		}
		if text = append(text, ")\n"...); f.Head != nil {
			text = fmt.Appendf(text, "; %s\n", words.OneLine(s.Describe(StateOf(f.Head, s.evaluator(f)))))
		}
	}
	return text
}

// WitnessText returns a witness as a file.
func (s *System) WitnessText(k int, invariant Invariant) []byte {
	return append(fmt.Appendf(nil, "(set-info :k %d)\n", k), s.definitions(invariant)...)
}

func (s *System) definitions(invariant Invariant) (text []byte) {
	for _, p := range s.Predicates {
		var parameters []string
		for i, parameter := range p.Parameters {
			parameters = append(parameters, fmt.Sprintf("(%s %s)", ownName(s.Terms.At(parameter).Function), smtlib.SortText(s.Terms, p.Domain[i])))
		}
		formula := s.Holds(invariant, Atom{p, p.Parameters})
		text = fmt.Appendf(text, "(define-fun %s (%s) Bool\n  %s)\n", ownName(p.Function), strings.Join(parameters, " "), s.lemmaLines(formula))
	}
	return text
}

// lemmaLines gives each conjunct a line, unless they share so much that this would more than double the text.
func (s *System) lemmaLines(formula term.Term) string {
	whole := smtlib.TermText(s.Terms, formula, ownName)
	if s.Terms.At(formula).Op != term.And {
		return whole
	}
	var parts []string
	room := 2 * len(whole)
	for _, conjunct := range s.Terms.At(formula).Args {
		parts = append(parts, smtlib.TermText(s.Terms, conjunct, ownName))
		if room -= len(parts[len(parts)-1]); room < 0 {
			return whole
		}
	}
	return "(and " + strings.Join(parts, "\n       ") + ")"
}

// Script returns the obligations as queries, to each of which a solver must answer unsat. Those
// of an invariant are the system's own assertions, negated, so that they rest on no code of ours.
func (a *Argument) Script() ([]byte, error) {
	s, text := a.system, bytes.NewBufferString("; Obligations, written by lratify mc. Every answer must be unsat.\n")
	if a.witness.K == 1 {
		text.WriteString("(set-option :global-declarations true)\n(set-logic ALL)\n") // a :named must outlive its query
		text.Write(s.definitions(a.witness.Invariant))
		for _, c := range s.source {
			if c.Name == "assert" {
				fmt.Fprintf(text, "; line %d\n(push 1)\n(assert (not %v))\n(check-sat)\n(pop 1)\n", c.Line, &c.Items[1])
			} else {
				fmt.Fprintln(text, c.Expr)
			}
		}
		return text.Bytes(), nil
	}
	text.WriteString("(set-logic ALL)\n")
	for _, o := range a.obligations {
		formulas, err := o.Formulas()
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(text, "; %s: %s\n(push 1)\n", o.Name, o.Says)
		names := map[*term.Function]string{}
		for i, v := range s.Terms.Variables(formulas...) {
			f := s.Terms.At(v).Function
			names[f] = sexpr.Name(fmt.Sprint("v", i, "_", f.Name))
			fmt.Fprintf(text, "(declare-const %s %s)\n", names[f], smtlib.SortText(s.Terms, f.Range))
		}
		for _, formula := range formulas {
			fmt.Fprintf(text, "(assert %s)\n", smtlib.TermText(s.Terms, formula, func(f *term.Function) string { return names[f] }))
		}
		text.WriteString("(check-sat)\n(pop 1)\n")
	}
	return text.Bytes(), nil
}
