package publisher

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// The order file has fixed columns: number, code, billable flag, short title and long title.
const orderCodeAt, orderFlagAt, orderTitleAt = 6, 14, 77

// The codes file has a code and a title.
const codesTitleAt = 8

var (
	orderLine = regexp.MustCompile(`^\d{5} [A-Z][0-9A-Z ]{6} [01] `)
	codesLine = regexp.MustCompile(`^[A-Z][0-9A-Z]\w{1,5} +$`)
)

func isCodesLine(text string) bool {
	return len(text) > codesTitleAt && text[codesTitleAt] != ' ' && codesLine.MatchString(text[:codesTitleAt])
}

func isCodesFile(head string) bool {
	return isCodesLine(head) && strings.ContainsAny(head[1:3], "0123456789")
}

func readOrder(text io.Reader, s source, o Options) (Part, error) {
	count := 0
	part, err := readFixedColumns(text, s, o, func(row string) (code, title string, billable bool) {
		count++
		if len(row) <= orderTitleAt || !orderLine.MatchString(row) {
			return "", "", false
		}
		// The number has five digits, which a later edition may outgrow.
		if number, _ := strconv.Atoi(row[:orderCodeAt-1]); number != count%100000 {
			return "", "", false
		}
		letters := []rune(row)
		return row[orderCodeAt:orderFlagAt], string(letters[min(orderTitleAt, len(letters)):]), row[orderFlagAt] == '1'
	})
	part.Kind = OrderFile
	markSeventh(part.Edition.Entries)
	return part, err
}

func readCodes(text io.Reader, s source, o Options) (Part, error) {
	part, err := readFixedColumns(text, s, o, func(row string) (code, title string, billable bool) {
		if !isCodesLine(row) {
			return "", "", false
		}
		return row[:codesTitleAt], row[codesTitleAt:], true
	})
	part.Kind = CodesFile
	return part, err
}

// readFixedColumns reads a file whose rows split takes apart; it gives no code for a faulty row.
func readFixedColumns(text io.Reader, s source, o Options, split func(row string) (code, title string, billable bool)) (Part, error) {
	if err := o.need(codebook.ICD10CM); err != nil {
		return Part{}, err
	}
	edition := fiscalEdition("", s)
	for row, err := range lines(text) {
		if err != nil {
			return Part{}, err
		}
		typed, title, billable := split(row.text)
		code, err := codebook.ICD10CM.ParseCode(typed)
		if err != nil || !row.ended && cutShort(code, title) {
			return Part{}, damaged("line %d is incomplete or out of sequence", row.number)
		}
		edition.Entries = append(edition.Entries, codebook.Entry{Code: code, Title: tidy(title), Billable: billable})
	}
	sortEntries(edition.Entries)
	listed := len(edition.Entries)
	if len(slices.CompactFunc(edition.Entries, func(a, b codebook.Entry) bool { return a.Code == b.Code })) < listed {
		return Part{}, damaged("it lists a code twice")
	}
	return Part{Edition: edition}, checkComplete(&edition)
}

// cutShort reports whether a title is only the start of the one that the code is known by.
func cutShort(code report.Code, title string) bool {
	known, _ := codebook.Builtin(codebook.ICD10CM).Lookup(code)
	return len(title) < len(known.Title) && strings.HasPrefix(known.Title, title)
}

// checkComplete looks for the first and last codes, as these files carry no count or end mark.
// Chapter U follows Z, and is expected where a code of the same year shows that it existed.
func checkComplete(edition *codebook.Edition) error {
	for _, end := range []struct{ code, since report.Code }{
		{"A00.0", ""}, {"Z99.89", ""}, {"U07.1", "D57.03"}, {"U09.9", "M54.50"},
	} {
		_, due := edition.Lookup(end.since)
		if _, found := edition.Lookup(end.code); !found && (due || end.since == "") && len(edition.Below(end.code)) == 0 {
			return damaged("its %d codes do not reach %s", len(edition.Entries), end.code)
		}
	}
	return nil
}

// markSeventh marks the nearest heading above each code of seven characters.
func markSeventh(entries []codebook.Entry) {
	heading := -1
	for i, entry := range entries {
		if !entry.Billable {
			heading = i
		} else if code := characters(entry.Code); len(code) == 7 && heading >= 0 && sixCharacters(entries[heading].Code) == code[:6] {
			entries[heading].Seventh = true
		}
	}
}

// sixCharacters is a code's first six characters, with the placeholder X where it has none.
func sixCharacters(code report.Code) string { return (characters(code) + "XXXXXX")[:6] }
