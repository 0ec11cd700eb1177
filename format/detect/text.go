package detect

import (
	"bytes"
	"strconv"
)

// isTextLRAT goes by the shape of the first lines: "ID d ...", or an id and two
// lists. Two DRAT steps may share a line, so the id must be past the formula's
// or, as in a proof for some other formula, rise for several lines.
func isTextLRAT(head []byte, clauses int, all bool) (lrat, sure bool) {
	const several = 4
	if !all {
		head = head[:bytes.LastIndexAny(head, "\r\n")+1]
	}
	shaped, previous := 0, uint64(0)
	for line := range bytes.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = bytes.Cut(line, []byte{'c'})
		words := bytes.Fields(line)
		if len(words) == 0 || bytes.ContainsAny(words[0], "so%") {
			continue
		}
		id, err := strconv.ParseUint(string(words[0]), 10, 64)
		if err != nil || len(words) < 2 {
			return false, true
		}
		if string(words[1]) == "d" {
			return true, true
		}
		zeros := 0
		for _, word := range words[1:] {
			if string(word) == "0" {
				zeros++
			}
		}
		// The line may be cut short in its hints.
		closed := string(words[len(words)-1]) == "0"
		if id <= previous || bytes.ContainsRune(line, 'd') || !(zeros == 2 && closed || zeros == 1 && !closed) {
			return false, true
		}
		if shaped++; id > uint64(clauses) || shaped == several {
			return true, true
		}
		previous = id
	}
	return false, false
}
