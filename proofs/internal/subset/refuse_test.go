package subset

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// common is the rest of the package that each refused program is part of.
var common = map[string]string{
	"spec": `package spec
type Step struct { Delete bool; Clause []int32 }`,
	"flat": `package flat
type Lit int32
type part struct { items []int }
type cell struct { a, b int }
type T struct { n int; xs, ys []int; rows [][]int; left, right part; parts []part; cells []cell }
func (c *cell) grow() int { c.a++; return c.a }
func (l Lit) not() Lit { return l ^ 1 }
func (p *part) push(xs []int) { p.items = append(p.items, xs...) }
func (t *T) bump() int { t.n++; return t.n }
func (t *T) pair() (int, int) { return t.n, t.n }
func (t *T) wipe(view []int) { t.xs = t.xs[:0]; t.rows = nil }`,
}

// A program is a file outside the subset, without its package clause. The comment
// "// refused: REASON" marks the line at fault.
type program struct {
	name, pkg, source string
	line              int
	reason            string
}

func refusedPrograms(t *testing.T) (programs []program) {
	t.Helper()
	for _, path := range glob(t, "testdata/refused/*/*.txtar") {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pkg := filepath.Base(filepath.Dir(path))
		for _, file := range archive.Files {
			source := "package " + pkg + "\n" + string(file.Data)
			before, rest, _ := strings.Cut(source, "// refused: ")
			reason, _, _ := strings.Cut(rest, "\n")
			programs = append(programs, program{pkg + "/" + file.Name, pkg, source, strings.Count(before, "\n") + 1, reason})
		}
	}
	return programs
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

// standard is shared, as finding a package is what takes the time.
var standard = importer.Default()

// typeCheck returns a package whose last file is program.go.
func typeCheck(t *testing.T, pkg, source string) *packages.Package {
	t.Helper()
	loaded := &packages.Package{Fset: token.NewFileSet(), TypesInfo: &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes:     map[ast.Node]*types.Scope{},
	}}
	for _, file := range []struct{ name, text string }{{"common.go", common[pkg]}, {"program.go", source}} {
		parsed, err := parser.ParseFile(loaded.Fset, file.name, file.text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		loaded.Syntax = append(loaded.Syntax, parsed)
	}
	var err error
	config := types.Config{Importer: standard}
	if loaded.Types, err = config.Check(pkg, loaded.Fset, loaded.Syntax, loaded.TypesInfo); err != nil {
		t.Fatal(err)
	}
	return loaded
}

const outside = "outside the proved subset: "

func TestRefused(t *testing.T) {
	for _, p := range refusedPrograms(t) {
		t.Run(p.name, func(t *testing.T) {
			loaded := typeCheck(t, p.pkg, p.source)
			refusal := Check(loaded)
			if refusal == nil {
				t.Fatalf("accepted:\n%s", p.source)
			}
			at := loaded.Fset.PositionFor(refusal.Pos, false)
			if at.Filename != "program.go" || at.Line != p.line || refusal.Reason != outside+p.reason {
				t.Errorf("got %v, want line %d: %s", refusal, p.line, p.reason)
			}
		})
	}
}

// The agreement tests of package translate say something only of programs in the subset.
func TestCornersAreAccepted(t *testing.T) {
	for _, dir := range []string{"corners/spec", "corners/flat", "writers"} {
		source, err := translate.Load("../translate/testdata/"+dir, nil)
		if err != nil {
			t.Fatal(err)
		}
		if refusal := Check(source); refusal != nil {
			t.Error(refusal)
		}
	}
}

const untranslated = "%s would not be translated"

// Another build would compile such a file, and no theorem would cover it.
func TestFilesLeftOutAreRefused(t *testing.T) {
	for name, loaded := range map[string]packages.Package{
		"kernel_arm64.go": {IgnoredFiles: []string{"slow_test.go", "kernel_arm64.go"}},
		"kernel_amd64.s":  {OtherFiles: []string{"kernel_amd64.s"}},
	} {
		checked := typeCheck(t, "flat", "package flat")
		checked.IgnoredFiles, checked.OtherFiles = loaded.IgnoredFiles, loaded.OtherFiles
		want := "common.go:1:1: " + outside + strings.Replace(untranslated, "%s", name, 1)
		if refusal := Check(checked); refusal == nil || refusal.Error() != want {
			t.Errorf("got %v, want %s", refusal, want)
		}
	}
}

// Each rule is found by its reason, in this package's own source.
func TestEveryRuleHasAProgram(t *testing.T) {
	programs, verb := refusedPrograms(t), regexp.MustCompile(`%[sv]`)
	rules := 0
	for _, path := range glob(t, "*.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			reason, ok := reasonOf(node)
			if !ok || reason == untranslated {
				continue
			}
			rules++
			pattern := regexp.MustCompile("^" + verb.ReplaceAllString(regexp.QuoteMeta(reason), ".+") + "$")
			if !slices.ContainsFunc(programs, func(p program) bool { return pattern.MatchString(p.reason) }) {
				t.Errorf("%s: no program is refused with %q", path, reason)
			}
		}
	}
	if rules == 0 {
		t.Error("found no rule")
	}
}

// reasonOf returns the format string, if the node is a call of require or refusal.
func reasonOf(node ast.Node) (string, bool) {
	c, ok := node.(*ast.CallExpr)
	if !ok {
		return "", false
	}
	method, ok := c.Fun.(*ast.SelectorExpr)
	if !ok {
		return "", false
	}
	position, ok := map[string]int{"require": 2, "refusal": 1}[method.Sel.Name]
	if !ok {
		return "", false
	}
	reason, err := strconv.Unquote(types.ExprString(c.Args[position]))
	return reason, err == nil
}
