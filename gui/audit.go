package gui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/workspace"
)

const (
	auditPage = 500
	anyAction = "Any action"
)

// auditScreen lists the audit trail, newest first. It reads older entries as the list nears its end.
type auditScreen struct {
	*subscreen
	period         *periodPicker
	who, action    *dropdown
	id             *field
	list           *list
	counter, chain *text
	detail         *page
	empty          *emptyState

	actions []workspace.Action
	filter  workspace.AuditFilter // that the lines were picked by
	lines   []workspace.AuditLine
	limit   int // above len(lines) once all are read
	busy    bool

	loading, naming, checking latest
}

func (d *desk) showAudit() {
	s := subscreenOf(d, newAuditScreen)
	s.open()
	s.search(0)
	s.loadChoices()
	s.checkChain()
}

func newAuditScreen(d *desk) *auditScreen {
	s := &auditScreen{id: newField("Its id"), counter: small(""), chain: small("").uncut(), detail: newPage(), empty: newEmptyState()}
	s.period = newPeriodPicker(func() { s.search(0) })
	s.who = newDropdown([]string{anyCoder}, func(int) { s.search(0) })
	s.action = newDropdown([]string{anyAction}, func(int) { s.search(0) })
	s.list = newList(func() int { return len(s.lines) }, s.newRow)
	s.list.onSelect = func(int) { s.showLine() }
	s.id.OnChanged = func(string) { s.search(2 * typingPause) }
	s.id.OnSubmitted = func(string) { s.list.takeFocus() }
	filters := card(inset(10, 12, across(labelled("Report", atLeast(190, 0, s.id)), labelled("When", s.period.view),
		labelled("Coder", atLeast(170, 0, s.who)), labelled("Action", atLeast(220, 0, s.action)))))
	halves := container.NewHSplit(
		titledCard(body("Entries"), s.counter, s.chain, container.NewStack(inset(4, 0, s.list), s.empty.Container)),
		atLeast(340, 0, titledCard(body("Before and after"), small(""), nil, inset(4, 0, s.detail))))
	halves.Offset = 0.66
	s.subscreen = newSubscreen(d, "Audit trail", newButton("Export…", theme.DownloadIcon(), s.askExport), above(filters, halves),
		"Up and Down choose an entry · Tab goes to the filters", s.list)
	return s
}

func (s *auditScreen) newRow() (fyne.CanvasObject, func(int)) {
	when, who, action, subject, effect := small(""), body(""), body("").bold(), newText("", sizeBody, colorAccent), small("")
	before := func(cell *text, share float32, rest fyne.CanvasObject) fyne.CanvasObject {
		return container.New(sharesLayout{share}, inset(0, gap, cell), rest)
	}
	return line(roomFor(minuteFormat, 0, when), before(who, 0.2, before(action, 0.22, before(subject, 0.5, effect))), nil), func(i int) {
		l := s.lines[i]
		when.set(l.Time.Local().Format(minuteFormat))
		who.set(l.Coder)
		action.set(spelled(l.Action))
		subject.endKept = len(l.Reports) == 1
		subject.set(l.Subject())
		effect.set(facts(l.Effect, l.Note))
		if !s.busy && len(s.lines) == s.limit && i > s.limit-auditPage/5 {
			s.load(s.filter, "", 2*s.limit, 0)
		}
	}
}

func (s *auditScreen) search(pause time.Duration) {
	period, err := s.period.period()
	if err != nil {
		s.loading.drop()
		s.take(nil, auditPage, err)
		return
	}
	f := workspace.AuditFilter{Period: period}
	if s.who.SelectedIndex() > 0 {
		f.Coder = s.who.Selected
	}
	if at := s.action.SelectedIndex(); at > 0 {
		f.Action = s.actions[at-1]
	}
	s.load(f, strings.TrimSpace(s.id.Text), auditPage, pause)
}

// load narrows the filter to the report with an id, if one is given.
func (s *auditScreen) load(f workspace.AuditFilter, id string, limit int, pause time.Duration) {
	w := s.desk.workspace
	s.busy = true
	s.counter.set("Reading…")
	ask(s.desk.tasks, &s.loading, pause, func(ctx context.Context) (_ []workspace.AuditLine, err error) {
		if id != "" {
			if f.Report, err = w.Find(id); err != nil {
				return nil, err
			}
		}
		return w.Audit(ctx, f, limit)
	}, func(lines []workspace.AuditLine, err error) {
		s.filter = f
		s.take(lines, limit, err)
	})
}

func (s *auditScreen) take(lines []workspace.AuditLine, limit int, err error) {
	s.lines, s.limit, s.busy = lines, limit, false
	if s.counter.set(fmt.Sprint(len(lines))); len(lines) == limit {
		s.counter.set(fmt.Sprintf("the latest %d; scroll for more", limit))
	}
	hint := "Choose another report, period, coder or action."
	if err != nil {
		hint = sentence(err)
	}
	s.empty.showIf(len(lines) == 0, "No entries", hint)
	if limit == auditPage || s.list.current >= len(lines) {
		s.list.ScrollToTop()
		s.list.mark(min(0, len(lines)-1))
		s.showLine()
	}
	s.list.Refresh()
}

func (s *auditScreen) showLine() {
	if s.list.current == noRow {
		s.detail.set(nil)
		return
	}
	s.detail.set(describeEntry(s.lines[s.list.current]))
	s.detail.rewind()
}

func (s *auditScreen) loadChoices() {
	type choices struct {
		coders  []string
		actions []workspace.Action
	}
	w := s.desk.workspace
	ask(s.desk.tasks, &s.naming, 0, func(ctx context.Context) (c choices, err error) {
		if c.coders, err = w.Coders(); err == nil {
			c.actions, err = w.AuditActions(ctx)
		}
		return c, err
	}, func(c choices, err error) {
		if err == nil { // else the list tells of the failure
			s.actions = c.actions
			s.who.SetOptions(slices.Concat([]string{anyCoder}, c.coders))
			s.action.SetOptions(slices.Concat([]string{anyAction}, spelledAll(c.actions)))
		}
	})
}

func (s *auditScreen) checkChain() {
	d := s.desk
	tell := func(words string, color fyne.ThemeColorName) {
		s.chain.setIn(words, color)
		s.content.Refresh() // the head makes room for it
	}
	tell("Checking the trail…", colorMuted)
	ask(d.tasks, &s.checking, 0, func(ctx context.Context) (workspace.Verification, error) {
		return d.workspace.Verify(ctx, func(float64) {})
	}, func(v workspace.Verification, err error) {
		switch {
		case err == nil:
			tell(fmt.Sprintf("The trail is intact, up to entry %d", v.Entries), theme.ColorNameSuccess)
		case errors.Is(err, workspace.ErrDamaged):
			tell("The workspace is damaged, so the trail proves nothing", theme.ColorNameError)
			d.showError("The workspace did not pass", err)
		default:
			tell("The trail was not checked; Verify tells why", colorWarning)
		}
	})
}

func (s *auditScreen) askExport() {
	d := s.desk
	if s.busy || len(s.lines) == 0 {
		d.tellDone("Nothing to export", "An export holds the entries that the filters pick, and none is listed.")
		return
	}
	f := s.filter
	d.askWhereToSave(saveQuestion{
		title: "Export the audit trail", action: "Export", label: "File, ending in .csv or .jsonl", name: "audit.csv",
		holds: "It holds every entry that the filters pick, with ids, codes and edited words, and is not encrypted.",
	}, func(path string) { s.export(path, f) })
}

func (s *auditScreen) export(path string, f workspace.AuditFilter) {
	d, written := s.desk, 0
	d.withProgress("Exporting the audit trail", func(ctx context.Context, _ workspace.Progress) (err error) {
		written, err = d.workspace.ExportAuditFile(ctx, path, f)
		return err
	}, func(err error) {
		if s.search(0); err == nil {
			d.tellDone("The audit trail was exported", count(written, "line")+" in "+path)
		} else if !errors.Is(err, context.Canceled) {
			d.showError("Nothing was exported", err)
		}
	})
}
