package pretty

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// ACL2 lays out the ACL2 book that was translated from the source.
func ACL2(file translate.File, source *packages.Package) string {
	var out strings.Builder
	fmt.Fprintf(&out, "; "+generated+"\n", source.Name)
	all := headings(source)
	for _, section := range file.Sections {
		out.WriteString("\n")
		h, named := all[section.Name]
		if named {
			for line := range strings.Lines(h.doc + "\n") {
				out.WriteString(strings.TrimSpace("; "+line) + "\n")
			}
		}
		for _, command := range section.Commands {
			if h.isFunction {
				head, rest, _ := strings.Cut(command, ") ")
				body, _ := parse(lispToken.FindAllString(rest, -1))
				command = head + ")\n  " + body.layOut(2) + ")"
			}
			out.WriteString(command + "\n")
		}
	}
	return out.String()
}

// A form is an atom, or a list. A list that starts with an atom has that as its head.
type form struct {
	head string
	args []form
	list bool
}

var lispToken = regexp.MustCompile(`[()]|[^() ]+`)

// parse returns the first form, and the tokens after it.
func parse(tokens []string) (f form, rest []string) {
	if tokens[0] != "(" {
		return form{head: tokens[0]}, tokens[1:]
	}
	f.list, rest = true, tokens[1:]
	if rest[0] != "(" {
		f.head, rest = rest[0], rest[1:]
	}
	for rest[0] != ")" {
		var arg form
		arg, rest = parse(rest)
		f.args = append(f.args, arg)
	}
	return f, rest[1:]
}

const lineWidth = 96

// layOut prints a form that starts at the given column, on one line if it fits.
func (f form) layOut(column int) string {
	if !f.list {
		return f.head
	}
	open := "(" + f.head + " "
	if f.head == "" || len(f.args) == 0 {
		open = "(" + f.head
	}
	indents, texts := make([]int, len(f.args)), make([]string, len(f.args))
	for i, arg := range f.args {
		if indents[i] = column + len(open); f.head == "let" && i > 0 {
			indents[i] = column + 2
		}
		texts[i] = arg.layOut(indents[i])
	}
	if flat := open + strings.Join(texts, " ") + ")"; f.head != "if" && f.head != "let" && column+len(flat) <= lineWidth && !strings.Contains(flat, "\n") {
		return flat
	}
	for i := 1; i < len(texts); i++ {
		texts[i] = "\n" + strings.Repeat(" ", indents[i]) + texts[i]
	}
	return open + strings.Join(texts, "") + ")"
}
