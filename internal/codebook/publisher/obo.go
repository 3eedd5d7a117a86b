package publisher

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"icdesk/internal/codebook"
)

var (
	oboSynonym = regexp.MustCompile(`^"((?:[^"\\]|\\.)*)"\s*(\w*)`)
	oboEscape  = regexp.MustCompile(`\\(.)`)
	oboComment = regexp.MustCompile(`\s+(!\s.*|\{.*\})$`)
	oboTarget  = regexp.MustCompile(`^(\w+):(\S+)`)
	oboSystems = map[string]codebook.Classification{"ICD10CM": codebook.ICD10CM, "ICD10": codebook.ICD10, "ICD10WHO": codebook.ICD10}
)

// oboTerm is one stanza. Only exact synonyms count: a broader or related name would suggest a wrong code.
type oboTerm struct {
	names, xrefs []string
	unusable     bool
}

func readOBO(text io.Reader, s source, o Options) (Part, error) {
	name, terms, err := oboTerms(text)
	if err != nil {
		return Part{}, err
	}
	entries, concepts := entrySet{}, conceptSet{}
	var other codebook.Classification
	for _, term := range terms {
		for _, xref := range term.xrefs {
			target := oboTarget.FindStringSubmatch(xref)
			if target == nil || term.unusable {
				continue
			}
			switch system := oboSystems[strings.ToUpper(target[1])]; {
			case strings.HasPrefix(target[1], "SNOMEDCT") || target[1] == "SCTID":
				concept := concepts.at(target[2])
				concept.Terms = append(concept.Terms, term.names...)
			case system != o.Classification:
				other = cmp.Or(other, system)
			default:
				// A reference to a range of codes names none of them.
				if code, err := system.ParseCode(target[2]); err == nil {
					entry := entries.at(code)
					entry.Synonyms = append(entry.Synonyms, term.names...)
				}
			}
		}
	}
	switch {
	case len(entries) == 0 && other != "":
		return Part{}, o.need(other)
	case len(entries) == 0 && (len(concepts) == 0 || o.Classification == codebook.None):
		return Part{}, errors.New("none of its terms refers to an ICD-10 code; choose an ontology with such references")
	}
	edition := codebook.Edition{Name: cmp.Or(name, s.stem()), Entries: entries.sorted()}
	return Part{Kind: Vocabulary, Edition: edition, Concepts: concepts.sorted()}, nil
}

func oboTerms(text io.Reader) (ontology string, terms []*oboTerm, err error) {
	term := &oboTerm{}
	for row, err := range lines(text) {
		if err != nil {
			return "", nil, err
		}
		if !row.ended {
			return "", nil, damaged("it stops within line %d", row.number)
		}
		tag, value, _ := strings.Cut(row.text, ":")
		switch value = strings.TrimSpace(value); tag {
		case "ontology":
			ontology = value
		case "name":
			term.names = append(term.names, oboEscape.ReplaceAllString(oboComment.ReplaceAllString(value, ""), "$1"))
		case "synonym":
			if match := oboSynonym.FindStringSubmatch(value); match != nil && match[2] == "EXACT" {
				term.names = append(term.names, oboEscape.ReplaceAllString(match[1], "$1"))
			}
		case "xref":
			term.xrefs = append(term.xrefs, value)
		case "is_obsolete":
			term.unusable = term.unusable || strings.HasPrefix(value, "true")
		default:
			if strings.HasPrefix(tag, "[") {
				term = &oboTerm{unusable: tag != "[Term]"}
				terms = append(terms, term)
			}
		}
	}
	return ontology, terms, nil
}
