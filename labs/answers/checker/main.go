// Command checker is an answer to the lab "checker". It reads plain DIMACS and text DRAT, and refuses all else.
package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A clause is a sorted set of literals, unless it is a lemma that is being checked.
type clause []int64

type step struct {
	delete bool
	clause clause
}

func main() {
	if len(os.Args) == 3 && verify(words(os.Args[1]), words(os.Args[2])) {
		fmt.Println("s VERIFIED")
	} else {
		fmt.Println("s NOT VERIFIED")
	}
}

func words(path string) []string {
	text, _ := os.ReadFile(path) // a file that cannot be read proves nothing, as an empty one does
	return strings.Fields(string(text))
}

// parse reads steps up to the first word that belongs in none, and says whether that is the end.
func parse(words []string) (steps []step, whole bool) {
	var next step
	for _, word := range words {
		switch literal, err := strconv.ParseInt(word, 10, 32); {
		case word == "d" && next.clause == nil:
			next.delete = true
		case err != nil:
			return steps, false
		case literal == 0:
			steps, next = append(steps, next), step{}
		default:
			next.clause = append(next.clause, literal)
		}
	}
	return steps, next.clause == nil
}

func asSet(c clause) clause { return slices.Compact(slices.Sorted(slices.Values(c))) }

func verify(cnf, drat []string) bool {
	if len(cnf) < 4 || cnf[0] != "p" || cnf[1] != "cnf" {
		return false
	}
	given, whole := parse(cnf[4:])
	if !whole || strconv.Itoa(len(given)) != cnf[3] || slices.Contains(cnf, "d") {
		return false
	}
	var live []clause
	for _, s := range given {
		live = append(live, asSet(s.clause))
	}
	proof, _ := parse(drat)
	for _, s := range proof {
		switch {
		case slices.ContainsFunc(live, func(c clause) bool { return len(c) == 0 }):
			return true
		case s.delete:
			if i := slices.IndexFunc(live, func(c clause) bool { return slices.Equal(c, asSet(s.clause)) }); i >= 0 {
				live = slices.Delete(live, i, i+1)
			}
		case isRUP(live, s.clause) || isRAT(live, s.clause):
			live = append(live, asSet(s.clause))
		default:
			return false
		}
	}
	return isRUP(live, nil)
}

func isRUP(live []clause, lemma clause) bool {
	isTrue := map[int64]bool{}
	for _, l := range lemma {
		if isTrue[l] {
			return true
		}
		isTrue[-l] = true
	}
	for before := -1; before < len(isTrue); {
		before = len(isTrue)
		for _, c := range live {
			switch open := slices.DeleteFunc(slices.Clone(c), func(l int64) bool { return isTrue[-l] }); len(open) {
			case 0:
				return true
			case 1:
				isTrue[open[0]] = true
			}
		}
	}
	return false
}

func isRAT(live []clause, lemma clause) bool {
	if len(lemma) == 0 {
		return false
	}
	for _, c := range live {
		i := slices.Index(c, -lemma[0])
		if i >= 0 && !slices.Contains(c, lemma[0]) && !isRUP(live, slices.Concat(lemma, c[:i], c[i+1:])) {
			return false
		}
	}
	return true
}
