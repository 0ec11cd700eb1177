package tools

import (
	"bufio"
	"bytes"
	"io"
	"math"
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
	return slices.ContainsFunc(t.Accepts.SubexpNames(), func(name string) bool { return name != "" })
}

// Read goes through what the tool has printed. If it answers several times, the last counts.
func (t Tool) Read(printed io.Reader) (report Report, err error) {
	lines := bufio.NewScanner(printed)
	lines.Buffer(nil, math.MaxInt)
	for lines.Scan() {
		line := lines.Bytes()
		line = line[bytes.LastIndexByte(line, '\r')+1:] // a progress bar may come before
		if groups := t.Accepts.FindSubmatch(line); groups != nil {
			report.Accepted = true
			for i, name := range t.Accepts.SubexpNames() {
				if name != "" && groups[i] != nil {
					report.Answer = name
				}
			}
		}
		if t.Figures != nil {
			for i, group := range t.Figures.FindSubmatch(line) {
				report.note(t.Figures.SubexpNames()[i], group)
			}
		}
	}
	return report, lines.Err()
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
