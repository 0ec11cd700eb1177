// Package lab makes each student's problems from a number, and marks what they hand in. Marking makes
// the problems again, so it never depends on a student's copy of them.
package lab

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/internal/trusted"
	"github.com/lratify/lratify/internal/words"
)

//go:embed files
var handouts embed.FS

// module is the go.mod of a folder with Go code in it, so that the go command takes that for no part of the checkout.
const module = "module lab\n\ngo 1.26\n"

// Files holds contents by paths within a folder.
type Files map[string][]byte

type lab struct {
	name  string
	files func(*Work) (Files, error) // that a student starts with
	parts []part
}

// A part is one thing that a lab marks. Its mark returns nil if it is right, and a [Mistake] if it is wrong.
type part struct {
	name string
	mark func(context.Context, *Work) error
}

var labs = []lab{proofLab, checkerLab, refinementLab, kernelLab, coqLab, layersLab}

// Names lists the labs, for a message.
func Names() string {
	var names []string
	for _, l := range labs {
		names = append(names, l.name)
	}
	return words.Series(names, "and")
}

// A Mistake says why a part is wrong. Any other error says that it could not be marked.
type Mistake string

func (m Mistake) Error() string { return string(m) }

// Work is one student's folder for one lab.
type Work struct {
	Number uint64
	Dir    string
	Root   string // of the checkout

	lab *lab
}

// Open takes a lab's name, the student's number and a folder, which need not exist yet.
func Open(ctx context.Context, name, number, dir string) (*Work, error) {
	i := slices.IndexFunc(labs, func(l lab) bool { return l.name == name })
	if i < 0 {
		return nil, fmt.Errorf("there is no lab %q; the labs are %s", name, Names())
	}
	n, err := strconv.ParseUint(number, 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%q is no number of up to 19 digits", number)
	}
	goMod, err := process.Go(ctx, ".", nil, "env", "GOMOD")
	return &Work{Number: n, Dir: dir, Root: filepath.Dir(strings.TrimSpace(string(goMod))), lab: &labs[i]}, err
}

// Start writes the files to begin with, and returns their paths. It replaces none, so that no work is lost.
func (w *Work) Start() (written []string, err error) {
	files, err := w.lab.files(w)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(w.Path(name)); err == nil {
			return nil, fmt.Errorf("%s is there already; start in a new folder", w.Path(name))
		}
		written = append(written, w.Path(name))
	}
	if err := files.Write(w.Dir); err != nil {
		return nil, err
	}
	return written, nil
}

// Marks yields the name of each part, with its mark.
func (w *Work) Marks(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, p := range w.lab.parts {
			scratch, remove, err := process.WithScratch(ctx)
			if err == nil {
				err = p.mark(scratch, w)
				remove()
			}
			if !yield(p.name, cmp.Or(context.Cause(ctx), err)) {
				return
			}
		}
	}
}

// Path returns the path of a file in the student's folder.
func (w *Work) Path(name string) string { return filepath.Join(w.Dir, name) }

// read returns what the student has handed in, without any byte order mark.
func (w *Work) read(name string) ([]byte, error) {
	file, err := os.Open(w.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Mistake("there is no " + w.Path(name))
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(trusted.Unpack(file))
	if err != nil {
		return nil, Mistake(fmt.Sprintf("cannot read %s: %v", w.Path(name), err))
	}
	return withLF(text), nil
}

// source returns a file of the checkout, which Git may have given CRLF line ends.
func (w *Work) source(name string) ([]byte, error) {
	text, err := os.ReadFile(filepath.Join(w.Root, name))
	return withLF(text), err
}

func withLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// random returns the student's own series, one for each purpose.
func (w *Work) random(purpose uint64) *rand.Rand { return rand.New(rand.NewPCG(w.Number, purpose)) }

// Write writes the files below a folder.
func (f Files) Write(dir string) error {
	for name, contents := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, contents, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// copyFrom adds the files of the checkout that match some patterns, other than tests, under the same paths.
func (f Files) copyFrom(root string, patterns ...string) error {
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(root), pattern)
		if len(names) == 0 {
			return errors.Join(err, fmt.Errorf("%s has no %s; run this in a checkout of lratify", root, pattern))
		}
		for _, name := range names {
			if !strings.HasSuffix(name, "_test.go") {
				if f[name], err = os.ReadFile(filepath.Join(root, name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func handout(name string) []byte {
	text, err := handouts.ReadFile("files/" + name)
	if err != nil {
		panic(err)
	}
	return text
}
