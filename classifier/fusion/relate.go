package fusion

import (
	"cmp"
	"slices"

	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// mostRanked is how many candidates reach the ranker.
const mostRanked = 130

// History is what fusion asks about the coded reports.
type History interface {
	Lessons() int
	Reports(report.Code) int
	CategoryReports(report.Code) int
	Together(a, b report.Code) (reports, both float32)
}

// Case is one report on its way through fusion.
type Case struct {
	*source.Candidates
	Report  report.Report
	Tokens  int
	Book    *codebook.Book
	Rules   *guideline.Rules
	History History
	// Complete names the code that stands for an incomplete or retired one in this report, if any does.
	Complete func(report.Code) report.Code

	combinations []guideline.Combination
}

// Succeed hands the support for retired codes to their successors.
func (c *Case) Succeed() {
	retired := map[report.Code]bool{}
	for _, old := range c.List {
		if c.Book.Standing(old.Code) != codebook.Retired {
			continue
		}
		retired[old.Code] = true
		if code := c.Complete(old.Code); code != "" {
			heir := c.Nominate(code)
			for _, feature := range source.Precedent {
				heir.Features.Raise(feature, old.Features[feature])
			}
			if heir.Formerly = old.Code; len(heir.Mentions) == 0 {
				heir.Mentions, heir.Reason, heir.Source = old.Mentions, old.Reason, old.Source
			}
		}
	}
	c.Keep(func(candidate *source.Candidate) bool { return !retired[candidate.Code] })
}

// plainlyAsserted returns the codes that the report asserts, of those that longer phrases cover less than so much.
func (c *Case) plainlyAsserted(covered float32) []report.Code {
	var asserted []report.Code
	for _, candidate := range c.List {
		if candidate.Reason == "" && candidate.Features[source.MatchScore] > 0.5 && candidate.Features[source.Covered] < covered &&
			candidate.Features[source.Rival] < 0.2 && candidate.Features[source.PhraseScore] > 0.1 {
			asserted = append(asserted, candidate.Code)
		}
	}
	// A bare "diabetes" beside "type 1 diabetes" is not type 2.
	return slices.DeleteFunc(asserted, func(code report.Code) bool {
		weight := c.Find(code).Features[source.MatchedWeight]
		return slices.ContainsFunc(c.List, func(other *source.Candidate) bool {
			return other.Reason == "" && other.Features[source.PhraseScore] > 0.5 && other.Features[source.MatchedWeight] > weight &&
				c.Rules.Conflict(code, other.Code) && c.Rules.Combine([]report.Code{code, other.Code}) == nil
		})
	})
}

// combine nominates the combination codes for what the report plainly asserts.
func (c *Case) combine() {
	combinations := c.Rules.Combine(c.plainlyAsserted(0.5))
	// What covers a part can be the combination's own name, loosely matched: "HTN, CKD".
	for _, more := range c.Rules.Combine(c.plainlyAsserted(0.8)) {
		same := func(known guideline.Combination) bool { return known.Code == more.Code }
		if named := c.Find(more.Code); named != nil && named.Features[source.PhraseScore] > 0.4 && !slices.ContainsFunc(combinations, same) {
			combinations = append(combinations, more)
		}
	}
	for _, combination := range combinations {
		if c.Book.Standing(combination.Code) != codebook.Valid {
			if combination.Code = c.Complete(combination.Code); combination.Code == "" {
				continue
			}
		}
		c.combinations = append(c.combinations, combination)
		whole, score := c.Nominate(combination.Code), float32(1)
		var mentions []source.Mention
		for _, code := range combination.Parts {
			part := c.Find(code)
			score, mentions = min(score, part.Features[source.MatchScore]), append(mentions, part.Mentions[0])
		}
		for _, code := range combination.Replaces {
			c.Find(code).Features.Raise(source.Replaced, score)
		}
		if x := &whole.Features; score > x[source.PhraseScore] || whole.Reason != "" {
			whole.Mentions, whole.Reason, whole.Source = mentions, "", source.CodingRule
			x[source.PhraseScore], x[source.AssertedScore], x[source.MentionSum], x[source.FromRule], x[source.Generalises] = score, score, score, source.Combined, 0
		}
	}
}

// markNeedless finds the symptoms and vague codes that a plainly named, present diagnosis accounts for.
func (c *Case) markNeedless() {
	for _, diagnosis := range c.List {
		if x := &diagnosis.Features; diagnosis.Reason != "" || x[source.PhraseScore] < 0.6 || x[source.IsHistorical] > 0 {
			continue
		}
		needless := c.Rules.Needless(diagnosis.Code)
		concludes := diagnosis.Features[source.ConclusionScore] > 0.5 && c.Rules.Concludes(diagnosis.Code)
		for _, other := range c.List {
			x := &other.Features
			if x[source.PhraseScore] <= 0.1 || other == diagnosis {
				continue
			}
			if needless(other.Code) || concludes && x[source.ConclusionScore] < 0.1 && c.Rules.IsComplaint(other.Code) {
				x[source.Needless] = 1
			}
		}
	}
}

// Sort puts the likeliest candidates first. Ties break by code.
func (c *Case) Sort() {
	slices.SortFunc(c.List, func(a, b *source.Candidate) int {
		if a.Probability != b.Probability {
			return cmp.Compare(b.Probability, a.Probability)
		}
		return cmp.Compare(a.Code, b.Code)
	})
}

// Relate applies the coding rules, keeps the candidates that are worth ranking, and completes
// their features with what is known of each code and of its rivals.
func (c *Case) Relate() {
	c.Succeed()
	c.combine()
	c.markNeedless()
	for _, candidate := range c.List {
		x := &candidate.Features
		if x[source.CodeLength] = float32(len(candidate.Code)); c.Book.Classification != codebook.None {
			x[source.Chapter] = float32(candidate.Code[0])
		}
		candidate.Probability = prior(x)
	}
	c.Sort()
	rank := 0
	c.Keep(func(candidate *source.Candidate) bool {
		rank++
		return rank <= mostRanked && c.Book.Fits(candidate.Code, c.Report)
	})

	type kin struct{ phrase, neighbours, first, second float32 }
	categories := map[report.Code]kin{}
	for _, candidate := range c.List {
		category, x := codebook.Category(candidate.Code), &candidate.Features
		k := categories[category]
		k.phrase, k.neighbours = max(k.phrase, x[source.AssertedScore]), k.neighbours+x[source.NeighbourShare]
		if p := float32(candidate.Probability); k.first == 0 {
			k.first = p
		} else {
			k.second = max(k.second, p)
		}
		categories[category] = k
	}
	lessons := float32(max(1, c.History.Lessons()))
	for rank, candidate := range c.List {
		k, x, p := categories[codebook.Category(candidate.Code)], &candidate.Features, float32(candidate.Probability)
		x[source.CategoryPhrase], x[source.CategoryNeighbours], x[source.SiblingLead] = k.phrase, k.neighbours, p-k.first
		if p == k.first {
			x[source.SiblingLead] = p - k.second
		}
		x[source.CodeFrequency] = float32(max(c.History.Reports(candidate.Code), c.History.Reports(candidate.Formerly))) / lessons
		x[source.CategoryFrequency] = float32(c.History.CategoryReports(candidate.Code)) / lessons
		x[source.TextLength] = float32(c.Tokens)
		if c.Book.Standing(candidate.Code) == codebook.Valid {
			x[source.Assignable] = 1
		}
		rival := c.List[0]
		if rank == 0 && len(c.List) > 1 {
			rival = c.List[1]
		}
		x[source.Prior], x[source.PriorRank], x[source.PriorLead] = p, float32(rank), p-float32(rival.Probability)
	}
}
