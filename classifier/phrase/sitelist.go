package phrase

import (
	"strings"
	"sync"

	"icdesk/assets/languages"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
)

// siteWords is the terms of sites.txt: true for a site, false for what only qualifies one.
var siteWords = sync.OnceValue(func() map[analysis.Term]bool {
	all := map[analysis.Term]bool{}
	for _, line := range languages.Lines(string(analysis.English), "sites") {
		kind, words, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(words) {
			for _, term := range concept.Literal().TermsOf(word) {
				all[term] = all[term] || kind == "site"
			}
		}
	}
	return all
})

// siteList is a list such as "neck, lower back and left shoulder". The word before or after it holds for every item.
type siteList struct {
	tokens source.TokenSet
	trails bool // its head comes after it
}

func (v *clauseView) findSiteLists() (lists []siteList) {
	if v.conjunctions == 0 {
		return nil
	}
	var sites, others source.TokenSet
	for _, sense := range v.Senses {
		if isSite, listed := siteWords()[sense.Term]; isSite && sense.Stated() {
			sites |= v.TokensOf(sense)
		} else if !listed && sense.Stated() {
			others |= v.TokensOf(sense)
		}
	}
	others &^= v.conjunctions
	for rest := v.conjunctions; rest != 0; {
		at := rest.First()
		first, last := at, at
		for first > 0 && others&(1<<(first-1)) == 0 {
			first--
		}
		for last+1 < v.End-v.First && others&(1<<(last+1)) == 0 && v.broken&(1<<(last+1)) == 0 {
			last++
		}
		run := (source.TokenSet(1)<<first | source.TokenSet(1)<<last).Extent()
		rest &^= run
		if before := source.TokenSet(1)<<at - 1; run&sites&before == 0 || run&sites&^before == 0 {
			continue
		}
		list := siteList{tokens: (run & v.content).Extent()}
		list.trails = list.tokens<<1&others&^v.broken != 0
		// In "cut to scalp, neck and back pain" the first site has a head of its own.
		if opening := list.tokens.First(); !list.trails || first == 0 || v.broken&(1<<opening) != 0 || v.tokens[v.First+opening-1].Form == "with" {
			lists = append(lists, list)
		}
	}
	return lists
}

// listOf returns the list that some tokens take one item of, with its head; none if there is no such list.
func (v *clauseView) listOf(tokens source.TokenSet) source.TokenSet {
	for _, list := range v.siteLists {
		item, head := tokens&list.tokens, tokens&^list.tokens
		if item == 0 || head == 0 || list.trails != (head.First() > item.Last()) || !list.trails && head.Last() > item.First() {
			continue
		}
		if extent := item.Extent(); extent&v.conjunctions == 0 && extent&(extent-1)&v.broken == 0 {
			return list.tokens
		}
	}
	return 0
}
