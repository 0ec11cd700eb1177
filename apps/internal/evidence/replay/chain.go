package replay

// This file has the rule of chains: if G is satisfiable whenever F is, and G is unsatisfiable, then so is F.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

// refuted returns the DIMACS file that a claim says is unsatisfiable, if it says that.
func (r Replayer) refuted(claim bundle.Claim) (_ bundle.File, says bool) {
	if kind := r.kindOf(claim); kind != nil && kind.Refutes && claim.Part == "" {
		return claim.Subjects[0], true
	}
	return bundle.File{}, false
}

// derived returns the two files of a claim that the second is satisfiable if the first is.
func (r Replayer) derived(claim bundle.Claim) (formula, goal bundle.File, says bool) {
	if claim.Kind == certify.Goal.Name && r.kindOf(claim) != nil && claim.Part == "" {
		return claim.Subjects[0], claim.Subjects[1], true
	}
	return formula, goal, false
}

// checkChain goes by digests alone. A file that is read both strictly and leniently has the same clauses each time.
func (r Replayer) checkChain(claim bundle.Claim, premises []bundle.Claim) error {
	conclusion, concludes := r.refuted(claim)
	if !concludes || len(premises) != 2 {
		return errors.New("a chain has a derivation and a refutation, and shows only that a formula is unsatisfiable")
	}
	formula, goal, derives := r.derived(premises[0])
	if !derives || formula.Digest != conclusion.Digest {
		return fmt.Errorf("its first link is not a derivation from %s", conclusion.Name())
	}
	if refuted, refutes := r.refuted(premises[1]); !refutes || refuted.Digest != goal.Digest {
		return fmt.Errorf("its second link does not refute %s, to which the derivation leads", goal.Name())
	}
	return nil
}

// Chains returns a record for each formula from which the records lead, by derivations, to a refuted one.
// The last conclusion comes first. Nothing has been checked.
func (r Replayer) Chains(records []bundle.Record) (chains []bundle.Record) {
	var queue []bundle.Claim
	isRefuted, leadingTo := map[bundle.Digest]bool{}, map[bundle.Digest][]bundle.Claim{}
	for _, record := range records {
		if formula, says := r.refuted(record.Claim); says {
			isRefuted[formula.Digest], queue = true, append(queue, record.Claim)
		} else if _, goal, says := r.derived(record.Claim); says {
			leadingTo[goal.Digest] = append(leadingTo[goal.Digest], record.Claim)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, derivation := range leadingTo[queue[0].Subjects[0].Digest] {
			if formula := derivation.Subjects[0]; !isRefuted[formula.Digest] {
				chain := certify.Chained(derivation, queue[0])
				isRefuted[formula.Digest], chains, queue = true, append(chains, chain), append(queue, chain.Claim)
			}
		}
	}
	slices.Reverse(chains)
	return chains
}

// Gap returns nil if some record says that a formula is unsatisfiable. Otherwise it returns that claim, as failed, with the link that it lacks.
func (r Replayer) Gap(records []bundle.Record, formula bundle.File) *Node {
	next := map[bundle.Digest]bundle.File{}
	for _, record := range records {
		if refuted, says := r.refuted(record.Claim); says && refuted.Digest == formula.Digest {
			return nil
		} else if from, goal, says := r.derived(record.Claim); says {
			next[from.Digest] = goal
		}
	}
	gap := &Node{Says: formula.Name() + " is unsatisfiable", Grade: Failed, How: "no record has a refutation of a file with these bytes, or a derivation from one"}
	for last := formula; ; {
		goal, found := next[last.Digest]
		if !found {
			return gap
		}
		delete(next, last.Digest)
		last, gap.How = goal, fmt.Sprintf("its derivation leads to %s, but no record has a refutation of that", goal.Name())
	}
}
