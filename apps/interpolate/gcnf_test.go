package interpolate

import (
	"bytes"
	"reflect"
	"testing"
)

// FuzzGCNF has a lenient header change nothing in a file that is read without it.
func FuzzGCNF(f *testing.F) {
	f.Add([]byte("p gcnf 2 3 2\n{0} 1 0\n{2} -2 0\n{1} -1 2 0\n"), int64(1))
	f.Add([]byte("p gcnf 1 1 1\n{0} 1 0\n{2} -2 0\n"), int64(0))
	f.Fuzz(func(t *testing.T, file []byte, cut int64) {
		strict, err := ReadGCNF("f", bytes.NewReader(file), cut, false)
		lenient, lenientErr := ReadGCNF("f", bytes.NewReader(file), cut, true)
		if err == nil && (lenientErr != nil || !reflect.DeepEqual(strict, lenient)) {
			t.Fatalf("%q is %v, but with a lenient header %v: %v", file, strict, lenient, lenientErr)
		}
	})
}
