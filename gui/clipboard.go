package gui

import "fyne.io/fyne/v2"

// fieldCopy is how a field, which knows only its canvas, tells the window what it put on the clipboard.
type fieldCopy string

func (fieldCopy) ShortcutName() string { return "FieldCopy" }

func (f *field) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		c, shown := fyne.CurrentApp().Driver().CanvasForObject(f).(fyne.Shortcutable)
		if words := f.SelectedText(); shown && words != "" && !f.Password {
			c.TypedShortcut(fieldCopy(words))
		}
	}
	f.Entry.TypedShortcut(shortcut)
}

func (s *shell) copy(words string) {
	s.app.Clipboard().SetContent(words)
	s.copied = words
}

// takeBackCopy empties the clipboard, unless another program has filled it since. Anyone could
// paste a report's words into the locked window, or a recovery key under Forgot passphrase.
func (s *shell) takeBackCopy() {
	if clipboard := s.app.Clipboard(); s.copied != "" && clipboard.Content() == s.copied {
		clipboard.SetContent("")
	}
	s.copied = ""
}
