package publisher

import (
	"cmp"
	"strconv"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var clamlMarks = map[string]codebook.Mark{"dagger": codebook.Dagger, "aster": codebook.Asterisk}

// describe reads what a class or a modifier's class says of itself.
func describe(class *element) codebook.Entry {
	entry := codebook.Entry{Mark: clamlMarks[class.attr("usage")], Limit: germanLimit(class)}
	note := func(kind codebook.NoteKind, text string) {
		if text != "" {
			entry.Notes = append(entry.Notes, codebook.Note{Kind: kind, Text: text})
		}
	}
	long := ""
	for rubric := range class.all("Rubric") {
		label := rubric.first("Label")
		printed, words := labelText(label, true), labelText(label, false)
		switch rubric.attr("kind") {
		case "preferred":
			entry.Title = words
			if printed != words {
				note(codebook.GeneralNote, printed) // it names the other half of a dagger and asterisk pair
			}
		case "preferredLong":
			long = words
		case "inclusion":
			entry.Synonyms = append(entry.Synonyms, tidy(strings.ReplaceAll(words, ":", " ")))
			note(codebook.Includes, printed)
		case "exclusion":
			note(codebook.Excludes, printed)
		case "coding-hint":
			if rest, found := strings.CutPrefix(printed, string(codebook.UseAdditional)); found {
				note(codebook.UseAdditional, headingRest.ReplaceAllString("code"+rest, ""))
			} else {
				note(codebook.GeneralNote, printed)
			}
		case "note", "definition", "text", "footnote":
			note(codebook.GeneralNote, printed)
		}
	}
	entry.Title = cmp.Or(long, entry.Title)
	return entry
}

// labelText joins a label's fragments and paragraphs, with or without its codes in brackets.
func labelText(label *element, references bool) string {
	var text strings.Builder
	var write func(e *element)
	write = func(e *element) {
		text.WriteString(e.data)
		for _, child := range e.children {
			reference := func() string { return child.text() + string(clamlMarks[child.attr("usage")]) }
			switch {
			case child.name == "Reference" && child.attr("class") == "in brackets":
				if references {
					text.WriteString(" (" + reference() + ") ")
				}
			case child.name == "Reference":
				text.WriteString(" " + reference())
			case child.name == "" || child.name == "Term":
				write(child)
			default:
				text.WriteByte(' ')
				write(child)
				text.WriteByte(' ')
			}
		}
	}
	write(label)
	return tightPunctuation.Replace(tidy(text.String()))
}

var tightPunctuation = strings.NewReplacer("( ", "(", " )", ")", " ,", ",", ") .", ").")

// germanLimit reads the limits that ICD-10-GM marks M, for "must"; those marked K are only unusual.
func germanLimit(class *element) (limit codebook.Limit) {
	if meta(class, "SexReject") == "M" {
		limit.Sex = map[string]report.Sex{"M": report.Male, "W": report.Female}[meta(class, "SexCode")]
	}
	if meta(class, "AgeReject") == "M" {
		limit.MinAge, _ = germanAge(meta(class, "AgeLow"))
		if oldest, limited := germanAge(meta(class, "AgeHigh")); limited {
			limit.AgeBelow = oldest + 1
		}
	}
	return limit
}

// germanAge reads t028 as days and j015 as years. Anything else, such as 9999, is no limit.
func germanAge(value string) (years int, limited bool) {
	if len(value) != 4 {
		return 0, false
	}
	age, err := strconv.Atoi(value[1:])
	if err != nil || value[0] != 't' && value[0] != 'j' {
		return 0, false
	}
	if value[0] == 't' {
		age /= 365
	}
	return age, true
}
