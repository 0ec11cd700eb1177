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
	"github.com/lratify/lratify/apps/internal/parallel"
)

// A Grade says how well a claim is established. A lower one is weaker.
type Grade uint8

// The grades.
const (
	Failed    Grade = iota
	Assumed         // another tool says so
	Attested        // a record says that lratify checked it, but what it checked is gone
	Deferred        // its proof is left to another run
	Rechecked       // here and now
)

func (g Grade) String() string {
	return [...]string{"FAILED", "assumed", "attested", "deferred", "rechecked"}[g]
}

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

	// Defer, if set, says of the record at a place whether its proof is left to another run, and to which.
	Defer func(place int) (to string, deferred bool)

	// Jobs is how many records are checked at once; 0 means one for each core.
	Jobs int
}

// Run checks every record, and returns the roots of the argument: the claims that are no
// other's premise, and one claim of each cycle. A record of a part fails without a record
// of the whole claim. The error is the context's cause, or a fault in lratify or the
// system; a claim that fails is no error.
func (r Replayer) Run(ctx context.Context, records []bundle.Record) (roots []*Node, err error) {
	c := &checker{library: newLibrary(r), ctx: ctx, records: make([]bundle.Record, len(records)), byID: make(map[bundle.Digest][]int, len(records))}
	w := &walk{checker: c, graded: make([]*Node, len(records)), nodes: make(map[bundle.Digest]*Node, len(records))}
	ids, wholes := make([]bundle.Digest, len(records)), make([]bundle.Digest, len(records))
	if err := parallel.Each(ctx, r.Jobs, len(records), func(i int) error {
		c.records[i] = certify.Restate(records[i])
		ids[i], wholes[i] = c.records[i].ID(), c.records[i].Only("").ID()
		return nil
	}); err != nil {
		return nil, err
	}
	cited, proofs := make(map[bundle.Digest]bool, len(records)), 0
	for i, record := range records {
		if c.byID[ids[i]] = append(c.byID[ids[i]], i); record.Support != nil {
			proofs++
		}
		for _, premise := range record.Premises {
			cited[premise] = true
		}
	}
	c.threads = parallel.Threads(r.Jobs, proofs)
	if err := parallel.Each(ctx, r.Jobs, len(records), func(i int) (err error) {
		w.graded[i], err = c.judge(i)
		return err
	}); err != nil {
		return nil, err
	}
	for _, inCycle := range []bool{false, true} {
		for _, id := range ids {
			if _, seen := w.nodes[id]; !seen && cited[id] == inCycle {
				roots = append(roots, w.visit(id))
			}
		}
	}
	return append(roots, w.missingWholes(wholes)...), nil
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

// A walk links the graded records to their premises.
type walk struct {
	*checker
	graded []*Node                 // each record by itself
	nodes  map[bundle.Digest]*Node // nil while the claim is being visited
}

// visit grades a claim that has some record. Of several the best counts, unless one fails. The
// premises of all of them count, so that none is hidden.
func (w *walk) visit(id bundle.Digest) *Node {
	node, seen := w.nodes[id]
	if node != nil {
		return node
	} else if seen {
		return &Node{Says: w.graded[w.byID[id][0]].Says, Grade: Failed, How: "it is its own premise: a cycle"}
	}
	w.nodes[id] = nil
	var premises []*Node
	listed := map[bundle.Digest]bool{}
	for _, place := range w.byID[id] {
		if next := w.graded[place]; node == nil || next.Grade == Failed || next.Grade > node.Grade && node.Grade != Failed {
			node = next
		}
		name := w.namer(&w.records[place])
		for i, premise := range w.records[place].Premises {
			switch {
			case listed[premise]:
			case w.byID[premise] == nil:
				premises = append(premises, &Node{Says: name(i), Grade: Failed, How: "a premise that no record has"})
			default:
				premises = append(premises, w.visit(premise))
			}
			listed[premise] = true
		}
	}
	node.Premises, node.Grade = premises, min(node.Grade, Weakest(premises))
	w.nodes[id] = node
	return node
}

// missingWholes fails each claim of which there are only parts. Otherwise some
// receipts, or a bundle that has lost its conclusion, would pass for an argument.
func (w *walk) missingWholes(wholes []bundle.Digest) (missing []*Node) {
	for place, id := range wholes {
		if w.nodes[id] == nil {
			whole := w.records[place].Only("")
			w.nodes[id] = &Node{Claim: whole, Says: describe(whole), Grade: Failed, How: "there are records only of parts of it"}
			missing = append(missing, w.nodes[id])
		}
	}
	return missing
}
