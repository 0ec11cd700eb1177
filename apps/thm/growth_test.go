package thm_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/apps/thm"
)

// allocated is a measure of work that does not depend on the clock.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFileIsLoadedOnceForAllItsConjectures(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, "(defun f%d (x) (cons x 's%[1]d)) (check-thm (equal (car (f%[1]d x)) %s))\n", i, []string{"x", "1"}[i%2])
	}
	source, file := certify.Nowhere([]byte(text.String())), load(t, text.String())
	loading := allocated(func() { load(t, text.String()) })
	var records []bundle.Record
	checking := allocated(func() {
		for form := range 8 {
			result, err := thm.Check(t.Context(), solve.Builtin, source, file, form)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(result.Close)
			records = append(records, result.Records...)
		}
	})
	replaying := allocated(func() {
		argument, err := replay.Replayer{Kinds: thm.Kinds(), Inputs: []bundle.Input{source}}.Run(t.Context(), records)
		if err != nil || len(argument) != 8 || replay.Weakest(argument) != replay.Rechecked {
			t.Fatal(argument, err)
		}
	})
	if checking > 3*loading || replaying > 3*loading {
		t.Errorf("loading takes %d bytes, checking 8 conjectures %d, and replaying them %d", loading, checking, replaying)
	}
}
