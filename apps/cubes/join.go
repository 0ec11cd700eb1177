package cubes

// This file puts the receipts together.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/apps/solve"
)

// An Incomplete error lists the cubes whose receipts are missing or fail.
type Incomplete struct {
	Cubes  []Cube
	Shards int   // how many there are; 0 if that is not known
	Failed bool  // they have receipts, but those fail
	Damage error // what is wrong with the first receipt that does not count
}

func (s *Incomplete) Error() string {
	text, which := "there are no receipts for the cubes "+List(s.Cubes), "missing shards"
	if s.Failed {
		text, which = fmt.Sprintf("the receipts for the cubes %s fail, or their proofs are gone; delete them and work again", List(s.Cubes)), "shards to rerun"
	}
	if s.Damage != nil {
		text = fmt.Sprintf("%v\n%s", s.Damage, text)
	}
	if s.Shards == 0 {
		return text
	}
	return fmt.Sprintf("%s\n%s, of %d: %s", text, which, s.Shards, ShardsOf(s.Cubes, s.Shards))
}

// Is marks the error as a failed claim, and not as a failure to check.
func (*Incomplete) Is(target error) bool { return target == certify.ErrFalse }

// A Joiner puts the receipts together.
type Joiner struct {
	Solver     solve.Solver // for a cover that is not a decision tree
	Jobs       int          // how many proofs are checked at once; 0 means one for each core
	Shards     int          // how many there are; 0 to go by the receipts
	SkipProofs bool         // leave the kept proofs unread
}

// A Joined is the argument that the receipts make. Close it once its records are written.
type Joined struct {
	*certify.Case
	Argument []*replay.Node
	Model    solve.Model // not nil if the formula is satisfiable; there is no Argument then
	Redo     *Incomplete // nil unless some receipt fails, or has lost its proof
}

// Join replays every receipt, with a refutation that shows that the cubes cover
// everything. Only the argument's grade tells whether it holds.
func (j *Job) Join(ctx context.Context, joiner Joiner) (_ *Joined, err error) {
	defer func() {
		if absent := j.needFolder(); err != nil && absent != nil {
			err = fmt.Errorf("%v\n%w", absent, err)
		}
	}()
	t, err := j.tree(ctx)
	if err != nil {
		return nil, err
	}
	receipts, model, incomplete, err := j.collect(ctx, t.leaves, joiner)
	switch {
	case err != nil:
		return nil, err
	case model != nil:
		j.satisfied.Records = receipts
		return &Joined{Case: j.satisfied, Model: model}, nil
	case incomplete.Cubes != nil:
		return nil, incomplete
	}
	joined := &Joined{Case: j.refuted}
	covers, err := j.covers(ctx, t.splits, joiner)
	if err == nil {
		joined.Records = slices.Concat([]bundle.Record{j.refuted.Record(nil)}, covers, receipts)
		replayer := replay.Replayer{Kinds: Kinds, Inputs: j.inputs, SkipProofs: joiner.SkipProofs, Jobs: joiner.Jobs}
		joined.Argument, err = replayer.Run(ctx, joined.Records)
	}
	if err != nil {
		joined.Close()
		return nil, err
	}
	if replay.Weakest(joined.Argument) == replay.Failed {
		joined.Records, joined.Trusted = nil, nil // a failed argument is no evidence
	}
	grades := map[string]replay.Grade{}
	for _, node := range replay.All(joined.Argument) {
		grades[node.Claim.Part] = node.Grade
	}
	for i, receipt := range receipts {
		kept := receipt.Support != nil && receipt.Support.Path != "" && !joiner.SkipProofs
		if grade := grades[receipt.Part]; grade == replay.Failed || grade == replay.Attested && kept {
			incomplete.Cubes, incomplete.Failed, joined.Redo = append(incomplete.Cubes, t.leaves[i]), true, incomplete
		}
	}
	return joined, nil
}

// collect reads the receipts of some cubes. If one has a model, it returns just the first such.
func (j *Job) collect(ctx context.Context, cubes []Cube, joiner Joiner) ([]bundle.Record, solve.Model, *Incomplete, error) {
	receipts, models, damage := make([]bundle.Record, len(cubes)), make([]solve.Model, len(cubes)), make([]error, len(cubes))
	err := parallel.Each(ctx, joiner.Jobs, len(cubes), func(i int) error {
		receipt, model, err := j.receipt(ctx, cubes[i])
		if receipt != nil {
			receipts[i] = *receipt
		}
		if models[i] = model; model != nil {
			return errHasModel
		} else if isDamaged(err) {
			damage[i], err = err, nil
		}
		return err
	})
	if errors.Is(err, errHasModel) {
		i := slices.IndexFunc(models, func(model solve.Model) bool { return model != nil })
		return receipts[i : i+1], models[i], nil, nil
	}
	incomplete := &Incomplete{Shards: joiner.Shards, Damage: cmp.Or(damage...)}
	for i, receipt := range receipts {
		if receipt.Kind == "" {
			incomplete.Cubes = append(incomplete.Cubes, cubes[i])
		} else if incomplete.Shards == 0 {
			shard, _ := ParseShard(receipt.Shard)
			incomplete.Shards = shard.Count
		}
	}
	return receipts, nil, incomplete, err
}

// covers returns the record that the file's cubes cover everything, and then for each split the one that its parts stand for its cube.
func (j *Job) covers(ctx context.Context, splits []split, joiner Joiner) ([]bundle.Record, error) {
	records, answers := make([]bundle.Record, 1+len(splits)), make([]*solve.Answer, 1+len(splits))
	err := parallel.Each(ctx, joiner.Jobs, len(records), func(i int) (err error) {
		if i == 0 {
			records[i] = j.refuted.Record(&j.refuted.Obligations[0])
			answers[i], err = refuteCover(ctx, joiner.Solver, Cube{}, j.Cubes)
			return err
		}
		s := splits[i-1]
		records[i] = j.recordOf(s.Cube)
		records[i].Rule = bundle.Split
		for _, part := range s.parts {
			records[i].Premises = append(records[i].Premises, j.refuted.Claim.Only(j.partName(part)).ID())
		}
		answers[i], err = refuteCover(ctx, joiner.Solver, s.Cube, literalsOf(s.parts))
		return err
	})
	for i, answer := range answers {
		if answer != nil {
			records[i] = j.refuted.Support(records[i], answer)
		}
	}
	return records, err
}
