package translate

import (
	"go/types"
	"slices"
)

// An Integer says how a Go integer type wraps.
type Integer struct {
	Wrap   string // the primitive that does it
	Bits   int
	Signed bool
}

var integers = map[types.BasicKind]Integer{
	types.Int8:   {"int8", 8, true},
	types.Int32:  {"int32", 32, true},
	types.Int:    {"int64", 64, true},
	types.Uint8:  {"uint8", 8, false},
	types.Uint16: {"uint16", 16, false},
	types.Uint32: {"uint32", 32, false},
}

// IntegerOf returns the zero Integer for a type that is none of those above.
func IntegerOf(t types.Type) Integer {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return integers[basic.Kind()]
	}
	return Integer{}
}

// Holds reports whether every value of the other type is one of this type's.
func (t Integer) Holds(other Integer) bool {
	return t == other || t.Bits > other.Bits && (t.Signed || !other.Signed)
}

// IsInteger reports whether t is an integer type that has a translation.
func IsInteger(t types.Type) bool { return IntegerOf(t).Bits > 0 }

// IsScalar reports whether t is such an integer type, or a boolean one.
func IsScalar(t types.Type) bool { return IsInteger(t) || t.Underlying() == types.Typ[types.Bool] }

// IsPlain reports whether t is a scalar, or a struct of nothing but scalars. A copy
// of such a value shares no memory with it.
func IsPlain(t types.Type) bool {
	if Struct(t) == nil {
		return IsScalar(t)
	}
	return !slices.ContainsFunc(Fields(t), func(field *types.Var) bool { return !IsScalar(field.Type()) })
}

// Struct returns the struct that t is, or nil.
func Struct(t types.Type) *types.Struct { record, _ := t.Underlying().(*types.Struct); return record }

// Fields returns the fields of a struct.
func Fields(t types.Type) []*types.Var { return slices.Collect(Struct(t).Fields()) }

// Element returns a slice's element type, or nil.
func Element(t types.Type) types.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return nil
}

// typeName returns the name of a named type, or of the one that t points to.
func typeName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return t.(*types.Named).Obj().Name()
}

func zero(t types.Type) term {
	switch {
	case IsInteger(t):
		return integer{digits: "0"}
	case IsScalar(t):
		return boolean(false)
	case Element(t) != nil:
		return list{}
	}
	return global(typeName(t) + "_zero")
}
