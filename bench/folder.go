package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/steps"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/internal/trusted"
)

var problemContests = []contest{
	{"circuits", "Circuits", results.Solving, 20 * time.Second, problemsIn(".aig", "circuit")},
	{"scripts", "SMT scripts", results.Solving, 10 * time.Second, problemsIn(".smt2", "smt")},
	{"systems", "Horn systems", results.Solving, 3 * time.Second, problemsIn(".smt2", "horn")},
}

// suffixes gives the format of a proof in a user's folder. A DRAT proof is made binary, as the peers are told that it is.
var suffixes = map[string]string{
	".drat": "drat", ".lrat": "lrat", ".frat": "frat", ".trace": "trace", ".idrup": "idrup", ".lidrup": "lidrup",
	".pr": "dpr", ".dpr": "dpr", ".sr": "dsr", ".dsr": "dsr", ".lpr": "lpr", ".lsr": "lsr",
}

// A given file is in the user's folder.
type given struct{ path, name, suffix string }

var compressed = regexp.MustCompile(`\.(gz|bz2|xz|zst|lz4)$`)

// listFolder leaves out hidden files, and the compressed copy of a file that is there in plain too.
func (b *benchmark) listFolder() (files []given, err error) {
	entries, err := os.ReadDir(b.formulas)
	for _, entry := range entries {
		plain := compressed.ReplaceAllString(entry.Name(), "")
		file := given{filepath.Join(b.formulas, entry.Name()), strings.TrimSuffix(plain, filepath.Ext(plain)), strings.ToLower(filepath.Ext(plain))}
		if !strings.HasPrefix(plain, ".") && !slices.ContainsFunc(files, func(g given) bool { return g.name == file.name && g.suffix == file.suffix }) {
			files = append(files, file)
		}
	}
	return files, err
}

// checkFolder refuses a folder with nothing to time, and names the proofs that are left out.
func (b *benchmark) checkFolder() error {
	if b.formulas == "" {
		return nil
	}
	files, err := b.listFolder()
	if err != nil {
		return err
	}
	theirs, _ := os.Stat(b.formulas)
	for _, own := range []string{b.input(""), b.input("given")} {
		if ours, _ := os.Stat(own); os.SameFile(theirs, ours) {
			return fmt.Errorf("the benchmark overwrites the files in %s; give another folder to -o", b.formulas)
		}
	}
	usable := false
	for _, file := range files {
		proved := slices.ContainsFunc(files, file.proves)
		if suffixes[file.suffix] != "" && !proved {
			log.Printf("%s is left out, as it has no formula of the same name", file.path)
		}
		usable = usable || proved || slices.Contains([]string{".cnf", ".aig", ".smt2"}, file.suffix)
	}
	if !usable {
		return fmt.Errorf("%s has no NAME.cnf, NAME.aig or NAME.smt2, and no NAME.icnf with a proof; folders within it are not read", b.formulas)
	}
	return nil
}

// proves reports whether the file is a proof for a formula.
func (g given) proves(formula given) bool {
	wanted := ".cnf"
	if strings.HasSuffix(g.suffix, "idrup") {
		wanted = ".icnf"
	}
	return suffixes[g.suffix] != "" && formula.name == g.name && formula.suffix == wanted
}

// folder returns the user's proofs in a format, and the formulas that come with no proof at all.
func (b *benchmark) folder(format string) (proofs, unsolved []instance, err error) {
	files, err := b.listFolder()
	for _, formula := range files {
		if formula.suffix != ".cnf" && formula.suffix != ".icnf" {
			continue
		}
		path, failure := b.unpack(formula, copyAll)
		in := instance{name: formula.name}.with("solve", "cnf", path)
		err = errors.Join(err, failure)
		own := slices.DeleteFunc(slices.Clone(files), func(g given) bool { return !g.proves(formula) })
		if len(own) == 0 && formula.suffix == ".cnf" {
			unsolved = append(unsolved, in)
		}
		for _, proof := range own {
			// Proofs with witnesses meet in one table, and so do those made from them.
			if in.source = ""; hasWitnesses(proof) && slices.ContainsFunc(own, func(g given) bool { return g != proof && hasWitnesses(g) }) {
				in.source = proof.suffix[1:]
			}
			if task, failure := taskOf(proof); failure != nil {
				return nil, nil, failure
			} else if task == format {
				path, failure := b.unpack(proof, map[bool]copier{false: copyAll, true: copyDRAT(true)}[format == "drat"])
				proofs, err = append(proofs, in.with(format, "proof", path)), errors.Join(err, failure)
			}
		}
	}
	return proofs, unsolved, err
}

func hasWitnesses(proof given) bool {
	return slices.Contains([]string{"dpr", "dsr", "lpr", "lsr"}, suffixes[proof.suffix])
}

// taskOf tells text LRAT from binary, since some checkers read only one.
func taskOf(proof given) (string, error) {
	if proof.suffix != ".lrat" {
		return suffixes[proof.suffix], nil
	}
	file, err := os.Open(proof.path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	opened, err := codec.Open(proof.path, file, codec.LRAT, 0)
	if err != nil || opened.Binary {
		return "lrat", err
	}
	return "text-lrat", nil
}

// problemsIn is the source of the problems for a task in the user's folder.
func problemsIn(suffix, task string) source {
	return func(b *benchmark) (problems []instance, err error) {
		if b.formulas == "" {
			return nil, nil
		}
		files, err := b.listFolder()
		for _, file := range files {
			if file.suffix != suffix {
				continue
			}
			path, err := b.unpack(file, copyAll)
			if err != nil {
				return nil, err
			}
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			if hornLogic.Match(text) == (task == "horn") {
				problems = append(problems, instance{name: file.name}.with(task, "problem", path))
			}
		}
		return problems, err
	}
}

var hornLogic = regexp.MustCompile(`(?m)^[^;\n]*\(\s*set-logic\s+HORN\b`)

// A copier writes the contents of a user's file.
type copier func(w io.Writer, file *os.File) error

// unpack copies a user's file to the inputs, as not every tool reads compressed files.
func (b *benchmark) unpack(g given, copy copier) (string, error) {
	if err := os.MkdirAll(b.input("given"), 0o777); err != nil {
		return "", err
	}
	return b.write(filepath.Join("given", g.name+g.suffix), func(w io.Writer) error {
		file, err := os.Open(g.path)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := copy(w, file); err != nil {
			return &os.PathError{Op: "reading", Path: g.path, Err: err}
		}
		return nil
	})
}

func copyAll(w io.Writer, file *os.File) error {
	_, err := io.Copy(w, trusted.Unpack(file))
	return err
}

func copyDRAT(binary bool) copier {
	return func(w io.Writer, file *os.File) error {
		var unread error
		unwritten := proofOf(file.Name(), file, &unread).Write(w, binary)
		return errors.Join(unread, unwritten)
	}
}

// proofOf reads a DRAT proof as it is used, which can be once. It then sets failure if the proof is malformed.
func proofOf(name string, proof io.Reader, failure *error) family.Proof {
	return func(add, remove family.Sink) {
		for step, err := range steps.DRAT(name, proof) {
			switch {
			case err != nil:
				*failure = err
				return
			case step.Delete:
				remove(step.Clause...)
			default:
				add(step.Clause...)
			}
		}
	}
}
