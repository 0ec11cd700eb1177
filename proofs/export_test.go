package proofs_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lratify/lratify/bench/family"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/proofs"
)

func trimmed(t *testing.T, formula, proof string) *trim.Proof {
	result, err := check.Run(t.Context(), strings.NewReader(formula), strings.NewReader(proof), check.Options{Trim: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { result.Proof.Close() })
	return result.Proof
}

// pigeonhole has RAT steps, new variables and deletions.
func pigeonhole(t *testing.T, holes int32) *trim.Proof {
	var cnf, drat bytes.Buffer
	formula, proof := family.Pigeonhole(holes)
	if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
		t.Fatal(err)
	}
	return trimmed(t, cnf.String(), drat.String())
}

func TestExportOverwritesOnlyItsOwnInstance(t *testing.T) {
	dir := t.TempDir()
	for _, holes := range []int32{2, 3} {
		if err := proofs.Export(proofs.Coq, dir, pigeonhole(t, holes)); err != nil {
			t.Fatal(err)
		}
	}
	makefile := filepath.Join(dir, "Makefile")
	if err := os.WriteFile(makefile, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := proofs.Export(proofs.Coq, dir, nil)
	if kept, _ := os.ReadFile(makefile); !errors.Is(err, fs.ErrExist) || string(kept) != "mine" {
		t.Errorf("error %v, and the Makefile is now %.20q", err, kept)
	}
}

func TestExportRefusesWhatIsTooLarge(t *testing.T) {
	for _, prover := range []proofs.Prover{proofs.Coq, proofs.ACL2} {
		dir := filepath.Join(t.TempDir(), "out")
		err := proofs.Export(prover, dir, pigeonhole(t, 28))
		_, written := os.Stat(dir)
		if _, ok := errors.AsType[*check.LimitError](err); !ok || written == nil {
			t.Errorf("%s: error %v, and for the folder %v", prover, err, written)
		}
	}
}
