package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"icdesk/classifier/oncology"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// Deaths counts certificates. Only a final one is confirmed, and one that is neither that nor machine-only is waiting.
type Deaths struct {
	Name, Title                     string
	Confirmed, MachineOnly, Waiting int
}

func (d *Deaths) add(other Deaths) {
	d.Confirmed += other.Confirmed
	d.MachineOnly += other.MachineOnly
	d.Waiting += other.Waiting
}

// Grouping is a way to divide deaths.
type Grouping string

// The groupings.
const (
	ByCategory  Grouping = "category"
	ByChapter   Grouping = "chapter"
	BySiteGroup Grouping = "site-group" // of cancers; other deaths are in none
	ByYear      Grouping = "year"
	ByMonth     Grouping = "month"
)

// Groupings lists every grouping, those by cause first.
var Groupings = []Grouping{ByCategory, ByChapter, BySiteGroup, ByYear, ByMonth}

// OfCause is false for a grouping by time.
func (g Grouping) OfCause() bool { return g != ByYear && g != ByMonth }

// Undated names the deaths that have no year or month.
const Undated = "undated"

const monthLayout = "2006-01"

// Mortality is the deaths of a period, by their underlying cause and their certificate's date.
type Mortality struct {
	Period Period
	Cause  string // the category, chapter or site group that it is narrowed to, if any
	counts map[deathCell]Deaths
	groups map[report.Code]map[Grouping]Deaths // the names and titles of each category's groups
}

type deathCell struct {
	category report.Code // empty for those that wait
	month    string
}

// Mortality counts a period's deaths in one pass, during which coding can go on.
func (w *Workspace) Mortality(ctx context.Context, p Period, progress Progress) (Mortality, error) {
	if err := cmp.Or(w.needCauses(), p.Check()); err != nil {
		return Mortality{}, err
	}
	m := Mortality{Period: p, counts: map[deathCell]Deaths{}, groups: map[report.Code]map[Grouping]Deaths{}}
	if err := w.eachReport(ctx, progress, m.count); err != nil {
		return Mortality{}, err
	}
	m.nameGroups(w.Shelf().Default())
	return m, nil
}

func (m Mortality) count(r report.Report) {
	if !m.Period.holds(r.Date) {
		return
	}
	cell := deathCell{month: string(r.Date[:min(len(r.Date), len(monthLayout))])}
	one := Deaths{Waiting: 1}
	if r.Status == report.Final && r.Underlying != "" {
		cell.category, one = codebook.Category(r.Underlying), Deaths{Confirmed: 1}
	} else if r.Status == report.MachineOnly {
		cell.category, one = codebook.Category(r.Machine.Code), Deaths{MachineOnly: 1}
	}
	one.add(m.counts[cell])
	m.counts[cell] = one
}

func (m Mortality) nameGroups(book *codebook.Book) {
	var chapters []codebook.Heading
	titles := map[report.Code]string{}
	for _, h := range book.Outline() {
		if h.Group == nil {
			titles[h.First] = h.Title
		} else if h.Group.Chapter != "" {
			chapters = append(chapters, h)
		}
	}
	for cell := range m.counts {
		code := cell.category
		if code == "" || m.groups[code] != nil {
			continue
		}
		chapter := Deaths{Name: "other", Title: "In no chapter of this code book"}
		if at := slices.IndexFunc(chapters, func(h codebook.Heading) bool { return h.Contains(code) }); at >= 0 {
			chapter = Deaths{Name: chapters[at].String(), Title: chapters[at].Title}
		}
		var site Deaths
		site.Name, site.Title = oncology.SiteGroup(code)
		m.groups[code] = map[Grouping]Deaths{ByCategory: {Name: string(code), Title: cmp.Or(titles[code], book.Title(code), "Not in this code book")}, ByChapter: chapter, BySiteGroup: site}
	}
}

// Total is all its deaths.
func (m Mortality) Total() Deaths {
	total := Deaths{Name: m.Period.String(), Title: m.Cause}
	for _, d := range m.counts {
		total.add(d)
	}
	return total
}

// Of narrows the deaths to a category, a chapter or a site group, by the name that By gives it.
func (m Mortality) Of(cause string) Mortality {
	m.Cause, m.counts = cause, maps.Clone(m.counts)
	maps.DeleteFunc(m.counts, func(cell deathCell, _ Deaths) bool {
		return !slices.ContainsFunc(Groupings, func(g Grouping) bool { return strings.EqualFold(m.groups[cell.category][g].Name, cause) })
	})
	return m
}

// By divides the deaths: causes with the commonest first, and times in order. Those that wait have no cause.
func (m Mortality) By(g Grouping) []Deaths {
	groups := map[string]Deaths{}
	for cell, d := range m.counts {
		group := m.groups[cell.category][g]
		switch g {
		case ByYear:
			year, _, _ := strings.Cut(cell.month, "-")
			group.Name = cmp.Or(year, Undated)
		case ByMonth:
			group.Name = cmp.Or(cell.month, Undated)
		}
		if group.Name != "" {
			group.add(groups[group.Name])
			group.add(d)
			groups[group.Name] = group
		}
	}
	return slices.SortedFunc(maps.Values(groups), func(a, b Deaths) int {
		if g.OfCause() {
			return cmp.Or(b.Confirmed+b.MachineOnly-a.Confirmed-a.MachineOnly, cmp.Compare(a.Name, b.Name))
		}
		return cmp.Compare(a.Name, b.Name)
	})
}

// Timeline names every month from the first death to the last, or every year if a chart could not show that many.
func (m Mortality) Timeline() (unit Grouping, names []string) {
	const mostMonths = 48
	months := slices.DeleteFunc(m.By(ByMonth), func(d Deaths) bool { return d.Name == Undated })
	if len(months) == 0 {
		return ByMonth, nil
	}
	first, _ := time.Parse(monthLayout, months[0].Name) // dates are checked on their way in
	last, _ := time.Parse(monthLayout, months[len(months)-1].Name)
	if !last.Before(first.AddDate(0, mostMonths, 0)) {
		for year := first.Year(); year <= last.Year(); year++ {
			names = append(names, fmt.Sprintf("%04d", year))
		}
		return ByYear, names
	}
	for at := first; !at.After(last); at = at.AddDate(0, 1, 0) {
		names = append(names, at.Format(monthLayout))
	}
	return ByMonth, names
}

// Tables returns the total, and a table for each grouping. They hold no certificate's text or id.
func (m Mortality) Tables(groupings ...Grouping) []exchange.Figures {
	table := func(name, subject string, measures int, rows ...Deaths) exchange.Figures {
		f := exchange.Figures{Name: name, Subject: subject, Measures: []string{"confirmed", "machine only", "waiting"}[:measures]}
		for _, d := range rows {
			f.Rows = append(f.Rows, exchange.FigureRow{Name: d.Name, Title: d.Title, Counts: []int{d.Confirmed, d.MachineOnly, d.Waiting}[:measures]})
		}
		return f
	}
	// Nobody knows how many of the waiting died of a cause, so no table about one says that none did.
	overTime := 3
	if m.Cause != "" {
		overTime = 2
	}
	tables := []exchange.Figures{table("Total", "period", overTime, m.Total())}
	for _, g := range groupings {
		subject, measures := strings.ReplaceAll(string(g), "-", " "), overTime
		if g.OfCause() {
			measures = 2
		}
		tables = append(tables, table("By "+subject, subject, measures, m.By(g)...))
	}
	return tables
}
