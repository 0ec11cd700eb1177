package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/output"
)

// outputs names the files that a verified proof is to be written to.
type outputs struct {
	core, trimmed, lrat, trace string
	binary                     bool
}

func (o outputs) files(proof *trim.Proof) []output.File {
	return slices.DeleteFunc([]output.File{
		{Path: o.trace, Write: proof.WriteTrace}, // first, as it may be refused
		{Path: o.core, Write: proof.WriteCore},
		{Path: o.trimmed, Write: func(w io.Writer) error { return proof.WriteDRAT(w, o.binary) }},
		{Path: o.lrat, Write: func(w io.Writer) error { return proof.WriteLRAT(w, o.binary) }},
	}, func(file output.File) bool { return file.Path == "" })
}

func (o outputs) paths() []string { return named(o.trace, o.core, o.trimmed, o.lrat) }

// named leaves out the paths that were not given.
func named(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// linesBeside returns where the "s" and "c" lines go, given the outputs.
func linesBeside(paths []string) *os.File {
	if slices.ContainsFunc(paths, output.IsStdout) {
		return os.Stderr
	}
	return os.Stdout
}

// A reproducerDir is the folder for the two files of a reproducer.
type reproducerDir string

func (d reproducerDir) paths() []string {
	return []string{filepath.Join(string(d), "formula.cnf"), filepath.Join(string(d), "proof")}
}

// check passes a folder that is yet to be made.
func (d reproducerDir) check(inputs []string) error {
	if _, err := os.Stat(filepath.Clean(string(d))); os.IsNotExist(err) {
		return nil
	}
	return output.Check(d.paths(), inputs)
}

func (d reproducerDir) write(ctx context.Context, r *check.Reproducer) error {
	if err := os.MkdirAll(filepath.Clean(string(d)), 0o777); err != nil {
		return err
	}
	paths := d.paths()
	return output.Write(ctx, false,
		output.File{Path: paths[0], Write: output.Text(r.Formula)},
		output.File{Path: paths[1], Write: output.Text(r.Proof)})
}
