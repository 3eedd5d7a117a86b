package gui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/classifier/oncology"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// tumoursPane lists a report's tumours, for the registrar to confirm or correct.
type tumoursPane struct {
	tab
	desk  *desk
	rows  []workspace.Tumour
	list  *list
	add   *chip
	empty *emptyState
}

func newTumoursPane(d *desk) *tumoursPane {
	p := &tumoursPane{desk: d, empty: newEmptyState(), add: newChip("Add…", d.addTumour).narrow()}
	p.list = newList(func() int { return len(p.rows) }, p.newRow)
	p.list.HideSeparators = false
	p.list.onSelect = func(i int) {
		t := p.rows[i]
		d.selectCode(t.Suggested)
		d.showWords(0)
		d.status.describe(facts(siteOf(t), morphologyOf(t)))
	}
	p.list.onSideways = d.showWords
	p.list.onKey = func(i int, key fyne.KeyName) {
		switch t := p.rows[i]; {
		case isEnter(key) && !t.Confirmed:
			d.confirmTumour(t.ICDO, t.ICDO)
			p.list.choose(i + 1)
		case key == fyne.KeyDelete:
			d.decide("Removed the tumour", "", func(key report.Key) (report.Report, error) { return d.workspace.RemoveTumour(key, t.ICDO) })
		}
	}
	p.list.onRune = func(i int, typed rune) {
		if typed == ' ' {
			d.askTumour(p.rows[i].ICDO)
		}
	}
	keys := inset(2, gap, small("Enter confirms · Space corrects · Delete removes · Only confirmed tumours are exported").growing(2))
	p.tab = tab{content: container.NewBorder(nil, keys, nil, nil, p.list, p.empty.Container), tool: p.add, focus: p.list}
	return p
}

func (p *tumoursPane) newRow() (fyne.CanvasObject, func(int)) {
	d, at := p.desk, 0
	code, state, site, morphology, more := body("").bold(), small("").bold(), body(""), body(""), small("")
	confirm := newChip("", func() { d.confirmTumour(p.rows[at].ICDO, p.rows[at].ICDO) })
	correct := newChip("Correct…", func() { d.askTumour(p.rows[at].ICDO) })
	return line(atLeast(98, 0, column(0, code, state)), column(0, site, morphology, more), container.NewCenter(column(3, confirm, correct))), func(i int) {
		t := p.rows[i]
		at = i
		code.set(string(t.Code))
		site.set(siteOf(t))
		morphology.set(morphologyOf(t))
		more.set(remarksOn(t))
		if state.setIn("Not confirmed", colorWarning); t.Confirmed {
			state.setIn("Confirmed", theme.ColorNameSuccess)
		}
		confirm.offer("Confirm", true)
		setVisible(confirm, !t.Confirmed && d.report.Status != report.Final)
		setVisible(correct, d.report.Status != report.Final)
	}
}

func siteOf(t workspace.Tumour) string {
	side := t.Laterality
	if side == "" && oncology.Site(t.Site).Paired() {
		side = "side not given"
	}
	return facts(t.Site, side, t.SiteTitle)
}

func morphologyOf(t workspace.Tumour) string {
	return facts(t.Morphology, t.Behaviour().String(), t.MorphologyTitle)
}

func remarksOn(t workspace.Tumour) string {
	var presumed, spread, corrected string
	if !t.Confirmed && !t.Reading.SiteStated {
		presumed = "The text names no primary site"
	}
	if len(t.Reading.Secondaries) > 0 {
		spread = "Metastases: " + strings.Trim(fmt.Sprint(t.Reading.Secondaries), "[]")
	}
	if t.Corrected.Site != "" {
		corrected = "Read as " + t.Corrected.String()
	}
	return facts(capital(oncology.Grade(t.Grade).String()), presumed, corrected, spread)
}

// briefly is what a suggestion shows of its tumours.
func briefly(tumours []workspace.Tumour, code report.Code) string {
	about := slices.DeleteFunc(slices.Clone(tumours), func(t workspace.Tumour) bool { return t.Suggested != code })
	if len(about) == 0 {
		return ""
	}
	t, more := about[0], ""
	if t.Code != "" && t.Code != code {
		more = "gives " + string(t.Code)
	} else if len(about) > 1 {
		more = fmt.Sprintf("+%d", len(about)-1)
	}
	return facts(strings.TrimSpace(t.Site+" "+t.Laterality), t.Morphology+" "+t.Behaviour().String(), more)
}

func (p *tumoursPane) refresh() {
	d := p.desk
	if p.rows = d.advice.Tumours; !d.advice.ready {
		p.list.current = noRow
	}
	at := min(p.list.current, len(p.rows)-1)
	if p.list.focused && len(p.rows) > 0 {
		at = max(at, 0)
	}
	p.list.mark(at)
	p.name, p.hidden = fmt.Sprintf("Tumours (%d)", len(p.rows)), len(p.rows) == 0 && d.related.shown != &p.tab
	p.empty.showIf(len(p.rows) == 0 && d.advice.ready, "No tumour is read here", "Add one that ICDesk has missed.")
	setVisible(p.add, d.editable())
}

// evidence is the words of the selected code's tumours, which may be more than those of its suggestion.
func (p *tumoursPane) evidence() (all []report.Evidence) {
	for _, t := range p.desk.advice.Tumours {
		for _, e := range t.Reading.Evidence {
			if e.Code = cmp.Or(t.Suggested, e.Code); e.Code == p.desk.selected {
				all = append(all, e)
			}
		}
	}
	return all
}

func (d *desk) confirmTumour(former, now report.ICDO) {
	if d.editable() && !d.advised() {
		d.status.tell("Nothing was confirmed: the tumours are not read yet")
		return
	}
	d.decide("Confirmed the tumour "+now.String(), "", func(key report.Key) (report.Report, error) { return d.workspace.ConfirmTumour(key, former, now) })
}

func (d *desk) addTumour() {
	d.related.open(&d.tumours.tab)
	d.askTumour(report.ICDO{})
}
