package layout

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/internal/trusted"
)

// Package check may compare a verdict with Verified, Satisfiable or Valid, and give them its
// own names. It may not use them in any other way, or compute a verdict.
func TestOnlyTheTrustedPackageMakesAVerdict(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, module+"check/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal(err)
	}
	comparisons := 0
	for _, p := range loaded {
		isVerdict := func(e ast.Expr) bool {
			typ := p.TypesInfo.TypeOf(e)
			return typ != nil && types.Unalias(typ).String() == module+"internal/trusted.Verdict"
		}
		for _, file := range p.Syntax {
			ast.Inspect(file, func(node ast.Node) bool {
				made := false
				switch node := node.(type) {
				case *ast.GenDecl:
					return node.Tok != token.CONST
				case *ast.IncDecStmt:
					made = isVerdict(node.X)
				case *ast.AssignStmt:
					made = node.Tok != token.ASSIGN && node.Tok != token.DEFINE && isVerdict(node.Lhs[0])
				case *ast.CallExpr:
					made = p.TypesInfo.Types[node.Fun].IsType() && isVerdict(node)
				case *ast.BinaryExpr:
					if (node.Op == token.EQL || node.Op == token.NEQ) && isVerdict(node.X) {
						comparisons++
						return false
					}
					made = isVerdict(node)
				case ast.Expr:
					value := p.TypesInfo.Types[node].Value
					made = value != nil && isVerdict(node) && (value.String() == fmt.Sprint(uint8(trusted.Verified)) || value.String() == fmt.Sprint(uint8(trusted.Satisfiable)) || value.String() == fmt.Sprint(uint8(trusted.Valid)))
				}
				if made {
					t.Errorf("%v makes a verdict", p.Fset.Position(node.Pos()))
				}
				return true
			})
		}
	}
	if comparisons == 0 {
		t.Error("no verdict was seen at all")
	}
}
