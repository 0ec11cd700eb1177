package translate

import (
	"go/ast"
	goconstant "go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// expression translates an expression. What may panic in it is hoisted: all panics are
// alike, so their order does not matter. Nor does that of its calls, as one that changes
// the receiver is all of a condition or of a right-hand side.
func (b *body) expression(e ast.Expr) term {
	known := b.Types[e]
	switch {
	case known.Value != nil:
		return constantTerm(e, known.Value)
	case known.IsNil():
		return list{}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return b.expression(e.X)
	case *ast.Ident:
		return variable(e.Name)
	case *ast.SelectorExpr:
		return &call{typeName(b.TypeOf(e.X)) + "_" + e.Sel.Name, []term{b.expression(e.X)}}
	case *ast.IndexExpr:
		if b.pure {
			return op("item", b.expression(e.X), b.expression(e.Index))
		}
		return b.hoist("item", op("index", b.expression(e.X), b.expression(e.Index)), true)
	case *ast.SliceExpr:
		return b.slice(e)
	case *ast.CompositeLit: // with no keys, so the values are in order
		if Element(known.Type) != nil {
			return list(each(e.Elts, b.expression))
		}
		return &call{"Build_" + typeName(known.Type), each(e.Elts, b.expression)}
	case *ast.UnaryExpr:
		switch e.Op {
		case token.NOT:
			return op("!", b.expression(e.X))
		case token.SUB:
			return op("negate_"+IntegerOf(known.Type).Wrap, b.expression(e.X))
		case token.AND: // a pointer stands for the struct's value
			return b.expression(e.X)
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return b.logical(e)
		}
		return arithmetic(e.Op, b.TypeOf(e.X), b.expression(e.X), b.expression(e.Y))
	case *ast.CallExpr:
		return b.call(e)
	}
	panic("translate: an expression outside the subset")
}

func digitsOf(value goconstant.Value) string { return goconstant.ToInt(value).ExactString() }

func constantTerm(e ast.Expr, value goconstant.Value) term {
	if value.Kind() == goconstant.Bool {
		return boolean(goconstant.BoolVal(value))
	}
	if name, ok := e.(*ast.Ident); ok {
		return global(name.Name)
	}
	if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.CHAR {
		return integer{digitsOf(value), literal.Value}
	}
	return integer{digits: digitsOf(value)}
}

// slice translates xs[i:] and xs[:i].
func (b *body) slice(e *ast.SliceExpr) term {
	items := b.expression(e.X)
	switch {
	case b.pure && e.High == nil:
		return op("suffix", items, b.expression(e.Low))
	case b.pure:
		return op("prefix", items, b.expression(e.High))
	case e.High == nil:
		return b.hoist("rest", op("from", items, b.expression(e.Low)), true)
	}
	return b.hoist("shortened", op("truncate", items, b.expression(e.High)), true)
}

// logical translates && and ||.
func (b *body) logical(e *ast.BinaryExpr) term {
	left := b.expression(e.X)
	before := b.take()
	right := b.expression(e.Y)
	needed := b.take()
	b.pending = before
	if len(needed) == 0 {
		return op(e.Op.String(), left, right)
	}
	// The right side may panic, so it must not be evaluated unless Go would.
	lazy := choice{left, after(needed, &result{[]term{right}}), &result{[]term{boolean(e.Op == token.LOR)}}}
	if e.Op == token.LOR {
		lazy.then, lazy.otherwise = lazy.otherwise, lazy.then
	}
	return b.hoist("test", lazy, canFail(lazy))
}

// arithmetic applies an operator to integers of the given type.
func arithmetic(operator token.Token, typ types.Type, left, right term) term {
	switch {
	case operator == token.NEQ:
		return op("!", op("==", left, right))
	case operator == token.QUO: // by a positive constant, so it neither panics nor wraps
		return op("quotient", left, right)
	case Wraps(operator):
		return op(IntegerOf(typ).Wrap, op(operator.String(), left, right))
	}
	return op(operator.String(), left, right)
}

// Wraps reports whether an operator's exact result can lie outside the type of its operands.
func Wraps(operator token.Token) bool {
	return operator == token.ADD || operator == token.SUB || operator == token.MUL
}

// Callee returns the full name of the function that e calls, such as len or slices.Concat, or "".
func Callee(info *types.Info, e *ast.CallExpr) string {
	switch object := typeutil.Callee(info, e).(type) {
	case *types.Builtin:
		return object.Name()
	case *types.Func:
		return object.FullName()
	}
	return ""
}

func (b *body) call(e *ast.CallExpr) term {
	if b.Types[e.Fun].IsType() {
		if to := IntegerOf(b.TypeOf(e)); !to.Holds(IntegerOf(b.TypeOf(e.Args[0]))) {
			return op(to.Wrap, b.expression(e.Args[0]))
		}
		return b.expression(e.Args[0])
	}
	switch name := Callee(b.Info, e); name {
	case "len", "slices.Concat", "slices.Contains":
		return op(name, each(e.Args, b.expression)...)
	case "make":
		return b.hoist("zeros", op("make", zero(Element(b.TypeOf(e))), b.expression(e.Args[1])), true)
	case "append":
		tail := b.expression(e.Args[1])
		if !e.Ellipsis.IsValid() {
			tail = list{tail}
		}
		// This is xs = append(xs[:0], ...). If xs itself panics, then so does the assignment.
		if _, emptied := e.Args[0].(*ast.SliceExpr); emptied {
			return tail
		}
		return op("slices.Concat", b.expression(e.Args[0]), tail)
	}
	return b.invoke(e, nil)[0]
}

// invoke translates a call of one of the package's functions, and returns its
// results, under the given names if there are any.
func (b *body) invoke(e *ast.CallExpr, names []string) []term {
	object, args := typeutil.StaticCallee(b.Info, e), e.Args
	if object.Signature().Recv() != nil {
		args = slices.Concat([]ast.Expr{e.Fun.(*ast.SelectorExpr).X}, args)
	}
	f, count := b.function(object), object.Signature().Results().Len()
	value := &call{f.name, each(args, b.expression)}
	if names == nil && count == 1 && !f.fallible && !f.writes {
		return []term{value}
	}
	for len(names) < count {
		names = append(names, b.temp("result"))
	}
	if !f.writes {
		b.bind(names, value, f.fallible)
	} else if receiver, whole := args[0].(*ast.Ident); whole {
		b.bind(slices.Concat([]string{receiver.Name}, names), value, f.fallible)
	} else {
		// The receiver has its old value until the store is done. So an index in
		// args[0] means the item that it meant before the call, as in Go.
		part := b.temp(typeName(b.TypeOf(args[0])))
		b.bind(slices.Concat([]string{part}, names), value, f.fallible)
		b.store(args[0], variable(part))
	}
	return variables(names)
}
