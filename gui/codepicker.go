package gui

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/internal/codebook"
)

const pickerLimit = 50

// codePicker searches the code book as the coder types, and adds the chosen code to the report.
type codePicker struct {
	desk      *desk
	modal     *modal
	search    *field
	list      *list
	empty     *emptyState
	found     []codebook.Entry
	answered  string // the search that found belongs to
	searching latest
}

func showCodePicker(d *desk) {
	p := &codePicker{desk: d, modal: d.newModal("Add a code", "Cancel"), search: newField("A code, or words of its title"), empty: newEmptyState()}
	p.list = newList(func() int { return len(p.found) }, p.newRow)
	p.list.openWith(p.add)
	p.search.results = p.list
	p.search.OnChanged = func(string) { p.find(typingPause/2, func() {}) }
	p.search.OnSubmitted = func(string) { p.submit() }
	p.modal.offer("Add", p.submit)
	p.modal.buttons[0].OnTapped = p.close
	p.empty.showIf(true, "Search "+d.workspace.Book(d.report).Name, "Up and Down choose a code, and Enter adds it.")
	p.modal.show(atLeast(760, 420, inset(0, gap, container.NewBorder(inset(4, 0, p.search), nil, nil, nil, p.list, p.empty.Container))), p.search)
}

func (p *codePicker) newRow() (fyne.CanvasObject, func(int)) {
	code, title, remark := body("").bold(), body("").wrapped(2), small("").uncut()
	return line(atLeast(84, 0, column(0, code)), title, column(0, remark)), func(i int) {
		entry := p.found[i]
		code.set(string(entry.Code))
		title.set(p.desk.title(entry.Code))
		remark.set("")
		if entry.Title != "" && !entry.Billable {
			remark.set("Incomplete code")
		}
	}
}

func (p *codePicker) find(pause time.Duration, then func()) {
	typed, book := p.search.Text, p.desk.workspace.Book(p.desk.report)
	ask(p.desk.tasks, &p.searching, pause, func(context.Context) ([]codebook.Entry, error) {
		return p.desk.workspace.SearchCodes(book, typed, pickerLimit)
	}, func(found []codebook.Entry, err error) {
		p.found, p.answered = found, typed
		p.list.mark(min(0, len(found)-1))
		p.list.ScrollToTop()
		if err != nil {
			p.empty.showIf(true, "The search failed", sentence(err))
			return
		}
		p.empty.showIf(len(found) == 0 && strings.TrimSpace(typed) != "", "No code found", "Try fewer or other words.")
		then()
	})
}

// submit never takes a row of an earlier search. When Enter outruns the search, only the very code typed is added unseen.
func (p *codePicker) submit() {
	if p.answered == p.search.Text {
		p.add(p.list.current)
		return
	}
	p.find(0, func() {
		typed, err := p.desk.workspace.ParseCode(p.answered)
		if err == nil && len(p.found) > 0 && p.found[0].Code == typed && p.found[0].Billable {
			p.add(0)
		}
	})
}

func (p *codePicker) add(index int) {
	if index != noRow {
		p.close()
		p.desk.accept(p.found[index].Code)
	}
}

func (p *codePicker) close() {
	p.searching.drop()
	p.modal.close()
}
