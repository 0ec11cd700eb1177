package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/format"
)

// An entry is a live clause.
type entry struct {
	Clause
	lits []format.Lit
	age  int64
}

// liveClauses gives each live clause its name.
type liveClauses struct {
	variables *format.Variables
	copies    map[string][]entry // by keyOf, the oldest first
	size      int
	long      int // how many of them are too long for the layers
	added     int64
}

func keyOf(clause []format.Lit) string { return fmt.Sprint(distinct(clause)) }

func (l *liveClauses) add(name string, key int64, clause []format.Lit) {
	l.size, l.added = l.size+1, l.added+1
	if isLong(clause) {
		l.long++
	}
	k := keyOf(clause)
	l.copies[k] = append(l.copies[k], entry{Clause{Name: name, Literals: l.variables.Export(clause), key: key}, slices.Clone(clause), l.added})
}

func (l *liveClauses) has(clause []format.Lit) bool { return len(l.copies[keyOf(clause)]) > 0 }

// find names a clause. One that is not live is a unit which the engine has inferred.
func (l *liveClauses) find(clause []format.Lit) entry {
	if copies := l.copies[keyOf(clause)]; len(copies) > 0 {
		return copies[0]
	}
	return entry{Clause: Clause{Name: "the unit found earlier", Literals: l.variables.Export(clause)}, lits: clause}
}

// remove takes a clause that is live.
func (l *liveClauses) remove(clause []format.Lit) {
	k := keyOf(clause)
	if isLong(l.copies[k][0].lits) {
		l.long--
	}
	if l.copies[k] = l.copies[k][1:]; len(l.copies[k]) == 0 {
		delete(l.copies, k)
	}
	l.size--
}

// all returns the clauses, the oldest first.
func (l *liveClauses) all() []entry {
	l.copies = maps.Collect(maps.All(l.copies)) // a map that was once large stays slow to go through
	entries := slices.Concat(slices.Collect(maps.Values(l.copies))...)
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.age, b.age) })
	return entries
}

func (l *liveClauses) asFormula() format.Formula {
	entries, largest := l.all(), format.Lit(0)
	for _, e := range entries {
		largest = max(largest, slices.Max(e.lits))
	}
	return format.Formula{Variables: int(largest >> 1), Size: len(entries), Clauses: func(yield func([]format.Lit) bool) {
		for _, e := range entries {
			if !yield(e.lits) {
				return
			}
		}
	}}
}
