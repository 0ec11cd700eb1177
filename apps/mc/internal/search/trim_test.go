package search

import (
	"bytes"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/internal/family"
)

// Each ring has fifteen true lemmas, of which the proof needs three.
func TestProofsOfManyRingsAreSmall(t *testing.T) {
	const rings = 50
	var file bytes.Buffer
	if err := family.WriteRings(&file, rings); err != nil {
		t.Fatal(err)
	}
	model, err := safety.ReadModel("m", bytes.NewReader(file.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []engine.Name{engine.Induction, engine.Reachability} {
		found, _, err := Run(t.Context(), model, Options{Engine: name, Depth: 10})
		if err != nil || found.Induction == nil || len(found.Induction.Lemmas) > 5*rings {
			t.Fatalf("%s: %q, %v", name, found.How, err)
		}
		c, err := safety.Inductive.Establish(t.Context(), solve.Builtin, found.Induction.Parameters(), certify.Nowhere(file.Bytes()))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		c.Close()
	}
}
