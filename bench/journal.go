package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"

	"github.com/lratify/lratify/bench/internal/results"
)

// A journal has a line for each run so far, so that a benchmark that was cut off can go on.
// It is removed at the end, and the next benchmark measures everything afresh.
type journal struct {
	file *os.File
	runs map[string][]results.Run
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
	j, whole := &journal{file, map[string][]results.Run{}}, 0
	for line := range bytes.Lines(text) {
		var e entry
		if !bytes.HasSuffix(line, []byte("\n")) || json.Unmarshal(line, &e) != nil {
			break // it was cut off here
		}
		j.runs[e.Key], whole = append(j.runs[e.Key], e.Run), whole+len(line)
	}
	if whole > 0 {
		log.Printf("going on from the runs in %s; remove it to start again", path)
	}
	return j, errors.Join(err, file.Truncate(int64(whole)))
}

// recall returns a key's nth run, and makes it first if need be.
func (j *journal) recall(key string, n int, measure func() (results.Run, error)) (results.Run, error) {
	if n < len(j.runs[key]) {
		return j.runs[key][n], nil
	}
	run, err := measure()
	if err != nil {
		return run, err
	}
	j.runs[key] = append(j.runs[key], run)
	return run, json.NewEncoder(j.file).Encode(entry{key, run})
}

func (j *journal) close() { j.file.Close() }

func (j *journal) finish() error { return errors.Join(j.file.Close(), os.Remove(j.file.Name())) }
