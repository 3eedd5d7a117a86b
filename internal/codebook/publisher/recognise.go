package publisher

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/table"
)

// parser reads one format from UTF-8 text.
type parser func(text io.Reader, s source, o Options) (Part, error)

// recognised is a file and its format. With neither parse nor unusable, it may be a list.
type recognised struct {
	source
	parse    parser
	unusable error // why it holds nothing to import
}

const importable = "choose a CDC or CMS file, ClaML, OBO, SNOMED CT RF2, or a CSV or Excel list"

var (
	addendaStart = regexp.MustCompile(`(?m)^(Add|Delete|Revise from): `)
	icd9Start    = regexp.MustCompile(`^(\d{3}[\d ]{2} \S.*\n){3}`)
	oboStart     = regexp.MustCompile(`(?m)^(format-version:|\[Term\])`)
	xmlRoot      = regexp.MustCompile(`^(?s:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*<([\w.:]+)`)
	xmlParsers   = map[string]func(*element, source, Options) (Part, error){
		"ICD10CM.tabular": readTabular, "ICD10CM.index": readIndex, "ClaML": readClaML,
	}
)

// choose picks what to read among the files that one chosen path holds.
func choose(chosen string, files []source, o Options) (use []recognised, skipped []string, err error) {
	all := make([]recognised, len(files))
	for i, s := range files {
		if all[i], err = recognise(s, o); err != nil {
			return nil, nil, fileError(s, err)
		}
	}
	name := filepath.Base(chosen)
	if len(all) == 1 && all[0].unusable != nil {
		return nil, nil, fileError(all[0].source, all[0].unusable)
	}
	// Tables that come with a publisher's files are conversion tables and the like.
	published := slices.ContainsFunc(all, func(r recognised) bool { return r.parse != nil })
	for _, r := range all {
		if r.parse != nil || r.unusable == nil && !published && (r.tabular() || len(all) == 1) {
			use = append(use, r)
		} else {
			skipped = append(skipped, r.name)
		}
	}
	if len(use) == 0 {
		return nil, nil, fmt.Errorf("%s holds no code book; %s", name, importable)
	}
	return use, skipped, nil
}

func (s source) tabular() bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(path.Ext(s.name)))
}

func recognise(s source, o Options) (recognised, error) {
	raw, err := s.head()
	if err != nil {
		return recognised{}, err
	}
	decoded, err := table.Decode(bytes.NewReader(raw), o.Encoding)
	if err != nil {
		return recognised{}, err
	}
	text, _ := io.ReadAll(decoded) // the head may end within a character
	head := strings.TrimSpace(string(text))
	first, _, _ := strings.Cut(head, "\n")
	r := recognised{source: s}
	switch {
	case head == "" && strings.EqualFold(path.Ext(s.name), ".xml"):
		return r, damaged("it is empty")
	case head == "":
		r.unusable = errors.New("it is empty; download or save it again")
	case strings.HasPrefix(s.base(), "._") || strings.HasPrefix(s.base(), "~$"):
		r.unusable = errors.New("it is a hidden companion of another file; choose that file")
	case strings.HasPrefix(head, "%PDF"):
		r.unusable = errors.New("it is a PDF, which is for reading only; choose the publisher's XML or text files")
	case head[0] == '{':
		r.unusable = errors.New("it is JSON, perhaps reports, and not a code book; " + importable)
	case head[0] == '<':
		return recogniseXML(s, head)
	case orderLine.MatchString(first):
		r.parse = readOrder
	case isCodesFile(head):
		r.parse = readCodes
	case addendaStart.MatchString(head):
		r.unusable = errors.New("it is an addenda file, which lists only a year's changes; choose the order or codes file that comes with it")
	case icd9Start.MatchString(head):
		r.unusable = errors.New("it looks like an ICD-9 code book; choose an edition of ICD-10")
	case oboStart.MatchString(head):
		r.parse = readOBO
	case strings.HasPrefix(head, rf2Start):
		r.parse, r.unusable = recogniseRF2(s, first)
	}
	return r, nil
}

func recogniseXML(s source, head string) (recognised, error) {
	root := xmlRoot.FindStringSubmatch(head)
	if root == nil {
		return recognised{}, damaged("its XML has no content")
	}
	read := xmlParsers[root[1]]
	if read == nil {
		return recognised{source: s, unusable: fmt.Errorf("it holds <%.40s>, which is not an ICD-10 code book; %s", root[1], importable)}, nil
	}
	return recognised{source: s, parse: func(text io.Reader, s source, o Options) (Part, error) {
		if s.size > maxXMLBytes {
			return Part{}, tooLarge(maxXMLBytes)
		}
		tree, err := parseXML(text, o.Encoding != "")
		if err != nil {
			return Part{}, err
		}
		return read(tree, s, o)
	}}, nil
}
