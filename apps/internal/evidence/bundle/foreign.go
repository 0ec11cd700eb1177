package bundle

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Foreign is the kind of claim that another tool's statement makes. Its parameter
// "predicateType" says which, and "others" lists the subjects that have no SHA-256.
const Foreign Kind = "foreign"

// A foreignStatement may have any annotations, and any predicate or none.
type foreignStatement = statement[map[string]jsontext.Value, jsontext.Value]

// foreign keeps a subject's path only if a file is there: other tools' names need not be paths.
func foreign(s foreignStatement, dir string) Record {
	r := Record{Rule: Assumed, Tool: Tool{Name: "another tool"}, Says: s.PredicateType,
		Claim: Claim{Kind: Foreign, Parameters: map[string]string{"predicateType": s.PredicateType, "predicate": string(Sum(s.Predicate))}}}
	var others []string
	for _, subject := range s.Subject {
		if digest := subject.Digest[algorithm]; wellFormed.MatchString(string(digest)) {
			var role string
			_ = json.Unmarshal(subject.Annotations["role"], &role) // only a string is a role
			path, _ := resolve(dir, subject.Name)
			r.Subjects = append(r.Subjects, NewFile(role, path, digest))
			continue
		}
		other := cmp.Or(subject.Name, subject.URI, "_")
		for _, name := range slices.Sorted(maps.Keys(subject.Digest)) {
			other += " " + name + ":" + subject.Digest[name].Short()
		}
		others = append(others, other)
	}
	if others != nil {
		r.Parameters["others"] = strings.Join(others, " and ")
	}
	return r
}
