package oncology

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// Behaviours and Lateralities list what a registry can record. A metastasis is recorded under its primary.
var (
	Behaviours   = []Behaviour{Benign, Uncertain, InSitu, Malignant}
	Lateralities = []Laterality{NoSide, Right, Left, Bilateral}
)

// HighestGrade is the last Grade.
const HighestGrade Grade = 9

// ICDO returns what a registry records of the tumour.
func (t *Tumour) ICDO() report.ICDO {
	m := t.Morphology
	m.Behaviour = min(m.Behaviour, Malignant)
	return report.ICDO{Site: string(t.Site), Morphology: m.ungraded().String(), Grade: int(t.Morphology.Grade), Laterality: t.Laterality.String()}
}

// MorphologyOf returns the morphology of a description that is in its usual form.
func MorphologyOf(o report.ICDO) Morphology {
	m, _ := ParseMorphology(o.Morphology)
	m.Grade = Grade(o.Grade)
	return m
}

// ParseICDO checks a description however it is typed, and returns it in its usual form.
func ParseICDO(typed report.ICDO) (report.ICDO, error) {
	tidy := func(text string) string { return strings.ToUpper(strings.TrimSpace(text)) }
	site, isSite := ParseSite(tidy(typed.Site))
	m, isMorphology := ParseMorphology(unpunctuated.ReplaceAllString(tidy(typed.Morphology), "$1/$2"))
	side := slices.IndexFunc(Lateralities, func(l Laterality) bool { return tidy(l.String()) == tidy(typed.Laterality) })
	switch group, _ := site.Group(); {
	case !isSite || group == "":
		return typed, fmt.Errorf("%.40q is not an ICD-O site; use a form like C50.4", typed.Site)
	case !isMorphology:
		return typed, fmt.Errorf("%.40q is not an ICD-O morphology; use a form like 8500/3", typed.Morphology)
	case m.Behaviour > Malignant:
		return typed, fmt.Errorf("a registry records the primary tumour, so use %d/3 in place of %s", m.Type, m.ungraded())
	case side < 0:
		return typed, fmt.Errorf("%.40q is not a laterality; use right, left or bilateral", typed.Laterality)
	case typed.Grade < 0 || typed.Grade > int(HighestGrade):
		return typed, fmt.Errorf("%d is not a grade; use 1 to %d", typed.Grade, HighestGrade)
	}
	if m.Grade == 0 {
		m.Grade = Grade(typed.Grade)
	}
	return (&Tumour{Morphology: m, Site: site, Laterality: Lateralities[side]}).ICDO(), nil
}

var cancerGroups = groups("site groups of ICD-10")

// SiteGroup returns the group of an ICD-10 code for a cancer, such as "C30-C39" and its name; nothing for any other code.
func SiteGroup(code report.Code) (codes, name string) {
	for _, g := range cancerGroups {
		if g.holds(string(code)) {
			codes, _, _ = strings.Cut(g.codes, ",")
			return codes, g.name
		}
	}
	return "", ""
}
