package gui

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const pickerLimit = 50

// codeQuestion is what a codePicker asks.
type codeQuestion struct {
	title, about, action string
	typed                string                                         // what the search starts with
	report               report.Report                                  // whose edition is searched
	offers               func(*codebook.Book) ([]codebook.Entry, error) // listed until the coder types; runs off the UI goroutine
	chosen               func(report.Code)
}

// codePicker searches the code book as the coder types.
type codePicker struct {
	codeQuestion
	desk      *desk
	results   fyne.CanvasObject
	search    *field
	list      *list
	empty     *emptyState
	found     []codebook.Entry
	answered  string // the search that found belongs to
	searching latest
}

func (d *desk) addCode() {
	d.pickCode(codeQuestion{title: "Add a code", about: "Up and Down choose a code, and Enter adds it.", action: "Add", report: d.report, chosen: d.accept})
}

// codeWords gives the selected words a code, and so teaches the phrase.
func (d *desk) codeWords() {
	span, words, own := d.text.editor.Selection(), oneLine(d.text.editor.SelectedText()), d.report.Codes
	if words == "" {
		d.status.tell("Select words in the report first")
		return
	}
	d.pickCode(codeQuestion{
		title: "Code “" + words + "”", about: "These words become the code's evidence, and ICDesk learns the phrase.", action: "Assign", report: d.report,
		offers: func(book *codebook.Book) ([]codebook.Entry, error) {
			found, err := d.workspace.SearchCodes(book, words, pickerLimit)
			for _, code := range own {
				if !slices.ContainsFunc(found, func(e codebook.Entry) bool { return e.Code == code }) {
					found = append(found, codebook.Entry{Code: code})
				}
			}
			return found, err
		},
		chosen: func(code report.Code) {
			d.text.editor.Select(report.Span{Start: span.End, End: span.End}) // so that the new mark shows, and no key replaces the words
			d.decide("Assigned "+string(code)+" to “"+words+"”", code, func(key report.Key) (report.Report, error) {
				return d.workspace.AcceptWords(key, code, span)
			})
		},
	})
}

// pickReplacement offers a code's subdivisions and siblings first.
func (d *desk) pickReplacement(r report.Report, old report.Code, title string, chosen func(report.Code)) {
	d.pickCode(codeQuestion{
		title: title, about: "Now: " + d.titleIn(r, old), action: "Replace", report: r, chosen: chosen,
		offers: func(book *codebook.Book) ([]codebook.Entry, error) {
			return workspace.Alternatives(book, old, pickerLimit), nil
		},
	})
}

func (d *desk) pickCode(q codeQuestion) {
	p := newCodePicker(d, q)
	m := d.newModal(q.title, "Cancel").whenClosed(p.searching.drop)
	p.chosen = func(code report.Code) {
		m.escape()
		q.chosen(code)
	}
	m.offer(q.action, p.submit)
	m.show(d.roomy(760, 440, inset(0, gap, container.NewBorder(column(gap, small(q.about), p.search), nil, nil, nil, p.results))), p.search)
}

func newCodePicker(d *desk, q codeQuestion) *codePicker {
	p := &codePicker{codeQuestion: q, desk: d, search: newField("A code, or words of its title"), empty: newEmptyState()}
	p.list = newList(func() int { return len(p.found) }, p.newRow)
	p.list.HideSeparators = false
	p.list.openWith(p.choose)
	p.results = container.NewStack(inset(4, 0, p.list), p.empty.Container)
	p.search.results = p.list
	p.search.SetText(q.typed)
	p.search.CursorColumn = utf8.RuneCountInString(q.typed)
	p.search.OnChanged = func(string) { p.find(typingPause/2, func() {}) }
	p.search.OnSubmitted = func(string) { p.submit() }
	p.find(0, func() {})
	return p
}

func (p *codePicker) newRow() (fyne.CanvasObject, func(int)) {
	code, title, remark := body("").bold(), body("").wrapped(2).midway(), small("").uncut()
	place := atLeast(84, 0, code)
	return line(place, title, remark), func(i int) {
		entry := p.found[i]
		p.desk.showCode(p.report, entry.Code, code, title)
		setVisible(place, code.content != "")
		switch {
		case slices.Contains(p.report.Codes, entry.Code):
			remark.set("On the report")
		case entry.Title == "" && p.desk.ownLabels():
			remark.set("A new label")
		case entry.Title != "" && !entry.Billable:
			remark.set("Incomplete code")
		default:
			remark.set("")
		}
	}
}

func (p *codePicker) find(pause time.Duration, then func()) {
	typed, book := p.search.Text, p.desk.workspace.Book(p.report)
	blank := strings.TrimSpace(typed) == ""
	ask(p.desk.tasks, &p.searching, pause, func(context.Context) ([]codebook.Entry, error) {
		switch {
		case !blank:
			return p.desk.workspace.SearchCodes(book, typed, pickerLimit)
		case p.offers != nil:
			return p.offers(book)
		case book.Classification == codebook.None:
			return book.Entries, nil
		}
		return nil, nil
	}, func(found []codebook.Entry, err error) {
		p.found, p.answered = found, typed
		if p.list.mark(noRow); !blank { // what was only offered takes a choice, so that a second Enter changes nothing
			p.list.mark(min(0, len(found)-1))
		}
		p.list.ScrollToTop()
		switch {
		case err != nil:
			p.empty.showIf(true, "The search failed", sentence(err))
		case blank && p.desk.ownLabels():
			p.empty.showIf(len(found) == 0, "Search the labels", "Type the start of one, or a new label.")
		case blank:
			p.empty.showIf(len(found) == 0, "Search "+book.Name, "Type a code, words of its title, or an everyday name.")
		default:
			p.empty.showIf(len(found) == 0, "No code found", "Try fewer or other words.")
			then()
		}
	})
}

// submit never takes a row of an earlier search. When Enter outruns the search, only the very code typed is taken unseen.
func (p *codePicker) submit() {
	if p.answered == p.search.Text {
		p.choose(p.list.current)
		return
	}
	p.find(0, func() {
		typed, err := p.desk.workspace.ParseCode(p.answered)
		if err == nil && len(p.found) > 0 && p.found[0].Code == typed && p.found[0].Billable {
			p.choose(0)
		}
	})
}

func (p *codePicker) choose(index int) {
	if index != noRow {
		p.chosen(p.found[index].Code)
	}
}
