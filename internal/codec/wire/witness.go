package wire

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// This file reads witnesses. A lemma's first literal is its pivot. From the second pivot on, a line
// has the literals that the witness makes true, and after the third it has pairs of a literal and its image.

// Lemma reads the lemma of the step at a position into two buffers: its clause, and its witness if it has
// one. A lemma whose witness is only the pivot is given as DRAT would read it, since that means the same.
func (s *Scanner) Lemma(step format.Position, clause []format.Lit, witness format.Witness) ([]format.Lit, format.Witness, error) {
	start := s.Position()
	line, err := s.Clause(clause)
	if err != nil || len(line) < 3 || s.Witnesses == nil {
		return line, witness[:0], err
	}
	pivot, second := line[0], format.SecondPivot(line)
	if second == 0 {
		return line, witness[:0], nil
	}
	trues, pairs := line[second+1:], line[:0]
	if third := slices.Index(trues, pivot); third >= 0 {
		trues, pairs = trues[:third], trues[third+1:]
	}
	if len(trues)+len(pairs) == 0 || !s.Witnesses(step, len(pairs) > 0) {
		return line, witness[:0], nil
	}
	s.sawWitness = true
	if witness, err = s.builder.Build(witness[:0], pivot, trues, pairs, s.Variables); err != nil {
		err = s.Fail(start, err)
	}
	return line[:second], witness, err
}

// SawWitness reports whether Lemma has read one.
func (s *Scanner) SawWitness() bool { return s.sawWitness }

// A WitnessBuilder makes sure that witnesses are functions.
type WitnessBuilder struct {
	places []int32 // by variable: 1 + the index of its mapping; all 0 between calls
}

// Build fills an empty witness, which makes some literals true and maps the first of each pair to the
// second. It makes the pivot true as well, unless that is NoLit or a pair maps its variable.
func (b *WitnessBuilder) Build(witness format.Witness, pivot format.Lit, trues, pairs []format.Lit, variables *format.Variables) (_ format.Witness, err error) {
	name := func(l format.Lit) int32 { return variables.Export([]format.Lit{l})[0] }
	if len(pairs)%2 == 1 {
		return witness, fmt.Errorf("the witness ends in half a pair: %d has no image", name(pairs[len(pairs)-1]))
	}
	describe := func(m format.Mapping) string {
		if m.To == format.True {
			return fmt.Sprintf("makes %d true", name(m.From))
		}
		return fmt.Sprintf("sends %d to %d", name(m.From), name(m.To))
	}
	add := func(m format.Mapping) {
		table.Extend(&b.places, int(m.From>>1)+1)
		place := &b.places[m.From>>1]
		if *place == 0 {
			witness = append(witness, m)
			*place = int32(len(witness))
		} else if first := witness[*place-1]; err == nil && first != m && first != (format.Mapping{From: m.From.Not(), To: m.To.Not()}) {
			err = fmt.Errorf("the witness is no function: it %s, and it %s", describe(first), describe(m))
		}
	}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i]>>1 == pivot>>1 {
			pivot = format.NoLit
		}
	}
	if pivot != format.NoLit {
		add(format.Mapping{From: pivot, To: format.True})
	}
	for _, l := range trues {
		add(format.Mapping{From: l, To: format.True})
	}
	for i := 0; i < len(pairs); i += 2 {
		add(format.Mapping{From: pairs[i], To: pairs[i+1]})
	}
	for _, m := range witness {
		b.places[m.From>>1] = 0
	}
	return witness, err
}
