// Command subset reports code in spec and flat that cannot be translated.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/lratify/lratify/proofs/internal/translate"
)

func main() { singlechecker.Main(translate.Analyzer) }
