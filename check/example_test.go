package check_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/lratify/lratify/check"
)

func ExampleRun() {
	formula, err := os.Open("../examples/example.cnf")
	if err != nil {
		log.Fatal(err)
	}
	defer formula.Close()

	result, err := check.Run(context.Background(), formula, strings.NewReader("-1 0\n2 0\n0\n"), check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, "with", result.Stats.RATLemmas, "RAT lemma")
	// Output: VERIFIED with 1 RAT lemma
}

func ExampleRejection() {
	formula := strings.NewReader("p cnf 2 2\n1 2 0\n-1 0\n")
	proof := strings.NewReader("3 0 1 2 0\n")
	_, err := check.Run(context.Background(), formula, proof, check.Options{ProofName: "p.lrat"})
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		fmt.Println(rejection.Position.Line, rejection.Cause, rejection.Open)
		fmt.Println(rejection)
	}
	// Output:
	// 1 hint-not-unit [1 2]
	// p.lrat:1: clause 3 (empty): hint 1 (1 2): not unit: neither 1 nor 2 is false
}

// This solver tries every assignment, and learns a clause for each one that fails.
// It has a bug, which the session finds in the call that offers the bad lemma.
func ExampleSession() {
	formula := [][]int32{{1, 2}, {-1, 2}, {-2, 3}, {1, -2, -3}}
	session, err := check.NewSession(check.Options{ProofName: "solver"})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	for i, clause := range formula {
		if err := session.AddClause(int64(i+1), clause); err != nil {
			log.Fatal(err)
		}
	}

	// refute takes the negations of the decisions so far, which make up the lemma.
	var refute func(lemma []int32) error
	refute = func(lemma []int32) error {
		if next := int32(len(lemma) + 1); next <= 2 { // the bug: it never asks whether it has a model
			for _, l := range []int32{next, -next} {
				if err := refute(append(lemma, l)); err != nil {
					return err
				}
			}
		}
		fmt.Println("learn", lemma)
		return session.AddLemma(0, lemma)
	}
	fmt.Println(refute(nil))
	// Output:
	// learn [1 2]
	// learn [1 -2]
	// learn [1]
	// learn [-1 2]
	// learn [-1 -2]
	// solver:5: lemma 5 (-1 -2): not RUP, and not RAT on -1: its resolvent with (1 -2) is not RUP
}

func ExampleSession_AddHintedLemma() {
	session, err := check.NewSession(check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(
		session.AddClause(1, []int32{1, 2}),
		session.AddClause(2, []int32{-1, 2}),
		session.AddClause(3, []int32{-2}),
		session.AddHintedLemma(4, []int32{2}, []int64{1, 2}),
		session.DeleteID(1),
		session.AddHintedLemma(5, nil, []int64{4, 3}))
	if err != nil {
		log.Fatal(err)
	}
	result, err := session.Finish(context.Background())
	fmt.Println(result.Verdict, err)
	// Output: VERIFIED <nil>
}

// A program adds clauses between its queries, and has each answer confirmed. The last one is wrong.
func ExampleSession_ConfirmUnsatisfiable() {
	session, err := check.NewSession(check.Options{ProofName: "solver"})
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(
		session.AddClause(0, []int32{1, 2}),
		session.AddClause(0, []int32{-1, 2}),
		session.ConfirmUnsatisfiable([]int32{-2}),
		session.ConfirmSatisfiable([]int32{1}, []int32{1, 2}),
		session.AddClause(0, []int32{-1, -2}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(session.ConfirmSatisfiable([]int32{1}, []int32{1, 2}))
	result, err := session.Finish(context.Background())
	fmt.Printf("%v %+v %v\n", result.Verdict, *result.Stats.Queries, err)
	// Output:
	// solver:4: query 3: the model does not satisfy clause 3 (-1 -2)
	// VALID {Satisfiable:1 Unsatisfiable:1 Unknown:0} <nil>
}
