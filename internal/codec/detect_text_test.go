package codec_test

import (
	"testing"

	"github.com/lratify/lratify/internal/codec"
)

// LRAT is over at its empty clause, so what follows says nothing of the format.
// A trace has yet to give the clauses that the empty one cites.
func TestTextProofsThatOpenWithTheEmptyClause(t *testing.T) {
	const clauses = 2
	for name, c := range map[string]struct {
		file string
		want codec.Format
	}{
		"nothing follows":                 {"3 0 2 1 0\n", codec.LRAT},
		"a later line cites a later one":  {"3 0 2 1 0\n4 0 5 0\n5 0 0\n", codec.LRAT},
		"a deletion has a cited id":       {"3 0 2 1 0\n2 d 1 2 0\n", codec.LRAT},
		"the cited clauses follow":        {"3 0 2 1 0\n1 1 0 0\n2 -1 0 0\n", codec.Trace},
		"they follow an unused lemma":     {"3 0 2 1 0\n4 1 0 1 0\n1 1 0 0\n2 -1 0 0\n", codec.Trace},
		"the empty clause cites a lemma":  {"4 0 3 2 0\n3 1 0 1 0\n1 1 0 0\n2 -1 0 0\n", codec.Trace},
		"the ids are not those of places": {"9 0 7 8 0\n7 1 0 0\n8 -1 0 0\n", codec.Trace},
	} {
		want := codec.Guess{Format: c.want}
		if got := guesses(t, []byte(c.file), clauses); got[0] != want || got[1] != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
