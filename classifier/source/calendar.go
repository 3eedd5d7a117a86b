package source

import (
	"cmp"
	"slices"

	"icdesk/internal/report"
)

// Calendar counts codes by month, since seasons, outbreaks and coding practice change which are likely.
type Calendar struct {
	Months  []Month   // in order
	All     CodeTable // dated or not
	Reports int32
}

// Month is the coded reports of one month.
type Month struct {
	Name    report.Date // such as 2026-03
	Reports int32
	Codes   map[report.Code]int32
}

func (c *Calendar) find(date report.Date) (int, bool) {
	return slices.BinarySearchFunc(c.Months, date[:len("2026-03")], func(m Month, name report.Date) int { return cmp.Compare(m.Name, name) })
}

// Count adds a report's codes, or with a change of -1 takes them back.
func (c *Calendar) Count(date report.Date, codes []report.Code, change int32) {
	if len(codes) == 0 {
		return
	}
	c.All.Count(codes, change)
	if c.Reports += change; date == "" {
		return
	}
	at, found := c.find(date)
	if !found {
		c.Months = slices.Insert(c.Months, at, Month{Name: date[:len("2026-03")], Codes: map[report.Code]int32{}})
	}
	month := &c.Months[at]
	for _, code := range codes {
		month.Codes[code] += change
	}
	if month.Reports += change; month.Reports == 0 {
		c.Months = slices.Delete(c.Months, at, at+1)
	}
}

// Share is the part of all coded reports that have a code.
func (c *Calendar) Share(code report.Code) float32 {
	return float32(c.All.Reports(code)) / float32(max(1, c.Reports))
}

// Score gives each candidate its share of the reports up to a date, against its share of all. No date means now.
func (c *Calendar) Score(date report.Date, candidates *Candidates) {
	const enough, steadying = 1000, 2
	end := len(c.Months)
	if date != "" {
		at, found := c.find(date)
		if end = at; found {
			end++
		}
	}
	var reports int32
	first := end
	for ; first > 0 && reports < enough; first-- {
		reports += c.Months[first-1].Reports
	}
	for _, candidate := range candidates.List {
		var recent int32
		for _, month := range c.Months[first:end] {
			recent += month.Codes[candidate.Code]
		}
		candidate.Features[Trend] = (float32(recent) + steadying) / (candidate.Features[CodeFrequency]*float32(reports) + steadying)
	}
}
