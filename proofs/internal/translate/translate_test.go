package translate

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

func load(t *testing.T, dir string) *Package {
	t.Helper()
	source, err := Load(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Translate(source)
}

// This test is built without packages subset and pretty, so neither has a say in what
// the provers read.
func TestCommittedFilesHaveTheTranslatedWords(t *testing.T) {
	spec, flat := load(t, root+"/spec"), load(t, root+"/flat")
	for name, file := range map[string]File{"coq/Spec.v": spec.Coq(), "coq/Flat.v": flat.Coq(), "acl2/spec.lisp": spec.ACL2()} {
		if !file.Matcher()(string(readFile(t, filepath.Join(root, "proofs", name)))) {
			t.Errorf("proofs/%s is not the translation of the Go", name)
		}
	}
}

func TestMatcher(t *testing.T) {
	coq := File{[]Section{{"f", []string{"Definition f := g (ab + 48 (* '0' *)) Go.len."}}}, coqComment}.Matcher()
	lisp := File{[]Section{{"f", []string{"(defun f (ab) (g ab))"}}}, lispComment}.Matcher()
	for _, c := range []struct {
		name, text string
		matches    func(string) bool
		want       bool
	}{
		{"lines and comments", "(* a *)\n\n(** b\n  c *)\nDefinition f :=\n  g (ab +\n 48) Go.len.\n", coq, true},
		{"lost parentheses", "Definition f := g ab + 48 Go.len.", coq, false},
		{"another command", "Definition f := g (ab + 48) Go.len. Axiom no : False.", coq, false},
		{"comment that ends early", "(* a *) Axiom no : False. (* b *) Definition f := g (ab + 48) Go.len.", coq, false},
		{"comment that opens another", "(* (* *) Definition f := g (ab + 48) Go.len. (* *) *)\n", coq, false},
		{"comment that opens a string", `(* " *) Definition f := g (ab + 48) Go.len. (* " *)` + "\n", coq, false},
		{"comment inside a name", "Definition f := g (a (* x *)b + 48) Go.len.", coq, false},
		{"comment inside a qualified name", "Definition f := g (ab + 48) Go (* x *).len.", coq, false},
		{"space that Coq takes for a letter", "Definition f := g\u00a0(ab + 48) Go.len.", coq, false},
		{"Lisp lines and comments", "; a\n;\n(defun f (ab)\n; b\n  (g ab))\n", lisp, true},
		{"Lisp comment that runs on", "; a\nb\n(defun f (ab) (g ab))", lisp, false},
		{"Lisp comment with a carriage return", "; a\rb\n(defun f (ab) (g ab))", lisp, false},
		{"Lisp code in a comment", "; (defun f (ab) (g ab))", lisp, false},
		{"Lisp name split", "(defun f (a b) (g ab))", lisp, false},
	} {
		if got := c.matches(c.text); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

// A pointer to T converts to a pointer to either type, so their methods reach it.
func TestWritersOfEveryTypeAreListed(t *testing.T) {
	pkg := load(t, "testdata/writers")
	if !slices.Equal(pkg.structs, []string{"Debug", "T"}) || !slices.Equal(pkg.writers, []string{"Debug_Poke", "hidden_Poke"}) {
		t.Errorf("structs %v, writers %v", pkg.structs, pkg.writers)
	}
	if !slices.Equal(pkg.readers, []string{"Debug_First", "Head"}) {
		t.Errorf("readers that can fail: %v", pkg.readers)
	}
}

// The provers take int to have 64 bits.
func TestProvedPackagesNeedA64BitInt(t *testing.T) {
	for _, name := range []string{"spec", "flat"} {
		fset := token.NewFileSet()
		var files []*ast.File
		paths, _ := filepath.Glob(filepath.Join(root, name, "*.go")) // with no files, the test fails below
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(fset, path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		config := types.Config{Importer: importer.Default(), Sizes: types.SizesFor("gc", "386")}
		if _, err := config.Check(name, fset, files, nil); err == nil || !strings.Contains(err.Error(), "overflows") {
			t.Errorf("%s on 386: got %v, want an overflow", name, err)
		}
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}
