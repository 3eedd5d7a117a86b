package oncology

import (
	"slices"

	"icdesk/classifier/analysis"
)

// sample is the site that a specimen came from. It stands for that of the tumours found in it.
type sample struct {
	*located
	rivalled bool // another specimen was named before it, and nothing was found in that
	primary  bool // a tumour arose in it
}

// sample returns the specimen that a clause names, or else the one before. A specimen is a site
// beside a word such as "biopsy", or a line that is only a site.
func (c *clause) sample(before *sample) *sample {
	var beside []int
	if at := slices.IndexFunc(c.words, func(w word) bool { return w.is(specimen) }); at >= 0 {
		const passed = specimen | modifier | of
		beside = []int{c.runBack(at, passed), c.run(at, passed), c.runBack(at, passed|unknown)}
	} else if c.roles&^(place|side|filler|of) == 0 {
		beside = []int{c.run(0, side|filler|of)}
	}
	for _, at := range beside {
		if c.has(at, place) {
			s := &sample{located: c.locate(c.siteAt(c.siteStart(at)), specimenScore)}
			s.rivalled = before != nil && !before.primary && (before.rivalled || !s.partOf(before.located, anyMetastasis))
			return s
		}
	}
	return before
}

// reaches reports whether a clause can be taken to speak of the specimen.
func (s *sample) reaches(c *clause) bool {
	if s == nil {
		return false
	}
	const near = 3 // clauses
	distance := c.index - s.words.Clause
	return distance <= 1 || !s.rivalled && (distance <= near || c.d.Clauses[c.index].Section == analysis.Conclusion)
}

// apply makes the specimen a secondary site of the tumour, or puts it before the primary sites that agree with it.
func (s *sample) apply(t *Tumour, said *statement, sites []*located) []*located {
	inNodes := func(l *located) bool { return l.site(anyMetastasis).Category() == lymphNodes }
	isMetastasis := said.named == nil || said.spread != 0 && said.spread.First() < said.named.tokens.First()
	switch {
	case isMetastasis || inNodes(s.located) && t.Morphology.Malignant() && t.Morphology.Type < firstHaematologic:
		if !s.primary && !t.Negated() && len(t.Secondaries) == 0 && !slices.ContainsFunc(sites, inNodes) {
			t.addSecondary(s.located)
		}
	case !slices.ContainsFunc(sites, func(l *located) bool { return !l.partOf(s.located, t.Morphology) }):
		s.primary = !t.Negated()
		return append([]*located{s.located}, sites...)
	}
	return sites
}

// partOf reports whether a site says nothing against another.
func (l *located) partOf(whole *located, m Morphology) bool {
	site := l.site(m)
	return site == "" || vagueSites.has(site) || site.Category() == whole.site(m).Category() && (l.side == NoSide || l.side == whole.side)
}
