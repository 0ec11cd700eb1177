package evidence

// This file has the paths by which a record names other files.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"github.com/lratify/lratify/internal/output"
)

// home returns the path from whose folder a bundle's names lead. That of a link is its target.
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
	dir, err := filepath.EvalSymlinks(dir + ".")
	if err != nil {
		return "", err
	}
	if filepath.IsAbs(dir) {
		return dir, nil
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, dir), err
}

func describe(file File, base string) (d descriptor, err error) {
	d.Name, d.Digest.SHA256, d.Annotations.Role = noPath, file.Digest, file.Role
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

// file resolves the name from the bundle's folder, which is "" or ends in a separator.
func (d descriptor) file(dir string) (File, error) {
	file := File{Role: d.Annotations.Role, Digest: d.Digest.SHA256}
	if d.Annotations.RawName != nil {
		d.Name = string(d.Annotations.RawName)
	}
	switch name := filepath.FromSlash(d.Name); {
	case !wellFormed.MatchString(string(file.Digest)):
		return file, fmt.Errorf("%q has no SHA-256", d.Name)
	case filepath.IsAbs(name) || name == "":
		return file, fmt.Errorf("%q is not a relative path", d.Name)
	case name != noPath:
		file.Path = dir + name
	}
	return file, nil
}
