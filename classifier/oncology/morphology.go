// Package oncology reads tumours in English and Spanish text: their ICD-O-3 morphology, site,
// behaviour, grade and side, which sites are secondary, and the ICD-10 code that follows.
package oncology

import (
	"fmt"
	"strconv"

	"icdesk/internal/report"
)

// Behaviour is the digit after the slash of a morphology code.
type Behaviour uint8

// The behaviours.
const (
	Benign             Behaviour = 0
	Uncertain          Behaviour = 1
	InSitu             Behaviour = 2
	Malignant          Behaviour = 3
	Metastatic         Behaviour = 6
	PrimaryOrSecondary Behaviour = 9
)

var behaviourNames = map[Behaviour]string{
	Benign: "benign", Uncertain: "uncertain behaviour", InSitu: "in situ", Malignant: "malignant",
	Metastatic: "metastatic", PrimaryOrSecondary: "malignant, primary or metastatic",
}

func (b Behaviour) String() string { return behaviourNames[b] }

// Grade is the sixth digit of a morphology code: 1 to 4 for differentiation, 5 to 8 for the
// lineage of a lymphoma or leukaemia. It is 0 when the text gives none.
type Grade uint8

func (g Grade) String() string {
	return [...]string{"", "grade 1", "grade 2", "grade 3", "grade 4", "T-cell", "B-cell", "null cell", "NK cell", "grade not stated"}[g]
}

// Morphology is an ICD-O-3 morphology, such as 8140/32.
type Morphology struct {
	Type      int // 8000 to 9999
	Behaviour Behaviour
	Grade     Grade
}

// The types that say no more than "tumour", "carcinoma" and "adenocarcinoma".
const (
	anyNeoplasm       = 8000
	anyCarcinoma      = 8010
	anyAdenocarcinoma = 8140
	firstHaematologic = 9590
)

// qualified ends a label whose words say more than its code does, as Spain's eCIE-O writes it.
const qualified = "/H"

// ParseMorphology reads a code such as 8140/3, M-8140/32 or 8500/3/H.
func ParseMorphology(code string) (m Morphology, ok bool) {
	parts := report.MorphologyCode.FindStringSubmatch(code)
	if parts == nil {
		return m, false
	}
	m.Type, _ = strconv.Atoi(parts[1])
	m.Behaviour = Behaviour(parts[2][0] - '0')
	if parts[3] != "" {
		m.Grade = Grade(parts[3][0] - '0')
	}
	return m, true
}

// IsMorphology reports whether a code is an ICD-O morphology.
func IsMorphology(code report.Code) bool { return report.MorphologyCode.MatchString(string(code)) }

func (m Morphology) String() string {
	if m.Grade == 0 {
		return fmt.Sprintf("%d/%d", m.Type, m.Behaviour)
	}
	return fmt.Sprintf("%d/%d%d", m.Type, m.Behaviour, m.Grade)
}

// Malignant reports whether the tumour is a cancer, primary or not.
func (m Morphology) Malignant() bool { return m.Behaviour >= Malignant }

// untyped is true of "tumour", "cancer" and "tumour cells".
func (m Morphology) untyped() bool { return m.Type <= anyNeoplasm+1 }

// vague is true of a "tumour" of which neither type nor behaviour is said.
func (m Morphology) vague() bool { return m.untyped() && m.Behaviour == Uncertain }

func (m Morphology) behaving(b Behaviour) Morphology { return Morphology{m.Type, b, m.Grade} }

func (m Morphology) ungraded() Morphology { return Morphology{Type: m.Type, Behaviour: m.Behaviour} }
