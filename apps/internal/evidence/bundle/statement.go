package bundle

// This file turns records into in-toto statements, and back.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	statementType = "https://in-toto.io/Statement/v1"
	earlierType   = "https://in-toto.io/Statement/v0.1" // which other tools still write
	predicateBase = "https://github.com/lratify/lratify/evidence/"

	// PredicateType names this format and its version.
	PredicateType = predicateBase + "v1"

	// noPath is the name of a file that has none.
	noPath = "-"

	// algorithm is in-toto's name for the hash of a [Digest].
	algorithm = "sha256"
)

type statement[Annotations, Predicate any] struct {
	Type          string                    `json:"_type"`
	Subject       []descriptor[Annotations] `json:"subject"`
	PredicateType string                    `json:"predicateType"`
	Predicate     Predicate                 `json:"predicate"`
}

type descriptor[Annotations any] struct {
	Name        string            `json:"name"`
	URI         string            `json:"uri,omitempty"`
	Digest      map[string]Digest `json:"digest"`
	Content     jsontext.Value    `json:"content,omitempty"`
	Annotations Annotations       `json:"annotations"`
}

type annotations struct {
	Role string `json:"role"`

	// RawName is the name if that is not UTF-8, which a JSON string cannot hold.
	RawName []byte `json:"rawName,omitempty"`
}

type predicate struct {
	Claim    exact[statedClaim]       `json:"claim"`
	Rule     Rule                     `json:"rule"`
	Premises []Digest                 `json:"premises"`
	Support  *descriptor[annotations] `json:"support,omitempty"`
	Reading  exact[Reading]           `json:"reading,omitzero"`
	Tool     Tool                     `json:"tool"`
	Trusted  []string                 `json:"trusted"`
	Shard    string                   `json:"shard,omitempty"`
	Cube     *Cube                    `json:"cube,omitempty"`
}

type statedClaim struct {
	ID         *Digest           `json:"id"`
	Kind       Kind              `json:"kind"`
	Parameters map[string]string `json:"parameters,omitempty"`
	Part       string            `json:"part,omitempty"`
	Says       string            `json:"says,omitempty"`
}

func (r Record) write(w io.Writer, base string) error {
	p := predicate{Rule: r.Rule, Premises: append([]Digest{}, r.Premises...), Trusted: r.Trusted, Shard: r.Shard, Cube: r.Cube,
		Tool: cmp.Or(r.Tool, Self())}
	p.Claim.value, p.Reading.value = statedClaim{new(r.ID()), r.Kind, r.Parameters, r.Part, r.Says}, r.Reading
	if r.Support != nil {
		support, err := describe(*r.Support, base)
		if p.Support = &support; err != nil {
			return err
		}
	}
	s := statement[annotations, predicate]{Type: statementType, PredicateType: PredicateType, Predicate: p}
	for _, file := range r.Subjects {
		subject, err := describe(file, base)
		if s.Subject = append(s.Subject, subject); err != nil {
			return err
		}
	}
	return json.NewEncoder(w).Encode(s)
}

// recordOf reads any tool's statement.
func recordOf(text jsontext.Value, dir string) (Record, error) {
	s, err := unmarshal[foreignStatement](text)
	ours := strings.HasPrefix(s.PredicateType, predicateBase)
	switch {
	case err != nil:
		return Record{}, err
	case s.Type != statementType && (ours || s.Type != earlierType) || len(s.Subject) == 0 || s.PredicateType == "":
		return Record{}, errors.New(`this is not an in-toto statement, version 1; of a signed envelope, give the decoded "payload"`)
	case !ours:
		return foreign(s, dir), nil
	case s.PredicateType != PredicateType:
		return Record{}, fmt.Errorf("this lratify does not know the format %q; a later one may", s.PredicateType)
	}
	return ownRecord(text, dir)
}

// ownRecord reads a statement that has our predicate.
func ownRecord(text jsontext.Value, dir string) (Record, error) {
	s, err := unmarshal[statement[annotations, predicate]](text)
	if err != nil {
		return Record{}, err
	}
	p, claim := s.Predicate, s.Predicate.Claim.value
	r := Record{Claim: Claim{Kind: claim.Kind, Parameters: claim.Parameters, Part: claim.Part}, Says: claim.Says,
		Rule: p.Rule, Premises: p.Premises, Tool: p.Tool, Trusted: p.Trusted, Reading: p.Reading.value, Shard: p.Shard, Cube: p.Cube}
	for _, subject := range s.Subject {
		// To in-toto, a statement is about any file that matches one of the digests.
		if r.Rule != Assumed && (len(subject.Digest) > 1 || subject.Content != nil) {
			return r, fmt.Errorf("%q has contents or a digest beside its SHA-256, which could be those of another file", subject.Name)
		}
		file, err := fileOf(subject, dir)
		if r.Subjects = append(r.Subjects, file); err != nil {
			return r, err
		}
	}
	if claim.ID != nil && *claim.ID != r.ID() {
		r.Altered = fmt.Errorf("the claim has changed: its id is given as %q, but is %q", *claim.ID, r.ID())
	}
	if p.Support == nil {
		return r, nil
	}
	support, err := fileOf(*p.Support, dir)
	r.Support = &support
	return r, err
}
