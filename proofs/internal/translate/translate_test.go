package translate

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

const root = "../../.."

func TestAnalyzer(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), Analyzer, "flat", "spec", "other")
}

func TestCommittedFilesAreFresh(t *testing.T) {
	files, err := Generate(root, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"acl2/spec.lisp", "coq/Flat.v", "coq/Spec.v"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("generated %v, want %v", got, want)
	}
	for name, fresh := range files {
		if !bytes.Equal(readFile(t, filepath.Join(root, "proofs", name)), fresh) {
			t.Errorf("proofs/%s is stale: run `go run ./proofs/cmd/translate`", name)
		}
	}
}

func TestGenerateReportsBadSource(t *testing.T) {
	for _, c := range []struct {
		file, source, want string
		refused            bool
	}{
		{"spec/extra.go", "package spec\nvar extra int", "extra.go:2:1: " + outside + "package-level variable", true},
		{"flat/extra.go", "//go:build extra\n\npackage flat", "extra.go would not be translated", true},
		{"flat/extra_plan9.go", "package flat", "extra_plan9.go would not be translated", true},
		{"flat/extra.go", "package flat\nconst extra = missing", "does not compile", false},
	} {
		path, err := filepath.Abs(filepath.Join(root, c.file))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Generate(root, map[string][]byte{path: []byte(c.source)})
		if _, refused := errors.AsType[*Refusal](err); err == nil || refused != c.refused || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.source, err, c.want)
		}
	}
}

// A pointer to T converts to a pointer to either type, so their methods reach it.
func TestWritersOfEveryTypeAreListed(t *testing.T) {
	pkg, refusal := Translate(typeCheck(t, "flat", `package flat
type Debug T
type hidden T
func (d *Debug) Poke() { d.left.push(nil) }
func (d *Debug) Peek() int { return d.n }
func (d *Debug) First() int { return d.xs[0] }
func Head(xs []int) int { return xs[0] }
func (h *hidden) Poke() { h.xs[0] = 1 }`))
	if refusal != nil {
		t.Fatal(refusal)
	}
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
		for _, path := range slices.DeleteFunc(glob(t, filepath.Join(root, name, "*.go")), isTest) {
			file, err := parser.ParseFile(fset, path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		config := types.Config{Importer: standard, Sizes: types.SizesFor("gc", "386")}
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
