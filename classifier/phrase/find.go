package phrase

import (
	"cmp"
	"slices"
	"sync"

	"icdesk/classifier/analysis"
	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Finder nominates the codes that a report's words name.
type Finder struct {
	Book    *Book
	Memory  *Memory
	Rules   *guideline.Rules
	Setting report.CareSetting
}

// finding is a Finder at work on one report.
type finding struct {
	Finder
	*source.Document
	candidates *source.Candidates
	views      []*clauseView
	signs      func() []signed
	examined   func() side
	trimester  func() []analysis.Term
	newborn    func() bool
	organSides map[*organ]side
}

// Nominate adds candidates, with their mentions and the features of those.
func (finder Finder) Nominate(d *source.Document, candidates *source.Candidates) {
	f := &finding{Finder: finder, Document: d, candidates: candidates, organSides: map[*organ]side{}}
	var all []*claim
	var matches []match
	covering := make([][]*claim, len(d.Clauses))
	for i := range d.Clauses {
		f.views = append(f.views, newClauseView(d, i, f.Book.english))
	}
	f.signs, f.examined, f.trimester = sync.OnceValue(f.findSigns), sync.OnceValue(f.findExaminedSide), sync.OnceValue(f.findTrimester)
	f.newborn = sync.OnceValue(f.isOfNewborn)
	for i, v := range f.views {
		matches = matches[:0]
		for _, phrases := range []files{f.Book.lexicon.byWord, f.Book.own.byWord, f.Memory.spans.byWord} {
			matches = v.find(matches, phrases)
		}
		claims := f.claims(v, matches)
		for _, c := range claims {
			f.prove(v, c)
		}
		f.compete(claims)
		all, covering[i] = append(all, claims...), claims
		for _, c := range claims {
			if led := f.consequence(c); led != nil {
				all = append(all, led)
			}
		}
	}
	f.followOutcome(all)
	slices.SortStableFunc(all, func(a, b *claim) int { return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(b.Score, a.Score)) })
	var leads []*claim
	for len(all) > 0 {
		count := 1
		for count < len(all) && all[count].code == all[0].code {
			count++
		}
		leads = append(leads, f.nominate(all[:count]))
		all = all[count:]
	}
	f.markGeneral(leads, covering)
	f.mine(covering)
}

// leading picks the claim that speaks for a code: the best asserted one, unless it is faint
// beside a suppressed one, or only the reason for an examination that then ruled it out.
func (f *finding) leading(claims []*claim) *claim {
	denied := slices.IndexFunc(claims, func(c *claim) bool {
		return c.Reason == guideline.Negated && c.Score >= claims[0].Score/2 && f.Clauses[c.Clause].Section != analysis.Indication
	})
	for _, c := range claims {
		overruled := denied >= 0 && f.Clauses[c.Clause].Section == analysis.Indication && c.code[0] != 'R'
		if c.Reason == "" && c.Score >= claims[0].Score/3 && !overruled {
			return c
		}
	}
	if denied >= 0 {
		return claims[denied]
	}
	return claims[0]
}

var originNames = [origins]source.Name{
	fromTitle: source.CodeBook, fromSynonym: source.CodeBook, fromIndex: source.Index, fromReference: source.Index,
	fromTable: source.Index, fromVocabulary: source.Vocabulary, fromSpan: source.LearnedPhrase, fromUser: source.OwnPhrase,
}

// nominate makes one candidate of a code's claims, which come best first, and returns the leading one.
func (f *finding) nominate(claims []*claim) *claim {
	lead := f.leading(claims)
	candidate := f.candidates.Nominate(lead.code)
	candidate.Reason, candidate.Source, candidate.Mentions = lead.Reason, originNames[lead.target.origin], []source.Mention{lead.Mention}
	if lead.fromRule {
		candidate.Source = source.CodingRule
	}
	x := &candidate.Features
	f.describe(x, lead)
	x[source.Common] = indicator(f.Book.common[lead.code])
	x[source.FirstPosition], x[source.MentionSum] = 1, lead.Score
	for _, c := range claims {
		x.Raise(source.VocabularyScore, max(c.byOrigin[fromVocabulary], c.byOrigin[fromUser]))
		x.Raise(source.TitleScore, max(c.byOrigin[fromTitle], c.byOrigin[fromSynonym]))
		x.Raise(source.IndexScore, max(c.byOrigin[fromIndex], c.byOrigin[fromReference], c.byOrigin[fromTable]))
		x.Raise(source.SpanScore, c.byOrigin[fromSpan])
		if c.Reason == "" {
			x.Raise(source.AssertedScore, c.Score)
			if f.Clauses[c.Clause].Section == analysis.Conclusion {
				x.Raise(source.ConclusionScore, c.Score)
			}
		}
		if c.Score < lead.Score/2 {
			continue
		}
		position := float32(f.Clauses[c.Clause].First+c.Tokens.First()+1) / float32(len(f.Tokens))
		x[source.FirstPosition], x[source.LastPosition] = min(x[source.FirstPosition], position), max(x[source.LastPosition], position)
		repeats := func(m source.Mention) bool { return m.Clause == c.Clause && m.Tokens&c.Tokens != 0 }
		if !slices.ContainsFunc(candidate.Mentions, repeats) {
			candidate.Mentions = append(candidate.Mentions, c.Mention)
			x[source.MentionSum] += c.Score
		}
	}
	return lead
}

// markGeneral finds the vague codes that a fuller mention elsewhere in the report makes needless:
// "anaemia" in one place, and "iron deficiency anaemia" in another.
func (f *finding) markGeneral(leads []*claim, claims [][]*claim) {
	leads = slices.DeleteFunc(leads, func(c *claim) bool { return c.Score < 0.1 || c.fromRule })
	for _, c := range leads {
		entry, _ := f.Book.Lookup(c.code)
		vague := f.Book.wording.isVague(entry)
		for _, fuller := range leads {
			lacks := func(term analysis.Term) bool { return !slices.Contains(fuller.terms, term) }
			kin := codebook.Category(fuller.code) == codebook.Category(c.code)
			saysMore := (vague || kin) && len(fuller.terms) > len(c.terms) && !slices.ContainsFunc(c.terms, lacks) ||
				vague && kin && f.Book.narrows(fuller.code, c.code)
			if fuller.Reason == "" && saysMore && !f.codedBeside(fuller, c, claims[fuller.Clause]) {
				f.candidates.Find(c.code).Features.Raise(source.Generalises, fuller.Score)
			}
		}
	}
}

func indicator(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

// rate is a smoothed share, and -1 when there is nothing to go by.
func rate(hits, seen float32) float32 {
	if seen == 0 {
		return -1
	}
	return (hits + 0.15) / (seen + 0.5)
}

func (f *finding) describe(x *source.Features, c *claim) {
	v := f.views[c.Clause]
	x[source.PhraseScore], x[source.MatchScore], x[source.ProvenScore] = c.Score, probability(c.odds), c.proven
	x[source.Coverage], x[source.MatchedWeight], x[source.MissingWeight] = c.match.matched/c.match.weight, c.match.matched, c.match.weight-c.match.matched
	x[source.MatchedTokens], x[source.Gap], x[source.Breaks] = float32(c.Tokens.Len()), float32(c.match.gap), float32(c.match.breaks)
	x[source.Doubt], x[source.Residual] = c.match.doubt, indicator(c.target.residual)
	x[source.Refined], x[source.Refinable], x[source.FromRule] = indicator(c.refined), indicator(c.refinable), indicator(c.fromRule)
	x[source.Seen], x[source.HitRate], x[source.RivalHitRate] = c.seen, rate(c.hits, c.seen), c.other
	x[source.WordingSeen], x[source.WordingHitRate] = c.wordingSeen, rate(c.wordingHits, c.wordingSeen)
	if p := f.Memory.spans.phrases[signature(c.filed)]; p != nil {
		x[source.SpanShare] = -1
		if at, found := slices.BinarySearchFunc(p.targets, target{code: c.code, origin: fromSpan}, compareTargets); found {
			x[source.SpanCount], x[source.SpanShare] = float32(p.targets[at].count), p.share(p.targets[at])
		}
	}
	x[source.Covered], x[source.Rival], x[source.Overlapped], x[source.Stolen] = c.covered, c.rival-c.proven, c.overlap, c.stolen
	touching := (c.Tokens<<1&^v.broken | c.Tokens&^v.broken>>1) & v.content &^ c.Tokens
	x[source.Unexplained], x[source.InSection] = float32(touching.Len()), float32(v.Section)
	x[source.IsNegated], x[source.IsUncertain] = indicator(c.Assertion.Has(analysis.Negated)), indicator(c.Assertion.Has(analysis.Uncertain))
	x[source.IsHistorical], x[source.IsHypothetical] = indicator(c.Assertion.Has(analysis.Historical)), indicator(c.Assertion.Has(analysis.Hypothetical))
	x[source.IsOfOthers] = indicator(c.Assertion.Has(analysis.Family | analysis.SomeoneElse))
}
