package exchange

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
)

const maxBundleDepth = 10

var errLongResource = fmt.Errorf("a resource is longer than %d MB, the limit", maxLineBytes>>20)

// isFHIR looks through the first object's fields, since resourceType may be any of them.
func isFHIR(text io.Reader) bool {
	decoder := json.NewDecoder(io.LimitReader(text, maxLineBytes))
	token, err := decoder.Token()
	if token == json.Delim('[') {
		token, err = decoder.Token()
	}
	for ok := err == nil && token == json.Delim('{'); ok && decoder.More(); {
		name, err := decoder.Token()
		if name == "resourceType" {
			return true
		}
		var value json.RawMessage
		if name == "entry" { // too long to pass over
			token, _ = decoder.Token()
			return token == json.Delim('[')
		}
		// A report in JSON Lines has its text as a string, where FHIR has an object.
		ok = err == nil && decoder.Decode(&value) == nil && (name != "text" || value[0] != '"')
	}
	return false
}

// fhirStream walks the resources of a file, holding one at a time.
type fhirStream struct {
	source
	progress func() float64
	visit    func(message) bool
	line     int // in NDJSON
	bundles  int
	stopped  bool
}

func (s source) eachFHIR(visit func(message) bool) error {
	text, err := s.file.Text()
	if err != nil {
		return err
	}
	first, _ := nextLine(bufio.NewReader(io.LimitReader(text, maxLineBytes)), nil)
	byLine := hasExtension(s.file, []string{".ndjson", ".jsonl"}) || bytes.HasPrefix(first, []byte("{")) && bytes.HasSuffix(first, []byte("\n"))
	if text, err = s.file.Text(); err != nil {
		return err
	}
	stream := fhirStream{source: s, progress: text.Progress, visit: visit}
	if byLine && json.Valid(first) && len(first) < maxLineBytes {
		return eachLine(text, stream.ndjsonLine)
	}
	limited := &io.LimitedReader{R: text, N: maxLineBytes}
	err = stream.values(json.NewDecoder(limited), limited, 0)
	switch {
	case err == nil:
		return nil
	case limited.N <= 0:
		return errLongResource
	}
	return fmt.Errorf("it is damaged or incomplete FHIR (%w)", err)
}

// ndjsonLine reads one line of NDJSON, where a bad line does not stop the others.
func (f *fhirStream) ndjsonLine(number int, line []byte, tooLong error) bool {
	var resource fhirResource
	switch f.line = number; {
	case tooLong != nil:
		f.hand(message{fault: tooLong})
	case lenient(json.Unmarshal(line, &resource)) != nil:
		f.hand(message{fault: errors.New("it is not one whole FHIR resource")})
	default:
		f.resource(fhirBundleEntry{Resource: &resource}, "", 0)
	}
	return !f.stopped
}

// lenient passes over a field of another shape: each type of resource has its own "type", "code" and "content".
func lenient(err error) error {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil
	}
	return err
}

// values reads resources, or a list of them, to the end of the file or the list.
func (f *fhirStream) values(decoder *json.Decoder, room *io.LimitedReader, depth int) error {
	for !f.stopped {
		room.N = maxLineBytes
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && depth == 0, token == json.Delim(']'):
			return nil
		case err != nil:
		case token == json.Delim('[') && depth == 0:
			err = f.values(decoder, room, 1)
		case token == json.Delim('{'):
			err = f.object(decoder, room)
		default:
			err = errors.New("something other than a resource")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// object reads one resource from after its brace, and a Bundle's entries one by one.
func (f *fhirStream) object(decoder *json.Decoder, room *io.LimitedReader) error {
	fields := map[string]json.RawMessage{}
	for decoder.More() && !f.stopped {
		token, err := decoder.Token()
		if name, _ := token.(string); err == nil && name == "entry" {
			err = f.entries(decoder, room)
		} else if err == nil {
			var value json.RawMessage
			err = decoder.Decode(&value)
			fields[name] = value
		}
		if err != nil {
			return err
		}
	}
	if f.stopped {
		return nil
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	var resource fhirResource
	whole, _ := json.Marshal(fields) // every part was valid JSON
	_ = json.Unmarshal(whole, &resource)
	f.resource(fhirBundleEntry{Resource: &resource}, "", 0)
	return nil
}

func (f *fhirStream) entries(decoder *json.Decoder, room *io.LimitedReader) error {
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		return errors.New("its entries are not a list")
	}
	scope := f.newScope()
	for decoder.More() {
		room.N = maxLineBytes
		var entry fhirBundleEntry
		if err := lenient(decoder.Decode(&entry)); err != nil {
			return err
		}
		if f.resource(entry, scope, 1); f.stopped {
			return nil
		}
	}
	_, err := decoder.Token()
	return err
}

// newScope names a Bundle. Two Bundles may each have their own Patient/1.
func (f *fhirStream) newScope() string {
	f.bundles++
	return f.file.Name + "#" + strconv.Itoa(f.bundles)
}

func (f *fhirStream) resource(entry fhirBundleEntry, scope string, depth int) {
	r := entry.Resource
	if r == nil {
		return
	}
	if !f.survey.taken {
		f.survey.links.add(entry, scope)
	}
	switch {
	case r.isReport():
		f.hand(fhirContext{r, scope, &f.survey.links, f.options}.message())
	case r.ResourceType != "Bundle":
	case depth > maxBundleDepth:
		f.hand(message{fault: fmt.Errorf("its Bundles are nested more than %d deep, the limit", maxBundleDepth)})
	case len(r.Entry) > 0:
		scope = f.newScope()
		for _, inner := range r.Entry {
			f.resource(inner, scope, depth+1)
		}
	}
}

func (f *fhirStream) hand(m message) {
	if f.line > 0 {
		m.place = "line " + strconv.Itoa(f.line)
	} else if m.id != "" {
		m.place = "report " + quote(m.id)
	}
	m.progress = f.progress()
	f.stopped = f.stopped || !f.visit(m)
}
