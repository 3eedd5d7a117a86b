package oncology

import (
	"cmp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Tumour is a primary tumour, with its metastases.
type Tumour struct {
	// Morphology is that of the primary, so its behaviour is never Metastatic.
	Morphology Morphology
	Site       Site // of the primary; presumed from the morphology, or UnknownSite, when Words.Site is empty
	Laterality Laterality
	// Assertion is what the text says of it: it may be negated, past or a relative's.
	Assertion analysis.Assertion
	// Metastatic is set when it has spread, whether or not the text says where to.
	Metastatic bool
	// PrimaryUnknown is set when the text says so.
	PrimaryUnknown bool
	// MetastasesOnly is set when the text names metastases and no tumour.
	MetastasesOnly bool
	Secondaries    []Secondary
	Words          Words
}

// Words is where a text gives each fact about a tumour. A fact that it does not give has no tokens.
type Words struct {
	Morphology, Behaviour, Grade, Site, Laterality, Spread source.Mention
}

// Secondary is a site of metastasis.
type Secondary struct {
	Site       Site
	Laterality Laterality
	Words      source.Mention
}

// Negated reports whether the text denies the tumour.
func (t *Tumour) Negated() bool { return t.Assertion.Has(analysis.Negated) }

// SiteStated reports whether the text names the primary site.
func (t *Tumour) SiteStated() bool { return t.Words.Site.Tokens != 0 }

// ICD10 is the primary's code in WHO's ICD-10. It is never one of C77 to C79.
func (t *Tumour) ICD10() report.Code {
	code := ICD10(t.Morphology, t.Site)
	if t.PrimaryUnknown && code == report.Code(UnknownSite) {
		return "C80.0"
	}
	return code
}

// ICD10CM is the stem of the primary's code in ICD-10-CM.
func (t *Tumour) ICD10CM() report.Code { return ICD10CM(t.Morphology, t.Site) }

// ICD10 is the code of a metastasis, from C77 to C79.
func (s Secondary) ICD10() report.Code { return ICD10(anyMetastasis, s.Site) }

// ICD10CM is the stem of the code of a metastasis of some tumour.
func (s Secondary) ICD10CM(of Morphology) report.Code {
	return ICD10CM(of.behaving(Metastatic), s.Site)
}

// Concepts returns identifiers for what the text states about the tumour, as features for a learner.
func (t *Tumour) Concepts() []string {
	concepts := []string{"M-" + t.Morphology.ungraded().String(), "behaviour " + t.Morphology.Behaviour.String()}
	if t.SiteStated() {
		concepts = append(concepts, "T-"+t.Site.Category(), "T-"+string(t.Site))
	}
	if t.Metastatic {
		concepts = append(concepts, "metastatic")
	}
	if t.PrimaryUnknown {
		concepts = append(concepts, "primary unknown")
	}
	for _, s := range t.Secondaries {
		concepts = append(concepts, "secondary "+s.Site.Category())
	}
	return concepts
}

// Mentions returns a Tumour for each time that the text names one, or names metastases, in text order.
// Words.Morphology gives its position. Each holds what its own clause says, and the site of a specimen before it.
func (r *Reader) Mentions(d *source.Document) []Tumour {
	var found []Tumour
	var from *sample
	r.eachClause(d, place|unknownPrimary, func(c *clause) {
		statements := c.statements()
		from = c.sample(from)
		for _, s := range statements {
			found = append(found, c.tumours(s, from)...)
		}
		if len(statements) == 0 && len(found) > 0 {
			c.addOrigin(&found[len(found)-1])
		}
	})
	return found
}

// Tumours returns the distinct tumours of a text, in the order of their first mention, denied ones included.
func (r *Reader) Tumours(d *source.Document) []Tumour {
	mentions := r.Mentions(d)
	var tumours []Tumour
	// Those that say most come first, so that the vaguer ones find them.
	slices.SortStableFunc(mentions, func(a, b Tumour) int { return a.vagueness() - b.vagueness() })
	for _, m := range mentions {
		at := slices.IndexFunc(tumours, func(t Tumour) bool { return !t.Morphology.vague() && t.covers(&m) })
		if at < 0 {
			at = slices.IndexFunc(tumours, func(t Tumour) bool { return t.covers(&m) })
		}
		if at >= 0 {
			tumours[at].absorb(&m)
		} else {
			tumours = append(tumours, m)
		}
	}
	slices.SortStableFunc(tumours, func(a, b Tumour) int {
		return cmp.Or(a.Words.Morphology.Clause-b.Words.Morphology.Clause, a.Words.Morphology.Tokens.First()-b.Words.Morphology.Tokens.First())
	})
	return tumours
}
