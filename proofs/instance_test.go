//go:build provers

package proofs_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/proofs"
)

// An LRAT proof with a RAT step, a deletion and a gap in its numbers.
const (
	lratFormula = "p cnf 4 8\n1 2 -3 0\n-1 -2 3 0\n2 3 -4 0\n-2 -3 4 0\n1 3 4 0\n-1 -3 -4 0\n1 -2 -4 0\n-1 2 4 0\n"
	lratProof   = "9 -1 0 -1 6 8 -5 2 8 -7 2 6 0\n9 d 2 0\n20 2 0 9 1 3 5 0\n21 0 9 20 7 4 5 0\n"
)

// farVariable returns a proof whose needed lemmas name a variable that is far past the
// formula's, as the lemmas that name those between are not needed.
func farVariable(t *testing.T) *trim.Proof {
	var proof strings.Builder
	for variable := 3; variable < 300; variable++ {
		fmt.Fprintln(&proof, variable+2, variable, 0, 0)
	}
	proof.WriteString("400 -300 0 0\n401 1 300 0 1 2 0\n402 0 400 401 3 4 0\n")
	return trimmed(t, "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n", proof.String())
}

// swapped returns an SR proof for four pigeons whose first lemma has hints of its own, and
// whose witness has variables that are in no clause. The clause -3 -12 is split in two, so that
// the lemma's image, -12, is not simply propagated.
func swapped(t *testing.T) *trim.Proof {
	proof := trimmed(t, `p cnf 13 23
		1 2 3 0  4 5 6 0  7 8 9 0  10 11 12 0
		-1 -4 0  -1 -7 0  -1 -10 0  -4 -7 0  -4 -10 0  -7 -10 0
		-2 -5 0  -2 -8 0  -2 -11 0  -5 -8 0  -5 -11 0  -8 -11 0
		-3 -6 0  -3 -9 0  -3 -12 13 0  -3 -12 -13 0  -6 -9 0  -6 -12 0  -9 -12 0`,
		"-3 -3 900 -3 1 10 10 1 2 11 11 2 3 12 12 3 700 -800 0\n-6 -6 -6 4 10 10 4 5 11 11 5 6 12 12 6 0\n-1 0\n0\n")
	for step, err := range proof.Steps() {
		if err == nil && len(step.Own) > 0 {
			return proof
		}
	}
	t.Fatal("no lemma has hints of its own")
	return nil
}

// witnessed returns PR and SR proofs.
func witnessed(t *testing.T) []*trim.Proof {
	all := []*trim.Proof{generated(t, family.PigeonholePR, 4), generated(t, family.PigeonholeSR, 4), swapped(t)}
	for i, proof := range all {
		if !proof.HasWitnesses() {
			t.Fatalf("proof %d needs no witness", i)
		}
	}
	return all
}

// certifiedACL2 returns a new folder with the exported books, certified.
func certifiedACL2(t *testing.T) string {
	dir := t.TempDir()
	if err := proofs.Export(proofs.ACL2, dir, nil); err != nil {
		t.Fatal(err)
	}
	makeSucceeds(t, dir)
	return dir
}

// TestInstances has each prover check exported instances, and then refuse one
// whose formula has been made satisfiable.
func TestInstances(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		prover                  proofs.Prover
		program, file, old, new string
		folder                  func(*testing.T) string
		targets                 []string // with which make checks only the instance
	}{
		{proofs.Coq, "coqc", "Instance.v", "\n1 2 3 0", "\n1 2 3 99 0", compiledCoq, []string{"Instance.vo"}},
		{proofs.ACL2, "acl2", "instance.lisp", "(1 2 3)", "(1 2 3 99)", certifiedACL2, []string{"BOOKS="}},
	} {
		t.Run(string(c.prover), func(t *testing.T) {
			needs.Program(t, c.program)
			t.Parallel()
			dir := c.folder(t)
			build := func() ([]byte, error) { return runMake(dir, c.targets...) }
			plain := []*trim.Proof{trimmed(t, "p cnf 1 2\n1 1 0\n0\n", ""), trimmed(t, lratFormula, lratProof), farVariable(t), pigeonhole(t, 3)}
			for _, proof := range append(plain, witnessed(t)...) {
				if err := proofs.Export(c.prover, dir, proof); err != nil {
					t.Fatal(err)
				}
				if out, err := build(); err != nil || !bytes.Contains(out, []byte(c.file)) {
					t.Fatalf("%v:\n%s", err, out)
				}
			}
			path := filepath.Join(dir, c.file)
			text, _ := os.ReadFile(path)
			if err := os.WriteFile(path, bytes.Replace(text, []byte(c.old), []byte(c.new), 1), 0o600); err != nil {
				t.Fatal(err)
			}
			if out, err := build(); err == nil {
				t.Errorf("a satisfiable formula was refuted:\n%s", out)
			}
		})
	}
}

// A comment may hold any byte, also those that mean something to Coq, and a line may be of any length.
// This file takes more than one definition, both in the instance and in SameFile.v.
func TestSameFileTellsTheBytesOfTheTheorem(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	var comment []byte
	for b := range 256 {
		if b != '\n' && b != '\r' {
			comment = append(comment, byte(b))
		}
	}
	file := fmt.Sprintf("c *) \"\" (* . Require Nothing.\r\nc %s\n%s", bytes.Repeat(comment, 500), lratFormula)
	dir := compiledCoq(t)
	if err := proofs.ExportFile(proofs.Coq, dir, trimmed(t, file, lratProof), []byte(file)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ file, want string }{
		{file, "These bytes are a DIMACS formula that has no solution."},
		{strings.Replace(file, "\r", "", 1), "Instance.v holds another file"},
		{"", "Instance.v holds another file"},
	} {
		command := exec.Command("make", "-C", dir, "same-file")
		command.Stdin = strings.NewReader(c.file)
		if out, err := command.CombinedOutput(); (err == nil) != (c.file == file) || !bytes.Contains(out, []byte(c.want)) {
			t.Errorf("want %q, got %v:\n%s", c.want, err, out)
		}
	}
}

// Dimacs.v is proved to read every file of the grammar. These reach it through the strings of an instance.
func TestInstancesOfUntidyFiles(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	dir := compiledCoq(t)
	for _, file := range []string{
		"c top\r\r\np\t cnf\v1\f3\r001 c 0\r\n\t0 -01 0 1 -1 1 0\r\n%\r\n0",
		"p cnf 1 2\n1 0 -1 0\nc no line feed",
		"p cnf 0 1\n0",
	} {
		if err := proofs.ExportFile(proofs.Coq, dir, trimmed(t, file, "0\n"), []byte(file)); err != nil {
			t.Fatal(err)
		}
		makeSucceeds(t, dir, "Instance.vo")
	}
}
