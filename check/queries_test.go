package check_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
)

func smallQueries(t *testing.T, count int, hinted bool) (interactions, proof string) {
	var user, solver strings.Builder
	if err := family.WriteQueries(&user, &solver, count, hinted); err != nil {
		t.Fatal(err)
	}
	return user.String(), solver.String()
}

func TestQueriesAsPeopleSaveThem(t *testing.T) {
	encode := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return text
		}
	}
	const interactions, idrup, lidrup = "c by hand\ni 1 2 0\ni -1 2 0\nq -2 0\ns UNSATISFIABLE\nu -2 0\nq 1 0\ns SATISFIABLE\nv %d 0\n",
		"c a solver\ni 1 2 0\ni -1 2 0\nq -2 0\nl 2 0\ns UNSATISFIABLE\nu -2 0\nq 1 0\ns SATISFIABLE\nm 1 2 0\n",
		"c a solver\ni 1 1 2 0\ni 2 -1 2 0\nq -2 0\nl 3 2 0 1 2 0\ns UNSATISFIABLE\nu -2 0 3 0\nq 1 0\ns SATISFIABLE\nm 1 2 0\n"
	for name, save := range map[string]func(string) string{
		"a byte order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16LE":          encode(unicode.LittleEndian),
		"UTF-16BE":          encode(unicode.BigEndian),
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"tabs and indents":  strings.NewReplacer(" ", "\t", "\n", " \n  ").Replace,
		"no final newline":  strings.TrimSpace,
		"gzip": func(text string) string {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
				t.Fatal("cannot compress")
			}
			return packed.String()
		},
	} {
		for _, proof := range []string{idrup, lidrup} {
			result, err := run(t, save(fmt.Sprintf(interactions, 2)), save(proof), check.Options{})
			if err != nil || result.Verdict != check.Valid || *result.Stats.Queries != (check.Queries{Satisfiable: 1, Unsatisfiable: 1}) {
				t.Errorf("%s: %+v, %v", name, result, err)
			}
			_, err = run(t, save(fmt.Sprintf(interactions, -2)), save(proof), check.Options{})
			if rejection, ok := errors.AsType[*check.Rejection](err); !ok || rejection.Position.Line != 10 || fmt.Sprint(rejection.Notes) != "[the user's conclusion is at formula:9]" {
				t.Errorf("%s, with a wrong value: %#v", name, err)
			}
		}
	}
}

func TestFormatIsToldByTheFirstInputAfterQueries(t *testing.T) {
	const interactions = "q 0\ns SATISFIABLE\nm 0\nq 0\ni 2 0\ns SATISFIABLE\nm 2 0\n"
	for format, proof := range map[check.Format]string{check.IDRUP: interactions, check.LIDRUP: strings.Replace(interactions, "i 2", "i 1 2", 1)} {
		if result, err := run(t, interactions, proof, check.Options{}); err != nil || result.Format != format {
			t.Errorf("%v is taken for %v: %v", format, result.Format, err)
		}
	}
}

func TestBinaryProofMayOpenWithALemma(t *testing.T) {
	if result, err := run(t, "p icnf\n", "l\x02\x03\x00", check.Options{Format: check.IDRUP}); err != nil || !result.Binary {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestStrayStatusHidesNothing(t *testing.T) {
	const answered = "i 1 0\nq 0\ns SATISFIABLE\nm 1 0\n"
	for proof, want := range map[string]check.Verdict{
		answered + "c done\ns SATISFIABLE\nv 1\nv 0\nc exit 10\n":              check.Valid,
		"i\x02\x00q\x00sSATISFIABLEm\x02\x00s SATISFIABLE\nv 1 0\nc exit 10\n": check.Valid,
		answered + "s UNSATISFIABLE\nu 0\n":                                    check.Unknown,
		answered + "s UNKNOWN\nq 0\ns UNSATISFIABLE\nu 0\n":                    check.Unknown,
		"i\x02\x00q\x00sSATISFIABLEm\x02\x00sUNSATISFIABLEu\x00":               check.Unknown,
	} {
		result, err := run(t, "", proof, check.Options{Alone: true, Format: check.IDRUP})
		if result.Verdict != want || want == check.Unknown && !hasCause(err, "this status is of no query") {
			t.Errorf("%q: %v, %v", proof, result.Verdict, err)
		}
	}
}

// A meter notes the live heap when a proof has been read to its end, while the check still holds all that it has.
type meter struct {
	*strings.Reader
	live *uint64
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (m meter) Read(p []byte) (int, error) {
	if m.Len() == 0 {
		*m.live = liveHeap()
	}
	return m.Reader.Read(p)
}

func TestManyQueriesTakeConstantMemory(t *testing.T) {
	for _, hinted := range []bool{false, true} {
		measure := func(queries int) (total, held int64) {
			interactions, proof := smallQueries(t, queries, hinted)
			var live uint64
			before := liveHeap()
			total = int64(allocated(func() {
				result, err := check.Run(t.Context(), strings.NewReader(interactions), meter{strings.NewReader(proof), &live}, check.Options{Threads: 1})
				if err != nil || *result.Stats.Queries != (check.Queries{Satisfiable: int64(queries / 4), Unsatisfiable: int64(queries / 4 * 3)}) {
					t.Fatalf("%+v, %v", result, err)
				}
			}))
			return total, int64(live - before)
		}
		fewTotal, fewHeld := measure(10_000)
		manyTotal, manyHeld := measure(100_000)
		// The slack is less than a byte for each further query.
		if manyTotal > 10*fewTotal || manyHeld > fewHeld+64<<10 || fewHeld <= 0 {
			t.Errorf("hinted %v: 10,000 queries allocate %d bytes and hold %d, and 100,000 allocate %d and hold %d", hinted, fewTotal, fewHeld, manyTotal, manyHeld)
		}
	}
}

func TestClashWithTheUsersValuesIsNotBlamedOnTheModel(t *testing.T) {
	const query = "i 1 2 0\nq 0\ns SATISFIABLE\n"
	for model, want := range map[string]string{
		"m 1 0\n":    "the proof's model and the user's values together give variable 1 both values",
		"m 1 -1 0\n": "the model gives variable 1 both values",
	} {
		if _, err := run(t, query+"v -1 0\n", query+model, check.Options{}); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: %v", model, err)
		}
	}
}
