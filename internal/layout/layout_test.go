// Package layout tests the import rules that the trust argument rests on.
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
	"spec":      {},
	"flat":      {},
	"flat/scan": {"format"},
	"fast":      {"format", "internal"},
	"format":    {"flat"},
	"check":     {"spec", "flat", "fast", "format", "internal"},
	"internal":  {"format"},
	"apps":      {"spec", "flat", "fast", "format", "check", "refine", "proofs", "internal"},
	"bench":     {"apps/cdcl", "check", "format", "internal"},
	"proofs":    {"check", "format", "internal"},
	"refine":    {"spec", "flat", "fast", "format"},
	"fuzz":      {"spec", "flat", "fast", "format", "check", "internal"},
	"cmd":       {"check", "flat", "format", "internal", "proofs", "fuzz", "apps"},
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func TestImports(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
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
