package fast

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// packSlack is how many bytes must follow a packed list for it to be unpacked.
const packSlack = 3

// pack appends a list to a record: its length, then each item in as many bytes
// as the largest needs. That is nearly as small as varints, and has no branches.
func pack[T lit | slot](record []byte, items []T) []byte {
	var all T
	for _, item := range items {
		all |= item
	}
	width := max(1, (bits.Len32(uint32(all))+7)/8)
	record = binary.AppendUvarint(record, uint64(len(items))<<2|uint64(width-1))
	start, size := len(record), width*len(items)
	body := slices.Grow(record, size+packSlack)[:start+size+packSlack]
	for i, item := range items {
		binary.LittleEndian.PutUint32(body[start+i*width:], uint32(item))
	}
	return body[:start+size]
}

// unpack appends a packed list to items, and returns the rest of the record.
func unpack[T lit | slot](items []T, record []byte) ([]T, []byte) {
	head, record := number(record)
	count, width := int(head>>2), int(head&3)+1
	mask := uint32(1<<(8*width) - 1)
	start := len(items)
	items = slices.Grow(items, count)[:start+count]
	for i := range items[start:] {
		items[start+i] = T(binary.LittleEndian.Uint32(record[i*width:]) & mask)
	}
	return items, record[count*width:]
}

// number reads a varint, and returns the rest of the record.
func number(record []byte) (uint64, []byte) {
	value, size := binary.Uvarint(record)
	return value, record[size:]
}

// A paged is a list that grows without being copied, and so without ever
// needing twice its size.
type paged[T any] struct {
	pages [][]T
	size  int
}

const pageSize = 1 << 12

func (p *paged[T]) push(item T) {
	if p.size%pageSize == 0 {
		p.pages = append(p.pages, nil)
		if p.size > 0 {
			p.pages[len(p.pages)-1] = make([]T, 0, pageSize)
		}
	}
	last := &p.pages[len(p.pages)-1]
	*last = append(*last, item)
	p.size++
}

func (p *paged[T]) at(i int) T { return p.pages[uint(i)/pageSize][uint(i)%pageSize] }
