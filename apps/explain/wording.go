package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/words"
)

// A wording has the sentences for a trial of a lemma.
type wording interface {
	// introduce says what is tried, once the lemma is seen not to be RUP.
	introduce(lemma *Lemma)

	// heading opens a group of so many images, or is empty.
	heading(way Way, images int) string

	// assuming opens an episode that starts afresh, with the lemma and the image
	// joined in one clause. goingOn opens one that starts where the lemma's stopped.
	assuming(c Case, joined []int32) string
	goingOn(c Case) string

	// failure closes an episode that has no conflict.
	failure() string

	conclusion(rule Rule, images int, fails bool) string
}

func (s *workingSet) wordingFor(a attempt) wording {
	if len(a.witness) == 0 {
		return byPivot(s.number(a.clause[0]))
	}
	return byWitness(exportWitness(a.witness, s.variables))
}

const resume = "go on from where the lemma's own propagation stopped"

// byPivot speaks of RAT, and so of resolvents.
type byPivot int32

func (pivot byPivot) introduce(lemma *Lemma) {
	lemma.Episodes[0].Closing += fmt.Sprintf(" So it is not RUP. Try RAT on the pivot %d: the candidates are the clauses that hold %d.", pivot, -pivot)
}

func (pivot byPivot) heading(way Way, _ int) string {
	if way == MadeTrue {
		return fmt.Sprintf("A candidate that holds %d too stays true:", pivot)
	}
	return ""
}

func (byPivot) assuming(c Case, joined []int32) string {
	return fmt.Sprintf("The resolvent with %v is %s. Assume that it is false", c.Candidate, show(joined))
}

func (byPivot) goingOn(c Case) string {
	return fmt.Sprintf("For the resolvent with %v, %s", c.Candidate, resume)
}

func (byPivot) failure() string { return "So that resolvent is not RUP." }

func (pivot byPivot) conclusion(_ Rule, images int, fails bool) string {
	reason := "Every resolvent is RUP"
	switch {
	case fails:
		return "So the lemma is not RAT."
	case images == 0:
		reason = "There is no candidate"
	}
	return fmt.Sprintf("%s, so the lemma is RAT: making %d true mends any solution that falsifies it.", reason, pivot)
}

// byWitness speaks of PR and SR, and so of images.
type byWitness []Mapping

func (w byWitness) introduce(lemma *Lemma) {
	lemma.Episodes[0].Closing += " So it is not RUP."
	lemma.Witness = w
	lemma.Trial = fmt.Sprintf("Try its witness, which %s. The candidates are the clauses with a literal that it makes false or replaces.", w)
}

// groupHeadings are by Way, for one image and for several.
var groupHeadings = [...][2]string{
	MadeTrue:      {"The witness makes 1 image true:", "The witness makes %d images true:"},
	AlreadyClause: {"1 image is a clause already:", "%d images are clauses already:"},
	AlreadyTrue:   {"1 image has a literal that is true by now:", "%d images have a literal that is true by now:"},
	Propagated:    {"1 image follows by propagation:", "%d images follow by propagation:"},
	Unrefuted:     {"1 image does not follow:", "%d images do not follow:"},
}

func (byWitness) heading(way Way, images int) string {
	if images == 1 {
		return groupHeadings[way][0]
	}
	return fmt.Sprintf(groupHeadings[way][1], images)
}

func (byWitness) assuming(c Case, _ []int32) string {
	return fmt.Sprintf("The image of %v is %s. Assume that it and the lemma are false", c.Candidate, show(c.Image))
}

func (byWitness) goingOn(c Case) string {
	return fmt.Sprintf("For the image %s of %v, %s", show(c.Image), c.Candidate, resume)
}

func (byWitness) failure() string { return "So that image does not follow." }

func (byWitness) conclusion(rule Rule, _ int, fails bool) string {
	if fails {
		return fmt.Sprintf("So the lemma is not %s by this witness.", rule)
	}
	return fmt.Sprintf("Every image follows, so the lemma is %s: the witness mends any solution that falsifies it.", rule)
}

// String says what the witness does, as in "makes -1 and 3 true, and swaps 2 with 4".
func (w byWitness) String() string {
	images := map[int32]int32{}
	for _, m := range w {
		images[m.From], images[-m.From] = m.To, -m.To
	}
	var trues, swaps, others []string
	for _, m := range w {
		switch image, untold := images[m.From]; {
		case m.To == 0:
			trues = append(trues, fmt.Sprint(m.From))
		case !untold || image == m.From:
		case images[image] == m.From && image != -m.From:
			swaps = append(swaps, fmt.Sprintf("%d with %d", m.From, image))
			delete(images, image)
			delete(images, -image)
		default:
			others = append(others, fmt.Sprintf("%d to %d", m.From, image))
		}
	}
	var parts []string
	for i, items := range [][]string{trues, swaps, others} {
		if len(items) > 0 {
			parts = append(parts, fmt.Sprintf([]string{"makes %s true", "swaps %s", "sends %s"}[i], abridged(items)))
		}
	}
	if last := len(parts) - 1; last < 0 {
		return "changes nothing"
	} else if last > 0 {
		parts[last] = "and " + parts[last]
	}
	return words.Join(parts, ", ")
}

// abridged writes a series, or the start of a long one.
func abridged(items []string) string {
	if more := len(items) - toldUpTo; more > 1 {
		items = append(slices.Clip(items[:toldUpTo]), fmt.Sprintf("%d more", more))
	}
	return words.Series(items, "and")
}

func exportWitness(witness format.Witness, variables *format.Variables) (mappings []Mapping) {
	for _, m := range witness {
		mapping := Mapping{From: variables.Export([]format.Lit{m.From})[0]}
		if m.To != format.True {
			mapping.To = variables.Export([]format.Lit{m.To})[0]
		}
		mappings = append(mappings, mapping)
	}
	return mappings
}
