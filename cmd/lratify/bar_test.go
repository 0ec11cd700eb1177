package main

import (
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/check"
)

func TestBarWritesOverItself(t *testing.T) {
	var terminal strings.Builder
	b := newBar(&terminal, 200, 0)
	for _, p := range []check.Progress{{Phase: check.ReadingFormula, Done: 80}, {Phase: check.ReadingProof, Done: 2_500_000}} {
		b.due = time.Time{}
		b.update(p)
	}
	b.clear()
	first := check.ReadingFormula.String() + "  40% |##########               |"
	second := check.ReadingProof.String() + " 2.5 MB"
	blanks := func(n int) string { return strings.Repeat(" ", n) }
	want := "\r" + first + "\r\r" + second + blanks(len(first)-len(second)) + "\r\r" + blanks(len(second)) + "\r"
	if terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
