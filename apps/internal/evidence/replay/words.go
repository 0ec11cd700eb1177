package replay

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
)

// describe words a claim whose meaning is not at hand. It takes nothing but what the id covers.
func describe(claim bundle.Claim) string {
	var names []string
	for _, subject := range claim.Subjects {
		names = append(names, subject.Name())
	}
	if claim.Kind == bundle.Foreign {
		if others := claim.Parameters["others"]; others != "" {
			names = append(names, others)
		}
		return fmt.Sprintf("%q of %s", claim.Parameters["predicateType"], strings.Join(names, " and "))
	}
	words := []string{fmt.Sprintf("the claim %q of %s", claim.Kind, strings.Join(names, " and "))}
	if claim.Part != "" {
		words[0] = claim.Part + " of " + words[0]
	}
	for _, name := range slices.Sorted(maps.Keys(claim.Parameters)) {
		words = append(words, fmt.Sprintf("with %s %.60q", name, claim.Parameters[name]))
	}
	return strings.Join(words, ", ")
}

// agrees reports whether a record's own wording of its claim is absent or equals says.
// File names may differ in their folders, as a record gives them as its command line did.
func agrees(record bundle.Record, says string) bool {
	if record.Says == "" || record.Says == says {
		return true
	}
	quote := func(text string) string { return regexp.QuoteMeta(string([]rune(text))) }
	var names []string
	for _, subject := range record.Subjects {
		names = append(names, quote(subject.Name()), `(.*[/\\])?`+quote(filepath.Base(subject.Name())))
	}
	matches, _ := regexp.MatchString("(?s)^"+strings.NewReplacer(names...).Replace(quote(says))+"$", record.Says)
	return matches
}

// namer returns the function that names a record's i-th premise by its role there, for when no record has it.
func (c *checker) namer(record *bundle.Record) func(i int) string {
	var parts map[bundle.Digest]string
	return func(i int) string {
		id := record.Premises[i]
		switch {
		case record.Rule == bundle.Split:
			return fmt.Sprintf("part %d of %s", i+1, record.Part)
		case record.Rule == bundle.Chain && i == 0 && len(record.Subjects) > 0:
			return "the derivation from " + record.Subjects[0].Name()
		case record.Rule == bundle.Chain && c.byID[record.Premises[0]] != nil:
			if _, goal, says := c.derived(c.records[c.byID[record.Premises[0]][0]].Claim); says {
				return "the refutation of " + goal.Name()
			}
		case record.Rule == bundle.Parts && parts == nil:
			parts = map[bundle.Digest]string{}
			if whole := c.meanings[record.ID()]; whole != nil {
				for name := range whole.parts {
					parts[record.Only(name).ID()] = name
				}
			}
		}
		return cmp.Or(parts[id], "claim "+id.Short())
	}
}
