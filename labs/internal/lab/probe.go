package lab

import (
	"context"
	"path/filepath"
	"time"

	"github.com/lratify/lratify/internal/process"
)

// A probe is the path of the program labs/internal/probe, built with a bug.
type probe string

// buildProbe builds it with other contents for one file of the checkout, which itself stays as it is.
func (w *Work) buildProbe(ctx context.Context, file string, contents []byte) (probe, error) {
	dir := process.Scratch(ctx)
	overlay, err := process.Overlay(dir, filepath.Join(w.Root, file), contents)
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, "probe.exe") // Windows needs the suffix, and no system minds it
	_, err = process.Go(ctx, w.Root, nil, "build", "-overlay", overlay, "-o", program, "./labs/internal/probe")
	return probe(program), err
}

// ask returns what the probe prints of one of its parts, or "" if that crashes or hangs.
func (p probe) ask(ctx context.Context, part string, formula, proof []byte) (string, error) {
	dir := filepath.Dir(string(p))
	if err := (Files{"formula": formula, "proof": proof}).Write(dir); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	printed, _ := process.Command(ctx, []string{string(p), part, filepath.Join(dir, "formula"), filepath.Join(dir, "proof")}).Output()
	return string(printed), nil
}
