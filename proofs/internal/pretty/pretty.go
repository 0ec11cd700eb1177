// Package pretty breaks a prover's input into lines, indents them, and adds the Go's comments.
//
// Trust: none. What it returns is used only if [translate.File.Matcher] finds the same words in it.
package pretty

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/translate"
)

const generated = "Generated from the Go package %s by `make prove`. Do not edit."

// A heading is what the source says of a generated name.
type heading struct {
	doc        string
	isFunction bool
}

func headings(source *packages.Package) map[string]heading {
	all := map[string]heading{
		"exported_structs":          {doc: "The exported structs."},
		"exported_writers":          {doc: "The exported methods, of any type, that may change their receiver."},
		"exported_fallible_readers": {doc: "The other exported functions, if they have an operation that can fail."},
	}
	add := func(name, doc string, isFunction bool) { all[name] = heading{strings.TrimSpace(doc), isFunction} }
	for _, file := range source.Syntax {
		groupDoc := ""
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				name := translate.FunctionName(source.TypesInfo.Defs[node.Name].(*types.Func))
				add(name, node.Doc.Text(), true)
				add(name+"_loop", fmt.Sprintf("The loop of %s, and what follows it.", name), true)
			case *ast.GenDecl:
				groupDoc = node.Doc.Text()
			case *ast.TypeSpec:
				add(node.Name.Name, groupDoc+node.Doc.Text(), false)
				add(node.Name.Name+"_total_length", "The sum of the lengths of all its slices, at any depth.", false)
			case *ast.ValueSpec:
				for _, name := range node.Names {
					if _, isConstant := source.TypesInfo.Defs[name].(*types.Const); isConstant && name.Name != "_" {
						add(name.Name, groupDoc+node.Doc.Text()+node.Comment.Text(), false)
						groupDoc = ""
					}
				}
			}
		}
	}
	return all
}
