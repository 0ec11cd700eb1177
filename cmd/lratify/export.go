package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/proofs"
)

func exportCommand() *cobra.Command {
	var t tool
	var dir string
	command := &cobra.Command{
		Use:   "export coq|acl2 -o DIR [FORMULA PROOF]",
		Short: "Write the soundness proofs, for Coq or ACL2 to check",
		Long: `Write lratify's definitions, theorems and proofs to DIR, with a Makefile that
checks them.

Given FORMULA and PROOF, also write the theorem that this formula has no
solution, which the prover establishes by checking the proof. Coq's theorem
speaks of the bytes of FORMULA, and comes with their SHA-256 digest. Without
FORMULA and PROOF, the theorem that an earlier export wrote to DIR is removed.

Exit status:
  0                  the files are written
  1  s NOT VERIFIED  PROOF fails
  2                  wrong usage, a file is unreadable or malformed, or DIR has others of the same names
  3  s UNKNOWN       time limit, size limit, signal or failed write`,
		Example:   "  lratify export coq -o out formula.cnf proof.drat && make -C out",
		ValidArgs: []string{string(proofs.Coq), string(proofs.ACL2)},
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 3 {
				return errors.New("export takes coq or acl2, and then FORMULA and PROOF or neither")
			}
			return cobra.OnlyValidArgs(command, args[:1])
		},
		RunE: func(command *cobra.Command, args []string) error {
			if dir == "" {
				return errors.New("export needs -o DIR")
			}
			if err := output.CheckFolder(dir); err != nil {
				return err
			}
			return t.run(command.Context(), args[1:], nil, func(ctx context.Context) (exitCode, error) {
				return exitOK, t.export(ctx, proofs.Prover(args[0]), dir, args[1:])
			})
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write to")
	t.register(command, t.withLenientHeader)
	return command
}

func (t *tool) export(ctx context.Context, prover proofs.Prover, dir string, inputs []string) (err error) {
	var result check.Result
	var formula keptFormula
	if len(inputs) > 0 {
		run := t.Check
		if prover == proofs.Coq {
			run = formula.check
		}
		options := check.Options{Trim: true, LenientHeader: t.lenientHeader}
		if result, err = t.checkFilesWith(ctx, run, inputs[0], inputs[1], options, !t.quiet); err != nil {
			return err
		}
		if result.Proof == nil {
			return usageError{fmt.Errorf("%s is a model, not a proof", inputs[1])}
		}
		defer result.Proof.Close()
	}
	if err = proofs.ExportFile(prover, dir, result.Proof, formula.contents); errors.Is(err, fs.ErrExist) {
		return usageError{err}
	}
	return err
}

// A keptFormula reads its file once, so that the bytes that are exported are those that were checked.
type keptFormula struct{ contents []byte }

func (k *keptFormula) check(ctx context.Context, files evidence.CheckFiles, options check.Options) (_ check.Result, err error) {
	formula, proof := files.Formula, files.Proof
	k.contents, err = proofs.ReadForCoq(formula)
	if _, tooLarge := errors.AsType[*check.LimitError](err); tooLarge {
		return check.Result{}, err
	} else if err != nil {
		return check.Result{}, &check.InputError{File: formula.Name, Cause: err}
	}
	options.FormulaName, options.ProofName = formula.Name, proof.Name
	return check.Run(ctx, bytes.NewReader(k.contents), proof, options)
}
