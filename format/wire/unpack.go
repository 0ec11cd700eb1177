package wire

import (
	"errors"
	"io"

	"github.com/shenwei356/xopen"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNoData is the cause for a compressed file from which nothing comes out.
var ErrNoData = errors.New("the compressed data is empty, cut short or damaged")

// Unpack returns the contents of a file: decompressed if it is gzip, bzip2, xz,
// zstd or lz4, and as UTF-8 with no mark if it opens with a byte order mark.
// Errors come from Read.
func Unpack(file io.Reader) io.Reader {
	source := &witness{Reader: file}
	plain, err := xopen.Buf(source)
	if errors.Is(err, xopen.ErrNoContent) {
		// xopen says this of any first read that fails, whatever the reason.
		err = source.err
		if source.any && (err == nil || err == io.EOF) {
			err = ErrNoData
		}
	}
	if err != nil {
		return failing{err}
	}
	return transform.NewReader(plain, unicode.BOMOverride(transform.Nop))
}

// A witness remembers whether a reader gave anything, and makes its first error last.
type witness struct {
	io.Reader
	any bool
	err error
}

func (w *witness) Read(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.Reader.Read(p)
		w.any = w.any || n > 0
	}
	return n, w.err
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
