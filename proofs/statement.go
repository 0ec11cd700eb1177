package proofs

import (
	"fmt"
	"regexp"
)

// Statement returns what a Coq file says under a name: the comment, if there is
// one, and the lemma or definition, with no proof.
func Statement(file, name string) (comment, statement string, err error) {
	source, err := sources.ReadFile("coq/" + file)
	if err != nil {
		return "", "", err
	}
	pattern := `(?m)(?:^\(\*\* ([^*]*) \*\)\n)?^((?:Lemma|Theorem|Definition) ` + regexp.QuoteMeta(name) + `\b(?s:.*?)\.)$`
	match := regexp.MustCompile(pattern).FindSubmatch(source)
	if match == nil {
		return "", "", fmt.Errorf("%s does not state %s", file, name)
	}
	return string(match[1]), string(match[2]), nil
}
