package analysis

const (
	shortItem = 3  // words of a bare item in a list
	longItem  = 6  // words of an item in a list that "or" closes
	farBack   = 8  // words that a trailing cue covers in one item
	farAhead  = 14 // words that a denial or doubt covers in one item

	// ofPerson flags hold for whole clauses; the others end with the noun phrase.
	ofPerson = Family | SomeoneElse | Hypothetical
)

// startsItem reports whether a new item of a list starts at unit k.
func (r *reader) startsItem(k int) bool {
	return r.units[k].gap&(Comma|Semicolon|Dash|Bullet) != 0 || r.units[k].roles&conjunction != 0
}

func (r *reader) itemStart(k int) int {
	for k > 0 && !r.startsItem(k) {
		k--
	}
	return k
}

func (r *reader) clauseStart(k int) int {
	for k > 0 && r.units[k].gap&Semicolon == 0 && r.units[k].before&Historical == 0 {
		k--
	}
	return k
}

// item is the units of one item of a list, as far as the flags of a cue can go in it.
type item struct {
	end   int
	words int
	roles role
	last  bool // something ends the scope here
}

// ends reports whether unit k closes a scope with these flags, which began at unit first.
func (r *reader) ends(k, first int, flags Assertion) bool {
	u := r.units[k]
	switch {
	case u.roles&roleStop != 0 && (u.roles&roleFiller == 0 || !flags.Has(Hypothetical)):
		return true
	case flags.Has(ofPerson):
		return u.roles&roleRelative != 0 && flags.Has(Family|SomeoneElse) && k > first && r.startsItem(k) && u.before != flags
	case u.roles&(roleVerb|roleLink) != 0:
		return true
	case flags.Has(Negated):
		// "no fever, probable flu", but "no mass suspicious for cancer" and "no fever or history of fits"
		return u.before.Has(Negated) && u.roles&roleNext == 0 || u.before|u.after != 0 && u.gap&Comma != 0
	case flags.Has(Uncertain | Treated):
		return u.before.Has(Negated) || u.before|u.after != 0 && u.gap&Comma != 0
	}
	return u.gap&Comma != 0 && u.before.Has(Uncertain|Hypothetical|Family)
}

// readItem reads from unit k to the next item. An aside in brackets belongs to its item.
func (r *reader) readItem(k, first int, flags Assertion) item {
	it, depth := item{}, 0
	for it.end = k; it.end < len(r.units); it.end++ {
		u := r.units[it.end]
		if it.end > k {
			if u.gap&Close != 0 {
				depth--
			}
			if u.gap&Open != 0 {
				depth++
			}
			if depth < 0 || u.gap&Colon != 0 && !flags.Has(ofPerson|Historical) && it.words > 0 && r.units[it.end-1].roles&roleTrouble == 0 {
				it.last = true
				it.roles |= roleAffirm
				return it
			}
			if depth == 0 && r.startsItem(it.end) {
				return it
			}
			if r.is(it.end-1, roleSigned) && u.gap == Space && flags.Has(Negated) && !r.is(first-1, roleList) { // "NO LOC SCALP LACERATION"
				it.last = true
				return it
			}
		}
		it.roles |= u.roles
		if r.ends(it.end, first, flags) || it.words >= farAhead && !flags.Has(ofPerson) {
			it.last = true
			return it
		}
		if u.roles&(roleFiller|conjunction) == 0 && depth == 0 {
			it.words++
		}
	}
	it.last = true
	return it
}

// reach returns the end of the scope of a cue that stands before unit first.
func (r *reader) reach(first int, flags Assertion, cue role) int {
	cutOff := cue&roleBefore != 0 && first < len(r.units) && r.units[first].gap&(Comma|Semicolon|Close) != 0 // "no, cough"
	if first >= len(r.units) || cutOff {
		return first
	}
	if cue&rolePrefix != 0 {
		return first + 1
	}
	if cue&roleNext != 0 {
		return r.reachNext(first)
	}
	lead := roleVerb | roleFiller | roleCause // "does not have", "probably due to"
	if flags.Has(Historical) && cue&roleList != 0 {
		lead = roleCopula | roleFiller
	}
	start := first
	for r.is(start, lead) && !r.is(start, roleStop) && !r.pausesAt(start) {
		start++
	}
	it := r.readItem(start, start, flags)
	if flags.Has(Historical) && it.roles&roleRecent != 0 { // "history of cough since yesterday"
		return first
	}
	for !it.last {
		next := r.readItem(it.end, start, flags)
		if !r.listGoesOn(it.end, next, start, flags, cue) {
			break
		}
		it = next
	}
	return it.end
}

// reachNext covers the noun after an adjective: "old fracture", "normal appendix".
func (r *reader) reachNext(first int) int {
	end := first
	for end < len(r.units) && end-first < shortItem && (end == first || !r.pausesAt(end)) &&
		!r.is(end, roleStop|roleVerb|roleLink|rolePlace|conjunction) && !r.units[end].before.Has(Negated|Uncertain) {
		end++
		if r.is(end-1, roleTest) {
			break
		}
	}
	return end
}

// listGoesOn decides whether the item at unit k is one more of the things that a cue speaks of.
func (r *reader) listGoesOn(k int, it item, first int, flags Assertion, cue role) bool {
	u := r.units[k]
	head := k
	if u.roles&conjunction != 0 {
		head++
	}
	clause := it.roles&(roleVerb|roleAffirm) != 0
	switch {
	case u.gap&Close != 0 && r.unopened(first, k):
		return false
	case u.gap&(Semicolon|Dash|Bullet) != 0 && (cue&roleList == 0 || r.units[first].gap&Colon == 0):
		return false
	case flags.Has(Hypothetical) && cue&roleList != 0:
		return true
	case u.roles&roleOr != 0:
		return true
	case it.roles&roleRecent != 0 && !flags.Has(Negated), it.roles&roleAcute != 0 && flags.Has(Historical):
		return false
	case flags.Has(Family | SomeoneElse):
		return it.roles&roleNow == 0
	case u.roles&roleAnd == 0 && !clause && r.closedByOr(it, first, flags):
		return true
	case clause && (it.roles&roleAffirm != 0 || !r.is(it.end, rolePlural)) && (!flags.Has(Historical) || !r.is(it.end, roleStop)):
		return false
	case flags.Has(Historical):
		return cue&roleList != 0 || u.roles&roleAnd != 0 && it.words <= shortItem
	case cue&roleNarrow != 0 || r.is(head, roleOpener) || head < len(r.units) && r.tokens[r.units[head].first].Number:
		return false
	case cue&roleList != 0:
		return it.words <= longItem
	case it.words > shortItem || r.is(it.end, roleAfter) && !r.is(it.end, roleBefore):
		return false
	case u.roles&roleAnd != 0:
		return true
	}
	// "No fever, chills, nausea" is a list. "No fever, cough" and "no fever, cough, no rash" may well not be.
	if !flags.Has(Negated) {
		return false
	}
	if r.itemStart(k-1) > first {
		return true
	}
	if it.last {
		return false
	}
	third := r.readItem(it.end, first, flags)
	return third.words > 0 && third.words <= shortItem && third.roles&(roleBefore|roleAfter|roleVerb|roleAffirm|roleOpener) == 0
}

// unopened reports whether the bracket that closes before unit k opened before unit first.
func (r *reader) unopened(first, k int) bool {
	for k--; k > first; k-- {
		if r.units[k].gap&Open != 0 {
			return false
		}
	}
	return true
}

// closedByOr looks ahead for the "or" of "A, B or C".
func (r *reader) closedByOr(it item, first int, flags Assertion) bool {
	for !it.last && it.words <= longItem && it.roles&roleAffirm == 0 && r.units[it.end].gap&(Semicolon|Dash) == 0 {
		if r.is(it.end, roleOr) {
			return true
		}
		it = r.readItem(it.end, first, flags)
	}
	return false
}
