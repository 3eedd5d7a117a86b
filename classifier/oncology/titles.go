package oncology

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"icdesk/internal/report"
)

// Title names a morphology code, such as "Adenocarcinoma, metastatic, grade 2". It is empty for a type that the reader does not know.
func (r *Reader) Title(code report.Code) string {
	m, ok := ParseMorphology(string(code))
	title := r.titles[m.ungraded()]
	if title == "" {
		for _, other := range []Behaviour{Malignant, Uncertain, Benign, InSitu} {
			if title = r.titles[m.ungraded().behaving(other)]; title != "" {
				title += ", " + m.Behaviour.String()
				break
			}
		}
	}
	if !ok || title == "" {
		return ""
	}
	if m.Grade != 0 {
		title += ", " + m.Grade.String()
	}
	if strings.HasSuffix(string(code), qualified) {
		title += ", further described"
	}
	return capitalised(title)
}

func capitalised(title string) string {
	letters := []rune(title)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// SiteTitle names a site or, failing that, its category.
func (r *Reader) SiteTitle(site Site) string {
	return capitalised(cmp.Or(r.siteTitles[site], r.siteTitles[Site(site.Category()+".9")]))
}

// Sites lists the sites that have a title, in order.
func (r *Reader) Sites() []Site { return slices.Sorted(maps.Keys(r.siteTitles)) }

// Morphologies lists the morphologies that have a title, in order.
func (r *Reader) Morphologies() []Morphology {
	return slices.SortedFunc(maps.Keys(r.titles), func(a, b Morphology) int {
		return cmp.Or(a.Type-b.Type, cmp.Compare(a.Behaviour, b.Behaviour))
	})
}
