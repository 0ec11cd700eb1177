package codec

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// lines yields the words of each line that may hold steps.
func lines(head []byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range bytes.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
			line, _, _ = bytes.Cut(line, []byte{'c'})
			words := strings.Fields(string(line))
			banner := len(words) == 0 || words[0] == "s" || words[0][0] == '%' || len(words) > 1 && words[1] == "proof"
			if !banner && !yield(words) {
				return
			}
		}
	}
}

// hintedSteps is lines, with each line cut where a step of LRAT or TraceCheck would end.
func hintedSteps(head []byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for words := range lines(head) {
			for len(words) > 0 {
				end := stepLength(words)
				if !yield(words[:end]) {
					return
				}
				words = words[end:]
			}
		}
	}
}

// stepLength counts an id and two lists, or one list after "d" or "*".
func stepLength(words []string) int {
	lists := 2
	for i, word := range words[1:] {
		if word == "0" || i == 0 && (word == "d" || word == "*") {
			if lists--; lists == 0 {
				return i + 2
			}
		}
	}
	return len(words)
}

// textFormat goes by the shape of the first steps. FRAT opens with a letter. LRAT
// and TraceCheck have an id and two lists. Two DRAT steps may share a line, so
// the id must be past the formula's, or several steps must have that shape.
func textFormat(head []byte, clauses int, all bool) (f Format, sure bool) {
	const several = 4
	if !all {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	shaped, previous := 0, uint64(0)
	for words := range hintedSteps(head) {
		id, err := strconv.ParseUint(words[0], 10, 64)
		switch {
		case words[0] == "o" || words[0] == "a":
			return FRAT, true
		case err != nil || len(words) < 2:
			return DRAT, true
		case words[1] == "d" || words[1] == "*":
			return hintedFormat(head, clauses, all)
		}
		first := slices.Index(words[1:], "0") + 1
		hints := words[first+1:] // they may be cut short
		if first == 0 || len(hints) == 0 || slices.Contains(hints, "d") || id <= previous && hints[0] != "0" {
			return DRAT, true
		}
		if shaped++; id > uint64(clauses) || shaped == several {
			return hintedFormat(head, clauses, all)
		}
		previous = id
	}
	return DRAT, false
}

// hintedFormat tells LRAT from TraceCheck. Only LRAT deletes, has RAT candidates, or
// cites a clause of the formula that has no line. Only TraceCheck has "*",
// restates the formula, or cites later lines.
func hintedFormat(head []byte, clauses int, all bool) (f Format, sure bool) {
	defined, awaited := map[int64]bool{}, map[int64]bool{}
	refutes := false
	for words := range hintedSteps(head) {
		id, _ := strconv.ParseInt(words[0], 10, 64)
		end := slices.Index(words[1:], "0") + 1
		cited := words[end+1:]
		switch {
		case len(words) < 2 || words[1] == "d":
			return LRAT, true
		case words[1] == "*", awaited[id], slices.Equal(cited, []string{"0"}) && id <= int64(clauses):
			return Trace, true
		case end == 0:
			return LRAT, true
		case refutes && onlyFormula(awaited, clauses):
			continue // LRAT is over here, and a trace has yet to give those clauses
		}
		for _, word := range cited {
			other, err := strconv.ParseInt(word, 10, 64)
			if err != nil || other < 0 {
				return LRAT, true
			}
			if other > 0 && !defined[other] {
				awaited[other] = true
			}
		}
		// drat-trim's traces open with the empty clause, which may cite only the formula.
		if opensWithGoal := len(defined) == 0 && end == 1; !refutes && !opensWithGoal && onlyFormula(awaited, clauses) {
			return LRAT, true
		}
		defined[id], refutes = true, refutes || end == 1
	}
	if all && refutes && len(awaited) == 0 && len(defined) > 1 {
		return Trace, true
	}
	return LRAT, false
}

// onlyFormula reports whether there are ids, and all are positions in the formula.
func onlyFormula(ids map[int64]bool, clauses int) bool {
	for id := range ids {
		if id > int64(clauses) {
			return false
		}
	}
	return len(ids) > 0
}
