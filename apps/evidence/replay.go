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
	[]certify.Kind{certify.Unsatisfiable, certify.Satisfiable, certify.Derivation, certify.Goal, certify.Answers},
	cubes.Kinds, interpolate.Kinds, mc.Kinds, thm.Kinds(), claims.Kinds)

// An Argument is a graph of claims, each graded by how well it and its premises are established.
type Argument = []*replay.Node

// ErrStream is the error for records that are to come from a pipe or a device.
var ErrStream = errors.New("replay takes regular files, as a record names other files by paths from its own")

// A Dossier is the records of some bundles, after those of the chains that they make. None has been checked.
type Dossier struct {
	Records []Record

	// Formula, if set, is a file that the argument must show to be unsatisfiable.
	Formula *Input

	Jobs int // how many records are checked at once; 0 means one for each core

	paths []string
}

// Open reads the bundles at some paths.
func Open(paths ...string) (*Dossier, error) {
	d := &Dossier{paths: paths}
	for _, path := range paths {
		if isStream(path) {
			return nil, fmt.Errorf("%s: %w", input.Name(path), ErrStream)
		}
		more, err := bundle.Read(path)
		if err != nil {
			return nil, err
		}
		d.Records = append(d.Records, more...)
	}
	d.Records = slices.Insert(d.Records, 0, replay.Replayer{Kinds: kinds}.Chains(d.Records)...)
	return d, nil
}

// HasForeign reports whether some record stands for another tool's statement, which a bundle of ours cannot restate.
func (d *Dossier) HasForeign() bool {
	return slices.ContainsFunc(d.Records, func(record Record) bool { return record.Kind == bundle.Foreign })
}

// Replay checks the records again. [Judge] tells whether the argument holds.
func (d *Dossier) Replay(ctx context.Context) (Argument, error) { return d.replay(ctx, nil) }

func (d *Dossier) replay(ctx context.Context, deferred func(place int) (string, bool)) (Argument, error) {
	replayer := replay.Replayer{Kinds: kinds, Jobs: d.Jobs, Defer: deferred}
	if d.Formula != nil {
		if gap := replayer.Gap(d.Records, d.Formula.File); gap != nil {
			if slices.ContainsFunc(d.Records, isOfICNF) {
				gap.How += "; cubes count for a DIMACS file only if they were joined with --formula"
			}
			return Argument{gap}, nil
		}
		replayer.Inputs = []Input{*d.Formula}
	}
	return replayer.Run(ctx, d.Records)
}

func isOfICNF(record Record) bool {
	return record.Kind == cubes.Unsatisfiable.Name && len(record.Subjects) == len(cubes.Unsatisfiable.Roles)
}

// Print writes an argument as a tree, each line after the prefix.
func Print(w io.Writer, prefix string, argument Argument) { replay.Print(w, prefix, argument) }

// A Verdict on an argument is the word of its "s" line.
type Verdict string

// The verdicts.
const (
	Verified    Verdict = "VERIFIED"     // every claim was rechecked, and says that a formula is unsatisfiable or is a step to that
	Rechecked   Verdict = "RECHECKED"    // every claim was rechecked, and some says something else
	Attested    Verdict = "ATTESTED"     // some claim is only attested or assumed, or was left to another run
	NotVerified Verdict = "NOT VERIFIED" // some claim fails
)

// Judge returns the verdict on an argument and, unless all of it was rechecked, the reason.
func Judge(argument Argument) (_ Verdict, reason string) {
	switch grade := replay.Weakest(argument); {
	case grade == replay.Failed || len(argument) == 0:
		return NotVerified, fmt.Sprint(replay.WeakestLink(argument))
	case grade == replay.Deferred:
		return Attested, "each proof was rechecked by some shard, if the reports are yours; no one run has seen them all"
	case grade != replay.Rechecked:
		return Attested, fmt.Sprintf("the argument rests on a claim that is only %v: %v", grade, replay.WeakestLink(argument))
	}
	for i, node := range replay.All(argument) {
		isStep := node.Claim.Kind == certify.Goal.Name && i >= len(argument) // the roots come first
		if kind := node.Claim.Kind; kind != certify.Unsatisfiable.Name && kind != cubes.Unsatisfiable.Name && !isStep {
			return Rechecked, ""
		}
	}
	return Verified, ""
}
