package lrat_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

func TestPlainAndDoubledIDs(t *testing.T) {
	const deletion = 0
	for name, c := range map[string]struct {
		clauses int
		file    string
		ids     []int64
	}{
		"doubled":                   {7, "a\x10\x02\x00\x04\x00" + "a\x12\x00\x10\x00", []int64{8, 9}},
		"plain, from an odd id":     {6, "a\x07\x02\x00\x04\x00" + "a\x08\x00\x0e\x00", []int64{7, 8}},
		"plain, from an even id":    {7, "a\x08\x02\x00\x04\x00" + "d\x08\x00" + "a\x09\x00\x10\x00", []int64{8, deletion, 9}},
		"plain, with one lemma":     {7, "a\x08\x00\x04\x00", []int64{8}},
		"plain, and left unended":   {7, "a\x08\x02\x00\x04\x00" + "d\x02\x00", []int64{8, deletion}},
		"doubled, from half the id": {7, "d\x08\x00" + "a\x08\x02\x00\x04\x00" + "d\x02\x00" + "a\x0c\x00\x08\x00", []int64{deletion, 4, deletion, 6}},
	} {
		s := wire.NewScanner("proof", strings.NewReader(c.file))
		s.SetBinary(true)
		s.Variables = format.NewVariables(3)
		var ids []int64
		for step, err := range lrat.Lines(s, c.clauses) {
			switch {
			case err != nil:
				t.Fatalf("%s: %v", name, err)
			case step.Delete:
				ids = append(ids, deletion)
			case len(step.Clause) > 0 && (step.Clause[0] != 2 || !slices.Equal(step.Codes, []uint64{4})):
				t.Errorf("%s: the lemma reads as %+v", name, step)
			default:
				ids = append(ids, step.ID)
			}
		}
		if !slices.Equal(ids, c.ids) {
			t.Errorf("%s: got %v, want %v", name, ids, c.ids)
		}
	}
}
