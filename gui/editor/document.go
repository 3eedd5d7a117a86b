package editor

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"icdesk/internal/report"
)

// maxPiece bounds, in bytes, what is measured at once, and so how far wrapping looks ahead.
const maxPiece = 64

// document is a text wrapped into rows.
type document struct {
	text  string
	font  font
	width float32 // 0 until the editor has a size; rows then end only at line breaks
	rows  []int   // where each row starts: rising from 0, always between clusters
}

func (d *document) load(text string) {
	d.text, d.rows = text, []int{0}
	for start, more := d.wrapRow(0); more; start, more = d.wrapRow(start) {
		d.rows = append(d.rows, start)
	}
}

// replace edits the text, and wraps it again from just before the edit until a row starts where one did before.
// A row depends on nothing before its start, so the rest stand; a line break always ends the work.
func (d *document) replace(s report.Span, with string) {
	joinable := d.rows[d.rowAt(s.Start-utf8.UTFMax)] // the edit may extend the cluster before it
	first := max(d.rowAt(joinable-maxPiece)-1, 0)
	shift := len(with) - (s.End - s.Start)
	d.text = d.text[:s.Start] + with + d.text[s.End:]

	var fresh []int
	kept := len(d.rows)
	for start, more := d.wrapRow(d.rows[first]); more; start, more = d.wrapRow(start) {
		if start > s.Start+len(with) {
			if row, found := slices.BinarySearch(d.rows, start-shift); found {
				kept = row
				break
			}
		}
		fresh = append(fresh, start)
	}
	for row := kept; row < len(d.rows); row++ {
		d.rows[row] += shift
	}
	d.rows = slices.Replace(d.rows, first+1, kept, fresh...)
}

// wrapRow fills the row that begins at start, and tells where the next begins, if there is one.
func (d *document) wrapRow(start int) (next int, more bool) {
	x, inWord := float32(0), false
	for at := start; at < len(d.text); {
		piece := firstPiece(d.text[at:])
		k := kindOf(piece)
		switch {
		case k == lineBreak:
			return at + len(piece), true
		case d.width == 0:
		case k == blank && x > d.width: // one blank may hang in the margin
			return at, true
		case piece == "\t":
			x = d.font.tabStop(x)
		case k == blank || x+d.font.width(piece) <= d.width:
			x += d.font.width(piece)
		case at > start && !inWord:
			return at, true
		default: // a word that is longer than the row
			for offset, cluster := range clusters(piece) {
				if x += d.font.width(cluster); x > d.width && at+offset > start {
					return at + offset, true
				}
			}
		}
		at, inWord = at+len(piece), k != blank
	}
	return len(d.text), false
}

// firstPiece is one blank, one line break, or a word with its punctuation.
func firstPiece(text string) string {
	for at, cluster := range clusters(text) {
		if k := kindOf(cluster); k == blank || k == lineBreak || at >= maxPiece {
			if at == 0 {
				return cluster
			}
			return text[:at]
		}
	}
	return text
}

func (d *document) rowAt(offset int) int { return max(sort.SearchInts(d.rows, offset+1)-1, 0) }

// row returns a row's start and its text, without the line break.
func (d *document) row(row int) (start int, text string) {
	start, end := d.rows[row], len(d.text)
	if row+1 < len(d.rows) {
		end = d.rows[row+1]
	}
	return start, strings.TrimRight(d.text[start:end], lineBreaks)
}

// xOf places an offset on a row; one outside the row goes to the nearer end.
func (d *document) xOf(row, offset int) float32 {
	start, text := d.row(row)
	return d.font.advance(text[:min(max(offset-start, 0), len(text))])
}

// hit finds the start of the cluster under x, and the nearest place for the caret. Past the row, both are its end.
func (d *document) hit(row int, x float32) (under, nearest int) {
	start, text := d.row(row)
	stops := []int{start}
	for at, cluster := range clusters(text) {
		stops = append(stops, start+at+len(cluster))
	}
	i := sort.Search(len(stops)-1, func(i int) bool { return d.xOf(row, stops[i+1]) > x })
	if i+1 < len(stops) && 2*x > d.xOf(row, stops[i])+d.xOf(row, stops[i+1]) {
		return stops[i], stops[i+1]
	}
	return stops[i], stops[i]
}
