// Package replay checks a bundle of records again, and chains their premises to
// their conclusions. It takes no record's word, and runs no other program.
//
// Trust: it is trusted to grade a claim rechecked only if it has been.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
)

// A Grade says how well a claim is established. A higher one is weaker.
type Grade uint8

// The grades.
const (
	Rechecked Grade = iota // here and now
	Attested               // a record says that lratify checked it, but what it checked is gone
	Assumed                // another tool says so
	Failed
)

func (g Grade) String() string { return [...]string{"rechecked", "attested", "assumed", "FAILED"}[g] }

// A Node is a claim in the argument.
type Node struct {
	Claim    evidence.Claim
	Says     string
	Grade    Grade  // the weakest of its own and its premises'
	How      string // it was established, or why it was not
	Premises []*Node
}

// A Replayer knows some kinds of claim.
type Replayer struct {
	Kinds []certify.Kind

	// OnTrust leaves proofs unread, so that their claims are only attested.
	OnTrust bool
}

// Run returns the claims that are no other's premise or, in a cycle, one of it.
// The error is the context's cause, or a fault in lratify or the system.
func (r Replayer) Run(ctx context.Context, records []evidence.Record) (roots []*Node, err error) {
	w := &walk{Replayer: r, ctx: ctx, records: map[evidence.Digest][]evidence.Record{}, nodes: map[evidence.Digest]*Node{},
		files: map[evidence.File][]byte{}, meanings: map[evidence.Digest]*meaning{}}
	var ids []evidence.Digest
	cited := map[evidence.Digest]bool{}
	for _, record := range records {
		id := record.ID()
		ids, w.records[id] = append(ids, id), append(w.records[id], record)
		for _, premise := range record.Premises {
			cited[premise] = true
		}
	}
	for _, inCycle := range []bool{false, true} {
		for _, id := range ids {
			if _, seen := w.nodes[id]; !seen && cited[id] == inCycle {
				roots = append(roots, w.visit(id))
			}
		}
	}
	return roots, w.err
}

// Weakest returns the grade of an argument.
func Weakest(nodes []*Node) (grade Grade) {
	for _, node := range nodes {
		grade = max(grade, node.Grade)
	}
	return grade
}

type walk struct {
	Replayer
	ctx      context.Context
	records  map[evidence.Digest][]evidence.Record
	nodes    map[evidence.Digest]*Node // nil while the claim is being visited
	files    map[evidence.File][]byte  // whose digests have been checked
	meanings map[evidence.Digest]*meaning
	err      error
}

// A meaning has its obligations by name.
type meaning struct {
	certify.Meaning
	parts map[string]certify.Obligation
}

func (w *walk) visit(id evidence.Digest) *Node {
	node, seen := w.nodes[id]
	switch {
	case node != nil:
		return node
	case seen:
		return &Node{Says: "claim " + id.Short(), Grade: Failed, How: "it is its own premise: a cycle"}
	case w.records[id] == nil:
		return &Node{Says: "claim " + id.Short(), Grade: Failed, How: "a premise that no record has"}
	}
	w.nodes[id] = nil
	// Of several records the best counts, unless one fails.
	for _, record := range w.records[id] {
		next := w.judge(record)
		for _, premise := range record.Premises {
			next.Premises = append(next.Premises, w.visit(premise))
		}
		next.Grade = max(next.Grade, Weakest(next.Premises))
		if node == nil || next.Grade == Failed || next.Grade < node.Grade && node.Grade != Failed {
			node = next
		}
	}
	w.nodes[id] = node
	return node
}

// judge grades a record, but for its premises.
func (w *walk) judge(record evidence.Record) *Node {
	node := &Node{Claim: record.Claim, Says: fmt.Sprintf("%q", record.Says)}
	err := w.err
	if err == nil {
		err = w.grade(record, node)
	}
	_, internal := errors.AsType[*check.InternalError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	if w.ctx.Err() != nil {
		w.err = context.Cause(w.ctx)
	} else if internal || tooLarge {
		w.err = err
	}
	if err != nil {
		node.Grade, node.How = Failed, err.Error()
	}
	return node
}

func (w *walk) grade(record evidence.Record, node *Node) error {
	var subjects []evidence.Input
	for _, file := range record.Subjects {
		data, err := w.load(file)
		if err != nil {
			return err
		}
		subjects = append(subjects, evidence.Input{File: file, Data: data})
	}
	if record.Rule == evidence.Assumed {
		node.Grade, node.How = Assumed, fmt.Sprintf("%q says so", record.Tool.Name)
		return nil
	}
	if i := slices.IndexFunc(record.Subjects, func(file evidence.File) bool { return file.Path == "" }); i >= 0 {
		node.Grade, node.How = Attested, fmt.Sprintf("the %q came through a pipe, or was not kept", record.Subjects[i].Role)
		return nil
	}
	m, err := w.meaningOf(record.Claim, subjects)
	if err != nil {
		return err
	}
	node.Says = m.Says
	if record.Rule == evidence.Parts && record.Part == "" && m.Confirm == nil {
		node.How = "by its parts"
		return hasEveryPart(record, m.Obligations)
	}
	if record.Rule != m.Rule || m.Confirm == nil {
		return fmt.Errorf("the rule %q cannot establish this claim", record.Rule)
	}
	return w.confirm(record, m, node)
}

// load reads a subject, once, and checks its digest.
func (w *walk) load(file evidence.File) ([]byte, error) {
	if data, loaded := w.files[file]; loaded || file.Path == "" {
		return data, nil
	}
	contents, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	data, err := io.ReadAll(contents)
	if err == nil && evidence.Sum(data) != file.Digest {
		err = changed(file)
	}
	if err == nil {
		w.files[file] = data
	}
	return data, err
}

func changed(file evidence.File) error {
	return fmt.Errorf("%s has changed: its SHA-256 is not the record's", file.Path)
}

func (w *walk) meaningOf(claim evidence.Claim, subjects []evidence.Input) (certify.Meaning, error) {
	whole := claim.Only("").ID()
	if w.meanings[whole] == nil {
		i := slices.IndexFunc(w.Kinds, func(kind certify.Kind) bool {
			return kind.Name == claim.Kind && slices.EqualFunc(kind.Roles, subjects, func(role string, s evidence.Input) bool { return role == s.Role })
		})
		if i < 0 {
			return certify.Meaning{}, fmt.Errorf("lratify knows no claim %q of these subjects", claim.Kind)
		}
		found, err := w.Kinds[i].Meaning(subjects, claim.Parameters)
		if err != nil {
			return found, err
		}
		w.meanings[whole] = &meaning{found, map[string]certify.Obligation{}}
		for _, obligation := range found.Obligations {
			w.meanings[whole].parts[obligation.Name] = obligation
		}
	}
	if claim.Part == "" {
		return w.meanings[whole].Meaning, nil
	}
	part, ok := w.meanings[whole].parts[claim.Part]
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

func (w *walk) confirm(record evidence.Record, m certify.Meaning, node *Node) error {
	if node.How = "by " + string(record.Rule); record.Support == nil {
		return m.Confirm(w.ctx, nil, record.Reading)
	}
	support := *record.Support
	if support.Path == "" || w.OnTrust && record.Rule == evidence.Refutation {
		node.Grade, node.How = Attested, "its proof was not kept, or not read"
		return nil
	}
	contents, err := support.Open()
	if errors.Is(err, fs.ErrNotExist) {
		node.Grade, node.How = Attested, support.Path+" is gone"
		return nil
	}
	if err != nil {
		return err
	}
	defer contents.Close()
	digester := evidence.NewDigester(contents)
	refusal := m.Confirm(w.ctx, digester, record.Reading)
	digest, err := digester.Finish(w.ctx)
	switch {
	case err != nil:
		return err
	case digest != support.Digest:
		return changed(support)
	case !record.Keep:
		node.How += ", from " + support.Path
	}
	return refusal
}
