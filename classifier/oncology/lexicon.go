package oncology

import (
	"slices"
	"strings"

	lists "icdesk/assets/oncology"
	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
)

// wording is one way to write some atoms.
type wording struct {
	keys     []key // without "of" and "the"
	atoms    []*atom
	capitals bool
	common   bool // it is also an everyday word
}

// Reader reads the tumours of one language. It is safe for concurrent use.
// Languages other than English and Spanish are read through cognates and their glossaries.
type Reader struct {
	language analysis.Language
	wordings map[key][]wording // by first key, the longest first
	skipped  map[key]bool      // inside a wording
	senses   map[analysis.Term]*atom

	titles     map[Morphology]string
	siteTitles map[Site]string
}

var builtIn = analysis.PerLanguage(func(language analysis.Language) *Reader { return NewReader(language, nil) })

// For returns the shared reader of the built-in vocabulary.
func For(language analysis.Language) *Reader { return builtIn(language) }

// NewReader returns a reader that knows a user's terms besides the built-in ones.
func NewReader(language analysis.Language, terms []Term) *Reader {
	r := &Reader{
		language: language, wordings: map[key][]wording{}, skipped: map[key]bool{},
		senses: map[analysis.Term]*atom{}, titles: map[Morphology]string{}, siteTitles: map[Site]string{},
	}
	r.addWords()
	r.addSites()
	for _, line := range lists.Lines("shorthand") {
		forms, long, _ := strings.Cut(line, " > ")
		r.addForms(forms, r.atomsOf(long)...)
	}
	for _, line := range lists.Lines("morphologies") {
		code, names, _ := strings.Cut(line, " ")
		m, _ := ParseMorphology(code)
		for text := range strings.SplitSeq(names, "; ") {
			r.addName(m, text, 0)
		}
	}
	for _, line := range lists.Lines("heads") {
		word, kin, _ := strings.Cut(line, " > ")
		r.atomsOf(word)[0].kin = r.atomsOf(kin)
	}
	r.addTerms(terms)
	r.addSlips()
	return r
}

func (r *Reader) addWords() {
	var current role
	for _, line := range lists.Lines("words") {
		if line[0] == '[' {
			current = roleNames[strings.Trim(line, "[]")]
			continue
		}
		a := r.newAtom(firstForm(line), current)
		r.addForms(line, a)
		if current == of || a.name == "the" {
			for _, form := range r.forms(line) {
				r.skipped[keyOf(form)] = true
			}
		}
	}
}

func (r *Reader) addSites() {
	for _, line := range lists.Lines("sites") {
		codes, forms, _ := strings.Cut(line, " | ")
		a := r.newAtom(firstForm(forms), place)
		for i, code := range strings.Fields(codes) {
			site, ok := ParseSite(code)
			if i == 0 {
				a.site = site
			} else {
				a.within = append(a.within, site)
			}
			if ok && i == 0 && r.siteTitles[site] == "" {
				r.siteTitles[site] = a.name
			}
		}
		r.addForms(forms, a)
	}
	for _, line := range lists.Lines("subsites") {
		site, title, _ := strings.Cut(line, " ")
		r.siteTitles[Site(site)] = title
	}
}

func firstForm(forms string) string {
	return strings.TrimSpace(forms[:strings.IndexAny(forms+",", ",|")])
}

// forms splits "English, English | Spanish". English shorthand is at home in every language.
func (r *Reader) forms(line string) []string {
	english, spanish, _ := strings.Cut(line, "|")
	if r.language == analysis.Spanish {
		english = spanish + "," + english
	}
	var forms []string
	for form := range strings.SplitSeq(english, ",") {
		if form = strings.TrimSpace(form); form != "" {
			forms = append(forms, form)
		}
	}
	return forms
}

func (r *Reader) addForms(line string, atoms ...*atom) {
	for _, form := range r.forms(line) {
		tokens := tokensOf(form)
		w := wording{atoms: atoms, capitals: len(tokens) == 1 && tokens[0].Upper, common: form[0] == '!'}
		for i, token := range tokens {
			if k := keyOf(token.Form); i == 0 || !r.skipped[k] {
				w.keys = append(w.keys, k)
			}
		}
		r.addWording(w)
	}
}

// addWording keeps the earlier of two wordings that are alike.
func (r *Reader) addWording(w wording) {
	known := r.wordings[w.keys[0]]
	at := slices.IndexFunc(known, func(other wording) bool { return len(other.keys) < len(w.keys) })
	if at < 0 {
		at = len(known)
	}
	r.wordings[w.keys[0]] = slices.Insert(known, at, w)
}

func (r *Reader) newAtom(name string, part role) *atom {
	a := &atom{name: name, role: part}
	if part&(head|description|place|metastasis|malignant|benign) != 0 && !strings.Contains(name, " ") {
		if terms := concept.Literal().TermsOf(name); len(terms) == 1 && r.senses[terms[0]] == nil {
			r.senses[terms[0]] = a
		}
	}
	return a
}

func tokensOf(text string) []analysis.Token {
	return analysis.For(analysis.English).Analyze(text).Tokens
}

// atomsOf reads a name, and makes atoms of the words that are new.
func (r *Reader) atomsOf(text string) []*atom {
	var atoms []*atom
	tokens := tokensOf(text)
	for at := 0; at < len(tokens); {
		found, length := r.lookUp(tokens, at)
		if found == nil {
			form, part := tokens[at].Form, description
			if strings.HasSuffix(form, "oma") {
				part = head
			}
			found = []*atom{r.newAtom(form, part)}
			r.addWording(wording{keys: []key{keyOf(form)}, atoms: found})
		}
		atoms, at = append(atoms, found...), at+length
	}
	return atoms
}
