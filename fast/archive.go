package fast

import (
	"encoding/binary"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/spool"
)

// An archive holds clauses, packed, each followed by some numbers, its notes, and then by its witness if it has one.
type archive struct {
	blocks [][]byte
	bytes  int
	record []byte // scratch
}

// An address is where a clause is in an archive.
type address struct{ block, start uint32 }

const (
	firstBlock = 1 << 10
	blockSize  = 1 << 20
)

func (a *archive) add(clause []lit, witness format.Witness, notes ...int64) address {
	a.record = spool.Pack(a.record[:0], clause)
	for _, note := range notes {
		a.record = binary.AppendUvarint(a.record, uint64(note))
	}
	if len(witness) > 0 {
		a.record = spool.PackWitness(a.record, witness)
	}
	size, last := len(a.record)+spool.Slack, len(a.blocks)-1
	if last < 0 || len(a.blocks[last])+size > cap(a.blocks[last]) {
		a.blocks = append(a.blocks, make([]byte, 0, max(size, min(firstBlock+a.bytes, blockSize))))
		last++
	}
	at := address{uint32(last), uint32(len(a.blocks[last]))}
	a.blocks[last] = append(a.blocks[last], a.record...)
	a.bytes += len(a.record)
	return at
}

// read unpacks a clause into buffer. Its notes follow in the second result.
func (a *archive) read(at address, buffer []lit) (clause []lit, notes []byte) {
	return spool.Unpack(buffer[:0], a.blocks[at.block][at.start:])
}

// steps is the part of recording that can run ahead, on the reader's thread. It yields an addition for each
// clause of the formula, and then the proof's steps. It archives each clause that is added, and leaves
// out its repeated literals. See [archived].
func (a *archive) steps(formula format.Formula, proof format.Steps) format.Steps {
	return func(yield func(*format.Step, error) bool) {
		normalizer := index.New(0, nil)
		var out format.Step
		add := func(clause []lit, notes ...int64) bool {
			set, hash := normalizer.Normalize(clause)
			at := a.add(set, out.Witness, notes...)
			out.Clause, out.ID, out.Slot = set, int64(at.block)<<32|int64(at.start), slot(hash)
			return yield(&out, nil)
		}
		for clause := range formula.Clauses {
			if !add(clause) {
				return
			}
		}
		proof(func(step *format.Step, err error) bool {
			if err != nil {
				return yield(nil, err)
			}
			if step.Kind == format.Delete {
				step.Slot = slot(index.Hash(step.Clause))
				return yield(step, nil)
			}
			out.Number, out.Position, out.Witness = step.Number, step.Position, step.Witness
			return add(step.Clause, step.Number<<1|int64(min(1, len(step.Witness))), step.Position.Line, step.Position.Byte)
		})
	}
}

// archived returns the address and the hash of a clause that [archive.steps] has added. They travel in
// ID and Slot, which a step with no hints does not use. A deletion has a hash in Slot too, but that is
// wrong if it repeats a literal, and so serves only for prefetching.
func archived(step *format.Step) (at address, hash uint32) {
	return address{uint32(step.ID >> 32), uint32(step.ID)}, uint32(step.Slot)
}
