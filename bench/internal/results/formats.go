package results

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"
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
		return strings.ContainsFunc(row[column], unicode.IsDigit) && !strings.ContainsFunc(row[column], unicode.IsLetter)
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

// writeLaTeX writes a tabular for the package booktabs, which an author wraps in a table of their own.
func (t table) writeLaTeX(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%% %s\n\\begin{tabular}{", strings.ReplaceAll(t.caption, "\n", " "))
	for column := range t.rows[0] {
		text.WriteString(map[bool]string{false: "l", true: "r"}[t.isNumeric(column)])
	}
	text.WriteString("}\n\\toprule\n")
	for i, row := range t.rows {
		fmt.Fprintln(&text, strings.Join(each(row, escapeLaTeX), " & "), `\\`)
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
