//go:build provers

package main

import (
	"fmt"
	"testing"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/labs/internal/lab"
)

func TestProversCoq(t *testing.T) {
	t.Parallel()
	needs.Program(t, "coqc")
	f := answered(t, "coq", 1)
	f.expect(nil)
	right := f.read("Holes.v")

	f.write("Holes.v", folder{t, &lab.Work{Dir: f.Root}}.read("labs/internal/lab/files/Holes.v"))
	f.expect(map[string]string{"not_both": "not_both", "conflict_sound": "conflict_sound", "RUP_sound": "RUP_sound"})
	f.write("Holes.v", right)
	f.edit("Holes.v", "  destruct (conflict_sound a f _ Hsolves Hrup Hfalse).\nQed.", "Admitted.")
	f.expect(map[string]string{"RUP_sound": "not proved"})
	f.write("Holes.v", "Definition Not_both := True. Lemma not_both : Not_both. Proof. exact I. Qed.")
	f.expect(map[string]string{"not_both": "refuses", "conflict_sound": "refuses", "RUP_sound": "refuses"})
}

func TestProversKernel(t *testing.T) {
	needs.Program(t, "coqc")
	const forgery = "formula.cnf and proof.lrat"
	for number := range len(kernelEdits) {
		t.Run(fmt.Sprint(number), func(t *testing.T) {
			t.Parallel()
			answered(t, "kernel", number).expect(nil)
		})
	}
	t.Run("wrong", func(t *testing.T) {
		t.Parallel()
		f := answered(t, "kernel", 1)
		f.write("lemma.txt", "falsify_effect")
		f.write("proof.lrat", "4 0 1 2 0\n")
		f.expect(map[string]string{forgery: "does not verify", "lemma.txt": "which is not in"})

		f = answered(t, "kernel", 0)
		f.write("lemma.txt", "no_such_lemma")
		f.edit("cases.go", "return CaseStalled, slot", "return Accepted, slot")
		f.expect(map[string]string{forgery: "too easy", "lemma.txt": "has no lemma"})
		f.write("formula.cnf", "p cnf 1 2\n1 0\n-1 0\n")
		f.expect(map[string]string{forgery: "no solution", "lemma.txt": "has no lemma"})
		f.edit("cases.go", "unseen != 0", "unseen > 1")
		f.expect(map[string]string{forgery: "outside refuteCandidate", "lemma.txt": "outside refuteCandidate"})
	})
}
