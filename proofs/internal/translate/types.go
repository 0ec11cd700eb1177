package translate

import (
	"go/ast"
	"go/types"
	"slices"
)

// An integerType says how a Go integer type wraps.
type integerType struct {
	wrap   string // the primitive that does it
	bits   int
	signed bool
}

var integerTypes = map[types.BasicKind]integerType{
	types.Int8:   {"int8", 8, true},
	types.Int32:  {"int32", 32, true},
	types.Int:    {"int64", 64, true},
	types.Uint8:  {"uint8", 8, false},
	types.Uint16: {"uint16", 16, false},
	types.Uint32: {"uint32", 32, false},
}

func integerOf(t types.Type) (integerType, bool) {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok {
		return integerType{}, false
	}
	found, ok := integerTypes[basic.Kind()]
	return found, ok
}

// holds reports whether every value of the other type is one of this type's.
func (t integerType) holds(other integerType) bool {
	return t == other || t.bits > other.bits && (t.signed || !other.signed)
}

func isInteger(t types.Type) bool { _, ok := integerOf(t); return ok }

func isScalar(t types.Type) bool { return isInteger(t) || t.Underlying() == types.Typ[types.Bool] }

// isPlain reports whether t is a scalar, or a struct of nothing but scalars. A copy
// of such a value shares no memory with it.
func isPlain(t types.Type) bool {
	record, ok := t.Underlying().(*types.Struct)
	if !ok {
		return isScalar(t)
	}
	for field := range record.Fields() {
		if !isScalar(field.Type()) {
			return false
		}
	}
	return true
}

// isOpaque reports whether t is a struct with no exported field.
func isOpaque(t types.Type) bool {
	record, ok := t.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(record.Fields()), (*types.Var).Exported)
}

func isPointer(t types.Type) bool { _, ok := t.(*types.Pointer); return ok }

// element returns a slice's element type, or nil.
func element(t types.Type) types.Type {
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
	case isInteger(t):
		return integer{digits: "0"}
	case isScalar(t):
		return boolean(false)
	case element(t) != nil:
		return list{}
	}
	return global(typeName(t) + "_zero")
}

// useType checks that a type is in the subset, and defines the names in it.
// In flat a struct that is not plain is allowed only in a field, so it is never copied.
func (t *translator) useType(typ types.Type, at ast.Node, inField bool) {
	switch typ := typ.(type) {
	case *types.Named:
		_, isStruct := typ.Underlying().(*types.Struct)
		t.require(typ.Obj().Pkg() == t.Pkg && (!isStruct || isPlain(typ) || inField || t.out.pure), at, "a value of type %v", typ)
		t.defineType(typ.Obj())
	case *types.Slice:
		t.useType(typ.Elem(), at, inField)
	default:
		_, basic := typ.(*types.Basic)
		t.require(basic && isScalar(typ), at, "the type %v", typ)
	}
}

type typeDecl struct {
	spec *ast.TypeSpec
	doc  string
}

func (t *translator) noteTypes(decl *ast.GenDecl) (names []types.Object) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.TypeSpec); ok {
			t.require(!spec.Assign.IsValid() && spec.TypeParams == nil, spec, "alias or generic type")
			name := t.TypesInfo.Defs[spec.Name]
			t.typeDecls[name], names = typeDecl{spec, decl.Doc.Text() + spec.Doc.Text()}, append(names, name)
		}
	}
	return names
}

// defineType does nothing the second time. A recursive type is thus used before
// it is defined, which Coq refuses.
func (t *translator) defineType(name types.Object) {
	decl, pending := t.typeDecls[name]
	if !pending {
		return
	}
	delete(t.typeDecls, name)
	underlying := name.Type().Underlying()
	if record, ok := underlying.(*types.Struct); ok {
		// Exported fields are safe in a plain struct with no methods. Nothing takes a pointer
		// to it, and a field that holds it is not exported, so a caller has only copies.
		isValue := isPlain(name.Type()) && name.Type().(*types.Named).NumMethods() == 0
		for field := range record.Fields() {
			t.require(!field.Embedded() && field.Name() != "_", decl.spec, "embedded or blank field")
			t.require(t.out.pure || !field.Exported() || isValue, decl.spec, "the exported field %s could be changed from outside", field.Name())
			t.useType(field.Type(), decl.spec, true)
		}
	} else {
		t.useType(underlying, decl.spec, false)
	}
	t.out.definitions = append(t.out.definitions, &namedType{heading{name.Name(), decl.doc}, underlying})
}

func (t *translator) defineConstants(decl *ast.GenDecl) {
	doc := decl.Doc.Text()
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		for _, name := range spec.Names {
			if name.Name != "_" {
				value := t.integer(t.TypesInfo.Defs[name].(*types.Const).Val(), name)
				t.out.definitions = append(t.out.definitions, &constant{heading{name.Name, doc + spec.Doc.Text() + spec.Comment.Text()}, value})
				doc = ""
			}
		}
	}
}
