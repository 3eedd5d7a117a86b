package gui

import (
	"slices"

	"icdesk/gui/editor"
	"icdesk/internal/report"
)

// The words of a weaker runner-up are marked only while it is selected.
const markedPercent = 10

// marks lists the words behind the codes, the suggestions and what was left out.
// Their spans are of the text on screen, which may be ahead of both the store and the advice.
func (d *desk) marks() []editor.Mark {
	suggested, suppressed := slices.Concat(d.certificate.evidence(), d.tumours.evidence()), []report.Evidence(nil)
	for _, s := range d.advice.Suggestions {
		if s.Proposed || s.Percent() >= markedPercent || s.Code == d.selected {
			suggested = append(suggested, s.Evidence...)
		}
	}
	for _, s := range d.advice.Suppressed {
		suppressed = append(suppressed, s.Evidence...)
	}
	var lit, others []editor.Mark
	text, rejected := d.text.editor.Content(), d.report.Rejected()
	mark := func(evidence []report.Evidence, of string, style editor.Style) {
		for _, e := range followed(evidence, of, text) {
			for _, part := range e.Parts {
				m := editor.Mark{Span: part, Style: style, ID: string(e.Code)}
				switch {
				case slices.Contains(rejected, e.Code):
				case e.Changed && style == editor.Accepted:
					m.Style = editor.Changed
					lit = slices.Insert(lit, 0, m)
				case e.Code == d.selected && style == editor.Suppressed:
					lit = append(lit, m)
				case e.Code == d.selected:
					m.Style = editor.Selected
					lit = append(lit, m)
				default:
					others = append(others, m)
				}
			}
		}
	}
	mark(d.report.Evidence, d.report.Text, editor.Accepted)
	mark(suggested, d.advice.text, editor.Evidence)
	mark(suppressed, d.advice.text, editor.Suppressed)
	marks := withoutOverlaps(append(lit, others...))
	for _, m := range marks {
		if m.Style == editor.Suppressed && m.ID == string(d.selected) { // boxed, and still struck out
			marks = append(marks, editor.Mark{Span: m.Span, Style: editor.Selected, ID: m.ID})
		}
	}
	return marks
}

// followed returns evidence in one text as it stands in an edited one.
func followed(evidence []report.Evidence, from, to string) []report.Evidence {
	if len(evidence) > 0 && from != to {
		evidence = report.Coding{Evidence: evidence}.Clone().Evidence
		report.Diff(from, to).Move(evidence)
	}
	return evidence
}

// withoutOverlaps keeps each mark that no earlier one touches, in the order of the text. Two lines under one word read as neither.
func withoutOverlaps(marks []editor.Mark) (kept []editor.Mark) {
	for _, m := range marks {
		at, _ := slices.BinarySearchFunc(kept, m.Span.Start+1, func(k editor.Mark, after int) int { return k.Span.End - after })
		if m.Span.Start < m.Span.End && (at == len(kept) || !kept[at].Span.Overlaps(m.Span)) {
			kept = slices.Insert(kept, at, m)
		}
	}
	return kept
}

// selectCode lights up a code's words, and its row in each list.
func (d *desk) selectCode(code report.Code) {
	d.selected, d.text.mention = code, 0
	d.refresh()
}

// jumpTo selects a code from a list, and shows its words.
func (d *desk) jumpTo(code report.Code) {
	d.selectCode(code)
	d.showWords(0)
	d.tellSelected()
}

// showWords scrolls to the selected code's first words, or by some mentions from those shown last.
func (d *desk) showWords(by int) {
	mentions := slices.DeleteFunc(d.text.editor.Marks(), func(m editor.Mark) bool { return m.ID != string(d.selected) })
	mentions = withoutOverlaps(mentions)
	if n := len(mentions); n > 0 {
		d.text.mention = (d.text.mention + by + n) % n
		d.text.editor.Reveal(mentions[d.text.mention].Span)
	}
}

// selectMark selects the code that some words stand for.
func (d *desk) selectMark(m editor.Mark) {
	if m.Style == editor.Suppressed && !d.suggestions.showAside {
		d.suggestions.showAside = true
		d.suggestions.take(false)
	}
	d.selectCode(report.Code(m.ID))
	d.tellSelected()
}

// focusSuggestions goes to the suggestions; from marked words, to theirs. The end of the text is
// only where typing stopped: there "no headache" must not put Enter on a headache.
func (d *desk) focusSuggestions() {
	e := d.text.editor
	if caret := e.Selection().Start; d.window.Canvas().Focused() == e && caret < len(e.Content()) {
		for _, m := range e.Marks() {
			if m.Span.Start <= caret && caret <= m.Span.End {
				d.selectMark(m)
				break
			}
		}
	}
	d.suggestions.list.takeFocus()
}

// tellSelected gives in full what a row may have cut short.
func (d *desk) tellSelected() {
	var s suggestion
	if at := indexOf(d.suggestions.rows, d.selected); at != noRow {
		s = d.suggestions.rows[at]
	}
	d.status.describe(facts(slices.Compact([]string{string(d.selected), d.title(d.selected), s.warning, s.tumour, s.origin, s.words})...))
}
