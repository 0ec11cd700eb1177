package check_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
)

func written(t *testing.T, formula family.Formula, proof family.Proof, binary bool) (cnf, steps string) {
	var out bytes.Buffer
	if err := proof.Write(&out, binary); err != nil {
		t.Fatal(err)
	}
	return string(formula.Bytes()), out.String()
}

func runText(t *testing.T, formula, proof string, options check.Options) (check.Result, error) {
	return check.Run(t.Context(), strings.NewReader(formula), strings.NewReader(proof), options)
}

// Each output of a proof with witnesses is checked to the letter, and is trimmed again in turn.
func TestOutputsKeepWitnesses(t *testing.T) {
	for _, c := range []struct {
		build            func(int32) (family.Formula, family.Proof)
		unhinted, hinted check.Format
	}{{family.PigeonholePR, check.DPR, check.LPR}, {family.PigeonholeSR, check.DSR, check.LSR}} {
		formula, proof := c.build(5)
		cnf, steps := written(t, formula, proof, false)
		for i, options := range allModes[:5] {
			options.Trim = true
			result, err := runText(t, cnf, steps, options)
			if err != nil || result.Format != c.unhinted || result.Stats.WitnessLemmas == 0 || !result.Proof.HasWitnesses() {
				t.Fatalf("%v, %s: %+v, %v", c.unhinted, describe(options), result, err)
			}
			defer result.Proof.Close()
			var core, trimmed, hinted strings.Builder
			binary := i%2 == 0
			if err := errors.Join(result.Proof.WriteCore(&core), result.Proof.WriteDRAT(&trimmed, binary), result.Proof.WriteLRAT(&hinted, binary)); err != nil {
				t.Fatal(err)
			}
			for _, out := range []struct {
				formula, proof string
				want           check.Format
			}{{cnf, trimmed.String(), c.unhinted}, {core.String(), trimmed.String(), c.unhinted}, {cnf, hinted.String(), c.hinted}} {
				again, err := runText(t, out.formula, out.proof, check.Options{Strict: true, Trim: true})
				if err != nil || again.Format != out.want || again.Binary != binary {
					t.Fatalf("%v, %s: %+v, %v", out.want, describe(options), again, err)
				}
				third, err := check.Retrim(t.Context(), again.Proof)
				if err := errors.Join(err, again.Proof.Close(), third.Proof.Close()); err != nil {
					t.Errorf("%v, %s, trimmed again: %v", out.want, describe(options), err)
				}
			}
			if err := result.Proof.WriteTrace(io.Discard); err == nil || !strings.Contains(err.Error(), "SR lemma") {
				t.Errorf("a trace of %v: %v", c.unhinted, err)
			}
		}
	}
}

// The variables are so sparse that they are renumbered, and the witness has one of its own.
func TestWitnessInASparseFormula(t *testing.T) {
	const formula = "p cnf 900000 2\n100000 900000 0\n-100000 -900000 0\n"
	const swap = "-100000 -100000 -100000 100000 900000 900000 100000 7 2000000 0\n"
	for _, options := range allModes {
		options.Derivation = true
		if result, err := runText(t, formula, swap, options); err != nil || result.Stats.WitnessLemmas != 1 {
			t.Errorf("%s: %+v, %v", describe(options), result, err)
		}
	}
}

// Unit propagation makes 1 true, and the witness sends 1 to 2. The clauses that imply 1 have images that
// are RUP, but 2 is not. So no unit clause for 1 may be left for the witness to meet.
func TestWitnessMovesAFact(t *testing.T) {
	formula, proof := family.PigeonholeSR(3)
	const x, y, u, v, a, b, c, d = 21, 22, 23, 24, 25, 26, 27, 28
	formula = append(formula, []int32{u}, []int32{-u, x}, []int32{v, a}, []int32{v, -a}, []int32{-v, y, b}, []int32{-v, y, -b}, []int32{-y, c, d})
	// Every clause of the pigeons needs x, and so the refutation does.
	for i, clause := range formula {
		if len(clause) == 3 && clause[0] > 0 && clause[0] < x {
			formula[i] = append(clause, -x)
		}
	}
	cnf, steps := written(t, formula, proof, false)
	first, rest, _ := strings.Cut(steps, " 0\n")
	steps = fmt.Sprint(first, " ", x, " ", y, " ", u, " ", v, " 0\n", rest)
	want, _ := runText(t, cnf, steps, check.Options{Engine: check.Spec})
	for _, options := range allModes {
		if result, err := runText(t, cnf, steps, options); result.Verdict != want.Verdict || want.Verdict != check.Verified {
			t.Errorf("%s: %v, and spec %v: %v", describe(options), result.Verdict, want.Verdict, err)
		}
	}
}

// A symmetry breaker writes text, and most solvers write binary.
func TestSolversProofMayFollowInBinary(t *testing.T) {
	formula, proof := family.PigeonholeSR(3)
	cnf, steps := written(t, formula, proof, false)
	breaking := strings.TrimSuffix(steps, "0\n") + "d 90 91 0\n"
	for _, tail := range []string{"a\x00", "d\x02\x04\x00a\x00", "d \x0a\x00a\x00", "0\n"} {
		for _, options := range allModes {
			asFileAndPipe(t, cnf, breaking+tail, options, func(result check.Result, err error) bool { return result.Verdict == check.Verified })
		}
	}
}

// In DRAT and LRAT the line is the clause 1 2. As a unit with a witness it fails, or is malformed.
func TestRepeatedLiteralIsNoWitness(t *testing.T) {
	const formula = "p cnf 3 8\n1 2 3 0\n1 2 -3 0\n1 -2 3 0\n1 -2 -3 0\n-1 2 3 0\n-1 2 -3 0\n-1 -2 3 0\n-1 -2 -3 0\n"
	padding := strings.Repeat("c "+strings.Repeat("-", 1000)+"\n", 1100) // more than a stream keeps unasked
	for _, line := range []string{"1 1 2", "1 1 1 2", "1 2 1 2"} {
		for want, proof := range map[check.Format][2]string{
			check.DRAT: {"-1 2 0\n", line + " 0\n2 0\n1 0\n0\n"},
			check.LRAT: {"9 -1 2 0 5 6 0\n", "10 " + line + " 0 1 2 0\n11 2 0 9 10 0\n12 1 0 11 3 4 0\n13 0 11 12 7 8 0\n"},
		} {
			first, rest, _ := strings.Cut(proof[1], "\n")
			for _, text := range []string{proof[0] + proof[1], proof[0] + padding + proof[1], proof[0] + first + "\n" + padding + rest} {
				for _, options := range allModes[:4] {
					for _, file := range []io.Reader{strings.NewReader(text), iotest.HalfReader(strings.NewReader(text))} {
						result, err := check.Run(t.Context(), strings.NewReader(formula), file, options)
						if result.Verdict != check.Verified || result.Format.Plain() != want {
							t.Errorf("%s in %d bytes of %v, %T, %s: %v", line, len(text), want, file, describe(options), err)
						}
					}
				}
			}
		}
	}
}

// As witnesses the repeats make a fact false, and a unit is deleted, so the first reading ends in a forward check.
// The formula cannot be loaded again, so that check must leave the kernel fit for the second reading.
func TestSecondReadingFollowsAForwardCheck(t *testing.T) {
	formula, proof := "c"+strings.Repeat(" ", 2<<20)+"\np cnf 8 66\n-7 0\n8 0\n", "d 8 0\n"
	for size := 6; size > 0; size-- {
		for signs := range 1 << size {
			clause := ""
			for i := range size {
				clause += fmt.Sprint((i+1)*(1-2*(signs>>i&1)), " ")
			}
			switch size {
			case 6:
				formula += clause + "7 0\n"
			case 5:
				proof += strings.Fields(clause)[0] + " " + clause + "7 0\n"
			default:
				proof += clause + "0\n"
			}
		}
	}
	result, err := check.Run(t.Context(), iotest.HalfReader(strings.NewReader(formula)), strings.NewReader(proof), check.Options{})
	if result.Verdict != check.Verified || result.Format != check.DRAT {
		t.Errorf("%v as %v: %v", result.Verdict, result.Format, err)
	}
}

func TestFormatSaysWhetherThereAreWitnesses(t *testing.T) {
	formula, proof := family.PigeonholePR(4)
	cnf, steps := written(t, formula, proof, false)
	_, err := runText(t, cnf, steps, check.Options{Format: check.DRAT, Strict: true})
	if rejection, ok := errors.AsType[*check.Rejection](err); !ok || rejection.Cause != check.NotRAT || !strings.Contains(strings.Join(rejection.Notes, ""), "--format dsr") {
		t.Errorf("as DRAT: %v", err)
	}
	if _, err = runText(t, square, "1 1 2 -2 0\n2 0\n0\n", check.Options{Format: check.DPR}); !strings.Contains(fmt.Sprint(err), "no function") {
		t.Errorf("as DPR: %v", err)
	}
	if _, err = runText(t, cnf, steps, check.Options{RUPOnly: true}); causeOf(err) != check.NeedsRAT {
		t.Errorf("with RUP only: %v", err)
	}
}

// A proof that comes through a pipe is kept for a second reading only if it has a witness near its start.
func TestLateWitnessInAPipeNeedsTheFormat(t *testing.T) {
	formula, proof := family.PigeonholePR(4)
	cnf, steps := written(t, formula, proof, false)
	steps = "1 -1 0\n" + strings.Repeat("c "+strings.Repeat("-", 1000)+"\n", 1200) + steps
	if _, err := runText(t, cnf, steps, check.Options{}); err != nil {
		t.Errorf("from a file: %v", err)
	}
	piped := func(f check.Format) error {
		_, err := check.Run(t.Context(), strings.NewReader(cnf), iotest.HalfReader(strings.NewReader(steps)), check.Options{Format: f})
		return err
	}
	if rejection, ok := errors.AsType[*check.Rejection](piped(check.Auto)); !ok || !strings.Contains(strings.Join(rejection.Notes, ""), "--format dsr") {
		t.Errorf("from a pipe: %v", rejection)
	}
	if err := piped(check.DSR); err != nil {
		t.Errorf("from a pipe, with the format: %v", err)
	}
}

func TestRejectionNamesTheImage(t *testing.T) {
	const formula = "p cnf 4 3\n1 2 0\n-2 4 0\n-1 3 0\n"
	for proof, want := range map[string]string{
		"-1 -1 2 -1 4 -3 0\n":     "proof:1: lemma 1 (-1): not RUP, and its witness fails: the image (-3) of the clause (-2 4) is not RUP",
		"4 -1 -1 2 -1 4 -3 0 0\n": "proof:1: clause 4 (-1): the image (-3) of clause 2 (-2 4) has no hints",
	} {
		for _, options := range allModes[2:] {
			_, err := runText(t, formula, proof, options)
			rejection, ok := errors.AsType[*check.Rejection](err)
			if !ok || err.Error() != want || !reflect.DeepEqual(rejection.Witness, &check.Witness{True: []int32{-1, 2}, Pairs: [][2]int32{{4, -3}}}) {
				t.Fatalf("%s: %v", describe(options), err)
			}
			if _, again := runText(t, rejection.Reproducer.Formula, rejection.Reproducer.Proof, options); causeOf(again) != rejection.Cause {
				t.Errorf("%s: the reproducer gives %v", describe(options), again)
			}
		}
	}
}

func TestLemmaWithAWitnessIsNotTakenForAModel(t *testing.T) {
	_, err := runText(t, "p cnf 1 1\n1 0\n", "-1 -1 -1 1 2 2 1 0\n", check.Options{Format: check.DSR, Strict: true})
	if rejection, ok := errors.AsType[*check.Rejection](err); !ok || len(rejection.Notes) > 0 {
		t.Errorf("got %#v", err)
	}
}

func TestSessionTakesWitnesses(t *testing.T) {
	swap := check.Witness{Pairs: [][2]int32{{1, 2}, {2, 1}}}
	for name, add := range map[string]func(*check.Session) error{
		"no hints": func(s *check.Session) error { return s.AddWitnessedLemma(9, []int32{-1, 2}, swap) },
		"hints": func(s *check.Session) error {
			return s.AddHintedWitnessedLemma(9, []int32{-1, 2}, swap, []int64{-1, 2, -2, 1, -3, 3, -9})
		},
	} {
		for _, engine := range []check.Engine{check.Fast, check.Flat} {
			s, err := check.NewSession(check.Options{Engine: engine, Derivation: true})
			if err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(s.AddClause(1, []int32{1, 3, 4}), s.AddClause(2, []int32{2, 3, 4}), s.AddClause(3, []int32{-1, -2, 5})); err != nil {
				t.Fatal(err)
			}
			for _, bad := range []check.Witness{{True: []int32{2, -2}}, {True: []int32{1}, Pairs: swap.Pairs}, {Pairs: [][2]int32{{1, 0}}}} {
				if _, ok := errors.AsType[*check.InputError](s.AddWitnessedLemma(0, []int32{-1}, bad)); !ok {
					t.Errorf("the witness %v is taken", bad)
				}
			}
			if err := s.AddWitnessedLemma(0, []int32{-1}, swap); causeOf(err) != check.NotSR {
				t.Errorf("a lemma whose own image fails: %v", err)
			}
			err = add(s)
			result, finishErr := s.Finish(t.Context())
			if err != nil || finishErr != nil || result.Stats.WitnessLemmas != 1 || len(slices.Collect(result.Live)) != 4 {
				t.Errorf("%s, %v engine: %v, %v, %+v", name, engine, err, finishErr, result.Stats)
			}
		}
	}
}

// In binary a step begins before its literals do. The step that fails here is the first that seems to have a witness.
func TestRepeatedLiteralInABinaryStepIsNoWitness(t *testing.T) {
	const formula = "p cnf 1 2\n1 0\n-1 0\n"
	const proof = "a\x06\x04\x00\x00" + "a\x08\x05\x05\x02\x00\x02\x00" + "a\x0a\x00\x06\x08\x04\x00" // 2, then -2 -2 1, then empty
	if result, err := runText(t, formula, proof, check.Options{}); err != nil || result.Format != check.LRAT {
		t.Errorf("it is read as %v: %v", result.Format, err)
	}
}
