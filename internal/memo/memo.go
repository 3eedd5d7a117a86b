// Package memo remembers results that are slow to work out, and can be worked out again.
package memo

import (
	"sync"
	"sync/atomic"
)

// most bounds the entries of a Map.
const most = 300_000

// Map starts afresh when it is full. The zero value is ready, and safe for concurrent use.
type Map[K comparable, V any] struct {
	entries sync.Map
	stored  atomic.Int64
}

// Load returns what was stored under a key, if that is still known.
func (m *Map[K, V]) Load(key K) (value V, known bool) {
	found, _ := m.entries.Load(key)
	value, known = found.(V)
	return value, known
}

// Store remembers a value, and returns it.
func (m *Map[K, V]) Store(key K, value V) V {
	if m.stored.Add(1)%most == 0 {
		m.Clear()
	}
	m.entries.Store(key, value)
	return value
}

// Clear forgets everything.
func (m *Map[K, V]) Clear() { m.entries.Clear() }
