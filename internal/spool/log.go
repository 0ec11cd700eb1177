// Package spool keeps long lists of records, to be read back in either order:
// in memory up to a budget, and past that in a temporary file.
package spool

import (
	"encoding/binary"
	"iter"
	"slices"
)

const (
	blockSize  = 1 << 18 // about how many bytes go to or from the disk at once
	lengthSize = 8       // the length after each record also serves as its Slack
)

// A Log is a list of records. It is for one goroutine at a time.
type Log struct {
	store   *Store
	full    []block
	current []byte // records, each followed by its length
}

// Add appends a copy of the record, which is not empty.
func (l *Log) Add(record []byte) error {
	l.current = binary.LittleEndian.AppendUint64(append(l.current, record...), uint64(len(record)))
	if len(l.current) < blockSize {
		return nil
	}
	full, err := l.store.put(l.current)
	l.full, l.current = append(l.full, full), l.current[:0]
	return err
}

// block returns block i, the last being the one that is not yet full.
func (l *Log) block(i int, buffer *[]byte) ([]byte, error) {
	if i == len(l.full) {
		return l.current, nil
	}
	return l.store.get(l.full[i], buffer)
}

// splitLast takes the last record off a block's data.
func splitLast(data []byte) (rest, record []byte) {
	end := len(data) - lengthSize
	start := end - int(binary.LittleEndian.Uint64(data[end:]))
	return data[:start], data[start:end]
}

// All yields the records from the oldest on. Each is valid until the next.
func (l *Log) All() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var buffer []byte
		var records [][]byte
		for i := range len(l.full) + 1 {
			data, err := l.block(i, &buffer)
			if err != nil {
				yield(nil, err)
				return
			}
			for records = records[:0]; len(data) > 0; {
				var record []byte
				data, record = splitLast(data)
				records = append(records, record)
			}
			for _, record := range slices.Backward(records) {
				if !yield(record, nil) {
					return
				}
			}
		}
	}
}

// A Cursor reads a Log from the newest record back.
type Cursor struct {
	log          *Log
	blocks       int // how many have yet to be read
	data, buffer []byte
}

// Backward returns a Cursor at the Log's end.
func (l *Log) Backward() *Cursor { return &Cursor{log: l, blocks: len(l.full) + 1} }

// Next returns a record that is valid until the next call, or nil at the start.
func (c *Cursor) Next() (record []byte, err error) {
	for len(c.data) == 0 {
		if c.blocks == 0 {
			return nil, nil
		}
		c.blocks--
		if c.data, err = c.log.block(c.blocks, &c.buffer); err != nil {
			return nil, err
		}
	}
	c.data, record = splitLast(c.data)
	return record, nil
}
