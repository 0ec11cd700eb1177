package check

import (
	"context"
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// ReadFormula returns the clauses of a DIMACS file, as the proved tokenizer reads
// them, and the number of variables that its header gives. Its errors are those of [Run].
func ReadFormula(name string, file io.Reader, lenientHeader bool) (clauses [][]int32, variables int, err error) {
	k, err := (&trusted.Source{Name: name, File: file, LenientHeader: lenientHeader}).Load(context.Background())
	if err != nil {
		return nil, 0, err
	}
	for clause := range formulaIn(k).Clauses {
		clauses = append(clauses, format.Numbers(make([]int32, 0, len(clause)), clause))
	}
	variables, _ = k.Header()
	return clauses, variables, nil
}
