package publisher

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"
)

const maxXMLDepth = 64

// element is an XML element, or without a name, the text between elements.
type element struct {
	name     string
	data     string
	attrs    []xml.Attr
	children []*element
}

// parseXML reads a whole document. Once decoded by the user's choice, its own declaration is moot.
func parseXML(r io.Reader, decoded bool) (*element, error) {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if decoded || strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	open := []*element{{}}
	for {
		token, err := decoder.Token()
		var syntax *xml.SyntaxError
		switch {
		case errors.As(err, &syntax):
			return nil, damaged("line %d: %.80s", syntax.Line, syntax.Msg)
		case errors.Is(err, io.EOF):
			for _, root := range open[0].children {
				if root.name != "" {
					return root, nil
				}
			}
			return nil, damaged("its XML has no content")
		case err != nil:
			return nil, err
		case len(open) > maxXMLDepth:
			return nil, damaged("its XML is nested more than %d deep", maxXMLDepth)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			child := &element{name: token.Name.Local, attrs: token.Attr}
			parent.children, open = append(parent.children, child), append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.children = append(parent.children, textElement(token))
		}
	}
}

// blank stands for all indentation, which is most of a file's text.
var blank = &element{data: " "}

func textElement(data []byte) *element {
	for _, b := range data {
		if b > ' ' {
			return &element{data: string(data)}
		}
	}
	return blank
}

func (e *element) attr(name string) string {
	for _, attr := range e.attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// first returns an empty element if there is none of the name.
func (e *element) first(name string) *element {
	for child := range e.all(name) {
		return child
	}
	return &element{}
}

// text is all the text within an element.
func (e *element) text() string {
	if len(e.children) == 0 {
		return tidy(e.data)
	}
	if len(e.children) == 1 {
		return e.children[0].text()
	}
	pieces := make([]string, len(e.children))
	for i, child := range e.children {
		pieces[i] = child.text()
	}
	return tidy(strings.Join(pieces, " "))
}
