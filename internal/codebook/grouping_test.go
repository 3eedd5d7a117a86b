package codebook

import (
	"slices"
	"testing"

	"icdesk/internal/report"
)

func TestGroupings(t *testing.T) {
	book := NewShelf(ICD10CM, nil, "", nil).Default()
	codes := []report.Code{"K35.80", "K37", "C78.7", "Z99.2", "N21.0", "N20.0", "C7A.00"}
	for level, want := range map[Level][]report.Code{
		CategoryLevel: {"K35", "K37", "C78", "Z99", "N21", "N20", "C7A"},
		BlockLevel:    {"K35-K38", "C76-C80", "Z77-Z99", "N20-N23", "C7A"},
		ChapterLevel:  {"K00-K95", "C00-D49", "Z00-Z99", "N00-N99"},
		RegionLevel:   {"appendix", "liver", "bladder", "kidney"},
	} {
		if got := book.Grouping(level, nil).Labels(codes); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", level, got, want)
		}
	}
}

func TestEveryBuiltInCodeHasABlock(t *testing.T) {
	for _, c := range []Classification{ICD10CM, ICD10} {
		blocks := usualBlocks(c)
		for _, category := range Builtin(c).categories() {
			if !slices.ContainsFunc(blocks, func(b Region) bool { return b.Codes.Contains(category) }) {
				t.Errorf("%s has no block for %s", c, category)
			}
		}
	}
}
