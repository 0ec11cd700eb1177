package certify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
)

// The claims that package check establishes.
var (
	Unsatisfiable = formulaKind("unsatisfiable", check.Verified)
	Satisfiable   = formulaKind("satisfiable", check.Satisfiable)

	Derivation = Kind{Name: "derivation", Roles: []string{"formula", "steps"}, Meaning: func(subjects []evidence.Input, parameters map[string]string) (Meaning, error) {
		formula, steps := subjects[0], subjects[1]
		return Meaning{
			Says: fmt.Sprintf("every step of %s is valid for %s", steps.Name(), formula.Name()),
			Rule: evidence.Refutation,
			Confirm: func(ctx context.Context, _ io.Reader, reading evidence.Reading) error {
				options := optionsOf(reading, parameters)
				options.Derivation = true
				return Expect(ctx, formula.Data, bytes.NewReader(steps.Data), options, check.Derivation)
			},
		}, nil
	}}
)

const lenientHeader = "lenientHeader"

// HeaderParameters returns the parameters of a claim about a DIMACS file.
func HeaderParameters(lenient bool) map[string]string {
	if lenient {
		return map[string]string{lenientHeader: "true"}
	}
	return nil
}

func optionsOf(reading evidence.Reading, parameters map[string]string) check.Options {
	return check.Options{Format: reading.Format, IgnoreDeletions: reading.IgnoreDeletions, LenientHeader: parameters[lenientHeader] == "true"}
}

func formulaKind(name evidence.Kind, verdict check.Verdict) Kind {
	return Kind{Name: name, Roles: []string{"formula"}, Meaning: func(subjects []evidence.Input, parameters map[string]string) (Meaning, error) {
		meaning := OfFormula(func() []byte { return subjects[0].Data }, verdict, parameters)
		if meaning.Says = fmt.Sprintf("%s is %s", subjects[0].Name(), name); parameters[lenientHeader] == "true" {
			meaning.Says += ", whatever its header says"
		}
		return meaning, nil
	}}
}

// OfFormula returns the meaning of a claim that a proof or a model gives a formula the verdict.
func OfFormula(formula func() []byte, verdict check.Verdict, parameters map[string]string) Meaning {
	meaning := Meaning{Rule: evidence.Refutation, Confirm: func(ctx context.Context, support io.Reader, reading evidence.Reading) error {
		if support == nil {
			return errors.New("the record names no proof or model")
		}
		return Expect(ctx, formula(), support, optionsOf(reading, parameters), verdict)
	}}
	if verdict == check.Satisfiable {
		meaning.Rule = evidence.Evaluation
	}
	return meaning
}

// Expect returns nil only if the check gives the verdict. A refutation is a derivation too.
func Expect(ctx context.Context, formula []byte, proof io.Reader, options check.Options, want check.Verdict) error {
	result, err := check.Run(ctx, bytes.NewReader(formula), proof, options)
	if err == nil && result.Verdict != want && (want != check.Derivation || result.Verdict != check.Verified) {
		return fmt.Errorf("the verdict is %v, not %v", result.Verdict, want)
	}
	return err
}
