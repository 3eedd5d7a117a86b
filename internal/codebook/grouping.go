package codebook

import (
	"cmp"
	"slices"

	"icdesk/assets/codebooks"
	"icdesk/internal/memo"
	"icdesk/internal/report"
)

// Level is how coarsely codes are grouped.
type Level string

// The levels.
const (
	CodeLevel     Level = "code"
	CategoryLevel Level = "category"
	BlockLevel    Level = "block"
	ChapterLevel  Level = "chapter"
	RegionLevel   Level = "region"
)

// Levels lists them, the finest first.
var Levels = []Level{CodeLevel, CategoryLevel, BlockLevel, ChapterLevel, RegionLevel}

// NoRegion is the region of a code that is of no one organ or body part.
const NoRegion = "general"

// Region ties codes to an organ or a body part.
type Region struct {
	Codes Range  `json:"codes"`
	Name  string `json:"name"`
}

// BuiltinRegions returns the table that ICDesk carries.
func BuiltinRegions() (regions []Region) {
	for _, row := range codebooks.Rules("regions") {
		for _, codes := range ParseRanges(row[1]) {
			regions = append(regions, Region{codes, row[0]})
		}
	}
	return regions
}

// Grouping labels codes by their group at one level. It is safe for concurrent use.
type Grouping struct {
	book   *Book
	level  Level
	groups []Region // narrowest first; a chapter's or block's name is its range
	titles map[report.Code]string
	known  memo.Map[report.Code, report.Code] // each code's label
}

// Grouping returns the groups of a level above the code. Without regions, it takes the built-in ones.
func (b *Book) Grouping(level Level, regions []Region) *Grouping {
	g := &Grouping{book: b, level: level, titles: map[report.Code]string{}}
	switch level {
	case RegionLevel:
		if g.groups = slices.Clone(regions); len(regions) == 0 {
			g.groups = BuiltinRegions()
		}
	case BlockLevel, ChapterLevel:
		for _, group := range b.chaptersAndBlocks() {
			if (group.Chapter != "") == (level == ChapterLevel) {
				g.groups, g.titles[report.Code(group.String())] = append(g.groups, Region{group.Range, group.String()}), group.Title
			}
		}
		if g.groups == nil {
			g.groups = usualBlocks(b.Classification)
		}
	}
	slices.SortStableFunc(g.groups, func(a, b Region) int {
		return cmp.Or(len(b.Codes.First)-len(a.Codes.First), Compare(b.Codes.First, a.Codes.First), Compare(a.Codes.Last, b.Codes.Last))
	})
	return g
}

func usualBlocks(c Classification) (blocks []Region) {
	for _, row := range c.Rules("blocks") {
		for _, codes := range ParseRanges(row[0]) {
			blocks = append(blocks, Region{codes, codes.String()})
		}
	}
	return blocks
}

// Label names a code's group. A code in no block or chapter keeps its category.
func (g *Grouping) Label(code report.Code) report.Code {
	if label, known := g.known.Load(code); known {
		return label
	}
	label := Category(code)
	at := slices.IndexFunc(g.groups, func(r Region) bool {
		return r.Codes.First == code || g.book.Classification != None && r.Codes.Contains(code)
	})
	if at >= 0 {
		label = report.Code(g.groups[at].Name)
	} else if g.level == RegionLevel {
		label = NoRegion
	}
	return g.known.Store(code, label)
}

// Labels names the groups of some codes, each once. NoRegion stands only alone, or it would outvote every organ.
func (g *Grouping) Labels(codes []report.Code) (labels []report.Code) {
	for _, code := range codes {
		if label := g.Label(code); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if len(labels) > 1 && g.level == RegionLevel {
		return slices.DeleteFunc(labels, func(label report.Code) bool { return label == NoRegion })
	}
	return labels
}

// Title is the edition's wording for a label, if it has one.
func (g *Grouping) Title(label report.Code) string {
	if g.level == CategoryLevel {
		return g.book.Title(label)
	}
	return g.titles[label]
}
