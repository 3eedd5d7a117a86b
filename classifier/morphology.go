package classifier

import (
	"slices"

	"icdesk/classifier/fusion"
	"icdesk/classifier/knn"
	"icdesk/classifier/oncology"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// labelsAreMorphologies reports whether a workspace's own labels are ICD-O morphology codes.
func labelsAreMorphologies(book *codebook.Book, neighbours []knn.Neighbour) bool {
	return book.Classification == codebook.None && (len(book.Entries) > 0 && oncology.IsMorphology(book.Entries[0].Code) ||
		slices.ContainsFunc(neighbours, func(n knn.Neighbour) bool { return slices.ContainsFunc(n.Codes, oncology.IsMorphology) }))
}

// nominateMorphologies adds the labels that the oncology vocabulary composes, whether or not the history has them.
func (m *Model) nominateMorphologies(d *source.Document, c *fusion.Case, setting report.CareSetting) {
	labels := m.Oncology().Labels(d)
	for _, label := range labels {
		label.Reason, _ = m.rules.Judge(label.Code, label.Assertion, setting)
		candidate := c.Nominate(label.Code)
		x := &candidate.Features
		if x[source.LabelScore] == 0 {
			x[source.LabelScore], x[source.LabelBasis] = label.Score, float32(label.Basis)+1
			for _, other := range labels {
				if other.Code != label.Code && other.Clause == label.Clause && other.Tokens&label.Tokens != 0 {
					x.Raise(source.LabelRival, other.Score)
				}
			}
		}
		if x[source.LabelSum] += label.Score; label.Reason == "" {
			x.Raise(source.AssertedScore, label.Score)
		}
		leads := label.Score > x[source.PhraseScore] && (label.Reason == "" || len(candidate.Mentions) == 0)
		if leads || label.Reason == "" && candidate.Reason != "" && label.Score > x[source.PhraseScore]/3 {
			candidate.Mentions, candidate.Reason, candidate.Source = []source.Mention{label.Mention}, label.Reason, source.Vocabulary
			x.Raise(source.PhraseScore, label.Score)
			x.Raise(source.MentionSum, label.Score)
		}
	}
}
