// Command fuzz compares the layers on generated cases for a given time, and
// reports how often each rule and each kind of rejection was reached.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/fuzz"
)

func main() {
	log.SetFlags(0)
	limit := flag.Duration("time", time.Minute, "how long to run")
	seed := flag.Uint64("seed", uint64(time.Now().Unix()), "names the series of cases")
	jobs := flag.Uint64("jobs", uint64(runtime.GOMAXPROCS(0)), "how many cases to run at once")
	flag.Parse()
	debug.SetGCPercent(800) // the heap is tiny, and nearly all garbage

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, *limit)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	start, tallies := time.Now(), make([]fuzz.Tally, *jobs)
	for job := range *jobs {
		group.Go(func() (err error) {
			tallies[job], err = fuzz.Run(ctx, *seed, fuzz.Numbers(job, *jobs, math.MaxUint64))
			return err
		})
	}
	disagreement := group.Wait()
	total := fuzz.Tally{}
	for _, tally := range tallies {
		total.Add(tally)
	}
	fmt.Printf("seed %d, %v\n", *seed, time.Since(start).Round(time.Second))
	if _, err := total.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
	if disagreement != nil {
		log.Fatal(disagreement)
	}
	fmt.Println("no disagreement")
}
