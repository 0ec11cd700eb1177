package explain_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/explain"
)

func TestTextHasEveryParagraphInOrder(t *testing.T) {
	clauses, proof := shapes["many lemmas"](5000) // several batches
	story := storyOf(t, clauses, proof)
	var want, got strings.Builder
	for lemma := range story.Lemmas(t.Context(), explain.All, false) {
		want.WriteString(lemma.Paragraph())
	}
	if told, err := story.WriteText(t.Context(), &got, explain.All); !told || err != nil || got.String() != want.String() {
		t.Errorf("%v, %v, and %d bytes for %d", told, err, got.Len(), want.Len())
	}
	_, closed := io.Pipe()
	closed.Close()
	if _, err := story.WriteText(t.Context(), closed, explain.All); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed write gives %v", err)
	}
	if told, err := story.WriteText(t.Context(), io.Discard, explain.Span{First: 6000, Last: 6000}); told || !errors.Is(err, explain.ErrNoLemma) {
		t.Errorf("a lemma past the end gives %v, %v", told, err)
	}
}

func TestAPropagationAllocatesNothing(t *testing.T) {
	const lemmas, links = 100, 200
	clauses := square + each(links, func(i int) string { return f("%d %d 0\n", -2-i, 3+i) })
	story := storyOf(t, clauses, strings.Repeat(f("-3 %d 0\nd -3 %[1]d 0\n", 3+links), lemmas)+ending)
	var text strings.Builder
	allocations := testing.AllocsPerRun(1, func() {
		text.Reset()
		if _, err := story.WriteText(t.Context(), &text, explain.All); err != nil {
			t.Fatal(err)
		}
	})
	if units := strings.Count(text.String(), " forces "); units < lemmas*(links-1) || allocations > float64(units)/2 {
		t.Errorf("%v allocations for %d propagations", allocations, units)
	}
}
