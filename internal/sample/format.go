package sample

import "slices"

// A Rule is the strongest that a proof's lemmas may need beside RUP.
type Rule uint8

// The rules. Under PR and SR, a lemma that repeats its first literal has a witness from there on.
const (
	RAT Rule = iota
	PR
	SR
)

// Rules lists them all.
var Rules = []Rule{RAT, PR, SR}

// Formats returns those in which the rule's cases are written.
func (r Rule) Formats() []Format {
	return slices.DeleteFunc(slices.Clone(Formats), func(f Format) bool { return f.Rule() != r })
}

func (r Rule) String() string { return []string{"RAT", "PR", "SR"}[r] }

// A Format is a kind of proof.
type Format string

// The formats.
const (
	DRAT Format = "drat"
	LRAT Format = "lrat"
	FRAT Format = "frat"
	DPR  Format = "dpr"
	LPR  Format = "lpr"
	DSR  Format = "dsr"
	LSR  Format = "lsr"
)

// Formats lists them all.
var Formats = []Format{DRAT, LRAT, FRAT, DPR, LPR, DSR, LSR}

// Rule returns the rule of the cases that are written in the format.
func (f Format) Rule() Rule {
	switch f {
	case DPR, LPR:
		return PR
	case DSR, LSR:
		return SR
	}
	return RAT
}

// Hinted reports whether a checker goes by the proof's hints. Those of FRAT are only advice.
func (f Format) Hinted() bool { return f == LRAT || f == LPR || f == LSR }
