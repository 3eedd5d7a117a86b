package report

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestEvidenceFollowsAnyEdit(t *testing.T) {
	letters := rapid.StringOfN(rapid.RuneFrom([]rune("aéèж😀 ")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		head, words, tail := letters.Draw(t, "head"), "x"+letters.Draw(t, "words"), letters.Draw(t, "tail")
		before := head + words + tail
		after := letters.Draw(t, "new head") + rapid.SampledFrom([]string{words, "", "y"}).Draw(t, "new words") + tail
		splice := Diff(before, after)
		if splice.Revert(after) != before || !utf8.ValidString(splice.Removed+"|"+splice.Inserted) {
			t.Fatalf("%+v does not turn %q into %q", splice, before, after)
		}
		evidence := []Evidence{{Parts: []Span{{len(head), len(head) + len(words)}}}}
		splice.Move(evidence)
		span := evidence[0].Extent()
		if now := after[span.Start:span.End]; now != words && !evidence[0].Changed {
			t.Fatalf("evidence went from %q to %q unflagged", words, now)
		}
	})
}
