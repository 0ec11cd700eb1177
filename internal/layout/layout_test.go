// Package layout tests the rules of structure that the trust argument rests on.
package layout

import (
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/lratify/lratify/"

// allowed lists what each part may import from this module, beside its own
// subfolders. The longest key that is a prefix of the package applies.
var allowed = map[string][]string{
	"spec":              {},
	"flat":              {},
	"format":            {"flat", "internal/codec/wire", "internal/table"},
	"fast":              {"format", "internal"},
	"check":             {"spec", "flat", "fast", "format", "internal"},
	"internal":          {"flat", "format"},
	"internal/trusted":  {"spec", "flat", "format", "internal/table"},
	"internal/sample":   {"spec", "flat", "format", "internal"},
	"internal/audit":    {"spec", "check", "format", "internal"},
	"internal/drattrim": {"check", "internal"},
	"apps":              {"spec", "flat", "fast", "format", "check", "refine", "proofs", "internal"},
	"bench":             {"apps/solve", "check", "fast", "format", "internal"},
	"labs":              {"spec", "check", "format", "internal", "apps/explain"},
	"proofs":            {"flat", "check", "format", "internal"},
	"refine":            {"spec", "flat", "fast", "format", "internal"},
	"fuzz":              {"spec", "flat", "fast", "format", "check", "internal"},
	"cmd":               {"check", "flat", "format", "internal", "proofs", "apps"},

	"proofs/internal/translate": {},
	"proofs/internal/subset":    {"proofs/internal/translate"},
	"proofs/internal/pretty":    {"proofs/internal/translate"},
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// goList returns the words of each line that go list prints.
func goList(t *testing.T, args ...string) (lines [][]string) {
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func TestImports(t *testing.T) {
	for _, words := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		pkg, part := strings.TrimPrefix(words[0], module), ""
		for folder := range allowed {
			if within(pkg, folder) && len(folder) > len(part) {
				part = folder
			}
		}
		if part == "" {
			t.Errorf("%s has no import rule", pkg)
		}
		for _, imported := range words[1:] {
			path, ours := strings.CutPrefix(imported, module)
			permitted := func(folder string) bool { return within(path, folder) }
			switch {
			case path == "unsafe" || path == "C",
				(pkg == "spec" || pkg == "flat") && path != "math" && path != "slices",
				ours && !permitted(part) && !slices.ContainsFunc(allowed[part], permitted):
				t.Errorf("%s imports %s", pkg, path)
			}
		}
	}
}

func TestCheckNeedsNoNetworkAndRunsNoProgram(t *testing.T) {
	for _, words := range goList(t, "-deps", module+"check") {
		if within(words[0], "net") || words[0] == "os/exec" || words[0] == "crypto/tls" {
			t.Errorf("check depends on %s", words[0])
		}
	}
}

// Whatever can be imported from outside has to keep working in later releases.
func TestPublicSurface(t *testing.T) {
	public := []string{"apps/cubes", "apps/evidence", "apps/explain", "apps/interpolate", "apps/mc", "apps/solve", "apps/thm",
		"check", "check/trim", "fast", "flat", "format", "format/dimacs", "proofs", "refine", "spec"}
	if len(public) > 16 {
		t.Errorf("%d packages are public, and at most 16 may be", len(public))
	}
	for _, words := range goList(t, "-f", `{{.ImportPath}} {{.Name}} {{len .GoFiles}}`, module+"...") {
		pkg := strings.TrimPrefix(words[0], module)
		importable := words[1] != "main" && words[2] != "0" && !slices.Contains(strings.Split(pkg, "/"), "internal")
		if importable && !slices.Contains(public, pkg) {
			t.Errorf("%s can be imported from outside", pkg)
		}
	}
}

// The files that say what a claim means must not use a search engine, or a bug in the
// search could hide in the check of its own answer. docs/trust.md lists these files.
func TestTrustedEncodersDoNotImportTheSearch(t *testing.T) {
	search := []string{"apps/internal/cdcl", "apps/mc/internal/search", "apps/mc/internal/search/systems", "apps/mc/internal/search/unroll", "apps/mc/internal/engine",
		"apps/internal/smt/search", "apps/internal/smt/search/interpolant", "apps/interpolate/internal/ground/search", "apps/mc", "apps/interpolate"}
	untrusted := []string{"thm/model.go", "thm/pruner.go", "thm/solver.go", "interpolate/ground.go"}
	for _, pattern := range []string{"internal/circuit/*/*.go", "internal/evidence/*/*.go", "mc/internal/safety/*.go", "mc/internal/horn/*.go",
		"thm/*.go", "thm/internal/lisp/*.go", "interpolate/*.go", "interpolate/internal/ground/*.go", "cubes/*.go"} {
		paths, _ := filepath.Glob("../../apps/" + pattern)
		if len(paths) == 0 {
			t.Errorf("no file matches apps/%s", pattern)
		}
		for _, path := range paths {
			name := strings.TrimPrefix(filepath.ToSlash(path), "../../apps/")
			if strings.HasSuffix(name, "_test.go") || slices.Contains(untrusted, name) {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, imported := range file.Imports {
				if slices.Contains(search, strings.TrimPrefix(strings.Trim(imported.Path.Value, `"`), module)) {
					t.Errorf("apps/%s imports %s", name, imported.Path.Value)
				}
			}
		}
	}
}

// The simplifier's proofs are checked against what the claim says, so the claim must be made without it.
func TestClaimsDoNotUseTheSimplifier(t *testing.T) {
	const apps, simplifier = module + "apps/", module + "apps/internal/circuit/simplify"
	for _, words := range goList(t, "-deps", apps+"internal/circuit/aiger", apps+"internal/evidence/certify", apps+"interpolate/internal/slicing") {
		if words[0] == simplifier {
			t.Error("a package that the claim of an interpolant uses depends on the simplifier")
		}
	}
	for _, name := range []string{"claim.go", "split.go", "gcnf.go"} {
		if imports := goList(t, "-e", "-f", `{{join .Imports " "}}`, "../../apps/interpolate/"+name)[0]; len(imports) == 0 || slices.Contains(imports, simplifier) {
			t.Errorf("apps/interpolate/%s imports %v", name, imports)
		}
	}
}

// The same for SMT, where it holds of whole packages and of all that they depend on.
func TestTrustedSMTPackagesDoNotDependOnTheSearch(t *testing.T) {
	const smt = module + "apps/internal/smt/"
	for _, words := range goList(t, "-deps", smt+"sexpr", smt+"term", smt+"smtlib", smt+"certificate") {
		if within(words[0], smt+"search") || within(words[0], module+"apps/internal/cdcl") {
			t.Errorf("a trusted package of SMT depends on %s", words[0])
		}
	}
}

// The trusted package of TPTP asks the SMT solver for checked answers, and depends on no other search.
func TestTrustedTPTPPackageDoesNotDependOnItsSearch(t *testing.T) {
	const internal = module + "apps/interpolate/internal/"
	for _, words := range goList(t, "-deps", internal+"tptp") {
		if within(words[0], internal+"tptp/search") || within(words[0], internal+"slicing") {
			t.Errorf("the trusted package of TPTP depends on %s", words[0])
		}
	}
	for _, imported := range goList(t, "-f", `{{join .Imports " "}}`, internal+"tptp")[0] {
		if within(imported, module+"apps/internal/smt/search") || within(imported, module+"apps/internal/cdcl") {
			t.Errorf("the trusted package of TPTP imports %s", imported)
		}
	}
}

func TestTheCoreKnowsNothingOfSMT(t *testing.T) {
	args := []string{"-deps"}
	for _, folder := range []string{"spec", "flat", "fast", "format", "check", "refine", "internal", "apps/internal/cdcl", "apps/internal/circuit"} {
		args = append(args, module+folder+"/...")
	}
	for _, words := range goList(t, args...) {
		if within(words[0], module+"apps/internal/smt") {
			t.Errorf("the core depends on %s", words[0])
		}
	}
}
