package workspace

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"icdesk/internal/report"
	"icdesk/store"
	"icdesk/store/search"
)

const searchCache = "search.cache"

// archive is the full-text index. It is opened and caught up when it is needed,
// so that neither an import nor a decision waits for it.
type archive struct {
	mu    sync.Mutex
	index *search.Reports
}

func (a *archive) close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.index == nil {
		return nil
	}
	return a.index.Close()
}

// Query is a search of the stored reports.
type Query = search.Query

// Found is the answer to a Query.
type Found struct {
	Total int
	Hits  []Hit
}

// Keys lists the reports that were found.
func (f Found) Keys() (keys []report.Key) {
	for _, hit := range f.Hits {
		keys = append(keys, hit.Report.Key)
	}
	return keys
}

// Hit is a report that matches a query, with the words that do.
type Hit struct {
	Report report.Report
	Words  []report.Span
}

// Search finds stored reports. The first search after a large import waits for the index, and reports progress.
func (w *Workspace) Search(ctx context.Context, q Query, progress Progress) (Found, error) {
	if err := (Period{q.From, q.To}).Check(); err != nil {
		return Found{}, err
	}
	w.archive.mu.Lock()
	defer w.archive.mu.Unlock()
	if err := w.catchUpArchive(ctx, progress); err != nil {
		return Found{}, err
	}
	results, err := w.archive.index.Search(ctx, q)
	if err != nil {
		return Found{}, err
	}
	found := Found{Total: results.Total}
	for _, hit := range results.Hits {
		r, err := w.Report(hit.Key)
		if errors.Is(err, ErrNoReport) { // removed just now
			continue
		}
		if err != nil {
			return Found{}, err
		}
		words := slices.DeleteFunc(hit.Words, func(s report.Span) bool { return s.End > len(r.Text) }) // edited just now
		found.Hits = append(found.Hits, Hit{r, words})
	}
	return found, nil
}

// matching returns all the reports that a search for some words finds.
func (w *Workspace) matching(ctx context.Context, words string, progress Progress) (store.Keys, error) {
	w.archive.mu.Lock()
	defer w.archive.mu.Unlock()
	if err := w.catchUpArchive(ctx, progress); err != nil {
		return nil, err
	}
	keys, err := w.archive.index.Matching(ctx, words)
	return store.KeysOf(keys...), err
}

// openArchive starts afresh if the index was ahead of the store on opening, as when an older copy of that was put back.
func (w *Workspace) openArchive() error {
	key, err := w.store.DerivedKey(searchCache)
	if err != nil {
		return err
	}
	path := w.store.Path(searchCache)
	index, err := search.Open(path, w.settings.Language, key)
	if err == nil && index.Sequence() > w.openedAt {
		if err := errors.Join(index.Close(), os.RemoveAll(path)); err != nil {
			return err
		}
		index, err = search.Open(path, w.settings.Language, key)
	}
	w.archive.index = index
	return err
}

// catchUpArchive replays the audit trail into the index, a batch at a time, so a cancel loses little.
func (w *Workspace) catchUpArchive(ctx context.Context, progress Progress) error {
	if w.archive.index == nil {
		if err := w.openArchive(); err != nil {
			return err
		}
	}
	index := w.archive.index
	first := index.Sequence()
	for {
		var batch []report.Report
		var removed []report.Key
		var reached, latest uint64
		err := w.store.View(func(tx *store.Tx) (err error) {
			latest = tx.Sequence()
			batch, removed, reached, err = changedAfter(tx, index.Sequence())
			return errors.Join(err, ctx.Err())
		})
		if err != nil || reached == index.Sequence() {
			return err
		}
		if err := index.Update(batch, reached, removed...); err != nil {
			return err
		}
		progress(float64(reached-first) / float64(latest-first))
	}
}

// changedAfter returns about one batch of the reports touched after a sequence number, and the number it reached.
func changedAfter(tx *store.Tx, sequence uint64) (batch []report.Report, removed []report.Key, reached uint64, _ error) {
	keys := map[report.Key]bool{}
	for entry, err := range tx.Entries(sequence) {
		if err != nil {
			return nil, nil, 0, err
		}
		if entry.Shown == nil {
			for key := range entry.Reports().All() {
				keys[key] = true
			}
		}
		if sequence = entry.Sequence; len(keys) >= batchReports {
			break
		}
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		switch r, err := tx.Report(key); {
		case errors.Is(err, ErrNoReport):
			removed = append(removed, key)
		case err != nil:
			return nil, nil, 0, err
		default:
			batch = append(batch, r)
		}
	}
	return batch, removed, sequence, nil
}
