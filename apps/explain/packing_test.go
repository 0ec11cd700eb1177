package explain

import (
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
)

func TestPageHasTheLemmaThatItOpensAt(t *testing.T) {
	proof := strings.Repeat("1 0\nd 1 0\n", 100)
	story, err := Open(t.Context(), []byte("p cnf 2 1\n1 2 0\n"), strings.NewReader(proof), check.Options{Derivation: true, Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	const plenty = 1 << 20
	for _, c := range []struct {
		capacity
		start   int64
		leftOut string
	}{
		{capacity{100, 20, plenty}, 90, ""},
		{capacity{99, 20, plenty}, 0, "after 20."},
		{capacity{99, 20, plenty}, 50, "before 40 and after 59."},
		{capacity{99, 20, plenty}, 100, "before 90."},
		{capacity{100, 20, 1}, 50, "before 50 and after 50."},
	} {
		p, err := story.newPage(t.Context(), c.start, c.capacity)
		if err != nil {
			t.Fatal(err)
		}
		if _, got, _ := strings.Cut(p.LeftOut, "the lemmas "); got != c.leftOut {
			t.Errorf("%+v: %q", c, p.LeftOut)
		}
	}

	const room = 10_000
	p, err := story.newPage(t.Context(), 70, capacity{100, 20, room})
	if err != nil {
		t.Fatal(err)
	}
	if size := len(p.Lemmas) * p.Lemmas[0].size(); p.first() >= 70 || p.last() <= 70 || size > room*12/10 {
		t.Errorf("lemmas %d to %d, in about %d bytes", p.first(), p.last(), size)
	}
}

func TestCommandCanBePasted(t *testing.T) {
	for want, options := range map[string]check.Options{
		`'my f.cnf' \$p\;.drat --rup`:             {FormulaName: "my f.cnf", ProofName: "$p;.drat", RUPOnly: true},
		`./-f ./#p --lenient-header`:              {FormulaName: "-f", ProofName: "#p", LenientHeader: true},
		`f - --strict --derivation --format=drat`: {FormulaName: "f", ProofName: "<stdin>", Strict: true, Derivation: true, Format: check.DRAT},
	} {
		if got := (&Story{options: options}).command(); got != "lratify explain "+want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
