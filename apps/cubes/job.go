package cubes

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/trusted"
)

// Files are the paths of a job.
type Files struct {
	Cubes    string // iCNF, or cubes alone
	Receipts string // a folder

	// Formula, if set, is the DIMACS file that the claim is to be about.
	Formula       string
	LenientHeader bool
}

// A Job is a problem, and the folder for its receipts.
type Job struct {
	*Problem
	Variables int32 // how many a model lists

	dir                string
	inputs             []bundle.Input
	refuted, satisfied *certify.Case

	clauses func() bundle.Digest // of the formula, however it was saved
	cubes   bundle.Input
	plain   func() bundle.Input // that file as it was before any compression; it has only a digest
}

// Open reads the files of a job. If the cubes have clauses that are not the formula's, the error matches evidence.ErrFalse.
func Open(files Files) (*Job, error) {
	cubes, p, err := bundle.Load(files.Cubes, Read)
	if err != nil {
		return nil, err
	}
	j := &Job{Problem: p, dir: files.Receipts, cubes: cubes, inputs: []bundle.Input{cubes}}
	j.clauses = sync.OnceValue(func() bundle.Digest { return digestOf(p.Formula.Write) })
	j.plain = sync.OnceValue(func() (plain bundle.Input) {
		plain.Digest = digestOf(func(w io.Writer) error {
			_, err := io.Copy(w, trusted.Decompress(bytes.NewReader(cubes.Data)))
			return err
		})
		return plain
	})
	if files.Formula == "" {
		j.Variables = p.Formula.Variables()
		name := "the formula of " + cubes.Name()
		j.refuted = &certify.Case{Claim: Unsatisfiable.Claim(nil, cubes), Meaning: p.unsatisfiable(name)}
		j.satisfied = &certify.Case{Claim: Satisfiable.Claim(nil, cubes), Meaning: p.satisfiable(name)}
		return j, p.needFormula(cubes.Name())
	}
	formula, err := bundle.LoadFormula(files.Formula, files.LenientHeader)
	if err != nil {
		return nil, err
	}
	j.Variables = formula.Variables()
	parameters := certify.HeaderParameters(files.LenientHeader)
	j.inputs, j.refuted = append(j.inputs, formula.Input), &certify.Case{Claim: Refuted.Claim(parameters, formula.Input, cubes)}
	if j.refuted.Meaning, err = p.refute(formula.Clauses, formula.Name(), cubes.Name(), files.LenientHeader); err != nil {
		return nil, err
	}
	j.satisfied, err = certify.Satisfiable.Open(parameters, formula.Input)
	return j, err
}

// needFolder refuses a folder of receipts that is not there, which would pass for a job that has not begun.
func (j *Job) needFolder() error {
	if _, err := os.Stat(j.dir); err != nil {
		return &check.InputError{File: j.dir, Cause: input.Cause(err)}
	}
	return nil
}

func digestOf(write func(io.Writer) error) bundle.Digest {
	hash := sha256.New()
	_ = write(hash) // a hash takes it all, and the file has been read once already
	return bundle.Digest(hex.EncodeToString(hash.Sum(nil)))
}

// Receipts lists the receipts in a folder, with the proofs that are kept beside them.
func Receipts(dir string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), "cube-*") // Join says what is missing
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}
