package gui

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

const (
	shownOffers = 6
	iconIndent  = 22
)

// checksPane shows what the coding checks say of the report's codes and, below that, what they could not check.
type checksPane struct {
	desk     *desk
	view     fyne.CanvasObject
	summary  *text
	findings *page
	review   codebook.Review
	ready    bool // the review is of the codes on screen
	checking latest
}

func newChecksPane(d *desk) *checksPane {
	p := &checksPane{desk: d, summary: small("").bold(), findings: newPage()}
	head := inset(0, gap, atLeast(0, 24, line(body("Coding checks").bold().uncut(), p.summary, nil)))
	p.view = atLeast(0, 72, card(inset(4, 4, above(head, p.findings))))
	return p
}

// check reviews the desk's report. Until that is done, the old findings offer no fixes.
func (p *checksPane) check() {
	r := p.desk.report
	p.ready = false
	ask(p.desk.tasks, &p.checking, 0, func(context.Context) (codebook.Review, error) { return p.desk.workspace.Check(r), nil },
		func(review codebook.Review, _ error) {
			p.review, p.ready = review, true
			p.refresh()
			p.findings.rewind()
			p.desk.codes.refresh()
		})
}

// faulty reports whether an error concerns a code.
func (p *checksPane) faulty(code report.Code) bool {
	return slices.ContainsFunc(p.review.Errors(), func(f codebook.Finding) bool { return slices.Contains(f.Codes, code) })
}

func (p *checksPane) refresh() {
	d := p.desk
	if d.report.Key == 0 {
		p.summary.set("")
		p.findings.set([]passage{p.allClear()})
		return
	}
	var gaps, findings []passage
	if book, covered := d.workspace.Shelf().For(d.report.Date); !covered {
		gaps = append(gaps, passage{size: sizeSmall, indent: iconIndent, icon: theme.NewColoredResource(theme.WarningIcon(), colorWarning),
			phrases: slices.Concat([]phrase{plain(book.Uncovered(d.report.Date) + "  ")}, d.editionLinks())})
	}
	for _, skipped := range p.review.NotRun {
		gaps = append(gaps, passage{phrases: []phrase{muted(skipped)}, size: sizeSmall})
	}
	for _, finding := range p.review.Findings {
		told := describeFinding(finding, p.fixes(finding))
		told[0].above = float32(min(len(findings), 1) * 5)
		findings = append(findings, told...)
	}
	errors := len(p.review.Errors())
	var counts []string
	if errors > 0 {
		counts = append(counts, count(errors, "error"))
	}
	if advice := len(p.review.Findings) - errors; advice > 0 {
		counts = append(counts, count(advice, "note")+" of advice")
	}
	if len(p.review.NotRun) > 0 {
		counts = append(counts, "not all could run")
	}
	if p.summary.setIn(facts(counts...), colorMuted); errors > 0 {
		p.summary.setIn(facts(counts...), theme.ColorNameError)
	}
	if len(p.review.Findings) == 0 && p.ready && (len(gaps) == 0 || len(d.report.Codes) > 0) {
		findings = append(findings, p.allClear())
	}
	p.findings.set(append(findings, gaps...))
}

func (p *checksPane) allClear() passage {
	told := passage{size: sizeSmall}
	switch {
	case len(p.desk.report.Codes) == 0:
		told.phrases = []phrase{muted("Codes are checked as you add them.")}
	case len(p.review.NotRun) > 0:
		told.phrases = []phrase{plain("Nothing found by the checks that could run.")}
	default:
		told.phrases, told.icon, told.indent = []phrase{plain("These codes pass every check.")}, theme.NewSuccessThemedResource(theme.ConfirmIcon()), iconIndent
	}
	return told
}

// describeFinding tells an error from advice by its word and its icon, as well as its colour.
func describeFinding(f codebook.Finding, fixes []phrase) []passage {
	kind, icon := phrase{words: "Advice  ", color: colorWarning, bold: true}, theme.InfoIcon()
	if f.Error {
		kind.words, kind.color, icon = "Error  ", theme.ColorNameError, theme.ErrorIcon()
	}
	told := []passage{{
		phrases: slices.Concat([]phrase{kind, plain(f.Message + "  ")}, fixes),
		size:    sizeSmall, indent: iconIndent, icon: theme.NewColoredResource(icon, kind.color),
	}}
	if f.Quote != "" {
		told = append(told, passage{phrases: []phrase{muted(shortened(f.Quote))}, size: sizeSmall, indent: iconIndent})
	}
	return told
}

// shortened cuts a long note, which would hide the next finding. The code book has it in full.
func shortened(quote string) string {
	const letters = 150
	if start := fmt.Sprintf("%.*s", letters, quote); start != quote {
		return start[:max(0, strings.LastIndexByte(start, ' '))] + " …”"
	}
	return quote
}

// fixes are the links that settle a finding in one step, or else lead to where the book does.
func (p *checksPane) fixes(f codebook.Finding) []phrase {
	d, code := p.desk, f.Codes[0]
	book := d.workspace.Book(d.report)
	var links []phrase
	offer := func(words string, action func()) {
		links = append(links, linked(words, func() {
			if p.ready {
				action()
			}
		}), plain("   "))
	}
	switch {
	case d.report.Status == report.Final:
	case f.Remedy != "":
		for _, r := range f.Offers[:min(len(f.Offers), shownOffers)] {
			offer("Use "+r.String(), func() { d.replace(code, r.First) })
		}
		offer("Choose in the code book", func() { d.book.open(book, only(code), code) })
		return links
	case f.Error:
		for _, faulty := range f.Codes {
			offer("Remove "+string(faulty), func() { d.remove(faulty) })
		}
	default:
		if misplaced, places := d.workspace.Misplaced(d.report, f); places != 0 {
			offer("Put "+string(misplaced)+" before it", func() { d.move(misplaced, places) })
		}
		for _, r := range f.Offers[:min(len(f.Offers), shownOffers)] {
			if entry, _ := book.Lookup(r.First); entry.Billable && r.First == r.Last {
				offer("Add "+r.String(), func() { d.accept(r.First) })
			} else {
				offer("See "+r.String(), func() { d.lookUp(r) })
			}
		}
	}
	offer("Look up "+string(code), func() { d.lookUp(only(code)) })
	return links
}

// editionLinks are the two steps to a newer edition. The page opens in the coder's browser.
func (d *desk) editionLinks() []phrase {
	links := []phrase{linked("Import an edition…", d.chooseEdition)}
	if address := d.workspace.Settings().Classification.PublisherPage(); address != "" {
		links = append(links, plain("   "), linked("Publisher's page", func() { d.browse(address) }))
	}
	return links
}

func (s *shell) browse(address string) {
	page, err := url.Parse(address)
	if err == nil {
		err = s.app.OpenURL(page)
	}
	if err != nil {
		s.confirm("No browser opened", "The page is at "+address, "Copy the address", func() { s.app.Clipboard().SetContent(address) })
	}
}

// askOverride asks why a report is to be finalised in spite of its errors.
func (d *desk) askOverride(faults []codebook.Finding, finalise func(reason string)) {
	listed := newPage()
	for _, fault := range faults {
		told := describeFinding(fault, nil)
		told[0].above = 6
		listed.passages = append(listed.passages, told...)
	}
	m := d.newModal("Finalise with "+count(len(faults), "coding error")+"?", "Back to the codes")
	m.askReason("Finalise anyway", "Why are these codes right?", atLeast(620, float32(min(len(faults), 5)*60), listed), finalise)
}
