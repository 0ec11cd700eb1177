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

func (o outputs) given() []output.Output {
	return output.Given(output.Proof.At(o.trace), output.Formula.At(o.core), output.Proof.At(o.trimmed), output.Proof.At(o.lrat))
}

// linesBeside returns where the "s" and "c" lines go, given the outputs.
func linesBeside(outputs []output.Output) *os.File {
	if slices.ContainsFunc(outputs, func(o output.Output) bool { return output.IsStdout(o.Path) }) {
		return os.Stderr
	}
	return os.Stdout
}

// A reproducerDir is the folder for the two files of a reproducer.
type reproducerDir string

func (d reproducerDir) outputs() []output.Output {
	return []output.Output{output.Reproducer.At(filepath.Join(string(d), output.ReproducerFormula)), output.Reproducer.At(filepath.Join(string(d), "proof"))}
}

// existing is outputs, or none if there is no such folder as yet.
func (d reproducerDir) existing() []output.Output {
	if _, err := os.Stat(filepath.Clean(string(d))); d == "" || os.IsNotExist(err) {
		return nil
	}
	return d.outputs()
}

func (d reproducerDir) write(ctx context.Context, r *check.Reproducer) error {
	if err := os.MkdirAll(filepath.Clean(string(d)), 0o777); err != nil {
		return err
	}
	outputs := d.outputs()
	return output.Write(ctx, false,
		output.File{Path: outputs[0].Path, Write: output.String(output.ReproducerMark + r.Formula)},
		output.File{Path: outputs[1].Path, Write: output.String(r.Proof)})
}
