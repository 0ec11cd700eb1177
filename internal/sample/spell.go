package sample

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/spec"
)

// longComment is past the line buffers of the usual sizes.
const longComment = 70_000

// number returns a literal as the files have it.
func (c Case) number(l spec.Literal) int64 {
	if c.Quirks.has(SparseVariables) {
		return int64(l) * 37
	}
	return int64(l)
}

func (c Case) numbers(clause spec.Clause) []int64 {
	var numbers []int64
	for _, l := range clause {
		numbers = append(numbers, c.number(l))
	}
	return append(numbers, 0)
}

// wrapped returns a literal that is n if only 32 bits are kept.
func wrapped(n int64) int64 { return n + 1<<32*(1|n>>63) }

// FileSolution returns a solution of the formula as its file numbers it, if it has one.
func (c Case) FileSolution() ([]int64, bool) {
	solution, ok := c.Solution()
	numbers := c.numbers(spec.Clause(solution))[:len(solution)]
	for _, clause := range c.Formula {
		if clause.Decoy && c.Quirks.has(DecoyWrapped) {
			numbers = append(numbers, wrapped(c.numbers(clause.Literals)[0]))
		}
	}
	return numbers, ok
}

// Malformed reports whether the formula's file disagrees with its header.
func (c Case) Malformed() bool {
	return c.Quirks.has(DecoyPromised|DecoyWrapped) && slices.ContainsFunc(c.Formula, func(clause Clause) bool { return clause.Decoy })
}

func (c Case) words(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		if words[i] = fmt.Sprint(n); c.Quirks.has(LeadingZeros) && n != 0 {
			words[i] = strings.Replace(words[i], fmt.Sprint(max(n, -n)), fmt.Sprint("0", max(n, -n)), 1)
		}
	}
	if c.Quirks.has(Tabs) {
		return strings.Join(words, "\t")
	}
	return strings.Join(words, " ")
}

// FormulaFile returns the formula as DIMACS.
func (c Case) FormulaFile() []byte {
	var before, lines, after []string
	variables, count := int64(0), 0
	for i, clause := range c.Formula {
		numbers := c.numbers(clause.Literals)
		variables = max(variables, slices.Max(numbers), -slices.Min(numbers))
		line := c.words(numbers)
		switch {
		case !clause.Decoy:
			count++
			lines = append(lines, c.layOut(line, i))
		case c.Quirks.has(DecoyInHeader):
			before = append(before, fmt.Sprintf("c was p cnf %d %d %s", MaxVariable*c.number(1), len(c.Formula), line))
		case c.Quirks.has(DecoyInTrailer):
			after = append(after, "%\n"+line+"\n")
		case c.Quirks.has(DecoyPromised):
			count++
		case c.Quirks.has(DecoyWrapped):
			count++
			numbers[0] = wrapped(numbers[0])
			lines = append(lines, c.words(numbers)+"\n")
		case c.Quirks.has(LongComment):
			lines = append(lines, "c"+strings.Repeat(" ", longComment)+line+"\n")
		default:
			lines = append(lines, "c "+line+"\n")
		}
	}
	if c.Quirks.has(SpareVariables) {
		variables += 100
	}
	if c.Quirks.has(CommentFirst) {
		before = append(before, "c café, seed 0")
	}
	before = append(before, fmt.Sprintf("p cnf %d %d", variables, count))
	if c.Quirks.has(CommentBetween) {
		before = append(before, "c the clauses")
	}
	if c.Quirks.has(LongComment) && c.Defect != DecoyClause {
		before = append(before, "c"+strings.Repeat(" 0", longComment/2))
	}
	if c.Quirks.has(Trailer) {
		after = append(after, "%\n0\n")
	}
	body := strings.Join(lines, "")
	if strings.HasSuffix(body, " ") {
		body += "\n"
	}
	return c.compress(c.save(strings.Join(before, "\n") + "\n" + body + strings.Join(after, "")))
}

// layOut ends clause i of the formula, and may break it.
func (c Case) layOut(line string, i int) string {
	if gap := strings.IndexAny(line, " \t"); gap > 0 && c.Quirks.has(CommentInside) && i%3 == 0 {
		line = line[:gap] + "\nc inside\n" + line[gap+1:]
	} else if gap > 0 && c.Quirks.has(SplitClauses) {
		line = line[:gap] + "\n" + line[gap+1:]
	}
	if c.Quirks.has(JoinedClauses) && i%2 == 0 {
		return line + " "
	}
	return line + "\n"
}

// save does to text what editors do.
func (c Case) save(text string) []byte {
	if c.Quirks.has(NoFinalNewline) {
		text = strings.TrimSuffix(text, "\n")
	}
	if c.Quirks.has(CRLF) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if c.Quirks.has(ByteOrderMark) {
		text = "\ufeff" + text
	}
	return []byte(text)
}

func (c Case) compress(file []byte) []byte {
	if !c.Quirks.has(Gzip) || len(file) == 0 {
		return file
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a Buffer never fails
	_, _ = w.Write(file)
	_ = w.Close()
	return packed.Bytes()
}
