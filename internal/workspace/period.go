package workspace

import (
	"cmp"
	"fmt"

	"icdesk/internal/report"
)

// Period is a run of days, inclusive. An empty end is open.
type Period struct{ From, To report.Date }

func (p Period) holds(day report.Date) bool {
	return (p.From == "" || day >= p.From) && (p.To == "" || day != "" && day <= p.To)
}

func (p Period) String() string {
	switch {
	case p == Period{}:
		return "all time"
	case p.To == "":
		return "from " + string(p.From)
	case p.From == "":
		return "up to " + string(p.To)
	}
	return string(p.From + " to " + p.To)
}

// Check refuses a period that ends before it starts.
func (p Period) Check() error {
	if p.To != "" && p.From > p.To {
		return fmt.Errorf("the period starts on %s, after its end on %s; swap the two", p.From, p.To)
	}
	return nil
}

// codedOn is the day of a report's last decision. Imported history has none, and counts on its own date.
func codedOn(r report.Report) report.Date {
	var last report.Date
	for _, d := range r.Decisions {
		last = max(last, decidedOn(d, r))
	}
	return cmp.Or(last, r.Date)
}

func decidedOn(d report.Decision, r report.Report) report.Date {
	if d.Time.IsZero() {
		return r.Date
	}
	return report.DateOf(d.Time.Local())
}
