package cdcl

import (
	"cmp"
	"math"
	"slices"
)

// A ref is where a clause starts in the arena.
type ref int32

const (
	noRef       ref = -1
	unexplained ref = -2 // the reason for a literal that a theory has implied, until it is asked for
)

// The words of a clause, before its literals.
const (
	sizeWord = iota
	glueWord // 0 for a clause that was added; else its decision levels when last counted
	useWord  // how many more reductions it survives, or -1 if the next drops it
	idWord   // and the next
	header   = idWord + 2
)

// Learnt clauses up to keptGlue stay for good, and those up to usefulGlue last longer.
const keptGlue, usefulGlue = 2, 6

type watch struct {
	blocker lit
	clause  ref // inverted for a binary clause, which the blocker then completes
}

// A store holds the clauses. The first two literals of each are watched.
type store struct {
	arena   []lit
	watches [][]watch // by literal
}

func (s *store) allocate(clause []lit, id int64, glue int) ref {
	at := len(s.arena)
	if at+header+len(clause) > math.MaxInt32 {
		panic("cdcl: too many literals")
	}
	s.arena = append(append(s.arena, lit(len(clause)), lit(glue), 1, lit(id>>32), lit(id)), clause...)
	return ref(at)
}

func (s *store) literals(c ref) []lit { return s.arena[c+header:][:s.arena[c+sizeWord]] }

func (s *store) id(c ref) int64 {
	return int64(s.arena[c+idWord])<<32 | int64(uint32(s.arena[c+idWord+1]))
}

func (s *store) next(c ref) ref { return c + header + ref(s.arena[c+sizeWord]) }

func (s *store) watch(c ref) {
	clause := s.literals(c)
	if len(clause) == 2 {
		c = ^c
	}
	s.watches[clause[0]] = append(s.watches[clause[0]], watch{clause[1], c})
	s.watches[clause[1]] = append(s.watches[clause[1]], watch{clause[0], c})
}

// propagate returns a clause that is false, or noRef.
func (s *Solver) propagate() ref {
	for s.propagated < len(s.trail) {
		s.propagated++
		s.Propagations++
		if conflict := s.visit(s.trail[s.propagated-1].Not()); conflict != noRef {
			return conflict
		}
	}
	return noRef
}

func (s *Solver) visit(falsified lit) ref {
	watches, values, kept := s.watches[falsified], s.values, 0
	for i, w := range watches {
		watches[kept] = w
		if kept++; values[w.blocker] > 0 {
			continue
		}
		other, c := w.blocker, ^w.clause
		if w.clause >= 0 {
			c = w.clause
			clause := s.literals(c)
			other = clause[0] ^ clause[1] ^ falsified
			if watches[kept-1].blocker = other; values[other] > 0 {
				continue
			}
			k := 2
			for k < len(clause) && values[clause[k]] < 0 {
				k++
			}
			if k < len(clause) {
				clause[0], clause[1], clause[k] = other, clause[k], falsified
				s.watches[clause[1]] = append(s.watches[clause[1]], watch{other, c})
				kept--
				continue
			}
		}
		if values[other] < 0 {
			s.watches[falsified] = append(watches[:kept], watches[i+1:]...)
			return c
		}
		s.assign(other, c)
	}
	s.watches[falsified] = watches[:kept]
	return noRef
}

// reduce goes back to level 0, and drops the satisfied clauses and the worse
// three quarters of the learnt ones that have not been used of late.
func (s *Solver) reduce() {
	s.backtrack(0)
	var idle []ref
	for c := ref(0); int(c) < len(s.arena); c = s.next(c) {
		if s.arena[c+useWord] > 0 {
			s.arena[c+useWord]--
		} else if s.arena[c+useWord] == 0 && s.arena[c+glueWord] > keptGlue {
			idle = append(idle, c)
		}
	}
	slices.SortFunc(idle, func(a, b ref) int {
		return cmp.Or(cmp.Compare(s.arena[b+glueWord], s.arena[a+glueWord]), cmp.Compare(s.arena[b+sizeWord], s.arena[a+sizeWord]))
	})
	for _, c := range idle[:len(idle)*3/4] {
		s.arena[c+useWord] = -1
	}
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	end := ref(0)
	for c, next := ref(0), ref(0); int(c) < len(s.arena); c = next {
		next = s.next(c)
		clause := s.literals(c)
		if s.arena[c+useWord] >= 0 && !slices.ContainsFunc(clause, func(l lit) bool { return s.values[l] > 0 }) {
			copy(s.arena[end:], s.arena[c:next])
			s.watch(end)
			end += next - c
		} else if s.Proof != nil && len(clause) > 1 { // a unit stays in the proof, for its fact
			s.Proof.delete(s.id(c), clause)
		}
	}
	s.arena = s.arena[:end]
}
