package explain_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
)

// each joins the texts for the numbers from 1 to n.
func each(n int, text func(i int) string) string {
	var all strings.Builder
	for i := 1; i <= n; i++ {
		all.WriteString(text(i))
	}
	return all.String()
}

var f = fmt.Sprintf

// square is unsatisfiable, and has no unit. Its variables are 1 and 2.
const square, ending = "1 2 0 1 -2 0 -1 2 0 -1 -2 0\n", "1 0\n0\n"

// shapes give a formula without its header, and a valid proof, whose sizes are linear in n.
var shapes = map[string]func(n int) (clauses, proof string){
	"many lemmas": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("%d 3 0 %[1]d -3 0\n", 3+i) }),
			each(n, func(i int) string { return f("%d 0\n", 3+i) }) + ending
	},
	"many hinted lemmas": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("%d 3 0 %[1]d -3 0\n", 3+i) }),
			each(n, func(i int) string { return f("%d %d 0 %d %d 0\n", 2*n+4+i, 3+i, 3+2*i, 4+2*i) }) + f("%d 1 0 1 2 0\n%d 0 %[1]d 3 4 0\n", 3*n+5, 3*n+6)
	},
	"few clauses, and ever new variables": func(n int) (string, string) {
		return square, each(n, func(i int) string { return f("%d 3 0\nd %[1]d 3 0\n", 3+i) }) + ending
	},
	"many lemmas that fail": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("%d %d 0\n", -2-i, -2-n-i) }),
			each(n, func(i int) string { return f("%d 0\n", 2+i) }) + ending
	},
	"a long clause": func(n int) (string, string) {
		long := each(n, func(i int) string { return f("%d ", 2+i) })
		return square + long + "0\n", long + "1 0\nd " + long + "0\n" + each(n, func(int) string { return "1 3 0\nd 1 3 0\n" }) + ending
	},
	"a long candidate": func(n int) (string, string) {
		return square + "-3 1 " + each(n, func(i int) string { return f("%d ", 3+i) }) + "0\n", "3 0\n" + ending
	},
	"a long lemma with many candidates": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("-3 %d 4 0 %[1]d 5 0 %[1]d -5 0\n", 5+i) }),
			"3 " + each(n, func(i int) string { return f("%d ", 5+n+i) }) + "0\n" + ending
	},
	"a hinted lemma with many candidates": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("-3 %d 4 0 %[1]d 5 0 %[1]d -5 0\n", 5+i) }),
			f("%d 3 0 ", 3*n+5) + each(n, func(i int) string { return f("%d %d %d ", -2-3*i, 3+3*i, 4+3*i) }) + f("0\n%d 1 0 1 2 0\n%d 0 %[1]d 3 4 0\n", 3*n+6, 3*n+7)
	},
	"a witness with many candidates": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("3 %d 5 0 6 %[1]d 4 0 6 %[1]d -4 0\n", 6+i) }),
			f("%d %[1]d %[1]d 3 6 0\n", 7+n) + ending
	},
	"a long witness": func(n int) (string, string) {
		return square + "3 4 0 -3 -4 0\n" + each(n, func(i int) string { return f("3 %d 0 4 %d 0\n", 4+i, 4+n+i) }),
			"-3 -3 4 -3 " + each(n, func(i int) string { return f("%d %d %[2]d %[1]d ", 4+i, 4+n+i) }) + "0\n" + ending
	},
	"a witness that fails for many candidates": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("3 %d 0\n", 4+i) }), "-3 4 -3 -3 3 4 4 3 0\n-4 3 -4 -4 3 4 4 3 0\n" + ending
	},
	"a chain of units, backwards": func(n int) (string, string) {
		return square + f("%d %d 0 %[1]d -%[2]d 0\n", -3-n, 4+n) + each(n, func(i int) string { return f("%d %d 0\n", -3-n+i, 4+n-i) }), "-3 0\n" + ending
	},
	"many units from one literal": func(n int) (string, string) {
		return square + each(n, func(i int) string { return f("3 %d 0\n", 3+i) }) + each(n, func(i int) string { return f("%d ", -3-i) }) + "0\n", "3 0\n" + ending
	},
}

func storyOf(t *testing.T, clauses, proof string) *explain.Story {
	t.Helper()
	formula := f("p cnf %d %d\n%s", len(strings.Fields(clauses)), strings.Count(clauses, " 0"), clauses)
	story, err := explain.Open(t.Context(), []byte(formula), strings.NewReader(proof), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return story
}

// TestWorkIsLinear takes the bytes that are allocated for a measure of work.
func TestWorkIsLinear(t *testing.T) {
	for name, shape := range shapes {
		work := func(n int) uint64 {
			clauses, proof := shape(n)
			story := storyOf(t, clauses, proof)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for lemma, err := range story.Lemmas(t.Context(), explain.All, false) {
				if err != nil || story.Err != nil || lemma.Rule == explain.Fails && !strings.Contains(name, "fail") {
					t.Fatalf("%s: %v, %v: %.300s", name, err, story.Err, f("%+v", lemma))
				}
				_ = lemma.Paragraph()
			}
			if err := story.WritePage(t.Context(), io.Discard, 0); err != nil {
				t.Fatal(name, err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := work(1000), work(4000); large > 5*small {
			t.Errorf("%s: %d bytes, and %d for four times the proof", name, small, large)
		}
	}
}

func TestManyCandidatesShareTheLemmasPropagation(t *testing.T) {
	clauses, proof := shapes["a long lemma with many candidates"](300)
	var text bytes.Buffer
	for lemma := range storyOf(t, clauses, proof).Lemmas(t.Context(), explain.Span{First: 1, Last: 1}, false) {
		text.WriteString(lemma.Paragraph())
	}
	want := `  For the resolvent with clause 5 (-3 6 4), go on from where the lemma's own propagation stopped: make -6 and -4 true.
    Clause 6 (6 5) forces 5.
    Clause 7 (6 -5) is false: a conflict.
`
	if !strings.Contains(text.String(), want) || strings.Count(text.String(), "a conflict") != 300 {
		t.Errorf("%.6000s", &text)
	}
}

func TestManyImagesAreCounted(t *testing.T) {
	clauses, proof := shapes["a witness with many candidates"](300)
	var text string
	for lemma := range storyOf(t, clauses, proof).Lemmas(t.Context(), explain.Span{First: 1, Last: 1}, false) {
		text = lemma.Paragraph()
	}
	for _, want := range []string{"  300 images follow by propagation:\n", "    And 288 more.\n", "so the lemma is SR",
		`    For the image (6 7 5) of clause 5 (3 7 5), go on from where the lemma's own propagation stopped: make -6, -7 and -5 true.`} {
		if !strings.Contains(text, want) || strings.Count(text, "\n") > 80 {
			t.Fatalf("want %q in a short text: %s", want, text)
		}
	}
}

func TestScanOfClausesOutOfOrderIsGivenUp(t *testing.T) {
	const n = 1000
	clauses, _ := shapes["a chain of units, backwards"](n)
	story := storyOf(t, clauses, f("%d -3 0 ", n+7)+each(n+2, func(i int) string { return f("%d ", 4+i) })+"0\n")
	if story.Failing() != 1 {
		t.Fatal(story.Err)
	}
	text := lemmaOf(t, story, 1).Paragraph()
	for _, want := range []string{"given up after 252 rounds", f("scan reads at least %d clauses", 252*(n+6))} {
		if !strings.Contains(text, want) {
			t.Errorf("the lemma does not say %q", want)
		}
	}
}
