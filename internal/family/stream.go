package family

import (
	"errors"
	"io"

	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// square has no solution, as the lemma (1) shows.
var square = Formula{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}}

const (
	rungs    = 10_000 // in the ladder of implications
	stride   = 8      // how many rungs a lemma spans
	lifetime = 1000   // in lemmas
	idGap    = 64     // so that a long proof has ids past 32 bits
)

// Ladder is the formula that [WriteStream] refutes.
func Ladder() Formula {
	f := append(Formula{}, square...)
	for x := int32(3); x < 3+rungs; x++ {
		f = append(f, []int32{-x, x + 1, rungs + 4})
	}
	return f
}

// WriteStream writes a binary DRAT or LRAT proof of any number of lemmas, of which
// only a thousand are ever live.
func WriteStream(w io.Writer, lemmas int64, hinted bool) error {
	out := wire.NewWriter(w, true)
	id := func(n int64) int64 { return int64(len(square)) + rungs + 2 + idGap*n }
	rung := func(n int64) int64 { return n * 37 % (rungs - stride) }
	clause := func(n int64) []int32 { return []int32{-int32(3 + rung(n)), int32(3 + rung(n) + stride), rungs + 4} }
	add := func(n int64, clause []int32, hints ...int64) error {
		if hinted {
			return lrat.Writer{Writer: out}.Add(id(n), clause, hints)
		}
		return drat.Add(out, clause)
	}
	hints := make([]int64, stride)
	for n := range lemmas {
		for i := range hints {
			hints[i] = int64(len(square)) + 1 + rung(n) + int64(i)
		}
		err := add(n, clause(n), hints...)
		if n >= lifetime && hinted {
			err = lrat.Writer{Writer: out}.Delete(0, []int64{id(n - lifetime)})
		} else if n >= lifetime {
			err = drat.Delete(out, clause(n-lifetime))
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(add(lemmas, []int32{1}, 1, 2), add(lemmas+1, nil, id(lemmas), 3, 4), out.Flush())
}
