package knn

import (
	"cmp"
	"math"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/report"
)

// Collection holds the coded reports as Kleverwal's method reads them, and scores them by Lucene's
// classic tf-idf. Searches may run together, but not during Learn or Forget.
type Collection struct {
	exactIndex
	analyzer   *analysis.Analyzer
	stopwords  map[string]bool
	gram       int
	norms      []float64 // by key: 1 over the root of the report's length
	reports    map[report.Code]int
	labellings int // the sum of reports
}

// Hit is a coded report and its score for a query.
type Hit struct {
	Key   report.Key
	Score float64
	Codes []report.Code
}

// NewCollection returns an empty collection, whose terms are runs of gram stems.
func NewCollection(language analysis.Language, gram int) *Collection {
	return &Collection{exactIndex: newExactIndex(), analyzer: analysis.For(language), stopwords: language.Words("stopwords"), gram: gram, reports: map[report.Code]int{}}
}

// Profile represents a text by its stems, without stop words.
func (c *Collection) Profile(text string) Profile {
	var terms []analysis.Term
	for _, token := range c.analyzer.Analyze(text).Tokens {
		if !c.stopwords[token.Form] {
			terms = append(terms, token.Term)
		}
	}
	grams := terms[:max(0, len(terms)-c.gram+1)]
	for i := range grams {
		for _, next := range terms[i+1 : i+c.gram] {
			grams[i] = grams[i].Then(next)
		}
	}
	return profileOf(grams)
}

// Learn adds a report that the collection does not hold.
func (c *Collection) Learn(key report.Key, p Profile, codes []report.Code) {
	length := 0
	for _, f := range p {
		length += f.count
	}
	c.learn(key, p, codes)
	put(&c.norms, key, 1/math.Sqrt(float64(max(1, length))))
	c.countCodes(codes, 1)
}

// Forget removes a report, given as it was learned.
func (c *Collection) Forget(key report.Key, p Profile, codes []report.Code) {
	c.forget(key, p)
	c.countCodes(codes, -1)
}

func (c *Collection) countCodes(codes []report.Code, change int) {
	for _, code := range codes {
		if c.reports[code] += change; c.reports[code] == 0 {
			delete(c.reports, code)
		}
	}
	c.labellings += change * len(codes)
}

// Rarity is how many times rarer a code is than the mean, and at least 1.
func (c *Collection) Rarity(code report.Code) float64 {
	return max(1, float64(c.labellings)/float64(max(1, len(c.reports)*c.reports[code])))
}

// Search returns each query's neighbours, best first, leaving out the report with the key self.
// Ties go to the earlier report.
func (c *Collection) Search(p Profile, o Kleverwal, self report.Key) [][]Hit {
	var scored []scoredKey
	selected := func() []Hit {
		kept := slices.DeleteFunc(scored, func(s scoredKey) bool { return s.key == self || s.score < o.MinScore })
		kept = leading(kept, o.K, func(a, b scoredKey) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.key, b.key)) })
		hits := make([]Hit, len(kept))
		for i, s := range kept {
			hits[i] = Hit{s.key, s.score, c.index.codes[s.key]}
		}
		return hits
	}
	if o.Query == Or {
		scored = c.scoreAll(p)
		return [][]Hit{selected()}
	}
	var queries [][]Hit
	for _, f := range p {
		list := c.postings(f.term)
		idf := c.idf(len(list))
		scored = scored[:0]
		for _, entry := range list {
			scored = append(scored, scoredKey{entry.key(), settled(idf * c.tf(f.term, entry))})
		}
		if hits := selected(); len(hits) > 0 {
			queries = append(queries, hits)
		}
	}
	return queries
}

type scoredKey struct {
	key   report.Key
	score float64
}

func (c *Collection) idf(reports int) float64 {
	return 1 + math.Log(float64(c.index.Len())/float64(reports+1))
}

// tf includes the report's length norm.
func (c *Collection) tf(term analysis.Term, p posting) float64 {
	return math.Sqrt(float64(c.count(term, p))) * c.norms[p.key()]
}

// scoreAll scores one OR query: the share of its words that a report has, times the sum of
// tf times idf squared, over the length of the query. For one word that comes to tf times idf.
func (c *Collection) scoreAll(p Profile) []scoredKey {
	type match struct{ words, sum float64 }
	matches, squares := make([]match, len(c.norms)), 0.0
	for _, f := range p {
		list := c.postings(f.term)
		idf := c.idf(len(list))
		squares += idf * idf
		for _, entry := range list {
			m := &matches[entry.key()]
			m.words, m.sum = m.words+1, m.sum+idf*idf*c.tf(f.term, entry)
		}
	}
	var scored []scoredKey
	for key, m := range matches {
		if m.words > 0 {
			scored = append(scored, scoredKey{report.Key(key), settled(m.words / float64(len(p)) * m.sum / math.Sqrt(squares))})
		}
	}
	return scored
}
