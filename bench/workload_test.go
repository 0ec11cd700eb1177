package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFolderWithQueries(t *testing.T) {
	folder, w := t.TempDir(), workload{dir: t.TempDir()}
	for _, name := range []string{"a.icnf", "a.idrup", "a.lidrup", "b.icnf", "c.idrup"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.addFolder(t.Context(), folder); err != nil || len(w.jobs) != 2 {
		t.Fatalf("%v, %v", w.jobs, err)
	}
	for i, want := range []string{"a.idrup", "a.lidrup"} {
		interactions, _ := os.ReadFile(w.jobs[i].formula)
		proof, _ := os.ReadFile(w.jobs[i].proof)
		if string(interactions) != "a.icnf" || string(proof) != want || w.jobs[i].kind != (kind{Queries: true, LRAT: i == 1}) {
			t.Errorf("%+v has %q and %q", w.jobs[i], interactions, proof)
		}
	}
}
