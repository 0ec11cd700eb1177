package tptp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/claims"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

var (
	interpolant = certify.Kind{Name: "tptp-interpolant", Roles: []string{"problem", "interpolant", "instances"},
		Meaning: func(subjects []bundle.Input, _ map[string]string) (certify.Meaning, error) {
			meaning, _, err := argueInterpolant(subjects[0], subjects[1], subjects[2])
			return meaning, err
		}}
	commonModel = certify.Kind{Name: "tptp-common-model", Roles: []string{"problem"}, Parameters: []string{"elements"}, Meaning: argueModel}

	// Kinds are the claims about first-order problems.
	Kinds = []certify.Kind{interpolant, commonModel}
)

// ReadCandidate reads a formula. If it has a symbol that is not shared, the error matches [certify.ErrFalse].
func (p *Problem) ReadCandidate(name string, file io.Reader) (*Node, error) {
	f, err := p.ReadFormula(name, file)
	if err != nil {
		return nil, err
	}
	for _, symbol := range Symbols(f) {
		if side := p.Sides[symbol]; side != Shared {
			return nil, certify.Falsef("%s: %v is not shared: %s", name, symbol, [...]string{"neither side has it", A: "only A has it", B: "only B has it"}[side])
		}
	}
	return f, nil
}

// Obligations returns, by side, the formulas that have no common model if a candidate is an interpolant.
func (p *Problem) Obligations(candidate *Node) map[Side][]*Node {
	return map[Side][]*Node{A: append(p.Formulas(A), p.Not(candidate)), B: append(p.Formulas(B), candidate)}
}

func argueInterpolant(problem, candidate, instances bundle.Input) (certify.Meaning, []claims.Obligation, error) {
	p, err := bundle.Parse(problem, ReadProblem)
	if err != nil {
		return certify.Meaning{}, nil, err
	}
	f, err := bundle.Parse(candidate, p.ReadCandidate)
	if err != nil {
		return certify.Meaning{}, nil, err
	}
	formulas, err := bundle.Parse(instances, func(name string, file io.Reader) (map[Side][]*Node, error) {
		return p.Extend(p.Obligations(f), name, file)
	})
	if err != nil {
		return certify.Meaning{}, nil, err
	}
	obligation := func(side Side, name, says string) claims.Obligation {
		g := NewGrounding()
		return claims.Obligation{Name: name, Says: says, Terms: g.Terms, Formulas: func() ([]term.Term, error) { return g.All(formulas[side]), nil }}
	}
	obligations := []claims.Obligation{obligation(A, "A", "A implies the interpolant"), obligation(B, "B", "the interpolant contradicts B")}
	return certify.Meaning{
		Says:        fmt.Sprintf("%s is an interpolant of %s", candidate.Name(), problem.Name()),
		Trusted:     []string{"the reader of TPTP, and its rules for instances and new symbols", smt.Trusted(smt.Unsat)},
		Obligations: claims.Parts(obligations),
	}, obligations, nil
}

// EstablishInterpolant checks one, from the files alone. If place is not nil, it is given a certificate for each side.
func EstablishInterpolant(ctx context.Context, problem, candidate, instances bundle.Input, place certify.Place) (*certify.Case, error) {
	meaning, obligations, err := argueInterpolant(problem, candidate, instances)
	if err != nil {
		return nil, err
	}
	c := &certify.Case{Claim: interpolant.Claim(nil, problem, candidate, instances), Meaning: meaning}
	return c, claims.Discharge(ctx, c, obligations, place)
}

func argueModel(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	size, err := strconv.Atoi(parameters["elements"])
	if err != nil || size < 1 || size > MaxElements {
		return certify.Meaning{}, errors.New("the number of elements is missing or out of range")
	}
	p, err := bundle.Parse(subjects[0], ReadProblem)
	return certify.Meaning{
		Says:    fmt.Sprintf("the sides of %s have a common model of size at most %d", subjects[0].Name(), size),
		Trusted: []string{"the reader of TPTP, and its expansion of quantifiers", smt.Trusted(smt.Sat)},
		Rule:    bundle.Evaluation,
		Confirm: func(ctx context.Context, _ io.Reader, _ bundle.Reading) error {
			if found, err := HasModel(ctx, p.Formulas(Shared), size); found || err != nil {
				return err
			}
			return certify.Falsef("A and B have no common model of size %d", size)
		},
	}, err
}

// EstablishModel checks that the sides have a common model of at most the given size.
func EstablishModel(ctx context.Context, problem bundle.Input, size int) (*certify.Case, error) {
	c, err := commonModel.Open(map[string]string{"elements": strconv.Itoa(size)}, problem)
	if err == nil {
		err = c.Confirm(ctx, nil, bundle.Reading{})
	}
	if err != nil {
		return nil, err
	}
	c.Records = []bundle.Record{c.Record(nil)}
	return c, nil
}
