package process

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
)

// Overlay returns a value for the go command's flag -overlay, by which it builds with other
// contents for one file, which itself stays as it is. It writes two files in dir.
func Overlay(dir, file string, contents []byte) (string, error) {
	edited, overlay := filepath.Join(dir, "edited.go"), filepath.Join(dir, "overlay.json")
	text, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{file: edited}})
	return overlay, errors.Join(err, os.WriteFile(edited, contents, 0o600), os.WriteFile(overlay, text, 0o600))
}
