package knn

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"icdesk/internal/report"
)

// Poll counts Kleverwal's votes for one text. It takes in each query's hits best first, so that a
// sweep can read it at every k.
type Poll struct {
	queries []polled
	place   map[report.Code]int32
	codes   []report.Code
	whole   support // of a code that every neighbour had

	totals   []total   // by place
	summed   Kleverwal // the settings that totals stand for
	verdicts []Verdict
}

// polled is one query. It gives each of its codes a slot, in the order in which it meets them.
type polled struct {
	hits     []Hit
	taken    int
	slots    []int32   // of the codes of the hits not yet taken, end to end
	at       []int32   // by slot: where the code is in supports
	supports []support // most reports first
}

// support is the neighbours that have a code.
type support struct {
	place, slot int32
	reports     int
	score       float64
}

// total is a code's support in all the queries that cover it.
type total struct {
	support
	boost    float64
	hasShare bool
}

// NewPoll starts on the hits of a Search.
func NewPoll(queries [][]Hit) *Poll {
	p := &Poll{queries: make([]polled, len(queries)), place: map[report.Code]int32{}}
	slotOf := map[report.Code]int32{}
	for i, hits := range queries {
		q := &p.queries[i]
		q.hits = hits
		for _, hit := range hits {
			for _, code := range hit.Codes {
				slot, seen := slotOf[code]
				if !seen {
					slot = int32(len(slotOf))
					slotOf[code] = slot
				}
				q.slots = append(q.slots, slot)
			}
		}
		clear(slotOf)
	}
	return p
}

// Reaches counts the codes of the neighbours that the last Rank took in, covered or not: those among some codes, and all.
func (p *Poll) Reaches(codes []report.Code) (among, all int) {
	for _, code := range codes {
		if _, seen := p.place[code]; seen {
			among++
		}
	}
	return among, len(p.codes)
}

// take counts the first k hits of each query, or all if k is 0.
func (p *Poll) take(k int) {
	for i := range p.queries {
		q := &p.queries[i]
		for ; q.taken < len(q.hits) && (k == 0 || q.taken < k); q.taken++ {
			hit := q.hits[q.taken]
			p.whole.reports, p.whole.score = p.whole.reports+1, p.whole.score+hit.Score
			for j, slot := range q.slots[:len(hit.Codes)] {
				if int(slot) == len(q.at) {
					q.at, q.supports = append(q.at, slot), append(q.supports, support{place: p.placeOf(hit.Codes[j]), slot: slot})
				}
				q.add(slot, hit.Score)
			}
			q.slots = q.slots[len(hit.Codes):]
		}
	}
}

func (p *Poll) placeOf(code report.Code) int32 {
	place, seen := p.place[code]
	if !seen {
		place = int32(len(p.codes))
		p.place[code], p.codes = place, append(p.codes, code)
	}
	return place
}

// add keeps the order by swapping the code with the first that had as many reports.
func (q *polled) add(slot int32, score float64) {
	at := q.at[slot]
	s := q.supports[at]
	ahead := sort.Search(int(at), func(i int) bool { return q.supports[i].reports <= s.reports })
	q.supports[at], q.at[q.supports[ahead].slot] = q.supports[ahead], at
	s.reports, s.score = s.reports+1, s.score+score
	q.supports[ahead], q.at[slot] = s, int32(ahead)
}

// Rank returns the first covered codes, or all if top is 0. Ties break by code. K must not fall from
// one call to the next, and the result is good until then. Only RareBoost needs rarity.
func (p *Poll) Rank(o Kleverwal, top int, rarity func(report.Code) float64, factor Factor) []Verdict {
	summing := Kleverwal{K: o.K, Coverage: o.Coverage, CoverageScore: o.CoverageScore, RareBoost: o.RareBoost, TopShare: o.TopShare}
	if o.K > 0 { // shares that round to the same number of reports need one sum
		summing.Coverage = float64(max(1, reportsInShare(o.K, o.Coverage))) / float64(o.K)
	}
	if p.totals == nil || summing != p.summed {
		p.take(o.K)
		p.sum(summing, rarity)
	}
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
	p.totals, p.summed = p.totals[:0], o
	for _, code := range p.codes {
		t := total{boost: 1}
		if o.RareBoost > 0 {
			t.boost = math.Pow(rarity(code), o.RareBoost)
		}
		p.totals = append(p.totals, t)
	}
	for _, q := range p.queries {
		k := cmp.Or(o.K, q.taken)
		toCover, toPropose := float64(reportsInShare(k, o.Coverage)), float64(reportsInShare(k, o.TopShare))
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
