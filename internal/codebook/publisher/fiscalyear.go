package publisher

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var (
	yearPattern = regexp.MustCompile(`(?:^|\D)((?:199|20\d)\d)(?:\D|$)`)
	shortYear   = regexp.MustCompile(`(?i)FY[ _-]?(\d\d)(?:\D|$)`)
	april       = regexp.MustCompile(`(?i)(^|[^a-z])apr(il)?([^a-z]|$)`)
	october     = regexp.MustCompile(`(?i)oct(?:ober)?[ _-]*(?:0?1[ ,_-]+)?(20\d\d)`)
)

// yearIn returns the first year that a text names, or zero.
func yearIn(text string) int {
	match := yearPattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	year, _ := strconv.Atoi(match[1])
	return year
}

// fiscalYearIn knows that the year which starts in October 2025 is FY2026.
func fiscalYearIn(name string) int {
	if match := shortYear.FindStringSubmatch(name); match != nil {
		return yearIn("20" + match[1])
	}
	if match := october.FindStringSubmatch(name); match != nil {
		return yearIn(match[1]) + 1
	}
	return yearIn(name)
}

// fiscalEdition names and dates an ICD-10-CM file by its version, else by its name, else by that of
// its zip or folder. Only names tell an April update from the October issue.
func fiscalEdition(version string, s source) codebook.Edition {
	edition := codebook.Edition{Language: "en"}
	names := append(strings.Split(s.name, "/"), version)
	year, update := 0, false
	for _, name := range slices.Backward(names) {
		named := fiscalYearIn(name)
		if year == 0 {
			year = named
		}
		update = update || april.MatchString(name) && (named == year || name == s.base())
	}
	if year == 0 {
		return edition
	}
	edition.Name = fmt.Sprintf("ICD-10-CM FY%d", year)
	edition.From, edition.To = report.Date(fmt.Sprintf("%d-10-01", year-1)), report.Date(fmt.Sprintf("%d-09-30", year))
	if update {
		edition.Name, edition.From = edition.Name+" April", report.Date(fmt.Sprintf("%d-04-01", year))
	}
	return edition
}
