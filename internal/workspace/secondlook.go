package workspace

import (
	"cmp"
	"context"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// SecondLook is the final reports that deserve another reading.
type SecondLook struct {
	Examined int
	Doubts   []Doubt // the strongest first
}

// Doubt is all that speaks against the coding of one report.
type Doubt struct {
	Report   report.Report // as it was when examined
	Disputes []Dispute
	Twin     *Twin
}

// Reasons says why the report is doubted, a sentence for each cause.
func (d Doubt) Reasons() []string {
	var reasons []string
	for _, dispute := range d.Disputes {
		reasons = append(reasons, dispute.String())
	}
	if d.Twin != nil {
		reasons = append(reasons, d.Twin.String())
	}
	return reasons
}

// strength is roughly the odds that the report has a slip. Its strongest dispute counts, since a long report has many weak ones.
func (d Doubt) strength() (odds float64) {
	for _, dispute := range d.Disputes {
		odds = max(odds, dispute.odds)
	}
	if d.Twin != nil {
		odds += twinOdds
	}
	return odds
}

// examination is the state of one second look.
type examination struct {
	moment
	finals   int
	examined []final
	uses     map[report.Code]int // in the whole history
	wording  *wording
	doubts   map[report.Key]*Doubt
}

// SecondLook examines the reports coded in a period, against the whole history. Coding can go on meanwhile.
func (w *Workspace) SecondLook(ctx context.Context, p Period, progress Progress) (SecondLook, error) {
	e := &examination{uses: map[report.Code]int{}, wording: newWording(), doubts: map[report.Key]*Doubt{}}
	if err := e.choose(ctx, w, p); err != nil || len(e.examined) == 0 {
		return SecondLook{}, err
	}
	const twinShare = 0.1
	if err := e.findTwins(ctx, stretch(progress, 0, twinShare)); err != nil {
		return SecondLook{}, err
	}
	if err := e.findDisputes(ctx, stretch(progress, twinShare, 1-twinShare)); err != nil {
		return SecondLook{}, err
	}
	look := SecondLook{Examined: len(e.examined)}
	for _, d := range e.doubts {
		if len(d.Disputes) > 0 || d.Twin != nil && !e.listedByTwin(d) {
			look.Doubts = append(look.Doubts, *d)
		}
	}
	slices.SortFunc(look.Doubts, func(a, b Doubt) int {
		return cmp.Or(cmp.Compare(b.strength(), a.strength()), cmp.Compare(a.Report.Key, b.Report.Key))
	})
	return look, e.intact() // it must not show a report that is gone
}

func (e *examination) choose(ctx context.Context, w *Workspace, p Period) (err error) {
	if e.moment, err = w.now(); err != nil || p.Check() != nil {
		return cmp.Or(err, p.Check())
	}
	for r, err := range e.history(ctx, nil) {
		if err != nil {
			return err
		}
		e.finals++
		for _, code := range r.Codes {
			e.uses[code]++
		}
		if p.holds(codedOn(r)) {
			e.examined = append(e.examined, finalOf(r))
		}
	}
	return nil
}

// examineEach runs work on the reports with the given keys, which ascend, on all cores, and keep on each outcome in order.
func examineEach[T any](ctx context.Context, e *examination, keys []report.Key, progress Progress, work func(report.Report) T, keep func(report.Report, T) error) error {
	const batchSize = 250
	var batch []report.Report
	done := 0
	for r, err := range e.history(ctx, nil) {
		if err != nil {
			return err
		}
		if r.Key != keys[done+len(batch)] {
			continue
		}
		if batch = append(batch, r); len(batch) < min(batchSize, len(keys)-done) {
			continue
		}
		outcomes := make([]T, len(batch))
		if err := source.Each(ctx, len(batch), func(i int) { outcomes[i] = work(batch[i]) }); err != nil {
			return err
		}
		for i, outcome := range outcomes {
			if err := keep(batch[i], outcome); err != nil {
				return err
			}
		}
		done, batch = done+len(batch), batch[:0]
		if progress(float64(done) / float64(len(keys))); done == len(keys) {
			break
		}
	}
	return nil
}

func (e *examination) doubt(r report.Report) *Doubt {
	if e.doubts[r.Key] == nil {
		e.doubts[r.Key] = &Doubt{Report: r}
	}
	return e.doubts[r.Key]
}

// uncoded is a report as it arrived.
func uncoded(r report.Report) report.Report {
	r.Coding = report.Coding{Status: report.New, Setting: r.Setting}
	return r
}
