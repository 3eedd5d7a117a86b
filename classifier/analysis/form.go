package analysis

import (
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/report"
)

var tickBox = regexp.MustCompile(`[☐□☒☑]|\[[ xX✓✔]\]`)

// newlines spells every line break alike, in as many bytes.
var newlines = strings.NewReplacer("\r", "\n", "\u2028", "\n\n\n", "\u2029", "\n\n\n")

func isTicked(box string) bool { return box != "☐" && box != "□" && box != "[ ]" }

// findUnticked returns, in order, the words of a form that its boxes deny.
func (r *reader) findUnticked() (denied []report.Span) {
	if !slices.ContainsFunc([]string{"☐", "□", "[ ]"}, func(box string) bool { return strings.Contains(r.source, box) }) {
		return nil
	}
	start := 0
	for line := range strings.Lines(newlines.Replace(r.source)) {
		for _, span := range r.untickedIn(line) {
			denied = append(denied, report.Span{Start: start + span.Start, End: start + span.End})
		}
		start += len(line)
	}
	return denied
}

// untickedIn reads "☐ fever ☒ cough", "fever ☐ cough ☒" and "fever: ☐ yes ☒ no".
func (r *reader) untickedIn(line string) (denied []report.Span) {
	boxes := tickBox.FindAllStringIndex(line, -1)
	if boxes == nil {
		return nil
	}
	trail := strings.Trim(line[boxes[len(boxes)-1][1]:], " \t\n.|") == ""
	var question report.Span
	asked, affirmed := false, false
	for i, box := range boxes {
		label := report.Span{Start: box[1], End: len(line)}
		switch {
		case trail && i == 0:
			label = report.Span{End: box[0]}
		case trail:
			label = report.Span{Start: boxes[i-1][1], End: box[0]}
		case i+1 < len(boxes):
			label.End = boxes[i+1][0]
		}
		ticked := isTicked(line[box[0]:box[1]])
		if answer := r.lastWord(line[label.Start:label.End]); answer.roles&roleAnswer != 0 {
			question.End = boxes[0][0]
			asked, affirmed = true, affirmed || ticked && answer.roles&roleAffirm != 0
		} else if !ticked {
			denied = append(denied, label)
		}
	}
	if asked && !affirmed {
		return slices.Insert(denied, 0, question)
	}
	return denied
}

func (r *reader) lastWord(text string) *rule {
	if tokens := r.analyzer.Analyze(text).Tokens; len(tokens) > 0 {
		return tokens[len(tokens)-1].cue
	}
	return noRule
}

// applyForm denies what has an empty box, and what is answered by a bare "N" or "0".
func (r *reader) applyForm() {
	for i := r.sentence.Body; i < r.sentence.End && len(r.unticked) > 0; {
		switch span, at := r.unticked[0], int(r.tokens[i].Start); {
		case at >= span.End:
			r.unticked = r.unticked[1:]
		case at >= span.Start:
			r.assert(Negated, i, i+1, unit{})
			fallthrough
		default:
			i++
		}
	}
	if r.gaps&Colon == 0 {
		return
	}
	for k, u := range r.units {
		form, after := r.tokens[u.first].Form, r.gap(u.end)
		closes := after&(Line|Comma|Semicolon|Slash) != 0 || after&Stop != 0 && r.tokens[u.end].Capital // but not "N. meningitidis"
		if k > 0 && u.gap&Colon != 0 && (form == "n" || form == "0") && closes {
			first, end := r.reachBack(k, Negated)
			r.cover(Negated, first, end, unit{})
		}
	}
}
