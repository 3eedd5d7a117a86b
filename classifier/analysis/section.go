package analysis

// shortEntry is the most words of a sentence that still reads as an entry in a list of diagnoses.
const shortEntry = 6

// head is what opens a sentence: an item label, a heading, both or neither.
type head struct {
	first, end int // the heading's tokens
	section    Section
	says       Assertion // of its entries, as "Allergies" does
	known      bool
	stay       bool
	item       bool // has a label or bullet
}

const barredInHeading = Colon | Semicolon | Line | Question

func (r *reader) headAt(first int) head {
	start := r.labelEnd(first)
	h := head{first: start, end: start, item: start > first || r.bulleted(first)}
	found, length := r.headings.longest(r.tokens[start].heading, r.tokens[start:], barredInHeading)
	if !found.heading {
		return h
	}
	end := start + length
	gap := r.gap(end)
	switch {
	case found.bare, gap&Colon != 0, gap&Dash != 0 && (gap&Space != 0 || r.tokens[start].Upper):
	case gap&(Line|Stop) != 0 && r.gap(first)&Line != 0 && (r.tokens[start].Capital || gap&Line != 0) && !h.item:
	case gap&Line != 0 && r.tokens[start].Upper:
	case gap&Line == 0 && r.tokens[start].Upper && len(r.tokens[start].Form) > 3 && r.tokens[end].Capital && !r.tokens[end].Upper:
	default:
		return h
	}
	h.end, h.section, h.says, h.known = end, found.section, found.before, true
	h.stay = found.roles&roleStay != 0
	return h
}

// headingInterrupts finds a heading in the middle of a line.
func (r *reader) headingInterrupts(i int) bool {
	found, length := r.headings.longest(r.tokens[i].heading, r.tokens[i:], barredInHeading)
	if !found.heading || r.tokens[i].Gap&^Space == 0 && r.tokens[i-1].cue.roles&(roleBefore|roleFiller) != 0 && !found.bare {
		return false
	}
	return found.bare && r.tokens[i].Upper || r.gap(i+length)&Colon != 0
}

// followSection gives the sentence its section, and lays the section's meaning over it.
func (r *reader) followSection(h head) {
	past := r.section == History || r.section == FamilyHistory
	switch {
	case h.known:
		r.section, r.inline, r.stay = h.section, h.end < r.sentence.End, h.stay
	case r.unknownHeading(h, past), past && !r.pastGoesOn(h):
		r.section, r.stay = NoSection, false
	}
	if r.stay && r.roles&rolePassing != 0 { // what resolved during a stay is still coded for it
		for k, u := range r.units {
			if u.roles&rolePassing != 0 {
				r.units[k].rule = u.silenced()
			}
		}
	}
	if h.known || !r.opened && (!h.item || r.inline) {
		r.entries = h.says
	}
	r.opened = h.known && !r.inline
	r.sentence.Section = r.section
	flags := r.entries
	switch r.section {
	case History:
		flags = Historical
	case FamilyHistory:
		flags = Family
	}
	if flags == 0 {
		return
	}
	end := r.sentence.End
	if k := r.find(0, len(r.units), roleNow); k >= 0 { // "PMH: asthma, presents with chest pain"
		if start := r.itemStart(k); start > 0 {
			k = start
		}
		end, r.section = r.units[k].first, NoSection
	}
	r.assert(flags, r.sentence.Body, end, unit{first: h.first, end: h.end})
}

// unknownHeading tells "Social circumstances:" from a form's line such as "Liver: normal" or "Mother: asthma".
func (r *reader) unknownHeading(h head, past bool) bool {
	if r.section == NoSection || r.gaps&Colon == 0 && r.gap(r.sentence.End)&Colon == 0 {
		return false
	}
	end := r.formLabelEnd(h.end)
	if end == h.end || h.item || r.units[0].roles&(roleRelative|roleBefore) != 0 {
		return false
	}
	if end >= r.sentence.End {
		return !r.opened
	}
	return past && !r.opened && !r.answers(end) && !r.tokens[end].Number || r.section == Indication && !r.opened
}

// pastGoesOn decides whether a sentence without a heading is still history. In doubt it is not,
// since taking the present illness for history would hide the main diagnosis.
func (r *reader) pastGoesOn(h head) bool {
	gap := r.gap(r.sentence.First)
	switch {
	case r.roles&(roleNow|roleRecent) != 0:
		return false
	case r.opened || h.item:
		return true
	case r.section == FamilyHistory && r.roles&roleRelative != 0:
		return true
	case gap&Paragraph != 0:
		return false
	case !r.inline:
		return r.section == History || len(r.units) <= shortEntry
	}
	return r.section == History && gap&Line == 0 && len(r.units) <= shortEntry && r.roles&(roleAcute|roleVerb|roleStop|roleOpener|roleTest) == 0
}

// carryList applies the cue of a line such as "Denies:" to the items below it.
func (r *reader) carryList(h head) {
	if r.carried == 0 {
		return
	}
	gap := r.gap(r.sentence.First)
	if gap&Colon != 0 {
		r.listed = h.item
	}
	plain := !r.listed && gap&Line != 0 && gap&Paragraph == 0 && len(r.units) <= shortEntry && r.gaps&Colon == 0 &&
		r.roles&(roleVerb|roleStop|roleAffirm) == 0 && (gap&Colon != 0 || gap&Stop == 0)
	if h.known || r.gap(r.sentence.End)&Colon != 0 || !plain && (!r.listed || !h.item) {
		r.carried = 0
		return
	}
	r.assert(r.carried, r.sentence.Body, r.sentence.End, unit{})
}
