package codebook

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// seventhAt is the offset of the 7th character in a dotted code.
const seventhAt = 7

// padded fills a code with placeholders up to its 7th character.
func padded(code report.Code) report.Code {
	if len(code) == categoryLength {
		code += "."
	}
	return code + report.Code(strings.Repeat("X", max(0, seventhAt-len(code))))
}

func (b *Book) checkStanding(code report.Code) []Finding {
	f := Finding{Error: true, Codes: []report.Code{code}}
	switch b.Standing(code) {
	case Valid:
		return nil
	case Retired:
		f.Message = fmt.Sprintf("%s is retired: it was valid in %s, but is not in %s.", code, b.lastValidIn(code).Name, b.Name)
		f.offer(b.Successors(code))
	case Incomplete:
		f.Message = fmt.Sprintf("%s is incomplete: %s subdivides it.", code, b.Name)
		below := b.Successors(code)
		if !slices.ContainsFunc(below, func(e Entry) bool { return !strings.HasPrefix(string(e.Code), string(padded(code))) }) &&
			len(below) > 0 && len(below[0].Code) > seventhAt {
			f.Message = fmt.Sprintf("%s is incomplete: it needs a 7th character", code)
			if len(code) < seventhAt {
				f.Message += ", with the placeholder X before it"
			}
			f.Message += "."
			if notes := runs(b.NotesFor(code), SeventhNote); notes != nil {
				f.Quote = quoteAll(notes[0])
			}
		}
		f.offer(below)
	case Unknown:
		f.Message = fmt.Sprintf("%s is not in %s.", code, b.Name)
		if meant, found := b.withPlaceholders(code); found {
			f.Message = fmt.Sprintf("%s is incomplete: it lacks the placeholder X.", code)
			f.offer([]Entry{meant})
		}
	}
	return []Finding{f}
}

// withPlaceholders finds the code that was meant by one such as W19.A or T40.01A.
func (b *Book) withPlaceholders(code report.Code) (Entry, bool) {
	if b.Classification != ICD10CM {
		return Entry{}, false
	}
	bare := func(c report.Code) string { return strings.ReplaceAll(string(c[categoryLength:]), "X", "") }
	for _, entry := range b.Below(Category(code)) {
		if entry.Billable && len(entry.Code) > len(code) && bare(entry.Code) == bare(code) {
			return entry, true
		}
	}
	return Entry{}, false
}

func (f *Finding) offer(entries []Entry) {
	const named = 6
	var codes []string
	for _, entry := range entries {
		f.Offers = append(f.Offers, Range{entry.Code, entry.Code})
		codes = append(codes, string(entry.Code))
	}
	switch {
	case len(codes) > named:
		f.Remedy = fmt.Sprintf("Choose from %s and %d more.", strings.Join(codes[:named], ", "), len(codes)-named)
	case len(codes) > 1:
		f.Remedy = fmt.Sprintf("Choose from %s.", strings.Join(codes, ", "))
	case len(codes) == 1:
		f.Remedy = fmt.Sprintf("Use %s.", codes[0])
	}
}
