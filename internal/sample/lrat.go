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
	clause spec.Clause
	hints  []int64
}

// numbered gives out ids. A decoy takes one, as it would for a careless parser.
// What cites a clause that shrinking has removed goes too.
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
		ids[step.Key], steps[i] = id, numberedStep{delete: step.Delete, id: id, clause: step.Literals}
	}
	for i, step := range c.Steps {
		for _, key := range step.Hints {
			if id := ids[max(key, -key)]; id != 0 {
				steps[i].hints = append(steps[i].hints, id*int64(1|key>>63))
			}
		}
	}
	return slices.DeleteFunc(steps, func(step numberedStep) bool { return step.id == 0 })
}

// CitesAhead reports whether an LRAT hint is an id that no clause has had yet.
func (c Case) CitesAhead() bool {
	largest := int64(len(c.Formula))
	for _, step := range c.numbered() {
		if slices.ContainsFunc(step.hints, func(id int64) bool { return id > largest }) {
			return true
		}
		if !step.delete {
			largest = max(largest, step.id)
		}
	}
	return false
}

// Valid reports whether the proof refutes the formula: to the letter for DRAT,
// and for LRAT with the leniency that lratify documents.
func (c Case) Valid(format Format) bool {
	if format == DRAT {
		return spec.Refutation(c.Lists())
	}
	valid, _ := c.checkLRAT()
	return valid
}

// Exemplary reports whether every checker should accept the case: it is valid,
// plain and, in LRAT, has exactly the hints that it needs to have.
func (c Case) Exemplary(format Format) bool {
	if format == DRAT {
		return c.Plain() && c.Valid(DRAT)
	}
	valid, exact := c.checkLRAT()
	return valid && exact && c.Plain()
}

// An lratState is the reference for LRAT. It notes any leniency that it needs.
type lratState struct {
	live  map[int64]set
	exact bool
}

func (c Case) checkLRAT() (valid, exact bool) {
	s := lratState{live: map[int64]set{}, exact: true}
	formula, _ := c.Lists()
	for i, clause := range formula {
		if len(clause) == 0 {
			return true, false
		}
		s.live[int64(i)+1] = setOf(clause)
	}
	for _, step := range c.numbered() {
		_, isLive := s.live[step.id]
		s.exact = s.exact && isLive == step.delete
		switch {
		case step.delete:
			delete(s.live, step.id)
		case !s.holds(step):
			return false, false
		case len(step.clause) == 0:
			return true, s.exact
		default:
			s.live[step.id] = setOf(step.clause)
		}
	}
	return false, false
}

func (s *lratState) holds(step numberedStep) bool {
	groups := [][]int64{nil}
	for _, hint := range step.hints {
		if hint < 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], hint)
	}
	falsified, conflict, sound := s.follow(setOf(step.clause), groups[0])
	if groups = groups[1:]; conflict || !sound || len(step.clause) == 0 {
		s.exact = s.exact && len(groups) == 0
		return conflict
	}
	negatedPivot, cases := only(-step.clause[0]), 0
	for _, id := range slices.Sorted(maps.Keys(s.live)) {
		if s.live[id]&negatedPivot == 0 {
			continue
		}
		var hints []int64
		i := slices.IndexFunc(groups, func(group []int64) bool { return group[0] == -id })
		if i >= 0 {
			hints = groups[i][1:]
		}
		if _, conflict, _ := s.follow(falsified|s.live[id]&^negatedPivot, hints); !conflict {
			return false
		}
		s.exact, cases = s.exact && i == cases, cases+1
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
