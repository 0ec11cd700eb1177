package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/labs/internal/lab"
	"github.com/lratify/lratify/labs/internal/lists"
	"github.com/lratify/lratify/spec"
)

func proofs(ctx context.Context, w *lab.Work) error {
	read := func(name string) ([]byte, spec.Formula, error) {
		text, unread := os.ReadFile(w.Path(name))
		formula, err := lists.Formula(name, text)
		return text, formula, errors.Join(unread, err)
	}
	_, rup, noRUP := read("rup.cnf")
	_, rat, noRAT := read("rat.cnf")
	graph, clauses, noGraph := read("colouring.cnf")
	if err := errors.Join(noRUP, noRAT, noGraph); err != nil {
		return err
	}
	return lab.Files{
		"rup.drat":      asDRAT(byCases(rup, variables(rup), nil)[len(rup):]),
		"rat.drat":      asDRAT(byUnits(rat)[len(rat):]),
		"colouring.dsr": bySymmetry(ctx, graph, clauses),
	}.Write(w.Dir)
}

func asDRAT(lemmas spec.Formula) (text []byte) {
	for _, lemma := range lemmas {
		for _, l := range lemma {
			text = fmt.Append(text, l, " ")
		}
		text = append(text, "0\n"...)
	}
	return text
}

func variables(formula spec.Formula) (used []spec.Literal) {
	for _, l := range slices.Concat(formula...) {
		used = append(used, max(l, -l))
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// byCases adds a lemma. If it is not RUP yet, it first adds the lemma with one more variable, which makes the rest follow.
func byCases(live spec.Formula, open []spec.Literal, lemma spec.Clause) spec.Formula {
	for _, sign := range []spec.Literal{1, -1} {
		if !spec.RUP(live, lemma) {
			live = byCases(live, open[1:], append(slices.Clip(lemma), sign*open[0]))
		}
	}
	return append(live, lemma)
}

// byUnits adds any unit that is RUP or RAT, until propagation finds a conflict.
func byUnits(live spec.Formula) spec.Formula {
	var literals []spec.Literal
	for _, v := range variables(live) {
		literals = append(literals, v, -v)
	}
	slices.Sort(literals) // the order in which the lab has made sure that this ends
	for !spec.RUP(live, nil) {
		for _, l := range literals {
			if !spec.RUP(live, nil) && spec.Redundant(live, spec.Clause{l}, spec.Witness{}) {
				live = append(live, spec.Clause{l})
			}
		}
	}
	return append(live, nil)
}

// bySymmetry argues that the wheel's hub may as well have colour 1, and a vertex on its rim colour 2. Propagation
// then goes round the rim. It tries each pair of vertices for those two.
func bySymmetry(ctx context.Context, formula []byte, clauses spec.Formula) (proof []byte) {
	var vertices []int
	for _, clause := range clauses {
		if clause[0] > 0 {
			vertices = append(vertices, int(clause[0])/10)
		}
	}
	// avoid says that a vertex need not have one colour, as it can be swapped with another throughout.
	avoid := func(vertex, colour, instead int) string {
		line := fmt.Sprint(-10*vertex-colour, -10*vertex-colour, 10*vertex+instead, -10*vertex-colour)
		for _, v := range vertices {
			if v != vertex {
				line += fmt.Sprintf(" %d %d %[2]d %[1]d", 10*v+colour, 10*v+instead)
			}
		}
		return line + " 0\n"
	}
	for pair := range len(vertices) * len(vertices) {
		hub, rim := vertices[pair/len(vertices)], vertices[pair%len(vertices)]
		proof = []byte(avoid(hub, 2, 1) + avoid(hub, 3, 1) + avoid(rim, 3, 2) + "0\n")
		if _, err := check.Run(ctx, bytes.NewReader(formula), bytes.NewReader(proof), check.Options{Strict: true, Format: check.DSR}); err == nil {
			break
		}
	}
	return proof
}
