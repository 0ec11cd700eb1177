package ground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/claims"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/internal/trusted"
	"github.com/lratify/lratify/internal/words"
)

// The claims about problems.
var (
	interpolants = certify.Kind{Name: "smt-interpolants", Roles: []string{"script", "interpolants"},
		Meaning: func(subjects []bundle.Input, _ map[string]string) (certify.Meaning, error) {
			meaning, _, err := argue(subjects[0], subjects[1])
			return meaning, err
		}}
	CommonModel = certify.Kind{Name: "smt-common-model", Roles: []string{"script", "model"}, Parameters: []string{"query"}, Meaning: commonModel}

	Kinds = []certify.Kind{interpolants, CommonModel}
)

const partitioner = "the reader of get-interpolants, and the check of symbols"

// Establish checks that a file has the interpolants of a problem, from their bytes alone. If it does not, the error
// matches [certify.ErrFalse]. If place is not nil, it is given a certificate for each implication.
func Establish(ctx context.Context, problem, file bundle.Input, place certify.Place) (*certify.Case, error) {
	meaning, obligations, err := argue(problem, file)
	if err != nil {
		return nil, err
	}
	c := &certify.Case{Claim: interpolants.Claim(nil, problem, file), Meaning: meaning}
	return c, claims.Discharge(ctx, c, obligations, place)
}

func argue(problem, file bundle.Input) (_ certify.Meaning, obligations []claims.Obligation, _ error) {
	texts, err := readFormulas(file)
	if err != nil {
		return certify.Meaning{}, nil, err
	}
	if err := Read(problem, func(q Query) error {
		own, rest := q.take(texts)
		if texts = rest; len(own) < len(q.Parts)-1 {
			return certify.Falsef("%s has too few formulas, as the query asks for %s", file.Name(), words.Count(len(q.Parts)-1, "interpolant"))
		}
		formulas, err := q.readInterpolants(file.Name(), own)
		if err == nil {
			obligations = append(obligations, q.obligations(formulas)...)
		}
		return err
	}); err != nil {
		return certify.Meaning{}, nil, err
	}
	if len(texts) > 0 {
		return certify.Meaning{}, nil, certify.Falsef("%v", texts[0].Errorf(file.Name(), "this is one formula more than the script asks for"))
	}
	return certify.Meaning{Says: fmt.Sprintf("%s has the interpolants that %s asks for", file.Name(), problem.Name()),
		Trusted: []string{partitioner, smt.Trusted(smt.Unsat)}, Obligations: claims.Parts(obligations)}, obligations, nil
}

// IsReply reports whether a word is one that a solver prints beside its interpolants. Between bars it is a symbol like any other.
func IsReply(word string) bool { return word == "unsat" || word == "success" }

// readFormulas passes over what else a solver prints, and takes the body of a definition, which is cvc5's answer.
func readFormulas(file bundle.Input) (texts []sexpr.Expr, _ error) {
	in := sexpr.NewReader(file.Name(), trusted.Unpack(bytes.NewReader(file.Data)))
	for {
		switch e, err := in.Next(); {
		case err == io.EOF:
			return texts, nil
		case err != nil:
			return nil, err
		case e.Opens("define-fun") && (len(e.Items) != 5 || e.Items[2].String() != "()" || !e.Items[3].Is("Bool")):
			return nil, e.Errorf(file.Name(), "an interpolant is defined as (define-fun NAME () Bool FORMULA)")
		case e.Opens("define-fun"):
			texts = append(texts, e.Items[4])
		case e.Kind != sexpr.Symbol || !IsReply(e.Text):
			texts = append(texts, e)
		}
	}
}

// take returns the texts for a query, and the rest. They may stand in one list, as OpenSMT prints them.
func (q Query) take(texts []sexpr.Expr) (own, rest []sexpr.Expr) {
	count := len(q.Parts) - 1
	if len(texts) > 0 && len(texts[0].Items) == count {
		if _, err := q.ReadFormula("", &texts[0]); err != nil {
			return texts[0].Items, texts[1:]
		}
	}
	count = min(count, len(texts))
	return texts[:count], texts[count:]
}

// readInterpolants refuses a formula with a symbol that the parts before it and those after it do not share.
func (q Query) readInterpolants(file string, texts []sexpr.Expr) (formulas []term.Term, _ error) {
	first, last := map[*term.Function]int{}, map[*term.Function]int{} // the parts that have it
	for i, part := range q.Parts {
		for _, f := range q.Terms.Functions(part.Formulas...) {
			if _, seen := last[f]; !seen {
				first[f] = i
			}
			last[f] = i
		}
	}
	for i := range texts {
		formula, err := q.ReadFormula(file, &texts[i])
		if err != nil {
			return nil, certify.Falsef("%v", err)
		}
		for _, f := range q.Terms.Functions(formula) {
			var lack string
			switch _, occurs := last[f]; {
			case !occurs:
				lack = "no part has it"
			case first[f] > i:
				lack = "no part before " + q.Parts[i+1].Name + " has it"
			case last[f] <= i:
				lack = "no part after " + q.Parts[i].Name + " has it"
			default:
				continue
			}
			return nil, certify.Falsef("%v", texts[i].Errorf(file, "%s is not shared: %s", sexpr.Name(f.Name), lack))
		}
		formulas = append(formulas, formula)
	}
	return formulas, nil
}

// obligations say that each part, with the interpolant before it, implies the one after it. Before the first is true, and after the last false.
func (q Query) obligations(formulas []term.Term) (obligations []claims.Obligation) {
	formulas = slices.Concat([]term.Term{term.True}, formulas, []term.Term{term.False})
	name := func(i int) string {
		if len(q.Parts) == 2 {
			return "the interpolant"
		}
		return fmt.Sprint("interpolant ", i)
	}
	for i, part := range q.Parts {
		says, denial := fmt.Sprintf("%s and %s imply %s", name(i), part.Name, name(i+1)), fmt.Sprintf("%s and %s do not imply %s", name(i), part.Name, name(i+1))
		if i == 0 {
			says, denial = fmt.Sprintf("%s implies %s", part.Name, name(1)), fmt.Sprintf("%s does not imply %s", part.Name, name(1))
		} else if i == len(q.Parts)-1 {
			says, denial = fmt.Sprintf("%s contradicts %s", name(i), part.Name), fmt.Sprintf("%s does not contradict %s", name(i), part.Name)
		}
		if q.Number > 1 {
			denial = fmt.Sprintf("in query %d, %s", q.Number, denial)
		}
		obligations = append(obligations, claims.Obligation{Name: fmt.Sprintf("query %d, part %d", q.Number, i+1), Says: says, Terms: q.Terms,
			Formulas: func() ([]term.Term, error) {
				return slices.Concat(part.Formulas, []term.Term{formulas[i], q.Terms.Not(formulas[i+1])}), nil
			},
			Explain: func(model *term.Evaluator) string { return denial + q.example(model, formulas[i], formulas[i+1]) }})
	}
	return obligations
}

// example gives the values of the first few constants of some formulas.
func (q Query) example(model *term.Evaluator, formulas ...term.Term) string {
	const most = 8
	var values []string
	for i, v := range q.Terms.Variables(formulas...) {
		if i == most {
			values = append(values, "...")
			break
		}
		values = append(values, sexpr.Name(q.Terms.At(v).Function.Name)+" = "+smtlib.ValueText(q.Terms, q.Terms.Sort(v), model.Value(v)))
	}
	if values == nil {
		return ""
	}
	return ", as in a model where " + strings.Join(values, ", ")
}

func commonModel(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	problem, file := subjects[0], subjects[1]
	return certify.Meaning{Says: fmt.Sprintf("the parts of query %s of %s have a common model", parameters["query"], problem.Name()),
		Trusted: []string{smt.Trusted(smt.Sat)}, Rule: bundle.Evaluation,
		Confirm: func(context.Context, io.Reader, bundle.Reading) error {
			failure := errors.New("the script has no such query")
			err := Read(problem, func(q Query) error {
				if fmt.Sprint(q.Number) == parameters["query"] {
					failure = q.checkModel(file)
				}
				return nil
			})
			return errors.Join(err, failure)
		}}, nil
}

func (q Query) checkModel(file bundle.Input) error {
	in := sexpr.NewReader(file.Name(), trusted.Unpack(bytes.NewReader(file.Data)))
	first, err := in.Next()
	if err != nil {
		return err
	}
	model, err := q.ReadModel(first, in)
	if err != nil {
		return err
	}
	if !term.NewEvaluator(q.Terms, model).Holds(q.Terms.And(q.Formulas(smtlib.Command{})...)) {
		return certify.Falsef("the model makes an assertion false")
	}
	return nil
}
