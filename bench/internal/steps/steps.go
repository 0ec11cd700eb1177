// Package steps reads a proof as plain numbers, as a solver would hand them over.
package steps

import (
	"io"
	"iter"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/lrat"
)

// A Step adds a lemma or deletes clauses. Its slices are valid until the next.
type Step struct {
	Delete bool
	ID     int64
	Clause []int32
	IDs    []int64 // the hints, or the clauses to delete
}

// DRAT yields the steps of a proof that has no ids.
func DRAT(name string, proof io.Reader) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		var step Step
		file, err := codec.Open(name, proof, codec.DRAT, 0)
		if err != nil {
			yield(step, err)
			return
		}
		variables := format.NewVariables(0)
		for read, err := range file.Steps(format.Formula{}, variables, true) {
			if err == nil {
				step.Delete, step.Clause = !read.Adds(), variables.ExportTo(step.Clause[:0], read.Clause)
			}
			if !yield(step, err) {
				return
			}
		}
	}
}

// LRAT yields the steps of a proof of a formula with so many clauses.
func LRAT(name string, proof io.Reader, clauses int) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		var step Step
		file, err := codec.Open(name, proof, codec.LRAT, clauses)
		if err != nil {
			yield(step, err)
			return
		}
		file.Variables = format.NewVariables(format.MaxVariables) // so that none is renamed
		for line, err := range lrat.Lines(file.Scanner, clauses) {
			if err == nil {
				step = Step{line.Delete, line.ID, format.Numbers(step.Clause[:0], line.Clause), step.IDs[:0]}
				for _, code := range line.Codes {
					step.IDs = append(step.IDs, int64(code>>1)*(1-2*int64(code&1)))
				}
			}
			if !yield(step, err) {
				return
			}
		}
	}
}
