package mortality

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// Lesson is what one certificate teaches. It depends on nothing that was learned before, so it can be taken back.
type Lesson struct {
	key       report.Key
	votes     []vote
	outcomes  []outcome
	precedent precedent
	coded     []*reading // the wordings that it gives a code
}

// vote counts a code under one of the names below.
type vote struct {
	name   analysis.Term
	code   report.Code
	weight int32
}

// outcome counts whether something that could have happened did.
type outcome struct {
	name     analysis.Term
	happened bool
}

// What is counted. Each is mixed with a wording or a code to make a name.
const (
	ofWording analysis.Term = iota + 1
	ofRejected
	ofBookCode
	ofCertificate
	ofStanding
	ofLineCoding
)

func codeTerm(code report.Code) analysis.Term { return analysis.TermOf(string(code)) }

// bookName stands for all wordings that the code book reads alike; 0 if it has no plain reading.
func (e *entry) bookName() analysis.Term {
	if len(e.reading.options) == 0 || e.reading.options[0].probability < plainHit || e.event != nil {
		return 0
	}
	return ofBookCode.Then(codeTerm(e.reading.options[0].code))
}

// choiceNames says what a choice is like, from the most general down.
func (d *Death) choiceNames(c *choice) [3]analysis.Term {
	general := ofStanding.Then(analysis.Term(c.standing)).Then(analysis.TermOf(string(traitsOf(c.code()).kind)))
	if c.barred || c.denied {
		general = general.Then(1)
	}
	own := general.Then(codeTerm(codebook.Category(c.code())))
	return [...]analysis.Term{general, own, own.Then(codeTerm(codebook.Category(d.choices[0].code())))}
}

// affinity is how well a code fits a condition's words: from 4 for the very code, to 0.
func affinity(options []option, code report.Code) (best float64) {
	for i, o := range options {
		shared := 0
		for shared < min(len(code), len(o.code), 3) && code[shared] == o.code[shared] {
			shared++
		}
		fit := [...]float64{0, 0.6, 1.5, 3}[shared]
		if o.code == code {
			fit = 4
		} else if shared < 2 && neoplasms.Contains(code) && neoplasms.Contains(o.code) {
			fit = 1.4
		}
		if i > 0 {
			fit *= 0.6
		}
		best = max(best, fit)
	}
	return best
}

// behind finds the choice that a code most likely came from, among those that are not taken.
func (d *Death) behind(code report.Code, r report.Report, taken []*entry) (best *choice, fit float64) {
	for i := range d.choices {
		c := &d.choices[i]
		if c.entry == nil || slices.Contains(taken, c.entry) {
			continue
		}
		score := affinity(c.codes(), code) + 0.8*(1-c.Probability) + [...]float64{0.5, 0, 0.6, 0, -0.5}[c.standing]
		if c.derived != nil && c.code() != code {
			score -= 1.5
		}
		if slices.ContainsFunc(r.Evidence, func(e report.Evidence) bool { return e.Code == code && !e.Changed && e.Extent().Overlaps(c.Span) }) {
			score += 5
		}
		if best == nil || score > fit {
			best, fit = c, score
		}
	}
	return best, fit
}

// Lesson reads what a report teaches, given the codes that a coder stands behind.
func (c *Coder) Lesson(r report.Report, codes []report.Code) *Lesson {
	d, l := c.Read(r.Text), &Lesson{key: r.Key}
	d.choose()
	underlying := r.Underlying
	if !slices.Contains(codes, underlying) {
		underlying = ""
	}
	for _, code := range r.Rejected() {
		if from, _ := d.behind(code, r, nil); from != nil {
			l.votes = append(l.votes, vote{ofRejected.Then(from.wording), code, 1})
		}
	}
	for code, from := range d.align(r, codes) {
		if from.derived == nil {
			l.teach(from.entry, code, weightOf(r, code))
		}
		if code != underlying || len(d.choices) == 1 {
			continue
		}
		for i := range d.choices {
			for _, name := range d.choiceNames(&d.choices[i]) {
				l.outcomes = append(l.outcomes, outcome{name, from == &d.choices[i]})
			}
		}
	}
	if underlying != "" {
		l.votes = append(l.votes, vote{ofCertificate.Then(d.wording), underlying, weightOf(r, underlying)})
	}
	if r.Status == report.Final && len(d.entries) > 1 && len(codes) > 0 {
		l.outcomes = append(l.outcomes, outcome{ofLineCoding, len(codes) > 1})
	}
	if len(codes) > 0 {
		l.precedent = precedent{d.wordings(), codes}
	}
	return l
}

// align finds the condition behind each code. The plainest pairs go first, and those left over go in order.
func (d *Death) align(r report.Report, codes []report.Code) map[report.Code]*choice {
	const plain = 2.2
	aligned := map[report.Code]*choice{}
	var taken []*entry
	var left []report.Code
	for _, code := range codes[:min(len(codes), mostConditions)] {
		from, fit := d.behind(code, r, taken)
		if from == nil || fit < plain && len(codes) > 1 {
			left = append(left, code)
		} else if aligned[code] = from; from.derived == nil {
			taken = append(taken, from.entry)
		}
	}
	free := slices.DeleteFunc(slices.Clone(d.entries), func(e *entry) bool { return slices.Contains(taken, e) })
	for i, code := range left {
		if len(left) == len(free) {
			aligned[code] = &d.choices[slices.IndexFunc(d.choices, func(c choice) bool { return c.entry == free[i] && c.derived == nil })]
		} else if from, _ := d.behind(code, r, taken); from != nil && (len(left) == 1 || code == r.Underlying) {
			aligned[code] = from
		}
	}
	return aligned
}

// weightOf lets a coder's own decision outweigh the code book at once. Codes that came in a file hold more slips.
func weightOf(r report.Report, code report.Code) int32 {
	const decided = 6
	if slices.ContainsFunc(r.Decisions, func(d report.Decision) bool { return d.Code == code }) {
		return decided
	}
	return 1
}

func (l *Lesson) teach(e *entry, code report.Code, weight int32) {
	l.coded, l.votes = append(l.coded, e.reading), append(l.votes, vote{ofWording.Then(e.wording), code, weight})
	if e.context != 0 {
		l.votes = append(l.votes, vote{ofWording.Then(e.context), code, weight})
	}
	if name := e.bookName(); name != 0 {
		l.votes = append(l.votes, vote{name, code, 1})
	}
}

func (d *Death) wordings() []analysis.Term {
	all := make([]analysis.Term, len(d.entries))
	for i, e := range d.entries {
		all[i] = e.wording
	}
	slices.Sort(all)
	return slices.Compact(all)
}
