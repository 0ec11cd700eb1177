package replay

import (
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
