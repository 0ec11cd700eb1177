// Package proofs holds the theorems about spec and flat, with their proofs, and
// writes them out for users to check.
package proofs

import (
	"bytes"
	"embed"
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

// instanceMark stands in the first line of an instance, which Export may replace.
const instanceMark = "Written by `lratify export`."

// Export writes the prover's definitions, theorems and proofs to a folder, with
// a Makefile that checks them. Given a proof, it adds the theorem that its
// formula has no solution. It overwrites no file but an earlier such theorem.
func Export(prover Prover, dir string, proof *trim.Proof) error {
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
	if proof != nil && prover == Coq {
		files["Instance.v"], err = coqInstance(proof)
	} else if proof != nil {
		files["instance.lisp"], err = acl2Instance(proof)
	}
	if err != nil {
		return err
	}
	for name, contents := range files {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		heading, _, _ := bytes.Cut(old, []byte("\n"))
		if err == nil && !bytes.Equal(old, contents) && !bytes.Contains(heading, []byte(instanceMark)) {
			return fmt.Errorf("%s: %w, with other contents", path, fs.ErrExist)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join(dir, name), contents, 0o666); err != nil {
			return err
		}
	}
	return nil
}
