package format_test

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

func TestSpellChoosesThePivot(t *testing.T) {
	const a, b, c format.Lit = 2, 4, 6
	for name, test := range map[string]struct {
		witness format.Witness
		want    []format.Lit
	}{
		"the first is true":  {format.Witness{{From: c, To: format.True}, {From: a, To: format.True}}, []format.Lit{a, b, a, c}},
		"the second is true": {format.Witness{{From: c, To: format.True}, {From: b, To: format.True}}, []format.Lit{b, a, b, c}},
		"the first is false": {format.Witness{{From: a.Not(), To: format.True}}, []format.Lit{b, a, b, a.Not(), b, b, b}},
		"the first is moved": {format.Witness{{From: a, To: c}}, []format.Lit{a, b, a, a, a, c}},
	} {
		if got := format.Spell(nil, []format.Lit{a, b}, test.witness); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
