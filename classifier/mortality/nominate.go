package mortality

import (
	"cmp"
	"math"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// builtInWeight is an estimate of how often a choice is right, for use until a history speaks.
func (d *Death) builtInWeight(c *choice) float64 {
	switch {
	case c.standing == byRules:
		return 0.95
	case c.barred || c.denied:
		return 0.005
	case c.standing == byLinkage:
		return 0.6
	case c.standing == contributing && d.choices[0].entry != nil && d.choices[0].part == PartII:
		return 0.4 // Part II has no order
	case c.Code == "" && c.standing == lowestLine && (c.place.Condition == 0 || c.Depth > 0):
		return 1.5 // the certifier's choice, whatever it is
	}
	return [...]float64{lowestLine: 0.15, elsewhere: 0.025, contributing: 0.015}[c.standing]
}

// weigh gives each choice its probability, by how often the registry took the like.
func (p *Practice) weigh(d *Death) {
	worth := [...]float64{30, 15, 5}
	var builtIn, total float64
	for i := range d.choices {
		builtIn += d.builtInWeight(&d.choices[i])
	}
	for i := range d.choices {
		c := &d.choices[i]
		c.weight = d.builtInWeight(c) / builtIn
		for level, name := range d.choiceNames(c) {
			r := p.Rates[name]
			c.weight = (float64(r.Happened) + worth[level]*c.weight) / (float64(r.Seen) + worth[level])
		}
		c.weight /= math.Sqrt(1.02 - c.weight) // a choice that nearly always holds yields little to a rival
		total += c.weight
	}
	for i := range d.choices {
		d.choices[i].weight /= total
	}
}

// heed lets a coder's decisions on this very certificate overrule its words.
func (d *Death) heed(r report.Report) {
	rejected := r.Rejected()
	for _, e := range d.entries {
		if len(rejected) > 0 {
			e.options = slices.DeleteFunc(slices.Clone(e.options), func(o option) bool { return slices.Contains(rejected, o.code) })
			e.Also = slices.DeleteFunc(slices.Clone(e.Also), func(code report.Code) bool { return slices.Contains(rejected, code) })
		}
		e.settle()
	}
	if r.Status != report.InProgress && r.Status != report.Held {
		return
	}
	for _, words := range r.Evidence {
		e := d.find(func(e *entry) bool { return e.Overlaps(words.Extent()) })
		if e != nil && !words.Changed && !slices.Contains(r.Codes, e.Code) && !slices.Contains(e.Also, words.Code) {
			e.options = []option{{words.Code, 0.99, source.OwnPhrase}}
			e.settle()
		}
	}
}

// Nominate codes a death's conditions, applies the rules, and returns the candidates for its underlying
// cause. Each has a probability, and the features by which a ranker can improve on that.
func (p *Practice) Nominate(d *Death, r report.Report) *source.Candidates {
	const wholeWorth, least = 5, 0.001
	for _, e := range d.entries {
		p.recall(e)
	}
	d.heed(r)
	d.choose()
	p.weigh(d)
	var estimate []option
	for i := range d.choices {
		c := &d.choices[i]
		for _, o := range c.codes() {
			if at := slices.IndexFunc(estimate, func(e option) bool { return e.code == o.code }); at >= 0 {
				estimate[at].probability += c.weight * o.probability
			} else if c.weight*o.probability >= least || o.code == c.code() {
				estimate = append(estimate, option{o.code, c.weight * o.probability, o.source})
			}
		}
	}
	same, seen := p.counted(ofCertificate.Then(d.wording), math.Inf(1))
	estimate = likeliest(blend(estimate, wholeWorth, same))
	candidates := &source.Candidates{}
	for rank, o := range estimate {
		candidate := candidates.Nominate(o.code)
		candidate.Probability, candidate.Source = min(0.99, o.probability), o.source
		x := &candidate.Features
		x[source.Prior], x[source.PriorRank], x[source.Seen] = float32(candidate.Probability), float32(rank), float32(seen)
		x[source.PriorLead] = float32(o.probability - estimate[min(len(estimate)-1, 1-min(rank, 1))].probability)
		x[source.NeighbourShare] = float32(probabilityIn(same, o.code) / (seen + 1))
		for _, other := range estimate {
			if codebook.Category(other.code) == codebook.Category(o.code) {
				x[source.CategoryPhrase] += float32(other.probability)
			}
		}
		d.describe(candidate)
	}
	return candidates
}

func probabilityIn(options []option, code report.Code) float64 {
	if at := slices.IndexFunc(options, func(o option) bool { return o.code == code }); at >= 0 {
		return options[at].probability
	}
	return 0
}

// choiceFor returns the choice that does most for a code; nil if none leads to it.
func (d *Death) choiceFor(code report.Code) (best *choice) {
	var most float64
	for i := range d.choices {
		if share := d.choices[i].weight * probabilityIn(d.choices[i].codes(), code); share > most {
			best, most = &d.choices[i], share
		}
	}
	return best
}

func (d *Death) describe(candidate *source.Candidate) {
	x, code := &candidate.Features, candidate.Code
	x[source.Chapter], x[source.CodeLength], x[source.TextLength] = float32(code[0]), float32(len(code)), float32(len(d.entries))
	c := d.choiceFor(code)
	if c == nil || c.entry == nil {
		return
	}
	x[source.FromRule], x[source.LineTogether] = float32(c.standing+1), float32(c.weight)
	x[source.LineShare], x[source.LineSeen], x[source.LineSimilarity] = float32(probabilityIn(c.codes(), code)), float32(c.seen), float32(c.similarity)
	x[source.PhraseScore], x[source.CategoryNeighbours] = float32(probabilityIn(c.reading.options, code)), float32(affinity(c.reading.options, code))
	if len(c.reading.options) > 0 {
		x[source.MatchScore] = float32(c.reading.options[0].probability)
	}
	x[source.InSection], x[source.Gap] = float32(c.part), float32(c.place.Condition)
	for _, e := range d.entries {
		if e.part == c.part && e.level > c.level {
			x[source.LinePlace]++
		}
		x[source.MentionSum] += float32(probabilityIn(e.options, code))
	}
}

// admits reports whether the rules leave room for a code as the underlying cause, whatever the history holds.
func (d *Death) admits(code report.Code) bool {
	if Forbidden(d.coder.book.Book, code) != "" || !traitsOf(code).kind.inSequence() && traitsOf(d.choices[0].code()).kind.inSequence() {
		return false
	}
	c := d.choiceFor(code)
	if codebook.IsNeoplasm(code) && !d.mayBeNeoplasm(c) {
		return false
	}
	return c == nil || !c.barred || probabilityIn(d.choices[0].codes(), code) >= plainHit
}

// mayBeNeoplasm keeps a stray label in the history from giving cancer to a certificate that names none.
// Words that the code book cannot read may be a registry's own name for one.
func (d *Death) mayBeNeoplasm(c *choice) bool {
	names := func(e *entry) bool {
		return slices.ContainsFunc(e.reading.options, func(o option) bool { return codebook.IsNeoplasm(o.code) })
	}
	return d.find(names) != nil || c != nil && c.entry != nil && (c.bookName() == 0 && (c.seen > 0 || c.similarity > 0.7) || c.seen >= wellKnown)
}

// Lead returns the place, among ranked codes, of the underlying cause; -1 if the rules admit none.
// Statistics count categories, so a code gains from its siblings. Where the history backs only what the
// rules forbid, the rest of its ranking is noise, and the rules' own answer holds.
func (d *Death) Lead(ranked []source.Scored) int {
	const siblingShare, backed, backedAsSecond = 0.3, 0.08, 0.3
	lead, own, best := -1, -1, float32(0)
	for i, s := range ranked {
		if !d.admits(s.Code) {
			continue
		}
		if s.Code == d.choices[0].code() {
			own = i
		}
		score := s.Score
		for _, other := range ranked {
			if other.Code != s.Code && codebook.Category(other.Code) == codebook.Category(s.Code) {
				score += siblingShare * other.Score
			}
		}
		if lead < 0 || score > best {
			lead, best = i, score
		}
	}
	if own >= 0 && (best < backed || best < backedAsSecond && !d.admits(ranked[0].Code)) {
		return own
	}
	return lead
}

// Fallback returns the codes that can lead when no candidate can, in order of preference.
func (d *Death) Fallback() []report.Code {
	return []report.Code{d.choices[0].code(), d.coder.inBook("R99", nothingSaid)}
}

// Evidence returns the words behind a code, and their source; none if it rests on whole certificates alone.
func (d *Death) Evidence(code report.Code) ([]report.Evidence, source.Name) {
	var e *entry
	name := source.CodingRule
	if c := d.choiceFor(code); c != nil {
		e, name = c.entry, c.codes()[slices.IndexFunc(c.codes(), func(o option) bool { return o.code == code })].source
	}
	if e = cmp.Or(e, d.find(func(e *entry) bool { return slices.Contains(e.Also, code) })); e == nil {
		return nil, source.Neighbours
	}
	return []report.Evidence{{Code: code, Parts: []report.Span{e.Span}}}, name
}

// Conclude returns the coded certificate, with the steps to an underlying cause. A method other than the
// rules is named if it chose that cause.
func (d *Death) Conclude(underlying report.Code, method string) *Certificate {
	c, own := &d.certificate, &d.choices[0]
	chosen := d.choiceFor(underlying)
	if probabilityIn(own.codes(), underlying) > 0 && (chosen == nil || chosen.barred || underlying == own.code()) {
		chosen = own
	}
	switch {
	case underlying == own.code() || underlying == "":
	case method != "":
		d.noteCode(OtherMethod, "The method "+method+" does not go by these rules, and gives %[3]s.", nil, underlying)
	case chosen != nil && chosen.entry != nil:
		d.noteCode(Precedent, registryPrefers, chosen.entry, underlying)
	default:
		d.noteCode(Precedent, registryGives, nil, underlying)
	}
	if c.Cut {
		d.note(Unread, cutShort, nil, nil)
	}
	if c.Underlying, c.Steps = underlying, d.steps(); chosen != nil && chosen.entry != nil {
		c.Selected = chosen.place
	}
	return c
}
