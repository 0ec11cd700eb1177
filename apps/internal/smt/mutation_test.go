package smt_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/check"
)

// certify returns the answer to a script of one query, and its certificate or model.
func certify(t testing.TB, script string) (smt.Status, string) {
	_, result, _ := run(t.Context(), strings.NewReader(script), smt.Options{Certify: true})
	if len(result.Certificates) == 0 {
		return smt.Unknown, ""
	}
	return result.Last, string(result.Certificates[0].Text)
}

var token = regexp.MustCompile(`\|[^|]*\||[^\s()|]+`)

// kindred lists words that may stand in each other's place.
var kindred = [][]string{{"<", "<=", ">", ">=", "="}, {"+", "-"}, {"div", "mod"}, {"Int", "Real"}, {"true", "false"},
	{"farkas", "congruence", "trichotomy"}, {"bvadd", "bvsub", "bvxor", "bvor"}, {"bvult", "bvule", "bvslt", "bvuge"}}

// changeWord changes one word of a text a little: a number by one or in its sign, and any other word for one like it.
func changeWord(r *rand.Rand, text string) string {
	places := token.FindAllStringIndex(text, -1)
	if places == nil {
		return text
	}
	at := pick(r, places...)
	word := text[at[0]:at[1]]
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(word, "@"), ".0"))
	switch group := slices.IndexFunc(kindred, func(words []string) bool { return slices.Contains(words, word) }); {
	case err == nil:
		word = strings.Replace(word, strconv.Itoa(n), strconv.Itoa(pick(r, n+1, n+1, n-1, n-1, -n, 2*n, 0)), 1)
	case group >= 0:
		word = pick(r, kindred[group]...)
	default:
		alike := slices.DeleteFunc(token.FindAllString(text, -1), func(other string) bool { return other[0] != word[0] })
		word = pick(r, alike...)
	}
	return text[:at[0]] + word + text[at[1]:]
}

// changeLine drops, repeats or moves one line.
func changeLine(r *rand.Rand, text string) string {
	all := slices.Collect(strings.Lines(text))
	if all == nil {
		return text
	}
	i, j := r.IntN(len(all)), r.IntN(len(all))
	switch r.IntN(3) {
	case 0:
		all[i] = ""
	case 1:
		all[i] += all[j]
	default:
		all[i], all[j] = all[j], all[i]
	}
	return strings.Join(all, "")
}

// mutate changes a certificate's atoms and lemmas or, less often, its proof.
func mutate(r *rand.Rand, text string) string {
	header, rest, _ := strings.Cut(text, "\n")
	lemmas, proof, _ := strings.Cut(rest, "(proof)\n")
	for range 1 + r.IntN(2) {
		change := pick(r, changeWord, changeWord, changeWord, changeLine)
		if lemmas == "" || r.IntN(4) == 0 {
			proof = change(r, proof)
		} else {
			lemmas = change(r, lemmas)
		}
	}
	return header + "\n" + lemmas + "(proof)\n" + proof
}

// minimal drops assertions for as long as the query stays unsatisfiable, so that a small change is likely to give it a model.
func minimal(t *testing.T, q query, logic string) *query {
	for i := len(q.assertions) - 1; i >= 0; i-- {
		fewer := q
		fewer.assertions = slices.Delete(slices.Clone(q.assertions), i, i+1)
		if _, result, _ := run(t.Context(), strings.NewReader(fewer.alone(logic)), smt.Options{}); result.Last == smt.Unsat {
			q = fewer
		}
	}
	return &q
}

// A near miss is a satisfiable script that differs in one word, or one assertion, from an unsatisfiable
// one. It mostly has the same skeleton, and then only the rules stand between it and the other's certificate.
func TestNoCertificateRefutesASatisfiableScript(t *testing.T) {
	refusals := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*scripts/2; seed++ {
		s, r := generate(seed), rand.New(rand.NewPCG(uint64(seed), 1))
		if status, _ := certify(t, s.queries[0].alone(s.logic)); status != smt.Unsat {
			continue
		}
		q := minimal(t, s.queries[0], s.logic)
		script, asserts := q.alone(s.logic), lines(q.asserts()...)
		_, original := certify(t, script)
		for try := range 12 {
			miss := strings.Replace(script, asserts, changeWord(r, asserts), 1)
			if try == 0 {
				miss = strings.Replace(script, pick(r, q.asserts()...), "", 1)
			} else if try == 1 {
				miss = strings.NewReplacer("Int", "Real", "LIA", "LRA", "IDL", "RDL").Replace(script)
			}
			if status, _ := certify(t, miss); status != smt.Sat {
				continue
			}
			for i, text := 0, original; i < 12; i, text = i+1, mutate(r, original) {
				status, err := checkFile(miss, 0, text)
				if err == nil {
					t.Fatalf("this satisfiable script is taken for %s:\n%s%s", status, miss, text)
				}
				refusals[refuser(err)]++
			}
		}
	}
	t.Log(refusals)
	for _, by := range []string{"farkas", "congruence", "trichotomy", "kernel", "reader"} {
		if refusals[by] == 0 {
			t.Errorf("%s refused no certificate, and so has not been tested", by)
		}
	}
}

var ruleInMessage = regexp.MustCompile(`lemma \d+ \((\w+)\)`)

func refuser(err error) string {
	if _, rejected := errors.AsType[*check.Rejection](err); rejected {
		return "kernel"
	} else if match := ruleInMessage.FindStringSubmatch(err.Error()); match != nil {
		return match[1]
	}
	return "reader"
}

// released returns the scripts of testdata/version1, each with its certificate.
func released(t testing.TB) (certificates map[string]string) {
	paths, _ := filepath.Glob("testdata/version1/*.smt2")
	certificates = map[string]string{}
	for _, path := range paths {
		script, scriptErr := os.ReadFile(path)
		text, err := os.ReadFile(strings.TrimSuffix(path, "smt2") + "cert")
		if err := errors.Join(scriptErr, err); err != nil {
			t.Fatal(err)
		}
		certificates[string(script)] = string(text)
	}
	return certificates
}

// Users keep certificates. If this fails, the numbering of the skeleton has changed: that needs a new version, not new files.
func TestVersion1CertificatesStillVerify(t *testing.T) {
	all := ""
	for script, text := range released(t) {
		if status, err := checkFile(script, 0, text); status != smt.Unsat {
			t.Errorf("%v\n%s", err, script)
		}
		if _, err := checkFile(script, 0, strings.Replace(text, certificate.Word+" 1", certificate.Word+" 0", 1)); err == nil {
			t.Error("a certificate of another version is accepted")
		}
		all += script + text
	}
	for word := range strings.FieldsSeq(`farkas congruence trichotomy atom ite div mod abs to_int is_int concat bvnot bvneg bvand bvor bvxor bvnand bvnor
		bvxnor bvcomp bvadd bvsub bvmul bvudiv bvurem bvsdiv bvsrem bvsmod bvshl bvlshr bvashr bvnego extract repeat zero_extend sign_extend
		rotate_left rotate_right ` + bitComparisons + " " + bitOverflows) {
		if !strings.Contains(all, fmt.Sprintf("(%s ", word)) && !strings.Contains(all, fmt.Sprintf("(_ %s ", word)) {
			t.Errorf("no script or certificate has %s", word)
		}
	}
}
