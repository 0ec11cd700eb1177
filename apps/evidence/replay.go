package evidence

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/apps/internal/smt/claims"
	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/apps/thm"
	"github.com/lratify/lratify/internal/input"
)

// kinds lists every claim that a command makes.
var kinds = slices.Concat(
	[]certify.Kind{certify.Unsatisfiable, certify.Satisfiable, certify.Derivation, certify.Goal, certify.Answers, cubes.Unsatisfiable, cubes.Satisfiable},
	interpolate.Kinds, mc.Kinds, thm.Kinds(), claims.Kinds)

// An Argument is a graph of claims, each graded by how well it and its premises are established.
type Argument = []*replay.Node

// ErrStream is the error for records that are to come from a pipe or a device.
var ErrStream = errors.New("replay takes regular files, as a record names other files by paths from its own")

// Replay checks the records in the files again. [Judge] tells whether the argument holds.
func Replay(ctx context.Context, paths ...string) (Argument, error) {
	var records []Record
	for _, path := range paths {
		if isStream(path) {
			return nil, fmt.Errorf("%s: %w", input.Name(path), ErrStream)
		}
		more, err := bundle.Read(path)
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	return replay.Replayer{Kinds: kinds}.Run(ctx, records)
}

// Print writes an argument as a tree, each line after the prefix.
func Print(w io.Writer, prefix string, argument Argument) { replay.Print(w, prefix, argument) }

// A Verdict on an argument is the word of its "s" line.
type Verdict string

// The verdicts.
const (
	Verified    Verdict = "VERIFIED"     // every claim was rechecked, and says that a formula is unsatisfiable
	Rechecked   Verdict = "RECHECKED"    // every claim was rechecked, and some says something else
	Attested    Verdict = "ATTESTED"     // some claim is only attested or assumed
	NotVerified Verdict = "NOT VERIFIED" // some claim fails
)

// Judge returns the verdict on an argument and, unless all of it was rechecked, the reason.
func Judge(argument Argument) (_ Verdict, reason string) {
	switch grade := replay.Weakest(argument); {
	case grade == replay.Failed || len(argument) == 0:
		return NotVerified, fmt.Sprint(replay.Failure(argument))
	case grade != replay.Rechecked:
		return Attested, fmt.Sprintf("the argument rests on a claim that is only %v", grade)
	}
	for _, node := range replay.All(argument) {
		if kind := node.Claim.Kind; kind != certify.Unsatisfiable.Name && kind != cubes.Unsatisfiable.Name {
			return Rechecked, ""
		}
	}
	return Verified, ""
}
