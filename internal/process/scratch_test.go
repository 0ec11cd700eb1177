//go:build unix

package process

import (
	"os"
	"testing"
)

func TestScratchTakesInWhatAChildLeaves(t *testing.T) {
	tmp := t.TempDir()
	t.Setenv("TMPDIR", tmp)
	ctx, remove, err := WithScratch(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if err := Run(Command(ctx, []string{"sh", "-c", `: >"$TMPDIR/left"`})); err != nil {
		t.Fatal(err)
	}
	if inside, _ := os.ReadDir(Scratch(ctx)); len(inside) != 1 || os.TempDir() != tmp {
		t.Errorf("the scratch folder has %v, and TMPDIR is %s", inside, os.TempDir())
	}
	remove()
	if left, _ := os.ReadDir(tmp); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}
