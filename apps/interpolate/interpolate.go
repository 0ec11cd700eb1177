package interpolate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
)

// A Candidate is one way to make the interpolant.
type Candidate struct {
	Name  string
	Gates int

	// For a digest: how many clauses cross sides, and how many literals they have.
	Digest            bool
	Clauses, Literals int

	root aig.Lit
	side Side // from which McMillan's rules start, if it is made by them
}

// Candidates returns McMillan's interpolant and its dual and, if the proof is
// local, its digests: plain, and the lightest by clauses and by literals.
func (r *Refutation) Candidates() []Candidate {
	candidates := []Candidate{{Name: "McMillan", root: r.McMillan(), side: A}, {Name: "dual", root: r.dual(), side: B}}
	add := func(name string, sides []Side) {
		clauses, _ := r.digest(sides)
		candidates = append(candidates, Candidate{Name: name, root: r.fromSlicing(sides), Digest: true, Clauses: len(clauses), Literals: len(slices.Concat(clauses...))})
	}
	if forced := r.forcedSides(); forced != nil {
		add("digest, plain", plainSlicing(forced))
		add("digest, fewest clauses", r.lightestSlicing(forced, byClauses))
		add("digest, fewest literals", r.lightestSlicing(forced, byLiterals))
	}
	for i, c := range candidates {
		_, gates := r.Graph.Cone(c.root)
		candidates[i].Gates = len(gates)
	}
	return candidates
}

// circuit has an input for each variable that root depends on, in rising order.
func (r *Refutation) circuit(root aig.Lit) *aiger.Circuit {
	c := &aiger.Circuit{Graph: r.Graph, Outputs: []aig.Lit{root}, Symbols: map[string]string{"o0": "interpolant"}}
	variables, _ := r.Graph.Cone(root)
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

	Binary bool          // the encoding of the circuit
	Place  certify.Place // is given it
}

// A Result has a certified interpolant, or a common model. Close its Case.
type Result struct {
	*certify.Case
	Model solve.Model // nil if there is none

	SolvedAgain bool // the given proof needs RAT, and so does not interpolate
	Candidates  []Candidate
	Chosen      Candidate // the smallest
	Circuit     *aiger.Circuit
}

// Run makes an interpolant, and has the kernel confirm both implications of the very
// bytes that are placed. A given proof that fails gives the errors of [check.Run].
func Run(ctx context.Context, source Source, options Options) (*Result, error) {
	split, err := source.Read()
	if err != nil {
		return nil, err
	}
	result := new(Result)
	var proof *trim.Proof
	if options.Proof != nil {
		checked, err := check.Run(ctx, bytes.NewReader(split.Formula.Bytes()), options.Proof, check.Options{Trim: true, ProofName: options.ProofName})
		if err != nil {
			return nil, err
		}
		defer checked.Proof.Close()
		proof, result.SolvedAgain = checked.Proof, checked.Proof != nil && !checked.Proof.ByResolution()
	}
	if proof == nil || result.SolvedAgain {
		answer, err := solve.Formula(ctx, options.Solver, split.Formula, solve.Options{Resolution: true})
		if err != nil {
			return nil, err
		}
		if answer.Satisfiable {
			return result, result.takeModel(source, answer)
		}
		defer answer.Close()
		proof = answer.Proof
	}
	refutation, err := NewRefutation(split, proof)
	if err != nil {
		return nil, err
	}
	return result, result.certify(ctx, source, split, refutation, options)
}

func (result *Result) takeModel(source Source, answer *solve.Answer) (err error) {
	if result.Case, err = source.open(commonModel); err != nil {
		answer.Close()
		return err
	}
	result.Model, result.Records = answer.Model, append(result.Records, result.Support(result.Record(nil), answer))
	return nil
}

func (result *Result) certify(ctx context.Context, source Source, split Split, r *Refutation, options Options) (err error) {
	result.Candidates = r.Candidates()
	result.Chosen = slices.MinFunc(result.Candidates, func(a, b Candidate) int { return cmp.Compare(a.Gates, b.Gates) })
	result.Circuit = r.circuit(result.Chosen.root)
	file := options.Place(result.Circuit.Bytes(options.Binary))
	if result.Case, err = source.open(interpolant, file); err != nil {
		return err
	}
	solvers := []solve.Solver{options.Solver, options.Solver}
	for i, half := range []Side{A, B} {
		if side := result.Chosen.side; side != 0 {
			solvers[i] = solve.Known(func(w io.Writer) error {
				g, root, err := readInterpolant(split, file)
				if err != nil {
					return err
				}
				return r.writeProof(w, side, half, g, root)
			})
		}
	}
	err = result.Discharge(ctx, solvers...)
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return &check.InternalError{Message: "the interpolant is wrong: " + unmet.Error()}
	}
	if err != nil {
		return fmt.Errorf("%w, while checking an interpolant of %d gates", err, result.Chosen.Gates)
	}
	return nil
}
