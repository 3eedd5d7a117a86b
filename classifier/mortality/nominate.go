package mortality

import (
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
