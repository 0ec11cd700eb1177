package explain

// This file chooses the lemmas that a page holds, and packs them.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/klauspost/compress/gzip"

	"github.com/lratify/lratify/internal/words"
)

// A capacity is how much a page holds.
type capacity struct {
	whole int64 // lemmas, if that is all of the proof
	part  int64 // lemmas, of a longer proof
	bytes int   // of packed lemmas
}

var pageCapacity = capacity{whole: 5000, part: 1000, bytes: 15_000_000}

// A packedLemma is compressed on its own, so that the page unpacks only the one that it
// shows. The other fields are what the page needs to know of the lemmas that it does not show.
type packedLemma struct {
	Number  int64   `json:"number"`
	Brief   string  `json:"brief"` // its first few literals
	Steps   int     `json:"steps"`
	Fails   bool    `json:"fails,omitempty"`
	Trimmed bool    `json:"trimmed,omitempty"`
	Uses    []int64 `json:"uses"`
	Gzip    []byte  `json:"gzip"` // of the Lemma's JSON
}

// size is about how many bytes it takes.
func (p *packedLemma) size() int { return len(p.Gzip) + 4*len(p.Uses) }

// A selection is a run of lemmas.
type selection struct {
	Lemmas    []packedLemma `json:"lemmas"`
	More      bool          `json:"more"`      // the proof goes on after them
	Deletions []string      `json:"deletions"` // those that end the proof
}

func (s *selection) first() int64 { return s.Lemmas[0].Number }
func (s *selection) last() int64  { return s.Lemmas[len(s.Lemmas)-1].Number }

// selectAround returns as many lemmas as fit. If the proof has the lemma start, that is one of them.
func (s *Story) selectAround(ctx context.Context, start int64, c capacity) (selection, error) {
	most, before := c.part, c.part/2
	if s.Result.Stats.Lemmas <= c.whole && start <= c.whole+1 {
		most, before = c.whole+1, start-1 // the one more is for an empty clause that the proof leaves out
	}
	for {
		selected, err := s.selectFrom(ctx, max(1, start-before), start, most, c.bytes)
		if err != nil || !selected.More || selected.last() >= start {
			return selected, err
		}
		before = int64(len(selected.Lemmas) / 2) // at most half of what it was, as these all came before start
	}
}

// selectFrom takes lemmas until there are the most, or they fill so many bytes.
func (s *Story) selectFrom(ctx context.Context, first, start, most int64, room int) (selection, error) {
	selected := selection{Lemmas: []packedLemma{}}
	compressor := gzip.NewWriter(nil)
	var packErr error
	deletions, err := s.tell(ctx, Span{first, All.Last}, detail{layers: true, focus: start}, func(lemma *Lemma) bool {
		if selected.More = int64(len(selected.Lemmas)) == most || room <= 0; selected.More {
			return false
		}
		var packed packedLemma
		packed, packErr = pack(lemma, compressor)
		selected.Lemmas, room = append(selected.Lemmas, packed), room-packed.size()
		return packErr == nil
	})
	selected.Deletions = deletions
	return selected, errors.Join(err, packErr)
}

func pack(lemma *Lemma, compressor *gzip.Writer) (packedLemma, error) {
	var text bytes.Buffer
	compressor.Reset(&text)
	err := errors.Join(json.NewEncoder(compressor).Encode(lemma), compressor.Close())
	packed := packedLemma{Number: lemma.Number, Brief: brief(lemma.Literals), Fails: lemma.Rule == Fails, Trimmed: lemma.Trimmed,
		Uses: append([]int64{}, lemma.Uses...), Gzip: text.Bytes()}
	for _, e := range lemma.Episodes {
		packed.Steps += len(e.Units) + 2 // with its opening and its closing
	}
	return packed, err
}

func brief(literals []int32) string {
	if len(literals) > 4 {
		return "(" + words.Join(literals[:3], " ") + " …)"
	}
	return show(literals)
}
