package translate

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

const root = "../.."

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

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}
