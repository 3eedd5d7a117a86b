package exchange

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"icdesk/internal/table"
)

// headerWord is what a word in the header of a certificate's column says, as assets/headers calls it.
type headerWord string

const (
	lineWord     headerWord = "line"     // "cause", "line"
	codeWord     headerWord = "code"     // the column holds a line's code, and not its words
	partWord     headerWord = "part"     // before a numeral that is a part, and not a line's turn
	intervalWord headerWord = "interval" // the column holds a time
	nextLineWord headerWord = "next"     // names a line without a letter: "immediate cause"
	partIIWord   headerWord = "part II"  // names Part II without its numeral
)

const partII = "II"

type headerPhrase struct {
	text string
	kind headerWord
}

// headerPhrases has the longest first.
var headerPhrases = sync.OnceValue(func() (all []headerPhrase) {
	for _, language := range languages() {
		for kind, list := range language.Certificate {
			for _, text := range list {
				all = append(all, headerPhrase{text, headerWord(kind)})
			}
		}
	}
	slices.SortFunc(all, func(a, b headerPhrase) int {
		return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.text, b.text), cmp.Compare(a.kind, b.kind))
	})
	return all
})

var lineMark = regexp.MustCompile(`^(?:(ii|2)[a-d]?|[i1]?([a-eабвгд])|([i1345]))?$`)

// lineHeader is what a header says about a certificate. The zero value is that of any other column.
type lineHeader struct {
	label    string // Ia to Ie, or II; empty where the column's place must tell
	interval bool
	next     bool
}

var loneLetter = regexp.MustCompile(`([\s_.-][aA]|\p{Ll}A)([\s_.:)-]|$)`)

// headerWords returns the kinds of word in a header, and what is left without them.
func headerWords(header string) (said map[headerWord]bool, mark string) {
	folded, letterEnd := table.Fold(header), -1
	if lone := loneLetter.FindStringIndex(header); lone != nil { // "Line A" is not "línea"
		letterEnd = len(table.Fold(header[:lone[1]]))
	}
	said = map[headerWord]bool{}
	for at := 0; at < len(folded); {
		if i := slices.IndexFunc(headerPhrases(), func(p headerPhrase) bool {
			return strings.HasPrefix(folded[at:], p.text) && (p.kind != lineWord || at+len(p.text) != letterEnd)
		}); i >= 0 {
			said[headerPhrases()[i].kind], at = true, at+len(headerPhrases()[i].text)
		} else {
			mark, at = mark+folded[at:at+1], at+1
		}
	}
	return said, mark
}

// readLineHeader knows a header that is nothing but a line's mark and words from the lists. So "Cause A (ICD-10)" is no line.
func readLineHeader(header string) lineHeader {
	if len(header) > maxHeaderBytes {
		return lineHeader{}
	}
	said, mark := headerWords(header)
	h, parts := lineHeader{interval: said[intervalWord]}, lineMark.FindStringSubmatch(mark)
	switch counted := len(said) > 0 && !said[partWord] && !said[partIIWord]; {
	case said[codeWord] || parts == nil && !said[partIIWord]:
		return lineHeader{}
	case said[partIIWord]:
		if len(mark) > len("iia") {
			return lineHeader{}
		}
		h.label = partII
	case counted && len(mark) == 1 && unicode.IsDigit(rune(mark[0])): // Cause 1, Cause 2
		h.label = "I" + string('a'+rune(mark[0]-'1'))
	case parts[1] != "":
		h.label = partII
	case parts[2] != "":
		h.label = "I" + strings.NewReplacer("а", "a", "б", "b", "в", "c", "г", "d", "д", "e").Replace(parts[2])
	default:
		h.next = !h.interval && (said[nextLineWord] || said[partWord] && mark != "")
	}
	return h
}

// certificateLine is the columns of one line of the form.
type certificateLine struct {
	label           string
	words, interval int // -1 for no interval
}

// certificateLines finds the columns of a table that has one for each line. It is empty unless line Ia is among them.
func certificateLines(header []string) (lines []certificateLine) {
	headers := make([]lineHeader, len(header))
	for i, name := range header {
		headers[i] = readLineHeader(name)
		// "Id" and "Cause ID" are a line only with an "Ic" that is spelled the same way.
		if headers[i].label == "Id" && !headers[i].interval && strings.HasSuffix(table.Fold(name), "id") && !isLineD(header, i) {
			headers[i] = lineHeader{}
		}
	}
	lettered := slices.ContainsFunc(headers, func(h lineHeader) bool { return h.label == "Ia" && !h.interval })
	letter := 'a'
	for i, h := range headers {
		if h.next && !lettered && letter <= 'e' {
			h.label, letter = "I"+string(letter), letter+1
		}
		if h.label != "" && !h.interval {
			lines = append(lines, certificateLine{h.label, i, -1})
		}
	}
	for i, h := range headers {
		at := slices.IndexFunc(lines, func(l certificateLine) bool {
			return l.interval < 0 && (h.label == l.label || h.label == "" && l.words == i-1)
		})
		if h.interval && at >= 0 {
			lines[at].interval = i
		}
	}
	if !slices.ContainsFunc(lines, func(l certificateLine) bool { return l.label == "Ia" }) {
		return nil
	}
	slices.SortStableFunc(lines, func(a, b certificateLine) int { return cmp.Compare(strings.ToLower(a.label), strings.ToLower(b.label)) })
	return lines
}

// isLineD asks that line c comes first, or that another column holds the id.
func isLineD(header []string, column int) bool {
	name := header[column]
	at := strings.LastIndexAny(name, "dD")
	if at < 0 {
		return false
	}
	c := slices.Index(header, name[:at]+string(name[at]-1)+name[at+1:])
	return c >= 0 && (c < column || slices.ContainsFunc(header, func(other string) bool { return other != name && meaningOf(other).field == idField }))
}

// takeLines makes a certificate's columns the text, whatever else their headers could mean.
func (l *layout) takeLines(fields []field) {
	for _, line := range l.lines {
		if fields[line.words] = ""; line.interval >= 0 {
			fields[line.interval] = ""
		}
	}
}

// addLowestLine takes an underlying cause in words for the last line of a form whose lines have names and no letters.
func (l *layout) addLowestLine(fields []field) {
	last := slices.IndexFunc(l.lines, func(line certificateLine) bool { return line.label == partII })
	if last < 0 {
		last = len(l.lines)
	}
	for i, name := range l.header {
		if last > 0 && fields[i] != underlyingField && fields[i] != "" && meaningOf(name).field == underlyingField && readLineHeader(l.header[l.lines[0].words]).next {
			line := certificateLine{"I" + string(rune('a'+last)), i, -1}
			if i+1 < len(l.header) && readLineHeader(l.header[i+1]) == (lineHeader{interval: true}) {
				line.interval = i + 1
			}
			l.lines = slices.Insert(l.lines, last, line)
			return
		}
	}
}

// certificateText writes the lines as a certifier would. On the first line, even "Unknown" says something.
func (l layout) certificateText(row table.Row) string {
	oneLine := func(cell string) string { return strings.Join(strings.Fields(cell), " ") }
	var text []string
	for _, line := range l.lines {
		cell := scalar(l.whole(row, line.words))
		if cell.value() == "" && (line.label != "Ia" || !strings.ContainsFunc(string(cell), unicode.IsLetter)) {
			continue
		}
		written := line.label + ") " + oneLine(cell.trimmed())
		if line.interval >= 0 && scalar(row.Cells[line.interval]).value() != "" {
			written += "; " + oneLine(row.Cells[line.interval])
		}
		text = append(text, written)
	}
	return strings.Join(text, "\n")
}

// score rates a row as a header. A lone letter or figure is as likely a value as a line's name.
func (o Options) score(cells []string) int {
	score := o.Columns.score(cells)
	for _, cell := range cells {
		if o.Certificates && len(strings.TrimSpace(cell)) > 1 && readLineHeader(cell).label != "" && meaningOf(cell).field == "" {
			score++
		}
	}
	return score
}
