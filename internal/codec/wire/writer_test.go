package wire_test

import (
	"bytes"
	"testing"

	"github.com/lratify/lratify/internal/codec/wire"
)

// List has a quick path for small numbers, which must write what Number does.
func TestListWritesEachNumberAsNumberDoes(t *testing.T) {
	for bit := range 40 {
		numbers := []int64{1, 1 << bit, 1<<(bit+1) - 1, 77, -(1 << bit), 3}
		var got, want bytes.Buffer
		list, single := wire.NewWriter(&got, true), wire.NewWriter(&want, true)
		list.List(numbers)
		for _, n := range append(numbers, 0) {
			single.Number(n)
		}
		for _, w := range []*wire.Writer{list, single} {
			if w.End() != nil || w.Flush() != nil {
				t.Fatal("a buffer refused a write")
			}
		}
		if !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("%v: got %x, want %x", numbers, &got, &want)
		}
	}
}
