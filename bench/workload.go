package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/internal/trusted"
)

// A job is a formula and a proof.
type job struct {
	Name   string `json:"name"`
	Source string `json:"source"` // what made the proof
	kind
	Bytes        int64   `json:"proof_bytes"`
	SolveSeconds float64 `json:"solve_seconds,omitempty"`

	formula, proof string
	stream         func(io.Writer) error // if set, it writes the proof to standard input
}

// The kind of a proof decides which contests take it.
type kind struct {
	LRAT bool `json:"lrat"` // and otherwise DRAT
	Text bool `json:"text,omitempty"`
	Long bool `json:"long,omitempty"`

	// Witnesses is set for PR and SR. Such a proof is in text, which all of their checkers read.
	Witnesses bool `json:"witnesses,omitempty"`

	// Queries is set for IDRUP and LIDRUP. The job then has a user's interactions in place of a formula.
	Queries bool `json:"queries,omitempty"`
}

func (j job) String() string { return j.Name + " (" + j.Source + ")" }

// A workload is a list of jobs, with their files in a folder.
type workload struct {
	dir   string
	limit time.Duration  // for a solver
	skip  *regexp.Regexp // the contests for which no solver need run
	jobs  []job
}

func (w *workload) formulaPath(name string) string { return filepath.Join(w.dir, name+".cnf") }

func (w *workload) newJob(name, source string, lrat bool) job {
	proof := filepath.Join(w.dir, fmt.Sprint(name, ".", len(w.jobs), ".proof"))
	return job{Name: name, Source: source, kind: kind{LRAT: lrat}, formula: w.formulaPath(name), proof: proof}
}

func (w *workload) add(j job) error {
	info, err := os.Stat(j.proof)
	if err == nil {
		j.Bytes = info.Size()
		w.jobs = append(w.jobs, j)
	}
	return err
}

// addKnown adds a family that comes with its proof.
func (w *workload) addKnown(name string, formula family.Formula, proof family.Proof) error {
	j := w.newJob(name, "generated", false)
	return errors.Join(output.Create(j.formula, formula.Write), output.Create(j.proof, func(out io.Writer) error { return proof.Write(out, true) }), w.add(j))
}

// addWitnessed adds a proof with witnesses that write makes, and then that proof with the hints
// that dsr-trim finds, if it is on PATH.
func (w *workload) addWitnessed(ctx context.Context, name, source string, write func(path string) error) error {
	j := w.newJob(name, source, false)
	j.Witnesses = true
	if err := errors.Join(write(j.proof), w.add(j)); err != nil {
		return err
	}
	hinted := w.newJob(name, "dsr-trim", true)
	hinted.Witnesses = true
	limited, cancel := context.WithTimeout(ctx, w.limit)
	defer cancel()
	if out, _ := process.Command(limited, []string{"dsr-trim", j.formula, j.proof, hinted.proof}).Output(); verified.Match(out) {
		return w.add(hinted)
	}
	return ctx.Err()
}

// addSymmetric adds a family whose proof has witnesses.
func (w *workload) addSymmetric(ctx context.Context, name string, build func(int32) (family.Formula, family.Proof), size int32) error {
	formula, proof := build(size)
	name = fmt.Sprint(name, "-", size)
	return errors.Join(output.Create(w.formulaPath(name), formula.Write), w.addWitnessed(ctx, name, "generated", func(path string) error {
		return output.Create(path, func(out io.Writer) error { return proof.Write(out, false) })
	}))
}

// addOwn has the built-in solver make a proof.
func (w *workload) addOwn(ctx context.Context, name string, formula family.Formula, lrat bool) error {
	j := w.newJob(name, "built-in", lrat)
	refute := func(out io.Writer) (err error) {
		var model solve.Model
		j.SolveSeconds = timed(func() { model, err = solve.Unchecked(ctx, formula, out, lrat) })
		if model != nil {
			return fmt.Errorf("%s has a solution", name)
		}
		return err
	}
	if err := errors.Join(output.Create(j.formula, formula.Write), output.Create(j.proof, refute)); err != nil {
		return err
	}
	return w.add(j)
}

// addSolved has each solver on PATH refute a formula that is in the folder.
func (w *workload) addSolved(ctx context.Context, name string, long bool) error {
	for _, line := range []string{"cadical", "cadical --lrat", "cadical --lrat --no-binary", "kissat"} {
		args := strings.Fields(line)
		j := w.newJob(name, args[0], slices.Contains(args, "--lrat"))
		j.Text, j.Long = slices.Contains(args, "--no-binary"), long
		wanted := slices.ContainsFunc(contests, func(c contest) bool { return c.takes(j) && !w.skip.MatchString(c.name) })
		if _, err := exec.LookPath(args[0]); err != nil || !wanted {
			continue
		}
		var out []byte
		limited, cancel := context.WithTimeout(ctx, w.limit)
		j.SolveSeconds = timed(func() { out, _ = process.Command(limited, append(args, "-q", j.formula, j.proof)).Output() })
		cancel()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !strings.Contains(string(out), "s UNSATISFIABLE") {
			log.Printf("%s gives no proof of %s", line, name)
		} else if err := w.add(j); err != nil {
			return err
		}
	}
	return nil
}

// addFamilies adds the formulas that need nothing installed.
func (w *workload) addFamilies(ctx context.Context) error {
	pigeons, cook := family.Pigeonhole(25)
	wide, links := family.Wide(2_000_000)
	solved := func(name string, formula family.Formula) error {
		return errors.Join(w.addOwn(ctx, name, formula, false), w.addOwn(ctx, name, formula, true), w.addSolved(ctx, name, false))
	}
	return errors.Join(
		w.addKnown("pigeonhole-25", pigeons, cook), w.addKnown("wide-2M", wide, links),
		w.addSymmetric(ctx, "pigeonhole-pr", family.PigeonholePR, 40), w.addSymmetric(ctx, "pigeonhole-sr", family.PigeonholeSR, 50),
		solved("random-300", family.Random(300)), solved("miter-8", family.Miter(8)),
		solved("waerden-3-11-114", family.Waerden(3, 11, 114))) // dense, so that the lanes are used
}

// addLong adds proofs that take a solver on PATH a minute or two each.
func (w *workload) addLong(ctx context.Context) error {
	before := len(w.jobs)
	for _, long := range []struct {
		name    string
		formula family.Formula
	}{
		{"chessboard-14", family.Chessboard(14)},
		{"waerden-5-5-178", family.Waerden(5, 5, 178)},
		{"waerden-3-12-135", family.Waerden(3, 12, 135)},
		{"commute-11", family.Commute(11)},
		{"random-350-1", family.HardRandom(350, 1)},
	} {
		if err := output.Create(w.formulaPath(long.name), long.formula.Write); err != nil {
			return err
		}
		if err := w.addSolved(ctx, long.name, true); err != nil {
			return err
		}
	}
	if len(w.jobs) == before {
		return errors.New("no solver on PATH (cadical, kissat) gave a long proof")
	}
	return nil
}

// addFolder adds each NAME.cnf in a folder, with its NAME.drat, NAME.pr or NAME.sr if it has one.
// It also adds each NAME.icnf, with its NAME.idrup and its NAME.lidrup. Any may be compressed.
func (w *workload) addFolder(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	find := func(name string) string {
		for _, entry := range entries {
			if entry.Name() == name || strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())) == name {
				return filepath.Join(folder, entry.Name())
			}
		}
		return ""
	}
	for _, entry := range entries {
		if name, _, ok := strings.Cut(entry.Name(), ".icnf"); ok && find(name+".icnf") == filepath.Join(folder, entry.Name()) {
			if err := w.addQueries(name, find); err != nil {
				return err
			}
		}
		name, _, isFormula := strings.Cut(entry.Name(), ".cnf")
		if !isFormula || find(name+".cnf") != filepath.Join(folder, entry.Name()) {
			continue
		}
		j := w.newJob(name, "given", false)
		if err := convert(find(name+".cnf"), j.formula, unpacked); err != nil {
			return err
		}
		if given := find(name + ".drat"); given != "" {
			err = errors.Join(convert(given, j.proof, asBinary), w.add(j))
		} else if given := cmp.Or(find(name+".pr"), find(name+".sr")); given != "" {
			err = w.addWitnessed(ctx, name, "given", func(path string) error { return convert(given, path, unpacked) })
		} else {
			err = w.addSolved(ctx, name, false)
		}
		if err != nil {
			return err
		}
	}
	if len(w.jobs) == 0 {
		return fmt.Errorf("%s has no proofs, and no solver on PATH (cadical, kissat) refuted a formula there", folder)
	}
	return nil
}

func (w *workload) newQueries(name, source string, hinted bool) job {
	j := w.newJob(name, source, hinted)
	j.Queries, j.formula = true, j.proof+".icnf"
	return j
}

// addQueries adds the proofs of some interactions. find returns the path of a file, or "" if there is none.
func (w *workload) addQueries(name string, find func(string) string) (err error) {
	for _, suffix := range []string{".idrup", ".lidrup"} {
		if given := find(name + suffix); given != "" {
			j := w.newQueries(name, "given", suffix == ".lidrup")
			err = errors.Join(err, convert(find(name+".icnf"), j.formula, unpacked), convert(given, j.proof, unpacked), w.add(j))
		}
	}
	return err
}

// addSmallQueries adds so many, with their proofs in both formats.
func (w *workload) addSmallQueries(queries int) (err error) {
	for _, hinted := range []bool{false, true} {
		j := w.newQueries(fmt.Sprint("queries-", queries), "generated", hinted)
		err = errors.Join(err, output.Create(j.formula, func(interactions io.Writer) error {
			return output.Create(j.proof, func(proof io.Writer) error { return family.WriteQueries(interactions, proof, queries, hinted) })
		}), w.add(j))
	}
	return err
}

// convert makes one file from another, as not every checker reads compressed files.
func convert(from, to string, write func(io.Writer, *os.File) error) error {
	given, err := os.Open(from)
	if err != nil {
		return err
	}
	defer given.Close()
	return output.Create(to, func(w io.Writer) error { return write(w, given) })
}

func unpacked(w io.Writer, file *os.File) error {
	_, err := io.Copy(w, trusted.Unpack(file))
	return err
}

// asBinary writes a DRAT proof in binary, as the peers are told that it is.
func asBinary(w io.Writer, file *os.File) error {
	proof, err := codec.Open(file.Name(), file, codec.DRAT, 0)
	if err != nil {
		return err
	}
	variables := format.NewVariables(0)
	return drat.Write(wire.NewWriter(w, true), proof.Steps(format.Formula{}, variables, true), variables.Export)
}
