package gui

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"icdesk/gui/editor"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const (
	archivePage = 50
	anyCoder    = "Any coder"
)

var codeOrRange = regexp.MustCompile(`[^\s,;–—-]+(\s*[–—-]\s*[^\s,;–—-]+)?`)

// archiveScreen searches all stored reports.
type archiveScreen struct {
	*subscreen
	words, codes   *field
	period         *periodPicker
	coder, status  *dropdown
	list           *list
	counter        *text
	previous, next *button
	empty          *emptyState
	preview        *reportPreview
	indexing       *progressCard

	typing, naming latest
	found          workspace.Found
	offset         int
	answered       bool // found belongs to what the fields say
}

func (d *desk) showArchive() {
	a := subscreenOf(d, newArchiveScreen)
	a.open()
	a.turnTo(a.offset, a.list.current)
	ask(d.tasks, &a.naming, 0, func(context.Context) ([]string, error) { return d.workspace.Coders() },
		func(names []string, _ error) { a.coder.SetOptions(append([]string{anyCoder}, names...)) }) // the search tells of any failure
}

func newArchiveScreen(d *desk) *archiveScreen {
	a := &archiveScreen{
		words: newField(`Words, a "whole phrase", a misspelt~ word, or the id of a report or patient`), codes: newField("K35.8, S00-S99"),
		counter: small(""), empty: newEmptyState(),
	}
	a.list = newList(func() int { return len(a.found.Hits) }, a.newRow)
	a.list.HideSeparators = false
	a.list.onSelect, a.list.onKey = func(int) { a.showHit() }, a.onKey
	for _, f := range []*field{a.words, a.codes} {
		f.results = a.list
		f.OnChanged = func(string) { a.searchAfter(typingPause) }
		f.OnSubmitted = func(string) {
			if a.answered && len(a.found.Hits) > 0 {
				a.list.takeFocus()
			} else {
				a.searchAfter(0)
			}
		}
	}
	a.period = newPeriodPicker(func() { a.searchAfter(0) })
	a.coder = newDropdown([]string{anyCoder}, func(int) { a.searchAfter(0) })
	a.status = newDropdown(append([]string{"Any status"}, spelledAll(report.Statuses)...), func(int) { a.searchAfter(0) })
	a.previous = newButton("Previous", theme.NavigateBackIcon(), func() { a.turnBy(-1) }).quiet()
	a.next = newButton("Next", theme.NavigateNextIcon(), func() { a.turnBy(1) }).quiet()
	a.preview = newReportPreview(d, a.openHit)
	a.indexing = newProgressCard(d, "Indexing the reports for search", func() {
		a.showInstead("Indexing was cancelled", "Press Enter in the search to go on from where it stopped.")
	})

	codes := labelled("Codes or ranges", a.codes)
	others := across(labelled("Report's date", a.period.view), labelled("Coder", atLeast(170, 0, a.coder)), labelled("Status", atLeast(140, 0, a.status)))
	filters := card(inset(10, 12, column(gap, a.words, container.New(layout.NewBorderLayout(nil, nil, nil, others), codes, others))))
	hits := titledCard(body("Reports"), a.counter, container.NewCenter(across(a.previous, a.next)), container.NewStack(inset(4, 0, a.list), a.empty.Container))
	halves := container.NewHSplit(container.NewStack(hits, a.indexing.Container), atLeast(400, 0, card(a.preview.view)))
	a.subscreen = newSubscreen(d, "Search the archive", nil, above(filters, halves),
		"Up and Down choose a report · Enter goes to the list, and there opens the report · Left and Right turn the page", a.words)
	return a
}

func (a *archiveScreen) newRow() (fyne.CanvasObject, func(int)) {
	id, codes, about := body("").bold().keepingEnd(), newText("", sizeBody, colorAccent), small("").uncut()
	before, match, after := small("").uncut(), newText("", sizeSmall, colorText).bold().uncut(), small("")
	excerpt := container.NewBorder(nil, nil, container.NewHBox(before, match), nil, after)
	return column(2, container.NewBorder(nil, nil, nil, about, afterID(id, 0.7, codes)), excerpt), func(i int) {
		hit := a.found.Hits[i]
		id.set(hit.Report.ID)
		codes.set(joinCodes(hit.Report.Codes, ""))
		about.set(facts(string(hit.Report.Date), spelled(hit.Report.Status)))
		for n, words := range inContext(hit) {
			part := []*text{before, match, after}[n]
			part.set(words)
			setVisible(part, words != "")
		}
	}
}

// inContext cuts a hit's text into a few words before its first match, that match, and the rest.
func inContext(hit workspace.Hit) [3]string {
	const lead, longest = 30, 30
	text := hit.Report.Text
	if len(hit.Words) == 0 {
		return [3]string{2: text}
	}
	match := hit.Words[0]
	for _, next := range hit.Words[1:] {
		if next.Start >= match.End && next.End-match.Start <= longest && strings.TrimSpace(text[match.End:next.Start]) == "" {
			match.End = next.End
		}
	}
	match.End += len(text[match.End:]) - len(strings.TrimLeft(text[match.End:], ".,;:)")) // punctuation stays with its word
	before := text[:match.Start]
	if len(before) > lead {
		_, before, _ = strings.Cut(before[len(before)-lead:], " ")
		before = "…" + before
	}
	return [3]string{oneLine(before), text[match.Start:match.End], text[match.End:]}
}

func (a *archiveScreen) onKey(_ int, key fyne.KeyName) {
	switch {
	case isEnter(key):
		a.openHit()
	case key == fyne.KeyLeft:
		a.turnBy(-1)
	case key == fyne.KeyRight:
		a.turnBy(1)
	}
}

func (a *archiveScreen) searchAfter(pause time.Duration) {
	a.answered = false
	a.indexing.asking.drop()
	after(a.desk.tasks, &a.typing, pause, func() { a.turnTo(0, 0) })
}

func (a *archiveScreen) turnBy(pages int) {
	if offset := a.offset + pages*archivePage; a.answered && offset >= 0 && offset < a.found.Total {
		a.turnTo(offset, 0)
		a.list.takeFocus()
	}
}

func (a *archiveScreen) query() (workspace.Query, error) {
	period, err := a.period.period()
	q := workspace.Query{Text: a.words.Text, From: period.From, To: period.To, Limit: archivePage}
	q.Codes = a.codeFilters()
	if a.coder.SelectedIndex() > 0 {
		q.Coder = a.coder.Selected
	}
	if at := a.status.SelectedIndex(); at > 0 {
		q.Statuses = slices.Clone(report.Statuses[at-1 : at])
	}
	return q, err
}

// codeFilters splits at commas and, since only a workspace's own labels can hold them, at spaces.
func (a *archiveScreen) codeFilters() []string {
	if a.desk.workspace.Settings().Classification == codebook.None {
		return slices.Collect(strings.FieldsFuncSeq(a.codes.Text, func(r rune) bool { return r == ',' }))
	}
	return codeOrRange.FindAllString(a.codes.Text, -1)
}

func (a *archiveScreen) turnTo(offset, row int) {
	q, err := a.query()
	if q.Offset = offset; err != nil {
		a.indexing.stop()
		a.showInstead("Check the dates", sentence(err))
		return
	}
	runBehind(a.indexing, func(ctx context.Context, progress workspace.Progress) (workspace.Found, error) {
		return a.desk.workspace.Search(ctx, q, progress)
	}, func(found workspace.Found, err error) {
		switch {
		case err != nil:
			a.showInstead("The search failed", sentence(err))
		case found.Total == 0 && reflect.DeepEqual(q, workspace.Query{Limit: archivePage}):
			a.showInstead("No reports yet", "Every report that you import or write can be found here.")
		case found.Total == 0:
			a.showInstead("No report found", "Try fewer words or filters. A ~ after a word allows other spellings of it.")
		case len(found.Hits) == 0: // the page has emptied since
			a.turnTo(0, 0)
		default:
			a.showPage(found, offset, row)
		}
	})
}

func (a *archiveScreen) showInstead(title, hint string) {
	a.showPage(workspace.Found{}, 0, 0)
	a.empty.showIf(true, title, hint)
}

func (a *archiveScreen) showPage(found workspace.Found, offset, row int) {
	a.found, a.offset, a.answered = found, offset, true
	a.desk.recordView(found.Keys()...)
	a.empty.showIf(false, "", "")
	if a.counter.set(""); found.Total > 0 {
		a.counter.set(fmt.Sprintf("%d to %d of %d", offset+1, offset+len(found.Hits), found.Total))
	}
	setEnabled(a.previous, offset > 0)
	setEnabled(a.next, offset+len(found.Hits) < found.Total)
	a.list.mark(min(max(row, 0), len(found.Hits)-1))
	a.showHit()
}

func (a *archiveScreen) showHit() {
	if a.list.current == noRow {
		a.preview.view.Hide()
		return
	}
	hit := a.found.Hits[a.list.current]
	a.preview.show(hit.Report, marksOn(hit.Report.Text, hit.Words, editor.Selected))
}

func (a *archiveScreen) openHit() {
	if a.list.current != noRow {
		a.toDesk(a.found.Hits[a.list.current].Report.Key)
	}
}
