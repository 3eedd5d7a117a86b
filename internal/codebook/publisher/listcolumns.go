package publisher

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"sync"

	"icdesk/assets/headers"
	"icdesk/internal/codebook"
	"icdesk/internal/table"
)

var (
	languages = sync.OnceValue(func() []headers.Language { return headers.Load(table.Fold) })
	// A remark or a number does not change what a header means: "Title (English)", "Synonym 2".
	headerExtra = regexp.MustCompile(`\s*([(\[].*|[ _]?\d)$`)
)

var errReports = errors.New(`it looks like a table of reports, not a code book; import it as reports or, if it is a list of codes, keep only the columns "code", "title" and "synonyms"`)

// listColumns says where a list keeps what. A missing column is -1.
type listColumns struct {
	code, title int
	synonyms    []int
	headerless  bool
}

// columnsNamed lists the columns that have one of the names, the most telling first.
func columnsNamed(header []string, names func(headers.Language) []string) (columns []int) {
	ranks := map[int]int{}
	for column, cell := range header {
		whole, short := table.Fold(cell), table.Fold(headerExtra.ReplaceAllString(cell, ""))
		for _, language := range languages() {
			if rank := slices.IndexFunc(names(language), func(name string) bool { return name == whole || name == short }); rank >= 0 {
				columns, ranks[column] = append(columns, column), rank
				break
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	return columns
}

func listNamed(header []string, kind string) []int {
	return columnsNamed(header, func(l headers.Language) []string { return l.ListColumns[kind] })
}

func hasReportColumn(header []string, kind string) bool {
	return len(columnsNamed(header, func(l headers.Language) []string { return l.Columns[kind] })) > 0
}

func isReports(header []string) bool {
	titled := len(listNamed(header, "title")) > 0
	return len(header) > 1 && (hasReportColumn(header, "patient") || hasReportColumn(header, "id") && hasReportColumn(header, "date") ||
		!titled && hasReportColumn(header, "section")) || !titled && hasReportColumn(header, "text")
}

// codeColumn finds the code in a row of data.
func codeColumn(cells []string, c codebook.Classification) int {
	return slices.IndexFunc(cells[:min(len(cells), 2)], func(cell string) bool {
		_, found := parseRange(c, cell)
		return found
	})
}

// headerScore prefers named columns. In a list without them, the first row of data stands in.
func headerScore(c codebook.Classification) table.Score {
	return func(cells []string) int {
		named := len(listNamed(cells, "code")) + len(listNamed(cells, "title")) + len(listNamed(cells, "synonyms"))
		switch {
		case named > 0:
			return 1 + named
		case len(cells) > 1 && isReports(cells):
			return 2
		case codeColumn(cells, c) >= 0:
			return 1
		}
		return 0
	}
}

func findColumns(t table.Table, c codebook.Classification) (listColumns, error) {
	if isReports(t.Header) {
		return listColumns{}, errReports
	}
	columns := listColumns{code: -1, title: -1, headerless: t.Score < 2}
	codes, titles := listNamed(t.Header, "code"), listNamed(t.Header, "title")
	columns.synonyms = listNamed(t.Header, "synonyms")
	switch {
	case columns.headerless:
		columns.code = max(codeColumn(t.Header, c), 0)
	case len(codes) > 0:
		columns.code = codes[0]
	case c == codebook.None && len(titles) > 0:
		columns.code = titles[0]
	case len(t.Sample) > 0:
		columns.code = codeColumn(t.Sample[0].Cells, c)
	}
	if columns.code < 0 {
		return columns, errors.New(`it has no column of codes; name that column "code"`)
	}
	titles = slices.DeleteFunc(titles, func(column int) bool { return column == columns.code })
	for column := range t.Header {
		switch {
		case column == columns.code || slices.Contains(columns.synonyms, column):
		case columns.headerless && len(titles) > 0:
			columns.synonyms = append(columns.synonyms, column)
		case columns.headerless || len(t.Header)-len(columns.synonyms) == 2:
			titles = append(titles, column)
		}
	}
	if len(titles) > 0 {
		columns.title = titles[0]
	} else if c != codebook.None && t.Score > 0 {
		return columns, errors.New(`it has no column of titles; name that column "title"`)
	}
	return columns, nil
}
