package editor

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// BenchmarkKeystroke types the same words in the middle of a 100 KB report, here and in Fyne's Entry.
// The editor also has 200 marks to move. Neither is rasterised.
func BenchmarkKeystroke(b *testing.B) {
	test.NewTempApp(b).Settings().SetTheme(theme.DefaultTheme())
	var text strings.Builder
	for n := 0; text.Len() < 100_000; n++ {
		fmt.Fprintf(&text, "Day %d: the appendix measures %d mm, with fat stranding and no abscess.%c", n, n%17, "    \n"[n%5])
	}
	editor, entry := New(nil), widget.NewMultiLineEntry()
	entry.Wrapping = fyne.TextWrapWord
	test.NewTempWindow(b, editor).Resize(fyne.NewSize(700, 500))
	test.NewTempWindow(b, entry).Resize(fyne.NewSize(700, 500))
	editor.Load(text.String())
	entry.SetText(text.String())
	var marks []Mark
	for at := 0; at < 100_000; at += 500 {
		marks = append(marks, Mark{Span: report.Span{Start: at, End: at + 20}})
	}
	editor.SetMarks(marks)
	editor.Select(report.Span{Start: 50_000, End: 50_000})
	entry.CursorRow = editor.caretRow()

	widgets, spent, typed := []fyne.Focusable{editor, entry}, [2]time.Duration{}, 0
	for _, w := range widgets {
		w.FocusGained()
	}
	for ; b.Loop(); typed++ {
		const words = "dilated loop "
		for i, w := range widgets {
			start := time.Now()
			w.TypedRune(rune(words[typed%len(words)]))
			spent[i] += time.Since(start)
		}
	}
	if want := text.Len() + typed; len(editor.Content()) != want || len(entry.Text) != want {
		b.Fatalf("the texts have %d and %d bytes, want %d", len(editor.Content()), len(entry.Text), want)
	}
	ratio := float64(spent[1]) / float64(spent[0])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()*1000/float64(typed), "editor-ms/key")
	b.ReportMetric(spent[1].Seconds()*1000/float64(typed), "entry-ms/key")
	b.ReportMetric(ratio, "times-faster")
	if ratio < 20 {
		b.Errorf("the editor is only %.1f times as fast as an Entry, want 20", ratio)
	}
}
