package solve

// This file is the way in to SMT.

import (
	"context"
	"errors"
	"io"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/check"
)

type (
	// ScriptOptions say how an SMT-LIB script is run. Only Respond must be set.
	ScriptOptions = smt.Options
	// A ScriptResult has the last answer, and counts what was checked.
	ScriptResult = smt.Result
	// A Status is the answer to an SMT query.
	Status = smt.Status
)

// The statuses.
const (
	Sat     = smt.Sat
	Unsat   = smt.Unsat
	Unknown = smt.Unknown
)

// Script answers an SMT-LIB script, command by command. It says sat only for a model that has been evaluated, and
// unsat only for a refutation that has been checked. A fault in the script is a [*check.InputError], and ends the run.
func Script(ctx context.Context, name string, script io.Reader, options ScriptOptions) (ScriptResult, error) {
	if options.SAT == Builtin {
		options.SAT = nil // it is at work already
	}
	return smt.Run(ctx, name, script, options)
}

// CheckScript checks a certificate, or any solver's model, for a script of one query. See [IsRefused].
func CheckScript(ctx context.Context, scriptName string, script io.Reader, name string, file io.Reader) (ScriptResult, error) {
	return smt.Check(ctx, smt.File{Name: scriptName, Reader: script}, 0, smt.File{Name: name, Reader: file})
}

// IsRefused reports whether an error of [CheckScript] says that the file was checked and fails.
func IsRefused(err error) bool {
	_, invalid := errors.AsType[certificate.Invalid](err)
	_, rejected := errors.AsType[*check.Rejection](err)
	return invalid || rejected
}

// ScriptTrusts names what an answer rests on, beyond the kernel.
func ScriptTrusts(status Status) string { return smt.Trusted(status) }

// ErrorResponse returns an error as a solver prints it.
func ErrorResponse(err error) string { return "(error " + sexpr.Quote(err.Error()) + ")" }
