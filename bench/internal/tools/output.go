package tools

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// A Report is what a tool has said.
type Report struct {
	Accepted bool
	Answer   string
	Figures  map[string]float64
}

// Answers reports whether the tool gives one of several answers, and not just a success.
func (t Tool) Answers() bool {
	return t.Accepts != nil && slices.ContainsFunc(t.Accepts.SubexpNames(), func(name string) bool { return name != "" })
}

// Read goes through what the tool has printed before it exited with a status. If it answers several times, the last counts.
func (t Tool) Read(printed io.Reader, status int) (report Report, err error) {
	if t.Exits != nil && !slices.Contains(t.Exits, status) {
		return report, nil
	}
	report.Accepted = t.Accepts == nil
	lines := bufio.NewScanner(printed)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		line := lines.Bytes()
		line = line[bytes.LastIndexByte(line, '\r')+1:] // a progress bar may come before
		for name := range groups(t.Accepts, line) {
			report.Accepted, report.Answer = true, cmp.Or(name, report.Answer)
		}
		for name, number := range groups(t.Figures, line) {
			report.note(name, number)
		}
	}
	return report, lines.Err()
}

// groups yields the name and the text of each part of a match. The whole match comes first, with no name.
func groups(pattern *regexp.Regexp, line []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		if pattern == nil {
			return
		}
		for i, group := range pattern.FindSubmatch(line) {
			if group != nil && !yield(pattern.SubexpNames()[i], group) {
				return
			}
		}
	}
}

func (r *Report) note(name string, number []byte) {
	value, err := strconv.ParseFloat(string(number), 64)
	if name == "" || err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return
	}
	if r.Figures == nil {
		r.Figures = map[string]float64{}
	}
	r.Figures[name] = value
}
