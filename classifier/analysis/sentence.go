package analysis

import (
	"strings"
	"unicode/utf8"
)

const (
	maxSentence = 80 // tokens
	maxLabel    = 4  // words before the colon of a form's line

	// A line of so many characters may have been broken by the margin. Capitals give no other hint, so they need more.
	wrappedLine      = 40
	wrappedUpperLine = 64
)

// between returns the text before a token and after the last one; i may be one past the end.
func (r *reader) between(i int) string {
	from, to := 0, len(r.source)
	if i > 0 {
		from = int(r.tokens[i-1].End)
	}
	if i < len(r.tokens) {
		to = int(r.tokens[i].Start)
	}
	return r.source[from:to]
}

// gap is the gap before a token. The text starts and ends with a line break.
func (r *reader) gap(i int) Gap {
	switch {
	case i >= len(r.tokens):
		return gapsIn(r.between(len(r.tokens))) | Line
	case i == 0:
		return r.tokens[0].Gap | Line
	}
	return r.tokens[i].Gap
}

// ownSide returns the part of the text before a token that is on the token's line.
func (r *reader) ownSide(i int) string {
	between := r.between(i)
	return between[strings.LastIndexAny(between, "\n\r")+1:]
}

func (r *reader) bulleted(i int) bool {
	gap := r.gap(i)
	return gap&Line != 0 && gap&(Dash|Bullet) != 0 && gapsIn(r.ownSide(i))&(Dash|Bullet) != 0
}

// labelEnd skips an item label: "1.", "Ia)", "(II)", "1b".
func (r *reader) labelEnd(i int) int {
	token, end := r.tokens[i], i+1
	if token.Number && len(token.Form) > 2 || !token.Number && !token.heading.label {
		return i
	}
	lettered := end < len(r.tokens) && r.tokens[end].heading.label && utf8.RuneCountInString(r.tokens[end].Form) == 1 &&
		(r.tokens[end].Gap == 0 || r.tokens[end].Gap&Line == 0 && r.gap(end+1)&Close != 0)
	if lettered {
		end++
	}
	if end >= len(r.tokens) || r.tokens[end].Gap&Line != 0 {
		return i
	}
	next := r.tokens[end]
	switch {
	case next.Gap&Close != 0, next.Gap&Colon != 0 && !next.Number:
	case next.Gap&Stop != 0 && (token.Number || next.Capital || len(token.Form) > 1): // but not "C. difficile"
	case next.Gap&Dash != 0 && next.Gap&Space != 0 && !next.Number:
	case r.gap(i)&Line != 0 && next.Gap == Space && (lettered || token.heading.bare):
	default:
		return i
	}
	return end
}

// formLabelEnd finds the colon of a line such as "Blood pressure: 120/80", or returns i.
func (r *reader) formLabelEnd(i int) int {
	for end := i + 1; end <= min(i+maxLabel, len(r.tokens)) && !r.tokens[end-1].Number; end++ {
		gap := r.gap(end)
		if gap&Colon != 0 {
			return end
		}
		if gap&(Line|Stop|Comma|Semicolon) != 0 {
			break
		}
	}
	return i
}

func (r *reader) sentenceEnd(first int, head head) int {
	if head.known && r.gap(head.end)&Line != 0 && !r.answers(head.end) {
		return head.end
	}
	limit := min(first+maxSentence, len(r.tokens))
	for i := head.end + 1; i < limit; i++ {
		token := &r.tokens[i]
		if token.Gap&(Line|Stop|Question|Bullet|Close) != 0 && r.breaksAt(i) ||
			token.Capital && token.heading != noRule && r.headingInterrupts(i) ||
			token.Gap&Space != 0 && (token.Number || token.heading.label) && r.labelInterrupts(i) {
			return i
		}
	}
	if limit < len(r.tokens) { // too long: cut at a comma if there is one
		for i := limit; i > limit-maxSentence/4; i-- {
			if r.tokens[i].Gap&(Comma|Semicolon|Line|Stop) != 0 {
				return i
			}
		}
	}
	return limit
}

// labelInterrupts finds the "2)" of a list that runs on in one line.
func (r *reader) labelInterrupts(i int) bool {
	if i+1 >= len(r.tokens) || r.tokens[i+1].Gap&^Space != Close || r.labelEnd(i) == i {
		return false
	}
	for before := i; before > 0 && before > i-maxSentence/4; before-- {
		if gap := r.tokens[before].Gap; gap&(Open|Close|Line) != 0 {
			return gap&Open == 0
		}
	}
	return r.tokens[0].Gap&Open == 0
}

func (r *reader) breaksAt(i int) bool {
	token, last := r.tokens[i], r.tokens[i-1]
	switch {
	case token.Gap&Paragraph != 0:
		return true
	case token.Gap&(Question|Colon) != 0 && r.answers(i):
		return false
	case token.Gap&Stop != 0 && r.stopEnds(last, token):
		return true
	case token.Gap&Line != 0:
		return !r.wraps(i)
	case token.Gap&Question != 0:
		return token.Gap&(Comma|Close) == 0 && !r.questionLeads(i) && token.Capital
	}
	return token.Gap&Bullet != 0 && token.Gap&Space != 0 && !token.Number && !strings.Contains(r.between(i), "*")
}

// answers reports whether the token is a lone "no" or "yes".
func (r *reader) answers(i int) bool {
	return i < len(r.tokens) && r.tokens[i].cue.roles&roleAnswer != 0 && r.gap(i+1)&(Line|Stop|Comma|Semicolon) != 0 &&
		r.tokens[i].Gap&Paragraph == 0 && r.gap(i)&(Question|Colon) != 0
}

func (r *reader) stopEnds(last, next Token) bool {
	initial := utf8.RuneCountInString(last.Form) == 1 && !last.Number
	dotted := strings.Contains(r.source[last.Start:last.End], ".") && !last.Number
	switch {
	case next.Gap&(Comma|Semicolon|Colon) != 0 && next.Gap&Line == 0:
		return false
	case last.cue.roles&roleShortened != 0:
		return next.Capital && !next.Upper && next.cue.roles&(roleBefore|roleStop|roleFiller) != 0 // "…, etc. No fever"
	case initial || dotted:
		return next.Capital && (!next.Upper || !initial || len(next.Form) > 4 || next.cue.before != 0)
	}
	return true
}

// wraps reports whether the line break before a token only comes from the margin.
func (r *reader) wraps(i int) bool {
	token, last := r.tokens[i], r.tokens[i-1]
	between := r.between(i)
	if r.bulleted(i) || r.labelEnd(i) > i || r.formLabelEnd(i) > i || token.Gap&(Colon|Question) != 0 || strings.Contains(between, `\`) || r.headAt(i).known {
		return false
	}
	word := last.cue
	answer := last.Gap&(Colon|Dash|Question) != 0 && word.after != 0
	line := r.source[max(0, int(last.End)-utf8.UTFMax*wrappedUpperLine):last.End]
	width := utf8.RuneCountInString(line[strings.LastIndexAny(line, "\n\r")+1:])
	fresh := token.Capital && !token.Upper
	switch {
	case answer:
		return false
	case token.Gap&Comma != 0:
		return true
	case word.roles&(roleFiller|roleAnd|roleOr|roleLink|rolePlace|roleCopula) != 0 && (!last.Upper || len(last.Form) > 1):
		return true
	case word.before != 0 && word.after == 0 && word.roles&roleRelative == 0:
		return true
	case word.roles&roleAnswer != 0 && word.before != 0:
		return !fresh || width >= wrappedLine
	case token.Upper && last.Upper:
		return width >= wrappedUpperLine
	}
	return !fresh && width >= wrappedLine && (!token.Capital || width >= wrappedUpperLine)
}
