package gui

import (
	"context"
	"reflect"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const shownChanges = 300

// historyPane lists what was done to the report, by whom and why.
type historyPane struct {
	tab
	desk    *desk
	page    *page
	of      report.Report // as it stood when the page was asked for
	loading latest
}

func newHistoryPane(d *desk) *historyPane {
	p := &historyPane{desk: d, page: newPage()}
	p.tab = tab{name: "History", content: p.page, focus: p.page}
	return p
}

func (p *historyPane) refresh() {
	d, r := p.desk, p.desk.report
	if d.related.shown != &p.tab {
		r = report.Report{} // nothing is kept out of view, where the report may change or be erased
	}
	if reflect.DeepEqual(p.of, r) {
		return
	}
	if p.loading.drop(); p.of.Key != r.Key {
		p.page.set(nil)
	}
	if p.of = r; r.Key == 0 {
		return
	}
	ask(d.tasks, &p.loading, 0, func(context.Context) ([]workspace.Change, error) { return d.workspace.History(r.Key) },
		func(changes []workspace.Change, err error) {
			var told []passage
			tell := func(phrases ...phrase) { told = append(told, passage{phrases: phrases, size: sizeSmall, above: 3}) }
			if err != nil {
				tell(plain("The history did not load. " + sentence(err)))
			}
			for _, c := range changes[:min(len(changes), shownChanges)] {
				tell(muted(c.Time.Local().Format(minuteFormat)+" · "+c.Coder+"   "), strong(spelled(c.Action)+"   "), plain(facts(c.Effect, c.Note)))
			}
			if older := len(changes) - shownChanges; older > 0 {
				tell(muted(count(older, "older change") + " not shown. icdesk-cli history lists them all."))
			}
			p.page.set(told)
			p.page.rewind()
		})
}
