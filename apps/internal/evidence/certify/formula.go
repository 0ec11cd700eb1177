package certify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/check"
)

// The claims that package check establishes.
var (
	Unsatisfiable = formulaKind("unsatisfiable", check.Verified).Taking(lenientHeader)
	Satisfiable   = formulaKind("satisfiable", check.Satisfiable).Taking(lenientHeader)
	Answers       = Kind{Name: "answers", Roles: []string{"interactions", "proof"}, Meaning: answers}.Taking(stepFormat)
	Derivation    = Kind{Name: "derivation", Roles: []string{"formula", "steps"}, Meaning: derivation}.Taking(lenientHeader, strict, deletions, stepFormat)
	Goal          = Kind{Name: "goal", Roles: []string{"formula", "goal"}, Meaning: goal}.Taking(lenientHeader)
)

// The parameters of those claims.
const lenientHeader, strict, deletions, stepFormat = "lenientHeader", "strict", "deletions", "format"

// parametersOf returns the options that can bear on what a claim means.
func parametersOf(options check.Options) map[string]string {
	parameters := map[string]string{}
	if options.LenientHeader {
		parameters[lenientHeader] = "true"
	}
	if options.Strict || options.Engine != check.Fast {
		parameters[strict] = "true"
	}
	if options.IgnoreDeletions {
		parameters[deletions] = "ignored"
	}
	if options.Format != check.Auto {
		parameters[stepFormat] = options.Format.String()
	}
	return parameters
}

// HeaderParameters returns those of a claim whose only option is how the header of its formula is read.
func HeaderParameters(lenient bool) map[string]string {
	return parametersOf(check.Options{LenientHeader: lenient})
}

// IsLenient is the inverse of [HeaderParameters]. It passes over any other parameter.
func IsLenient(parameters map[string]string) (bool, error) {
	value, given := parameters[lenientHeader]
	if given && value != "true" {
		return false, fmt.Errorf("%s is %q, and can only be true", lenientHeader, value)
	}
	return given, nil
}

// optionsOf is the inverse of parametersOf.
func optionsOf(parameters map[string]string) (check.Options, error) {
	options := check.Options{LenientHeader: parameters[lenientHeader] != "", Strict: parameters[strict] != "", IgnoreDeletions: parameters[deletions] != ""}
	_ = options.Format.UnmarshalText([]byte(parameters[stepFormat])) // a wrong one does not come back
	if !maps.Equal(parameters, parametersOf(options)) {
		return options, fmt.Errorf("lratify knows no claim with the parameters %v", parameters)
	}
	return options, nil
}

// Checked returns the record of a check that has succeeded. Unsatisfiability does not
// depend on how the proof was read, so those options stay outside the claim. The validity
// of a derivation does depend on them, so there they are parameters of the claim.
func Checked(verdict check.Verdict, options check.Options, formula, proof bundle.File) bundle.Record {
	if verdict == check.Derivation {
		c, _ := Derivation.Open(parametersOf(options), bundle.Input{File: formula}, bundle.Input{File: proof}) // these kinds read nothing yet
		return c.Record(nil)
	}
	if verdict == check.Valid {
		c, _ := Answers.Open(parametersOf(check.Options{Format: options.Format}), bundle.Input{File: formula}, bundle.Input{File: proof})
		return c.Record(nil)
	}
	kind := Unsatisfiable
	if verdict == check.Satisfiable {
		kind, proof.Role = Satisfiable, "model"
	}
	c, _ := kind.Open(parametersOf(check.Options{LenientHeader: options.LenientHeader}), bundle.Input{File: formula})
	return c.supportedBy(proof, options)
}

// Reached returns the record of a derivation whose goal has been confirmed.
func Reached(options check.Options, formula, goal, proof bundle.File) bundle.Record {
	c, _ := Goal.Open(parametersOf(check.Options{LenientHeader: options.LenientHeader}), bundle.Input{File: formula}, bundle.Input{File: goal})
	return c.supportedBy(proof, options)
}

// Chained returns the record that a derivation's formula is unsatisfiable, as its goal is.
func Chained(derivation, refutation bundle.Claim) bundle.Record {
	c, _ := Unsatisfiable.Open(derivation.Parameters, bundle.Input{File: derivation.Subjects[0]}) // replay refuses any wrong parameter
	record := c.Record(nil)
	record.Rule, record.Premises = bundle.Chain, []bundle.Digest{derivation.ID(), refutation.ID()}
	return record
}

func (c *Case) supportedBy(proof bundle.File, options check.Options) bundle.Record {
	record := c.Record(nil)
	record.Support, record.Reading = &proof, bundle.Reading{Format: options.Format, IgnoreDeletions: options.IgnoreDeletions}
	return record
}

// Restate upgrades a derivation record from the first release, which kept the reading
// options outside the claim. It moves them into the parameters, so that the id covers
// them.
func Restate(record bundle.Record) bundle.Record {
	if record.Kind == Derivation.Name {
		parameters := parametersOf(check.Options{Format: record.Reading.Format, IgnoreDeletions: record.Reading.IgnoreDeletions})
		maps.Copy(parameters, record.Parameters)
		record.Parameters, record.Reading = parameters, bundle.Reading{}
	}
	return record
}

func derivation(subjects []bundle.Input, parameters map[string]string) (Meaning, error) {
	formula, steps := subjects[0], subjects[1]
	options, err := optionsOf(parameters)
	options.Derivation = true
	says := "every step of " + steps.Name()
	if options.Format != check.Auto {
		says += ", read as " + options.Format.Title() + ","
	}
	says += " is valid for " + formula.Name() + HeaderCaveat(options.LenientHeader)
	switch {
	case options.IgnoreDeletions && options.Strict:
		says += ", if deletions are ignored"
	case options.IgnoreDeletions:
		says += ", if deletions are ignored and any literal may be the pivot"
	case !options.Strict:
		says += ", if units and their reasons may stay live and any literal may be the pivot"
	}
	return Meaning{Says: says, Rule: bundle.Refutation, Confirm: func(ctx context.Context, _ io.Reader, _ bundle.Reading) error {
		// A claim that names no format is of steps with no witnesses, even if they repeat their first literals.
		result, err := check.Run(ctx, bytes.NewReader(formula.Data), bytes.NewReader(steps.Data), options)
		if options.Format != check.Auto || !result.Format.HasWitnesses() {
			return expected(result, err, check.Derivation)
		}
		plain := options
		plain.Format = result.Format.Plain()
		return Expect(ctx, formula.Data, bytes.NewReader(steps.Data), plain, check.Derivation)
	}}, err
}

func goal(subjects []bundle.Input, parameters map[string]string) (Meaning, error) {
	formula, goal := subjects[0], subjects[1]
	options, err := optionsOf(parameters)
	says := fmt.Sprintf("%s is satisfiable if %s is%s", goal.Name(), formula.Name(), HeaderCaveat(options.LenientHeader))
	return Meaning{Says: says, Rule: bundle.Steps, Supported: true, Confirm: func(ctx context.Context, support io.Reader, reading bundle.Reading) error {
		options := options
		options.Goal, options.GoalName = bytes.NewReader(goal.Data), goal.Name()
		return expectOf(ctx, formula.Data, support, reading, options, check.Derivation)
	}}, err
}

// answers has the proof among its subjects, since a file of cubes has no answers of its own.
func answers(subjects []bundle.Input, parameters map[string]string) (Meaning, error) {
	interactions, proof := subjects[0], subjects[1]
	options, err := optionsOf(parameters)
	says := fmt.Sprintf("every answer that %s gives to the queries of %s is right", proof.Name(), interactions.Name())
	return Meaning{Says: says, Rule: bundle.Refutation, Confirm: func(ctx context.Context, _ io.Reader, _ bundle.Reading) error {
		return Expect(ctx, interactions.Data, bytes.NewReader(proof.Data), options, check.Valid)
	}}, err
}

// HeaderCaveat is what a claim's wording adds, if the header of its formula is read leniently.
func HeaderCaveat(lenient bool) string {
	if lenient {
		return ", whatever its header says"
	}
	return ""
}

func formulaKind(name bundle.Kind, verdict check.Verdict) Kind {
	return Kind{Name: name, Roles: []string{"formula"}, Refutes: verdict == check.Verified, Meaning: func(subjects []bundle.Input, parameters map[string]string) (Meaning, error) {
		options, err := optionsOf(parameters)
		meaning := OfFormula(func() []byte { return subjects[0].Data }, verdict, parameters)
		meaning.Says = fmt.Sprintf("%s is %s%s", subjects[0].Name(), name, HeaderCaveat(options.LenientHeader))
		return meaning, err
	}}
}

// OfFormula returns the meaning of a claim that a proof or a model gives a formula the verdict.
func OfFormula(formula func() []byte, verdict check.Verdict, parameters map[string]string) Meaning {
	meaning := Meaning{Rule: bundle.Refutation, Supported: true, Confirm: func(ctx context.Context, support io.Reader, reading bundle.Reading) error {
		return expectOf(ctx, formula(), support, reading, check.Options{LenientHeader: parameters[lenientHeader] == "true"}, verdict)
	}}
	if verdict == check.Satisfiable {
		meaning.Rule = bundle.Evaluation
	}
	return meaning
}

// expectOf is [Expect] for a record's support.
func expectOf(ctx context.Context, formula []byte, support io.Reader, reading bundle.Reading, options check.Options, want check.Verdict) error {
	if support == nil {
		return errors.New("the record names no proof or model")
	}
	options.Format, options.IgnoreDeletions, options.Threads = reading.Format, reading.IgnoreDeletions, reading.Threads
	return Expect(ctx, formula, support, options, want)
}

// Expect returns nil only if the check gives the verdict. A refutation is a derivation too.
func Expect(ctx context.Context, formula []byte, proof io.Reader, options check.Options, want check.Verdict) error {
	result, err := check.Run(ctx, bytes.NewReader(formula), proof, options)
	if err == nil && options.Goal != nil && result.Verdict == check.Derivation && !result.GoalConfirmed {
		return &check.InternalError{Message: "the goal was not confirmed"}
	}
	return expected(result, err, want)
}

func expected(result check.Result, err error, want check.Verdict) error {
	if err == nil && result.Verdict != want && (want != check.Derivation || result.Verdict != check.Verified) {
		return fmt.Errorf("the verdict is %v, not %v", result.Verdict, want)
	}
	return err
}
