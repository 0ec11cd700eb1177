// Package replay checks a bundle of records again, and chains their premises to
// their conclusions. It takes no record's word, and runs no other program.
//
// Trust: it is trusted to grade a claim rechecked only if it has been.
package replay

import (
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

// A Grade says how well a claim is established. A lower one is weaker.
type Grade uint8

// The grades.
const (
	Failed    Grade = iota
	Assumed         // another tool says so
	Attested        // a record says that lratify checked it, but what it checked is gone
	Rechecked       // here and now
)

func (g Grade) String() string { return [...]string{"FAILED", "assumed", "attested", "rechecked"}[g] }

// A Node is a claim in the argument.
type Node struct {
	Claim    bundle.Claim
	Says     string
	Grade    Grade  // the weakest of its own and its premises'
	How      string // it was established, or why it was not
	Premises []*Node
}

// A Replayer knows some kinds of claim.
type Replayer struct {
	Kinds []certify.Kind

	// Inputs are subjects that are at hand, and so need no path.
	Inputs []bundle.Input

	// SkipProofs leaves proofs unread, so that their claims are only attested.
	SkipProofs bool
}

// Run checks every record, and returns the roots of the argument: the claims that are no
// other's premise, and one claim of each cycle. A record of a part fails without a record
// of the whole claim. The error is the context's cause, or a fault in lratify or the
// system; a claim that fails is no error.
func (r Replayer) Run(ctx context.Context, records []bundle.Record) (roots []*Node, err error) {
	c := &checker{Replayer: r, ctx: ctx, files: map[string]bundle.Input{}, meanings: map[bundle.Digest]*meaning{}}
	w := &walk{checker: c, records: map[bundle.Digest][]bundle.Record{}, nodes: map[bundle.Digest]*Node{}}
	var ids []bundle.Digest
	cited := map[bundle.Digest]bool{}
	for _, record := range records {
		record = certify.Restate(record)
		id := record.ID()
		ids, w.records[id] = append(ids, id), append(w.records[id], record)
		for _, premise := range record.Premises {
			cited[premise] = true
		}
	}
	for _, inCycle := range []bool{false, true} {
		for _, id := range ids {
			if _, seen := w.nodes[id]; !seen && cited[id] == inCycle {
				roots = append(roots, w.visit(id))
			}
		}
	}
	return append(roots, w.missingWholes(ids)...), w.err
}

// Weakest returns the grade of an argument.
func Weakest(nodes []*Node) Grade {
	grade := Rechecked
	for _, node := range nodes {
		grade = min(grade, node.Grade)
	}
	return grade
}

// All lists each claim of an argument, once.
func All(argument []*Node) (claims []*Node) {
	seen := map[*Node]bool{}
	for queue := slices.Clip(argument); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node] = true
			claims, queue = append(claims, node), append(queue, node.Premises...)
		}
	}
	return claims
}

type walk struct {
	*checker
	records map[bundle.Digest][]bundle.Record
	nodes   map[bundle.Digest]*Node // nil while the claim is being visited
}

// visit grades a claim. Of several records the best counts, unless one fails. The
// premises of all of them count, so that none is hidden.
func (w *walk) visit(id bundle.Digest) *Node {
	node, seen := w.nodes[id]
	switch {
	case node != nil:
		return node
	case seen:
		return &Node{Says: "claim " + id.Short(), Grade: Failed, How: "it is its own premise: a cycle"}
	case w.records[id] == nil:
		return &Node{Says: "claim " + id.Short(), Grade: Failed, How: "a premise that no record has"}
	}
	w.nodes[id] = nil
	var premises []*Node
	listed := map[bundle.Digest]bool{}
	for _, record := range w.records[id] {
		next := w.judge(record)
		if node == nil || next.Grade == Failed || next.Grade > node.Grade && node.Grade != Failed {
			node = next
		}
		for _, premise := range record.Premises {
			if !listed[premise] {
				listed[premise], premises = true, append(premises, w.visit(premise))
			}
		}
	}
	node.Premises, node.Grade = premises, min(node.Grade, Weakest(premises))
	w.nodes[id] = node
	return node
}

// missingWholes fails each claim of which there are only parts. Otherwise some
// receipts, or a bundle that has lost its conclusion, would pass for an argument.
func (w *walk) missingWholes(ids []bundle.Digest) (missing []*Node) {
	for _, id := range ids {
		whole := w.records[id][0].Only("")
		if id := whole.ID(); w.nodes[id] == nil {
			w.nodes[id] = &Node{Claim: whole, Says: describe(whole), Grade: Failed, How: "there are records only of parts of it"}
			missing = append(missing, w.nodes[id])
		}
	}
	return missing
}
