package audit_test

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/internal/audit"
)

// A bug is a mistake that real checkers have made.
type bug string

const (
	none bug = "none"

	// In both formats.
	commentCut     bug = "a long comment is cut short"
	readsTrailer   bug = "clauses after % count"
	wrapsLiterals  bug = "literals wrap at 32 bits"
	skipsLastCase  bug = "the last RAT candidate is skipped"
	skipsUnits     bug = "units are no RAT candidates"
	skipsLemmas    bug = "lemmas are no RAT candidates"
	sharesCases    bug = "a RAT case keeps the last one's assumptions"
	emptyIsRAT     bug = "the empty clause is RAT"
	usesDeleted    bug = "deleted clauses still propagate"
	acceptsAnyEnd  bug = "no empty clause is needed"
	tautologyUnit  bug = "a tautology is a unit"
	forcesFirst    bug = "a hint forces its first open literal"
	trueIsConflict bug = "a satisfied hint is a conflict"
	citesItself    bug = "a lemma may cite itself"
)

// A toy is a small checker for text DRAT and LRAT, with one bug.
type toy struct {
	bug        bug
	lrat       bool
	originals  int
	live, dead map[int][]int
}

func toyChecker(b bug, lrat bool) audit.Checker {
	return func(_ context.Context, formula, proof []byte) (audit.Answer, error) {
		t := toy{bug: b, lrat: lrat, live: map[int][]int{}, dead: map[int][]int{}}
		if t.load(formula) && t.check(proof) {
			return audit.Accepted, nil
		}
		return audit.Refused, nil
	}
}

// numbers returns false for a word that is not one, and skips comment lines.
func (t *toy) numbers(line string) (numbers []int, ok bool) {
	if strings.HasPrefix(line, "c") {
		if t.bug != commentCut || len(line) < 1024 {
			return nil, true
		}
		line = line[1024:]
	}
	for _, word := range strings.Fields(line) {
		n, err := strconv.Atoi(word)
		if t.bug == wrapsLiterals {
			n = int(int32(n))
		}
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	return numbers, true
}

func (t *toy) load(formula []byte) bool {
	var clause []int
	for line := range strings.Lines(string(formula)) {
		if line[0] == '%' && t.bug != readsTrailer {
			break
		}
		numbers, ok := t.numbers(line)
		if !ok && line[0] != 'p' && line[0] != '%' {
			return false
		}
		for _, l := range numbers {
			if l != 0 {
				clause = append(clause, l)
				continue
			}
			t.originals++
			t.live[t.originals], clause = clause, nil
		}
	}
	return true
}

func (t *toy) check(proof []byte) bool {
	id := t.originals
	for line := range bytes.Lines(proof) {
		head, rest, deletes := strings.Cut(string(line), "d ")
		if !deletes {
			rest = head
		}
		numbers, ok := t.numbers(rest)
		if ok && len(numbers) == 0 {
			continue
		}
		if id++; t.lrat && !deletes && ok {
			id, numbers = numbers[0], numbers[1:]
		}
		end := slices.Index(numbers, 0)
		switch {
		case !ok || end < 0:
			return false
		case deletes:
			t.delete(numbers[:end])
		case !t.redundant(id, numbers[:end], numbers[end+1:]):
			return false
		case end == 0:
			return true
		default:
			t.live[id] = numbers[:end]
		}
	}
	return t.bug == acceptsAnyEnd
}

func (t *toy) delete(numbers []int) {
	set := func(clause []int) []int { return slices.Compact(slices.Sorted(slices.Values(clause))) }
	for _, id := range slices.Sorted(maps.Keys(t.live)) {
		if t.lrat && slices.Contains(numbers, id) || !t.lrat && slices.Equal(set(t.live[id]), set(numbers)) {
			t.dead[id] = t.live[id]
			delete(t.live, id)
			return
		}
	}
}

func (t *toy) redundant(id int, lemma, hints []int) bool {
	usable := maps.Clone(t.live)
	if t.bug == usesDeleted {
		maps.Copy(usable, t.dead)
	}
	if t.bug == citesItself {
		usable[id] = lemma
	}
	shared := map[int]bool{}
	if t.refutes(usable, shared, lemma, hints) {
		return true
	}
	if len(lemma) == 0 {
		return t.bug == emptyIsRAT
	}
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(t.live)), func(id int) bool {
		return !slices.Contains(t.live[id], -lemma[0]) || t.bug == skipsUnits && len(t.live[id]) == 1 || t.bug == skipsLemmas && id > t.originals
	})
	if t.bug == skipsLastCase && len(candidates) > 1 {
		candidates = candidates[:len(candidates)-1]
	}
	isFalse := maps.Clone(shared)
	for _, id := range candidates {
		if t.bug != sharesCases {
			isFalse = maps.Clone(shared)
		}
		var own []int
		if i := slices.Index(hints, -id); i >= 0 {
			own = hints[i+1:]
		}
		if !t.refutes(usable, isFalse, slices.DeleteFunc(slices.Clone(t.live[id]), func(l int) bool { return l == -lemma[0] }), own) {
			return false
		}
	}
	return true
}

// refutes assumes a clause false, and follows the hints or, in DRAT, every clause.
func (t *toy) refutes(usable map[int][]int, isFalse map[int]bool, assumed, hints []int) bool {
	for _, l := range assumed {
		if isFalse[l] = true; isFalse[-l] {
			return true
		}
	}
	if !t.lrat {
		hints = slices.Repeat(slices.Sorted(maps.Keys(usable)), 32)
	}
	for _, hint := range hints {
		clause, ok := usable[hint]
		var open []int
		for _, l := range clause {
			if !isFalse[l] && !slices.Contains(open, l) && !(t.bug == tautologyUnit && slices.Contains(open, -l)) {
				open = append(open, l)
			}
		}
		switch {
		case !ok:
			return false
		case len(open) == 0, t.bug == trueIsConflict && isFalse[-open[0]]:
			return true
		case len(open) == 1, t.bug == forcesFirst:
			isFalse[-open[0]] = true
		}
	}
	return false
}
