package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const treeIndent = 18

// tree folds a sequence of lines that have levels, each before those under it. It can also list a search's lines flat.
type tree struct {
	*list
	levels  []int
	open    map[int]bool
	rows    []int // the lines shown
	flat    bool
	onLine  func(line int) // the selection moved, perhaps to noRow
	onEnter func(line int)
}

// newTree takes the function that words a line: its code, its title, and a remark at the far end.
func newTree(word func(line int) (code, title, remark string)) *tree {
	t := &tree{}
	t.list = newList(func() int { return len(t.rows) }, func() (fyne.CanvasObject, func(int)) {
		indent, arrow, codeRoom := canvas.NewRectangle(nil), widget.NewIcon(nil), canvas.NewRectangle(nil)
		code, title, remark, at := body("").bold().uncut(), body(""), newText("", sizeBody, colorAccent).uncut(), 0
		fold := container.NewStack(arrow, newHotspot(func() {
			t.choose(at)
			t.takeFocus()
			t.toggle(t.line())
		}))
		return line(across(container.NewBorder(nil, nil, indent, nil, fold), container.NewStack(codeRoom, code)), title, inset(0, 4, remark)), func(row int) {
			at = row
			line := t.rows[row]
			first, second, third := word(line)
			code.set(first)
			title.set(second)
			remark.set(third)
			codeRoom.SetMinSize(fyne.NewSize(float32(min(len(first), 1)*72)*textScale(), 0))
			var icon fyne.Resource
			if indent.SetMinSize(fyne.Size{}); !t.flat {
				indent.SetMinSize(fyne.NewSize(float32(t.levels[line]*treeIndent), 0))
			}
			if t.folds(line) {
				if icon = theme.MenuExpandIcon(); t.open[line] {
					icon = theme.MenuDropDownIcon()
				}
			}
			arrow.SetResource(icon)
		}
	})
	t.onSelect = func(int) { t.onLine(t.line()) }
	t.onTap = func(int) { t.expand(t.line()) }
	t.onKey = t.typed
	return t
}

func (t *tree) typed(_ int, key fyne.KeyName) {
	switch line := t.line(); {
	case isEnter(key):
		t.onEnter(line)
	case key == fyne.KeyRight && t.flat:
		t.reveal(line)
	case key == fyne.KeySpace, key == fyne.KeyRight && !t.open[line], key == fyne.KeyLeft && t.open[line]:
		t.toggle(line)
	case key == fyne.KeyRight:
		t.choose(t.current + 1)
	case key == fyne.KeyLeft && !t.flat && t.levels[line] > 0:
		t.reveal(t.parent(line))
	}
}

// line is the selected line, or noRow.
func (t *tree) line() int {
	if t.current == noRow {
		return noRow
	}
	return t.rows[t.current]
}

func (t *tree) folds(line int) bool {
	return !t.flat && line+1 < len(t.levels) && t.levels[line+1] > t.levels[line]
}

// parent returns noRow for a line at the top.
func (t *tree) parent(line int) int {
	above := line - 1
	for above >= 0 && t.levels[above] >= t.levels[line] {
		above--
	}
	return above
}

func (t *tree) load(levels []int) {
	t.levels, t.open = levels, map[int]bool{}
	t.reveal(min(0, len(levels)-1))
}

func (t *tree) toggle(line int) {
	if t.folds(line) {
		t.open[line] = !t.open[line]
		t.unfold(line)
	}
}

func (t *tree) expand(line int) {
	if !t.open[line] {
		t.toggle(line)
	}
}

// reveal opens the way to a line, and selects it.
func (t *tree) reveal(line int) {
	for above := line; above != noRow && t.levels[above] > 0; {
		above = t.parent(above)
		t.open[above] = true
	}
	t.unfold(line)
	const context = 4 // rows above it that show where it stands
	t.ScrollToBottom()
	t.ScrollTo(max(0, t.current-context))
	t.onLine(line)
}

func (t *tree) unfold(selected int) {
	t.rows, t.flat = nil, false
	for line := 0; line < len(t.levels); {
		t.rows = append(t.rows, line)
		level, open := t.levels[line], t.open[line]
		for line++; !open && line < len(t.levels) && t.levels[line] > level; {
			line++
		}
	}
	t.mark(slices.Index(t.rows, selected))
}

func (t *tree) showFlat(lines []int) {
	t.rows, t.flat = lines, true
	t.mark(min(0, len(lines)-1))
	t.ScrollToTop()
	t.onLine(t.line())
}
