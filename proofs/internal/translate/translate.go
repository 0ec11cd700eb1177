// Package translate turns packages spec and flat into definitions for Coq and
// ACL2. It accepts by whitelist: what it has no rule for, it refuses with the
// position and the reason.
//
// There are two subsets. That of spec is pure, and its slices are values. That
// of flat has structs that their methods change, and rules (see alias.go) under
// which their slices behave as values too.
//
// Trust: the theorems are about this package's output, so they say something of
// the Go only as far as it is right.
package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Refusal says that source code is outside the subset.
type Refusal struct {
	Pos      token.Pos
	Position token.Position
	Reason   string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%v: %s", r.Position, r.Reason) }

// A Package is a translated package. Each definition comes after those it uses.
type Package struct {
	name        string
	pure        bool
	definitions []definition

	// The theorems pin these lists, so that they cover every call from outside.
	// They span the package, as a pointer to one struct converts to a pointer to
	// any other with the same fields. They are sorted, and empty for spec.
	structs []string // the exported structs
	writers []string // the exported methods that may change their receiver
	readers []string // the other exported functions, if they have an operation that can fail
}

// Analyzer reports what [Translate] refuses, in packages named spec and flat.
var Analyzer = &analysis.Analyzer{
	Name: "subset",
	Doc:  "check that spec and flat stay in the subset of Go that is proved",
	Run: func(pass *analysis.Pass) (any, error) {
		if name := pass.Pkg.Name(); name == "spec" || name == "flat" {
			if _, refusal := Translate(pass); refusal != nil {
				pass.Reportf(refusal.Pos, "%s", refusal.Reason)
			}
		}
		return nil, nil
	},
}

type translator struct {
	*analysis.Pass
	out       Package
	funcDecls map[*types.Func]*ast.FuncDecl
	typeDecls map[types.Object]typeDecl
	functions map[*types.Func]*function // nil while it is being translated
}

// Translate translates all of a package but its tests. Of the pass it uses only
// the files and their types.
func Translate(pass *analysis.Pass) (_ *Package, refusal *Refusal) {
	defer func() {
		if value := recover(); value != nil {
			if refusal, _ = value.(*Refusal); refusal == nil {
				panic(value)
			}
		}
	}()
	t := &translator{
		Pass:      pass,
		out:       Package{name: pass.Pkg.Name(), pure: pass.Pkg.Name() == "spec"},
		funcDecls: map[*types.Func]*ast.FuncDecl{},
		typeDecls: map[types.Object]typeDecl{},
		functions: map[*types.Func]*function{},
	}
	for _, name := range slices.Concat(pass.OtherFiles, pass.IgnoredFiles) {
		t.require(isTest(name), pass.Files[0], "%s would not be translated", name)
	}
	var functions []*types.Func
	var typeNames []types.Object
	var constants []*ast.GenDecl
	for _, file := range pass.Files {
		if t.inTest(file.Pos()) {
			continue
		}
		t.checkFile(file)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				object := t.TypesInfo.Defs[decl.Name].(*types.Func)
				t.funcDecls[object], functions = decl, append(functions, object)
			case *ast.GenDecl:
				t.require(decl.Tok != token.VAR, decl, "package-level variable")
				if decl.Tok == token.CONST {
					constants = append(constants, decl)
				}
				typeNames = append(typeNames, t.noteTypes(decl)...)
			}
		}
	}
	for _, name := range typeNames {
		t.defineType(name)
	}
	for _, decl := range constants {
		t.defineConstants(decl)
	}
	for _, object := range functions {
		switch f := t.function(object, t.funcDecls[object]); {
		case object.Exported() && len(f.writes) > 0:
			t.out.writers = append(t.out.writers, f.name)
		case object.Exported() && f.fallible:
			t.out.readers = append(t.out.readers, f.name)
		}
	}
	for _, name := range typeNames {
		if _, isStruct := name.Type().Underlying().(*types.Struct); isStruct && name.Exported() && !t.out.pure {
			t.out.structs = append(t.out.structs, name.Name())
		}
	}
	slices.Sort(t.out.writers)
	slices.Sort(t.out.readers)
	slices.Sort(t.out.structs)
	return &t.out, nil
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func (t *translator) inTest(pos token.Pos) bool {
	return isTest(t.Fset.PositionFor(pos, false).Filename)
}

func (t *translator) require(ok bool, at ast.Node, reason string, args ...any) {
	if !ok {
		panic(t.refusal(at, reason, args...))
	}
}

func (t *translator) refusal(at ast.Node, reason string, args ...any) *Refusal {
	return &Refusal{Pos: at.Pos(), Position: t.Fset.Position(at.Pos()), Reason: "outside the proved subset: " + fmt.Sprintf(reason, args...)}
}

var (
	// Generated names have an underscore, so no Go name can capture one.
	plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)
	directive = regexp.MustCompile(`^(//|/\*)(go:|line |export |\s*\+build)`)

	// reserved holds Coq's keywords, and the unqualified names in the output.
	reserved = strings.Fields(`as at cofix end exists fix forall fun in let match mod then using where with
		Prop Set Type M Ok Panic Stuck Z list negb tt unit`)
)

// checkFile refuses what could make a name, or the file, mean something else.
func (t *translator) checkFile(file *ast.File) {
	for _, spec := range file.Imports {
		t.require(spec.Name == nil && (spec.Path.Value == `"math"` || spec.Path.Value == `"slices"`), spec, "import of %s", spec.Path.Value)
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			t.require(comment.Text == "//go:noinline" || !directive.MatchString(comment.Text), comment, "compiler directive")
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.ArrayType: // not even under a constant len, whose text reslice cannot compare
			t.require(node.Len == nil, node, "array")
		case *ast.LabeledStmt:
			panic(t.refusal(node, "label"))
		case *ast.Ident:
			t.checkName(node)
		}
	}
}

func (t *translator) checkName(name *ast.Ident) {
	object := t.TypesInfo.Defs[name]
	if object == nil || name.Name == "_" {
		return
	}
	t.require(plainName.MatchString(name.Name), name, "the name %s has more than letters and digits", name)
	if scope := object.Parent(); scope != nil { // not a field or a method
		t.require(!slices.Contains(reserved, name.Name), name, "the name %s is reserved", name)
		_, outer := scope.Parent().LookupParent(name.Name, name.Pos())
		t.require(outer == nil || t.inTest(outer.Pos()), name, "%s shadows another name", name)
		t.require(!t.out.pure || !foldsOnto(object), name, "%s differs from another name only in case, which ACL2 ignores", name)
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
