package smt_test

// This file makes random scripts. It shares no code with the reader, and works on text alone.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

var logics = []string{"QF_UF", "QF_LRA", "QF_LIA", "QF_IDL", "QF_RDL", "QF_UFLRA", "QF_UFLIA", "QF_BV"}

// A script is a random one, with what is in force at each of its queries.
type script struct {
	seed     int
	logic    string
	width    int // of the bit-vector variables
	commands []string
	queries  []query
}

func (s *script) String() string {
	return fmt.Sprintf("; seed %d\n%s", s.seed, lines(s.commands...))
}

// A query is a check-sat, with all that is needed to ask it alone.
type query struct {
	command      int // its place among the script's
	declarations []string
	definitions  []string
	assertions   []assertion // the assumptions are among them, with no names
	probes       []string    // terms for get-value
}

type assertion struct{ name, formula string }

func (q *query) asserts() (commands []string) {
	for _, a := range q.assertions {
		commands = append(commands, list("assert", a.formula))
	}
	return commands
}

// alone returns a script of just this query.
func (q *query) alone(logic string) string {
	return lines(slices.Concat([]string{list("set-logic", logic)}, q.declarations, q.definitions, q.asserts(), []string{"(check-sat)"})...)
}

func list(items ...string) string  { return "(" + strings.Join(items, " ") + ")" }
func lines(items ...string) string { return strings.Join(items, "\n") + "\n" }
func bitVector(width int) string   { return fmt.Sprintf("(_ BitVec %d)", width) }

// A function is any name that a term may use. A variable has no domain.
type function struct {
	name   string
	domain []string
	sort   string
}

// inForce is what a pop restores.
type inForce struct {
	query
	functions []function
	atoms     []string // to be used again, without which few scripts would be unsatisfiable
}

type generator struct {
	*rand.Rand
	script
	inForce
	sort         string // the theory's
	sorts        []string
	isDifference bool
	hasFunctions bool
	huge         bool // some numerals do not fit in 64 bits
	binders      int  // how many lets and definitions enclose the term that is being made
	inAtom       bool // an atom inside another has only leaves, or there would be no end
	names        int
}

// generate returns the script of a seed. Successive seeds take the logics in turn.
func generate(seed int) *script {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), script: script{seed: seed, logic: logics[seed%len(logics)]}}
	g.isDifference, g.hasFunctions, g.huge = strings.HasSuffix(g.logic, "DL"), strings.Contains(g.logic, "UF"), g.oneIn(6)
	g.commands = []string{list("set-logic", g.logic)}
	g.declareAll()
	for range g.IntN(3) {
		g.define()
	}
	if g.oneIn(4) {
		g.interact()
	} else {
		g.assert(2 + g.IntN(7))
		g.ask()
	}
	return &g.script
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (g *generator) word(choices string) string { return pick(g.Rand, strings.Fields(choices)...) }

func (g *generator) fresh(prefix string) string {
	if g.names++; g.oneIn(12) {
		return fmt.Sprintf("|%s;%d|", prefix, g.names) // needs its bars
	}
	return fmt.Sprint(prefix, "_", g.names)
}

// with appends to a copy, as queries and saved levels share their slices.
func with[T any](items []T, item T) []T { return append(slices.Clip(items), item) }

func (g *generator) declareAll() {
	switch g.logic {
	case "QF_UF":
		g.sort = "U"
	case "QF_BV":
		g.width = pick(g.Rand, 1, 2, 3, 3, 4, 4, 5, 8)
		g.sort = bitVector(g.width)
	case "QF_LRA", "QF_RDL", "QF_UFLRA":
		g.sort = "Real"
	default:
		g.sort = "Int"
	}
	g.sorts = []string{"Bool", g.sort, g.sort, g.sort}
	if g.sort == "U" || g.hasFunctions && g.oneIn(3) {
		g.sorts = append(g.sorts, "U")
		g.addDeclaration("(declare-sort U 0)")
		g.declare("u", nil, "U")
	}
	for range 1 + g.IntN(2) {
		g.declare("p", nil, "Bool")
	}
	for range 2 + g.IntN(3) {
		g.declare("x", nil, g.sort)
	}
	if g.hasFunctions {
		g.declare("f", []string{g.sort}, g.sort)
		for range g.IntN(3) {
			g.declare("g", g.domain(1), pick(g.Rand, g.sorts...))
		}
	}
}

func (g *generator) domain(fewest int) (sorts []string) {
	for range fewest + g.IntN(3-fewest) {
		sorts = append(sorts, pick(g.Rand, g.sorts...))
	}
	return sorts
}

func (g *generator) addDeclaration(command string) {
	g.commands, g.declarations = append(g.commands, command), with(g.declarations, command)
}

func (g *generator) declare(prefix string, domain []string, sort string) {
	f := function{g.fresh(prefix), domain, sort}
	if g.functions = with(g.functions, f); domain == nil && g.oneIn(2) {
		g.addDeclaration(list("declare-const", f.name, sort))
	} else {
		g.addDeclaration(list("declare-fun", f.name, list(domain...), sort))
	}
}

// bind makes a term in which there are more variables. Some of them hide others of the same name.
func (g *generator) bind(sorts []string, body func() string) (names []string, _ string) {
	outer := g.functions
	for _, sort := range sorts {
		name := g.fresh("v")
		if old := g.find(sort, false); old != nil && g.oneIn(3) && !slices.Contains(names, old.name) {
			name = old.name
		}
		names, g.functions = append(names, name), with(g.functions, function{name: name, sort: sort})
	}
	g.binders++
	defer func() { g.functions, g.binders = outer, g.binders-1 }()
	return names, body()
}

func pairs(names, values []string) string {
	items := make([]string, len(names))
	for i := range items {
		items[i] = list(names[i], values[i])
	}
	return list(items...)
}

func (g *generator) define() {
	f := function{g.fresh("d"), g.domain(0), pick(g.Rand, g.sorts...)}
	names, body := g.bind(f.domain, func() string { return g.term(f.sort, 2) })
	command := list("define-fun", f.name, pairs(names, f.domain), f.sort, body)
	g.commands, g.definitions, g.functions = append(g.commands, command), with(g.definitions, command), with(g.functions, f)
}

func (g *generator) assert(count int) {
	for range count {
		a := assertion{formula: g.term("Bool", g.IntN(3))}
		text := a.formula
		if g.oneIn(2) {
			a.name = g.fresh("a")
			text = list("!", a.formula, ":named", a.name)
		}
		g.commands, g.assertions = append(g.commands, list("assert", text)), with(g.assertions, a)
	}
}

func (g *generator) ask() {
	q, command := g.query, "(check-sat)"
	if g.oneIn(4) {
		assumptions := make([]string, g.IntN(3))
		for i := range assumptions {
			if assumptions[i] = g.find("Bool", false).name; g.oneIn(2) {
				assumptions[i] = list("not", assumptions[i])
			}
			q.assertions = with(q.assertions, assertion{formula: assumptions[i]})
		}
		command = list("check-sat-assuming", list(assumptions...))
	}
	q.command, q.probes = len(g.commands), []string{g.term("Bool", 1), g.term(g.sort, 2)}
	g.commands, g.queries = append(g.commands, command), append(g.queries, q)
}

// interact asks several queries, between pushes and pops.
func (g *generator) interact() {
	var levels []inForce
	g.assert(g.IntN(3))
	for range 2 + g.IntN(3) {
		if count := g.IntN(len(levels) + 1); count > 0 {
			g.inForce, levels = levels[len(levels)-count], levels[:len(levels)-count]
			g.commands = append(g.commands, fmt.Sprintf("(pop %d)", count))
		}
		if count := g.IntN(3); count > 0 {
			levels = append(levels, slices.Repeat([]inForce{g.inForce}, count)...)
			g.commands = append(g.commands, fmt.Sprintf("(push %d)", count))
		}
		if g.oneIn(3) {
			g.declare("y", nil, g.sort)
		}
		if g.oneIn(4) {
			g.define()
		}
		g.assert(1 + g.IntN(3))
		g.ask()
	}
}

// find returns a function of a sort that takes arguments, or one that takes none. It returns nil if there is no such function.
func (g *generator) find(sort string, takesArguments bool) *function {
	found := slices.DeleteFunc(slices.Clone(g.functions), func(f function) bool { return f.sort != sort || (f.domain != nil) != takesArguments })
	if len(found) == 0 {
		return nil
	}
	return &found[g.IntN(len(found))]
}

// apply applies an operator to so many terms of one sort.
func (g *generator) apply(operator string, count int, sort string, depth int) string {
	items := []string{operator}
	for range count {
		items = append(items, g.term(sort, depth))
	}
	return list(items...)
}

// several is mostly 2.
func (g *generator) several() int { return pick(g.Rand, 2, 2, 2, 3) }

func (g *generator) terms(sorts []string, depth int) (terms []string) {
	for _, sort := range sorts {
		terms = append(terms, g.term(sort, depth))
	}
	return terms
}

func (g *generator) term(sort string, depth int) string {
	if depth > 0 {
		switch f := g.find(sort, true); {
		case f != nil && (g.oneIn(3) || sort == "U" && g.oneIn(2)):
			return list(append([]string{f.name}, g.terms(f.domain, g.IntN(depth))...)...)
		case g.oneIn(10):
			return list("ite", g.term("Bool", depth-1), g.term(sort, depth-1), g.term(sort, depth-1))
		case g.oneIn(12):
			sorts := g.domain(1)
			values := g.terms(sorts, depth-1)
			names, body := g.bind(sorts, func() string { return g.term(sort, depth-1) })
			return list("let", pairs(names, values), body)
		}
	}
	switch sort {
	case "Bool":
		return g.formula(depth)
	case "U":
		return g.find(sort, false).name
	case "Int", "Real":
		return g.number(depth)
	}
	var width int
	fmt.Sscanf(sort, "(_ BitVec %d)", &width)
	return g.bits(width, depth)
}

func (g *generator) formula(depth int) string {
	switch {
	case depth > 0:
		return g.apply(g.word("and and and or or => xor = distinct"), g.several(), "Bool", depth-1)
	case g.oneIn(4):
		return list("not", g.formula(0))
	case g.oneIn(60):
		return g.word("true false")
	case g.oneIn(8):
		return g.find("Bool", false).name
	case len(g.atoms) > 0 && g.oneIn(6):
		return pick(g.Rand, g.atoms...)
	}
	atom := g.atom()
	if g.binders == 0 {
		g.atoms = with(g.atoms, atom)
	}
	return atom
}

const (
	comparisons    = "< <= > >= = distinct"
	bitComparisons = "= = = distinct bvult bvule bvugt bvuge bvslt bvsle bvsgt bvsge"
	bitOverflows   = "bvuaddo bvsaddo bvusubo bvssubo bvumulo bvsmulo bvsdivo"
)

func (g *generator) atom() string {
	depth := 0
	if !g.inAtom {
		depth, g.inAtom = g.IntN(3), true
		defer func() { g.inAtom = false }()
	}
	switch {
	case g.sort == "U" || slices.Contains(g.sorts, "U") && g.oneIn(5):
		return g.apply(g.word("= = distinct"), g.several(), "U", depth)
	case g.width > 0 && g.oneIn(40):
		return g.apply("bvnego", 1, g.sort, depth)
	case g.width > 0 && g.oneIn(8):
		return g.apply(g.word(bitOverflows), 2, g.sort, depth)
	case g.width > 0:
		return g.apply(g.word(bitComparisons), 2, g.sort, depth)
	case g.isDifference && g.oneIn(4):
		return g.apply(g.word(comparisons), 2, g.sort, 0)
	case g.isDifference:
		return list(g.word(comparisons), g.apply("-", 2, g.sort, 0), g.constant(0, true))
	}
	return g.apply(g.word(comparisons), g.several(), g.sort, depth)
}

// constant returns a number, which is not 0 if least is 1. If bare is set, a real may be written as a numeral.
func (g *generator) constant(least int, bare bool) string {
	text := fmt.Sprint(least + g.IntN(5))
	if g.huge && g.oneIn(3) {
		text = g.word("2147483648 4294967295 9223372036854775807 9223372036854775808 18446744073709551617 100000000000000000000000000000000000003")
	}
	switch {
	case g.sort == "Int" || bare && g.oneIn(2):
	case g.oneIn(4):
		text = list("/", text, g.word("2 3 7"))
	default:
		text += g.word(".0 .0 .5 .25")
	}
	if g.oneIn(3) {
		return list("-", text)
	}
	return text
}

func (g *generator) number(depth int) string {
	if g.isDifference || depth == 0 && !g.oneIn(4) {
		return g.find(g.sort, false).name
	}
	if depth == 0 {
		return g.constant(0, false)
	}
	x := g.term(g.sort, depth-1)
	switch operator := g.word("+ + + - - * * negate divide abs"); {
	case operator == "*" && g.oneIn(4):
		return list("*", x, g.constant(0, true))
	case operator == "*":
		return list("*", g.constant(0, true), x)
	case operator == "divide" && g.sort == "Real":
		return list("/", x, g.constant(1, true))
	case operator == "divide":
		return list(g.word("div mod"), x, g.constant(1, true))
	case operator == "abs" && g.sort == "Int":
		return list("abs", x)
	case operator == "+" || operator == "-":
		return g.apply(operator+" "+x, g.several()-1, g.sort, depth-1)
	}
	return list("-", x)
}

func (g *generator) bits(width, depth int) string {
	sort, part := bitVector(width), 1+g.IntN(width)
	indexed := func(operator string, of int, indices ...any) string {
		return g.apply(list("_", operator, fmt.Sprint(indices...)), 1, bitVector(of), max(0, depth-1))
	}
	switch {
	case depth == 0 && g.oneIn(4):
		value := g.IntN(1 << width)
		if width%4 == 0 && g.oneIn(2) {
			return fmt.Sprintf("#x%0*x", width/4, value)
		}
		return pick(g.Rand, fmt.Sprintf("#b%0*b", width, value), fmt.Sprintf("(_ bv%d %d)", value, width))
	case depth == 0 && width == g.width:
		return g.find(sort, false).name
	case depth == 0 && width > g.width:
		return indexed(g.word("zero_extend sign_extend"), g.width, width-g.width)
	case depth == 0 || g.oneIn(12):
		from := max(width, g.width) + depth
		low := g.IntN(from - width + 1)
		return indexed("extract", from, low+width-1, low)
	case g.oneIn(12):
		return indexed(g.word("zero_extend sign_extend"), part, width-part)
	case g.oneIn(12):
		return indexed(g.word("rotate_left rotate_right"), width, g.IntN(2*width))
	case width%part == 0 && g.oneIn(8):
		return indexed("repeat", part, width/part)
	case part < width && g.oneIn(8):
		return list("concat", g.term(bitVector(part), depth-1), g.term(bitVector(width-part), depth-1))
	case width == 1 && g.oneIn(4):
		return g.apply("bvcomp", 2, g.sort, depth-1)
	case g.oneIn(8):
		return g.apply(g.word("bvnot bvneg"), 1, sort, depth-1)
	case g.oneIn(3):
		return g.apply(g.word("bvand bvor bvxor bvadd bvmul"), g.several(), sort, depth-1)
	}
	return g.apply(g.word("bvsub bvnand bvnor bvxnor bvudiv bvurem bvsdiv bvsrem bvsmod bvshl bvlshr bvashr"), 2, sort, depth-1)
}
