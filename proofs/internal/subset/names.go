package subset

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	// Generated names have an underscore, so no Go name can capture one.
	plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)
	directive = regexp.MustCompile(`^(//|/\*)(go:|line |export |\s*\+build)`)

	// reserved holds Coq's keywords, and the unqualified names in the output.
	reserved = strings.Fields(`as at cofix end exists fix forall fun in let match mod then using where with
		Prop Set Type M Ok Panic Stuck Z list negb tt unit`)
)

// checkFile refuses what could make a name, or the file, mean something else.
func (c *checker) checkFile(file *ast.File) {
	for _, spec := range file.Imports {
		c.require(spec.Name == nil && (spec.Path.Value == `"math"` || spec.Path.Value == `"slices"`), spec, "import of %s", spec.Path.Value)
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			c.require(comment.Text == "//go:noinline" || !directive.MatchString(comment.Text), comment, "compiler directive")
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.ArrayType: // not even under a constant len, whose text reslice cannot compare
			c.require(node.Len == nil, node, "array")
		case *ast.LabeledStmt:
			panic(c.refusal(node, "label"))
		case *ast.Ident:
			c.checkName(node)
		}
	}
}

func (c *checker) checkName(name *ast.Ident) {
	object := c.Defs[name]
	if object == nil || name.Name == "_" {
		return
	}
	c.require(plainName.MatchString(name.Name), name, "the name %s has more than letters and digits", name)
	if scope := object.Parent(); scope != nil { // not a field or a method
		c.require(!slices.Contains(reserved, name.Name), name, "the name %s is reserved", name)
		_, outer := scope.Parent().LookupParent(name.Name, name.Pos())
		c.require(outer == nil || c.inTest(outer.Pos()), name, "%s shadows another name", name)
		c.require(!c.pure || !foldsOnto(object), name, "%s differs from another name only in case, which ACL2 ignores", name)
	}
}

// foldsOnto reports whether the object can be confused with another of its kind.
func foldsOnto(object types.Object) bool {
	for scope := object.Parent(); scope != types.Universe; scope = scope.Parent() {
		for _, name := range scope.Names() {
			_, isType := scope.Lookup(name).(*types.TypeName)
			if !isType && name != object.Name() && strings.EqualFold(name, object.Name()) && (scope == object.Parent() || scope != object.Pkg().Scope()) {
				return true
			}
		}
	}
	return false
}
