// Package bayes ranks codes by naive Bayes, from counts that follow every decision at once.
package bayes

import (
	"encoding/gob"
	"math"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// smoothing is the count that every term has with every code before any is seen.
const smoothing = 0.05

// Counts is how often each term came with each code. Scoring may run together, but not during Learn or Forget.
type Counts struct {
	Terms   map[analysis.Term]*TermCounts
	Codes   source.CodeTable
	Totals  []Count // by code number: of all its reports' terms
	Reports int32
}

// Count is a number of uses of a term, and of the reports that they are in.
type Count struct{ Uses, Reports int32 }

// TermCounts is one term's counts, in order of code number.
type TermCounts struct {
	Numbers []int32
	Counts  []Count
}

// New returns counts with no history.
func New() *Counts { return &Counts{Terms: map[analysis.Term]*TermCounts{}} }

// Learn counts a report.
func (c *Counts) Learn(bag knn.Bag, codes []report.Code) { c.change(bag, codes, 1) }

// Forget takes back Learn.
func (c *Counts) Forget(bag knn.Bag, codes []report.Code) { c.change(bag, codes, -1) }

func (c *Counts) change(bag knn.Bag, codes []report.Code, sign int32) {
	if len(codes) == 0 {
		return
	}
	numbers := c.Codes.Count(codes, sign)
	c.Totals = append(c.Totals, make([]Count, c.Codes.Len()-len(c.Totals))...)
	c.Reports += sign
	for _, entry := range bag {
		t := c.Terms[entry.Term]
		if t == nil {
			t = &TermCounts{}
			c.Terms[entry.Term] = t
		}
		uses := sign * int32(entry.Count)
		for _, number := range numbers {
			at, found := slices.BinarySearch(t.Numbers, number)
			if !found {
				t.Numbers, t.Counts = slices.Insert(t.Numbers, at, number), slices.Insert(t.Counts, at, Count{})
			}
			t.Counts[at].Uses, t.Counts[at].Reports = t.Counts[at].Uses+uses, t.Counts[at].Reports+sign
			c.Totals[number].Uses, c.Totals[number].Reports = c.Totals[number].Uses+uses, c.Totals[number].Reports+sign
			if t.Counts[at].Reports == 0 {
				t.Numbers, t.Counts = slices.Delete(t.Numbers, at, at+1), slices.Delete(t.Counts, at, at+1)
			}
		}
		if len(t.Numbers) == 0 {
			delete(c.Terms, entry.Term)
		}
	}
}

// gains holds log(1 + count/smoothing) for small counts.
var gains = func() (table [1024]float32) {
	for count := range table {
		table[count] = float32(math.Log1p(float64(count) / smoothing))
	}
	return table
}()

func gain(count int32) float32 {
	if int(count) < len(gains) {
		return gains[count]
	}
	return float32(math.Log1p(float64(count) / smoothing))
}

// Scores holds each code's log probability under the two models, by code number, up to a constant.
type Scores struct {
	Multinomial, Bernoulli []float32
	Terms                  int // of the report that the counts know
}

// Score rates every code. A code with no reports gets minus infinity.
func (c *Counts) Score(bag knn.Bag) Scores {
	s := Scores{Multinomial: make([]float32, c.Codes.Len()), Bernoulli: make([]float32, c.Codes.Len())}
	var uses float32
	for _, entry := range bag {
		t := c.Terms[entry.Term]
		if t == nil {
			continue
		}
		s.Terms, uses = s.Terms+1, uses+float32(entry.Count)
		for i, number := range t.Numbers {
			count := t.Counts[i]
			s.Multinomial[number] += float32(entry.Count) * gain(count.Uses)
			// The odds of the term, against those of a term that the code never had.
			reports := c.Codes.Counts[number]
			s.Bernoulli[number] += gain(count.Reports) - gain(reports-count.Reports+1) + gain(reports+1)
		}
	}
	vocabulary := smoothing * float64(len(c.Terms))
	for number, reports := range c.Codes.Counts {
		if reports == 0 {
			s.Multinomial[number], s.Bernoulli[number] = float32(math.Inf(-1)), float32(math.Inf(-1))
			continue
		}
		total, prior := c.Totals[number], gain(reports)
		s.Multinomial[number] += prior - uses*float32(math.Log(float64(total.Uses)+vocabulary))
		// The sum of log(1-p) over all terms is taken to first order, as the sum of -p.
		s.Bernoulli[number] += prior - float32(s.Terms)*gain(reports+1) - float32(total.Reports)/float32(reports+1)
	}
	return s
}

// Save writes the counts for Load.
func (c *Counts) Save(out *gob.Encoder) error { return out.Encode(c) }

// Load reads what Save wrote.
func Load(in *gob.Decoder) (*Counts, error) {
	c := New()
	return c, in.Decode(c)
}
