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
	name     string
	receiver *types.Var   // if it points to a struct
	scope    []*types.Var // the variables in scope, oldest first
	temps    int
	pending  []let     // what the expression at hand needs done first
	returns  []*result // to be given the receiver, should the function change it
	loop     *function
	nextItem term // goes round the loop
}

// FunctionName returns the name that a function or method has for the provers.
func FunctionName(f *types.Func) string {
	if receiver := f.Signature().Recv(); receiver != nil {
		return typeName(receiver.Type()) + "_" + f.Name()
	}
	return f.Name()
}

// function translates a function the first time that it is asked for.
func (t *translator) function(object *types.Func) *function {
	if done := t.functions[object]; done != nil {
		return done
	}
	b, signature := &body{translator: t, name: FunctionName(object)}, object.Signature()
	if receiver := signature.Recv(); receiver != nil {
		b.scope = append(b.scope, receiver)
		if _, isPointer := receiver.Type().(*types.Pointer); isPointer {
			b.receiver = receiver
		}
	}
	b.scope = slices.AppendSeq(b.scope, signature.Params().Variables())
	f := &function{name: b.name, params: slices.Clone(b.scope)}
	f.results = each(slices.Collect(signature.Results().Variables()), (*types.Var).Type)
	f.body = b.block(t.bodies[object].List, func() term { return b.result(nil) })
	b.define(f)
	t.functions[object] = f
	return f
}

func (b *body) result(values []term) term {
	b.returns = append(b.returns, &result{values})
	return b.returns[len(b.returns)-1]
}

// define adds what is known only at the end, and defines the function after its loop.
func (b *body) define(f *function) {
	code := list{f.body}
	if b.loop != nil {
		code = append(code, b.loop.body, b.loop.done)
	}
	f.fallible, f.writes = canFail(code), b.receiver != nil && assigns(code, b.receiver)
	if f.writes {
		f.results = slices.Insert(f.results, 0, b.receiver.Type())
		for _, r := range b.returns {
			r.values = slices.Insert(r.values, 0, term(variable(b.receiver.Name())))
		}
	}
	if b.loop != nil {
		b.loop.fallible, b.loop.results = f.fallible, f.results
		b.definitions = append(b.definitions, b.loop)
	}
	b.definitions = append(b.definitions, f)
}

// rangeLoop turns the function's one loop, and the code after it, into a function of its own.
func (b *body) rangeLoop(s *ast.RangeStmt, next func() term) term {
	items, itemsType, keyName, itemName := b.expression(s.X), b.TypeOf(s.X), s.Key, s.Value
	if IsInteger(itemsType) { // Go reads the bound once, so this is a range over the list 0, 1, ...
		items, itemsType, keyName, itemName = op("below", items), types.NewSlice(itemsType), nil, s.Key
	}
	before, outer := b.take(), slices.Clone(b.scope)
	loop := &function{name: b.name + "_loop", item: "_"}
	first, again := &call{loop.name, []term{items}}, &call{loop.name, []term{variable(todo)}}
	addParam := func(v *types.Var, atFirst, thereafter term) {
		loop.params = append(loop.params, v)
		first.args, again.args = append(first.args, atFirst), append(again.args, thereafter)
	}
	loop.params = []*types.Var{types.NewParam(token.NoPos, nil, todo, itemsType)}
	if key := b.declare(keyName); key != nil {
		addParam(key, integer{digits: "0"}, op("+", variable(key.Name()), integer{digits: "1"}))
	}
	if item := b.declare(itemName); item != nil {
		loop.item = item.Name()
	}

	b.loop, b.nextItem = loop, again
	loop.body = b.block(s.Body.List, func() term { return again })
	b.scope = outer
	loop.done = next()

	for _, v := range outer {
		used := func(t term) bool { name, _ := t.(variable); return string(name) == v.Name() }
		if v == b.receiver || contains(list{loop.body, loop.done}, used) {
			addParam(v, variable(v.Name()), variable(v.Name()))
		}
	}
	return after(before, first)
}

// declare brings the variable that e defines into scope, if it does define one.
func (b *body) declare(e ast.Expr) *types.Var {
	name, _ := e.(*ast.Ident)
	v, _ := b.Defs[name].(*types.Var)
	if v == nil || v.Name() == "_" {
		return nil
	}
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
