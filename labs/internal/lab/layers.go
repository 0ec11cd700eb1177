package lab

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/explain"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

var layersLab = lab{"layers", layersFiles, []part{reads("small", 1), reads("medium", 2), reads("large", 4), {"seconds", markSeconds}}}

var layerNames = []string{"spec", "flat", "fast"}

// chainProof refutes a chain of any length.
const chainProof = "-1 0\n0\n"

// chain is a shuffled chain of implications from the variable 1 to its negation, and two clauses that make 1 true.
// At four times the student's length it still has few enough clauses for the page to show them all.
func (w *Work) chain(times int32) (formula dimacs.Formula) {
	last := times * int32(10+w.Number%10)
	for v := int32(1); v < last; v++ {
		formula = append(formula, []int32{-v, v + 1})
	}
	formula = append(formula, []int32{-last, -1}, []int32{1, last + 1}, []int32{1, -last - 1})
	w.random(uint64(times)).Shuffle(len(formula), func(i, j int) { formula[i], formula[j] = formula[j], formula[i] })
	return formula
}

func layersFiles(w *Work) (Files, error) {
	return Files{
		"small.cnf": w.chain(1).Bytes(), "medium.cnf": w.chain(2).Bytes(), "large.cnf": w.chain(4).Bytes(), "huge.cnf": w.chain(128).Bytes(),
		"proof.drat": []byte(chainProof),
		"table.csv":  []byte("row,spec,flat,fast\nsmall,,,\nmedium,,,\nlarge,,,\nseconds,,,\n"),
	}, nil
}

// row returns the number for each layer in a row of the student's table.
func (w *Work) row(name string) (numbers []float64, _ error) {
	text, err := w.read("table.csv")
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(bytes.NewReader(text))
	if first := bytes.IndexAny(text, ",;\t"); first >= 0 { // spreadsheets save it with any of these
		table.Comma = rune(text[first])
	}
	table.FieldsPerRecord = -1 // so that there may be notes beside the table, or below it
	rows, err := table.ReadAll()
	if err != nil {
		return nil, Mistake(w.Path("table.csv") + ": " + err.Error())
	}
	i := slices.IndexFunc(rows, func(row []string) bool { return strings.TrimSpace(row[0]) == name })
	if i < 0 || len(rows[i]) <= len(layerNames) {
		return nil, Mistake("table.csv has no such row, with a number for each layer")
	}
	for layer, cell := range rows[i][1:][:len(layerNames)] {
		number, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(cell), ",", "."), 64)
		if err != nil || !(number >= 0) {
			return nil, Mistake(fmt.Sprintf("%q, for %s, is no measurement", cell, layerNames[layer]))
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// reads returns a part that is right if a row of the table says how many clauses each layer reads for the first lemma.
func reads(name string, times int32) part {
	return part{name, func(ctx context.Context, w *Work) error {
		given, err := w.row(name)
		if err != nil {
			return err
		}
		counts, err := Reads(ctx, w.chain(times).Bytes())
		for layer, count := range counts {
			if given[layer] != float64(count) {
				return Mistake(fmt.Sprintf("%s does not read %v clauses for lemma 1", layerNames[layer], given[layer]))
			}
		}
		return err
	}}
}

// Reads returns how many clauses each layer reads for a chain's first lemma, as the page of explain shows.
func Reads(ctx context.Context, chain []byte) ([]int, error) {
	story, err := explain.Open(ctx, chain, strings.NewReader(chainProof), check.Options{})
	if err != nil {
		return nil, err
	}
	for lemma, err := range story.Lemmas(ctx, explain.Span{First: 1, Last: 1}, true) {
		if err != nil {
			return nil, err
		}
		spec, flat, fast := lemma.Reads()
		return []int{spec, flat, fast}, nil
	}
	return nil, errors.New("the proof has no first lemma")
}

// markSeconds asks only for what holds on every machine, and by a wide margin.
func markSeconds(_ context.Context, w *Work) error {
	seconds, err := w.row("seconds")
	if err == nil && (seconds[0] == 0 || seconds[0] < 2*max(seconds[1], seconds[2])) {
		return Mistake("on huge.cnf, spec takes many times as long as the others; measure again")
	}
	return err
}
