package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"icdesk/classifier/oncology"
	"icdesk/internal/codebook"
	"icdesk/internal/codebook/publisher"
	"icdesk/internal/table"
)

// termTable is an imported table of ICD-O terms.
type termTable struct {
	File  string          `json:"file"`
	Terms []oncology.Term `json:"terms"`
}

// ICD-O has about 3,000 terms, none of them long.
const (
	mostTermRows = 20_000
	longestTerm  = 250
)

var namesSites = regexp.MustCompile(`(?i)site|topogra|[il]ocali[sz]a|icd.?o|cie.?o`)

// readTermTable returns nothing for any other file, and leaves what is wrong with it to the code book reader.
func (w *Workspace) readTermTable(ctx context.Context, path, encoding string) (termTable, bool) {
	if !slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx"}, strings.ToLower(filepath.Ext(path))) {
		return termTable{}, false
	}
	file, err := table.Open(path, table.Encoding{Named: encoding})
	if err != nil {
		return termTable{}, false
	}
	defer file.Close()
	sheets, _ := file.Tables(startsTerms)
	found := termTable{File: file.Name}
	for _, sheet := range sheets {
		rows := [][]string{sheet.Header}
		for row, err := range sheet.Rows() {
			if rows = append(rows, row.Cells); err != nil || len(rows) > mostTermRows {
				return termTable{}, false
			}
		}
		if terms, ok := oncology.ReadTerms(rows); ok && areTumourTerms(terms, sheet.Name+strings.Join(sheet.Header, " ")) {
			found.Terms = append(found.Terms, terms...)
		}
	}
	return found, len(found.Terms) > 0 && !w.plainlyReports(ctx, path)
}

// startsTerms rates the first row of a table: a term, since the header may be missing, or a header that names sites.
func startsTerms(cells []string) int {
	if _, isTerm := oncology.ReadTerms([][]string{cells}); isTerm || len(cells) > 1 && slices.ContainsFunc(cells, namesSites.MatchString) &&
		!strings.ContainsAny(strings.Join(cells, ""), "\t;|") {
		return 1
	}
	return 0
}

// areTumourTerms asks more of a table of sites, because a short list of ICD-10's cancer codes looks just like one.
func areTumourTerms(terms []oncology.Term, headings string) bool {
	const fullList = 300
	return !slices.ContainsFunc(terms, func(t oncology.Term) bool { return len(t.Text) > longestTerm }) &&
		(2*countMorphologies(terms) >= len(terms) || len(terms) >= fullList || namesSites.MatchString(headings))
}

func countMorphologies(terms []oncology.Term) (n int) {
	for _, term := range terms {
		if _, ok := oncology.ParseMorphology(term.Code); ok {
			n++
		}
	}
	return n
}

func (w *Workspace) plainlyReports(ctx context.Context, path string) bool {
	return w.readsAsReports(path) && publisher.Sniff(ctx, path, publisher.Options{Classification: w.settings.Classification}) == publisher.Unlike
}

// splitTermTables parts ICD-O tables from code books. Where labels are the workspace's own, a list of morphologies is both.
func (w *Workspace) splitTermTables(ctx context.Context, paths []string, o publisher.Options) (tables []termTable, books []string) {
	for _, path := range paths {
		t, isTerms := w.readTermTable(ctx, path, o.Encoding)
		if isTerms {
			tables = append(tables, t)
		}
		if !isTerms || o.Classification == codebook.None && countMorphologies(t.Terms) > 0 && publisher.Sniff(ctx, path, o) == publisher.LikeList {
			books = append(books, path)
		}
	}
	return tables, books
}

// addTerms puts a table first, where its titles win, in place of an earlier file of that name.
func (lib *library) addTerms(t termTable) {
	lib.Terms = slices.Insert(slices.DeleteFunc(lib.Terms, func(old termTable) bool { return old.File == t.File }), 0, t)
}

func (lib library) tumourTerms() (all []oncology.Term) {
	for _, t := range lib.Terms {
		all = append(all, t.Terms...)
	}
	return all
}

func (t termTable) describe() string {
	morphologies := countMorphologies(t.Terms)
	return fmt.Sprintf("%s: ICD-O terms for reading tumours, %d of morphologies and %d of sites.", t.File, morphologies, len(t.Terms)-morphologies)
}
