package gui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// periodPreset gives the first and last day of a period, from today.
type periodPreset struct {
	name string
	days func(today time.Time) (first, last time.Time)
}

var periodPresets = []periodPreset{
	{"All time", nil},
	{"Today", func(t time.Time) (time.Time, time.Time) { return t, t }},
	{"Last 7 days", func(t time.Time) (time.Time, time.Time) { return t.AddDate(0, 0, -6), t }},
	{"Last 30 days", func(t time.Time) (time.Time, time.Time) { return t.AddDate(0, 0, -29), t }},
	{"This month", func(t time.Time) (time.Time, time.Time) { return t.AddDate(0, 0, 1-t.Day()), t }},
	{"Last month", func(t time.Time) (time.Time, time.Time) {
		last := t.AddDate(0, 0, -t.Day())
		return last.AddDate(0, 0, 1-last.Day()), last
	}},
	{"This year", func(t time.Time) (time.Time, time.Time) { return t.AddDate(0, 0, 1-t.YearDay()), t }},
}

// periodPicker takes a period by name, or by its two days.
type periodPicker struct {
	view     fyne.CanvasObject
	preset   *dropdown
	from, to *field
}

// newPeriodPicker calls changed on a choice, on Enter, and as soon as what is typed is a period.
func newPeriodPicker(changed func()) *periodPicker {
	const dayHint = "YYYY-MM-DD"
	p := &periodPicker{from: newField(dayHint), to: newField(dayHint)}
	var names []string
	for _, preset := range periodPresets {
		names = append(names, preset.name)
	}
	p.preset = newDropdown(names, func(i int) {
		var from, to report.Date
		if days := periodPresets[i].days; days != nil {
			first, last := days(time.Now())
			from, to = report.DateOf(first), report.DateOf(last)
		}
		p.from.setQuietly(string(from))
		p.to.setQuietly(string(to))
		changed()
	})
	p.preset.PlaceHolder = "These days"
	for _, day := range []*field{p.from, p.to} {
		day.OnSubmitted = func(string) { changed() }
		day.OnChanged = func(string) {
			p.preset.Selected = ""
			p.preset.Refresh()
			if _, err := p.period(); err == nil {
				changed()
			}
		}
	}
	p.view = across(roomFor("Last 30 days", 28, p.preset),
		small("from").uncut(), roomFor(dayHint, 14, p.from), small("to").uncut(), roomFor(dayHint, 14, p.to))
	return p
}

func (p *periodPicker) period() (workspace.Period, error) {
	from, fromErr := optionalDate(p.from.Text)
	to, toErr := optionalDate(p.to.Text)
	period := workspace.Period{From: from, To: to}
	return period, cmp.Or(fromErr, toErr, period.Check())
}

func optionalDate(typed string) (report.Date, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", nil
	}
	day, err := time.Parse(time.DateOnly, typed)
	if err != nil {
		return "", fmt.Errorf("%q is not a date; use a form like 2026-03-14", typed)
	}
	return report.DateOf(day), nil
}
