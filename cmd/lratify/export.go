package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/proofs"
)

func exportCommand() *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "export coq|acl2 -o DIR [FORMULA PROOF]",
		Short: "Write the soundness proofs, for Coq or ACL2 to check",
		Long: `Write lratify's definitions, theorems and proofs to DIR, with a Makefile that
checks them.

Given FORMULA and PROOF, also write the theorem that this formula has no
solution, which the prover establishes by running the checker. A proof that
"lratify check" refuses is refused, with the same exit status. Without them,
the theorem that an earlier export wrote to DIR is removed.`,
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
			if dir == "-" {
				return errors.New("export writes several files, so -o takes a folder and not - (for a folder of that name, write ./-)")
			}
			var result check.Result
			if len(args) == 3 {
				var err error
				if result, err = refutationIn(command.Context(), args[1], args[2]); err != nil {
					return err
				}
				defer result.Proof.Close()
			}
			if err := proofs.Export(proofs.Prover(args[0]), dir, result.Proof); err != nil {
				fmt.Fprintln(os.Stderr, "lratify:", err)
				if errors.Is(err, fs.ErrExist) {
					return exitBadInput
				}
				return exitUnknown
			}
			return nil
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "the `folder` to write to")
	return command
}

// refutationIn checks and trims a proof for a command that goes on from there.
// It reports any failure itself. A model is no use to such a command.
func refutationIn(ctx context.Context, formulaPath, proofPath string) (check.Result, error) {
	if err := checkStdin(formulaPath, proofPath); err != nil {
		return check.Result{}, err
	}
	result, _, err := fileCheck{formula: formulaPath, proof: proofPath, showBar: true}.run(ctx, check.Options{Trim: true})
	if err != nil {
		printError(err)
		_, code := conclude(result, err)
		return result, code
	}
	if result.Proof == nil {
		return result, fmt.Errorf("%s is a model, not a proof", proofPath)
	}
	return result, nil
}
