package exchange

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	"icdesk/internal/exchange/document"
	"icdesk/internal/table"
)

var htmlStart = regexp.MustCompile(`(?i)^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|body|div|p)\b`)

// embeddedText reads a document that came inside a message. Senders often give the wrong content
// type, so that only says what the content cannot.
func embeddedText(data []byte, contentType string, o Options, depth int) (string, error) {
	const name = "the document in it"
	file := table.InMemory(name, data, o.codePage())
	switch kind := kindOf(file); kind {
	case rtfKind, docxKind, pdfKind:
		text, err := documentText(file, kind)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		return text, nil
	case cdaKind:
		if depth > 0 {
			return "", errors.New("it holds a CDA document inside another; import the inner one by itself")
		}
		m := readCDA(file, o, depth+1)
		if m.fault != nil {
			return "", fmt.Errorf("%s: %w", name, m.fault)
		}
		return m.text()
	}
	if err := refuseBinary(name, head(file.Bytes())); err != nil {
		return "", err
	}
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	text, err := decodeText(data, parameters["charset"], o)
	switch {
	case err != nil:
		return "", err
	case strings.HasSuffix(mediaType, "html"), mediaType != "text/plain" && htmlStart.MatchString(text):
		return document.Markup(text)
	case strings.HasSuffix(mediaType, "xml"), strings.HasSuffix(mediaType, "json"), strings.HasPrefix(text, "<?xml"):
		return "", errors.New(name + " is XML or JSON data, not a report's text")
	}
	return text, nil
}

// decodeText reads a piece of a file that may declare its own encoding. What is valid UTF-8 is taken
// as that, since systems that convert a message on its way seldom correct the declaration.
func decodeText(data []byte, declared string, o Options) (string, error) {
	if utf8.Valid(data) && !strings.HasPrefix(strings.ToLower(declared), "utf-16") {
		return strings.TrimPrefix(string(data), "\uFEFF"), nil
	}
	page := o.codePage()
	if page.Named == "" && !strings.EqualFold(declared, "utf-8") {
		page.Named = declared
	}
	piece := table.InMemory("it", data, page)
	text, err := piece.Text()
	if piece.Assumed != "" && o.within != nil {
		o.within.Assumed = piece.Assumed
	}
	if err != nil {
		return "", err
	}
	decoded, err := io.ReadAll(text)
	return string(decoded), err
}
