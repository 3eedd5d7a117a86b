package koopman

import (
	"regexp"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/mortality"
	"icdesk/classifier/oncology"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

// Reader extracts what the rules and the SVMs go by. It is safe for concurrent use.
type Reader struct {
	Language       analysis.Language
	Classification codebook.Classification
	Analyse        func(text string) *source.Document
	Tumours        *oncology.Reader

	snomed   terminology
	possible memo.Map[oncology.Morphology, int] // how many codes each can have
}

// Certificate is a text as the method sees it.
type Certificate struct {
	features []analysis.Term // sorted and distinct
	findings []finding       // in text order
	seed     uint64
}

// The kinds of feature in the paper's table 2, and the built-in concepts that stand in for SNOMED CT's.
const (
	stemFeature analysis.Term = iota + 1
	pairFeature
	morphologyFeature
	siteFeature
	bergFeature
	siteGroupFeature
	conceptFeature
	snomedFeature
)

// Read analyses each line on its own, so that the way a form labels its lines makes no difference.
func (r *Reader) Read(text string) Certificate {
	c := Certificate{seed: uint64(analysis.TermOf(text))}
	for at, line := range mortality.Parse(text, r.Language).Lines {
		d := r.Analyse(text[line.Start:line.End])
		c.addWords(d)
		r.snomed.find(d.Tokens, func(id analysis.Term) { c.add(snomedFeature, id) })
		if line.Part == mortality.PartII {
			at = partII
		}
		for _, t := range r.Tumours.Mentions(d) {
			if t.Assertion.Has(analysis.Negated | analysis.Family | analysis.SomeoneElse) {
				continue
			}
			c.addTumour(&t)
			if f, malignant := r.finding(&t, d, line.Start); malignant {
				f.section = at
				c.findings = append(c.findings, f)
			}
		}
	}
	slices.Sort(c.features)
	c.features = slices.Clone(slices.Compact(c.features))
	return c
}

func (c *Certificate) add(kind, value analysis.Term) {
	c.features = append(c.features, value.Then(kind))
}

func (c *Certificate) addWords(d *source.Document) {
	for i, token := range d.Tokens {
		if c.add(stemFeature, token.Term); i > 0 {
			c.add(pairFeature, d.Tokens[i-1].Term.Then(token.Term))
		}
	}
	for _, concept := range d.Asserted() {
		c.add(conceptFeature, concept)
	}
}

func (c *Certificate) addTumour(t *oncology.Tumour) {
	morphology := t.Morphology
	morphology.Grade = 0
	c.add(morphologyFeature, analysis.TermOf(morphology.String()))
	c.add(bergFeature, analysis.TermOf(morphology.BergGroup()))
	if t.SiteStated() {
		group, _ := t.Site.Group()
		c.add(siteFeature, analysis.TermOf(string(t.Site)))
		c.add(siteGroupFeature, analysis.TermOf(group))
	}
	for _, concept := range t.Concepts() {
		c.add(conceptFeature, analysis.TermOf(concept))
	}
}

// finding maps a tumour to its category. A morphology without a site gets the one for an unknown site.
func (r *Reader) finding(t *oncology.Tumour, d *source.Document, lineStart int) (f finding, malignant bool) {
	code := t.ICD10()
	if r.Classification == codebook.ICD10CM {
		code = t.ICD10CM()
	}
	if f.code = Cancer(code); f.code == "" || f.code[0] != 'C' {
		return f, false
	}
	if f.possible = 1; !t.SiteStated() && !t.PrimaryUnknown {
		count, known := r.possible.Load(t.Morphology)
		if !known {
			count = r.possible.Store(t.Morphology, len(oncology.PossibleCodes(t.Morphology)))
		}
		f.possible = count
	}
	words := t.Words.Morphology
	for _, more := range []source.Mention{t.Words.Site, t.Words.Behaviour} {
		if more.Clause == words.Clause {
			words.Tokens |= more.Tokens
		}
	}
	f.evidence = d.Evidence(f.code, words)
	for i, part := range f.evidence.Parts {
		f.evidence.Parts[i] = report.Span{Start: lineStart + part.Start, End: lineStart + part.End}
	}
	return f, true
}

var neoplasm = regexp.MustCompile(`^(C\d|D[0-4])[\dAB]\b`)

// Cancer returns the first three characters of a code of the chapter on neoplasms; else it is empty.
func Cancer(code report.Code) report.Code { return report.Code(neoplasm.FindString(string(code))) }
