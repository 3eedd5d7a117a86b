package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"icdesk/internal/exchange"
	"icdesk/internal/report"
)

// scoreTestFile takes the way that suggest takes, so that it scores exactly what that returns.
func (e *evaluation) scoreTestFile(ctx context.Context, progress Progress) error {
	var tests []report.Report
	for row, err := range exchange.Read(e.TestFile, e.w.ReadOptions(e.Read)) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if row.Refused != nil {
			e.refused = append(e.refused, Refusal{Where: row.Where, Reason: row.Refused})
		} else {
			tests = append(tests, row.Report)
		}
	}
	name, coded := filepath.Base(e.TestFile), 0
	for _, r := range tests {
		coded += min(1, len(r.Codes))
	}
	switch {
	case len(tests) == 0 && len(e.refused) > 0:
		return fmt.Errorf("%s: %w", e.refused[0].Where, e.refused[0].Reason)
	case coded == 0:
		return fmt.Errorf("no report in %s has codes, so there is nothing to score against", name)
	}
	e.note("The file %s was coded as the workspace would code it now. Reports in it: %d; in the history: %d.", name, len(tests), len(e.finals))
	if coded < len(tests) {
		e.warn("Reports without codes: %d. Whatever was proposed for them counts as wrong.", len(tests)-coded)
	}
	if len(e.refused) > 0 {
		// A reason may quote the row, so only its place goes into what is saved.
		e.warn("Rows that could not be read were not scored: %d. The first is %s.", len(e.refused), e.refused[0].Where)
	}
	questions := slices.Clone(tests)
	for i, r := range questions {
		questions[i] = uncoded(r)
	}
	for i, o := range e.Methods {
		err := e.w.SuggestAll(ctx, slices.Values(questions), o, func(_ report.Report, advice Advice) error {
			done := len(e.cases[i])
			if e.cases[i] = append(e.cases[i], e.caseOf(tests[done], o, advice)); done%20 == 0 {
				progress(float64(i*len(tests)+done) / float64(len(e.Methods)*len(tests)))
			}
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	e.noteCopies()
	return nil
}
