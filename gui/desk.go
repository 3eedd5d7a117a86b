package gui

import (
	"context"
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/classifier"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const (
	typingPause      = 150 * time.Millisecond
	shownSuggestions = 12
)

// pane is a part of the desk. It reads the desk's state, and changes it only through the desk's methods.
type pane interface{ refresh() }

// desk is the screen of an open workspace.
type desk struct {
	*shell
	workspace *workspace.Workspace
	tasks     *tasks

	report   report.Report // as stored; its Key is 0 while none is shown
	draft    draft
	advice   advice
	advising latest
	selected report.Code // the suggestion that narrows the similar reports

	cancelWork func() // ends the import or export that the worker is busy with

	screen    fyne.CanvasObject
	book      *bookScreen
	leftFocus fyne.Focusable // to return to from the book

	checks      *checksPane
	queue       *queuePane
	text        *reportPane
	similar     *similarPane
	suggestions *suggestionsPane
	codes       *codesPane
	status      *statusBar
	panes       []pane
}

// advice is the workspace's advice, with the texts that it refers to.
type advice struct {
	workspace.Advice
	ready   bool
	text    string
	similar map[report.Key]report.Report
}

func newDesk(s *shell, w *workspace.Workspace) *desk {
	d := &desk{shell: s, workspace: w, tasks: newTasks(s.post), cancelWork: func() {}}
	d.queue, d.text, d.similar = newQueuePane(d), newReportPane(d), newSimilarPane(d)
	d.suggestions, d.codes, d.status = newSuggestionsPane(d), newCodesPane(d), newStatusBar(d)
	d.checks, d.book = newChecksPane(d), newBookScreen(d)
	d.panes = []pane{d.queue, d.text, d.similar, d.suggestions, d.codes, d.checks, d.status}
	return d
}

func (d *desk) start() {
	split := func(s *container.Split, offset float64) fyne.CanvasObject {
		s.Offset = offset
		return s
	}
	reading := split(container.NewVSplit(d.text.view, d.similar.view), 0.6)
	coding := split(container.NewVSplit(d.suggestions.view, d.codes.view), 0.6)
	work := split(container.NewHSplit(reading, atLeast(400, 0, coding)), 0.55)
	panes := split(container.NewHSplit(d.queue.view, split(container.NewVSplit(work, d.checks.view), 0.82)), 0.18)
	top := column(0)
	if d.workspace.Settings().Sample {
		top.Add(inset(2, 0, sampleBanner()))
	}
	d.screen = flat(container.NewBorder(top, d.status.view, nil, nil, panes))
	d.show(d.name(), d.screen, nil)
	d.refresh()
	d.queue.reload(0)
	d.prepareSearch(d.workspace.Shelf().Default())
}

// prepareSearch builds an edition's index ahead. A search reports any failure.
func (d *desk) prepareSearch(book *codebook.Book) {
	d.tasks.running.Go(func() { _, _ = d.workspace.SearchCodes(book, "", 1) })
}

// flat makes a screen of content that has split bars.
func flat(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewThemeOverride(inset(4, gap, content), flatTheme{deskTheme{Theme: theme.DefaultTheme()}})
}

func sampleBanner() fyne.CanvasObject {
	return notice(line(newText("Sample", sizeSmall, colorText).bold().uncut(),
		newText("These reports are fictitious and model-labelled. This workspace is not encrypted, so type nothing about real patients here.", sizeSmall, colorText), nil))
}

// close must come after tasks.cancel, and off the UI goroutine.
func (d *desk) close() error {
	d.tasks.running.Wait()
	return d.workspace.Close()
}

func (d *desk) name() string { return d.workspaceName(d.workspace.Dir()) }

func (d *desk) editable() bool {
	return d.report.Key != 0 && d.report.Status != report.Final && d.draft.holds == 0
}

func (d *desk) refresh() {
	if d.desk != d {
		return
	}
	for _, p := range d.panes {
		p.refresh()
	}
	d.refreshMenu()
	d.refreshTitle()
}

// refreshTitle names no report and no code, because other programs can read and log window titles.
func (d *desk) refreshTitle() {
	if !atDesk(d.shell) {
		return
	}
	var progress, unsaved string
	if len(d.suggestions.rows) > 0 {
		progress = fmt.Sprintf("%s, %d rejected", count(len(d.report.Codes), "code"), len(d.report.Rejected()))
	}
	if d.draft.unsaved() {
		unsaved = "unsaved"
	}
	d.setTitle(facts(d.name(), d.queue.position(), progress, unsaved))
}

// open shows a stored report, once the draft of the present one is safe.
func (d *desk) open(key report.Key) {
	d.goTo("The report did not open", func() (report.Report, error) { return d.workspace.Report(key) }, nil)
}

// display shows a report in its stored state.
func (d *desk) display(r report.Report) {
	if r.Key != d.report.Key || r.Text != d.text.editor.Content() {
		d.text.editor.Load(r.Text)
		d.advice, d.selected = advice{}, ""
		d.suggestions.clear()
		d.checks.review = codebook.Review{}
	}
	d.report = r
	d.advise(0)
	d.checks.check()
	d.refresh()
}

// advise asks for suggestions on the text as it is on screen.
func (d *desk) advise(pause time.Duration) {
	r := d.report
	r.Text, r.Evidence = d.text.editor.Content(), nil
	ask(d.tasks, &d.advising, pause, func(context.Context) (a advice, err error) {
		a = advice{ready: true, text: r.Text, similar: map[report.Key]report.Report{}}
		a.Advice, err = d.workspace.Suggest(r, classifier.Options{Top: shownSuggestions})
		for _, n := range a.Neighbours {
			if a.similar[n.Key], err = d.workspace.Report(n.Key); err != nil {
				break
			}
		}
		return a, err
	}, func(a advice, err error) {
		if err != nil {
			d.status.fail(fmt.Errorf("no suggestions: %w", err))
			a = advice{text: a.text}
		}
		edited := a.text != d.advice.text
		d.advice = a
		d.suggestions.take(edited)
		d.refresh()
	})
}

// selectCode narrows the similar reports to a code; an empty one widens them again.
func (d *desk) selectCode(code report.Code) {
	d.selected = code
	d.suggestions.refresh()
	d.similar.refresh()
}

// title is a code's title, or says that there is none.
func (d *desk) title(code report.Code) string {
	if title := d.workspace.Title(d.report, code); title != "" || len(d.workspace.Book(d.report).Entries) == 0 {
		return title
	}
	if d.workspace.Book(d.report).Standing(code) == codebook.Incomplete {
		return "Incomplete code"
	}
	return "Not in this code book"
}
