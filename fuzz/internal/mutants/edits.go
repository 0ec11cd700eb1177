package mutants

import (
	"go/ast"
	"go/token"
	"strconv"
)

// An edit replaces a stretch of source.
type edit struct {
	start, end token.Pos
	text       string
}

// same stands, in an edit's text, for what it replaces.
const same = "$"

// slips lists what each operator or keyword may be mistaken for.
var slips = map[token.Token][]token.Token{
	token.EQL:        {token.NEQ},
	token.NEQ:        {token.EQL},
	token.LSS:        {token.LEQ, token.GEQ},
	token.LEQ:        {token.LSS, token.GTR},
	token.GTR:        {token.GEQ, token.LEQ},
	token.GEQ:        {token.GTR, token.LSS},
	token.LAND:       {token.LOR},
	token.LOR:        {token.LAND},
	token.ADD:        {token.SUB},
	token.SUB:        {token.ADD},
	token.AND:        {token.OR},
	token.OR:         {token.AND},
	token.XOR:        {token.OR},
	token.AND_NOT:    {token.AND},
	token.SHL:        {token.SHR},
	token.SHR:        {token.SHL},
	token.INC:        {token.DEC},
	token.DEC:        {token.INC},
	token.ADD_ASSIGN: {token.ASSIGN},
	token.SUB_ASSIGN: {token.ADD_ASSIGN},
	token.OR_ASSIGN:  {token.ASSIGN},
	token.AND_ASSIGN: {token.ASSIGN},
	token.BREAK:      {token.CONTINUE},
	token.CONTINUE:   {token.BREAK},
}

// opposites lists the names that may be taken for each other. The last two rows are
// for witnesses: the constants that a literal is sent to, and the ends of a mapping.
var opposites = map[string]string{
	"true": "false", "false": "true",
	"min": "max", "max": "min",
	"True": "False", "False": "True",
	"From": "To", "To": "From",
}

// edits returns the bugs that can be planted in a function, in source order.
func edits(body *ast.BlockStmt) []edit {
	var e editor
	for node := range ast.Preorder(body) {
		e.expression(node)
		e.statement(node)
	}
	return e
}

type editor []edit

func (e *editor) add(start, end token.Pos, text string) { *e = append(*e, edit{start, end, text}) }

func (e *editor) replace(node ast.Node, text string) { e.add(node.Pos(), node.End(), text) }

func (e *editor) slip(at token.Pos, right token.Token) {
	for _, wrong := range slips[right] {
		e.add(at, at+token.Pos(len(right.String())), wrong.String())
	}
}

func (e *editor) expression(node ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		e.slip(n.OpPos, n.Op)
		if n.Op == token.LAND || n.Op == token.LOR { // Half of the condition is forgotten.
			e.add(n.Pos(), n.Y.Pos(), "")
			e.add(n.X.End(), n.End(), "")
		}
	case *ast.UnaryExpr:
		if n.Op == token.NOT || n.Op == token.SUB {
			e.add(n.Pos(), n.X.Pos(), "")
		}
	case *ast.CallExpr:
		if method, ok := n.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Not" {
			e.add(method.X.End(), n.End(), "")
		}
	case *ast.BasicLit:
		if value, err := strconv.ParseInt(n.Value, 0, 32); n.Kind == token.INT && err == nil {
			e.replace(n, strconv.FormatInt(value+1, 10))
			if value > 0 {
				e.replace(n, strconv.FormatInt(value-1, 10))
			}
		}
	case *ast.Ident:
		if opposite, ok := opposites[n.Name]; ok {
			e.replace(n, opposite)
		}
	}
}

func (e *editor) statement(node ast.Node) {
	switch n := node.(type) {
	case *ast.IfStmt:
		// The condition stays, so that its variables are still used.
		e.replace(n.Cond, "false && ("+same+")")
		switch n.Cond.(type) {
		case *ast.BinaryExpr, *ast.UnaryExpr: // Their operators are flipped already.
		default:
			e.replace(n.Cond, "!"+same)
		}
	case *ast.AssignStmt:
		e.slip(n.TokPos, n.Tok)
		if n.Tok != token.DEFINE {
			e.replace(n, "")
		}
	case *ast.IncDecStmt:
		e.slip(n.TokPos, n.Tok)
		e.replace(n, "")
	case *ast.BranchStmt:
		e.slip(n.TokPos, n.Tok)
	case *ast.ExprStmt, *ast.DeferStmt:
		e.replace(n, "")
	}
}
