package mortality

import (
	"cmp"
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// admits reports whether the rules leave room for a code as the underlying cause, whatever the history holds.
func (d *Death) admits(code report.Code) bool {
	if Forbidden(d.coder.book.Book, code) != "" || !traitsOf(code).kind.inSequence() && traitsOf(d.choices[0].code()).kind.inSequence() {
		return false
	}
	c := d.choiceFor(code)
	if codebook.IsNeoplasm(code) && !d.mayBeNeoplasm(c) {
		return false
	}
	return c == nil || !c.barred || probabilityIn(d.choices[0].codes(), code) >= plainHit
}

// mayBeNeoplasm keeps a stray label in the history from giving cancer to a certificate that names none.
// Words that the code book cannot read may be a registry's own name for one.
func (d *Death) mayBeNeoplasm(c *choice) bool {
	names := func(e *entry) bool {
		return slices.ContainsFunc(e.reading.options, func(o option) bool { return codebook.IsNeoplasm(o.code) })
	}
	return d.find(names) != nil || c != nil && c.entry != nil && (c.bookName() == 0 && (c.seen > 0 || c.similarity > 0.7) || c.seen >= wellKnown)
}

// Lead returns the place, among ranked codes, of the underlying cause; -1 if the rules admit none.
// Statistics count categories, so a code gains from its siblings. Where the history backs only what the
// rules forbid, the rest of its ranking is noise, and the rules' own answer holds.
func (d *Death) Lead(ranked []source.Scored) int {
	const siblingShare, backed, backedAsSecond = 0.3, 0.08, 0.3
	lead, own, best := -1, -1, float32(0)
	for i, s := range ranked {
		if !d.admits(s.Code) {
			continue
		}
		if s.Code == d.choices[0].code() {
			own = i
		}
		score := s.Score
		for _, other := range ranked {
			if other.Code != s.Code && codebook.Category(other.Code) == codebook.Category(s.Code) {
				score += siblingShare * other.Score
			}
		}
		if lead < 0 || score > best {
			lead, best = i, score
		}
	}
	if own >= 0 && (best < backed || best < backedAsSecond && !d.admits(ranked[0].Code)) {
		return own
	}
	return lead
}

// Fallback returns the codes that can lead when no candidate can, in order of preference.
func (d *Death) Fallback() []report.Code {
	return []report.Code{d.choices[0].code(), d.coder.inBook("R99", nothingSaid)}
}

// Evidence returns the words behind a code, and their source; none if it rests on whole certificates alone.
func (d *Death) Evidence(code report.Code) ([]report.Evidence, source.Name) {
	var e *entry
	name := source.CodingRule
	if c := d.choiceFor(code); c != nil {
		e, name = c.entry, c.codes()[slices.IndexFunc(c.codes(), func(o option) bool { return o.code == code })].source
	}
	if e = cmp.Or(e, d.find(func(e *entry) bool { return slices.Contains(e.Also, code) })); e == nil {
		return nil, source.Neighbours
	}
	return []report.Evidence{{Code: code, Parts: []report.Span{e.Span}}}, name
}

// Conclude returns the coded certificate, with the steps to an underlying cause. A method other than the
// rules is named if it chose that cause.
func (d *Death) Conclude(underlying report.Code, method string) *Certificate {
	c, own := &d.certificate, &d.choices[0]
	chosen := d.choiceFor(underlying)
	if probabilityIn(own.codes(), underlying) > 0 && (chosen == nil || chosen.barred || underlying == own.code()) {
		chosen = own
	}
	switch {
	case underlying == own.code() || underlying == "":
	case method != "":
		d.noteCode(OtherMethod, "The method "+method+" does not go by these rules, and gives %[3]s.", nil, underlying)
	case chosen != nil && chosen.entry != nil:
		d.noteCode(Precedent, registryPrefers, chosen.entry, underlying)
	default:
		d.noteCode(Precedent, registryGives, nil, underlying)
	}
	if c.Cut {
		d.note(Unread, cutShort, nil, nil)
	}
	if c.Underlying, c.Steps = underlying, d.steps(); chosen != nil && chosen.entry != nil {
		c.Selected = chosen.place
	}
	return c
}
