package sample

import (
	"cmp"
	"strings"
)

// Quirks is a set of ways in which files vary.
type Quirks uint32

// The quirks. None changes what a case means.
const (
	Binary Quirks = 1 << iota
	Gzip
	ByteOrderMark
	CRLF
	Tabs
	NoFinalNewline
	SplitClauses
	JoinedClauses
	LeadingZeros
	SpareVariables
	SparseVariables
	CommentFirst
	CommentBetween
	CommentInside
	LongComment
	Trailer
	ProofComments
	StepsAfterEnd
	IDGaps
	IDsReused

	// Ways to show a decoy clause, which is otherwise a comment. Promised and
	// Wrapped make the formula malformed, but not unsatisfiable.
	DecoyInHeader
	DecoyInTrailer
	DecoyPromised
	DecoyWrapped

	// NumericTags opens the steps of binary DSR and LSR as dsr-trim does, and not with letters.
	NumericTags

	ordinaryQuirks = DecoyInHeader - 1
)

var quirkNames = []string{
	"a binary proof", "gzip", "a byte order mark", "CRLF line ends", "tabs", "no final newline",
	"clauses split over lines", "several clauses on a line", "leading zeros", "unused variables in the header",
	"large variable numbers", "a comment before the header", "a comment after the header", "a comment inside a clause",
	"a very long comment", "a SATLIB trailer", "comments in the proof", "steps after the empty clause",
	"gaps between ids", "ids used again",
	"a header and a clause inside a comment", "a clause after the % trailer",
	"a header that promises one clause more", "a literal that wraps at 32 bits",
	"numbers for tags",
}

func (q Quirks) has(quirk Quirks) bool { return q&quirk != 0 }

func (q Quirks) String() string {
	var names []string
	for i, name := range quirkNames {
		if q.has(1 << i) {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "plain")
}

// pickQuirks picks few at a time, since a checker that stumbles over one sees no other.
func (g *generator) pickQuirks() {
	for i := range quirkNames {
		if quirk := Quirks(1) << i; ordinaryQuirks.has(quirk) && g.chance(10) && (quirk != Gzip || g.chance(4)) {
			g.out.Quirks |= quirk
		}
	}
	if g.chance(3) {
		g.out.Quirks = 0
	}
	if g.chance(4) {
		if g.out.Quirks |= Binary; g.out.Rule == SR && g.chance(2) {
			g.out.Quirks |= NumericTags
		}
	}
	if g.out.Defect == DecoyClause {
		g.out.Quirks |= pick(g, []Quirks{0, LongComment, DecoyInHeader, DecoyInTrailer, DecoyPromised, DecoyWrapped})
	}
}
