package spool

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/lratify/lratify/format"
)

// Slack is how much capacity must follow a packed list for it to be unpacked.
const Slack = 3

// Pack appends a list to a record: its length, then each item in as many bytes
// as the largest needs. That is nearly as small as varints, and has no branches.
func Pack[T ~int32 | ~uint32](record []byte, items []T) []byte {
	var all T
	for _, item := range items {
		all |= item
	}
	width := max(1, (bits.Len32(uint32(all))+7)/8)
	record = binary.AppendUvarint(record, uint64(len(items))<<2|uint64(width-1))
	start, size := len(record), width*len(items)
	body := slices.Grow(record, size+Slack)[:start+size+Slack]
	for i, item := range items {
		binary.LittleEndian.PutUint32(body[start+i*width:], uint32(item))
	}
	return body[:start+size]
}

// Unpack appends a packed list to items, and returns the rest of the record.
func Unpack[T ~int32 | ~uint32](items []T, record []byte) ([]T, []byte) {
	head, record := Number(record)
	count, width := int(head>>2), int(head&3)+1
	mask := uint32(1<<(8*width) - 1)
	start, body := len(items), record[:cap(record)]
	items = slices.Grow(items, count)[:start+count]
	for i := range items[start:] {
		items[start+i] = T(binary.LittleEndian.Uint32(body[i*width:]) & mask)
	}
	return items, record[count*width:]
}

// Number reads a varint, and returns the rest of the record.
func Number(record []byte) (uint64, []byte) {
	value, size := binary.Uvarint(record)
	return value, record[size:]
}

// PackWitness is Pack for a witness.
func PackWitness(record []byte, witness format.Witness) []byte {
	record = binary.AppendUvarint(record, uint64(len(witness)))
	for _, m := range witness {
		record = binary.AppendUvarint(binary.AppendUvarint(record, uint64(m.From)), uint64(m.To))
	}
	return record
}

// UnpackWitness is Unpack for a witness.
func UnpackWitness(witness format.Witness, record []byte) (format.Witness, []byte) {
	count, record := Number(record)
	for range count {
		var from, to uint64
		from, record = Number(record)
		to, record = Number(record)
		witness = append(witness, format.Mapping{From: format.Lit(from), To: format.Lit(to)})
	}
	return witness, record
}

// Hints unpacks the hints of steps, into memory that it reuses.
type Hints struct{ slots []format.Slot }

// Unpack reads the rest of a record: a list of hints and then, unless the step is RUP,
// the list for the lemma's own image and one for each case.
func (h *Hints) Unpack(step *format.Step, record []byte) {
	h.slots, record = Unpack(h.slots[:0], record)
	step.Hints, step.Own, step.Cases = h.slots, nil, step.Cases[:0]
	for first := true; len(record) > 0; first = false {
		start := len(h.slots)
		if h.slots, record = Unpack(h.slots, record); first {
			step.Own = h.slots[start:]
		} else {
			step.Cases = append(step.Cases, h.slots[start:])
		}
	}
}
