// Package translate gives packages spec and flat their meaning, as definitions for
// Coq and ACL2. It is right only for code that package subset accepts.
//
// Package spec is pure, and its slices are values. Package flat has structs that their
// methods change: such a method takes its receiver's value, and returns the new one.
// Package subset sees to it that flat's slices and pointers behave as values too.
//
// Trust: the theorems are about this package's output, so a bug here can make them
// false of the Go. It uses no other package of this module.
package translate

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

// Load parses and type-checks the package in a folder, without its tests. The overlay,
// which may be nil, gives contents to read in place of files, by absolute path.
func Load(dir string, overlay map[string][]byte) (*packages.Package, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir, Overlay: overlay}, ".")
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("%s is in no Go module", dir)
	}
	if errors := loaded[0].Errors; len(errors) > 0 {
		return nil, fmt.Errorf("%s does not compile: %w", dir, errors[0])
	}
	return loaded[0], nil
}

// A Package is a translated package. Each definition comes after those it uses.
type Package struct {
	pure        bool
	definitions []definition

	// The theorems pin these lists, so that they cover every call from outside.
	// They span the package, as a pointer to one struct converts to a pointer to
	// any other with the same fields.
	structs []string // the exported structs
	writers []string // the exported methods that may change their receiver
	readers []string // the other exported functions, if they have an operation that can fail
}

// IsPure reports whether a package is translated in the manner of spec.
func IsPure(p *types.Package) bool { return p.Name() == "spec" }

type translator struct {
	*types.Info
	Package
	bodies    map[*types.Func]*ast.BlockStmt
	functions map[*types.Func]*function
	defined   map[*types.Named]bool
}

// Translate translates a package's types, then its constants, then its functions.
func Translate(source *packages.Package) *Package {
	t := &translator{
		Info:      source.TypesInfo,
		Package:   Package{pure: IsPure(source.Types)},
		bodies:    map[*types.Func]*ast.BlockStmt{},
		functions: map[*types.Func]*function{},
		defined:   map[*types.Named]bool{},
	}
	for _, spec := range nodes[*ast.TypeSpec](source.Syntax) {
		t.defineType(t.TypeOf(spec.Name))
	}
	for _, name := range nodes[*ast.Ident](source.Syntax) {
		if c, ok := t.Defs[name].(*types.Const); ok && c.Name() != "_" {
			t.definitions = append(t.definitions, &constant{c.Name(), digitsOf(c.Val())})
		}
	}
	var functions []*types.Func
	for _, decl := range nodes[*ast.FuncDecl](source.Syntax) {
		object := t.Defs[decl.Name].(*types.Func)
		t.bodies[object], functions = decl.Body, append(functions, object)
	}
	for _, object := range functions {
		switch f := t.function(object); {
		case object.Exported() && f.writes:
			t.writers = append(t.writers, f.name)
		case object.Exported() && f.fallible:
			t.readers = append(t.readers, f.name)
		}
	}
	slices.Sort(t.structs)
	slices.Sort(t.writers)
	slices.Sort(t.readers)
	return &t.Package
}

// nodes returns the nodes of one kind, in the order of the source.
func nodes[N ast.Node](files []*ast.File) (found []N) {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if node, ok := node.(N); ok {
				found = append(found, node)
			}
		}
	}
	return found
}

// defineType defines the names in a type that are not yet defined, innermost first.
// A recursive type is thus used before it is defined, which Coq refuses.
func (t *translator) defineType(typ types.Type) {
	switch typ := typ.(type) {
	case *types.Slice:
		t.defineType(typ.Elem())
	case *types.Struct:
		for field := range typ.Fields() {
			t.defineType(field.Type())
		}
	case *types.Named:
		if t.defined[typ] {
			return
		}
		t.defined[typ] = true
		t.defineType(typ.Underlying())
		t.definitions = append(t.definitions, &namedType{typeName(typ), typ.Underlying()})
		if Struct(typ) != nil && typ.Obj().Exported() {
			t.structs = append(t.structs, typeName(typ))
		}
	}
}
