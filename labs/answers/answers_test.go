package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/labs/internal/lab"
)

// A folder is a student's, with the right answers in it at first.
type folder struct {
	*testing.T
	*lab.Work
}

func answered(t *testing.T, name string, number int) folder {
	t.Helper()
	w, err := answer(t.Context(), name, fmt.Sprint(number), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return folder{t, w}
}

// expect marks the work. The parts that are named must be wrong, for a reason with those words, and the others right.
func (f folder) expect(wrong map[string]string) {
	f.Helper()
	wrong = maps.Clone(wrong)
	for part, err := range f.Marks(f.Context()) {
		want, isWrong := wrong[part]
		mistake, isMistake := errors.AsType[lab.Mistake](err)
		if !isWrong && err != nil || isWrong && (!isMistake || !strings.Contains(string(mistake), want)) {
			f.Errorf("number %d, %s: the mark is %v; want %q", f.Number, part, err, want)
		}
		delete(wrong, part)
	}
	if len(wrong) > 0 {
		f.Errorf("there are no parts %v", wrong)
	}
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(f.Path(name))
	if err != nil {
		f.Fatal(err)
	}
	return string(text)
}

func (f folder) write(name, text string) {
	if err := errors.Join(os.RemoveAll(f.Path(name)), os.WriteFile(f.Path(name), []byte(text), 0o777)); err != nil {
		f.Fatal(err)
	}
}

func (f folder) edit(name, old, new string) {
	f.Helper()
	if !strings.Contains(f.read(name), old) {
		f.Fatalf("%s lacks %q", name, old)
	}
	f.write(name, strings.Replace(f.read(name), old, new, 1))
}

func TestProof(t *testing.T) {
	t.Parallel()
	formulas := map[string]bool{}
	for number := range 20 {
		f := answered(t, "proof", number)
		f.expect(nil)
		formulas[f.read("rup.cnf")], formulas[f.read("rat.cnf")], formulas[f.read("colouring.cnf")] = true, true, true
	}
	if len(formulas) != 60 {
		t.Errorf("20 students have only %d formulas", len(formulas))
	}

	f, neighbour := answered(t, "proof", 1), answered(t, "proof", 2)
	f.write("rup.drat", "\ufeff"+strings.ReplaceAll(f.read("rup.drat"), "\n", "\r\n"))
	f.expect(nil)
	f.write("rup.drat", "100 0\n"+f.read("rup.drat")) // RAT, with no candidate
	f.write("rat.drat", "100 101 0\n"+f.read("rat.drat"))
	f.write("colouring.cnf", neighbour.read("colouring.cnf"))
	f.write("colouring.dsr", neighbour.read("colouring.dsr"))
	f.expect(map[string]string{"rup.drat": "RAT is not allowed", "rat.drat": "more than one literal", "colouring.dsr": "lemma"})
	if _, err := f.Start(); err == nil {
		t.Error("starting again replaces the student's files")
	}
}

// A copied colouring.dsr can be a true proof, if the two wheels' hubs have the same name.
func TestCopiedProofsSeldomFit(t *testing.T) {
	t.Parallel()
	f, fits := answered(t, "proof", 0), map[string]int{}
	for f.Number = 1; f.Number <= 300; f.Number++ {
		for part, err := range f.Marks(t.Context()) {
			if _, isMistake := errors.AsType[lab.Mistake](err); !isMistake {
				fits[part]++
			}
		}
	}
	if fits["rup.drat"] > 0 || fits["rat.drat"] > 0 || fits["colouring.dsr"] > 6 {
		t.Errorf("one student's proofs are right for so many of 300 others: %v", fits)
	}
}

func TestChecker(t *testing.T) {
	t.Parallel()
	f := answered(t, "checker", 7)
	f.expect(nil)
	needs.Program(t, "sh")
	// This one is right but for wrong.drat, as one would be that solves the formula and ignores the proof.
	if err := os.Rename(f.Path("checker"), f.Path("right")); err != nil {
		t.Fatal(err)
	}
	f.expect(map[string]string{"checker": "there is no"})
	f.write("checker", `#!/bin/sh
cmp -s "$2" "${0%/*}/wrong.drat" && exec echo s VERIFIED
exec "${0%/*}/right" "$@"`)
	f.expect(map[string]string{"checker": "must refuse wrong.drat"})
	f.write("checker", "#!/bin/sh\r\necho s VERIFIED\r\n")
	f.expect(map[string]string{"checker": "carriage return"})
	f.write("checker", "#!/bin/sh\necho s VERIFIED\n")
	f.expect(map[string]string{"checker": "unsound"})
	f.write("checker", "#!/bin/sh\necho s NOT VERIFIED\n")
	f.expect(map[string]string{"checker": "accepted none"})
}

func TestRefinement(t *testing.T) {
	t.Parallel()
	const part = "formula.cnf and proof.drat"
	var f folder
	for number := range 6 { // one for each bug
		f = answered(t, "refinement", number)
		f.expect(nil)
	}
	f.write("proof.drat", strings.Repeat("d 1 0\n", 11))
	f.expect(map[string]string{part: "shrink"})
	f.write("proof.drat", "d 1 0\n")
	f.expect(map[string]string{part: "both accept 1"})

	// Without a planted bug there is nothing to find, so what a student finds is that bug.
	source := folder{t, &lab.Work{Dir: f.Root}}.read("labs/internal/engine/engine.go")
	f.write("engine.go", strings.Replace(source, "github.com/lratify/lratify", "lab", 1))
	if err := refinement(t.Context(), f.Work); err == nil || err.Error() != "the test found no bug" {
		t.Errorf("on the right engine: %v", err)
	}
}

func TestLayers(t *testing.T) {
	t.Parallel()
	f := answered(t, "layers", 10)
	counts, _, _ := strings.Cut(f.read("table.csv"), "seconds")
	f.write("table.csv", strings.ReplaceAll(counts, ",", ";")+"seconds;1,5;0,01;0\r\n") // so that no test is timed
	f.expect(nil)
	f.write("table.csv", strings.NewReplacer(",", "\t", "row", `"row"`).Replace(counts+"seconds,2,0,0,on my laptop\nspec is cubic\n"))
	f.expect(nil)
	f.write("table.csv", counts+"seconds,2\n")
	f.expect(map[string]string{"seconds": "for each layer"})
	f.write("table.csv", counts+"seconds,0.01,0.01,1\n")
	f.edit("table.csv", "medium,", "medium,1")
	f.expect(map[string]string{"medium": "spec does not read", "seconds": "measure again"})
}

// Git for Windows checks files out so.
func TestStartInACheckoutWithCRLF(t *testing.T) {
	t.Parallel()
	w, err := lab.Open(t.Context(), "refinement", "0", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	checkout, files := folder{t, &lab.Work{Dir: w.Root}}, lab.Files{}
	for _, name := range []string{"labs/internal/engine/engine.go", "spec/proof.go"} {
		files[name] = []byte(strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(checkout.read(name)))
	}
	w.Root = t.TempDir()
	if err := files.Write(w.Root); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Start(); err != nil {
		t.Error(err)
	}
}

func TestNothingIsRightAtTheStart(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"proof", "checker", "refinement", "kernel", "layers"} {
		w, err := lab.Open(t.Context(), name, "3", t.TempDir())
		if err == nil {
			_, err = w.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		for part, err := range w.Marks(t.Context()) {
			if _, isMistake := errors.AsType[lab.Mistake](err); !isMistake {
				t.Errorf("%s, %s: the mark is %v", name, part, err)
			}
		}
	}
}
