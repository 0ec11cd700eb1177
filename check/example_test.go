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
