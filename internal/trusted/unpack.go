package trusted

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"github.com/pierrec/lz4/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An encoding is told by a file's first bytes, in which "?" stands for any byte.
type encoding struct {
	name, magic string
	open        func(io.Reader) (io.Reader, error)
}

// Each of these decompressors reads several streams in a row, checks the sums, and
// reports a file that is cut short. A test holds them to that, for every prefix.
var compressions = []encoding{
	{"gzip", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"bzip2", "BZh", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	{"xz", "\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r, math.MaxUint32) }},
	{"lz4", "\x04\x22\x4d\x18", openLZ4},
	{"lz4", "\x02\x21\x4c\x18", openLZ4}, // the legacy format, in which each block is a stream of its own
	{"zstd", "\x28\xb5\x2f\xfd", openZstd},
	{"zstd", "?\x2a\x4d\x18", openZstd}, // a skippable frame, with which pzstd opens
}

func openLZ4(r io.Reader) (io.Reader, error) { return lz4.NewReader(r), nil }

// openZstd starts no goroutine, so its reader need not be closed. The window is that of zstd --long=31.
func openZstd(r io.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<31))
}

var byteOrderMarks = []encoding{{"UTF-8", "\xef\xbb\xbf", openMarked}, {"UTF-16", "\xfe\xff", openMarked}, {"UTF-16", "\xff\xfe", openMarked}}

func openMarked(r io.Reader) (io.Reader, error) {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

// Contents reads what a file holds.
type Contents struct {
	io.Reader
	compressed bool
}

// Unpack returns the contents of a file: decompressed if it is gzip, bzip2, xz,
// zstd or lz4, and as UTF-8 with no mark if it opens with a byte order mark.
// Errors come from Read, which returns io.EOF only for a file that is whole.
func Unpack(file io.Reader) *Contents {
	plain, compressed := decode(file, compressions)
	text, _ := decode(plain, byteOrderMarks)
	return &Contents{Reader: text, compressed: compressed}
}

// Decompress is [Unpack] that leaves any byte order mark.
func Decompress(file io.Reader) io.Reader {
	plain, _ := decode(file, compressions)
	return plain
}

// Finish is for a caller that needs no more of the contents. It reads the rest
// of a compressed file, because the checksum comes last.
func (c *Contents) Finish() (err error) {
	if c.compressed {
		_, err = io.Copy(io.Discard, c.Reader)
	}
	return err
}

// decode undoes the encoding that the file opens with, and reports whether there is one.
func decode(file io.Reader, encodings []encoding) (io.Reader, bool) {
	source := &stickyReader{Reader: file}
	buffered := bufio.NewReader(source)
	for _, e := range encodings {
		if opensWith(buffered, e.magic) {
			decoded := &stickyReader{}
			if decoded.Reader, decoded.err = e.open(buffered); decoded.err == io.EOF {
				decoded.err = io.ErrUnexpectedEOF
			}
			return &decoder{name: e.name, source: source, decoded: decoded}, true
		}
	}
	return buffered, false
}

// opensWith reads no further than the bytes match, so that it does not wait on a pipe for nothing.
func opensWith(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if head, _ := r.Peek(i + 1); len(head) <= i || magic[i] != '?' && head[i] != magic[i] {
			return false
		}
	}
	return true
}

// A stickyReader repeats its first error, so that one which a Peek has met is not lost.
type stickyReader struct {
	io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(p)
	}
	return n, s.err
}

// A decoder words a library's errors, and tells them from those of the file itself.
type decoder struct {
	name            string
	source, decoded *stickyReader
}

func (d *decoder) Read(p []byte) (int, error) {
	n, err := d.decoded.Read(p)
	switch {
	case err == nil:
	case d.source.err != nil && d.source.err != io.EOF:
		err = d.source.err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, xz.ErrBuf):
		err = errors.New("the compressed data is cut short")
	case err != io.EOF:
		err = fmt.Errorf("the %s data is damaged (%v)", d.name, err)
	}
	return n, err
}
