package solve

import (
	"cmp"
	"context"
	"io"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/format/dimacs"
)

// Builtin is package cdcl. Its proofs are LRAT, with no RAT lemma.
var Builtin Solver = builtin{}

type builtin struct{}

func (builtin) Name() string { return "builtin" }

func (builtin) Search(ctx context.Context, formula dimacs.Formula, path string) (satisfiable bool, err error) {
	var solver cdcl.Solver
	numbers, names := closeGaps(formula)
	err = create(path, func(w io.Writer) (err error) {
		proof := cdcl.NewLRAT(w)
		solver.Proof = &renamedProof{Proof: proof, names: names}
		var renamed []int32
		for _, clause := range formula {
			renamed = rename(renamed, clause, numbers)
			solver.Add(renamed)
		}
		satisfiable, err = solver.Solve(ctx)
		return cmp.Or(err, proof.Flush())
	})
	if err != nil || !satisfiable {
		return false, err
	}
	model := make(Model, len(numbers))
	for number, name := range names[1:] {
		model[name] = solver.Value(int32(number + 1))
	}
	return true, create(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "s SATISFIABLE\n")
		return cmp.Or(err, model.Write(w, int32(len(model)-1)))
	})
}

// closeGaps renumbers the variables that the formula uses as 1, 2 and so on, since the
// solver spends memory on unused numbers too. numbers maps old to new, and names new to
// old.
func closeGaps(formula dimacs.Formula) (numbers, names []int32) {
	numbers, names = make([]int32, formula.Variables()+1), []int32{0}
	for _, clause := range formula {
		for _, l := range clause {
			numbers[max(l, -l)] = 1
		}
	}
	for name, used := range numbers {
		if used != 0 {
			numbers[name], names = int32(len(names)), append(names, int32(name))
		}
	}
	return numbers, names
}

// rename puts the clause in buffer, with the variables that the table gives.
func rename(buffer, clause, table []int32) []int32 {
	buffer = buffer[:0]
	for _, l := range clause {
		if l > 0 {
			buffer = append(buffer, table[l])
		} else {
			buffer = append(buffer, -table[-l])
		}
	}
	return buffer
}

// A renamedProof gives lemmas their variables' names back. LRAT deletes by id.
type renamedProof struct {
	cdcl.Proof
	names, buffer []int32
}

func (p *renamedProof) Add(id int64, clause []int32, hints []int64) {
	p.buffer = rename(p.buffer, clause, p.names)
	p.Proof.Add(id, p.buffer, hints)
}

// Unchecked runs the built-in solver, and writes its proof in binary, as LRAT or as
// DRAT. Nothing is checked, so it suits only making proofs to measure a checker on.
func Unchecked(ctx context.Context, formula dimacs.Formula, w io.Writer, lrat bool) (satisfiable bool, err error) {
	proof := cdcl.NewDRAT(w)
	if lrat {
		proof = cdcl.NewLRAT(w)
	}
	solver := cdcl.Solver{Proof: proof}
	for _, clause := range formula {
		solver.Add(clause)
	}
	satisfiable, err = solver.Solve(ctx)
	return satisfiable, cmp.Or(err, proof.Flush())
}
