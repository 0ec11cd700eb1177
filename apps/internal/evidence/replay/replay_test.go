package replay

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

// A subject of many parts is read and interpreted once, even if that fails, and by whatever path.
func TestSubjectIsTakenOnce(t *testing.T) {
	const parts = 100
	dir, data := t.TempDir(), make([]byte, 1<<20)
	if err := os.WriteFile(filepath.Join(dir, "f"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	for digest, want := range map[bundle.Digest]int{bundle.Sum(data): 1, bundle.Sum(nil): 0} {
		calls := 0
		kind := certify.Kind{Name: "k", Roles: []string{"f"}, Meaning: func([]bundle.Input, map[string]string) (certify.Meaning, error) {
			calls++
			return certify.Meaning{}, errors.New("malformed")
		}}
		var records []bundle.Record
		for path := dir; len(records) < parts; path += "/." {
			records = append(records, bundle.Record{Claim: kind.Claim(nil, bundle.Input{File: bundle.File{Path: path + "/f", Digest: digest}}).Only(path)})
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		argument, err := Replayer{Kinds: []certify.Kind{kind}}.Run(t.Context(), records)
		runtime.ReadMemStats(&after)
		if copies := int(after.TotalAlloc-before.TotalAlloc) / len(data); err != nil || Weakest(argument) != Failed || calls != want || copies > parts/5 {
			t.Errorf("%v, %v: %d interpretations, and memory for %d copies", err, Weakest(argument), calls, copies)
		}
	}
}

func TestChainPrintsInLinearSpace(t *testing.T) {
	const length = 2000
	var chain []*Node
	for i := range length {
		chain = []*Node{{Says: fmt.Sprint(i), Premises: chain}}
	}
	var out bytes.Buffer
	Print(&out, "c ", chain)
	if lines := bytes.Count(out.Bytes(), []byte("\n")); lines != length || out.Len() > 100*length {
		t.Errorf("%d lines of %d bytes", lines, out.Len())
	}
}
