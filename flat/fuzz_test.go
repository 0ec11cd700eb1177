package flat_test

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
)

// The reference is a regular expression, so that it shares no mistake with the
// tokenizer's states. It takes text that ends in a line break.
const (
	space   = `[ \t-\r]`
	blank   = `[ \t\v\f]`
	comment = `c[^\r\n]*\r*\n`
	layout  = space + `|` + comment
	count   = `(0*\d{1,18})`
	header  = `p` + space + `+cnf` + blank + `+` + count + blank + `+` + count
	body    = `((?:` + layout + `|(?:0+|-?0*[1-9]\d{0,17})` + space + `)*)`
)

var (
	grammar = regexp.MustCompile(`^(?:` + layout + `)*` + header +
		`(?:(?:` + blank + `*[\r\n]|` + blank + `+` + comment + `)` + body + `|` + blank + `+)(?s:%.*)?$`)
	comments = regexp.MustCompile(comment)
	digits   = regexp.MustCompile(`\d+`)
)

type formula struct {
	variables, count int // as the header says
	clauses          [][]int32
}

func (f formula) equal(g formula) bool {
	return f.variables == g.variables && f.count == g.count && slices.EqualFunc(f.clauses, g.clauses, slices.Equal)
}

func reference(text string, lenient bool) (f formula, ok bool) {
	parts := grammar.FindStringSubmatch(text + "\n")
	if parts == nil {
		return f, false
	}
	f.variables, _ = strconv.Atoi(parts[1])
	f.count, _ = strconv.Atoi(parts[2])
	var clause []int32
	largest := 0
	for word := range strings.FieldsSeq(comments.ReplaceAllString(parts[3], " ")) {
		if l, _ := strconv.Atoi(word); l != 0 {
			clause, largest = append(clause, int32(l)), max(largest, l, -l)
		} else {
			f.clauses, clause = append(f.clauses, clause), nil
		}
	}
	agrees := largest <= f.variables && len(f.clauses) == f.count
	return f, clause == nil && largest <= flat.MaxVariable && (lenient || agrees)
}

// A reading is all that a Checker tells of a file.
type reading struct {
	formula
	fault flat.Fault
	line  int
}

// feed cuts the text into chunks of the given sizes, and one for the rest.
func feed(text, sizes []byte, lenient bool) reading {
	c := new(flat.Checker)
	if lenient {
		c.IgnoreCounts()
	}
	for _, size := range sizes {
		n := min(int(size), len(text))
		c.Feed(text[:n])
		text = text[n:]
	}
	c.Feed(text)
	r := reading{fault: c.End(), line: c.Line()}
	r.variables, r.count = c.Header()
	for slot := range flat.Slot(c.Slots()) {
		var clause []flat.Lit
		for i := range c.Size(slot) {
			clause = append(clause, c.Literal(slot, i))
		}
		r.clauses = append(r.clauses, format.Numbers(nil, clause))
	}
	return r
}

// costly reports whether the text may name a variable that takes much memory.
func costly(text string) bool {
	return slices.ContainsFunc(digits.FindAllString(text, -1), func(word string) bool {
		n, _ := strconv.Atoi(word)
		return 1<<16 < n && n <= flat.MaxVariable
	})
}

// agreed returns the checker's reading of the text, which must be the reference's.
func agreed(t *testing.T, text string, lenient bool) reading {
	t.Helper()
	got := feed([]byte(text), nil, lenient)
	want, ok := reference(text, lenient)
	if ok != (got.fault == flat.NoFault) || ok && !got.equal(want) {
		t.Fatalf("%q: got %+v, but the reference has %+v, well formed %v", text, got, want, ok)
	}
	return got
}

// The file passes through every state of the tokenizer, so each state meets each byte.
func TestEveryByteAtEveryPlace(t *testing.T) {
	const file = "c a\r\np cnf 12 2\n1 -12 0\nc b\n2 0\n%\n0"
	for place := range len(file) {
		for b := range 256 {
			start := file[:place] + string([]byte{byte(b)})
			for _, text := range []string{start, start + file[place:], start + file[place+1:]} {
				agreed(t, text, false)
				agreed(t, text, true)
			}
		}
		for end := place; end <= len(file); end++ {
			agreed(t, file[:place]+file[end:], true)
		}
	}
}

func FuzzDIMACS(f *testing.F) {
	for _, text := range []string{
		"p cnf 9 3\n1 -9 0\n0\n-2 -2 2 0\n",
		"c café\r\r\n p\tcnf 010 2 c 0\r\n1 c 0\n-010\v00\f2 0\r%\n0",
		"p cnf 999999999999999999 1\r268435456 0",
		"p cnf 1000000000000000000 0",
		"p cnf 0 0 %",
		"p cnf 1 1\nc a\r-0",
		"p cnf 1 2\n2 0\n",
	} {
		f.Add(text, []byte{1, 0, 7, 2}, false)
		f.Add(text, []byte{}, true)
	}
	f.Fuzz(func(t *testing.T, text string, sizes []byte, lenient bool) {
		if costly(text) {
			t.Skip()
		}
		got := agreed(t, text, lenient)
		if breaks := strings.Count(text, "\n") + strings.Count(text, "\r"); got.line < 1 || got.line > breaks+1 {
			t.Errorf("line %d, after %d line breaks", got.line, breaks)
		}
		for _, sizes := range [][]byte{sizes, bytes.Repeat([]byte{1}, len(text))} {
			if cut := feed([]byte(text), sizes, lenient); !cut.equal(got.formula) || cut.fault != got.fault || cut.line != got.line {
				t.Errorf("got %+v, but in chunks of %v, %+v", got, sizes, cut)
			}
		}
		if got.fault != flat.NoFault {
			return
		}
		want := got.formula
		var written bytes.Buffer
		if err := dimacs.Formula(want.clauses).Write(&written); err != nil {
			t.Fatal(err)
		}
		want.variables, want.count = int(dimacs.Formula(want.clauses).Variables()), len(want.clauses)
		if back := feed(written.Bytes(), nil, lenient); back.fault != flat.NoFault || !back.equal(want) {
			t.Errorf("wrote %+v as %q, and read %+v", want, &written, back)
		}
	})
}
