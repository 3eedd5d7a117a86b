package gui

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// suggestion is one row of the suggestions pane, in words.
type suggestion struct {
	code                   report.Code
	percent, rank, support string
	flag                   string // why the edition does not accept it
	proposed               bool
	aside                  bool // listed under "Not suggested"
}

func indexOf(rows []suggestion, code report.Code) int {
	return slices.IndexFunc(rows, func(s suggestion) bool { return s.code == code })
}

func suggested(a advice) []suggestion {
	var rows []suggestion
	for _, s := range a.Suggestions {
		row := suggestion{code: s.Code, percent: fmt.Sprintf("%d%%", s.Percent()), rank: "Runner-up", proposed: s.Proposed, flag: capital(string(s.Standing))}
		if s.Proposed {
			row.rank = "Proposed"
		}
		row.support = quote(s.Evidence, a.text)
		if len(s.Neighbours) > 0 {
			row.support = facts(row.support, fmt.Sprintf("%d similar", len(s.Neighbours)))
		}
		rows = append(rows, row)
	}
	return rows
}

// notSuggested lists what the report mentions without asserting it, and what was rejected for it.
func notSuggested(a advice, r report.Report) []suggestion {
	var rows []suggestion
	for _, s := range a.Suppressed {
		rows = append(rows, suggestion{code: s.Code, rank: "Left out", support: facts(spelled(s.Reason), quote(s.Evidence, a.text)), aside: true})
	}
	for _, code := range r.Rejected() {
		if indexOf(rows, code) == noRow {
			rows = append(rows, suggestion{code: code, rank: "Left out", support: "Rejected for this report", aside: true})
		}
	}
	return rows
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
		if edited && indexOf(fresh, row.code) == noRow {
			rows[i] = suggestion{code: row.code, support: "No longer suggested", aside: row.aside}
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
