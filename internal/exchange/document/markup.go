package document

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// Markup reads HTML, or a CDA narrative, which has the same shape under other names.
func Markup(markup string) (string, error) {
	r := markupReader{Tokenizer: html.NewTokenizer(strings.NewReader(markup))}
	r.AllowCDATA(true)
	for !r.full() {
		switch kind := r.Next(); kind {
		case html.ErrorToken:
			return r.result()
		case html.TextToken:
			r.words(string(r.Text()))
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			r.tag(kind, r.Token())
		}
	}
	return r.result()
}

type markupReader struct {
	*html.Tokenizer
	page
	skipped      string // the element that is being left out
	skipDepth    int
	preformatted bool
	rowStart     int
}

func (r *markupReader) words(text string) {
	if r.skipDepth > 0 {
		return
	}
	for _, c := range text {
		if unicode.IsSpace(c) && !r.preformatted {
			r.space()
		} else {
			r.addRune(c)
		}
	}
}

func (r *markupReader) tag(kind html.TokenType, tag html.Token) {
	name := tag.Data[strings.IndexByte(tag.Data, ':')+1:]
	starts := kind == html.StartTagToken
	if kind == html.SelfClosingTagToken {
		r.NextIsNotRawText()
	}
	if r.skipDepth == 0 && starts && leftOut(name, tag.Attr) {
		r.skipped, r.skipDepth = name, 1
		return
	}
	if r.skipDepth > 0 {
		if name == r.skipped && starts {
			r.skipDepth++
		} else if name == r.skipped && kind == html.EndTagToken {
			r.skipDepth--
		}
		return
	}
	switch name {
	case "br":
		r.addRune('\n')
	case "td", "th":
		if starts {
			r.space()
		} else {
			r.endCell(r.rowStart)
		}
	case "tr":
		if len(r.text) > 0 && r.text[len(r.text)-1] != '\n' {
			r.addRune('\n')
		}
		r.rowStart = len(r.text)
	case "pre":
		r.preformatted = starts
		r.endLine()
	case "footnote":
		r.space()
	case "p", "div", "li", "ul", "ol", "dt", "dd", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "section", "blockquote",
		"paragraph", "list", "item", "caption":
		r.endLine()
	}
}

func leftOut(name string, attributes []html.Attribute) bool {
	switch name {
	case "title", "script", "style", "del", "s", "strike":
		return true
	}
	for _, a := range attributes {
		if a.Key == "revised" && a.Val == "delete" {
			return true
		}
	}
	return false
}
