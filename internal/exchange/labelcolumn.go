package exchange

import (
	"slices"

	"icdesk/internal/table"
)

// findListed takes a column of the site's own labels for the codes, where no header says so. Left as it is,
// a "Presenting complaint" beside the note would become a part of the text, and teach nothing.
func findListed(t table.Table, fields []field, listed func(string) bool, namedText []int) {
	if len(columnsOf(fields, principalField, codesField)) > 0 {
		return
	}
	texts := slices.Concat(namedText, columnsOf(fields, textField, sectionField, descriptionField))
	for _, i := range columnsOf(fields, "", sectionField, descriptionField) {
		var filled, known int
		for _, row := range t.Sample {
			labels := splitCodes(row.Cells[i], true)
			if filled += min(1, len(labels)); len(labels) > 0 && listed(labels[0]) {
				known++
			}
		}
		// Four in five, since free text is sometimes a label's very words, and a list changes over the years.
		if known > 0 && 5*known >= 4*filled && !slices.Contains(namedText, i) && slices.ContainsFunc(texts, func(text int) bool { return text != i }) {
			fields[i] = codesField
			return
		}
	}
}
