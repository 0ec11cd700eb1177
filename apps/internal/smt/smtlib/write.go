package smtlib

// Nothing that is written here is trusted.

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// SortText returns a sort as a script writes it.
func SortText(terms *term.Store, sort term.Sort) string {
	if sort.IsDeclared() {
		return sexpr.Name(terms.SortName(sort))
	}
	return terms.SortName(sort)
}

// ValueText returns a value as a model writes it.
func ValueText(terms *term.Store, sort term.Sort, value *big.Rat) string {
	switch {
	case sort == term.Bool:
		return fmt.Sprint(value.Sign() != 0)
	case sort.Width() > 0:
		digits := value.Num().Text(2)
		return "#b" + strings.Repeat("0", sort.Width()-len(digits)) + digits
	case sort.IsDeclared():
		return fmt.Sprintf("(as %s %s)", sexpr.Name("@"+terms.SortName(sort)+"_"+value.Num().String()), SortText(terms, sort))
	case value.Sign() < 0:
		return "(- " + ValueText(terms, sort, new(big.Rat).Neg(value)) + ")"
	case sort == term.Int:
		return value.Num().String()
	case value.IsInt():
		return value.Num().String() + ".0"
	}
	return fmt.Sprintf("(/ %v.0 %v.0)", value.Num(), value.Denom())
}

// ModelText returns the answer to get-model.
func ModelText(terms *term.Store, functions []*term.Function, tables term.Tables) string {
	var text strings.Builder
	text.WriteString("(\n")
	for _, f := range functions {
		var parameters []string
		for i, sort := range f.Domain {
			parameters = append(parameters, fmt.Sprintf("(x!%d %s)", i, SortText(terms, sort)))
		}
		fmt.Fprintf(&text, "  (define-fun %s (%s) %s", sexpr.Name(f.Name), strings.Join(parameters, " "), SortText(terms, f.Range))
		otherwise, open := new(big.Rat), 1
		var entries []term.Entry
		if table := tables[f]; table != nil {
			entries = table.Entries
		}
		for _, entry := range entries {
			if len(f.Domain) == 0 {
				otherwise = entry.Value
			} else if entry.Value.Sign() != 0 {
				fmt.Fprintf(&text, "\n    (ite %s %s", condition(terms, f, entry.Args), ValueText(terms, f.Range, entry.Value))
				open++
			}
		}
		fmt.Fprintf(&text, " %s%s\n", ValueText(terms, f.Range, otherwise), strings.Repeat(")", open))
	}
	text.WriteString(")")
	return text.String()
}

// condition says that the parameters have these values.
func condition(terms *term.Store, f *term.Function, args []*big.Rat) string {
	var tests []string
	for i, arg := range args {
		tests = append(tests, fmt.Sprintf("(= x!%d %s)", i, ValueText(terms, f.Domain[i], arg)))
	}
	if len(tests) == 1 {
		return tests[0]
	}
	return "(and " + strings.Join(tests, " ") + ")"
}
