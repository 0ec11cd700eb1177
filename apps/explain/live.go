package explain

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/table"
)

// An entry is a live clause.
type entry struct {
	Clause
	clause
	age int64
}

// A clause comes with its set of literals, so that it is hashed once, however often it is cited.
type clause struct {
	lits []format.Lit
	set  setID
}

// liveClauses gives each live clause its name.
type liveClauses struct {
	variables *format.Variables
	copies    [][]*entry // by setID, the oldest first
	listed    []setID    // those that have copies; some may be there twice, or have none any more
	size      int
	literals  int // in all of them
	long      int // how many of them are too long for the layers
	added     int64

	sets  [][]format.Lit // by setID
	index *index.Index   // of sets
	seen  []bool         // by setID; all false outside distinct

	// occurrences has, by literal, the sets that hold it. Some may be there twice, or be live no longer.
	// It is nil until candidates is called.
	occurrences map[format.Lit][]setID
}

// A setID is the same for clauses that have the same set of literals.
type setID format.Slot

func newLiveClauses(variables *format.Variables) *liveClauses {
	l := &liveClauses{variables: variables}
	l.index = index.New(0, func(id format.Slot) []format.Lit { return l.sets[id] })
	return l
}

func (l *liveClauses) setOf(lits []format.Lit) setID {
	id := l.index.Find(lits)
	if id == format.NoSlot {
		set, hash := l.index.Normalize(lits)
		id, l.sets = format.Slot(len(l.sets)), append(l.sets, slices.Clone(set))
		l.index.Add(id, hash)
		table.Extend(&l.copies, len(l.sets))
	}
	return setID(id)
}

// clauseOf copies the literals.
func (l *liveClauses) clauseOf(lits []format.Lit) clause {
	if len(lits) == 0 {
		return clause{}
	}
	return clause{slices.Clone(lits), l.setOf(lits)}
}

func (l *liveClauses) add(name string, key int64, c clause) {
	l.size, l.literals, l.added = l.size+1, l.literals+len(c.lits), l.added+1
	if isLong(c.lits) {
		l.long++
	}
	k := c.set
	l.copies[k] = append(l.copies[k], &entry{Clause{Name: name, Literals: l.variables.Export(c.lits), key: key}, c, l.added})
	l.listed = append(l.listed, k)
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
func (l *liveClauses) candidates(witness format.Witness) (entries []*entry) {
	if l.occurrences == nil {
		l.occurrences = map[format.Lit][]setID{}
		for _, k := range l.stillLive(l.listed) {
			l.list(k)
		}
	}
	for member := range witness.Endangered {
		l.occurrences[member] = l.stillLive(l.occurrences[member])
		for _, k := range l.occurrences[member] {
			entries = append(entries, l.copies[k][0])
		}
	}
	slices.SortFunc(entries, byAge)
	return slices.Compact(entries)
}

func (l *liveClauses) stillLive(sets []setID) []setID {
	return slices.DeleteFunc(format.Set(sets), func(k setID) bool { return len(l.copies[k]) == 0 })
}

func byAge(a, b *entry) int { return cmp.Compare(a.age, b.age) }

func (l *liveClauses) has(lits []format.Lit) bool {
	id := l.index.Find(lits)
	return id != format.NoSlot && len(l.copies[id]) > 0
}

// entryOf names a clause. One that is not live is a unit which the engine has inferred.
func (l *liveClauses) entryOf(c clause) *entry {
	if copies := l.copies[c.set]; len(copies) > 0 {
		return copies[0]
	}
	return &entry{Clause: Clause{Name: "the unit found earlier", Literals: l.variables.Export(c.lits)}, clause: c}
}

// find is entryOf for bare literals.
func (l *liveClauses) find(lits []format.Lit) *entry { return l.entryOf(clause{lits, l.setOf(lits)}) }

// remove takes a clause that is live.
func (l *liveClauses) remove(lits []format.Lit) {
	k := l.setOf(lits)
	if l.literals -= len(l.copies[k][0].lits); isLong(l.copies[k][0].lits) {
		l.long--
	}
	if l.copies[k] = l.copies[k][1:]; len(l.copies[k]) == 0 {
		l.copies[k] = nil // or it would keep the entry from being collected
	}
	l.size--
}

// all returns the clauses, the oldest first.
func (l *liveClauses) all() (entries []*entry) {
	l.listed = l.stillLive(l.listed)
	for _, k := range l.listed {
		entries = append(entries, l.copies[k]...)
	}
	slices.SortFunc(entries, byAge)
	return entries
}

// distinct returns the entries of some clauses, with each set of literals just once.
func (l *liveClauses) distinct(clauses []clause) []*entry {
	table.Extend(&l.seen, len(l.sets))
	entries := make([]*entry, 0, len(clauses))
	for _, c := range clauses {
		if !l.seen[c.set] {
			l.seen[c.set], entries = true, append(entries, l.entryOf(c))
		}
	}
	for _, c := range clauses {
		l.seen[c.set] = false
	}
	return entries
}
