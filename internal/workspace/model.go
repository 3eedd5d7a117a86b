package workspace

import (
	"encoding/binary"
	"errors"
	"io"

	"icdesk/classifier"
	"icdesk/internal/report"
	"icdesk/store"
)

const (
	modelCache = "model.cache"
	// modelVersion changes whenever an older snapshot would no longer match a rebuilt model.
	modelVersion = 1
	// Catching up on fewer reports than this is quicker than writing a snapshot.
	snapshotAfter = 200
)

type modelStamp struct{ Version, Sequence uint64 }

// Prepare loads what suggestions and the queue need. Other methods do so on first use;
// the window calls it ahead, so that the wait falls on opening.
func (w *Workspace) Prepare() error {
	w.mu.RLock()
	ready := w.model != nil && w.catalogue != nil
	w.mu.RUnlock()
	if ready {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	listed := make(chan error)
	go func() { listed <- w.loadCatalogue() }()
	return errors.Join(w.loadModel(), <-listed)
}

// loadModel reads the snapshot and catches up with the store. Without a sound snapshot it starts from nothing.
func (w *Workspace) loadModel() error {
	if w.model != nil {
		return nil
	}
	return w.store.View(func(tx *store.Tx) error {
		model, sequence := w.readSnapshot(tx.Sequence())
		past := store.Past{}
		if model == nil {
			model = classifier.New(w.settings.Language)
		} else {
			var err error
			if past, err = tx.Past(sequence); err != nil {
				return err
			}
		}
		for key, earlier := range past.Changed {
			now, err := tx.Report(key)
			if err != nil {
				return err
			}
			model.Forget(earlier)
			model.Learn(now)
		}
		for r, err := range tx.Reports(past.LastKey + 1) {
			if err != nil {
				return err
			}
			model.Learn(r)
		}
		w.model, w.unsaved = model, len(past.Changed)+int(tx.LastKey()-past.LastKey)
		return nil
	})
}

// readSnapshot returns nil when the snapshot is missing, damaged, or not of this store's past.
func (w *Workspace) readSnapshot(latest uint64) (*classifier.Model, uint64) {
	var stamp modelStamp
	var model *classifier.Model
	err := w.store.ReadCache(modelCache, func(r io.Reader) error {
		err := binary.Read(r, binary.BigEndian, &stamp)
		if err == nil && stamp.Version == modelVersion && stamp.Sequence <= latest {
			model, err = classifier.Load(r, w.settings.Language)
		}
		return err
	})
	if err != nil {
		return nil, 0
	}
	return model, stamp.Sequence
}

// saveModelIfBehind ignores failure: a missing snapshot costs time at the next start, and nothing else.
func (w *Workspace) saveModelIfBehind() {
	if w.model == nil || w.unsaved < snapshotAfter {
		return
	}
	err := w.store.View(func(tx *store.Tx) error {
		return w.store.WriteCache(modelCache, func(out io.Writer) error {
			return errors.Join(binary.Write(out, binary.BigEndian, modelStamp{modelVersion, tx.Sequence()}), w.model.Save(out))
		})
	})
	if err == nil {
		w.unsaved = 0
	}
}

// echo brings what is in memory up to a committed change. A new report has no before.
func (w *Workspace) echo(before *report.Report, after report.Report) {
	if w.catalogue != nil {
		w.catalogue.put(after.Summary())
	}
	if w.model == nil {
		return
	}
	if before != nil {
		w.model.Forget(*before)
	}
	w.model.Learn(after)
	w.unsaved++
}
