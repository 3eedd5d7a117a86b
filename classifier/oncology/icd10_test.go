package oncology

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// iarc answers as IARC's conversion table does.
type iarc struct {
	rules map[string][][]string
	sites map[Site]map[string]string
}

func readIARC(t *testing.T) iarc {
	oracle := iarc{map[string][][]string{}, map[Site]map[string]string{}}
	for _, row := range table(t, "icdo3-to-icd10-rules.tsv")[1:] {
		oracle.rules[row[0]] = append(oracle.rules[row[0]], row)
	}
	rows := table(t, "icdo3-to-icd10-sites.tsv")
	for _, row := range rows[1:] {
		oracle.sites[Site(row[0])] = map[string]string{}
		for i, cell := range row {
			oracle.sites[Site(row[0])]["site:"+rows[0][i]] = cell
		}
	}
	return oracle
}

func (o iarc) category(morphology string, site Site) string {
	for _, rule := range o.rules[morphology] {
		if rule[1] == "any" || strings.HasPrefix(string(site), strings.TrimSuffix(rule[1], "-")) {
			code := rule[3]
			if strings.HasPrefix(code, "site:") {
				code = o.sites[site][code]
			}
			return code[:min(3, len(code))]
		}
	}
	return ""
}

// explain names a disagreement as docs/registries.md does.
func explain(m Morphology, site Site, got string) string {
	keepsSite := got == string(ICD10(Morphology{Type: anyNeoplasm, Behaviour: m.Behaviour}, site)[:3])
	switch {
	case m.Type == 9975:
		return "myelodysplastic and myeloproliferative"
	case slices.Contains([]int{9699, 9920, 9984}, m.Type):
		return "three blood cancers"
	case got == "D03":
		return "melanoma in situ"
	case got == "Q85":
		return "neurofibromatosis"
	case m.Type == 9133:
		return "epithelioid haemangioendothelioma"
	case keepsSite && site == UnknownSite:
		return "unknown site"
	case keepsSite && m.Type > anyCarcinoma && m.Type != anyAdenocarcinoma:
		return "unusual site"
	}
	return ""
}

func TestRulesAgreeWithIARC(t *testing.T) {
	oracle, seen := readIARC(t), map[string]bool{}
	answered, agreed, kinds := 0, 0, map[string]int{}
	for _, row := range table(t, "seer-site-histology.csv")[1:] {
		m, _ := ParseMorphology(row[4])
		valid := parseRanges(strings.ReplaceAll(row[0], " ", ""))
		for site := range oracle.sites {
			want := oracle.category(row[4], site)
			if pair := row[4] + string(site); valid.holds(strings.Replace(string(site), ".", "", 1)) && want != "" && !seen[pair] {
				seen[pair] = true
				answered++
				if got := string(ICD10(m, site)[:3]); got == want {
					agreed++
				} else {
					kinds[cmp.Or(explain(m, site, got), fmt.Sprintf("unexplained: %s at %s is %s, not %s", m, site, got, want))]++
				}
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		t.Logf("%s (%d)", kind, kinds[kind])
		if strings.HasPrefix(kind, "unexplained") {
			t.Fail()
		}
	}
	t.Logf("%d of %d pairs agree: %.2f%%", agreed, answered, 100*float64(agreed)/float64(answered))
	if answered != 49_799 || 100*agreed < 98*answered {
		t.Error("want 98% of 49,799")
	}
}

func TestBergGroupsAgreeWithSEER(t *testing.T) {
	names, placed := map[string]string{}, map[Morphology]bool{}
	for _, row := range table(t, "berg-groups.tsv")[1:] {
		for _, m := range For(analysis.English).Morphologies() {
			if placed[m] || !parseRanges(row[1]).holds(fmt.Sprint(m.Type)) {
				continue
			}
			placed[m] = true
			if names[row[0]] == "" {
				names[row[0]] = m.BergGroup()
			}
			if m.BergGroup() != names[row[0]] {
				t.Errorf("%s is among %q, but SEER has it with %q", m, m.BergGroup(), names[row[0]])
			}
		}
	}
	if distinct := slices.Compact(slices.Sorted(maps.Values(names))); len(distinct) != 17 {
		t.Errorf("got the groups %q", distinct)
	}
}

func TestEveryCMStemStartsACode(t *testing.T) {
	stems := map[report.Code]bool{}
	for _, entry := range codebook.Builtin(codebook.ICD10CM).Entries {
		for end := range len(entry.Code) {
			stems[entry.Code[:end+1]] = true
		}
	}
	r := For(analysis.English)
	check := func(m Morphology, site Site) {
		if stem := ICD10CM(m, site); !stems[stem] {
			stems[stem] = true
			t.Errorf("%s at %s gives %q", m, site, stem)
		}
	}
	for _, m := range r.Morphologies() {
		check(m, m.PresumedSite())
	}
	for _, site := range r.Sites() {
		for _, kind := range []int{8000, 8070, 8090, 8140, 8240, 8247, 8720, 8850, 9050, 9140} {
			for behaviour := range behaviourNames {
				check(Morphology{Type: kind, Behaviour: behaviour}, site)
			}
		}
	}
}

func TestPossibleCodes(t *testing.T) {
	if got := PossibleCodes(Morphology{Type: 9440, Behaviour: Malignant}); !slices.Equal(got, []report.Code{"C71"}) {
		t.Errorf("glioblastoma: got %v", got)
	}
	if got := PossibleCodes(Morphology{Type: 8140, Behaviour: Malignant}); !slices.Contains(got, "C16") || !slices.Contains(got, "C50") {
		t.Errorf("adenocarcinoma: got %v", got)
	}
}
