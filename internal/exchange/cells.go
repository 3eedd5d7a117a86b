package exchange

import (
	"strings"

	"icdesk/internal/table"
)

func (l layout) whole(row table.Row, column int) string {
	cell := row.Cells[column]
	for _, next := range l.continuations[column] {
		cell += row.Cells[next]
	}
	return cell
}

func (l layout) cell(row table.Row, kind field) scalar {
	if column, ok := l.single[kind]; ok {
		return scalar(l.whole(row, column))
	}
	return ""
}

// reportText joins the text columns, each section under its own header.
func (l layout) reportText(row table.Row) string {
	if l.lines != nil {
		return l.certificateText(row)
	}
	if _, counted := l.single[evidenceField]; len(l.text) == 1 && counted {
		return l.whole(row, l.text[0]) // offsets count every space
	}
	if len(l.text) == 1 {
		return scalar(l.whole(row, l.text[0])).trimmed()
	}
	var parts []string
	for _, column := range l.text {
		cell := scalar(l.whole(row, column)).trimmed()
		if cell != "" && meaningOf(l.header[column]).field != textField {
			cell = strings.Trim(l.header[column], " :") + ": " + cell
		}
		if cell != "" {
			parts = append(parts, cell)
		}
	}
	return strings.Join(parts, "\n")
}
