package codec

import (
	"io"
	"sync/atomic"
)

// This file deals with a line such as "1 1 2 0". In DPR it is the unit 1 with a witness, and in DRAT
// the clause 1 2 with a repeated literal. Either reading is sound. So where the format is not given,
// the line is taken to have a witness, and a proof that fails is read again without any.

// A doubt is the state of a reading that may have to be done again.
type doubt struct {
	again  func() io.Reader
	format atomic.Uint32 // the Format that the witnesses so far make it
}

// AllowWitnesses has a DRAT or LRAT proof read with witnesses, if it can be read again from the first that
// it has. again returns the whole file anew. If it is nil, up to so many bytes are kept in its place.
func (f *File) AllowWitnesses(again func() io.Reader, room int) {
	d := formats[f.Format]
	if d.pr == Auto {
		return
	}
	f.doubt = &doubt{again: again}
	f.Witnesses = func(pairs bool) bool {
		switch seen := Format(f.doubt.format.Load()); {
		case seen == Auto && again == nil && !f.kept.widen(room):
			return false
		case pairs:
			f.doubt.format.Store(uint32(d.sr))
		case seen == Auto:
			f.doubt.format.Store(uint32(d.pr))
		}
		return true
	}
}

// Seen returns the format of what has been read so far. Another goroutine may be reading.
func (f *File) Seen() Format {
	if f.doubt == nil || f.doubt.format.Load() == 0 {
		return f.Format
	}
	return Format(f.doubt.format.Load())
}

// Plain opens the proof anew with no witnesses. It returns nil if that would make no difference, or cannot be done.
func (f *File) Plain() (plain *File) {
	switch {
	case f.Seen() == f.Format:
	case f.doubt.again != nil:
		plain, _ = Open(f.name, f.doubt.again(), f.Format, f.clauses)
	default:
		plain, _ = open(&File{name: f.name, clauses: f.clauses, contents: f.contents, kept: f.kept}, f.Format)
	}
	return plain
}
