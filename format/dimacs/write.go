package dimacs

import (
	"fmt"
	"io"
	"iter"

	"github.com/lratify/lratify/format/wire"
)

// Write writes a formula whose header has the given counts, a clause to a line.
func Write(w io.Writer, variables, count int, clauses iter.Seq[[]int32]) error {
	if _, err := fmt.Fprintf(w, "p cnf %d %d\n", variables, count); err != nil {
		return err
	}
	lines := wire.NewWriter(w, false)
	for clause := range clauses {
		lines.Clause(clause)
		if err := lines.End(); err != nil {
			return err
		}
	}
	return lines.Flush()
}
