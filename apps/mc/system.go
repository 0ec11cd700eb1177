package mc

// This file is for systems of Horn clauses.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/horn"
	"github.com/lratify/lratify/apps/mc/internal/search/systems"
	"github.com/lratify/lratify/internal/trusted"
)

// opensAsSystem reports whether a file begins as SMT-LIB does. It returns a reader of the whole file.
func opensAsSystem(file io.Reader) (bool, io.Reader) {
	var head bytes.Buffer
	text := bufio.NewReader(trusted.Unpack(io.TeeReader(file, &head)))
	for {
		if b, err := text.ReadByte(); err != nil || !strings.ContainsRune(" \t\r\n", rune(b)) {
			return b == '(' || b == ';', io.MultiReader(&head, file)
		}
	}
}

func runSystem(ctx context.Context, file bundle.Input, options Options) (result Result, err error) {
	if options.Property != "" {
		return result, Misuse("--property is for circuits; the queries of a system are checked together")
	}
	how := systems.Options{Engine: options.Engine, Depth: options.Depth}
	if options.Lemmas != "" {
		lemmas, err := bundle.LoadText(options.Lemmas)
		if how.Lemmas = &lemmas; err != nil {
			return result, err
		}
	}
	found, report, err := systems.Run(ctx, file, how)
	if errors.Is(err, systems.ErrBitVectors) {
		return result, Misuse(err.Error())
	} else if err != nil {
		if ctx.Err() != nil && report.Obstacle != nil {
			err = fmt.Errorf("%w\n%s", err, strings.Join(abridged(report.Obstacle), "\n"))
		}
		return result, withProgress(ctx, err, report.Searched)
	}
	switch {
	case found.Trace != nil:
		result, err = establish(ctx, horn.Unsafe, options, nil, file, options.PlaceTrace(found.Trace))
	case found.Witness != nil:
		result, err = establish(ctx, horn.Safe, options, nil, file, options.PlaceInvariant(found.Witness))
	default:
		result, err = establish(ctx, horn.Bounded, options, map[string]string{"depth": fmt.Sprint(options.Depth)}, file)
		result.Obstacle = abridged(report.Obstacle)
	}
	result.How = found.How
	return result, withProgress(ctx, blameSearch(err), report.Searched)
}

// abridged leaves out all but the heading and the end of a long path.
func abridged(lines []string) []string {
	const shown = 20
	if len(lines) <= shown+2 {
		return lines
	}
	return append([]string{lines[0], "..."}, lines[len(lines)-shown:]...)
}

func establish(ctx context.Context, kind horn.Kind, options Options, parameters map[string]string, subjects ...bundle.Input) (Result, error) {
	c, argument, err := kind.Establish(ctx, options.PlaceCertificate, parameters, subjects...)
	result := Result{Case: c}
	if err == nil && options.WantObligations && kind.Name != horn.Unsafe.Name {
		result.Obligations, err = argument.Script()
	}
	return result, err
}

func checkSystemWitness(ctx context.Context, file bundle.Input, path string, options Options) (Result, error) {
	if options.Property != "" {
		return Result{}, Misuse("--property is for circuits")
	}
	witness, err := bundle.LoadText(path)
	if err != nil {
		return Result{}, err
	}
	kind := horn.Safe
	if horn.IsTrace(bytes.NewReader(witness.Data)) {
		kind = horn.Unsafe
	}
	result, err := establish(ctx, kind, options, nil, file, witness)
	if errors.Is(err, certify.ErrFalse) && !strings.HasPrefix(err.Error(), witness.Name()) {
		err = fmt.Errorf("%s: %w", witness.Name(), err)
	}
	return result, err
}
