package workspace

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"icdesk/classifier"
	"icdesk/internal/report"
)

const (
	confidenceCache = "confidence.cache"
	// An assessment that is cut short by a crash loses at most this much work.
	confidenceSaveEvery = 30 * time.Second
)

// Confidence is how sure ICDesk is of a report's closest call, from 1 to 99 percent. Zero means not assessed.
type Confidence uint8

// confidence is that of the weakest proposal, or the doubt left by the strongest runner-up if that is greater.
// With nothing to propose it is the least there is: the coder is on their own.
func (a Advice) confidence() Confidence {
	if len(a.Proposed()) == 0 {
		return 1
	}
	least := 99
	for _, s := range a.Suggestions {
		if s.Proposed {
			least = min(least, s.Percent())
		} else {
			least = min(least, 100-s.Percent())
		}
	}
	return Confidence(max(least, 1))
}

// assessment serves for sorting even when a later fit has made it due again.
type assessment struct {
	Confidence Confidence
	Fit        uint64
}

// sureness holds the assessments, that of report n at n-1.
type sureness struct {
	reading sync.Once
	mu      sync.Mutex
	all     []assessment
}

func (w *Workspace) assess(key report.Key, a assessment) {
	s := w.lockSureness()
	defer s.mu.Unlock()
	s.all = append(s.all, make([]assessment, max(0, int(key)-len(s.all)))...)
	s.all[key-1] = a
}

// assessments returns a copy of all that are known.
func (w *Workspace) assessments() []assessment {
	s := w.lockSureness()
	defer s.mu.Unlock()
	return slices.Clone(s.all)
}

// lockSureness reads the cache on first use. One that is missing or damaged only means that all are due.
func (w *Workspace) lockSureness() *sureness {
	s := &w.sureness
	s.mu.Lock()
	s.reading.Do(func() {
		var kept []assessment
		if w.store.ReadCache(confidenceCache, func(r io.Reader) error { return gob.NewDecoder(r).Decode(&kept) }) == nil {
			s.all = kept
		}
	})
	return s
}

// Assess works out the confidence of each open report that lacks one of the present fit, those without any first.
// It uses one core, holds up no other work, and keeps what it has when it is cancelled.
func (w *Workspace) Assess(ctx context.Context, progress Progress) error {
	known := w.assessments()
	var fit uint64
	var missing, stale []report.Key
	err := w.withCatalogue(func(c *catalogue) {
		fit = w.plan.Sequence
		for i := range c.summaries {
			switch s := &c.summaries[i]; {
			case s.Key == 0 || s.Status == report.Final || s.Status == report.MachineOnly:
			case i >= len(known) || known[i].Confidence == 0:
				missing = append(missing, s.Key)
			case known[i].Fit != fit:
				stale = append(stale, s.Key)
			}
		}
	})
	due := slices.Concat(missing, stale)
	if err != nil || len(due) == 0 {
		return err
	}
	save := func() {
		_ = w.store.WriteCache(confidenceCache, func(out io.Writer) error { return gob.NewEncoder(out).Encode(w.assessments()) })
	}
	defer save()
	saved := time.Now()
	for i, key := range due {
		r, err := w.Report(key)
		if errors.Is(err, ErrNoReport) { // removed meanwhile
			continue
		}
		if err != nil {
			return err
		}
		advice, err := w.Suggest(r, classifier.Options{})
		if err != nil {
			return err
		}
		w.assess(key, assessment{advice.confidence(), fit})
		if progress(float64(i+1) / float64(len(due))); ctx.Err() != nil {
			return ctx.Err()
		}
		if time.Since(saved) > confidenceSaveEvery {
			save()
			saved = time.Now()
		}
	}
	return nil
}
