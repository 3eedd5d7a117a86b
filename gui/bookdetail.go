package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const (
	noteIndent     = 12
	shownSynonyms  = 30
	shownDivisions = 30
)

func (b *bookScreen) showDetail() {
	var passages []passage
	switch line := b.tree.line(); {
	case line == noRow:
	case b.part == tabular:
		passages = b.describeHeading(line)
	default:
		passages = b.describeTerm(spot{b.part, line})
	}
	b.detail.set(passages)
	b.detail.rewind()
	setEnabled(b.back, len(b.visited) > 0)
	setEnabled(b.add, b.addable())
	if b.add.SetText("Add to this report"); b.replacing != "" {
		b.add.SetText("Use in place of " + string(b.replacing))
	}
	switch r, id := b.desk.report, abridged(b.desk.report.ID, 16); {
	case r.Key == 0:
		b.remark.set("No report is open")
	case r.Status == report.Final:
		b.remark.set(id + " is final")
	case slices.Contains(r.Codes, b.selected().First):
		b.remark.set("Already on " + id)
	case b.contents != nil && b.desk.workspace.Book(r) != b.contents.Book:
		b.remark.setIn(id+" uses another edition", colorMuted)
	default:
		b.remark.set(facts(id, count(len(r.Codes), "code")))
	}
}

func subheading(phrases ...phrase) passage {
	return passage{phrases: phrases, size: sizeBody, above: 14}
}

func item(phrases ...phrase) passage {
	return passage{phrases: phrases, size: sizeBody, above: 3, indent: noteIndent}
}

// trail links to the lines above one.
func (b *bookScreen) trail(at spot, name func(line int) string) []passage {
	var phrases []phrase
	for line := at.line; b.tree.levels[line] > 0; {
		if line = b.tree.parent(line); line == noRow {
			break
		}
		to := spot{at.part, line}
		phrases = slices.Insert(phrases, 0, linked(name(line), func() { b.visit(to) }), muted("  ›  "))
	}
	if phrases == nil {
		return nil
	}
	return []passage{{phrases: phrases[:len(phrases)-1], size: sizeSmall}}
}

func (b *bookScreen) describeHeading(line int) []passage {
	c, heading := b.contents, b.contents.outline[line]
	passages := append(b.trail(spot{tabular, line}, func(above int) string {
		if group := c.outline[above].Group; group != nil && group.Chapter != "" {
			return "Chapter " + group.Chapter
		}
		return c.outline[above].String()
	}), passage{phrases: []phrase{strong(c.printed(heading))}, size: theme.SizeNameHeadingText, above: 2})
	if heading.Title != heading.String() {
		passages = append(passages, passage{phrases: []phrase{plain(heading.Title)}, size: theme.SizeNameSubHeadingText})
	}
	if c.Classification != codebook.None {
		passages = append(passages, passage{phrases: b.standing(heading), size: sizeSmall, above: 4})
	}
	if entry, _ := c.Lookup(heading.First); heading.Group == nil {
		passages = append(passages, describeNames(entry)...)
	}
	passages = slices.Concat(passages, b.describeNotes(heading), b.divisions(line))
	if c.Classification != codebook.None && !c.HasNotes() {
		passages = append(passages, passage{size: sizeSmall, above: 18, phrases: slices.Concat(
			[]phrase{muted(c.Name + " has no notes. They come with the publisher's tabular list.  ")}, b.desk.editionLinks())})
	}
	return passages
}

// describeNames lists a code's names, but for those that its notes print with their links.
func describeNames(entry codebook.Entry) []passage {
	names := slices.DeleteFunc(slices.Clone(entry.Synonyms), func(name string) bool {
		return slices.ContainsFunc(entry.Notes, func(note codebook.Note) bool {
			return note.Kind == codebook.Includes && strings.HasPrefix(strings.ReplaceAll(note.Text, ":", ""), name)
		})
	})
	if len(names) == 0 {
		return nil
	}
	passages := []passage{subheading(strong("Inclusion terms and other names"))}
	for _, name := range names[:min(len(names), shownSynonyms)] {
		passages = append(passages, item(plain(name)))
	}
	if more := len(names) - shownSynonyms; more > 0 {
		passages = append(passages, item(muted("and "+count(more, "other name"))))
	}
	return passages
}

// standing says whether a heading can be assigned.
func (b *bookScreen) standing(heading codebook.Heading) []phrase {
	if group := heading.Group; group != nil && group.Chapter != "" {
		return []phrase{muted("Chapter " + group.Chapter)}
	} else if group != nil {
		return []phrase{muted("Block")}
	}
	entry, _ := b.contents.Lookup(heading.First)
	state := phrase{words: "Incomplete: choose a code under it", color: colorWarning, bold: true}
	if entry.Billable {
		state.words, state.color = "Complete code", theme.ColorNameSuccess
	} else if entry.Seventh {
		state.words = "Incomplete: it needs a 7th character"
	}
	switch b.contents.MarkOf(heading.First) {
	case codebook.Dagger:
		return []phrase{state, muted(" · † the underlying disease; add the asterisk code of its manifestation")}
	case codebook.Asterisk:
		return []phrase{state, muted(" · * a manifestation; never without the dagger code of its disease")}
	}
	return []phrase{state}
}

func (b *bookScreen) describeNotes(heading codebook.Heading) []passage {
	var passages []passage
	var last codebook.PlacedNote
	for _, note := range b.contents.NotesFor(heading.First) {
		if heading.Group != nil && !note.At.Contains(heading.Last) {
			continue // printed under a part of the group
		}
		if note.Kind != last.Kind || note.At != last.At {
			title := subheading(strong(string(note.Kind)))
			if note.Kind == codebook.Excludes1 {
				title.phrases[0].color = theme.ColorNameError
			}
			if note.At != heading.Range {
				title.phrases = append(title.phrases, muted("  from "), b.rangeLink(note.At.String(), note.At))
			}
			passages = append(passages, title)
		}
		text, from := item(), 0
		for _, link := range note.Links {
			if link.Start >= from {
				text.phrases = append(text.phrases, plain(note.Text[from:link.Start]), b.rangeLink(note.Text[link.Start:link.End], link.Range))
				from = link.End
			}
		}
		text.phrases = append(text.phrases, plain(note.Text[from:]))
		passages, last = append(passages, text), note
	}
	return passages
}

func (b *bookScreen) rangeLink(words string, to codebook.Range) phrase {
	return linked(words, func() { b.goToRange(to) })
}

// divisions lists the headings right under one.
func (b *bookScreen) divisions(line int) []passage {
	outline, passages := b.contents.outline, []passage{subheading(strong("Divided into"))}
	for below := line + 1; below < len(outline) && outline[below].Level > outline[line].Level; below++ {
		if heading := outline[below]; heading.Level == outline[line].Level+1 {
			passages = append(passages, item(linked(heading.String(), func() { b.visit(spot{tabular, below}) }), plain("  "+heading.Title)))
		}
	}
	if len(passages) == 1 || len(passages) > shownDivisions {
		return nil
	}
	return passages
}

func (b *bookScreen) describeTerm(at spot) []passage {
	index := b.contents.index(at.part)
	term := index.Terms[at.line]
	passages := append(b.trail(at, func(above int) string { return index.Terms[above].Title }),
		passage{phrases: []phrase{strong(term.Title), muted(" " + term.Optional)}, size: theme.SizeNameSubHeadingText, above: 4})
	for i, code := range term.Codes {
		role := "Code"
		if i < len(index.Columns) {
			role = index.Columns[i]
		} else if i > 0 {
			role = "Its manifestation"
		}
		if code == "" {
			continue
		}
		title := b.contents.Title(code)
		if standing := b.contents.Standing(code); standing != codebook.Valid {
			title = strings.TrimSpace(title + " (" + string(standing) + ")")
		}
		passages = append(passages, subheading(strong(role)), item(b.rangeLink(string(code), only(code)), plain("  "+title)))
	}
	for _, reference := range [][2]string{{"See", term.See}, {"See also", term.SeeAlso}} {
		if reference[1] == "" {
			continue
		}
		words := plain(reference[1])
		if to, found := b.contents.follow(at.part, reference[1]); found {
			words = linked(reference[1], func() { b.visit(to) })
		}
		passages = append(passages, subheading(strong(reference[0])), item(words))
	}
	if subterms := index.End(at.line) - at.line - 1; subterms > 0 {
		passages = append(passages, passage{phrases: []phrase{muted(count(subterms, "subterm") + " under it. Right shows them.")}, size: sizeSmall, above: 14})
	}
	if !slices.ContainsFunc(b.contents.Indexes, func(own codebook.Index) bool { return own.Kind == index.Kind }) {
		passages = append(passages, passage{phrases: []phrase{muted("This index is from another edition than " + b.contents.Name + ".")}, size: sizeSmall, above: 14})
	}
	return passages
}
