package slicing

import (
	"errors"
	"testing"

	"github.com/lratify/lratify/format"
)

func TestTooManySymbolsAreRefused(t *testing.T) {
	symbols := make([]int, 2000)
	for i := range symbols {
		symbols[i] = i
	}
	p := Proof{Forced: []Side{A, B}, Premises: func(step int) []int { return []int{0}[:step] }}
	_, err := FewestSymbols(t.Context(), p, func(int) []int { return symbols })
	if _, ok := errors.AsType[*format.LimitError](err); !ok {
		t.Errorf("got %v", err)
	}
}
