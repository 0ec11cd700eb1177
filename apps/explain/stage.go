package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/flat/scan"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// layersUpTo is how many clauses the page shows in each layer.
const layersUpTo = 250

// A stage is a set of clauses on which lemmas are tried. The words follow the
// scanning engine, whose order is the easiest to follow.
type stage struct {
	live      *liveClauses
	variables *format.Variables
	excerpt   bool // it has only some of the live clauses

	scan         *scan.Engine
	lockstep     *refine.Lockstep // nil unless the layers are to be shown
	disagreement error            // among them
}

func newStage(live *liveClauses, scene []entry, layers bool) *stage {
	var formula spec.Formula
	for _, e := range scene {
		formula = append(formula, refine.Literals(e.lits))
	}
	s := &stage{live: live, variables: live.variables, excerpt: len(scene) < live.size, scan: scan.New(refine.Load(new(flat.Kernel), formula))}
	if layers && len(scene) <= layersUpTo {
		s.lockstep, s.disagreement = refine.NewLockstep(formula)
	}
	return s
}

func (s *stage) delete(clause []format.Lit) {
	s.scan.Delete(clause)
	if s.lockstep != nil && s.disagreement == nil {
		s.disagreement = s.lockstep.Delete(refine.Literals(clause))
	}
}

// justify tells how the lemma fares, and adds it if it holds.
func (s *stage) justify(lemma *Lemma, clause []format.Lit) error {
	slots := s.scan.Snapshot().Clauses
	if s.lockstep != nil {
		lemma.Layers = s.showLayers()
	}
	first := s.play(lemma, slots, clause, "Assume that it is false")
	switch {
	case first.Refuted && len(clause) == 0:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the empty clause is RUP, and no assignment satisfies these clauses."}
	case first.Refuted:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the lemma is RUP: it follows from the clauses."}
	case len(clause) == 0:
		lemma.Rule, lemma.Outcome = Fails, []string{"So the empty clause is not RUP. It has no pivot, so it is not RAT either."}
	default:
		s.tryCandidates(lemma, slots, clause)
	}
	lemma.Uses = distinct(lemma.Uses)
	s.scan.Add(&format.Step{Clause: clause})
	if s.lockstep != nil && s.disagreement == nil {
		_, s.disagreement = s.lockstep.Add(refine.Literals(clause))
	}
	return s.disagreement
}

func (s *stage) tryCandidates(lemma *Lemma, slots [][]format.Lit, clause []format.Lit) {
	clash, pivot := clause[0].Not(), s.variables.Export(clause)[0]
	candidates := slices.DeleteFunc(slices.Clone(slots), func(c []format.Lit) bool { return !slices.Contains(c, clash) })
	lemma.Episodes[0].Closing += fmt.Sprintf(" So it is not RUP. Try RAT on the pivot %d: the candidates are the clauses that hold %d.", pivot, -pivot)
	for _, candidate := range candidates {
		resolvent := refine.Lits(spec.Resolvent(refine.Literals(clause), refine.Literal(clause[0]), refine.Literals(candidate)))
		named := s.live.find(candidate)
		lemma.Uses = append(lemma.Uses, named.key)
		opening := fmt.Sprintf("The resolvent with %v is %s. Assume that it is false", named, show(s.variables.Export(resolvent)))
		if !s.play(lemma, slots, resolvent, opening).Refuted {
			lemma.Episodes[len(lemma.Episodes)-1].Closing += " So that resolvent is not RUP."
			lemma.Rule, lemma.Outcome = Fails, []string{"So the lemma is not RAT."}
		}
	}
	if lemma.Rule == Fails {
		return
	}
	reason := "Every resolvent is RUP"
	if len(candidates) == 0 {
		reason = "There is no candidate"
	}
	lemma.Rule, lemma.Outcome = RAT, []string{fmt.Sprintf("%s, so the lemma is RAT: making %d true mends any solution that falsifies it.", reason, pivot)}
}

// play adds the episode in which a clause is assumed false.
func (s *stage) play(lemma *Lemma, slots [][]format.Lit, clause []format.Lit, opening string) *Episode {
	e := Episode{Opening: "Assume nothing.", Closing: "Propagation stops, with no conflict."}
	isTrue, assumed := map[format.Lit]bool{}, []format.Lit(nil)
	for _, l := range clause {
		if !isTrue[l.Not()] {
			isTrue[l.Not()], assumed = true, append(assumed, l.Not())
		}
	}
	if e.Assumed = s.variables.Export(assumed); len(assumed) > 0 {
		e.Opening = fmt.Sprintf("%s: make %s true.", opening, series(e.Assumed))
	}
	var scanned []Tick
	hints, refuted := s.scan.Observe(clause, func(slot format.Slot, units int) {
		if s.lockstep == nil {
			return
		}
		if units == len(scanned) {
			scanned = append(scanned, Tick{Reason: -1})
		}
		scanned[units].read(int(slot))
	})
	if e.Refuted = refuted; refuted && len(hints) == 0 {
		e.Closing = "That gives a variable both values: a conflict."
	}
	for _, slot := range hints {
		reason := s.live.find(slots[slot]).Clause
		lemma.Uses = append(lemma.Uses, reason.key)
		open := slices.IndexFunc(slots[slot], func(l format.Lit) bool { return !isTrue[l.Not()] })
		if open < 0 {
			e.Conflict, e.Closing = &reason, capital(reason.String())+" is false: a conflict."
			break
		}
		isTrue[slots[slot][open]] = true
		literal := s.variables.Export(slots[slot])[open]
		e.Units = append(e.Units, Unit{literal, reason, fmt.Sprintf("%s forces %d.", capital(reason.String()), literal)})
	}
	if s.lockstep != nil {
		e.Runs = &PerLayer[[]Tick]{s.specRun(refine.Literals(clause)), scanRun(scanned, hints, &e), s.fastRun(clause)}
	}
	lemma.Episodes = append(lemma.Episodes, e)
	return &lemma.Episodes[len(lemma.Episodes)-1]
}
