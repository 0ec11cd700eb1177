// Command api uses lratify's Go packages as another program would, for the benchmark to time.
//
//	api run|session|hinted-session FORMULA PROOF
//	api span FORMULA PROOF THREADS
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/lratify/lratify/bench/internal/steps"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: api run|session|hinted-session|span FORMULA PROOF [THREADS]")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2], os.Args[3], os.Args[len(os.Args)-1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, mode, formulaPath, proofPath, last string) error {
	formula, err := os.Open(formulaPath)
	if err != nil {
		return err
	}
	proof, err := os.Open(proofPath)
	if err != nil {
		return err
	}
	var result check.Result
	switch mode {
	case "run":
		result, err = check.Run(ctx, formula, proof, check.Options{})
	case "session":
		result, err = inSession(ctx, formula, proof, addLemmas)
	case "hinted-session":
		result, err = inSession(ctx, formula, proof, addHintedLemmas)
	case "span":
		threads, err := strconv.Atoi(last)
		if err != nil {
			return err
		}
		return printSpan(ctx, formula, proof, threads)
	default:
		err = fmt.Errorf("there is no mode %q", mode)
	}
	if err == nil {
		fmt.Println("s", result.Verdict)
	}
	return err
}

func inSession(ctx context.Context, formula, proof *os.File, feed func(*check.Session, *os.File, int) error) (check.Result, error) {
	clauses, _, err := check.ReadFormula(formula.Name(), formula, false)
	if err != nil {
		return check.Result{}, err
	}
	session, err := check.NewSession(check.Options{})
	if err != nil {
		return check.Result{}, err
	}
	defer session.Close()
	for i, clause := range clauses {
		if err := session.AddClause(int64(i+1), clause); err != nil {
			return check.Result{}, err
		}
	}
	if err := feed(session, proof, len(clauses)); err != nil {
		return check.Result{}, err
	}
	return session.Finish(ctx)
}

func addLemmas(session *check.Session, proof *os.File, _ int) error {
	for step, err := range steps.DRAT(proof.Name(), proof) {
		switch {
		case err != nil:
		case step.Delete:
			err = session.Delete(step.Clause)
		default:
			err = session.AddLemma(0, step.Clause)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addHintedLemmas(session *check.Session, proof *os.File, clauses int) error {
	for step, err := range steps.LRAT(proof.Name(), proof, clauses) {
		switch {
		case err != nil:
		case step.Delete:
			for _, id := range step.IDs {
				err = cmp.Or(err, session.DeleteID(id))
			}
		default:
			err = session.AddHintedLemma(step.ID, step.Clause, step.IDs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// printSpan prints the counted work of finding a proof's hints, and its critical path, in about seconds.
// These do not depend on how many cores there are.
func printSpan(ctx context.Context, formulaFile, proof *os.File, threads int) error {
	numbers, _, err := check.ReadFormula(formulaFile.Name(), formulaFile, false)
	if err != nil {
		return err
	}
	clauses := make([][]format.Lit, len(numbers))
	for i, clause := range numbers {
		clauses[i] = format.Lits(clause)
	}
	formula, variables := format.Number(format.FormulaOf(clauses...))
	file, err := codec.Open(proof.Name(), proof, codec.DRAT, formula.Size)
	if err != nil {
		return err
	}
	refutation, err := fast.Backward(ctx, formula, file.Steps(formula, variables, false), fast.Options{Threads: threads})
	if err != nil {
		return err
	}
	fmt.Printf("work %.2f span %.2f\n", float64(refutation.Work)/1e9, float64(refutation.Span)/1e9)
	return refutation.Close()
}
