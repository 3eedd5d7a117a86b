package analysis

import "strings"

// unit is a phrase of the language pack, or any other word.
type unit struct {
	*rule
	first, end int
	gap        Gap // before it; Dash only for a dash that is no hyphen
}

const (
	barredInCue = Comma | Semicolon | Colon | Open | Close | Question
	pause       = Comma | Semicolon | Colon | Dash | Open | Close | Question | Bullet
	conjunction = roleAnd | roleOr
)

func (r *reader) readUnits() {
	r.units, r.roles, r.gaps = r.units[:0], 0, 0
	for i := r.sentence.Body; i < r.sentence.End; {
		u := unit{rule: noRule, first: i, end: i + 1, gap: r.tokens[i].Gap}
		if r.cues.mayHold(r.tokens[i].key) {
			found, length := r.cues.longest(r.tokens[i:r.sentence.End], barredInCue)
			u.rule, u.end = found, i+max(length, 1)
		}
		if u.gap&Space == 0 {
			u.gap &^= Dash
		}
		r.units = append(r.units, u)
		r.roles |= u.roles
		r.gaps |= u.gap
		i = u.end
	}
}

// is reports whether there is a unit k, and it has one of the roles.
func (r *reader) is(k int, roles role) bool {
	return 0 <= k && k < len(r.units) && r.units[k].roles&roles != 0
}

// find returns the first unit from first up to end that has one of the roles, or -1.
func (r *reader) find(first, end int, roles role) int {
	for k := first; k < min(end, len(r.units)); k++ {
		if r.units[k].roles&roles != 0 {
			return k
		}
	}
	return -1
}

// skip passes from unit k over units with the roles, as far as the next pause.
func (r *reader) skip(k int, roles role) int {
	for r.is(k, roles) && r.units[k].gap&pause == 0 {
		k++
	}
	return k
}

func (r *reader) pausesAt(k int) bool { return k >= len(r.units) || r.units[k].gap&pause != 0 }

func (r *reader) cover(flags Assertion, first, end int, cue unit) {
	if first < end {
		r.assert(flags, r.units[first].first, r.units[end-1].end, cue)
	}
}

func (r *reader) applyCues() {
	if r.roles&(roleBefore|roleAfter) == 0 {
		return
	}
	for k := 0; k < len(r.units); k++ {
		switch u := r.units[k]; {
		case u.before|u.after == 0:
		case u.roles&roleRelative != 0:
			r.applyRelative(k)
		case u.before.Has(Negated) && r.cancels(k) > k:
			k = r.cancels(k)
		case u.roles&roleAround != 0:
			r.applyBackward(k, u.after)
			r.applyForward(k)
		case u.after != 0 && (u.before == 0 || r.trails(k)):
			if !r.applyBackward(k, u.after) && u.before != 0 {
				r.applyForward(k)
			}
		default:
			r.applyForward(k)
		}
	}
}

// cancels returns the unit that makes the negation at k deny nothing, or k: a normal function
// ("not breathing"), or another cue ("not resolved", "not normal", "not on treatment").
func (r *reader) cancels(k int) int {
	if r.units[k].roles&roleNext != 0 && r.units[k].after != 0 { // "normal breathing"
		return k
	}
	for next := k + 1; !r.pausesAt(next); next++ {
		u := r.units[next]
		switch {
		case u.roles&roleFunction != 0 && (r.pausesAt(next+1) || !r.is(next+1, roleTrouble)):
			return next
		case u.after.Has(Negated|Resolved|Treated) && u.roles&(roleAnswer|roleRelapse) == 0 && r.units[k].roles&roleAnswer != 0 && (u.before == 0 || r.trails(next)):
			return next
		case u.roles&(roleFiller|roleVerb) == 0:
			return k
		}
	}
	return k
}

// trails decides that a cue which may stand on either side speaks of what came before it.
func (r *reader) trails(k int) bool {
	u := r.units[k]
	switch {
	case k == 0:
		return false
	case k+1 == len(r.units):
		return u.gap&Colon != 0 || r.gap(u.end)&Colon == 0
	case r.units[k+1].gap&Colon != 0:
		return false
	case r.pausesAt(k + 1):
		return true
	case u.roles&roleAnswer != 0: // "Fever: no Cough: yes"
		next := r.units[k+1].first
		return u.gap&(Colon|Dash) != 0 && (r.is(k+1, conjunction) || r.formLabelEnd(next) == next+1)
	case r.is(k+1, roleCause):
		return !u.before.Has(Uncertain)
	case r.is(k+1, conjunction|roleStop|roleLink|rolePlace|roleRecent):
		return true
	}
	return u.after.Has(Negated|Resolved) && u.gap&pause == 0 && r.is(k-1, roleCopula)
}

func (r *reader) applyForward(k int) {
	u := r.units[k]
	if k+1 == len(r.units) || r.is(len(r.units)-1, roleFiller) && r.skip(k+1, roleFiller) == len(r.units) || u.roles&roleList != 0 && len(r.units)-k <= maxLabel {
		if r.gap(r.sentence.End)&(Colon|Line) == Colon|Line && u.roles&roleNext == 0 {
			r.carried = u.before
		}
	}
	end := r.reach(k+1, u.before, u.roles)
	r.cover(u.before, k+1, end, u)
	if u.before.Has(Negated) && u.roles&roleNext == 0 {
		// "Melanoma, no recurrence" is over; "no recurrence of melanoma" is simply denied.
		if relapse := r.find(k+1, end, roleRelapse); relapse >= 0 {
			first, last := r.reachBack(k, Resolved)
			r.cover(Historical|Resolved, first, last, unit{})
		}
	}
}

func (r *reader) applyBackward(k int, flags Assertion) bool {
	first, end := r.reachBack(k, flags)
	if flags.Has(Negated) && first < end && r.is(end-1, roleFunction) && (end-first == 1 || !r.is(end-2, roleTrouble|roleLink|rolePlace|roleFiller)) && !r.is(k, roleNext) {
		return true // "bowel sounds absent"
	}
	if flags == Historical && first < end && r.find(r.clauseStart(first), k, roleNow|roleRecent) >= 0 {
		return true // "admitted with pneumonia in 2009" tells of this illness
	}
	r.cover(flags, first, end, r.units[k])
	return first < end
}

// applyRelative gives a relative an illness only if they are said to have it. More often they tell the story.
func (r *reader) applyRelative(k int) {
	u := r.units[k]
	before := k - 1
	for r.is(before, roleFiller) && !r.is(before, roleBeside|rolePlace) {
		before--
	}
	next := k + 1
	for r.is(next, roleFiller|conjunction|roleRelative|roleCopula) && !r.is(next, roleHas) && r.units[next].gap&(Colon|Dash|Semicolon) == 0 ||
		next < len(r.units) && r.tokens[r.units[next].first].Number {
		next++
	}
	switch {
	case u.gap&Open != 0 && r.gap(u.end)&Close != 0, r.is(before, rolePlace) && r.is(before, roleHas) && (r.pausesAt(k+1) || r.is(k+1, conjunction|rolePlace|roleStop)):
		first, end := r.reachBack(max(before+1, 0), u.before) // "asthma (mother)", "asthma in his mother"
		r.cover(u.before, first, end, u)
	case next == len(r.units), u.gap&pause == 0 && r.is(before, roleBeside), r.find(k+1, next+3, roleSays) >= 0:
	case r.is(next, roleHas) && !r.is(next, rolePlace) || r.units[next].gap&(Colon|Dash) != 0 || r.units[next].before.Has(Historical|Negated|Treated):
		r.cover(u.before, k+1, r.reach(next, u.before, roleList), u)
	}
}

// questionLeads tells "?appendicitis" from "appendicitis?".
func (r *reader) questionLeads(i int) bool {
	side := r.ownSide(i)
	at := strings.LastIndexAny(side, "?¿")
	switch {
	case i >= len(r.tokens) || at < 0:
		return false
	case side[at] != '?', i == 0, len(side) < len(r.between(i)):
		return true
	case strings.ContainsAny(side[at:], ").,;"), side[0] == '?' && at < len(side)-1:
		return false
	}
	return at == len(side)-1 || !r.tokens[i].Capital || r.tokens[i].Upper || gapsIn(side[:at])&(Stop|Colon|Comma) != 0
}

// applySigns reads question marks and minus signs.
func (r *reader) applySigns() {
	if (r.gaps|r.gap(r.sentence.End))&(Question|Dash) == 0 {
		return
	}
	for k := 0; k <= len(r.units); k++ {
		i := r.sentence.End
		if k < len(r.units) {
			i = r.units[k].first
		}
		gap := r.gap(i)
		if gap&Question != 0 {
			if r.questionLeads(i) {
				r.cover(Uncertain, k, r.reach(k, Uncertain, 0), unit{})
			} else if k > 0 && !r.answers(i) {
				first, end := r.reachBack(k, Uncertain)
				r.cover(Uncertain, first, end, unit{})
			}
		}
		if gap&Dash != 0 {
			r.applyMinus(k, i)
		}
	}
}

// applyMinus reads "-LOC", "(-) fever" and "fever (-)". A dash before any other word is a bullet or a pause.
func (r *reader) applyMinus(k, i int) {
	between := r.between(i)
	at := strings.Index(between, "(-)")
	switch {
	case at >= 0 && k > 0 && strings.TrimSpace(between[:at]) == "" && !strings.Contains(between[:at], "\n") && (r.pausesAt(k+1) && k < len(r.units) && r.units[k].gap&Comma != 0 || k == len(r.units) || !r.signsLead()):
		first, end := r.reachBack(k, Negated)
		r.cover(Negated, first, end, unit{})
	case k == len(r.units):
	case at >= 0 && (k > 0 || r.sentence.Body > r.sentence.First || i == 0 || gapsIn(between[:at])&Stop != 0 || strings.Contains(r.ownSide(i), "(-)")):
		r.cover(Negated, k, r.reach(k, Negated, roleNext), unit{})
	case !strings.HasSuffix(between, "-") || strings.HasSuffix(between, "--") || len(between) == 1 && i > 0 || r.tokens[i].Number:
	case r.is(k, roleSigned) && (k > 0 || r.sentence.Body == r.sentence.First), r.hasPlus() && (k > 0 || r.gap(i)&Line == 0 || r.tokens[i].Upper):
		r.cover(Negated, k, k+1, unit{})
	}
}

// signsLead reports whether the sentence puts its signs before its words: "(+) cough (-) fever".
func (r *reader) signsLead() bool {
	side := r.ownSide(r.sentence.Body)
	return strings.Contains(side, "(+)") || strings.Contains(side, "(-)")
}

func (r *reader) hasPlus() bool {
	for _, u := range r.units {
		if between := r.between(u.first); strings.HasSuffix(between, "+") && (len(between) > 1 || u.first == 0) {
			return true
		}
	}
	return false
}
