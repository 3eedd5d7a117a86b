package concept

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"icdesk/classifier/analysis"
)

// rule rewrites a run of words: a line "form > meaning | other meaning" of a language pack.
type rule struct {
	words    []analysis.Token
	meanings string
	byStem   bool    // otherwise the exact forms must match
	capitals bool    // the words must be in capitals
	guarded  bool    // and the words around them must not, since in a shouted text they could be everyday words
	into     *Reader // reads the meanings
}

// ruleSet finds rules by the form, or the stem, of their first word.
type ruleSet struct {
	byForm map[string][]*rule
	byStem map[analysis.Term][]*rule
}

func newRuleSet() ruleSet { return ruleSet{map[string][]*rule{}, map[analysis.Term][]*rule{}} }

// eachRule calls use with every form of every line.
func eachRule(lines []string, use func(form, meanings string)) {
	for _, line := range lines {
		forms, meanings, _ := strings.Cut(line, ">")
		for form := range strings.SplitSeq(forms, ",") {
			use(strings.TrimSpace(form), strings.TrimSpace(meanings))
		}
	}
}

func (s ruleSet) add(r *rule) {
	if len(r.words) == 0 {
		return
	}
	first := r.words[0]
	if r.byStem {
		s.byStem[first.Term] = append(s.byStem[first.Term], r)
	} else {
		s.byForm[first.Form] = append(s.byForm[first.Form], r)
	}
}

func (r *Reader) addAbbreviations(lines []string) {
	eachRule(lines, func(form, meanings string) {
		form, guarded := strings.CutPrefix(form, "!")
		r.abbreviations.add(&rule{
			words: r.analyzer.Analyze(form).Tokens, meanings: meanings, into: r,
			guarded: guarded, capitals: strings.ContainsFunc(form, unicode.IsUpper),
		})
	})
}

// addRewrites takes English synonyms, or another language's glossary.
func (r *Reader) addRewrites(lines []string) {
	eachRule(lines, func(form, meanings string) {
		added := &rule{words: r.analyzer.Analyze(form).Tokens, meanings: meanings, byStem: true, into: r.english}
		if r.english == r && len(added.words) == 1 {
			// "malignancy > malignant neoplasm" must leave "malignant" alone.
			added.byStem = !slices.ContainsFunc(r.analyzer.Analyze(meanings).Tokens, func(t analysis.Token) bool {
				return t.Term == added.words[0].Term
			})
		}
		if len(added.words) == 1 {
			r.glossed[added.words[0].Form] = true
		}
		r.rewrites.add(added)
	})
}

// starting returns the rules that can start at a word: the longest first, and then one for its very form.
func (s ruleSet) starting(word *analysis.Word) []*rule {
	rules := slices.Concat(s.byForm[word.Form], s.byStem[word.Term])
	rules = slices.DeleteFunc(rules, func(r *rule) bool {
		return r.capitals && r.words[0].Upper && !word.Upper
	})
	exact := func(r *rule) int {
		if r.words[0].Form == word.Form {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(rules, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(len(b.words), len(a.words)), cmp.Compare(exact(b), exact(a)))
	})
	return rules
}

// parting is the punctuation that no rule reaches across.
const parting = analysis.Comma | analysis.Colon | analysis.Semicolon | analysis.Line | analysis.Open | analysis.Close

func (r *rule) matches(tokens []analysis.Token, at int) bool {
	if at+len(r.words) > len(tokens) {
		return false
	}
	for i, word := range r.words[1:] {
		token := tokens[at+1+i]
		same := token.Form == word.Form || r.byStem && token.Term == word.Term
		if !same || token.Gap&parting != 0 || word.Gap&analysis.Slash != 0 && token.Gap&analysis.Slash == 0 {
			return false
		}
	}
	return !r.guarded || !shouted(tokens, at)
}

// shouted reports whether the words around a token are in capitals.
func shouted(tokens []analysis.Token, at int) bool {
	const reach = 3
	capitals := false
	for i := max(0, at-reach); i <= min(len(tokens)-1, at+reach); i++ {
		if i != at && !tokens[i].Number {
			if !tokens[i].Upper {
				return false
			}
			capitals = true
		}
	}
	return capitals
}
