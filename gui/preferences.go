package gui

import "fyne.io/fyne/v2"

// Fyne's file dialog keeps the folder last browsed under this name. A folder can be named after a patient.
const browsedPreference = "fyne:fileDialogLastFolder"

// discreetApp is the app as Fyne's dialogs see it: the folder last browsed stays in memory.
type discreetApp struct {
	fyne.App
	preferences *discreetPreferences
}

func discreet(a fyne.App) fyne.App {
	return discreetApp{a, &discreetPreferences{Preferences: a.Preferences()}}
}

func (a discreetApp) Preferences() fyne.Preferences { return a.preferences }

type discreetPreferences struct {
	fyne.Preferences
	browsed string
}

func (p *discreetPreferences) String(name string) string {
	if name == browsedPreference {
		return p.browsed
	}
	return p.Preferences.String(name)
}

func (p *discreetPreferences) SetString(name, value string) {
	if name == browsedPreference {
		p.browsed = value
		return
	}
	p.Preferences.SetString(name, value)
}
