// Package fusion makes one ranked, calibrated list of the sources' candidates, and chooses which to propose.
package fusion

import (
	"math"

	"icdesk/classifier/linear"
	"icdesk/classifier/source"
)

// Probabilities stay within these, since no suggestion is certain or impossible.
const (
	leastProbability = 1e-4
	mostProbability  = 0.99
)

func logOdds(p float64) float64 {
	p = min(max(p, leastProbability), mostProbability)
	return math.Log(p / (1 - p))
}

func sigmoid(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

// chapterOdds sets back the chapters whose words mean their codes only in the right circumstances.
func chapterOdds(letter byte) float64 {
	switch letter {
	case 'V', 'W', 'X', 'Y':
		return -1.3
	case 'Z', 'O', 'P':
		return -0.9
	case 'S', 'T':
		return -0.3
	}
	return 0
}

// circumstances is what a candidate's place in the report and in the book adds to its words, in log odds.
func circumstances(x *source.Features) float64 {
	odds := 0.45*math.Log1p(float64((x[source.MentionSum]-x[source.PhraseScore])/max(0.3, x[source.PhraseScore]))) +
		1.2*float64(min(x[source.VocabularyScore], x[source.IndexScore])) - 0.4*float64(x[source.FirstPosition]) -
		0.3*float64(x[source.Unexplained]) + chapterOdds(byte(x[source.Chapter]))
	if x[source.Chapter] != 0 {
		odds += 0.15 * float64(6-min(x[source.CodeLength], 7))
	}
	if x[source.ConclusionScore] > x[source.PhraseScore]/2 {
		odds += 0.5
	}
	if x[source.Chapter] != 'Z' { // what stays current in a past history is an established diagnosis
		odds += 0.5 * float64(x[source.IsHistorical])
	}
	if x[source.Coverage] > 0 && x[source.Coverage] < 0.999 && x[source.FromRule] < source.Combined {
		odds -= 1.2
	}
	return odds
}

// fromWords is the probability of a candidate that a phrase names.
func fromWords(x *source.Features) float64 {
	const plain, mostForRunnerUp = 1.8, 0.3
	words, around := logOdds(float64(x[source.PhraseScore])), circumstances(x)
	// Once the words are plain, plainer ones add little.
	named := sigmoid(min(words, plain) + 0.3*max(0, words-plain) + around)
	// However plain the words, a code that another makes needless stays a runner-up, but ahead of mere guesses.
	named *= float64((1 - 0.72*x[source.Generalises]) * (1 - 0.85*x[source.Replaced]) * (1 - 0.51*x[source.Needless]))
	if x[source.Coverage] < 0.999 {
		return named
	}
	return max(named, mostForRunnerUp*sigmoid(0.7*logOdds(float64(x[source.MatchScore]))+0.3*words+around))
}

// FromPhrases is the built-in probability of a candidate by its words alone.
func FromPhrases(x *source.Features) float64 {
	named := float64(x[source.PhraseScore])
	if named > leastProbability {
		named = fromWords(x)
	}
	mined := float64(x[source.MinedRate] * min(0.8, 0.1+x[source.MinedDice]) * (1 - x[source.MinedCovered]) * x[source.MinedSeen] / (x[source.MinedSeen] + 3))
	return 1 - (1-named)*(1-mined)
}

// FromMargin is the built-in probability of a candidate by its linear machine alone.
func FromMargin(x *source.Features) float64 {
	if x[source.LinearScore] == 0 {
		return 0
	}
	return sigmoid(4.5 * float64(x[source.LinearScore]-linear.Offset))
}

// prior is the built-in fusion: each source on its own can make a code likely. A workspace starts
// from it, and what the ranker learns is a correction to it.
func prior(x *source.Features) float64 {
	// Even where all neighbours agree, they say little unless they are close.
	share := float64(x[source.NeighbourShare] * x[source.NeighbourSimilarity] * x[source.NeighbourSimilarity])
	against := (1 - FromPhrases(x)) * (1 - 0.15*share - 0.5*share*share) * (1 - 0.7*float64(x[source.LineShare])) *
		(1 - 0.6*FromMargin(x)) * (1 - 0.03*float64(x[source.BayesScore]))
	return min(mostProbability, 1-against)
}
