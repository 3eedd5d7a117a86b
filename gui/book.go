package gui

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const bookSearchLimit = 200

var tabNames = map[codebook.IndexKind]string{
	codebook.Diseases: "Alphabetic Index", codebook.Neoplasms: "Neoplasms", codebook.Drugs: "Drugs", codebook.ExternalCauses: "External causes",
}

// bookScreen is the code book. It stands in front of the desk, whose report stays open.
type bookScreen struct {
	desk      *desk
	view      fyne.CanvasObject
	shown     bool
	contents  *contents // nil until first laid out
	part      int
	visited   []spot
	replacing report.Code // the report's code that a chosen one takes the place of
	answered  string      // the search that the tree shows

	loading, searching latest

	search    *field
	edition   *dropdown
	editions  *button
	tabs      *fyne.Container
	tree      *tree
	empty     *emptyState
	detail    *page
	remark    *text
	coder     *text
	back, add *button
}

func newBookScreen(d *desk) *bookScreen {
	b := &bookScreen{desk: d, search: newField(""), tabs: container.NewHBox(), empty: newEmptyState(), detail: newPage(), remark: small("").growing(2), coder: small("").uncut()}
	b.tree = newTree(func(line int) (string, string, string) { return b.contents.word(spot{b.part, line}, b.tree.flat) })
	b.tree.onLine, b.tree.onEnter = func(int) { b.showDetail() }, b.enter
	b.search.results = b.tree.list
	b.tree.onRune = func(_ int, typed rune) { // typing searches, wherever the focus is
		if typed != ' ' {
			d.window.Canvas().Focus(b.search)
			b.search.TypedRune(typed)
		}
	}
	b.search.OnChanged = func(string) { b.find(typingPause / 2) }
	b.search.OnSubmitted = func(typed string) {
		if typed == b.answered && b.tree.line() != noRow { // never a line of an earlier search
			b.enter(b.tree.line())
		}
	}
	b.edition = newDropdown([]string{""}, func(i int) {
		if book := d.workspace.Shelf().Books()[i]; b.contents != nil && book != b.contents.Book {
			b.load(book, b.selected())
		}
	})
	b.editions = newButton("Editions…", nil, d.showEditions)
	b.back = newButton("Back", theme.NavigateBackIcon(), b.goBack).quiet()
	b.add = newButton("Add to this report", theme.ContentAddIcon(), b.addSelected).primary()

	top := container.NewBorder(nil, nil,
		across(newButton("Desk", theme.NavigateBackIcon(), b.close), newText("Code book", theme.SizeNameSubHeadingText, colorText).bold().uncut()),
		across(atLeast(280, 0, b.edition), b.editions))
	head := column(0, inset(2, 4, atLeast(0, 36, b.tabs)), widget.NewSeparator(), inset(6, gap, b.search))
	// The head comes first, so that Tab goes from the search to the lines, and on to the notes.
	lines := card(container.New(layout.NewBorderLayout(head, nil, nil, nil), head, inset(4, 4, b.tree.list), b.empty.Container))
	foot := column(0, widget.NewSeparator(), inset(6, gap, line(b.back, b.remark, b.add)))
	halves := container.NewHSplit(lines, atLeast(440, 0, card(container.NewBorder(nil, foot, nil, nil, inset(gap, gap, b.detail)))))
	halves.Offset = 0.55
	keys := small("Right, Left: open, close · Enter follows a line, or adds its code · Tab: the notes' links · Ctrl+Page Down: next index · Esc: the desk")
	b.view = flat(container.NewBorder(inset(4, 0, top), atLeast(0, 20, inset(0, 4, container.NewBorder(nil, nil, nil, b.coder, keys))), nil, nil, halves))
	return b
}

func (b *bookScreen) open(book *codebook.Book, at codebook.Range, replacing report.Code) {
	d := b.desk
	if atDesk(d.shell) {
		d.leftFocus = d.window.Canvas().Focused()
	}
	b.shown, b.replacing = true, replacing
	b.coder.set(d.coderLabel())
	b.editions.SetText(d.worded("Editions…"))
	d.show(facts(d.name(), "Code book"), b.view, b.search)
	b.load(book, at)
}

func (b *bookScreen) close() {
	if d := b.desk; b.shown {
		b.shown = false
		b.loading.drop()
		d.show(d.name(), d.screen, d.leftFocus)
		d.refresh()
	}
}

func (b *bookScreen) load(book *codebook.Book, at codebook.Range) {
	b.loading.drop()
	b.clearSearch()
	arrive := func(c *contents, _ error) {
		b.contents, b.visited = c, nil
		b.edition.Options = nil
		for _, other := range c.Shelf.Books() {
			b.edition.Options = append(b.edition.Options, editionName(other))
		}
		b.edition.Selected = editionName(c.Book)
		b.edition.Refresh()
		typed := b.search.Text
		b.turnTo(tabular)
		if typed != "" {
			b.find(0)
		} else if at.First != "" {
			b.goToRange(at)
			b.visited = nil
			b.back.Disable()
		}
	}
	if b.contents != nil && b.contents.Book == book {
		arrive(b.contents, nil)
		return
	}
	b.contents = nil
	b.tree.load(nil)
	b.empty.showIf(true, "Opening "+book.Name+"…", "")
	ask(b.desk.tasks, &b.loading, 0, func(context.Context) (*contents, error) { return layOut(book), nil }, arrive)
	b.desk.prepareSearch(book)
}

// clearSearch empties the field, and drops any search under way.
func (b *bookScreen) clearSearch() {
	b.searching.drop()
	b.search.setQuietly("")
	b.answered = ""
}

// turnTo shows a part of the book from its start.
func (b *bookScreen) turnTo(part int) {
	b.searching.drop()
	b.tree.rows, b.part = nil, part
	b.tabs.RemoveAll()
	for i := range b.contents.levels {
		name := "Codes"
		if i != tabular {
			name = tabNames[b.contents.index(i).Kind]
		}
		tab := newButton(name, nil, func() { b.turnBy(i - b.part) }).quiet()
		mark := newSurface(colorClear, colorClear, 1)
		if i == part {
			mark.fill = colorAccent
		}
		b.tabs.Add(container.NewStack(tab, container.NewBorder(nil, atLeast(0, 3, mark), nil, nil)))
	}
	b.search.SetPlaceHolder("Search by code, title or everyday name")
	if part != tabular {
		b.search.SetPlaceHolder("Search the " + string(b.contents.index(part).Kind))
	}
	b.tree.load(b.contents.levels[part])
	b.empty.showIf(len(b.tree.rows) == 0, "This workspace has no list of labels", "Import a CSV or Excel list under Lists of labels.")
}

// turnBy goes to another part, and takes the search along.
func (b *bookScreen) turnBy(parts int) {
	if b.contents != nil {
		all := len(b.contents.levels)
		b.turnTo((b.part + parts + all) % all)
		b.desk.window.Canvas().Focus(b.search)
		b.find(0)
	}
}

func (b *bookScreen) find(pause time.Duration) {
	typed, c, part := b.search.Text, b.contents, b.part
	if b.searching.drop(); c == nil {
		return
	}
	if strings.TrimSpace(typed) == "" {
		b.answered = typed
		if b.tree.flat {
			b.goTo(spot{part, max(b.tree.line(), min(0, len(b.tree.levels)-1))})
		}
		return
	}
	b.answered = ""
	ask(b.desk.tasks, &b.searching, pause, func(context.Context) (lines []int, _ error) {
		if part != tabular {
			return c.index(part).Search(typed, bookSearchLimit), nil
		}
		found, err := b.desk.workspace.SearchCodes(c.Book, typed, bookSearchLimit)
		for _, entry := range found {
			if line, listed := c.lines[entry.Code]; listed {
				lines = append(lines, line)
			}
		}
		return lines, err
	}, func(lines []int, err error) {
		b.answered = typed
		b.tree.showFlat(lines)
		if b.empty.showIf(len(lines) == 0, "Nothing found", "Try fewer or other words."); err != nil {
			b.empty.showIf(true, "The search failed", sentence(err))
		}
	})
}

func editionName(book *codebook.Book) string {
	if book.Builtin() {
		return book.Name + " (built in)"
	}
	return book.Name
}
