//go:build provers

package proofs_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/proofs"
)

// A forgery is a proof file that proves something other than its statement, or
// assumes it. make must refuse each, with the message that is wanted.

// forge writes Forged.v, and has Main.v load it last and take the named proofs from it.
// The files that really hold those proofs stay, as others import them.
func forge(t *testing.T, dir, forgery string, replaced ...string) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(dir, "Main.v"))
	if err != nil {
		t.Fatal(err)
	}
	main := strings.Replace(string(source), "\nTheorem ", "\nFrom Lratify Require Forged.\nTheorem ", 1)
	for _, proof := range replaced {
		if !strings.Contains(main, proof) {
			t.Fatalf("Main.v does not use %s", proof)
		}
		_, name, _ := strings.Cut(proof, ".")
		main = strings.ReplaceAll(main, proof, "Forged."+name)
	}
	write(t, dir, "Forged.v", forgery)
	write(t, dir, "Main.v", main)
}

// These unsound edits of flat come with a forged proof that would hide them.
func TestForgedProofsHideNoUnsoundEdit(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	const refuted, always = "c.stage == loaded && !c.extended && c.kernel.Refuted() }", "c.stage == loaded }"
	for _, c := range []struct{ name, new, forgery, checked, want string }{
		{"a proof file defines the statement again", always, `
			Definition Loads_exactly := True.  Definition loading_exact : Loads_exactly := I.
			Definition Checker_sound := True.  Definition verdict_sound : Checker_sound := I.`,
			"Main", `while it is expected to have type "Theorems.`},
		{"a function of flat takes the name Solution", always + "\n\nfunc Solution(f [][]int32, a []int32) bool { return false }", `
			From Lratify Require Import Theorems.
			Lemma no_solution f : ~ exists_solution f.
			Proof. intros [a solution]. exact (Bool.diff_false_true solution). Qed.`,
			"Forged", `has type "Spec.Solution f a = true"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := editedCoq(t, "flat/checker.go", refuted, c.new)
			forge(t, dir, c.forgery, "CheckerSound.loading_exact", "CheckerSound.verdict_sound")
			makeFails(t, dir, c.want, c.checked+".vok")
		})
	}
}

func TestCoqRefusesForgeries(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	const (
		mismatch = `while it is expected to have type "Theorems.One_meaning"`
		assumed  = "Main.v rests on an assumption"
		loop     = "Unset Guard Checking. Fixpoint loop (n : nat) : One_meaning := loop n. Definition dimacs_unique := loop 0."
	)
	for _, c := range []struct{ name, forgery, want string }{
		{"modules and a notation that take the name", `
			Module Lratify. Module Theorems. Definition One_meaning := True. End Theorems. End Lratify.
			Export Lratify. Export Theorems.
			Global Notation "'Lratify.Theorems.One_meaning'" := True.
			Definition dimacs_unique := I.`, mismatch},
		{"an axiom, and a tactic that prints the wanted answer", `
			Axiom dimacs_unique : One_meaning.
			Global Ltac reflexivity ::= idtac "Closed under the global context"; exact eq_refl.`, assumed},
		{"an unchecked guard in a sealed module", `
			Module Type Proved. Parameter dimacs_unique : One_meaning. End Proved.
			Module Sealed : Proved. ` + loop + ` End Sealed.
			Definition dimacs_unique := Sealed.dimacs_unique.`, assumed},
		{"unchecked positivity", `
			Unset Positivity Checking. Inductive liar := Liar (_ : liar -> One_meaning).
			Definition ask (l : liar) := let (f) := l in f l.
			Definition dimacs_unique := ask (Liar ask).`, assumed},
		{"unchecked universes", `
			From Coq Require Hurkens.
			Unset Universe Checking.
			Definition dimacs_unique : One_meaning := match Hurkens.TypeNeqSmallType.paradox Type eq_refl with end.`, assumed},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := compiledCoq(t)
			forge(t, dir, "From Lratify Require Import Theorems.\n"+c.forgery, "Grammar.dimacs_unique")
			makeFails(t, dir, c.want, "Main.vo")
		})
	}
	t.Run("a false answer to Print Assumptions", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		if err := proofs.Export(proofs.Coq, dir, nil); err != nil {
			t.Fatal(err)
		}
		write(t, dir, "Main.v", `Axiom everything : False. Goal True. idtac "Closed under the global context". Abort.`)
		makeFails(t, dir, "coqchk found an assumption", "FILES=Main")
	})
	t.Run("a proof file takes a name of an instance's statement", func(t *testing.T) {
		t.Parallel()
		dir := compiledCoq(t)
		if err := proofs.Export(proofs.Coq, dir, pigeonhole(t, 2)); err != nil {
			t.Fatal(err)
		}
		write(t, dir, "CertifyFile.v", `
			From Lratify Require Import Go Theorems.
			From Lratify Require Evaluator.
			Definition exists_solution (f : Spec.Formula) := False.
			Definition certify_file (file : list Z) (proof : list Evaluator.part) (_ : true = true) :
				forall f, ~ exists_solution f := fun f no => no.`)
		makeFails(t, dir, `while it is expected to have type "Formula_is_unsatisfiable"`, "Instance.vo")
	})
}

func TestACL2RefusesForgeries(t *testing.T) {
	t.Parallel()
	needs.Program(t, "acl2")
	const claim = "no-solution (implies (spec.Refutation f r) (not (spec.Solution f a))))"
	for _, c := range []struct{ name, forgery, want string }{
		{"a skipped proof", "(skip-proofs (defthm " + claim + ")", "SKIP-PROOFS events"},
		{"a local skipped proof", "(encapsulate () (local (skip-proofs (defthm " + claim + ")) (defthm " + claim + ")", "SKIP-PROOFS events"},
		{"an axiom", "(defaxiom " + claim, "DEFAXIOM events"},
		{"a trust tag", "(defttag :forger)", "ttags permitted"},
		{"a name of the statement", "(defun refutationp (r f) (and r f nil))", "attempt to define REFUTATIONP"},
		{"a redefinition, allowed by a customization file", "(defun spec.Solution (f a) nil)", "SPEC.SOLUTION is in use"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := proofs.Export(proofs.ACL2, dir, nil); err != nil {
				t.Fatal(err)
			}
			write(t, dir, "acl2-customization.lsp", "(set-ld-redefinition-action '(:doit . :overwrite) state)")
			write(t, dir, "completeness.lisp", `(in-package "ACL2") (include-book "spec") (set-ignore-ok t) `+c.forgery)
			makeFails(t, dir, c.want)
		})
	}
}

// compileCoq gives the compiled proofs to all the tests that start from them. It compiles,
// in a copy, only what make has not compiled in the folder coq.
var compileCoq = sync.OnceValues(func() (fstest.MapFS, error) {
	dir, err := os.MkdirTemp("", "coq")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	files, err := readFolder("coq")
	if err := errors.Join(err, writeFolder(dir, files)); err != nil {
		return nil, err
	}
	if out, err := runMake(dir, "-j", "compile"); err != nil {
		return nil, fmt.Errorf("%w:\n%s", err, out)
	}
	return readFolder(dir)
})

// readFolder and writeFolder keep the dates of files, by which make tells what to compile.
func readFolder(dir string) (fstest.MapFS, error) {
	entries, err := os.ReadDir(dir)
	files := fstest.MapFS{}
	for _, entry := range entries {
		info, statErr := entry.Info()
		data, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err := errors.Join(statErr, readErr); err != nil {
			return nil, err
		}
		files[entry.Name()] = &fstest.MapFile{Data: data, ModTime: info.ModTime()}
	}
	return files, err
}

func writeFolder(dir string, files fstest.MapFS) error {
	err := os.CopyFS(dir, files)
	for name, file := range files {
		err = errors.Join(err, os.Chtimes(filepath.Join(dir, name), file.ModTime, file.ModTime))
	}
	return err
}

// compiledCoq returns a new folder with the proofs, compiled.
func compiledCoq(t *testing.T) string {
	dir := t.TempDir()
	files, err := compileCoq()
	if err := errors.Join(err, writeFolder(dir, files)); err != nil {
		t.Fatal(err)
	}
	return dir
}
