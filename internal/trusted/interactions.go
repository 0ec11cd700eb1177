package trusted

// This file tells a formula from a user's interactions with an incremental solver.

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"

	"github.com/lratify/lratify/flat"
)

// callLine finds a line that no formula has.
var callLine = regexp.MustCompile(`[\r\n][iq][ \t]`)

// openInteractions returns nil unless the file holds interactions or cubes. It gives the kernel each
// byte that it takes before it knows, so the rest of a formula can follow.
func openInteractions(name string, file *bufio.Reader, k *flat.Checker) (*Queries, error) {
	peek := func() byte {
		next, _ := file.Peek(1) // an error is met again by the next read
		return append(next[:len(next):len(next)], 0)[0]
	}
	reader := &callReader{name: name, bytes: file, line: 1}
	take := func() {
		b, _ := reader.nextByte()
		k.Feed([]byte{b})
	}
	for inComment := false; peek() != 0 && (inComment || strings.IndexByte(" \t\r\nc", peek()) >= 0); take() {
		inComment = (inComment || peek() == 'c') && peek() != '\n' && peek() != '\r'
	}
	first := peek()
	switch head, _ := file.Peek(2); {
	case first == 'p':
		for take(); peek() == ' ' || peek() == '\t'; {
			take()
		}
		if peek() != 'i' && peek() != 'l' {
			return nil, nil
		}
	case first == '-' || '0' <= first && first <= '9':
		if head, _ = file.Peek(file.Size()); !callLine.Match(head) {
			return nil, nil
		}
	case len(head) < 2 || first != 'i' && first != 'q' || head[1] != ' ' && head[1] != '\t':
		return nil, nil
	}
	q := NewBuilder().End()
	q.reader, q.unanswered = reader, false
	if first != 'p' {
		return q, nil
	}
	err := q.reader.nextWord()
	q.reader.headerLine = q.reader.line
	switch kind := string(q.reader.word); {
	case err != nil:
	case kind == "inccnf":
		q.unanswered = true
	case kind == "idrup" || kind == "lidrup":
		err = ErrProofStep
	case kind != "icnf":
		err = fmt.Errorf(`the header is "p cnf", "p icnf" or "p inccnf", not "p %s"`, kind)
	}
	return q, q.reader.fail(err)
}
