package audit

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/internal/process"
)

// The names of a case's files, and what stands for them in a command.
const (
	formulaName, formulaMark = "formula.cnf", "{cnf}"
	proofName, proofMark     = "proof", "{proof}"
)

// Verified matches the line with which most checkers accept.
var Verified = regexp.MustCompile(`^s VERIFIED\b`)

// crashReport matches what runtimes print that catch a crash and exit.
var crashReport = regexp.MustCompile(`^(panic: |fatal error: |Traceback \(most|Exception in thread |thread '.*'.* panicked|==\d+==ERROR: )`)

// A Command is a checker that is another program. It is run with no shell.
type Command struct {
	// Args has {cnf} and {proof} in place of the files. Without {proof}, the
	// proof comes on standard input.
	Args    []string
	Accepts *regexp.Regexp // a line of its output

	Output []byte // the last lines that the last run printed
}

// Validate reports what is wrong with the command, if anything.
func (c *Command) Validate() error {
	if !c.mentions(formulaMark) {
		return errors.New("the command must have " + formulaMark + " where the formula goes")
	}
	_, err := exec.LookPath(c.Args[0])
	return err
}

func (c *Command) mentions(mark string) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool { return strings.Contains(arg, mark) })
}

// in returns the arguments for the files in a folder.
func (c *Command) in(dir string) []string {
	marks := strings.NewReplacer(formulaMark, filepath.Join(dir, formulaName), proofMark, filepath.Join(dir, proofName))
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = marks.Replace(arg)
	}
	return args
}

func writeCase(dir string, formula, proof []byte) error {
	return errors.Join(
		os.WriteFile(filepath.Join(dir, formulaName), formula, 0o666),
		os.WriteFile(filepath.Join(dir, proofName), proof, 0o666))
}

// Check is a [Checker].
func (c *Command) Check(ctx context.Context, formula, proof []byte) (Answer, error) {
	dir, err := os.MkdirTemp(process.Scratch(ctx), "lratify-audit-")
	if err != nil {
		return Refused, err
	}
	defer os.RemoveAll(dir)
	if err := writeCase(dir, formula, proof); err != nil {
		return Refused, err
	}
	command, stdout, stderr := process.Command(ctx, c.in(dir)), &lineMatcher{accepts: c.Accepts}, &lineMatcher{accepts: c.Accepts}
	command.Stdout, command.Stderr = stdout, stderr
	if !c.mentions(proofMark) {
		command.Stdin = bytes.NewReader(proof)
	}
	if err := command.Run(); command.Process == nil { // once it has started, its exit code means little
		return Refused, err
	}
	stdout.endLine()
	stderr.endLine()
	c.Output = slices.Concat(stdout.last, stderr.last)
	switch {
	case ctx.Err() != nil:
		return Hung, nil
	case command.ProcessState.ExitCode() < 0 || stderr.crashed:
		return Crashed, nil
	case stdout.accepted || stderr.accepted:
		return Accepted, nil
	}
	return Refused, nil
}

// longestLine is how much of a line is matched, so that endless output costs no memory.
const longestLine = 1 << 12

// A lineMatcher matches the lines that are written to it. Some checkers start them
// with a carriage return.
type lineMatcher struct {
	accepts           *regexp.Regexp
	line, last        []byte
	accepted, crashed bool
}

func (l *lineMatcher) Write(text []byte) (int, error) {
	for _, b := range text {
		if b == '\n' || b == '\r' {
			l.endLine()
		} else if len(l.line) < longestLine {
			l.line = append(l.line, b)
		}
	}
	return len(text), nil
}

func (l *lineMatcher) endLine() {
	if len(l.line) > 0 {
		l.accepted, l.crashed = l.accepted || l.accepts.Match(l.line), l.crashed || crashReport.Match(l.line)
		l.last, l.line = append(append(l.last[:0], l.line...), '\n'), l.line[:0]
	}
}
