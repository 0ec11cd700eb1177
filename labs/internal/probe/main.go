// Command probe shows what a part of lratify makes of a formula and a proof. The marker builds it with a bug in that part.
//
//	probe kernel FORMULA PROOF   prints the verdict
//	probe engine FORMULA PROOF   prints how many steps package engine accepts
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/labs/internal/engine"
	"github.com/lratify/lratify/labs/internal/lists"
)

func main() {
	formula, noFormula := os.ReadFile(os.Args[2])
	proof, noProof := os.ReadFile(os.Args[3])
	if err := errors.Join(noFormula, noProof); err != nil {
		log.Fatal(err)
	}
	if os.Args[1] == "kernel" {
		result, _ := check.Run(context.Background(), bytes.NewReader(formula), bytes.NewReader(proof), check.Options{})
		fmt.Print(result.Verdict)
		return
	}
	clauses, badFormula := lists.Formula(os.Args[2], formula)
	steps, badProof := lists.Proof(os.Args[3], proof, check.DRAT)
	if err := errors.Join(badFormula, badProof); err != nil {
		log.Fatal(err)
	}
	fmt.Print(engine.Accepted(clauses, steps))
}
