package replay

// This file grades single records, whatever the grades of their premises.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
)

// A checker may grade any number of records at once.
type checker struct {
	*library
	ctx     context.Context
	records []bundle.Record
	byID    map[bundle.Digest][]int // the places of each claim's records
	threads int                     // for each check
}

// judge grades the record at a place. The error is one that is no record's fault.
func (c *checker) judge(place int) (*Node, error) {
	record := &c.records[place]
	node := &Node{Claim: record.Claim}
	var err error
	if node.Grade, node.How, err = c.grade(place, &node.Says); node.Says == "" {
		node.Says = describe(record.Claim)
	}
	if node.Grade == Rechecked && record.Part == "" && !agrees(*record, node.Says) {
		node.How += "; the record's own wording differs, and does not count"
	}
	_, internal := errors.AsType[*check.InternalError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	if c.ctx.Err() != nil || internal || tooLarge {
		return nil, cmp.Or(context.Cause(c.ctx), err)
	}
	if err = cmp.Or(err, record.Altered); err != nil {
		node.Grade, node.How = Failed, err.Error()
	}
	return node, nil
}

// grade checks a record. Once it knows the claim's meaning, it sets says to the claim in words.
func (c *checker) grade(place int, says *string) (_ Grade, how string, _ error) {
	record := c.records[place]
	var subjects []bundle.Input
	var lost []string
	for _, file := range record.Subjects {
		data, found, err := c.load(c.ctx, file)
		if err != nil {
			return Failed, "", err
		}
		if !found {
			lost = append(lost, file.Role)
		}
		subjects = append(subjects, bundle.Input{File: file, Data: data})
	}
	if record.Rule == bundle.Assumed {
		return Assumed, fmt.Sprintf("%q says so", record.Tool.Name), nil
	}
	if lost != nil {
		unread := func(context.Context, io.Reader, bundle.Reading) error { return nil }
		_, _, err := c.confirm(place, unread) // the support must at least be unchanged
		return Attested, fmt.Sprintf("the %q came through a pipe, or was not kept", lost[0]), err
	}
	whole := c.meaningOf(record.Claim, subjects)
	if !whole.Concurrent {
		whole.inUse.Lock()
		defer whole.inUse.Unlock()
	}
	m, err := whole.of(record.Part)
	if err != nil {
		return Failed, "", err
	}
	switch *says = m.Says; {
	case record.Support != nil && (!m.Supported || record.Rule == bundle.Chain):
		return Failed, "", errors.New("the record names a support, but this claim takes none")
	case record.Rule == bundle.Parts && record.Part == "" && m.Confirm == nil:
		return Rechecked, "by its parts", hasEveryPart(record, m.Obligations)
	case record.Rule == bundle.Chain:
		premises, err := c.premisesOf(record)
		if err == nil {
			err = c.checkChain(record.Claim, premises)
		}
		return Rechecked, "by a chain", err
	case record.Rule == bundle.Split && record.Part != "" && whole.Cover != nil:
		cover, err := c.coverOf(record, whole)
		if err != nil {
			return Failed, "", err
		}
		return c.confirm(place, cover.Meaning().Confirm)
	case record.Rule != m.Rule || m.Confirm == nil:
		return Failed, "", fmt.Errorf("the rule %q cannot establish this claim", record.Rule)
	}
	return c.confirm(place, m.Confirm)
}

func hasEveryPart(record bundle.Record, parts []certify.Obligation) error {
	listed := make(map[bundle.Digest]bool, len(record.Premises))
	for _, premise := range record.Premises {
		listed[premise] = true
	}
	for _, part := range parts {
		if !listed[record.Only(part.Name).ID()] {
			return fmt.Errorf("the part %q is not among its premises", part.Name)
		}
	}
	return nil
}

func (c *checker) premisesOf(record bundle.Record) (premises []bundle.Claim, _ error) {
	for _, id := range record.Premises {
		if c.byID[id] == nil {
			return nil, errors.New("a premise is missing")
		}
		premises = append(premises, c.records[c.byID[id][0]].Claim)
	}
	return premises, nil
}

// coverOf returns what must be refuted for a part to follow from the parts that are its premises.
func (c *checker) coverOf(record bundle.Record, whole *meaning) (certify.Obligation, error) {
	premises, err := c.premisesOf(record)
	if err != nil {
		return certify.Obligation{}, err
	}
	var parts []string
	for i, premise := range premises {
		if parts = append(parts, premise.Part); record.Only(premise.Part).ID() != record.Premises[i] {
			return certify.Obligation{}, fmt.Errorf("its premise %d is a part of another claim", i+1)
		}
	}
	return whole.Cover(record.Part, parts)
}

// confirm puts a record's support, if that is still there, to the test.
func (c *checker) confirm(place int, test func(context.Context, io.Reader, bundle.Reading) error) (_ Grade, how string, _ error) {
	record := c.records[place]
	how, record.Reading.Threads = "by "+string(record.Rule), c.threads
	support := record.Support
	if support != nil && (support.Path == "" || c.SkipProofs && record.Rule != bundle.Evaluation) {
		return Attested, "its proof was not kept, or not read", nil
	}
	if c.Defer != nil {
		if to, deferred := c.Defer(place); deferred {
			return Deferred, "to " + to, nil
		}
	}
	if support == nil {
		return Rechecked, how, test(c.ctx, nil, record.Reading)
	}
	var refusal error
	digest, err := support.Hash(c.ctx, func(contents io.Reader) error {
		refusal = test(c.ctx, contents, record.Reading)
		return nil // a changed file is the better explanation, so hash it to its end
	})
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Attested, support.Path + " is gone", nil
	case err != nil:
		return Failed, "", err
	case digest != support.Digest:
		return Failed, "", changed(*support)
	case !support.Temporary:
		how += ", from " + support.Path
	}
	return Rechecked, how, refusal
}
