package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
)

// printError says on standard error why there is no success.
func printError(err error) {
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, err)
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		for _, line := range rejection.Details() {
			fmt.Fprintln(os.Stderr, "  "+line)
		}
	}
}

// deliver prints a command's lines. A verdict that cannot be written is no success.
func deliver(w io.Writer, lines *bytes.Buffer, code exitCode) exitCode {
	if _, err := lines.WriteTo(w); err != nil {
		printError(&output.Error{Path: "-", Cause: input.Cause(err)})
		return exitUnknown
	}
	return code
}

func (t *tool) printModel(model solve.Model, variables int32) {
	t.say("s %v", check.Satisfiable)
	_ = model.Write(&t.lines, variables) // a buffer takes it all
}
