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

// lists returns a member of a family as spec takes it.
func lists(clauses family.Formula, steps family.Proof) (formula spec.Formula, proof spec.Proof) {
	for _, clause := range clauses {
		formula = append(formula, convert[spec.Literal](clause))
	}
	steps(func(line ...int32) { proof = append(proof, lemmaOf(convert[spec.Literal](line))) },
		func(line ...int32) {
			proof = append(proof, spec.Step{Delete: true, Clause: convert[spec.Literal](line)})
		})
	return formula, proof
}

// lemmaOf divides a line at the repeats of its first literal, which no pair may have.
func lemmaOf(line spec.Clause) (lemma spec.Step) {
	part := -1
	var pairs spec.Clause
	for _, l := range line {
		if l == line[0] {
			part++
		}
		switch {
		case part == 0:
			lemma.Clause = append(lemma.Clause, l)
		case part == 1:
			lemma.Witness.True = append(lemma.Witness.True, l)
		case l != line[0]:
			pairs = append(pairs, l)
		}
	}
	for pair := range slices.Chunk(pairs, 2) {
		lemma.Witness.Mappings = append(lemma.Witness.Mappings, spec.Mapping{From: pair[0], To: pair[1]})
	}
	return lemma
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
	for seed := range uint64(17) {
		holes := 10 + int32(seed%3)
		d := &draft{source: newSource(seed, int(holes*(holes+1)))}
		switch {
		case seed < 12:
			d.formula, d.proof = lists(family.Pigeonhole(holes))
		case seed < 14:
			d.formula, d.proof = lists(family.PigeonholePR(9))
		default:
			d.formula, d.proof = lists(family.PigeonholeSR(9))
		}
		switch seed % 4 {
		case 1: // a fact that is taken back, for which the proof is gone through again
			l := spec.Literal(1 << 16)
			if seed >= 12 {
				l = 100 // tables by variable would take most of the time of so short a proof
			}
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
			reached.note("many witnesses checked", v.accepted() && v.stats.WitnessLemmas > 30)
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
