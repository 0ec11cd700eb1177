// Mutants plants bugs in the kernel and the engines, one at a time, and reports
// which suite catches each. It fails if a survivor is not explained in
// survivors.txt, or if too few are caught. Run it from the module's root.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/fuzz/internal/mutants"
)

var (
	targets = []string{"./flat", "./internal/scan", "./internal/index", "./internal/lanes", "./fast"}

	// Not ./proofs: it notices any change to flat, whether or not it is a bug.
	suites = []string{"./refine", "./check", "./fuzz/internal/campaign"}

	//go:embed survivors.txt
	survivors string
)

var (
	size   = flag.Int("n", 130, "how many mutants to try, not counting those that do not compile")
	seed   = flag.Uint64("seed", 1, "picks the sample")
	jobs   = flag.Int("jobs", 1, "how many mutants to try at once")
	filter = flag.String("run", "", "sample only the mutants whose names match this `regexp`")
	list   = flag.Bool("list", false, "print all matching names in the seed's order, and try none")
	memory = flag.Int64("memory", 4, "the address space of a suite, in `GiB`")
)

func main() {
	flag.Parse()
	if flag.NArg() > 0 || *size < 1 || *jobs < 1 || *memory < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	wanted, err := regexp.Compile(*filter)
	if err != nil {
		return err
	}
	table, err := mutants.ParseTable(survivors)
	if err != nil {
		return fmt.Errorf("survivors.txt: %w", err)
	}
	all, err := mutants.Find(".", targets...)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(m mutants.Mutant) bool { return !wanted.MatchString(m.Name) })
	if len(all) == 0 {
		return fmt.Errorf("no mutant's name matches %s", wanted)
	}
	mutants.Shuffle(all, *seed)
	if *list {
		for _, m := range all {
			fmt.Println(m.Name)
		}
		return nil
	}

	lab := &mutants.Lab{Root: ".", Suites: suites, Memory: *memory << 30, Grace: 5 * time.Second}
	if err := lab.Calibrate(ctx, targets); err != nil {
		return err
	}
	r := &report{table: table, bySuite: map[string]int{}}
	if err := sample(ctx, lab, all, r); err != nil {
		return err
	}
	r.summarize(len(all))
	return r.score.Err()
}

// sample tries the first mutants that compile. Each place in the sample draws
// until it has one, so the sample is the same for any number of jobs.
func sample(ctx context.Context, lab *mutants.Lab, all []mutants.Mutant, r *report) error {
	queue := make(chan mutants.Mutant, len(all))
	for _, m := range all {
		queue <- m
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(*jobs)
	for range min(*size, len(all)) {
		group.Go(func() error {
			for m := range queue {
				catch, err := lab.Try(ctx, m)
				if errors.Is(err, mutants.ErrNoBuild) {
					continue
				}
				if err == nil {
					r.add(m.Name, catch)
				}
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// A report prints each result as it comes, and keeps the totals.
type report struct {
	table map[string]mutants.Explanation

	mu      sync.Mutex
	score   mutants.Score
	bySuite map[string]int
}

func (r *report) add(name string, catch mutants.Catch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	explanation, explained := r.table[name]
	r.score.Add(catch, explanation)
	outcome, detail := "SURVIVED", "not in survivors.txt"
	switch {
	case catch != mutants.Catch{}:
		r.bySuite[catch.Suite]++
		outcome, detail = "caught", catch.Suite+": "+catch.By
		if explained {
			detail += ", though it is in survivors.txt"
		}
	case explained:
		outcome, detail = string(explanation.Kind), explanation.Reason
	}
	fmt.Printf("%-10s  %s\n%10s  %s\n", outcome, name, "", detail)
}

func (r *report) summarize(candidates int) {
	s := r.score
	fmt.Printf("\n%d mutants tried, of %d edits, with seed %d\n", s.Harmful()+s.Harmless, candidates, *seed)
	for _, suite := range slices.Concat(targets, suites) {
		if caught := r.bySuite[suite]; caught > 0 {
			fmt.Printf("%5d caught first by %s\n", caught, suite)
		}
	}
	fmt.Printf("%5d survive and do not change behaviour\n", s.Harmless)
	fmt.Printf("%5d survive through a known gap\n", s.Gaps)
	fmt.Printf("%5d survive unexplained\n", s.Unexplained)
	if s.Harmful() > 0 {
		fmt.Printf("caught %d of the %d that change behaviour: %.1f%%\n", s.Caught, s.Harmful(), 100*float64(s.Caught)/float64(s.Harmful()))
	}
}
