package solve

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
)

// Find returns the solver of a name: "builtin", or a program that is run as
// PROGRAM FORMULA PROOF. With no name it is CaDiCaL or Kissat, if one is on PATH,
// and otherwise [Builtin].
func Find(name string) (Solver, error) {
	switch name {
	case Builtin.Name():
		return Builtin, nil
	case "":
		cadical, _ := Find("cadical")
		kissat, _ := Find("kissat")
		return cmp.Or(cadical, kissat, Builtin), nil
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("cannot run the solver %s: %w", name, errors.Unwrap(err))
	}
	return &tuned{program: program{path: path}}, nil
}

// A program is a solver that keeps to the SAT Competition's conventions.
type program struct {
	path   string
	flags  []string
	banner *head // if not nil, it gets the start of the output
}

func (p program) Name() string { return strings.TrimSuffix(filepath.Base(p.path), ".exe") }

var answerLine = regexp.MustCompile(`(?m)^s (UN)?SATISFIABLE\s*$`)

func (p program) Search(ctx context.Context, formula dimacs.Formula, path string) (bool, error) {
	return p.stream(ctx, formula, path, path)
}

func (p program) stream(ctx context.Context, formula dimacs.Formula, path, model string) (bool, error) {
	// The solver gets a plain copy, so it cannot read the user's file in another way.
	plain := filepath.Join(filepath.Dir(path), "formula.cnf")
	defer os.Remove(plain)
	if err := errors.Join(output.Create(plain, formula.Write), os.WriteFile(path, nil, 0o600)); err != nil {
		return false, err
	}
	var stdout answerLines
	var stderr tail
	command := process.Command(ctx, slices.Concat([]string{p.path}, p.flags, []string{plain, path}))
	command.Stdout, command.Stderr = &stdout, &stderr
	if p.banner != nil {
		command.Stdout = io.MultiWriter(&stdout, p.banner)
	}
	err := process.Run(command)
	switch line := answerLine.FindSubmatchIndex(stdout.kept); {
	case command.ProcessState == nil:
		return false, &Error{p.Name(), fmt.Sprint("cannot be started: ", err)}
	case !command.ProcessState.Exited():
		return false, &Error{p.Name(), fmt.Sprint("crashed: ", err, lastLine(stderr))}
	case line == nil:
		return false, &Error{p.Name(), fmt.Sprint("gave no answer: ", command.ProcessState, cmp.Or(lastLine(stderr), lastLine(stdout.kept)))}
	case line[2] < 0:
		return true, os.WriteFile(model, stdout.kept[line[0]:], 0o600)
	}
	return false, nil
}

// answerLines keeps only the "s" and "v" lines, as a solver may print for days. A line may end in CR too.
type answerLines struct {
	kept            []byte
	inLine, keeping bool
}

func (a *answerLines) Write(p []byte) (int, error) {
	for part := range bytes.Lines(bytes.ReplaceAll(p, []byte("\r"), []byte("\n"))) {
		if !a.inLine {
			a.keeping = part[0] == 's' || part[0] == 'v'
		}
		if a.keeping {
			a.kept = append(a.kept, part...)
		}
		a.inLine = !bytes.HasSuffix(part, []byte("\n"))
	}
	return len(p), nil
}

// A tail keeps the end of what is written.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const most = 1 << 12
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-most):]
	return len(p), nil
}

func lastLine(output []byte) string {
	text := strings.TrimSpace(string(output))
	if text == "" {
		return ""
	}
	return fmt.Sprintf(": %.200q", text[strings.LastIndex(text, "\n")+1:])
}
