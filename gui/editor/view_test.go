package editor

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"icdesk/internal/report"
)

func spanOf(text, words string) report.Span {
	at := strings.Index(text, words)
	return report.Span{Start: at, End: at + len(words)}
}

func TestSelectingByMouse(t *testing.T) {
	const text = "Боль 🙂 caf" + combined + " noir\r\nsecond line"
	b := newBench(t, text)
	at := func(words string) fyne.Position { return b.pointOf(strings.Index(text, words)) }
	for _, step := range []struct {
		act  func()
		want string
	}{
		{func() { b.click(at("af"), 2, 0) }, "caf" + combined},
		{func() { b.click(at("оль"), 2, 0) }, "Боль"},
		{func() { b.click(at("noir").AddXY(200, 0), 2, 0) }, "noir"},
		{func() { b.click(at("af"), 3, 0) }, "Боль 🙂 caf" + combined + " noir"},
		{func() { b.drag(at("🙂"), at(" noir")) }, "🙂 caf" + combined},
		{func() { b.drag(at(" line"), at("noir")) }, "noir\r\nsecond"},
		{func() { b.drag(at("line"), fyne.NewPos(0, 150)) }, "line"},
		{func() { b.click(at("оль"), 1, 0); b.click(at(" caf"), 1, shift) }, "оль 🙂"},
		{func() { b.click(at("line"), 1, 0) }, ""},
	} {
		if step.act(); b.SelectedText() != step.want {
			t.Errorf("selected %q, want %q", b.SelectedText(), step.want)
		}
	}
}

func TestAClickFindsTheShortestMark(t *testing.T) {
	const text = "No acute appendicitis\nrest"
	b := newBench(t, text)
	b.SetMarks([]Mark{{spanOf(text, "acute appendicitis"), Evidence, "long"}, {spanOf(text, "appendicitis"), Evidence, "short"}})
	var tapped []string
	b.OnMarkTapped = func(m Mark) { tapped = append(tapped, m.ID) }
	b.click(b.pointOf(4), 1, 0)
	b.click(b.pointOf(12), 1, 0)
	b.click(b.pointOf(0), 1, 0)
	b.click(b.pointOf(12).AddXY(150, 0), 1, 0)
	b.drag(b.pointOf(4), b.pointOf(12))
	if !slices.Equal(tapped, []string{"long", "short"}) {
		t.Errorf("got %q", tapped)
	}
}

func TestMarksFollowEdits(t *testing.T) {
	const text = "Left rib fracture, healed."
	b := newBench(t, text)
	b.SetMarks([]Mark{{Span: spanOf(text, "rib fracture"), Style: Accepted}, {Span: report.Span{Start: 90, End: 99}}})
	expect := func(words string, style Style) {
		t.Helper()
		if marks := b.Marks(); len(marks) != 1 || b.wordsOf(marks[0].Span) != words || marks[0].Style != style {
			t.Fatalf("%q has %v, want %q in style %d", b.Content(), marks, words, style)
		}
	}
	b.write("Ещё 🙂\r\n")
	expect("rib fracture", Accepted)
	b.Select(spanOf(b.Content(), "healed"))
	b.write("new")
	expect("rib fracture", Accepted)
	b.Select(spanOf(b.Content(), "rib"))
	b.write("hip")
	if marks := b.Marks(); len(marks) != 1 || marks[0].Style != Changed {
		t.Fatalf("changed words have %v", marks)
	}
	b.Undo()
	expect("rib fracture", Accepted)
	b.selectAll()
	if b.press(0, fyne.KeyDelete); len(b.Marks()) > 0 {
		t.Errorf("an empty text has %v", b.Marks())
	}
	b.Undo()
	expect("rib fracture", Accepted)
}

func TestNoTwoStylesDifferByColourAlone(t *testing.T) {
	seen := map[look]Style{{}: -1} // plain text
	for style := Evidence; style <= Shared; style++ {
		shape := markLooks[style]
		shape.color, shape.shade = "", 0
		if other, taken := seen[shape]; taken {
			t.Errorf("styles %d and %d have one shape", other, style)
		}
		seen[shape] = style
	}
}

func TestFind(t *testing.T) {
	b := newBench(t, "Œdème AIGU, ОТЁК. Ede\u0300me\r\n  aigu, then отек")
	query := b.finder.query
	find := func(words string) {
		b.press(control, fyne.KeyHome)
		b.press(command, fyne.KeyF)
		test.Type(query, words)
	}
	expect := func(selected, count string) {
		t.Helper()
		if b.SelectedText() != selected || b.finder.count.Text != count {
			t.Errorf("%q selects %q, %q; want %q, %q", query.Text, b.SelectedText(), b.finder.count.Text, selected, count)
		}
	}
	find("deme aigu")
	expect("dème AIGU", "1 of 2")
	query.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	expect("de\u0300me\r\n  aigu", "2 of 2")
	b.press(0, fyne.KeyF3)
	expect("dème AIGU", "1 of 2")
	find("отек")
	expect("ОТЁК", "1 of 2")
	b.press(shift, fyne.KeyF3)
	expect("отек", "2 of 2")
	b.write("x")
	expect("", "1 found")
	find("absent")
	expect("", "Not found")
	if query.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}); b.finder.view.Visible() || !b.focused {
		t.Error("Escape did not return to the text")
	}
}

func TestZoomKeepsThePlace(t *testing.T) {
	text := strings.Repeat("Some words that wrap around. ", 200) + "Here." + strings.Repeat(" More of them.", 200)
	b := newBench(t, text)
	var told float32
	b.OnZoom = func(zoom float32) { told = zoom }
	b.Reveal(spanOf(text, "Here"))
	rows, top := len(b.doc.rows), b.doc.rows[b.rowAtY(b.viewport.Offset.Y+margin)]
	b.press(command, fyne.KeyEqual, fyne.KeyEqual, fyne.KeyEqual)
	if now := b.doc.rows[b.rowAtY(b.viewport.Offset.Y+margin)]; told != 1.3 || len(b.doc.rows) <= rows || top == 0 || now > top || now < top-120 {
		t.Errorf("at zoom %v, %d rows became %d, and the view went from byte %d to %d", told, rows, len(b.doc.rows), top, now)
	}
	if b.press(command, slices.Repeat([]fyne.KeyName{fyne.KeyMinus}, 10)...); b.Zoom() != MinZoom {
		t.Errorf("zoom is %v", b.Zoom())
	}
	if b.press(command, fyne.Key0); len(b.doc.rows) != rows {
		t.Errorf("%d rows, want %d again", len(b.doc.rows), rows)
	}
}

func TestRowsFitTheWidth(t *testing.T) {
	b := newBench(t, strings.Repeat("Перелом\tребра AVATAR "+family+" ", 20)+strings.Repeat(combined, 300))
	for row := range b.doc.rows {
		if _, text := b.doc.row(row); b.doc.font.advance(strings.TrimRight(text, " \t")) > b.doc.width+1 {
			t.Errorf("row %d is too wide: %q", row, text)
		}
	}
}
