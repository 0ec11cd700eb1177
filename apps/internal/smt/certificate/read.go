package certificate

import (
	"context"
	"errors"
	"io"
	"math/big"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check"
)

// A certificate opens with this word and its version.
const (
	Word    = "lratify-certificate"
	Version = "1"
)

// An Invalid error says why a certificate or a model, though it may be well formed, is not one for the formulas.
type Invalid string

func (e Invalid) Error() string { return string(e) }

// Check returns nil only if a certificate shows that the formulas have no model. Its first expression has
// been read already. It returns how many lemmas there are, and the kernel's result.
func Check(ctx context.Context, terms *term.Store, formulas []term.Term, first sexpr.Expr, in *sexpr.Reader) (lemmas int, _ check.Result, _ error) {
	if len(first.Items) != 2 || !first.Opens(Word) || first.Items[1].Text != Version {
		return 0, check.Result{}, first.Errorf(in.File, "this lratify reads certificates that open with (%s %s)", Word, Version)
	}
	r := reader{Skeleton: NewSkeleton(terms), scope: smtlib.NewScope(terms, in.File)}
	for _, formula := range formulas {
		r.Assert(formula)
	}
	if r.err != nil {
		return 0, check.Result{}, r.err
	}
	refutation := Refutation{Proof: in.Rest(), Format: check.LRAT}
	var lines []int32 // of the lemmas
	e, err := in.Next()
	for ; err == nil && !e.Opens("proof"); e, err = in.Next() {
		if e.Opens("atom") && len(e.Items) == 2 {
			err = r.atom(&e.Items[1])
		} else {
			var lemma Lemma
			lemma, err = r.lemma(&e)
			refutation.Lemmas, lines = append(refutation.Lemmas, lemma), append(lines, e.Line)
		}
		if err != nil {
			return 0, check.Result{}, err
		}
	}
	if err == io.EOF {
		err = first.Errorf(in.File, "the certificate ends before its (proof)")
	}
	if err != nil {
		return 0, check.Result{}, err
	}
	result, err := r.Refute(ctx, nil, refutation, check.Options{ProofName: in.File})
	if failed, ok := errors.AsType[*LemmaError](err); ok {
		at := sexpr.Expr{Line: lines[failed.Index]}
		err = Invalid(at.Errorf(in.File, "%w", failed).Error())
	}
	return len(refutation.Lemmas), result, shift(err, int64(e.Line)-1)
}

// shift makes the line of a fault in the proof count from the start of the certificate.
func shift(err error, lines int64) error {
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		rejection.Position.Line += lines
	} else if malformed, ok := errors.AsType[*check.InputError](err); ok {
		malformed.Position.Line += lines
	}
	return err
}

type reader struct {
	*Skeleton
	scope *smtlib.Scope
	named int // how many terms the scope has names for
}

// atom reads a new atom, in which @N is term N of the skeleton.
func (r *reader) atom(e *sexpr.Expr) error {
	for ; r.named < len(r.order); r.named++ {
		r.scope.Bind("@"+strconv.Itoa(r.named), r.order[r.named])
	}
	t, err := r.scope.TermOf(term.Bool, e)
	if err != nil {
		return Invalid(err.Error())
	}
	r.Literal(t)
	return nil
}

// lemma reads (RULE (LITERALS) ARGUMENTS).
func (r *reader) lemma(e *sexpr.Expr) (lemma Lemma, _ error) {
	rule := slices.IndexFunc(ruleNames[:], e.Opens)
	if rule < 0 || len(e.Items) < 2 || e.Items[1].Kind != sexpr.List {
		return lemma, e.Errorf(r.scope.File, "%s is neither an atom nor a lemma", e.Brief())
	}
	lemma.Rule = Rule(rule)
	for _, item := range e.Items[1].Items {
		literal, err := strconv.ParseInt(item.Text, 10, 32)
		if err != nil {
			return lemma, item.Errorf(r.scope.File, "%s is not a literal", item.Brief())
		}
		lemma.Clause = append(lemma.Clause, int32(literal))
	}
	for _, item := range e.Items[2:] {
		var ok bool
		switch lemma.Rule {
		case Farkas:
			var coefficient *big.Int
			if ok = len(item.Text) <= term.MaxBits; ok {
				coefficient, ok = new(big.Int).SetString(item.Text, 10)
			}
			if ok {
				lemma.Coefficients = append(lemma.Coefficients, new(big.Rat).SetInt(coefficient))
			}
		case Congruence:
			var pair [2]term.Term
			pair, ok = r.merge(item.Items)
			lemma.Merges = append(lemma.Merges, pair)
		}
		if !ok {
			return lemma, item.Errorf(r.scope.File, "%v cannot take %s", lemma.Rule, item.Brief())
		}
	}
	return lemma, nil
}

// merge reads the numbers of two terms.
func (r *reader) merge(numbers []sexpr.Expr) (pair [2]term.Term, ok bool) {
	if len(numbers) != len(pair) {
		return pair, false
	}
	for i := range pair {
		n, err := strconv.Atoi(numbers[i].Text)
		if err != nil {
			return pair, false
		}
		if pair[i] = -1; 0 <= n && n < len(r.order) { // the rule refuses any other
			pair[i] = r.order[n]
		}
	}
	return pair, true
}
