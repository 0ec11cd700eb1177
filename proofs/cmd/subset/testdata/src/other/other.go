// Package other is not proved, so anything goes.
package other

var Counts = map[string]int{}
