package translate

import (
	"fmt"
	"go/types"
	"regexp"
	"strings"
)

// lispNames spells the primitives that spec may use. acl2/go.lisp defines those that ACL2 lacks.
var lispNames = map[string]string{
	"!": "not", "&&": "and", "||": "or",
	"==": "==", "<": "<", "<=": "<=", ">": ">", ">=": ">=",
	"+": "+", "-": "-", "int64": "int64", "negate_int32": "negate32",
	"len": "len", "slices.Concat": "append", "slices.Contains": "contains",
	"item": "item", "prefix": "slice-to", "suffix": "slice-from",
}

// ACL2Has reports whether ACL2 has a name for a primitive.
func ACL2Has(name string) bool { return lispNames[name] != "" }

var lispComment = regexp.MustCompile(`(?m)^;[^\r\n]*$`)

// ACL2 returns the definitions of package spec as an ACL2 book. Each name gets
// the package's in front, as Lisp has an apply of its own.
func (p *Package) ACL2() File {
	sections := []Section{{"", []string{`(in-package "ACL2")`, `(include-book "go")`, "(set-ignore-ok t)", "(set-irrelevant-formals-ok t)"}}}
	for _, d := range p.definitions {
		switch d := d.(type) {
		case *constant:
			sections = append(sections, Section{d.name, []string{form("defconst", lisp(global(d.name)), d.digits)}})
		case *namedType:
			sections = append(sections, Section{d.name, lispStruct(d)})
		case *function:
			sections = append(sections, Section{d.name, []string{defun(d.name, each(d.params, (*types.Var).Name), lispFunction(d))}})
		}
	}
	return File{sections, lispComment}
}

func form(items ...string) string { return "(" + strings.Join(items, " ") + ")" }

func apply(head string, args []string) string { return form(append([]string{head}, args...)...) }

func defun(name string, params []string, body string) string {
	return form("defun", "spec."+name, form(params...), body)
}

// lispStruct defines a struct as the list of its fields. Other types need no definition.
func lispStruct(d *namedType) (commands []string) {
	if Struct(d.underlying) == nil {
		return nil
	}
	var params []string
	for i, field := range Fields(d.underlying) {
		params = append(params, fmt.Sprint("field", i))
		commands = append(commands, defun(d.name+"_"+field.Name(), []string{"fields"}, fmt.Sprintf("(nth %d fields)", i)))
	}
	return append(commands, defun("Build_"+d.name, params, apply("list", params)))
}

func lispFunction(f *function) string {
	if f.done == nil {
		return lisp(f.body)
	}
	bindings := form(todo, form("cdr", todo))
	if f.item != "_" {
		bindings = form(f.item, form("car", todo)) + " " + bindings
	}
	return form("if", form("consp", todo), form("let", form(bindings), lisp(f.body)), lisp(f.done))
}

func lisp(t term) string {
	parts := each(t.parts(), lisp)
	switch t := t.(type) {
	case variable:
		return string(t)
	case global:
		return "*spec." + string(t) + "*"
	case integer:
		return t.digits
	case boolean:
		return map[boolean]string{true: "t", false: "nil"}[t]
	case list:
		return apply("list", parts)
	case primitive:
		return apply(lispNames[t.name], parts)
	case *call:
		return apply("spec."+t.name, parts)
	case let:
		return form("let", form(form(t.names[0], parts[0])), parts[1])
	case choice:
		return apply("if", parts)
	case *result:
		return parts[0]
	}
	panic("translate: spec has no panics")
}
