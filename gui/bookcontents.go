package gui

import (
	"cmp"
	"slices"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

// tabular is the part of a book that lists its codes. The parts after it are its indexes.
const tabular = 0

// spot is a line in one part of a book.
type spot struct{ part, line int }

// contents is an edition, laid out for reading. It is made off the UI goroutine, and never changes.
type contents struct {
	*codebook.Book
	outline    []codebook.Heading
	lines      map[report.Code]int // in the outline
	indexes    []codebook.Index
	references codebook.References
	levels     [][]int // of each part's lines
}

func layOut(book *codebook.Book) *contents {
	c := &contents{Book: book, outline: book.Outline(), indexes: book.AllIndexes(), lines: map[report.Code]int{}}
	c.references, c.levels = codebook.NewReferences(c.indexes), make([][]int, 1+len(c.indexes))
	for line, heading := range c.outline {
		if c.levels[tabular] = append(c.levels[tabular], heading.Level); heading.Group == nil {
			c.lines[heading.First] = line
		}
	}
	for i, index := range c.indexes {
		for _, term := range index.Terms {
			c.levels[i+1] = append(c.levels[i+1], term.Level)
		}
	}
	return c
}

func (c *contents) index(part int) *codebook.Index { return &c.indexes[part-1] }

// locate returns the line of a code or block, or else of the nearest that the edition has; noRow if none is near.
func (c *contents) locate(r codebook.Range) int {
	if r.First != r.Last {
		if line := slices.IndexFunc(c.outline, func(h codebook.Heading) bool { return h.Range == r }); line != noRow {
			return line
		}
	}
	for code := r.First; code != ""; code = code[:len(code)-1] {
		if line, found := c.lines[code]; found {
			return line
		}
		if c.Classification == codebook.None {
			break
		}
		if below := c.Below(code); len(below) > 0 && len(code) >= len(codebook.Category(r.First)) {
			return c.lines[below[0].Code]
		}
	}
	return slices.IndexFunc(c.outline, func(h codebook.Heading) bool { return h.Group == nil && r.Contains(h.First) })
}

// follow returns where a "see" of an index leads.
func (c *contents) follow(from int, reference string) (spot, bool) {
	to, _, found := c.references.Follow(c.index(from).Kind, reference)
	if !found {
		// Some references name a whole table.
		part := slices.IndexFunc(c.indexes, func(ix codebook.Index) bool { return strings.HasPrefix(reference, string(ix.Kind)) })
		return spot{part + 1, 0}, part >= 0
	}
	return spot{1 + slices.IndexFunc(c.indexes, func(ix codebook.Index) bool { return ix.Kind == to.Index.Kind }), to.At}, true
}

// word gives a line of the tree. A search's lines stand alone, so a term then has its whole path.
func (c *contents) word(at spot, alone bool) (code, title, remark string) {
	if at.part == tabular {
		heading := c.outline[at.line]
		if c.Classification == codebook.None && heading.Title == heading.String() {
			return "", heading.Title, ""
		}
		return c.printed(heading), heading.Title, ""
	}
	term := c.index(at.part).Terms[at.line]
	if title = term.Title + " " + term.Optional; alone {
		title = strings.Join(c.termPath(at), " › ")
	}
	if reference := cmp.Or(term.See, term.SeeAlso); term.See != "" {
		title += " — see " + reference
	} else if reference != "" {
		title += " — see also " + reference
	}
	if codes := termCodes(term); len(codes) > 1 && c.index(at.part).Columns != nil {
		remark = string(codes[0]) + " …"
	} else if len(codes) > 0 {
		for i, code := range codes {
			if c.Standing(code) == codebook.Incomplete {
				codes[i] += "-" // as the index prints it
			}
		}
		remark = joinCodes(codes, "")
	}
	return "", title, remark
}

// printed is a heading's code with its dagger or asterisk.
func (c *contents) printed(heading codebook.Heading) string {
	if heading.Group != nil {
		return heading.String()
	}
	return heading.String() + string(c.MarkOf(heading.First))
}

func (c *contents) termPath(at spot) []string {
	var titles []string
	for _, line := range c.index(at.part).Path(at.line) {
		titles = append(titles, c.index(at.part).Terms[line].Title)
	}
	return titles
}

func termCodes(term codebook.Term) []report.Code {
	return slices.DeleteFunc(slices.Clone(term.Codes), func(code report.Code) bool { return code == "" })
}

func only(code report.Code) codebook.Range { return codebook.Range{First: code, Last: code} }
