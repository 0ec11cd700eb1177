package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/bench/internal/steps"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
)

// This file makes the proofs that the commands are timed on, in every format.

// then returns what a step makes of a scalable's instances.
func (s scalable) then(step func(*benchmark, instance) (instance, error)) scalable {
	return func(b *benchmark, size int32) (instance, error) {
		in, err := s(b, size)
		if err != nil {
			return in, err
		}
		return step(b, in)
	}
}

// solverCases are copies of a real solver's proof.
func solverCases(format string) scalable {
	return func(b *benchmark, copies int32) (instance, error) {
		base := named{"random-220", family.Random(220)}
		solved, err := b.refute(base, "drat")
		if err != nil {
			return solved, err
		}
		text, unread := os.ReadFile(solved.files["proof"])
		proof := func(add, remove family.Sink) { proofOf(base.name, bytes.NewReader(text), &unread)(add, remove) }
		in, err := b.generate("cases", format, func(n int32) (family.Formula, family.Proof) { return family.Cases(base.formula, proof, n) }, copies)
		return in, errors.Join(err, unread)
	}
}

// witnessCases are copies of a pigeonhole proof.
func witnessCases(format string, build refutation) scalable {
	return func(b *benchmark, copies int32) (instance, error) {
		formula, proof := build(16)
		return b.generate("pigeon-cases", format, func(n int32) (family.Formula, family.Proof) { return family.Cases(formula, proof, n) }, copies)
	}
}

func tiny(b *benchmark) ([]instance, error) {
	in, err := b.generate("pigeonhole", "drat", family.Pigeonhole, 2)
	return []instance{in}, err
}

func audited(b *benchmark, cases int32) (instance, error) {
	small, err := tiny(b)
	in := small[0].with("audit")
	in.name, in.words = fmt.Sprint("audit-", cases), map[string]string{"n": fmt.Sprint(cases), "auditcnf": "{cnf}", "auditproof": "{proof}"}
	return in, err
}

func withoutProof(s scalable) scalable {
	return s.then(func(_ *benchmark, in instance) (instance, error) {
		return instance{name: in.name}.with("solve", "cnf", in.files["cnf"]), nil
	})
}

// rewritten has lratify write a proof in another format, with the flags for that output.
func rewritten(s scalable, format, flags string) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.prepare(in, format, "{lratify} check {cnf} {proof} "+flags+" {made}", `^s VERIFIED`)
		return in.with(format, "proof", path), err
	})
}

// packed compresses a proof with a program that has the format's name.
func packed(s scalable, program string) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.prepare(in, "lrat."+program, `sh -c '"$0" -c <"$1" >"$2" && echo packed' `+program+" {proof} {made}", `^packed`, program)
		return in.with(program, "proof", path), err
	})
}

func recorded(s scalable) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.prepare(in, "record", "mkdir {made}\n{lratify} check {cnf} {proof} --evidence {made}/record.json", `^s VERIFIED`)
		return in.with("replay", "record", path), err
	})
}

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
					out.Number(step.ID)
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

// planted is random 3-SAT with a model, in which just the odd variables are true.
func planted(b *benchmark, variables int32) (instance, error) {
	random, model := rand.New(rand.NewPCG(1, 0)), make([]int32, variables)
	for i := range variables {
		model[i] = (i + 1) * (1 - 2*(i%2))
	}
	formula := make(family.Formula, 4*variables)
	for i := range formula {
		formula[i] = []int32{-model[random.Int32N(variables)], model[random.Int32N(variables)], -model[random.Int32N(variables)]}
	}
	in, err := b.formula(named{fmt.Sprint("planted-", variables), formula})
	path, failure := b.write(in.name+".model", func(w io.Writer) error {
		fmt.Fprintln(w, "s SATISFIABLE")
		out := wire.NewWriter(w, false)
		out.Letter('v')
		out.Clause(model)
		return errors.Join(out.End(), out.Flush())
	})
	return in.with("model", "proof", path), errors.Join(err, failure)
}

// halves cuts each case in two, for an interpolant.
func halves(s scalable, task string) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		return b.cut(in, task, func(i, _ int) bool { return i%20 == 0 })
	})
}

// cut puts the clauses of a formula on the sides A and B, and reorders the formula to match.
func (b *benchmark) cut(in instance, task string, inA func(i, clauses int) bool) (instance, error) {
	clauses, err := readClauses(in)
	var left, right family.Formula
	for i, clause := range clauses {
		if inA(i, len(clauses)) {
			left = append(left, clause)
		} else {
			right = append(right, clause)
		}
	}
	in = in.with(task)
	in.words = map[string]string{"cut": fmt.Sprint(len(left))}
	for placeholder, part := range map[string]family.Formula{"a": left, "b": right, "cnf": slices.Concat(left, right)} {
		path, failure := b.write(fmt.Sprint(in.name, ".cut-", placeholder, ".cnf"), part.Write)
		in.files[placeholder], err = path, cmp.Or(err, failure)
	}
	return in, err
}

// splits are formulas that are cut at their middle clause, to compare the sizes of interpolants.
func splits(b *benchmark) (instances []instance, err error) {
	pigeons, _ := family.Pigeonhole(7)
	for _, f := range []named{{"pigeons-7", pigeons}, {"chessboard-8", family.Chessboard(8)}, {"miter-5", family.Miter(5)}, {"random-150", family.Random(150)}} {
		in, err := b.refute(f, "drat")
		if in.source = ""; err == nil {
			in, err = b.cut(in, "gates", func(i, clauses int) bool { return i < clauses/2 })
		}
		if err != nil {
			return nil, err
		}
		instances = append(instances, in)
	}
	return instances, nil
}

// problem is a file for one of the tools that stand on the checker.
func problem(name, suffix, task string, write func(io.Writer, int) error) scalable {
	return func(b *benchmark, size int32) (instance, error) {
		in := instance{name: fmt.Sprint(name, "-", size)}
		path, err := b.write(in.name+suffix, func(w io.Writer) error { return write(w, int(size)) })
		return in.with(task, "problem", path), err
	}
}

// withPlain is a problem that the peer takes in a plainer form.
func withPlain(name, suffix, task string, write func(w io.Writer, size int, plain bool) error) scalable {
	return func(b *benchmark, size int32) (instance, error) {
		in, err := problem(name, suffix, task, func(w io.Writer, n int) error { return write(w, n, false) })(b, size)
		plain, failure := b.write(in.name+".plain"+suffix, func(w io.Writer) error { return write(w, int(size), true) })
		return in.with(task, "plain", plain), errors.Join(err, failure)
	}
}

// cubed splits a small van der Waerden formula into so many cubes.
func cubed(b *benchmark, count int32) (in instance, formula, cubes family.Formula, err error) {
	formula, cubes = family.Waerden(4, 4, 35), family.Formula{{}}
	for len(cubes) < int(count) {
		depth := int32(len(cubes[0]))
		variable := 18 + (depth+1)/2*(1-2*(depth%2)) // from the middle outwards
		cubes = append(cubes[1:], append(slices.Clip(cubes[0]), variable), append(slices.Clip(cubes[0]), -variable))
	}
	in = instance{name: fmt.Sprint("cubes-", count)}
	path, err := b.write(in.name+".icnf", func(w io.Writer) error {
		fmt.Fprintln(w, "p inccnf")
		out := wire.NewWriter(w, false)
		for i, clause := range slices.Concat(formula, cubes) {
			if i >= len(formula) {
				out.Letter('a')
			}
			out.Clause(clause)
			_ = out.End() // Flush has the error
		}
		return out.Flush()
	})
	return in.with("cubes", "icnf", path), formula, cubes, err
}

// withFormulas has a formula for each cube too, for a solver that is run on each.
func withFormulas(b *benchmark, count int32) (instance, error) {
	in, formula, cubes, err := cubed(b, count)
	err = errors.Join(err, os.MkdirAll(b.input(in.name), 0o777))
	for i, cube := range cubes {
		assumed := slices.Clone(formula)
		for _, literal := range cube {
			assumed = append(assumed, []int32{literal})
		}
		_, failure := b.write(filepath.Join(in.name, fmt.Sprint(i+1, ".cnf")), assumed.Write)
		err = cmp.Or(err, failure)
	}
	return in.with("cubes", "formulas", b.input(in.name)), err
}

// withReceipts has the cubes done.
func withReceipts(b *benchmark, count int32) (instance, error) {
	in, _, _, err := cubed(b, count)
	if err != nil {
		return in, err
	}
	path, err := b.prepare(in, "receipts", "{lratify} cubes work {icnf} -o {made} --solver builtin", `is done$`)
	return in.with("recheck", "receipts", path), err
}
