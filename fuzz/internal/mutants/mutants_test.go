package mutants

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const toy = `package toy

func Sum(n int) (sum int) {
	for i := 0; i < n; i++ { // counts up
		sum += i
	}
	return sum
}

func Small(n int) bool {
	limit := 9
	return n > 0 && n < limit
}
`

// module writes a module with the given source, a test of Sum beside it, and a
// suite of its own for Small.
func module(t *testing.T, source string) string {
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":          "module m\n\ngo 1.22\n",
		"toy/toy.go":      source,
		"toy/snapshot.go": "package toy\n\nfunc Shown() bool { return true }\n",
		"toy/toy_test.go": `package toy; import "testing"; func TestSum(t *testing.T) { if Sum(4) != 6 { t.Fail() } }`,
		"far/far_test.go": `package far; import ("testing"; "m/toy"); func TestSmall(t *testing.T) { if toy.Small(9) { t.Fail() } }`,
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func find(t *testing.T, root string, seed uint64) (all []Mutant, names []string) {
	all, err := Find(root, "./toy")
	if err != nil {
		t.Fatal(err)
	}
	Shuffle(all, seed)
	for _, m := range all {
		names = append(names, m.Name)
	}
	return all, names
}

func TestSampleOutlastsUnrelatedEdits(t *testing.T) {
	root := module(t, toy)
	_, before := find(t, root, 1)
	if _, other := find(t, root, 2); slices.Equal(before, other) {
		t.Error("the seed makes no difference")
	}
	if i := slices.IndexFunc(before, func(name string) bool { return !strings.HasPrefix(name, "toy/toy.go ") }); i >= 0 {
		t.Errorf("found %s", before[i])
	}
	edited := strings.NewReplacer("counts up", "goes on", "func Sum", "func New(n int) int { n++\nn++\nreturn n }\n\nfunc Sum").Replace(toy)
	_, after := find(t, module(t, edited), 1)
	if distinct := slices.Compact(slices.Sorted(slices.Values(after))); len(distinct) != len(before)+4 {
		t.Errorf("want four more names than %d, got %q", len(before), distinct)
	}
	after = slices.DeleteFunc(after, func(name string) bool { return strings.Contains(name, " New: ") })
	if !slices.Equal(before, after) {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
}

func newLab(t *testing.T, source string) *Lab {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the caps need a Unix shell")
	}
	return &Lab{Root: module(t, source), Suites: []string{"./far"}, Memory: 4 << 30, Grace: 2 * time.Second}
}

func TestTry(t *testing.T) {
	lab := newLab(t, toy)
	if err := lab.Calibrate(t.Context(), []string{"./toy"}); err != nil {
		t.Fatal(err)
	}
	all, names := find(t, lab.Root, 1)
	for _, c := range []struct {
		name  string
		catch Catch
		err   error
	}{
		{"Sum: for i := 0; i {{< => <=}} n; i++ {", Catch{"./toy", "TestSum"}, nil},
		{"Sum: for i := 0; i < n; {{i++ => }} {", Catch{"./toy", "time limit"}, nil},
		{"Sum: for i := {{0 => 1}}; i < n; i++ {", Catch{}, nil},
		{"Small: limit := {{9 => 10}}", Catch{"./far", "TestSmall"}, nil},
		{"Small: return n > 0{{ && n < limit => }}", Catch{}, ErrNoBuild},
	} {
		i := slices.Index(names, "toy/toy.go "+c.name)
		if i < 0 {
			t.Fatalf("%s is not among %q", c.name, names)
		}
		if catch, err := lab.Try(t.Context(), all[i]); catch != c.catch || err != c.err {
			t.Errorf("%s: got %v, %v; want %v, %v", c.name, catch, err, c.catch, c.err)
		}
	}
}

func TestFailingSuiteIsRefused(t *testing.T) {
	lab := newLab(t, strings.Replace(toy, "+= i", "-= i", 1))
	if err := lab.Calibrate(t.Context(), []string{"./toy"}); err == nil || !strings.Contains(err.Error(), "no bug planted") {
		t.Errorf("got %v", err)
	}
}

func TestScore(t *testing.T) {
	table, err := ParseTable("# note\n\ne\n\tequivalent: why\n\nc\n\tcost: why\n\ng\n\tgap: why\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		caught    int
		survivors string
		pass      bool
	}{{0, "", false}, {19, "g", true}, {18, "gec", false}, {1, "ec", true}, {99, "?", false}} {
		var score Score
		for range c.caught {
			score.Add(Catch{Suite: "./toy"}, table["g"])
		}
		for _, name := range c.survivors {
			score.Add(Catch{}, table[string(name)])
		}
		if err := score.Err(); (err == nil) != c.pass {
			t.Errorf("%d caught and survivors %q: %v", c.caught, c.survivors, err)
		}
	}
}

func TestMalformedTables(t *testing.T) {
	for _, text := range []string{"a", "a\n\tfine: why", "a\n\tgap:", "a\n\tgap: why\nb\n\tgap: why", "a\n\tgap: why\n\na\n\tcost: why"} {
		if _, err := ParseTable(text); err == nil {
			t.Errorf("%q: no error", text)
		}
	}
}
