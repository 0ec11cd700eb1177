// Package drattrim has the features of drat-trim that only its stand-in needs.
//
// Trust: none. They act on a proof that has already been verified.
package drattrim

import (
	"context"
	"io"
	"os"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/output"
)

// Optimize is drat-trim's -O: it trims the result's proof again and again, for as long
// as that makes it smaller. It closes every proof but the one that it returns.
func Optimize(ctx context.Context, result check.Result) (_ check.Result, err error) {
	for err == nil && result.Proof != nil {
		var smaller check.Result
		if smaller, err = check.Retrim(ctx, result.Proof); err != nil {
			break
		}
		if smaller.Proof.Size >= result.Proof.Size {
			return result, smaller.Proof.Close()
		}
		err = result.Proof.Close()
		smaller.Stats.Lemmas, smaller.Live = result.Stats.Lemmas, result.Live
		result = smaller
	}
	return result, err
}

// Active returns the file of drat-trim's -a, or none if there is no path or nothing to write.
func Active(path string, result check.Result) []output.File {
	if path == "" || result.Live == nil && result.Proof == nil {
		return nil
	}
	return []output.File{{Path: path, Write: func(w io.Writer) error { return writeActive(w, result) }}}
}

// writeActive writes the clauses that are live where the check ends, with no
// header. A backward check ends at the formula, so they are then its clauses.
func writeActive(w io.Writer, result check.Result) error {
	out := wire.NewWriter(w, false)
	write := func(clause []int32) bool {
		out.Clause(clause)
		return out.End() == nil // Flush has the error
	}
	if result.Live != nil {
		result.Live(write)
		return out.Flush()
	}
	for original, err := range result.Proof.Formula() {
		if err != nil {
			return err
		}
		write(result.Proof.Export(original.Clause))
	}
	return out.Flush()
}

// Delete is drat-trim's -D. It removes the proof only if that is a file or a named
// pipe: not a link such as /dev/stdin, and not the formula itself.
func Delete(proof, formula string) (deleted bool, err error) {
	info, err := os.Lstat(proof)
	formulaInfo, _ := os.Stat(formula)
	if proof == "-" || err != nil || info.Mode().Type()&^os.ModeNamedPipe != 0 || os.SameFile(info, formulaInfo) {
		return false, nil
	}
	err = os.Remove(proof)
	return err == nil, err
}
