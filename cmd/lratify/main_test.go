package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/process"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == dratTrimName { // by a link that a script has made
		main()
	}
	testscript.Main(m, map[string]func(){"lratify": main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// TestSolvers runs the scripts in each folder of testdata/solver, which is
// named for the program that they need.
func TestSolvers(t *testing.T) {
	folders, err := filepath.Glob("testdata/solver/*")
	if err != nil || len(folders) == 0 {
		t.Fatal("no scripts", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			needs.Program(t, filepath.Base(folder))
			runScripts(t, folder)
		})
	}
}

func runScripts(t *testing.T, dir string) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", filepath.Join(root, "examples"))
			env.Setenv("CASES", filepath.Join(root, "check/testdata/cases"))
			// Otherwise the race detector holds each command for a second as it exits.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if info, ok := debug.ReadBuildInfo(); ok && name == "race" {
				return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
			}
			return false, errors.New("unknown condition " + name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit, "cite": cite},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, code := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}

// edit is the script command "edit FROM TO REGEXP REPLACEMENT". It changes the first match.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text, pattern := ts.ReadFile(args[0]), regexp.MustCompile(args[2])
	match := pattern.FindStringSubmatchIndex(text)
	if match == nil {
		ts.Fatalf("%s has no %s", args[0], pattern)
	}
	edited := append(pattern.ExpandString([]byte(text[:match[0]]), args[3], text, match), text[match[1]:]...)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), edited, 0o600))
}

// cite is the script command "cite RECORD PREMISE TO", which gives a record a premise.
func cite(ts *testscript.TestScript, _ bool, args []string) {
	id := regexp.MustCompile(`"id":("\w+")`).FindStringSubmatch(ts.ReadFile(args[1]))[1]
	edit(ts, false, []string{args[0], args[2], `"premises":\[\]`, `"premises":[` + id + `]`})
}

// TestBuggyEngineGivesNoVerdict builds the command with a bug planted in fast.
func TestBuggyEngineGivesNoVerdict(t *testing.T) {
	const satisfiable = "../../check/testdata/cases/cnf/two-candidates-sat.cnf"
	for _, c := range []struct{ name, file, old, new, formula, proof string }{
		{"hints in the wrong order", "explain.go", "hints[len(hints)-1-i]", "hints[len(hints)-len(reasons)+i]",
			"../../examples/example.cnf", "../../examples/rup.drat"},
		{"RAT candidates overlooked", "images.go", "p.listTier(core, len(p.refs))", "",
			satisfiable, "../../check/testdata/cases/drat/sat-missed-candidate.drat"},
	} {
		t.Run(c.name, func(t *testing.T) {
			program := buildWith(t, filepath.Join("../../fast", c.file), c.old, c.new)
			for _, mode := range []string{"--threads=1", "--threads=2", "--strict"} {
				command := exec.Command(program, "check", mode, c.formula, c.proof)
				out, _ := command.CombinedOutput()
				if text := string(out); command.ProcessState.ExitCode() != 3 || strings.Contains(text, "s VERIFIED") ||
					!strings.Contains(text, "s UNKNOWN\n") || !strings.Contains(text, "the kernel refused") {
					t.Errorf("%s: %v\n%s", mode, command.ProcessState, out)
				}
			}
		})
	}
}

func buildWith(t *testing.T, file, old, new string) string {
	source, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(source), old) {
		t.Fatalf("cannot find %q in %s: %v", old, file, err)
	}
	dir := t.TempDir()
	program := filepath.Join(dir, "lratify")
	overlay, err := process.Overlay(dir, file, []byte(strings.Replace(string(source), old, new, 1)))
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "build", "-overlay", overlay, "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}
