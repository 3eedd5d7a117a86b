package codebook

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"icdesk/internal/report"
)

// The two ICD-10 shapes capture the category and the characters after it.
var (
	// QA0, new in FY2026, is the first category with a letter in second place.
	icd10cmShape = regexp.MustCompile(`^([A-Z]\d[0-9A-Z]|QA\d)[., ]?([0-9A-Z]{0,4})$`)
	// The NHS fills an unused fourth place with X, also before a fifth character (M45.X2).
	icd10Shape = regexp.MustCompile(`^([A-Z]\d\d)[., ]?((?:[0-9X]\d?)?)$`)
	twoCodes   = regexp.MustCompile(`[, ][A-Z]\d\d`)
	// ICD-9's V codes are left out: they have the shape of ICD-10's transport accidents.
	icd9Shape = regexp.MustCompile(`^(\d{3}([.,]?\d{1,2})?|E\d{3}[.,]\d)$`)
)

// codeMarks are printed beside a code without being part of it: dagger (also typed as +),
// asterisk, the German "!", and the dash of an incomplete code.
const codeMarks = "†‡+*!-–. "

// categoryLength is the length of a code's first level, such as K35.
const categoryLength = 3

// Category returns the three-character code that an ICD code belongs to.
func Category(code report.Code) report.Code { return code[:min(len(code), categoryLength)] }

// ParseCode returns the canonical form of a code, however it was typed. It checks the shape
// only: the code may be incomplete, or absent from every edition.
func (c Classification) ParseCode(typed string) (report.Code, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", errors.New("the code is empty")
	}
	if c == None {
		return report.Code(typed), nil
	}
	plain := plainCode(typed)
	shape := icd10Shape
	if c == ICD10CM {
		shape = icd10cmShape
	}
	parts := shape.FindStringSubmatch(plain)
	if parts == nil || twoCodes.MatchString(plain) {
		return "", c.shapeError(typed, plain)
	}
	category, detail := parts[1], parts[2]
	if detail == "" || detail == "X" && !c.takesPlaceholder(category) {
		return report.Code(category), nil
	}
	return report.Code(category + "." + detail), nil
}

// takesPlaceholder reports whether an X in fourth place is part of the code and no filler.
// ICD-10-CM has one there in injuries and external causes (W19.XXXA), and in two other categories.
func (c Classification) takesPlaceholder(category string) bool {
	return c == ICD10CM && (strings.ContainsAny(category[:1], "STVWXY") || category == "J09" || category == "M01")
}

// plainCode removes what typing and pasting add to a code: case, marks, odd and invisible spaces.
func plainCode(typed string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, width.Fold.String(typed))
	return strings.Trim(strings.Join(strings.Fields(latinLookAlikes.Replace(visible)), " "), codeMarks)
}

// latinLookAlikes mends a code that was typed on a Cyrillic keyboard.
var latinLookAlikes = strings.NewReplacer("А", "A", "В", "B", "Е", "E", "К", "K", "М", "M", "Н", "H", "О", "O", "Р", "P", "С", "C", "Т", "T", "Х", "X")

func (c Classification) shapeError(typed, plain string) error {
	switch {
	case icd9Shape.MatchString(plain):
		return fmt.Errorf("%.40q looks like an ICD-9 code; this workspace takes %s codes, so convert it first", typed, c)
	case twoCodes.MatchString(plain):
		return fmt.Errorf("%.40q holds more than one code; give them one at a time", typed)
	case icd10cmShape.MatchString(plain):
		return fmt.Errorf("%.40q looks like an ICD-10-CM code; this workspace takes %s codes, such as K35.8", typed, c)
	}
	return fmt.Errorf("%.40q is not an %s code; use a form like J18.9", typed, c)
}
