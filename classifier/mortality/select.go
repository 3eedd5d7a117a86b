package mortality

import (
	"slices"

	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// standing is why a condition might be the underlying cause.
type standing uint8

const (
	byRules      standing = iota
	byLinkage             // WHO's full tables may prefer it
	lowestLine            // the certifier's own choice, which the rules did not follow
	elsewhere             // in Part I
	contributing          // in Part II
)

// choice is one way to answer.
type choice struct {
	*entry   // nil when no words lead to it
	standing standing
	// derived holds the codes of an answer that is not the condition's own code.
	derived []option
	barred  bool // it is passed over for a better condition, whatever the history holds
	denied  bool // it stands below the starting point, and the tables deny that it leads there
	weight  float64
}

func (c *choice) codes() []option {
	if c.derived != nil {
		return c.derived
	}
	return c.options
}

func (c *choice) code() report.Code {
	if c.derived != nil {
		return c.derived[0].code
	}
	return c.Code
}

// levels returns the conditions of a part that pass a test, a list for each level from the top.
func (d *Death) levels(part Part, test func(kind) bool) (levels [][]*entry) {
	kept := slices.DeleteFunc(slices.Clone(d.entries), func(e *entry) bool { return e.part != part || !test(e.kind()) })
	slices.SortStableFunc(kept, func(a, b *entry) int { return a.level - b.level })
	for i, e := range kept {
		if i == 0 || e.level != kept[i-1].level {
			levels = append(levels, nil)
		}
		levels[len(levels)-1] = append(levels[len(levels)-1], e)
	}
	return levels
}

// follows reports whether an effect can be due to a cause. Intervals are rough, so only a plain reversal counts.
func follows(effect, cause *entry) bool {
	return canCause(cause.Code, effect.Code) && !reversed(effect, cause)
}

func reversed(effect, cause *entry) bool {
	return cause.Duration > 0 && effect.Duration/4 > cause.Duration // four times a long life would overflow
}

// origin applies the general principle, and else finds where the first reported sequence starts.
func (d *Death) origin(levels [][]*entry) *entry {
	reached, depth := levels[0][0], 0
	for _, level := range levels[1:] {
		at := slices.IndexFunc(level, func(cause *entry) bool { return follows(reached, cause) })
		if at < 0 {
			break
		}
		reached, depth = level[at], depth+1
	}
	above, lowest := levels[:len(levels)-1], levels[len(levels)-1][0]
	unexplained := slices.IndexFunc(above, func(level []*entry) bool { return !follows(level[0], lowest) })
	switch {
	case len(levels) == 1 && len(levels[0]) == 1:
		d.note(GeneralPrinciple, onlyCondition, lowest, nil)
	case len(levels) == 1:
		d.note(FirstMentioned, firstOnLine, lowest, nil)
	case unexplained < 0:
		d.note(GeneralPrinciple, lowestCauses, lowest, nil)
	case depth == len(above):
		d.note(FirstSequence, sequenceStarts, reached, levels[0][0])
		return reached
	default:
		if effect := above[unexplained][0]; reversed(effect, lowest) {
			d.note(Improbable, beganLater, lowest, effect)
		} else {
			d.note(Improbable, cannotCause, lowest, effect)
		}
		if depth > 0 {
			d.note(FirstSequence, sequenceStarts, reached, levels[0][0])
		} else {
			d.note(FirstMentioned, noSequence, reached, nil)
		}
		return reached
	}
	return lowest
}

// startingPoint returns the condition that the certificate's order points to; nil if none has a code.
func (d *Death) startingPoint() *entry {
	for _, part := range []Part{PartI, PartII} {
		levels := d.levels(part, kind.inSequence)
		if len(levels) == 0 {
			continue
		}
		for _, e := range d.entries {
			if e.part == PartI && !e.kind().inSequence() && (part == PartII || e.level >= levels[len(levels)-1][0].level || e.kind() == uncoded) {
				d.notePassedOver(e)
			}
		}
		if part == PartII {
			start := levels[len(levels)-1][0]
			d.note(FromPartII, partIIServes, start, nil)
			return start
		}
		return d.origin(levels)
	}
	for _, wanted := range []kind{minor, illDefined} {
		for _, part := range []Part{PartI, PartII} {
			if levels := d.levels(part, func(k kind) bool { return k == wanted }); len(levels) > 0 {
				start := levels[len(levels)-1][0]
				d.note(IllDefined, nothingBetter, start, nil)
				return start
			}
		}
	}
	return nil
}

func (d *Death) find(test func(*entry) bool) *entry {
	if at := slices.IndexFunc(d.entries, test); at >= 0 {
		return d.entries[at]
	}
	return nil
}

// linked finds the first link of one sort that leads on from a condition's code, and the other condition.
func (d *Death) linked(from *entry, code report.Code, how string) (link, *entry) {
	for _, l := range traitsOf(code).links {
		if l.how != how {
			continue
		}
		if other := d.find(func(e *entry) bool {
			placed := l.where == "anywhere" || e.part == from.part &&
				(l.where == "part I" || l.where == "same line" && e.level == from.level || l.where == "below" && e.level >= from.level)
			return e != from && placed && e.Code != "" && codebook.InAny(l.with, e.Code)
		}); other != nil {
			return l, other
		}
	}
	return link{}, nil
}

func (d *Death) derive(code report.Code, probability float64) []option {
	return []option{{d.coder.inBook(code, nothingSaid), probability, source.CodingRule}}
}

func (d *Death) follow(l link, from, other *entry) choice {
	if l.result == "" {
		return choice{entry: other}
	}
	return choice{entry: other, derived: d.derive(l.result, min(from.Probability, other.Probability))}
}

var primaries = codebook.ParseRanges("C00-C76 C80-C97")

// modify goes on from the starting point to a code that can be an underlying cause.
func (d *Death) modify(c choice) choice {
	const mostSteps = 4
	for range mostSteps {
		from := c.entry
		switch traitsOf(c.code()).kind {
		case injury:
			if cause := d.find(func(e *entry) bool { return e.kind() == external }); cause != nil {
				c = choice{entry: cause}
				d.note(ExternalCause, causeOfInjury, cause, from)
			} else {
				c.derived = d.eventOptions(eventBehind(from.Code), nil)
				d.noteCode(ExternalCause, causeUnstated, from, c.code())
			}
		case secondary:
			if primary := d.find(func(e *entry) bool { return e.Code != "" && codebook.InAny(primaries, e.Code) }); primary != nil {
				c = choice{entry: primary}
				d.note(PrimaryTumour, primaryOfMetastasis, primary, from)
			} else {
				c.derived = d.derive("C80.9", from.Probability)
				d.noteCode(PrimaryTumour, primaryUnstated, from, c.code())
			}
		default:
			l, other := d.linked(from, c.code(), "apply")
			if other == nil {
				return c
			}
			c = d.follow(l, from, other)
			d.notes = append(d.notes, note{Specificity, saysMore, other, from, c.code()})
		}
	}
	return c
}

// choose applies the rules to the conditions' present codes, and lists the other answers that a registry might give.
func (d *Death) choose() {
	d.choices, d.notes = d.choices[:0], d.notes[:0]
	start := d.startingPoint()
	own := choice{derived: d.derive("R99", 0.3)}
	if start != nil {
		own = d.modify(choice{entry: start})
	} else {
		d.noteCode(Unread, nothingCoded, nil, own.code())
	}
	d.choices = append(d.choices, own)
	if start != nil {
		if l, other := d.linked(own.entry, own.code(), "check"); other != nil {
			rival := d.follow(l, own.entry, other)
			rival.standing = byLinkage
			d.choices = append(d.choices, rival)
			d.notes = append(d.notes, note{Linkage, mayLink, other, own.entry, rival.code()})
		}
	}
	lowest := -1
	for _, e := range d.entries {
		if e.part == PartI {
			lowest = max(lowest, e.level)
		}
	}
	for _, e := range d.entries {
		if slices.ContainsFunc(d.choices, func(c choice) bool { return c.entry == e && c.derived == nil }) {
			continue
		}
		c := choice{entry: e, standing: elsewhere}
		if e.part == PartII {
			c.standing = contributing
		} else if e.level == lowest {
			c.standing = lowestLine
		}
		c.barred = start != nil && e.Code != "" && !e.kind().inSequence() && start.kind().inSequence()
		c.denied = start != nil && e.Code != "" && e.part == PartI && e.level > start.level && ruledOut(e.Code, start.Code)
		d.choices = append(d.choices, c)
	}
}
