package analysis

// reachBack returns the units that a cue at unit k speaks of, when it follows them.
func (r *reader) reachBack(k int, flags Assertion) (first, end int) {
	// Pass over "was", and over other remarks on the same thing: "melanoma, excised in 2009, no recurrence".
	plural, singular := r.is(k, rolePlural), false
	if flags.Has(Resolved) {
		k = r.beforeRemedies(k)
	}
	for end = k; end > 0; end-- {
		u := r.units[end-1]
		remark := !flags.Has(Negated) && (u.after.Has(Historical|Treated) || r.tokens[u.first].Number)
		if end < len(r.units) && r.units[end].gap&Semicolon != 0 && !flags.Has(Resolved) {
			return end, end
		}
		if u.roles&(roleCopula|roleFiller) == 0 && !remark && (u.roles&(roleNow|roleRecent) == 0 || u.roles&roleVerb != 0 || end != k) {
			break
		}
		plural = plural || u.roles&rolePlural != 0
		singular = singular || u.roles&(roleCopula|rolePlural) == roleCopula
	}
	first, open := r.itemBack(end, flags)
	if subject := r.subjectOf(first, open); subject >= 0 && flags.Has(Negated) {
		return subject, end
	}
	for joined := false; open && first > 0; {
		before := first
		switch {
		case r.is(first-1, conjunction) && (!singular || r.is(first-1, roleOr)) && (!flags.Has(Historical) || plural):
			before, joined = first-1, true
		case !plural || r.units[first].gap&Comma == 0 || !joined && !r.is(k-1, rolePlural) && !r.is(k, rolePlural):
			return first, end
		}
		var start int
		if start, open = r.itemBack(before, flags); !open && start > 0 && (!r.is(start-1, roleStop) || r.is(start-1, roleNow)) && r.units[start].gap&(Colon|Semicolon) == 0 || before-start > longItem || r.find(start, before, roleAffirm|roleOpener) >= 0 {
			break
		}
		first = start
	}
	return first, end
}

// beforeRemedies passes back from unit k over items that only name a treatment: "melanoma, wide excision, no recurrence".
func (r *reader) beforeRemedies(k int) int {
	treated := false
	for at := k - 1; at > 0 && (r.units[at].whole || r.tokens[r.units[at].first].Number); at-- {
		if treated = treated || r.is(at, roleRemedy); treated && (r.startsItem(at) || r.is(at, roleVerb) || r.units[at].before.Has(Historical)) {
			k = at
		}
	}
	return k
}

// itemBack finds the start of the item that ends before unit end, and whether a list may go on before it.
func (r *reader) itemBack(end int, flags Assertion) (first int, open bool) {
	depth := 0
	for first = end; first > 0 && end-first < farBack; first-- {
		u := r.units[first-1]
		switch {
		case depth > 0:
		case u.roles&conjunction != 0:
			return first, true
		case u.roles&(roleStop|roleVerb|roleLink|roleAffirm) != 0, u.after.Has(Negated), u.before.Has(Negated) && u.roles&roleNext == 0:
			return first, false
		case u.roles&roleTest != 0 && flags.Has(Negated): // "ankle sprain, x-ray negative" denies no sprain
			return first - 1, r.is(first-2, conjunction) || u.gap&Comma != 0
		}
		if first < end && r.units[first].gap&Close != 0 || first == end && end < len(r.units) && r.units[end].gap&(Close|Open) == Close && r.opensBefore(first) {
			depth = 1
		}
		if depth > 0 {
			if u.gap&Open != 0 {
				depth = 0
			}
			continue
		}
		if u.gap&pause&^Close != 0 {
			return first - 1, u.gap&pause&^Close == Comma
		}
	}
	return first, first == 0
}

func (r *reader) opensBefore(k int) bool { return !r.unopened(max(k-farBack, 0), k) }

// subjectOf finds the "serology for" of "serology for HIV, HBV and HCV was negative", or returns -1.
func (r *reader) subjectOf(k int, open bool) int {
	for ; open && k > 0; k-- {
		u := r.units[k-1]
		if u.roles&roleSubject != 0 {
			return k - 1
		}
		open = u.roles&(roleStop|roleVerb|roleAffirm|roleAfter) == 0 && u.gap&Semicolon == 0
	}
	return -1
}
