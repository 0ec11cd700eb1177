package cubes

import (
	"bytes"
	"compress/gzip"
	"errors"
	"reflect"
	"strings"
	"testing"
)

const example = "c two cubes\np inccnf\n1 2 0\nc between\n-1 2 0\na 1 0\na -1 0\n"

func TestAnyLineEndGivesTheSameProblem(t *testing.T) {
	want := &Problem{Formula: [][]int32{{1, 2}, {-1, 2}}, Cubes: [][]int32{{1}, {-1}}}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got, err := Read("f", strings.NewReader(strings.ReplaceAll(example, "\n", end))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", end, got, err)
		}
	}
}

func TestCutFileIsRefusedAsThat(t *testing.T) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression) // so that the text is cut at every byte
	if _, err := w.Write([]byte(example)); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	const header = 10
	for n := header; n < packed.Len(); n++ {
		if _, err := Read("f", bytes.NewReader(packed.Bytes()[:n])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%d of %d bytes: %v", n, packed.Len(), err)
		}
	}
}

// FuzzRead has whatever is read come back the same.
func FuzzRead(f *testing.F) {
	f.Add([]byte(example))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := Read("f", bytes.NewReader(file))
		if err != nil {
			return
		}
		var text bytes.Buffer
		err = p.Write(&text)
		if again, unread := Read("f", &text); errors.Join(err, unread) != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("%q comes back as %v: %v, %v", file, again, err, unread)
		}
	})
}
