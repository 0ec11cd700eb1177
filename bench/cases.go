package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
)

// This file makes the inputs that the commands are timed on.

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
		path, err := b.prepare(in, format, "{lratify} check {cnf} {proof} "+flags+" {made}")
		return in.with(format, "proof", path), err
	})
}

// packed compresses a proof with a program that has the format's name.
func packed(s scalable, program string) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.prepare(in, "lrat."+program, `sh -c '"$0" -c <"$1" >"$2"' `+program+" {proof} {made}", program)
		return in.with(program, "proof", path), err
	})
}

func recorded(s scalable) scalable {
	return s.then(func(b *benchmark, in instance) (instance, error) {
		path, err := b.prepare(in, "record", "mkdir {made}\n{lratify} check {cnf} {proof} --evidence {made}/record.json")
		return in.with("replay", "record", path), err
	})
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
