package check_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

// allocated returns how many bytes f allocates. Unlike time, that can be tested.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// kernelCopies returns how often the kernel's arrays are allocated: twice in the race detector's build.
func kernelCopies() uint64 {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 2
	}
	return 1
}

// A variable costs 4 bytes, and 25 more once a lemma is not RUP. Each bound leaves less than a byte for all else.
func TestUnusedVariablesCostOnlyTheKernel(t *testing.T) {
	const largest = 4_000_000
	formula := fmt.Sprintf("p cnf %d 5\n7 %[1]d 0\n-7 %[1]d 0\n7 -%[1]d 0\n-7 -%[1]d 0\n9 7 0\n", largest)
	proof := fmt.Sprintf("3 %d 0\n5000000 -3 0\n%[1]d 0\n0\n", largest)
	for _, options := range allModes {
		options.Trim = options.Engine != check.Spec
		var result check.Result
		var err error
		if size := allocated(func() { result, err = run(t, formula, proof, options) }); err != nil || size > 26*largest*kernelCopies() {
			t.Fatalf("%s: %d bytes, %v", describe(options), size, err)
		}
		if size := allocated(func() { _, err = run(t, formula, "7 0\n0\n", check.Options{Engine: options.Engine}) }); err != nil || size > 5*largest*kernelCopies() {
			t.Fatalf("%s, with no RAT step: %d bytes, %v", describe(options), size, err)
		}
		if !options.Trim {
			continue
		}
		var core, lrat, drat bytes.Buffer
		if err := errors.Join(result.Proof.WriteCore(&core), result.Proof.WriteLRAT(&lrat, false), result.Proof.WriteDRAT(&drat, false), result.Proof.Close()); err != nil {
			t.Fatal(err)
		}
		if want := strings.Replace(strings.TrimSuffix(formula, "9 7 0\n"), " 5\n", " 4\n", 1); core.String() != want {
			t.Errorf("%s: the core is %q", describe(options), &core)
		}
		for _, trimmed := range []string{lrat.String(), drat.String()} {
			if _, err := run(t, formula, trimmed, check.Options{Strict: true}); err != nil {
				t.Errorf("%s: %q: %v", describe(options), trimmed, err)
			}
		}
	}
}

// deletedChain returns a proof whose lemma would hold but for n deleted implications.
func deletedChain(n int) (formula, proof string) {
	var chain, deletions strings.Builder
	for i := 1; i < n; i++ {
		fmt.Fprintln(&chain, -i, i+1, 0)
		fmt.Fprintln(&deletions, "d", -i, i+1, 0)
	}
	return fmt.Sprintf("p cnf %d %d\n%s-%d %d 0 -%[4]d -%[5]d 0 1 %[1]d 0 1 -%[1]d 0\n", n+2, n+3, &chain, n, n+1), deletions.String() + "-1 0\n0\n"
}

func TestDiagnosisIsLinear(t *testing.T) {
	const n = 20000
	formula, proof := deletedChain(n)
	var err error
	size := allocated(func() { _, err = run(t, formula, proof, check.Options{}) })
	if rejection, ok := errors.AsType[*check.Rejection](err); !ok || len(rejection.Deleted) != n-1 || size > 5000*n {
		t.Errorf("%d bytes, %v", size, err)
	}
}

// The proof is rejected, and then the time runs out while the rest of it is awaited for a second try.
func TestRejectionOutlastsTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	proof := io.MultiReader(strings.NewReader("5 2 0 1 4 0\n6 3 0 0\n"), interrupter{ctx, cancel})
	if result, err := check.Run(ctx, strings.NewReader(square), proof, check.Options{Threads: 1}); result.Verdict != check.NotVerified {
		t.Errorf("got %v, %v", result.Verdict, err)
	}
}

// An interrupter ends the context as soon as it is read.
type interrupter struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func (i interrupter) Read([]byte) (int, error) {
	i.cancel()
	return 0, i.ctx.Err()
}

func TestThreadsHaveACeiling(t *testing.T) {
	formula, proof := pigeonhole(t, 8, true)
	sizeWith := func(threads int) uint64 {
		return allocated(func() {
			if _, err := run(t, formula, proof, check.Options{Threads: threads}); err != nil {
				t.Error(err)
			}
		})
	}
	if atCeiling, beyond := sizeWith(max(8, runtime.NumCPU())), sizeWith(1<<30); beyond > 2*atCeiling {
		t.Errorf("%d bytes, against %d at the ceiling", beyond, atCeiling)
	}
}
