package gui

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// suggestion is one row of the suggestions pane, in words.
type suggestion struct {
	code          report.Code
	percent, rank string
	words, origin string
	tumour        string // its site, side, morphology and behaviour
	warning       string // why the edition does not accept it, or why it is suggested against the rules
	wordless      bool   // it rests on precedent alone
	proposed      bool
	aside         bool // listed under "Not suggested"
}

func indexOf(rows []suggestion, code report.Code) int {
	return slices.IndexFunc(rows, func(s suggestion) bool { return s.code == code })
}

func suggested(a advice) []suggestion {
	var rows []suggestion
	for _, s := range a.Suggestions {
		row := suggestion{
			code: s.Code, percent: fmt.Sprintf("%d%%", s.Percent()), rank: "Runner-up", proposed: s.Proposed,
			words: quote(s.Evidence, a.text), wordless: len(s.Evidence) == 0, origin: capital(string(s.Source)),
			warning: facts(capital(string(s.Standing)), capital(s.Caveat())), tumour: briefly(a.Tumours, s.Code),
		}
		if s.Percent() == 0 {
			row.percent = "<1%"
		}
		if s.Proposed {
			row.rank = "Proposed"
		}
		if s.Source == source.Neighbours {
			row.origin = count(len(s.Neighbours), "similar report")
		} else if len(s.Neighbours) > 0 {
			row.origin = facts(row.origin, fmt.Sprintf("%d similar", len(s.Neighbours)))
		}
		rows = append(rows, row)
	}
	return rows
}

// notSuggested lists what the report mentions without asserting it, and what was rejected for it.
func notSuggested(a advice, r report.Report) []suggestion {
	var rows []suggestion
	for _, s := range a.Suppressed {
		rows = append(rows, suggestion{code: s.Code, percent: "Left out", words: quote(s.Evidence, a.text), warning: leftOut(s.Reason), aside: true})
	}
	for _, code := range r.Rejected() {
		if indexOf(rows, code) == noRow {
			rows = append(rows, suggestion{code: code, percent: "Left out", words: "Rejected for this report", aside: true})
		}
	}
	return rows
}

func leftOut(reason guideline.Reason) string {
	switch reason {
	case guideline.Family:
		return "About a relative"
	case guideline.SomeoneElse:
		return "About someone else"
	}
	return spelled(reason)
}

func quote(evidence []report.Evidence, text string) string {
	var quotes []string
	for _, e := range evidence {
		if words := "“" + e.Words(text) + "”"; !slices.Contains(quotes, words) {
			quotes = append(quotes, words)
		}
	}
	if len(quotes) == 0 {
		return "No words in this report"
	}
	return strings.Join(quotes, ", ")
}

// inPlace updates the rows where they stand, and puts new ones at the end.
// A row that an edit has taken the ground from says so.
func inPlace(rows, fresh []suggestion, edited bool) []suggestion {
	for i, row := range rows {
		if indexOf(fresh, row.code) != noRow {
			continue
		}
		rows[i].proposed = false
		if row.proposed {
			rows[i].rank = ""
		}
		if edited {
			rows[i] = suggestion{code: row.code, words: "No longer suggested", aside: row.aside}
		}
	}
	for _, row := range fresh {
		switch at := indexOf(rows, row.code); {
		case at == noRow:
			rows = append(rows, row)
		case rows[at].aside || !row.aside:
			rows[at] = row
		}
	}
	return rows
}
