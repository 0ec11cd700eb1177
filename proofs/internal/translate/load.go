package translate

import (
	"fmt"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// Load translates the package in a folder. The overlay, which may be nil, gives
// contents to read in place of files, by absolute path.
func Load(dir string, overlay map[string][]byte) (*Package, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir, Overlay: overlay}, ".")
	if err != nil {
		return nil, err
	}
	p := loaded[0]
	if len(p.Errors) > 0 {
		return nil, fmt.Errorf("%s does not compile: %w", dir, p.Errors[0])
	}
	out, refusal := Translate(&analysis.Pass{
		Fset: p.Fset, Files: p.Syntax, OtherFiles: p.OtherFiles, IgnoredFiles: p.IgnoredFiles, Pkg: p.Types, TypesInfo: p.TypesInfo,
	})
	if refusal != nil {
		return nil, refusal
	}
	return out, nil
}

// Generate translates spec and flat in the module at root. It returns the
// generated files by their paths below the folder proofs. See [Load] for overlay.
func Generate(root string, overlay map[string][]byte) (map[string][]byte, error) {
	spec, err := Load(filepath.Join(root, "spec"), overlay)
	if err != nil {
		return nil, err
	}
	flat, err := Load(filepath.Join(root, "flat"), overlay)
	if err != nil {
		return nil, err
	}
	return map[string][]byte{"coq/Spec.v": spec.Coq(), "coq/Flat.v": flat.Coq(), "acl2/spec.lisp": spec.ACL2()}, nil
}
