package store

import (
	"iter"
	"slices"

	"icdesk/internal/report"
)

// Keys is a set of reports, as ascending runs of a first and a last key. A whole import is one run.
type Keys [][2]report.Key

// KeysOf makes a set; nil for no keys.
func KeysOf(keys ...report.Key) (set Keys) {
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if last := len(set) - 1; last >= 0 && key <= set[last][1]+1 {
			set[last][1] = key
		} else {
			set = append(set, [2]report.Key{key, key})
		}
	}
	return set
}

// All yields the keys in order.
func (k Keys) All() iter.Seq[report.Key] {
	return func(yield func(report.Key) bool) {
		for _, run := range k {
			for key := run[0]; key <= run[1]; key++ {
				if !yield(key) {
					return
				}
			}
		}
	}
}

// Has reports whether a key is in the set.
func (k Keys) Has(key report.Key) bool {
	at, _ := slices.BinarySearchFunc(k, key, func(run [2]report.Key, key report.Key) int { return int(run[1]) - int(key) })
	return at < len(k) && k[at][0] <= key
}

// Len counts the keys.
func (k Keys) Len() (n int) {
	for _, run := range k {
		n += int(run[1]-run[0]) + 1
	}
	return n
}
