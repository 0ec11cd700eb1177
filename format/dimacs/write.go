package dimacs

import (
	"bytes"
	"fmt"
	"io"

	"github.com/lratify/lratify/internal/codec/wire"
)

// A Formula is a list of clauses, with literals as files write them.
type Formula [][]int32

// Variables returns the largest variable.
func (f Formula) Variables() (largest int32) {
	for _, clause := range f {
		for _, l := range clause {
			largest = max(largest, l, -l)
		}
	}
	return largest
}

// Write writes the formula, a clause to a line.
func (f Formula) Write(w io.Writer) error { return f.write(w, 0) }

func (f Formula) write(w io.Writer, variables int32) error {
	if _, err := fmt.Fprintf(w, "p cnf %d %d\n", max(variables, f.Variables()), len(f)); err != nil {
		return err
	}
	lines := wire.NewWriter(w, false)
	for _, clause := range f {
		lines.Clause(clause)
		_ = lines.End() // Flush has the error
	}
	return lines.Flush()
}

// Bytes returns what Write writes.
func (f Formula) Bytes() []byte { return f.BytesOver(0) }

// BytesOver is Bytes with a header that counts at least so many variables.
func (f Formula) BytesOver(variables int32) []byte {
	var text bytes.Buffer
	_ = f.write(&text, variables) // a buffer takes it all
	return text.Bytes()
}
