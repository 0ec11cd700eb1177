// Package evidence writes records of what a command has established, as in-toto
// statements, and replays them.
//
// Trust: a record's digests must be of the very bytes that were checked, and [Judge]
// must give a verdict only for an argument that was checked again in full.
package evidence

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"regexp"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
)

type (
	// A File is a digest, and the path where the bytes can be found again.
	File = bundle.File
	// An Input is a File with its bytes.
	Input = bundle.Input
	// A Formula is a DIMACS Input with its clauses.
	Formula = bundle.Formula
	// A Record says that a tool, with some evidence, has established a claim.
	Record = bundle.Record
)

// ErrFalse matches every tool's error for a claim that was checked and fails.
var ErrFalse = certify.ErrFalse

// Load parses the file at a path, and keeps and hashes the bytes that were parsed.
func Load[T any](path string, parse func(name string, file io.Reader) (T, error)) (Input, T, error) {
	return bundle.Load(path, parse)
}

// LoadText is [Load] for text that is parsed later.
func LoadText(path string) (Input, error) { return bundle.LoadText(path) }

// LoadFormula is [Load] for DIMACS.
func LoadFormula(path string, lenientHeader bool) (Formula, error) {
	return bundle.LoadFormula(path, lenientHeader)
}

// A Recorder collects the files that a command is to write, its evidence among them.
// It writes nothing itself, so that they can all appear together or not at all.
type Recorder struct {
	Path  string // of the records; if it is "", none are kept
	Files []output.File
}

// Validate refuses a Path from which a record could not name other files.
func (r *Recorder) Validate() error {
	if isStream(r.Path) {
		return errors.New("--evidence takes a regular file, as a record names other files by paths from its own")
	}
	return nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && !info.Mode().IsRegular()
}

// Record adds the file of records, and copies of the temporary proofs that they name.
func (r *Recorder) Record(records ...Record) {
	if r.Path != "" && len(records) > 0 {
		r.Files = append(r.Files, bundle.Files(r.Path, records)...)
	}
}

// RecordCheck adds the record of a check that has succeeded or, for a derivation with goals, one for each of those.
func (r *Recorder) RecordCheck(verdict check.Verdict, options check.Options, formula, proof File, goals ...File) {
	proof.Role = "proof"
	if verdict != check.Derivation || len(goals) == 0 {
		r.Record(certify.Checked(verdict, options, formula, proof))
		return
	}
	var records []Record
	for _, goal := range goals {
		records = append(records, certify.Reached(options, formula, goal, proof))
	}
	r.Record(records...)
}

// CheckFiles are the files of a check.
type CheckFiles struct {
	Formula, Proof *input.File
	Goal           *input.File // or nil
	Derived        string      // the path for the live clauses, or ""
}

// Check is [check.Run] on opened files. If records are kept, it hashes the files as
// they are read, and records a success.
func (r *Recorder) Check(ctx context.Context, files CheckFiles, options check.Options) (check.Result, error) {
	options.FormulaName, options.ProofName, options.Derive = files.Formula.Name, files.Proof.Name, files.Derived != ""
	formulaBytes, finishFormula := r.hashing(files.Formula)
	proofBytes, finishProof := r.hashing(files.Proof)
	var finishGoal func(context.Context) (File, error)
	if files.Goal != nil {
		options.GoalName = files.Goal.Name
		options.Goal, finishGoal = r.hashing(files.Goal)
	}
	result, err := check.Run(ctx, formulaBytes, proofBytes, options)
	var goals []File
	if err == nil && result.Derived != nil {
		goals = append(goals, r.Place(files.Derived, "cnf")(result.Derived).File)
	}
	if err != nil || r.Path == "" {
		return result, err
	}
	if result.Verdict == check.Derivation && result.Format.HasWitnesses() {
		options.Format = result.Format // so that the record says how the steps were read
	}
	formula, formulaErr := finishFormula(ctx)
	proof, proofErr := finishProof(ctx)
	if files.Goal != nil {
		goals = append(goals, File{})
		goals[len(goals)-1], err = finishGoal(ctx)
	}
	r.RecordCheck(result.Verdict, options, formula, proof, goals...)
	return result, cmp.Or(formulaErr, proofErr, err)
}

// hashing returns a reader of a file and, for when that has been used, the function that names the file for a record.
// If records are kept, the bytes are hashed as they are read.
func (r *Recorder) hashing(file *input.File) (_ io.Reader, finish func(context.Context) (File, error)) {
	if r.Path == "" {
		return file, func(context.Context) (File, error) { return File{}, nil }
	}
	digester := bundle.NewDigester(file)
	return digester, func(ctx context.Context) (File, error) {
		digest, err := digester.Finish(ctx)
		return bundle.NewFile("", file.Path, digest), err
	}
}

// Place returns the function that a tool calls with a file it has made, which is to go
// to the path, or nowhere if that is "". If a record could not read the same bytes back
// from there, a copy with the given suffix is kept beside the records.
func (r *Recorder) Place(path, suffix string) certify.Place {
	return func(data []byte) Input {
		in := certify.Nowhere(data)
		write := func(to string) {
			in.Path = to
			r.Files = append(r.Files, output.File{Path: to, Write: output.String(string(data))})
		}
		if path != "" {
			write(path)
		}
		if r.Path != "" && (path == "" || !output.Verbatim(path)) {
			write(bundle.Beside(r.Path, in.Digest, suffix))
		}
		return in
	}
}

var binaryAIGER = regexp.MustCompile(`(?i)\.aig(\.(gz|bz2|xz|zst|lz4))?$`)

// PlaceCircuit is [Recorder.Place] for AIGER, and reports whether the path asks for binary.
func (r *Recorder) PlaceCircuit(path string) (_ certify.Place, binary bool) {
	if binaryAIGER.MatchString(path) {
		return r.Place(path, "aig"), true
	}
	return r.Place(path, "aag"), false
}
