package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
)

// An evidencePath is where the records go, or "".
type evidencePath string

func (e *evidencePath) register(command *cobra.Command) {
	command.Flags().StringVar((*string)(e), "evidence", "", "write a record of the verdict to `FILE`, for lratify replay")
}

func (e evidencePath) output() output.Output { return output.Evidence.At(string(e)) }

func (e evidencePath) check() error {
	if info, err := os.Stat(string(e)); e == "-" || err == nil && !info.Mode().IsRegular() {
		return errors.New("--evidence takes a regular file, as a record names other files by paths from its own")
	}
	return nil
}

func (e evidencePath) files(records []evidence.Record) []output.File {
	if e == "" || len(records) == 0 {
		return nil
	}
	return evidence.Files(string(e), records)
}

// place returns the Place for a file that is to go to the path, or to none. If a
// record could not find the same bytes there, it gets a copy beside it.
func (t *tool) place(path, suffix string) certify.Place {
	return func(data []byte) evidence.Input {
		in := certify.Nowhere(data)
		write := func(to string) {
			in.Path = to
			t.files = append(t.files, output.File{Path: to, Write: func(w io.Writer) error {
				_, err := w.Write(data)
				return err
			}})
		}
		if path != "" {
			write(path)
		}
		if t.evidence != "" && (path == "" || !output.Verbatim(path)) {
			write(evidence.Beside(string(t.evidence), in.Digest, suffix))
		}
		return in
	}
}

// recordOf returns the record of a check that has succeeded.
func recordOf(verdict check.Verdict, options check.Options, formula, proof evidence.File) []evidence.Record {
	return []evidence.Record{certify.Checked(verdict, options, formula, proof)}
}
