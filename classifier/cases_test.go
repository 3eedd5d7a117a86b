package classifier

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"icdesk/classifier/analysis"
	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var caseFolder = flag.String("cases", "testdata/cases", "the folder of coding cases, a file for each language")

// codingCase is a line of a case file, whose format testdata/cases/en.txt explains.
type codingCase struct {
	report.Report
	wanted, allowed []string
}

func parseCase(line string) codingCase {
	var c codingCase
	text, codes, _ := strings.Cut(line, " =>")
	for _, setting := range report.CareSettings {
		if rest, found := strings.CutPrefix(text, "["+string(setting)+"] "); found {
			text, c.Setting = rest, setting
		}
	}
	c.Text = strings.ReplaceAll(text, `\n`, "\n")
	for code := range strings.FieldsSeq(codes) {
		code, optional := strings.CutPrefix(code, "?")
		if c.allowed = append(c.allowed, code); !optional {
			c.wanted = append(c.wanted, code)
		}
	}
	return c
}

func (s Suggestion) fits(pattern string) bool {
	return slices.ContainsFunc(strings.Split(pattern, "|"), func(start string) bool { return strings.HasPrefix(string(s.Code), start) })
}

func (c codingCase) faults(result Result) (faults []string) {
	for _, pattern := range c.wanted {
		switch at := slices.IndexFunc(result.Suggestions, func(s Suggestion) bool { return s.fits(pattern) }); {
		case slices.ContainsFunc(result.Suggestions, func(s Suggestion) bool { return s.Proposed && s.fits(pattern) }):
		case at < 0:
			faults = append(faults, "lacks "+pattern)
		default:
			faults = append(faults, fmt.Sprintf("lacks %s (%d%%)", result.Suggestions[at].Code, result.Suggestions[at].Percent()))
		}
	}
	for _, s := range result.Suggestions {
		if s.Proposed && !slices.ContainsFunc(c.allowed, s.fits) {
			part := s.Evidence[0].Parts
			faults = append(faults, fmt.Sprintf("WRONG %s (%d%%, %q)", s.Code, s.Percent(), c.Text[part[0].Start:part[len(part)-1].End]))
		}
	}
	return faults
}

func TestCasesWithNoHistory(t *testing.T) {
	shelf := codebook.NewShelf(codebook.ICD10CM, nil, "", nil)
	files, _ := filepath.Glob(filepath.Join(*caseFolder, "*.txt"))
	if len(files) == 0 {
		t.Fatalf("%s has no cases", *caseFolder)
	}
	for _, file := range files {
		language := strings.TrimSuffix(filepath.Base(file), ".txt")
		t.Run(language, func(t *testing.T) {
			lines, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			model, cases, held := New(NewKnowledge(Setup{Language: analysis.Language(language), Shelf: shelf})), 0, 0
			for line := range strings.Lines(string(lines)) {
				if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
					continue
				}
				c := parseCase(line)
				if cases++; c.check(t, model) {
					held++
				}
			}
			t.Logf("%d of %d cases hold", held, cases)
		})
	}
}

func (c codingCase) check(t *testing.T, model *Model) bool {
	faults := c.faults(model.Suggest(c.Report, Options{}))
	if faults != nil {
		t.Errorf("%q: %s", c.Text, strings.Join(faults, "; "))
	}
	return faults == nil
}
