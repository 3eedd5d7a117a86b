package editor

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"icdesk/internal/report"
)

// firstCluster returns the grapheme cluster that text starts with.
func firstCluster(text string) string {
	if len(text) > 1 && text[0] != '\r' && text[0]|text[1] < utf8.RuneSelf {
		return text[:1] // among ASCII only CRLF joins, and this halves the time to wrap English
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return cluster
}

// clusters yields each grapheme cluster of text with its offset.
func clusters(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			cluster := firstCluster(text[at:])
			if !yield(at, cluster) {
				return
			}
			at += len(cluster)
		}
	}
}

// kind sorts clusters for wrapping and for moving by word.
type kind int

const (
	letter kind = iota
	symbol
	blank
	lineBreak
)

const lineBreaks = "\n\r\v\f\u0085\u2028\u2029"

func kindOf(cluster string) kind {
	switch r, _ := utf8.DecodeRuneInString(cluster); {
	case unicode.IsLetter(r) || unicode.IsNumber(r):
		return letter
	case !unicode.IsSpace(r):
		return symbol
	case strings.ContainsRune(lineBreaks, r):
		return lineBreak
	}
	return blank
}

// clusterAt is the cluster that holds the byte at offset, or the empty span at the nearer end of the text.
func (d *document) clusterAt(offset int) report.Span {
	if offset < 0 {
		return report.Span{}
	}
	if offset < len(d.text) {
		start := d.rows[d.rowAt(offset)]
		for at, cluster := range clusters(d.text[start:]) {
			if end := start + at + len(cluster); end > offset {
				return report.Span{Start: start + at, End: end}
			}
		}
	}
	return report.Span{Start: len(d.text), End: len(d.text)}
}

func (d *document) next(offset int) int     { return d.clusterAt(offset).End }
func (d *document) previous(offset int) int { return d.clusterAt(offset - 1).Start }

// whole keeps a span within the text, and widens it to whole clusters. An empty span stays empty.
func (d *document) whole(s report.Span) report.Span {
	start := d.clusterAt(s.Start).Start
	if s.End <= s.Start {
		return report.Span{Start: start, End: start}
	}
	return report.Span{Start: start, End: d.next(s.End - 1)}
}

// skipForward passes the clusters of one kind that follow offset.
func (d *document) skipForward(offset int, k kind) int {
	for offset < len(d.text) && kindOf(d.text[offset:]) == k {
		offset += len(firstCluster(d.text[offset:]))
	}
	return offset
}

// skipBack passes the clusters of one kind that precede offset, a row at a time.
func (d *document) skipBack(offset int, k kind) int {
	for offset > 0 {
		start := d.rows[d.rowAt(offset-1)]
		stop := start
		for at, cluster := range clusters(d.text[start:offset]) {
			if kindOf(cluster) != k {
				stop = start + at + len(cluster)
			}
		}
		if stop > start {
			return stop
		}
		offset = start
	}
	return 0
}

// wordEnd is the end of the next word, run of symbols or line break.
func (d *document) wordEnd(offset int) int {
	start := d.skipForward(offset, blank)
	switch k := kindOf(d.text[start:]); {
	case k != lineBreak:
		return d.skipForward(start, k)
	case start > offset:
		return start
	}
	return d.next(start)
}

// wordStart mirrors wordEnd.
func (d *document) wordStart(offset int) int {
	end := d.skipBack(offset, blank)
	switch k := kindOf(d.text[d.previous(end):]); {
	case k != lineBreak:
		return d.skipBack(end, k)
	case end < offset:
		return end
	}
	return d.previous(end)
}

// wordAt is the run of like clusters at offset; at the end of a paragraph, the run before.
func (d *document) wordAt(offset int) report.Span {
	k := kindOf(d.text[offset:])
	if k == lineBreak || offset == len(d.text) {
		k = kindOf(d.text[d.previous(offset):])
	}
	if k == lineBreak {
		return report.Span{Start: offset, End: offset}
	}
	return report.Span{Start: d.skipBack(offset, k), End: d.skipForward(offset, k)}
}

// paragraphAt leaves out the line break.
func (d *document) paragraphAt(offset int) report.Span {
	s := report.Span{End: len(d.text)}
	if at := strings.LastIndexAny(d.text[:offset], lineBreaks); at >= 0 {
		s.Start = d.next(at)
	}
	if at := strings.IndexAny(d.text[offset:], lineBreaks); at >= 0 {
		s.End = offset + at
	}
	return s
}
