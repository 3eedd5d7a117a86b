package codebook

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"icdesk/internal/report"
)

// PublisherPage is where the editions of a classification can be had. ICDesk never goes there itself.
func (c Classification) PublisherPage() string {
	switch c {
	case ICD10CM:
		return "https://www.cdc.gov/nchs/icd/icd-10-cm/files.html"
	case ICD10:
		return "https://icdcdn.who.int/icd10/index.html"
	}
	return ""
}

// HasNotes reports whether the edition came with its instructions, which most checks need.
func (e *Edition) HasNotes() bool {
	return slices.ContainsFunc(e.Entries, func(entry Entry) bool { return len(entry.Notes) > 0 })
}

// Contents lists what the edition holds.
func (b *Book) Contents() string {
	if b.Classification == None && len(b.Entries) == 0 {
		return "whatever labels the history holds"
	} else if b.Classification == None {
		return message.NewPrinter(language.English).Sprintf("%d labels", len(b.Entries))
	}
	billable := 0
	for _, entry := range b.Entries {
		if entry.Billable {
			billable++
		}
	}
	facts := []string{message.NewPrinter(language.English).Sprintf("%d billable codes", billable)}
	if b.HasNotes() {
		facts = append(facts, "notes")
	}
	for _, index := range b.Indexes {
		facts = append(facts, string(index.Kind))
	}
	return strings.Join(facts, ", ")
}

// Validity tells when the edition is in force; empty if it has no dates.
func (e *Edition) Validity() string {
	switch {
	case e.From != "" && e.To != "":
		return fmt.Sprintf("In force from %s to %s", e.From, e.To)
	case e.From != "":
		return fmt.Sprintf("In force from %s", e.From)
	case e.To != "":
		return fmt.Sprintf("In force until %s", e.To)
	}
	return ""
}

// Describe tells in a sentence what the edition holds, and when it applies.
func (b *Book) Describe() string {
	text := b.Name + ": " + b.Contents() + "."
	if validity := b.Validity(); validity != "" {
		text += " " + validity + "."
	}
	if b.Builtin() {
		text += " Built in."
	}
	if b == b.Shelf.Default() {
		text += " The default."
	}
	return text
}

// Uncovered tells a coder that the edition only stands in for that of a date.
func (b *Book) Uncovered(date report.Date) string {
	return fmt.Sprintf("No loaded edition covers %s, so %s stands in.", date, b.Name)
}
