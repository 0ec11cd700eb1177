// Package plural words counts.
package plural

import "fmt"

// Of writes "1 clause" or "2 clauses".
func Of[N int | int32 | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
