package exchange

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

type evidenceRecord struct {
	Code scalar `json:"code"`
	// Words is written in tables and FHIR, for the person who reads them, and shows when the text was edited there.
	Words   string   `json:"words,omitempty"`
	Start   offset   `json:"start"`
	End     offset   `json:"end"`
	Parts   [][2]int `json:"parts,omitempty"`
	Changed bool     `json:"changed,omitempty"`
}

func (e evidenceRecord) mention() Mention { return Mention{int(e.Start), int(e.End), e.Parts} }

func evidenceRecords(r report.Report) (all []evidenceRecord) {
	if len(r.Evidence) == 0 {
		return nil
	}
	offsets := NewOffsets(r.Text)
	for _, e := range r.Evidence {
		m := offsets.Mention(e.Parts)
		all = append(all, evidenceRecord{Code: scalar(e.Code), Start: offset(m.Start), End: offset(m.End), Parts: m.Parts, Changed: e.Changed})
	}
	return all
}

// evidence leaves out the evidence of codes that were taken off the report.
func (rec record) evidence(codes []report.Code, o Options) ([]report.Evidence, error) {
	if len(rec.Evidence) == 0 {
		return nil, nil
	}
	var all []report.Evidence
	offsets := NewOffsets(rec.Text)
	for _, given := range rec.Evidence {
		code, err := o.parseCode(string(given.Code))
		if err != nil {
			return nil, fmt.Errorf("evidence: %w", err)
		}
		parts, err := offsets.spans(given.mention(), given.Changed)
		if err != nil {
			return nil, fmt.Errorf("evidence for %s: %w", code, err)
		}
		if slices.Contains(codes, code) {
			e := report.Evidence{Code: code, Parts: parts}
			e.Changed = given.Changed || given.Words != "" && strings.TrimSpace(given.Words) != strings.TrimSpace(e.Words(rec.Text))
			all = append(all, e)
		}
	}
	return all, nil
}
