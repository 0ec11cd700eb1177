package fast_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/internal/words"
	"github.com/lratify/lratify/refine"
)

// An ending is how far the engine got with an IDRUP proof. It must not depend on the windows.
type ending struct {
	inputs, lemmas, answers int
	refuted                 bool
	fault                   format.Position
}

// situations counts what has happened inside windows.
type situations map[string]int

var kindNames = map[format.Kind]string{format.Input: "input", format.Add: "lemma", format.Delete: "deletion",
	format.Weaken: "weakening", format.Restore: "restoring", format.Unsatisfiable: "core", format.Satisfiable: "model"}

func (s situations) require(t *testing.T, least int, names ...string) {
	t.Helper()
	for _, name := range names {
		if s[name] < least {
			t.Errorf("%s inside a window: %d times, want %d", name, s[name], least)
		}
	}
}

// follow gives a kernel the engine's steps for a proof. inWindow is told whether a window is open, and says whether one is to be.
func follow(t *testing.T, proof []byte, options fast.Options, reached situations, inWindow func(open bool) bool) (end ending) {
	t.Helper()
	file, err := codec.Open("proof", bytes.NewReader(proof), codec.IDRUP, 0)
	if err != nil {
		return end
	}
	file.Variables = format.NewVariables(0)
	inside := map[format.Position]bool{}
	var kernel flat.Kernel
	var last format.Position // of the step that has led to a fact or to the conflict
	for step, err := range fast.SteeredIncremental(t.Context(), idrup.Read(file.Scanner, idrup.Options{}), options, func(step *format.Step, open bool) bool {
		if inside[step.Position] = inWindow(open); inside[step.Position] && !end.refuted {
			reached[kindNames[step.Kind]]++
		}
		return inside[step.Position]
	}) {
		if failure, ok := errors.AsType[*format.Failure](err); ok {
			if end.fault = failure.Cause.(*format.Flaw).Lemma.Position; inside[end.fault] {
				reached["bad lemma or core"]++
			}
		} else if misstep, ok := errors.AsType[*format.Misstep](err); ok {
			end.fault = misstep.Step.Position
		} else if malformed, ok := errors.AsType[*format.InputError](err); ok {
			end.fault = malformed.Position
		} else if err != nil {
			t.Fatal(err)
		}
		if err != nil {
			break
		}
		if err := refine.Apply(&kernel, step); err != nil {
			t.Fatalf("at %v: %v", step.Position, err)
		}
		switch {
		case step.Kind == format.Input:
			end.inputs, last = end.inputs+1, step.Position
		case step.Answers():
			end.answers++
		case step.Adds() && step.Number > 0:
			end.lemmas, last = end.lemmas+1, step.Position
		case step.Inferred() && inside[last]:
			reached["new fact"]++
		case step.Ends() && inside[last]:
			reached["conflict"]++
		}
		end.refuted = kernel.Refuted()
	}
	return end
}

// compareWindows checks a generated proof with no window, and then with windows that open and close at random.
func compareWindows(t *testing.T, seed, n uint64, reached situations) {
	t.Helper()
	in, random := sample.GenerateInteraction(seed, n), rand.New(rand.NewPCG(n, seed))
	in.Quirks = 0
	proof, options, length := in.ProofFile(false), fast.Options{Finder: fast.Finder(n % 3)}, 2<<random.IntN(7)
	want := follow(t, proof, options, situations{}, func(bool) bool { return false })
	got := follow(t, proof, options, reached, func(open bool) bool {
		return open && random.IntN(length) != 0 || !open && random.IntN(4) == 0
	})
	if got != want {
		t.Fatalf("seed %d, interaction %d: with windows %+v, and without %+v:\n%s", seed, n, got, want, proof)
	}
}

var everySituation = []string{"input", "lemma", "deletion", "weakening", "restoring", "core", "model", "new fact"}

func TestWindowsChangeNothing(t *testing.T) {
	reached := situations{}
	for n := range uint64(600) {
		compareWindows(t, 1, n, reached)
	}
	reached.require(t, 20, append(everySituation, "conflict", "bad lemma or core")...)
}

func FuzzWindows(f *testing.F) {
	f.Add(uint64(2), uint64(0))
	f.Fuzz(func(t *testing.T, seed, n uint64) { compareWindows(t, seed, n, situations{}) })
}

// hardProof returns the lines of an IDRUP proof whose lemmas are hard enough for windows. It is a solver's refutation, with a
// selector in every clause, and with queries and other steps between its lemmas. The last input is the selector.
func hardProof(t *testing.T) (lines []string) {
	const variables, selector = 170, 171
	var refutation bytes.Buffer
	formula := family.Random(variables)
	if model, err := solve.Unchecked(t.Context(), formula, &refutation, false); err != nil || model != nil {
		t.Fatalf("model %v, error %v", model, err)
	}
	line := func(letter string, literals ...int32) string {
		return fmt.Sprintln(letter, words.Join(append(slices.Clip(literals), 0), " "))
	}
	for _, clause := range formula {
		lines = append(lines, line("i", append(clause, -selector)...))
	}
	file, err := codec.Open("proof", &refutation, codec.DRAT, len(formula))
	if err != nil {
		t.Fatal(err)
	}
	fresh, model := int32(selector+1), []int32{-selector}
	for step, err := range file.Steps(format.Formula{}, format.NewVariables(variables), true) {
		if err != nil {
			t.Fatal(err)
		}
		clause := append(format.Numbers(nil, step.Clause), -selector)
		if !step.Adds() {
			lines = append(lines, line("d", clause...))
			continue
		}
		if step.Ends() {
			break
		}
		switch step.Number % 100 {
		case 10, 60:
			core := append(format.Numbers(nil, format.Negate(step.Clause)), selector)
			lines = append(lines, line("q", core...), "s UNSATISFIABLE\n", line("u", core...))
		case 30:
			lines = append(lines, line("q"), line("i", -fresh, fresh+1), line("i", fresh), line("d", -fresh, fresh+1))
			model, fresh = append(model, fresh, fresh+1), fresh+2
			lines = append(lines, "s SATISFIABLE\n", line("m", model...))
		}
		if lines = append(lines, line("l", clause...)); step.Number%7 == 0 {
			lines = append(lines, line("w", clause...), line("r", clause...))
		}
	}
	return append(lines, line("i", selector), line("q"), "s UNSATISFIABLE\n", line("u"))
}

// The engine is left to open its own windows here.
func TestHardLemmasGoToWindows(t *testing.T) {
	lines := hardProof(t)
	// Two lemmas get a new variable in place of the selector, and so fail. Threads go backward, and meet the later one first.
	flawed, firstBad := slices.Clone(lines), 0
	for _, tenths := range []int{9, 6} {
		firstBad = len(lines) * tenths / 10
		firstBad += slices.IndexFunc(lines[firstBad:], func(line string) bool { return line[0] == 'l' })
		flawed = slices.Insert(flawed, firstBad, strings.Replace(lines[firstBad], "-171 0", "9999 0", 1))
	}
	good, bad := []byte(strings.Join(lines, "")), []byte(strings.Join(flawed, ""))
	for _, options := range []fast.Options{{Threads: 1}, {Threads: 2, Finder: fast.Watches}, {Threads: 3, Finder: fast.Lanes}, {Threads: 4}} {
		reached, asItIs := situations{}, func(open bool) bool { return open }
		if end := follow(t, good, options, reached, asItIs); !end.refuted || end.fault != (format.Position{}) {
			t.Errorf("%+v: %+v", options, end)
		}
		reached.require(t, 5, everySituation...)
		reached.require(t, 2000, "lemma") // enough for four threads
		if end := follow(t, bad, options, reached, asItIs); end.fault.Line != int64(firstBad)+1 {
			t.Errorf("%+v: %+v, but the first bad lemma is in line %d", options, end, firstBad+1)
		}
		reached.require(t, 1, "conflict", "bad lemma or core")
	}
	for _, threads := range []int{1, 3} {
		options := check.Options{Alone: true, Threads: threads}
		if result, err := check.Run(t.Context(), nil, bytes.NewReader(good), options); result.Verdict != check.Valid {
			t.Errorf("%d threads: %v", threads, err)
		}
		_, err := check.Run(t.Context(), nil, bytes.NewReader(bad), options)
		if rejection, ok := errors.AsType[*check.Rejection](err); !ok || rejection.Position.Line != int64(firstBad)+1 || rejection.Cause != check.NotRUP {
			t.Errorf("%d threads: %v", threads, err)
		}
	}
}
