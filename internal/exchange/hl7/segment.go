package hl7

import (
	"encoding/hex"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
)

// syntax is what a message's header declares.
type syntax struct {
	field, component, repetition, escape, subcomponent string
	charset                                            string
}

// Segment is one line of a message. The zero value has every field empty.
type Segment struct {
	Name   string
	line   string
	syntax *syntax
}

// Field is a field of a segment, or a piece of one.
type Field struct {
	Raw    string // as written, with its escapes
	syntax *syntax
}

// Parse reads a message that Split gave. The first segment is MSH.
func Parse(message string) []Segment {
	if len(message) < len(`MSH|^~\&`) {
		return []Segment{{}}
	}
	s := &syntax{field: message[3:4], component: message[4:5], repetition: message[5:6], escape: message[6:7], subcomponent: message[7:8]}
	var segments []Segment
	var pieces []string // of the last segment
	for line := range strings.Lines(message) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case len(segments) > 0 && strings.HasPrefix(line, "ADD"+s.field):
			pieces = append(pieces, line[4:])
		case len(segments) > 0 && !s.startsSegment(line): // a sender left a line break in a field
			pieces = append(pieces, "\n", line)
		default:
			if len(segments) > 0 {
				segments[len(segments)-1].line = strings.Join(pieces, "")
			}
			segments, pieces = append(segments, Segment{Name: line[:min(len(line), 3)], syntax: s}), append(pieces[:0], line)
		}
	}
	segments[len(segments)-1].line = strings.Join(pieces, "")
	s.charset = Charset(segments[0])
	return segments
}

func (s *syntax) startsSegment(line string) bool {
	if len(line) < 4 || line[3:4] != s.field {
		return line == "PV1" || line == "ORC" || line == "NTE" || line == "EVN" // empty, but not words of a report
	}
	return line[0] >= 'A' && strings.Trim(line[:3], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

var charsetNames = map[string]string{"GB 18030-2000": "gb18030", "BIG-5": "big5", "KS X 1001": "euc-kr"}

// Charset is the usual name of the character set in MSH-18. It is empty for ASCII and Unicode.
func Charset(header Segment) string {
	declared := strings.ToUpper(strings.TrimSpace(header.Field(18).Repetitions()[0].Raw))
	if part, ok := strings.CutPrefix(declared, "8859/"); ok {
		return "iso-8859-" + part
	}
	if name, ok := charsetNames[declared]; ok {
		return name
	}
	if _, name := charset.Lookup(declared); name != "" && !strings.Contains(declared, "ASCII") && !strings.HasPrefix(name, "utf-") {
		return name
	}
	return ""
}

// Field returns the field with the number that the standard gives it.
func (s Segment) Field(number int) Field {
	if s.syntax == nil {
		return Field{syntax: &syntax{}}
	}
	if s.Name == "MSH" { // MSH-1 is the separator itself
		number--
	}
	return Field{piece(s.line, s.syntax.field, number), s.syntax}
}

func piece(text, separator string, index int) string {
	for ; text != ""; index-- {
		end := strings.IndexByte(text, separator[0])
		switch {
		case index == 0 && end < 0:
			return text
		case index == 0:
			return text[:end]
		case end < 0:
			return ""
		}
		text = text[end+1:]
	}
	return ""
}

// Repetitions returns the field's values: at least one.
func (f Field) Repetitions() []Field {
	if f.Raw == "" {
		return []Field{f}
	}
	var all []Field
	for raw := range strings.SplitSeq(f.Raw, f.syntax.repetition) {
		all = append(all, Field{raw, f.syntax})
	}
	return all
}

// Component returns a component of the first repetition, counted from 1.
func (f Field) Component(number int) Field {
	return Field{piece(piece(f.Raw, f.syntax.repetition, 0), f.syntax.component, number-1), f.syntax}
}

// Subcomponent returns a piece of a component, counted from 1.
func (f Field) Subcomponent(number int) Field {
	return Field{piece(f.Raw, f.syntax.subcomponent, number-1), f.syntax}
}

// Value is the text of a component, trimmed.
func (f Field) Value(component int) string { return strings.TrimSpace(f.Component(component).Text()) }

// escapeCode matches the escapes of chapter 2. Anything else after a backslash is the sender's own text.
var escapeCode = regexp.MustCompile(`^(?:[FSTREPHN]|X(?:[[:xdigit:]]{2})+|[CM][[:xdigit:]]{4,6}|Z\w*|\.(?i:br|sp|fi|nf|in|ti|sk|ce) ?[+-]?\d*)$`)

// Text undoes the escapes, and starts a line at each repetition.
func (f Field) Text() string {
	if f.Raw == "" || f.Raw == `""` { // two quotes mean null
		return ""
	}
	rest := strings.ReplaceAll(f.Raw, f.syntax.repetition, "\n")
	if !strings.Contains(rest, f.syntax.escape) {
		return rest
	}
	var text strings.Builder
	var data []byte // of hexadecimal escapes in a row, which may share one character
	for rest != "" {
		before, after, escaped := strings.Cut(rest, f.syntax.escape)
		code, next, closed := strings.Cut(after, f.syntax.escape)
		known := closed && (code == ".br" || escapeCode.MatchString(code))
		if before != "" || !known || code[0] != 'X' {
			text.WriteString(f.syntax.decode(data))
			data = data[:0]
		}
		text.WriteString(before)
		switch rest = next; {
		case known && code[0] == 'X':
			data, _ = hex.AppendDecode(data, []byte(code[1:]))
		case known:
			text.WriteString(f.syntax.meaning(code))
		case escaped:
			text.WriteString(f.syntax.escape)
			rest = after
		}
	}
	return text.String() + f.syntax.decode(data)
}

func (s *syntax) decode(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	declared, _ := charset.Lookup(s.charset)
	if declared == nil {
		declared = charmap.Windows1252
	}
	text, _ := declared.NewDecoder().Bytes(data)
	return string(text)
}

func (s *syntax) meaning(code string) string {
	switch strings.ToLower(code[:min(len(code), 3)]) {
	case "f":
		return s.field
	case "s":
		return s.component
	case "t":
		return s.subcomponent
	case "r":
		return s.repetition
	case "e":
		return s.escape
	case "p":
		return "#"
	case ".br", ".sp", ".ce":
		return "\n"
	case ".sk":
		return " "
	}
	return ""
}
