package gui

import (
	"cmp"
	"errors"

	"icdesk/internal/exchange"
	"icdesk/internal/workspace"
)

var questions = map[exchange.Option]string{
	exchange.EncodingOption:      "Which text encoding is the file in?",
	exchange.DateOrderOption:     "How are its dates written?",
	exchange.IDColumnOption:      "Which column has the report's id?",
	exchange.TextColumnOption:    "Which column has the text?",
	exchange.CodeColumnOption:    "Which column has the codes?",
	exchange.DateColumnOption:    "Which column has the date?",
	exchange.PatientColumnOption: "Which column has the patient's id?",
}

// answerNames spells out the answers that are not plain already.
var answerNames = map[string]string{
	string(exchange.DayFirst):   "Day first (31/12/2026)",
	string(exchange.MonthFirst): "Month first (12/31/2026)",
}

func firstAmbiguity(result workspace.ImportResult) *exchange.AmbiguityError {
	for _, refusal := range result.Refused {
		if doubt, is := errors.AsType[*exchange.AmbiguityError](refusal.Reason); is {
			return doubt
		}
	}
	return nil
}

func settled(o exchange.Options, option exchange.Option, answer string) exchange.Options {
	switch option {
	case exchange.EncodingOption:
		o.Encoding = answer
	case exchange.DateOrderOption:
		o.DateOrder = exchange.DateOrder(answer)
	case exchange.IDColumnOption:
		o.Columns.ID = answer
	case exchange.TextColumnOption:
		o.Columns.Text = []string{answer}
	case exchange.CodeColumnOption:
		o.Columns.Codes = []string{answer}
	case exchange.DateColumnOption:
		o.Columns.Date = answer
	case exchange.PatientColumnOption:
		o.Columns.Patient = answer
	}
	return o
}

// askToSettle asks what the command line takes as a flag. No answer is chosen beforehand.
func (d *desk) askToSettle(doubt *exchange.AmbiguityError, action string, answered func(string), skipped func()) {
	m, choice := d.newModal("How should this file be read?", "Skip").whenClosed(skipped), newDropdown([]string{""}, nil)
	choice.Options, choice.PlaceHolder = nil, "Choose one"
	for _, answer := range doubt.Choices {
		choice.Options = append(choice.Options, cmp.Or(answerNames[answer], answer))
	}
	again := m.leadsTo(action, func() { answered(doubt.Choices[choice.SelectedIndex()]) }).primary()
	again.Disable()
	choice.OnChanged = func(string) { again.Enable() }
	m.show(column(0, paragraph(capital(doubt.Problem)+"."), inset(gap, gap, labelled(questions[doubt.Option], choice))), choice)
}
