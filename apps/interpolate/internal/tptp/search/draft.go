package search

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A draft is a formula that A implies and that contradicts B, with each side's instances for that.
type draft struct {
	*searcher
	formula   node
	size      slicing.Size
	remarks   []string
	instances map[tptp.Side]instances
	witnesses map[tptp.Side]map[symbol]tptp.Introduction // what the other side's bound constants mean here
}

func (s *searcher) newDraft() *draft {
	return &draft{searcher: s, instances: map[tptp.Side]instances{}, witnesses: map[tptp.Side]map[symbol]tptp.Introduction{tptp.A: {}, tptp.B: {}}}
}

func (d *draft) add(side tptp.Side, list instances) {
	d.instances[side] = append(d.instances[side], list...)
}

func (d *draft) simplify() {
	simpler, forward := d.searcher.simplify(d.formula, readable, true)
	if same, backward := d.searcher.simplify(d.formula, readable, false); same == simpler {
		d.add(tptp.A, forward)
		d.add(tptp.B, backward)
		d.formula = simpler
	}
}

// A binder is a constant that only one side knows the value of.
type binder struct {
	constant node
	side     tptp.Side
	value    node
}

// bind quantifies A's constants by ∃ and B's by ∀, outermost first. A side shows its own quantifiers by their
// values. The other side's constants are new to it, so it may take them for Skolem constants.
func (d *draft) bind(binders []binder) {
	if len(binders) == 0 {
		return
	}
	for _, b := range slices.Backward(binders) {
		d.formula = d.Quantify(dual(tptp.Exists, b.side == tptp.A), b.constant, d.formula)
	}
	for _, side := range []tptp.Side{tptp.A, tptp.B} {
		f := d.formula
		for _, b := range binders {
			if b.side == side {
				d.add(side, instances{{Of: f, Term: b.value}})
				f = d.Instance(f, b.value)
			} else {
				d.witnesses[side][b.constant.Symbol] = tptp.Introduction{Head: b.constant, Body: f}
				d.add(side, instances{{Of: b.constant}})
				f = d.Instance(f, b.constant)
			}
		}
	}
	d.simplify()
}

// maxInstancesWeight limits the file of instances, where no part of a formula is shared.
const maxInstancesWeight = 1 << 26

// writeInstances returns the file that [tptp.Store.Extend] reads.
func (d *draft) writeInstances() ([]byte, error) {
	var text bytes.Buffer
	text.WriteString("% Instances, written by lratify interpolate.\n")
	weight := 0
	for _, side := range []tptp.Side{tptp.A, tptp.B} {
		list := distinct(d.instances[side])
		meanings := map[symbol]tptp.Introduction{} // of the symbols whose meanings this side uses
		for _, i := range list {
			if weight += i.Of.Weight; i.Term != nil {
				weight += i.Term.Weight
			} else if meanings[i.Of.Symbol] = d.meanings[i.Of.Symbol]; d.witnesses[side][i.Of.Symbol].Head != nil {
				meanings[i.Of.Symbol] = d.witnesses[side][i.Of.Symbol]
			}
			if weight > maxInstancesWeight {
				return nil, errors.New("the instances that certify the interpolant are too large")
			}
		}
		var introduce func(symbol)
		introduce = func(symbol symbol) {
			if meaning, ok := meanings[symbol]; ok {
				delete(meanings, symbol)
				for _, earlier := range tptp.Symbols(meaning.Body) {
					introduce(earlier)
				}
				fmt.Fprintf(&text, "%s(%v, %v, %v).\n", map[bool]string{false: "skolem", true: "define"}[symbol.Predicate], side, meaning.Head, meaning.Body)
			}
		}
		for _, i := range list {
			if i.Term != nil {
				fmt.Fprintf(&text, "instance(%v, %v, %v).\n", side, i.Of, i.Term)
			} else {
				introduce(i.Of.Symbol)
				fmt.Fprintf(&text, "%s(%v, %v).\n", map[bool]string{false: "witness", true: "unfold"}[i.Of.Symbol.Predicate], side, i.Of)
			}
		}
	}
	return text.Bytes(), nil
}
