package horn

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
)

// An Argument is a claim about a system, with what must be checked to establish it.
type Argument struct {
	certify.Meaning
	system      *System
	witness     Witness
	obligations []claims.Obligation
}

// A Kind is a kind of claim whose first subject is a system.
type Kind struct {
	certify.Kind
	argue func(subjects []bundle.Input, parameters map[string]string) (Argument, error)
}

func kind(name bundle.Kind, roles, parameters []string, argue func(*Argument, []bundle.Input, map[string]string) error) Kind {
	k := Kind{Kind: certify.Kind{Name: name, Roles: append([]string{"system"}, roles...), Parameters: parameters}}
	k.argue = func(subjects []bundle.Input, parameters map[string]string) (a Argument, err error) {
		if a.system, err = bundle.Parse(subjects[0], Read); err == nil {
			err = argue(&a, subjects, parameters)
		}
		a.Trusted = []string{"the reader of Horn clauses, and their unrolling", smt.Trusted(smt.Unsat)}
		if a.Confirm != nil {
			a.Trusted = []string{"the reader of Horn clauses", smt.Trusted(smt.Sat)}
		}
		a.Obligations = claims.Parts(a.obligations)
		return a, err
	}
	k.Meaning = func(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
		a, err := k.argue(subjects, parameters)
		return a.Meaning, err
	}
	return k
}

// The claims about systems.
var (
	Unsafe  = kind("system-unsafe", []string{"counterexample"}, nil, unsafe)
	Bounded = kind("system-bounded", nil, []string{"depth"}, bounded)
	Safe    = kind("system-safe", []string{"witness"}, nil, safe)

	Kinds = []certify.Kind{Unsafe.Kind, Bounded.Kind, Safe.Kind}
)

func unsafe(a *Argument, subjects []bundle.Input, _ map[string]string) error {
	trace, err := bundle.Parse(subjects[1], a.system.ReadTrace)
	a.Says, a.Rule = fmt.Sprintf("%s is unsafe, as %s shows", subjects[0].Name(), subjects[1].Name()), bundle.Evaluation
	system := a.system
	a.Confirm = func(ctx context.Context, _ io.Reader, _ bundle.Reading) error { return system.Replay(ctx, trace) }
	return err
}

func bounded(a *Argument, subjects []bundle.Input, parameters map[string]string) error {
	depth, err := strconv.Atoi(parameters["depth"])
	if err != nil || depth < 0 || depth > MaxDepth {
		return errors.New("the depth is missing or out of range")
	}
	a.Says, a.obligations = fmt.Sprintf("%s has no bug to depth %d", subjects[0].Name(), depth), a.system.Bounded(depth)
	return nil
}

func safe(a *Argument, subjects []bundle.Input, _ map[string]string) (err error) {
	if a.witness, err = bundle.Parse(subjects[1], a.system.ReadWitness); err == nil {
		a.Says, a.obligations = fmt.Sprintf("%s is safe, as %s shows", subjects[0].Name(), subjects[1].Name()), a.system.Safe(a.witness)
	}
	return err
}

// Establish checks a claim of the kind, from its files alone. If it fails, the error matches [certify.ErrFalse].
// If place is not nil, it is given a certificate for each obligation.
func (k Kind) Establish(ctx context.Context, place certify.Place, parameters map[string]string, subjects ...bundle.Input) (*certify.Case, *Argument, error) {
	a, err := k.argue(subjects, parameters)
	if err != nil {
		return nil, nil, err
	}
	c := &certify.Case{Claim: k.Claim(parameters, subjects...), Meaning: a.Meaning}
	if a.Confirm != nil {
		err = a.Confirm(ctx, nil, bundle.Reading{})
	}
	if err == nil {
		err = claims.Discharge(ctx, c, a.obligations, place)
	}
	if err != nil {
		return nil, nil, err
	}
	return c, &a, nil
}
