package sim

import (
	"cmp"
	"maps"
	"slices"
)

// Keys lists a map's keys in order. Ranging over a map directly would make runs differ.
func Keys[M ~map[K]V, K cmp.Ordered, V any](m M) []K { return slices.Sorted(maps.Keys(m)) }
