package workspace

import (
	"strconv"
	"strings"

	"icdesk/classifier"
	"icdesk/classifier/sweep"
	"icdesk/internal/results"
)

// SweepPage lays out a sweep for the window and for files.
func SweepPage(o classifier.Options, tables []sweep.Table) results.Page {
	swept := classifier.Options{Method: o.Method, Target: o.Target}
	swept.Bodegom.Reading, swept.Bodegom.Normalise = o.Bodegom.Reading, o.Bodegom.Normalise
	page := results.Page{Title: "ICDesk sweep", Notes: []string{
		"The tables of the thesis behind “" + MethodName(swept) + "”, on this history. No report was coded by its duplicates.",
		"The best of many settings looks better here than it will do on new reports. Confirm it on a test file.",
	}}
	for _, t := range tables {
		settings := settingColumns(t)
		laid := results.Table{Name: t.Topic + " (" + t.Name + ")", Note: "Table " + t.Name + ": " + t.Title + ".", Subject: "Settings", Columns: t.Columns[settings:]}
		for _, cells := range t.Rows {
			var named []string
			for i, cell := range cells[:settings] {
				named = append(named, t.Columns[i]+" "+cell)
			}
			row := results.Row{Name: named[0], Title: strings.Join(named[1:], ", ")}
			for _, cell := range cells[settings:] {
				figure := results.Cell{Form: results.Count}
				if figure.Value, _ = strconv.ParseFloat(cell, 64); strings.Contains(cell, ".") {
					figure.Form = results.Score
				}
				row.Cells = append(row.Cells, figure)
			}
			laid.Rows = append(laid.Rows, row)
		}
		page.Tables = append(page.Tables, laid)
	}
	return page
}

// settingColumns counts the columns that name a row: the first, and all up to the last that holds a word.
func settingColumns(t sweep.Table) int {
	count := 1
	for _, cells := range t.Rows {
		for i, cell := range cells {
			if _, err := strconv.ParseFloat(cell, 64); err != nil {
				count = max(count, i+1)
			}
		}
	}
	return count
}
