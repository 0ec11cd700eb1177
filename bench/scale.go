package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/output"
)

// stresses runs each family that might take quadratic time at two sizes, the
// second ten times the first.
func (s settings) stresses(ctx context.Context, w *workload) (*table, error) {
	for _, stress := range []struct {
		name  string
		build func(int32) (family.Formula, family.Proof)
	}{{"many-rat", family.ManyRAT}, {"hub", family.Hub}, {"hub-rat", family.HubRAT}, {"copies", family.Copies}, {"long-clause", family.LongClause}} {
		for _, size := range []int32{100_000, 1_000_000} {
			formula, proof := stress.build(size)
			if err := w.addKnown(fmt.Sprint(stress.name, "-", size), formula, proof); err != nil {
				return nil, err
			}
		}
	}
	return s.hold(ctx, contest{title: "Stress", contenders: []contender{byDefault, strictly}}, w.jobs)
}

// streams pipes proofs of about the given size, and of a tenth of that, to lratify.
func (s settings) streams(ctx context.Context, w *workload, gigabytes float64) (*table, error) {
	var jobs []job
	for _, kind := range []struct {
		name      string
		hinted    bool
		lemmaSize float64
	}{{"drat", false, 19}, {"lrat", true, 38}} {
		for _, size := range []float64{gigabytes / 10, gigabytes} {
			lemmas := int64(size * 1e9 / kind.lemmaSize)
			j := w.newJob(fmt.Sprint(kind.name, "-", lemmas), "piped", kind.hinted)
			j.proof, j.stream = "-", func(out io.Writer) error { return family.WriteStream(out, lemmas, kind.hinted) }
			if err := output.Create(j.formula, family.Ladder().Write); err != nil {
				return nil, err
			}
			jobs = append(jobs, j)
		}
	}
	s.runs = 1
	return s.hold(ctx, contest{title: "Streams", contenders: []contender{strictly}}, jobs)
}

// grow times the layers on ever larger proofs, each until it takes too long.
func (s settings) grow(ctx context.Context, w *workload) (*table, error) {
	const tooSlow = 2 // seconds, past which a layer gets no larger proof
	t := newTable("Layers", layers)
	left := layers // the slowest comes first
	for variables := int32(50); variables <= 275; variables += 25 {
		if err := w.addOwn(ctx, fmt.Sprint("random-", variables), family.Random(variables), false); err != nil {
			return nil, err
		}
		j := w.jobs[len(w.jobs)-1]
		costs, err := s.medians(ctx, left, &j)
		if err != nil {
			return nil, err
		}
		t.Rows = append(t.Rows, row{job: j, Costs: append(slices.Repeat([]cost{{Failure: "-"}}, len(layers)-len(left)), costs...)})
		if costs[0].Wall > tooSlow && len(left) > 1 {
			left = left[1:]
		}
	}
	t.summarize()
	return t, t.print(os.Stdout)
}
