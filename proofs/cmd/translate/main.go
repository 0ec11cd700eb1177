// Command translate regenerates the provers' definitions. Run it in the module's root.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/lratify/lratify/proofs/internal/generate"
)

func main() {
	log.SetFlags(0)
	files, err := generate.Files(".", nil)
	if err != nil {
		log.Fatal(err)
	}
	for name, contents := range files {
		if err := os.WriteFile(filepath.Join("proofs", name), contents, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
