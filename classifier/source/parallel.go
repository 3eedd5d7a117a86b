package source

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel does jobs 0 to count-1 on every core. Each core calls newWorker once, for a function with its own scratch space.
func Parallel(ctx context.Context, count int, newWorker func() func(job int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < count && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				work(job)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// Each is Parallel for jobs that need no scratch space.
func Each(ctx context.Context, count int, work func(job int)) error {
	return Parallel(ctx, count, func() func(int) { return work })
}
