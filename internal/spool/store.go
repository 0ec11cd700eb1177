package spool

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
)

// A Store keeps the blocks of any number of Logs, which may be in use at once.
type Store struct {
	mu     sync.Mutex
	budget int64 // how many more bytes may stay in memory
	file   *os.File
	size   int64
	linked bool // the file still has its name
	closed bool // a Log may outlive its Store, but must make no new file
}

// A block is in memory, or else in the file.
type block struct {
	data        []byte
	start, size int64
}

// NewStore returns a Store that keeps so many bytes in memory.
func NewStore(budget int64) *Store { return &Store{budget: budget} }

// NewLog returns an empty Log.
func (s *Store) NewLog() *Log { return &Log{store: s} }

// Close removes the temporary file, if there is one.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.linked {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}

func (s *Store) put(data []byte) (block, error) {
	start, err := s.reserve(int64(len(data)))
	if err == nil && start < 0 {
		return block{data: slices.Clone(data)}, nil
	}
	if err == nil {
		_, err = s.file.WriteAt(data, start)
	}
	if err != nil {
		return block{}, fmt.Errorf("cannot keep hints in a temporary file ($TMPDIR says where): %w", err)
	}
	return block{start: start, size: int64(len(data))}, nil
}

// reserve returns an offset in the file, or -1 if the block may stay in memory.
func (s *Store) reserve(size int64) (start int64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0, os.ErrClosed
	}
	if size <= s.budget {
		s.budget -= size
		return -1, nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "lratify-hints-"); err != nil {
			return 0, err
		}
		// Unlink the open file where the system allows it, so that it is gone even
		// if the process is killed.
		s.linked = os.Remove(s.file.Name()) != nil
	}
	s.size += size
	return s.size - size, nil
}

func (s *Store) get(b block, buffer *[]byte) ([]byte, error) {
	if b.data != nil {
		return b.data, nil
	}
	*buffer = slices.Grow((*buffer)[:0], int(b.size))[:b.size]
	if _, err := s.file.ReadAt(*buffer, b.start); err != nil {
		return nil, fmt.Errorf("cannot read hints back from a temporary file: %w", err)
	}
	return *buffer, nil
}
