package spool

import (
	"errors"
	"fmt"
)

// A Queue holds bytes, first in and first out. It is for one goroutine at a time.
type Queue struct {
	store  *Store
	budget int64
	blocks []block
	front  []byte // what is left of the block that is being read
	buffer []byte
	size   int
}

// NewQueue returns one that keeps so many bytes in memory. It must be closed.
func NewQueue(budget int64) *Queue { return &Queue{store: NewStore(budget), budget: budget} }

// Len returns how many bytes it holds.
func (q *Queue) Len() int { return q.size }

// Write appends a copy of some bytes.
func (q *Queue) Write(data []byte) error {
	b, err := q.store.put(data)
	if err != nil {
		return fmt.Errorf("cannot keep input in a temporary file ($TMPDIR says where): %w", errors.Unwrap(err))
	}
	q.blocks, q.size = append(q.blocks, b), q.size+len(data)
	return nil
}

// Read takes bytes from a Queue that is not empty.
func (q *Queue) Read(p []byte) (n int, err error) {
	if len(q.front) == 0 {
		if q.front, err = q.store.get(q.blocks[0], &q.buffer); err != nil {
			return 0, err
		}
		q.blocks[0], q.blocks = block{}, q.blocks[1:]
	}
	n = copy(p, q.front)
	if q.front, q.size = q.front[n:], q.size-n; q.size == 0 {
		q.store.budget, q.store.size = q.budget, 0 // so its memory and its file are used again
	}
	return n, nil
}

// Close removes the temporary file, if there is one.
func (q *Queue) Close() { _ = q.store.Close() } // nothing in the file is wanted
