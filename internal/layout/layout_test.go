// Package layout tests the rules of structure that the trust argument rests on.
package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/lratify/lratify/"

// allowed lists what each part may import from this module, beside its own
// subfolders. The longest key that is a prefix of the package applies.
var allowed = map[string][]string{
	"spec":             {},
	"flat":             {},
	"format":           {"flat", "internal/codec/wire", "internal/table"},
	"fast":             {"format", "internal"},
	"check":            {"spec", "flat", "fast", "format", "internal"},
	"internal":         {"flat", "format"},
	"internal/output":  {"internal"},
	"internal/trusted": {"spec", "flat", "format"},
	"internal/sample":  {"spec", "flat", "format", "internal"},
	"internal/audit":   {"spec", "check", "format", "internal"},
	"apps":             {"spec", "flat", "fast", "format", "check", "refine", "proofs", "internal"},
	"bench":            {"apps/solve", "apps/cdcl", "check", "format", "internal"},
	"proofs":           {"flat", "check", "format", "internal"},
	"refine":           {"spec", "flat", "fast", "format", "internal"},
	"fuzz":             {"spec", "flat", "fast", "format", "check", "internal"},
	"cmd":              {"check", "flat", "format", "internal", "proofs", "apps"},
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
