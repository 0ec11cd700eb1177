package main

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/fuzz/internal/mutants"
)

func TestEverySurvivorStillExists(t *testing.T) {
	table, err := mutants.ParseTable(survivors)
	if err != nil {
		t.Fatal(err)
	}
	all, err := mutants.Find("../../..", targets...)
	if err != nil {
		t.Fatal(err)
	}
	for name := range table {
		if !slices.ContainsFunc(all, func(m mutants.Mutant) bool { return m.Name == name }) {
			t.Errorf("survivors.txt explains a mutant that no longer exists: %s", name)
		}
	}
}
