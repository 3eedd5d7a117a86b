package phrase

import (
	"strings"

	"icdesk/assets/vocabulary"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// addLabels reads a site's own list, such as of presenting complaints, more freely than a code book. Its few names
// are as telling as the vocabulary's, "and" joins alternatives, and a name that the vocabulary knows gains all its others.
func (b *Book) addLabels(language analysis.Language) {
	if b.Classification != codebook.None || len(b.Entries) == 0 || report.MorphologyCode.MatchString(string(b.Entries[0].Code)) {
		return
	}
	frames, named := runsOf(language, "labels"), map[analysis.Term][]report.Code{}
	for _, entry := range b.Entries {
		for _, name := range append([]string{entry.Title}, entry.Synonyms...) {
			tokens := b.wording.labelTokens(name, frames)
			for _, terms := range b.wording.ways(tokens) {
				b.lexicon.add(terms, target{code: entry.Code, origin: fromVocabulary})
				named[signature(terms)] = append(named[signature(terms)], entry.Code)
			}
		}
	}
	for _, entry := range vocabulary.Entries() {
		var codes []report.Code
		var names [][]analysis.Token
		for _, name := range entry.Names {
			tokens := analysis.For(analysis.English).Analyze(name).Tokens
			names, codes = append(names, tokens), append(codes, named[signature(concept.Literal().Terms(nil, tokens))]...)
		}
		for _, code := range codes {
			for _, tokens := range names {
				b.lexicon.add(concept.Literal().Terms(nil, tokens), target{code: code, origin: fromVocabulary, joins: englishWording().joinsParts(tokens)})
			}
		}
	}
}

// labelTokens returns a label's tokens without its frames, and with "or" for each "and" or slash.
func (w *wording) labelTokens(label string, frames map[string][][]string) (kept []analysis.Token) {
	tokens, _ := w.essential(strings.ReplaceAll(label, "/", " "+w.or[0]+" "))
	for at := 0; at < len(tokens); at++ {
		if length := runAt(frames, tokens[at:]); length > 0 {
			at += length - 1
		} else {
			kept = append(kept, tokens[at])
		}
	}
	for at := range kept {
		if kept[at].Conjunction() {
			kept[at].Form = w.or[0]
		}
	}
	return kept
}
