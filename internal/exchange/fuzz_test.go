package exchange

import (
	"bytes"
	"errors"
	"testing"
	"time"
)

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"2026-03-14", "3/4/26 9:30 AM", "14 марта 2026 г.", "46085,5", "20260314T0930"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		day, err := parseDate(written, DayFirst)
		if _, wrong := time.Parse(time.DateOnly, string(day)); err == nil && written != "" && wrong != nil {
			t.Errorf("%q gave %q", written, day)
		}
	})
}

// FuzzRefused checks that saving a refused line, again and again, changes neither its report nor its length.
func FuzzRefused(f *testing.F) {
	f.Add(`{"id":"1","text":"a","codes":["A"]}`, `"x" is \ no code`)
	f.Fuzz(func(t *testing.T, line, reason string) {
		want, err := parseLine([]byte(line), Options{}, nil)
		if err != nil || line[0] != '{' {
			return
		}
		var once, twice bytes.Buffer
		err = errors.Join(WriteRefused(&once, []RefusedRow{{Original{Line: line}, reason}}),
			WriteRefused(&twice, []RefusedRow{{Original{Line: once.String()[:once.Len()-1]}, reason}}))
		got, readErr := parseLine(twice.Bytes(), Options{}, nil)
		if err != nil || readErr != nil || got.Text != want.Text || got.ID != want.ID || twice.Len() > once.Len() {
			t.Errorf("%q: %v %v", twice.String(), err, readErr)
		}
	})
}
