package explain

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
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
	copies    map[setID][]entry // the oldest first
	size      int
	long      int // how many of them are too long for the layers
	added     int64

	sets  [][]format.Lit // by setID
	index *index.Index   // of sets

	// occurrences has, by literal, the sets that hold it. Some may be there twice, or be live no longer.
	// It is nil until candidates is called.
	occurrences map[format.Lit][]setID
}

// A setID is the same for clauses that have the same set of literals.
type setID format.Slot

func newLiveClauses(variables *format.Variables) *liveClauses {
	l := &liveClauses{variables: variables, copies: map[setID][]entry{}}
	l.index = index.New(0, func(id format.Slot) []format.Lit { return l.sets[id] })
	return l
}

func (l *liveClauses) setOf(clause []format.Lit) setID {
	id := l.index.Find(clause)
	if id == format.NoSlot {
		set, hash := l.index.Normalize(clause)
		id, l.sets = format.Slot(len(l.sets)), append(l.sets, slices.Clone(set))
		l.index.Add(id, hash)
	}
	return setID(id)
}

func (l *liveClauses) add(name string, key int64, clause []format.Lit) {
	l.size, l.added = l.size+1, l.added+1
	if isLong(clause) {
		l.long++
	}
	k := l.setOf(clause)
	l.copies[k] = append(l.copies[k], entry{Clause{Name: name, Literals: l.variables.Export(clause), key: key}, slices.Clone(clause), l.added})
	if l.occurrences != nil {
		l.list(k)
	}
}

func (l *liveClauses) list(k setID) {
	for _, member := range l.sets[k] {
		l.occurrences[member] = append(l.occurrences[member], k)
	}
}

// candidates returns a copy of each clause that has a literal which the witness endangers, the oldest first.
func (l *liveClauses) candidates(witness format.Witness) (entries []entry) {
	if l.occurrences == nil {
		l.occurrences = map[format.Lit][]setID{}
		for k := range l.copies {
			l.list(k)
		}
	}
	for member := range witness.Endangered {
		l.occurrences[member] = slices.DeleteFunc(format.Set(l.occurrences[member]), func(k setID) bool { return len(l.copies[k]) == 0 })
		for _, k := range l.occurrences[member] {
			entries = append(entries, l.copies[k][0])
		}
	}
	slices.SortFunc(entries, byAge)
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.age == b.age })
}

func byAge(a, b entry) int { return cmp.Compare(a.age, b.age) }

func (l *liveClauses) copiesOf(clause []format.Lit) []entry {
	return l.copies[setID(l.index.Find(clause))]
}

func (l *liveClauses) has(clause []format.Lit) bool { return len(l.copiesOf(clause)) > 0 }

// find names a clause. One that is not live is a unit which the engine has inferred.
func (l *liveClauses) find(clause []format.Lit) entry {
	if copies := l.copiesOf(clause); len(copies) > 0 {
		return copies[0]
	}
	return entry{Clause: Clause{Name: "the unit found earlier", Literals: l.variables.Export(clause)}, lits: clause}
}

// remove takes a clause that is live.
func (l *liveClauses) remove(clause []format.Lit) {
	k := l.setOf(clause)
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
	slices.SortFunc(entries, byAge)
	return entries
}

func (l *liveClauses) asFormula() format.Formula {
	var clauses [][]format.Lit
	for _, e := range l.all() {
		clauses = append(clauses, e.lits)
	}
	return format.FormulaOf(clauses...)
}
