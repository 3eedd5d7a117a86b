package gui

import (
	"context"
	"sync"
	"time"
)

// worker runs jobs one at a time, in the order in which the UI goroutine added them.
type worker struct{ last chan struct{} }

func (w *worker) add(job func()) {
	previous, done := w.last, make(chan struct{})
	w.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		job()
	}()
}

// wait returns when every job added so far has ended.
func (w *worker) wait() {
	if w.last != nil {
		<-w.last
	}
}

// tasks is the work beside the worker, which can be cancelled and must end before its workspace closes.
type tasks struct {
	post    func(func()) // runs a function on the UI goroutine
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func newTasks(post func(func())) *tasks {
	t := &tasks{post: post}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	return t
}

// latest is a question that each asking supersedes.
type latest struct{ cancel context.CancelFunc }

func (l *latest) drop() {
	if l.cancel != nil {
		l.cancel()
	}
}

// ask runs work after a pause, and hands its answer to the UI goroutine unless it was asked again since.
func ask[T any](t *tasks, l *latest, pause time.Duration, work func(context.Context) (T, error), answer func(T, error)) {
	l.drop()
	if t.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(t.ctx)
	l.cancel = cancel
	t.running.Go(func() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		result, err := work(ctx)
		t.post(func() {
			if ctx.Err() == nil {
				answer(result, err)
			}
		})
	})
}

// after runs then on the UI goroutine after a pause, unless it was asked again since.
func after(t *tasks, l *latest, pause time.Duration, then func()) {
	ask(t, l, pause, func(context.Context) (struct{}, error) { return struct{}{}, nil }, func(struct{}, error) { then() })
}
