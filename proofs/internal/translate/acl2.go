package translate

import (
	"fmt"
	"go/types"
	"strings"
)

// ACL2 returns the definitions of package spec as an ACL2 book. Each name gets
// the package's in front, as Lisp has an apply of its own.
func (p *Package) ACL2() []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "; Generated from the Go package %s by `make prove`. Do not edit.\n\n", p.name)
	out.WriteString("(in-package \"ACL2\")\n(include-book \"go\")\n(set-ignore-ok t)\n(set-irrelevant-formals-ok t)\n")
	for _, d := range p.definitions {
		out.WriteString("\n")
		for line := range strings.Lines(strings.TrimSpace(d.comment()) + "\n") {
			out.WriteString(strings.TrimSpace("; "+line) + "\n")
		}
		switch d := d.(type) {
		case *constant:
			fmt.Fprintf(&out, "(defconst *spec.%s* %s)\n", d.name, d.value.digits)
		case *namedType:
			if record, ok := d.underlying.(*types.Struct); ok {
				var fields []string
				for i := range record.NumFields() {
					fields = append(fields, fmt.Sprint("field", i))
					fmt.Fprintf(&out, "(defun spec.%s_%s (fields) (nth %d fields))\n", d.name, record.Field(i).Name(), i)
				}
				fmt.Fprintf(&out, "(defun spec.Build_%s (%s) (list %[2]s))\n", d.name, strings.Join(fields, " "))
			}
		case *function:
			var params []string
			for _, param := range d.params {
				params = append(params, param.Name())
			}
			fmt.Fprintf(&out, "(defun spec.%s (%s)\n  %s)\n", d.name, strings.Join(params, " "), lispFunction(d).layOut(2))
		}
	}
	return []byte(out.String())
}

// A form is an atom, or a list with head as its first item.
type form struct {
	head string
	args []form
	list bool
}

func apply(head string, args ...form) form { return form{head, args, true} }

func lispFunction(f *function) form {
	if f.done == nil {
		return lisp(f.body)
	}
	items := form{head: todo}
	bindings := []form{apply(todo, apply("cdr", items))}
	if f.item != "_" {
		bindings = append([]form{apply(f.item, apply("car", items))}, bindings...)
	}
	return apply("if", apply("consp", items), apply("let", apply("", bindings...), lisp(f.body)), lisp(f.done))
}

func lisp(t term) form {
	var parts []form
	for _, part := range t.parts() {
		parts = append(parts, lisp(part))
	}
	switch t := t.(type) {
	case variable:
		return form{head: string(t)}
	case global:
		return form{head: "*spec." + string(t) + "*"}
	case integer:
		return form{head: t.digits}
	case boolean:
		return form{head: map[boolean]string{true: "t", false: "nil"}[t]}
	case list:
		return apply("list", parts...)
	case primitive:
		return apply(primitives[t.name].acl2, parts...)
	case *call:
		return apply("spec."+t.name, parts...)
	case let:
		return apply("let", apply("", apply(t.names[0], parts[0])), parts[1])
	case choice:
		return apply("if", parts...)
	case *result:
		return parts[0]
	}
	panic("translate: spec has no panics")
}

const lineWidth = 96

// layOut prints a form that starts at the given column, on one line if it fits.
func (f form) layOut(column int) string {
	if !f.list {
		return f.head
	}
	open := "(" + f.head + " "
	if f.head == "" || len(f.args) == 0 {
		open = "(" + f.head
	}
	indents, texts := make([]int, len(f.args)), make([]string, len(f.args))
	for i, arg := range f.args {
		if indents[i] = column + len(open); f.head == "let" && i > 0 {
			indents[i] = column + 2
		}
		texts[i] = arg.layOut(indents[i])
	}
	if flat := open + strings.Join(texts, " ") + ")"; f.head != "if" && f.head != "let" && column+len(flat) <= lineWidth && !strings.Contains(flat, "\n") {
		return flat
	}
	for i := 1; i < len(texts); i++ {
		texts[i] = "\n" + strings.Repeat(" ", indents[i]) + texts[i]
	}
	return open + strings.Join(texts, "") + ")"
}
