package thm_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/format/dimacs"
)

// An outsider stands for a program. It counts its runs, and fails them if it has an error.
type outsider struct {
	runs atomic.Int64
	err  error
}

func (*outsider) Name() string { return "outsider" }

func (o *outsider) Search(ctx context.Context, formula dimacs.Formula, path string) (bool, error) {
	if o.runs.Add(1); o.err != nil {
		return false, o.err
	}
	return solve.Builtin.Search(ctx, formula, path)
}

// mixed returns easy conjectures, and their answers.
func mixed(count int) (text string, want []thm.Verdict) {
	for i := range count {
		text += fmt.Sprintf("(check-thm (implies (and (natp n) (< n %d)) (< n 2)))\n", i%4)
		want = append(want, []thm.Verdict{thm.Vacuous, thm.True, thm.True, thm.False}[i%4])
	}
	return text, want
}

func TestAnswersComeInOrderWithNoProgramRun(t *testing.T) {
	text, want := mixed(100)
	var program outsider
	var got []thm.Verdict
	for result, err := range thm.CheckAll(t.Context(), thm.AfterBuiltin(&program), certify.Nowhere([]byte(text)), load(t, text), 5) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, result.Verdict)
		result.Close()
	}
	if !slices.Equal(got, want) || program.runs.Load() > 0 {
		t.Errorf("%v, with %d runs", got, program.runs.Load())
	}
}

func TestStoppingEarlyLeavesNoFile(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	text, _ := mixed(200)
	for _, failure := range []error{nil, errors.New("crashed")} {
		var errs []error
		for result, err := range thm.CheckAll(t.Context(), &outsider{err: failure}, certify.Nowhere([]byte(text)), load(t, text), 3) {
			if errs = append(errs, err); err == nil {
				result.Close()
				break
			}
		}
		if left, err := os.ReadDir(scratch); len(errs) != 1 || !errors.Is(errs[0], failure) || len(left) > 0 || err != nil {
			t.Errorf("the errors are %v, and %v are left (%v)", errs, left, err)
		}
	}
}

func TestAHardTranslationGoesToTheProgram(t *testing.T) {
	const text = "(check-thm (implies (and (natp a) (natp b) (natp c) (< a 64) (< b 64) (< c 64)) (equal (* a (* b c)) (* (* a b) c))))"
	program := outsider{err: errors.New("it is asked")}
	if _, err := thm.Check(t.Context(), thm.AfterBuiltin(&program), certify.Nowhere([]byte(text)), load(t, text), 0); !errors.Is(err, program.err) {
		t.Errorf("got %v", err)
	}
}
