package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Tally counts the final reports and the decisions of a day, a coder, a code or a chapter.
type Tally struct {
	Name, Title               string
	Reports                   int
	Accepted, Rejected, Added int
}

func (t *Tally) add(other Tally) {
	t.Reports += other.Reports
	t.Accepted += other.Accepted
	t.Rejected += other.Rejected
	t.Added += other.Added
}

var verdictTallies = map[report.Verdict]Tally{report.Accepted: {Accepted: 1}, report.Rejected: {Rejected: 1}, report.Added: {Added: 1}}

// Waiting counts the open reports of one age.
type Waiting struct {
	Age                   string
	New, InProgress, Held int
}

// Overview is the work of a period, and the backlog of today.
type Overview struct {
	Period  Period
	Total   Tally
	Backlog []Waiting // youngest first, by the reports' dates
	Days    []Tally   // those with any work, in order; work without a date is in the Total alone
	// These have the most reports first.
	Coders, Codes, Chapters []Tally
}

// Open is the whole backlog.
func (o Overview) Open() (all Waiting) {
	for _, w := range o.Backlog {
		all.New, all.InProgress, all.Held = all.New+w.New, all.InProgress+w.InProgress, all.Held+w.Held
	}
	return all
}

type tallies map[string]*Tally

func (t tallies) add(name string, counts Tally) {
	if t[name] == nil {
		t[name] = &Tally{Name: name}
	}
	t[name].add(counts)
}

func (t tallies) sorted(order func(a, b Tally) int) []Tally {
	var all []Tally
	for _, one := range t {
		all = append(all, *one)
	}
	slices.SortFunc(all, order)
	return all
}

func nameFirst(a, b Tally) int { return cmp.Compare(a.Name, b.Name) }
func mostFirst(a, b Tally) int { return cmp.Or(b.Reports-a.Reports, nameFirst(a, b)) }

// census is an Overview in the making.
type census struct {
	Overview
	days, coders, codes, chapters tallies
	ageLimits                     []report.Date // the earliest date of each age but the last two
	headings                      []codebook.Heading
	chapterOf                     map[report.Code]string
}

// Overview counts a period's work in one pass, during which coding can go on.
func (w *Workspace) Overview(ctx context.Context, p Period, progress Progress) (Overview, error) {
	if err := p.Check(); err != nil {
		return Overview{}, err
	}
	c := newCensus(p, w.Shelf().Default())
	if err := w.eachReport(ctx, progress, c.count); err != nil {
		return Overview{}, err
	}
	delete(c.days, "")
	delete(c.chapters, "")
	for code, t := range c.codes {
		t.Title = w.Title(report.Report{}, report.Code(code))
	}
	for _, h := range c.headings {
		if t := c.chapters[h.String()]; t != nil {
			t.Title = h.Title
		}
	}
	c.Days, c.Coders, c.Codes, c.Chapters = c.days.sorted(nameFirst), c.coders.sorted(mostFirst), c.codes.sorted(mostFirst), c.chapters.sorted(mostFirst)
	return c.Overview, nil
}

func newCensus(p Period, book *codebook.Book) *census {
	c := &census{days: tallies{}, coders: tallies{}, codes: tallies{}, chapters: tallies{}, chapterOf: map[report.Code]string{}}
	c.Period = p
	from := 0
	for _, days := range []int{2, 7, 30} {
		c.ageLimits = append(c.ageLimits, report.DateOf(time.Now().AddDate(0, 0, -days)))
		c.Backlog = append(c.Backlog, Waiting{Age: fmt.Sprintf("%d to %d days", from, days)})
		from = days + 1
	}
	c.Backlog = append(c.Backlog, Waiting{Age: "Older"}, Waiting{Age: "Undated"})
	c.headings = slices.DeleteFunc(book.Outline(), func(h codebook.Heading) bool { return h.Group == nil || h.Group.Chapter == "" })
	return c
}

func (c *census) count(r report.Report) {
	for _, d := range r.Decisions {
		if day := decidedOn(d, r); c.Period.holds(day) {
			c.credit(day, cmp.Or(d.Coder, r.Coder), []report.Code{d.Code}, verdictTallies[d.Verdict])
		}
	}
	if r.Status != report.Final {
		c.countOpen(r)
	} else if day := codedOn(r); c.Period.holds(day) {
		c.credit(day, r.Coder, r.Codes, Tally{Reports: 1})
	}
}

func (c *census) credit(day report.Date, coder string, codes []report.Code, counts Tally) {
	c.Total.add(counts)
	c.days.add(string(day), counts)
	c.coders.add(cmp.Or(coder, "(not recorded)"), counts)
	var credited []string
	for _, code := range codes {
		c.codes.add(string(code), counts)
		if chapter := c.chapter(code); !slices.Contains(credited, chapter) {
			credited = append(credited, chapter)
			c.chapters.add(chapter, counts)
		}
	}
}

func (c *census) chapter(code report.Code) string {
	chapter, known := c.chapterOf[code]
	if !known {
		if at := slices.IndexFunc(c.headings, func(h codebook.Heading) bool { return h.Contains(code) }); at >= 0 {
			chapter = c.headings[at].String()
		}
		c.chapterOf[code] = chapter
	}
	return chapter
}

func (c *census) countOpen(r report.Report) {
	age := 0
	for age < len(c.ageLimits) && r.Date < c.ageLimits[age] {
		age++
	}
	if r.Date == "" {
		age++
	}
	switch waiting := &c.Backlog[age]; r.Status {
	case report.Held:
		waiting.Held++
	case report.InProgress:
		waiting.InProgress++
	case report.New:
		waiting.New++
	}
}
