package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
)

// A checker grades single records.
type checker struct {
	Replayer
	ctx      context.Context
	files    map[string]bundle.Input // by their paths past any links
	meanings map[bundle.Digest]*meaning
	err      error // one that is no record's fault
}

// A meaning has its obligations by name.
type meaning struct {
	certify.Meaning
	parts map[string]certify.Obligation
	err   error // why there is none
}

// judge grades one record by itself, ignoring its premises.
func (c *checker) judge(record bundle.Record) *Node {
	node := &Node{Claim: record.Claim, Says: describe(record.Claim)}
	err := c.err
	if err == nil {
		node.Grade, node.How, err = c.grade(record, &node.Says)
	}
	if node.Grade == Rechecked && record.Part == "" && !agrees(record, node.Says) {
		node.How += "; the record's own wording differs, and does not count"
	}
	_, internal := errors.AsType[*check.InternalError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	if c.ctx.Err() != nil {
		c.err = context.Cause(c.ctx)
	} else if internal || tooLarge {
		c.err = err
	}
	if err = cmp.Or(err, record.Altered); err != nil {
		node.Grade, node.How = Failed, err.Error()
	}
	return node
}

// grade checks a record. Once it knows the claim's meaning, it sets says to the claim in
// words.
func (c *checker) grade(record bundle.Record, says *string) (_ Grade, how string, _ error) {
	var subjects []bundle.Input
	var lost []string
	for _, file := range record.Subjects {
		data, found, err := c.load(file)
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
		_, _, err := c.confirm(record, unread) // the support must at least be unchanged
		return Attested, fmt.Sprintf("the %q came through a pipe, or was not kept", lost[0]), err
	}
	m, err := c.meaningOf(record.Claim, subjects)
	if err != nil {
		return Failed, "", err
	}
	*says = m.Says
	if record.Support != nil && !m.Supported {
		return Failed, "", errors.New("the record names a support, but this claim takes none")
	}
	if record.Rule == bundle.Parts && record.Part == "" && m.Confirm == nil {
		return Rechecked, "by its parts", hasEveryPart(record, m.Obligations)
	}
	if record.Rule != m.Rule || m.Confirm == nil {
		return Failed, "", fmt.Errorf("the rule %q cannot establish this claim", record.Rule)
	}
	return c.confirm(record, m.Confirm)
}

// load reads a subject, once, and checks its digest.
func (c *checker) load(file bundle.File) (data []byte, found bool, err error) {
	if i := slices.IndexFunc(c.Inputs, func(in bundle.Input) bool { return in.Digest == file.Digest }); i >= 0 {
		return c.Inputs[i].Data, true, nil
	}
	if file.Path == "" {
		return nil, false, nil
	}
	path := output.Resolve(file.Path)
	in, loaded := c.files[path]
	if !loaded {
		if in, err = file.Read(c.ctx); err != nil {
			return nil, false, err
		}
		c.files[path] = in
	}
	if in.Digest != file.Digest {
		return nil, false, changed(file)
	}
	return in.Data, true, nil
}

func changed(file bundle.File) error {
	return fmt.Errorf("%s has changed: its SHA-256 is not the record's", file.Path)
}

// interpret returns the meaning of a whole claim.
func (c *checker) interpret(claim bundle.Claim, subjects []bundle.Input) *meaning {
	i := slices.IndexFunc(c.Kinds, func(kind certify.Kind) bool {
		return kind.Name == claim.Kind && slices.EqualFunc(kind.Roles, subjects, func(role string, s bundle.Input) bool { return role == s.Role })
	})
	if i < 0 {
		return &meaning{err: fmt.Errorf("lratify knows no claim %q of these subjects", claim.Kind)}
	}
	for _, name := range slices.Sorted(maps.Keys(claim.Parameters)) {
		if !slices.Contains(c.Kinds[i].Parameters, name) {
			return &meaning{err: fmt.Errorf("the claim %q takes no parameter %q", claim.Kind, name)}
		}
	}
	m := &meaning{parts: map[string]certify.Obligation{}}
	m.Meaning, m.err = c.Kinds[i].Meaning(subjects, claim.Parameters)
	for _, obligation := range m.Obligations {
		m.parts[obligation.Name] = obligation
	}
	return m
}

// meaningOf interprets each whole claim once, even if that fails, as it may have many parts.
func (c *checker) meaningOf(claim bundle.Claim, subjects []bundle.Input) (certify.Meaning, error) {
	id := claim.Only("").ID()
	if c.meanings[id] == nil {
		c.meanings[id] = c.interpret(claim, subjects)
	}
	whole := c.meanings[id]
	if claim.Part == "" || whole.err != nil {
		return whole.Meaning, whole.err
	}
	part, ok := whole.parts[claim.Part]
	if !ok {
		return certify.Meaning{}, fmt.Errorf("the claim has no part %q", claim.Part)
	}
	return part.Meaning(), nil
}

func hasEveryPart(record bundle.Record, parts []certify.Obligation) error {
	listed := map[bundle.Digest]bool{}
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

// confirm puts the record's support, if that is still there, to the test.
func (c *checker) confirm(record bundle.Record, test func(context.Context, io.Reader, bundle.Reading) error) (_ Grade, how string, _ error) {
	how = "by " + string(record.Rule)
	if record.Support == nil {
		return Rechecked, how, test(c.ctx, nil, record.Reading)
	}
	support := *record.Support
	if support.Path == "" || c.SkipProofs && record.Rule == bundle.Refutation {
		return Attested, "its proof was not kept, or not read", nil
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
		return Failed, "", changed(support)
	case !support.Temporary:
		how += ", from " + support.Path
	}
	return Rechecked, how, refusal
}
