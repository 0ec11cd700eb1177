package trusted_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/internal/trusted"
)

// packedFiles returns what the standard tools made of one text, each in several blocks.
func packedFiles(t *testing.T) (text []byte, files map[string][]byte) {
	for i := range 36000 {
		text = fmt.Appendln(text, i%7+1, -(i%5 + 1), 0)
	}
	files = map[string][]byte{}
	for _, name := range []string{"blocks.gz", "blocks.bz2", "blocks.xz", "blocks.zst", "skippable.zst", "blocks.lz4"} {
		var err error
		if files[name], err = os.ReadFile(filepath.Join("testdata", name)); err != nil {
			t.Fatal(err)
		}
	}
	return text, files
}

func unpack(file []byte) ([]byte, error) { return io.ReadAll(trusted.Unpack(bytes.NewReader(file))) }

func TestNoPrefixOfACompressedFilePassesForWhole(t *testing.T) {
	const longestMagic, skippableFrame = 6, 12
	text, files := packedFiles(t)
	for name, file := range files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			twice := slices.Concat(file, file)
			for size := 1; size <= len(twice); size++ {
				// No format can tell a file that is cut between its streams from a shorter one.
				want, whole := bytes.Repeat(text, size/len(file)), size%len(file) == 0
				whole = whole || name == "skippable.zst" && size%len(file) == skippableFrame
				switch got, err := unpack(twice[:size]); {
				case size < longestMagic && bytes.Equal(got, twice[:size]): // too short to be known as compressed
				case whole && (err != nil || !bytes.Equal(got, want)):
					t.Errorf("%d bytes: got %d of %d, and %v", size, len(got), len(want), err)
				case !whole && err == nil:
					t.Errorf("%d of %d bytes pass for a whole file", size, len(twice))
				}
			}
		})
	}
}

func TestDamageAndReadErrorsAreReported(t *testing.T) {
	text, files := packedFiles(t)
	broken := errors.New("broken disk")
	for name, file := range files {
		for i := len(file) - 40; i < len(file); i++ {
			damaged := slices.Clone(file)
			damaged[i] ^= 0x10
			if got, err := unpack(damaged); err == nil && !bytes.Equal(got, text) {
				t.Errorf("%s: a change to byte %d goes unnoticed", name, i)
			}
		}
		for _, size := range []int{1, 7, len(file) / 2, len(file)} {
			if _, err := io.ReadAll(trusted.Unpack(io.MultiReader(bytes.NewReader(file[:size]), iotest.ErrReader(broken)))); err != broken {
				t.Errorf("%s: a read error after %d bytes gives %v", name, size, err)
			}
		}
		if got, err := io.ReadAll(trusted.Unpack(iotest.OneByteReader(bytes.NewReader(file)))); err != nil || !bytes.Equal(got, text) {
			t.Errorf("%s, a byte at a time: %v", name, err)
		}
	}
}
