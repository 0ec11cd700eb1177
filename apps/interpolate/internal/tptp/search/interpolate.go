package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
	"github.com/lratify/lratify/internal/guard"
)

// A Result is an interpolant or a model, which has yet to be checked.
type Result struct {
	Elements int // of a common model, if there is one

	Interpolant, Instances []byte
	Digest                 slicing.Size
	Remarks                []string
}

// FromProof interpolates the refutation in a named file. If a step is wrong, the error matches [certify.ErrFalse].
func FromProof(ctx context.Context, p *tptp.Problem, file string, lines []tptp.Step, measure slicing.Measure) (Result, error) {
	s := newSearcher(ctx, p)
	proof, err := s.newChecker(file, p.Inputs).check(lines)
	if err != nil {
		return Result{}, err
	}
	d, err := s.fromDigest(proof, measure)
	if _, nonLocal := errors.AsType[*NonLocalError](err); nonLocal {
		return Result{}, fmt.Errorf("%w; try without PROOF", err)
	} else if err != nil {
		return Result{}, err
	}
	return d.result()
}

// WithProver interpolates a refutation by eprover, or finds a common model.
func WithProver(ctx context.Context, p *tptp.Problem, measure slicing.Measure) (Result, error) {
	s := newSearcher(ctx, p)
	proof, size, err := s.refutationOrModel()
	if size > 0 {
		return Result{Elements: size}, nil
	}
	if errors.Is(err, errNoRefutation) {
		if size := modelSize(s.ctx, p.Formulas(tptp.Shared), thorough); size > 0 {
			return Result{Elements: size}, nil
		}
		err = fmt.Errorf("%w, and no finite model was found", err)
	}
	if err != nil {
		return Result{}, err
	}
	d, err := s.fromDigest(proof, measure)
	if nonLocal, ok := errors.AsType[*NonLocalError](err); ok {
		if d, err = s.lift(proof); err != nil {
			return Result{}, fmt.Errorf("%v; and %w", nonLocal, err)
		}
		d.remarks = []string{"eprover's proof is not local, so the interpolant comes from its ground instances, and is not minimised"}
	}
	if err != nil {
		return Result{}, err
	}
	return d.result()
}

// refutationOrModel runs eprover beside a slight search for a model. At most one of them
// can succeed, and that stops the other, so the outcome does not depend on which is quicker.
func (s *searcher) refutationOrModel() (proof refutation, size int, err error) {
	formulas, refuted := s.Formulas(tptp.Shared), false
	proof, err = s.runProver(s.Inputs, func(ctx context.Context, clauses []byte) ([]byte, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		var models errgroup.Group
		models.Go(func() error {
			return guard.Run(func() error {
				if size = modelSize(ctx, formulas, slight); size > 0 {
					stop()
				}
				return nil
			})
		})
		output, err := execute(ctx, clauses)
		if refuted = err == nil; refuted {
			stop()
		}
		return output, cmp.Or(models.Wait(), err)
	})
	if refuted && err != nil { // the search was stopped for a proof that does not hold
		size = modelSize(s.ctx, formulas, slight)
	}
	return proof, size, err
}

func (d *draft) result() (Result, error) {
	if d.formula.Weight > maxWeight {
		return Result{}, errors.New("the interpolant is too large")
	}
	text, err := d.writeInstances()
	return Result{Interpolant: fmt.Appendf(nil, "fof(interpolant, plain, %v).\n", d.formula), Instances: text, Digest: d.size, Remarks: d.remarks}, err
}

// Justify returns the instances that certify a candidate. If it finds a countermodel, the error matches [certify.ErrFalse].
func Justify(ctx context.Context, p *tptp.Problem, candidate *tptp.Node) ([]byte, error) {
	s := newSearcher(ctx, p)
	d, obligations := s.newDraft(), p.Obligations(candidate)
	failures := map[tptp.Side]string{tptp.A: "A does not imply the candidate", tptp.B: "the candidate does not contradict B"}
	questions := map[tptp.Side]string{tptp.A: "A implies the candidate", tptp.B: "the candidate contradicts B"}
	// Both sides have a slight effort before either has a thorough one, so that a plain fault is found at once.
	for _, e := range []effort{slight, thorough} {
		for _, side := range []tptp.Side{tptp.A, tptp.B} {
			if formulas := obligations[side]; formulas == nil {
				continue
			} else if size := modelSize(s.ctx, formulas, slight); size > 0 {
				return nil, certify.Falsef("%s: there is a countermodel of size %d", failures[side], size)
			} else if list, ok := s.refute(formulas, e); ok {
				d.add(side, list)
				delete(obligations, side)
			} else if e == thorough {
				if size := modelSize(s.ctx, formulas, e); size > 0 {
					return nil, certify.Falsef("%s: there is a countermodel of size %d", failures[side], size)
				}
			}
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	for _, side := range []tptp.Side{tptp.A, tptp.B} {
		if obligations[side] != nil {
			return nil, fmt.Errorf("it is undecided whether %s: neither a proof nor a countermodel was found", questions[side])
		}
	}
	return d.writeInstances()
}

// refute finds instances that refute closed formulas. A thorough effort starts with eprover, if there is one.
func (s *searcher) refute(formulas []node, e effort) (list instances, ok bool) {
	if e == thorough {
		inputs := make([]tptp.Input, len(formulas))
		for i, f := range formulas {
			inputs[i] = tptp.Input{Side: tptp.A, Formula: f, IsGoal: i == len(formulas)-1}
		}
		if proof, err := s.runProver(inputs, execute); err == nil {
			for _, step := range proof {
				list = append(list, step.instances...)
			}
			return list, true
		}
	}
	last := len(formulas) - 1
	return s.entail(formulas[:last], s.Not(formulas[last]), e)
}
