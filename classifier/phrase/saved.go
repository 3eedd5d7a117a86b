package phrase

import (
	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Saved is a Book's phrases in flat lists, which gob reads many times faster than NewBook gathers them.
type Saved struct {
	// These have one element for each distinct word.
	Terms    []analysis.Term
	Weights  []float32
	Everyday []bool

	WordCounts, TargetCounts []int32 // by phrase
	Words, Targets           []int32 // of all phrases, end to end
	Spelled                  map[int][]string

	Codes  source.CodeTable
	Common map[report.Code]bool
}

// A saved target is the number of its code, above its origin and two flags.
const (
	savedJoins = 1 << iota
	savedResidual
	originShift = 2
	codeShift   = 5
)

// Save returns the phrases of a book that gathered its own.
func (b *Book) Save() *Saved {
	inOrder := make([]*phrase, len(b.lexicon.phrases))
	for _, p := range b.lexicon.phrases {
		inOrder[p.number] = p
	}
	s := &Saved{Spelled: map[int][]string{}, Common: b.common}
	numbers := map[analysis.Term]int32{}
	for i, p := range inOrder {
		s.WordCounts, s.TargetCounts = append(s.WordCounts, int32(len(p.words))), append(s.TargetCounts, int32(len(p.targets)))
		for _, w := range p.words {
			number, known := numbers[w.term]
			if !known {
				number = int32(len(s.Terms))
				numbers[w.term], s.Terms, s.Weights, s.Everyday = number, append(s.Terms, w.term), append(s.Weights, w.weight), append(s.Everyday, w.everyday)
			}
			s.Words = append(s.Words, number)
		}
		for _, t := range p.targets {
			saved := s.Codes.Count([]report.Code{t.code}, 0)[0]<<codeShift | int32(t.origin)<<originShift
			if t.joins {
				saved |= savedJoins
			}
			if t.residual {
				saved |= savedResidual
			}
			s.Targets = append(s.Targets, saved)
		}
		if p.spelled != nil {
			s.Spelled[i] = p.spelled
		}
	}
	s.Codes.Numbers = nil
	return s
}

func (b *Book) restore(s *Saved) {
	go weights() // gathering would have made them
	b.common = s.Common
	words, targets := make([]word, len(s.Words)), make([]target, len(s.Targets))
	for i, number := range s.Words {
		words[i] = word{s.Terms[number], s.Weights[number], s.Everyday[number]}
	}
	for i, saved := range s.Targets {
		targets[i] = target{
			code: s.Codes.Code(saved >> codeShift), origin: origin(saved % (1 << codeShift) >> originShift),
			residual: saved&savedResidual != 0, joins: saved&savedJoins != 0,
		}
	}
	phrases := make([]phrase, len(s.WordCounts))
	for i := range phrases {
		phrases[i] = phraseOf(words[:s.WordCounts[i]])
		phrases[i].targets = targets[:s.TargetCounts[i]]
		b.lexicon.byWord.file(&phrases[i])
		words, targets = words[s.WordCounts[i]:], targets[s.TargetCounts[i]:]
	}
	for i, spelled := range s.Spelled {
		phrases[i].spelled = spelled
	}
}
