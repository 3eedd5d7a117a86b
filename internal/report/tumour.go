package report

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// MorphologyCode matches an ICD-O morphology such as M-8140/32, and captures its type, behaviour and grade.
var MorphologyCode = regexp.MustCompile(`^(?:M-?)?([89]\d{3})/([012369])([1-9])?(?:/H)?$`)

// ICDO describes a tumour in ICD-O-3.
type ICDO struct {
	Site       string `json:"site"`       // of the primary, such as C50.4
	Morphology string `json:"morphology"` // type and behaviour, such as 8500/3
	Grade      int    `json:"grade,omitempty"`
	Laterality string `json:"laterality,omitempty"` // right, left or bilateral
}

func (o ICDO) String() string {
	text := strings.TrimSpace(o.Site+" "+o.Laterality) + ", " + o.Morphology
	if o.Grade != 0 {
		text += ", grade " + strconv.Itoa(o.Grade)
	}
	return text
}

// Tumour is one that a registrar has confirmed. What ICDesk only reads in a text is never stored as one.
type Tumour struct {
	ICDO
	Code      Code      `json:"code,omitempty"`     // one of the report's codes; empty where those are not ICD-10
	Corrected ICDO      `json:"corrected,omitzero"` // ICDesk's reading, if the registrar changed it
	Coder     string    `json:"coder,omitempty"`
	Time      time.Time `json:"time,omitzero"`
}
