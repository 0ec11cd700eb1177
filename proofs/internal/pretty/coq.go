package pretty

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// Coq lays out the Coq file that was translated from the source.
func Coq(file translate.File, source *packages.Package) string {
	var out strings.Builder
	fmt.Fprintf(&out, "(* "+generated+" *)\n", source.Name)
	all := headings(source)
	for _, section := range file.Sections {
		h := all[section.Name]
		for i, command := range section.Commands {
			out.WriteString("\n")
			if i == 0 && h.doc != "" {
				doc := strings.NewReplacer("\n\n", "\n\n    ", "\n", "\n    ").Replace(translate.CoqEscape(h.doc))
				fmt.Fprintf(&out, "(** %s *)\n", doc)
			}
			out.WriteString(coqCommand(command, h.isFunction) + "\n")
		}
	}
	return out.String()
}

func coqCommand(command string, isFunction bool) string {
	head, body, _ := strings.Cut(strings.TrimSuffix(command, "."), " := ")
	rest := words(strings.Split(body, " "))
	switch {
	case strings.HasPrefix(head, "Fixpoint"):
		const line = "\n    "
		body = rest.until("with") + " with\n  " + rest.until("=>") + " =>" + line + rest.block(line) +
			"\n  | " + rest.until("=>") + " =>" + line + rest.block(line) + "\n  end"
	case isFunction:
		body = rest.block("\n  ")
	case strings.HasPrefix(body, "{"):
		body = strings.NewReplacer("{ ", "{  ", "; ", ";\n     ").Replace(body)
	case strings.HasPrefix(body, "("):
		body = strings.ReplaceAll(body, ", ", ",\n   ")
	case strings.Contains(head, "_total_length"): // a line for each field, but not for the sum over its items
		body = strings.NewReplacer("=> 1 + ", "=> 1 + ", " + ", " +\n  ").Replace(body)
	default:
		return command
	}
	return head + " :=\n  " + body + "."
}

// words is what is left to lay out of a function.
type words []string

// until takes the words before the first of the stops, and drops that stop.
func (w *words) until(stops ...string) string {
	n := slices.IndexFunc(*w, func(word string) bool { return slices.Contains(stops, word) })
	if n < 0 {
		n = len(*w)
	}
	text := strings.Join((*w)[:n], " ")
	*w = (*w)[min(n+1, len(*w)):]
	return text
}

// block takes a term that stands for statements, and drops the word that ends it.
// line starts a new line.
func (w *words) block(line string) string {
	switch (*w)[0] {
	case "let", "let!":
		head, value := w.until(":="), " "+w.block(line+"  ")
		if strings.Contains(value, "\n") {
			value = line + " " + value
		}
		return head + " :=" + value + " in" + line + w.block(line)
	case "if":
		head, then := w.until("then"), w.block(line+"  ")
		if strings.Contains(then, "\n") {
			return head + " then" + line + "  " + then + line + "else" + line + w.block(line)
		}
		return head + " then " + then + " else" + line + w.block(line)
	}
	return w.until("in", "else", "|", "end")
}
