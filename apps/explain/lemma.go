package explain

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/lratify/lratify/internal/words"
)

// A Rule is what justifies a lemma.
type Rule string

// The rules.
const (
	RUP   Rule = "RUP"
	RAT   Rule = "RAT"
	PR    Rule = "PR"
	SR    Rule = "SR"
	Fails Rule = "fails"
)

// A Clause is a live clause, and what the explanation calls it.
type Clause struct {
	Name     string  `json:"name"` // such as "clause 3" or "lemma 1"
	Literals []int32 `json:"literals"`

	key int64 // as in uses; 0 for a unit that propagation gives
}

func (c Clause) String() string { return string(c.appendTo(make([]byte, 0, 128))) }

func (c Clause) appendTo(text []byte) []byte {
	return appendLiterals(append(append(text, c.Name...), ' '), c.Literals)
}

func show(literals []int32) string { return string(appendLiterals(make([]byte, 0, 128), literals)) }

func appendLiterals(text []byte, literals []int32) []byte {
	if len(literals) == 0 {
		return append(text, "(empty)"...)
	}
	return append(words.AppendJoin(append(text, '('), literals, " "), ')')
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// A Lemma is the explanation of one.
type Lemma struct {
	Number   int64   `json:"number"`
	Literals []int32 `json:"literals"`
	Heading  string  `json:"heading"`
	Implicit bool    `json:"implicit,omitempty"` // it is the empty clause, which the proof leaves out

	Deletions []string  `json:"deletions"` // those since the last lemma
	Notes     []string  `json:"notes"`
	Episodes  []Episode `json:"episodes"` // the first is the lemma's own

	// These are for a lemma that is not RUP. RAT has only the groups.
	Witness []Mapping `json:"witness,omitempty"`
	Trial   string    `json:"trial,omitempty"` // the witness in words
	Groups  []Group   `json:"groups,omitempty"`

	Rule      Rule     `json:"rule"`
	Outcome   []string `json:"outcome"`
	attempted Rule     // the one that it would have if no image failed

	Uses    []int64 `json:"-"`       // the lemmas, and by their negated positions the clauses, that it rests on
	Trimmed bool    `json:"trimmed"` // the refutation does without it

	Layers *Layers `json:"layers,omitempty"`
}

// Reads returns how many clauses each layer has read by the end of the lemma, as the page shows
// it. They are 0 where the page has no counts: without Layers, or if those hold an excerpt.
func (l *Lemma) Reads() (spec, flat, fast int) {
	if l.Layers == nil || l.Layers.Excerpt {
		return 0, 0, 0
	}
	for _, e := range l.Episodes {
		spec, flat, fast = spec+readsIn(e.Runs.Spec), flat+readsIn(e.Runs.Flat), fast+readsIn(e.Runs.Fast)
	}
	return spec, flat, fast
}

// A Mapping sends a literal to another or, if To is 0, makes it true.
type Mapping struct {
	From int32 `json:"from"`
	To   int32 `json:"to"`
}

// A Way is how an image fares.
type Way int

// The ways, in the order in which they are tried and told.
const (
	MadeTrue      Way = iota // by the witness
	AlreadyClause            // it is live
	AlreadyTrue              // with the lemma assumed false, propagation has made it true
	Propagated
	Unrefuted
)

// A Group is the images that fare in one way. A large one has cases only for its first few.
type Group struct {
	Way     Way    `json:"-"`
	Heading string `json:"heading"`
	Size    int    `json:"size"`
	Cases   []Case `json:"cases"`
	Told    int    `json:"-"` // how many of the cases the words tell
}

// A Case is a candidate, or the lemma itself, and its image.
type Case struct {
	Candidate Clause  `json:"candidate"`
	Image     []int32 `json:"image"`             // nil if the witness makes it true
	Because   string  `json:"because,omitempty"` // such as "is clause 3", if it takes no propagation
	Episode   int     `json:"episode,omitempty"` // the one that tells its propagation, if any does
}

// An Episode is one run of unit propagation: for the lemma, or for an image. With
// RAT, that is told as the lemma's resolvent with the candidate.
type Episode struct {
	Opening  string            `json:"opening"`
	Assumed  []int32           `json:"assumed"`
	Units    []Unit            `json:"units"`
	Conflict *Clause           `json:"conflict,omitempty"` // the clause that becomes false
	Refuted  bool              `json:"refuted"`            // by that, or by the assumptions alone
	Closing  string            `json:"closing"`
	Runs     *PerLayer[[]Tick] `json:"runs,omitempty"`
}

// A Unit is a propagation. A proof has millions, so they are put in words only as they are written.
type Unit struct {
	Literal int32
	Reason  *Clause
}

func (u Unit) appendWords(text []byte) []byte {
	start := len(text)
	text = append(u.Reason.appendTo(text), " forces "...)
	text[start] = byte(unicode.ToUpper(rune(text[start])))
	return append(strconv.AppendInt(text, int64(u.Literal), 10), '.')
}

// MarshalJSON adds the words.
func (u Unit) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Literal int32   `json:"literal"`
		Reason  *Clause `json:"reason"`
		Words   string  `json:"words"`
	}{u.Literal, u.Reason, string(u.appendWords(nil))})
}

// Paragraph returns the explanation in words.
func (l *Lemma) Paragraph() string { return string(l.appendParagraph(nil)) }

func (l *Lemma) appendParagraph(text []byte) []byte {
	indented := func(depth int) []byte { return append(text, strings.Repeat(" ", 2*depth)...) }
	say := func(depth int, lines ...string) {
		for _, line := range lines {
			text = append(append(indented(depth), line...), '\n')
		}
	}
	if say(0, l.Deletions...); len(l.Deletions) > 0 {
		say(0, "")
	}
	say(0, l.Heading)
	say(1, l.Notes...)
	tell := func(depth int, episode Episode) {
		say(depth, episode.Opening)
		for _, unit := range episode.Units {
			text = append(unit.appendWords(indented(depth+1)), '\n')
		}
		say(depth+1, episode.Closing)
	}
	if tell(1, l.Episodes[0]); l.Trial != "" {
		say(1, l.Trial)
	}
	for _, group := range l.Groups {
		depth := 1
		if group.Heading != "" {
			say(depth, group.Heading)
			depth++
		}
		for _, c := range group.Cases[:group.Told] {
			switch {
			case c.Episode > 0:
				tell(depth, l.Episodes[c.Episode])
			case group.Way == MadeTrue:
				say(depth, capital(c.Candidate.String())+".")
			default:
				say(depth, fmt.Sprintf("%s becomes %s, which %s.", capital(c.Candidate.String()), show(c.Image), c.Because))
			}
		}
		if more := group.Size - group.Told; more > 0 {
			say(depth, fmt.Sprintf("And %d more.", more))
		}
	}
	say(1, l.Outcome...)
	say(0, "")
	return text
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
