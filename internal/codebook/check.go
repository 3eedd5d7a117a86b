package codebook

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// Finding is one thing that a check has to say about a report's codes.
type Finding struct {
	Error   bool          // otherwise it is advice
	Codes   []report.Code // those concerned
	Message string
	Remedy  string  // the Offers in words, where they are to take the code's place
	Quote   string  // the note or rule behind it
	Offers  []Range // codes that would settle it
}

func (f Finding) String() string {
	kind := "advice"
	if f.Error {
		kind = "error"
	}
	return strings.Join(slices.DeleteFunc([]string{kind + ":", f.Message, f.Remedy, f.Quote}, func(s string) bool { return s == "" }), " ")
}

// Review is the outcome of the coding checks.
type Review struct {
	Edition  string
	Findings []Finding // errors first
	// NotRun names the checks that could not run, and why, so that silence never looks like a pass.
	NotRun []string
}

// Errors returns the findings that stand in the way of finalising.
func (r Review) Errors() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.Error })
}

// Check reviews a report's codes, in the coder's order, with its patient's sex and age.
func (b *Book) Check(r report.Report) Review {
	review := Review{Edition: b.Name, NotRun: b.checksNotRun(r)}
	for i, code := range r.Codes {
		review.Findings = slices.Concat(review.Findings, b.checkStanding(code), b.checkLimits(code, r),
			b.checkDagger(code, r.Codes), b.checkInstructions(i, r.Codes))
		for _, other := range r.Codes[i+1:] {
			review.Findings = append(review.Findings, b.checkExcludes(code, other)...)
		}
	}
	advice := slices.DeleteFunc(slices.Clone(review.Findings), func(f Finding) bool { return f.Error })
	review.Findings = append(review.Errors(), advice...)
	return review
}

func (b *Book) checksNotRun(r report.Report) []string {
	if b.Classification == None {
		if len(b.Entries) == 0 {
			return []string{"Labels were not checked: this workspace has no list of them."}
		}
		return nil
	}
	var skipped []string
	if !b.HasNotes() {
		checks := `Excludes1, "code first" and "use additional code"`
		if b.Classification == ICD10 {
			checks = `Exclusions, dagger and asterisk, and "use additional code"`
		}
		skipped = append(skipped, fmt.Sprintf("%s were not checked: %s has no notes. Import its tabular list.", checks, b.Name))
	}
	var lacking []string
	if r.Sex == "" {
		lacking = append(lacking, "sex")
	}
	if r.Age == nil {
		lacking = append(lacking, "age")
	}
	if lacking != nil {
		skipped = append(skipped, fmt.Sprintf("Conflicts with the patient's %s were not checked: not given.", strings.Join(lacking, " and ")))
	}
	return skipped
}

func (n PlacedNote) quote() string { return fmt.Sprintf("%s at %s: “%s”", n.Kind, n.At, n.Text) }

// quoteAll quotes notes of one kind and place, which read on from each other.
func quoteAll(notes []PlacedNote) string {
	joined := notes[0]
	for i, note := range notes[1:] {
		if leadIn, item, found := strings.Cut(note.Text, ": "); found && strings.HasPrefix(notes[i].Text, leadIn+": ") {
			note.Text = item
		}
		joined.Text += "; " + note.Text
	}
	return joined.quote()
}

// runs splits notes into those of one kind and place.
func runs(notes []PlacedNote, kinds ...NoteKind) [][]PlacedNote {
	var all [][]PlacedNote
	for _, note := range notes {
		if !slices.Contains(kinds, note.Kind) {
			continue
		}
		if last := len(all) - 1; last >= 0 && all[last][0].Kind == note.Kind && all[last][0].At == note.At {
			all[last] = append(all[last], note)
		} else {
			all = append(all, []PlacedNote{note})
		}
	}
	return all
}
