package solve

import (
	"bufio"
	"io"
	"strconv"

	"github.com/lratify/lratify/internal/codec/model"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

// A Model says which variables are true. Those past its end are false.
type Model []bool

// Value reports whether the literal is true.
func (m Model) Value(l int32) bool {
	v := int(max(l, -l))
	return (v < len(m) && m[v]) == (l > 0)
}

// ReadModel reads the values of the variables up to the given one. Those that the
// file leaves out are false, which spoils no clause that has a true literal.
func ReadModel(file io.Reader, variables int32) (Model, error) {
	m := make(Model, variables+1)
	return m, model.Read(wire.NewScanner("the model", trusted.Unpack(file)), func(value model.Value) error {
		if 0 < value.Literal && value.Literal <= variables {
			m[value.Literal] = true
		}
		return nil
	})
}

// Write writes "v" lines for the variables up to the given one.
func (m Model) Write(w io.Writer, variables int32) error {
	const width = 78
	out, line := bufio.NewWriter(w), []byte("v")
	for v := int32(1); v <= variables; v++ {
		l := v
		if !m.Value(v) {
			l = -v
		}
		word := strconv.AppendInt([]byte{' '}, int64(l), 10)
		if len(line)+len(word) > width {
			_, _ = out.Write(append(line, '\n')) // Flush has the error
			line = line[:1]
		}
		line = append(line, word...)
	}
	_, _ = out.Write(append(line, " 0\n"...))
	return out.Flush()
}
