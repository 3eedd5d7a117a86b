package analysis

import "strings"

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
	switch {
	case k > 0 && strings.HasPrefix(strings.TrimLeft(between, " :"), "(-)") && !r.signsLead():
		first, end := r.reachBack(k, Negated)
		r.cover(Negated, first, end, unit{})
	case k == len(r.units):
	case strings.HasSuffix(strings.TrimSpace(r.ownSide(i)), "(-)"):
		r.cover(Negated, k, r.reach(k, Negated, roleNext), unit{})
	case !strings.HasSuffix(between, "-") || strings.HasSuffix(between, "--") || len(between) == 1 && i > 0 || r.tokens[i].Number:
	case r.is(k, roleSigned) && (k > 0 || r.sentence.Body == r.sentence.First), k > 0 && r.listsMinus(k), r.hasPlus() && (k > 0 || r.gap(i)&Line == 0 || r.tokens[i].Upper):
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

// listsMinus finds "general: -fever, -chills" among the findings.
func (r *reader) listsMinus(k int) bool {
	between := r.between(r.units[k].first)
	return r.section == Findings && (between == ": -" || between == ", -")
}
