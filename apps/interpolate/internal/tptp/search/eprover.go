package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
	"github.com/lratify/lratify/internal/process"
)

// proverSeconds limits eprover's processor time unless the context has a deadline, as it may never stop on satisfiable clauses.
const proverSeconds = 60

var errNoRefutation = errors.New("eprover found no refutation")

var szsStatus = regexp.MustCompile(`SZS status (\w+)`)

// runProver has eprover refute some formulas, and checks its proof. It is given our clauses, so that we know
// what each Skolem function stands for, and under names of our own, so that it sees none of the user's text.
func (s *searcher) runProver(inputs []tptp.Input, execute func(context.Context, []byte) ([]byte, error)) (refutation, error) {
	c := s.newChecker("eprover's proof", inputs)
	toProver, fromProver := map[symbol]symbol{}, map[symbol]symbol{}
	rename := func(f node, names, back map[symbol]symbol) node {
		return s.rebuild(f, func(n node) node {
			if n.Symbol == nil {
				return n
			}
			if names[n.Symbol] == nil {
				other := s.Fresh(tptp.Symbol{Name: "s", Arity: n.Symbol.Arity, Predicate: n.Symbol.Predicate})
				names[n.Symbol], back[other] = other, n.Symbol
			}
			return s.Apply(names[n.Symbol], n.Args...)
		})
	}
	var text bytes.Buffer
	given := map[string]func() int{}
	for i, input := range inputs {
		role := "axiom"
		if input.IsGoal {
			role = "negated_conjecture"
		}
		for _, own := range s.clausify(input.Formula, fewClauses) {
			name := "c" + strconv.Itoa(len(given))
			given[name] = func() int { return c.addClause(c.input(i), own) }
			fmt.Fprintf(&text, "cnf(%s, %s, %v).\n", name, role, rename(s.Make(tptp.Or, own.literals...), toProver, fromProver))
		}
	}
	for symbol := range toProver { // so that no clause of ours is taken for a definition of eprover's
		c.known[symbol] = true
	}
	c.given = func(name string, _ node) (int, bool) {
		if given[name] == nil {
			return 0, false
		}
		return given[name](), true
	}
	output, err := execute(s.ctx, text.Bytes())
	if err != nil {
		return nil, err
	}
	lines, err := s.ReadProof(c.file, bytes.NewReader(output))
	if err != nil {
		return nil, fmt.Errorf("eprover's output cannot be read: %v", err) // not wrapped: no file of the user's is at fault
	}
	for i := range lines {
		lines[i].Formula = rename(lines[i].Formula, fromProver, toProver)
	}
	proof, err := c.check(lines)
	if errors.Is(err, certify.ErrFalse) {
		err = errors.New(err.Error()) // that says nothing of the user's problem
	}
	return proof, err
}

// addClause adds the step from an input to one of its clauses.
func (c *checker) addClause(input int, own *clause) int {
	s := step{label: "a clause of " + c.steps[input].label, formula: c.formulaOf(own), premises: []int{input}, clause: own}
	terms, list := c.counterexample(s.formula, len(own.variables))
	s.instances = append(list, c.instancesOf(use{own, terms})...)
	return c.add(s)
}

// strategies are tried in turn, until eprover answers or runs out of time. Its automatic mode may drop clauses and then
// give up, and Debian's build aborts when that mode's SAT solver finds the refutation. The second does neither.
var strategies = [][]string{{"--auto"}, {"--term-ordering=Auto", "--literal-selection-strategy=SelectMaxLComplexAvoidPosPred"}}

// execute returns eprover's output, if that has a refutation.
func execute(ctx context.Context, clauses []byte) (_ []byte, failure error) {
	path, err := exec.LookPath("eprover")
	if err != nil {
		return nil, errors.New("eprover is not on the PATH; install it, or give a TSTP refutation as PROOF")
	}
	args := []string{path, "--silent", "--proof-object", "--tstp-format"}
	if _, ok := ctx.Deadline(); !ok {
		args = append(args, "--cpu-limit="+strconv.Itoa(proverSeconds))
	}
	for _, strategy := range strategies {
		var output, complaints bytes.Buffer
		command := process.Command(ctx, slices.Concat(args, strategy))
		command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(clauses), &output, &complaints
		err := process.Run(command)
		switch status := szsStatus.FindSubmatch(output.Bytes()); {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case status == nil:
			failure = fmt.Errorf("eprover gave no answer (%v): %.200s", err, bytes.TrimSpace(complaints.Bytes()))
		case bytes.Contains(output.Bytes(), []byte("SZS output start CNFRefutation")):
			return output.Bytes(), nil
		default:
			if failure = fmt.Errorf("%w (its status is %s)", errNoRefutation, status[1]); string(status[1]) != "GaveUp" {
				return nil, failure
			}
		}
	}
	return nil, failure
}
