package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
)

// A checker grades single records.
type checker struct {
	Replayer
	ctx      context.Context
	files    map[evidence.File][]byte // whose digests have been checked
	meanings map[evidence.Digest]*meaning
	err      error // one that is no record's fault
}

// A meaning has its obligations by name.
type meaning struct {
	certify.Meaning
	parts map[string]certify.Obligation
}

func newChecker(ctx context.Context, r Replayer) *checker {
	return &checker{Replayer: r, ctx: ctx, files: map[evidence.File][]byte{}, meanings: map[evidence.Digest]*meaning{}}
}

// describe words a claim whose meaning is not at hand. It takes nothing but what the id covers.
func describe(claim evidence.Claim) string {
	var names []string
	for _, subject := range claim.Subjects {
		names = append(names, subject.Name())
	}
	text := fmt.Sprintf("the claim %q of %s", claim.Kind, strings.Join(names, " and "))
	if claim.Kind == evidence.Foreign {
		text = fmt.Sprintf("%q of %s", claim.Parameters["predicateType"], strings.Join(names, " and "))
	}
	if claim.Part != "" {
		return claim.Part + " of " + text
	}
	return text
}

// judge grades a record, but for its premises.
func (c *checker) judge(record evidence.Record) *Node {
	node := &Node{Claim: record.Claim, Says: describe(record.Claim)}
	err := c.err
	if err == nil {
		node.Grade, node.How, err = c.grade(record, &node.Says)
	}
	_, internal := errors.AsType[*check.InternalError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	if c.ctx.Err() != nil {
		c.err = context.Cause(c.ctx)
	} else if internal || tooLarge {
		c.err = err
	}
	if err != nil {
		node.Grade, node.How = Failed, err.Error()
	}
	return node
}

// grade also words the claim, if it comes to know its meaning.
func (c *checker) grade(record evidence.Record, says *string) (_ Grade, how string, _ error) {
	var subjects []evidence.Input
	var lost []string
	for _, file := range record.Subjects {
		data, found, err := c.load(file)
		if err != nil {
			return Failed, "", err
		}
		if !found {
			lost = append(lost, file.Role)
		}
		subjects = append(subjects, evidence.Input{File: file, Data: data})
	}
	if record.Rule == evidence.Assumed {
		return Assumed, fmt.Sprintf("%q says so", record.Tool.Name), nil
	}
	if lost != nil {
		unread := func(context.Context, io.Reader, evidence.Reading) error { return nil }
		_, _, err := c.confirm(record, unread) // the support must at least be unchanged
		return Attested, fmt.Sprintf("the %q came through a pipe, or was not kept", lost[0]), err
	}
	m, err := c.meaningOf(record.Claim, subjects)
	if err != nil {
		return Failed, "", err
	}
	*says = m.Says
	if record.Rule == evidence.Parts && record.Part == "" && m.Confirm == nil {
		return Rechecked, "by its parts", hasEveryPart(record, m.Obligations)
	}
	if record.Rule != m.Rule || m.Confirm == nil {
		return Failed, "", fmt.Errorf("the rule %q cannot establish this claim", record.Rule)
	}
	return c.confirm(record, m.Confirm)
}

// load reads a subject, once, and checks its digest.
func (c *checker) load(file evidence.File) (data []byte, found bool, err error) {
	if i := slices.IndexFunc(c.Inputs, func(in evidence.Input) bool { return in.Digest == file.Digest }); i >= 0 {
		return c.Inputs[i].Data, true, nil
	}
	if data, loaded := c.files[file]; loaded || file.Path == "" {
		return data, loaded, nil
	}
	contents, err := file.Open()
	if err != nil {
		return nil, false, err
	}
	defer contents.Close()
	if data, err = io.ReadAll(contents); err != nil {
		return nil, false, err
	}
	if evidence.Sum(data) != file.Digest {
		return nil, false, changed(file)
	}
	c.files[file] = data
	return data, true, nil
}

func changed(file evidence.File) error {
	return fmt.Errorf("%s has changed: its SHA-256 is not the record's", file.Path)
}

func (c *checker) meaningOf(claim evidence.Claim, subjects []evidence.Input) (certify.Meaning, error) {
	whole := claim.Only("").ID()
	if c.meanings[whole] == nil {
		i := slices.IndexFunc(c.Kinds, func(kind certify.Kind) bool {
			return kind.Name == claim.Kind && slices.EqualFunc(kind.Roles, subjects, func(role string, s evidence.Input) bool { return role == s.Role })
		})
		if i < 0 {
			return certify.Meaning{}, fmt.Errorf("lratify knows no claim %q of these subjects", claim.Kind)
		}
		found, err := c.Kinds[i].Meaning(subjects, claim.Parameters)
		if err != nil {
			return found, err
		}
		c.meanings[whole] = &meaning{found, map[string]certify.Obligation{}}
		for _, obligation := range found.Obligations {
			c.meanings[whole].parts[obligation.Name] = obligation
		}
	}
	if claim.Part == "" {
		return c.meanings[whole].Meaning, nil
	}
	part, ok := c.meanings[whole].parts[claim.Part]
	if !ok {
		return certify.Meaning{}, fmt.Errorf("the claim has no part %q", claim.Part)
	}
	m := certify.OfFormula(func() []byte { return part.Formula().Bytes() }, check.Verified, nil)
	m.Says = part.Name + ": " + part.Says
	return m, nil
}

func hasEveryPart(record evidence.Record, parts []certify.Obligation) error {
	listed := map[evidence.Digest]bool{}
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
func (c *checker) confirm(record evidence.Record, test func(context.Context, io.Reader, evidence.Reading) error) (_ Grade, how string, _ error) {
	how = "by " + string(record.Rule)
	if record.Support == nil {
		return Rechecked, how, test(c.ctx, nil, record.Reading)
	}
	support := *record.Support
	if support.Path == "" || c.OnTrust && record.Rule == evidence.Refutation {
		return Attested, "its proof was not kept, or not read", nil
	}
	contents, err := support.Open()
	if errors.Is(err, fs.ErrNotExist) {
		return Attested, support.Path + " is gone", nil
	}
	if err != nil {
		return Failed, "", err
	}
	defer contents.Close()
	digester := evidence.NewDigester(contents)
	refusal := test(c.ctx, digester, record.Reading)
	switch digest, err := digester.Finish(c.ctx); {
	case err != nil:
		return Failed, "", err
	case digest != support.Digest:
		return Failed, "", changed(support)
	case !support.Temporary:
		how += ", from " + support.Path
	}
	return Rechecked, how, refusal
}
