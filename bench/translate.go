package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/lratify/lratify/bench/internal/steps"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
)

// This file writes an LRAT proof in the formats that lratify only reads.

func readClauses(in instance) (family.Formula, error) {
	file, err := os.Open(in.files["cnf"])
	if err != nil {
		return nil, err
	}
	defer file.Close()
	clauses, _, err := check.ReadFormula(file.Name(), file, false)
	return clauses, err
}

// replay goes through an LRAT proof. It passes on the formula's clauses with no hints, the lemmas, and
// each deleted clause. It returns the clauses that are left.
func replay(in instance, original, lemma, deleted func(steps.Step)) (live map[int64][]int32, err error) {
	clauses, err := readClauses(in)
	if err != nil {
		return nil, err
	}
	live = map[int64][]int32{}
	for i, clause := range clauses {
		live[int64(i+1)] = clause
		original(steps.Step{ID: int64(i + 1), Clause: clause})
	}
	proof, err := os.Open(in.files["proof"])
	if err != nil {
		return nil, err
	}
	defer proof.Close()
	for step, err := range steps.LRAT(proof.Name(), proof, len(clauses)) {
		if err != nil {
			return nil, err
		}
		if !step.Delete {
			live[step.ID] = slices.Clone(step.Clause)
			lemma(step)
			continue
		}
		for _, id := range step.IDs {
			deleted(steps.Step{ID: id, Clause: live[id]})
			delete(live, id)
		}
	}
	return live, nil
}

// asFRAT writes an LRAT proof as binary FRAT, with all its hints.
func asFRAT(s scalable) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.write(in.name+".frat", func(w io.Writer) error {
			out := wire.NewWriter(w, true)
			as := func(letter byte) func(steps.Step) {
				return func(step steps.Step) {
					out.Letter(letter)
					out.Unsigned(step.ID)
					if out.Clause(step.Clause); len(step.IDs) > 0 {
						out.Letter('l')
						out.List(step.IDs)
					}
					_ = out.End() // Flush has the error
				}
			}
			live, err := replay(in, as('o'), as('a'), as('d'))
			for _, id := range slices.Sorted(maps.Keys(live)) {
				as('f')(steps.Step{ID: id, Clause: live[id]})
			}
			return errors.Join(err, out.Flush())
		})
		return in.with("frat", "proof", path), err
	})
}

// asQuery writes an LRAT proof as the answer to one query, in IDRUP or LIDRUP.
func asQuery(s scalable, format string) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		calls, err := b.write(in.name+".icnf", func(w io.Writer) error { return writeQuery(w, in, "icnf") })
		proof, failure := b.write(in.name+"."+format, func(w io.Writer) error { return writeQuery(w, in, format) })
		return in.with(format, "cnf", calls, "proof", proof), errors.Join(err, failure)
	})
}

func writeQuery(w io.Writer, in instance, format string) error {
	fmt.Fprintln(w, "p", format)
	out, hinted, last := wire.NewWriter(w, false), format == "lidrup", int64(0)
	as := func(letter byte) func(steps.Step) {
		return func(step steps.Step) {
			if letter != 'i' && last == 0 {
				out.Letter('q')
				out.Clause(nil)
				_, last = out.End(), -1
			}
			if letter != 'i' && format == "icnf" {
				return
			}
			if out.Letter(letter); hinted {
				out.Number(step.ID)
			}
			if hinted && letter == 'd' {
				step.Clause = nil
			}
			if out.Clause(step.Clause); hinted && letter == 'l' {
				out.List(step.IDs)
				last = step.ID
			}
			_ = out.End() // Flush has the error
		}
	}
	_, err := replay(in, as('i'), as('l'), as('d'))
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	core := "u 0"
	if hinted {
		core = fmt.Sprint("u 0 ", last, " 0")
	}
	_, err = fmt.Fprintf(w, "s UNSATISFIABLE\n%s\n", core)
	return err
}
