package phrase

import (
	"slices"
	"strings"
	"sync"

	"icdesk/assets/vocabulary"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/internal/codebook"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

// Own is a phrase that a user has tied to a code.
type Own struct {
	Text string      `json:"text"`
	Code report.Code `json:"code"`
}

// Book is the phrases of one edition. It never changes, and is safe for concurrent use.
type Book struct {
	*codebook.Book
	english bool // the reports are
	wording *wording
	lexicon *lexicon // a restored one has its phrases by word alone
	own     *lexicon
	common  map[report.Code]bool             // the vocabulary's codes, and their categories
	kin     memo.Map[report.Code, []sibling] // by category
}

// NewBook gathers an edition's phrases, unless they were saved. The reader, of the workspace's language, is asked for only if needed.
func NewBook(edition *codebook.Book, language analysis.Language, reader func() *concept.Reader, own []Own, saved *Saved) *Book {
	b := &Book{Book: edition, english: language == analysis.English, lexicon: newLexicon(), own: newLexicon(), common: map[report.Code]bool{}}
	switch written := analysis.Language(edition.Language); {
	case written == analysis.English:
		b.wording = englishWording()
	case written != language && slices.Contains(analysis.Languages, written):
		b.wording = newWording(written, reader().In(written))
	default:
		b.wording = newWording(language, reader())
	}
	for _, phrase := range own {
		b.own.add(reader().TermsOf(phrase.Text), target{code: phrase.Code, origin: fromUser})
	}
	if saved != nil {
		b.restore(saved)
		return b
	}
	b.addTitles()
	b.addLabels(language)
	b.addInjuries()
	b.addVocabulary()
	b.addIndexes()
	return b
}

func (b *Book) addTitles() {
	titles := builtinTitles()
	if b.Edition != codebook.Builtin(codebook.ICD10CM) {
		titles = b.wording.titles(b.Entries)
	}
	// A title with a side is left out where one without it exists. That one matches, and the side is
	// chosen afterwards, so the wrong side is never a near match.
	type key struct {
		category  report.Code
		signature analysis.Term
	}
	sideless := make(map[key]bool, len(titles))
	for _, t := range titles {
		sideless[key{codebook.Category(t.code), signature(t.terms)}] = true
	}
	for _, t := range titles {
		if side, core := withoutSide(t.terms); side == noSide || !sideless[key{codebook.Category(t.code), signature(core)}] {
			b.lexicon.add(t.terms, target{code: t.code, origin: fromTitle, residual: t.residual, joins: t.joins})
		}
	}
	for _, entry := range b.Entries {
		if entry.Title == "" && b.Classification == codebook.None {
			b.addLine(string(entry.Code), target{code: entry.Code, origin: fromTitle})
		}
		for _, synonym := range entry.Synonyms {
			if b.wording == englishWording() && isSiteOnly(entry.Code, synonym) {
				synonym = "malignant neoplasm " + synonym
			}
			if b.wording == englishWording() && b.Classification == codebook.ICD10 {
				synonym += unsaidSite(entry.Title, synonym)
			}
			b.addLine(synonym, target{code: entry.Code, origin: fromSynonym})
		}
	}
}

// addInjuries lends WHO's injury codes the titles of ICD-10-CM, which name one site and one kind of injury
// where WHO's name several: "sprain of thumb" for "sprain and strain of finger(s)".
func (b *Book) addInjuries() {
	if b.Classification != codebook.ICD10 {
		return
	}
	for _, t := range builtinTitles() {
		if side, _ := withoutSide(t.terms); side == noSide && t.code >= "S00" && t.code < "T26" {
			if code := b.VocabularyCode(vocabulary.Entry{CM: t.code}); code != "" {
				b.lexicon.add(t.terms, target{code: code, origin: fromSynonym, residual: t.residual, joins: t.joins})
			}
		}
	}
}

var tumourTerms = sync.OnceValue(func() []analysis.Term { return concept.Literal().TermsOf("neoplasm malignant disease") })

// isSiteOnly finds WHO's inclusion terms that go on from their title, as "Gastric antrum" does under C16.3.
func isSiteOnly(code report.Code, synonym string) bool {
	if code < "C00" || code >= "C77" {
		return false
	}
	tokens := analysis.For(analysis.English).Analyze(synonym).Tokens
	return !slices.ContainsFunc(tokens, func(t analysis.Token) bool { return strings.HasSuffix(t.Form, "oma") }) &&
		!slices.ContainsFunc(concept.Literal().Read(tokens), func(s concept.Sense) bool { return slices.Contains(tumourTerms(), s.Term) })
}

// unsaidSite returns the site that one of WHO's inclusion terms leaves to its title, as "Low grade dysplasia" does under "Dysplasia of prostate".
func unsaidSite(title, synonym string) string {
	head, site, found := strings.Cut(strings.ToLower(title), " of ")
	quality, qualifies := strings.CutSuffix(strings.ToLower(synonym), " "+head)
	if !found || !qualifies || slices.ContainsFunc(concept.Literal().TermsOf(quality), func(term analysis.Term) bool { return !everyday()[term] }) {
		return ""
	}
	return " of " + site
}

func (b *Book) addLine(text string, t target) {
	tokens, residual := b.wording.essential(text)
	t.residual, t.joins = residual, b.wording.joinsParts(tokens)
	for _, terms := range b.wording.ways(tokens) {
		b.lexicon.add(terms, t)
	}
}

func (b *Book) addVocabulary() {
	for _, entry := range vocabulary.Entries() {
		if code := b.VocabularyCode(entry); code != "" {
			b.common[code], b.common[codebook.Category(code)] = true, true
			for _, name := range entry.Names {
				tokens := analysis.For(analysis.English).Analyze(name).Tokens
				b.lexicon.add(concept.Literal().Terms(nil, tokens), target{code: code, origin: fromVocabulary, joins: englishWording().joinsParts(tokens)})
				b.lexicon.spell(tokens)
			}
		}
	}
}

// VocabularyCode returns the edition's code for an entry of the vocabulary; empty if it has none.
func (b *Book) VocabularyCode(entry vocabulary.Entry) report.Code {
	switch {
	case b.Classification == codebook.ICD10CM:
		return entry.CM
	case b.Classification == codebook.None || entry.WHO == "-":
		return ""
	case entry.WHO != "" && !b.hasMoved(entry):
		return entry.WHO
	}
	for code := entry.CM; len(code) >= len("A00"); code = report.Code(strings.TrimSuffix(string(code[:len(code)-1]), ".")) {
		if _, found := b.Lookup(code); found && len(code) <= len("A00.0") {
			return code
		}
	}
	return ""
}

// hasMoved reports whether the edition has dropped the category of an entry's WHO code for that of its ICD-10-CM code.
func (b *Book) hasMoved(entry vocabulary.Entry) bool {
	_, old := b.Lookup(codebook.Category(entry.WHO))
	_, moved := b.Lookup(codebook.Category(entry.CM))
	return !old && moved
}
