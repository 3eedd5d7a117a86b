package workspace

import (
	"cmp"
	"sync"
	"time"

	"icdesk/internal/report"
	"icdesk/store"
)

// The actions that show reports and change none.
const (
	Viewed        Action = "view"
	Exported      Action = "export"
	AuditExported Action = "export audit trail"
)

// A coder who sees a report again within this time is not recorded again.
const viewLasts = 15 * time.Minute

type view struct {
	coder string
	key   report.Key
}

// views holds when each was last recorded.
type views struct {
	mu   sync.Mutex
	seen map[view]time.Time
}

// RecordView notes that the coder is shown reports, but for the one at hand and its patient's others.
// It is cheap to repeat, so the window may call it whenever a list is drawn.
func (w *Workspace) RecordView(atHand report.Report, shown ...report.Key) error {
	w.views.mu.Lock()
	defer w.views.mu.Unlock()
	entry := w.entry(Viewed)
	var others []report.Key
	err := w.store.View(func(tx *store.Tx) error {
		for _, key := range shown {
			if key == 0 || key == atHand.Key || time.Since(w.views.seen[view{entry.Coder, key}]) < viewLasts {
				continue
			}
			s, err := tx.Summary(key)
			if err != nil {
				return err
			}
			if s.Patient == "" || s.Patient != atHand.Patient {
				others = append(others, key)
			}
		}
		return nil
	})
	if entry.Shown = store.KeysOf(others...); err != nil || others == nil {
		return err
	}
	if err := w.record(entry); err != nil {
		return err
	}
	if w.views.seen == nil {
		w.views.seen = map[view]time.Time{}
	}
	for _, key := range others {
		w.views.seen[view{entry.Coder, key}] = time.Now()
	}
	return nil
}

// recordExport notes which reports are about to leave, and returns the state of the store in which the filter picked them.
func (w *Workspace) recordExport(f Filter, note string) (sequence uint64, last report.Key, err error) {
	var keys []report.Key
	var extentErr error
	err = w.withCatalogue(func(c *catalogue) {
		sequence, last, extentErr = w.storeExtent()
		for i := range c.summaries {
			if f.picks(c.summaries[i]) {
				keys = append(keys, c.summaries[i].Key)
			}
		}
	})
	if err = cmp.Or(err, extentErr); err != nil || keys == nil {
		return sequence, last, err
	}
	entry := w.entry(Exported)
	entry.Shown, entry.Note = store.KeysOf(keys...), note
	return sequence, last, w.record(entry)
}
