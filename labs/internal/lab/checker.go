package lab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/lratify/lratify/internal/audit"
	"github.com/lratify/lratify/internal/sample"
)

var checkerLab = lab{"checker", checkerFiles, []part{{"checker", markChecker}}}

const (
	auditedCases = 1000
	runLimit     = 5 * time.Second
	scriptAdvice = "a script needs chmod +x, and a #! line with no carriage return or byte order mark"
)

// checkerFiles gives something to try a checker on, as it may be in any language.
func checkerFiles(w *Work) (Files, error) {
	examples := Files{}
	err := examples.copyFrom(w.Root, "examples/example.cnf", "examples/*.drat")
	return Files{
		"example.cnf": examples["examples/example.cnf"],
		"right.drat":  examples["examples/rat-deletions.drat"],
		"wrong.drat":  examples["examples/wrong.drat"],
		"go.mod":      []byte(module),
	}, err
}

func markChecker(ctx context.Context, w *Work) error {
	program, err := filepath.Abs(w.Path("checker"))
	if err != nil {
		return err
	}
	if _, err := exec.LookPath(program); errors.Is(err, fs.ErrNotExist) {
		return Mistake("there is no " + w.Path("checker"))
	}
	command := &audit.Command{Args: []string{program, "{cnf}", "{proof}"}, Accepts: audit.Verified}
	auditor := audit.Auditor{Checker: command.Check, Format: sample.DRAT, Seed: w.Number, Limit: runLimit, MaxCases: auditedCases}
	for finding, err := range auditor.Findings(ctx) {
		if errors.Is(err, audit.ErrAcceptsNothing) {
			return Mistake(fmt.Sprintf("%v; its last output was %q", err, command.Output))
		} else if err != nil {
			return Mistake(fmt.Sprintf("it does not start (%v); %s", err, scriptAdvice))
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
	return refusesWrongProofs(ctx, w, command)
}

// refusesWrongProofs tells a checker from a solver. The audit cannot, as it lets any proof of a formula with no solution pass.
func refusesWrongProofs(ctx context.Context, w *Work, command *audit.Command) error {
	files, err := checkerFiles(w)
	if err != nil {
		return err
	}
	for _, wrong := range []struct {
		what  string
		proof []byte
	}{
		{"a proof that has only the empty clause", []byte("0\n")},
		{"wrong.drat, which needs a clause that it has deleted", files["wrong.drat"]},
	} {
		limited, cancel := context.WithTimeout(ctx, runLimit)
		answer, err := command.Check(limited, files["example.cnf"], wrong.proof)
		if cancel(); err != nil {
			return err
		} else if answer != audit.Refused {
			return Mistake("for example.cnf, it must refuse " + wrong.what)
		}
	}
	return nil
}
