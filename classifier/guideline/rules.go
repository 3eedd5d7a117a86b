// Package guideline applies the coding guidelines to codes: what follows from a mention's context,
// which codes merge into a combination code, and which are never coded together. The rules are
// tables in assets/codebooks.
package guideline

import (
	"sync"

	"icdesk/internal/codebook"
)

// Rules is the guidelines of one classification. It never changes, and is safe for concurrent use.
type Rules struct {
	kinds               map[kind][]codebook.Range
	personal, family    []substitution
	newborn             []substitution
	combinations        []combinationRule
	conflicts, needless []conflictRule
	seventhCharacter    bool
}

var (
	icd10cm = sync.OnceValue(func() *Rules { return load(codebook.ICD10CM) })
	icd10   = sync.OnceValue(func() *Rules { return load(codebook.ICD10) })
)

// For returns the rules of a classification. Those of None know nothing of any code.
func For(c codebook.Classification) *Rules {
	switch c {
	case codebook.ICD10CM:
		return icd10cm()
	case codebook.ICD10:
		return icd10()
	}
	return &Rules{}
}

func load(c codebook.Classification) *Rules {
	return &Rules{
		kinds:            loadKinds(c),
		personal:         loadSubstitutions("history-personal", c),
		family:           loadSubstitutions("history-family", c),
		newborn:          loadSubstitutions("newborn", c),
		combinations:     loadCombinations(c),
		conflicts:        loadConflicts("conflicts", c),
		needless:         loadConflicts("needless", c),
		seventhCharacter: c == codebook.ICD10CM,
	}
}
