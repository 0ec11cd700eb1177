package subset

// The provers take slices for values, while in Go two of them can share memory.
// These rules leave no way to tell the difference in flat:
//
//   - A slice in the receiver owns its memory. It is only ever assigned a
//     shorter or longer version of itself, or nil, and is never returned.
//   - Any other slice is a view: a parameter, or the operand or item of a range.
//     Nothing is written through it, and while it is in use nothing is written
//     to the field that it came from.
//   - A struct that holds a slice is never copied. It is a field, or an item of
//     a slice in a field, and such items start as zeros.
//   - A parameter may point to a struct only in a function that writes nothing,
//     so it cannot matter whether that struct is also the receiver.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lratify/lratify/proofs/internal/translate"
)

// A path is a chain of field names from the receiver. It stands for all that is
// in that field. Indices are left out, so it stands for every item alike.
type path []string

func (p path) overlaps(other path) bool {
	shared := min(len(p), len(other))
	return slices.Equal(p[:shared], other[:shared])
}

func (b *body) isReceiver(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && b.receiver != nil && b.Uses[name] == b.receiver
}

// pathOf returns the field of the receiver that e is, or is a part of.
func (b *body) pathOf(e ast.Expr) (path, bool) {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return b.pathOf(e.X)
	case *ast.IndexExpr:
		return b.pathOf(e.X)
	case *ast.SliceExpr:
		return b.pathOf(e.X)
	case *ast.SelectorExpr:
		p, ok := b.pathOf(e.X)
		return append(p, e.Sel.Name), ok
	}
	return nil, b.isReceiver(e)
}

// protect refuses writes to the field that a view comes from.
func (b *body) protect(view ast.Expr, writes []path) {
	if p, ok := b.pathOf(view); ok && b.isSlice(view) {
		b.require(!slices.ContainsFunc(writes, p.overlaps), view, "%s may change while it is in use", types.ExprString(view))
	}
}

// noteWrites takes over the writes of a method that is called on owner.
func (b *body) noteWrites(owner ast.Expr, writes []path, args []ast.Expr) {
	prefix, ok := b.pathOf(owner)
	b.require(ok, owner, "a change to what is not part of the receiver")
	start := len(b.writes)
	for _, p := range writes {
		b.writes = append(b.writes, slices.Concat(prefix, p))
	}
	for _, arg := range args {
		b.protect(arg, b.writes[start:])
	}
}

// reslice checks the new value of a slice in the receiver.
func (b *body) reslice(target, value ast.Expr) {
	// No name is shadowed and no call in there changes anything, so the same text
	// means the same slice. But ExprString leaves out what is inside a composite literal.
	for node := range ast.Preorder(target) {
		_, abridged := node.(*ast.CompositeLit)
		b.require(!abridged, node, "a composite literal in the index of a slice that is assigned")
	}
	isTarget := func(e ast.Expr) bool { return types.ExprString(e) == types.ExprString(target) }
	shortened := func(e ast.Expr) ast.Expr {
		if s, ok := e.(*ast.SliceExpr); ok && isTarget(s.X) && s.Low == nil && !s.Slice3 {
			return s.High
		}
		return nil
	}
	if b.Types[value].IsNil() {
		return
	}
	if length := shortened(value); length != nil {
		b.expression(length)
		return
	}
	c, ok := value.(*ast.CallExpr)
	b.require(ok && translate.Callee(b.Info, c) == "append" && len(c.Args) == 2, value, "a slice may be assigned only nil, a prefix of itself, or an append to one")
	base, added := c.Args[0], c.Args[1]
	b.require(isTarget(base) || shortened(base) != nil, base, "append to another slice")
	if made, ok := added.(*ast.CallExpr); ok && translate.Callee(b.Info, made) == "make" && len(made.Args) == 2 && c.Ellipsis.IsValid() {
		b.expression(made.Args[1])
	} else {
		b.require(translate.IsPlain(translate.Element(b.typeOf(target))), added, "appending a slice would share its memory")
		b.expression(added)
	}
	b.require(isTarget(base) || types.ExprString(shortened(base)) == "0", base, "append to a prefix that is not empty")
}

// slice checks xs[i:] and, in spec, xs[:i]. Go checks an upper bound against
// the capacity, which a list lacks, so it has to be the index of a range over xs.
func (b *body) slice(e *ast.SliceExpr) {
	b.require(b.isSlice(e.X) && (e.Low == nil) != (e.High == nil), e, "this kind of slicing")
	if e.High == nil {
		b.expression(e.X, e.Low)
		return
	}
	name, _ := e.X.(*ast.Ident)
	b.require(b.pure && !e.Slice3 && name != nil && b.ranging != nil && b.ranging.Key != nil &&
		types.ExprString(b.ranging.X) == name.Name && types.ExprString(b.ranging.Key) == types.ExprString(e.High),
		e, "an upper bound could reach past the length")
	for node := range ast.Preorder(b.ranging) {
		if s, ok := node.(*ast.AssignStmt); ok && s.Tok == token.ASSIGN {
			b.require(types.ExprString(s.Lhs[0]) != name.Name, s, "%s changes in a loop that slices it", name)
		}
	}
}

func isPointer(t types.Type) bool { _, ok := t.(*types.Pointer); return ok }

// isOpaque reports whether t is a struct with no exported field.
func isOpaque(t types.Type) bool {
	return translate.Struct(t) != nil && !slices.ContainsFunc(translate.Fields(t), (*types.Var).Exported)
}

// pointer checks the argument for a parameter that is a pointer.
func (b *body) pointer(e ast.Expr) {
	root := e
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		root = address.X
	}
	for field, ok := root.(*ast.SelectorExpr); ok; field, ok = root.(*ast.SelectorExpr) {
		root = field.X
	}
	b.require(b.isPointerVariable(root), e, "a pointer that is not the receiver, a parameter, or the address of a field of either")
}

func (b *body) isPointerVariable(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, ok := b.Uses[name].(*types.Var)
	return ok && isPointer(v.Type())
}
