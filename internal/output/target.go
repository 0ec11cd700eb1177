package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// A target is where a path leads.
type target struct {
	path   string      // absolute, past any symbolic links
	info   fs.FileInfo // nil if nothing is there
	stdout bool
	open   bool // it names a descriptor, whose file others may write to as well
}

func (t target) stream() bool {
	return t.stdout || t.open || t.info != nil && !t.info.Mode().IsRegular()
}

// IsStdout reports whether writing to the path is writing to standard output.
func IsStdout(path string) bool {
	info, _ := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == "-" || path != os.DevNull && os.SameFile(info, stdout)
}

func locate(path string) (target, error) {
	if IsStdout(path) {
		info, _ := os.Stdout.Stat()
		return target{path: "-", info: info, stdout: true}, nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return target{}, err
	case err == nil && info.IsDir():
		return target{}, errors.New("it is a directory")
	case err == nil && !info.Mode().IsRegular():
		return target{path: path, info: info}, nil
	}
	// A link is written through, even if it leads to nothing yet. Stat has found no loop.
	for {
		dir, name := filepath.Split(path)
		if dir, err = filepath.EvalSymlinks(dir + "."); err != nil {
			return target{}, err
		}
		if inProc, _ := filepath.Match("/proc/*/fd", dir); info != nil && (inProc || dir == "/dev/fd") {
			return target{path: path, info: info, open: true}, nil
		}
		link, err := os.Readlink(filepath.Join(dir, name))
		if err != nil {
			path, err = filepath.Abs(filepath.Join(dir, name))
			return target{path: path, info: info}, err
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + string(filepath.Separator) + link
		}
	}
}

// Resolve returns where writing to the path leads, past any links.
func Resolve(path string) string {
	if t, err := locate(path); err == nil {
		return t.path
	}
	return path
}

// An Output is a file that a command may write.
type Output struct {
	Path string
	Kind Kind
}

// At returns the output of this kind at the path.
func (k Kind) At(path string) Output { return Output{Path: path, Kind: k} }

// Given leaves out the outputs that have no path.
func Given(outputs ...Output) []Output {
	return slices.DeleteFunc(outputs, func(o Output) bool { return o.Path == "" })
}

// Check refuses, before any work, outputs that cannot be written, or that would
// replace an input, each other, or a file of another kind. An input "-" is standard input.
func Check(outputs []Output, inputs []string) error {
	var earlier []target
	for _, o := range outputs {
		t, err := locate(o.Path)
		if err == nil {
			err = t.check(o.Kind, earlier, inputs)
		}
		if err != nil {
			return failed(o.Path, err)
		}
		earlier = append(earlier, t)
	}
	return nil
}

func (t target) check(kind Kind, earlier []target, inputs []string) error {
	if t.info != nil && t.info.Mode()&fs.ModeCharDevice != 0 && !t.stdout {
		return nil // such as the null device, which may be named many times
	}
	for _, input := range inputs {
		info, _ := os.Stat(input)
		if input == "-" {
			info, _ = os.Stdin.Stat()
		}
		if os.SameFile(t.info, info) && (!t.stdout || info.Mode().IsRegular()) {
			return fmt.Errorf("it is the input %s", input)
		}
	}
	for _, other := range earlier {
		if other.path == t.path || os.SameFile(other.info, t.info) {
			return errors.New("it is named for two outputs")
		}
	}
	if t.stream() {
		return nil
	}
	if t.info != nil && t.info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	if t.info != nil && t.info.Size() > 0 {
		if err := kind.mayReplace(t.path); err != nil {
			return err
		}
	}
	probe, err := os.Create(draftPath(t.path))
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// CheckFolder refuses, before any work, a path at which there can be no folder of outputs.
func CheckFolder(path string) error {
	switch info, err := os.Stat(path); {
	case path == "-":
		return failed(path, errors.New("several files go to a folder; for one of that name, write ./-"))
	case err == nil && !info.IsDir():
		return failed(path, errors.New("it is not a folder"))
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return failed(path, err)
	}
	return nil
}

// Abandon opens and closes each output that is a named pipe, so that a reader waiting
// there sees the end of the file and does not hang.
func Abandon(outputs []Output) {
	for _, o := range outputs {
		if info, err := os.Stat(o.Path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			if pipe, err := os.OpenFile(o.Path, os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
				pipe.Close()
			}
		}
	}
}

// Verbatim reports whether what is written to the path can be read there again, byte for byte.
func Verbatim(path string) bool {
	t, err := locate(path)
	return err == nil && !t.stream() && compressorFor(path) == nil
}

// RemoveStale removes a regular file that an earlier run left at an output's path,
// so that it cannot pass for this run's.
func RemoveStale(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return os.Remove(path)
	}
	return nil
}
