// Package bundle writes and reads judgments of the form "this tool, with this
// evidence, establishes this claim", as in-toto statements.
//
// Trust: anyone can write a record, and package replay checks one again. That trusts
// [Claim.ID] to tie a part to its claim, and the digests to be of the bytes read.
package bundle

import (
	"encoding/json"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/version"
)

// A Kind is a sort of claim, such as "unsatisfiable".
type Kind string

// A Claim is about the contents of some files, wherever they are.
type Claim struct {
	Kind       Kind
	Subjects   []File
	Parameters map[string]string

	// Part, if set, narrows the claim to one of the obligations that it comes to.
	Part string
}

// ID is how a record names the claim as a premise. Paths play no part in it.
func (c Claim) ID() Digest {
	subjects := make([][2]string, len(c.Subjects))
	for i, subject := range c.Subjects {
		subjects[i] = [2]string{subject.Role, string(subject.Digest)}
	}
	text, _ := json.Marshal(struct { // strings cannot fail
		Kind       Kind              `json:"kind"`
		Subjects   [][2]string       `json:"subjects"`
		Parameters map[string]string `json:"parameters,omitempty"`
		Part       string            `json:"part,omitempty"`
	}{c.Kind, subjects, c.Parameters, c.Part})
	return Sum(text)
}

// Only returns the claim that one part holds.
func (c Claim) Only(part string) Claim {
	c.Part = part
	return c
}

// A Rule is how a record establishes its claim.
type Rule string

// The rules.
const (
	Refutation Rule = "refutation" // the kernel accepts the support, a proof
	Steps      Rule = "steps"      // the kernel accepts the support, a proof that leads to a goal
	Evaluation Rule = "evaluation" // a plain evaluator accepts the support, such as a model
	Parts      Rule = "parts"      // every part of the claim is among the premises
	Split      Rule = "split"      // the premises are other parts, and the kernel accepts the support, a proof that they cover this one
	Chain      Rule = "chain"      // the premises are a derivation of a goal, and a refutation of that
	Assumed    Rule = "assumed"    // the tool says so
)

// A Tool is a program.
type Tool struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	SHA256  string `json:"sha256,omitempty"` // of its binary
}

// Self returns the lratify that is running.
func Self() Tool { return Tool{Name: "lratify", Version: version.String(), SHA256: version.SHA256()} }

// A Cube says what a receipt is for, whichever files had the clauses and the cube.
type Cube struct {
	Clauses  Digest  `json:"clauses"` // of the formula, as package dimacs writes it
	Literals []int32 `json:"literals"`
	Seconds  float64 `json:"seconds"` // that it took
}

// A Reading says how a proof was read, where that was not the default. It must not
// bear on what the claim means, as the id does not cover it.
type Reading struct {
	Format          check.Format `json:"format,omitzero"`
	IgnoreDeletions bool         `json:"ignoreDeletions,omitzero"`

	Threads int `json:"-"` // as for [check.Options]; it is no part of a record
}

// A Record is one judgment.
type Record struct {
	Claim
	Says     string // the claim in words, for people; replay words it anew
	Rule     Rule
	Premises []Digest
	Tool     Tool // lratify, if it is zero
	Trusted  []string

	Support *File // the proof or the model
	Reading Reading

	Shard string // for a receipt: the "i/n" that wrote it
	Cube  *Cube  // for a receipt, unless it is from the first release

	// Altered says, of a record that was read, that it gives the id of another claim.
	Altered error
}
