package report

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestEvidenceBetweenTwoEditsIsLeftAlone(t *testing.T) {
	const before = "Cough for a week. Lobar pneumonia on the right. Small effusion. Old rib fracture."
	after := strings.NewReplacer("a week", "ten days, with fever", "Small", "No", "Old", "Healed").Replace(before)
	var evidence []Evidence
	for _, words := range []string{"pneumonia", "Small effusion", "rib fracture"} {
		at := strings.Index(before, words)
		evidence = append(evidence, Evidence{Parts: []Span{{at, at + len(words)}}})
	}
	Diff(before, after).Move(evidence)
	for i, want := range []string{"pneumonia", "No effusion", "rib fracture"} {
		if got := evidence[i].Words(after); got != want || evidence[i].Changed != (i == 1) {
			t.Errorf("%q (changed: %t), want %q", got, evidence[i].Changed, want)
		}
	}
}

func TestPiecesDoWhatTheSpliceDoes(t *testing.T) {
	runs := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("abéèж😀 ")), 0, 12, -1), 5, 5)
	rapid.Check(t, func(t *rapid.T) {
		a, b := runs.Draw(t, "before"), runs.Draw(t, "after")
		b[1], b[3] = a[1], a[3]
		text, after := strings.Join(a, ""), strings.Join(b, "")
		for _, p := range Diff(text, after).Pieces() {
			if !strings.HasPrefix(text[p.Start:], p.Removed) || !utf8.ValidString(p.Removed+"|"+p.Inserted) {
				t.Fatalf("%+v does not fit %q", p, text)
			}
			text = text[:p.Start] + p.Inserted + text[p.Start+len(p.Removed):]
		}
		if text != after {
			t.Fatalf("got %q, want %q", text, after)
		}
	})
}
