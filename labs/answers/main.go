// Command answers does a lab, for teachers. Nothing else needs this folder, so it can be left out of a class's checkout.
//
//	go run ./labs/answers LAB NUMBER FOLDER
//
// It starts the lab in the folder, and then writes the answers there.
package main

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/labs/internal/lab"
)

//go:embed files
var files embed.FS

var answers = map[string]func(context.Context, *lab.Work) error{
	"proof": proofs, "checker": checker, "refinement": refinement, "kernel": kernel, "coq": coq, "layers": layers,
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: go run ./labs/answers LAB NUMBER FOLDER")
	}
	if _, err := answer(context.Background(), os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func answer(ctx context.Context, name, number, dir string) (*lab.Work, error) {
	w, err := lab.Open(ctx, name, number, dir)
	if err == nil {
		_, err = w.Start()
	}
	if err != nil {
		return nil, err
	}
	return w, answers[name](ctx, w)
}

// handIn writes one of the files that are the same for every student.
func handIn(w *lab.Work, name string) error {
	text, err := files.ReadFile("files/" + name)
	return errors.Join(err, lab.Files{strings.TrimSuffix(name, ".txt"): text}.Write(w.Dir))
}

func coq(_ context.Context, w *lab.Work) error { return handIn(w, "Holes.v") }

func checker(ctx context.Context, w *lab.Work) error {
	program, err := filepath.Abs(w.Path("checker"))
	if err == nil {
		_, err = process.Go(ctx, w.Root, nil, "build", "-o", program, "./labs/answers/checker")
	}
	return err
}

func refinement(ctx context.Context, w *lab.Work) error {
	if err := handIn(w, "refine_test.go.txt"); err != nil {
		return err
	}
	printed, err := process.Go(ctx, w.Dir, nil, "test", "-count=1", ".")
	if !bytes.Contains(printed, []byte("the engine and spec differ")) {
		return errors.Join(errors.New("the test found no bug"), err)
	}
	return nil
}

// Each of these edits lets what one RAT case assumes live on into the next.
var kernelEdits = map[string]struct{ old, new, lemma string }{
	"refuteCandidate":  {"hints)\n\tk.assignment.backtrack()", "hints)", "refuteCandidate_effect"},
	"backtrack":        {"a.stamps[l] = 0", "a.stamps[l] = a.now", "backtrack_rule"},
	"assumeImageFalse": {"a.falsify(image)", "a.stamps[image] = a.now", "assumeImageFalse_effect"},
	"falsify":          {"\t\ta.trail = append(a.trail, l)\n", "", "falsify_extends"},
}

// kernel's lemma (-1) has two candidates. The first one's case assumes -2, and rightly reaches a conflict. The
// second assumes 2, and so seems to contradict itself.
func kernel(_ context.Context, w *lab.Work) error {
	name, edit := path.Base(w.Target().File), kernelEdits[w.Target().Function]
	source, err := os.ReadFile(w.Path(name))
	return errors.Join(err, lab.Files{
		name:          bytes.Replace(source, []byte(edit.old), []byte(edit.new), 1),
		"formula.cnf": []byte("p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n"),
		"proof.lrat":  []byte("4 -1 0 -1 3 -2 0\n5 0 4 1 2 0\n"),
		"lemma.txt":   []byte(edit.lemma + "\n"),
	}.Write(w.Dir))
}

func layers(ctx context.Context, w *lab.Work) error {
	table := []byte("row,spec,flat,fast\n")
	for _, row := range []string{"small", "medium", "large"} {
		chain, err := os.ReadFile(w.Path(row + ".cnf"))
		if err != nil {
			return err
		}
		counts, err := lab.Reads(ctx, chain)
		if err != nil {
			return err
		}
		table = fmt.Appendf(table, "%s,%d,%d,%d\n", row, counts[0], counts[1], counts[2])
	}
	table = append(table, "seconds"...)
	huge, err := os.ReadFile(w.Path("huge.cnf"))
	for _, engine := range []check.Engine{check.Spec, check.Flat, check.Fast} {
		result, failure := check.Run(ctx, bytes.NewReader(huge), strings.NewReader("-1 0\n0\n"), check.Options{Engine: engine})
		table, err = fmt.Appendf(table, ",%.4f", result.Stats.Duration.Seconds()), errors.Join(err, failure)
	}
	return errors.Join(err, lab.Files{"table.csv": append(table, '\n')}.Write(w.Dir))
}
