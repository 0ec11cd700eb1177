package translate

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// Coq returns the package's definitions as a Coq file.
func (p *Package) Coq() []byte {
	var out strings.Builder
	fmt.Fprintf(&out, "(* Generated from the Go package %s by `make prove`. Do not edit. *)\n\nFrom Lratify Require Import Go.\n", p.name)
	for _, d := range p.definitions {
		out.WriteString("\n")
		if doc := strings.TrimSpace(d.comment()); doc != "" {
			fmt.Fprintf(&out, "(** %s *)\n", strings.ReplaceAll(coqComment(doc), "\n", "\n    "))
		}
		switch d := d.(type) {
		case *constant:
			fmt.Fprintf(&out, "Definition %s : Z := %s.\n", d.name, d.value.digits)
		case *namedType:
			coqNamedType(&out, d)
			if !p.pure && !isPlain(d.underlying) {
				fmt.Fprintf(&out, "\n(** The sum of the lengths of all its slices, at any depth. *)\n")
				fmt.Fprintf(&out, "Definition %s_total_length (value_ : %[1]s) : Z :=\n  %s.\n", d.name, coqTotalLength(d.underlying, d.name, "value_"))
			}
		case *function:
			coqFunction(&out, d)
		}
	}
	if !p.pure {
		coqTuple(&out, "exported_structs", "The exported structs.", p.structs)
		coqTuple(&out, "exported_writers", "The exported methods, of any type, that may change their receiver.", p.writers)
		coqTuple(&out, "exported_fallible_readers", "The other exported functions, if they have an operation that can fail.", p.readers)
	}
	return []byte(strings.ReplaceAll(out.String(), "\n    \n", "\n\n"))
}

func coqTuple(out *strings.Builder, name, doc string, items []string) {
	fmt.Fprintf(out, "\n(** %s *)\nDefinition %s :=\n  (%s).\n", doc, name, cmp.Or(strings.Join(items, ",\n   "), "tt"))
}

// coqComment keeps text from opening or closing a comment or a string.
func coqComment(text string) string {
	return strings.NewReplacer(`"`, "'", "*", "∗").Replace(text)
}

func coqNamedType(out *strings.Builder, d *namedType) {
	record, ok := d.underlying.(*types.Struct)
	if !ok {
		fmt.Fprintf(out, "Definition %s := %s.\n", d.name, coqType(d.underlying))
		return
	}
	fields := slices.Collect(record.Fields())
	each := func(text func(*types.Var) string) string {
		var lines []string
		for _, field := range fields {
			lines = append(lines, d.name+"_"+field.Name()+text(field))
		}
		return strings.Join(lines, ";\n     ")
	}
	fmt.Fprintf(out, "Record %s :=\n  {  %s }.\n", d.name, each(func(f *types.Var) string { return " : " + coqType(f.Type()) }))
	fmt.Fprintf(out, "\nDefinition %s_zero : %[1]s :=\n  {| %s |}.\n", d.name, each(func(f *types.Var) string { return " := " + coqTerm(zero(f.Type())) }))
	for _, changed := range fields {
		if changed.Exported() { // of spec, which changes no struct
			continue
		}
		fmt.Fprintf(out, "\nDefinition %s_set_%s (old_ : %[1]s) (new_ : %[3]s) : %[1]s :=\n  {| %[4]s |}.\n", d.name, changed.Name(), coqType(changed.Type()),
			each(func(f *types.Var) string {
				if f == changed {
					return " := new_"
				}
				return fmt.Sprintf(" := %s_%s old_", d.name, f.Name())
			}))
	}
}

// coqTotalLength returns the sum of the lengths of all the slices in a value that is
// not plain. If t is the definition of a struct, then name is that struct's.
func coqTotalLength(t types.Type, name, value string) string {
	switch t := t.(type) {
	case *types.Slice:
		if isPlain(t.Elem()) {
			return "Go.len " + value
		}
		return fmt.Sprintf("Go.sum (fun item_ => 1 + %s) %s", coqTotalLength(t.Elem(), "", "item_"), value)
	case *types.Struct:
		terms := []string{"0"}
		for field := range t.Fields() {
			if !isPlain(field.Type()) {
				terms = append(terms, coqTotalLength(field.Type(), "", fmt.Sprintf("(%s_%s %s)", name, field.Name(), value)))
			}
		}
		return strings.Join(terms, " +\n  ")
	}
	return typeName(t) + "_total_length " + value
}

func coqType(t types.Type) string {
	switch t := t.(type) {
	case *types.Slice:
		return "list " + parenthesized(coqType(t.Elem()))
	case *types.Basic:
		if isInteger(t) {
			return "Z"
		}
		return "bool"
	}
	return typeName(t)
}

func parenthesized(text string) string {
	if strings.Contains(text, " ") {
		return "(" + text + ")"
	}
	return text
}

func coqFunction(out *strings.Builder, f *function) {
	head := f.name
	for _, param := range f.params {
		head += fmt.Sprintf(" (%s : %s)", param.Name(), coqType(param.Type()))
	}
	var results []string
	for _, t := range f.results {
		results = append(results, coqType(t))
	}
	typ := cmp.Or(strings.Join(results, " * "), "unit")
	if f.fallible {
		typ = "M " + parenthesized(typ)
	}
	if f.done == nil {
		fmt.Fprintf(out, "Definition %s : %s :=\n  %s.\n", head, typ, coqBlock(f.body, f.fallible, "\n  "))
		return
	}
	const line = "\n    "
	fmt.Fprintf(out, "Fixpoint %s : %s :=\n  match %s with\n  | %s :: %[3]s =>%[5]s\n  | [] =>%[6]s\n  end.\n",
		head, typ, todo, f.item, line+coqBlock(f.body, f.fallible, line), line+coqBlock(f.done, f.fallible, line))
}

// coqBlock prints a term that stands for statements. line starts a new line.
func coqBlock(t term, fallible bool, line string) string {
	switch t := t.(type) {
	case let:
		names := cmp.Or(strings.Join(t.names, ", "), "_")
		if len(t.names) > 1 {
			names = "'(" + names + ")"
		}
		value := " " + coqBlock(t.value, t.fallible, line+"  ")
		if strings.Contains(value, "\n") {
			value = line + " " + value
		}
		keyword := "let "
		if t.fallible {
			keyword = "let! "
		}
		return keyword + names + " :=" + value + " in" + line + coqBlock(t.body, fallible, line)
	case choice:
		then := coqBlock(t.then, fallible, line+"  ")
		if strings.Contains(then, "\n") {
			then = line + "  " + then + line
		} else {
			then = " " + then + " "
		}
		return "if " + coqTerm(t.test) + " then" + then + "else" + line + coqBlock(t.otherwise, fallible, line)
	case *result:
		text := "tt"
		if len(t.values) == 1 {
			text = coqTerm(t.values[0])
		} else if len(t.values) > 1 {
			text = "(" + coqJoin(t.values, ", ", coqTerm) + ")"
		}
		if fallible && len(t.values) == 1 {
			return "Ok " + coqArgument(t.values[0])
		} else if fallible {
			return "Ok " + text
		}
		return text
	case abort:
		return "Panic"
	}
	return coqTerm(t)
}

func coqTerm(t term) string {
	switch t := t.(type) {
	case integer:
		if t.note != "" {
			return fmt.Sprintf("%s (* %s *)", t.digits, coqComment(t.note))
		}
		if t.digits[0] == '-' {
			return "(" + t.digits + ")"
		}
		return t.digits
	case list:
		return "[" + coqJoin(t, "; ", coqTerm) + "]"
	case *call:
		return strings.TrimSpace(t.name + " " + coqJoin(t.args, " ", coqArgument))
	case primitive:
		if spelling := primitives[t.name]; spelling.infix {
			return coqJoin(t.args, " "+spelling.coq+" ", coqOperand)
		}
		return coqTerm(&call{primitives[t.name].coq, t.args})
	}
	return fmt.Sprint(t) // a variable, a global or a boolean
}

func coqOperand(t term) string {
	if p, ok := t.(primitive); ok && primitives[p.name].infix {
		return coqArgument(t)
	}
	return coqTerm(t)
}

func coqArgument(t term) string {
	if _, isList := t.(list); !isList && len(t.parts()) > 0 {
		return "(" + coqTerm(t) + ")"
	}
	return coqTerm(t)
}

func coqJoin(terms []term, separator string, print func(term) string) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = print(t)
	}
	return strings.Join(texts, separator)
}
