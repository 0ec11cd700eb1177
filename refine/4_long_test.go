package refine_test

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/spec"
)

// These runs are too long for gopter to shrink, so they draw their own commands.
func TestLockstepThroughCollectionsAndGrowth(t *testing.T) {
	witnesses := tally{}
	for _, c := range []struct {
		name                      string
		variables, clauses, steps int
		padding                   int  // literals added to every third lemma
		churn                     bool // which is then deleted
		situation                 string
		least                     int
	}{
		{"few variables", 8, 20, 1200, 70, true, "arena collected", 4},
		{"many variables", 30, 50, 1000, 70, true, "arena collected", 3},
		{"many clauses", 120, 245, 150, 4, false, "index grown", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, reached := newSource(1, c.variables), tally{}
			sys := newSystem(s.formula(c.clauses, 2, 2, 3, 3, 3, 4), reached)
			for i := 0; i < c.steps && sys.err == nil; i++ {
				switch live := sys.Formula(); {
				case i%3 == 0:
					// Padding a live clause with unused variables makes a valid lemma
					// that is much garbage for little work.
					padded := slices.Concat(s.member(live), unused(s.variables+newVariables+i/16, c.padding))
					sys.do(command{verb: add, literals: padded})
					if c.churn {
						sys.do(command{verb: remove, literals: padded})
					}
				case i%10 == 1: // a fact, for collections to move its reason
					sys.do(command{verb: add, literals: s.fact(live)})
				case i%10 == 2: // a witness, for which the engine must find the clauses that collections have moved
					lemma := s.witnessed(live)
					sys.do(command{add, lemma.Clause, lemma.Witness})
				case len(live) > c.clauses+30:
					sys.do(command{verb: remove, literals: s.member(live)})
				default:
					sys.do(s.command(live))
				}
			}
			if sys.err != nil {
				t.Fatal(sys.err)
			}
			reached.require(t, c.least, c.situation, "RUP", "RAT", "refused", "reason deleted")
			witnesses["PR"] += reached["PR"]
			witnesses["SR"] += reached["SR"]
		})
	}
	witnesses.require(t, 5, "PR", "SR")
}

// unused returns a clause of the variables that follow the given one.
func unused(after, size int) spec.Clause {
	clause := make(spec.Clause, size)
	for i := range clause {
		clause[i] = spec.Literal(after + 1 + i)
	}
	return clause
}

func pigeonhole(holes int32) (formula spec.Formula, proof spec.Proof) {
	clauses, steps := family.Pigeonhole(holes)
	for _, clause := range clauses {
		formula = append(formula, convert[spec.Literal](clause))
	}
	keep := func(deletes bool) family.Sink {
		return func(clause ...int32) {
			proof = append(proof, spec.Step{Delete: deletes, Clause: convert[spec.Literal](clause)})
		}
	}
	steps(keep(false), keep(true))
	return formula, proof
}

// pigeonholeBySymmetry returns a proof that gives the last hole to the last pigeon, and so on down. For
// each other pigeon it takes either one SR lemma, which swaps the two, or a PR lemma for each hole.
func (s source) pigeonholeBySymmetry(holes int32) (formula spec.Formula, proof spec.Proof) {
	formula, _ = pigeonhole(holes)
	sits := func(pigeon, hole int32) spec.Literal { return spec.Literal(pigeon*holes + hole + 1) }
	for top := holes - 1; top > 0; top-- {
		for pigeon := range top + 1 {
			evicted, seated := -sits(pigeon, top), sits(top+1, top)
			unit, byPR := spec.Step{Clause: spec.Clause{evicted}}, !s.oneIn(4)
			for hole := range top {
				if mine, theirs := sits(pigeon, hole), sits(top+1, hole); byPR {
					proof = append(proof, spec.Step{Clause: spec.Clause{evicted, -theirs}, Witness: spec.Witness{True: spec.Assignment{evicted, -theirs, mine, seated}}})
				} else {
					unit.Witness = spec.Witness{True: spec.Assignment{evicted, seated}, Mappings: append(unit.Witness.Mappings, swap(mine, theirs)...)}
				}
			}
			proof = append(proof, unit)
		}
	}
	return formula, append(proof, spec.Step{})
}

// Workers overlap only on proofs of thousands of lemmas. That is too much for
// spec, so Strict, which the other tests tie to spec, is the oracle.
func TestWorkersOverlap(t *testing.T) {
	strictly := func(formula spec.Formula, proof spec.Proof) bool {
		v, err := run(formula, proof, check.Options{Strict: true, Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		return v.accepted()
	}
	reached := tally{}
	for seed := range uint64(16) {
		holes := 10 + int32(seed%3)
		d := &draft{source: newSource(seed, int(holes*(holes+1)))}
		if seed < 12 {
			d.formula, d.proof = pigeonhole(holes)
		} else {
			d.formula, d.proof = d.pigeonholeBySymmetry(9)
		}
		switch seed % 4 {
		case 1: // a fact that is taken back, for which the proof is gone through again
			l := spec.Literal(1 << 20)
			d.proof = slices.Insert(d.proof, d.IntN(len(d.proof)/2),
				spec.Step{Clause: spec.Clause{l}}, spec.Step{Delete: true, Clause: spec.Clause{l}}, spec.Step{Clause: spec.Clause{-l}})
		case 2:
			d.mutate()
		case 3:
			step := &d.proof[d.IntN(len(d.proof)/4)]
			if hasWitness(*step) {
				*step = d.mutated(*step)
			} else {
				step.Clause = step.Clause[1:]
			}
		}
		valid := strictly(d.formula, d.proof)
		settings := settingsFor(seed / 4)
		for _, s := range settings {
			v, err := runTrimmed(d.formula, d.proof, s.forCheck(), strictly)
			if err != nil || valid && !v.accepted() {
				t.Fatalf("seed %d, %v: error %v, rejection %v", seed, s, err, v.rejection)
			}
			reached.note("thousands of lemmas checked", v.accepted() && v.stats.Checked > 2000)
			reached.note("rejected", !v.accepted())
			reached.note("many witnesses checked", v.accepted() && v.stats.WitnessLemmas > 150)
			reached.note("witness rejected", !v.accepted() && v.rejection.Cause == check.NotSR)
		}
		// A snapshot takes time in the size of the formula, so only some are checked.
		if err := inspectWorkers(d.formula, d.proof, settings, 499, reached); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	reached.require(t, 6, settingNames()...)
	reached.require(t, 10, "short core clause", "watched core clause", "worker's arena collected")
	reached.require(t, 10, "thousands of lemmas checked", "rejected")
	reached.require(t, 5, "many witnesses checked", "witness rejected")
}
