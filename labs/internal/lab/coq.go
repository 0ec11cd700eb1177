package lab

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/lratify/lratify/internal/process"
)

var coqLab = lab{"coq", coqFiles, []part{hole("not_both", "Not_both"), hole("conflict_sound", "Conflict_sound"), hole("RUP_sound", "RUP_is_sound")}}

func coqFiles(*Work) (Files, error) {
	return Files{"Definitions.v": handout("Definitions.v"), "Holes.v": handout("Holes.v"), "_CoqProject": []byte("-Q . Lab\n")}, nil
}

// hole returns a part that is right if a lemma proves its statement in Definitions.v, with no axiom and no Admitted.
func hole(lemma, statement string) part {
	return part{lemma, func(ctx context.Context, w *Work) error {
		holes, missing := w.read("Holes.v")
		dir := process.Scratch(ctx)
		// The names are given in full, so that nothing in Holes.v can stand for them.
		mark := fmt.Appendf(nil, "Require Lab.Definitions Lab.Holes.\nDefinition marked : Lab.Definitions.%s := Lab.Holes.%s.\nPrint Assumptions marked.\n", statement, lemma)
		if err := cmp.Or(missing, haveCoq(), Files{"Definitions.v": handout("Definitions.v"), "Holes.v": holes, "Mark.v": mark}.Write(dir)); err != nil {
			return err
		}
		var printed string
		for _, file := range []string{"Definitions.v", "Holes.v", "Mark.v"} {
			var err error
			if printed, err = runIn(ctx, dir, "sh", "-c", `ulimit -v 4000000 2>/dev/null; exec coqc -Q . Lab "$0"`, file); err != nil {
				return Mistake(fmt.Sprintf("Coq refuses it (%v)\n%s", err, printed))
			}
		}
		if printed != "Closed under the global context" {
			return Mistake("it rests on what is not proved: " + strings.Join(strings.Fields(strings.TrimPrefix(printed, "Axioms:")), " "))
		}
		return nil
	}}
}

func haveCoq() error {
	_, err := exec.LookPath("coqc")
	return err
}

// runIn runs a prover or its helper in a folder, and returns all that it prints.
func runIn(ctx context.Context, dir string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	command := process.Command(ctx, args)
	command.Dir = dir
	printed, err := command.CombinedOutput()
	return strings.TrimSpace(string(printed)), err
}
