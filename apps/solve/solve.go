// Package solve answers only what it has checked. Any solver may do the search;
// its refutation or its model then goes through the kernel.
package solve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
)

// A Solver searches. It is not trusted.
type Solver interface {
	Name() string

	// Search writes a model or a refutation to the file at the path, and says which.
	// It may use the rest of that file's folder.
	Search(ctx context.Context, formula dimacs.Formula, path string) (satisfiable bool, err error)
}

// An Error says that a solver gave no answer, or one that does not hold.
type Error struct {
	Solver string
	Reason string
}

func (e *Error) Error() string { return e.Solver + " " + e.Reason }

// Options tune a search.
type Options struct {
	// Resolution asks for Answer.Proof, with no RAT lemma.
	Resolution bool

	// Text, if set, is the file that the formula was read from. The answer is then
	// checked against these very bytes.
	Text          []byte
	LenientHeader bool

	// Pipe has the proof checked as it is written, so that it is never on a disk, and Answer.File has no path.
	Pipe bool

	Threads int // as for [check.Options]
}

// An Answer has been checked. Close it when done.
type Answer struct {
	Satisfiable bool
	Model       Model         // if it is
	Proof       *trim.Proof   // if it is not, and Options.Resolution is set
	Verdict     check.Verdict // of the check: Verified or Satisfiable
	Stats       check.Stats

	// File is the model or the refutation, with the digest of the bytes that were checked.
	File bundle.File

	dir string
}

// Close removes the answer's files.
func (a *Answer) Close() {
	_ = a.Proof.Close() // nothing in them is wanted
	_ = os.RemoveAll(a.dir)
}

// Formula has the solver decide a formula, and checks its answer. The error is an
// [*Error], the context's cause, or that of a temporary file or a size limit.
func Formula(ctx context.Context, solver Solver, formula dimacs.Formula, options Options) (*Answer, error) {
	dir, err := os.MkdirTemp(process.Scratch(ctx), "lratify-solve-")
	if err != nil {
		return nil, err
	}
	answer := &Answer{File: bundle.File{Role: "proof", Path: filepath.Join(dir, "answer"), Temporary: true}, dir: dir}
	if options.Text == nil {
		options.Text = formula.Bytes()
	}
	if options.Pipe {
		err = answer.throughPipe(ctx, solver, formula, options)
	} else {
		answer.Satisfiable, err = solver.Search(ctx, formula, answer.File.Path)
	}
	if err == nil && (answer.Satisfiable || !options.Pipe) {
		// The file is read just once, as a solver's child might still be writing to it.
		answer.File.Digest, err = answer.File.Hash(ctx, func(contents io.Reader) error {
			return answer.check(ctx, solver.Name(), contents, formula, options)
		})
	}
	if err != nil {
		answer.Close()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, err
	}
	if answer.Proof != nil && !answer.Proof.ByResolution() {
		answer.Close()
		return Formula(ctx, Builtin, formula, options)
	}
	return answer, nil
}

// check checks the contents of the solver's answer.
func (a *Answer) check(ctx context.Context, solver string, contents io.Reader, formula dimacs.Formula, options Options) (err error) {
	how := check.Options{ProofName: "its proof", Trim: options.Resolution, LenientHeader: options.LenientHeader, Threads: options.Threads}
	want, said := check.Verified, "unsatisfiable"
	var model []byte
	if a.Satisfiable {
		if model, err = io.ReadAll(contents); err != nil {
			return err
		}
		contents, a.File.Role = bytes.NewReader(model), "model"
		how.ProofName, how.Format, want, said = "its model", check.Model, check.Satisfiable, "satisfiable"
	}
	result, err := check.Run(ctx, bytes.NewReader(options.Text), contents, how)
	a.Proof, a.Verdict, a.Stats = result.Proof, result.Verdict, result.Stats
	if err == nil && result.Verdict != want {
		err = errors.New("its proof is a model")
	}
	if err != nil {
		return &Error{Solver: solver, Reason: fmt.Sprintf("says %s, but that does not hold: %v", said, err)}
	}
	if a.Satisfiable {
		a.Model, err = ReadModel(bytes.NewReader(model), formula.Variables())
	}
	return err
}

// Known is a Solver that needs no search, as the function writes a refutation.
type Known func(io.Writer) error

// Name returns "lratify".
func (Known) Name() string { return "lratify" }

// Search writes the refutation.
func (k Known) Search(_ context.Context, _ dimacs.Formula, path string) (bool, error) {
	return false, output.Create(path, k)
}
