// Package proofs holds the theorems about spec and flat, with their proofs, and
// writes them out for users to check.
package proofs

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lratify/lratify/check/trim"
)

//go:embed coq/*.v coq/Makefile acl2/*.lisp acl2/Makefile
var sources embed.FS

// A Prover is "coq" or "acl2".
type Prover string

// The provers.
const (
	Coq  Prover = "coq"
	ACL2 Prover = "acl2"
)

// instanceMark stands in the first line of an instance, which Export may replace
// or remove.
const instanceMark = "Written by `lratify export`."

// Export writes the prover's definitions, theorems and proofs to a folder, with
// a Makefile that checks them. Given a proof, it adds the theorem that its
// formula has no solution. It changes no file but an earlier such theorem, which
// it replaces or, given no proof, removes.
//
// Coq's theorem speaks of the bytes that [trim.Proof.WriteFormula] writes.
func Export(prover Prover, dir string, proof *trim.Proof) error {
	return ExportFile(prover, dir, proof, nil)
}

// ExportFile is [Export], given the contents of the file that the formula was read
// from. Coq's theorem then speaks of that file, and the instance has its digest.
func ExportFile(prover Prover, dir string, proof *trim.Proof, formula []byte) error {
	entries, err := sources.ReadDir(string(prover))
	if err != nil {
		return fmt.Errorf("unknown prover %q", prover)
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		if files[entry.Name()], err = sources.ReadFile(string(prover) + "/" + entry.Name()); err != nil {
			return err
		}
	}
	instance, generate := "Instance.v", func(proof *trim.Proof) ([]byte, error) { return coqInstance(proof, formula) }
	if prover == ACL2 {
		instance, generate = "instance.lisp", acl2Instance
	}
	if proof != nil {
		if files[instance], err = generate(proof); err != nil {
			return err
		}
	}
	ours := isInstance(filepath.Join(dir, instance))
	for name, contents := range files {
		path := filepath.Join(dir, name)
		switch old, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case bytes.Equal(old, contents):
			delete(files, name)
		case name != instance || !ours:
			return fmt.Errorf("%s: %w, with other contents", path, fs.ErrExist)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if proof == nil && ours { // or make would check it, as if this export had written it
		if err := os.Remove(filepath.Join(dir, instance)); err != nil {
			return err
		}
	}
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join(dir, name), contents, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// isInstance reports whether the file is an instance that Export wrote.
func isInstance(path string) bool {
	contents, err := os.ReadFile(path)
	heading, _, _ := bytes.Cut(contents, []byte("\n"))
	return err == nil && bytes.Contains(heading, []byte(instanceMark))
}
