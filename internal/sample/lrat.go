package sample

import (
	"maps"
	"slices"

	"github.com/lratify/lratify/spec"
)

// A numberedStep is a step with LRAT's ids in place of keys.
type numberedStep struct {
	delete bool
	id     int64
	body   spec.Clause
	hints  []int64
}

// numbered gives out ids. A decoy takes one, as it would for a careless parser.
// Hints that cite a clause which shrinking has removed go too, and a deletion of one has the id 0.
func (c Case) numbered() []numberedStep {
	ids, next := map[Key]int64{}, int64(0)
	for _, clause := range c.Formula {
		next++
		ids[clause.Key] = next
	}
	var freed []int64
	steps := make([]numberedStep, len(c.Steps))
	for i, step := range c.Steps {
		id := ids[step.Key]
		switch {
		case step.Delete && id != 0 && !slices.Contains(freed, id):
			freed = append(freed, id)
		case step.Delete:
		case c.Quirks.has(IDsReused) && len(freed) > 0 && i > 2:
			id, freed = freed[0], freed[1:]
		case c.Quirks.has(IDGaps):
			next += 1 + 3*int64(i)
			id = next
		default:
			next++
			id = next
		}
		ids[step.Key], steps[i] = id, numberedStep{delete: step.Delete, id: id, body: step.body()}
	}
	for i, step := range c.Steps {
		for _, key := range step.Hints {
			if id := ids[max(key, -key)]; id != 0 {
				steps[i].hints = append(steps[i].hints, id*int64(1|key>>63))
			}
		}
	}
	return steps
}

// hinted returns the steps of a proof that goes by ids, which cannot delete a clause that never had one.
func (c Case) hinted() []numberedStep {
	return slices.DeleteFunc(c.numbered(), func(step numberedStep) bool { return step.id == 0 })
}

// CitesAhead reports whether an LRAT hint is an id that no clause has had yet.
func (c Case) CitesAhead() bool {
	largest := int64(len(c.Formula))
	for _, step := range c.hinted() {
		if slices.ContainsFunc(step.hints, func(id int64) bool { return id > largest }) {
			return true
		}
		if !step.delete {
			largest = max(largest, step.id)
		}
	}
	return false
}

// Valid reports whether the proof refutes the formula: to the letter if the format has
// no hints, and else with the leniency that lratify documents. In FRAT no decoy is allowed.
func (c Case) Valid(format Format) bool {
	if !format.Hinted() {
		return spec.Refutation(c.Lists()) && (format != FRAT || len(c.formula()) == len(c.Formula))
	}
	valid, _ := c.checkHints()
	return valid
}

// Exemplary reports whether every checker should accept the case: it is valid,
// plain and, if the format has hints, has exactly those that it needs to have.
func (c Case) Exemplary(format Format) bool {
	if !c.Plain() || !c.Valid(format) {
		return false
	}
	valid, exact := c.checkHints()
	return valid && exact || !format.Hinted() && format != FRAT
}

// An lratState is the reference for LRAT, LPR and LSR. It notes any leniency that it needs.
type lratState struct {
	live  map[int64]set
	exact bool
}

func (c Case) checkHints() (valid, exact bool) {
	s := lratState{live: map[int64]set{}, exact: true}
	for i, clause := range c.formula() {
		if len(clause) == 0 {
			return true, false
		}
		s.live[int64(i)+1] = setOf(clause)
	}
	for _, step := range c.hinted() {
		_, isLive := s.live[step.id]
		s.exact = s.exact && isLive == step.delete
		switch lemma := c.Rule.read(step.body); {
		case step.delete:
			delete(s.live, step.id)
		case !s.holds(lemma, step.id, step.hints):
			return false, false
		case len(lemma.Literals) == 0:
			return true, s.exact
		default:
			s.live[step.id] = setOf(lemma.Literals)
		}
	}
	return false, false
}

func (s *lratState) holds(lemma Step, id int64, hints []int64) bool {
	clause := setOf(lemma.Literals)
	if clause != 0 && !lemma.substitution().isFunction() {
		return false
	}
	groups := [][]int64{nil}
	for _, hint := range hints {
		if hint < 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], hint)
	}
	falsified, conflict, sound := s.follow(clause, groups[0])
	if groups = groups[1:]; conflict || !sound || clause == 0 {
		s.exact = s.exact && len(groups) == 0
		return conflict
	}
	w, cases := lemma.substitution(), 0
	follows := func(id int64, image set) bool {
		var hints []int64
		i := slices.IndexFunc(groups, func(group []int64) bool { return group[0] == -id })
		if i >= 0 {
			hints = groups[i][1:]
		}
		_, conflict, _ := s.follow(falsified|image, hints)
		s.exact, cases = s.exact && i == cases, cases+1
		return conflict
	}
	for _, id := range slices.Sorted(maps.Keys(s.live)) {
		if image, candidate := w.image(s.live[id]); candidate && !follows(id, image) {
			return false
		}
	}
	if _, replaces := s.live[id]; replaces {
		id = 0 // a group under that id is the older clause's
	}
	if image, _ := w.image(clause); !w.satisfies(clause) && !follows(id, image) {
		return false
	}
	s.exact = s.exact && cases == len(groups)
	return true
}

// follow goes through hints. They are not sound if one is absent or is no unit.
func (s *lratState) follow(falsified set, hints []int64) (_ set, conflict, sound bool) {
	if falsified.contradictory() {
		s.exact = s.exact && len(hints) == 0
		return falsified, true, true
	}
	for i, hint := range hints {
		clause, isLive := s.live[hint]
		open := clause &^ falsified
		if !isLive || open.size() > 1 {
			return falsified, false, false
		}
		if open == 0 {
			s.exact = s.exact && i == len(hints)-1
			return falsified, true, true
		}
		s.exact = s.exact && open.negated()&falsified == 0
		falsified |= open.negated()
	}
	return falsified, false, true
}
