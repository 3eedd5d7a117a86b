package workspace

import (
	"cmp"
	"slices"
	"strings"

	"icdesk/classifier/oncology"
	"icdesk/internal/report"
	"icdesk/internal/table"
)

// SearchSites finds ICD-O sites by code, or by words of their titles.
func (w *Workspace) SearchSites(typed string) []oncology.Term {
	var all []oncology.Term
	for _, site := range w.Oncology().Sites() {
		all = append(all, oncology.Term{Code: string(site), Text: w.Oncology().SiteTitle(site)})
	}
	site, _ := oncology.ParseSite(strings.ToUpper(strings.TrimSpace(typed)))
	if group, _ := site.Group(); group == "" {
		site = ""
	}
	return searchTerms(all, typed, oncology.Term{Code: string(site), Text: w.Oncology().SiteTitle(site)})
}

// SearchMorphologies is SearchSites for the morphologies that a registry records.
func (w *Workspace) SearchMorphologies(typed string) []oncology.Term {
	term := func(code string) oncology.Term {
		return oncology.Term{Code: code, Text: w.Oncology().Title(report.Code(code))}
	}
	var all []oncology.Term
	for _, m := range w.Oncology().Morphologies() {
		if slices.Contains(oncology.Behaviours, m.Behaviour) {
			all = append(all, term(m.String()))
		}
	}
	var exact oncology.Term
	if o, err := oncology.ParseICDO(report.ICDO{Site: string(oncology.UnknownSite), Morphology: typed}); err == nil {
		exact = term(o.Morphology)
	}
	return searchTerms(all, typed, exact)
}

// searchTerms puts the very code first, listed or not, then the titles with the words in that order.
// Shorter titles, which are the more general, come before longer ones.
func searchTerms(all []oncology.Term, typed string, exact oncology.Term) []oncology.Term {
	words := strings.Fields(typed)
	found := slices.DeleteFunc(all, func(t oncology.Term) bool {
		title := table.Fold(t.Code + t.Text)
		return t.Code == exact.Code || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, table.Fold(word)) })
	})
	if len(words) > 0 && !strings.ContainsAny(typed, "0123456789") {
		rank := func(t oncology.Term) int {
			if strings.Contains(table.Fold(t.Text), table.Fold(typed)) {
				return len(t.Text) - longestTerm
			}
			return len(t.Text)
		}
		slices.SortStableFunc(found, func(a, b oncology.Term) int { return cmp.Compare(rank(a), rank(b)) })
	}
	if exact.Code != "" {
		found = slices.Insert(found, 0, exact)
	}
	return found
}
