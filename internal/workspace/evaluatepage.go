package workspace

import (
	"fmt"
	"slices"

	"icdesk/classifier/evaluate"
	"icdesk/internal/report"
	"icdesk/internal/results"
)

// Page lays the evaluation out for the window, the terminal and files.
func (e Evaluation) Page() results.Page {
	page := results.Page{Title: "ICDesk evaluation", Warnings: e.Warnings, Notes: e.Notes, Plots: e.plots()}
	scores := e.sideBySide("Scores", "With 95% intervals. Precision, recall and F are of the proposed codes.",
		func(m MethodResult) []evaluate.Estimate {
			return append(slices.Clone(m.Headlines), evaluate.Estimate{Label: evaluate.Label{Name: "Calibration gap"}, Value: m.Calibration})
		})
	averages := e.sideBySide("Averages", fmt.Sprintf("Micro pools all codes; macro counts each code once. Common codes make up %g%% of the history's coding.",
		100*evaluate.CommonShare), func(m MethodResult) []evaluate.Estimate { return m.Averages })
	page.Tables = []results.Table{scores, averages}
	for _, m := range e.Methods {
		if m.Differences != nil {
			page.Tables = append(page.Tables, m.differenceTable(e.Methods[0].Name))
		}
	}
	for _, tableOf := range []func(MethodResult) results.Table{
		MethodResult.confidenceTable, func(m MethodResult) results.Table { return m.codeTable(e.Beta) },
		MethodResult.confusionTable, MethodResult.thinTable, MethodResult.curveTable, MethodResult.calibrationTable,
	} {
		for _, m := range e.Methods {
			t := tableOf(m)
			t.Method = m.Name
			page.Tables = append(page.Tables, t)
		}
	}
	return page
}

func estimateCell(form results.Form, e evaluate.Estimate) results.Cell {
	if e.Unmeasured {
		return results.Cell{}
	}
	return results.Cell{Form: form, Value: e.Value, Low: e.Interval[0], High: e.Interval[1]}
}

// scoreCell is blank if the value rests on nothing.
func scoreCell(value float64, restsOn int) results.Cell {
	return estimateCell(results.Score, evaluate.Estimate{Value: value, Unmeasured: restsOn == 0})
}

func (e Evaluation) sideBySide(name, note string, estimates func(MethodResult) []evaluate.Estimate) results.Table {
	t := results.Table{Name: name, Note: note, Subject: "Measure"}
	for _, m := range e.Methods {
		t.Columns = append(t.Columns, m.Name)
		for i, estimate := range estimates(m) {
			if i == len(t.Rows) {
				t.Rows = append(t.Rows, results.Row{Name: estimate.Name})
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, estimateCell(results.Score, estimate))
		}
	}
	return t
}

func (m MethodResult) differenceTable(first string) results.Table {
	t := results.Table{
		Name: "Paired test", Method: m.Name, Subject: "Measure", Columns: []string{"Difference", "p"},
		Note: fmt.Sprintf("This method less “%s”, on the same reports. With p under 0.05, chance is an unlikely cause.", first),
	}
	for _, d := range m.Differences {
		verdict := "no clear difference"
		if d.P < 0.05 && d.Value > 0 {
			verdict = "better"
		} else if d.P < 0.05 {
			verdict = "worse"
		}
		t.Rows = append(t.Rows, results.Row{Name: d.Name, Title: verdict, Cells: []results.Cell{estimateCell(results.Gap, d.Estimate), scoreCell(d.P, 1)}})
	}
	return t
}

func (m MethodResult) confidenceTable() results.Table {
	t := results.Table{
		Name: "Confidence", Subject: "From", Columns: []string{"First suggestions", "Right", "Whole reports", "Wholly right"},
		Note: "Above this confidence, this share is right this often. A first suggestion goes by its probability; " +
			"a whole report by its closest call, as in the queue, and needs exactly the right codes.",
	}
	for i, first := range m.FirstRight {
		row := results.Row{Name: fmt.Sprintf("%.0f%%", 100*first.From)}
		for _, reach := range []evaluate.Reach{first, m.AllRight[i]} {
			row.Cells = append(row.Cells, results.Cell{Form: results.Percent, Value: reach.Share}, estimateCell(results.Percent, reach.Right))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// explain returns a code's title, unless that only repeats a label.
func (m MethodResult) explain(code report.Code) string {
	if title := m.title(code); title != string(code) {
		return title
	}
	return ""
}

func (m MethodResult) codeTable(beta float64) results.Table {
	t := results.Table{
		Name: "Codes", Note: "Each code that coders gave or the method proposed, the commonest first.", Subject: "Code",
		Columns: []string{"In history", "Given", "Proposed", "Precision", "Recall", fmt.Sprintf("F%g", beta)},
	}
	for _, c := range m.Codes {
		if c.Wanted+c.Proposed > 0 {
			t.Rows = append(t.Rows, results.Row{Name: string(c.Code), Title: m.explain(c.Code), Cells: []results.Cell{
				results.Whole(c.History), results.Whole(c.Wanted), results.Whole(c.Proposed),
				scoreCell(c.Precision(), c.Proposed), scoreCell(c.Recall(), c.Wanted), scoreCell(c.F(beta), 1),
			}})
		}
	}
	return t
}

func (m MethodResult) confusionTable() results.Table {
	t := results.Table{Name: "Confusions", Note: "The coder's code, and what the method gave in its place.", Subject: "Coder → method", Columns: []string{"Reports"}}
	for _, c := range m.Confusions {
		row := results.Row{Name: fmt.Sprintf("%s → %s", c.Right, c.Instead), Cells: []results.Cell{results.Whole(c.Reports)}}
		if right, instead := m.explain(c.Right), m.explain(c.Instead); right+instead != "" {
			row.Title = right + " → " + instead
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (m MethodResult) thinTable() results.Table {
	t := results.Table{Name: "Too little history", Subject: "Code", Columns: []string{"In history", "Given", "Missed"}}
	thin := slices.DeleteFunc(slices.Clone(m.Codes), func(c evaluate.CodeResult) bool { return !c.Thin() })
	slices.SortStableFunc(thin, func(a, b evaluate.CodeResult) int { return (b.Wanted - b.Right) - (a.Wanted - a.Right) })
	var given, missed int
	for _, c := range thin {
		given, missed = given+c.Wanted, missed+c.Wanted-c.Right
		t.Rows = append(t.Rows, results.Row{Name: string(c.Code), Title: m.explain(c.Code), Cells: []results.Cell{
			results.Whole(c.History), results.Whole(c.Wanted), results.Whole(c.Wanted - c.Right),
		}})
	}
	t.Note = fmt.Sprintf("Codes on fewer than %d reports of the history: %d. The method missed %d of their %d uses.", evaluate.ThinBelow, len(thin), missed, given)
	return t
}

func (m MethodResult) curveTable() results.Table {
	t := results.Table{Name: "Precision and recall", Note: "Of all codes from a probability up.", Subject: "From", Columns: []string{"Precision", "Recall"}, Plotted: true}
	for _, p := range m.Curve {
		t.Rows = append(t.Rows, results.Row{Name: fmt.Sprintf("%.0f%%", 100*p.From), Cells: []results.Cell{scoreCell(p.Precision, 1), scoreCell(p.Recall, 1)}})
	}
	return t
}

func (m MethodResult) calibrationTable() results.Table {
	t := results.Table{
		Name: "Calibration", Note: "The proposed codes, and the others from 5%.", Subject: "Probability",
		Columns: []string{"Suggestions", "Mean probability", "Share right"}, Plotted: true,
	}
	for i, bin := range m.Bins {
		probability, right := bin.Means()
		t.Rows = append(t.Rows, results.Row{Name: fmt.Sprintf("%d%% to %d%%", 10*i, 10*i+10), Cells: []results.Cell{
			results.Whole(bin.Count), scoreCell(probability, bin.Count), scoreCell(right, bin.Count),
		}})
	}
	return t
}

func (e Evaluation) plots() []results.Plot {
	const leastPlotted = 5 // fewer suggestions make a point of noise
	curves := results.Plot{Name: "Precision and recall", Note: "as the least probability falls", XTitle: "Recall", YTitle: "Precision"}
	calibration := results.Plot{Name: "Calibration", Note: "the diagonal is ideal", XTitle: "Probability", YTitle: "Share right", Diagonal: true}
	for _, m := range e.Methods {
		curve, bins := results.Line{Name: m.Name}, results.Line{Name: m.Name}
		for _, p := range m.Curve {
			curve.X, curve.Y = append(curve.X, p.Recall), append(curve.Y, p.Precision)
		}
		for _, bin := range m.Bins {
			if probability, right := bin.Means(); bin.Count >= leastPlotted {
				bins.X, bins.Y = append(bins.X, probability), append(bins.Y, right)
			}
		}
		curves.Lines, calibration.Lines = append(curves.Lines, curve), append(calibration.Lines, bins)
	}
	return []results.Plot{curves, calibration}
}
