package proofs_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/needs"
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
func pigeonhole(t *testing.T, holes int32) *trim.Proof { return generated(t, family.Pigeonhole, holes) }

func generated(t *testing.T, generate func(int32) (family.Formula, family.Proof), size int32) *trim.Proof {
	var cnf, drat bytes.Buffer
	formula, proof := generate(size)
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

func TestExportRemovesOnlyItsOwnInstance(t *testing.T) {
	for prover, name := range map[proofs.Prover]string{proofs.Coq: "Instance.v", proofs.ACL2: "instance.lisp"} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		if err := errors.Join(proofs.Export(prover, dir, pigeonhole(t, 2)), proofs.Export(prover, dir, nil)); err != nil {
			t.Fatal(err)
		}
		if _, err := os.Stat(path); err == nil {
			t.Errorf("the earlier %s stays", name)
		}
		if err := errors.Join(os.WriteFile(path, []byte("mine"), 0o600), proofs.Export(prover, dir, nil)); err != nil {
			t.Fatal(err)
		}
		err := proofs.Export(prover, dir, pigeonhole(t, 2))
		if kept, _ := os.ReadFile(path); !errors.Is(err, fs.ErrExist) || string(kept) != "mine" {
			t.Errorf("error %v, and the user's %s is now %.20q", err, name, kept)
		}
	}
}

func TestExportLeavesIdenticalFilesAlone(t *testing.T) {
	dir, proof, past := t.TempDir(), pigeonhole(t, 2), time.Unix(1e9, 0)
	for _, name := range []string{"Main.v", "Instance.v"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(proofs.Export(proofs.Coq, dir, proof), os.Chtimes(path, past, past), proofs.Export(proofs.Coq, dir, proof)); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || !info.ModTime().Equal(past) {
			t.Errorf("%s was written again, or: %v", name, err)
		}
	}
}

func TestCleanRemovesOnlyItsOwnFiles(t *testing.T) {
	needs.Program(t, "make")
	dir := t.TempDir()
	err := proofs.Export(proofs.Coq, dir, nil)
	stays := map[string]bool{"solver.log": true, "Mine.vo": true, ".Mine.aux": true, "Main.vo": false, "Instance.log": false, "coqchk.log": false}
	for name := range stays {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	if err := errors.Join(err, exec.Command("make", "-C", dir, "clean").Run()); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s stays: %t, want %t", name, err == nil, want)
		}
	}
}

// units returns a refutation of that many unit clauses.
func units(t *testing.T, clauses int) *trim.Proof {
	return trimmed(t, fmt.Sprintf("p cnf 1 %d\n-1 0\n", clauses)+strings.Repeat("1 0\n", clauses-1), "0\n")
}

// renamed returns a refutation of a wide clause and the negations of its literals. For each
// variable a RAT lemma adds a new one that it implies, and another denies that.
func renamed(t *testing.T, width int) *trim.Proof {
	var wide, units, proof, hints strings.Builder
	for x := 1; x <= width; x++ {
		fmt.Fprint(&wide, x, " ")
		fmt.Fprintln(&units, -x, 0)
		name, id := width+x, width+2*x
		fmt.Fprintln(&proof, id, name, -x, 0, 0)
		fmt.Fprintln(&proof, id+1, -name, 0, -id, x, 0)
		fmt.Fprint(&hints, id+1, id, " ")
	}
	fmt.Fprintln(&proof, 3*width+2, 0, hints.String(), width+1, 0)
	return trimmed(t, fmt.Sprintf("p cnf %d %d\n%s%s0\n", width, width+1, &units, &wide), proof.String())
}

// The size is the whole instance's, and not the first that is over the limit.
func TestExportRefusesWhatIsTooLarge(t *testing.T) {
	for _, c := range []struct {
		prover proofs.Prover
		proof  *trim.Proof
		want   string // a pattern
	}{
		{proofs.Coq, units(t, 1_012_345), "1012345 clauses: the limit is 1000000"},
		{proofs.Coq, renamed(t, 100_000), `\d+ literals to visit for lemmas that are not RUP: the limit is 10000000000`},
		{proofs.ACL2, units(t, 12_345), "12345 clauses: the limit is 5000"},
		{proofs.ACL2, pigeonhole(t, 28), `\d+ needed lemmas: the limit is 3000`},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		err := proofs.Export(c.prover, dir, c.proof)
		_, written := os.Stat(dir)
		if _, ok := errors.AsType[*check.LimitError](err); !ok || written == nil {
			t.Fatalf("%s: error %v, and for the folder %v", c.prover, err, written)
		}
		if !regexp.MustCompile("^too large to export: " + c.want + "$").MatchString(err.Error()) {
			t.Errorf("%s: got %v, want %s", c.prover, err, c.want)
		}
	}
}

func TestCoqTakesManyWideClauses(t *testing.T) {
	const clauses = 10_000
	var wide strings.Builder
	for variable := range 100 {
		fmt.Fprint(&wide, 10_000-variable, " ")
	}
	formula := fmt.Sprintf("p cnf 10000 %d\n1 0\n-1 0\n", clauses) + strings.Repeat(wide.String()+"0\n", clauses-2)
	if err := proofs.Export(proofs.Coq, t.TempDir(), trimmed(t, formula, "0\n")); err != nil {
		t.Error(err)
	}
}

func TestInstanceHasTheDigestsOfTheFileAndItsText(t *testing.T) {
	const text = "p cnf 1 2\n1 0\n-1 0\n"
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(text)); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	for _, file := range []string{text, "\ufeff" + text, zipped.String()} {
		dir := t.TempDir()
		if err := proofs.ExportFile(proofs.Coq, dir, trimmed(t, file, "0\n"), []byte(file)); err != nil {
			t.Fatal(err)
		}
		instance, _ := os.ReadFile(filepath.Join(dir, "Instance.v"))
		for part, want := range map[string]bool{
			fmt.Sprintf("the formula's file: %x", sha256.Sum256([]byte(file))): true,
			fmt.Sprintf("its text: %x", sha256.Sum256([]byte(text))):           file != text,
			`"` + text + `"`: true,
		} {
			if bytes.Contains(instance, []byte(part)) != want {
				t.Errorf("%q: the instance has %q: %t, want %t", file, part, !want, want)
			}
		}
	}
}

func TestReadForCoqStopsAtTheLimit(t *testing.T) {
	if contents, err := proofs.ReadForCoq(bytes.NewReader(make([]byte, proofs.MaxCoqBytes))); err != nil || len(contents) != proofs.MaxCoqBytes {
		t.Errorf("read %d bytes: %v", len(contents), err)
	}
	_, err := proofs.ReadForCoq(bytes.NewReader(make([]byte, proofs.MaxCoqBytes+1)))
	if _, ok := errors.AsType[*check.LimitError](err); !ok {
		t.Errorf("got %v, want a limit", err)
	}
}
