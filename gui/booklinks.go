package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// lookUp opens the report's edition at a code or block, or if that is empty, at its search.
func (d *desk) lookUp(at codebook.Range) { d.book.open(d.workspace.Book(d.report), at, "") }

// lookUpFocused opens the code book at the code that the coder is on.
func (d *desk) lookUpFocused() {
	code := d.selected
	switch {
	case d.book.shown:
		d.book.close()
		return
	case d.codes.list.focused && d.codes.list.current != noRow:
		code = d.report.Codes[d.codes.list.current]
	case d.similar.list.focused && d.similar.list.current != noRow && code == "":
		if codes := d.similar.rows[d.similar.list.current].Codes; len(codes) > 0 {
			code = codes[0]
		}
	}
	d.lookUp(only(code))
}

// codeLink makes a label that shows a code open the code book.
func (d *desk) codeLink(code *text) fyne.CanvasObject {
	return container.NewStack(code, newHotspot(func() { d.lookUp(only(report.Code(code.content))) }))
}

func (b *bookScreen) goTo(to spot) {
	b.clearSearch()
	if to.part != b.part {
		b.turnTo(to.part)
	}
	setVisible(b.empty.Container, len(b.tree.levels) == 0)
	b.tree.reveal(to.line)
}

// visit follows a link, so that Back returns.
func (b *bookScreen) visit(to spot) {
	if line := b.tree.line(); line != noRow {
		b.visited = append(b.visited, spot{b.part, line})
	}
	b.goTo(to)
	b.tree.takeFocus()
}

func (b *bookScreen) goToRange(r codebook.Range) {
	line := b.contents.locate(r)
	if line != noRow {
		b.visit(spot{tabular, line})
		b.tree.expand(line)
	}
	if _, listed := b.contents.lines[r.First]; line == noRow || r.First == r.Last && !listed && len(b.contents.Below(r.First)) == 0 {
		missing := passage{phrases: []phrase{strong(r.String() + " is not in " + b.contents.Name + ".")}, size: sizeBody, indent: 26, icon: theme.WarningIcon()}
		b.detail.set(slices.Insert(b.detail.passages, 0, missing, passage{size: sizeSmall}))
	}
}

func (b *bookScreen) goBack() {
	if last := len(b.visited) - 1; last >= 0 {
		to := b.visited[last]
		b.visited = b.visited[:last]
		b.goTo(to)
	}
}

// enter does what a line is for: it adds a complete code, follows an index term, and opens anything else.
func (b *bookScreen) enter(line int) {
	if b.addable() {
		b.addSelected()
		return
	}
	if b.part != tabular {
		term := b.contents.index(b.part).Terms[line]
		if codes := termCodes(term); len(codes) == 1 && !b.tree.folds(line) {
			b.goToRange(only(codes[0]))
			return
		}
		if to, found := b.contents.follow(b.part, term.See); found && len(term.Codes) == 0 {
			b.visit(to)
			return
		}
	}
	if b.tree.flat {
		b.goTo(spot{b.part, line})
		b.tree.takeFocus()
		b.tree.expand(line)
		return
	}
	b.tree.toggle(line)
}

// selected is the code or block that the tree is on; empty in an index.
func (b *bookScreen) selected() codebook.Range {
	if b.contents == nil || b.part != tabular || b.tree.line() == noRow {
		return codebook.Range{}
	}
	return b.contents.outline[b.tree.line()].Range
}

func (b *bookScreen) addable() bool {
	code := b.selected().First
	if code == "" || b.contents.outline[b.tree.line()].Group != nil {
		return false
	}
	entry, _ := b.contents.Lookup(code)
	return entry.Billable && b.desk.editable() && !slices.Contains(b.desk.report.Codes, code)
}

func (b *bookScreen) addSelected() {
	if !b.addable() {
		return
	}
	code := b.selected().First
	if b.close(); b.replacing != "" {
		b.desk.replace(b.replacing, code)
		return
	}
	b.desk.accept(code)
}

func (d *desk) searchField() fyne.Focusable {
	if d.book.shown {
		return d.book.search
	}
	if a := d.frontSubscreen(); a != nil {
		return a.focus
	}
	return d.queue.search
}
