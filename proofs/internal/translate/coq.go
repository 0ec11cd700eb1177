package translate

import (
	"cmp"
	"fmt"
	"go/types"
	"regexp"
	"strings"
)

// These tables spell the primitives. coq/Go.v says what the names that start with Go mean.
var (
	coqInfix = map[string]string{
		"&&": "&&", "||": "||", "+": "+", "-": "-", "*": "*", "slices.Concat": "++",
		"==": "=?", "<": "<?", "<=": "<=?", ">": ">?", ">=": ">=?",
	}
	coqPrefix = map[string]string{
		"!": "negb", "quotient": "Z.quot",
		"&": "Z.land", "|": "Z.lor", "^": "Z.lxor", "&^": "Z.ldiff", ">>": "Z.shiftr",
		"int8": "Go.int8", "int32": "Go.int32", "int64": "Go.int64",
		"uint8": "Go.uint8", "uint16": "Go.uint16", "uint32": "Go.uint32",
		"negate_int32": "Go.negate32", "negate_int64": "Go.negate64",
		"len": "Go.len", "slices.Contains": "Go.contains", "below": "Go.below", "make": "Go.make",
		"item": "Go.item", "prefix": "Go.prefix", "suffix": "Go.suffix",
		"index": "Go.index", "update": "Go.update", "from": "Go.from", "truncate": "Go.truncate",
	}
)

// CoqHas reports whether Coq has a name for a primitive.
func CoqHas(name string) bool { return coqInfix[name] != "" || coqPrefix[name] != "" }

// With no star or double quote inside, a comment opens no other comment and no string.
// What follows it cannot run on from the word before it.
var coqComment = regexp.MustCompile(`[ \n]\(\*\*? [^*"]* \*\)([ \n),;\]]|\.\n)`)

// CoqEscape replaces the characters that a comment may not have.
func CoqEscape(text string) string { return strings.NewReplacer(`"`, "'", "*", "∗").Replace(text) }

// Coq returns the package's definitions for Coq.
func (p *Package) Coq() File {
	file := File{comment: coqComment}
	add := func(name string, commands ...string) { file.Sections = append(file.Sections, Section{name, commands}) }
	add("", "From Lratify Require Import Go.")
	for _, d := range p.definitions {
		switch d := d.(type) {
		case *constant:
			add(d.name, fmt.Sprintf("Definition %s : Z := %s.", d.name, d.digits))
		case *namedType:
			add(d.name, coqNamedType(d)...)
			if !p.pure && !IsPlain(d.underlying) {
				add(d.name+"_total_length", coqTotalLength(d))
			}
		case *function:
			add(d.name, coqFunction(d))
		}
	}
	if !p.pure {
		tuple := func(name string, items []string) {
			add(name, fmt.Sprintf("Definition %s := (%s).", name, cmp.Or(strings.Join(items, ", "), "tt")))
		}
		tuple("exported_structs", p.structs)
		tuple("exported_writers", p.writers)
		tuple("exported_fallible_readers", p.readers)
	}
	return file
}

// coqNamedType defines a type. A struct also gets its zero value, and a setter for each
// field that is not exported. The others are never assigned.
func coqNamedType(d *namedType) []string {
	if Struct(d.underlying) == nil {
		return []string{fmt.Sprintf("Definition %s := %s.", d.name, coqType(d.underlying))}
	}
	fields := func(text func(*types.Var) string) string {
		return strings.Join(each(Fields(d.underlying), func(f *types.Var) string { return d.name + "_" + f.Name() + text(f) }), "; ")
	}
	commands := []string{
		fmt.Sprintf("Record %s := { %s }.", d.name, fields(func(f *types.Var) string { return " : " + coqType(f.Type()) })),
		fmt.Sprintf("Definition %s_zero : %[1]s := {| %s |}.", d.name, fields(func(f *types.Var) string { return " := " + coqTerm(zero(f.Type())) })),
	}
	for _, changed := range Fields(d.underlying) {
		values := fields(func(f *types.Var) string {
			if f == changed {
				return " := new_"
			}
			return fmt.Sprintf(" := %s_%s old_", d.name, f.Name())
		})
		if !changed.Exported() {
			commands = append(commands, fmt.Sprintf("Definition %s_set_%s (old_ : %[1]s) (new_ : %[3]s) : %[1]s := {| %[4]s |}.",
				d.name, changed.Name(), coqType(changed.Type()), values))
		}
	}
	return commands
}

func coqType(t types.Type) string {
	switch t := t.(type) {
	case *types.Slice:
		return "list " + parenthesized(coqType(t.Elem()))
	case *types.Basic:
		if IsInteger(t) {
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

func coqFunction(f *function) string {
	head := f.name
	for _, param := range f.params {
		head += fmt.Sprintf(" (%s : %s)", param.Name(), coqType(param.Type()))
	}
	typ := cmp.Or(strings.Join(each(f.results, coqType), " * "), "unit")
	if f.fallible {
		typ = "M " + parenthesized(typ)
	}
	if f.done == nil {
		return fmt.Sprintf("Definition %s : %s := %s.", head, typ, coqBlock(f.body, f.fallible))
	}
	return fmt.Sprintf("Fixpoint %s : %s := match %s with | %s :: %[3]s => %[5]s | [] => %[6]s end.",
		head, typ, todo, f.item, coqBlock(f.body, f.fallible), coqBlock(f.done, f.fallible))
}

// coqBlock prints a term that stands for statements.
func coqBlock(t term, fallible bool) string {
	switch t := t.(type) {
	case let:
		keyword, names := "let", cmp.Or(strings.Join(t.names, ", "), "_")
		if t.fallible {
			keyword = "let!"
		}
		if len(t.names) > 1 {
			names = "'(" + names + ")"
		}
		return fmt.Sprintf("%s %s := %s in %s", keyword, names, coqBlock(t.value, t.fallible), coqBlock(t.body, fallible))
	case choice:
		return fmt.Sprintf("if %s then %s else %s", coqTerm(t.test), coqBlock(t.then, fallible), coqBlock(t.otherwise, fallible))
	case *result:
		if fallible {
			return "Ok " + coqTuple(t.values, coqArgument)
		}
		return coqTuple(t.values, coqTerm)
	case abort:
		return "Panic"
	}
	return coqTerm(t)
}

// coqTuple prints any number of values as one. If there is just one, alone prints it.
func coqTuple(values []term, alone func(term) string) string {
	switch len(values) {
	case 0:
		return "tt"
	case 1:
		return alone(values[0])
	}
	return "(" + strings.Join(each(values, coqTerm), ", ") + ")"
}

func coqTerm(t term) string {
	switch t := t.(type) {
	case integer:
		if t.note != "" {
			return fmt.Sprintf("%s (* %s *)", t.digits, CoqEscape(t.note))
		}
		if t.digits[0] == '-' {
			return "(" + t.digits + ")"
		}
		return t.digits
	case list:
		return "[" + strings.Join(each(t, coqTerm), "; ") + "]"
	case *call:
		return strings.Join(append([]string{t.name}, each(t.args, coqArgument)...), " ")
	case primitive:
		if symbol := coqInfix[t.name]; symbol != "" {
			return strings.Join(each(t.args, coqOperand), " "+symbol+" ")
		}
		return coqTerm(&call{coqPrefix[t.name], t.args})
	}
	return fmt.Sprint(t) // a variable, a global or a boolean
}

func coqOperand(t term) string {
	if p, ok := t.(primitive); ok && coqInfix[p.name] != "" {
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
