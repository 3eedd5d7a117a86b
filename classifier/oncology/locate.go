package oncology

import (
	"cmp"
	"slices"

	"icdesk/classifier/source"
)

// located is the words of one site, before a tumour's type settles what they mean.
type located struct {
	places        []*atom
	words, sideAt source.Mention
	side          Laterality
}

// How likely the words mean the fact, as stated beside the tumour or taken from the specimen.
const (
	statedScore   = 0.9
	specimenScore = 0.7
)

// inside returns what a place means within a category.
func (a *atom) inside(category string) Site {
	for _, site := range a.within {
		if site.Category() == category {
			return site
		}
	}
	return ""
}

// goesWith reports whether two places can be one site.
func (a *atom) goesWith(b *atom) bool {
	return a.site.Category() == b.site.Category() || a.inside(b.site.Category()) != "" || b.inside(a.site.Category()) != "" ||
		a.site == "" || b.site == "" || a.site.Category() == lymphNodes || b.site.Category() == lymphNodes
}

func (c *clause) locate(site []int, score float32) *located {
	l := &located{}
	var tokens source.TokenSet
	for _, at := range site {
		l.places, tokens = append(l.places, c.words[at].atom), tokens|c.words[at].tokens
	}
	l.words = c.mention(tokens, score)
	first, last := site[0], site[len(site)-1]
	lo, hi := c.runBack(first-1, modifier)+1, c.run(last+1, modifier)
	if c.headsFirst {
		lo = first
	} else if c.has(hi, place) {
		hi = last + 1
	}
	l.side, l.sideAt = c.sideIn(lo, hi, score)
	return l
}

func (c *clause) sideIn(lo, hi int, score float32) (Laterality, source.Mention) {
	for _, w := range c.words[lo:hi] {
		if w.is(side) {
			return map[role]Laterality{left: Left, right: Right, bilateral: Bilateral}[w.role], c.mention(w.tokens, score)
		}
	}
	return NoSide, source.Mention{}
}

// site settles what the words mean for a type: the arm of a melanoma is skin, and that of a sarcoma is soft tissue.
func (l *located) site(m Morphology) Site {
	var site Site
	for _, a := range l.places {
		switch {
		case a.site == "" || site.Category() == lymphNodes && a.site.Category() != lymphNodes:
		case site == "" || a.site.Category() == lymphNodes && site.Category() != lymphNodes, vagueSites.has(site) && !vagueSites.has(a.site),
			site.Category() == a.site.Category() && site.general(),
			slices.ContainsFunc(l.places, func(b *atom) bool { return b.site == site && b.inside(a.site.Category()) != "" }):
			site = a.site
		}
	}
	tissue := cmp.Or(Site(groupOfType(tissues, m)), m.PresumedSite())
	// An organ keeps its meaning, except that the brain of a meningioma is its meninges.
	open := site == "" || vagueSites.has(site) || site.Category() == "C71"
	for _, a := range l.places {
		if inner := a.inside(site.Category()); inner != "" && site.general() {
			return inner
		}
		if inner := a.inside(tissue.Category()); inner != "" && (open || tissue.Category() == lymphNodes && a.site.Category() == "C53") {
			return inner
		}
	}
	if site == "" && m.untyped() { // a frontal tumour is of the brain
		return l.places[0].inside("C71")
	}
	if site == "C22.0" && tissue == "C22.1" || vagueSites.has(site) && tissue.Category() == "C71" {
		return tissue
	}
	return site
}

func (c *clause) siteStart(at int) int {
	for {
		previous := c.runBack(at-1, filler|of|side)
		if !c.has(previous, place) || !c.words[previous].goesWith(c.words[at].atom) {
			return at
		}
		at = previous
	}
}
