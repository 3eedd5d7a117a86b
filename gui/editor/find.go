package editor

import (
	"fmt"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// maxOfferedQuery is the longest selection, in bytes, that ShowFind takes as the words to find.
const maxOfferedQuery = 200

// findBar finds words in the text. The current match is the one that is selected.
type findBar struct {
	editor  *Editor
	view    *fyne.Container
	query   *queryEntry
	count   *widget.Label
	folded  folded
	matches []report.Span // none while the bar is hidden
}

func newFindBar(e *Editor) *findBar {
	f := &findBar{editor: e, query: &queryEntry{editor: e}, count: widget.NewLabel("")}
	f.query.PlaceHolder = "Find in this report"
	f.query.ExtendBaseWidget(f.query)
	f.query.OnChanged = func(string) {
		f.search()
		f.selectMatch(f.firstFrom(e.Selection().Start))
	}
	button := func(icon fyne.Resource, tapped func()) *widget.Button {
		return &widget.Button{Icon: icon, Importance: widget.LowImportance, OnTapped: func() {
			e.focus(f.query)
			tapped()
		}}
	}
	controls := container.NewHBox(f.count,
		button(theme.MoveUpIcon(), func() { f.step(-1) }),
		button(theme.MoveDownIcon(), func() { f.step(1) }),
		button(theme.CancelIcon(), func() { f.close() }))
	f.view = container.NewPadded(container.NewBorder(nil, nil, nil, controls, f.query))
	f.view.Hide()
	return f
}

// ShowFind opens the find bar and focuses it, with the selected words, if any, as what to find.
func (e *Editor) ShowFind() {
	f := e.finder
	f.view.Show()
	if words := e.SelectedText(); words != "" && len(words) <= maxOfferedQuery && !strings.ContainsAny(words, lineBreaks) {
		f.query.SetText(words)
	}
	f.search()
	e.Refresh()
	e.focus(f.query)
	f.query.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (f *findBar) close() (wasOpen bool) {
	if !f.view.Visible() {
		return false
	}
	f.editor.focus(f.editor)
	f.view.Hide()
	f.matches, f.folded = nil, folded{}
	f.editor.Refresh()
	return true
}

// search brings the matches up to date with the text and the query.
func (f *findBar) search() {
	if !f.view.Visible() {
		return
	}
	if text := f.editor.doc.text; text != f.folded.original {
		f.folded = fold(text)
	}
	f.matches = f.folded.find(f.query.Text)
	f.showCount()
}

func (f *findBar) firstFrom(offset int) int {
	return sort.Search(len(f.matches), func(i int) bool { return f.matches[i].Start >= offset })
}

// step selects the next or the previous match, going round at the ends.
func (f *findBar) step(direction int) {
	switch s := f.editor.Selection(); {
	case !f.view.Visible():
		f.editor.ShowFind()
	case direction > 0:
		f.selectMatch(f.firstFrom(s.End))
	default:
		f.selectMatch(f.firstFrom(s.Start) - 1)
	}
}

func (f *findBar) selectMatch(i int) {
	if n := len(f.matches); n > 0 {
		f.editor.Select(f.matches[(i+n)%n])
	} else {
		f.editor.setCursor(caretAt(f.editor.Selection().Start))
	}
}

func (f *findBar) showCount() {
	s := f.editor.Selection()
	count := fmt.Sprintf("%d found", len(f.matches))
	switch i := f.firstFrom(s.Start); {
	case f.query.Text == "":
		count = ""
	case len(f.matches) == 0:
		count = "Not found"
	case i < len(f.matches) && f.matches[i] == s:
		count = fmt.Sprintf("%d of %d", i+1, len(f.matches))
	}
	if count != f.count.Text {
		f.count.SetText(count)
	}
}

// queryEntry adds the keys for finding to an entry, and passes on the window's.
type queryEntry struct {
	widget.Entry
	editor *Editor
}

func (q *queryEntry) TypedKey(event *fyne.KeyEvent) {
	e := q.editor
	switch c := (chord{e.heldKeys() & shift, event.Name}); c {
	case chord{0, fyne.KeyReturn}, chord{0, fyne.KeyEnter}, chord{0, fyne.KeyDown}:
		e.finder.step(1)
	case chord{shift, fyne.KeyReturn}, chord{shift, fyne.KeyEnter}, chord{0, fyne.KeyUp}:
		e.finder.step(-1)
	default:
		if !e.viewKey(c) {
			q.Entry.TypedKey(event)
			e.passOn(event)
		}
	}
}

func (q *queryEntry) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if words := q.SelectedText(); words != "" && q.editor.OnCopy != nil {
			q.editor.OnCopy(words)
		}
	}
	c := chordOf(shortcut)
	if c == (chord{}) || keys.moves[chord{c.modifier &^ shift, c.key}] != nil || keys.erasures[c] != nil {
		q.Entry.TypedShortcut(shortcut)
	} else {
		q.editor.viewKey(c)
	}
}
