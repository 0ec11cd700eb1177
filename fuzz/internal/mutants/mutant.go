// Package mutants tests the tests: it plants one bug at a time in a package,
// and finds which suite catches it. The bugs are laid over the source by the go
// command's -overlay flag, so the product has no switches and no file changes.
package mutants

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A Mutant is a source file with one edit.
type Mutant struct {
	// Name gives the file, the function and the edit within its line:
	//
	//	flat/kernel.go Kernel.Size: if int(slot) {{>= => >}} len(k.clauses) {
	//
	// It has no line number, so that it outlasts changes elsewhere.
	Name    string
	Package string // as the go command takes it: "./flat"

	file       string
	original   []byte
	start, end int
	text       string // in place of original[start:end]
}

// Source returns the file with the edit made.
func (m Mutant) Source() []byte {
	return slices.Concat(m.original[:m.start], []byte(m.text), m.original[m.end:])
}

// Find returns every mutant of the given packages of the module at root.
// Some will not compile.
func Find(root string, patterns ...string) ([]Mutant, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedSyntax | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: mode | packages.NeedTypes}, patterns...)
	if err != nil {
		return nil, err
	}
	var all []Mutant
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, errors.New(pkg.Errors[0].Error())
		}
		for _, syntax := range pkg.Syntax {
			found, err := findInFile(pkg, syntax)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
	}
	return all, nil
}

func findInFile(pkg *packages.Package, syntax *ast.File) ([]Mutant, error) {
	file := pkg.Fset.File(syntax.FileStart)
	base := filepath.Base(file.Name())
	source, err := os.ReadFile(file.Name())
	if err != nil {
		return nil, err
	}
	// Comments are blanked, so that rewording one renames no mutant.
	code := bytes.Clone(source)
	for _, comments := range syntax.Comments {
		for i := file.Offset(comments.Pos()); i < file.Offset(comments.End()); i++ {
			if code[i] != '\n' {
				code[i] = ' '
			}
		}
	}
	folder := "." + strings.TrimPrefix(pkg.PkgPath, pkg.Module.Path)
	var found []Mutant
	seen := map[string]int{}
	for _, declaration := range syntax.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil || base == "snapshot.go" || function.Name.Name == "Snapshot" { // These only show state to tests.
			continue
		}
		for _, e := range edits(function.Body) {
			m := Mutant{Package: folder, file: file.Name(), original: source, start: file.Offset(e.start), end: file.Offset(e.end)}
			m.text = strings.Replace(e.text, same, string(source[m.start:m.end]), 1)
			m.Name = fmt.Sprintf("%s %s: %s", path.Join(folder, base), functionName(function), describe(code, m.start, m.end, e.text))
			if seen[m.Name]++; seen[m.Name] > 1 {
				m.Name += fmt.Sprintf(" #%d", seen[m.Name])
			}
			found = append(found, m)
		}
	}
	return found, nil
}

func functionName(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return function.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*") + "." + function.Name.Name
}

// describe shows an edit within its line.
func describe(code []byte, start, end int, text string) string {
	before := code[bytes.LastIndexByte(code[:start], '\n')+1 : start]
	old, _, long := bytes.Cut(code[start:end], []byte("\n"))
	after, _, _ := bytes.Cut(code[end:], []byte("\n"))
	if long {
		old = slices.Concat(old, []byte(" ..."))
	}
	line := fmt.Sprintf("%s{{%s => %s}}%s", before, old, text, after)
	return strings.Join(strings.Fields(line), " ")
}

// Shuffle orders the mutants by a hash of the seed and the name. So which of
// two comes first does not depend on the others, and a sample taken from the
// front changes only as much as the code does.
func Shuffle(all []Mutant, seed uint64) {
	rank := func(m Mutant) []byte {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", seed, m.Name))
		return sum[:]
	}
	slices.SortFunc(all, func(a, b Mutant) int { return bytes.Compare(rank(a), rank(b)) })
}
