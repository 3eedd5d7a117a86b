package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"icdesk/internal/report"
)

// command is one thing that a coder can ask for. An entry without a label is a separator.
type command struct {
	label    string
	shortcut fyne.Shortcut
	possible func(*shell) bool
	run      func(*shell)
}

type commandGroup struct {
	menu     string
	commands []command
}

const (
	undoCommand = "Undo last decision"
	bookCommand = "Open or close the code book"
	quitCommand = "Quit"
)

// commandTable drives the menus and the shortcuts.
func commandTable() []commandGroup {
	return []commandGroup{
		{"File", []command{
			{"New report", ctrl(fyne.KeyN), atDesk, onDesk((*desk).newReport)},
			{"Import reports…", ctrl(fyne.KeyI), atDesk, onDesk((*desk).chooseImport)},
			{"Export reports…", ctrl(fyne.KeyE), atDesk, onDesk((*desk).showExport)},
			{},
			{"New workspace…", ctrlShift(fyne.KeyN), always, (*shell).newWorkspace},
			{"Open workspace…", ctrl(fyne.KeyO), always, (*shell).chooseWorkspace},
			{"Try the sample", ctrl(fyne.KeyT), always, (*shell).openSample},
			{"Close workspace", ctrl(fyne.KeyW), inWorkspace, (*shell).closeWorkspace},
			{},
			{"Settings", ctrl(fyne.KeyComma), inWorkspace, onDesk((*desk).showSettings)},
			{},
			{quitCommand, ctrl(fyne.KeyQ), always, (*shell).quit},
		}},
		{"Coding", []command{
			{"Accept suggestion", ctrl(fyne.KeyReturn), reportOpen, onDesk(func(d *desk) { d.suggestions.decideSelected(d.accept) })},
			{"Reject suggestion", ctrl(fyne.KeyR), reportOpen, onDesk(func(d *desk) { d.suggestions.decideSelected(d.reject) })},
			{"Add a code…", ctrl(fyne.KeyK), reportOpen, onDesk(func(d *desk) { showCodePicker(d) })},
			{undoCommand, ctrl(fyne.KeyU), atDesk, onDesk((*desk).undo)},
			{},
			{"Finalise report", ctrl(fyne.KeyD), reportOpen, onDesk((*desk).finalise)},
			{"Reopen report…", ctrlShift(fyne.KeyD), reportFinal, onDesk((*desk).askReopen)},
		}},
		{"Code book", []command{
			{bookCommand, ctrl(fyne.KeyB), inWorkspace, onDesk((*desk).lookUpFocused)},
			{"Back in the code book", ctrl(fyne.KeyLeftBracket), inBook, onDesk(func(d *desk) { d.book.goBack() })},
			{"Next index", ctrl(fyne.KeyPageDown), inBook, onDesk(func(d *desk) { d.book.turnBy(1) })},
			{"Previous index", ctrl(fyne.KeyPageUp), inBook, onDesk(func(d *desk) { d.book.turnBy(-1) })},
			{},
			{"Editions…", ctrlShift(fyne.KeyB), inWorkspace, onDesk((*desk).showEditions)},
			{"Import an edition…", ctrlShift(fyne.KeyI), inWorkspace, onDesk((*desk).chooseEdition)},
		}},
		{"Go", []command{
			{"Next report", alt(fyne.KeyDown), atDesk, onDesk(func(d *desk) { d.queue.step(1) })},
			{"Previous report", alt(fyne.KeyUp), atDesk, onDesk(func(d *desk) { d.queue.step(-1) })},
			{"Search", ctrl(fyne.KeyF), inWorkspace, focusOn((*desk).searchField)},
			{},
			{"Queue", ctrl(fyne.Key1), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.queue.list })},
			{"Report", ctrl(fyne.Key2), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.text.editor })},
			{"Suggestions", ctrl(fyne.Key3), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.suggestions.list })},
			{"Similar reports", ctrl(fyne.Key4), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.similar.list })},
			{"Codes on this report", ctrl(fyne.Key5), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.codes.list })},
			{"Coding checks", ctrl(fyne.Key6), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.checks.findings })},
		}},
		{"View", []command{
			{"Search the archive", ctrlShift(fyne.KeyF), inWorkspace, onDesk((*desk).showArchive)},
			{"Overview", ctrlShift(fyne.KeyO), inWorkspace, onDesk((*desk).showOverview)},
			{"Second look", ctrlShift(fyne.KeyL), inWorkspace, onDesk((*desk).showSecondLook)},
			{},
			{"Show or hide “Not suggested”", ctrl(fyne.KeyL), atDesk, onDesk(func(d *desk) { d.suggestions.toggleAside() })},
			{},
			{"Light theme", nil, always, func(s *shell) { s.setAppearance(light) }},
			{"Dark theme", nil, always, func(s *shell) { s.setAppearance(dark) }},
			{"Theme of the system", nil, always, func(s *shell) { s.setAppearance(followSystem) }},
		}},
	}
}

func ctrl(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func ctrlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

func alt(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierAlt}
}

func always(*shell) bool        { return true }
func inWorkspace(s *shell) bool { return s.desk != nil }
func inBook(s *shell) bool      { return inWorkspace(s) && s.desk.book.shown }
func atDesk(s *shell) bool      { return inWorkspace(s) && !s.desk.book.shown && s.frontAnnex() == nil }
func reportOpen(s *shell) bool  { return atDesk(s) && s.desk.editable() }
func reportFinal(s *shell) bool { return atDesk(s) && s.desk.report.Status == report.Final }

func onDesk(run func(*desk)) func(*shell) { return func(s *shell) { run(s.desk) } }

func focusOn(target func(*desk) fyne.Focusable) func(*shell) {
	return func(s *shell) { s.window.Canvas().Focus(target(s.desk)) }
}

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
	if c := s.menu.entries[label]; c.possible(s) && (s.idle() || c.item.IsQuit) {
		c.run(s)
	}
}

func (s *shell) refreshMenu() {
	changed := false
	for _, entry := range s.menu.entries {
		if disabled := !entry.possible(s); disabled != entry.item.Disabled {
			entry.item.Disabled, changed = disabled, true
		}
	}
	if changed {
		s.menu.main.Refresh()
	}
}
