// Command bench times lratify beside drat-trim, if that is on PATH.
//
// It checks pigeonhole proofs of its own and, given a folder of formulas, the
// proofs that the solvers on PATH write for them.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/lratify/lratify/bench/family"
	"github.com/lratify/lratify/format/wire"
)

type job struct{ name, formula, proof string }

func main() {
	log.SetFlags(0)
	lratify := flag.String("lratify", "bin/lratify", "the `program` to time")
	folder := flag.String("formulas", "", "a `folder` of unsatisfiable formulas")
	runs := flag.Int("runs", 3, "report the median of `N` runs")
	flag.Parse()
	if err := run(*lratify, *folder, max(1, *runs)); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(lratify, folder string, runs int) error {
	dir, err := os.MkdirTemp("", "lratify-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	jobs, err := pigeonholeJobs(dir)
	if folder != "" {
		jobs, err = solverJobs(dir, folder)
	}
	if err != nil {
		return err
	}
	checkers := [][]string{{lratify, "check"}}
	if _, err := exec.LookPath("drat-trim"); err == nil {
		checkers = append(checkers, []string{"drat-trim"})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "proof\tlratify\tdrat-trim\tratio")
	logSum := 0.0
	for _, j := range jobs {
		seconds, err := medians(checkers, j, runs)
		if err != nil {
			return err
		}
		if len(seconds) == 1 {
			fmt.Fprintf(table, "%s\t%.2f s\tnot on PATH\t\n", j.name, seconds[0])
			continue
		}
		logSum += math.Log(seconds[1] / seconds[0])
		fmt.Fprintf(table, "%s\t%.2f s\t%.2f s\t%.2f\n", j.name, seconds[0], seconds[1], seconds[1]/seconds[0])
	}
	if len(checkers) > 1 {
		fmt.Fprintf(table, "geometric mean\t\t\t%.2f\n", math.Exp(logSum/float64(len(jobs))))
	}
	return table.Flush()
}

// medians runs the checkers in turn, so that noise strikes them alike.
func medians(checkers [][]string, j job, runs int) ([]float64, error) {
	samples := make([][]float64, len(checkers))
	for range runs {
		for i, checker := range checkers {
			start := time.Now()
			out, _ := exec.Command(checker[0], append(checker[1:], j.formula, j.proof)...).CombinedOutput()
			if !bytes.Contains(out, []byte("s VERIFIED")) {
				return nil, fmt.Errorf("%s did not verify %s:\n%s", checker[0], j.name, out)
			}
			samples[i] = append(samples[i], time.Since(start).Seconds())
		}
	}
	seconds := make([]float64, len(checkers))
	for i := range samples {
		slices.Sort(samples[i])
		seconds[i] = samples[i][runs/2]
	}
	return seconds, nil
}

func pigeonholeJobs(dir string) (jobs []job, err error) {
	for _, holes := range []int32{15, 20, 25} {
		name := fmt.Sprintf("pigeonhole-%d", holes)
		j := job{name, filepath.Join(dir, name+".cnf"), filepath.Join(dir, name+".drat")}
		formula, proof := family.Pigeonhole(holes)
		err = errors.Join(err, create(j.formula, formula.Write), create(j.proof, func(w io.Writer) error { return proof.Write(w, true) }))
		jobs = append(jobs, j)
	}
	return jobs, err
}

func solverJobs(dir, folder string) (jobs []job, err error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.cnf*"))
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".cnf")
		formula := filepath.Join(dir, name+".cnf")
		packed, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := create(formula, func(w io.Writer) error {
			_, err := io.Copy(w, wire.Unpack(bytes.NewReader(packed)))
			return err
		}); err != nil {
			return nil, err
		}
		for _, solver := range []string{"cadical", "kissat"} {
			j := job{name + " (" + solver + ")", formula, filepath.Join(dir, name+"."+solver)}
			if out, _ := exec.Command(solver, "-q", j.formula, j.proof).Output(); bytes.Contains(out, []byte("s UNSAT")) {
				jobs = append(jobs, j)
			}
		}
	}
	if len(jobs) == 0 {
		return nil, fmt.Errorf("neither cadical nor kissat refuted a formula in %s", folder)
	}
	return jobs, nil
}

func create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
