package koopman

import (
	"icdesk/classifier/analysis"
	"icdesk/classifier/oncology"
)

// terminology finds SNOMED CT concepts by the stems of their terms.
type terminology map[analysis.Term]analysis.Term

// longestTerm is in words. Longer terms are definitions that no certifier writes.
const longestTerm = 8

// add enters a concept's term. One that several concepts share stays with the first.
func (t terminology) add(id string, term []analysis.Token) {
	var key analysis.Term
	for _, token := range term {
		key = key.Then(token.Term)
	}
	if len(term) <= longestTerm && t[key] == 0 {
		t[key] = analysis.TermOf(id)
	}
}

// find passes on the concept of the longest term that starts at each word.
func (t terminology) find(tokens []analysis.Token, found func(id analysis.Term)) {
	for first := range tokens {
		var key, id analysis.Term
		for _, token := range tokens[first:min(len(tokens), first+longestTerm)] {
			if key = key.Then(token.Term); t[key] != 0 {
				id = t[key]
			}
		}
		if id != 0 {
			found(id)
		}
	}
}

// Concept is a SNOMED CT concept of the user's release.
type Concept struct {
	ID    string
	Terms []string
	ICDO  []string // the morphologies or sites that the release maps it to
}

// UseSNOMED makes the concepts features, and adds those that map to ICD-O to the names of tumours and sites.
func (r *Reader) UseSNOMED(concepts []Concept) {
	analyzer := analysis.For(r.Language)
	var names []oncology.Term
	r.snomed = terminology{}
	for _, c := range concepts {
		for _, term := range c.Terms {
			r.snomed.add(c.ID, analyzer.Analyze(term).Tokens)
			if len(c.ICDO) == 1 { // of several codes, the words cannot tell which
				names = append(names, oncology.Term{Code: c.ICDO[0], Text: term})
			}
		}
	}
	if names != nil {
		r.Tumours = oncology.NewReader(r.Language, names)
	}
}
