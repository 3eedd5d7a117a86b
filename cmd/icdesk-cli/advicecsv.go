package main

import (
	"slices"
	"strconv"

	"icdesk/internal/report"
	"icdesk/internal/table"
	"icdesk/internal/workspace"
)

var (
	suggestionColumns = []string{"id", "rank", "suggested_code", "title", "probability", "proposed", "words", "edition", "flag"}
	tumourColumns     = []string{"suggested_site", "suggested_morphology", "suggested_behaviour", "suggested_grade", "suggested_laterality"}
)

// adviceRows puts each tumour beside the suggestion that is about it, or else on a row of its own, with no rank.
func adviceRows(r report.Report, a workspace.Advice) [][]string {
	var rows [][]string
	add := func(suggestion, tumour []string) {
		rows = append(rows, convert(slices.Concat(suggestion, tumour), table.SafeCell))
	}
	left := slices.Clone(a.Tumours)
	for i, s := range a.Suggestions {
		tumour := make([]string, len(tumourColumns))
		if at := slices.IndexFunc(left, func(t workspace.Tumour) bool { return t.Suggested == s.Code }); at >= 0 {
			tumour = tumourCells(left[at])
			left = slices.Delete(left, at, at+1)
		}
		add([]string{
			r.ID, strconv.Itoa(i + 1), string(s.Code), s.Title, strconv.FormatFloat(s.Probability, 'f', 4, 64),
			strconv.FormatBool(s.Proposed), firstWords(r, s.Evidence), a.Edition, string(s.Standing),
		}, tumour)
	}
	for _, t := range left {
		add([]string{r.ID, "", string(t.Code), "", "", "", firstWords(r, t.Reading.Evidence), a.Edition, ""}, tumourCells(t))
	}
	return rows
}

func tumourCells(t workspace.Tumour) []string {
	grade := ""
	if t.Grade != 0 {
		grade = strconv.Itoa(t.Grade)
	}
	return []string{t.Site, t.Morphology, t.Behaviour().String(), grade, t.Laterality}
}
