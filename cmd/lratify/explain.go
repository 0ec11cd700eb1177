package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/output"
)

type explainTool struct {
	tool
	options check.Options
	step    int64
	html    string
}

func explainCommand() *cobra.Command {
	var t explainTool
	command := &cobra.Command{
		Use:   "explain [flags] FORMULA [PROOF]",
		Short: "Tell how each lemma of a proof is justified",
		Long: `Tell in words how each lemma is justified: what is assumed, each propagation with
its reason, the conflict, each RAT candidate and the deletions. For a PR or SR
lemma, tell its witness and the images under that. Of a proof that fails, only
the step that fails is told.

--html writes a page to step through instead, with the three layers side by side.
Its address names the step, so that a step can be linked to.

The "s" line and the exit status are those of check.`,
		Example: "  lratify explain examples/example.cnf examples/rat.drat\n  lratify explain examples/example.cnf examples/rat.drat --html rat.html",
		Args:    takes(1, 2, "FORMULA and perhaps PROOF"),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("step") && t.step < 1 {
				return errors.New("--step counts lemmas from 1")
			}
			memory.RelaxCollector()
			args = append(args, "-")[:2]
			return t.run(command.Context(), args, []output.Output{output.Page.At(t.html)}, func(ctx context.Context) (exitCode, error) {
				code, err := t.explain(ctx, args)
				if errors.Is(err, explain.ErrNoLemma) && t.step > 0 {
					err = usageError{fmt.Errorf("--step %d: %w", t.step, err)}
				}
				return code, err
			})
		},
	}
	set := command.Flags()
	set.Int64Var(&t.step, "step", 0, "tell only lemma `N`, or open the page there")
	set.StringVar(&t.html, "html", "", "write a page to `FILE`, which works offline")
	set.BoolVar(&t.options.Strict, "strict", false, strictUsage)
	set.BoolVar(&t.options.Derivation, "derivation", false, "check and tell every step, but ask for no refutation")
	set.BoolVar(&t.options.RUPOnly, "rup", false, rupUsage)
	set.BoolVar(&t.options.LenientHeader, "lenient-header", false, lenientHeaderUsage)
	set.TextVar(&t.options.Format, "format", check.Auto, formatUsage(false))
	t.register(command, t.withEvidence)
	return command
}

func (t *explainTool) explain(ctx context.Context, paths []string) (exitCode, error) {
	formula, err := readFormula(paths[0], t.options.LenientHeader)
	if err != nil {
		return 0, err
	}
	t.options.FormulaName, t.options.ProofName = input.Name(paths[0]), input.Name(paths[1])
	proof, story, err := evidence.Load(paths[1], func(_ string, proof io.Reader) (*explain.Story, error) {
		return explain.Open(ctx, formula.Data, proof, t.options)
	})
	if err != nil {
		return 0, err
	}
	toldWhy := false
	if t.html != "" {
		var page bytes.Buffer
		err = story.WritePage(ctx, &page, t.step)
		t.Files = append(t.Files, output.File{Path: t.html, Write: output.String(page.String())})
	} else if story.Err == nil || story.Failing() > 0 || t.step > 0 {
		err = t.tell(ctx, story)
		toldWhy = story.Failing() > 0 && cmp.Or(t.step, story.Failing()) == story.Failing()
	}
	if err != nil {
		return 0, err
	}
	verdict, code := conclude(story.Result, story.Err)
	if !toldWhy || !term.IsTerminal(int(os.Stdout.Fd())) {
		printError(story.Err)
	}
	if story.Err == nil {
		if verdict == check.Derivation && story.Result.Format.HasWitnesses() {
			t.options.Format = story.Result.Format // so that the record says how the steps were read
		}
		t.RecordCheck(verdict, t.options, formula.File, proof.File)
	}
	t.say("s %v", asAsked(verdict, t.options))
	return code, nil
}

func (t *explainTool) tell(ctx context.Context, story *explain.Story) error {
	span := explain.All
	if step := cmp.Or(t.step, story.Failing()); step > 0 {
		span = explain.Span{First: step, Last: step}
	}
	told, err := story.WriteText(ctx, os.Stdout, span)
	if _, unwritten := errors.AsType[*os.PathError](err); unwritten {
		return &output.Error{Path: "-", Cause: input.Cause(err)}
	} else if err != nil {
		return err
	}
	if !told && (story.Err == nil || story.Result.Format == check.Model) {
		t.say("%s\n", story.WhyNoLemma())
	}
	return nil
}
