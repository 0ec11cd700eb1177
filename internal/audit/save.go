package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/internal/words"
)

// Summary says in a line what went wrong.
func (f Finding) Summary() string {
	what := map[Kind]string{
		Unsound: "accepts a refutation of a satisfiable formula",
		Refuses: "refuses a valid proof",
		Crash:   "crashes",
		Hang:    "gives no answer in time",
	}[f.Kind]
	if f.Case.Quirks != 0 {
		what += ", given " + f.Case.Quirks.String()
	} else if slices.ContainsFunc(f.Case.Formula, func(clause sample.Clause) bool { return clause.Decoy }) {
		what += ", given a clause inside a comment"
	}
	return what
}

// Save writes a finding of the command to the first free folder dir/KIND-N, and
// returns that folder.
func (f Finding) Save(dir string, command *Command) (string, error) {
	var folder string
	err := fs.ErrExist
	for n := 1; errors.Is(err, fs.ErrExist); n++ {
		folder = filepath.Join(dir, fmt.Sprintf("%s-%d", f.Kind, n))
		err = os.Mkdir(folder, 0o777)
	}
	if err != nil {
		return "", err
	}
	err = writeCase(folder, f.Case.FormulaFile(), f.Case.ProofFile(f.Format))
	note := fmt.Sprintf("The checker %s.\n", f.Summary())
	if f.Case.Defect != sample.NoDefect {
		note += fmt.Sprintf("This was shrunk from a case whose proof %s.\n", f.Case.Defect)
	}
	if solution, satisfiable := f.Case.FileSolution(); satisfiable {
		model := fmt.Sprintf("s SATISFIABLE\nv %s\n", words.Join(append(solution, 0), " "))
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, "assignment"), []byte(model), 0o666))
		note += "The file \"assignment\" satisfies the formula.\n"
	}
	if f.Case.Malformed() {
		note += "The formula disagrees with its header, so the right answer is to refuse it.\n"
	}
	if f.Case.MalformedWitness() {
		note += "A witness gives a variable two images, or ends in half a pair, so the right answer is to refuse it.\n"
	}
	note += "\nTo reproduce it, from the folder that the audit was run in:\n\n    " + command.shellLine(folder) + "\n"
	return folder, errors.Join(err, os.WriteFile(filepath.Join(folder, "note.txt"), []byte(note), 0o666))
}

var needsNoQuotes = regexp.MustCompile(`^[\w@%+:,./-]+$`)

func quoted(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// shellLine writes the command for a POSIX shell.
func (c *Command) shellLine(dir string) string {
	words := c.in(dir)
	for i, word := range words {
		words[i] = quoted(word)
	}
	if !c.mentions(proofMark) {
		words = append(words, "<", quoted(filepath.Join(dir, proofName)))
	}
	return strings.Join(words, " ")
}
