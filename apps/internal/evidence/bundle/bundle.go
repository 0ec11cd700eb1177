package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/lratify/lratify/apps/internal/parallel"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/trusted"
)

// Beside returns the path for a file that is kept next to a bundle. The name includes the
// file's digest, so writing one bundle never overwrites a file that another needs.
func Beside(bundle string, digest Digest, suffix string) string {
	dir, name := filepath.Split(bundle)
	stem, _, _ := strings.Cut(name, ".")
	return fmt.Sprintf("%s%s.%s.%s", dir, stem, digest.Short(), suffix)
}

// Files returns what is to be written for a bundle at the path: the supports that
// are to be kept, and last the records, a line each.
func Files(path string, records []Record) (files []output.File) {
	records, kept := append([]Record(nil), records...), map[string]bool{}
	for i, record := range records {
		if record.Support == nil || !record.Support.Temporary {
			continue
		}
		original, duplicate := *record.Support, *record.Support
		duplicate.Path = Beside(path, original.Digest, original.Role)
		if records[i].Support = &duplicate; !kept[duplicate.Path] {
			kept[duplicate.Path], files = true, append(files, output.File{Path: duplicate.Path, Write: original.copyTo})
		}
	}
	return append(files, output.File{Path: path, Write: func(w io.Writer) error {
		base, err := realDir(home(path))
		for i := 0; err == nil && i < len(records); i++ {
			err = records[i].write(w, base)
		}
		return err
	}})
}

func (f File) copyTo(w io.Writer) error {
	digest, err := f.Hash(context.Background(), func(contents io.Reader) error { // w fails once the command's context ends
		_, err := io.Copy(w, contents)
		return err
	})
	if err == nil && digest != f.Digest {
		return fmt.Errorf("the %s has changed since it was checked", f.Role)
	}
	return err
}

// Read reads a bundle. Another tool's statement becomes an assumed claim. The
// error is a [*format.InputError].
func Read(path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &format.InputError{File: path, Cause: errors.Unwrap(err)}
	}
	defer file.Close()
	dir, _ := filepath.Split(home(path))
	records, err := parse(trusted.Unpack(file), dir)
	if err != nil {
		return nil, &format.InputError{File: path, Cause: err}
	}
	return records, nil
}

// parse finds the records a batch at a time, and reads those of a batch on all cores.
func parse(bundle io.Reader, dir string) (records []Record, _ error) {
	const batch = 1 << 10
	for decoder := jsontext.NewDecoder(bundle); ; {
		var texts []jsontext.Value
		var end error
		for len(texts) < batch && end == nil {
			var text jsontext.Value
			if text, end = decoder.ReadValue(); end == nil {
				texts = append(texts, text.Clone())
			}
		}
		first := len(records)
		records = append(records, make([]Record, len(texts))...)
		if err := parallel.Each(context.Background(), 0, len(texts), func(i int) (err error) {
			records[first+i], err = recordOf(texts[i], dir)
			return inRecord(first+i, err)
		}); err != nil {
			return nil, err
		}
		switch {
		case end == io.EOF && len(records) > 0:
			return records, nil
		case end == io.EOF:
			return nil, errors.New("there is no record")
		case errors.Is(end, io.ErrUnexpectedEOF):
			return nil, inRecord(len(records), errors.New("the file is cut short"))
		case end != nil:
			return nil, inRecord(len(records), end)
		}
	}
}

func inRecord(place int, err error) error {
	if err != nil {
		err = fmt.Errorf("record %d: %w", place+1, reword(err))
	}
	return err
}
