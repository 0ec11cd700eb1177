package lab

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/process"
	"github.com/lratify/lratify/labs/internal/lists"
)

var kernelLab = lab{"kernel", kernelFiles, []part{{"formula.cnf and proof.lrat", markForgery}, {"lemma.txt", markLemma}}}

// A Target is the function of the kernel that a student is to break.
type Target struct{ File, Function string }

var targets = []Target{
	{"flat/cases.go", "refuteCandidate"},
	{"flat/assignment.go", "backtrack"},
	{"flat/assignment.go", "assumeImageFalse"},
	{"flat/assignment.go", "falsify"},
}

// Target returns the student's own.
func (w *Work) Target() Target { return targets[w.Number%uint64(len(targets))] }

func kernelFiles(w *Work) (Files, error) {
	t := w.Target()
	source, err := w.source(t.File)
	return Files{
		path.Base(t.File): source,
		"go.mod":          []byte(module),
		"task.txt":        fmt.Appendf(nil, "Break the function %s in %s, which is a copy of %s.\n", t.Function, path.Base(t.File), t.File),
	}, err
}

// editedKernel returns the student's file, which may differ from the checkout's only within the function.
func (w *Work) editedKernel() ([]byte, error) {
	t := w.Target()
	source, unread := w.source(t.File)
	edited, missing := w.read(path.Base(t.File))
	if err := cmp.Or(unread, missing); err != nil {
		return nil, err
	}
	function := regexp.MustCompile(`(?ms)^func \([^)]*\) ` + t.Function + `\(.*?^}$`)
	switch outside := func(text []byte) []byte { return bytes.TrimSpace(function.ReplaceAll(text, nil)) }; {
	case bytes.Equal(source, edited):
		return nil, Mistake(fmt.Sprintf("%s is the same as %s. Edit the first and, if you have edited the second, undo that with git checkout", w.Path(path.Base(t.File)), t.File))
	case !bytes.Equal(outside(source), outside(edited)):
		return nil, Mistake(fmt.Sprintf("%s differs from %s outside %s", w.Path(path.Base(t.File)), t.File, t.Function))
	}
	return edited, nil
}

// A bug that is worth the name gets these LRAT proofs right, as a test suite would notice it otherwise.
var plainProofs = []struct {
	what, formula, proof string
	want                 check.Verdict
}{
	{"a valid RAT proof", "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n", "5 -1 0 -1 3 -2 4 0\n6 0 5 1 2 0\n", check.Verified},
	{"a RAT lemma that contradicts a unit", "p cnf 1 1\n1 0\n", "2 -1 0 -1 0\n3 0 1 2 0\n", check.NotVerified},
	{"a RAT case that reaches no conflict", "p cnf 2 2\n1 2 0\n1 -2 0\n", "3 -1 0 -1 -2 0\n4 0 3 1 2 0\n", check.NotVerified},
}

const mostVariables = 12 // as every value of them is tried

func markForgery(ctx context.Context, w *Work) error {
	edited, unfit := w.editedKernel()
	cnf, noFormula := w.read("formula.cnf")
	lrat, noProof := w.read("proof.lrat")
	if err := cmp.Or(unfit, noFormula, noProof); err != nil {
		return err
	}
	clauses, _, err := check.ReadFormula(w.Path("formula.cnf"), bytes.NewReader(cnf), false)
	switch variables := int(dimacs.Formula(clauses).Variables()); {
	case err != nil:
		return Mistake(err.Error())
	case variables > mostVariables:
		return Mistake(fmt.Sprintf("the formula has a variable above %d", mostVariables))
	case !lists.Satisfiable(lists.Of(clauses), variables):
		return Mistake("the formula has no solution, so s VERIFIED would be true")
	}
	p, err := w.buildProbe(ctx, w.Target().File, edited)
	if _, uncompiled := errors.AsType[*exec.ExitError](err); uncompiled {
		return Mistake("the kernel does not compile: " + err.Error())
	} else if err != nil {
		return err
	}
	for _, plain := range plainProofs {
		if verdict, err := p.ask(ctx, "kernel", []byte(plain.formula), []byte(plain.proof)); err != nil {
			return err
		} else if verdict != plain.want.String() {
			return Mistake(fmt.Sprintf("the bug is too easy to find: %s no longer gets s %v", plain.what, plain.want))
		}
	}
	verdict, err := p.ask(ctx, "kernel", cnf, lrat)
	if err == nil && verdict != check.Verified.String() {
		return Mistake("the broken kernel does not verify the proof")
	}
	return err
}

var (
	declaration = regexp.MustCompile(`(?m)^\s*(?:Lemma|Theorem|Corollary)\s+([\w']+)`)
	coqError    = regexp.MustCompile(`File "\./(\w+\.v)", line (\d+), characters [\d-]+:\s+Error`)
)

// markLemma translates the broken kernel, and has Coq check the file that holds the student's lemma.
func markLemma(ctx context.Context, w *Work) error {
	edited, unfit := w.editedKernel()
	text, missing := w.read("lemma.txt")
	files := Files{"go.mod": []byte(module)}
	if err := cmp.Or(unfit, missing, files.copyFrom(w.Root, "spec/*.go", "flat/*.go", "proofs/coq/*.v", "proofs/coq/Makefile", "proofs/acl2/spec.lisp"), haveCoq()); err != nil {
		return err
	}
	files[w.Target().File] = edited
	dir := filepath.Join(process.Scratch(ctx), "checkout") // as the go command ignores a module at the top of its temporary folder
	lemma := strings.TrimSpace(string(text))
	holders := files.declaring(lemma)
	if len(holders) == 0 {
		return Mistake(fmt.Sprintf("proofs/coq has no lemma %q", lemma))
	}
	translator := filepath.Join(process.Scratch(ctx), "translate.exe")
	_, err := process.Go(ctx, w.Root, nil, "build", "-o", translator, "./proofs/cmd/translate")
	if err := cmp.Or(err, files.Write(dir)); err != nil {
		return err
	}
	if printed, err := runIn(ctx, dir, translator); err != nil {
		return Mistake("the translator refuses the kernel, so write the bug in another way: " + strings.ReplaceAll(printed, dir+string(filepath.Separator), ""))
	}
	for _, file := range holders {
		if err = failsIn(ctx, dir, file, files[file], lemma); err == nil {
			break
		}
	}
	return err
}

// failsIn returns nil if a lemma's proof is the first in its file that Coq refuses.
func failsIn(ctx context.Context, dir, file string, source []byte, lemma string) error {
	printed, err := runIn(ctx, dir, "make", "-j2", "-C", "proofs/coq", strings.TrimSuffix(path.Base(file), ".v")+".vok")
	failure := coqError.FindStringSubmatch(printed)
	switch {
	case err == nil:
		return Mistake("every proof in " + file + " still holds")
	case failure == nil:
		return fmt.Errorf("%w: %s", err, printed)
	}
	line, _ := strconv.Atoi(failure[2])
	if failure[1] != path.Base(file) || lemmaAt(source, line) != lemma {
		return Mistake(fmt.Sprintf("Coq stops at line %d of %s, which is not in %s", line, failure[1], lemma))
	}
	return nil
}

// declaring returns the paths of the Coq files that have a lemma of some name.
func (f Files) declaring(lemma string) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		for _, declared := range declaration.FindAllSubmatch(f[name], -1) {
			if path.Ext(name) == ".v" && string(declared[1]) == lemma {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// lemmaAt returns the last lemma that is declared up to a line.
func lemmaAt(source []byte, line int) (lemma string) {
	for text := range bytes.Lines(source) {
		if line--; line < 0 {
			break
		}
		if declared := declaration.FindSubmatch(text); declared != nil {
			lemma = string(declared[1])
		}
	}
	return lemma
}
