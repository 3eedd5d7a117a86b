package exchange

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"icdesk/assets/headers"
	"icdesk/internal/table"
)

// languages holds the built-in words, folded once because every row is compared with them.
var languages = sync.OnceValue(func() []headers.Language { return headers.Load(table.Fold) })

// scalar is a value that JSON may give as a string, a number or null.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[', 't', 'f':
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[string]()}
	}
	*s = scalar(strings.TrimSuffix(string(data), ".0")) // data frames write whole numbers so
	return nil
}

// trimmed also drops the zero bytes that fixed-width exports pad with.
func (s scalar) trimmed() string {
	return strings.TrimFunc(string(s), func(r rune) bool { return r == 0 || unicode.IsSpace(r) })
}

// value is empty where the file says NULL, N/A or the like.
func (s scalar) value() string {
	value := s.trimmed()
	if value == "" || slices.ContainsFunc(languages(), func(l headers.Language) bool {
		return slices.ContainsFunc(l.Missing, func(word string) bool { return strings.EqualFold(word, value) })
	}) {
		return ""
	}
	return value
}

// offset is a whole number, which JSON may also give as 10.0 or "10".
type offset int

func (o *offset) UnmarshalJSON(data []byte) error {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(string(data), `"`), ".0"))
	if err != nil {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[int]()}
	}
	*o = offset(number)
	return nil
}

// moment is a time as JSON gives it, or as a data frame writes it again: with a space for the T, or no colon in its zone.
type moment struct{ time.Time }

func (m *moment) UnmarshalJSON(data []byte) error {
	var written scalar
	err := written.UnmarshalJSON(data)
	if err != nil || written.value() == "" {
		return err
	}
	return m.parse(written.value())
}

func (m *moment) parse(written string) (err error) {
	for _, zone := range []string{"Z07:00", "Z0700", ""} { // exports are in UTC
		if m.Time, err = time.Parse("2006-01-02T15:04:05"+zone, strings.Replace(written, " ", "T", 1)); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%s is not a time; use a form like 2026-03-14T09:30:00Z", quote(written))
}
