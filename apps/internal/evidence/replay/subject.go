package replay

// This file reads each subject once, and interprets each claim once.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/internal/output"
)

// A library has the subjects and the meanings that records have needed so far. Any number of goroutines may use it.
type library struct {
	Replayer
	mu       sync.Mutex
	resolved map[string]string       // paths, past any links
	files    map[string]bundle.Input // by those
	meanings map[bundle.Digest]*meaning
}

func newLibrary(r Replayer) *library {
	return &library{Replayer: r, resolved: map[string]string{}, files: map[string]bundle.Input{}, meanings: map[bundle.Digest]*meaning{}}
}

// A meaning is that of a whole claim, with its obligations by name.
type meaning struct {
	certify.Meaning
	parts map[string]certify.Obligation
	err   error // why there is none

	inUse sync.Mutex // unless it is Concurrent
}

// load reads a subject, and checks its digest.
func (l *library) load(ctx context.Context, file bundle.File) (data []byte, found bool, err error) {
	if i := slices.IndexFunc(l.Inputs, func(in bundle.Input) bool { return in.Digest == file.Digest }); i >= 0 {
		return l.Inputs[i].Data, true, nil
	}
	if file.Path == "" {
		return nil, false, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.resolved[file.Path] == "" {
		l.resolved[file.Path] = output.Resolve(file.Path)
	}
	in, loaded := l.files[l.resolved[file.Path]]
	if !loaded {
		if in, err = file.Read(ctx); err != nil {
			return nil, false, err
		}
		l.files[l.resolved[file.Path]] = in
	}
	if in.Digest != file.Digest {
		return nil, false, changed(file)
	}
	return in.Data, true, nil
}

func changed(file bundle.File) error {
	return fmt.Errorf("%s has changed: its SHA-256 is not the record's", file.Path)
}

// kindOf returns nil if there is none of the claim's name and roles.
func (r Replayer) kindOf(claim bundle.Claim) *certify.Kind {
	for i, kind := range r.Kinds {
		if kind.Name == claim.Kind && slices.EqualFunc(kind.Roles, claim.Subjects, func(role string, s bundle.File) bool { return role == s.Role }) {
			return &r.Kinds[i]
		}
	}
	return nil
}

// meaningOf interprets each whole claim once, even if that fails, as it may have many parts.
func (l *library) meaningOf(claim bundle.Claim, subjects []bundle.Input) *meaning {
	id := claim.Only("").ID()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.meanings[id] == nil {
		l.meanings[id] = l.interpret(claim, subjects)
	}
	return l.meanings[id]
}

func (r Replayer) interpret(claim bundle.Claim, subjects []bundle.Input) *meaning {
	kind := r.kindOf(claim)
	if kind == nil {
		return &meaning{err: fmt.Errorf("lratify knows no claim %q of these subjects", claim.Kind)}
	}
	for _, name := range slices.Sorted(maps.Keys(claim.Parameters)) {
		if !slices.Contains(kind.Parameters, name) {
			return &meaning{err: fmt.Errorf("the claim %q takes no parameter %q", claim.Kind, name)}
		}
	}
	m := new(meaning)
	m.Meaning, m.err = kind.Meaning(subjects, claim.Parameters)
	m.parts = make(map[string]certify.Obligation, len(m.Obligations))
	for _, obligation := range m.Obligations {
		m.parts[obligation.Name] = obligation
	}
	return m
}

// of returns the meaning of one part or, for "", that of the whole.
func (m *meaning) of(name string) (certify.Meaning, error) {
	if name == "" || m.err != nil {
		return m.Meaning, m.err
	}
	part, ok := m.parts[name]
	if !ok && m.Subpart != nil {
		part, ok = m.Subpart(name)
	}
	if !ok {
		return certify.Meaning{}, fmt.Errorf("the claim has no part %q", name)
	}
	return part.Meaning(), nil
}
