package workspace

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"icdesk/internal/report"
	"icdesk/store"
)

// catalogue lists every report in memory. Ids are sealed on disk, so this is also how one is found.
type catalogue struct {
	summaries []report.Summary // report n is at n-1; a removed one leaves the zero value
	indexing  sync.Once
	keys      map[string]report.Key // filled on the first search by id
}

func (c *catalogue) put(s report.Summary) {
	for int(s.Key) > len(c.summaries) {
		c.summaries = append(c.summaries, report.Summary{})
	}
	c.summaries[s.Key-1] = s
	if c.keys != nil {
		c.keys[s.ID] = s.Key
	}
}

func (c *catalogue) remove(key report.Key) {
	delete(c.keys, c.summary(key).ID)
	c.summaries[key-1] = report.Summary{}
}

// summary returns the zero value for a removed report.
func (c *catalogue) summary(key report.Key) report.Summary { return c.summaries[key-1] }

// find returns 0 for an unknown id.
func (c *catalogue) find(id string) report.Key {
	c.indexing.Do(func() {
		c.keys = make(map[string]report.Key, len(c.summaries))
		for _, s := range c.summaries {
			c.keys[s.ID] = s.Key
		}
	})
	return c.keys[id]
}

func (w *Workspace) loadCatalogue() error {
	if w.catalogue != nil {
		return nil
	}
	return w.store.View(func(tx *store.Tx) error {
		c := &catalogue{summaries: make([]report.Summary, tx.LastKey())}
		for s, err := range tx.Summaries() {
			if err != nil {
				return err
			}
			c.put(s)
		}
		w.catalogue = c
		return nil
	})
}

func (w *Workspace) withCatalogue(use func(*catalogue)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.loadCatalogue(); err != nil {
		return err
	}
	use(w.catalogue)
	return nil
}

// Filter picks reports. The zero value picks all.
type Filter struct {
	Statuses       []report.Status
	Coder, Patient string      // in full; the coder in any case
	From, To       report.Date // inclusive; an undated report is outside every period
}

func (f Filter) picks(s report.Summary) bool {
	return s.Key != 0 && (len(f.Statuses) == 0 || slices.Contains(f.Statuses, s.Status)) &&
		(f.Coder == "" || strings.EqualFold(s.Coder, f.Coder)) && (f.Patient == "" || s.Patient == f.Patient) &&
		Period{f.From, f.To}.holds(s.Date)
}

// Find returns the key of the report with an id.
func (w *Workspace) Find(id string) (report.Key, error) {
	var key report.Key
	err := w.withCatalogue(func(c *catalogue) { key = c.find(id) })
	if err == nil && key == 0 {
		err = fmt.Errorf("this workspace has no report with the id %q", id)
	}
	return key, err
}

// Report returns a stored report.
func (w *Workspace) Report(key report.Key) (r report.Report, err error) {
	err = w.store.View(func(tx *store.Tx) error {
		r, err = tx.Report(key)
		return err
	})
	return r, err
}
