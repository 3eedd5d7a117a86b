package gui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

// showEditions lists the loaded editions, the newest first.
func (d *desk) showEditions() {
	m, shelf := d.newModal(d.worded("Editions"), "Close"), d.workspace.Shelf()
	books := slices.Clone(shelf.Books())
	slices.Reverse(books)
	read := func(i int) {
		m.close()
		d.book.open(books[i], codebook.Range{}, "")
	}
	makeDefault := func(i int) {
		m.close()
		d.afterSaving(func(error) func() {
			err := d.workspace.SetDefaultEdition(books[i].Name)
			return func() {
				d.shelfChanged()
				if d.showEditions(); err != nil {
					d.showError("The default did not change", err)
				}
			}
		})
	}
	rows := newList(func() int { return len(books) }, func() (fyne.CanvasObject, func(int)) {
		name, validity, contents, at := body("").bold().uncut(), small(""), small("").wrapped(2), 0
		standard := newChip("", func() { makeDefault(at) })
		actions := container.NewCenter(across(atLeast(104, 0, standard), newChip("Open", func() { read(at) })))
		return line(nil, column(1, line(name, validity, nil), contents), actions), func(i int) {
			at = i
			name.set(editionName(books[i]))
			validity.set(cmp.Or(books[i].Validity(), "No dates"))
			contents.set(books[i].Contents())
			if standard.offer("Make default", false); books[i] == shelf.Default() {
				standard.state("Default", theme.ColorNameSuccess)
			}
		}
	})
	rows.HideSeparators = false
	rows.onKey = func(i int, key fyne.KeyName) {
		if isEnter(key) {
			read(i)
		} else if key == fyne.KeyD {
			makeDefault(i)
		}
	}
	m.leadsTo(d.worded("Import an edition…"), d.chooseEdition).primary()
	about := "A report uses the edition in force on its date. The default serves reports that are undated, or that no edition covers."
	if d.ownLabels() {
		about = "Reports use the default list. To change a list, import its file again."
	}
	m.show(column(0, paragraph(about),
		inset(4, gap, atLeast(800, 220, card(inset(4, 4, rows)))), inset(0, gap, small("Enter opens one · D makes it the default"))), rows)
}

// shelfChanged brings everything on screen under the editions as they are now.
func (d *desk) shelfChanged() {
	d.advise(0)
	d.checks.check()
	d.refresh()
	if book := d.workspace.Book(d.report); d.book.shown {
		d.book.load(book, d.book.selected())
	} else {
		d.prepareSearch(book)
	}
}

func (d *desk) chooseEdition() { d.askForEdition(d.worded("Import an edition"), "Cancel", "") }

// offerEdition greets a new workspace.
func (d *desk) offerEdition() {
	title := "Import your code book"
	why := "This workspace starts with " + d.workspace.Shelf().Default().Name +
		", which has titles only. The official edition adds today's codes, the notes behind the coding checks, and an index that improves suggestions.\n\n"
	if d.workspace.Settings().TakesComplaints() {
		title, why = "Import your presenting complaints", "With your list, ICDesk proposes complaints from the first note on. It also learns them from coded notes.\n\n"
	} else if d.ownLabels() {
		title, why = "Import your labels", "ICDesk learns your labels from coded reports. If you have a list of them, it can start from that.\n\n"
	}
	d.askForEdition(title, "Later", why)
}

func (d *desk) askForEdition(title, wayOut, why string) {
	what := "Choose the publisher's zip, file or folder, or a CSV or Excel list."
	if d.ownLabels() {
		what = "Choose a CSV or Excel file with one in each row and, if you like, a column of synonyms."
	}
	about := column(0, paragraph(why+what+" You can also drop it on the window at any time."))
	if address := d.workspace.Settings().Classification.PublisherPage(); address != "" {
		link := newButton(address, theme.DownloadIcon(), func() { d.browse(address) }).quiet()
		about.Add(inset(0, gap, across(small("Publisher's page").bold().uncut(), link)))
	}
	d.newModal(title, wayOut).askPath(about, "Import", d.browseFile, func(path string) {
		d.importEdition([]string{path}, workspace.EditionOptions{}, func() {})
	})
}

// importEdition calls then once the coder has seen the outcome.
func (d *desk) importEdition(paths []string, o workspace.EditionOptions, then func()) {
	var result workspace.EditionResult
	d.withProgress("Importing the code book", func(ctx context.Context, progress workspace.Progress) (err error) {
		o.Progress = progress
		result, err = d.workspace.ImportEdition(ctx, paths, o)
		return err
	}, func(err error) {
		again := func(o workspace.EditionOptions) { d.importEdition(paths, o, then) }
		unnamed, isUnnamed := errors.AsType[*workspace.UnnamedEditionError](err)
		doubt, isDoubt := errors.AsType[*exchange.AmbiguityError](err)
		switch {
		case errors.Is(err, context.Canceled):
			d.status.tell("The import was cancelled, and nothing changed")
		case isUnnamed:
			d.askEditionName(unnamed.File, o, again)
		case isDoubt && doubt.Option == exchange.EncodingOption:
			d.askToSettle(doubt, "Import", func(answer string) {
				o.Encoding = answer
				again(o)
			}, then)
		case err != nil && result.Loaded == nil:
			d.newModal("The code book was not imported", "Close").whenClosed(then).show(paragraph(sentence(err)+"\nNothing has changed."), nil)
		default:
			d.shelfChanged()
			d.showEditionResult(result, err, then)
		}
	})
}

func (d *desk) askEditionName(file string, o workspace.EditionOptions, named func(workspace.EditionOptions)) {
	m, problem := d.newModal("Which edition is this?", "Cancel"), newProblemLabel(nil)
	name, from, to := newField("Such as ICD-10-CM FY2026"), newField("Such as 2025-10-01"), newField("Empty if still in force")
	submit := func() {
		var fromErr, toErr error
		o.Name = strings.TrimSpace(name.Text)
		o.From, fromErr = optionalDate(from.Text)
		o.To, toErr = optionalDate(to.Text)
		switch err := cmp.Or(fromErr, toErr); {
		case o.Name == "":
			problem.tell(errors.New("give the edition a name"))
		case err != nil:
			problem.tell(err)
		case o.To != "" && o.To < o.From:
			problem.tell(errors.New("the last day is before the first"))
		default:
			m.close()
			named(o)
		}
	}
	for _, f := range []*field{name, from, to} {
		f.OnSubmitted = func(string) { submit() }
	}
	m.offer("Import", submit)
	m.show(column(0, paragraph(file+" does not say. Files with the same name here combine, and the dates decide which reports use them."),
		inset(gap, gap, column(gap, labelled("Name", name),
			abreast(labelled("First day in force", from), labelled("Last day", to)), problem.text))), name)
}

func (d *desk) showEditionResult(result workspace.EditionResult, err error, then func()) {
	m, affected := d.newModal("Code book imported", "Close").whenClosed(then), result.Affected
	content := column(0, paragraph(strings.Join(result.Loaded, "\n")))
	if err != nil {
		content.Add(paragraph("The open reports could not be checked. " + sentence(err)))
	}
	if skipped := result.NotNeeded(); skipped != "" {
		content.Add(inset(0, gap, small(skipped)))
	}
	rows := newList(func() int { return len(affected) }, func() (fyne.CanvasObject, func(int)) {
		id, date, outcome := body("").bold().keepingEnd(), small(""), small("")
		return line(across(atLeast(220, 0, id), atLeast(76, 0, date)), outcome, nil), func(i int) {
			a := affected[i]
			id.set(a.ID)
			date.set(cmp.Or(string(a.Date), "Undated"))
			if outcome.setIn("No coding errors", colorMuted); len(a.Errors) > 0 {
				outcome.setIn(count(len(a.Errors), "error")+": "+a.Errors[0].Message, theme.ColorNameError)
			}
		}
	})
	rows.openWith(func(i int) {
		m.close()
		d.backToDesk()
		d.open(affected[i].Key)
		then()
	})
	if len(affected) > 0 {
		content.Add(inset(gap, gap, labelled("It applies to "+count(len(affected), "open report")+". Choose one to open it.",
			atLeast(720, float32(min(len(affected), 7)*31+gap), card(inset(4, 4, rows))))))
	}
	m.show(content, nil)
}
