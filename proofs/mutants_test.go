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
	"github.com/lratify/lratify/proofs/internal/generate"
)

// Each of these edits compiles and translates, and all but two make a theorem false: most let a
// satisfiable formula be refuted. So each must break the proof that is named, in Coq.
var unsoundEdits = []struct{ name, file, old, new, breaks string }{
	{"a clause with two literals left is a unit", "spec/propagate.go", "len(left) == 1", "len(left) >= 1", "SpecSound"},
	{"spec leaves the lemma's own image unchecked", "spec/proof.go", " && imageFollows(formula, lemma, witness, lemma)", "", "SpecSound"},
	{"a clause that contains its image needs no check", "spec/proof.go", "within(clause, Image(clause, witness))", "within(Image(clause, witness), clause)", "SpecSound"},
	{"a witness may give a variable both values", "spec/witness.go", "return Consistent(witness.True)", "return true", "SpecSound"},
	{"a witness may map to 0", "spec/witness.go", "Clause{mapping.From, mapping.To}", "Clause{mapping.From}", "SpecSound"},
	{"a literal and its negation have the same substitute", "spec/witness.go", "return -mapping.To", "return mapping.To", "SpecSound"},
	{"an image keeps the false literals", "spec/witness.go", "witness.True, -literal", "witness.True, literal", "SpecSound"},
	{"0 is a literal", "spec/proof.go", "WellFormed(lemma) && (", "(", "SpecSound"},
	{"deleting the empty clause derives it", "spec/proof.go", "!step.Delete && len(step.Clause) == 0", "len(step.Clause) == 0", "SpecSound"},

	// The store.
	{"a block loses a literal", "flat/store.go", "padded(literals, 6)", "padded(literals, 5)", "Store"},
	{"a clause's last block is left out", "flat/store.go", "(literals + inBlock - 1) / inBlock", "(literals + inBlock - 2) / inBlock", "Store"},
	{"a row has the wrong offset after compaction", "flat/store.go", "rest = uint32(kept)", "rest = uint32(i)", "Store"},
	{"compaction takes a live block for garbage", "flat/store.go", "first > i", "first >= i", "Store"},
	{"a block that moves keeps the owner of its new place", "flat/store.go", "s.owners[kept] = owner", "s.owners[i] = owner", "Store"},
	{"variable 0 is allowed, and taken for padding", "flat/kernel.go", "l < 2", "l < 0", "Storing"},

	// Hints.
	{"backtracking leaves literals false", "flat/assignment.go", "a.stamps[l] = 0", "a.stamps[l] = a.now", "Assignment"},
	{"a repeated literal is a contradiction", "flat/assignment.go", "a.stamps[l.Not()] == a.now", "a.stamps[l] == a.now", "Assignment"},
	{"the stamps are not cleared when they wrap", "flat/assignment.go", "a.stamps = a.stamps[:0]", "", "Assignment"},
	{"reset keeps the old stamp", "flat/assignment.go", "a.now++", "", "Assignment"},
	{"any hint is a unit", "flat/follow.go", "if seen.open != 1 {", "if seen.open < 1 {", "Follow"},
	{"a free slot is a conflict", "flat/follow.go", " || rows[hint].rest == 0", "", "Follow"},
	{"a block's literal is left out of the count", "flat/follow.go", "seen = tally(stamps, now, blocks[i].d, seen)", "", "Follow"},
	{"a block with one literal is not read", "flat/follow.go", "left <= inBlock {", "left <= inBlock+1 {", "Follow"},
	{"a hint may hold the negation of what it forces", "flat/follow.go", "|| l == forced", "|| l|1 == forced|1", "Follow"},

	// SR.
	{"a clause's last literal is not counted", "flat/occurrences.go", "range k.store.size(slot) {", "range k.store.size(slot) - 1 {", "Occurrences"},
	{"the negation of a pair's source is not counted", "flat/occurrences.go", "endangers(m.From.Not(), m.To.Not())", "m.To == True", "Occurrences"},
	{"a literal that is made false is in no danger", "flat/substitution.go", "image != True", "image > True", "Substitution"},
	{"a literal and its negation have the same image", "flat/substitution.go", "images[l>>1] ^ (l & 1)", "images[l>>1]", "Assignment"},
	{"a mapping's source loses its sign", "flat/substitution.go", "image ^ (l & 1)", "image", "Substitution"},
	{"a witness stays in the table", "flat/justify.go", "k.substitution.undo(k.witness)", "", "Justify"},
	// This one only counts some literals too often, and is not known to make a theorem false.
	{"a variable may be mapped twice", "flat/substitution.go", "imageOf(s.images, m.From) != m.From", "m.From < 0", "Substitution"},
	{"the kernel leaves the lemma's own image unchecked", "flat/cases.go", "return k.refuteCandidate(NoSlot, own)", "return Accepted, NoSlot", "Cases"},
	{"a candidate may count twice", "flat/cases.go", "k.rounds[slot] = k.round", "k.rounds[slot] = 0", "Cases"},
	{"one candidate may be missing", "flat/cases.go", "unseen != 0", "unseen > 1", "Cases"},
	{"a case keeps the last one's assumptions", "flat/cases.go", "hints)\n\tk.assignment.backtrack()", "hints)", "Cases"},
	{"a case that needs no hints keeps its assumptions", "flat/cases.go", "{\n\t\tk.assignment.backtrack()", "{", "Cases"},
	{"an image with a false literal is a contradiction", "flat/assignment.go", "a.stamps[image.Not()]", "a.stamps[image]", "Assignment"},
	{"what a case assumes is not put on the trail", "flat/assignment.go", "a.falsify(image)", "a.stamps[image] = a.now", "Assignment"},
	{"what a case's hint forces is not put on the trail", "flat/follow.go", "a.falsify(forced.Not())", "a.stamps[forced.Not()] = a.now", "Follow"},

	// Inputs and conclusions.
	{"Load ignores what is barred", "flat/kernel.go", " || k.hasBarred()", "", "KernelSound"},
	{"Input ignores what is barred", "flat/inputs.go", "if k.hasBarred() {\n\t\treturn Barred\n\t}", "", "KernelSound"},
	{"Implies ignores what is barred", "flat/inputs.go", "if k.hasBarred() {\n\t\treturn Barred, NoSlot\n\t}", "", "KernelSound"},
	{"a lemma that is not RUP bars nothing", "flat/justify.go", "k.bar()", "", "Justify"},
	{"a witness bars its images, and not what it moves", "flat/inputs.go", "k.barred[m.From>>1]", "k.barred[m.To>>1]", "Inputs"},
	{"Implies may cite staged lemmas", "flat/inputs.go", "> 0 {\n\t\treturn Staging, NoSlot", "< 0 {\n\t\treturn Staging, NoSlot", "KernelSound"},
	{"a later input may refute the file", "flat/checker.go", " && !c.extended", "", "CheckerSound"},

	// Batches and threads.
	{"a lemma may cite itself", "flat/batch.go", "int(highest) > lemma {", "int(highest) > lemma+1 {", "Threads"},
	{"a lemma may cite a later one, if not as its last hint", "flat/batch.go", "if rank > highest {", "if rank != highest {", "Follow"},
	{"a lemma whose hints stall is confirmed", "flat/batch.go", "outcome == Accepted", "outcome <= Accepted", "Threads"},
	{"Commit keeps a lemma that is not confirmed", "flat/batch.go", "lemma.confirmed && live == i", "live == i", "Batch"},
	{"Commit goes past a lemma that is not confirmed", "flat/batch.go", "lemma.confirmed && live == i", "lemma.confirmed", "Batch"},
	{"the empty clause may be staged", "flat/batch.go", " || len(clause) == 0", "", "Batch"},
	{"Lemma may cite staged lemmas", "flat/kernel.go", "len(k.staged) > 0 {", "len(k.staged) < 0 {", "KernelSound"},
	// This one is not known to make a theorem false. It breaks the invariant of batches.
	{"Delete may free a staged lemma's slot", "flat/kernel.go", "len(k.staged) == 0", "len(k.staged) >= 0", "KernelSound"},
	{"Confirm writes to the kernel's assignment", "flat/batch.go", "k.workers[worker].reset(k.width)", "k.workers[worker].reset(k.width)\n\tk.assignment.reset(k.width)", "Threads"},
	{"Confirm writes to another worker", "flat/batch.go", "k.workers[worker].reset(k.width)", "k.workers[worker].reset(k.width)\n\tk.workers[0].reset(k.width)", "Threads"},

	// Panics and memory.
	{"a hint may be just past the rows", "flat/follow.go", "int(hint) >= len(rows)", "int(hint) > len(rows)", "Follow"},
	{"a case may be empty", "flat/cases.go", "len(group) == 0", "len(group) < 0", "Cases"},
	{"a worker may be negative", "flat/batch.go", "worker < 0 || ", "", "Threads"},
	{"Literal takes a negative index", "flat/kernel.go", "i < 0 || ", "", "Getters"},
	{"IsBarred takes a negative literal", "flat/inputs.go", "variable < 0 || ", "", "Inputs"},
	{"any slot is within a stride", "flat/kernel.go", "k.store.extend(k.store.slots + stride)", "k.store.extend(int(slot))", "Storing"},
	{"any variable is within a stride", "flat/kernel.go", "k.widen(most)", "k.widen(width)", "Storing"},
	{"a witness may name a variable past the tables", "flat/kernel.go", "int(m.To|1) >= width", "int(m.To|1) < 0", "Storing"},
	{"a witness may map to a negative number", "flat/kernel.go", " || m.To < 0", "", "Storing"},

	// Models and goals.
	{"a variable with no value is true", "flat/model.go", "signs[variable] > 0", "signs[variable] >= 0", "Models"},
	{"a model is checked after a deletion", "flat/checker.go", "c.changed = true\n\t\tc.kernel.Delete", "c.kernel.Delete", "CheckerSafe"},
	{"a staged lemma reaches a goal", "flat/goal.go", "c.kernel.Staged() > 0", "c.kernel.Staged() < 0", "Goals"},
	{"a goal's literal may have either sign", "flat/goal.go", "wanted&1 != found&1", "wanted&1 != wanted&1", "Goals"},
	{"a free slot holds the empty clause", "flat/goal.go", "c.Size(slot) == 0", "c.Size(slot) == -1", "Goals"},

	// The parser, and the list of calls.
	{"a carriage return ends a comment", "flat/tokenizer.go", "if b == '\\n' {\n\t\t\tt.mode", "if b == '\\n' || b == '\\r' {\n\t\t\tt.mode", "Tokenizer"},
	{"numbers wrap", "flat/tokenizer.go", "t.magnitude >= fullMagnitude", "t.magnitude < -fullMagnitude", "Tokenizer"},
	{"numbers wrap in the short cut", "flat/tokenizer.go", " && t.magnitude < fullMagnitude", "", "Tokenizer"},
	{"literals wrap", "flat/checker.go", "n > MaxVariable || n < -MaxVariable", "n < -MaxVariable", "CheckerSound"},
	{"a clause is copied out short", "flat/checker.go", "return c.kernel.Size(slot)", "return c.kernel.Size(slot) - 1", "Getters"},
	{"a getter refutes the formula", "flat/checker.go", "Variables() int {", "Variables() int {\n\tc.kernel.refuted = true", "Theorems"},
	{"a new method lifts the bars", "flat/kernel.go", "// Refuted reports", "func (k *Kernel) Unbar() { k.barred = k.barred[:0] }\n\n// Refuted reports", "Theorems"},
	{"a type that a Checker converts to refutes it", "flat/checker.go", "// Refuted reports", "type Debug Checker\n\nfunc (d *Debug) Refute() { d.kernel.refuted = true }\n\n// Refuted reports", "Theorems"},
	{"a type that a Kernel converts to is always refuted", "flat/kernel.go", "// Refuted reports", "type Debug Kernel\n\nfunc (d *Debug) Refuted() bool { return true }\n\n// Refuted reports", "Theorems"},
}

// Each of these edits refuses what it should accept, which makes no verdict false. So the
// proofs of soundness must still hold, and the file that is named must break.
var refusingEdits = []struct{ name, file, old, new, breaks string }{
	{"a clause of four literals is refused", "flat/kernel.go", "len(clause) > MaxSize ||", "len(clause) > MaxSize || len(clause) == 4 ||", "Replay"},
	{"a tab after a literal is refused", "flat/checker.go", "!c.lenient && (n > c.variableCount ||",
		"(!c.lenient || c.tokenizer.last == '\\t') && (c.tokenizer.last == '\\t' || n > c.variableCount ||", "ParserComplete"},
	{"a lemma is stored and reported as refused", "flat/checker.go", "return c.kernel.Lemma(slot, clause, witness, hints, own, cases)",
		"_, culprit := c.kernel.Lemma(slot, clause, witness, hints, own, cases)\n\treturn TooLarge, culprit", "CheckerConverse"},
}

// edited translates a package, with one place in one of its files edited.
func edited(t *testing.T, file, old, new string) map[string][]byte {
	path, _ := filepath.Abs(filepath.Join("..", file))
	source, err := os.ReadFile(path)
	if err != nil || bytes.Count(source, []byte(old)) != 1 {
		t.Fatalf("%s does not have %q once: %v", file, old, err)
	}
	generated, err := generate.Package(filepath.Dir(path), map[string][]byte{path: bytes.Replace(source, []byte(old), []byte(new), 1)})
	if err != nil {
		t.Fatal(err)
	}
	return generated
}

func inSpec(file string) bool { return strings.HasPrefix(file, "spec/") }

// editedCoq returns a folder with the compiled proofs, and the definitions of edited source.
// make then compiles only what depends on those.
func editedCoq(t *testing.T, file, old, new string) string {
	dir, generated := compiledCoq(t), "Flat.v"
	if inSpec(file) {
		generated = "Spec.v"
	}
	write(t, dir, generated, string(edited(t, file, old, new)["coq/"+generated]))
	return dir
}

// proofBreaks checks the proofs of just one Coq file, which must fail, and not those of its imports.
func proofBreaks(t *testing.T, dir, file string) {
	t.Helper()
	makeFails(t, dir, `File "./`+file+`.v"`, file+".vok")
}

func runMake(dir string, args ...string) ([]byte, error) {
	return exec.Command("make", append([]string{"-C", dir}, args...)...).CombinedOutput()
}

func makeSucceeds(t *testing.T, dir string, args ...string) {
	t.Helper()
	if out, err := runMake(dir, args...); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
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
	out, err := runMake(dir, args...)
	if err == nil || !strings.Contains(strings.Join(strings.Fields(string(out)), " "), want) {
		t.Errorf("want a failure with %q, got %v:\n%s", want, err, out)
	}
}

func TestUnsoundEditsBreakAProof(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	needs.Program(t, "acl2")
	for _, e := range unsoundEdits {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			proofBreaks(t, editedCoq(t, e.file, e.old, e.new), e.breaks)
			if inSpec(e.file) {
				dir := t.TempDir()
				if err := proofs.Export(proofs.ACL2, dir, nil); err != nil {
					t.Fatal(err)
				}
				write(t, dir, "spec.lisp", string(edited(t, e.file, e.old, e.new)["acl2/spec.lisp"]))
				makeFails(t, dir, "soundness.lisp failed")
			}
		})
	}
}

func TestRefusingEditsAreSoundAndBreakAProof(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	for _, e := range refusingEdits {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			dir := editedCoq(t, e.file, e.old, e.new)
			makeSucceeds(t, dir, "CheckerSound.vo") // and all that it imports, as far down as Store.v
			proofBreaks(t, dir, e.breaks)
		})
	}
}

// Else the edits above could fail merely for the way in which they are compiled.
func TestHarmlessEditBreaksNoProof(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	for _, e := range []struct{ file, old, proof string }{
		{"spec/proof.go", "// A Step adds", "SpecSound"},
		{"flat/kernel.go", "// A Slot is", "CheckerSound"},
	} {
		makeSucceeds(t, editedCoq(t, e.file, e.old, "const spare = 1\n\n"+e.old), e.proof+".vok")
	}
}
