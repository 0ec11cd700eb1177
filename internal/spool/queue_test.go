package spool

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestQueueIsFirstInFirstOut(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for _, budget := range []int64{0, 300, 1 << 20} {
		q, source := NewQueue(budget), rand.NewChaCha8([32]byte{})
		defer q.Close()
		random, written, mostHeld := rand.New(source), 0, 0
		var model bytes.Buffer
		for range 3000 {
			data := make([]byte, 1+random.IntN(100))
			if q.Len() == 0 || random.IntN(4) == 0 {
				_, _ = source.Read(data) // it never fails
				if err := q.Write(data); err != nil {
					t.Fatal(err)
				}
				model.Write(data)
				clear(data) // the Queue has its own copy
				written, mostHeld = written+len(data), max(mostHeld, q.Len())
			} else if n, err := q.Read(data); err != nil || n == 0 || !bytes.Equal(data[:n], model.Next(n)) {
				t.Fatalf("budget %d: read %d bytes that are not the next, error %v", budget, n, err)
			}
			if q.Len() != model.Len() {
				t.Fatalf("budget %d: it holds %d bytes, not %d", budget, q.Len(), model.Len())
			}
		}
		if spilled := q.store.file != nil; spilled != (int64(mostHeld) > budget) {
			t.Errorf("budget %d: it has held %d bytes, and has a file: %v", budget, mostHeld, spilled)
		} else if spilled {
			if info, err := q.store.file.Stat(); err != nil || info.Size() > int64(written/10) {
				t.Errorf("budget %d: its file is not used again: %v, %v", budget, info, err)
			}
		}
	}
}
