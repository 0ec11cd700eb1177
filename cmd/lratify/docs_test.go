package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/process"
)

var (
	fence     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	ourName   = regexp.MustCompile(`(?m)(^|\| |go run \S*/)lratify \w`)
	resources = regexp.MustCompile(`(?m)^(c used|c solver) .*$`) // these differ from run to run
)

// TestDocs runs the commands of every console block, in a copy of the examples,
// and compares what they print with what the page shows. A line "..." stands for any lines.
func TestDocs(t *testing.T) {
	needs.Program(t, "sh")
	pages, _ := filepath.Glob("../../docs/*.md")
	ran := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		dir := t.TempDir()
		if err == nil {
			err = os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples"))
		}
		if err != nil {
			t.Fatal(err)
		}
		everyCommand := strings.HasSuffix(page, "README.md") || strings.HasSuffix(page, "tutorial.md")
		for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
			if block[1] != "console" {
				if everyCommand && ourName.MatchString(block[2]) {
					t.Errorf("%s has a command outside a console block:\n%s", page, block[2])
				}
				continue
			}
			for _, session := range strings.Split("\n"+block[2], "\n$ ")[1:] {
				command, shown, _ := strings.Cut(session, "\n")
				ran++
				t.Run(filepath.Base(page), func(t *testing.T) { compare(t, dir, command, shown) })
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found", ran)
	}
}

func compare(t *testing.T, dir, line, shown string) {
	if strings.HasPrefix(line, "cadical ") {
		needs.Program(t, "cadical")
	}
	if arguments, isLab := strings.CutPrefix(line, "go run ./labs "); isLab || line == "go build -o bin/labs ./labs" {
		if _, err := process.Go(t.Context(), "../..", nil, "build", "-o", filepath.Join(dir, "bin", "labs"), "./labs"); err != nil {
			t.Fatal(err)
		}
		if !isLab {
			return
		}
		line = "bin/labs " + arguments
	}
	command := exec.Command("sh", "-c", strings.Replace(line, "go run ./cmd/lratify", "lratify", 1))
	command.Dir = dir
	printed, _ := command.CombinedOutput()
	tidy := func(text string) string { return strings.TrimSpace(resources.ReplaceAllString(text, "$1")) + "\n" }
	pattern := strings.ReplaceAll(regexp.QuoteMeta(tidy(shown)), `\.\.\.`+"\n", `(?s:.*)`)
	if !regexp.MustCompile("^" + pattern + "$").MatchString(tidy(string(printed))) {
		t.Errorf("$ %s\n%s\nbut the page shows:\n%s", line, printed, shown)
	}
}
