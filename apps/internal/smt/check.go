package smt

// This file checks a certificate or a model that has been saved. It does no search.

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
)

// A File is an input, with its name for messages.
type File struct {
	Name string
	io.Reader
}

// Check checks a certificate or a model for one of a script's queries, which count from 1. For 0 the script must have just one.
// If the file fails, the error is a [certificate.Invalid] or a [*check.Rejection].
func Check(ctx context.Context, script File, query int, file File) (result Result, failure error) {
	s := smtlib.NewScript(script.Name, script)
	for queries := 0; ; {
		command, err := s.Next()
		if ended := err == io.EOF || err == nil && command.Name == "exit"; ended && queries >= max(1, query) {
			return result, failure
		} else if ended {
			return Result{}, &format.InputError{File: script.Name, Cause: errors.New("the script has no such query: it lacks a check-sat")}
		}
		if err != nil {
			return Result{}, err
		}
		if !command.IsQuery() {
			continue
		}
		switch queries++; {
		case queries == query:
			return checkQuery(ctx, s, command, file.Name, file)
		case query == 0 && queries == 1:
			result, failure = checkQuery(ctx, s, command, file.Name, file)
		case query == 0:
			return Result{}, command.Errorf(script.Name, "this is a second query, and a certificate is for a script of one")
		}
	}
}

// checkQuery checks a file for the query that has just been read.
func checkQuery(ctx context.Context, s *smtlib.Script, query smtlib.Command, name string, file io.Reader) (Result, error) {
	in := sexpr.NewReader(name, file)
	first, err := in.Next()
	switch {
	case err == io.EOF:
		return Result{}, certificate.Invalid(name + " is empty")
	case err != nil:
		return Result{}, err
	case first.Is(string(Unsat)) || first.Is(string(Unknown)):
		return Result{}, certificate.Invalid(fmt.Sprintf("%s says %s, and has neither a model nor a certificate of lratify's", name, first.Text))
	case first.Opens(certificate.Word):
		lemmas, result, err := certificate.Check(ctx, s.Terms, s.Formulas(query), first, in)
		if err != nil {
			return Result{}, err
		}
		return Result{Last: Unsat, Proofs: 1, Lemmas: lemmas, Steps: result.Stats.Checked}, nil
	}
	model, err := s.ReadModel(first, in)
	if err != nil {
		return Result{}, err
	}
	values := term.NewEvaluator(s.Terms, model)
	for i, formula := range s.Formulas(query) {
		if values.Holds(formula) {
			continue
		}
		at, what := query.Expr, "an assumption of this query"
		if i < len(s.Assertions) {
			at, what = &s.Assertions[i].At, "this assertion"
		}
		return Result{}, certificate.Invalid(at.Errorf(s.File, "the model in %s makes %s false", name, what).Error())
	}
	return Result{Last: Sat, Models: 1}, nil
}
