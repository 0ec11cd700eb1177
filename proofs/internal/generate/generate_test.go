package generate

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/pretty"
	"github.com/lratify/lratify/proofs/internal/subset"
	"github.com/lratify/lratify/proofs/internal/translate"
)

const root = "../../.."

func TestCommittedFilesAreFresh(t *testing.T) {
	files, err := Files(root, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"acl2/spec.lisp", "coq/Flat.v", "coq/Spec.v"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("generated %v, want %v", got, want)
	}
	for name, fresh := range files {
		if committed, err := os.ReadFile(filepath.Join(root, "proofs", name)); err != nil || !bytes.Equal(committed, fresh) {
			t.Errorf("proofs/%s is stale: run `go run ./proofs/cmd/translate`", name)
		}
	}
}

func TestBadSourceIsReported(t *testing.T) {
	for _, c := range []struct {
		file, source, want string
		refused            bool
	}{
		{"spec/extra.go", "package spec\nvar extra int", "extra.go:2:1: outside the proved subset: package-level variable", true},
		{"flat/extra.go", "//go:build extra\n\npackage flat", "extra.go would not be translated", true},
		{"flat/extra_plan9.go", "package flat", "extra_plan9.go would not be translated", true},
		{"flat/extra.go", "package flat\nconst extra = missing", "does not compile", false},
	} {
		path, err := filepath.Abs(filepath.Join(root, c.file))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Files(root, map[string][]byte{path: []byte(c.source)})
		if _, refused := errors.AsType[*subset.Refusal](err); err == nil || refused != c.refused || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func TestLayoutIsChecked(t *testing.T) {
	spec, err := translate.Load("../translate/testdata/corners/spec", nil)
	if err != nil {
		t.Fatal(err)
	}
	flat, err := translate.Load("../translate/testdata/corners/flat", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range []output{
		{"Spec.v", spec, translate.Translate(spec).Coq(), pretty.Coq},
		{"Flat.v", flat, translate.Translate(flat).Coq(), pretty.Coq},
		{"spec.lisp", spec, translate.Translate(spec).ACL2(), pretty.ACL2},
	} {
		if _, err := layOut([]output{o}); err != nil {
			t.Error(err)
		}
		o.pretty = func(file translate.File, _ *packages.Package) string {
			file.Sections[len(file.Sections)-1].Commands = nil
			return file.String()
		}
		if _, err := layOut([]output{o}); err == nil {
			t.Errorf("%s: a layout that drops a definition was accepted", o.path)
		}
	}
}
