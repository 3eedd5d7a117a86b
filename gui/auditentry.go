package gui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// audited lists what an entry can change in a report, besides its text.
var audited = []struct {
	name  string
	value func(report.Report) string
}{
	{"Status", func(r report.Report) string { return spelled(r.Status) }},
	{"Codes", func(r report.Report) string { return joinCodes(r.Codes, "") }},
	{"Rejected", func(r report.Report) string { return listedCodes(r.Rejected()) }},
	{"Underlying cause", func(r report.Report) string { return string(r.Underlying) }},
	{"Machine-only cause", func(r report.Report) string { return string(r.Machine.Code) }},
	{"Tumours", func(r report.Report) string {
		var tumours []string
		for _, t := range r.Tumours {
			tumours = append(tumours, t.String())
		}
		return strings.Join(tumours, "; ")
	}},
	{"Coder", func(r report.Report) string { return r.Coder }},
	{"Held for", func(r report.Report) string { return r.HoldNote }},
	{"Care setting", func(r report.Report) string { return spelled(r.Setting) }},
	{"Edition", func(r report.Report) string { return r.Edition }},
	{"Date and patient", describe},
}

func describeEntry(l workspace.AuditLine) (told []passage) {
	tell := func(above float32, phrases ...phrase) {
		told = append(told, passage{phrases: phrases, size: sizeBody, above: above})
	}
	fact := func(name, value string) {
		if value != "" {
			tell(2, muted(name+": "), plain(value))
		}
	}
	change := func(name, before, after string) {
		if before != after {
			tell(12, strong(name))
			fact("Before", cmp.Or(before, "None"))
			fact("After", cmp.Or(after, "None"))
		}
	}
	tell(4, strong(spelled(l.Action)), plain(" by "+l.Coder))
	fact("When", l.Time.Local().Format(time.DateTime))
	fact("Reports", l.Subject())
	fact("Code", string(l.Code))
	fact("Note", l.Note)
	if l.Undoes != 0 {
		fact("Undoes", fmt.Sprint("entry ", l.Undoes))
	}
	if l.Blanked {
		tell(12, muted("Its values were removed with its report."))
	}
	if l.Before != nil && l.After != nil {
		for _, field := range audited {
			change(field.name, field.value(*l.Before), field.value(*l.After))
		}
	}
	if l.Edit != nil {
		const shownEdits = 20
		pieces := l.Edit.Pieces()
		for _, piece := range pieces[:min(len(pieces), shownEdits)] {
			change("Text", quotedStart(piece.Removed), quotedStart(piece.Inserted))
		}
		if more := len(pieces) - shownEdits; more > 0 {
			tell(12, muted(count(more, "more edit")+" in the export."))
		}
	}
	return append(told, passage{phrases: []phrase{muted(fmt.Sprintf("Entry %d · hash %.16s…", l.Number, l.Hash))}, size: sizeSmall, above: 12})
}

func quotedStart(words string) string {
	if words == "" {
		return ""
	}
	start := oneLine(words)
	if !strings.HasSuffix(strings.Join(strings.Fields(words), " "), start) {
		start += "…"
	}
	return "“" + start + "”"
}
