// Package generate makes the provers' files from spec and flat. Package subset may refuse
// the source, package translate says what it means, and package pretty lays that out.
//
// Trust: it must pass the right source to subset and translate, and check what pretty returns.
package generate

import (
	"fmt"
	"maps"
	"path/filepath"

	"golang.org/x/tools/go/packages"

	"github.com/lratify/lratify/proofs/internal/pretty"
	"github.com/lratify/lratify/proofs/internal/subset"
	"github.com/lratify/lratify/proofs/internal/translate"
)

// Files translates spec and flat in the module at root. It returns the generated
// files by their paths below the folder proofs. See [translate.Load] for overlay.
func Files(root string, overlay map[string][]byte) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, name := range []string{"spec", "flat"} {
		generated, err := Package(filepath.Join(root, name), overlay)
		if err != nil {
			return nil, err
		}
		maps.Copy(files, generated)
	}
	return files, nil
}

// Package is [Files] for the folder of just one of the two.
func Package(dir string, overlay map[string][]byte) (map[string][]byte, error) {
	source, err := translate.Load(dir, overlay)
	if err != nil {
		return nil, err
	}
	if refusal := subset.Check(source); refusal != nil {
		return nil, refusal
	}
	if filepath.Base(dir) == "flat" {
		return layOut([]output{{"coq/Flat.v", source, translate.Translate(source).Coq(), pretty.Coq}})
	}
	return layOut([]output{
		{"coq/Spec.v", source, translate.Translate(source).Coq(), pretty.Coq},
		{"acl2/spec.lisp", source, translate.Translate(source).ACL2(), pretty.ACL2},
	})
}

type output struct {
	path   string
	source *packages.Package
	file   translate.File
	pretty func(translate.File, *packages.Package) string
}

func layOut(outputs []output) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, o := range outputs {
		matches := o.file.Matcher() // first, in case pretty changes the file
		text := o.pretty(o.file, o.source)
		if !matches(text) {
			return nil, fmt.Errorf("laying out %s changed more than white space and comments", o.path)
		}
		files[o.path] = []byte(text)
	}
	return files, nil
}
