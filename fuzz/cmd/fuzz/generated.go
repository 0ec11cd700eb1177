package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/fuzz/internal/campaign"
)

// A runner is [campaign.Series.Run] or [campaign.Series.RunQueries].
type runner func(ctx context.Context, first, step, end uint64) (campaign.Tally, error)

// compareLayers runs generated cases until the time or their number is up or the
// layers disagree, and prints what the cases reached.
func compareLayers(ctx context.Context, limit time.Duration, run runner, seed, cases, jobs uint64) error {
	debug.SetGCPercent(800) // the heap is tiny, and nearly all garbage
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	start, tallies := time.Now(), make([]campaign.Tally, jobs)
	for job := range jobs {
		group.Go(func() (err error) {
			tallies[job], err = run(ctx, job, jobs, cmp.Or(cases, math.MaxUint64))
			return err
		})
	}
	disagreement := group.Wait()
	total := campaign.Tally{}
	for _, tally := range tallies {
		total.Add(tally)
	}
	if _, err := fmt.Printf("seed %d, %v\n%v", seed, time.Since(start).Round(time.Second), total); err != nil || disagreement != nil {
		return errors.Join(disagreement, err)
	}
	fmt.Println("no disagreement")
	return nil
}
