package exchange

import (
	"encoding/csv"
	"io"
	"iter"

	"icdesk/internal/report"
	"icdesk/internal/table"
)

// byteOrderMark starts every CSV file, since without one Excel garbles every accent.
const byteOrderMark = "\uFEFF"

func safeCells(cells []string) []string {
	for i, cell := range cells {
		cells[i] = table.SafeCell(cell)
	}
	return cells
}

func writeCSV(w io.Writer, reports iter.Seq2[report.Report, error], o WriteOptions) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	if err := writer.Write(exportHeader(o)); err != nil {
		return err
	}
	if err := writeEach(reports, func(r report.Report) error { return writer.Write(safeCells(exportCells(r, o))) }); err != nil {
		return err
	}
	writer.Flush()
	return writer.Error()
}
