package gui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

const textSizePreference = "textSize"

var (
	appearances   = []appearance{followSystem, light, dark}
	textSizes     = []float64{0.9, 1, 1.15, 1.3}
	textSizeNames = []string{"Small", "Normal", "Large", "Largest"}

	careSettingHints = map[report.CareSetting]string{
		report.Outpatient:     "An uncertain diagnosis is not coded; its signs and symptoms are.",
		report.Inpatient:      "A diagnosis that is still uncertain at discharge is coded as if it were established.",
		report.CancerRegistry: "The registries' list of ambiguous terms decides whether an uncertain diagnosis counts.",
	}
)

func (s *shell) atTextSize(t fyne.Theme) fyne.Theme {
	return sizedTheme{t, float32(textSizes[s.textSize()])}
}

// textSize is a place in textSizes.
func (s *shell) textSize() int {
	if at := slices.Index(textSizes, s.app.Preferences().Float(textSizePreference)); at >= 0 {
		return at
	}
	return slices.Index(textSizes, 1)
}

func (s *shell) chosenAppearance() appearance {
	return appearance(s.app.Preferences().String(appearancePreference))
}

// settingsScreen changes the workspace's customs, and this computer's looks. Each change takes effect at once.
type settingsScreen struct {
	*subscreen
	care, theme, size, idle *dropdown
	careHint                *text
	abbreviations, phrases  *customList
	relearning              *progressCard
	customs                 workspace.Customs
}

func (d *desk) showSettings() {
	s := subscreenOf(d, newSettingsScreen)
	s.load()
	s.open()
}

func newSettingsScreen(d *desk) *settingsScreen {
	s := &settingsScreen{careHint: small("").wrapped(2)}
	s.care = newDropdown(spelledAll(report.CareSettings), func(i int) {
		s.change(func(c *workspace.Customs) { c.Setting = report.CareSettings[i] }, s.tellFailure)
	})
	s.theme = newDropdown([]string{"As the system", "Light", "Dark"}, func(i int) { d.setAppearance(appearances[i]) })
	s.size = newDropdown(textSizeNames, func(i int) {
		d.app.Preferences().SetFloat(textSizePreference, textSizes[i])
		d.setAppearance(d.chosenAppearance())
		d.post(func() { // Fyne makes room for a taller menu bar only when it is given content
			if d.frontSubscreen() == s.subscreen {
				d.window.SetContent(s.subscreen)
			}
		})
	})
	s.idle = newDropdown(idleNames, func(i int) { d.app.Preferences().SetFloat(idlePreference, idleMinutes[i]) })
	lockHint := "Unlocking needs the passphrase. " + d.keyFor(lockCommand) + " locks at once."
	if !d.workspace.Encrypted() {
		lockHint = "This workspace has no passphrase, so it never locks."
	}
	s.abbreviations, s.phrases = newCustomList(d, s.abbreviationKind()), newCustomList(d, s.phraseKind())
	s.relearning = newProgressCard(d, "Reading the history with your abbreviations", func() {}) // the next suggestion takes it up again
	general := container.NewGridWithColumns(2,
		titledCard(body("Coding"), small("for everyone in this workspace"), nil, inset(10, gap, column(6, labelled("Care setting", s.care), s.careHint))),
		titledCard(body("Appearance and lock"), small("on this computer"), nil, inset(10, gap, column(6,
			abreast(labelled("Theme", s.theme), labelled("Text size", s.size), labelled("Lock when idle for", s.idle)), small(lockHint)))))
	s.subscreen = newSubscreen(d, "Settings", nil, above(general, container.NewGridWithColumns(2, s.abbreviations.view, container.NewStack(s.phrases.view, s.relearning.Container))),
		"Changes are saved at once · In a list, Enter changes a line and Delete removes it", s.abbreviations.add) // not the care setting, which one stray arrow would change for everyone
	return s
}

// load shows what is in force.
func (s *settingsScreen) load() {
	d := s.desk
	s.customs = d.workspace.Customs()
	for box, at := range map[*dropdown]int{
		s.care: slices.Index(report.CareSettings, s.customs.Setting), s.theme: slices.Index(appearances, d.chosenAppearance()), s.size: d.textSize(),
		s.idle: slices.Index(idleMinutes, d.idleLimit()),
	} {
		box.Selected = box.Options[max(at, 0)]
		box.Refresh()
	}
	if s.careHint.set(careSettingHints[s.customs.Setting]); d.workspace.Settings().TakesComplaints() {
		s.care.Selected = spelled(report.Triage)
		s.care.Disable()
		s.careHint.set("A suspected condition counts as a complaint, and a denied one does not.")
	}
	s.abbreviations.load()
	s.phrases.load()
}

// change edits the customs as they are when the worker gets to it, so that quick changes never undo each other.
func (s *settingsScreen) change(edit func(*workspace.Customs), done func(error)) {
	d := s.desk
	d.afterSaving(func(error) func() {
		customs := d.workspace.Customs()
		edit(&customs)
		err := d.workspace.SetCustoms(customs)
		return func() {
			s.load()
			if done(err); err == nil {
				s.relearn()
			}
		}
	})
}

// relearn renews the desk's suggestions. After a change of abbreviations that takes a new fit.
func (s *settingsScreen) relearn() {
	d := s.desk
	runBehind(s.relearning, func(ctx context.Context, progress workspace.Progress) (struct{}, error) {
		return struct{}{}, d.workspace.Prepare(ctx, progress)
	}, func(struct{}, error) { // advise tells of any failure
		if d.report.Key != 0 {
			d.advise(0)
		}
	})
}

func (s *settingsScreen) tellFailure(err error) {
	if err != nil {
		s.desk.showError("The setting was not changed", err)
	}
}
