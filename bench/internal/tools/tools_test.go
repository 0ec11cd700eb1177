package tools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/bench/internal/tools"
)

const mine = "[[checker]]\nname = 'mine'\n"

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		mine + "takes = ['drat']":                               "mine has nothing to run",
		mine + "run = 'x'":                                      "mine takes nothing",
		mine + "run = 'x'\ntakes = ['DRAT']":                    `takes "DRAT", which is none of`,
		mine + "run = 'x'\ntakes = ['drat']\naccept = 'y'":      "no key checker.accept",
		mine + "run = 'x {cnf} < {proof}'":                      "no shell is run",
		mine + `run = 'x "y'`:                                   "line 3",
		mine + "run = 'x'\ntakes = ['drat']\naccepts = '('":     "line 5",
		"[[solver]]\nname = 'mine'\nrun = 'x'\nwrites = 'pbp'":  `writes "pbp"`,
		strings.Repeat(mine+"run = 'x'\ntakes = ['drat']\n", 2): "two checkers have the name mine",
		"[[solver]]\nrun = 'x'":                                 "solver 1 has no name",
	} {
		set := tools.BuiltIn()
		if err := set.Add(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v; want %q", text, err, want)
		}
	}
}

func TestSameNameReplacesOnlyItsTasks(t *testing.T) {
	set := tools.BuiltIn()
	if err := set.Add("[[checker]]\nname = 'lrat-trim -S'\ntakes = ['lrat']\nrun = 'other'"); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, tool := range set.Checkers {
		if tool.Name == "lrat-trim -S" {
			got = append(got, fmt.Sprint(tool.Run[0][0], tool.Takes))
		}
	}
	if want := []string{"other[lrat]", "lrat-trim[text-lrat]", "lrat-trim[hinted-session]"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestValuesStayText(t *testing.T) {
	var script tools.Script
	if err := script.UnmarshalText([]byte("a 'b c' --in={cnf}\r\n\nd {proof}")); err != nil {
		t.Fatal(err)
	}
	got, err := script.Fill(map[string]string{"cnf": "x y; {proof}", "proof": "$z"})
	if want := `[["a" "b c" "--in=x y; {proof}"] ["d" "$z"]]`; err != nil || fmt.Sprintf("%q", got) != want {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := script.Fill(map[string]string{"cnf": ""}); err == nil {
		t.Error("an unknown placeholder is let through")
	}
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		keys, printed string
		status        int
		want          string
	}{
		{"", "c 50%\rs VERIFIED\r\n", 1, "{true  map[]}"},
		{"", "s NOT VERIFIED\nc s VERIFIED", 0, "{false  map[]}"},
		{"", "s VALID", 0, "{false  map[]}"},
		{"exits = [0]", "", 0, "{true  map[]}"},
		{"exits = [0]", "s VERIFIED", 1, "{false  map[]}"},
		{"exits = [0]\naccepts = '^ok'", "no", 0, "{false  map[]}"},
		{`accepts = '^(?:(?P<safe>sat)|(?P<unsafe>unsat))$'` + "\n" + `figures = 'n=(?P<n>\S+)'`, "unsat\nn=3\nn=inf", 0, "{true unsafe map[n:3]}"},
	} {
		set := tools.BuiltIn()
		if err := set.Add(mine + "run = 'x'\ntakes = ['drat']\n" + c.keys); err != nil {
			t.Fatal(err)
		}
		if got, err := set.Checkers[len(set.Checkers)-1].Read(strings.NewReader(c.printed), c.status); err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func FuzzAdd(f *testing.F) {
	f.Add(mine + "run = \"x '{cnf}' {proof}\"\ntakes = ['drat']\nversion = 'x -v'")
	f.Fuzz(func(t *testing.T, text string) {
		set := tools.Set{Checkers: []tools.Tool{{Takes: []string{"drat"}, Run: tools.Script{{"x"}}}}}
		if set.Add(text) != nil {
			return
		}
		for _, tool := range slices.Concat(set.Checkers, set.Solvers, set.Converters) {
			if len(tool.Programs()) == 0 {
				t.Errorf("%+v runs nothing", tool)
			}
		}
	})
}
