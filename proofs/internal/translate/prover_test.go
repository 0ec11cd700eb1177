//go:build provers

package translate

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/internal/needs"
)

// A claim says that a term evaluates to a value. Both are in a prover's syntax,
// and on one line.
type claim struct{ term, value string }

// A prover evaluates generated definitions.
type prover struct {
	name  string
	value func(reflect.Value) string
	call  func(function string, args []string) string

	// firstFalse returns the index of the first claim that fails, or -1, and
	// what the prover printed.
	firstFalse func(*testing.T, *Package, []claim) (int, string)
}

var (
	coq = prover{"Coq", coqValue, func(function string, args []string) string {
		return function + " " + strings.Join(args, " ")
	}, coqFirstFalse}

	acl2 = prover{"ACL2", lispValue, func(function string, args []string) string {
		return "(spec." + function + " " + strings.Join(args, " ") + ")"
	}, acl2FirstFalse}
)

// check fails the test unless all the claims hold. It adds a false one at the
// end, so that a prover that checks nothing cannot pass.
func (p prover) check(t *testing.T, pkg *Package, claims []claim) {
	t.Helper()
	wrong := claim{p.value(reflect.ValueOf(1)), p.value(reflect.ValueOf(2))}
	switch failed, output := p.firstFalse(t, pkg, append(claims[:len(claims):len(claims)], wrong)); {
	case failed == len(claims):
		t.Logf("%s agrees on %d claims", p.name, len(claims))
	case failed < 0:
		t.Errorf("%s did not reject the false claim:\n%s", p.name, output)
	default:
		t.Errorf("%s disagrees on\n%s\nwhere Go gives\n%s\n%s", p.name, claims[failed].term, claims[failed].value, output)
	}
}

func coqFirstFalse(t *testing.T, pkg *Package, claims []claim) (int, string) {
	t.Helper()
	coqc := needs.Program(t, "coqc")
	var text strings.Builder
	text.WriteString("From Lratify Require Import Go Model.\n")
	for i, c := range claims {
		fmt.Fprintf(&text, "Goal (%s) = (%s). vm_compute. reflexivity || fail \"claim %d is false\". Abort.\n", c.term, c.value, i)
	}
	// The cap is for an index that is too large to build in unary.
	return runProver(t, coqc, `ulimit -v 4000000 && "$0" -Q . Lratify Go.v && "$0" -Q . Lratify Model.v && exec "$0" -Q . Lratify Claims.v`,
		map[string][]byte{"Go.v": readFile(t, "../../coq/Go.v"), "Model.v": []byte(pkg.Coq().String()), "Claims.v": []byte(text.String())})
}

func acl2FirstFalse(t *testing.T, pkg *Package, claims []claim) (int, string) {
	t.Helper()
	program := needs.Program(t, "acl2")
	text := []byte(pkg.ACL2().String())
	for i, c := range claims {
		text = fmt.Appendf(text, "(if (equal %s %s) (value :invisible) (er soft 'top \"~%%claim %d is false\"))\n", c.term, c.value, i)
	}
	// ld stops at the first error. Without the good-bye ACL2 would print for ever.
	return runProver(t, program, `exec "$0" <input.lisp`, map[string][]byte{
		"go.lisp":     readFile(t, "../../acl2/go.lisp"),
		"claims.lisp": text,
		"input.lisp":  []byte("(ld \"claims.lisp\" :ld-prompt nil :ld-error-action :return)\n(good-bye)\n"),
	})
}

var falseClaim = regexp.MustCompile(`claim (\d+) is false`)

// runProver runs a script, with the program as $0, in a new folder that holds
// the files. It goes by the output, as ACL2's exit status says nothing.
func runProver(t *testing.T, program, script string, files map[string][]byte) (int, string) {
	t.Helper()
	dir := t.TempDir()
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join(dir, name), contents, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", "exec >output 2>&1; ulimit -f 100000; "+script, program)
	cmd.Dir = dir
	err := cmd.Run()
	output := string(readFile(t, filepath.Join(dir, "output")))
	output = fmt.Sprintf("%s\n(exit: %v)", output[max(0, len(output)-2000):], err)
	if match := falseClaim.FindStringSubmatch(output); match != nil {
		failed, _ := strconv.Atoi(match[1]) // only digits
		return failed, output
	}
	return -1, output
}

// coqValue writes a Go value, private fields included, as a Coq term.
func coqValue(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Slice:
		return coqList(each(items(v), coqValue))
	case v.Kind() == reflect.Pointer:
		return coqValue(v.Elem())
	case v.Kind() == reflect.Struct:
		var fields []string
		for field, value := range v.Fields() {
			fields = append(fields, fmt.Sprintf("%s_%s := %s", v.Type().Name(), field.Name, coqValue(value)))
		}
		return "{| " + strings.Join(fields, "; ") + " |}"
	case v.CanInt() && v.Int() < 0:
		return "(" + digits(v) + ")"
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return digits(v)
}

// coqList writes a list. Coq is slow to read, so a long run of one item at the end,
// such as a kernel's idle workers, is written only once.
func coqList(terms []string) string {
	start := len(terms)
	for start > 0 && terms[start-1] == terms[len(terms)-1] {
		start--
	}
	if run := len(terms) - start; run > 8 {
		return fmt.Sprintf("(%s ++ List.repeat (%s) %d)", coqList(terms[:start]), terms[start], run)
	}
	return "[" + strings.Join(terms, "; ") + "]"
}

// lispValue writes a Go value as an ACL2 term.
func lispValue(v reflect.Value) string { return "'" + lispData(v) }

func lispData(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Slice:
		return "(" + strings.Join(each(items(v), lispData), " ") + ")"
	case reflect.Struct:
		var fields []string
		for _, value := range v.Fields() {
			fields = append(fields, lispData(value))
		}
		return "(" + strings.Join(fields, " ") + ")"
	case reflect.Bool:
		return map[bool]string{true: "t", false: "nil"}[v.Bool()]
	}
	return digits(v)
}

func digits(v reflect.Value) string {
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10)
	}
	return strconv.FormatUint(v.Uint(), 10)
}

func items(slice reflect.Value) (all []reflect.Value) {
	for _, item := range slice.Seq2() {
		all = append(all, item)
	}
	return all
}

// A tally counts what random runs reach. Agreement on runs that all fail at once
// would show little.
type tally map[string]int

func (counts tally) note(what string, happened bool) {
	if happened {
		counts[what]++
	}
}

func (counts tally) want(t *testing.T, least tally) {
	t.Helper()
	t.Log(counts)
	for what, n := range least {
		if counts[what] < n {
			t.Errorf("%s: %d times, want at least %d", what, counts[what], n)
		}
	}
}
