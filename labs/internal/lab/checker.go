package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/lratify/lratify/internal/audit"
	"github.com/lratify/lratify/internal/sample"
)

var checkerLab = lab{"checker", checkerFiles, []part{{"checker", markChecker}}}

const auditedCases = 1000

// checkerFiles gives something to try a checker on, as it may be in any language.
func checkerFiles(w *Work) (Files, error) {
	examples := Files{}
	err := examples.copyFrom(w.Root, "examples/example.cnf", "examples/*.drat")
	return Files{"example.cnf": examples["examples/example.cnf"], "right.drat": examples["examples/rat-deletions.drat"], "wrong.drat": examples["examples/wrong.drat"]}, err
}

func markChecker(ctx context.Context, w *Work) error {
	program, err := filepath.Abs(w.Path("checker"))
	if err != nil {
		return err
	}
	command := &audit.Command{Args: []string{program, "{cnf}", "{proof}"}, Accepts: audit.Verified}
	if err := command.Validate(); err != nil {
		return Mistake(err.Error())
	}
	auditor := audit.Auditor{Checker: command.Check, Format: sample.DRAT, Seed: w.Number, Limit: 5 * time.Second, MaxCases: auditedCases}
	for finding, err := range auditor.Findings(ctx) {
		if errors.Is(err, audit.ErrAcceptsNothing) {
			return Mistake(fmt.Sprintf("%v; its last output was %q", err, command.Output))
		} else if err != nil {
			return Mistake(err.Error()) // it did not start
		}
		if err := os.MkdirAll(w.Path("findings"), 0o777); err != nil {
			return err
		}
		folder, err := finding.Save(w.Path("findings"), command)
		if err != nil {
			return err
		}
		return Mistake(fmt.Sprintf("%s; see %s", finding.Summary(), folder))
	}
	return nil
}
