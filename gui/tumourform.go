package gui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"icdesk/classifier/oncology"
	"icdesk/internal/report"
)

// termField finds an ICD-O term as the registrar types. The marked row is the answer.
type termField struct {
	view  fyne.CanvasObject
	field *field
	list  *list
	found []oncology.Term
}

// newTermField searches on the UI goroutine, since a few thousand short titles take a millisecond.
func (s *shell) newTermField(label, start string, search func(string) []oncology.Term, changed func()) *termField {
	f := &termField{field: newField("A code, or words of its title")}
	f.list = newList(func() int { return len(f.found) }, func() (fyne.CanvasObject, func(int)) {
		code, title := body("").bold().uncut(), body("")
		return line(atLeast(52, 0, code), title, nil), func(i int) {
			code.set(f.found[i].Code)
			title.set(cmp.Or(f.found[i].Text, "Not in the vocabulary"))
		}
	})
	f.list.onSelect = func(int) { changed() }
	find := func(typed string) {
		f.found = search(typed)
		if f.list.mark(noRow); typed != "" {
			f.list.mark(min(0, len(f.found)-1))
		}
	}
	if find(start); start != "" {
		f.field.PlaceHolder = start + ", or type another code or words"
	}
	f.field.results = f.list
	f.list.Disable()
	f.field.OnChanged = func(typed string) {
		find(cmp.Or(typed, start))
		changed()
	}
	f.view = labelled(label, column(4, f.field, s.roomy(380, 190, card(inset(4, 4, f.list)))))
	return f
}

func (f *termField) code() string {
	if f.list.current == noRow {
		return ""
	}
	return f.found[f.list.current].Code
}

// tumourForm corrects a tumour, or describes a new one.
type tumourForm struct {
	desk                   *desk
	site, morphology       *termField
	behaviour, side, grade *dropdown
	typeShown              string // the morphology that the behaviour was last taken from
	outcome                *text
	converting             latest
}

func (d *desk) askTumour(former report.ICDO) {
	if !d.editable() {
		return
	}
	f, title := &tumourForm{desk: d, outcome: body("").bold().wrapped(2).midway(), typeShown: former.Morphology}, "Correct the tumour"
	if former.Site == "" {
		title = "Add a tumour"
	}
	var behaviours, sides, grades []string
	for _, b := range oncology.Behaviours {
		behaviours = append(behaviours, fmt.Sprintf("/%d %s", b, b))
	}
	for _, l := range oncology.Lateralities {
		sides = append(sides, cmp.Or(capital(l.String()), "None, or not given"))
	}
	for g := range oncology.HighestGrade + 1 {
		grades = append(grades, cmp.Or(capital(g.String()), "None"))
	}
	choice := func(names []string, at int) *dropdown {
		box := newDropdown(names, func(int) { f.changed() })
		box.Selected = names[at]
		return box
	}
	f.site = d.newTermField("Primary site", former.Site, d.workspace.SearchSites, f.changed)
	f.morphology = d.newTermField("Morphology", former.Morphology, d.workspace.SearchMorphologies, f.changed)
	behaviour := oncology.Malignant
	if former.Morphology != "" {
		behaviour = oncology.MorphologyOf(former).Behaviour
	}
	f.behaviour, f.grade = choice(behaviours, int(behaviour)), choice(grades, former.Grade)
	f.side = choice(sides, slices.IndexFunc(oncology.Lateralities, func(l oncology.Laterality) bool { return l.String() == former.Laterality }))

	m := d.newModal(title, "Cancel")
	confirm := m.offer("Confirm", func() {
		if now, err := f.described(); err == nil {
			m.close()
			d.confirmTumour(former, now)
		}
	})
	f.site.field.OnSubmitted = func(string) { confirm.Tapped(nil) }
	f.morphology.field.OnSubmitted = f.site.field.OnSubmitted
	m.show(inset(0, gap, column(12, abreast(f.site.view, f.morphology.view),
		abreast(labelled("Laterality", f.side), labelled("Behaviour", f.behaviour), labelled("Grade", f.grade)), f.outcome)), f.site.field)
	f.changed()
}

func (f *tumourForm) described() (report.ICDO, error) {
	m, chosen := oncology.ParseMorphology(f.morphology.code())
	if !chosen || f.site.code() == "" {
		return report.ICDO{}, errors.New("choose a site and a morphology")
	}
	m.Behaviour = oncology.Behaviours[f.behaviour.SelectedIndex()]
	return oncology.ParseICDO(report.ICDO{
		Site: f.site.code(), Morphology: m.String(), Grade: f.grade.SelectedIndex(), Laterality: oncology.Lateralities[f.side.SelectedIndex()].String(),
	})
}

// changed lets a newly chosen morphology bring its behaviour, and shows the code that would follow.
func (f *tumourForm) changed() {
	if m, chosen := oncology.ParseMorphology(f.morphology.code()); chosen && f.morphology.code() != f.typeShown {
		f.typeShown, f.behaviour.Selected = f.morphology.code(), f.behaviour.Options[m.Behaviour]
		f.behaviour.Refresh()
	}
	d, r := f.desk, f.desk.report
	now, err := f.described()
	if f.converting.drop(); err != nil {
		f.outcome.setIn(sentence(err), colorWarning)
		return
	}
	f.outcome.setIn(now.String(), colorText)
	ask(d.tasks, &f.converting, 0, func(context.Context) (report.Code, error) { return d.workspace.TumourCode(r, now), nil }, func(code report.Code, _ error) {
		if code != "" {
			f.outcome.set(fmt.Sprintf("%s is coded %s %s", now, code, d.title(code)))
		}
	})
}
