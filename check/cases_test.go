package check_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/check"
)

// exitCode sorts an outcome as the table of cases does.
func exitCode(result check.Result, err error) string {
	_, malformed := errors.AsType[*check.InputError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	switch {
	case (result.Verdict == check.Verified || result.Verdict == check.Valid) && err == nil:
		return "0"
	case result.Verdict == check.Satisfiable && err == nil:
		return "10"
	case result.Verdict == check.NotVerified:
		return "1"
	case malformed && !tooLarge:
		return "2"
	}
	return "3"
}

// hasCause reports whether a check failed for the cause that the table gives: the name
// of a rejection's cause (or one for each mode), or some words of an input error's. "-" is for a case that passes.
func hasCause(err error, cause string) bool {
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		return slices.Contains(strings.Split(cause, "|"), rejection.Cause.String())
	}
	malformed, ok := errors.AsType[*check.InputError](err)
	return ok && cause != "-" && strings.Contains(malformed.Cause.Error(), cause)
}

// TestCases reads each file a byte at a time, so that every refill is tried.
func TestCases(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata/cases", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, line := range strings.Split(strings.TrimSpace(string(read("cases.tsv"))), "\n")[1:] {
		fields := strings.Split(line, "\t")
		name, formula, proof, byDefault, strictly, cause, why := fields[0], read(fields[1]), read(fields[2]), fields[3], fields[4], fields[5], fields[7]
		for _, options := range allModes {
			want := byDefault
			if options.Strict && strictly != "-" {
				want = strictly
			}
			result, err := check.Run(t.Context(), iotest.OneByteReader(bytes.NewReader(formula)), iotest.OneByteReader(bytes.NewReader(proof)), options)
			if got := exitCode(result, err); !slices.Contains(strings.Split(want, "|"), got) {
				t.Errorf("%s, %s: exit %s, want %s (%s): %v", name, describe(options), got, want, why, err)
			} else if err != nil && !hasCause(err, cause) {
				t.Errorf("%s, %s: want the cause %q (%s): %v", name, describe(options), cause, why, err)
			}
		}
	}
}

var allModes = []check.Options{
	{Threads: 1}, {Threads: 3},
	{Strict: true, Threads: 1}, {Strict: true, Threads: 3},
	{Strict: true, Engine: check.Flat}, {Strict: true, Engine: check.Spec},
}

func describe(o check.Options) string {
	return fmt.Sprintf("%v engine, strict %v, %d threads", o.Engine, o.Strict, o.Threads)
}
