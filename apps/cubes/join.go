package cubes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/words"
)

// An Incomplete error lists the cubes whose receipts are missing or fail.
type Incomplete struct {
	Cubes  []int
	Shards int   // how many there are; 0 if that is not known
	Failed bool  // they have receipts, but those fail
	Damage error // what is wrong with the first receipt that does not count
}

func (s *Incomplete) Error() string {
	text, which := "there are no receipts for the cubes "+ranges(s.Cubes, 20), "missing shards"
	if s.Failed {
		text, which = fmt.Sprintf("the receipts for the cubes %s fail, or their proofs are gone; delete them and work again", ranges(s.Cubes, 20)), "shards to rerun"
	}
	if s.Damage != nil {
		text = fmt.Sprintf("%v\n%s", s.Damage, text)
	}
	if s.Shards == 0 {
		return text
	}
	var shards []int
	for _, cube := range s.Cubes {
		shards = append(shards, shardOf(cube, s.Shards).Index)
	}
	slices.Sort(shards)
	return fmt.Sprintf("%s\n%s, of %d: %s", text, which, s.Shards, ranges(slices.Compact(shards), len(shards)))
}

// Is marks the error as a failed claim, and not as a failure to check.
func (*Incomplete) Is(target error) bool { return target == certify.ErrFalse }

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

// A Joiner puts the receipts together.
type Joiner struct {
	Solver     solve.Solver // for the cover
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
		if _, absent := os.Stat(j.dir); err != nil && absent != nil {
			err = fmt.Errorf("%s: %v\n%w", j.dir, input.Cause(absent), err)
		}
	}()
	var receipts []bundle.Record
	incomplete := &Incomplete{Shards: joiner.Shards}
	for cube := 1; cube <= len(j.Cubes); cube++ {
		receipt, model, err := j.receipt(ctx, cube)
		switch _, redo := errors.AsType[damaged](err); {
		case err != nil && !redo:
			return nil, err
		case model != nil:
			j.satisfied.Records = []bundle.Record{*receipt}
			return &Joined{Case: j.satisfied, Model: model}, nil
		case receipt == nil:
			incomplete.Cubes, incomplete.Damage = append(incomplete.Cubes, cube), cmp.Or(incomplete.Damage, err)
		default:
			shard, _ := ParseShard(receipt.Shard)
			receipts, incomplete.Shards = append(receipts, *receipt), cmp.Or(incomplete.Shards, shard.Count)
		}
	}
	if incomplete.Cubes != nil {
		return nil, incomplete
	}
	cover, err := j.refuted.Refute(ctx, joiner.Solver, j.refuted.Obligations[0])
	if unmet, ok := errors.AsType[*certify.Unmet](err); ok {
		return nil, j.uncoveredBy(unmet.Model)
	}
	if err != nil {
		return nil, err
	}
	joined := &Joined{Case: j.refuted}
	joined.Records = append([]bundle.Record{j.refuted.Record(nil), cover}, receipts...)
	replayer := replay.Replayer{Kinds: []certify.Kind{Unsatisfiable}, Inputs: []bundle.Input{j.input}, SkipProofs: joiner.SkipProofs}
	if joined.Argument, err = replayer.Run(ctx, joined.Records); err != nil {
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
			incomplete.Cubes, incomplete.Failed, joined.Redo = append(incomplete.Cubes, i+1), true, incomplete
		}
	}
	return joined, nil
}

// uncoveredBy picks from the model a literal against each cube.
func (j *Job) uncoveredBy(model solve.Model) error {
	if len(j.Cubes) == 0 {
		return certify.Falsef("the cubes do not cover everything: the file has none")
	}
	var literals []int32
	for _, clause := range j.uncovered() {
		literals = append(literals, clause[slices.IndexFunc(clause, model.Value)])
	}
	slices.SortFunc(literals, func(a, b int32) int { return cmp.Compare(max(a, -a), max(b, -b)) })
	return certify.Falsef("the cubes do not cover everything: each contradicts (%s)", words.Join(slices.Compact(literals), " "))
}
