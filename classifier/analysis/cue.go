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
		u := unit{rule: r.tokens[i].cue, first: i, end: i + 1, gap: r.tokens[i].Gap}
		if u.longer {
			found, length := r.cues.longest(u.rule, r.tokens[i:r.sentence.End], barredInCue)
			u.rule, u.end = found, i+length
		}
		if u.roles&roleSigned != 0 && u.before|u.after != 0 && gapsIn(strings.TrimLeft(r.between(i), " :"))&Dash == 0 {
			u.rule = noRule // "+ve" and "I've" are not "-ve"
		}
		if u.roles&roleDate != 0 && !r.dates(u) {
			u.rule = noRule
		}
		if u.roles&roleOpens != 0 && len(r.units) > 0 && u.gap&pause == 0 || u.roles&(roleCloses|roleField) != 0 && !r.closesAt(u.end) ||
			u.roles&roleField != 0 && (u.gap&Colon == 0 || r.roles&roleFiller != 0) { // "cause of anemia: unknown"
			u.rule = u.silenced()
		}
		if u.gap&Space == 0 {
			u.gap &^= Dash
		}
		r.units = append(r.units, u)
		r.roles |= u.roles
		r.gaps |= u.gap
		r.sentence.Denies = r.sentence.Denies || (u.before | u.after).Has(Negated)
		if len(r.units) == 1 {
			r.gaps &^= Colon // the heading's
		}
		i = u.end
	}
	r.sentence.NamesTest = r.roles&roleTest != 0
}

// closesAt reports whether an item ends before token i.
func (r *reader) closesAt(i int) bool {
	return i == r.sentence.End || r.tokens[i].Gap&(Comma|Semicolon|Open|Close) != 0 || r.tokens[i].Conjunction()
}

// dates reports whether a bare year dates the words before it: "stroke 2019," but not "3/2/2019", "2000 mL" or "lipase 2000".
func (r *reader) dates(u unit) bool {
	last := len(r.units) - 1
	if last < 0 || u.gap&^(Space|Open|Comma) != 0 || r.tokens[u.first-1].Number || r.is(last, rolePlace|roleLink|roleRecent|roleTest|roleVerb|roleFiller) {
		return false
	}
	if u.end == r.sentence.End {
		return true
	}
	next := r.tokens[u.end]
	return next.Gap&(Comma|Semicolon|Close|Open|Dash) != 0 && next.Gap&Space != 0 || next.Conjunction()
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
		case u.roles&roleSigned != 0 && u.before == 0 && u.gap&Comma != 0 && !r.pausesAt(k+1): // "pain, -ve troponin"
			r.cover(u.after, k+1, r.reachNext(k+1), u)
		case u.roles&roleSuffix != 0:
			if k > 0 && u.gap&^Space == 0 {
				r.cover(u.after, k-1, k, u)
			}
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
	case r.pausesAt(k + 1), u.roles&roleAnswer == 0 && r.pausesAt(r.skip(k+1, roleCopula)):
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
	closes := r.skip(k+1, roleFiller) == len(r.units) || u.roles&roleList != 0 && len(r.units)-k <= maxLabel
	if closes && u.roles&roleNext == 0 && r.gap(r.sentence.End)&(Colon|Line) == Colon|Line {
		r.carried = u.before
	}
	if u.before.Has(Negated) && u.gap&Colon == 0 && r.gap(u.end)&Colon != 0 { // "negative: fever, rash"
		u.rule = &rule{before: u.before, roles: u.roles&^roleNext | roleList}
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
	if name := r.source[:r.tokens[u.end-1].End]; !r.pausesAt(k+1) && (strings.HasSuffix(name, "'s") || strings.HasSuffix(name, "’s")) {
		r.cover(u.before, k+1, k+2, u) // "his wife's cancer"
	}
	switch {
	case u.gap&Open != 0 && r.gap(u.end)&Close != 0, r.is(before, rolePlace) && r.is(before, roleHas) && (r.pausesAt(k+1) || r.is(k+1, conjunction|rolePlace|roleStop)):
		first, end := r.reachBack(max(before+1, 0), u.before) // "asthma (mother)", "asthma in his mother"
		r.cover(u.before, first, end, u)
	case r.is(k+1, roleWho) && r.is(next, roleHas) && !r.tells(next, next): // "with his wife, who has dementia"
		r.cover(u.before, next, r.reach(next, u.before, roleList), u)
	case next == len(r.units), u.gap&pause == 0 && r.is(before, roleBeside), r.tells(k+1, next):
	case r.is(next, roleHas) && !r.is(next, rolePlace) || r.units[next].gap&(Colon|Dash) != 0 || r.units[next].before.Has(Historical|Negated|Treated):
		r.cover(u.before, k+1, r.reach(next, u.before, roleList), u)
	}
}

// tells reports whether a relative's verb at unit k, or a word just after it, makes them the teller: "mother has noticed".
func (r *reader) tells(first, k int) bool {
	says := r.find(first, k+3, roleSays)
	return says >= 0 && (says <= k || r.units[says].gap&(Comma|Semicolon) == 0)
}
