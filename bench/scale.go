package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/internal/family"
)

var scaleContests = []contest{
	{"stress", "Hard shapes", results.Listing, 0, stresses},
	{"streams", "Streams", results.Listing, 0, streams},
	{"queries", "Small queries", results.Listing, 0, manyQueries},
	{"many-cubes-status", "cubes status", results.Command, 0, tenfold(10_000, withReceipts).as("status")},
	{"many-cubes-join", "cubes join --receipts-only", results.Command, 0, tenfold(10_000, withReceipts).as("join")},
	{"many-cubes-recheck", "cubes join", results.Command, 0, tenfold(10_000, withReceipts).as("recheck")},
}

// stresses has each family that might take quadratic time, at two sizes.
func stresses(b *benchmark) (proofs []instance, err error) {
	for _, stress := range []struct {
		name  string
		build refutation
	}{{"many-rat", family.ManyRAT}, {"hub", family.Hub}, {"hub-rat", family.HubRAT}, {"copies", family.Copies}, {"long-clause", family.LongClause}} {
		for _, size := range []int32{100_000, 1_000_000} {
			proof, err := b.generate(stress.name, "drat", stress.build, size)
			if err != nil {
				return nil, err
			}
			proofs = append(proofs, proof.with("stress"))
		}
	}
	return proofs, nil
}

// streams come through a pipe. They have about the size that -scale gives, and a tenth of that.
func streams(b *benchmark) (proofs []instance, err error) {
	ladder, err := b.formula(named{"ladder", family.Ladder()})
	gigabytes := cmp.Or(b.scale, 1)
	for _, kind := range []struct {
		format    string
		lemmaSize float64
	}{{"drat", 19}, {"lrat", 38}} {
		for _, size := range []float64{gigabytes / 10, gigabytes} {
			lemmas, in := int64(size*1e9/kind.lemmaSize), ladder.with("stream")
			in.name, in.words = fmt.Sprint(kind.format, "-", lemmas), map[string]string{"proof": "-"}
			in.stream = func(w io.Writer) error { return family.WriteStream(w, lemmas, kind.format == "lrat") }
			err = errors.Join(err, in.stream((*counter)(&in.streamBytes)))
			proofs = append(proofs, in)
		}
	}
	return proofs, err
}

// A counter counts the bytes that are written to it.
type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func manyQueries(b *benchmark) (proofs []instance, err error) {
	for _, format := range []string{"idrup", "lidrup"} {
		for _, queries := range []int{10_000, 100_000} {
			proof, err := b.smallQueries(format, queries)
			if err != nil {
				return nil, err
			}
			proof.source = format
			proofs = append(proofs, proof)
		}
	}
	return proofs, nil
}
