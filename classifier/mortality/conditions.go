package mortality

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// conditions divides some words at their links and their punctuation. In Part I it stops where
// running text turns to what else contributed, and returns the first word of that.
func (p *parser) conditions(first, end int, part Part) (found []Condition, rest int) {
	depth, start, rest := 0, first, end
	finish := func(at int) {
		if start < at && !p.isFiller(start, at) {
			found = append(found, Condition{Span: p.span(start, at), Depth: depth})
		}
		start = at
	}
	for at := first; at < end; {
		if p.divides(at) && !p.carriesOn(at, end) {
			finish(at)
		}
		if length, duration := p.interval(at, end); length > 0 {
			if finish(at); len(found) > 0 {
				last := &found[len(found)-1]
				last.Interval, last.Duration = p.span(at, at+length), duration
			}
			at += length
			start = at
			continue
		}
		link, length := p.links.leading(p.words[at:end])
		if gap := p.gap(at); length == 0 && at > first && (strings.Contains(gap, "->") || strings.Contains(gap, "→")) {
			finish(at)
			depth--
		}
		// A link of one letter is also a name: E. coli, hepatitis E.
		if length == 0 || link == beside && (at == start || at+1 == end || p.gap(at+1) != " " || p.carriesOn(at+length, end)) {
			at++
			continue
		}
		finish(at)
		at += length
		start = at
		switch {
		case link == background && part == PartI && len(found) > 0:
			rest, end = at, at
		case link == dueTo:
			depth++
		case link == causing:
			depth--
		}
	}
	finish(end)
	if len(found) > 0 {
		top := slices.MinFunc(found, func(a, b Condition) int { return a.Depth - b.Depth }).Depth
		for i := range found {
			found[i].Depth -= top
		}
	}
	return found, rest
}

// divides reports whether punctuation before a word ends a condition.
func (p *parser) divides(at int) bool {
	gap := p.gap(at)
	if at == 0 || gap == " " || len(gap) == 1 && p.words[at].isNumber() {
		return false
	}
	const longestShortened = 4 // "Ca. lung", "E. coli"
	return strings.ContainsAny(gap, ";,+&|") || strings.Contains(gap, " - ") ||
		strings.Contains(gap, "/") && len(p.words[at-1].form) > 1 || strings.Contains(gap, ". ") && len(p.words[at-1].form) > longestShortened
}

func (p *parser) carriesOn(at, end int) bool {
	_, length := p.joinings.leading(p.words[at:end])
	return length > 0 && !strings.Contains(p.gap(at), ";")
}

func (p *parser) isFiller(first, end int) bool {
	for first < end {
		_, length := p.fillers.leading(p.words[first:end])
		if length == 0 && !p.words[first].isNumber() {
			return false
		}
		first += max(1, length)
	}
	return true
}

// interval reads a time such as "about 3 days", or a bare "years" that ends a condition.
func (p *parser) interval(first, end int) (length int, duration time.Duration) {
	const mostWords, mostUnits = 6, 200
	count := 0
	for at := first; at < min(end, first+mostWords); at++ {
		if unit, found := p.units.leading(p.words[at:end]); found > 0 {
			last := at+1 == end || p.gap(at+1) != " "
			if len(p.words[at].form) == 1 && (count == 0 || p.gap(at) != "" || !last) || count == 0 && !last {
				break
			}
			return at + 1 - first, time.Duration(min(count, mostUnits)) * unit
		}
		if p.words[at].isNumber() {
			// The figures of "COVID-19" and "type 2" are no part of a time that follows them.
			if _, owned := p.graded.leading(p.words[max(0, at-1):at]); at == first && (owned > 0 || p.gap(at) == "-" || p.gap(at) == "") || count > 0 && len(p.gap(at)) != 1 || count > 0 && p.gap(at) == " " {
				break
			}
			if count == 0 {
				count, _ = strconv.Atoi(p.words[at].form) // too many figures count as the most
			}
		} else if _, found := p.abouts.leading(p.words[at:end]); found == 0 || count > 0 {
			break
		}
	}
	return 0, 0
}
