package mc

// This file gives each property of a circuit an answer of its own.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/internal/words"
)

// A Property is a bad signal, with what has been certified of it.
type Property struct {
	Number  int
	Name    string // from the circuit's symbols, or ""
	Verdict Verdict
	Depth   int // of its shortest counterexample
}

func propertyName(model *aiger.Circuit, number int) string {
	if len(model.Bad) == 0 {
		return model.Symbols[fmt.Sprint("o", number)]
	}
	return model.Symbols[fmt.Sprint("b", number)]
}

// findProperty takes a number, such as 2 or b2, or else a name.
func findProperty(model *aiger.Circuit, wanted string) (int, error) {
	count := len(model.Properties())
	if number, err := strconv.Atoi(strings.TrimPrefix(wanted, "b")); err == nil && 0 <= number && number < count {
		return number, nil
	}
	var named []int
	for number := range count {
		if propertyName(model, number) == wanted {
			named = append(named, number)
		}
	}
	switch len(named) {
	case 0:
		return 0, Misuse(fmt.Sprintf("the circuit has no property %q; their numbers are from 0 to %d", wanted, count-1))
	case 1:
		return named[0], nil
	}
	return 0, Misuse(fmt.Sprintf("the properties %s are all named %q, so give a number", words.Series(named, "and"), wanted))
}

// leastPatience is how long the other properties are worked on once one has failed, unless that took longer.
const leastPatience = 10 * time.Second

// eachProperty returns an answer for each, given the one for them all. One bug settles the circuit's verdict, which must not
// wait for ever, or be lost to the time limit. So the other properties get only about as much time again.
func (c circuit) eachProperty(ctx context.Context, all Result, trace *aiger.Trace, took time.Duration, options Options) []Property {
	properties := make([]Property, len(c.model.Properties()))
	var open safety.Selection
	for i := range properties {
		properties[i], open = Property{Number: i, Name: propertyName(c.model, i), Verdict: Unknown}, append(open, i)
	}
	// settle notes an answer for some properties together, and returns those that it leaves open.
	settle := func(group safety.Selection, result Result, trace *aiger.Trace) safety.Selection {
		if VerdictOf(result.Case) != Sat {
			for _, i := range group {
				properties[i].Verdict = VerdictOf(result.Case)
			}
			return nil
		}
		for _, i := range trace.Properties { // the simulator has seen each of these set
			properties[i].Verdict, properties[i].Depth = Sat, len(trace.Inputs)-1
		}
		return slices.DeleteFunc(group, func(i int) bool { return properties[i].Verdict == Sat })
	}
	patience := max(leastPatience, took)
	if deadline, limited := ctx.Deadline(); limited {
		patience = min(patience, time.Until(deadline)/2)
	}
	end := time.Now().Add(patience)
	options.WantWitness, options.PlaceTrace, options.PlaceWitness = false, certify.Nowhere, certify.Nowhere
	for groups := []safety.Selection{settle(open, all, trace)}; len(groups) > 0 && time.Now().Before(end); groups = groups[1:] {
		if c.only = groups[0]; len(c.only) == 0 {
			continue
		}
		share, cancel := context.WithTimeout(ctx, time.Until(end)/time.Duration(len(groups)+min(1, len(c.only)-1)))
		result, trace, err := c.run(share, options)
		if cancel(); err == nil {
			groups = append(groups, settle(c.only, result, trace))
			result.Close()
		} else if len(c.only) > 1 { // one hard property must not hold up the rest
			groups = append(groups, c.only[:len(c.only)/2], c.only[len(c.only)/2:])
		}
	}
	return properties
}
