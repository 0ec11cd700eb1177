package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
)

// A Witness is the substitution by which a lemma of a PR or SR proof is redundant. It
// turns a solution that falsifies the lemma into one that does not. It gives no variable two images.
type Witness struct {
	// True lists the literals that it makes true.
	True []int32 `json:"true,omitempty"`

	// Pairs sends each first literal to the second, and so its negation to the
	// second's negation. All apply at once, so a swap takes two. PR has none.
	Pairs [][2]int32 `json:"pairs,omitempty"`
}

// String returns the witness in words, abridged if it is long.
func (w Witness) String() string {
	var parts []string
	if len(w.True) > 0 {
		parts = append(parts, abridge(w.True)+" true")
	}
	for _, pair := range w.Pairs[:min(diagnose.Shown/2, len(w.Pairs))] {
		parts = append(parts, fmt.Sprintf("%d to %d", pair[0], pair[1]))
	}
	if more := len(w.Pairs) - diagnose.Shown/2; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

// Image returns what the witness makes of a clause: it leaves out the literals that become
// false, and replaces those that have a pair. The result means nothing if a literal becomes true.
func (w Witness) Image(clause []int32) []int32 {
	images := map[int32]int32{}
	for _, l := range w.True {
		images[-l] = 0
	}
	for _, pair := range w.Pairs {
		images[pair[0]], images[-pair[0]] = pair[1], -pair[1]
	}
	image := []int32{}
	for _, l := range clause {
		if other, changes := images[l]; !changes {
			image = append(image, l)
		} else if other != 0 {
			image = append(image, other)
		}
	}
	return canonical(image)
}

// exportWitness returns a witness as the files write it, or nil if it is empty.
func exportWitness(witness format.Witness, variables *format.Variables) *Witness {
	if len(witness) == 0 {
		return nil
	}
	var trues, pairs []format.Lit
	for _, m := range witness {
		if m.To == format.True {
			trues = append(trues, m.From)
		} else {
			pairs = append(pairs, m.From, m.To)
		}
	}
	w := &Witness{True: variables.Export(trues)}
	for pair := range slices.Chunk(variables.Export(pairs), 2) {
		w.Pairs = append(w.Pairs, [2]int32(pair))
	}
	return w
}
