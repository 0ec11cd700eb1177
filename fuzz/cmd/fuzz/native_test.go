package main

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

func TestTargetsAreFoundInEveryPackage(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{
		"go.mod":      file("module m\n\ngo 1.22\n"),
		"a/a_test.go": file(`package a; import "testing"; func FuzzOne(*testing.F) {}; func FuzzTwo(*testing.F) {}`),
		"b/b.go":      file(`package b`),
		"c/c_test.go": file(`package c; import "testing"; func TestFuzz(*testing.T) {}; func FuzzOne(*testing.F) {}`),
	}); err != nil {
		t.Fatal(err)
	}
	want := []target{{"m/a", "FuzzOne"}, {"m/a", "FuzzTwo"}, {"m/c", "FuzzOne"}}
	if got, err := findTargets(t.Context()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, error %v; want %v", got, err, want)
	}
	t.Chdir("b")
	if got, err := findTargets(t.Context()); err == nil {
		t.Errorf("with no target: got %v and no error", got)
	}
}
