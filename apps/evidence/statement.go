package evidence

// This file turns records into in-toto statements, and back.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lratify/lratify/internal/version"
)

const (
	statementType = "https://in-toto.io/Statement/v1"
	predicateBase = "https://github.com/lratify/lratify/evidence/"

	// PredicateType names this format and its version.
	PredicateType = predicateBase + "v1"

	// noPath is the name of a file that has none.
	noPath = "-"
)

// Foreign is the kind of claim that another tool's statement makes. Its
// parameter "predicateType" says which.
const Foreign Kind = "foreign"

type statement[Predicate any] struct {
	Type          string       `json:"_type"`
	Subject       []descriptor `json:"subject"`
	PredicateType string       `json:"predicateType"`
	Predicate     Predicate    `json:"predicate"`
}

type descriptor struct {
	Name   string `json:"name"`
	Digest struct {
		SHA256 Digest `json:"sha256"`
	} `json:"digest"`
	Annotations struct {
		Role string `json:"role"`

		// RawName is the name if that is not UTF-8, which a JSON string cannot hold.
		RawName []byte `json:"rawName,omitempty"`
	} `json:"annotations"`
}

type predicate struct {
	Claim struct {
		ID         Digest            `json:"id,omitempty"`
		Kind       Kind              `json:"kind"`
		Parameters map[string]string `json:"parameters,omitempty"`
		Part       string            `json:"part,omitempty"`
		Says       string            `json:"says,omitempty"`
	} `json:"claim"`
	Rule     Rule        `json:"rule"`
	Premises []Digest    `json:"premises"`
	Support  *descriptor `json:"support,omitempty"`
	Reading  Reading     `json:"reading,omitzero"`
	Tool     Tool        `json:"tool"`
	Trusted  []string    `json:"trusted"`
	Shard    string      `json:"shard,omitempty"`
}

func (r Record) write(w io.Writer, base string) error {
	p := predicate{Rule: r.Rule, Premises: append([]Digest{}, r.Premises...), Reading: r.Reading, Trusted: r.Trusted, Shard: r.Shard,
		Tool: cmp.Or(r.Tool, Tool{Name: "lratify", Version: version.String()})}
	p.Claim.ID, p.Claim.Kind, p.Claim.Parameters, p.Claim.Part, p.Claim.Says = r.ID(), r.Kind, r.Parameters, r.Part, r.Says
	if r.Support != nil {
		support, err := describe(*r.Support, base)
		if p.Support = &support; err != nil {
			return err
		}
	}
	s := statement[predicate]{Type: statementType, PredicateType: PredicateType, Predicate: p}
	for _, file := range r.Subjects {
		subject, err := describe(file, base)
		if s.Subject = append(s.Subject, subject); err != nil {
			return err
		}
	}
	return json.NewEncoder(w).Encode(s)
}

func recordOf(s statement[json.RawMessage], dir string) (Record, error) {
	switch {
	case s.Type != statementType || len(s.Subject) == 0 || s.PredicateType == "":
		return Record{}, errors.New("this is not an in-toto statement, version 1")
	case !strings.HasPrefix(s.PredicateType, predicateBase):
		return foreign(s, dir), nil
	case s.PredicateType != PredicateType:
		return Record{}, fmt.Errorf("this lratify does not know the format %q; a later one may", s.PredicateType)
	}
	var p predicate
	if err := json.Unmarshal(s.Predicate, &p); err != nil {
		return Record{}, err
	}
	r := Record{Claim: Claim{Kind: p.Claim.Kind, Parameters: p.Claim.Parameters, Part: p.Claim.Part}, Says: p.Claim.Says,
		Rule: p.Rule, Premises: p.Premises, Tool: p.Tool, Trusted: p.Trusted, Reading: p.Reading, Shard: p.Shard}
	for _, subject := range s.Subject {
		file, err := subject.file(dir)
		if r.Subjects = append(r.Subjects, file); err != nil {
			return r, err
		}
	}
	if p.Support == nil {
		return r, nil
	}
	support, err := p.Support.file(dir)
	r.Support = &support
	return r, err
}

// foreign keeps a subject's path only if a file is there: other tools' names need not be paths.
func foreign(s statement[json.RawMessage], dir string) Record {
	r := Record{Rule: Assumed, Tool: Tool{Name: "another tool"}, Says: s.PredicateType,
		Claim: Claim{Kind: Foreign, Parameters: map[string]string{"predicateType": s.PredicateType, "predicate": string(Sum(s.Predicate))}}}
	for _, subject := range s.Subject {
		if file, err := subject.file(dir); err == nil {
			r.Subjects = append(r.Subjects, NewFile(file.Role, file.Path, file.Digest))
		}
	}
	return r
}
