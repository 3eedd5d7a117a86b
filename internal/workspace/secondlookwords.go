package workspace

import (
	"math"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/report"
)

const examplesPerCode = 9

// wording is the history's words, and a few reports for each of its codes.
type wording struct {
	reports  int
	having   map[analysis.Term]int
	examples map[report.Code][]*example
	kept     []*example
	usual    map[analysis.Term]float64 // the examples' mean; see settle
}

type example struct {
	key    report.Key
	words  knn.Bag
	length float64
}

func newWording() *wording {
	return &wording{having: map[analysis.Term]int{}, examples: map[report.Code][]*example{}, usual: map[analysis.Term]float64{}}
}

func (w *wording) learn(r report.Report, words knn.Bag) {
	w.reports++
	for _, word := range words {
		w.having[word.Term]++
	}
	x, wanted := &example{key: r.Key, words: words}, false
	for _, code := range r.Codes {
		if len(w.examples[code]) < examplesPerCode {
			w.examples[code], wanted = append(w.examples[code], x), true
		}
	}
	if wanted {
		w.kept = append(w.kept, x)
	}
}

// settle follows the last learn.
func (w *wording) settle() {
	for _, x := range w.kept {
		for _, word := range x.words {
			x.length = math.Hypot(x.length, w.rarity(word.Term))
		}
		x.length = max(x.length, 1)
		for _, word := range x.words {
			w.usual[word.Term] += w.rarity(word.Term) / x.length / float64(len(w.kept))
		}
	}
}

func (w *wording) rarity(word analysis.Term) float64 {
	return math.Log(float64(w.reports) / float64(max(1, w.having[word])))
}

func (w *wording) isTelling(word analysis.Term) bool {
	const commonShare = 5
	return w.having[word]*commonShare < w.reports
}

// likeness returns, for any code, how many times more a report resembles the others with that code than it does reports at large.
func (w *wording) likeness(key report.Key, words knn.Bag) func(report.Code) float64 {
	weights, atLarge := make(map[analysis.Term]float64, len(words)), 0.0
	for _, word := range words {
		weights[word.Term] = w.rarity(word.Term)
		atLarge += weights[word.Term] * w.usual[word.Term]
	}
	return func(code report.Code) float64 {
		sum, count := 1.0, 1.0 // one imagined example is as alike as any
		for _, x := range w.examples[code] {
			if x.key == key || atLarge == 0 {
				continue
			}
			for _, word := range x.words {
				sum += weights[word.Term] * weights[word.Term] / x.length / atLarge
			}
			count++
		}
		return sum / count
	}
}
