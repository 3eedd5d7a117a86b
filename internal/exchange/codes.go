package exchange

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"icdesk/internal/report"
)

const (
	labelSeparators = ";|\r\n"
	maxCodes        = 1000
)

// codeList is a report's codes as a file gives them: one by one, or in cells that may hold several.
type codeList struct {
	listed []report.Code
	cells  []string
}

func (l codeList) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]report.Code{}, l.listed...))
}

func (l *codeList) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		var cell scalar
		err := cell.UnmarshalJSON(data)
		l.cells = []string{string(cell)}
		return err
	}
	var items []scalar
	err := json.Unmarshal(data, &items)
	for _, item := range items {
		l.listed = append(l.listed, report.Code(item))
	}
	return err
}

// parse returns each code once, in the order given.
func (l codeList) parse(o Options) ([]report.Code, error) {
	written := slices.Clone(l.listed)
	for _, cell := range l.cells {
		for _, code := range splitCodes(cell, o.Labels) {
			written = append(written, report.Code(code))
		}
	}
	var codes []report.Code
	for _, each := range written {
		if strings.TrimSpace(string(each)) == "" {
			continue
		}
		code, err := o.parseCode(string(each))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
		if len(codes) > maxCodes {
			return nil, fmt.Errorf("it has more than %d codes, the limit for one report", maxCodes)
		}
	}
	return codes, nil
}

func (o Options) parseCode(written string) (report.Code, error) {
	written = strings.TrimSpace(written)
	switch {
	case written == "":
		return "", errors.New("the code is missing")
	case o.ParseCode == nil:
		return report.Code(written), nil
	}
	return o.ParseCode(written)
}

func splitCodes(cell string, labels bool) []string {
	cell = scalar(cell).value()
	var listed []string
	if strings.HasPrefix(cell, "[") && json.Unmarshal([]byte(cell), &listed) == nil {
		return listed
	}
	pieces := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(labelSeparators, r) })
	if labels {
		return pieces
	}
	var codes []string
	for _, piece := range pieces {
		codes = append(codes, strings.FieldsFunc(withoutTitle(piece), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,[]{}'"`, r) })...)
	}
	return codes
}

const codePattern = `([A-Z]?\d\d[\dA-Z]?\.?[\dA-Z]*[†*+!]?)`

var (
	titleAfter  = regexp.MustCompile(`^\s*` + codePattern + `\s*[-–:(]\s*(\p{Lu}\pL.*)$`)
	titleBefore = regexp.MustCompile(`^\s*(\p{Lu}\pL.*)[(\[]` + codePattern + `[)\]]\s*$`)
	// furtherCode may be one, or be the B12 of a vitamin.
	furtherCode = regexp.MustCompile(`(?i)\b[A-Z]\d\d`)
)

// withoutTitle takes the code out of "K35.80 - Acute appendicitis" or "Acute appendicitis (K35.80)".
// Words that may hold a further code stay, and refuse their row; so do those in lower case, as in "I21.9 (ruled out)".
func withoutTitle(piece string) string {
	if !strings.ContainsAny(piece, "-–:([") {
		return piece
	}
	if match := titleAfter.FindStringSubmatch(piece); match != nil && !furtherCode.MatchString(match[2]) {
		return match[1]
	}
	if match := titleBefore.FindStringSubmatch(piece); match != nil && !furtherCode.MatchString(match[1]) {
		return match[2]
	}
	return piece
}

// joinCodes is the inverse of splitCodes. Labels that would not survive splitting become a JSON list.
func joinCodes(codes []report.Code) string {
	written := make([]string, len(codes))
	for i, code := range codes {
		written[i] = string(code)
	}
	cell := strings.Join(written, "; ")
	if !slices.EqualFunc(splitCodes(cell, true), written, func(read, code string) bool { return strings.TrimSpace(read) == code }) {
		list, _ := json.Marshal(written)
		return string(list)
	}
	return cell
}
