package oncology

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	lists "icdesk/assets/oncology"
	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// conversion is a line of icd10.txt.
type conversion struct {
	types, sites ranges
	behaviours   string
	code         string
}

var conversions = sync.OnceValue(func() map[string][]conversion {
	all, heading := map[string][]conversion{}, ""
	for _, line := range lists.Lines("icd10") {
		if line[0] == '[' {
			heading = strings.Trim(line, "[]")
			continue
		}
		fields := strings.Fields(line)
		all[heading] = append(all[heading], conversion{parseRanges(fields[0]), parseRanges(fields[2]), fields[1], fields[3]})
	}
	return all
})

func convert(classification string, m Morphology, site Site) report.Code {
	if _, ok := ParseSite(string(site)); !ok {
		site = UnknownSite
	}
	kind, behaviour := strconv.Itoa(m.Type), '0'+rune(m.Behaviour)
	for _, c := range conversions()[classification] {
		if c.behaviours != "*" && !strings.ContainsRune(c.behaviours, behaviour) || !c.types.holds(kind) || !c.sites.has(site) {
			continue
		}
		if c.code == "site" {
			return report.Code(site)
		}
		return report.Code(strings.Replace(c.code, "-", string(site[len(site)-1:]), 1))
	}
	return ""
}

// ICD10 returns the code of WHO's ICD-10 (2019) for a morphology at a site. With the behaviour
// Metastatic the site is that of the metastasis. An older edition may list only a prefix of the code.
func ICD10(m Morphology, site Site) report.Code { return convert("ICD-10", m, site) }

// ICD10CM returns the stem of the ICD-10-CM code, which a code book completes with side, sex or remission.
func ICD10CM(m Morphology, site Site) report.Code {
	if code := convert("ICD-10-CM", m, site); code != "" {
		return code
	}
	code := ICD10(m, site)
	if category, ok := strings.CutSuffix(string(code), ".7"); ok && renumbered.holds(category) {
		return report.Code(category + ".8")
	}
	if category, ok := strings.CutSuffix(string(code), ".8"); ok && withoutOverlap.holds(category) {
		return report.Code(category + ".9")
	}
	return code
}

// withoutOverlap are the categories whose .8, for overlapping sites, only WHO's ICD-10 has.
var withoutOverlap = parseRanges("C08,C26,C39,C41,C72,D35,D44")

// renumbered are the categories whose "other" is .7 in WHO's ICD-10 and .8 in ICD-10-CM.
var renumbered = parseRanges("C76,C85,D05,D09,D29-D30,D37,D39-D40")

// PossibleCodes returns the ICD-10 categories that a morphology can have when nothing says where the tumour is.
func PossibleCodes(m Morphology) []report.Code {
	if site := m.PresumedSite(); site != UnknownSite {
		return []report.Code{ICD10(m, site)[:3]}
	}
	var codes []report.Code
	for _, site := range categories() {
		codes = append(codes, ICD10(m, site)[:3])
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// categories holds one site of each category.
var categories = sync.OnceValue(func() []Site {
	return slices.CompactFunc(For(analysis.English).Sites(), func(a, b Site) bool { return a.Category() == b.Category() })
})
