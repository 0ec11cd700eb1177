package cubes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/replay"
	"github.com/lratify/lratify/apps/solve"
)

// Missing says which receipts a join lacks.
type Missing struct {
	Cubes  []int
	Shards []int // that those are in
	Count  int   // of shards; 0 if it is not known
}

func (m *Missing) Error() string {
	text := fmt.Sprintf("%d receipts are missing, for the cubes %s", len(m.Cubes), ranges(m.Cubes, 20))
	if m.Count > 0 {
		text += fmt.Sprintf("\nmissing shards, of %d: %s", m.Count, ranges(m.Shards, len(m.Shards)))
	}
	return text
}

// ranges writes rising numbers as sbatch --array takes them, up to so many runs.
func ranges(numbers []int, most int) string {
	var runs []string
	for first, last := 0, 0; first < len(numbers); first = last + 1 {
		if len(runs) == most {
			return strings.Join(runs, ",") + " and more"
		}
		for last = first; last+1 < len(numbers) && numbers[last+1] == numbers[last]+1; last++ {
		}
		if runs = append(runs, fmt.Sprint(numbers[first])); last > first {
			runs[len(runs)-1] += fmt.Sprint("-", numbers[last])
		}
	}
	return strings.Join(runs, ",")
}

// An Uncovered error gives literals that no cube agrees with.
type Uncovered struct{ Literals []int32 }

func (u *Uncovered) Error() string {
	return fmt.Sprintf("the cubes do not cover everything: no cube takes in (%s)", strings.Trim(fmt.Sprint(u.Literals), "[]"))
}

// A Joiner puts the receipts together.
type Joiner struct {
	Solver  solve.Solver // for the cover
	Shards  int          // how many there are; 0 to go by the receipts
	OnTrust bool         // leave the kept proofs unread
}

// A Joined is the argument that the receipts make.
type Joined struct {
	Argument []*replay.Node
	Records  []evidence.Record
	Model    solve.Model // not nil if the argument is that the formula is satisfiable
}

// Join replays every receipt, with a refutation that shows that the cubes cover
// everything. Only the argument's grade tells whether it holds.
func (j *Job) Join(ctx context.Context, joiner Joiner) (*Joined, error) {
	records, err := j.gather(ctx, joiner)
	if err != nil {
		return nil, err
	}
	joined := &Joined{Records: records}
	replayer := replay.Replayer{Kinds: []certify.Kind{Unsatisfiable, Satisfiable}, OnTrust: joiner.OnTrust}
	if joined.Argument, err = replayer.Run(ctx, records); err != nil {
		return nil, err
	}
	if records[0].Kind == Satisfiable.Name && replay.Weakest(joined.Argument) == replay.Rechecked {
		joined.Model, err = j.modelIn(ctx, *records[0].Support)
	}
	return joined, err
}

// gather returns one receipt that has a model, or the claim and all its parts.
func (j *Job) gather(ctx context.Context, joiner Joiner) ([]evidence.Record, error) {
	var receipts []evidence.Record
	missing := &Missing{Count: joiner.Shards}
	for cube := 1; cube <= len(j.Cubes); cube++ {
		receipt, err := j.receipt(cube)
		switch {
		case err != nil:
			return nil, err
		case receipt == nil:
			missing.Cubes = append(missing.Cubes, cube)
		case receipt.Kind == Satisfiable.Name:
			return []evidence.Record{*receipt}, nil
		default:
			shard, _ := ParseShard(receipt.Shard)
			receipts, missing.Count = append(receipts, *receipt), cmp.Or(missing.Count, shard.Count)
		}
	}
	cover, err := j.unsatisfiable.Refute(ctx, joiner.Solver, j.unsatisfiable.Obligations[0])
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return nil, j.uncoveredBy(unmet.Model)
	}
	if err != nil || missing.Cubes == nil {
		return append([]evidence.Record{j.unsatisfiable.Record(nil), cover}, receipts...), err
	}
	for _, cube := range missing.Cubes {
		missing.Shards = append(missing.Shards, shardOf(cube, max(1, missing.Count)).Index)
	}
	slices.Sort(missing.Shards)
	missing.Shards = slices.Compact(missing.Shards)
	return nil, missing
}

// uncoveredBy picks from the model a literal against each cube.
func (j *Job) uncoveredBy(model solve.Model) error {
	var literals []int32
	for _, clause := range j.uncovered() {
		literals = append(literals, clause[slices.IndexFunc(clause, model.Value)])
	}
	slices.SortFunc(literals, func(a, b int32) int { return cmp.Compare(max(a, -a), max(b, -b)) })
	return &Uncovered{slices.Compact(literals)}
}

// modelIn reads a model that has been rechecked, and makes sure that it is still that one.
func (j *Job) modelIn(ctx context.Context, support evidence.File) (solve.Model, error) {
	file, err := support.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	digester := evidence.NewDigester(file)
	model, err := solve.ReadModel(digester, j.Formula.Variables())
	if digest, _ := digester.Finish(ctx); err == nil && digest != support.Digest {
		err = fmt.Errorf("%s changed while it was being read", support.Path)
	}
	return model, err
}
