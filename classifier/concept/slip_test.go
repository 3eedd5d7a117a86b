package concept

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSlipIndexFindsEverySlipAfterTheFirstLetter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		known := rapid.StringMatching(`[a-z]{7,12}`).Draw(t, "known")
		at, letter := rapid.IntRange(1, len(known)-2).Draw(t, "at"), rapid.StringMatching(`[a-z]`).Draw(t, "letter")
		head, tail := known[:at], known[at:]
		index := newSlipIndex(slices.Values([]string{known}))
		for word, want := range map[string]bool{
			head + letter + tail: true, head + letter + tail[1:]: true, head + tail[1:]: true, head + tail[1:2] + tail[:1] + tail[2:]: true,
			known + letter: true, head + "12" + tail[2:]: false, "1" + known[1:]: false,
		} {
			found := false
			if index.near(word, func(string) { found = true }); found != want {
				t.Fatalf("%q leads to %q: %v, want %v", word, known, found, want)
			}
		}
	})
}
