// Command fuzz spends a given time on generated cases, on which it compares the
// layers, and on the module's native fuzz targets. It reports how often each
// rule and each kind of rejection was reached. Run it from the module's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lratify/lratify/fuzz/internal/campaign"
	"github.com/lratify/lratify/internal/sample"
)

func main() {
	log.SetFlags(0)
	limit := flag.Duration("time", time.Minute, "how long to run, not counting builds")
	share := flag.Uint("native", 50, "the `percentage` of the time that the native targets share")
	queries := flag.Uint("queries", 25, "the `percentage` of the generated cases' time that goes to sequences of queries")
	jobs := flag.Uint64("jobs", uint64(runtime.GOMAXPROCS(0)), "how many cases to run at once")
	cases := flag.Uint64("cases", 0, "stop early after generating this `number` of proofs, and of sequences of queries")
	series := campaign.Series{Rules: sample.Rules}
	flag.Uint64Var(&series.Seed, "seed", uint64(time.Now().Unix()), "names the series of generated cases")
	flag.Uint64Var(&series.Brief, "brief", 0, "after each case that is checked in every mode, check this `number` in the main ones only")
	flag.Func("rules", "the `list` of rules that the generated cases take in turn (default rat,pr,sr)", func(list string) error {
		series.Rules = nil
		for name := range strings.SplitSeq(list, ",") {
			i := slices.IndexFunc(sample.Rules, func(rule sample.Rule) bool { return strings.EqualFold(rule.String(), name) })
			if i < 0 {
				return fmt.Errorf("there is no rule %q", name)
			}
			series.Rules = append(series.Rules, sample.Rules[i])
		}
		return nil
	})
	flag.Parse()
	if flag.NArg() > 0 || *limit <= 0 || *share > 100 || *queries > 100 || *jobs == 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var disagreement, failure error
	generated := *limit / 100 * time.Duration(100-*share)
	if generated > 0 && *queries < 100 {
		disagreement = compareLayers(ctx, generated/100*time.Duration(100-*queries), series.Run, series.Seed, *cases, *jobs)
	}
	if generated > 0 && *queries > 0 && ctx.Err() == nil {
		fmt.Println("sequences of queries:")
		disagreement = errors.Join(disagreement, compareLayers(ctx, generated/100*time.Duration(*queries), series.RunQueries, series.Seed, *cases, *jobs))
	}
	if *share > 0 && ctx.Err() == nil {
		failure = fuzzTargets(ctx, os.Stdout, *limit/100*time.Duration(*share), *jobs)
	}
	if err := errors.Join(disagreement, failure); err != nil {
		log.Fatal(err)
	}
}
