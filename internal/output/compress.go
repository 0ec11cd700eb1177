package output

import (
	"bufio"
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/zstd"
	"github.com/klauspost/pgzip"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
)

var compressors = map[string]func(io.Writer) (io.WriteCloser, error){
	".gz":  func(w io.Writer) (io.WriteCloser, error) { return pgzip.NewWriter(w), nil },
	".bz2": func(w io.Writer) (io.WriteCloser, error) { return bzip2.NewWriter(w, nil) },
	".xz":  func(w io.Writer) (io.WriteCloser, error) { return xz.NewWriter(w) },
	".zst": func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w, zstd.WithZeroFrames(true)) },
	".lz4": func(w io.Writer) (io.WriteCloser, error) { return lz4.NewWriter(w), nil },
}

func compressorFor(path string) func(io.Writer) (io.WriteCloser, error) {
	return compressors[strings.ToLower(filepath.Ext(path))]
}

// encode writes the file's contents to w, compressed as its suffix says.
func (f File) encode(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	compress := compressorFor(f.Path)
	if compress == nil {
		return cmp.Or(f.Write(buffered), buffered.Flush())
	}
	compressed, err := compress(buffered)
	if err != nil {
		return err
	}
	// After a failure the stream gets no trailer, so that it cannot pass for a whole one.
	if err := f.Write(compressed); err != nil {
		return err
	}
	return cmp.Or(compressed.Close(), buffered.Flush())
}
