// Package claims says what the records of SMT answers mean.
//
// Trust: a claim must be checked against the query that it names.
package claims

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt"
)

// query is the parameter that says which of a script's queries is meant, counting from 1.
const query = "query"

var (
	unsatisfiable = certify.Kind{Name: "smt-unsatisfiable", Roles: []string{"script"}, Parameters: []string{query}, Meaning: meaning(smt.Unsat)}
	satisfiable   = certify.Kind{Name: "smt-satisfiable", Roles: []string{"script"}, Parameters: []string{query}, Meaning: meaning(smt.Sat)}

	// Kinds lists the claims of lratify smt.
	Kinds = []certify.Kind{unsatisfiable, satisfiable}
)

func meaning(status smt.Status) func([]bundle.Input, map[string]string) (certify.Meaning, error) {
	return func(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
		script := subjects[0]
		number, err := strconv.Atoi(parameters[query])
		if err != nil || number < 1 || strconv.Itoa(number) != parameters[query] {
			return certify.Meaning{}, fmt.Errorf("%q is not the number of a query", parameters[query])
		}
		m := certify.Meaning{Says: fmt.Sprintf("query %d of %s is %sisfiable", number, script.Name(), status),
			Trusted: []string{smt.Trusted(status)}, Rule: bundle.Refutation, Supported: true}
		if status == smt.Sat {
			m.Rule = bundle.Evaluation
		}
		m.Confirm = func(ctx context.Context, support io.Reader, _ bundle.Reading) error {
			if support == nil {
				return errors.New("the record names no certificate or model")
			}
			result, err := smt.Check(ctx, smt.File{Name: script.Name(), Reader: bytes.NewReader(script.Data)}, number, smt.File{Name: "its support", Reader: support})
			if err == nil && result.Last != status {
				err = fmt.Errorf("the support shows %s, not %s", result.Last, status)
			}
			return err
		}
		return m, nil
	}
}

// Record returns the record of an answer that has been checked.
func Record(script bundle.File, number int, status smt.Status, support bundle.File) bundle.Record {
	kind := unsatisfiable
	if support.Role = "certificate"; status == smt.Sat {
		kind, support.Role = satisfiable, "model"
	}
	c, _ := kind.Open(map[string]string{query: strconv.Itoa(number)}, bundle.Input{File: script}) // it reads nothing yet
	record := c.Record(nil)
	record.Support = &support
	return record
}
