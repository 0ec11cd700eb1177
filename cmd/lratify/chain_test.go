package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/internal/needs"
)

// A waerden is a folder in which the example script has run.
type waerden struct {
	*testing.T
	dir string
}

func (w waerden) run(args ...string) (output string, code int) {
	command := exec.Command(args[0], args[1:]...)
	command.Dir = w.dir
	out, _ := command.CombinedOutput()
	return string(out), command.ProcessState.ExitCode()
}

func (w waerden) read(name string) string {
	text, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		w.Fatal(err)
	}
	return string(text)
}

func (w waerden) write(name, text string) {
	if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
}

// refuses wants a bundle to get the exit code, with the link named in the last lines.
func (w waerden) refuses(what, bundle string, code int, link string) {
	w.Helper()
	w.write("changed.json", bundle)
	if out, got := w.run("lratify", "replay", "--quiet", "changed.json"); got != code || !strings.Contains(out, link) {
		w.Errorf("%s: exit %d, want %d and %q:\n%s", what, got, code, link, out)
	}
}

var (
	partOfRecord    = regexp.MustCompile(`"part":"([^"]*)"`)
	supportOfRecord = regexp.MustCompile(`"support":\{"name":"([^"]*)"`)
)

func TestEachLinkOfAChainIsNeeded(t *testing.T) {
	needs.Program(t, "awk")
	script, _ := filepath.Abs("../../examples/cluster/waerden.sh")
	w := waerden{t, t.TempDir()}
	if out, code := w.run(script); code != 0 || !strings.Contains(out, "\nc rechecked  waerden.cnf is unsatisfiable (by a chain)\n") || !strings.HasSuffix(out, "\ns VERIFIED\n") {
		t.Fatal(out)
	}
	whole := w.read("waerden.json")
	records, proofs := slices.Collect(strings.Lines(whole)), map[string]string{} // what each proof is for
	for _, record := range records[1:] {
		link, missing := "broken.cnf is satisfiable if waerden.cnf is", "the derivation from waerden.cnf"
		if part := partOfRecord.FindStringSubmatch(record); part != nil {
			link, missing = part[1]+": ", regexp.MustCompile(`cube 2\.(\d) .*`).ReplaceAllString(part[1], "part $1 of cube 2")
		} else if !strings.Contains(record, `"kind":"goal"`) {
			missing = "the refutation of broken.cnf"
		}
		w.refuses("without its record", strings.Replace(whole, record, "", 1), 1, missing+" (a premise that no record has)")
		if support := supportOfRecord.FindStringSubmatch(record); support != nil {
			proofs[support[1]] = link
		}
	}
	paths := slices.Sorted(maps.Keys(proofs))
	if len(paths) != 22 {
		t.Fatalf("there are %d proofs", len(paths))
	}
	for _, path := range paths {
		proof := w.read(path)
		w.write(path, proof+"\n")
		w.refuses("with another proof", whole, 1, proofs[path])
		w.write(path, proof)
		w.refuses("without its proof", strings.Replace(whole, path, "gone", 1), 4, proofs[path])
	}
	for name, link := range map[string]string{"waerden.cnf": "waerden.cnf has changed", "broken.cnf": "broken.cnf has changed", "broken.icnf": "broken.icnf has changed"} {
		text := w.read(name)
		w.write(name, strings.Replace(text, "\n1 2 3 4 0", "\n1 2 3 0", 1))
		w.refuses("with another file", whole, 1, link)
		w.write(name, text)
	}

	// Another derivation from the same formula holds by itself, but does not fit.
	w.write("other.dsr", "")
	if out, code := w.run("lratify", "check", "waerden.cnf", "other.dsr", "--derived", "other.cnf", "--evidence", "other.json"); code != 0 {
		t.Fatal(out)
	}
	other, id := w.read("other.json"), regexp.MustCompile(`"id":"(\w+)"`)
	swapped := strings.Replace(whole, records[1], other, 1)
	w.refuses("with another derivation", swapped, 1, "the derivation from waerden.cnf")
	cited := strings.Replace(swapped, id.FindStringSubmatch(records[1])[1], id.FindStringSubmatch(other)[1], 1)
	w.refuses("citing another derivation", cited, 1, "its second link does not refute other.cnf")
	for bundles, link := range map[string]string{"cubes.json": "no record has a refutation", "symmetry.json": "its derivation leads to broken.cnf", "other.json cubes.json": "its derivation leads to other.cnf"} {
		if out, code := w.run(append([]string{"lratify", "replay", "--formula", "waerden.cnf"}, strings.Fields(bundles)...)...); code != 1 || !strings.Contains(out, link) {
			t.Errorf("%s: exit %d:\n%s", bundles, code, out)
		}
	}
}
