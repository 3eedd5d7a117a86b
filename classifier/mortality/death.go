package mortality

import (
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/classifier/source"
	"icdesk/internal/report"
)

// Death is one certificate on its way to an underlying cause.
type Death struct {
	coder       *Coder
	text        string
	certificate Certificate
	entries     []*entry      // the conditions, in the order of the form
	wording     analysis.Term // of them all, in their places
	intent      intent
	choices     []choice // the rules' own first
	notes       []note
}

// entry is a condition of a Death.
type entry struct {
	*Condition
	*reading
	place   Place
	part    Part
	level   int           // counts the lines of a part, and the links within them, from the top
	context analysis.Term // the wording with that of the rest of its line; 0 if it is alone there
	options []option      // the likeliest first
	// How well the history knows the wording.
	seen, similarity float64
	nearest          analysis.Term
}

func (e *entry) kind() kind { return traitsOf(e.Code).kind }

// settle takes the first option as the code, unless it is a mere guess.
func (e *entry) settle() {
	const least = 0.12
	if e.Code, e.Probability = "", 0; len(e.options) > 0 && e.options[0].probability >= least {
		e.Code, e.Probability = e.options[0].code, e.options[0].probability
	}
}

// Read parses a certificate, and codes its conditions by their words alone.
func (c *Coder) Read(text string) *Death {
	d := &Death{coder: c, text: text, certificate: c.parse(text)}
	level := 0
	for i := range d.certificate.Lines {
		line := &d.certificate.Lines[i]
		if len(d.entries)+len(line.Conditions) > mostConditions {
			line.Conditions, d.certificate.Cut = line.Conditions[:mostConditions-len(d.entries)], true
			if len(line.Conditions) == 0 {
				d.certificate.Lines = d.certificate.Lines[:i]
				break
			}
			line.End = line.Conditions[len(line.Conditions)-1].End
		}
		read := c.line(text[line.Start:line.End])
		if len(read.conditions) > 0 {
			line.Conditions = regroup(*line, read.conditions)
		}
		top := level
		for j := range read.conditions {
			e := &entry{Condition: &line.Conditions[j], reading: &read.conditions[j], place: Place{i, j}, part: line.Part}
			if e.level, e.options, e.Also = top+e.Depth, e.reading.options, e.also; len(read.conditions) > 1 {
				e.context = read.wording.Then(e.wording)
			}
			if e.settle(); line.Part == PartI {
				level = max(level, e.level+1)
			}
			d.entries, d.wording = append(d.entries, e), d.wording.Then(e.wording).Then(analysis.Term(e.level*2)+analysis.Term(e.part))
		}
		d.intent = max(d.intent, read.intent)
	}
	manner := d.certificate.Manner
	c.intents.each(wordsOf(text[manner.Start:manner.End]), func(i intent, _ []report.Span) { d.intent = max(d.intent, i) })
	d.joinEvents()
	return d
}

// regroup returns a line's conditions as the reading has joined them.
func regroup(line Line, readings []reading) []Condition {
	joined := make([]Condition, len(readings))
	for i, r := range readings {
		c := &joined[i]
		c.Span = report.Span{Start: line.Start + r.span.Start, End: line.Start + r.span.End}
		for _, piece := range line.Conditions {
			if piece.Overlaps(c.Span) {
				if c.Depth = max(c.Depth, piece.Depth); piece.Interval.End > 0 {
					c.Interval, c.Duration = piece.Interval, piece.Duration
				}
			}
		}
	}
	return joined
}

// joinEvents gives each external cause the fullest mechanism, and the intent, that the certificate states anywhere.
func (d *Death) joinEvents() {
	for _, e := range d.entries {
		if fullest := e.event; fullest != nil {
			for _, other := range d.entries {
				if other.event != nil && other.event.saysMoreThan(fullest) {
					fullest = other.event
				}
			}
			if e.event.isUnspecified() && fullest == e.event {
				if at := slices.IndexFunc(d.entries, func(o *entry) bool { return o.kind() == injury }); at >= 0 {
					fullest = eventBehind(d.entries[at].Code)
				}
			}
			e.options = d.eventOptions(fullest, e.options[1:])
			e.settle()
		}
	}
	for _, e := range d.entries {
		if l, other := d.linked(e, e.Code, "traumatic"); other != nil {
			e.options = []option{{d.coder.inBook(l.result, nothingSaid), e.Probability, source.CodingRule}}
			e.settle()
		}
	}
}

// eventOptions is less sure where ICD-10's presumption of an accident is often wrong.
func (d *Death) eventOptions(e *event, rest []option) []option {
	of := func(i intent, p float64) option {
		return option{d.coder.inBook(e.codes[i], nothingSaid), p, source.CodingRule}
	}
	if d.intent == unstated && e.gives != "fall" && e.needs != "fall" && e.codes[accident][0] != 'V' && !e.isUnspecified() {
		return append([]option{of(accident, 0.6), of(suicide, 0.15), of(assault, 0.08), of(undetermined, 0.07)}, rest...)
	}
	return append([]option{of(d.intent, 0.88)}, rest...)
}
