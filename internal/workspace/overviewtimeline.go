package workspace

import (
	"time"

	"icdesk/internal/report"
)

// timeStep is a unit of a timeline.
type timeStep struct {
	name, label         string
	years, months, days int
	longest             int // the most days that a timeline in this unit spans
	start               func(time.Time) time.Time
}

var timeSteps = []timeStep{
	{"day", "2 Jan", 0, 0, 1, 62, func(t time.Time) time.Time { return t }},
	{"week", "2 Jan", 0, 0, 7, 366, func(t time.Time) time.Time { return t.AddDate(0, 0, -(int(t.Weekday())+6)%7) }},
	{"month", "Jan 2006", 0, 1, 0, 6 * 366, func(t time.Time) time.Time { return t.AddDate(0, 0, 1-t.Day()) }},
	{"year", "2006", 1, 0, 0, 0, func(t time.Time) time.Time { return t.AddDate(0, 0, 1-t.YearDay()) }},
}

// Timeline gathers the Days by day, week, month or year, whichever a chart can show, with the idle ones in between.
// Each is named by its first day, and has a shorter label as its Title.
func (o Overview) Timeline() (unit string, steps []Tally) {
	if len(o.Days) == 0 {
		return timeSteps[0].name, nil
	}
	first, _ := time.Parse(time.DateOnly, o.Days[0].Name) // dates are checked on their way in
	last, _ := time.Parse(time.DateOnly, o.Days[len(o.Days)-1].Name)
	var step timeStep
	for _, step = range timeSteps {
		if last.Before(first.AddDate(0, 0, step.longest)) {
			break
		}
	}
	days := o.Days
	for at := step.start(first); !at.After(last); {
		t := Tally{Name: string(report.DateOf(at)), Title: at.Format(step.label)}
		at = at.AddDate(step.years, step.months, step.days)
		for end := string(report.DateOf(at.AddDate(0, 0, -1))); len(days) > 0 && days[0].Name <= end; days = days[1:] {
			t.add(days[0])
		}
		steps = append(steps, t)
	}
	return step.name, steps
}
