package oncology

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	lists "icdesk/assets/oncology"
)

// ranges is a set of sites or types, written "C40-C41,C49.1" or "8000-8005,8010". "*" holds everything.
type ranges [][2]string

func parseRanges(text string) ranges {
	var all ranges
	for part := range strings.SplitSeq(text, ",") {
		first, last, ok := strings.Cut(strings.TrimPrefix(part, "*"), "-")
		if !ok {
			last = first
		}
		all = append(all, [2]string{first, last})
	}
	return all
}

func (r ranges) has(site Site) bool { return r.holds(string(site)) }

func (r ranges) holds(code string) bool {
	return slices.ContainsFunc(r, func(ends [2]string) bool {
		return code >= ends[0] && code[:min(len(code), len(ends[1]))] <= ends[1]
	})
}

// group is a line of groups.txt.
type group struct {
	ranges
	codes, name string
}

// groups returns the lines under one heading of groups.txt.
func groups(heading string) []group {
	var found []group
	lines := lists.Lines("groups")
	for _, line := range lines[slices.Index(lines, "["+heading+"]")+1:] {
		if line[0] == '[' {
			break
		}
		codes, name, _ := strings.Cut(line, " ")
		found = append(found, group{parseRanges(codes), codes, name})
	}
	return found
}

var (
	bergGroups        = groups("Berg groups")
	siteGroups        = groups("site groups")
	presumedSites     = groups("presumed sites")
	tissues           = groups("tissues")
	families          = groups("families")
	commonSecondaries = groups("common sites of metastases")[0].ranges
	seldomPrimary     = groups("seldom primary")[0].ranges
	pairedSites       = groups("paired sites")[0].ranges
	vagueSites        = groups("vague sites")[0].ranges
)

func groupOfType(all []group, m Morphology) string {
	kind := strconv.Itoa(m.Type)
	for _, g := range all {
		if g.holds(kind) {
			return g.name
		}
	}
	return ""
}

// BergGroup names the morphology's group in Berg's classification, as IARC's rules for multiple primaries have it.
func (m Morphology) BergGroup() string { return groupOfType(bergGroups, m) }

// PresumedSite is where tumours of this type arise, or UnknownSite if that can be anywhere.
func (m Morphology) PresumedSite() Site {
	return cmp.Or(Site(groupOfType(presumedSites, m)), UnknownSite)
}

// Group returns the site's block of ICD-O, such as "C30-C39" and its name.
func (s Site) Group() (codes, name string) {
	for _, g := range siteGroups {
		if g.has(s) {
			return g.codes, g.name
		}
	}
	return "", ""
}

// Paired reports whether the site has a left and a right.
func (s Site) Paired() bool { return pairedSites.has(s) }
