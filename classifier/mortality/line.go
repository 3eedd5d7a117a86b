package mortality

import (
	"cmp"
	"slices"
	"strings"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// option is a code that a condition may have.
type option struct {
	code        report.Code
	probability float64
	source      source.Name
}

// reading is what the words of one condition say, without any history. Readings are shared, and never change.
type reading struct {
	span    report.Span // within its line
	text    string
	wording analysis.Term // the same for the same words, however they are typed
	options []option      // the condition's code first; together at most 1
	also    []report.Code
	event   *event
}

type lineReading struct {
	conditions []reading
	wording    analysis.Term
	intent     intent
}

func wordingOf(words []word) (name analysis.Term) {
	for _, w := range words {
		name = name.Then(analysis.TermOf(w.form))
	}
	return name
}

// scanLine reads a line as a whole, since one condition's name can hold a link or a comma.
func (c *Coder) scanLine(text string) *lineReading {
	p := &parser{wording: c.wording, text: text, words: wordsOf(text)}
	flat := []byte(text)
	for i, b := range flat {
		if b == '\n' || b == '\r' {
			flat[i] = ' '
		}
	}
	s := &lineScan{Coder: c, Document: c.analyse(string(flat)), words: p.words}
	s.pieces, _ = p.conditions(0, len(p.words), PartII)
	s.findTerms()
	s.findEvents()
	s.findTumours()
	s.findPhrases()
	s.findPrimary()
	s.hits = slices.DeleteFunc(s.hits, s.strays)
	standing := s.contest()

	line := &lineReading{wording: wordingOf(s.words), intent: s.intent}
	for first := 0; first < len(s.pieces); {
		last := first
		for at := first; at <= last; at++ {
			for _, h := range standing {
				if from, to := s.reach(h); from == at {
					last = max(last, to)
				}
			}
		}
		line.conditions = append(line.conditions, s.read(text, report.Span{Start: s.pieces[first].Start, End: s.pieces[last].End}, standing))
		first = last + 1
	}
	return line
}

// reach returns the first and the last piece that a hit has words in; -1 if none.
func (s *lineScan) reach(h *hit) (first, last int) {
	first, last = -1, -1
	for i, piece := range s.pieces {
		if h.touches(piece.Span) {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	return first, last
}

// strays reports whether a hit gathers its words from conditions that have nothing to do with each other.
func (s *lineScan) strays(h *hit) bool {
	first, last := s.reach(h)
	if first == last {
		return first < 0
	}
	if h.whole {
		return false
	}
	fills := func(piece Condition) bool {
		return !slices.ContainsFunc(s.wordsIn(piece.Span), func(w word) bool { return len(w.form) > 3 && !h.touches(w.Span) })
	}
	return last > first+1 || h.probability < 0.5 || !fills(s.pieces[first]) && !fills(s.pieces[last]) ||
		strings.Contains(s.Source[s.pieces[first].End:s.pieces[last].Start], ";") || traitsOf(h.code).kind != eligible && traitsOf(h.code).kind != secondary
}

// contest sorts the hits, and returns those that keep their words. An injury shares them with its event.
func (s *lineScan) contest() (standing []*hit) {
	strength := make(map[*hit]float64, len(s.hits))
	for _, h := range s.hits {
		strength[h] = h.probability * (1 + 0.05*float64(len(h.words)))
		outdoes := func(other *hit) bool {
			return other.extends(h) && (h.vague || Forbidden(s.book.Book, other.code) == "")
		}
		switch {
		case h.event != nil && !h.vague:
			strength[h] = 1.5 - float64(h.event.rank)/1000
		case slices.ContainsFunc(s.hits, outdoes):
			strength[h] *= 0.25
		case h.firm:
			strength[h] *= 2
		}
	}
	slices.SortStableFunc(s.hits, func(a, b *hit) int { return cmp.Or(cmp.Compare(strength[b], strength[a]), cmp.Compare(a.code, b.code)) })
	for _, h := range s.hits {
		if !slices.ContainsFunc(standing, func(other *hit) bool {
			return other.overlaps(h) && (other.event == nil || traitsOf(h.code).kind != injury)
		}) {
			standing = append(standing, h)
		}
	}
	return standing
}

// leads reports whether a hit speaks for a condition rather than another that is in the same words.
func leads(h, other *hit) bool {
	weight := func(h *hit) int {
		switch k := traitsOf(h.code).kind; {
		case h.probability < plainHit:
			return 0
		case h.vague && h.event != nil:
			return 1
		case h.vague || !k.inSequence():
			return 2
		case k == injury || k == secondary:
			return 3
		case h.firm || h.event != nil:
			return 5
		}
		return 4
	}
	if a, b := weight(h), weight(other); a != b {
		return a > b
	}
	return h.probability >= 0.5 && canCause(h.code, other.code) && !canCause(other.code, h.code)
}

func (s *lineScan) read(text string, span report.Span, standing []*hit) reading {
	r := reading{span: span, text: text[span.Start:span.End], wording: wordingOf(s.wordsIn(span))}
	var lead *hit
	for _, h := range standing {
		if h.touches(span) && (lead == nil || leads(h, lead)) {
			lead = h
		}
	}
	if lead == nil {
		return r
	}
	r.event, r.options = lead.event, []option{{lead.code, lead.probability, lead.source}}
	var rivals float64
	for _, h := range s.hits {
		if !h.touches(span) || slices.ContainsFunc(r.options, func(o option) bool { return o.code == h.code }) {
			continue
		}
		if slices.Contains(standing, h) && h.probability >= 0.5 && (!h.vague || h.event == nil && traitsOf(h.code).kind == eligible) &&
			codebook.Category(h.code) != codebook.Category(lead.code) {
			r.also = append(r.also, h.code)
		}
		if len(r.options) < mostOptions {
			r.options, rivals = append(r.options, option{h.code, h.probability, h.source}), rivals+h.probability
		}
	}
	// The rivals share half of what doubt there is; the rest is for codes that nothing names.
	for i := range r.options[1:] {
		r.options[i+1].probability *= min(1-lead.probability, lead.probability) / 2 / max(rivals, 0.5)
	}
	return r
}
