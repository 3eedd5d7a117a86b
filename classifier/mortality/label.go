package mortality

import "strings"

var (
	numerals = map[string]Part{"i": PartI, "1": PartI, "one": PartI, "ii": PartII, "2": PartII, "11": PartII, "two": PartII}
	letters  = map[string]byte{"a": 'a', "b": 'b', "c": 'c', "d": 'd', "e": 'e', "а": 'a', "б": 'b', "в": 'c', "г": 'd', "д": 'e'}
)

// mark is a numeral, a letter or both, where a label could stand.
type mark struct {
	label
	named  bool // by a word such as "Part"
	closed bool // by a bracket or a colon
	dotted bool // by a full stop, a dash or a tab
}

func (p *parser) form(at int) string {
	if at < len(p.words) {
		return p.words[at].form
	}
	return ""
}

func (p *parser) markAt(at int) (m mark) {
	end := at
	if _, length := p.labels.leading(p.words[at:]); length > 0 {
		m.named, end = true, at+length
	}
	form := p.form(end)
	if m.part = numerals[form]; m.part != 0 {
		if !m.named && len(form) > 2 {
			return mark{}
		}
		// In "II) C. difficile" and "1. A fall" the letter belongs to the condition.
		if end++; letters[p.form(end)] != 0 && !p.startsLine(end) &&
			(!strings.Contains(p.gap(end), " ") || strings.ContainsAny(p.gap(end+1), "):") || m.part == PartI && (p.gap(end) == " " || p.gap(end+1) != " " && p.form(end) == "a")) {
			m.letter, end = letters[p.form(end)], end+1
		}
	} else if rest := strings.TrimPrefix(strings.TrimPrefix(form, "i"), "i"); letters[rest] != 0 {
		m.part, m.letter, end = Part(len(form)-len(rest)), letters[rest], end+1
	} else {
		return mark{}
	}
	after := p.gap(end)
	tight := strings.TrimLeft(after, " \u00a0")
	m.closed = strings.IndexAny(tight, ")]:") == 0
	m.dotted = strings.ContainsAny(after, ".-–—\t") && (len(after) > 1 || after == "\t" || after == "." && !p.words[min(end, len(p.words)-1)].isNumber())
	if after == "" && end < len(p.words) || after == "-" && m.part == 0 { // B12, B-cell
		return mark{}
	}
	m.length = end - at
	return m
}

// numbered reads a label such as "(I) A)", "1a" or "PART II". The less it looks like one, and in the
// middle of a line, the more it must be the label that is due next.
func (p *parser) numbered(at int, fresh bool) label {
	m := p.markAt(at)
	if m.length == 0 {
		return label{}
	}
	end := at + m.length
	if _, timed := p.units.leading(p.words[end:]); timed > 0 && p.words[end-1].isNumber() && !m.closed && !m.named && !p.startsLine(end) {
		return label{}
	}
	due := m.letter == max(p.letter+1, 'a') && p.part != PartII || m.part == PartII && p.part == PartI
	var sure bool
	switch {
	case fresh && m.part != 0:
		sure = m.named || m.closed || m.dotted || m.letter != 0 || due || !p.words[at].isNumber() && (m.part == PartII || end == len(p.words) || p.startsLine(end))
	case fresh:
		sure = m.closed || due && (m.dotted || p.part != 0 && (m.letter != 'a' || p.sections[len(p.sections)-1].length < 3))
	case m.named && m.part != 0:
		sure = true
	default:
		sure = p.standsApart(at, m, due)
	}
	if !sure {
		return label{}
	}
	if m.part == 0 {
		m.part = max(p.part, PartI)
	}
	return m.label
}

// standsApart tells a label in the middle of a line from "stage Ib", "type II" and "(hepatitis B)".
func (p *parser) standsApart(at int, m mark, due bool) bool {
	before, end := p.gap(at), at+m.length
	punctuated := strings.ContainsAny(before, ".,;:/|\t") && before != "." && before != ","
	if _, owned := p.graded.leading(p.words[at-1 : at]); owned > 0 && !punctuated && (!m.closed || m.part == 0 || !p.runOn && p.letter == 0) ||
		before == "" || before == "-" || end == len(p.words) || p.startsLine(end) {
		return false
	}
	sofar := p.text[p.words[min(at, p.sections[len(p.sections)-1].first)].Start:p.words[at].Start]
	if open := strings.LastIndexByte(sofar, '('); open > strings.LastIndexByte(sofar, ')') && open < len(sofar)-1 {
		return false
	}
	switch {
	case m.part == PartII:
		return m.closed || due && m.letter == 0 && (punctuated || p.runOn)
	case m.part == PartI && m.letter == 0:
		return m.closed && p.part == 0
	case m.part == PartI:
		return due && (m.closed || punctuated || p.letter != 0) || m.closed && m.letter > p.letter
	}
	return due && (m.closed || m.dotted && punctuated && p.letter != 0)
}
