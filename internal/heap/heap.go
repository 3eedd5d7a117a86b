// Package heap paces the garbage collector for a program that builds large tables and keeps them.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	slack        = 250 << 20 // of garbage between collections
	leastPercent = 30
	mostPercent  = 300 // fresh memory costs page faults, which a short command would feel
)

// Pace collects after a fixed amount of garbage. The default, at every doubling, collects a small heap
// too often, and lets a large one take twice its size.
func Pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(mostPercent, max(leastPercent, 100*slack/max(1, live[0].Value.Uint64())))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { Pace() }, struct{}{})
}
