package phrase

import (
	"context"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/concept"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Most histories have codes but no evidence. Their phrases are mined as they are needed: every
// short run of a report's words is looked up in the concordance.
const (
	longestRun  = 3
	wholeClause = 7 // a clause of up to this many words is a run too
	tiesPerRun  = 6
	leastTie    = 0.01
	// Words count as evidence only if they bring the code this often beyond chance, and are about its words.
	evidenceRate     = 0.3
	evidenceStrength = 0.1
	evidenceLift     = 2
)

// tie is how strongly the history binds some words to a code.
type tie struct {
	code report.Code
	rate float32 // how often the words bring the code, beyond chance
	lift float32 // how many times as often as chance
	dice float32 // how nearly the reports with the words are those with the code
}

func (t tie) strength() float32 { return t.rate * (t.dice + 0.1) }

func (t tie) before(other tie) bool {
	return t.strength() > other.strength() || t.strength() == other.strength() && t.code < other.code
}

// fewestHits is what even a code that nothing else has would need for a tie. Most codes of a tally have less.
func (t *tally) fewestHits() int16 {
	seen := float32(t.complete)
	for hits := float32(1); ; hits++ {
		if (tie{rate: (hits - 0.6) / (seen + 1), dice: min(1, 2*hits/max(1, seen))}).strength() >= leastTie {
			return int16(hits)
		}
	}
}

// ties returns a tally's strongest ties.
func (c *concordance) ties(t *tally) []tie {
	var room [tiesPerRun + 1]tie
	best := room[:0]
	fewest := t.fewestHits()
	for _, e := range t.codes {
		if e.hits < fewest {
			continue
		}
		seen, hits, coded := float32(t.complete+int32(e.decided)), float32(e.hits), float32(c.codes.Counts[e.number])
		chance := coded / float32(max(c.lessons, 20))
		next := tie{rate: (hits - chance*seen - 0.6) / (seen + 1), dice: min(1, 2*hits*t.scale/(seen*t.scale+coded+2))}
		if next.rate <= 0 || next.strength() < leastTie {
			continue
		}
		next.code, next.lift = c.codes.Code(e.number), hits/(seen+1)/chance
		at := len(best)
		for at > 0 && next.before(best[at-1]) {
			at--
		}
		best = slices.Insert(best, at, next)[:min(len(best)+1, tiesPerRun)]
	}
	return slices.Clone(best)
}

// mined is the run of a report that is most strongly tied to a code.
type mined struct {
	source.Mention
	tie
	seen           float32
	bestRate, best float32
	bestDice       float32
}

// run is some words of a clause that the history has.
type run struct {
	tokens source.TokenSet
	*tally
}

// lookUpRuns looks up a clause's runs, each as far as the history has it.
func (c *concordance) lookUpRuns(v *clauseView) (runs []run) {
	var terms []analysis.Term
	look := func(tokens source.TokenSet) bool {
		t := c.look(terms, false)
		if len(t.top) > 0 {
			runs = append(runs, run{tokens, t})
		}
		return t.coded
	}
	senses := slices.DeleteFunc(slices.Clone(v.Senses), func(s concept.Sense) bool { return !s.Stated() })
	for i, sense := range senses {
		if token := v.tokens[sense.First]; token.Term != sense.Term && (i == 0 || senses[i-1].First != sense.First) {
			terms = append(terms[:0], wordingTerm(token))
			look(v.TokensOf(sense))
		}
		var tokens source.TokenSet
		terms = terms[:0]
		for j, next := range senses[i:] {
			whole := i == 0 && len(senses) <= wholeClause
			if j >= longestRun && !whole || j > 0 && v.broken&v.TokensOf(next) != 0 && !whole {
				break
			}
			if !slices.Contains(terms, next.Term) {
				terms = append(terms, next.Term)
			}
			if tokens |= v.TokensOf(next); !look(tokens) {
				break
			}
		}
	}
	return runs
}

// mine nominates the codes that the history ties to the report's runs of words.
func (f *finding) mine(claims [][]*claim) {
	if f.Memory.concordance.lessons == 0 {
		return
	}
	// With a large history the lookups are most of a suggestion's time, and nearly all of that is waiting for memory.
	runs := make([][]run, len(f.views))
	_ = source.Each(context.Background(), len(runs), func(i int) { runs[i] = f.Memory.concordance.lookUpRuns(f.views[i]) })
	found := map[report.Code]*mined{}
	var order []report.Code
	for clause, runs := range runs {
		for _, r := range runs {
			for _, tied := range r.top {
				m := found[tied.code]
				if m == nil {
					m = &mined{}
					found[tied.code], order = m, append(order, tied.code)
				}
				f.consider(m, source.Mention{Clause: clause, Tokens: r.tokens}, tied, r.tally)
			}
		}
	}
	for _, code := range order {
		f.nominateMined(found[code], claims[found[code].Clause])
	}
}

func (f *finding) consider(m *mined, mention source.Mention, tied tie, t *tally) {
	if tied.rate <= m.bestRate && tied.dice <= m.bestDice && tied.strength() <= m.best {
		return
	}
	mention.Assertion = f.Assert(mention.Clause, mention.Tokens)
	mention.Reason, _ = f.Rules.Judge(tied.code, mention.Assertion, f.Setting)
	strength := tied.strength()
	if mention.Reason == "" {
		m.bestRate, m.bestDice = max(m.bestRate, tied.rate), max(m.bestDice, tied.dice)
	} else {
		strength /= 3 // as in leading: a fair assertion outweighs a denial elsewhere
	}
	if strength > m.best {
		mention.Score = tied.strength()
		m.Mention, m.tie, m.best, m.seen = mention, tied, strength, float32(t.complete)
	}
}

func (f *finding) nominateMined(m *mined, claims []*claim) {
	candidate := f.candidates.Find(m.code)
	if candidate == nil {
		if m.seen < 2 && f.Memory.concordance.lessons > 20 {
			return
		}
		candidate = f.candidates.Nominate(m.code)
	}
	x := &candidate.Features
	x[source.MinedRate], x[source.MinedDice], x[source.MinedSeen], x[source.MinedLength] = m.bestRate, m.bestDice, m.seen, float32(m.Tokens.Len())
	for _, c := range claims {
		if c.code != m.code && m.Tokens&c.Tokens != 0 {
			x.Raise(source.MinedCovered, c.Score)
		}
	}
	// Words that name another code are no evidence for this one, however often the two come together.
	if strength := m.Score * (1 - x[source.MinedCovered]); m.rate >= evidenceRate && m.lift >= evidenceLift && strength >= evidenceStrength && strength > 3*x[source.PhraseScore] {
		candidate.Mentions, candidate.Reason, candidate.Source = []source.Mention{m.Mention}, m.Reason, source.LearnedPhrase
	}
}
