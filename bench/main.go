// Command bench times lratify beside the other checkers on PATH, and its layers
// beside each other. It prints tables, and writes them as JSON and as plots.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/lratify/lratify/internal/output"
)

// results is what results.json holds.
type results struct {
	Cores    int      `json:"cores"`
	Runs     int      `json:"runs"`
	Contests []*table `json:"contests"`
	Growth   *table   `json:"growth,omitempty"`
	Stress   *table   `json:"stress,omitempty"`
	Streams  *table   `json:"streams,omitempty"`
}

// failures lists the proofs that lratify did not verify. A peer may refuse some.
func (r *results) failures() (err error) {
	for _, t := range append(slices.Clip(r.Contests), r.Stress, r.Streams) {
		for i := 0; t != nil && i < len(t.Rows); i++ {
			if c := t.Rows[i].Costs[0]; c.Failure != "" {
				err = errors.Join(err, fmt.Errorf("lratify on %v: %s: %s", t.Rows[i].job, c.Failure, c.Detail))
			}
		}
	}
	return err
}

type settings struct {
	lratify       string // the program
	runs          int
	limit         time.Duration // for one command
	formulas, out string
	profile       string
	long          bool
	scale         float64
	skip          *regexp.Regexp
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 2 && os.Args[1] == meterFlag {
		if err := meter(os.Args[2:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	s := settings{skip: regexp.MustCompile(`^$`)}
	flag.StringVar(&s.lratify, "lratify", "bin/lratify", "the `program` to time")
	flag.StringVar(&s.formulas, "formulas", "", "a `folder` with NAME.cnf and perhaps NAME.drat, NAME.pr or NAME.sr, or NAME.icnf and NAME.idrup or NAME.lidrup, in place of the built-in families")
	flag.StringVar(&s.out, "o", "bin/bench", "the `folder` for the JSON and the plots")
	flag.IntVar(&s.runs, "runs", 3, "report the median of `N` runs")
	flag.DurationVar(&s.limit, "timeout", time.Hour, "how long one run may take")
	flag.BoolVar(&s.long, "long", false, "add long proofs of five built-in formulas, made by the solvers on PATH")
	flag.Float64Var(&s.scale, "scale", 0, "run only the stress families, many small queries, and streams of this many `gigabytes`")
	flag.StringVar(&s.profile, "profile", "", "compare nothing, but write a CPU profile of the checks to this `file`")
	flag.TextVar(s.skip, "skip", s.skip, "leave out the contenders and contests (DRAT, trimming, LRAT, text, witnesses, hinted, queries, layers; with -scale: stress, streams, queries) that match this `expression`")
	flag.Parse()
	if s.runs < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := s.run(ctx); err != nil {
		log.Fatal("bench: ", cmp.Or(context.Cause(ctx), err))
	}
}

func (s settings) run(ctx context.Context) error {
	if err := os.MkdirAll(s.out, 0o777); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "lratify-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	r, measure := &results{Cores: runtime.NumCPU(), Runs: s.runs}, s.compare
	if s.scale > 0 {
		measure = s.atScale
	}
	if err := measure(ctx, dir, r); err != nil || s.profile != "" {
		return err
	}
	text, err := json.MarshalIndent(r, "", " ")
	fmt.Printf("\nJSON and plots: %s\n", s.out)
	return errors.Join(err, os.WriteFile(filepath.Join(s.out, "results.json"), text, 0o666), r.plot(s.out), r.failures())
}

func (s settings) atScale(ctx context.Context, dir string, r *results) (err error) {
	if !s.skip.MatchString("stress") {
		r.Stress, err = s.stresses(ctx, &workload{dir: dir})
	}
	if err == nil && !s.skip.MatchString("streams") {
		r.Streams, err = s.streams(ctx, &workload{dir: dir}, s.scale)
	}
	if err != nil || s.skip.MatchString("queries") {
		return err
	}
	w := &workload{dir: dir}
	if err := errors.Join(w.addSmallQueries(10_000), w.addSmallQueries(100_000)); err != nil {
		return err
	}
	r.Contests, err = s.holdAll(ctx, w.jobs)
	return err
}

func (s settings) compare(ctx context.Context, dir string, r *results) (err error) {
	log.Print("making proofs")
	w := &workload{dir: dir, limit: s.limit, skip: s.skip}
	if s.formulas != "" {
		err = w.addFolder(ctx, s.formulas)
	} else {
		err = w.addFamilies(ctx)
	}
	if err == nil && s.long {
		err = w.addLong(ctx)
	}
	if err != nil {
		return err
	}
	if s.profile != "" {
		return output.Create(s.profile, func(out io.Writer) error { return profile(ctx, w.jobs, out) })
	}
	if r.Contests, err = s.holdAll(ctx, w.jobs); err == nil && !s.skip.MatchString("layers") {
		r.Growth, err = s.grow(ctx, &workload{dir: dir})
	}
	return err
}

// holdAll runs each contest that takes some of the jobs.
func (s settings) holdAll(ctx context.Context, all []job) (tables []*table, err error) {
	for _, c := range contests {
		jobs := slices.DeleteFunc(slices.Clone(all), func(j job) bool { return !c.takes(j) })
		if len(jobs) == 0 || s.skip.MatchString(c.name) {
			continue
		}
		t, err := s.hold(ctx, c, jobs)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// hold runs a contest and prints its table.
func (s settings) hold(ctx context.Context, c contest, jobs []job) (*table, error) {
	contenders := c.contenders[:1:1]
	for _, other := range c.contenders[1:] {
		if !other.installed() {
			log.Printf("not on PATH: %s", other.name)
		} else if !s.skip.MatchString(other.name) {
			contenders = append(contenders, other)
		}
	}
	t := newTable(c.title, contenders)
	for _, j := range jobs {
		costs, err := s.medians(ctx, contenders, &j)
		if err != nil {
			return nil, err
		}
		t.Rows = append(t.Rows, row{job: j, Costs: costs})
	}
	t.summarize()
	return t, t.print(os.Stdout)
}
