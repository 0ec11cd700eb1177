package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/lratify/lratify/internal/process"
)

// A target is a native fuzz test.
type target struct{ pkg, name string }

func (t target) String() string { return t.pkg + " " + t.name }

// fuzzTargets shares the time evenly among the module's targets. One that fails
// does not keep the others from their turn.
func fuzzTargets(ctx context.Context, report io.Writer, limit time.Duration, jobs uint64) error {
	targets, err := findTargets(ctx)
	if err != nil {
		return err
	}
	each := max(time.Millisecond, (limit / time.Duration(len(targets))).Round(time.Millisecond))
	fmt.Fprintf(report, "%d native targets, %v each\n", len(targets), each)
	var failures []error
	for _, t := range targets {
		// By default Go may spend a minute on shrinking each new input, which is all of a short run.
		output, err := process.Go(ctx, ".", nil, "test", "-run=^$", "-fuzz=^"+t.name+"$", "-fuzztime="+each.String(), "-fuzzminimizetime=100x", fmt.Sprint("-parallel=", jobs), t.pkg)
		switch {
		case ctx.Err() != nil:
			return errors.Join(failures...)
		case err != nil:
			failures = append(failures, fmt.Errorf("%v: %w", t, err))
			fmt.Fprintf(report, "%10s failed  %v\n", "", t)
		default:
			fmt.Fprintf(report, "%10s inputs  %v\n", inputsTried(string(output)), t)
		}
	}
	return errors.Join(failures...)
}

// findTargets asks the go command, so that a new target needs no entry anywhere.
func findTargets(ctx context.Context) ([]target, error) {
	listing, err := process.Go(ctx, ".", nil, "test", "-list=^Fuzz", "./...")
	if err != nil {
		return nil, err
	}
	var targets []target
	var names []string // A package's names come before its "ok" line.
	for line := range strings.Lines(string(listing)) {
		switch words := strings.Fields(line); {
		case len(words) == 1 && strings.HasPrefix(line, "Fuzz"):
			names = append(names, words[0])
		case len(words) > 1 && words[0] == "ok":
			for _, name := range names {
				targets = append(targets, target{pkg: words[1], name: name})
			}
			names = nil
		}
	}
	if len(targets) == 0 {
		return nil, errors.New("no native fuzz target in this folder or below")
	}
	return targets, nil
}

var progress = regexp.MustCompile(`execs: (\d+)`)

// inputsTried reads the last progress line. There is none if the time went on
// the inputs of earlier runs.
func inputsTried(output string) string {
	lines := progress.FindAllStringSubmatch(output, -1)
	if lines == nil {
		return "0"
	}
	return lines[len(lines)-1][1]
}
