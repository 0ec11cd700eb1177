// Command subset reports code in spec and flat that cannot be translated.
//
// Trust: none. It is for early warning, as command translate makes the same check.
package main

import (
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/subset"
)

var analyzer = &analysis.Analyzer{
	Name: "subset",
	Doc:  "check that spec and flat stay in the subset of Go that is proved",
	Run: func(pass *analysis.Pass) (any, error) {
		if name := pass.Pkg.Name(); name == "spec" || name == "flat" {
			source := &packages.Package{
				Fset: pass.Fset, Syntax: pass.Files, OtherFiles: pass.OtherFiles, IgnoredFiles: pass.IgnoredFiles, Types: pass.Pkg, TypesInfo: pass.TypesInfo,
			}
			if refusal := subset.Check(source); refusal != nil {
				pass.Reportf(refusal.Pos, "%s", refusal.Reason)
			}
		}
		return nil, nil
	},
}

func main() { singlechecker.Main(analyzer) }
