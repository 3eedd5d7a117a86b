package exchange

import (
	"encoding/json"
	"strings"

	"icdesk/internal/report"
)

// exportHeader names the columns of a CSV or Excel export. Titles and "assigned by" are for
// the person who reads it; an import takes the same facts from the code book and the decisions.
func exportHeader(o WriteOptions) []string {
	header := []string{
		"id", "date", "patient", "sex", "age", "status", "coder", "edition",
		"codes", "titles", "assigned by", "evidence", "decisions", "care setting", "hold note", "fictitious",
	}
	if o.Certificates {
		header = append(header, "underlying", "machine-only cause", "machine-only percent")
	}
	if o.Tumours {
		header = append(header, tumourHeader...)
	}
	if !o.WithoutText {
		header = append(header, "text")
	}
	return header
}

func exportCells(r report.Report, o WriteOptions) []string {
	rec := newRecord(r, o)
	var titles, assigners []string
	for _, code := range r.Codes {
		if title := o.Title(r, code); title != "" {
			titles = append(titles, string(code)+": "+title)
		}
		if coder := decisionOn(r, code).Coder; coder != "" {
			assigners = append(assigners, string(code)+": "+coder)
		}
	}
	fictitious := ""
	if r.Fictitious {
		fictitious = "true"
	}
	if !o.WithoutText {
		for i, e := range r.Evidence {
			rec.Evidence[i].Words = e.Words(r.Text)
		}
	}
	cells := []string{
		r.ID, string(r.Date), r.Patient, string(r.Sex), string(rec.Age), string(r.Status), r.Coder, r.Edition,
		joinCodes(r.Codes), strings.Join(titles, "; "), strings.Join(assigners, "; "), listCell(rec.Evidence), listCell(rec.Decisions),
		string(r.Setting), r.HoldNote, fictitious,
	}
	if o.Certificates {
		cells = append(cells, string(r.Underlying), string(rec.MachineCause), string(rec.MachinePercent))
	}
	if o.Tumours {
		cells = append(cells, tumourCells(rec.Tumours)...)
	}
	if !o.WithoutText {
		cells = append(cells, r.Text)
	}
	return cells
}

func listCell[T evidenceRecord | decisionRecord | tumourRecord](list []T) string {
	if len(list) == 0 {
		return ""
	}
	cell, _ := json.Marshal(list) // plain values, which always marshal
	return string(cell)
}
