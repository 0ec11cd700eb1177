package codec_test

import (
	"testing"

	"github.com/lratify/lratify/internal/codec"
)

// The letters a and d are also the hints -48 and 50, so these read as both formats.
func TestBinaryProofsThatReadBothWays(t *testing.T) {
	const clauses = 60
	for name, c := range map[string]struct {
		file string
		want codec.Format
	}{
		"DRAT that ends in a unit and the empty clause": {"a\x7e\x04\x00" + "a\x04\x00" + "a\x02\x00" + "a\x00", codec.DRAT},
		"DRAT that ends in a longer lemma":              {"a\x7e\x04\x00" + "a\x00", codec.DRAT},
		"LRAT with 48 as its only RAT candidate":        {"a\x7e\x04\x00a\x00" + "a\x80\x01\x00\x7e\x02\x00", codec.LRAT},
		"LRAT whose hints begin with 50":                {"a\x7e\x04\x00d\x02\x00" + "a\x80\x01\x00d\x7e\x00", codec.LRAT},
	} {
		want := codec.Guess{Format: c.want, Binary: true}
		if got := guesses(t, []byte(c.file), clauses); got[0] != want || got[1] != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
