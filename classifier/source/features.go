package source

// Feature is one thing that is known about a candidate. None names a single code,
// so what fusion learns carries over to codes that it never saw. Zero means "no support".
type Feature int

// Features holds a value for each Feature.
type Features [FeatureCount]float32

// Raise keeps the greater of a feature's value and a new one.
func (f *Features) Raise(feature Feature, value float32) { f[feature] = max(f[feature], value) }

// The features.
const (
	// The best mention.
	PhraseScore Feature = iota // all things considered
	MatchScore                 // from the match alone
	ProvenScore                // with the history of these words, but without their rivals
	Coverage
	MatchedWeight
	MissingWeight
	MatchedTokens
	Gap
	Breaks
	Doubt
	Residual
	Refined
	Refinable
	Seen
	HitRate
	WordingSeen
	WordingHitRate
	RivalHitRate
	SpanCount
	SpanShare
	Covered
	Rival
	Overlapped
	Stolen
	Unexplained
	InSection
	IsNegated
	IsUncertain
	IsHistorical
	IsHypothetical
	IsOfOthers
	FromRule

	// All mentions.
	VocabularyScore
	TitleScore
	IndexScore
	SpanScore
	AssertedScore
	MentionSum
	FirstPosition
	LastPosition
	ConclusionScore
	Generalises // another mention says the same, and more

	// Runs of words, by the reports that have them.
	MinedRate
	MinedDice
	MinedSeen
	MinedLength
	MinedCovered

	// Morphology labels, composed from the oncology vocabulary.
	LabelScore
	LabelSum
	LabelBasis
	LabelRival

	NeighbourShare
	NeighbourSimilarity
	NeighbourRank

	LineShare
	LineTogether
	LineSimilarity
	LineSeen
	LineLead
	LinePlace

	LinearScore
	LinearLead
	SoftmaxShare
	BayesScore
	BayesLead
	BernoulliLead

	// The code, and the other candidates.
	CodeFrequency
	CategoryFrequency
	Trend
	CodeLength
	Chapter
	Assignable
	Common
	CategoryPhrase
	CategoryNeighbours
	SiblingLead
	Replaced
	Needless // beside a diagnosis that the report asserts
	Prior
	PriorRank
	PriorLead
	TextLength

	FeatureCount
)

// Combined is the value of FromRule for a combination code.
const Combined = 2

// Precedent is the features that come from how a code was used, not from what its title says.
var Precedent = []Feature{
	MinedRate, MinedDice, MinedSeen, MinedLength, NeighbourShare, NeighbourSimilarity, NeighbourRank, LineShare, LineTogether,
	LineSimilarity, LineSeen, LineLead, LinePlace, LinearScore, LinearLead, SoftmaxShare, BayesScore, BayesLead, BernoulliLead,
}

// Supports reports whether more of a feature can only speak for a code, so that fusion must not learn the opposite from chance.
func (f Feature) Supports() bool {
	switch f {
	case HitRate, WordingHitRate, SpanShare, SpanCount, Coverage, VocabularyScore, TitleScore, IndexScore, AssertedScore,
		LinearScore, LinearLead, LineLead, SiblingLead, PriorLead, Trend, SoftmaxShare, LabelScore, LabelSum:
		return true
	}
	return false
}
