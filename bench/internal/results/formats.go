package results

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func (t table) writeText(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "\n%s\n", t.caption)
	for _, row := range t.rows {
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return out.Flush()
}

func (t table) writeCSV(w io.Writer) error { return csv.NewWriter(w).WriteAll(t.rows) }

// isNumeric reports whether a column holds numbers, perhaps among failures, and so is set flush right.
func (t table) isNumeric(column int) bool {
	return column > 0 && slices.ContainsFunc(t.rows[1:], func(row []string) bool {
		first, _, _ := strings.Cut(row[column], " ± ")
		_, err := strconv.ParseFloat(first, 64)
		return err == nil
	})
}

// each returns what the function makes of every item.
func each(items []string, f func(string) string) []string {
	made := make([]string, len(items))
	for i, item := range items {
		made[i] = f(item)
	}
	return made
}

var escapeLaTeX = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `|`, `\textbar{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
	`[`, `{[}`, `*`, `{*}`, // after the end of a row, these would be options
	"--", "-{}-", "±", `$\pm$`, none, "--", "\n", " ").Replace

var (
	accents = map[rune]string{0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".", 0x308: `"`, 0x30a: "r", 0x30b: "H", 0x30c: "v", 0x327: "c"}
	greek   = strings.Fields("alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho varsigma sigma tau upsilon varphi chi psi omega")

	// beyondASCII matches a letter with a mark on it, or another character that is not plain.
	beyondASCII = regexp.MustCompile(`[A-Za-z]\pM|[^ -~]`)
)

// toLaTeX writes ASCII, as pdflatex stops at a character that it does not know. One that has no command is given by its number.
func toLaTeX(text string) string {
	return beyondASCII.ReplaceAllStringFunc(escapeLaTeX(norm.NFD.String(text)), func(match string) string {
		r, size := utf8.DecodeLastRuneInString(match)
		letter := match[:len(match)-size]
		switch {
		case letter != "" && accents[r] != "":
			return fmt.Sprintf(`\%s{%s}`, accents[r], letter)
		case 'α' <= r && r <= 'ω':
			return letter + `$\` + greek[r-'α'] + "$"
		}
		return fmt.Sprintf(`%s\texttt{%U}`, letter, r)
	})
}

// writeLaTeX writes a tabular for the package booktabs, which an author wraps in a table of their own.
func (t table) writeLaTeX(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%% %s\n\\begin{tabular}{", strings.ReplaceAll(t.caption, "\n", " "))
	for column := range t.rows[0] {
		text.WriteString(map[bool]string{false: "l", true: "r"}[t.isNumeric(column)])
	}
	text.WriteString("}\n\\toprule\n")
	for i, row := range t.rows {
		fmt.Fprintln(&text, strings.Join(each(row, toLaTeX), " & "), `\\`)
		if i == 0 {
			text.WriteString("\\midrule\n")
		}
	}
	_, err := io.WriteString(w, text.String()+"\\bottomrule\n\\end{tabular}\n")
	return err
}

var escapeMarkdown = strings.NewReplacer(`\`, `\\`, `|`, `\|`, `*`, `\*`, `_`, `\_`, "`", "\\`", `<`, `\<`, `[`, `\[`, `&`, `\&`, "\n", " ").Replace

func (t table) markdown() string {
	var text strings.Builder
	for i, row := range t.rows {
		fmt.Fprintln(&text, "|", strings.Join(each(row, escapeMarkdown), " | "), "|")
		if i == 0 {
			for column := range row {
				text.WriteString(map[bool]string{false: "|---", true: "|--:"}[t.isNumeric(column)])
			}
			text.WriteString("|\n")
		}
	}
	return text.String()
}

// Print shows a contest in full.
func (c Contest) Print(w io.Writer) error {
	return c.grid(c.Name, "Wall seconds ± half their range / CPU seconds / peak MiB.", allCosts).writeText(w)
}

// Print shows the tables that span contests.
func (r *Results) Print(w io.Writer) error {
	for _, t := range r.overviews() {
		if err := t.writeText(w); err != nil {
			return err
		}
	}
	return nil
}
