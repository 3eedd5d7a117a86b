package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/store"
)

// Profile is the kind of text that a workspace codes.
type Profile string

// The profiles.
const (
	ReportProfile      Profile = "report"
	TriageProfile      Profile = "triage"
	CertificateProfile Profile = "death-certificate"
)

// Profiles lists every profile, the default first.
var Profiles = []Profile{ReportProfile, TriageProfile, CertificateProfile}

// Settings describe a workspace. An empty field means its default.
type Settings struct {
	Language       analysis.Language       `json:"language"`
	Profile        Profile                 `json:"profile"`
	Classification codebook.Classification `json:"classification"`
	Sample         bool                    `json:"sample,omitempty"` // holds only fictitious reports
}

// TakesComplaints reports whether the labels are a triage desk's own. No care setting applies to them.
func (s Settings) TakesComplaints() bool {
	return s.Profile == TriageProfile && s.Classification == codebook.None
}

const settingsDocument store.Document[Settings] = "settings"

func (s Settings) withDefaults() (Settings, error) {
	s.Language = cmp.Or(s.Language, analysis.Languages[0])
	s.Profile = cmp.Or(s.Profile, Profiles[0])
	s.Classification = cmp.Or(s.Classification, codebook.Classifications[0])
	if !slices.Contains(analysis.Languages, s.Language) || !slices.Contains(Profiles, s.Profile) ||
		!slices.Contains(codebook.Classifications, s.Classification) {
		return s, fmt.Errorf("ICDesk cannot code %s texts in %s with %s", s.Profile, s.Language, s.Classification)
	}
	return s, nil
}
