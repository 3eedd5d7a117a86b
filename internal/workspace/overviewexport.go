package workspace

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"icdesk/internal/exchange"
	"icdesk/internal/safefile"
)

// Tables returns all of the overview's figures. They hold no report's text or id.
func (o Overview) Tables() []exchange.Figures {
	table := func(name, subject string, all ...Tally) exchange.Figures {
		f := exchange.Figures{Name: name, Subject: subject, Measures: []string{"final reports", "accepted", "rejected", "added by hand"}}
		for _, t := range all {
			f.Rows = append(f.Rows, exchange.FigureRow{Name: t.Name, Title: t.Title, Counts: []int{t.Reports, t.Accepted, t.Rejected, t.Added}})
		}
		return f
	}
	backlog := exchange.Figures{Name: "Backlog", Subject: "age", Measures: []string{"new", "in progress", "held"}}
	for _, w := range o.Backlog {
		backlog.Rows = append(backlog.Rows, exchange.FigureRow{Name: w.Age, Counts: []int{w.New, w.InProgress, w.Held}})
	}
	total := o.Total
	total.Name = o.Period.String()
	return []exchange.Figures{
		table("Total", "period", total), backlog, table("Days", "day", o.Days...), table("Coders", "coder", o.Coders...),
		table("Codes", "code", o.Codes...), table("Chapters", "chapter", o.Chapters...),
	}
}

// ExportFigures writes tables as CSV or Excel, as the file's name says, whole or not at all.
func ExportFigures(path string, tables []exchange.Figures) error {
	writers := map[string]func(io.Writer, []exchange.Figures) error{".csv": exchange.WriteFiguresCSV, ".xlsx": exchange.WriteFiguresXLSX}
	write, known := writers[strings.ToLower(filepath.Ext(path))]
	if !known {
		return fmt.Errorf("%s: end the file's name in .xlsx or .csv", filepath.Base(path))
	}
	return safefile.Write(path, func(out io.Writer) error { return write(out, tables) })
}
