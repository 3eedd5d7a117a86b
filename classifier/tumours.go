package classifier

import (
	"cmp"
	"slices"

	"icdesk/classifier/concept"
	"icdesk/classifier/oncology"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// mostTumours bounds what is read in one report.
const mostTumours = 50

// TumourReading is a tumour as ICDesk reads it in a text.
type TumourReading struct {
	report.ICDO
	Code        report.Code
	Evidence    []report.Evidence // its type first
	SiteStated  bool
	Secondaries []oncology.Site
}

// Tumours reads the tumours that a report's care setting would code.
func (k *Knowledge) Tumours(r report.Report) []TumourReading {
	d := k.read(r.Text)
	var found []TumourReading
	for _, t := range k.Oncology().Tumours(d) {
		reading := TumourReading{ICDO: t.ICDO(), SiteStated: t.SiteStated()}
		if reason, _ := k.rules.Judge(t.ICD10(), t.Assertion, cmp.Or(r.Setting, k.Setting, report.Outpatient)); reason != "" ||
			slices.ContainsFunc(found, func(other TumourReading) bool { return other.ICDO == reading.ICDO }) {
			continue
		}
		reading.Code = k.TumourCode(r, reading.ICDO)
		if edition, _ := k.Shelf.For(r.Date); reading.Code != "" && t.ICD10() == "C80.0" && edition.Classification == codebook.ICD10 && edition.Standing("C80.0") == codebook.Valid {
			reading.Code = t.ICD10() // the text says that the primary is unknown, which the site alone does not
		}
		for _, words := range []source.Mention{t.Words.Morphology, t.Words.Site, t.Words.Laterality} {
			if words.Tokens == 0 {
				continue
			}
			e := d.Evidence(reading.Code, words)
			if last := len(reading.Evidence) - 1; last >= 0 && words.Clause == t.Words.Morphology.Clause {
				reading.Evidence[0] = report.Join([]report.Evidence{reading.Evidence[0], e})
			} else if last > 0 && words.Clause == t.Words.Site.Clause {
				reading.Evidence[last] = report.Join([]report.Evidence{reading.Evidence[last], e})
			} else {
				reading.Evidence = append(reading.Evidence, e)
			}
		}
		for _, s := range t.Secondaries {
			reading.Secondaries = append(reading.Secondaries, s.Site)
		}
		if found = append(found, reading); len(found) == mostTumours {
			break
		}
	}
	return found
}

// TumourCode returns a tumour's code in the report's edition. It is empty in a workspace of own labels.
func (k *Knowledge) TumourCode(r report.Report, o report.ICDO) report.Code {
	edition, _ := k.Shelf.For(r.Date)
	convert := oncology.ICD10
	switch edition.Classification {
	case codebook.None:
		return ""
	case codebook.ICD10CM:
		convert = oncology.ICD10CM
	}
	stem := convert(oncology.MorphologyOf(o), oncology.Site(o.Site))
	if stem == "" || edition.Standing(stem) == codebook.Valid {
		return stem
	}
	// ICD-10-CM has no code for the breast of a patient whose sex is not given, and its index leads to the female one.
	said := concept.Literal().TermsOf(o.Laterality + " " + string(cmp.Or(r.Sex, report.Female)))
	book := k.books[edition]()
	return cmp.Or(book.Complete(stem, said), book.Complete(codebook.Category(stem), said), stem)
}
