package gui

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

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

	cancelWork    func() // ends the import or export that the worker is busy with
	backupTrouble error  // of the last automatic backup

	screen    fyne.CanvasObject
	splits    []split
	book      *bookScreen
	inks      map[fyne.CanvasObject]color.Color // the colour of the text when each screen was last on view
	leftFocus fyne.Focusable                    // to return to from the book or a subscreen

	checks      *checksPane
	queue       *queuePane
	text        *reportPane
	related     *tabsPane
	similar     *similarPane
	patient     *patientPane
	history     *historyPane
	certificate *certificatePane // shown only for death certificates
	tumours     *tumoursPane     // and this only where reports can have them
	suggestions *suggestionsPane
	codes       *codesPane
	status      *statusBar
	panes       []pane
}

func newDesk(s *shell, w *workspace.Workspace) *desk {
	d := &desk{shell: s, workspace: w, tasks: newTasks(s.post), cancelWork: func() {}, inks: map[fyne.CanvasObject]color.Color{}}
	d.queue, d.text = newQueuePane(d), newReportPane(d)
	d.similar, d.patient, d.history = newSimilarPane(d), newPatientPane(d), newHistoryPane(d)
	d.certificate, d.tumours = newCertificatePane(d), newTumoursPane(d)
	tabs := []*tab{&d.similar.tab, &d.patient.tab, &d.history.tab}
	if w.SelectsCauses() {
		tabs, d.panes = slices.Insert(tabs, 0, &d.certificate.tab), []pane{d.certificate}
	} else if w.HoldsTumours() {
		tabs, d.panes = slices.Insert(tabs, 0, &d.tumours.tab), []pane{d.tumours}
	}
	if d.related = newTabsPane(d, tabs...); w.HoldsTumours() && w.Customs().Setting != report.CancerRegistry {
		d.related.shown = &d.similar.tab
	}
	d.suggestions, d.codes, d.status = newSuggestionsPane(d), newCodesPane(d), newStatusBar(d)
	d.checks, d.book = newChecksPane(d), newBookScreen(d)
	d.panes = append(d.panes, d.queue, d.text, d.similar, d.patient, d.history, d.related, d.suggestions, d.codes, d.checks, d.status)
	return d
}

// start shows the desk, and calls seated once it knows its coder.
func (d *desk) start(seated func()) {
	kind, text, related, middle := "", 0.51, 0.66, 0.54
	if d.workspace.SelectsCauses() { // a certificate is short, and its lines need the room
		kind, text, related, middle = "certificate ", 0.29, 0.83, 0.62
	} else if d.related.shown == &d.tumours.tab {
		kind, text, related = "tumour ", 0.46, 0.76
	}
	below := d.keepSplit(kind+"checks", related, container.NewVSplit(d.related.view, d.checks.view))
	reading := d.keepSplit(kind+"reading", text, container.NewVSplit(d.text.view, below))
	coding := d.keepSplit("coding", 0.66, container.NewVSplit(d.suggestions.view, d.codes.view))
	work := d.keepSplit(kind+"work", middle, container.NewHSplit(reading, atLeast(370, 0, coding)))
	panes := d.keepSplit("queue", 0.17, container.NewHSplit(d.queue.view, work))
	top := column(0)
	if d.workspace.Settings().Sample {
		top.Add(inset(2, 0, sampleBanner()))
	}
	d.screen = flat(container.NewBorder(top, d.status.view, nil, nil, panes))
	d.show(d.name(), d.screen, d.workList())
	d.refresh()
	d.prepareSearch(d.workspace.Shelf().Default())
	if d.coder != "" || d.workspace.Settings().Sample {
		d.seat(d.coder, seated)
		return
	}
	d.askCoder(d.newModal("Who is coding?", "Close the workspace").whenClosed(d.closeWorkspace), seated)
}

// workList is where the coder decides: the suggestions, or a certificate's lines while those are in view.
func (d *desk) workList() *list {
	if d.related.shown == &d.certificate.tab {
		return d.certificate.list
	}
	return d.suggestions.list
}

// prepareSearch builds an edition's index ahead. A search reports any failure.
func (d *desk) prepareSearch(book *codebook.Book) {
	d.tasks.running.Go(func() { _, _ = d.workspace.SearchCodes(book, "", 1) })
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

// reloadReports shows what an import, its undoing or batch coding has made of the reports.
func (d *desk) reloadReports() {
	if key := d.report.Key; key != 0 && !d.draft.unsaved() {
		d.goTo("The report did not open", func() (report.Report, error) {
			r, err := d.workspace.Report(key)
			if errors.Is(err, workspace.ErrNoReport) {
				return report.Report{}, nil
			}
			return r, err
		}, func() { d.queue.reload() })
	} else {
		d.queue.reload()
	}
	d.patient.load()
}
