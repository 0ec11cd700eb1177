// Package subset refuses the Go that package translate has no rule for, or would
// translate wrongly. It accepts by whitelist, and gives the position and the reason.
//
// There are two subsets. That of spec is pure. That of flat has structs that their
// methods change, and rules (see alias.go) under which their slices behave as values.
//
// Trust: it only reads the source, and translate takes nothing from it. So a bug here
// changes no definition, and matters only if it lets through something that spec or
// flat really has. Then a theorem can be false of the Go.
package subset

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// A Refusal says that source code is outside the subset.
type Refusal struct {
	Pos      token.Pos
	Position token.Position
	Reason   string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%v: %s", r.Position, r.Reason) }

type checker struct {
	*types.Info
	source    *packages.Package
	pure      bool
	decls     map[*types.Func]*ast.FuncDecl
	functions map[*types.Func]*body // nil while it is being checked
}

// Check returns the first reason to refuse a package, or nil. It passes over tests.
func Check(source *packages.Package) (refusal *Refusal) {
	defer func() {
		if value := recover(); value != nil {
			if refusal, _ = value.(*Refusal); refusal == nil {
				panic(value)
			}
		}
	}()
	c := &checker{source.TypesInfo, source, translate.IsPure(source.Types), map[*types.Func]*ast.FuncDecl{}, map[*types.Func]*body{}}
	for _, name := range slices.Concat(source.OtherFiles, source.IgnoredFiles) {
		c.require(isTest(name), source.Syntax[0], "%s would not be translated", name)
	}
	var functions []*types.Func
	for _, file := range source.Syntax {
		if c.inTest(file.Pos()) {
			continue
		}
		c.checkFile(file)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				object := c.Defs[decl.Name].(*types.Func)
				c.decls[object], functions = decl, append(functions, object)
			case *ast.GenDecl:
				c.declaration(decl)
			}
		}
	}
	for _, object := range functions {
		c.function(object, c.decls[object])
	}
	return nil
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func (c *checker) inTest(pos token.Pos) bool {
	return isTest(c.source.Fset.PositionFor(pos, false).Filename)
}

func (c *checker) require(ok bool, at ast.Node, reason string, args ...any) {
	if !ok {
		panic(c.refusal(at, reason, args...))
	}
}

func (c *checker) refusal(at ast.Node, reason string, args ...any) *Refusal {
	return &Refusal{Pos: at.Pos(), Position: c.source.Fset.Position(at.Pos()), Reason: "outside the proved subset: " + fmt.Sprintf(reason, args...)}
}

func (c *checker) declaration(decl *ast.GenDecl) {
	c.require(decl.Tok != token.VAR, decl, "package-level variable")
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			c.namedType(spec)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				c.require(name.Name == "_" || constant.ToInt(c.Defs[name].(*types.Const).Val()).Kind() == constant.Int, name, "a constant that is not an integer")
			}
		}
	}
}

func (c *checker) namedType(spec *ast.TypeSpec) {
	c.require(!spec.Assign.IsValid() && spec.TypeParams == nil, spec, "alias or generic type")
	typ := c.TypeOf(spec.Name).(*types.Named)
	if translate.Struct(typ) == nil {
		c.useType(typ.Underlying(), spec, false)
		return
	}
	// Exported fields are safe in a plain struct with no methods. Nothing takes a pointer
	// to it, and a field that holds it is not exported, so a caller has only copies.
	isValue := translate.IsPlain(typ) && typ.NumMethods() == 0
	for _, field := range translate.Fields(typ) {
		c.require(!field.Embedded() && field.Name() != "_", spec, "embedded or blank field")
		c.require(c.pure || !field.Exported() || isValue, spec, "the exported field %s could be changed from outside", field.Name())
		c.useType(field.Type(), spec, true)
	}
}

// useType checks that a type is in the subset. In flat a struct that is not plain is
// allowed only in place, in a field or behind a pointer, so it is never copied.
func (c *checker) useType(typ types.Type, at ast.Node, inPlace bool) {
	switch typ := typ.(type) {
	case *types.Named:
		copyable := translate.Struct(typ) == nil || translate.IsPlain(typ) || c.pure
		c.require(typ.Obj().Pkg() == c.source.Types && (copyable || inPlace), at, "a value of type %v", typ)
	case *types.Slice:
		c.useType(typ.Elem(), at, inPlace)
	default:
		_, basic := typ.(*types.Basic)
		c.require(basic && translate.IsScalar(typ), at, "the type %v", typ)
	}
}
