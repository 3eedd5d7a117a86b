package oncology

import (
	"slices"
	"strconv"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
)

// apart is what makes a mention no statement about the patient's tumour.
const apart = analysis.Negated | analysis.Family | analysis.SomeoneElse | analysis.Hypothetical | analysis.Queried

// vagueness orders mentions: a site that can only be primary, a type with a site of its own, a site that may be secondary, a type, and metastases alone.
func (t *Tumour) vagueness() int {
	switch {
	case t.MetastasesOnly:
		return 5
	case t.maybeSecondary() && t.Site.Category() == lung:
		return 2
	case t.maybeSecondary():
		return 3
	case t.SiteStated():
		return 0
	case t.Site != UnknownSite:
		return 1
	}
	return 4
}

// maybeSecondary is true of "metastatic liver cancer", which WHO reads as a metastasis when another primary is named.
func (t *Tumour) maybeSecondary() bool {
	named, spread := t.Words.Morphology, t.Words.Spread
	return t.SiteStated() && commonSecondaries.has(t.Site) && t.Morphology.Type <= anyAdenocarcinoma &&
		t.Metastatic && len(t.Secondaries) == 0 && spread.Tokens.Len() == 1 && spread.Clause == named.Clause
}

// generalises reports whether a type is the same as another, or says less.
func generalises(general, other Morphology) bool {
	if general.Type == other.Type || general.untyped() {
		return true
	}
	family := groupOfType(families, Morphology{Type: general.Type})
	return family != "" && parseRanges(family).holds(strconv.Itoa(other.Type))
}

// covers reports whether a mention speaks of the same tumour.
func (t *Tumour) covers(m *Tumour) bool {
	a, b := t.Morphology, m.Morphology
	if t.Assertion&apart != m.Assertion&apart || !generalises(a, b) && !generalises(b, a) {
		return false
	}
	if m.MetastasesOnly {
		return (a.Malignant() || a.vague()) && a.Type < firstHaematologic
	}
	if a.Behaviour != b.Behaviour && !a.vague() && !b.vague() {
		return false
	}
	if m.maybeSecondary() && t.Site.Category() != m.Site.Category() {
		return t.Site != UnknownSite && a.Type < firstHaematologic
	}
	if t.Laterality != m.Laterality && t.Laterality != NoSide && m.Laterality != NoSide {
		return false
	}
	if m.Site == UnknownSite {
		return !m.PrimaryUnknown || !t.SiteStated()
	}
	sameOrgan := t.Site.Category() == m.Site.Category()
	if m.SiteStated() {
		return sameOrgan && (t.Site == m.Site || t.Site.general() || m.Site.general())
	}
	// A presumed site gives way, unless the other tumour is named too loosely to be surely the same.
	return sameOrgan || a.Type == b.Type || a.Type > anyAdenocarcinoma || vagueSites.has(m.Site) && t.Site.near(m.Site) ||
		a.vague() && t.Words.Morphology.Clause == m.Words.Morphology.Clause
}

// absorb adds what a mention says about the tumour.
func (t *Tumour) absorb(m *Tumour) {
	if m.maybeSecondary() && t.Site.Category() != m.Site.Category() {
		m.Secondaries = []Secondary{{m.Site, m.Laterality, m.Words.Site}}
	} else {
		if m.SiteStated() && t.Site.general() && !m.Site.general() {
			t.Site, t.Words.Site = m.Site, m.Words.Site
		}
		if t.Laterality == NoSide {
			t.Laterality, t.Words.Laterality = m.Laterality, m.Words.Laterality
		}
	}
	grade := max(t.Morphology.Grade, m.Morphology.Grade)
	if grade > t.Morphology.Grade {
		t.Words.Grade = m.Words.Grade
	}
	sharper := !generalises(m.Morphology, t.Morphology) || t.Morphology.Behaviour == Uncertain && m.Morphology.Behaviour != Uncertain
	if sharper {
		// A firm "tumour" does not make a doubtful "lymphoma" firm.
		t.Morphology, t.Assertion = m.Morphology, m.Assertion
		t.Words.Morphology, t.Words.Behaviour = m.Words.Morphology, m.Words.Behaviour
	} else if m.Morphology.ungraded() == t.Morphology.ungraded() && m.SiteStated() == t.SiteStated() {
		t.Assertion &= m.Assertion
	}
	t.Morphology.Grade = grade
	if t.Words.Spread == (source.Mention{}) {
		t.Words.Spread = m.Words.Spread
	}
	t.Metastatic, t.PrimaryUnknown = t.Metastatic || m.Metastatic, !t.SiteStated() && (t.PrimaryUnknown || m.PrimaryUnknown)
	for _, s := range m.Secondaries {
		if !slices.ContainsFunc(t.Secondaries, func(known Secondary) bool { return known.Site == s.Site }) {
			t.Secondaries = append(slices.Clip(t.Secondaries), s)
		}
	}
}
