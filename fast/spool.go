package fast

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
)

// spoolBlock is about how many bytes of hints go to or from the disk at once.
const spoolBlock = 1 << 18

// A spool is a stack of one worker's records. They are found from the last
// lemma back, and the kernel wants them from the first on.
type spool struct {
	store   *overflow
	full    []block
	current []byte // records, each followed by its length
}

// A block is in memory, or else in the overflow file.
type block struct {
	data        []byte
	start, size int64
}

const lengthSize = 8 // more than packSlack

func (s *spool) add(record []byte) error {
	s.current = binary.LittleEndian.AppendUint64(append(s.current, record...), uint64(len(record)))
	if len(s.current) < spoolBlock {
		return nil
	}
	full, err := s.store.put(s.current)
	s.full, s.current = append(s.full, full), s.current[:0]
	return err
}

// pop removes the newest record and returns it, or nil if there is none. It is
// valid until the next call, and has lengthSize bytes too many at its end.
func (s *spool) pop() (record []byte, err error) {
	if len(s.current) == 0 {
		last := len(s.full) - 1
		if last < 0 {
			return nil, nil
		}
		if s.current, err = s.store.get(s.full[last], s.current); err != nil {
			return nil, err
		}
		s.full = slices.Delete(s.full, last, last+1)
	}
	end := len(s.current) - lengthSize
	start := end - int(binary.LittleEndian.Uint64(s.current[end:]))
	record, s.current = s.current[start:], s.current[:start]
	return record, nil
}

// An overflow keeps the spools' blocks: in memory up to a budget, and past that
// in a temporary file.
type overflow struct {
	mu     sync.Mutex
	budget int64 // what is left of it
	file   *os.File
	size   int64
	linked bool // the file still has its name
}

func (o *overflow) put(data []byte) (block, error) {
	start, err := o.reserve(int64(len(data)))
	if err == nil && start < 0 {
		return block{data: slices.Clone(data)}, nil
	}
	if err == nil {
		_, err = o.file.WriteAt(data, start)
	}
	if err != nil {
		return block{}, fmt.Errorf("cannot keep hints in a temporary file: %w", err)
	}
	return block{start: start, size: int64(len(data))}, nil
}

// reserve returns a place in the file, or -1 while the budget lasts.
func (o *overflow) reserve(size int64) (start int64, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if size <= o.budget {
		o.budget -= size
		return -1, nil
	}
	if o.file == nil {
		if o.file, err = os.CreateTemp("", "lratify-hints-"); err != nil {
			return 0, err
		}
		// Where an open file can lose its name, not even a kill leaves it behind.
		o.linked = os.Remove(o.file.Name()) != nil
	}
	o.size += size
	return o.size - size, nil
}

func (o *overflow) get(b block, buffer []byte) ([]byte, error) {
	if b.data != nil {
		return b.data, nil
	}
	buffer = slices.Grow(buffer[:0], int(b.size))[:b.size]
	if _, err := o.file.ReadAt(buffer, b.start); err != nil {
		return nil, fmt.Errorf("cannot read hints back from a temporary file: %w", err)
	}
	return buffer, nil
}

func (o *overflow) close() error {
	if o.file == nil {
		return nil
	}
	err := o.file.Close()
	if o.linked {
		err = errors.Join(err, os.Remove(o.file.Name()))
	}
	return err
}
