package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/process"
)

var programs string // the folder for lratify and the helpers

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	var err error
	if programs, err = os.MkdirTemp("", "bench-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programs)
	m.Run()
}

var build = sync.OnceValue(func() error {
	_, err := process.Go(context.Background(), ".", nil, "build", "-pgo=off", "-o", programs, "../cmd/lratify", "./api", "./parent")
	return err
})

// A desk is a user's folder, with formulas/ for the inputs and out/ for the results.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T, files map[string]string) desk {
	t.Parallel()
	needs.Program(t, "sh")
	d := desk{t, t.TempDir()}
	if err := errors.Join(build(), os.Mkdir(d.path("formulas"), 0o777)); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if example, ok := strings.CutPrefix(text, "examples/"); ok {
			text = desk{t, "../examples"}.read(example)
		}
		file := output.File{Path: d.path(name), Write: output.String(strings.ReplaceAll(text, "$DESK", d.dir))}
		if err := output.Write(t.Context(), false, file); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) read(name string) string {
	text, err := os.ReadFile(d.path(name))
	if err != nil {
		d.Fatal(err)
	}
	return string(text)
}

// settings has only lratify among the built-in tools, so that no test depends on what is installed.
func (d desk) settings(flags ...string) settings {
	s, err := parse(append([]string{"-lratify", filepath.Join(programs, "lratify"), "-helpers", programs, "-o", d.path("out"), "-formulas", d.path("formulas")}, flags...))
	if err != nil {
		d.Fatal(err)
	}
	isPeer := func(t tools.Tool) bool { return t.Optional && !t.Ours() }
	s.tools = tools.Set{Checkers: slices.DeleteFunc(s.tools.Checkers, isPeer), Solvers: slices.DeleteFunc(s.tools.Solvers, isPeer)}
	return s
}

func (d desk) bench(flags ...string) *results.Results {
	if err := d.settings(flags...).run(d.Context(), io.Discard); err != nil {
		d.Fatal(err)
	}
	r, err := results.Load(d.path("out/results.json"))
	if err != nil {
		d.Fatal(err)
	}
	return r
}

func TestUsersToolsAppearEverywhere(t *testing.T) {
	d := newDesk(t, map[string]string{
		"formulas/it's given.cnf.xz": "examples/example.cnf", "formulas/it's given.drat.gz": "examples/rat.drat",
		"formulas/open.cnf": "examples/example.cnf", "answer.drat": "examples/rup.drat",
		"mine.toml": "\ufeff" + strings.ReplaceAll(`
[[checker]]
name = "my_checker <50%>"
takes = ["drat"]
run = '''sh -c 'test -s "$0" && test -s "$1" && echo good' {cnf} {proof}'''
accepts = '^good$'
version = "sh -c 'echo mine 1.2'"

[[checker]]
name = "absent"
takes = ["drat"]
run = "no-such-checker {cnf} {proof}"

[[solver]]
name = "mysolver"
writes = "drat"
run = "cp '$DESK/answer.drat' {proof}"
exits = [0]
`, "\n", "\r\n")})
	r := d.bench("-tools", d.path("mine.toml"), "-only", "^DRAT$", "-runs", "2")
	for file, want := range map[string]string{
		"tables/DRAT.tex":                      `my\_checker \textless{}50\%\textgreater{} & absent`,
		"tables/DRAT.csv":                      "failed to start\nopen (mysolver),",
		"tables/summary.csv":                   "DRAT,my_checker <50%>,2 of 2,",
		"tables/solving.csv":                   "mysolver",
		"results.csv":                          "DRAT,it's given,,8,my_checker <50%>,done,,2,",
		"plots/DRAT-cactus.svg":                "my_checker &lt;50%&gt;",
		"plots/DRAT-scatter-my_checker-50.svg": "my_checker &lt;50%&gt;, seconds",
		"plots/DRAT-scatter-absent.svg":        "failed to start",
		"plots/DRAT-cactus.pdf":                "%PDF",
	} {
		if got := d.read("out/" + file); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%.2000s", file, want, got)
		}
	}
	row := r.Contests[0].Rows[1]
	proof, _ := digestFile(d.path("answer.drat"))
	if cell := row.Cells[2]; len(cell.Runs) != 2 || !strings.HasSuffix(cell.Commands[0], row.Inputs["proof"].Path) || row.Inputs["proof"].SHA256 != proof.SHA256 {
		t.Errorf("the JSON lacks the runs, the command or the digest: %+v", row)
	}
	if !slices.ContainsFunc(r.Programs, func(p results.Program) bool { return p.Version == "mine 1.2" && len(p.SHA256) == 64 }) || r.Machine.Cores == 0 {
		t.Errorf("the JSON lacks the version or the machine: %+v, %+v", r.Programs, r.Machine)
	}
}

func TestGoesOnWhereItWasCutOff(t *testing.T) {
	// The checker notes each call. Its third waits, once, to be interrupted.
	d := newDesk(t, map[string]string{
		"formulas/a.cnf": "examples/example.cnf", "formulas/a.drat": "examples/rat.drat", "calls": "",
		"formulas/b.cnf": "examples/example.cnf", "formulas/b.drat": "examples/rup.drat",
		"mine.toml": `
[[checker]]
name = "counted"
takes = ["drat"]
run = '''sh -c 'echo >>"$0"; [ $(wc -l <"$0") != 3 ] || sleep 600' '$DESK/calls' '''
exits = [0]`})
	flags := []string{"-tools", d.path("mine.toml"), "-only", "^DRAT$", "-runs", "2"}
	calls := func() int { return len(d.read("calls")) }
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- d.settings(flags...).run(ctx, io.Discard) }()
	for calls() < 3 {
		select {
		case err := <-ended:
			t.Fatalf("it ended too soon: %v", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
	if err := d.settings("-only", "^DRAT$").run(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "another benchmark") {
		t.Errorf("a second benchmark in the folder gives %v", err)
	}
	if interrupt(); !errors.Is(<-ended, context.Canceled) {
		t.Fatal("it was not interrupted")
	}
	if err := os.WriteFile(d.path("out/journal.jsonl"), []byte(d.read("out/journal.jsonl")+`{"key":"cut sho`), 0o666); err != nil {
		t.Fatal(err)
	}
	d.bench("-only", "^trimming$", "-runs", "1") // another benchmark in between
	for _, row := range d.bench(flags...).Contests[0].Rows {
		if cell := row.Cells[2]; len(cell.Runs) != 2 || !cell.Done() {
			t.Errorf("%v has %+v", row, cell)
		}
	}
	if calls() != 5 {
		t.Errorf("%d calls, but only the two runs on b were left", calls())
	}
	if d.bench(flags...); calls() != 9 {
		t.Errorf("%d calls, but a finished benchmark starts afresh", calls())
	}
}

func TestRunIsNotUsedAgainAfterAChange(t *testing.T) {
	d := newDesk(t, map[string]string{"a.cnf": "p cnf 0 0\n", "script": "one"})
	tool := tools.Tool{Run: tools.Script{{"sh", "{cnf}"}}, Needs: []string{d.path("script")}}
	keys := map[string]bool{}
	for i, change := range []string{"", "", "a.cnf", "script"} {
		if change != "" {
			if err := os.WriteFile(d.path(change), []byte("changed"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		b, err := open(t.Context(), d.settings())
		if err != nil {
			t.Fatal(err)
		}
		j, err := b.job(tool, instance{}.with("drat", "cnf", d.path("a.cnf")), b.limitsOr(0))
		b.journal.close()
		if keys[j.key] = true; err != nil || len(keys) != max(1, i) {
			t.Errorf("%d keys after change %d: %v", len(keys), i, err)
		}
	}
}

// A tool changes the formula in the first contest, which shows in the second only if that reads it again.
func TestInputsAreReadBeforeEachContest(t *testing.T) {
	d := newDesk(t, map[string]string{
		"formulas/a.cnf": "examples/example.cnf", "formulas/a.drat": "examples/rat.drat",
		"mine.toml": `
[[checker]]
name = "scribbler"
takes = ["drat"]
run = '''sh -c 'echo c >>"$0"; echo s VERIFIED' {cnf} {proof}'''`,
	})
	r := d.bench("-tools", d.path("mine.toml"), "-runs", "1", "-only", "^(DRAT|trimming)$")
	if first, second := r.Contests[0].Rows[0].Inputs["cnf"], r.Contests[1].Rows[0].Inputs["cnf"]; second.Bytes != first.Bytes+2 {
		t.Errorf("the formula has %d bytes, and then %d", first.Bytes, second.Bytes)
	}
}

func TestFolderHasEveryKindOfProof(t *testing.T) {
	d := newDesk(t, map[string]string{
		"formulas/a.cnf": "examples/example.cnf", "formulas/a.lrat": "examples/rup.lrat", "formulas/a.drat": "examples/rat.drat",
		"formulas/p.cnf.bz2": "examples/pigeons.cnf", "formulas/p.pr": "examples/pigeons.dpr", "formulas/p.dsr.zst": "examples/pigeons.dsr",
		"formulas/q.icnf": "examples/queries.icnf", "formulas/q.idrup": "examples/queries.idrup", "formulas/stray.idrup": "",
		"formulas/ring.aig": "examples/circuits/ring.aag", "formulas/s.smt2": "examples/smt/schedule.smt2", "formulas/._a.cnf": "junk",
	})
	var got []string
	for _, c := range d.bench("-skip", "layers", "-runs", "1").Contests {
		for _, row := range c.Rows {
			got = append(got, fmt.Sprint(c.Name, ":", row, ":", row.Cells[0].Last().Outcome, row.Cells[0].Last().Answer))
		}
	}
	want := "DRAT:a:done trimming:a:done text-LRAT:a:done witnesses:p (pr):done witnesses:p (dsr):done IDRUP:q:done circuits:ring:donesafe scripts:s:doneunsat"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if binary := d.read("out/inputs/given/a.drat"); binary[0] != 'a' {
		t.Errorf("the DRAT proof is not made binary: %q", binary)
	}
}

func TestLratifysFailureIsAnError(t *testing.T) {
	d := newDesk(t, map[string]string{"formulas/a.cnf": "examples/example.cnf", "formulas/a.drat": "examples/wrong.drat"})
	if err := d.settings("-only", "^DRAT$").run(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "lratify on a: not verified") {
		t.Errorf("the error is %v", err)
	}
}

func TestEveryCommandSucceedsOnItsInput(t *testing.T) {
	b, err := open(t.Context(), newDesk(t, nil).settings("-runs", "1"))
	if err != nil {
		t.Fatal(err)
	}
	defer b.journal.close()
	for _, c := range append(commands(), command{name: "recheck", input: withReceipts}) {
		t.Run(c.name, func(t *testing.T) {
			if c.name == "interpolate-tptp" {
				needs.Program(t, "eprover")
			}
			size := int32(2)
			if c.size == 1 || c.size == 4 { // these are copies of a proof that takes a while
				size = 1
			}
			in, err := c.input(b, size)
			if errors.Is(err, errNotInstalled) {
				needs.Program(t, in.task)
			}
			if err != nil {
				t.Fatal(err)
			}
			held, err := b.hold(contest{}, []instance{in})
			if err != nil || !held.Tools[0].Ours || !held.Rows[0].Cells[0].Done() {
				t.Errorf("%v: %+v", err, held)
			}
		})
	}
}

func TestThePageShowsItsResults(t *testing.T) {
	r, err := results.Load("../docs/results.json")
	if err != nil {
		t.Fatal(err)
	}
	files, err := r.Page("../docs/performance.md")
	if err = errors.Join(err, r.Faults()); err != nil {
		t.Fatal(err)
	}
	var fresh strings.Builder
	if err := files[0].Write(&fresh); err != nil || fresh.String() != (desk{t, "../docs"}).read("performance.md") {
		t.Errorf("the tables differ from results.json; run go run ./bench -from docs/results.json -page docs/performance.md (%v)", err)
	}
	for _, c := range commandContests() {
		if !slices.ContainsFunc(r.Contests, func(held results.Contest) bool { return held.Name == c.name }) {
			t.Errorf("the page has no figures for %s; run make performance", c.name)
		}
	}
}

func TestLastWordsOnlyExplainAFailure(t *testing.T) {
	d := newDesk(t, map[string]string{"out-of-memory.cnf": ""})
	b, err := open(t.Context(), d.settings())
	if err != nil {
		t.Fatal(err)
	}
	defer b.journal.close()
	for script, want := range map[string]meter.Outcome{
		"echo c memout: none\necho s VERIFIED":         meter.Done,
		"sh -c 'echo c memout: none; echo s VERIFIED'": meter.Done,
		"echo reading {cnf}":                           meter.NotVerified,
		"echo s TIMEOUT":                               meter.OutOfTime,
		"echo s MEMORY ALLOCATION ERROR":               meter.OutOfMemory,
		"echo out of memory\necho s NOT VERIFIED":      meter.OutOfMemory,
	} {
		tool := tools.Tool{Accepts: regexp.MustCompile("^s VERIFIED")}
		err := tool.Run.UnmarshalText([]byte(script))
		j, unfilled := b.job(tool, instance{}.with("drat", "cnf", d.path("out-of-memory.cnf")), b.limitsOr(0))
		run, unmeasured := b.measure(j)
		if err = errors.Join(err, unfilled, unmeasured); err != nil || run.Outcome != want {
			t.Errorf("%q: %+v, %v; want %s", script, run, err, want)
		}
	}
}

func TestToolsThatLookAlikeStayApart(t *testing.T) {
	checker := func(name, format string) string {
		return fmt.Sprintf("[[checker]]\nname = '%s'\ntakes = ['%s']\nrun = \"sh '$DESK/count.sh' {proof}\"\nexits = [0]\nversion = 'echo %[1]s'\n", name, format)
	}
	solver := func(name, proof string) string {
		return fmt.Sprintf("[[solver]]\nname = '%s'\nwrites = 'drat'\nrun = \"cp '$DESK/%s' {proof}\"\nexits = [0]\n", name, proof)
	}
	d := newDesk(t, map[string]string{
		"formulas/a.cnf": "examples/example.cnf", "rat": "examples/rat.drat", "rup": "examples/rup.drat", "count.sh": "echo >>'$DESK/calls'",
		"mine.toml": checker("one", "drat") + checker("two", "drat") + checker("text", "text-drat") + solver("s -x", "rat") + solver("s --x", "rup"),
	})
	r := d.bench("-tools", d.path("mine.toml"), "-only", "DRAT$", "-runs", "1")
	if calls := len(d.read("calls")); calls != 6 {
		t.Errorf("%d calls, but there are three checkers and two proofs", calls)
	}
	for _, c := range r.Contests[:2] {
		if c.Rows[0].Inputs["proof"].SHA256 == c.Rows[1].Inputs["proof"].SHA256 {
			t.Errorf("in %s, the solvers share a proof", c.Name)
		}
	}
	script, _ := digestFile(d.path("count.sh"))
	for _, name := range []string{"one", "two", "text"} {
		if !slices.Contains(r.Programs, results.Program{Name: name, Version: name, SHA256: script.SHA256}) {
			t.Errorf("%s lacks its version or its script's digest: %v", name, r.Programs)
		}
	}
}

func TestUnusableFolderIsRefused(t *testing.T) {
	d := newDesk(t, map[string]string{"formulas/a.drat": "", "formulas/b.dimacs": ""})
	if err := os.MkdirAll(d.path("out/inputs/given"), 0o777); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{"formulas": "has no NAME.cnf", "out/inputs/given": "overwrites"} {
		if err := d.settings("-formulas", d.path(folder)).run(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v", folder, err)
		}
	}
}

func TestToolsTemporaryFilesAreRemoved(t *testing.T) {
	d := newDesk(t, map[string]string{
		"formulas/a.cnf": "examples/example.cnf", "formulas/a.drat": "examples/rat.drat",
		"mine.toml": `[[checker]]
name = "untidy"
takes = ["drat"]
run = '''sh -c 'touch "$TMPDIR/left" && printf %s "$TMPDIR/left" >"$0"' '$DESK/where' '''`})
	d.bench("-tools", d.path("mine.toml"), "-only", "^DRAT$", "-runs", "1")
	if os.Remove(d.read("where")) == nil {
		t.Errorf("%s was left", d.read("where"))
	}
}
