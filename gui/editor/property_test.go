package editor

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"pgregory.net/rapid"

	"icdesk/internal/report"
)

// The pieces include halves of clusters, which join what an edit puts beside them.
var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"rib ", "fracture", " ", "\t", ".", "\n", "\r", "\r\n", "é", "\u0301", "отёк", "🙂", "\u200d", "🇳", family, strings.Repeat("long", 20),
}), 0, 12), func(pieces []string) string { return strings.Join(pieces, "") })

func TestEditAndUndo(t *testing.T) {
	if os.Getenv("RAPID_SEED") == "" {
		_ = flag.Set("rapid.seed", "1")
	}
	b := newBench(t, "")
	rapid.Check(t, func(t *rapid.T) {
		b.Load(texts.Draw(t, "start") + texts.Draw(t, "more"))
		span := func() report.Span {
			start := rapid.IntRange(0, len(b.Content())).Draw(t, "from")
			return report.Span{Start: start, End: rapid.IntRange(start, len(b.Content())).Draw(t, "to")}
		}
		b.SetMarks([]Mark{{Span: span()}})
		versions := []string{b.Content()} // the text after each step of undo
		edit := func(s report.Span, with string, act func()) {
			want := b.Content()[:s.Start] + with + b.Content()[s.End:]
			before := b.edits
			if act(); b.Content() != want {
				t.Fatalf("got %q, want %q", b.Content(), want)
			}
			if b.edits > before {
				versions = append(versions[:b.history.done], want)
			}
		}
		modifiers := rapid.SampledFrom([]fyne.KeyModifier{0, shift, control, control | shift})
		moves := rapid.SampledFrom([]fyne.KeyName{fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, fyne.KeyHome, fyne.KeyEnd, fyne.KeyPageDown})
		erase := func(key fyne.KeyName, at int) {
			s := b.Selection()
			if s.Start == s.End {
				s = b.doc.clusterAt(s.Start + at)
			}
			edit(s, "", func() { b.press(0, key) })
		}
		t.Repeat(map[string]func(*rapid.T){
			"move":   func(t *rapid.T) { b.press(modifiers.Draw(t, "modifier"), moves.Draw(t, "key")) },
			"select": func(*rapid.T) { b.Select(span()) },
			"type": func(t *rapid.T) {
				r := rapid.RuneFrom([]rune("a ж\u0301🙂\u200d🇳")).Draw(t, "rune")
				edit(b.Selection(), string(r), func() { b.TypedRune(r) })
			},
			"paste": func(t *rapid.T) {
				text := texts.Filter(func(s string) bool { return s != "" }).Draw(t, "text")
				edit(b.Selection(), text, func() { b.paste(text) })
			},
			"backspace": func(*rapid.T) { erase(fyne.KeyBackspace, -1) },
			"delete":    func(*rapid.T) { erase(fyne.KeyDelete, 0) },
			"undo":      func(*rapid.T) { b.Undo() },
			"redo":      func(*rapid.T) { b.Redo() },
			"":          func(t *rapid.T) { checkSound(t, b.Editor, versions[b.history.done]) },
		})
		for b.CanUndo() {
			b.Undo()
			checkSound(t, b.Editor, versions[b.history.done])
		}
		for b.CanRedo() {
			b.Redo()
		}
		checkSound(t, b.Editor, versions[len(versions)-1])
	})
}

func checkSound(t *rapid.T, e *Editor, text string) {
	if e.Content() != text {
		t.Fatalf("the text is %q, want %q", e.Content(), text)
	}
	fresh := document{font: e.doc.font, width: e.doc.width}
	if fresh.load(text); !slices.Equal(e.doc.rows, fresh.rows) {
		t.Fatalf("%q has rows %v, but wraps as %v", text, e.doc.rows, fresh.rows)
	}
	stops := []int{len(text)}
	for at := range clusters(text) {
		stops = append(stops, at)
	}
	if s := e.Selection(); !slices.Contains(stops, s.Start) || !slices.Contains(stops, s.End) {
		t.Fatalf("the selection %v splits a letter of %q", s, text)
	}
	for _, m := range e.Marks() {
		if words := text[m.Span.Start:m.Span.End]; !utf8.ValidString(words) || (m.Style == Changed) == (words == e.marks[0].words) {
			t.Fatalf("the mark on %q is on %q, in style %d", e.marks[0].words, words, m.Style)
		}
	}
}
