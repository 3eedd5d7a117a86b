package analysis

// Assertion is what a text says about a mention. The zero value is a plain, present finding of the patient.
type Assertion uint16

// What a text can say. Several can hold at once: "no family history of" is Negated and Family.
const (
	Negated      Assertion = 1 << iota // denied, absent, normal or ruled out
	Uncertain                          // probable, possible, suspected, still to be ruled out
	Likely                             // with Uncertain: by a term that SEER counts as a diagnosis
	Queried                            // with Uncertain: only the question that the examination was to answer
	Historical                         // in the patient's past, or in the past history
	Resolved                           // with Historical: said to be over, removed or cured
	Treated                            // under treatment now, or otherwise said to be active
	Hypothetical                       // conditional, a risk, or what screening or prevention is for
	Family                             // of a blood relative
	SomeoneElse                        // of anyone else
)

// Has reports whether any of the flags holds.
func (a Assertion) Has(flags Assertion) bool { return a&flags != 0 }

// Section is a part of a report, known by its heading.
type Section uint8

// The sections.
const (
	NoSection Section = iota
	Indication
	Findings
	Conclusion // also the diagnosis, impression or assessment
	History    // the patient's past
	FamilyHistory
	Plan // also advice, medication and procedure
)

// Sentence is the tokens from First up to End: a sentence, a list item or a line of a form.
type Sentence struct {
	First, End int
	Body       int // the first token after any heading or item label, such as "DX:" or "Ia)"
	Section    Section
	Denies     bool // has a word such as "no" or "normal"
	NamesTest  bool // has a word such as "x-ray"
}
