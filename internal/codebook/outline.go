package codebook

import (
	"fmt"
	"slices"
	"strings"

	"icdesk/internal/report"
)

// Heading is one line of an edition's tree: a chapter, a block or a code.
type Heading struct {
	Range
	Level int
	Title string
	Group *Group // nil for a code
}

// Outline returns the edition's tree in book order, each heading before those under it.
func (b *Book) Outline() []Heading {
	var outline []Heading
	if b.Classification == None {
		for _, entry := range b.Entries {
			outline = append(outline, Heading{Range: Range{entry.Code, entry.Code}, Title: entry.Title})
		}
		return outline
	}
	groups := b.chaptersAndBlocks()
	within := map[int][]report.Code{} // the categories by their innermost group, or -1
	for _, category := range b.categories() {
		at := len(groups) - 1
		for at >= 0 && !groups[at].Contains(category) {
			at--
		}
		within[at] = append(within[at], category)
	}
	var open []Range
	for at, group := range groups {
		for len(open) > 0 && (group.Chapter != "" || !open[len(open)-1].Contains(group.First)) {
			open = open[:len(open)-1]
		}
		if group.Chapter != "" && !slices.ContainsFunc(b.Entries, func(e Entry) bool { return group.Contains(e.Code) }) {
			continue
		}
		outline = append(outline, Heading{group.Range, len(open), group.Title, &groups[at]})
		open = append(open, group.Range)
		for _, category := range within[at] {
			outline = b.appendCategory(outline, category, len(open))
		}
	}
	for _, category := range within[-1] {
		outline = b.appendCategory(outline, category, 0)
	}
	return outline
}

// chaptersAndBlocks returns the edition's groups, under the usual chapters if it has none.
func (e *Edition) chaptersAndBlocks() []Group {
	if slices.ContainsFunc(e.Groups, func(g Group) bool { return g.Chapter != "" }) {
		return e.Groups
	}
	var groups []Group
	for _, row := range e.Classification.Rules("chapters") {
		chapter := Group{Range: ParseRanges(row[1])[0], Chapter: row[0], Title: row[2]}
		groups = append(groups, chapter)
		for _, block := range e.Groups {
			if chapter.Contains(block.First) && block.Range != chapter.Range {
				groups = append(groups, block)
			}
		}
	}
	return groups
}

func (e *Edition) categories() []report.Code {
	var categories []report.Code
	for _, entry := range e.Entries {
		if category := Category(entry.Code); len(categories) == 0 || categories[len(categories)-1] != category {
			categories = append(categories, category)
		}
	}
	slices.SortFunc(categories, Compare)
	return categories
}

func (b *Book) appendCategory(outline []Heading, category report.Code, level int) []Heading {
	below := b.Below(category)
	title := b.Title(category)
	if title == "" && len(below) > 0 { // a list of complete codes has no headings
		if title = below[0].Title; len(below) > 1 {
			title += fmt.Sprintf(" (and %d more)", len(below)-1)
		}
	}
	first := len(outline) + 1
	outline = append(outline, Heading{Range: Range{category, category}, Level: level, Title: title})
	for _, entry := range below {
		outline = append(outline, Heading{Range: Range{entry.Code, entry.Code}, Title: entry.Title})
	}
	codes := outline[first:]
	slices.SortFunc(codes, func(x, y Heading) int { return Compare(x.First, y.First) })
	path := []report.Code{category}
	for i := range codes {
		for !strings.HasPrefix(string(codes[i].First), string(path[len(path)-1])) {
			path = path[:len(path)-1]
		}
		codes[i].Level, path = level+len(path), append(path, codes[i].First)
	}
	return outline
}
