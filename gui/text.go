package gui

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/report"
)

// text is a label without padding, of a limited number of lines, that ends in an ellipsis when it does not fit.
type text struct {
	widget.BaseWidget
	content string
	color   fyne.ThemeColorName
	size    fyne.ThemeSizeName
	style   fyne.TextStyle
	align   fyne.TextAlign
	lines   int
	whole   bool // asks for the width of its content
	grows   bool // asks only for the lines that it fills
	endKept bool // is cut in the middle, since ids and paths differ at their ends
	middle  bool // centres content that fits one line, instead of leaving the others empty
}

func newText(content string, size fyne.ThemeSizeName, color fyne.ThemeColorName) *text {
	t := &text{content: content, size: size, color: color, lines: 1}
	t.ExtendBaseWidget(t)
	return t
}

func body(content string) *text  { return newText(content, sizeBody, colorText) }
func small(content string) *text { return newText(content, sizeSmall, colorMuted) }

func (t *text) bold() *text             { t.style.Bold = true; return t }
func (t *text) uncut() *text            { t.whole = true; return t }
func (t *text) centred() *text          { t.align = fyne.TextAlignCenter; return t }
func (t *text) midway() *text           { t.middle = true; return t }
func (t *text) wrapped(lines int) *text { t.lines = lines; return t }
func (t *text) growing(lines int) *text { t.grows = true; return t.wrapped(lines) }
func (t *text) keepingEnd() *text       { t.endKept = true; return t }

func (t *text) set(content string) { t.setIn(content, t.color) }

func (t *text) setIn(content string, color fyne.ThemeColorName) {
	if content != t.content || color != t.color {
		t.content, t.color = content, color
		t.Refresh()
	}
}

func (t *text) measure(s string) fyne.Size { return fyne.MeasureText(s, theme.Size(t.size), t.style) }

// fit returns the part of s for one line, and the rest.
func (t *text) fit(s string, width float32, last bool) (line, rest string) {
	if t.whole || t.measure(s).Width <= width {
		return s, ""
	}
	if width <= 0 {
		return "", ""
	}
	letters := []rune(s)
	if t.endKept {
		return abridged(s, sort.Search(len(letters), func(n int) bool { return t.measure(abridged(s, n+1)).Width > width })), ""
	}
	n := sort.Search(len(letters), func(n int) bool { return t.measure(string(letters[:n+1])+"…").Width > width })
	line = string(letters[:n])
	if last {
		return strings.TrimSpace(line) + "…", ""
	}
	if space := strings.LastIndexByte(line, ' '); space > 0 {
		line = line[:space]
	}
	return line, strings.TrimSpace(s[len(line):])
}

// height is in lines.
func (t *text) height() int {
	if !t.grows {
		return t.lines
	}
	filled, rest := 0, oneLine(t.content)
	for ; rest != "" && filled < t.lines; filled++ {
		_, rest = t.fit(rest, t.Size().Width, false)
	}
	return max(filled, 1)
}

func (t *text) CreateRenderer() fyne.WidgetRenderer {
	r := &textRenderer{text: t}
	for range t.lines {
		r.drawn = append(r.drawn, canvas.NewText("", theme.Color(t.color)))
	}
	return r
}

type textRenderer struct {
	text  *text
	drawn []fyne.CanvasObject
}

func (r *textRenderer) Destroy()                     {}
func (r *textRenderer) Objects() []fyne.CanvasObject { return r.drawn }
func (r *textRenderer) Refresh()                     { r.Layout(r.text.Size()) }

func (r *textRenderer) MinSize() fyne.Size {
	size := fyne.NewSize(0, r.text.measure("M").Height*float32(r.text.height()))
	if r.text.whole {
		size.Width = r.text.measure(r.text.content).Width
	}
	return size
}

func (r *textRenderer) Layout(size fyne.Size) {
	t := r.text
	height, rest := t.measure("M").Height, oneLine(t.content)
	top := (size.Height - height*float32(t.height())) / 2
	if t.middle && t.measure(rest).Width <= size.Width {
		top = (size.Height - height) / 2
	}
	for i, object := range r.drawn {
		line := object.(*canvas.Text)
		line.Text, rest = t.fit(rest, size.Width, i == t.lines-1)
		line.Color, line.TextSize, line.TextStyle, line.Alignment = theme.Color(t.color), theme.Size(t.size), t.style, t.align
		line.Move(fyne.NewPos(0, top+height*float32(i)))
		line.Resize(fyne.NewSize(size.Width, height))
		line.Refresh()
	}
}

// oneLine returns the start of s, more than any label shows, with single spaces.
func oneLine(s string) string {
	const enough = 600
	return strings.Join(strings.Fields(strings.ToValidUTF8(s[:min(len(s), enough)], "")), " ")
}

// abridged keeps the start and the end of s, in at most so many letters.
func abridged(s string, most int) string {
	letters := []rune(s)
	if len(letters) <= most {
		return s
	}
	kept := max(most-1, 0)
	return string(letters[:kept/2]) + "…" + string(letters[len(letters)-(kept-kept/2):])
}

// paragraph is text that wraps to as many lines as it needs.
func paragraph(content string) *widget.Label {
	return &widget.Label{Text: content, Wrapping: fyne.TextWrapWord}
}

// facts joins the parts that are not empty.
func facts(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// capital starts s with a capital, unless it starts with a file's name or an id.
func capital(s string) string {
	first, _, _ := strings.Cut(s, " ")
	if s == "" || strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return s
	}
	letters := []rune(s)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

func sentence(err error) string { return capital(strings.TrimSuffix(err.Error(), ".")) + "." }

// spelled turns a name such as in-progress into In progress.
func spelled[T ~string](name T) string { return capital(strings.ReplaceAll(string(name), "-", " ")) }

func spelledAll[T ~string](names []T) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = spelled(name)
	}
	return all
}

// joinCodes puts first in front, where a narrow row cannot cut it off.
func joinCodes(codes []report.Code, first report.Code) string {
	var names []string
	for _, code := range codes {
		if code == first {
			names = slices.Insert(names, 0, string(code))
		} else {
			names = append(names, string(code))
		}
	}
	return cmp.Or(strings.Join(names, ", "), "No codes")
}

func listedCodes(codes []report.Code) string { return strings.Trim(fmt.Sprint(codes), "[]") }
