package gui

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"icdesk/classifier"
	"icdesk/internal/exchange"
	"icdesk/internal/results"
	"icdesk/internal/workspace"
)

// evaluateScreen measures methods on the workspace's own reports.
type evaluateScreen struct {
	*subscreen
	split             workspace.Split
	splits            *dropdown
	folds, from, file *field
	details           map[workspace.Split]fyne.CanvasObject
	start, export     *button
	methods           *methodList
	results           *resultsView
	running           *progressCard
}

var splitNames = map[workspace.Split]string{
	workspace.InFolds: "In folds", workspace.LeaveOneOut: "Leave one out", workspace.ByDate: "By date", workspace.OnTestFile: "On a test file",
}

func (d *desk) showEvaluate() { subscreenOf(d, newEvaluateScreen).open() }

func newEvaluateScreen(d *desk) *evaluateScreen {
	s := &evaluateScreen{folds: newField(""), from: newField("the latest fifth"), file: newField("A file of coded reports"), results: newResultsView()}
	s.start = newButton("Evaluate", theme.MediaPlayIcon(), func() { s.evaluate(exchange.Options{}) }).primary()
	s.export = newButton("Export…", theme.DownloadIcon(), func() { d.askExport("evaluation", ".html", ".csv", "figures and codes", s.results.page.Save) })
	s.methods = newMethodList(d, s.sweep)
	s.running = newProgressCard(d, "Measuring. You can go on coding meanwhile.", func() {
		if s.export.Disabled() { // work that ends behind a dialog leaves the focus on its hidden Cancel
			s.showInstead("The evaluation was cancelled", "")
		}
	})
	side := container.New(layout.NewGridLayoutWithRows(2), s.methods.view, s.results.contents)
	left := atLeast(250, 0, side)
	s.subscreen = newSubscreen(d, "Evaluate", across(s.newSplitPicker(), s.start, s.export),
		container.New(layout.NewBorderLayout(nil, nil, left, nil), left, container.NewStack(s.results.view, s.running.Container)),
		"Methods: Enter sets options, Delete removes · Results: Up and Down choose a table, Left and Right a method", s.start)
	s.showInstead("How well does each method code your reports?",
		"Choose methods and a way to hold reports out, and Evaluate. Nothing in the workspace changes.")
	return s
}

func (s *evaluateScreen) newSplitPicker() fyne.CanvasObject {
	s.folds.SetText(strconv.Itoa(workspace.DefaultFolds))
	for _, f := range []*field{s.folds, s.from, s.file} {
		f.OnSubmitted = func(string) { s.start.Tapped(nil) }
	}
	s.details = map[workspace.Split]fyne.CanvasObject{
		workspace.InFolds:    across(small("Folds").uncut(), roomFor("100", 14, s.folds)),
		workspace.ByDate:     across(small("Score from").uncut(), roomFor(s.from.PlaceHolder, 14, s.from)),
		workspace.OnTestFile: atLeast(340, 0, withBrowse(s.file, func() { s.desk.browseFile(s.file.setPath) })),
	}
	splits := []workspace.Split{workspace.InFolds, workspace.LeaveOneOut, workspace.ByDate, workspace.OnTestFile}
	s.splits = newChoice(splits, func(split workspace.Split) string { return splitNames[split] }, &s.split)
	picker := across(roomFor(splitNames[workspace.LeaveOneOut], 32, s.splits))
	for _, split := range splits {
		if detail := s.details[split]; detail != nil {
			setVisible(detail, split == s.split)
			picker.Add(detail)
		}
	}
	s.splits.OnChanged = func(string) {
		s.split = splits[s.splits.SelectedIndex()]
		for split, detail := range s.details {
			setVisible(detail, split == s.split)
		}
		s.content.Refresh()
	}
	return picker
}

// showInstead takes the figures away, so that none stand under choices that are not theirs.
func (s *evaluateScreen) showInstead(title, hint string) {
	s.focus = s.start
	s.export.Disable()
	s.results.clear(title, hint)
}

func (s *evaluateScreen) plan() (plan workspace.EvaluationPlan, err error) {
	plan.Methods, plan.Split = slices.Clone(s.methods.chosen), s.split
	switch typed := strings.TrimSpace(s.file.Text); s.split {
	case workspace.InFolds:
		if plan.Folds, _ = strconv.Atoi(strings.TrimSpace(s.folds.Text)); plan.Folds == 0 {
			err = errors.New("give the number of folds, such as 5")
		}
	case workspace.ByDate:
		plan.From, err = optionalDate(s.from.Text)
	case workspace.OnTestFile:
		if typed != "" {
			plan.TestFile = expandPath(typed)
		}
	}
	return plan, errors.Join(err, plan.Check())
}

func (s *evaluateScreen) evaluate(read exchange.Options) {
	d := s.desk
	plan, err := s.plan()
	if err != nil {
		d.showError("Nothing was evaluated", err)
		return
	}
	plan.Read = read
	s.measure(func(ctx context.Context, progress workspace.Progress) (results.Page, error) {
		evaluation, err := d.workspace.Evaluate(ctx, plan, progress)
		if doubt := firstAmbiguity(workspace.ImportResult{Refused: evaluation.Refused}); doubt != nil {
			err = doubt
		}
		if err != nil {
			return results.Page{}, err
		}
		return evaluation.Page(), nil
	}, func(doubt *exchange.AmbiguityError) {
		d.askToSettle(doubt, "Evaluate", func(answer string) { s.evaluate(settled(read, doubt.Option, answer)) }, func() {})
	})
}

func (s *evaluateScreen) sweep(o classifier.Options) {
	s.measure(func(ctx context.Context, progress workspace.Progress) (results.Page, error) {
		tables, err := s.desk.workspace.Sweep(ctx, o, workspace.SweptReports, progress)
		return workspace.SweepPage(o, tables), err
	}, nil)
}

func (s *evaluateScreen) measure(work func(context.Context, workspace.Progress) (results.Page, error), settle func(*exchange.AmbiguityError)) {
	d := s.desk
	s.showInstead("", "")
	s.running.show(0)
	d.window.Canvas().Focus(s.running.cancel)
	runBehind(s.running, work, func(page results.Page, err error) {
		inFront := d.frontSubscreen() == s.subscreen && d.takesCommands()
		if !inFront {
			d.status.tell("The evaluation has ended.")
		}
		if err != nil {
			s.showInstead("Nothing was measured", sentence(err))
			if doubt, is := errors.AsType[*exchange.AmbiguityError](err); is && inFront {
				settle(doubt)
			}
			return
		}
		s.results.show(page)
		s.export.Enable()
		if s.focus = s.results.names; inFront && d.window.Canvas().Focused() == s.start {
			s.results.names.takeFocus()
		}
	})
}
