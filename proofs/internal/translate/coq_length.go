package translate

import (
	"fmt"
	"go/types"
)

// coqTotalLength defines the sum of the lengths of all the slices in a value of a type
// that is not plain. No translated function uses it: it is for the theorems on memory.
func coqTotalLength(d *namedType) string {
	return fmt.Sprintf("Definition %s_total_length (value_ : %[1]s) : Z := %s.", d.name, coqLength(d.underlying, d.name, "value_"))
}

// coqLength returns that sum for a value. If t is the definition of a struct, then
// name is that struct's.
func coqLength(t types.Type, name, value string) string {
	switch t := t.(type) {
	case *types.Slice:
		if IsPlain(t.Elem()) {
			return "Go.len " + value
		}
		return fmt.Sprintf("Go.sum (fun item_ => 1 + %s) %s", coqLength(t.Elem(), "", "item_"), value)
	case *types.Struct:
		sum := "0"
		for field := range t.Fields() {
			if !IsPlain(field.Type()) {
				sum += " + " + coqLength(field.Type(), "", fmt.Sprintf("(%s_%s %s)", name, field.Name(), value))
			}
		}
		return sum
	}
	return typeName(t) + "_total_length " + value
}
