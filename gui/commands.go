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

// The commands that are also run from outside the menus.
const (
	finaliseCommand = "Finalise report"
	holdCommand     = "Hold report…"
	addCodeCommand  = "Add a code…"
	undoCommand     = "Undo last decision"
	bookCommand     = "Open or close the code book"
	wordsCommand    = "Code the selected words…"
	settingCommand  = "Care setting…"
	coderCommand    = "Change coder…"
	keysCommand     = "Keyboard shortcuts"
	lockCommand     = "Lock now"
	quitCommand     = "Quit"
)

// commandTable drives the menus, the shortcuts and the help sheet. A menu has room for 16 commands on a small screen.
func commandTable() []commandGroup {
	return []commandGroup{
		{"File", fileCommands()}, {"Report", reportCommands()}, {"Codes", codeCommands()}, {"Code book", bookCommands()}, {"Registry", registryCommands()},
		{"Go", goCommands()}, {"View", viewCommands()}, {"Security", securityCommands()},
		{"Help", []command{
			{keysCommand, &desktop.CustomShortcut{KeyName: fyne.KeyF1}, always, (*shell).showKeys},
			{"About ICDesk", nil, always, (*shell).showAbout},
		}},
	}
}

func fileCommands() []command {
	return []command{
		{"New report", ctrl(fyne.KeyN), atDesk, onDesk((*desk).newReport)},
		{"Import reports…", ctrl(fyne.KeyI), atDesk, onDesk((*desk).chooseImport)},
		{undoImportCommand, nil, atDesk, onDesk((*desk).chooseImportToUndo)},
		{"Export reports…", ctrl(fyne.KeyE), atDesk, onDesk((*desk).showExport)},
		{},
		{"New workspace…", ctrlShift(fyne.KeyN), always, (*shell).newWorkspace},
		{"Open workspace…", ctrl(fyne.KeyO), always, (*shell).chooseWorkspace},
		{"Try the sample", ctrl(fyne.KeyT), always, (*shell).openSample},
		{"Close workspace", ctrl(fyne.KeyW), inWorkspace, (*shell).closeWorkspace},
		{},
		{coderCommand, ctrlShift(fyne.KeyC), atDesk, onDesk((*desk).switchCoder)},
		{"Settings", ctrl(fyne.KeyComma), inWorkspace, onDesk((*desk).showSettings)},
		{},
		{quitCommand, ctrl(fyne.KeyQ), always, (*shell).quit},
	}
}

func reportCommands() []command {
	return []command{
		{finaliseCommand, ctrl(fyne.KeyD), reportOpen, onDesk((*desk).finalise)},
		{"Reopen report…", ctrlShift(fyne.KeyD), reportIs(report.Final), onDesk((*desk).askReopen)},
		{holdCommand, ctrlShift(fyne.KeyH), reportOpen, onDesk((*desk).askHold)},
		{"Release report", ctrlShift(fyne.KeyX), reportIs(report.Held), onDesk((*desk).release)},
		{},
		{settingCommand, ctrlShift(fyne.KeyS), hasCareSetting, onDesk((*desk).askCareSetting)},
		{conflictsCommand, nil, atDesk, onDesk((*desk).showConflicts)},
		{"Find", ctrl(fyne.KeyF), inWorkspace, onDesk((*desk).find)},
	}
}

func codeCommands() []command {
	return []command{
		{"Accept all proposed", ctrlShift(fyne.KeyA), reportOpen, onDesk((*desk).acceptProposed)},
		{"Accept suggestion", ctrl(fyne.KeyReturn), reportOpen, onDesk(func(d *desk) { d.suggestions.decideSelected(d.accept) })},
		{"Reject suggestion", ctrl(fyne.KeyR), reportOpen, onDesk(func(d *desk) { d.suggestions.decideSelected(d.reject) })},
		{},
		{addCodeCommand, ctrl(fyne.KeyK), reportOpen, onDesk((*desk).addCode)},
		{wordsCommand, ctrlShift(fyne.KeyK), reportOpen, onDesk((*desk).codeWords)},
		{"Replace code…", ctrlShift(fyne.KeyR), codeSelected, onDesk((*desk).replaceSelected)},
		{},
		{"Put code first", ctrl(fyne.KeyP), codeSelected, onDesk(func(d *desk) { d.moveSelected(-len(d.report.Codes)) })},
		{"Move code up", altShift(fyne.KeyUp), codeSelected, onDesk(func(d *desk) { d.moveSelected(-1) })},
		{"Move code down", altShift(fyne.KeyDown), codeSelected, onDesk(func(d *desk) { d.moveSelected(1) })},
		{},
		{undoCommand, ctrl(fyne.KeyU), atDesk, onDesk((*desk).undo)},
	}
}

func bookCommands() []command {
	return []command{
		{bookCommand, ctrl(fyne.KeyB), inWorkspace, onDesk((*desk).lookUpFocused)},
		{"Back in the code book", ctrl(fyne.KeyLeftBracket), inBook, onDesk(func(d *desk) { d.book.goBack() })},
		{"Next index", ctrl(fyne.KeyPageDown), inBook, onDesk(func(d *desk) { d.book.turnBy(1) })},
		{"Previous index", ctrl(fyne.KeyPageUp), inBook, onDesk(func(d *desk) { d.book.turnBy(-1) })},
		{},
		{"Editions…", ctrlShift(fyne.KeyB), inWorkspace, onDesk((*desk).showEditions)},
		{"Import an edition…", ctrlShift(fyne.KeyI), inWorkspace, onDesk((*desk).chooseEdition)},
	}
}

func registryCommands() []command {
	onCertificate := func(s *shell) bool { return reportOpen(s) && ofDeaths(s) }
	ofTumours := func(s *shell) bool { return atDesk(s) && s.desk.workspace.HoldsTumours() }
	return []command{
		{"Certificate's lines, or tumours", ctrl(fyne.Key9), func(s *shell) bool { return ofTumours(s) || atDesk(s) && ofDeaths(s) },
			onDesk(func(d *desk) { d.related.open(d.related.tabs[0]) })},
		{"Add a tumour…", ctrlShift(fyne.KeyT), func(s *shell) bool { return reportOpen(s) && ofTumours(s) }, onDesk((*desk).addTumour)},
		{},
		{"Confirm the certificate", ctrlShift(fyne.KeyReturn), onCertificate, onDesk((*desk).confirmCertificate)},
		{"Underlying cause…", ctrlShift(fyne.KeyY), onCertificate, onDesk(func(d *desk) { d.askUnderlying("") })},
		{},
		{"Batch coding…", ctrlShift(fyne.KeyG), func(s *shell) bool { return atDesk(s) && ofDeaths(s) }, onDesk((*desk).askBatch)},
		{"Mortality statistics", ctrl(fyne.KeyG), ofDeaths, onDesk((*desk).showMortality)},
	}
}

func goCommands() []command {
	return []command{
		{"Next report", alt(fyne.KeyDown), atDesk, onDesk(func(d *desk) { d.queue.step(1) })},
		{"Previous report", alt(fyne.KeyUp), atDesk, onDesk(func(d *desk) { d.queue.step(-1) })},
		{"Search the queue", ctrlShift(fyne.KeyJ), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.queue.search })},
		{"Sort and filter the queue…", ctrl(fyne.KeyJ), atDesk, onDesk(func(d *desk) { d.queue.askView() })},
		{},
		{"Queue", ctrl(fyne.Key1), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.queue.list })},
		{"Report", ctrl(fyne.Key2), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.text.editor })},
		{"Suggestions", ctrl(fyne.Key3), atDesk, onDesk((*desk).focusSuggestions)},
		{"Similar reports", ctrl(fyne.Key4), atDesk, onDesk(func(d *desk) { d.related.open(&d.similar.tab) })},
		{"Codes on this report", ctrl(fyne.Key5), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.codes.list })},
		{"Coding checks", ctrl(fyne.Key6), atDesk, focusOn(func(d *desk) fyne.Focusable { return d.checks.findings })},
		{"Same patient", ctrl(fyne.Key7), atDesk, onDesk(func(d *desk) { d.related.open(&d.patient.tab) })},
		{"History", ctrl(fyne.Key8), atDesk, onDesk(func(d *desk) { d.related.open(&d.history.tab) })},
	}
}

func viewCommands() []command {
	return []command{
		{"Search the archive", ctrlShift(fyne.KeyF), inWorkspace, onDesk((*desk).showArchive)},
		{"Overview", ctrlShift(fyne.KeyO), inWorkspace, onDesk((*desk).showOverview)},
		{"Second look", ctrlShift(fyne.KeyL), inWorkspace, onDesk((*desk).showSecondLook)},
		{"Evaluate", ctrlShift(fyne.KeyV), inWorkspace, onDesk((*desk).showEvaluate)},
		{},
		{"Show or hide “Not suggested”", ctrl(fyne.KeyL), atDesk, onDesk(func(d *desk) { d.suggestions.toggleAside() })},
		{"Similar: only this code, or all", ctrlShift(fyne.KeyM), atDesk, onDesk(func(d *desk) { d.similar.toggleNarrow() })},
		{},
		{"Zoom in", ctrl(fyne.KeyEqual), inWorkspace, onDesk(func(d *desk) { d.zoom(1) })},
		{"Zoom out", ctrl(fyne.KeyMinus), inWorkspace, onDesk(func(d *desk) { d.zoom(-1) })},
		{"Normal size", ctrl(fyne.Key0), inWorkspace, onDesk(func(d *desk) { d.zoom(0) })},
		{"Reset the panes", nil, atDesk, onDesk((*desk).resetSplits)},
		{},
		{"Light theme", nil, always, func(s *shell) { s.setAppearance(light) }},
		{"Dark theme", nil, always, func(s *shell) { s.setAppearance(dark) }},
		{"Theme of the system", nil, always, func(s *shell) { s.setAppearance(followSystem) }},
	}
}

func securityCommands() []command {
	return []command{
		{lockCommand, ctrlShift(fyne.KeyW), canLock, onDesk((*desk).lockNow)},
		{"Change the passphrase…", nil, canLock, onDesk((*desk).askPassphraseChange)},
		{"New recovery key…", nil, canLock, onDesk(func(d *desk) { d.askNewRecoveryKey(func() {}) })},
		{"Remember or forget the passphrase…", nil, canLock, onDesk((*desk).askRemembering)},
		{},
		{"Audit trail", nil, inWorkspace, onDesk((*desk).showAudit)},
		{},
		{"Back up now…", nil, inWorkspace, onDesk((*desk).askBackup)},
		{"Automatic backups…", nil, inWorkspace, onDesk((*desk).showAutomaticBackups)},
		{restoreLabel + "…", nil, always, (*shell).restoreAny},
		{"Verify the workspace", nil, inWorkspace, onDesk((*desk).verify)},
		{},
		{"Erase this report…", nil, canErase, onDesk((*desk).askErase)},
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

func altShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierAlt | fyne.KeyModifierShift}
}

func always(*shell) bool         { return true }
func inWorkspace(s *shell) bool  { return s.desk != nil && s.lock == nil }
func ofDeaths(s *shell) bool     { return inWorkspace(s) && s.desk.workspace.SelectsCauses() }
func inBook(s *shell) bool       { return inWorkspace(s) && s.desk.book.shown }
func atDesk(s *shell) bool       { return inWorkspace(s) && s.window.Content() == s.desk.screen }
func reportOpen(s *shell) bool   { return atDesk(s) && s.desk.editable() }
func codeSelected(s *shell) bool { return atDesk(s) && s.desk.onCode() }

func hasCareSetting(s *shell) bool {
	return reportOpen(s) && !s.desk.workspace.Settings().TakesComplaints()
}

func reportIs(status report.Status) func(*shell) bool {
	return func(s *shell) bool { return atDesk(s) && s.desk.report.Status == status && s.desk.draft.holds == 0 }
}

func onDesk(run func(*desk)) func(*shell) { return func(s *shell) { run(s.desk) } }

func focusOn(target func(*desk) fyne.Focusable) func(*shell) {
	return func(s *shell) { s.window.Canvas().Focus(target(s.desk)) }
}
