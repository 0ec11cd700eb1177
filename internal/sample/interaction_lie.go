package sample

import (
	"slices"
	"strings"

	"github.com/lratify/lratify/spec"
)

// A Lie is a change to an honest interaction. It may happen to do no harm.
type Lie string

// NoLie marks an honest interaction.
const NoLie Lie = ""

// A lie changes a line that has one of the letters, and is in one of the files of the side.
type lie struct {
	name    Lie
	side    Side
	letters string
	tell    func(s *solver, at int, l *Line)
}

const anyLetter = "iqldwrmvufSU?"

var lies = []lie{
	{"an input that the user never gave", Both, "i", func(_ *solver, _ int, l *Line) { l.Side = Solver }},
	{"an input that the solver never took", Both, "q", func(s *solver, at int, _ *Line) { s.insertInput(at, User) }},
	{"an input that the answers ignore", Both, "qSU", func(s *solver, at int, _ *Line) { s.insertInput(at, Both) }},
	{"an input that the user gave later", Both, "i", func(s *solver, at int, l *Line) {
		l.Side = Solver
		s.insert(at+s.IntN(len(s.in.Lines)-at+1), Line{User, 'i', l.Step})
	}},
	{"an input that passes for a lemma", Both, "i", func(_ *solver, _ int, l *Line) { l.Side, l.Letter = Solver, 'l' }},
	{"an input that passes for a restored clause", Both, "i", func(_ *solver, _ int, l *Line) { l.Side, l.Letter = Solver, 'r' }},
	{"a clause that is cited while it is aside", Solver, "il", func(s *solver, at int, l *Line) {
		s.insert(at+1, Line{Solver, pick(s.generator, []byte("wd")), Step{Clause: l.Clause}})
	}},
	{"a clause that is restored after its deletion", Solver, "w", func(_ *solver, _ int, l *Line) { l.Letter = 'd' }},
	{"an id that is used twice", Solver, "il", func(s *solver, _ int, l *Line) { l.Key = 1 + Key(s.IntN(int(l.Key))) }},
	{"a literal less", Both, "iqlmvuf", func(s *solver, _ int, l *Line) { l.Literals = s.lessOne(l.Literals) }},
	{"a literal less in a conclusion", Both, "mu", func(s *solver, _ int, l *Line) { l.Literals = s.lessOne(l.Literals) }},
	{"a literal less for the solver", Both, "iq", func(s *solver, at int, l *Line) {
		user := Line{User, l.Letter, l.Step}
		l.Side, l.Literals = Solver, s.lessOne(l.Literals)
		s.insert(at, user)
	}},
	{"a literal more", Both, "iqlmvuf", func(s *solver, _ int, l *Line) { l.Literals = s.plusOne(l.Literals) }},
	{"a literal more in a query or a conclusion", Both, "qmvuf", func(s *solver, _ int, l *Line) { l.Literals = s.plusOne(l.Literals) }},
	{"a negated literal", Both, "qlmvuf", (*solver).negateOne},
	{"a negated literal in what the user was told", User, "vf", (*solver).negateOne},
	{"a false core", Both, "S", func(s *solver, at int, _ *Line) { s.falseCore(at) }},
	{"a false model", Both, "U", func(s *solver, at int, _ *Line) { s.falseModel(at) }},
	{"another status for the user", Both, "SU?", func(s *solver, at int, l *Line) {
		l.Side = Solver
		s.insert(at, Line{Side: User, Letter: pick(s.generator, []byte("SU?"))})
	}},
	{"a wrong hint", Solver, "lu", func(s *solver, _ int, l *Line) {
		at := s.IntN(len(l.Hints) + 1)
		l.Hints = slices.Concat(l.Hints[:at], []Key{1 + Key(s.IntN(int(s.keys)+1))}[:s.IntN(2)], l.Hints[min(at+s.IntN(2), len(l.Hints)):])
	}},
	{"a line less", Both, anyLetter, func(s *solver, at int, _ *Line) { s.in.Lines = slices.Delete(s.in.Lines, at, at+1) }},
	{"a line twice", Both, anyLetter, func(s *solver, at int, l *Line) { s.insert(at, *l) }},
	{"a line out of place", Both, anyLetter, func(s *solver, at int, l *Line) {
		moved := *l
		s.in.Lines = slices.Delete(s.in.Lines, at, at+1)
		s.insert(s.IntN(len(s.in.Lines)+1), moved)
	}},
	{"a file that is cut short", Both, anyLetter, func(s *solver, at int, _ *Line) {
		cut := pick(s.generator, []Side{User, Solver, Both})
		for i := range s.in.Lines[at:] {
			s.in.Lines[at+i].Side &^= cut
		}
	}},
}

// Lies lists them all.
func Lies() (names []Lie) {
	for _, l := range lies {
		names = append(names, l.name)
	}
	return names
}

// lie tells one, and now and then more. The interaction is named for the last.
func (s *solver) lie() {
	for s.in.Lie == NoLie || s.chance(6) {
		lie := pick(s.generator, lies)
		for _, at := range s.Perm(len(s.in.Lines)) {
			if l := &s.in.Lines[at]; l.Side&lie.side != 0 && strings.IndexByte(lie.letters, l.Letter) >= 0 {
				lie.tell(s, at, l)
				s.in.Lie = lie.name
				break
			}
		}
	}
}

func (s *solver) insert(at int, lines ...Line) { s.in.Lines = slices.Insert(s.in.Lines, at, lines...) }

// insertInput adds a short one, which may have a barred variable.
func (s *solver) insertInput(at int, side Side) {
	s.insert(at, Line{side, 'i', Step{Clause: s.create(s.randomClause(1+s.IntN(2), s.fresh))}})
}

func (s *solver) lessOne(literals spec.Clause) spec.Clause {
	return s.shuffled(literals)[min(1, len(literals)):]
}

func (s *solver) plusOne(literals spec.Clause) spec.Clause {
	return append(slices.Clone(literals), s.literal(s.fresh))
}

func (s *solver) negateOne(_ int, l *Line) {
	if l.Literals = slices.Clone(l.Literals); len(l.Literals) > 0 {
		l.Literals[s.IntN(len(l.Literals))] *= -1
	}
}

// answerWith puts another answer in place of the one whose status is at an index.
func (s *solver) answerWith(at int, status byte, conclusion Line) {
	end := at + 1
	for end < len(s.in.Lines) && strings.IndexByte("mvuf", s.in.Lines[end].Letter) >= 0 {
		end++
	}
	s.in.Lines = slices.Replace(s.in.Lines, at, end, Line{Side: Both, Letter: status}, conclusion)
}

// lastQuery returns the line of the last one before an index.
func (s *solver) lastQuery(at int) *Line {
	for i, l := range slices.Backward(s.in.Lines[:at]) {
		if l.Letter == 'q' {
			return &s.in.Lines[i]
		}
	}
	return new(Line)
}

// falseCore calls a satisfiable query unsatisfiable. Its hints are good, but for resting on a lemma that is not implied:
// one that the generator has found to be redundant, or else a unit on a new variable, which is RAT for want of any candidate.
func (s *solver) falseCore(at int) {
	query := s.lastQuery(at)
	lemma := Line{Solver, 'l', Step{Clause: s.create(spec.Clause{pick(s.generator, spec.Clause{MaxVariable, s.literal(s.variables)})})}}
	earlier := slices.IndexFunc(s.in.Lines[:at], func(l Line) bool { return l.Letter == 'l' && len(l.Literals) > 0 && only(l.Literals[0])&s.barred != 0 })
	if earlier >= 0 {
		lemma = s.in.Lines[earlier]
	}
	core := setOf(lemma.Literals).negated().literals()
	query.Literals = slices.Concat(query.Literals, core)
	s.answerWith(at, Unsatisfiable, Line{Both, 'u', Step{Clause: Clause{Literals: core}, Hints: []Key{lemma.Key}}})
	if earlier < 0 && !s.chance(4) {
		s.insert(at, lemma)
	}
}

// falseModel calls an unsatisfiable query satisfiable, by a model that overlooks as few of the inputs as it takes.
func (s *solver) falseModel(at int) {
	assumed := setOf(s.lastQuery(at).Literals).negated()
	var inputs Inputs
	model := assumed
	for _, i := range s.Perm(at) {
		if l := s.in.Lines[i]; l.Letter == 'i' {
			inputs.Add(l.Literals)
			if solution, ok := inputs.solve(assumed); ok {
				model = solution
			} else {
				inputs.live = inputs.live[:len(inputs.live)-1]
			}
		}
	}
	s.answerWith(at, Satisfiable, Line{Both, 'm', Step{Clause: Clause{Literals: model.negated().literals()}}})
}
