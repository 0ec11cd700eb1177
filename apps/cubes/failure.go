package cubes

// A worker leaves a note for a cube that it could not finish. This file has those notes. No verdict rests on one.

import (
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/internal/output"
)

type failure struct {
	Cube   bundle.Cube `json:"cube"`
	Shard  string      `json:"shard"`
	Solver string      `json:"solver"`
	Reason string      `json:"reason"`
	Limit  float64     `json:"limit,omitempty"` // in seconds, if that is what the cube has run into
}

func (j *Job) failurePath(c Cube) string { return j.pathOf(c, ".failed") }

// failureOf returns nil unless a note can be read, and is for this very cube.
func (j *Job) failureOf(c Cube) *failure {
	var note failure
	if text, err := os.ReadFile(j.failurePath(c)); err != nil || json.Unmarshal(text, &note) != nil || !j.isAbout(&note.Cube, c) {
		return nil
	}
	return &note
}

func (j *Job) noteFailure(ctx context.Context, c Cube, note failure) error {
	return output.Write(ctx, false, output.File{Path: j.failurePath(c), Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(note) }})
}
