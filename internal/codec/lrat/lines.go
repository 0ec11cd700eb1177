package lrat

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Line is a step of an LRAT proof as the file has it.
type Line struct {
	Position format.Position
	Delete   bool
	ID       int64 // of a lemma
	Clause   []format.Lit
	Witness  format.Witness

	// Codes holds the hints, or the ids to delete: twice the id, plus one for a
	// candidate.
	Codes []uint64
}

func (s *Line) ends() bool { return !s.Delete && len(s.Clause) == 0 }

// Lines yields the proof's steps up to its first empty clause. The formula has
// the given number of clauses.
func Lines(s *wire.Scanner, clauses int) iter.Seq2[*Line, error] {
	return func(yield func(*Line, error) bool) {
		r := reader{Scanner: s, firstID: uint64(clauses) + 1}
		for {
			err := r.next()
			if r.held != nil || r.ids == plainSoFar {
				if err == nil && r.ids == plainSoFar && !r.step.ends() {
					r.hold()
					continue
				}
				if !r.release(yield) {
					return
				}
			}
			if err == io.EOF {
				return
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(&r.step, nil) || r.step.ends() {
				return
			}
		}
	}
}

// An idStyle is how a binary proof writes a lemma's own id. CaDiCaL 1.7 and 1.8
// write it as it is, not as its code. They count on from the formula's last id,
// which gives them away: one of the first two numbers is odd.
type idStyle uint8

const (
	unknown idStyle = iota
	doubled
	plain
	plainSoFar // the first number is also the code of a formula clause's id
)

type reader struct {
	*wire.Scanner
	step Line

	firstID uint64
	ids     idStyle
	held    []Line // the first lemma and the deletions after it, while ids is plainSoFar
}

func (r *reader) hold() {
	r.step.Codes = slices.Clone(r.step.Codes)
	r.held, r.step = append(r.held, r.step), Line{}
}

// release yields the held steps, and reports whether to go on.
func (r *reader) release(yield func(*Line, error) bool) bool {
	held := r.held
	if r.held = nil; r.ids == doubled {
		held[0].ID /= 2
	}
	for i := range held {
		if !yield(&held[i], nil) {
			return false
		}
	}
	return true
}

func (r *reader) next() error {
	first, err := r.Start()
	if err != nil {
		return err
	}
	step := &r.step
	step.Position = r.Position()
	var id uint64
	if r.IsBinary() {
		id, err = r.binaryHead(first)
	} else {
		id, err = r.textHead()
	}
	if err != nil {
		return err
	}
	if !step.Delete {
		if id == 0 || id&1 == 1 {
			return r.Fail(step.Position, errors.New("an LRAT lemma opens with its id, which is positive"))
		}
		step.ID = int64(id >> 1)
		if step.Clause, step.Witness, err = r.Lemma(step.Position, step.Clause, step.Witness); err != nil {
			return err
		}
	}
	if step.Codes, err = r.List(); err != nil || !step.Delete {
		return err
	}
	for _, code := range step.Codes {
		if code&1 == 1 {
			return r.Fail(step.Position, fmt.Errorf("cannot delete -%d: clause ids are positive", code>>1))
		}
	}
	return nil
}

// textHead reads "ID" or "ID d", and returns the id's code.
func (r *reader) textHead() (uint64, error) {
	id, err := r.Number()
	if err != nil {
		return 0, err
	}
	b, _ := r.Peek()
	if r.step.Delete = b == 'd'; r.step.Delete {
		r.Skip()
	}
	return id, nil
}

// The tags with which dsr-trim opens binary steps. After either comes an id, as in text.
const (
	AddTag    = 3
	DeleteTag = 4
)

// binaryHead reads "a ID", "d" or a tag and an id, and returns the id's code.
func (r *reader) binaryHead(first byte) (uint64, error) {
	if first == AddTag || first == DeleteTag {
		r.Skip()
		r.step.Delete = first == DeleteTag
		return r.Number()
	}
	if first != 'a' && first != 'd' {
		return 0, r.Fail(r.step.Position, fmt.Errorf("a binary LRAT step opens with 'a' or 'd', not %s", format.Quote(first)))
	}
	r.Skip()
	if r.step.Delete = first == 'd'; r.step.Delete {
		return 0, nil
	}
	id, err := r.Number()
	switch {
	case err != nil || r.ids == doubled || r.ids == plain:
	case r.ids == unknown && id != r.firstID, r.ids == plainSoFar && id&1 == 0:
		r.ids = doubled
	case id&1 == 1:
		r.ids = plain
	default:
		r.ids = plainSoFar
	}
	if r.ids != doubled {
		id <<= 1
	}
	return id, err
}
