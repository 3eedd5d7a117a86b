package mortality

import (
	"cmp"
	"math"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// A condition's codes are estimated from the general to the particular: the code book, the wordings
// that it reads alike, those spelt alike, this wording, and this whole line. At each step what is
// known so far counts as so many certificates.
const (
	bookWorth     = 3
	alikeWorth    = 0.4
	estimateWorth = 2
	wellKnown     = 10 // certificates, from which similar spellings add nothing
	alikeCount    = 8
	mostEstimates = 16
)

// blend mixes counts into an estimate that is worth so many of them.
func blend(estimate []option, worth float64, counted []option) []option {
	total := worth
	for _, o := range counted {
		total += o.probability
	}
	if total == worth {
		return estimate
	}
	mixed := make([]option, len(estimate), len(estimate)+mostEstimates)
	for i, o := range estimate {
		mixed[i] = option{o.code, o.probability * worth / total, o.source}
	}
	for _, o := range counted {
		if at := slices.IndexFunc(mixed, func(m option) bool { return m.code == o.code }); at >= 0 {
			mixed[at].probability += o.probability / total
		} else if o.probability > total/500 {
			mixed = append(mixed, option{o.code, o.probability / total, source.SimilarLines})
		}
	}
	return likeliest(mixed)
}

func likeliest(options []option) []option {
	slices.SortFunc(options, func(a, b option) int {
		return cmp.Or(cmp.Compare(b.probability, a.probability), cmp.Compare(a.code, b.code))
	})
	return options[:min(len(options), mostEstimates)]
}

// counted returns the tallies under a name, scaled down if they come to more than most.
func (p *Practice) counted(name analysis.Term, most float64) (options []option, total float64) {
	tallies := p.Tallies[name]
	for _, t := range tallies {
		total += float64(t.Count)
	}
	options = make([]option, len(tallies))
	for i, t := range tallies {
		options[i] = option{code: t.Code, probability: float64(t.Count) * min(1, most/total)}
	}
	return options, total
}

// speltAlike returns the votes of the wordings that are spelt most like a condition's.
func (p *Practice) speltAlike(e *entry) (votes []option) {
	alike := p.spellings.NearestUntied(lettersOf(e.text), alikeCount, p.Spelt[e.wording].Key)
	// Keys follow the order of learning, so they must not decide the order of the votes.
	slices.SortFunc(alike, func(a, b knn.Neighbour) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(p.Wordings[a.Key], p.Wordings[b.Key]))
	})
	for i, n := range alike {
		if i == 0 {
			e.similarity, e.nearest = n.Similarity, p.Wordings[n.Key]
		}
		options, total := p.counted(ofWording.Then(p.Wordings[n.Key]), math.Inf(1))
		for _, o := range options {
			o.probability *= math.Pow(n.Similarity, 5) * math.Pow(total, 0.25) / total
			// Spelling is no reason to doubt words that the code book reads plainly as something else.
			if affinity(e.reading.options, o.code) < 3 && e.bookName() != 0 {
				o.probability *= 1.2 - e.reading.options[0].probability
			}
			votes = append(votes, o)
		}
	}
	return votes
}

// recall recodes a condition by the history.
func (p *Practice) recall(e *entry) {
	all := math.Inf(1)
	options := e.options
	if name := e.bookName(); name != 0 && e.Code == e.reading.options[0].code {
		alike, _ := p.counted(name, 40*e.Probability*e.Probability)
		options = blend(options, bookWorth, alike)
	}
	own, seen := p.counted(ofWording.Then(e.wording), all)
	if e.seen = seen; seen < wellKnown && p.spellings.Len() > 0 {
		options = blend(options, alikeWorth*max(0.1, e.Probability), p.speltAlike(e))
	}
	options = blend(options, estimateWorth, own)
	if e.context != 0 {
		inLine, _ := p.counted(ofWording.Then(e.context), all)
		options = blend(options, 2*estimateWorth, inLine)
	}
	if rejections := p.Tallies[ofRejected.Then(e.wording)]; len(rejections) > 0 {
		options = slices.Clone(options)
		for _, t := range rejections {
			if at := slices.IndexFunc(options, func(o option) bool { return o.code == t.Code }); at >= 0 {
				support := 2 + seen*options[at].probability
				options[at].probability *= support / (support + float64(t.Count))
			}
		}
		options = likeliest(options)
	}
	e.options = options
}

// Neighbours returns recent certificates that share a death's wordings, the most alike first.
func (p *Practice) Neighbours(d *Death, self report.Key) []knn.Neighbour {
	const recent, most = 10, 10
	own := precedent{Wordings: d.wordings()}
	weigh := func(wording analysis.Term) float64 { return 1 / math.Log(float64(len(p.Reports[wording])+8)) }
	names, worth, whole := []analysis.Term{own.name()}, map[analysis.Term]float64{}, 0.0
	for _, e := range d.entries {
		if worth[e.wording] == 0 {
			worth[e.wording], whole = weigh(e.wording), whole+weigh(e.wording)
			names = append(names, e.wording)
		}
		if e.seen == 0 && e.similarity > 0.5 && worth[e.nearest] == 0 {
			worth[e.nearest], names = e.similarity*min(weigh(e.wording), weigh(e.nearest)), append(names, e.nearest)
		}
	}
	var keys []report.Key
	for _, name := range names {
		have := p.Reports[name]
		if keys = append(keys, have[max(0, len(have)-recent-1):]...); name == own.name() && len(have) > most {
			break
		}
	}
	slices.Sort(keys)
	var found []knn.Neighbour
	for _, key := range slices.Compact(keys) {
		var shared, theirs float64
		for _, wording := range p.Precedents[key].Wordings {
			shared, theirs = shared+worth[wording], theirs+weigh(wording)
		}
		if key != self && shared > 0 {
			found = append(found, knn.Neighbour{Key: key, Similarity: min(1, 2*shared/(whole+theirs)), Codes: p.Precedents[key].Codes})
		}
	}
	slices.SortFunc(found, func(a, b knn.Neighbour) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(b.Key, a.Key))
	})
	return found[:min(len(found), most)]
}
