package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

type menu struct {
	main    *fyne.MainMenu
	entries map[string]menuEntry // by label
}

type menuEntry struct {
	command
	item *fyne.MenuItem
}

func (s *shell) buildMenu() {
	s.menu = menu{fyne.NewMainMenu(), map[string]menuEntry{}}
	for _, group := range commandTable() {
		items := fyne.NewMenu(group.menu)
		for _, c := range group.commands {
			item := fyne.NewMenuItemSeparator()
			if c.label != "" {
				item = &fyne.MenuItem{Label: c.label, Shortcut: c.shortcut, IsQuit: c.label == quitCommand, Action: func() { s.run(c.label) }}
				s.menu.entries[c.label] = menuEntry{c, item}
			}
			items.Items = append(items.Items, item)
		}
		s.menu.main.Items = append(s.menu.main.Items, items)
	}
	s.window.SetMainMenu(s.menu.main)
}

// run checks for itself, because Fyne fires the shortcuts of disabled items, and behind dialogs.
func (s *shell) run(label string) {
	if c := s.menu.entries[label]; c.possible(s) && (s.takesCommands() || c.item.IsQuit || label == lockCommand) {
		c.run(s)
	}
}

func (s *shell) keyFor(label string) string { return spellShortcut(s.menu.entries[label].shortcut) }

func (s *shell) refreshMenu() {
	changed := false
	for _, entry := range s.menu.entries {
		if disabled := !entry.possible(s); disabled != entry.item.Disabled {
			entry.item.Disabled, changed = disabled, true
		}
		if label := s.worded(entry.label); label != entry.item.Label {
			entry.item.Label, changed = label, true
		}
	}
	if changed {
		s.menu.main.Refresh()
	}
}

// typedKey answers the keys without a modifier, which Fyne never treats as shortcuts.
func (s *shell) typedKey(event *fyne.KeyEvent) {
	switch {
	case event.Name != fyne.KeyEscape:
		for label, entry := range s.menu.entries {
			if key, has := entry.shortcut.(*desktop.CustomShortcut); has && key.Modifier == 0 && key.KeyName == event.Name {
				s.run(label)
			}
		}
	case s.browser() != nil:
		s.browser().Hide()
	case len(s.dialogs) > 0:
		s.dialogs[len(s.dialogs)-1].escape()
	case s.opening:
		s.cancelOpening()
	case !s.takesCommands():
	case atDesk(s):
		s.desk.workList().takeFocus()
	case inWorkspace(s):
		s.desk.backToDesk()
	}
}
