package gui

import (
	"icdesk/internal/codebook"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

func (d *desk) confirmCertificate() {
	switch sheet := d.certificate.sheet; {
	case !d.certificate.decidable():
	case sheet.Settled() && sheet.Confirmed:
		d.status.tell("All is confirmed. " + d.keyFor(finaliseCommand) + " finalises the certificate.")
	case sheet.Settled():
		d.status.tell("Choose an underlying cause")
	default:
		d.decide("Confirmed the lines and the underlying cause", "", func(key report.Key) (report.Report, error) { return d.workspace.ConfirmSheet(key, sheet) })
	}
}

func (p *certificatePane) makeCause(i int) {
	d, sheet := p.desk, p.sheet
	switch {
	case !p.decidable():
	case i == causeRow || p.row(i).Code == "":
		p.askCode(i, "")
	default:
		d.decide("Chose "+string(p.row(i).Code)+" as the underlying cause", "", func(key report.Key) (report.Report, error) {
			return d.workspace.SelectLine(key, sheet, i-1)
		})
	}
}

func (p *certificatePane) codeLine(sheet workspace.Sheet, i int, code report.Code) {
	d, told := p.desk, "Gave line "+sheet.Lines[i].Label+" the code "+string(code)
	if code == "" {
		told = "Removed " + string(sheet.Lines[i].Code)
	}
	if p.decidable() {
		d.decide(told, code, func(key report.Key) (report.Report, error) { return d.workspace.CodeLine(key, sheet, i, code) })
	}
}

// askCode asks for a row's code, starting with what the coder has typed.
func (p *certificatePane) askCode(i int, typed string) {
	if !p.decidable() {
		return
	}
	d, sheet, l := p.desk, p.sheet, p.row(i)
	if i == causeRow {
		d.askUnderlying(typed)
		return
	}
	words := oneLine(sheet.Text[l.Words.Start:l.Words.End])
	d.pickCode(codeQuestion{
		title: "Line " + l.Label + ": “" + words + "”", about: "ICDesk learns the wording.", action: "Assign", report: d.report, typed: typed,
		offers: func(book *codebook.Book) ([]codebook.Entry, error) {
			if l.Code != "" {
				return workspace.Alternatives(book, l.Code, pickerLimit), nil
			}
			return d.workspace.SearchCodes(book, words, pickerLimit)
		},
		chosen: func(code report.Code) { p.codeLine(sheet, i-1, code) },
	})
}

// askUnderlying offers the suggestions that can be a cause, and takes any other code.
func (d *desk) askUnderlying(typed string) {
	r, suggestions := d.report, d.advice.Suggestions
	d.pickCode(codeQuestion{
		title: "Underlying cause", about: "It need not be the code of a line.", action: "Choose", report: r, typed: typed,
		offers: func(book *codebook.Book) (offered []codebook.Entry, _ error) {
			for _, s := range suggestions {
				if entry, listed := book.Lookup(s.Code); listed && d.workspace.RefusesAsCause(r, s.Code) == nil {
					offered = append(offered, entry)
				}
			}
			return offered, nil
		},
		chosen: func(code report.Code) {
			d.decide("Chose "+string(code)+" as the underlying cause", code, func(key report.Key) (report.Report, error) {
				return d.workspace.ChooseUnderlying(key, code)
			})
		},
	})
}
