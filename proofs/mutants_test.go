//go:build provers

package proofs_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/proofs"
	"github.com/lratify/lratify/proofs/internal/translate"
)

// Each of these edits compiles and translates, and lets a satisfiable formula be
// refuted. So each must break the proof that is named, in Coq.
var unsoundEdits = []struct{ name, file, old, new, breaks string }{
	{"a clause with two literals left is a unit", "spec/propagate.go", "len(left) == 1", "len(left) >= 1", "SpecSound"},
	{"RAT looks for the pivot, not its negation", "spec/proof.go", "slices.Contains(candidate, -pivot)", "slices.Contains(candidate, pivot)", "SpecSound"},
	{"a resolvent keeps the negated pivot", "spec/proof.go", "literal != -pivot", "literal != pivot", "SpecSound"},
	{"0 is a literal", "spec/proof.go", "WellFormed(lemma) && (", "(", "SpecSound"},
	{"deleting the empty clause derives it", "spec/proof.go", "!step.Delete && len(step.Clause) == 0", "len(step.Clause) == 0", "SpecSound"},

	{"backtracking leaves literals false", "flat/assignment.go", "a.falsity[l] = 0", "a.falsity[l] = -1", "Assignment"},
	{"a repeated literal is a contradiction", "flat/assignment.go", "a.falsity[l.Not()] != 0", "a.falsity[l] != 0", "Assignment"},
	{"any hint is a unit", "flat/justify.go", "if some != every {", "if some < every {", "Justify"},
	{"a free slot is a conflict", "flat/justify.go", "k.Size(hint) == 0", "k.Size(hint) < 0", "Justify"},
	{"a candidate may count twice", "flat/justify.go", "int(candidate) <= previous", "int(candidate) < previous", "Justify"},
	{"one candidate may be missing", "flat/justify.go", "unseen != 0", "unseen > 1", "Justify"},
	{"a case keeps the last one's assumptions", "flat/justify.go", "k.assignment.backtrack(shared)", "k.assignment.backtrack(shared + 1)", "Justify"},
	{"clauses may be loaded after a lemma", "flat/kernel.go", "k.sealed = true", "k.sealed = false", "KernelSound"},
	{"occurrence counts wrap", "flat/kernel.go", "k.occurrences[l] == math.MaxUint32", "k.occurrences[l] > math.MaxUint32", "KernelSound"},
	{"a carriage return ends a comment", "flat/tokenizer.go", "if b == '\\n' {\n\t\t\tt.mode", "if b == '\\n' || b == '\\r' {\n\t\t\tt.mode", "Tokenizer"},
	{"numbers wrap", "flat/tokenizer.go", "t.magnitude >= fullMagnitude", "t.magnitude < -fullMagnitude", "Tokenizer"},
	{"literals wrap", "flat/checker.go", "n > MaxVariable || n < -MaxVariable", "n < -MaxVariable", "CheckerSound"},
	{"a clause is copied out short", "flat/checker.go", "return c.kernel.Size(slot)", "return c.kernel.Size(slot) - 1", "Getters"},
	{"a getter refutes the formula", "flat/checker.go", "Variables() int {", "Variables() int {\n\tc.kernel.refuted = true", "Theorems"},
	{"a new method unseals the kernel", "flat/kernel.go", "// Refuted reports", "func (k *Kernel) Unseal() { k.sealed = false }\n\n// Refuted reports", "Theorems"},
	{"a type that a Checker converts to refutes it", "flat/checker.go", "// Refuted reports", "type Debug Checker\n\nfunc (d *Debug) Refute() { d.kernel.refuted = true }\n\n// Refuted reports", "Theorems"},
	{"a type that a Kernel converts to is always refuted", "flat/kernel.go", "// Refuted reports", "type Debug Kernel\n\nfunc (d *Debug) Refuted() bool { return true }\n\n// Refuted reports", "Theorems"},
}

// exportEdited exports the proofs with definitions generated from edited source.
func exportEdited(t *testing.T, prover proofs.Prover, file, old, new string) string {
	root, _ := filepath.Abs("..")
	path, dir := filepath.Join(root, file), t.TempDir()
	source, err := os.ReadFile(path)
	if err != nil || bytes.Count(source, []byte(old)) != 1 {
		t.Fatalf("%s does not have %q once: %v", file, old, err)
	}
	generated, err := translate.Generate(root, map[string][]byte{path: bytes.Replace(source, []byte(old), []byte(new), 1)})
	if err != nil {
		t.Fatal(err)
	}
	if err := proofs.Export(prover, dir, nil); err != nil {
		t.Fatal(err)
	}
	for name, contents := range generated {
		if name, ours := strings.CutPrefix(name, string(prover)+"/"); ours {
			write(t, dir, name, string(contents))
		}
	}
	return dir
}

func write(t *testing.T, dir, name, contents string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
}

// makeFails runs make, which must fail and say what is wanted. Provers break
// their lines anywhere, so each run of white space counts as one space.
func makeFails(t *testing.T, dir, want string, args ...string) {
	t.Helper()
	out, err := exec.Command("make", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err == nil || !strings.Contains(strings.Join(strings.Fields(string(out)), " "), want) {
		t.Errorf("want a failure with %q, got %v:\n%s", want, err, out)
	}
}

func TestUnsoundEditsBreakAProof(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	needs.Program(t, "acl2")
	for _, edit := range unsoundEdits {
		t.Run(edit.name, func(t *testing.T) {
			t.Parallel()
			dir := exportEdited(t, proofs.Coq, edit.file, edit.old, edit.new)
			makeFails(t, dir, `File "./`+edit.breaks+`.v"`, "compile", "FILES=Go Spec Flat Theorems "+upTo[edit.breaks])
			if strings.HasPrefix(edit.file, "spec/") {
				makeFails(t, exportEdited(t, proofs.ACL2, edit.file, edit.old, edit.new), "soundness.lisp failed")
			}
		})
	}
}

// upTo lists a proof after those that it imports.
var upTo = map[string]string{
	"Theorems":     "", // always compiled
	"SpecSound":    "SpecSound",
	"Assignment":   "Code Assignment",
	"Justify":      "Code Assignment Justify",
	"KernelSound":  "Code Getters Assignment Justify KernelSound",
	"Tokenizer":    "Code Tokenizer",
	"Getters":      "Code Getters",
	"CheckerSound": "SpecSound Code Getters Assignment Justify KernelSound Tokenizer CheckerSound",
}
