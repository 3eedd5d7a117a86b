package workspace

import (
	"context"
	"encoding/binary"
	"errors"
	"io"

	"icdesk/classifier"
	"icdesk/store"
)

const (
	modelCache = "model.cache"
	// Catching up on fewer reports than this is quicker than writing a snapshot.
	snapshotAfter = 200
)

// learner is the model, and the state of the store that it stands for.
type learner struct {
	*classifier.Model
	stamp   modelStamp
	unsaved int // reports learned since the snapshot
}

// modelStamp heads a snapshot.
type modelStamp struct {
	Version  uint64
	Setup    uint64 // as in fitPlan
	Fitted   uint64 // the sequence number that it was fitted at
	Sequence uint64 // and the one that it has learned up to
}

// Prepare loads what suggestions and the queue need. Other methods do so on first use; the window
// calls it ahead, so that the wait falls on opening. Without a sound snapshot it fits the model anew.
func (w *Workspace) Prepare(ctx context.Context, progress Progress) error {
	w.mu.RLock()
	ready := w.learner != nil && w.catalogue != nil
	w.mu.RUnlock()
	if ready {
		return nil
	}
	if loaded, err := w.load(true); loaded || err != nil {
		return err
	}
	return w.Settle(ctx, progress)
}

// load reads the catalogue and the snapshot, and reports whether there is a model now.
// A model that a new fit is about to replace need not catch up.
func (w *Workspace) load(catchUp bool) (bool, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	go w.knowledge.Prepare()
	listed := make(chan error)
	go func() { listed <- w.loadCatalogue() }()
	if w.learner == nil {
		w.learner = w.readSnapshot()
	}
	err := <-listed
	if w.learner != nil && (catchUp || w.learner.stamp.Fitted == w.plan.Sequence) {
		err = errors.Join(err, w.catchUp())
	}
	if catchUp {
		w.refitIfDue()
	}
	return w.learner != nil, err
}

// readSnapshot returns nil when the snapshot is missing, damaged, or not of this store's past.
func (w *Workspace) readSnapshot() *learner {
	var l *learner
	_ = w.store.View(func(tx *store.Tx) error {
		return w.store.ReadCache(modelCache, func(r io.Reader) error {
			var stamp modelStamp
			err := binary.Read(r, binary.BigEndian, &stamp)
			if err != nil || stamp.Version != classifier.Version() || stamp.Setup != w.plan.Setup || stamp.Sequence > tx.Sequence() {
				return err
			}
			model, err := classifier.Load(r, w.knowledge)
			if err == nil {
				l = &learner{Model: model, stamp: stamp}
			}
			return err
		})
	})
	return l
}

// catchUp teaches the model, if there is one, all that has changed since it last learned.
// If that fails half-way the model is dropped, since it then stands for no state of the store.
func (w *Workspace) catchUp() error {
	l := w.learner
	if l == nil {
		return nil
	}
	w.learner = nil
	return w.store.View(func(tx *store.Tx) error {
		past, err := tx.Past(l.stamp.Sequence)
		if err != nil {
			return err
		}
		for key, earlier := range past.Changed {
			now, err := tx.Report(key)
			if err != nil {
				return err
			}
			l.Forget(earlier)
			l.Learn(now)
		}
		for r, err := range tx.Reports(past.LastKey + 1) {
			if err != nil {
				return err
			}
			l.Learn(r)
		}
		l.stamp.Sequence, l.unsaved = tx.Sequence(), l.unsaved+len(past.Changed)+int(tx.LastKey()-past.LastKey)
		w.learner = l
		return nil
	})
}

// saveSnapshot ignores failure: a missing snapshot costs time at the next start, and nothing else.
func (w *Workspace) saveSnapshot(l *learner) {
	err := w.store.WriteCache(modelCache, func(out io.Writer) error {
		return errors.Join(binary.Write(out, binary.BigEndian, l.stamp), l.Save(out))
	})
	if err == nil {
		l.unsaved = 0
	}
}
