package codec

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/codec/wire"
)

// TellIDs settles whether an incremental proof is IDRUP or LIDRUP, as most have no header. It must come before
// any step is read. first is the clause of the first input, or nil if that is not known.
func (f *File) TellIDs(first []int32) {
	for want := 1; ; {
		head, whole := f.Head(want)
		linear, sure := hasIDs(head, f.Binary, first, whole)
		if sure || whole || len(head) >= 4*wire.Window {
			if f.Format = IDRUP; linear {
				f.Format = LIDRUP
			}
			return
		}
		if want = len(head) + 1; len(head) >= wire.Window {
			want = 2 * len(head)
		}
	}
}

// hasIDs reads the head as LIDRUP, and looks whether that makes sense.
func hasIDs(head []byte, binary bool, first []int32, whole bool) (linear, sure bool) {
	if !binary && !whole {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	s := scanBinary(head)
	s.SetBinary(binary)
	lines, ids := idrup.NewLines(s, true), map[uint64]bool{}
	for {
		line, err := lines.Next()
		switch {
		case lines.Header != "":
			return lines.Header == "lidrup", true
		case err == io.EOF || errors.Is(err, wire.ErrCut) && !whole:
			// Inputs alone could be either. Solvers count their ids up from 1.
			return ids[1] && len(ids) > 1, false
		case err != nil:
			return false, true
		case line.Letter == 'i' && first != nil:
			// Read with no ids, the line has one literal more.
			clause := format.Numbers(nil, line.Clause)
			repeatsID := len(clause) < len(first) && slices.Contains(first, int32(line.ID))
			return slices.Equal(format.Set(clause), format.Set(first)) && !repeatsID, true
		case line.Letter == 'l' || line.Letter == 'u':
			// In binary the next step reads as hints, but not as good ones.
			return !binary || !slices.ContainsFunc(line.Codes, func(code uint64) bool { return !ids[code>>1] }), true
		case line.Letter == 'i':
			if ids[line.ID] {
				return false, true
			}
			ids[line.ID] = true
		case line.Letter == 'd':
			for _, code := range line.Codes {
				delete(ids, code>>1)
			}
		}
	}
}
