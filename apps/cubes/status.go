package cubes

// This file says how far a job has come. It takes the receipts at their word.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/parallel"
)

// A State is how far one cube has come.
type State string

// The states.
const (
	Done      State = "done"
	Solved    State = "satisfiable"
	OutOfTime State = "out of time"
	Failed    State = "failed"
	Left      State = "left"
)

// A Progress is the state of a cube that needs a receipt.
type Progress struct {
	Cube
	State  State
	Time   time.Duration // that was last spent on it
	Timed  bool          // that is known
	Reason string        // why it has failed
	shards int           // that its worker has said there are, or 0
}

// A Status is that of a job.
type Status struct {
	Cubes  []Progress
	Splits int // how many cubes have parts that stand for them
}

// Status reads every receipt, on so many goroutines, or for 0 on one for each core. It reads no proof.
func (j *Job) Status(ctx context.Context, jobs int) (Status, error) {
	t, err := j.tree(ctx)
	if err = cmp.Or(j.needFolder(), err); err != nil {
		return Status{}, err
	}
	s := Status{Cubes: make([]Progress, len(t.leaves)), Splits: len(t.splits)}
	return s, parallel.Each(ctx, jobs, len(t.leaves), func(i int) (err error) {
		s.Cubes[i], err = j.progress(ctx, t.leaves[i])
		return err
	})
}

func (j *Job) progress(ctx context.Context, c Cube) (Progress, error) {
	p := Progress{Cube: c, State: Left}
	var about *bundle.Cube
	var worker string
	switch receipt, model, err := j.receipt(ctx, c); {
	case isDamaged(err):
		p.State, p.Reason = Failed, err.Error()
	case err != nil:
		return p, err
	case receipt != nil:
		if p.State, worker, about = Done, receipt.Shard, receipt.Cube; model != nil {
			p.State = Solved
		}
	default:
		if note := j.failureOf(c); note != nil && note.Limit > 0 {
			p.State, worker, about = OutOfTime, note.Shard, &note.Cube
		} else if note != nil {
			p.State, p.Reason, worker, about = Failed, note.Reason, note.Shard, &note.Cube
		}
	}
	shard, _ := ParseShard(worker) // its Count is 0 if there has been none
	p.shards = shard.Count
	if p.Timed = about != nil; p.Timed {
		p.Time = time.Duration(about.Seconds * float64(time.Second)).Round(time.Millisecond)
	}
	return p, nil
}

// In returns the cubes that are in any of some states.
func (s Status) In(states ...State) (cubes []Cube) {
	for _, p := range s.Cubes {
		if slices.Contains(states, p.State) {
			cubes = append(cubes, p.Cube)
		}
	}
	return cubes
}

// ByTime returns the cubes whose times are known and that are in any of some states, the longest first.
func (s Status) ByTime(states ...State) (cubes []Progress) {
	for _, p := range s.Cubes {
		if p.Timed && slices.Contains(states, p.State) {
			cubes = append(cubes, p)
		}
	}
	slices.SortStableFunc(cubes, func(a, b Progress) int { return cmp.Compare(b.Time, a.Time) })
	return cubes
}

// Shards returns how many the workers have said there are, or 0.
func (s Status) Shards() (count int) {
	for _, p := range s.Cubes {
		count = cmp.Or(count, p.shards)
	}
	return count
}

// ShardsOf lists the shards that have some cubes, as sbatch --array takes them.
func ShardsOf(cubes []Cube, count int) string {
	var shards []int
	for _, c := range cubes {
		shards = append(shards, c.shard(count).Index)
	}
	return ListShards(shards)
}
