package output

import (
	"context"
	"os"
	"path/filepath"
)

// A ReproducerDir is the folder for the two files of a reproducer.
type ReproducerDir string

func (d ReproducerDir) outputs() []Output {
	return []Output{Reproducer.At(filepath.Join(string(d), reproducerFormula)), Reproducer.At(filepath.Join(string(d), "proof"))}
}

// Existing returns the two files, or none if there is no such folder as yet.
func (d ReproducerDir) Existing() []Output {
	if _, err := os.Stat(filepath.Clean(string(d))); d == "" || os.IsNotExist(err) {
		return nil
	}
	return d.outputs()
}

// Write makes the folder, and writes the two files.
func (d ReproducerDir) Write(ctx context.Context, formula, proof string) error {
	if err := os.MkdirAll(filepath.Clean(string(d)), 0o777); err != nil {
		return err
	}
	outputs := d.outputs()
	return Write(ctx, false,
		File{Path: outputs[0].Path, Write: String(reproducerMark + formula)},
		File{Path: outputs[1].Path, Write: String(proof)})
}
