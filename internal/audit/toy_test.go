package audit_test

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/internal/audit"
	"github.com/lratify/lratify/internal/sample"
)

// A bug is a mistake that real checkers have made.
type bug string

const (
	none bug = "none"

	// In DRAT and LRAT. The last three need hints.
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

	// In FRAT.
	trustsOriginals bug = "an original clause need not be in the formula"

	// In the formats with witnesses. The last three need pairs.
	allowsClash     bug = "a witness may make a literal and its negation true"
	splitsFormula   bug = "a clause of the formula ends at a repeat of its first literal"
	onlyPivot       bug = "only clauses with the pivot's negation are candidates"
	trueBefore      bug = "a clause that is true before the witness is no candidate"
	skipsOwnImage   bug = "the lemma's own image is not checked"
	onlyPositive    bug = "a pair does not map the negations"
	allowsTwoImages bug = "a literal and its negation may have the same image"
)

// A toy is a small checker for text proofs, with one bug.
type toy struct {
	bug        bug
	format     sample.Format
	originals  int
	live, dead map[int][]int
}

func toyChecker(b bug, format sample.Format) audit.Checker {
	return func(_ context.Context, formula, proof []byte) (audit.Answer, error) {
		t := toy{bug: b, format: format, live: map[int][]int{}, dead: map[int][]int{}}
		if t.load(formula) && (t.find(nil) != 0 || t.check(proof)) {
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
			if t.bug == splitsFormula {
				clause, _ = cutAtPivot(clause)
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
		step := string(line)
		if t.format == sample.FRAT {
			var ok bool
			if step, ok = t.fratStep(step); !ok {
				return false
			}
		}
		head, rest, deletes := strings.Cut(step, "d ")
		if !deletes {
			rest = head
		}
		numbers, ok := t.numbers(rest)
		if ok && len(numbers) == 0 {
			continue
		}
		if id++; t.format.Hinted() && !deletes && ok {
			id, numbers = numbers[0], numbers[1:]
		}
		end := slices.Index(numbers, 0)
		if !ok || end < 0 {
			return false
		}
		switch lemma, w, ok := t.split(numbers[:end]); {
		case deletes:
			t.delete(numbers[:end])
		case !ok || !t.redundant(id, lemma, w, numbers[end+1:]):
			return false
		case end == 0:
			return true
		default:
			t.live[id] = lemma
		}
	}
	return t.bug == acceptsAnyEnd
}

// fratStep returns what DRAT has for a line of FRAT. It checks an original clause itself.
func (t *toy) fratStep(line string) (step string, ok bool) {
	words := strings.Fields(line)
	end := slices.Index(words, "0")
	if end < 2 {
		return "", false
	}
	switch step = strings.Join(words[2:end+1], " "); words[0] {
	case "a":
		return step, true
	case "d":
		return "d " + step, true
	case "o":
		clause, ok := t.numbers(strings.Join(words[2:end], " "))
		if t.find(clause) == 0 {
			t.live[-len(t.live)-1], ok = clause, ok && t.bug == trustsOriginals
		}
		return "", ok
	}
	return "", words[0] == "f"
}

// find returns the id of a live clause, or 0.
func (t *toy) find(clause []int) int {
	set := func(clause []int) []int { return slices.Compact(slices.Sorted(slices.Values(clause))) }
	clause = set(clause)
	for _, id := range slices.Sorted(maps.Keys(t.live)) {
		if slices.Equal(set(t.live[id]), clause) {
			return id
		}
	}
	return 0
}

func (t *toy) delete(ids []int) {
	if !t.format.Hinted() {
		ids = []int{t.find(ids)}
	}
	for _, id := range ids {
		if clause, ok := t.live[id]; ok {
			t.dead[id] = clause
			delete(t.live, id)
		}
	}
}

// A witness has the image of each literal that it changes. The constants are truth and -truth.
type witness map[int]int

const truth = 1 << 40

// cutAtPivot cuts a list where its first literal comes again.
func cutAtPivot(list []int) (before, from []int) {
	for i := 1; i < len(list); i++ {
		if list[i] == list[0] {
			return list[:i], list[i:]
		}
	}
	return list, nil
}

// split divides a lemma's line, and reports whether its witness is a function.
func (t *toy) split(line []int) (lemma []int, w witness, ok bool) {
	if len(line) == 0 {
		return nil, nil, true
	}
	lemma, w, ok = line, witness{}, true
	var trues, pairs []int
	if t.format.Rule() != sample.RAT {
		lemma, trues = cutAtPivot(line)
		trues, pairs = cutAtPivot(trues)
	}
	send := func(from, to int, careless bool) {
		if old, known := w[from]; known && old != to {
			w[from], ok = to, ok && careless
		} else if w[from] = to; t.bug != onlyPositive || to == truth {
			w[-from] = -to
		}
	}
	for i := 2; i < len(pairs); i += 2 {
		send(pairs[i-1], pairs[i], t.bug == allowsTwoImages)
	}
	if w[line[0]] == 0 && w[-line[0]] == 0 {
		send(line[0], truth, false)
	}
	for _, l := range trues[min(1, len(trues)):] {
		send(l, truth, t.bug == allowsClash)
	}
	return lemma, w, ok && (len(pairs) == 0 || len(pairs)%2 == 1)
}

// image returns what the witness makes of a clause, and whether it makes that true.
func (w witness) image(clause []int) (image []int, satisfied bool) {
	for _, l := range clause {
		if l = cmp.Or(w[l], l); l != -truth {
			image = append(image, l)
		}
	}
	return image, slices.Contains(image, truth)
}

func (t *toy) redundant(id int, lemma []int, w witness, hints []int) bool {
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
		clause := t.live[id]
		image, satisfied := w.image(clause)
		return satisfied || slices.Equal(image, clause) ||
			t.bug == skipsUnits && len(clause) == 1 || t.bug == skipsLemmas && id > t.originals ||
			t.bug == onlyPivot && !slices.Contains(clause, -lemma[0]) ||
			t.bug == trueBefore && slices.ContainsFunc(clause, func(l int) bool { return l != -lemma[0] && shared[-l] })
	})
	if t.bug == skipsLastCase && len(candidates) > 1 {
		candidates = candidates[:len(candidates)-1]
	}
	isFalse := maps.Clone(shared)
	follows := func(id int, clause []int) bool {
		if t.bug != sharesCases {
			isFalse = maps.Clone(shared)
		}
		var own []int
		if i := slices.Index(hints, -id); i >= 0 {
			own = hints[i+1:]
		}
		image, satisfied := w.image(clause)
		return satisfied || t.refutes(usable, isFalse, image, own)
	}
	return !slices.ContainsFunc(candidates, func(id int) bool { return !follows(id, t.live[id]) }) &&
		(t.bug == skipsOwnImage || follows(id, lemma))
}

// refutes assumes a clause false, and follows the hints or, with none in the format, every clause.
func (t *toy) refutes(usable map[int][]int, isFalse map[int]bool, assumed, hints []int) bool {
	for _, l := range assumed {
		if isFalse[l] = true; isFalse[-l] {
			return true
		}
	}
	if t.format.Hinted() {
		return t.follow(usable, isFalse, hints)
	}
	all := slices.Sorted(maps.Keys(usable))
	for before := -1; len(isFalse) > before; {
		if before = len(isFalse); t.follow(usable, isFalse, all) {
			return true
		}
	}
	return false
}

func (t *toy) follow(usable map[int][]int, isFalse map[int]bool, hints []int) bool {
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
