package workspace

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"icdesk/classifier"
	"icdesk/classifier/analysis"
	"icdesk/classifier/knn"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// On long reports the model overlooks a quarter of the right codes, so that a code is unlikely says little.
// This file sets the chance that a slip wrote it against the chance that it is right and overlooked.

// What is assumed of slips.
const (
	slipRate     = 0.1  // of reports
	omissionRate = 0.01 // of codes
	siblingSlips = 0.1  // the chance that a slip gives one particular sibling of the right code
	randomSlips  = 0.7  // and that it gives any code, as often as that is used
)

// What makes an overlooked code more or less likely to be right. These were fitted on the corpora's train splits.
const (
	signless       = 0.15
	titleFactor    = 10
	vicinityFactor = 6
	likenessFactor = 4    // at most, either way
	otherSibling   = 0.04 // coders and the model also just differ on the last digit
)

// The probabilities below which a given code counts as overlooked, a missing one as no rival, and one nearby as no sign.
const (
	overlooked   = 0.005
	faintRival   = 0.01
	faintlyNear  = 0.05
	imaginedUses = 6 // at the rate of its like, so that a code seen once or twice is not taken for a sure one
)

// oddsOf stops at 100, because no suggestion is certain.
func oddsOf(probability float64) float64 { return probability / (1.01 - probability) }

// suspect is a given code that is unlikely, with the signs for and against it.
type suspect struct {
	Dispute
	titled   bool    // the report has a telling word of its title
	vicinity bool    // a code that starts with the same two characters is given or suggested
	likeness float64 // of the report to the others with this code
	// Of its siblings that the report lacks, summed.
	siblingProbability, siblingOdds float64
}

func (e *examination) gatherSigns(h hearing, suggestions []classifier.Suggestion) {
	if len(h.suspects) == 0 {
		return
	}
	const shortestWord = 4
	r, analyzer, telling := h.report, analysis.For(e.knowledge.Language), map[analysis.Term]bool{}
	tokens := analyzer.Analyze(r.Text).Tokens
	for _, t := range tokens {
		telling[t.Term] = e.wording.isTelling(t.Term) && utf8.RuneCountInString(t.Form) >= shortestWord
	}
	likeness := e.wording.likeness(r.Key, knn.BagOf(tokens))
	for i := range h.suspects {
		s := &h.suspects[i]
		near := func(code report.Code) bool {
			return e.w.settings.Classification != codebook.None && code != s.Code && code[:min(2, len(code))] == s.Code[:min(2, len(s.Code))]
		}
		s.titled = slices.ContainsFunc(analyzer.Analyze(e.w.Title(r, s.Code)).Tokens, func(t analysis.Token) bool { return telling[t.Term] })
		s.vicinity, s.likeness = slices.ContainsFunc(r.Codes, near), likeness(s.Code)
		for _, rival := range suggestions {
			s.vicinity = s.vicinity || rival.Probability >= faintlyNear && near(rival.Code)
			if rival.Probability >= faintRival && e.siblings(rival.Code, s.Code) && !slices.Contains(r.Codes, rival.Code) {
				s.siblingProbability += rival.Probability
				s.siblingOdds += oddsOf(rival.Probability)
			}
		}
	}
}

// oversight counts the uses of some codes on the examined reports.
type oversight struct{ given, overlooked float64 }

func (o oversight) plus(other oversight) oversight {
	return oversight{o.given + other.given, o.overlooked + other.overlooked}
}

// rate is the share overlooked, drawn towards what is expected.
func (o oversight) rate(expected, imagined float64) float64 {
	return (o.overlooked + imagined*expected) / (o.given + imagined)
}

// blindSpots knows how often the model overlooks each code, and the codes that are about as rare.
type blindSpots struct {
	uses             map[report.Code]int // in the history
	allUses, reports int
	all              *oversight
	byCode           map[report.Code]oversight
	byRarity         map[int]oversight
}

func newBlindSpots(uses map[report.Code]int, reports int) blindSpots {
	b := blindSpots{uses: uses, reports: reports, all: &oversight{}, byCode: map[report.Code]oversight{}, byRarity: map[int]oversight{}}
	for _, n := range uses {
		b.allUses += n
	}
	return b
}

func (b blindSpots) rarity(code report.Code) int {
	const common = 6
	return min(common, bits.Len(uint(b.uses[code]-1)))
}

func (b blindSpots) count(h hearing) {
	for _, code := range h.report.Codes {
		use := oversight{given: 1}
		if slices.ContainsFunc(h.suspects, func(s suspect) bool { return s.Code == code && s.Probability < overlooked }) {
			use.overlooked = 1
		}
		*b.all, b.byCode[code], b.byRarity[b.rarity(code)] = b.all.plus(use), b.byCode[code].plus(use), b.byRarity[b.rarity(code)].plus(use)
	}
}

func (b blindSpots) overall() float64 { return b.all.rate(0.25, 2) }

// blindness is the share of a suspect's other uses that the model overlooks.
func (b blindSpots) blindness(s suspect) float64 {
	itself := oversight{given: -1}
	if s.Probability < overlooked {
		itself.overlooked = -1
	}
	return b.byCode[s.Code].plus(itself).rate(b.byRarity[b.rarity(s.Code)].plus(itself).rate(b.overall(), imaginedUses), imaginedUses)
}

func (b blindSpots) slipOdds(s suspect, h hearing) float64 {
	codes, otherUses := float64(len(h.report.Codes)), float64(b.uses[s.Code])-0.5
	replaced := h.missingOdds + b.overall()*codes // the right code may be overlooked too
	wrong := slipRate / codes * (randomSlips*replaced*otherUses/float64(b.allUses) + siblingSlips*s.siblingOdds)

	expected := signless * otherUses / float64(b.reports) * min(likenessFactor, max(1.0/likenessFactor, s.likeness*s.likeness))
	if s.titled {
		expected *= titleFactor
	}
	if s.vicinity {
		expected *= vicinityFactor
	}
	odds := wrong / (oddsOf(s.Probability) + b.blindness(s)*(expected+otherSibling*s.siblingProbability))
	if s.Aside != "" { // the model did not overlook it, but read its words as negated or the like
		return max(odds, 1)
	}
	return odds
}
