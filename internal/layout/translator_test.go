package layout

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// translatorParts divides the translator by what a bug in it can do, as docs/trust.md does.
var translatorParts = map[string]struct {
	paths []string // files or packages, below proofs; a file's own entry comes before its package's
	uses  []string // the other parts whose names it may mention
	lines int      // at most, in whole files without tests
}{
	"meaning": {[]string{"internal/translate"}, nil, 950},
	"Coq":     {[]string{"internal/translate/coq.go"}, []string{"meaning", "memory"}, 220},
	"memory":  {[]string{"internal/translate/coq_length.go"}, []string{"meaning"}, 40},
	"ACL2":    {[]string{"internal/translate/acl2.go"}, []string{"meaning"}, 110},
	"driver":  {[]string{"internal/generate", "cmd/translate"}, []string{"meaning", "Coq", "ACL2", "refusal", "untrusted"}, 100},
	"refusal": {[]string{"internal/subset"}, []string{"meaning", "Coq", "ACL2"}, 900},

	"untrusted": {[]string{"internal/pretty", "cmd/subset"}, []string{"meaning", "Coq", "refusal"}, 300},
}

// One who relies on a part need read only that part and those that it uses.
func TestTranslatorPartsStayApart(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, module+"proofs/internal/...", module+"proofs/cmd/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal(err)
	}
	partAt := map[string]string{}
	for name, part := range translatorParts {
		for _, path := range part.paths {
			partAt[path] = name
		}
	}
	partOf, lines := map[string]string{}, map[string]int{} // by file name, and by part
	for _, p := range loaded {
		folder := strings.TrimPrefix(p.PkgPath, module+"proofs/")
		for _, syntax := range p.Syntax {
			file := p.Fset.File(syntax.Pos())
			part, ok := partAt[folder+"/"+filepath.Base(file.Name())]
			if !ok {
				part = partAt[folder]
			}
			if part == "" {
				t.Errorf("%s is in no part", file.Name())
			}
			partOf[file.Name()] = part
			lines[part] += file.LineCount()
		}
	}
	for _, p := range loaded {
		for name, object := range p.TypesInfo.Uses {
			at := p.Fset.Position(name.Pos())
			user, used := partOf[at.Filename], partOf[p.Fset.Position(object.Pos()).Filename]
			if used != "" && used != user && !slices.Contains(translatorParts[user].uses, used) {
				t.Errorf("%v: the part %q uses %s, of the part %q", at, user, name, used)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(translatorParts)) {
		t.Logf("%s: %d lines", name, lines[name])
		if most := translatorParts[name].lines; lines[name] == 0 || lines[name] > most {
			t.Errorf("the part %q has %d lines, want 1 to %d", name, lines[name], most)
		}
	}
}
