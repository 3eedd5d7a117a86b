// Package linear ranks codes with one linear support vector machine per code.
package linear

import (
	"math"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/classifier/source"
)

// openingWords count apart, since a note opens with the chief complaint.
const openingWords = 5

// Marks that keep kinds of feature apart.
const (
	conceptMark analysis.Term = iota + 1
	negatedMark
	conclusionMark
	leadMark
	lastMark
)

// Terms is a text's features, in blocks that are scaled apart.
type Terms [3]knn.Bag

// TermsOf finds the stems, word pairs, concepts and runs of letters of a text.
func TermsOf(d *source.Document) Terms {
	var words, concepts, grams []analysis.Term
	for i, token := range d.Tokens {
		term := token.Term
		if d.Context.At(i).Has(analysis.Negated) {
			term = term.Then(negatedMark)
		}
		if words = append(words, term); i > 0 && token.Gap&(analysis.Stop|analysis.Line) == 0 {
			words = append(words, d.Tokens[i-1].Term.Then(term))
		}
		if i < openingWords {
			words = append(words, term.Then(leadMark))
		}
		if d.IsShort() { // runs of letters carry terse and misspelled notes; a long report has words enough
			grams = token.AppendGrams(grams, 3, 5)
		}
	}
	concluded := 0
	for i, clause := range d.Clauses {
		for _, sense := range clause.Senses {
			term := sense.Term.Then(conceptMark)
			if d.Context.At(int(sense.First)).Has(analysis.Negated) {
				continue
			}
			concepts = append(concepts, term)
			if clause.Section == analysis.Conclusion {
				const leading = 4 // the diagnosis that is named first is the main one
				if concepts, concluded = append(concepts, term.Then(conclusionMark)), concluded+1; concluded <= leading {
					concepts = append(concepts, term.Then(leadMark))
				}
			} else if i == len(d.Clauses)-1 && i > 0 {
				concepts = append(concepts, term.Then(lastMark))
			}
		}
	}
	return Terms{knn.BagOfTerms(words), knn.BagOfTerms(concepts), knn.BagOfTerms(grams)}
}

// entry is one value of a sparse vector.
type entry struct {
	At    int32
	Value float32
}

// Space numbers the features that recur in a history, and weighs them by rarity.
type Space struct {
	Features map[analysis.Term]entry // each one's number and idf
}

// NewSpace takes the features that at least two texts have.
func NewSpace(texts []Terms) *Space {
	counts := map[analysis.Term]int32{}
	for _, text := range texts {
		for _, bag := range text {
			for _, e := range bag {
				counts[e.Term]++
			}
		}
	}
	var kept []analysis.Term
	for term, count := range counts {
		if count >= 2 {
			kept = append(kept, term)
		}
	}
	slices.Sort(kept)
	s := &Space{Features: make(map[analysis.Term]entry, len(kept))}
	for at, term := range kept {
		s.Features[term] = entry{int32(at), float32(1 + math.Log(float64(len(texts)+1)/float64(counts[term]+1)))}
	}
	return s
}

// Vector is a text in a Space.
type Vector []entry

// Vector weighs a text's features by tf-idf, and gives each block the same length.
func (s *Space) Vector(text Terms) Vector {
	vector := make(Vector, 0, len(text[0])+len(text[1])+len(text[2]))
	for _, bag := range text {
		first, squares := len(vector), float32(0)
		for _, e := range bag {
			if feature, known := s.Features[e.Term]; known {
				if e.Count > 1 {
					feature.Value *= float32(1 + math.Log(float64(e.Count)))
				}
				vector, squares = append(vector, feature), squares+feature.Value*feature.Value
			}
		}
		scale := float32(1 / math.Sqrt(float64(squares)*float64(len(text))))
		for i := first; i < len(vector); i++ {
			vector[i].Value *= scale
		}
	}
	return vector
}

// Binary gives each of a text's distinct features the value 1.
func (s *Space) Binary(features []analysis.Term) Vector {
	vector := make(Vector, 0, len(features))
	for _, term := range features {
		if feature, known := s.Features[term]; known {
			vector = append(vector, entry{feature.At, 1})
		}
	}
	return vector
}

func (v Vector) dot(dense []float32) float32 {
	var sum float32
	for _, e := range v {
		sum += e.Value * dense[e.At]
	}
	return sum
}

func (v Vector) addTo(dense []float32, times float32) {
	for _, e := range v {
		dense[e.At] += times * e.Value
	}
}
