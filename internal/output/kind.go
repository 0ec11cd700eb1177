package output

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

// A Kind is what a file holds, in words for a message. An output never replaces a
// file of another kind: that is nearly always a forgotten or misplaced argument.
type Kind string

// The kinds. Text is any file that is none of the others.
const (
	Text           Kind = "text"
	Formula        Kind = "a formula"
	Proof          Kind = "a proof"
	Model          Kind = "a solver's answer"
	Circuit        Kind = "a circuit"
	Counterexample Kind = "a counterexample"
	Conjectures    Kind = "conjectures"
	Script         Kind = "an SMT script"
	Certificate    Kind = "an SMT certificate or model"
	Invariant      Kind = "a system's witness"
	Obligations    Kind = "obligations"
	Interpolant    Kind = "an interpolant"
	FirstOrder     Kind = "a problem or proof in TPTP"
	Evidence       Kind = "evidence"
	Page           Kind = "a page"
	Reproducer     Kind = "a reproducer"
)

// A reproducer is known by its formula, which has this name and opens with this line.
const (
	reproducerFormula = "formula.cnf"
	reproducerMark    = "c A reproducer, written by lratify check.\n"
)

// A signature matches the start of a file of some kind, past its comments.
type signature struct {
	kind    Kind
	pattern *regexp.Regexp
}

// tptpComments matches what may come before the first statement of TPTP, or of a prover's output.
const tptpComments = `^(\s|[%#][^\r\n]*[\r\n]|/\*(?s:.*?)\*/)*`

// signatures are tried in their order. Most runs replace no file, and need none.
var signatures = sync.OnceValue(func() []signature {
	return []signature{
		{Formula, regexp.MustCompile(`^p\s+\w*cnf\s`)},
		{Circuit, regexp.MustCompile(`^a[ai]g \d`)},
		{Counterexample, regexp.MustCompile(`^((u\d+\s+)*[012]\s+[bj]\d|[01x]*\r?\n([01x]*\s)*[01x]*# DONE)`)},
		{Model, regexp.MustCompile(`^(s (UN)?SAT|SAT\s|sat\s+-?\d|v\s+-?\d)`)},
		{Counterexample, regexp.MustCompile(`^\(lratify-trace\s`)},
		{Invariant, regexp.MustCompile(`^\(set-info :k \d+\)\s`)},
		{Obligations, regexp.MustCompile(`^; Obligations, written by lratify mc`)},
		{Certificate, regexp.MustCompile(`^(\(lratify-certificate\s|sat\s+\()`)},
		{Script, regexp.MustCompile(`^(;.*\s*)*\(\s*(set-(logic|info|option)|declare-(fun|const|sort))\s`)},
		{Conjectures, regexp.MustCompile(`^(;|#\||\(\s*[A-Za-z])`)},
		{Interpolant, regexp.MustCompile(tptpComments + `fof\(interpolant, plain,`)},
		{FirstOrder, regexp.MustCompile(tptpComments + `(fof|cnf|tff|thf|tcf|vampire|include)\s*\(`)},
		{Evidence, regexp.MustCompile(`^\{(?s:.*)"(_type|predicateType)"`)},
		{Page, regexp.MustCompile(`^(?i)<(!doctype )?html`)},
		// A text step, a banner, or a binary step. A long step may run past what is looked at.
		{Proof, regexp.MustCompile(`^(([adoilq]\s+)?([-\d*d]+\s+)*0(\s|$)|[-\dd\s]{1000}|o proof|p l?idrup|%RUP|pseudo-Boolean proof|[ado](?s:.*)[\x00-\x08\x{FFFD}])`)},
	}
})

// kindOf looks at the start of a regular file.
func kindOf(path string) (Kind, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	contents := bufio.NewReaderSize(trusted.Unpack(file), wire.Window)
	if head, _ := contents.Peek(len(reproducerMark)); string(head) == reproducerMark {
		return Reproducer, nil
	}
	skipComments(contents)
	head, _ := contents.Peek(contents.Size()) // a damaged file is judged by what can be read
	for _, s := range signatures() {
		if s.pattern.Match(head) {
			return s.kind, nil
		}
	}
	return Text, nil
}

// skipComments passes over white space, and the lines that DIMACS takes for comments.
func skipComments(r *bufio.Reader) {
	for inComment := false; ; {
		if next, _ := r.Peek(len("cnf(")); !inComment && string(next) == "cnf(" { // a clause of TPTP
			return
		}
		b, err := r.ReadByte()
		switch {
		case err != nil:
			return
		case inComment:
			inComment = b != '\n' && b != '\r'
		case b == 'c':
			inComment = true
		case !bytes.ContainsRune([]byte(" \t\r\n"), rune(b)):
			_ = r.UnreadByte() // a byte has just been read
			return
		}
	}
}

// mayReplace says why an output of this kind must not replace the file at path.
func (k Kind) mayReplace(path string) error {
	if k == Reproducer {
		if found, _ := kindOf(filepath.Join(filepath.Dir(path), reproducerFormula)); found != Reproducer {
			return errors.New("it is not part of a reproducer, and would be lost; remove it, or name another folder")
		}
	}
	switch found, err := kindOf(path); {
	case err != nil:
		return err
	case k == Reproducer && (found == Proof || found == Model):
	case k == Circuit && found == Invariant: // mc checks its outputs before it knows which kind of witness it has
	case k == Interpolant && (found == Circuit || found == Conjectures): // a term of SMT-LIB looks like one of Lisp
	case found != k && found != Text:
		return fmt.Errorf("it holds %s, and would be lost to %s; remove it if that is what you mean", found, k)
	}
	return nil
}
