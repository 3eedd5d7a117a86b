package koopman

import "icdesk/classifier/analysis"

// Terminology finds SNOMED CT concepts by the stems of their terms.
type Terminology map[analysis.Term]analysis.Term

// longestTerm is in words. Longer terms are definitions that no certifier writes.
const longestTerm = 8

// Add enters a concept's term. One that several concepts share stays with the first.
func (t Terminology) Add(id string, term []analysis.Token) {
	var key analysis.Term
	for _, token := range term {
		key = key.Then(token.Term)
	}
	if len(term) <= longestTerm && t[key] == 0 {
		t[key] = analysis.TermOf(id)
	}
}

// find passes on the concept of the longest term that starts at each word.
func (t Terminology) find(tokens []analysis.Token, found func(id analysis.Term)) {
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
