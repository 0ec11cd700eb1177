package main

import (
	"io"
	"slices"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/output"
)

// outputs names the files that a verified proof is to be written to.
type outputs struct {
	core, trimmed, lrat, trace string
	binary                     bool
}

func (o outputs) files(proof *trim.Proof) []output.File {
	if proof == nil {
		return nil
	}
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
