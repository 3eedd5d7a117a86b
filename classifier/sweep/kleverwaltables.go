package sweep

import (
	"fmt"
	"slices"

	"icdesk/classifier/knn"
)

var (
	settingColumns = []string{"k", "scoring", "top", "coverage"}
	scoreColumns   = []string{"precision", "recall", "F4"}
)

func (t *trial) settings() []string {
	top, coverage := fmt.Sprint(t.Top), fmt.Sprintf("1/%.0f", 1/t.Coverage)
	if t.Top == knn.Off {
		top = "all"
	}
	if t.Coverage == knn.Off {
		coverage = "none"
	}
	return []string{fmt.Sprint(t.K), string(t.Scoring), top, coverage}
}

func (t *trial) means(reports int) []string {
	mean := func(sum int64) string { return figure(float64(sum) / billion / float64(reports)) }
	return []string{mean(t.precision.Load()), mean(t.recall.Load()), mean(t.f4.Load())}
}

func kleverwalTables(unigrams, or grid, reports int) []Table {
	const listed = 10
	method := fmt.Sprintf(" (four-fold cross-validation, %d reports)", reports)
	leaders := func(name, topic, title string, g grid, covered bool) Table {
		table := Table{Name: name, Topic: topic, Title: title + method, Columns: slices.Concat([]string{"rank"}, settingColumns, scoreColumns)}
		for i, t := range g.best(func(t *trial) bool { return t.Top != knn.Off && (t.Coverage != knn.Off) == covered })[:listed] {
			table.Rows = append(table.Rows, slices.Concat([]string{fmt.Sprint(i + 1)}, t.settings(), t.means(reports)))
		}
		return table
	}
	return []Table{
		unlimitedTable(or, unigrams, reports, method),
		leaders("6.2", "Best with unigrams", "The best settings with unigram queries", unigrams, false),
		leaders("6.3", "Best with OR", "The best settings with an OR query", or, false),
		leaders("6.4", "Unigrams and coverage", "The best settings with unigram queries and coverage", unigrams, true),
		leaders("6.5", "OR and coverage", "The best settings with an OR query and coverage", or, true),
	}
}

func unlimitedTable(or, unigrams grid, reports int, method string) Table {
	const largestK = 20
	table := Table{Name: "6.1", Topic: "Number of neighbours", Title: "Every code of the k nearest proposed" + method, Columns: []string{"k"}}
	for k := range largestK {
		table.Rows = append(table.Rows, []string{fmt.Sprint(k + 1)})
	}
	for _, g := range []grid{or, unigrams} {
		for _, column := range append([]string{"rank"}, scoreColumns...) {
			table.Columns = append(table.Columns, string(g[0][0].Query)+" "+column)
		}
		for rank, t := range g.best(func(t *trial) bool { return t.Top == knn.Off && t.K <= largestK && t.Scoring == knn.SumScores }) {
			table.Rows[t.K-1] = slices.Concat(table.Rows[t.K-1], []string{fmt.Sprint(rank + 1)}, t.means(reports))
		}
	}
	return table
}

func testTable(validated *trial, validatedReports int, tested *trial, testedReports int) Table {
	row := func(name string, t *trial, reports int) []string {
		return slices.Concat([]string{name, fmt.Sprint(reports), string(t.Query)}, t.settings(), t.means(reports))
	}
	return Table{
		Name: "6.6", Topic: "Best of all, tested", Title: "The best of all settings, also on the 20% that had no part in choosing it",
		Columns: slices.Concat([]string{"set", "reports", "query"}, settingColumns, scoreColumns),
		Rows:    [][]string{row("development", validated, validatedReports), row("test", tested, testedReports)},
	}
}
