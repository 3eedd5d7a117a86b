package exchange

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"icdesk/internal/table"
)

// field is what a column holds, as assets/headers calls it.
type field string

const (
	idField          field = "id"
	textField        field = "text"
	sectionField     field = "section"     // a part of the text, which keeps its heading
	descriptionField field = "description" // the text, if no other column is
	principalField   field = "principal"
	codesField       field = "codes"
	// The two kinds of diagnosis column hold codes in some tables and words in others.
	principalDiagnosisField field = "principal diagnosis"
	diagnosisField          field = "diagnosis"
	underlyingField         field = "underlying" // a death certificate's underlying cause, if it holds codes
	dateField               field = "date"
	patientField            field = "patient"
	sexField                field = "sex"
	ageField                field = "age"
	statusField             field = "status"
	coderField              field = "coder"
	editionField            field = "edition"
	settingField            field = "setting"
	holdNoteField           field = "hold note"
	evidenceField           field = "evidence"
	decisionsField          field = "decisions"
	tumoursField            field = "tumours"
	machineCauseField       field = "machine cause"
	machinePercentField     field = "machine percent"
	fictitiousField         field = "fictitious"
	ignoredField            field = "not used" // by the user's choice
)

const (
	maxHeaderBytes = 200
	// continued ends the header of a column that takes over where an Excel cell is full.
	continued = " (continued)"
)

var (
	repeatable = []field{textField, sectionField, descriptionField, principalField, codesField, principalDiagnosisField, diagnosisField}
	codeStart  = regexp.MustCompile(`^\W*([A-Za-z]\d[\dA-Za-z]|\d{3})`)
)

// meaning is what a header says. Of two columns for one field, the lower rank wins.
type meaning struct {
	field field
	rank  int
}

var usualNames = sync.OnceValue(func() map[string]meaning {
	names := map[string]meaning{}
	for _, language := range languages() {
		for kind, list := range language.Columns {
			for rank, name := range list {
				if _, taken := names[name]; !taken {
					names[name] = meaning{field(kind), rank}
				}
			}
		}
	}
	return names
})

// meaningOf also knows headers with a remark, "Age (years)", or a number, "Code 2".
func meaningOf(header string) meaning {
	if len(header) > maxHeaderBytes || strings.HasSuffix(header, continued) {
		return meaning{}
	}
	name := table.Fold(header)
	if remark := strings.IndexAny(header, "(["); remark >= 0 && usualNames()[name].field == "" {
		name = table.Fold(header[:remark])
	}
	if known, ok := usualNames()[name]; ok {
		return known
	}
	if strings.HasSuffix(name, "icd9") {
		return meaning{} // another classification, not a ninth column
	}
	for name != "" && name[len(name)-1] <= '9' {
		name = name[:len(name)-1]
		if known := usualNames()[name]; slices.Contains(repeatable, known.field) {
			return known
		}
	}
	return meaning{}
}

// score counts the headers that are known, or that the user has named.
func (c Columns) score(cells []string) int {
	named := slices.Concat(c.Text, c.Codes, []string{c.ID, c.Date, c.Patient})
	score := 0
	for _, cell := range cells {
		if meaningOf(cell).field != "" || slices.ContainsFunc(named, func(name string) bool { return sameHeader(name, cell) }) {
			score++
		}
	}
	return score
}

func sameHeader(name, header string) bool {
	if name == "" || len(header) > maxHeaderBytes {
		return false
	}
	return name == header || table.Fold(name) != "" && table.Fold(name) == table.Fold(header)
}
