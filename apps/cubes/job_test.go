package cubes

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/output"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func jobOf(t *testing.T, p *Problem) *Job {
	dir := t.TempDir()
	path := filepath.Join(dir, "f.icnf")
	must(t, output.Create(path, p.Write))
	j, err := Open(Files{Cubes: path, Receipts: dir})
	must(t, err)
	return j
}

func work(t *testing.T, j *Job, shard Shard) (satisfiable bool) {
	satisfiable, err := j.Work(t.Context(), Worker{Shard: shard, Solver: solve.Builtin, Report: func(Cube, Outcome) {}})
	must(t, err)
	return satisfiable
}

const variables = 6

func randomClauses(random *rand.Rand, count, length int) (clauses [][]int32) {
	for range count {
		var clause []int32
		for _, v := range random.Perm(variables)[:length] {
			clause = append(clause, int32(v+1)*(1-2*random.Int32N(2)))
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

func hasSolution(formula dimacs.Formula) bool {
	for bits := range 1 << variables {
		isTrue := func(l int32) bool { return (bits>>(max(l, -l)-1)&1 == 1) == (l > 0) }
		if !slices.ContainsFunc(formula, func(clause []int32) bool { return !slices.ContainsFunc(clause, isTrue) }) {
			return true
		}
	}
	return false
}

// Work and splits come in any order, and the parts may or may not cover their cube.
func TestJoinAgreesWithBruteForce(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(23, seed))
		formula := dimacs.Formula(randomClauses(random, 36, 3))
		j := jobOf(t, Split(formula, 1))
		for range 6 {
			status, err := j.Status(t.Context(), 0)
			must(t, err)
			left := status.In(Left)
			if len(left) == 0 {
				break
			}
			c := left[random.IntN(len(left))]
			parts := j.PartsByDepth(c, 1)
			if random.IntN(2) == 0 {
				parts = randomClauses(random, 3+random.IntN(6), 1+random.IntN(2))
			}
			_, err = j.Resplit(t.Context(), Resplitter{Parts: func(Cube) [][]int32 { return parts }, Solver: solve.Builtin}, []Cube{c})
			if _, misuse := errors.AsType[Misuse](err); misuse {
				continue
			} else if gap := hasSolution(uncovered(c.Literals, parts)); gap != errors.Is(err, certify.ErrFalse) || !gap && err != nil {
				t.Fatalf("seed %d: %v into %v: %v", seed, c.Literals, parts, err)
			} else if gap {
				seen["gap"]++
				continue
			}
			seen[fmt.Sprint("depth ", min(len(c.path), 3))]++
			work(t, j, Shard{1 + random.IntN(4), 4})
		}
		satisfiable := work(t, j, Shard{1, 1})
		joined, err := j.Join(t.Context(), Joiner{Solver: solve.Builtin})
		must(t, err)
		if want := hasSolution(formula); satisfiable != want || (joined.Model != nil) != want || !want && replay.Weakest(joined.Argument) != replay.Rechecked {
			t.Errorf("seed %d: satisfiable is %v, but work says %v and join %v", seed, want, satisfiable, joined.Argument)
		}
		joined.Close()
		seen[fmt.Sprint(satisfiable)]++
	}
	for _, kind := range []string{"true", "false", "gap", "depth 3"} {
		if seen[kind] < 3 {
			t.Errorf("too few cases of %q: %v", kind, seen)
		}
	}
}

// The formula has a solution only in cube 1.2. Each forgery has true records for all else, and tries to get round that cube.
func TestNoForgedSplitIsRechecked(t *testing.T) {
	j := jobOf(t, &Problem{Formula: dimacs.Formula{{1}, {-2}}, Cubes: [][]int32{{1}, {-1}}})
	defer j.refuted.Close()
	refutation := func(j *Job, o certify.Obligation) bundle.Record {
		record, err := j.refuted.Refute(t.Context(), solve.Builtin, o)
		must(t, err)
		return record
	}
	part := func(j *Job, name string) bundle.Record {
		o, _ := j.subpart(name)
		return refutation(j, o)
	}
	other := jobOf(t, &Problem{Formula: dimacs.Formula{{1}, {2}}, Cubes: j.Cubes})
	defer other.refuted.Close()
	cover, err := j.cover("cube 1", []string{"cube 1.1 (2)", "cube 1.2 (-2)"})
	must(t, err)
	coverProof, first := refutation(j, cover).Support, part(j, "cube 1.1 (2)")
	circular := first
	circular.Part, circular.Rule, circular.Premises = "cube 1.2 (-2)", bundle.Split, []bundle.Digest{j.refuted.Claim.Only("cube 1").ID()}
	back, err := j.cover(circular.Part, []string{"cube 1"})
	must(t, err)
	circular.Support = refutation(j, back).Support
	sound := []bundle.Record{j.refuted.Record(nil), refutation(j, j.refuted.Obligations[0]), part(j, "cube 2")}
	for name, premises := range map[string][]bundle.Record{
		"no part":                   nil,
		"one part":                  {first},
		"one part twice":            {first, part(j, "cube 1.2 (2)")},
		"a part of another cube":    {first, part(j, "cube 2.2 (-2)")},
		"a part of another formula": {first, part(other, "cube 1.2 (-2)")},
		"the cover":                 {first, sound[1]},
		"the whole":                 {first, sound[0]},
		"a circle":                  {first, circular},
	} {
		split := j.recordOf(Cube{j.Cubes[0], []int{1}})
		split.Rule, split.Support = bundle.Split, coverProof
		for _, premise := range premises {
			split.Premises = append(split.Premises, premise.ID())
		}
		argument, err := replay.Replayer{Kinds: Kinds}.Run(t.Context(), slices.Concat(sound, premises, []bundle.Record{split}))
		if must(t, err); argument[0].Grade != replay.Failed {
			t.Errorf("with %s, the formula is %v as unsatisfiable", name, argument[0].Grade)
		}
	}
}

// Another run splits the cube and solves its parts, after this one has seen that it is not split.
func TestASplitIsNeverReplaced(t *testing.T) {
	j := jobOf(t, &Problem{Formula: dimacs.Formula{{1}, {-1}}, Cubes: [][]int32{{}}})
	whole := Cube{}.parts(j.Cubes)
	_, err := j.Resplit(t.Context(), Resplitter{Solver: solve.Builtin, Parts: func(Cube) [][]int32 {
		_, err := j.Resplit(t.Context(), Resplitter{Solver: solve.Builtin, Parts: func(Cube) [][]int32 { return [][]int32{{2}, {-2}} }}, whole)
		must(t, err)
		work(t, j, Shard{1, 1})
		return [][]int32{{3}, {-3}}
	}}, whole)
	if _, refused := errors.AsType[Misuse](err); !refused {
		t.Errorf("the later split: %v", err)
	}
	status, err := j.Status(t.Context(), 0)
	files, unlisted := os.ReadDir(filepath.Join(j.dir, splitFolder))
	if must(t, err, unlisted); List(status.In(Done)) != "1.1-1.2" || len(files) != 1 {
		t.Errorf("%+v, with the files %v", status, files)
	}
}

type noSolver struct{ solve.Solver }

func (noSolver) Search(context.Context, dimacs.Formula, string) (bool, error) {
	return false, errors.New("a solver was needed")
}

// A solver's time would grow faster than the number of cubes.
func TestADecisionTreeNeedsNoSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 0))
	for _, whole := range []Cube{{}, {[]int32{-7, 9}, []int{1}}} {
		cubes := [][]int32{whole.Literals}
		for v := int32(10); v < 300; v++ {
			i := random.IntN(len(cubes))
			cubes = append(cubes, append(slices.Clip(cubes[i]), v))
			cubes[i] = append(slices.Clip(cubes[i]), -v)
		}
		random.Shuffle(len(cubes), func(a, b int) { cubes[a], cubes[b] = cubes[b], cubes[a] })
		answer, err := refuteCover(t.Context(), noSolver{}, whole, cubes)
		must(t, err)
		answer.Close()
		if _, err := refuteCover(t.Context(), solve.Builtin, whole, cubes[1:]); !errors.Is(err, certify.ErrFalse) {
			t.Errorf("without a leaf: %v", err)
		}
	}
}

// These receipts name only the digest of their iCNF file.
func TestReceiptsOfTheFirstReleaseJoin(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.CopyFS(dir, os.DirFS("../../examples/evidence")))
	text, err := os.ReadFile(in("example.icnf"))
	p, unread := Read("", bytes.NewReader(text))
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, unwritten := w.Write(text)
	must(t, err, unread, unwritten, w.Close(), os.WriteFile(in("packed"), packed.Bytes(), 0o600), output.Create(in("f.cnf"), p.Formula.Write))
	for _, files := range []Files{{Cubes: in("example.icnf")}, {Cubes: in("packed")}, {Cubes: in("packed"), Formula: in("f.cnf")}} {
		files.Receipts = in("receipts")
		j, err := Open(files)
		must(t, err)
		joined, err := j.Join(t.Context(), Joiner{Solver: solve.Builtin})
		if must(t, err); replay.Weakest(joined.Argument) != replay.Rechecked {
			t.Errorf("%+v: %v", files, joined.Argument)
		}
		joined.Close()
	}
}

// FuzzPartName has a name that is read mean the cube that has that name.
func FuzzPartName(f *testing.F) {
	p := &Problem{Cubes: [][]int32{{1}, {-1, 2}}}
	for _, name := range []string{"cube 2", "cube 1.12.3 (-5 6)", "cube 3", "cube 1.1 (0)", "cube 1.1 (-2147483648)", "cover"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		literals, found := p.literalsOf(name)
		if !found {
			return
		}
		c := Cube{literals, []int{int(name[len("cube ")] - '0')}}
		if len(literals) > len(p.Cubes[c.path[0]-1]) {
			c.path = append(c.path, 1)
		}
		if again, _ := p.literalsOf(p.partName(c)); !slices.Equal(again, literals) || slices.ContainsFunc(literals, func(l int32) bool { return l == -l }) {
			t.Fatalf("%q is %v, and comes back as %v", name, literals, again)
		}
	})
}

func TestReportsKeepTheirOrderUnlessOneIsLate(t *testing.T) {
	var got []int
	r := newReporter(func(i int) { got = append(got, i) })
	for _, i := range []int{1, 0, 4, 3} {
		r.add(i)
	}
	r.flush()
	r.add(5)
	if r.add(2); !slices.Equal(got, []int{0, 1, 3, 4, 5, 2}) {
		t.Error(got)
	}
}
