package oncology

import (
	"regexp"
	"strings"
)

// Site is an ICD-O-3 topography code, such as C34.9.
type Site string

// UnknownSite is the site of a tumour whose origin is not known.
const UnknownSite Site = "C80.9"

const (
	lung       = "C34"
	lymphNodes = "C77"
)

var siteCode = regexp.MustCompile(`^(C(?:[0-7]\d|80))\.?(\d)$`)

// ParseSite reads a code such as C34.9 or C349.
func ParseSite(code string) (s Site, ok bool) {
	parts := siteCode.FindStringSubmatch(code)
	if parts == nil {
		return "", false
	}
	return Site(parts[1] + "." + parts[2]), true
}

// Category is the first three characters.
func (s Site) Category() string { return string(s[:min(3, len(s))]) }

// Laterality is the side of a paired organ.
type Laterality uint8

// The sides.
const (
	NoSide Laterality = iota
	Right
	Left
	Bilateral
)

func (l Laterality) String() string { return [...]string{"", "right", "left", "bilateral"}[l] }

// general reports whether the site names no part of its organ.
func (s Site) general() bool { return strings.HasSuffix(string(s), ".9") }

// near reports whether two sites are of one group.
func (s Site) near(other Site) bool {
	group, _ := s.Group()
	others, _ := other.Group()
	return group == others
}
