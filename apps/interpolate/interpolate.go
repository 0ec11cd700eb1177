package interpolate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/circuit/simplify"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
)

// circuitOf has an input for each variable that root depends on, in rising order.
func circuitOf(g *aig.Graph, root aig.Lit) *aiger.Circuit {
	c := &aiger.Circuit{Graph: g, Outputs: []aig.Lit{root}, Symbols: map[string]string{"o0": "interpolant"}}
	variables, _ := g.Cone(root)
	slices.Sort(variables)
	for i, variable := range variables {
		c.Inputs, c.Symbols[fmt.Sprint("i", i)] = append(c.Inputs, aig.Lit(2*variable)), fmt.Sprint(variable)
	}
	return c
}

// Options tune [Run].
type Options struct {
	Solver solve.Solver

	// Proof, if set, refutes the split's clauses. Otherwise the solver looks for one.
	Proof     io.Reader
	ProofName string

	Minimise Measure // if it is set and the proof is local, the digest that is least by it is chosen

	Binary bool          // the encoding of the circuit
	Place  certify.Place // is given it
}

// A Result has a certified interpolant, or a common model. Close its Case.
type Result struct {
	*certify.Case
	Model solve.Model // nil if there is none

	SolvedAgain bool // the given proof needs RAT, and so does not interpolate
	Candidates  []Candidate
	Chosen      Candidate
	Circuit     *aiger.Circuit // the chosen one, simplified
	Gates       int            // of that
}

// Run makes an interpolant, and has the kernel confirm both implications of the very
// bytes that are placed. A given proof that fails gives the errors of [check.Run].
func Run(ctx context.Context, source Source, options Options) (*Result, error) {
	split, err := source.Read()
	if err != nil {
		return nil, err
	}
	result := new(Result)
	refutation, err := result.refute(ctx, source, split, options)
	if err != nil {
		return nil, err
	}
	if refutation == nil {
		return result, nil
	}
	if options.Minimise == Quantifiers {
		options.Minimise = Formulas // no digest has a quantifier, so any will do
	}
	if result.Candidates, err = refutation.Candidates(ctx, options.Minimise); err != nil {
		return nil, err
	}
	result.Chosen = choose(result.Candidates, options.Minimise)
	return result, result.certify(ctx, source, split, refutation, options)
}

// refute takes the given proof or the solver's. If the solver finds a model, it takes that and returns nil.
func (result *Result) refute(ctx context.Context, source Source, split Split, options Options) (*Refutation, error) {
	if options.Proof != nil {
		checked, err := check.Run(ctx, bytes.NewReader(split.Formula.Bytes()), options.Proof, check.Options{Trim: true, ProofName: options.ProofName})
		if err != nil {
			return nil, err
		}
		defer checked.Proof.Close()
		if checked.Proof != nil && checked.Proof.ByResolution() {
			return NewRefutation(split, checked.Proof)
		}
		result.SolvedAgain = checked.Proof != nil
	}
	answer, err := solve.Formula(ctx, options.Solver, split.Formula, solve.Options{Resolution: true})
	if err != nil {
		return nil, err
	}
	if answer.Satisfiable {
		return nil, result.takeModel(source, answer)
	}
	defer answer.Close()
	return NewRefutation(split, answer.Proof)
}

func (result *Result) takeModel(source Source, answer *solve.Answer) (err error) {
	if result.Case, err = source.open(commonModel); err != nil {
		answer.Close()
		return err
	}
	result.Model, result.Records = answer.Model, append(result.Records, result.Support(result.Record(nil), answer))
	return nil
}

// certify simplifies the chosen candidate, and discharges the claim about the file with proofs that take no search.
func (result *Result) certify(ctx context.Context, source Source, split Split, r *Refutation, options Options) error {
	g, root := r.built(result.Chosen)
	simple, err := simplify.Simplify(ctx, g, root)
	if err != nil {
		return err
	}
	_, gates := simple.Graph.Cone(simple.Root)
	result.Circuit, result.Gates = circuitOf(simple.Graph, simple.Root), len(gates)
	file := options.Place(result.Circuit.Bytes(options.Binary))
	if result.Case, err = source.open(interpolant, file); err != nil {
		return err
	}
	var solvers []solve.Solver
	for _, half := range []Side{A, B} {
		solvers = append(solvers, solve.Known(func(w io.Writer) (err error) {
			goal := simplify.Goal{Clauses: len(split.half(half)), Negated: half == A}
			if goal.Graph, goal.Root, err = readInterpolant(split, file); err != nil {
				return err
			}
			return simple.Refute(ctx, w, goal, func(p *simplify.Prover, unit simplify.ID) { result.Chosen.prove(p, half, unit) })
		}))
	}
	err = result.Discharge(ctx, solvers...)
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return &check.InternalError{Message: "the interpolant is wrong: " + unmet.Error()}
	}
	if err != nil {
		return fmt.Errorf("%w, while checking an interpolant of %d gates", err, result.Gates)
	}
	return nil
}

// LoadCircuit reads an AIGER file for [Check], no further than its first fault.
func LoadCircuit(path string) (bundle.Input, error) {
	file, _, err := bundle.Load(path, aiger.Read)
	return file, err
}

// Check has the solver and the kernel confirm that a circuit from any tool is an interpolant.
// If it is not, the error matches [certify.ErrFalse]. Close the Case.
func Check(ctx context.Context, source Source, circuit bundle.Input, solver solve.Solver) (*certify.Case, error) {
	c, err := source.open(interpolant, circuit)
	if err != nil {
		return nil, err
	}
	if err = c.Discharge(ctx, solver); err == nil {
		return c, nil
	}
	c.Close()
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return nil, certify.Falsef("%s: %s", circuit.Name(), map[string]string{
			"A": "A does not imply it: it is false in a model of A",
			"B": "it does not contradict B: it is true in a model of B",
		}[unmet.Name])
	}
	return nil, err
}
