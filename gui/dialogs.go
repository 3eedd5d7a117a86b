package gui

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/workspace"
)

const dialogWidth = 520

// modal is a dialog. Its first button is the way out, which Escape presses too.
type modal struct {
	shell      *shell
	title      string
	popUp      *widget.PopUp
	buttons    []*button
	takesFiles bool // it gives way to files that are dropped on it
}

func (s *shell) newModal(title, wayOut string) *modal {
	m := &modal{shell: s, title: title}
	m.buttons = []*button{newButton(wayOut, nil, m.close)}
	return m
}

// offer adds the button that does what the dialog is for.
func (m *modal) offer(label string, run func()) *button {
	b := newButton(label, nil, run).primary()
	m.buttons = append(m.buttons, b)
	return b
}

// show opens the dialog with the focus on first, or if that is nil, on the way out.
func (m *modal) show(content fyne.CanvasObject, first fyne.Focusable) {
	buttons := across(layout.NewSpacer())
	for _, b := range m.buttons {
		buttons.Add(atLeast(88, 0, b))
	}
	title := newText(m.title, theme.SizeNameSubHeadingText, colorText).bold().growing(2)
	frame := container.NewBorder(inset(gap, gap, title), inset(gap, gap, buttons), nil, nil, content)
	c := m.shell.window.Canvas()
	m.popUp = widget.NewModalPopUp(atLeast(dialogWidth, 0, inset(4, gap, frame)), c)
	m.popUp.Show()
	m.popUp.Resize(m.popUp.MinSize()) // wrapped text knows its height only now that it has a width
	m.shell.dialogs = append(m.shell.dialogs, m)
	if first == nil {
		first = m.buttons[0]
	}
	c.Focus(first)
}

// tell opens a dialog of words alone, which scroll if the window has no room for them.
func (m *modal) tell(words string) {
	const frameHeight = 220
	told, room := paragraph(words), m.shell.window.Canvas().Size().Height-frameHeight
	// A label wraps only once it has been measured.
	if told.Resize(fyne.NewSize(dialogWidth*textScale()-2*gap, told.MinSize().Height)); told.MinSize().Height <= room {
		m.show(told, nil)
		return
	}
	m.buttons[0].scrolls = container.NewVScroll(told)
	m.show(atLeast(0, room, m.buttons[0].scrolls), nil)
}

// roomy is atLeast for a dialog's lists, which get a share of what a window has beyond a small screen's.
func (s *shell) roomy(width, height float32, content fyne.CanvasObject) *fyne.Container {
	spare := s.window.Canvas().Size().SubtractWidthHeight(1366, 700).Max(fyne.Size{})
	return atLeast(width+spare.Width/3, height+spare.Height/2, content)
}

// whenClosed adds to what the way out does.
func (m *modal) whenClosed(then func()) *modal {
	m.buttons[0].OnTapped = func() {
		m.close()
		then()
	}
	return m
}

func (m *modal) escape() { m.buttons[0].OnTapped() }

func (m *modal) close() {
	m.popUp.Hide()
	m.shell.dialogs = slices.DeleteFunc(m.shell.dialogs, func(other *modal) bool { return other == m })
	// If the window became active behind the dialog, as it does after a drop, Fyne told only the dialog.
	if l, is := m.popUp.Canvas.Focused().(*list); is && l.focused {
		return
	}
	if focused := m.popUp.Canvas.Focused(); focused != nil {
		focused.FocusGained()
	}
}

// browser returns Fyne's file dialog if that is in front, and else nil.
func (s *shell) browser() *widget.PopUp {
	front, _ := s.window.Canvas().Overlays().Top().(*widget.PopUp)
	if slices.ContainsFunc(s.dialogs, func(m *modal) bool { return m.popUp == front }) {
		return nil
	}
	return front
}

func (s *shell) closeDialogs() {
	for len(s.dialogs) > 0 {
		s.dialogs[0].close()
	}
}

func (s *shell) showError(title string, err error) {
	m, told := s.newModal(title, "Close"), sentence(err)
	if errors.Is(err, workspace.ErrDamaged) {
		told += " " + damageAdvice
		m.leadsTo(restoreLabel, s.restoreAny).primary()
	}
	m.tell(told)
}

func (s *shell) confirm(title, question, yes string, then func()) {
	m := s.newModal(title, "Cancel")
	m.leadsTo(yes, then).primary()
	m.tell(question)
}

// problemLabel is a form's place for what went wrong.
type problemLabel struct{ *text }

func newProblemLabel(err error) problemLabel {
	p := problemLabel{newText("", sizeSmall, theme.ColorNameError).growing(5)}
	if err != nil {
		p.tell(err)
	}
	return p
}

func (p problemLabel) tell(err error) { p.setIn(sentence(err), theme.ColorNameError) }

func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return column(3, small(label).bold(), control)
}

// askReason shows a dialog whose action needs a reason.
func (m *modal) askReason(action, hint string, about fyne.CanvasObject, given func(reason string)) {
	reason := newField(hint)
	proceed := m.leadsTo(action, func() { given(reason.Text) }).primary()
	proceed.Disable()
	reason.OnChanged = func(why string) { setEnabled(proceed, strings.TrimSpace(why) != "") }
	reason.OnSubmitted = func(string) { proceed.Tapped(nil) }
	m.show(column(0, about, inset(gap, gap, labelled("Reason, for the audit trail", reason))), reason)
}

// leadsTo adds a plain button that closes the dialog and goes on.
func (m *modal) leadsTo(label string, next func()) *button {
	b := m.offer(label, func() {
		m.close()
		next()
	})
	b.Importance = widget.MediumImportance
	return b
}

func (s *shell) tellDone(title, detail string) {
	s.newModal(title, "Close").tell(detail)
}
