package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"os"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/internal/output"
)

// A journal has a line for each run so far, so that a benchmark that was cut off can go on.
// One that ends takes its runs out, so that the next measures afresh.
type journal struct {
	file    *os.File
	runs    map[string][]results.Run
	used    map[string]bool // the keys that are this benchmark's
	resumed bool
}

// An entry's key is a digest of all that bears on the run. So no run is used again once a program, an input or a limit has changed.
type entry struct {
	Key string      `json:"key"`
	Run results.Run `json:"run"`
}

func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(file)
	j, whole := &journal{file: file, runs: map[string][]results.Run{}, used: map[string]bool{}}, 0
	for line := range bytes.Lines(text) {
		var e entry
		if !bytes.HasSuffix(line, []byte("\n")) || json.Unmarshal(line, &e) != nil {
			break // it was cut off here
		}
		j.runs[e.Key], whole = append(j.runs[e.Key], e.Run), whole+len(line)
	}
	return j, errors.Join(err, file.Truncate(int64(whole)))
}

// noted returns a key's runs so far.
func (j *journal) noted(key string) []results.Run {
	if !j.used[key] && len(j.runs[key]) > 0 && !j.resumed {
		j.resumed = true
		log.Printf("going on from the runs in %s; remove it to start again", j.file.Name())
	}
	j.used[key] = true
	return j.runs[key]
}

// recall returns a key's nth run, and makes it first if need be.
func (j *journal) recall(key string, n int, measure func() (results.Run, error)) (results.Run, error) {
	if runs := j.noted(key); n < len(runs) {
		return runs[n], nil
	}
	run, err := measure()
	if err != nil {
		return run, err
	}
	j.runs[key] = append(j.runs[key], run)
	return run, json.NewEncoder(j.file).Encode(entry{key, run})
}

func (j *journal) close() { j.file.Close() }

// finish leaves only the runs of other benchmarks, so that a short one in between costs a long one nothing.
func (j *journal) finish(ctx context.Context) error {
	j.close()
	maps.DeleteFunc(j.runs, func(key string, _ []results.Run) bool { return j.used[key] })
	if len(j.runs) == 0 {
		return os.Remove(j.file.Name())
	}
	return output.Write(ctx, false, output.File{Path: j.file.Name(), Write: func(w io.Writer) (err error) {
		for key, runs := range j.runs {
			for _, run := range runs {
				err = errors.Join(err, json.NewEncoder(w).Encode(entry{key, run}))
			}
		}
		return err
	}})
}
