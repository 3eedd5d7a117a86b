package publisher

import (
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var tabularNotes = map[string]codebook.NoteKind{
	"includes": codebook.Includes, "excludes1": codebook.Excludes1, "excludes2": codebook.Excludes2,
	"codeFirst": codebook.CodeFirst, "useAdditionalCode": codebook.UseAdditional, "codeAlso": codebook.CodeAlso,
	"sevenChrNote": codebook.SeventhNote, "notes": codebook.GeneralNote,
}

var (
	titleRange = regexp.MustCompile(`\s*\(([A-Z]\w\w(?:\s*-\s*[A-Z]\w\w)?)\)$`)
	// The file leaves "Use additional" out of its notes, but not the "code" that follows.
	headingRest = regexp.MustCompile(`^(code(s|\(s\))?(\s|,|:|$))?[\s,:]*`)
	// Only a note says that the deaths in S06 have no later encounter, in editions where that is so.
	seventhException = regexp.MustCompile(`^7th characters? (.+?) do(?:es)? not apply to codes in .*? with 6th character (.+)`)
	loneCharacter    = regexp.MustCompile(`\b[0-9A-Z]\b`)
)

// sevenths are the 7th characters in force at one place in the tabular list.
type sevenths struct {
	extensions    []*element
	barred, after []string // characters that cannot follow these 6th characters
}

func readTabular(root *element, s source, o Options) (Part, error) {
	if err := o.need(codebook.ICD10CM); err != nil {
		return Part{}, err
	}
	edition := fiscalEdition(root.first("version").text(), s)
	entries := entrySet{}
	for chapter := range root.all("chapter") {
		edition.Groups = appendGroup(edition.Groups, chapter)
		for section := range chapter.all("section") {
			edition.Groups = appendGroup(edition.Groups, section)
			for diag := range section.all("diag") {
				if err := addDiag(entries, diag, sevenths{}); err != nil {
					return Part{}, err
				}
			}
		}
	}
	if len(entries) == 0 {
		return Part{}, damaged("it has no codes")
	}
	edition.Entries = entries.sorted()
	linkNotes(&edition)
	return Part{Kind: TabularList, Edition: edition}, nil
}

// appendGroup adds a chapter or a section. One that states no range has that of its categories.
func appendGroup(groups []codebook.Group, e *element) []codebook.Group {
	group := codebook.Group{Chapter: e.first("name").text(), Title: e.first("desc").text(), Notes: notesOf(e)}
	codes := e.attr("id")
	if match := titleRange.FindStringSubmatch(group.Title); match != nil {
		group.Title, codes = strings.TrimSuffix(group.Title, match[0]), match[1]
	}
	span, found := parseRange(codebook.ICD10CM, codes)
	if names := categoriesIn(e); !found && names != nil {
		span, found = parseRange(codebook.ICD10CM, names[0]+"-"+names[len(names)-1])
	}
	if group.Range = span; found {
		return append(groups, group)
	}
	return groups
}

func categoriesIn(e *element) (names []string) {
	for diag := range e.all("diag") {
		names = append(names, diag.first("name").text())
	}
	for section := range e.all("section") {
		names = append(names, categoriesIn(section)...)
	}
	return names
}

func addDiag(entries entrySet, diag *element, inherited sevenths) error {
	code, err := codebook.ICD10CM.ParseCode(diag.first("name").text())
	if err != nil {
		return damaged("%.20q is not a code", diag.first("name").text())
	}
	entry := entries.at(code)
	entry.Title, entry.Notes = diag.first("desc").text(), notesOf(diag)
	for _, name := range []string{"inclusionTerm", "includes"} {
		for list := range diag.all(name) {
			entry.Synonyms = append(entry.Synonyms, underLeadIns(noteLines(list), " ")...)
		}
	}
	rules := inherited.within(diag, entry.Notes)
	for child := range diag.all("diag") {
		if err := addDiag(entries, child, rules); err != nil {
			return err
		}
	}
	if diag.first("diag").name == "" {
		entry.Seventh = len(rules.extensions) > 0 && len(characters(code)) < 7
		entry.Billable = !entry.Seventh
	}
	if entry.Seventh {
		rules.expand(entries, code, entry.Title)
	}
	return nil
}

func (s sevenths) within(diag *element, notes []codebook.Note) sevenths {
	if own := slices.Collect(diag.first("sevenChrDef").all("extension")); len(own) > 0 {
		s.extensions = own
	}
	for _, note := range notes {
		if match := seventhException.FindStringSubmatch(note.Text); match != nil {
			s.barred, s.after = loneCharacter.FindAllString(match[1], -1), loneCharacter.FindAllString(match[2], -1)
		}
	}
	return s
}

func (s sevenths) expand(entries entrySet, heading report.Code, title string) {
	stem := sixCharacters(heading)
	for _, extension := range s.extensions {
		character := extension.attr("char")
		if slices.Contains(s.barred, character) && slices.Contains(s.after, stem[5:]) {
			continue
		}
		entry := entries.at(withPoint(stem + character))
		entry.Title, entry.Billable = title+", "+extension.text(), true
	}
}

func notesOf(e *element) []codebook.Note {
	var notes []codebook.Note
	for _, child := range e.children {
		for extension := range child.all("extension") {
			notes = append(notes, codebook.Note{Kind: codebook.SeventhNote, Text: extension.attr("char") + ": " + extension.text()})
		}
		kind, found := tabularNotes[child.name]
		if !found {
			continue
		}
		texts := noteLines(child)
		if kind == codebook.CodeFirst || kind == codebook.UseAdditional || kind == codebook.CodeAlso {
			for i, text := range texts {
				texts[i] = headingRest.ReplaceAllString(text, "")
			}
			texts = underLeadIns(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ": ")
		}
		for _, text := range texts {
			notes = append(notes, codebook.Note{Kind: kind, Text: text})
		}
	}
	return notes
}

func noteLines(list *element) (texts []string) {
	for note := range list.all("note") {
		if text := note.text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// underLeadIns repeats a line such as "underlying disease, such as:" before each of its items.
func underLeadIns(texts []string, joint string) (whole []string) {
	leadIn := ""
	for i, text := range texts {
		start, leads := strings.CutSuffix(text, ":")
		switch {
		case leads && i+1 < len(texts) && !strings.HasSuffix(texts[i+1], ":"):
			leadIn = start + joint
		case leads:
			whole = append(whole, start)
		default:
			whole = append(whole, leadIn+text)
		}
	}
	return whole
}
