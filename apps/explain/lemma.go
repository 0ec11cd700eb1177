package explain

import (
	"cmp"
	"strings"

	"github.com/lratify/lratify/internal/words"
)

// A Rule is what justifies a lemma.
type Rule string

// The rules.
const (
	RUP   Rule = "RUP"
	RAT   Rule = "RAT"
	Fails Rule = "fails"
)

// A Clause is a live clause, and what the explanation calls it.
type Clause struct {
	Name     string  `json:"name"` // such as "clause 3" or "lemma 1"
	Literals []int32 `json:"literals"`

	key int64 // as in uses; 0 for a unit that propagation gives
}

func (c Clause) String() string { return c.Name + " " + show(c.Literals) }

func show(literals []int32) string { return "(" + cmp.Or(words.Join(literals, " "), "empty") + ")" }

// A Lemma is the explanation of one.
type Lemma struct {
	Number   int64   `json:"number"`
	Literals []int32 `json:"literals"`
	Heading  string  `json:"heading"`

	Deletions []string  `json:"deletions"` // those since the last lemma
	Notes     []string  `json:"notes"`
	Episodes  []Episode `json:"episodes"`
	Rule      Rule      `json:"rule"`
	Outcome   []string  `json:"outcome"`

	Uses    []int64 `json:"uses"`    // the lemmas, and by their negated positions the clauses, that it rests on
	Trimmed bool    `json:"trimmed"` // the refutation does without it

	Layers *Layers `json:"layers,omitempty"`
}

// An Episode is one run of unit propagation: for the lemma, or for its resolvent
// with a RAT candidate.
type Episode struct {
	Opening  string            `json:"opening"`
	Assumed  []int32           `json:"assumed"`
	Units    []Unit            `json:"units"`
	Conflict *Clause           `json:"conflict,omitempty"` // the clause that becomes false
	Refuted  bool              `json:"refuted"`            // by that, or by the assumptions alone
	Closing  string            `json:"closing"`
	Runs     *PerLayer[[]Tick] `json:"runs,omitempty"`
}

// A Unit is a propagation.
type Unit struct {
	Literal int32  `json:"literal"`
	Reason  Clause `json:"reason"`
	Words   string `json:"words"`
}

// Paragraph returns the explanation in words.
func (l *Lemma) Paragraph() string {
	var text strings.Builder
	say := func(depth int, lines ...string) {
		for _, line := range lines {
			text.WriteString(strings.Repeat("  ", depth) + line + "\n")
		}
	}
	if say(0, l.Deletions...); len(l.Deletions) > 0 {
		say(0, "")
	}
	say(0, l.Heading)
	say(1, l.Notes...)
	for _, episode := range l.Episodes {
		say(1, episode.Opening)
		for _, unit := range episode.Units {
			say(2, unit.Words)
		}
		say(2, episode.Closing)
	}
	say(1, l.Outcome...)
	say(0, "")
	return text.String()
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
