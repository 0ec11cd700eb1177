package translate

import (
	"regexp"
	"slices"
	"strings"
)

// A File is a prover's input, before it is laid out.
type File struct {
	Sections []Section

	// comment matches only what the prover takes for one whole comment. Its group, if
	// it has one, is what follows the comment.
	comment *regexp.Regexp
}

// A Section has the commands that define one name. Each is a single line.
type Section struct {
	Name     string // empty for the commands that open a file
	Commands []string
}

func (f File) String() string {
	return strings.Join(each(f.Sections, func(s Section) string { return strings.Join(s.Commands, "\n") }), "\n") + "\n"
}

// Matcher returns a function that reports whether a text has the words that the file has
// now. Only comments, and the white space between two words, may differ.
func (f File) Matcher() func(text string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(f.comment.ReplaceAllString("\n"+text, "$1"), func(r rune) bool { return r == ' ' || r == '\n' })
	}
	want := words(f.String())
	return func(text string) bool { return slices.Equal(words(text), want) }
}
