package gui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

const (
	previewRows   = 100
	readingRemark = "Reading…"
)

// importPreview shows what files would bring, and takes the options that change how they are read.
type importPreview struct {
	desk    *desk
	paths   []string
	options exchange.Options
	tried   workspace.ImportResult
	trying  latest

	summary         *text
	problem         problemLabel
	rows            *list
	mapping         *columnMapping
	encoding, order *dropdown
	passphrase      *field
	unlock          fyne.CanvasObject
	dryRun, start   *button
}

// trial is what a preview learns of the files.
type trial struct {
	result  workspace.ImportResult
	columns []exchange.Column
	locked  bool // a file is encrypted, perhaps one past the rows that are shown
}

func (d *desk) previewImport(paths []string, o exchange.Options) {
	if d.refusesImport() {
		return
	}
	p := &importPreview{desk: d, paths: paths, options: o, summary: body(""), problem: newProblemLabel(nil)}
	m := d.newModal("Import "+namedFiles(paths), "Cancel").whenClosed(p.trying.drop)
	leaveFor := func(next func([]string, exchange.Options)) func() {
		return func() {
			m.escape()
			next(paths, p.options)
		}
	}
	p.dryRun, p.start = m.offer("Dry run", leaveFor(d.tryImport)), m.offer("Import", leaveFor(d.importFiles))
	p.dryRun.Importance = widget.MediumImportance
	p.mapping = newColumnMapping(func(header string, role exchange.Role) {
		p.options.Columns = p.options.Columns.With(p.mapping.columns, header, role)
		p.try()
	})
	p.rows = newList(func() int { return len(p.tried.Rows) }, p.newRow)
	p.rows.HideSeparators = false
	tables := container.NewBorder(nil, nil, p.mapping.view, nil, titledCard(body("Reports"), small(""), nil, p.rows))
	m.show(inset(0, gap, column(gap, p.summary, d.roomy(960, 340, tables), p.optionsView(), p.problem.text)), nil)
	p.try()
}

func namedFiles(paths []string) string {
	name := filepath.Base(paths[0])
	if more := len(paths) - 1; more > 0 {
		name += " and " + count(more, "other file")
	}
	return name
}

func (p *importPreview) optionsView() fyne.CanvasObject {
	choice := func(option exchange.Option, chosen, unset string, answers []string) *dropdown {
		answers = append([]string{""}, answers...)
		names := []string{unset}
		for _, answer := range answers[1:] {
			names = append(names, cmp.Or(answerNames[answer], answer))
		}
		box := newDropdown(names, func(i int) {
			p.options = settled(p.options, option, answers[i])
			p.try()
		})
		box.Selected = names[max(0, slices.Index(answers, chosen))]
		return box
	}
	p.encoding = choice(exchange.EncodingOption, p.options.Encoding, "Automatic", exchange.Encodings)
	p.order = choice(exchange.DateOrderOption, string(p.options.DateOrder), "As the file shows", []string{string(exchange.DayFirst), string(exchange.MonthFirst)})
	p.passphrase = newPassphraseField("Then press Enter")
	p.passphrase.OnSubmitted = func(typed string) {
		p.options.Passphrase = typed
		p.try()
	}
	p.unlock = labelled("Passphrase of the file", p.passphrase)
	p.unlock.Hide()
	final := newDropdown([]string{"Provisional: a coder decides", "History: they are final"}, func(i int) {
		p.options.FinalCodes = i == 1
		p.try()
	})
	if p.options.FinalCodes {
		final.Selected = final.Options[1]
	}
	return abreast(
		labelled("Text encoding", p.encoding), labelled("Dates", p.order), labelled("Codes in HL7, FHIR and CDA", final), p.unlock)
}

func (p *importPreview) newRow() (fyne.CanvasObject, func(int)) {
	about, outcome, words := body("").bold(), small("").bold().uncut(), small("")
	return inset(2, 0, column(0, container.NewBorder(nil, nil, nil, outcome, about), words)), func(i int) {
		row := p.tried.Rows[i]
		r, ink := row.Report, colorMuted
		patient := r.Patient
		if patient != "" {
			patient = "patient " + patient
		}
		about.set(cmp.Or(facts(r.ID, string(r.Date), patient, listedCodes(r.Codes)), "Not read"))
		if row.Outcome == workspace.Refused || row.Outcome == workspace.Conflicting {
			ink = theme.ColorNameError
		}
		outcome.setIn(spelled(row.Outcome), ink)
		reason := strings.TrimPrefix(row.Reason, namedFiles(p.paths)+", ") // the title names a single file
		if doubt := firstAmbiguity(p.tried); doubt != nil {                // whose error names a flag of the command line
			reason = strings.Replace(reason, doubt.Error(), doubt.Problem, 1)
		}
		words.set(cmp.Or(reason, r.Text))
	}
}

func (p *importPreview) try() {
	d, o := p.desk, p.options
	p.summary.set(readingRemark)
	p.start.Disable()
	p.dryRun.Disable()
	ask(d.tasks, &p.trying, 0, func(ctx context.Context) (t trial, err error) {
		if len(p.paths) == 1 { // a column that is named must be in every file
			t.columns = exchange.MapColumns(p.paths[0], d.workspace.ReadOptions(o))
		}
		t.locked = exchange.FirstEncrypted(p.paths) != ""
		t.result, err = d.workspace.TryImport(ctx, p.paths, o, previewRows, func(float64) {})
		return t, err
	}, p.show)
}

func (p *importPreview) show(t trial, err error) {
	p.tried = t.result
	p.mapping.show(t.columns)
	if t.locked {
		setVisible(p.unlock, true)
	}
	p.rows.mark(noRow)
	p.rows.Refresh()
	opening := "Would be: "
	if t.result.Partial {
		opening = fmt.Sprintf("Of the first %d rows: ", previewRows)
	}
	p.summary.set(opening + t.result.String() + ".")
	question, answeredIn := p.openQuestion()
	if p.problem.set(question); err != nil {
		p.problem.tell(err)
	}
	// Among several files, or rows, one that is in doubt does not hold up the others.
	ready := err == nil && (question == "" || len(t.result.Rows) > len(t.result.Refused))
	setEnabled(p.start, ready)
	setEnabled(p.dryRun, ready)
	c := p.desk.window.Canvas()
	_, onButton := c.Focused().(*button)
	if answeredIn != nil {
		c.Focus(answeredIn)
	} else if ready && (onButton || c.Focused() == p.passphrase) {
		c.Focus(p.start)
	}
}

// openQuestion returns the first doubt that an option settles, and that option's control if it is one.
func (p *importPreview) openQuestion() (string, fyne.Focusable) {
	for _, refusal := range p.tried.Refused {
		if errors.Is(refusal.Reason, exchange.ErrPassphrase) {
			setVisible(p.unlock, true)
			return sentence(refusal.Reason), p.passphrase
		}
	}
	doubt := firstAmbiguity(p.tried)
	if doubt == nil {
		return "", nil
	}
	question := capital(doubt.Problem) + ". " + questions[doubt.Option]
	switch {
	case doubt.Option == exchange.EncodingOption:
		return question, p.encoding
	case doubt.Option == exchange.DateOrderOption:
		return question, p.order
	case len(p.mapping.columns) == 0:
		question += " Import that file on its own, to choose its columns."
	}
	return question, nil
}
