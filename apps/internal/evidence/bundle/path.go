package bundle

// This file has the paths by which a record names other files.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"github.com/lratify/lratify/internal/output"
)

// home returns the path whose folder a bundle's file names are relative to: the bundle's
// own or, if that is a symbolic link, its target.
func home(bundle string) string {
	if info, err := os.Lstat(bundle); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return output.Resolve(bundle)
	}
	return bundle
}

// realDir returns the folder that a path's name is in, past any links, so that
// ".." leads where it seems to.
func realDir(path string) (string, error) {
	dir, _ := filepath.Split(path)
	if !filepath.IsAbs(dir) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		dir = here + string(filepath.Separator) + dir // filepath.Abs would drop ".." before the links are followed
	}
	return filepath.EvalSymlinks(dir)
}

func describe(file File, base string) (d descriptor[annotations], err error) {
	d.Name, d.Digest, d.Annotations.Role = noPath, map[string]Digest{algorithm: file.Digest}, file.Role
	if file.Path == "" {
		return d, nil
	}
	dir, err := realDir(file.Path)
	if errors.Is(err, os.ErrNotExist) {
		return d, nil
	}
	if err == nil {
		d.Name, err = filepath.Rel(base, filepath.Join(dir, filepath.Base(file.Path)))
	}
	if d.Name = filepath.ToSlash(d.Name); d.Name == noPath {
		d.Name = "./" + noPath
	}
	if !utf8.ValidString(d.Name) {
		d.Annotations.RawName = []byte(d.Name)
	}
	return d, err
}

var wellFormed = regexp.MustCompile(`^[0-9a-f]{64}$`)

// fileOf is the inverse of describe.
func fileOf(d descriptor[annotations], dir string) (file File, err error) {
	file = File{Role: d.Annotations.Role, Digest: d.Digest[algorithm]}
	if !wellFormed.MatchString(string(file.Digest)) {
		return file, fmt.Errorf("%q has no SHA-256", d.Name)
	}
	// Both JSON and the conversion to runes put U+FFFD for each byte that is not UTF-8.
	raw := string(d.Annotations.RawName)
	if raw != "" && string([]rune(raw)) != d.Name {
		return file, fmt.Errorf("%q has the rawName of another file, %q", d.Name, raw)
	}
	file.Path, err = resolve(dir, cmp.Or(raw, d.Name))
	return file, err
}

// resolve returns the path of a name, if it has one. The bundle's folder is "" or ends in a separator.
func resolve(dir, name string) (string, error) {
	switch name = filepath.FromSlash(name); {
	case filepath.IsAbs(name):
		return "", fmt.Errorf("%q is not a relative path", name)
	case name == noPath || name == "":
		return "", nil
	}
	return dir + name, nil
}
