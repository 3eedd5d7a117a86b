package gui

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
