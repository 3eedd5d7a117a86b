package exchange

import (
	"encoding/csv"
	"io"
	"iter"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

// SafeCell keeps a spreadsheet from running a CSV cell as a formula. Read undoes it.
func SafeCell(cell string) string { return table.SafeCell(cell) }

func writeCSV(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	// Without a byte-order mark Excel garbles every accent.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	if err := writer.Write(exportHeader(o)); err != nil {
		return err
	}
	if err := each(reports, func(r report.Report) error {
		cells := exportCells(r, o)
		for i, cell := range cells {
			cells[i] = SafeCell(cell)
		}
		return writer.Write(cells)
	}); err != nil {
		return err
	}
	writer.Flush()
	return writer.Error()
}
