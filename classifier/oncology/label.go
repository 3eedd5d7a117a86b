package oncology

import (
	"cmp"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Label is a morphology code that some words of a report point to.
type Label struct {
	Code report.Code
	source.Mention
	Basis Basis
}

// Basis is how a label follows from its words, from the surest down.
type Basis uint8

// The bases.
const (
	Named        Basis = iota // the words give the type, behaviour and grade
	Staged                    // the M of a TNM stage
	Hinted                    // words that only hint: progression or a lesion in an organ, a bare "malignant"
	Spreading                 // the tumour, with metastases or their stage in the same clause
	Qualified                 // the "/H" form, where the words say more than the code
	Partial                   // a part of the words: without the grade, or without "metastatic"
	Alternative               // another name that fits
	SpreadNearby              // the tumour, with metastases elsewhere in the report
)

// basisScores is roughly how often each basis is right.
var basisScores = [...]float32{Named: 0.9, Staged: 0.85, Hinted: 0.65, Spreading: 0.5, Qualified: 0.17, Partial: 0.15, Alternative: 0.08, SpreadNearby: 0.05}

var anyMetastasis = Morphology{Type: anyNeoplasm, Behaviour: Metastatic}

// Labels returns a label for every mention of a morphology, the best first. A code comes once for each
// of its mentions, denied ones included. Labels are composed of type, behaviour and grade, so none needs a history.
func (r *Reader) Labels(d *source.Document) []Label {
	var labels, nearby []Label
	r.eachClause(d, spread|lesion|stagedM1|stagedM0|malignant, func(c *clause) {
		for i := range c.mentions {
			m := &c.mentions[i]
			labels = c.appendLabels(labels, m)
			if m.Behaviour == Malignant && m.Type > anyNeoplasm && m.Type < firstHaematologic {
				nearby = append(nearby, c.label(m.ungraded().behaving(Metastatic), m.tokens, SpreadNearby))
			}
		}
		labels = c.appendMalignancy(c.appendMetastases(labels))
	})
	if slices.ContainsFunc(labels, func(l Label) bool {
		return l.Basis == Named && strings.Contains(string(l.Code), "/6") && !l.Assertion.Has(analysis.Negated)
	}) {
		labels = append(labels, nearby...)
	}
	slices.SortStableFunc(labels, func(a, b Label) int { return cmp.Compare(b.Score, a.Score) })
	return labels
}

func (c *clause) label(m Morphology, tokens source.TokenSet, basis Basis) Label {
	return Label{Code: report.Code(m.String()), Mention: c.mention(tokens, basisScores[basis]), Basis: basis}
}

func (c *clause) appendLabels(labels []Label, m *mention) []Label {
	add := func(code Morphology, tokens source.TokenSet, basis Basis) {
		if code.Type == anyNeoplasm && code.Behaviour == Metastatic {
			code = anyMetastasis
		}
		labels = append(labels, c.label(code, tokens, basis))
	}
	whole, tokens := m.Morphology, m.tokens|m.behaviourTokens|m.gradeTokens
	if spread := c.spreadOf(m); spread != 0 && m.Behaviour != Benign {
		add(whole, tokens, Partial)
		whole, tokens = whole.behaving(Metastatic), tokens|spread
	} else if stage := c.stageAfter(m); stage != 0 && m.Malignant() {
		add(whole.behaving(Metastatic), tokens|stage, Spreading)
		if whole.Grade != 0 {
			add(whole.ungraded().behaving(Metastatic), tokens&^m.gradeTokens|stage, Partial)
		}
	}
	add(whole, tokens, Named)
	if whole.Grade != 0 {
		add(whole.ungraded(), tokens&^m.gradeTokens, Partial)
	}
	if more := c.unsaid(m); more != 0 {
		add(whole, tokens|more, Qualified)
		labels[len(labels)-1].Code += qualified
	}
	for _, f := range m.fits {
		if f.Type != m.Type && len(f.others) > 0 {
			add(Morphology{f.Type, whole.Behaviour, whole.Grade}, f.tokens, Alternative)
		}
	}
	return labels
}

// stageAfter returns the word after a mention that says that it has spread.
func (c *clause) stageAfter(m *mention) source.TokenSet {
	for _, w := range c.words[m.at:m.limit] {
		if w.is(metastasis|metastatic|advanced|stagedM1) && !c.denied(w.tokens, m.tokens) {
			return w.tokens
		}
	}
	return 0
}

// unsaid returns the descriptions of a mention that its code does not carry.
func (c *clause) unsaid(m *mention) (tokens source.TokenSet) {
	for _, w := range c.words[m.lo:m.near] {
		if w.is(description) && w.tokens&m.tokens == 0 {
			tokens |= w.tokens
		}
	}
	return tokens
}

// appendMetastases labels the metastases whose type the words do not give.
func (c *clause) appendMetastases(labels []Label) []Label {
	var typed source.TokenSet
	for i := range c.mentions {
		if m := &c.mentions[i]; m.Type != anyNeoplasm {
			typed |= c.spreadOf(m)
		}
	}
	for at, w := range c.words {
		switch {
		case w.is(metastasis|metastatic) && w.tokens&typed != 0:
			labels = append(labels, c.label(anyMetastasis, w.tokens, Partial))
		case w.is(metastasis | metastatic):
			labels = append(labels, c.label(anyMetastasis, w.tokens, Named))
		case w.is(stagedM1 | stagedM0):
			label := c.label(anyMetastasis, w.tokens, Staged)
			if w.is(stagedM0) {
				label.Assertion |= analysis.Negated
			}
			labels = append(labels, label)
		case w.name == distant && (c.has(at-1, spread|lesion|filler) || c.has(at+1, spread|lesion|filler)):
			labels = append(labels, c.label(anyMetastasis, w.tokens, Hinted))
		case w.is(spread | lesion):
			for _, beside := range []int{c.run(at+1, filler|of|in|side), at - 1} {
				if c.has(beside, place) && commonSecondaries.has(c.words[beside].site) {
					labels = append(labels, c.label(anyMetastasis, w.tokens|c.words[beside].tokens, Hinted))
					break
				}
			}
		}
	}
	return labels
}

// appendMalignancy labels a "malignant" that describes no tumour by name, as in "malignant effusion".
func (c *clause) appendMalignancy(labels []Label) []Label {
	for _, w := range c.words {
		if w.is(malignant) && !slices.ContainsFunc(c.mentions, func(m mention) bool { return w.tokens.Within(m.tokens | m.behaviourTokens) }) {
			labels = append(labels, c.label(Morphology{Type: anyNeoplasm, Behaviour: Malignant}, w.tokens, Hinted))
		}
	}
	return labels
}
