package knn

import (
	"cmp"
	"math"
	"slices"

	"icdesk/internal/report"
)

// Poll counts Kleverwal's votes for one text. It takes in each query's hits best first, so that a
// sweep can read it at every k.
type Poll struct {
	queries []polled
	place   map[report.Code]int
	codes   []report.Code
	whole   support // of a code that every neighbour had

	totals   []total // by place; this and the next are scratch space
	verdicts []Verdict
}

type polled struct {
	hits     []Hit
	taken    int
	supports []support // most reports first
}

// support is one query's neighbours that have a code.
type support struct {
	place, reports int
	score          float64
}

// total is a code's support in all the queries that cover it.
type total struct {
	support
	boost    float64
	hasShare bool
}

// NewPoll starts on the hits of a Search.
func NewPoll(queries [][]Hit) *Poll {
	p := &Poll{queries: make([]polled, len(queries)), place: map[report.Code]int{}}
	for i, hits := range queries {
		p.queries[i].hits = hits
	}
	return p
}

// take counts the first k hits of each query, or all if k is 0.
func (p *Poll) take(k int) {
	for i := range p.queries {
		q := &p.queries[i]
		for ; q.taken < len(q.hits) && (k == 0 || q.taken < k); q.taken++ {
			hit := q.hits[q.taken]
			p.whole.reports, p.whole.score = p.whole.reports+1, p.whole.score+hit.Score
			for _, code := range hit.Codes {
				place, seen := p.place[code]
				if !seen {
					place, p.place[code], p.codes = len(p.codes), len(p.codes), append(p.codes, code)
				}
				q.add(place, hit.Score)
			}
		}
	}
}

func (q *polled) add(place int, score float64) {
	at := slices.IndexFunc(q.supports, func(s support) bool { return s.place == place })
	if at < 0 {
		at, q.supports = len(q.supports), append(q.supports, support{place: place})
	}
	s := q.supports[at]
	ahead, _ := slices.BinarySearchFunc(q.supports, s.reports, func(s support, reports int) int { return cmp.Compare(reports, s.reports) })
	q.supports[at] = q.supports[ahead]
	q.supports[ahead] = support{place, s.reports + 1, s.score + score}
}

// Rank returns the first covered codes, or all if top is 0. Ties break by code. K must not fall from
// one call to the next, and the result is good until then. Only RareBoost needs rarity.
func (p *Poll) Rank(o Kleverwal, top int, rarity func(report.Code) float64, factor Factor) []Verdict {
	p.take(o.K)
	p.sum(o, rarity)
	by := func(s support) float64 {
		if o.Scoring == CountReports {
			return float64(s.reports)
		}
		return s.score
	}
	p.verdicts = p.verdicts[:0]
	for place, t := range p.totals {
		if t.reports == 0 {
			continue
		}
		if score := settled(by(t.support) * t.boost * factor(p.codes[place])); score > 0 {
			p.verdicts = append(p.verdicts, Verdict{Code: p.codes[place], Score: score, Proposed: t.hasShare && t.score/float64(t.reports) >= o.TopMean})
		}
	}
	verdicts, proposed := leading(p.verdicts, top, byScore), 0
	for i := range verdicts {
		v := &verdicts[i]
		v.Share = shareOf(v.Score, by(p.whole), p.whole.reports)
		if v.Proposed = v.Proposed && (o.Top <= 0 || proposed < o.Top); v.Proposed {
			proposed++
		}
	}
	return verdicts
}

// sum adds up the queries that cover each code. Where there is no k, a query's own number of neighbours stands for it.
func (p *Poll) sum(o Kleverwal, rarity func(report.Code) float64) {
	p.totals = p.totals[:0]
	for _, code := range p.codes {
		t := total{boost: 1}
		if o.RareBoost > 0 {
			t.boost = math.Pow(rarity(code), o.RareBoost)
		}
		p.totals = append(p.totals, t)
	}
	for _, q := range p.queries {
		k := cmp.Or(o.K, q.taken)
		toCover, toPropose := float64(MinDocs(k, o.Coverage)), float64(MinDocs(k, o.TopShare))
		for _, s := range q.supports {
			t := &p.totals[s.place]
			if reports := float64(s.reports) * t.boost; reports >= toCover && s.score*t.boost >= o.CoverageScore {
				t.reports, t.score, t.hasShare = t.reports+s.reports, t.score+s.score, t.hasShare || reports >= toPropose
			} else if reports < toCover && o.RareBoost == 0 {
				break
			}
		}
	}
}

// Neighbours merges the hits of all queries, by the sum of each report's scores.
func Neighbours(queries [][]Hit) []Neighbour {
	var all []Neighbour
	place := map[report.Key]int{}
	for _, hit := range slices.Concat(queries...) {
		at, seen := place[hit.Key]
		if !seen {
			at, place[hit.Key], all = len(all), len(all), append(all, Neighbour{Key: hit.Key, Codes: hit.Codes})
		}
		all[at].Similarity += hit.Score
	}
	for i := range all {
		all[i].Similarity /= 1 + all[i].Similarity
	}
	slices.SortFunc(all, func(a, b Neighbour) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.Key, b.Key))
	})
	return all
}
