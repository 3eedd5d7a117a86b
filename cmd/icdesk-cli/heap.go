package main

import (
	"runtime"
	"runtime/debug"
)

// collectLate puts off the first garbage collection. A command starts by building tables that it
// keeps, and collecting at every doubling of a small heap would free next to nothing.
func collectLate() {
	const firstAt = 320 << 20
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstAt)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
