//go:build peers

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/sample"
)

// TestPeers runs the scripts that need other checkers.
func TestPeers(t *testing.T) {
	for _, program := range []string{"drat-trim", "lrat-check", "cake_lpr", "kissat", "dpr-trim", "dsr-trim", "lsr-check"} {
		needs.Program(t, program)
	}
	runScripts(t, "testdata/peers")
}

// TestPeersQueries runs the scripts that need CaDiCaL 3 and the checkers of incremental proofs.
func TestPeersQueries(t *testing.T) {
	for _, program := range []string{"cadical", "idrup-check", "lidrup-check"} {
		needs.Program(t, program)
	}
	runScripts(t, "testdata/peers-queries")
}

// TestPeersTakeOurLRAT gives cake_lpr what --lrat makes of generated proofs,
// with their RAT steps, repeated literals and deleted reasons.
func TestPeersTakeOurLRAT(t *testing.T) {
	cake := needs.Program(t, "cake_lpr")
	t.Setenv("CML_HEAP_SIZE", "64")
	t.Setenv("CML_STACK_SIZE", "16")
	formula, proof, given := filepath.Join(t.TempDir(), "cnf"), filepath.Join(t.TempDir(), "lrat"), 0
	for n := range uint64(4000) {
		c, format := sample.Generate(1, n), []sample.Format{sample.DRAT, sample.LRAT}[n%2]
		result, err := check.Run(t.Context(), bytes.NewReader(c.FormulaFile()), bytes.NewReader(c.ProofFile(format)), check.Options{Trim: true, Strict: n%3 == 0})
		if err != nil {
			continue
		}
		var cnf, lrat bytes.Buffer
		err = errors.Join(result.Proof.WriteFormula(&cnf), result.Proof.WriteLRAT(&lrat, n%5 == 0), result.Proof.Close())
		if err := errors.Join(err, os.WriteFile(formula, cnf.Bytes(), 0o600), os.WriteFile(proof, lrat.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		if out, _ := exec.Command(cake, formula, proof).CombinedOutput(); !bytes.HasPrefix(out, []byte("s VERIFIED UNSAT")) {
			t.Fatalf("case %d: %s\n%s\n%q", n, out, &cnf, &lrat)
		}
		given++
	}
	if given < 1000 {
		t.Errorf("only %d proofs were verified", given)
	}
}

func TestPeersTinyProofs(t *testing.T) {
	var producers []producer
	for command, format := range map[string]check.Format{
		"cadical -q": check.DRAT, "cadical -q --lrat": check.LRAT, "cadical -q --frat=1": check.FRAT, "cadical -q --frat=2": check.FRAT, "kissat -q -f": check.DRAT,
		"cadical -q --idrup": check.IDRUP, "cadical -q --lidrup": check.LIDRUP,
	} {
		for _, rest := range []string{" F -", " F P", " --no-binary F -", " --no-binary F P"} {
			producers = append(producers, producer{command + rest, format})
		}
	}
	testTinyProofs(t, 1000, producers)
}
