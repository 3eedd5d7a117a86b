package oncology

import (
	"slices"

	"icdesk/classifier/source"
)

// statement is what a clause says about one tumour, or about metastases on their own.
type statement struct {
	named       *mention // nil for metastases on their own
	first       int      // word
	spread      source.TokenSet
	primaries   [][]int // the words of each site
	secondaries [][]int
}

// governor is a word that the sites around it belong to.
type governor struct {
	at        int
	of        *statement // nil for sites that are merely invaded
	secondary bool       // its sites are secondary
	sited     bool
}

// statements gives each site of the clause to a tumour, as primary or secondary.
func (c *clause) statements() []*statement {
	var all []*statement
	governors := map[int]*governor{}
	for i := range c.mentions {
		m := &c.mentions[i]
		if m.Behaviour <= Malignant || m.Type > anyCarcinoma && m.Behaviour == Metastatic {
			s := &statement{named: m, first: m.at, spread: c.spreadOf(m)}
			all, governors[m.at] = append(all, s), &governor{at: m.at, of: s, secondary: c.calledSecondary(m)}
		}
	}
	for at, w := range c.words {
		switch {
		case governors[at] != nil:
		case c.namesMetastases(at):
			s := c.owner(all, at)
			if s == nil {
				s = &statement{first: at, spread: w.tokens}
				all = append(all, s)
			} else if s.spread == 0 && !c.denied(w.tokens, c.tokensOf(s)) {
				s.spread = w.tokens
			}
			governors[at] = &governor{at: at, of: s, secondary: true}
		case w.is(extension):
			governors[at] = &governor{at: at}
		}
	}
	for at, w := range c.words {
		if w.is(primary) && len(all) > 0 && !c.describesHead(at) {
			governors[at] = &governor{at: at, of: nearest(all, at)}
		}
	}
	for at := 0; at < len(c.words); at++ {
		if c.has(at, place) {
			site := c.siteAt(at)
			c.assign(governors, site)
			at = site[len(site)-1]
		}
	}
	slices.SortStableFunc(all, func(a, b *statement) int { return a.first - b.first })
	return all
}

func (c *clause) tokensOf(s *statement) source.TokenSet {
	if s.named == nil {
		return c.words[s.first].tokens
	}
	return s.named.tokens
}

// describesHead is true of the "primary" of "primary lung cancer".
func (c *clause) describesHead(at int) bool {
	return !c.headsFirst && c.has(c.run(at+1, modifier|place), head) && c.words[at].name != origin
}

// calledSecondary is true of "secondary liver cancer" and "neoplasia secundaria de hígado".
func (c *clause) calledSecondary(m *mention) bool {
	return m.Type < firstHaematologic && slices.ContainsFunc(c.words[m.lo:m.near], func(w word) bool { return w.is(secondary) })
}

// namesMetastases reports whether a word is "metastases", "carcinomatosis", "metastatic to" or the like.
func (c *clause) namesMetastases(at int) bool {
	w := c.words[at]
	inMention := slices.ContainsFunc(c.mentions, func(m mention) bool { return m.lo <= at && at < m.hi })
	switch {
	case w.is(metastatic):
		return c.has(at+1, in) || !inMention
	case w.is(spread):
		return c.has(at+1, in) && w.name != distant && slices.ContainsFunc(c.mentions, func(m mention) bool { return m.at < at && m.Malignant() && m.Type < firstHaematologic }) &&
			!slices.ContainsFunc(c.words[:at], func(w word) bool { return w.is(extension) }) && c.commonSiteAt(c.run(at+1, in|filler|side))
	}
	return w.is(metastasis) || slices.ContainsFunc(c.mentions, func(m mention) bool { return m.at == at && m.Behaviour == PrimaryOrSecondary })
}

func (c *clause) commonSiteAt(at int) bool {
	return c.has(at, place) && commonSecondaries.has(c.words[at].site) && !vagueSites.has(c.words[at].site)
}

// owner returns the tumour that some metastases are of: the one that they lead to, else the last cancer before them.
func (c *clause) owner(all []*statement, at int) *statement {
	var last *statement
	for _, s := range all {
		switch {
		case s.named != nil && s.spread == c.words[at].tokens:
			return s
		case s.named != nil && s.first < at && s.named.Behaviour != Benign && s.named.Type < firstHaematologic:
			last = s
		}
	}
	return last
}

func nearest(all []*statement, at int) *statement {
	found := all[0]
	for _, s := range all {
		if s.first < at && (s.first > found.first || found.first > at) {
			found = s
		}
	}
	return found
}

// siteAt returns the words of one site, which may be several: "skin of the left arm", "cervical lymph node".
func (c *clause) siteAt(at int) []int {
	site := []int{at}
	for {
		next := c.run(site[len(site)-1]+1, filler|of|in|side)
		if !c.has(next, place) || !slices.ContainsFunc(site, func(i int) bool { return c.words[i].goesWith(c.words[next].atom) }) {
			return site
		}
		site = append(site, next)
	}
}

// assign gives a site to the governor before or after it.
func (c *clause) assign(governors map[int]*governor, site []int) {
	first, last := site[0], site[len(site)-1]
	before, lead := c.governorBefore(governors, first, last)
	var after *governor
	for at := last + 1; at < len(c.words) && after == nil; at++ {
		if after = governors[at]; after == nil && !c.has(at, modifier|place|and|primary) {
			break
		}
	}
	g := before
	if after != nil && after.of != nil {
		waiting := before != nil && !before.sited && (lead.is(of|in) && after.secondary || !before.secondary && after.secondary && !lead.is(with|and))
		if before == nil || !c.headsFirst && !waiting && (before.of != nil || !after.secondary) {
			g = after
		}
	}
	if g == nil || g.of == nil {
		return
	}
	s := g.of
	// "Metastatic carcinoma in the liver" is not from the liver, nor are the sites in "cancer of breast, metastatic: bone".
	arrived := g == before && g.at == s.first && s.spread != 0 && (lead.is(in) || g.sited && len(s.secondaries) > 0)
	if g.sited = true; g.secondary || arrived {
		s.secondaries = append(s.secondaries, site)
	} else {
		s.primaries = append(s.primaries, site)
	}
}

// governorBefore looks back from a site, and also returns the word that leads up to the site or its list.
// Unknown words may stand between only where a preposition ties the site on: "cancer and heart failure" has no site.
func (c *clause) governorBefore(governors map[int]*governor, first, last int) (g *governor, lead word) {
	const strangersAllowed = 4
	lead = word{atom: otherWord}
	if at := c.runBack(first-1, modifier|place); at >= 0 {
		lead = c.words[at]
	}
	adjective := !c.headsFirst && c.has(last+1, unknown|lesion) && !c.words[last+1].parted && !c.number(c.words[last+1])
	if adjective && !lead.is(of|in) {
		return nil, lead
	}
	strangers := 0
	for at := first - 1; at >= 0; at-- {
		switch w := c.words[at]; {
		case governors[at] != nil:
			return governors[at], lead
		case w.is(stop|specimen|spread) || w.is(with) && !c.has(at+1, description):
			return nil, lead
		case w.is(unknown|lesion) && !c.number(w):
			strangers++
			tied := lead.is(of|in) || c.has(c.runBack(at, unknown|filler), of)
			if strangers > strangersAllowed || !tied || c.startsAnew(governors, at) {
				return nil, lead
			}
		}
	}
	return nil, lead
}

// startsAnew reports whether an unknown word opens another condition: "cancer, cirrhosis of liver".
func (c *clause) startsAnew(governors map[int]*governor, at int) bool {
	if c.words[at].parted || c.has(at-1, and) {
		return !c.has(c.run(at, unknown), in)
	}
	previous := c.runBack(at-1, modifier|unknown|of)
	return c.has(previous, place) && governors[previous] == nil
}
