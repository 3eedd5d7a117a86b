package gui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"icdesk/internal/report"
)

const complaints = `Presenting complaint,Synonyms
Chest pain,
Shortness of breath in adults,
Diarrhoea and vomiting,
Eye problems,
Fits,seizure
Headache,
Wounds,cut; laceration
Palpitations,
`

func TestATriageDeskStartsFromItsListAlone(t *testing.T) {
	s := newSession(t)
	form := newWorkspaceForm(s.shell)
	form.show()
	form.folder.SetText(filepath.Join(t.TempDir(), "triage"))
	form.unencrypted.SetChecked(true)
	for range 3 { // past Browse and the language
		s.window.Canvas().FocusNext()
	}
	s.press(fyne.KeyRight)
	s.tap("Create")
	s.sees("Import your presenting complaints")
	s.write(s.save("complaints.csv", complaints))
	s.press(fyne.KeyReturn)
	s.sees("8 labels")
	s.tap("Close")

	d := s.desk
	d.newReport()
	s.until("a new note", d.editable)
	typed := func(words string) []report.Code {
		s.write(words)
		s.until("the suggestions", d.advised)
		return slices.Sorted(slices.Values(d.advice.Proposed()))
	}
	got := typed("Vomited twice, dyspnoea. ?seizure. No headache")
	if want := []report.Code{"Diarrhoea and vomiting", "Fits", "Shortness of breath in adults"}; !slices.Equal(got, want) {
		t.Errorf("proposed %q, want %q", got, want)
	}
	if d.focusSuggestions(); d.selected != d.advice.Proposed()[0] {
		t.Errorf("after typing, Enter would accept %q", d.selected)
	}
	s.window.Canvas().Focus(d.text.editor)
	if got := typed(". Chest pain. Palpitations. Cut to hand. Red eye."); len(got) != 5 || len(s.shownCodes()) != 5 {
		t.Errorf("proposed %q, and shown %q", got, s.shownCodes())
	}
	shown := s.screenText() + s.menu.entries["Editions…"].item.Label
	d.showEditions()
	for _, foreign := range []string{"edition", "icd", "billable", "outpatient"} {
		if strings.Contains(strings.ToLower(shown+s.screenText()), foreign) {
			t.Errorf("the window speaks of %q", foreign)
		}
	}
}
