package sexpr

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/format"
)

func readAll(file io.Reader) (all []Expr, _ error) {
	for r := NewReader("f", file); ; {
		e, err := r.Next()
		if err == io.EOF {
			return all, nil
		} else if err != nil {
			return all, err
		}
		all = append(all, e)
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]Expr{
		"a.b-c<=":       {Kind: Symbol, Text: "a.b-c<="},
		"-1":            {Kind: Symbol, Text: "-1"},
		".5":            {Kind: Symbol, Text: ".5"},
		"|a ;(\"\nb|":   {Kind: Quoted, Text: "a ;(\"\nb"},
		"||":            {Kind: Quoted},
		":named":        {Kind: Keyword, Text: ":named"},
		"120;0":         {Kind: Numeral, Text: "120"},
		"0.50":          {Kind: Decimal, Text: "0.50"},
		"#xaF09":        {Kind: Hexadecimal, Text: "#xaF09"},
		"#b01":          {Kind: Binary, Text: "#b01"},
		`"a""|;)\"`:     {Kind: String, Text: `a"|;)\`},
		"\xef\xbb\xbfx": {Kind: Symbol, Text: "x"},
	} {
		if all, err := readAll(strings.NewReader(text)); err != nil || len(all) != 1 || !same(all[0], want) {
			t.Errorf("%q: %+v, %v", text, all, err)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"(a\n (b)":         "f:1:1: the file ends before this ( is closed",
		"a\r\n\r )":        "f:3:2: this ) closes nothing",
		"; (\n|é| |a":      "f:2:5: the file ends before this | is closed",
		`"a""`:             `f:1:1: the file ends before this " is closed`,
		"(1x)":             "f:1:2: 1x is neither",
		"1.":               "f:1:1: 1. is neither",
		"1.2.3":            "f:1:1: 1.2.3 is neither",
		"1e5":              "f:1:1: 1e5 is neither",
		"#b012":            "f:1:1: #b012 is neither",
		"#x0g0":            "f:1:1: #x0g0 is neither",
		"#x":               "f:1:1: #x is neither",
		": a":              "f:1:1: : is neither",
		"a,b":              "f:1:2: ",
		"(assert\x00 a)":   "f:1:8: ",
		"(assert a\u00a0)": "f:1:10: ",
	} {
		if _, err := readAll(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// A client that has sent a command waits for the response, so one more read would never return.
func TestNothingIsReadBeyondACommand(t *testing.T) {
	for _, text := range []string{"()", "(exit)", `(echo "a")`} {
		client := strings.NewReader(text + " ")
		if _, err := NewReader("f", iotest.OneByteReader(client)).Next(); err != nil || client.Len() != 1 {
			t.Errorf("%s: %v, with %d bytes left", text, err, client.Len())
		}
	}
}

func same(a, b Expr) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, same)
}

// holds says that any text is read the same in pieces, that a fault has a place, and that what is read survives a round trip.
func holds(t *testing.T, text string) {
	all, err := readAll(strings.NewReader(text))
	again, errAgain := readAll(iotest.OneByteReader(strings.NewReader(text)))
	if fmt.Sprint(err) != fmt.Sprint(errAgain) || !slices.EqualFunc(all, again, same) {
		t.Fatalf("%q: at once %v, and by bytes %v", text, err, errAgain)
	}
	if fault, ok := errors.AsType[*format.InputError](err); err != nil && (!ok || fault.Position.Line < 1 || fault.Column < 1) {
		t.Fatalf("%q: %v has no place", text, err)
	}
	for _, e := range all {
		// The space keeps a symbol from being taken for the magic number of a compressed file.
		if back, err := readAll(strings.NewReader(" " + e.String())); err != nil || len(back) != 1 || !same(back[0], e) {
			t.Fatalf("%q: %v comes back as %v, %v", text, &e, back, err)
		}
		if back, _ := readAll(strings.NewReader(" " + Name(e.Text))); e.IsSymbol() && (len(back) != 1 || !back[0].IsSymbol() || back[0].Text != e.Text) {
			t.Fatalf("%q: the name %s comes back as %v", text, Name(e.Text), back)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("(set-info :source |a\r\nb|) ; c\n(echo \"\"\"\") (assert (= #x0f (f 1.5 #b1 10)))")
	f.Fuzz(holds)
}

func TestRandomTexts(t *testing.T) {
	pieces := []string{"(", "(", ")", ")", " ", " ", "\n", "\r", ";", "|", `"`, "a", "let", "0", "1", ".", ":", "#x", "#b", "é", "\\"}
	r := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		var text strings.Builder
		for range r.IntN(12) {
			text.WriteString(pieces[r.IntN(len(pieces))])
		}
		holds(t, text.String())
	}
}
