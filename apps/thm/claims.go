package thm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
	"github.com/lratify/lratify/format/dimacs"
)

// A plan records the limits and the pruner's answers, so that replay can repeat a
// translation with no solver.
type plan struct {
	Limits
	RuledOut []int `json:"ruledOut,omitempty"` // the paths, by the order in which they were asked about
}

func (p plan) translate(file *lisp.File, c *lisp.Conjecture) *translation {
	asked := 0
	return translate(file, c, p.Limits, func(*aig.Graph, aig.Lit) bool {
		if asked++; len(p.RuledOut) > 0 && p.RuledOut[0] == asked {
			p.RuledOut = p.RuledOut[1:]
			return false
		}
		return true
	})
}

// A claim is a kind of statement about the conjecture of a file that the parameter "form" counts to, from 1.
type claim struct {
	name    bundle.Kind
	says    string
	meaning func(*lisp.File, *lisp.Conjecture, map[string]string) (certify.Meaning, error)
}

// kind returns the claim for the files that load gives.
func (c claim) kind(load func(bundle.Input) (*lisp.File, error)) certify.Kind {
	return certify.Kind{Name: c.name, Roles: []string{"lisp"}, Meaning: func(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
		file, err := load(subjects[0])
		if err != nil {
			return certify.Meaning{}, err
		}
		form, err := strconv.Atoi(parameters["form"])
		if err != nil || form < 1 || form > len(file.Conjectures) {
			return certify.Meaning{}, errors.New("the file has no such conjecture")
		}
		m, err := c.meaning(file, file.Conjectures[form-1], parameters)
		m.Says = fmt.Sprintf("the conjecture at %s:%d %s", subjects[0].Name(), file.Conjectures[form-1].Line, c.says)
		m.Trusted = []string{"the Lisp reader, the evaluator and the translation to clauses"}
		return m, err
	}}.Taking("form", "plan", "values")
}

// refuted returns the meaning that a literal of the translation is never true.
func refuted(says string, root func(*translation) aig.Lit) func(*lisp.File, *lisp.Conjecture, map[string]string) (certify.Meaning, error) {
	return func(file *lisp.File, c *lisp.Conjecture, parameters map[string]string) (certify.Meaning, error) {
		var p plan
		if bundle.UnmarshalExact([]byte(parameters["plan"]), &p) != nil || p.Width < 2 || p.Width > maxBits {
			return certify.Meaning{}, errors.New("the plan is malformed")
		}
		return certify.Meaning{Obligations: []certify.Obligation{{Name: "translation", Says: says, Formula: func() dimacs.Formula {
			t := p.translate(file, c)
			return t.Formula(root(t))
		}}}}, nil
	}
}

// The claims.
var (
	theorem = claim{"theorem", "is true", refuted("no values make it false, or take it past the limits", (*translation).mayFail)}
	vacuity = claim{"vacuous", "is vacuous", refuted("no values meet the hypotheses", (*translation).mayBeMet)}

	counterexample = claim{"not-a-theorem", "is false", func(_ *lisp.File, c *lisp.Conjecture, parameters map[string]string) (certify.Meaning, error) {
		list, err := lisp.ReadValue(parameters["values"])
		return certify.Meaning{Rule: bundle.Evaluation, Confirm: func(context.Context, io.Reader, bundle.Reading) error {
			values, _ := lisp.Items(list)
			if len(values) != len(c.Variables) {
				return errors.New("there is not one value for each variable")
			}
			refutes, err := c.Refutes(values)
			if err == nil && !refutes {
				err = errors.New("the values do not make it false")
			}
			return err
		}}, err
	}}
)

// Kinds returns the claims about conjectures. Among them they load a file only once,
// however many claims there are about it. They are not for concurrent use.
func Kinds() []certify.Kind {
	loads := map[bundle.File]func() (*lisp.File, error){}
	load := func(in bundle.Input) (*lisp.File, error) {
		if loads[in.File] == nil {
			loads[in.File] = sync.OnceValues(func() (*lisp.File, error) { return bundle.Parse(in, lisp.Load) })
		}
		return loads[in.File]()
	}
	return []certify.Kind{theorem.kind(load), vacuity.kind(load), counterexample.kind(load)}
}
