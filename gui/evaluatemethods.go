package gui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/classifier"
	"icdesk/internal/workspace"
)

// mostMethods is how many a chart can tell apart.
const mostMethods = 5

// paperFor is the published method for each kind of text.
var paperFor = map[workspace.Profile]classifier.Method{
	workspace.ReportProfile: classifier.Bodegom, workspace.TriageProfile: classifier.Kleverwal, workspace.CertificateProfile: classifier.Koopman,
}

// methodList is the methods to set side by side.
type methodList struct {
	desk       *desk
	view       fyne.CanvasObject
	chosen     []classifier.Options
	list       *list
	add, sweep *button
}

func newMethodList(d *desk, sweep func(classifier.Options)) *methodList {
	l := &methodList{desk: d, chosen: []classifier.Options{{Method: classifier.Auto}, {Method: paperFor[d.workspace.Settings().Profile]}}}
	l.list = newList(func() int { return len(l.chosen) }, func() (fyne.CanvasObject, func(int)) {
		name, options, at := body("").bold(), small(""), 0
		edit, remove := newChip("Options", func() { l.edit(at) }).narrow(), newChip("Remove", func() { l.remove(at) }).narrow()
		return column(0, container.NewBorder(nil, nil, nil, across(edit, remove), name), options), func(i int) {
			method, chosen, _ := strings.Cut(workspace.MethodName(l.chosen[i]), ", ")
			at = i
			name.set(method)
			options.set(cmp.Or(chosen, "default options"))
		}
	})
	l.list.onSelect = func(int) { l.refresh() }
	l.list.onKey = func(i int, key fyne.KeyName) {
		if isEnter(key) {
			l.edit(i)
		} else if key == fyne.KeyDelete {
			l.remove(i)
		}
	}
	l.add = newButton("Add…", nil, func() { l.edit(len(l.chosen)) })
	l.sweep = newButton("Sweep", nil, func() { sweep(l.chosen[l.swept()]) })
	tools := inset(4, 4, container.NewGridWithRows(1, l.add, l.sweep, newButton("Lists…", nil, d.showLists)))
	l.view = titledCard(body("Methods"), small("the first is the yardstick"), nil, below(inset(4, 0, l.list), tools))
	l.refresh()
	return l
}

// swept is the selected method if it has a sweep, else the first that has; noRow if none has.
func (l *methodList) swept() int {
	has := func(o classifier.Options) bool { return slices.Contains(workspace.SweptMethods, o.Method) }
	if at := l.list.current; at != noRow && has(l.chosen[at]) {
		return at
	}
	return slices.IndexFunc(l.chosen, has)
}

func (l *methodList) refresh() {
	l.list.mark(min(l.list.current, len(l.chosen)-1))
	setEnabled(l.add, len(l.chosen) < mostMethods)
	setEnabled(l.sweep, l.swept() != noRow)
}

func (l *methodList) remove(at int) {
	l.chosen = slices.Delete(l.chosen, at, at+1)
	l.refresh()
}

// edit adds a method if at is past the last.
func (l *methodList) edit(at int) {
	unused := slices.IndexFunc(classifier.Methods, func(m classifier.Method) bool {
		return !slices.ContainsFunc(l.chosen, func(o classifier.Options) bool { return o.Method == m })
	})
	all := append(slices.Clone(l.chosen), classifier.Options{Method: classifier.Methods[unused]})
	l.desk.askMethod(all[at], func(o classifier.Options) {
		all[at] = o
		l.chosen, l.list.current = all[:max(len(l.chosen), at+1)], at
		l.refresh()
		l.list.takeFocus()
	})
}
