package mutants

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/lratify/lratify/internal/process"
)

// ErrNoBuild says that a mutant does not compile, and so does not count.
var ErrNoBuild = errors.New("the mutant does not compile")

// A Lab runs test suites on mutants. Once calibrated it may run several at once.
type Lab struct {
	Root   string        // of the module
	Suites []string      // the packages whose tests follow a mutant's own, in order
	Memory int64         // bytes of address space for a suite, where the system can cap it
	Grace  time.Duration // added to each suite's time limit

	limits map[string]time.Duration // by suite
}

// slowdown is how many times its usual time a suite may take. It is generous,
// as a busy machine must not pass for a caught mutant.
const slowdown = 5

// lazyGC trades memory for time, in the compiler and in the suites alike.
const lazyGC = "GOGC=400"

// A Catch says how a mutant was caught. The zero Catch is a survivor's.
type Catch struct {
	Suite string
	By    string // the test that failed, or "crash", "time limit" or "memory limit"
}

// Calibrate runs the suites of the given packages with no bug planted, and sets
// their time limits. A suite that fails by itself would catch every mutant.
func (l *Lab) Calibrate(ctx context.Context, packages []string) error {
	l.limits = map[string]time.Duration{}
	for _, suite := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(packages, l.Suites)))) {
		failure, took, err := l.test(ctx, suite, nil, 10*time.Minute)
		if err != nil {
			return err
		}
		if failure != nil {
			return fmt.Errorf("%s fails with no bug planted:\n%s", suite, failure)
		}
		l.limits[suite] = l.Grace + slowdown*took
	}
	return nil
}

// Try runs the suites on a mutant until one fails.
func (l *Lab) Try(ctx context.Context, m Mutant) (Catch, error) {
	for _, suite := range slices.Concat([]string{m.Package}, l.Suites) {
		failure, _, err := l.test(ctx, suite, &m, l.limits[suite])
		switch exit, _ := errors.AsType[*exec.ExitError](err); {
		case exit != nil && bytes.HasPrefix(exit.Stderr, []byte("# ")): // It heads the compiler's messages.
			return Catch{}, ErrNoBuild
		case err != nil:
			return Catch{}, err
		case failure != nil:
			return Catch{Suite: suite, By: cause(failure)}, nil
		}
	}
	return Catch{}, nil
}

// test builds a suite, with the mutant if there is one, and then runs it, so that the caps fall on
// the tests and not on the compiler. If the suite fails, failure has its output and how it ended.
func (l *Lab) test(ctx context.Context, suite string, m *Mutant, limit time.Duration) (failure []byte, took time.Duration, err error) {
	scratch, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return nil, 0, err
	}
	defer os.RemoveAll(scratch)
	binary, overlay := filepath.Join(scratch, "suite.test"), ""
	if m != nil {
		if overlay, err = process.Overlay(scratch, m.file, m.Source()); err != nil {
			return nil, 0, err
		}
	}
	if _, err := process.Go(ctx, l.Root, []string{lazyGC}, "test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay="+overlay, "-o", binary, suite); err != nil {
		return nil, 0, err
	}
	if _, err := os.Stat(binary); errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil // The package has no tests.
	}

	// The tests stop themselves at the limit; this is for those that cannot.
	limited, cancel := context.WithTimeout(ctx, 2*limit)
	defer cancel()
	script := fmt.Sprintf(`ulimit -v %d 2>/dev/null; exec "$0" "$@"`, l.Memory>>10)
	command := exec.CommandContext(limited, "sh", "-c", script, binary, "-test.failfast", "-test.timeout="+limit.String())
	command.Dir, command.WaitDelay = filepath.Join(l.Root, suite), time.Second
	command.Env = append(os.Environ(), lazyGC, "TMPDIR="+scratch) // A crash leaves its files behind.
	start := time.Now()
	output, err := command.CombinedOutput()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		failure, err = fmt.Append(output, exit), ctx.Err()
	}
	return failure, time.Since(start), err
}

var failedTest = regexp.MustCompile(`(?m)^--- FAIL: (\S+)`)

// cause sums up the output of a suite that failed.
func cause(output []byte) string {
	switch match := failedTest.FindSubmatch(output); {
	case match != nil:
		return string(match[1])
	case bytes.Contains(output, []byte("panic: test timed out")):
		return "time limit"
	case bytes.Contains(output, []byte("out of memory")), bytes.Contains(output, []byte("cannot allocate memory")):
		return "memory limit"
	}
	return "crash"
}
