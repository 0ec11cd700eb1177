package check

import (
	"context"
	"errors"
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// ReadFormula returns the clauses of a DIMACS file, as the proved tokenizer reads
// them, and the number of variables that its header gives. Its errors are those of [Run].
func ReadFormula(name string, file io.Reader, lenientHeader bool) (clauses [][]int32, variables int, err error) {
	k, queries, err := (&trusted.Source{Name: name, File: file, LenientHeader: lenientHeader}).Open(context.Background(), func() {})
	if queries != nil && err == nil {
		err = &InputError{File: name, Cause: errors.New(`these are queries and not a formula; "lratify check" takes them`)}
	}
	if err != nil {
		return nil, 0, err
	}
	for clause := range formulaIn(k).Clauses {
		clauses = append(clauses, format.Numbers(make([]int32, 0, len(clause)), clause))
	}
	variables, _ = k.Header()
	return clauses, variables, nil
}
