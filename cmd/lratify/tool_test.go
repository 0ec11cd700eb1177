package main

import (
	"strings"
	"testing"
)

func TestNameCannotPassForAVerdict(t *testing.T) {
	var command tool
	command.comment("%s:1: it fails", "m\ns TRUE\nx")
	if text := command.lines.String(); !strings.HasPrefix(text, "c ") || strings.Count(text, "\n") != 1 {
		t.Errorf("the comment is %q", text)
	}
}
