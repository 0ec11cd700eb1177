package process

import (
	"context"
	"fmt"
	"os"

	"github.com/lratify/lratify/internal/input"
)

type scratchKey struct{}

// WithScratch makes a folder for all temporary files of the work under the returned
// context, those of child processes included. remove deletes them all at once, even
// if that work is still running.
func WithScratch(ctx context.Context) (_ context.Context, remove func(), err error) {
	dir, err := os.MkdirTemp(Scratch(ctx), "lratify-")
	if err != nil {
		return ctx, nil, fmt.Errorf("cannot make a temporary folder in %s ($TMPDIR): %w", os.TempDir(), input.Cause(err))
	}
	return context.WithValue(ctx, scratchKey{}, dir), func() { os.RemoveAll(dir) }, nil
}

// Scratch returns the folder for temporary files: the context's, or else the system's.
func Scratch(ctx context.Context) string {
	if dir, ok := ctx.Value(scratchKey{}).(string); ok {
		return dir
	}
	return os.TempDir()
}

// Environ returns the environment for a child, which points it at the scratch folder.
func Environ(ctx context.Context) []string {
	return append(os.Environ(), "TMPDIR="+Scratch(ctx), "TMP="+Scratch(ctx)) // Unix reads one, and Windows the other
}
