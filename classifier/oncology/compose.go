package oncology

import (
	"slices"

	"icdesk/classifier/analysis"
)

// tumours turns a statement into one tumour for each of its primary sites.
func (c *clause) tumours(s *statement, from *sample) []Tumour {
	t := c.describe(s)
	var sites []*located
	for _, site := range s.primaries {
		sites = append(sites, c.locate(site, statedScore))
	}
	for _, site := range s.secondaries {
		t.addSecondary(c.locate(site, statedScore))
	}
	if from.reaches(c) && !t.Assertion.Has(analysis.Historical|analysis.Family) {
		sites = from.apply(&t, s, sites)
	}
	var all []Tumour
	for _, l := range sites {
		site := l.site(t.Morphology)
		switch {
		case site == "":
		case site.Category() == lymphNodes && t.Morphology.Type < firstHaematologic && t.Morphology.Type != kaposi:
			if t.Morphology.Malignant() {
				t.addSecondary(l)
			}
		case seldomPrimary.has(site) && t.Morphology.Type <= anyAdenocarcinoma && c.calledMetastatic(s):
			t.addSecondary(l)
		case len(all) > 0 && all[len(all)-1].refine(site, l):
		case len(all) == 0 || c.listed(l) && t.Morphology.Type < firstHaematologic:
			all = append(all, Tumour{})
			all[len(all)-1].place(site, l)
		}
	}
	if len(all) == 0 {
		t.Site = t.Morphology.PresumedSite()
		if t.PrimaryUnknown = c.roles&unknownPrimary != 0; t.PrimaryUnknown && t.Morphology.Type < firstHaematologic {
			t.Site = UnknownSite
		}
		if s.named != nil && t.Site.Paired() {
			t.Laterality, t.Words.Laterality = c.sideIn(s.named.lo, s.named.near, statedScore)
		}
		return []Tumour{t}
	}
	for i, at := range all {
		all[i] = t
		all[i].Site, all[i].Laterality, all[i].Words.Site, all[i].Words.Laterality = at.Site, at.Laterality, at.Words.Site, at.Words.Laterality
		if at.Laterality == NoSide && at.Site.Paired() && s.named != nil && len(all) == 1 {
			all[i].Laterality, all[i].Words.Laterality = c.sideIn(s.named.lo, s.named.near, statedScore)
		}
	}
	return all
}

const kaposi = 9140

// calledMetastatic is true of "metastatic bone cancer", which names no other site of spread.
func (c *clause) calledMetastatic(s *statement) bool {
	return s.named != nil && len(s.secondaries) == 0 && slices.ContainsFunc(c.words[s.named.lo:s.named.hi], func(w word) bool { return w.is(metastatic) })
}

// listed reports whether a site follows "and" or a comma, and so is that of a further tumour.
func (c *clause) listed(l *located) bool {
	at := slices.IndexFunc(c.words, func(w word) bool { return w.tokens&l.words.Tokens != 0 })
	return at >= 0 && c.has(c.runBack(at-1, filler|of|side), and)
}

// describe fills in all but the sites.
func (c *clause) describe(s *statement) Tumour {
	t := Tumour{Morphology: anyMetastasis, MetastasesOnly: s.named == nil}
	t.Words.Morphology, t.Words.Spread = c.mention(c.tokensOf(s), statedScore), c.mention(s.spread, statedScore)
	t.Assertion = t.Words.Morphology.Assertion
	if m := s.named; m != nil {
		t.Morphology = m.Morphology
		t.Words.Behaviour, t.Words.Grade = c.mention(m.behaviourTokens, statedScore), c.mention(m.gradeTokens, statedScore)
	} else if at := slices.IndexFunc(c.mentions, func(m mention) bool { return m.at == s.first }); at >= 0 {
		t.Morphology = c.mentions[at].Morphology // carcinomatosis
	}
	if s.named != nil && t.Morphology.vague() && slices.ContainsFunc(c.words[s.named.lo:s.named.hi], func(w word) bool { return w.is(advanced) }) {
		t.Morphology.Behaviour = Malignant // only a cancer has a stage
	}
	if s.spread != 0 || t.Morphology.Behaviour > Malignant {
		t.spreads()
	}
	return t
}

func (t *Tumour) spreads() {
	t.Metastatic, t.Morphology.Behaviour = true, Malignant
}

func (t *Tumour) addSecondary(l *located) {
	site := l.site(anyMetastasis)
	if site == "" || l.words.Assertion.Has(analysis.Negated) && !t.Negated() {
		return
	}
	t.spreads()
	t.Secondaries = append(t.Secondaries, Secondary{site, l.side, l.words})
}

func (t *Tumour) place(site Site, l *located) {
	t.Site, t.Words.Site = site, l.words
	if l.side != NoSide && (site.Paired() || site.Category() == "C44" || site.Category() == "C71") {
		t.Laterality, t.Words.Laterality = l.side, l.sideAt
	}
}

// refine takes a second site as a closer description of the first, if it can be one.
func (t *Tumour) refine(site Site, l *located) bool {
	switch {
	case vagueSites.has(t.Site), t.Site.Category() == site.Category() && t.Site.general() && (l.side == NoSide || t.Laterality == NoSide || l.side == t.Laterality):
		t.place(site, l)
		return true
	case site.general() && t.Site.Category() == site.Category():
		return l.side == NoSide || l.side == t.Laterality
	}
	return vagueSites.has(site)
}

// addOrigin reads a clause that names no tumour, such as "Primary unknown" or "Primary site: colon".
func (c *clause) addOrigin(t *Tumour) {
	if t.SiteStated() {
		return
	}
	if c.roles&unknownPrimary != 0 && t.Morphology.Type < firstHaematologic {
		t.PrimaryUnknown, t.Site = true, UnknownSite
		return
	}
	for at, w := range c.words {
		if !w.is(primary) || w.name == origin {
			continue
		}
		// Only where nothing else is named: "primary pulmonary hypertension" is no origin.
		for _, beside := range []int{c.run(at+1, filler|of|in|side), at - 1} {
			if !c.has(beside, place) {
				continue
			}
			site := c.siteAt(c.siteStart(beside))
			if l := c.locate(site, statedScore); c.run(site[0], place|modifier|primary) == len(c.words) && (!c.headsFirst || c.runBack(site[0], place|modifier|primary|of|in) < 0) &&
				!l.words.Assertion.Has(analysis.Negated) && l.site(t.Morphology) != "" {
				t.place(l.site(t.Morphology), l)
				t.MetastasesOnly = false
				return
			}
		}
	}
}
