package gui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
)

const placePause = 2 * time.Second

func (d *desk) switchCoder() { d.askCoder(d.newModal("Who is coding?", "Cancel"), func() {}) }

func (d *desk) askCoder(m *modal, seated func()) {
	offer := askName(m, func(name string) { d.seat(name, seated) })
	ask(d.tasks, new(latest), 0, func(context.Context) ([]string, error) { return d.workspace.Coders() }, func(coders []string, err error) {
		if offer(coders); err != nil {
			d.status.fail(err)
		}
	})
}

// askName takes a new name, or one of those that are then offered.
func askName(m *modal, chosen func(name string)) (offer func(known []string)) {
	var known, shown []string
	name := newField("Choose your name, or type it")
	names := newList(func() int { return len(shown) }, func() (fyne.CanvasObject, func(int)) {
		label, remark := body(""), small("").uncut()
		return line(nil, atLeast(0, 24, label), remark), func(i int) {
			if label.set(shown[i]); slices.Contains(known, shown[i]) {
				remark.set("")
			} else {
				remark.set("New coder")
			}
		}
	})
	choose := func(i int) {
		if i != noRow {
			m.close()
			chosen(shown[i])
		}
	}
	names.openWith(choose)
	name.results = names
	name.OnSubmitted = func(string) { choose(names.current) }
	name.OnChanged = func(typed string) {
		shown = namesLike(known, typed)
		names.mark(min(0, len(shown)-1))
	}
	m.offer("Start coding", func() { choose(names.current) })
	top := column(gap, small("Your name goes on your decisions, and Undo takes back only yours."), name)
	m.show(atLeast(0, 260, inset(0, gap, above(top, inset(4, 0, names)))), name)
	return func(coders []string) {
		known = coders
		name.OnChanged(name.Text)
	}
}

// namesLike puts the very name typed first, so that Enter never takes Ann for Anna.
func namesLike(known []string, typed string) []string {
	if typed = strings.Join(strings.Fields(typed), " "); typed == "" {
		return known
	}
	like := []string{typed}
	for _, name := range known {
		if strings.EqualFold(name, typed) {
			like[0] = name
		} else if strings.Contains(strings.ToLower(name), strings.ToLower(typed)) {
			like = append(like, name)
		}
	}
	return like
}

// seat hands the desk to a coder, as they left it. What is unsaved still goes under the last coder's name.
func (d *desk) seat(name string, seated func()) {
	keepPlace := d.placeKeeper()
	d.seated = false
	d.draft.holds++
	d.text.editor.SetReadOnly(true)
	d.afterSaving(func(notSaved error) func() {
		if notSaved != nil {
			return func() {
				d.seated = true
				d.draft.holds--
				d.refresh()
				d.showError("The coder was not changed", notSaved)
			}
		}
		keepPlace()
		d.workspace.SetCoder(name)
		place, err := d.workspace.Place()
		var r report.Report
		if place.Report != 0 {
			r, _ = d.workspace.Report(place.Report) // without it, the queue's first opens
		}
		err = errors.Join(err, d.workspace.KeepPlace(r.Key, place.View))
		return func() {
			if d.status.tell(""); err != nil {
				d.status.fail(err)
			}
			d.seated = true
			d.draft.holds--
			d.queue.setView(place.View)
			d.text.editor.Load(r.Text) // so that text undo reaches nothing of the last coder's
			d.report = report.Report{}
			d.display(r)
			seated()
		}
	})
}

// placeKeeper takes the coder's place as it is now, and returns the job that stores it. Losing it costs only a click.
func (d *desk) placeKeeper() func() {
	if d.placing.drop(); !d.seated {
		return func() {}
	}
	key, view := d.report.Key, d.queue.showing
	return func() { _ = d.workspace.KeepPlace(key, view) }
}

func (d *desk) keepPlaceSoon() {
	after(d.tasks, &d.placing, placePause, func() { d.worker.add(d.placeKeeper()) })
}
