package cubes

// This file refutes the formula which says that some cubes leave an assignment out.

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/words"
)

// refuteCover shows that some cubes cover another, which is the zero Cube for all assignments. Close the answer.
func refuteCover(ctx context.Context, solver solve.Solver, whole Cube, cubes [][]int32) (*solve.Answer, error) {
	formula := uncovered(whole.Literals, cubes)
	answer, err := solve.Formula(ctx, treeProof(whole.Literals, cubes), formula, solve.Options{})
	if _, wrong := errors.AsType[*solve.Error](err); wrong || errors.Is(err, errNoTree) {
		answer, err = solve.Formula(ctx, solver, formula, solve.Options{})
	}
	if err != nil || !answer.Satisfiable {
		return answer, err
	}
	answer.Close()
	failure := "the cubes do not cover everything"
	if whole.path != nil {
		failure = "the parts of cube " + whole.String() + " do not cover it"
	}
	if len(cubes) == 0 {
		return nil, certify.Falsef("%s: the file has none", failure)
	}
	var against []int32 // a literal for each cube
	for _, clause := range formula[:len(cubes)] {
		against = append(against, clause[slices.IndexFunc(clause, answer.Model.Value)])
	}
	slices.SortFunc(against, func(a, b int32) int { return cmp.Compare(max(a, -a), max(b, -b)) })
	return nil, certify.Falsef("%s: each contradicts (%s)", failure, words.Join(slices.Compact(against), " "))
}

var errNoTree = errors.New("the cubes are not the leaves of a decision tree")

// treeProof needs no search if the cubes are the leaves of a decision tree, as a splitter's are, and each begins with the
// literals that are assumed. It has one lemma for each decision, which resolves the clauses of its two branches.
func treeProof(assumed []int32, cubes [][]int32) solve.Known {
	return func(w io.Writer) error {
		out, last := lrat.Writer{Writer: wire.NewWriter(w, true)}, int64(len(cubes)+len(assumed))
		// refute takes some cubes that agree up to a depth. It returns the id of the clause that negates those literals.
		var refute func(branch []int, depth int) (id int64, found bool)
		refute = func(branch []int, depth int) (int64, bool) {
			if len(branch) == 0 {
				return 0, false
			} else if i := slices.IndexFunc(branch, func(i int) bool { return len(cubes[i]) <= depth }); i >= 0 {
				return int64(branch[i] + 1), true
			}
			first, middle := cubes[branch[0]], 0
			for i, cube := range branch {
				if l := cubes[cube][depth]; l == first[depth] {
					branch[i], branch[middle], middle = branch[middle], cube, middle+1
				} else if l != -first[depth] {
					return 0, false
				}
			}
			left, found := refute(branch[:middle], depth+1)
			if !found {
				return 0, false
			}
			right, found := refute(branch[middle:], depth+1)
			last++
			_ = out.Add(last, negated(first[:depth]), []int64{left, right}) // Flush has the error
			return last, found
		}
		all := make([]int, len(cubes))
		for i := range all {
			all[i] = i
		}
		root, found := refute(all, len(assumed))
		if !found {
			return errNoTree
		}
		var hints []int64
		for i := range assumed {
			hints = append(hints, int64(len(cubes)+i+1))
		}
		_ = out.Add(last+1, nil, append(hints, root))
		return out.Flush()
	}
}
