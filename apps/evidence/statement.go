package evidence

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/wire"
	"github.com/lratify/lratify/internal/output"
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

// realDir returns the folder that a path's name is in, past any links, so that
// ".." leads where it seems to.
func realDir(path string) (string, error) {
	dir, _ := filepath.Split(path)
	dir, err := filepath.EvalSymlinks(dir + ".")
	if err != nil {
		return "", err
	}
	if filepath.IsAbs(dir) {
		return dir, nil
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	return filepath.Join(here, dir), err
}

func describe(file File, base string) (d descriptor, err error) {
	d.Name, d.Digest.SHA256, d.Annotations.Role = noPath, file.Digest, file.Role
	if file.Path == "" {
		return d, nil
	}
	dir, err := realDir(file.Path)
	if errors.Is(err, os.ErrNotExist) {
		return d, nil
	}
	if err == nil {
		d.Name, err = filepath.Rel(base, filepath.Join(dir, filepath.Base(file.Path)))
	}
	if d.Name = filepath.ToSlash(d.Name); d.Name == noPath {
		d.Name = "./" + noPath
	}
	return d, err
}

// Beside returns the path of a file that is kept with a bundle. No other contents
// get the same, so that writing one bundle never spoils another.
func Beside(bundle string, digest Digest, suffix string) string {
	dir, name := filepath.Split(bundle)
	stem, _, _ := strings.Cut(name, ".")
	return fmt.Sprintf("%s%s.%s.%s", dir, stem, digest.Short(), suffix)
}

// Files returns what is to be written for a bundle at the path: the supports that
// are to be kept, and last the records, a line each.
func Files(path string, records []Record) (files []output.File) {
	records, kept := append([]Record(nil), records...), map[string]bool{}
	for i, record := range records {
		if !record.Keep {
			continue
		}
		original, duplicate := *record.Support, *record.Support
		duplicate.Path = Beside(path, original.Digest, original.Role)
		if records[i].Support = &duplicate; !kept[duplicate.Path] {
			kept[duplicate.Path], files = true, append(files, output.File{Path: duplicate.Path, Write: original.copyTo})
		}
	}
	return append(files, output.File{Path: path, Write: func(w io.Writer) error {
		base, err := realDir(path)
		for i := 0; err == nil && i < len(records); i++ {
			err = records[i].write(w, base)
		}
		return err
	}})
}

func (f File) copyTo(w io.Writer) error {
	contents, err := f.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	_, err = io.Copy(w, contents)
	return err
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

// Read reads a bundle. Another tool's statement becomes an assumed claim. The
// error is a [*format.InputError].
func Read(path string) (records []Record, err error) {
	fail := func(cause error) ([]Record, error) { return nil, &format.InputError{File: path, Cause: cause} }
	file, err := os.Open(path)
	if err != nil {
		return fail(errors.Unwrap(err))
	}
	defer file.Close()
	dir, _ := filepath.Split(path)
	for decoder := json.NewDecoder(wire.Unpack(file)); ; {
		var s statement[json.RawMessage]
		err := decoder.Decode(&s)
		if err == io.EOF && len(records) > 0 {
			return records, nil
		}
		if err == io.EOF {
			return fail(errors.New("there is no record"))
		}
		var record Record
		if err == nil {
			record, err = recordOf(s, dir)
		}
		if err != nil {
			return fail(fmt.Errorf("record %d: %w", len(records)+1, err))
		}
		records = append(records, record)
	}
}

var wellFormed = regexp.MustCompile(`^[0-9a-f]{64}$`)

// file resolves the name from the bundle's folder, which is "" or ends in a separator.
func (d descriptor) file(dir string) (File, error) {
	file := File{Role: d.Annotations.Role, Digest: d.Digest.SHA256}
	switch name := filepath.FromSlash(d.Name); {
	case !wellFormed.MatchString(string(file.Digest)):
		return file, fmt.Errorf("%q has no SHA-256", d.Name)
	case filepath.IsAbs(name) || name == "":
		return file, fmt.Errorf("%q is not a relative path", d.Name)
	case name != noPath:
		file.Path = dir + name
	}
	return file, nil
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
