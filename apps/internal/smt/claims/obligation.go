package claims

import (
	"context"
	"io"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// An Obligation is some formulas that must have no common model.
type Obligation struct {
	Name, Says string
	Terms      *term.Store
	Formulas   func() ([]term.Term, error)

	// Explain, if set, says in words what a model of them shows.
	Explain func(model *term.Evaluator) string
}

// Parts returns the obligations as a meaning has them, which is as checks of certificates.
func Parts(obligations []Obligation) (parts []certify.Obligation) {
	for _, o := range obligations {
		parts = append(parts, certify.Obligation{Name: o.Name, Says: o.Says, Refuted: o.checkCertificate})
	}
	return parts
}

func (o Obligation) checkCertificate(ctx context.Context, file io.Reader) error {
	formulas, err := o.Formulas()
	if err != nil {
		return err
	}
	in := sexpr.NewReader("its certificate", file)
	first, err := in.Next()
	if err == nil {
		_, _, err = certificate.Check(ctx, o.Terms, formulas, first, in)
	}
	return err
}

// Discharge refutes the obligations whose [Parts] a case has, and fills in its records. If one has a
// model, the error matches [certify.ErrFalse]. If place is not nil, it is given a certificate for each.
func Discharge(ctx context.Context, c *certify.Case, obligations []Obligation, place certify.Place) error {
	records := []bundle.Record{c.Record(nil)}
	for i, o := range obligations {
		text, err := o.refute(ctx, place != nil)
		if err != nil {
			return err
		}
		record := c.Record(&c.Obligations[i])
		if place != nil {
			support := place(text).File
			support.Role, record.Support = "certificate", &support
		}
		records = append(records, record)
	}
	c.Records = records
	return nil
}

func (o Obligation) refute(ctx context.Context, wantCertificate bool) (text []byte, _ error) {
	formulas, err := o.Formulas()
	if err != nil {
		return nil, err
	}
	solver := smt.Solver{Terms: o.Terms}
	answer, err := solver.Solve(ctx, smt.Query{Facts: formulas, Certificate: wantCertificate})
	switch {
	case err != nil:
		return nil, err
	case !answer.Satisfiable:
		return answer.Certificate, nil
	case o.Explain != nil:
		return nil, certify.Falsef("%s", o.Explain(answer.Model))
	}
	return nil, certify.Falsef("the obligation %q fails (that %s)", o.Name, o.Says)
}
