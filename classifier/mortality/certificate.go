// Package mortality reads death certificates, codes their conditions, and selects the underlying
// cause of death: by WHO's selection rules, and by what a registry's history shows of its practice.
package mortality

import (
	"time"

	"icdesk/internal/report"
)

// MaxBytes is how much of a text is read as a certificate.
const MaxBytes = 20_000

// Part is one of the two parts of the international form.
type Part uint8

// Part I is the chain of events that led to death, the last event first. Part II is what else contributed.
const (
	PartI Part = iota + 1
	PartII
)

// Certificate is a text as the form arranges it. All spans are bytes of that text.
type Certificate struct {
	Lines  []Line      // those of Part I from the top down, then those of Part II; none is empty
	Manner report.Span // what stands under a heading such as "Manner of death"
	Cut    bool        // the text goes on past MaxBytes

	// Coding fills these in.
	Underlying report.Code
	Selected   Place // of the condition behind Underlying; Nowhere if no words are
	Steps      []Step
}

// Place finds a condition: Lines[Line].Conditions[Condition].
type Place struct{ Line, Condition int }

// Nowhere is the place of no condition.
var Nowhere = Place{-1, -1}

// Line is one line of the form.
type Line struct {
	Part   Part
	Letter byte // from 'a'; 0 in Part II. A line without a label has the letter of its turn.
	report.Span
	Conditions []Condition // in the order of the text
}

// Label is the line's usual name: Ia, Ib, II.
func (l Line) Label() string {
	if l.Part == PartII {
		return "II"
	}
	return "I" + string(rune(l.Letter))
}

// Condition is one disease, injury or event on a line.
type Condition struct {
	report.Span
	// Depth is its place in a chain within the line: in "A due to B" it is 0 for A, and 1 for B.
	Depth    int
	Interval report.Span   // the time from its onset to death, as written; empty if not given
	Duration time.Duration // that time, if it is given in figures

	// Coding fills these in.
	Code        report.Code // empty when the words could not be coded
	Probability float64
	Also        []report.Code // further codes in the same words: the pneumonia of "COVID-19 pneumonia"
}

// Rule names a kind of Step.
type Rule string

// The rules.
const (
	GeneralPrinciple Rule = "general principle"
	FirstSequence    Rule = "first sequence"
	FirstMentioned   Rule = "first mentioned"
	Improbable       Rule = "improbable sequence"
	IllDefined       Rule = "ill-defined"
	PassedOver       Rule = "passed over"
	FromPartII       Rule = "part II"
	PrimaryTumour    Rule = "primary tumour"
	ExternalCause    Rule = "external cause"
	Specificity      Rule = "specificity"
	Linkage          Rule = "linkage"
	Precedent        Rule = "history"
	Unread           Rule = "not coded"
	OtherMethod      Rule = "other method"
)

// Step is one move on the way to the underlying cause.
type Step struct {
	Rule  Rule
	Text  string      // a sentence for the coder
	Words report.Span // the condition that it is about; empty if none
}
