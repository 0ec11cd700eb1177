package translate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A body is the state of translating one function.
type body struct {
	*translator
	decl     *ast.FuncDecl
	out      *function
	receiver *types.Var   // if it points to a struct
	scope    []*types.Var // the variables in scope, oldest first
	temps    int
	pending  []let     // what the expression at hand needs done first
	returns  []*result // to be given the receiver, should the function change it

	loop     *function
	ranging  *ast.RangeStmt // while inside the loop
	nextItem func() term    // goes round the loop
}

// function translates a function the first time that it is asked for.
func (t *translator) function(object *types.Func, at ast.Node) *function {
	if done, started := t.functions[object]; started {
		t.require(done != nil, at, "recursion")
		return done
	}
	t.functions[object] = nil
	decl, signature := t.funcDecls[object], object.Signature()
	t.require(decl.Body != nil && decl.Type.TypeParams == nil && !signature.Variadic(), decl, "bodiless, generic or variadic function")
	b := &body{translator: t, decl: decl, out: &function{heading: heading{object.Name(), decl.Doc.Text()}}}
	f := b.out
	if receiver := signature.Recv(); receiver != nil {
		pointer, isPointer := receiver.Type().(*types.Pointer)
		t.require(!t.out.pure && plainName.MatchString(receiver.Name()), decl, "method in spec, or with no name for its receiver")
		if isPointer {
			_, isStruct := pointer.Elem().Underlying().(*types.Struct)
			t.require(isStruct, decl, "pointer to what is not a struct")
			b.receiver = receiver
		} else {
			t.require(isInteger(receiver.Type()), decl, "a value receiver would lose its changes")
		}
		f.name = typeName(receiver.Type()) + "_" + f.name
		b.scope = append(b.scope, receiver)
	}
	hasPointer := false
	for param := range signature.Params().Variables() {
		t.require(plainName.MatchString(param.Name()), decl, "parameter with no name")
		if pointer, ok := param.Type().(*types.Pointer); ok && !t.out.pure && isOpaque(pointer.Elem()) {
			hasPointer = true
			t.useType(pointer.Elem(), decl, true)
		} else {
			t.useType(param.Type(), decl, false)
		}
		b.scope = append(b.scope, param)
	}
	for value := range signature.Results().Variables() {
		t.require(value.Name() == "", decl, "named result")
		t.require(t.out.pure || isPlain(value.Type()), decl, "a result of type %v would be shared with the caller", value.Type())
		t.useType(value.Type(), decl, false)
		f.results = append(f.results, value.Type())
	}
	t.require(!t.out.pure || len(f.results) == 1, decl, "a function of spec has one result")
	f.params = slices.Clone(b.scope)
	f.body = b.block(decl.Body.List, func() term { return b.result(nil) })
	t.require(!hasPointer || len(f.writes) == 0, decl, "a function with a pointer parameter changes its receiver, which may be the same struct")
	b.finish()
	t.functions[object] = f
	return f
}

func (b *body) result(values []term) term {
	b.returns = append(b.returns, &result{values})
	return b.returns[len(b.returns)-1]
}

// finish adds what is known only at the end, and defines the function.
func (b *body) finish() {
	f := b.out
	if len(f.writes) > 0 {
		f.results = slices.Insert(f.results, 0, b.receiver.Type())
		for _, r := range b.returns {
			r.values = slices.Insert(r.values, 0, term(variable(b.receiver.Name())))
		}
	}
	f.fallible = canFail(f.body)
	if loop := b.loop; loop != nil {
		f.fallible = f.fallible || canFail(loop.body) || canFail(loop.done)
		loop.fallible, loop.results = f.fallible, f.results
		b.translator.out.definitions = append(b.translator.out.definitions, loop)
	}
	b.translator.out.definitions = append(b.translator.out.definitions, f)
}

// rangeLoop turns the loop, and the code after it, into a function of its own.
func (b *body) rangeLoop(s *ast.RangeStmt, next func() term) term {
	b.require(b.loop == nil && slices.Contains(b.decl.Body.List, ast.Stmt(s)), s, "a function has at most one loop, and not inside an if")
	counts := isInteger(b.typeOf(s.X))
	b.require((counts || element(b.typeOf(s.X)) != nil) && s.Tok != token.ASSIGN, s, "range over what is not a slice or an integer, or into older variables")
	items, itemsType, keyName, itemName := b.expression(s.X), b.typeOf(s.X), s.Key, s.Value
	if counts { // Go reads the bound once, so this is a range over the list 0, 1, ...
		items, itemsType, keyName, itemName = b.primitive(s, "below", items), types.NewSlice(itemsType), nil, s.Key
	}
	before, outer := b.take(), slices.Clone(b.scope)
	loop := &function{heading: heading{b.out.name + "_loop", fmt.Sprintf("The loop of %s, and what follows it.", b.out.name)}, item: "_"}
	first, again := &call{loop.name, []term{items}}, &call{loop.name, []term{variable(todo)}}
	loop.params = []*types.Var{types.NewParam(token.NoPos, nil, todo, itemsType)}
	if key := b.declare(keyName); key != nil {
		loop.params = append(loop.params, key)
		first.args = append(first.args, integer{digits: "0"})
		again.args = append(again.args, op("+", variable(key.Name()), integer{digits: "1"}))
	}
	if item := b.declare(itemName); item != nil {
		loop.item = item.Name()
	}

	written := len(b.out.writes)
	b.loop, b.ranging, b.nextItem = loop, s, func() term { return again }
	loop.body = b.block(s.Body.List, b.nextItem)
	b.protect(s.X, b.out.writes[written:])
	b.ranging, b.nextItem, b.scope = nil, nil, outer
	loop.done = next()

	for _, v := range outer {
		used := func(t term) bool { name, _ := t.(variable); return string(name) == v.Name() }
		if v == b.receiver || contains(loop.body, used) || contains(loop.done, used) {
			loop.params = append(loop.params, v)
			first.args, again.args = append(first.args, variable(v.Name())), append(again.args, variable(v.Name()))
		}
	}
	return after(before, first)
}

// declare brings the variable that e defines into scope, if it does define one.
func (b *body) declare(e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	v, _ := b.TypesInfo.Defs[name].(*types.Var)
	if v == nil || v.Name() == "_" {
		return nil
	}
	b.useType(v.Type(), e, false)
	b.scope = append(b.scope, v)
	return v
}

// hoist has the value computed before the expression at hand, under a new name.
func (b *body) hoist(hint string, value term, fallible bool) term {
	name := b.temp(hint)
	b.bind([]string{name}, value, fallible)
	return variable(name)
}

func (b *body) temp(hint string) string {
	b.temps++
	return fmt.Sprintf("%s_%d", hint, b.temps)
}

func (b *body) bind(names []string, value term, fallible bool) {
	b.pending = append(b.pending, let{names: names, value: value, fallible: fallible})
}

// take returns the pending bindings, and starts afresh.
func (b *body) take() []let {
	taken := b.pending
	b.pending = nil
	return taken
}

// after returns a term that makes the bindings and then is rest.
func after(bindings []let, rest term) term {
	for _, binding := range slices.Backward(bindings) {
		binding.body = rest
		rest = binding
	}
	return rest
}
