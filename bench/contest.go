package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"slices"
	"time"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
)

const (
	defaultRuns  = 3
	longRun      = 10 * time.Second // unless -runs says otherwise, a run that takes longer is not repeated
	defaultLimit = time.Hour
)

// A contest runs, on each of its instances, every checker that takes the instance's task.
type contest struct {
	name, title string
	kind        results.Kind
	limit       time.Duration // unless -timeout is given; 0 for the default
	instances   source
}

// A source makes the files of some instances.
type source func(*benchmark) ([]instance, error)

// chosen returns the contests that the flags ask for.
func (s settings) chosen() (chosen []contest) {
	all := s.page != "" || s.only != nil
	if all || !s.commands && s.scale == 0 {
		chosen = slices.Concat(proofContests, problemContests)
	}
	if all || s.long {
		chosen = append(chosen, longContests...)
	}
	if all || s.commands {
		chosen = append(chosen, commandContests()...)
	}
	if all || s.scale > 0 {
		chosen = append(chosen, scaleContests...)
	}
	return slices.DeleteFunc(chosen, func(c contest) bool { return s.skips(c.name) || s.only != nil && !s.only.MatchString(c.name) })
}

// holdAll makes every input before it times anything, so that a fault in them shows early. It prints each contest as it ends.
func (b *benchmark) holdAll(w io.Writer) (*results.Results, error) {
	if err := b.checkFolder(); err != nil {
		return nil, err
	}
	contests := b.chosen()
	instances := make([][]instance, len(contests))
	log.Print("making the inputs")
	for i, c := range contests {
		var err error
		if instances[i], err = c.instances(b); err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	for _, name := range b.idle(slices.Concat(instances...)) {
		log.Printf("no input is in a format that %s takes; -commands has each format", name)
	}
	r := &results.Results{Date: time.Now().Format(time.DateOnly), Machine: b.machine}
	for i, c := range contests {
		if len(instances[i]) == 0 {
			continue
		}
		held, err := b.hold(c, instances[i])
		if err == nil && len(held.Tools) > 0 {
			r.Contests, err = append(r.Contests, held), held.Print(w)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(r.Contests) == 0 {
		return nil, errors.New("no contest is left to hold")
	}
	if solving := b.solving(); len(solving.Rows) > 0 {
		r.Contests = append(r.Contests, solving)
		if err := solving.Print(w); err != nil {
			return nil, err
		}
	}
	r.Programs = b.identify()
	return r, nil
}

// idle names the user's checkers that take none of the instances.
func (b *benchmark) idle(instances []instance) (names []string) {
	busy := map[string]bool{}
	for _, t := range b.tools.Checkers {
		if !t.Optional {
			busy[t.Name] = busy[t.Name] || takesAny(t, instances)
		}
	}
	maps.DeleteFunc(busy, func(_ string, isBusy bool) bool { return isBusy })
	return slices.Sorted(maps.Keys(busy))
}

func takesAny(t tools.Tool, instances []instance) bool {
	return slices.ContainsFunc(instances, func(in instance) bool { return slices.Contains(t.Takes, in.task) })
}

func (b *benchmark) limitsOr(limit time.Duration) meter.Limits {
	return meter.Limits{Time: cmp.Or(b.limits.Time, limit, defaultLimit), Memory: b.limits.Memory}
}

func (b *benchmark) hold(c contest, instances []instance) (held results.Contest, err error) {
	limits := b.limitsOr(c.limit)
	held = results.Contest{Name: c.name, Title: c.title, Kind: c.kind, TimeLimit: limits.Time.Seconds(), MemoryLimit: limits.Memory}
	checkers := b.usable(b.tools.Checkers, func(t tools.Tool) bool { return takesAny(t, instances) })
	for _, t := range checkers {
		if tool := (results.Tool{Name: t.Name, Ours: t.Ours()}); !slices.Contains(held.Tools, tool) {
			held.Tools = append(held.Tools, tool)
		}
	}
	tooSlow := map[int]bool{} // the columns that get no larger instance
	for _, in := range instances {
		// Each input is digested again, and so read just before its runs. Else the first tool alone might wait for the disk.
		for _, path := range in.files {
			delete(b.digests, path)
		}
		jobs := map[int]job{}
		for _, t := range checkers {
			column := slices.Index(held.Tools, results.Tool{Name: t.Name, Ours: t.Ours()})
			if slices.Contains(t.Takes, in.task) && !tooSlow[column] {
				if jobs[column], err = b.job(t, in, limits); err != nil {
					return held, err
				}
			}
		}
		row, err := b.row(in)
		if err == nil {
			row.Cells, err = b.race(c.name, jobs, len(held.Tools))
		}
		if err != nil {
			return held, err
		}
		held.Rows = append(held.Rows, row)
		for column, cell := range row.Cells {
			tooSlow[column] = c.kind == results.Growing && (tooSlow[column] || cell.Last().Outcome == meter.OutOfTime)
		}
	}
	return held, nil
}

// race runs the jobs in turn, round after round, so that noise strikes them alike.
func (b *benchmark) race(contest string, jobs map[int]job, columns int) ([]results.Cell, error) {
	cells := make([]results.Cell, columns)
	for round := range cmp.Or(b.runs, defaultRuns) {
		for column := range cells {
			j, entered := jobs[column]
			cell := &cells[column]
			if !entered || round > 0 && (!cell.Done() || b.runs == 0 && cell.Runs[0].Wall > longRun.Seconds()) {
				continue
			}
			if round == 0 {
				*cell = j.cell()
			}
			// Another column or contest may have the same job, but each makes its own runs.
			run, err := b.journal.recall(fmt.Sprintf("%s %q %s", contest, j.tool.Name, j.key), round, func() (results.Run, error) { return b.measure(j) })
			if err != nil {
				return nil, err
			}
			cell.Runs = append(cell.Runs, run)
		}
	}
	return cells, nil
}
