package gui

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const typingPause = 150 * time.Millisecond

// pane is a part of the desk. It reads the desk's state, and changes it only through the desk's methods.
type pane interface{ refresh() }

// desk is the screen of an open workspace.
type desk struct {
	*shell
	workspace *workspace.Workspace
	tasks     *tasks

	seated    bool // a coder has given their name
	placing   latest
	report    report.Report // as stored; its Key is 0 while none is shown
	draft     draft
	advice    advice
	advising  latest
	preparing float64     // how far the model is, while suggestions wait for it
	selected  report.Code // a suggestion or a code of the report, whose words are lit

	cancelWork func() // ends the import or export that the worker is busy with

	screen    fyne.CanvasObject
	splits    []split
	book      *bookScreen
	leftFocus fyne.Focusable // to return to from the book or an annex

	checks      *checksPane
	queue       *queuePane
	text        *reportPane
	related     *tabsPane
	similar     *similarPane
	patient     *patientPane
	history     *historyPane
	suggestions *suggestionsPane
	codes       *codesPane
	status      *statusBar
	panes       []pane
}

func newDesk(s *shell, w *workspace.Workspace) *desk {
	d := &desk{shell: s, workspace: w, tasks: newTasks(s.post), cancelWork: func() {}}
	d.queue, d.text = newQueuePane(d), newReportPane(d)
	d.similar, d.patient, d.history = newSimilarPane(d), newPatientPane(d), newHistoryPane(d)
	d.related = newTabsPane(d, &d.similar.tab, &d.patient.tab, &d.history.tab)
	d.suggestions, d.codes, d.status = newSuggestionsPane(d), newCodesPane(d), newStatusBar(d)
	d.checks, d.book = newChecksPane(d), newBookScreen(d)
	d.panes = []pane{d.queue, d.text, d.similar, d.patient, d.history, d.related, d.suggestions, d.codes, d.checks, d.status}
	return d
}

// start shows the desk, and calls seated once it knows its coder.
func (d *desk) start(seated func()) {
	below := d.keepSplit("checks", 0.66, container.NewVSplit(d.related.view, d.checks.view))
	reading := d.keepSplit("reading", 0.51, container.NewVSplit(d.text.view, below))
	coding := d.keepSplit("coding", 0.66, container.NewVSplit(d.suggestions.view, d.codes.view))
	work := d.keepSplit("work", 0.54, container.NewHSplit(reading, atLeast(420, 0, coding)))
	panes := d.keepSplit("queue", 0.17, container.NewHSplit(d.queue.view, work))
	top := column(0)
	if d.workspace.Settings().Sample {
		top.Add(inset(2, 0, sampleBanner()))
	}
	d.screen = flat(container.NewBorder(top, d.status.view, nil, nil, panes))
	d.show(d.name(), d.screen, d.suggestions.list)
	d.refresh()
	d.prepareSearch(d.workspace.Shelf().Default())
	if d.coder != "" || d.workspace.Settings().Sample {
		d.seat(d.coder, seated)
		return
	}
	d.askCoder(d.newModal("Who is coding?", "Close the workspace").whenClosed(d.closeWorkspace), seated)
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
	if d.advised() && d.advice.text != "" {
		progress = fmt.Sprintf("%d to decide · %s, %d rejected", len(d.suggestions.undecided()), count(len(d.report.Codes), "code"), len(d.report.Rejected()))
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
		d.keepPlaceSoon()
	}
	d.report = r
	d.advise(0)
	d.checks.check()
	d.refresh()
}

// title is a code's title in the report's edition, or says that there is none.
func (d *desk) title(code report.Code) string { return d.titleIn(d.report, code) }

func (d *desk) titleIn(r report.Report, code report.Code) string {
	if title := d.workspace.Title(r, code); title != "" || len(d.workspace.Book(r).Entries) == 0 {
		return title
	}
	if d.workspace.Book(r).Standing(code) == codebook.Incomplete {
		return "Incomplete code"
	}
	return "Not in this code book"
}
