package classifier

import (
	"slices"

	"icdesk/classifier/fusion"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func isPrimaryNeoplasm(code report.Code) bool {
	return codebook.IsNeoplasm(code) && !codebook.IsSecondary(code)
}

// namesNoSite reports whether a code is the one for a tumour of which only the behaviour is known.
func namesNoSite(code report.Code) bool {
	return slices.Contains([]report.Code{"C80", "C80.1", "C80.9", "D09.9", "D36.9", "D48.9", "D49.9"}, code)
}

func restsOn(c *source.Candidate, words source.Mention) bool {
	return len(c.Mentions) > 0 && c.Mentions[0].Clause == words.Clause && c.Mentions[0].Tokens&words.Tokens != 0
}

// nominateTumours adds the code of each tumour as a whole. A phrase cannot see that the
// "adenocarcinoma" of the diagnosis belongs to the "sigmoid colon" of the specimen.
func (m *Model) nominateTumours(d *source.Document, c *fusion.Case, setting report.CareSetting) {
	const sure = 0.8
	tumours := m.Oncology().Tumours(d)
	for _, t := range tumours[:min(len(tumours), mostTumours)] {
		named, site := t.Words.Morphology, t.Words.Site
		if !t.SiteStated() || t.MetastasesOnly || named.Tokens == 0 || site.Tokens == 0 {
			continue
		}
		isSecondary := func(other *source.Candidate) bool {
			return codebook.IsSecondary(other.Code) && other.Features[source.PhraseScore] > 0.5 && restsOn(other, site)
		}
		if reason, _ := m.rules.Judge(t.ICD10(), t.Assertion|d.Assert(site.Clause, site.Tokens), setting); reason != "" || slices.ContainsFunc(c.List, isSecondary) {
			continue
		}
		code := m.TumourCode(c.Report, t.ICDO())
		if c.Book.Standing(code) != codebook.Valid {
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(c.List), func(rival *source.Candidate) bool {
			return !isPrimaryNeoplasm(rival.Code) || !restsOn(rival, named)
		})
		// The words' own reading stands where it is of the same organ and sees as much, or where
		// they name a site of their own and this one comes from elsewhere.
		apart := site.Clause != named.Clause
		stands := slices.ContainsFunc(rivals, func(rival *source.Candidate) bool {
			akin := codebook.Category(rival.Code) == codebook.Category(code)
			return rival.Reason != "" && rival.Features[source.MatchScore] > 0.5 && !namesNoSite(rival.Code) ||
				rival.Features[source.PhraseScore] > 0.5 && (akin && !apart || !akin && apart && !namesNoSite(rival.Code))
		})
		candidate := c.Nominate(code)
		x := &candidate.Features
		if x[source.LabelScore] = sure; stands {
			x[source.LabelScore] = sure / 2
			continue
		}
		for _, rival := range rivals {
			if rival != candidate {
				rival.Features.Raise(source.Replaced, 1)
			}
		}
		if x[source.PhraseScore] < sure || candidate.Reason != "" {
			named.Score, site.Score = sure, sure
			candidate.Mentions, candidate.Reason, candidate.Source = []source.Mention{named, site}, "", source.CodingRule
			if side := t.Words.Laterality; side.Tokens != 0 {
				side.Score = sure
				candidate.Mentions = append(candidate.Mentions, side)
			}
			x[source.PhraseScore], x[source.AssertedScore], x[source.MentionSum] = sure, sure, sure
			x[source.FromRule], x[source.Generalises], x[source.Unexplained] = source.Combined, 0, 0
		}
	}
}
