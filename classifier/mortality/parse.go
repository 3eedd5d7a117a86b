package mortality

import (
	"cmp"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Parse finds a certificate's lines and their conditions. A text without labels is Part I, line by line.
func Parse(text string, language analysis.Language) Certificate {
	return wordingFor(language).parse(text)
}

// parser is the state of reading one text.
type parser struct {
	*wording
	text     string
	words    []word
	sections []section
	part     Part // of the last label; 0 before the first
	letter   byte // likewise
	runOn    bool // labels have been met in the middle of a line
}

// section is the words from one label, or one line break, to the next.
type section struct {
	label
	first, end int
}

// label is what some words say about those that follow them.
type label struct {
	part   Part
	letter byte
	manner bool
	other  bool // a heading that is about something else, such as the certifier
	length int  // in words; 0 for a line that has no label
}

func (w *wording) parse(text string) Certificate {
	c := Certificate{Selected: Nowhere, Cut: len(text) > MaxBytes}
	text = text[:min(len(text), MaxBytes)]
	p := &parser{wording: w, text: text, words: wordsOf(text)}
	p.divide()
	var letter byte = 'a' - 1
	for _, s := range p.sections {
		switch {
		case s.first == s.end || s.other || s.part == 0 && p.part != 0:
		case s.manner:
			c.Manner = p.span(s.first, s.end)
		default:
			part := cmp.Or(s.part, PartI)
			conditions, rest := p.conditions(s.first, s.end, part)
			if len(conditions) > 0 && part == PartI {
				letter = cmp.Or(s.letter, min(letter+1, 'z'))
			}
			c.add(part, letter, conditions)
			conditions, _ = p.conditions(rest, s.end, PartII)
			c.add(PartII, 0, conditions)
		}
	}
	slices.SortStableFunc(c.Lines, func(a, b Line) int { return cmp.Or(cmp.Compare(a.Part, b.Part), cmp.Compare(a.Letter, b.Letter)) })
	return c
}

func (c *Certificate) add(part Part, letter byte, conditions []Condition) {
	if len(conditions) == 0 {
		return
	}
	if part == PartII {
		letter = 0
	}
	span := report.Span{Start: conditions[0].Start, End: conditions[len(conditions)-1].End}
	c.Lines = append(c.Lines, Line{Part: part, Letter: letter, Span: span, Conditions: conditions})
}

func (p *parser) span(first, end int) report.Span {
	return report.Span{Start: p.words[first].Start, End: p.words[end-1].End}
}

// gap is what stands before a word, or after the last.
func (p *parser) gap(at int) string {
	start, end := 0, len(p.text)
	if at > 0 {
		start = p.words[at-1].End
	}
	if at < len(p.words) {
		end = p.words[at].Start
	}
	return p.text[start:end]
}

const lineBreaks = "\n\r\v\f\u2028\u2029"

func (p *parser) startsLine(at int) bool {
	return at == 0 || strings.ContainsAny(p.gap(at), lineBreaks)
}

func (p *parser) divide() {
	for at := 0; at < len(p.words); {
		open := len(p.sections) - 1
		fresh := p.startsLine(at) || p.sections[open].first == at && p.sections[open].letter == 0
		l := p.numbered(at, fresh)
		if l.length == 0 {
			l = p.headed(at, fresh)
		}
		if l.length == 0 && !p.breaks(at) {
			p.sections[open].end, at = at+1, at+1
			continue
		}
		if l.part == PartI && l.letter == 0 && open >= 0 && p.sections[open].first == at {
			l.letter = p.sections[open].letter // "Ia) Immediate cause:"
		}
		if p.runOn = p.runOn || !fresh; l.part != 0 {
			p.part, p.letter = l.part, cmp.Or(l.letter, p.letter)
		}
		l.part = p.part
		first := at + l.length
		at += max(1, l.length)
		p.sections = append(p.sections, section{l, first, at})
	}
}

// breaks reports whether a word without a label starts a line of the form. Under a lettered line it only
// carries that line on, as a long one is wrapped.
func (p *parser) breaks(at int) bool {
	if at == 0 || !p.startsLine(at) {
		return at == 0
	}
	open := p.sections[len(p.sections)-1]
	link, _ := p.links.leading(p.words[at:])
	return !open.other && open.first < open.end && (open.letter == 0 || link == dueTo)
}

// headed reads a heading in words, up to its colon.
func (p *parser) headed(at int, fresh bool) label {
	const longest, longestUnknown = 24, 3
	kind, known := p.headings.leading(p.words[at:])
	if !fresh && (known == 0 || !strings.ContainsAny(p.gap(at), ".;,(")) {
		return label{}
	}
	l := label{manner: kind == mannerHeading}
	switch kind {
	case partIHeading:
		l.part = PartI
	case partIIHeading:
		l.part = PartII
	}
	for end := at + max(1, known); end <= min(len(p.words), at+longest); end++ {
		colon, ended := strings.Contains(p.gap(end), ":"), end == len(p.words) || p.startsLine(end)
		if known > 0 && (colon || ended && end == at+known) {
			l.length = end - at
			return l
		}
		if colon && end-at <= longestUnknown && p.letter != 0 && p.startsLine(at) && p.sections[len(p.sections)-1].first < at {
			if link, _ := p.links.leading(p.words[at:]); link == "" {
				return label{other: true, length: end - at}
			}
		}
		if ended {
			break
		}
	}
	return label{}
}
