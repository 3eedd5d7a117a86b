package publisher

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/codebook"
)

const (
	rf2Start           = "id\teffectiveTime\tactive\tmoduleId\t"
	descriptionHeader  = rf2Start + "conceptId\tlanguageCode\ttypeId\tterm\tcaseSignificanceId"
	extendedMapHeader  = rf2Start + "refsetId\treferencedComponentId\tmapGroup\tmapPriority\tmapRule\tmapAdvice\tmapTarget\t"
	simpleMapHeader    = rf2Start + "refsetId\treferencedComponentId\tmapTarget"
	icdoMap            = "446608001"
	fullySpecifiedName = "900000000000003001"
	synonymType        = "900000000000013009"
)

// icd10Maps lists the reference sets that map to ICD-10. Others, such as OPCS-4's, have codes of the same shape.
var icd10Maps = map[string]codebook.Classification{
	"447562003":          codebook.ICD10, // international
	"999002271000000101": codebook.ICD10, // United Kingdom
	"6011000124106":      codebook.ICD10CM,
}

var (
	semanticTag = regexp.MustCompile(` \([^()]*\)$`)
	notSnapshot = regexp.MustCompile(`(Full|Delta)(-[\w-]+)?_`)
	// What tells one release's files from another's, without the date: "-en_INT".
	releaseName = regexp.MustCompile(`Snapshot(.*)_\d{8}`)
)

type conceptSet map[string]*Concept

func (s conceptSet) at(id string) *Concept {
	if s[id] == nil {
		s[strings.Clone(id)] = &Concept{} // the copy lets go of the row
	}
	return s[id]
}

// sorted returns the concepts, each term once.
func (s conceptSet) sorted() (concepts []Concept) {
	for _, id := range slices.Sorted(maps.Keys(s)) {
		concepts = append(concepts, Concept{id, distinct(s[id].Terms), s[id].Codes, distinct(s[id].ICDO)})
	}
	return concepts
}

func recogniseRF2(s source, header string) (parser, error) {
	switch {
	case notSnapshot.MatchString(s.base()):
		return nil, errors.New("it holds the history of a SNOMED CT release; choose the Snapshot files")
	case strings.HasPrefix(header, descriptionHeader) && !strings.Contains(s.base(), "TextDefinition"):
		return readDescriptions, nil
	case strings.HasPrefix(header, extendedMapHeader):
		return readMap, nil
	case strings.TrimSpace(header) == simpleMapHeader:
		return readICDOMap, nil
	}
	return nil, errors.New("this SNOMED CT file has neither terms nor a map to ICD-10 or ICD-O; choose the whole release")
}

func readDescriptions(text io.Reader, s source, o Options) (Part, error) {
	if o.Classification == codebook.None {
		return Part{}, o.need(codebook.ICD10)
	}
	concepts := conceptSet{}
	err := activeRows(text, func(cells []string) {
		id, kind, term := cells[4], cells[6], cells[7]
		if kind == fullySpecifiedName {
			term = semanticTag.ReplaceAllString(term, "")
		} else if kind != synonymType {
			return
		}
		concept := concepts.at(id)
		concept.Terms = append(concept.Terms, strings.Clone(term))
	})
	return snomedPart("terms", s, concepts), err
}

func readMap(text io.Reader, s source, o Options) (Part, error) {
	concepts := conceptSet{}
	var found codebook.Classification
	err := activeRows(text, func(cells []string) {
		system, id, group, rule, target := icd10Maps[cells[4]], cells[5], cells[6], cells[8], cells[10]
		if system != o.Classification {
			found = cmp.Or(found, system)
			return
		}
		found = system
		// A question mark stands for the 7th character, which the report must supply.
		if stem, open := strings.CutSuffix(target, "?"); open {
			target = strings.TrimRight(stem, "X")
		}
		if code, err := system.ParseCode(target); err == nil && group == "1" && holdsByDefault(rule) {
			concept := concepts.at(id)
			concept.Codes = append(concept.Codes, code)
		}
	})
	if err != nil {
		return Part{}, err
	}
	if found == "" {
		return Part{}, errors.New("it has no map to ICD-10 that ICDesk knows; choose the international, UK or US map")
	}
	return snomedPart("map", s, concepts), o.need(found)
}

// errOtherMap marks a file that proves, once it is read, to hold only maps of no use here.
var errOtherMap = errors.New("this SNOMED CT file has no ICD-O map; choose the whole release")

func readICDOMap(text io.Reader, s source, o Options) (Part, error) {
	if o.Classification == codebook.None {
		return Part{}, o.need(codebook.ICD10)
	}
	concepts := conceptSet{}
	err := activeRows(text, func(cells []string) {
		if refset, id, target := cells[4], cells[5], cells[6]; refset == icdoMap {
			concept := concepts.at(id)
			concept.ICDO = append(concept.ICDO, strings.Clone(target))
		}
	})
	if err == nil && len(concepts) == 0 {
		err = errOtherMap
	}
	return snomedPart("ICD-O map", s, concepts), err
}

// holdsByDefault reports whether a map rule applies when nothing more is known of the patient.
func holdsByDefault(rule string) bool {
	return slices.Contains([]string{"", "TRUE", "OTHERWISE TRUE"}, strings.ToUpper(tidy(rule)))
}

func snomedPart(content string, s source, concepts conceptSet) Part {
	name := "SNOMED CT " + content
	if match := releaseName.FindStringSubmatch(s.base()); match != nil {
		name = tidy(name + " " + strings.NewReplacer("-", " ", "_", " ").Replace(match[1]))
	}
	return Part{Kind: Vocabulary, Edition: codebook.Edition{Name: name}, Concepts: concepts.sorted()}
}

// activeRows passes on the rows in force, each with as many cells as the header that was recognised.
func activeRows(text io.Reader, use func(cells []string)) error {
	width := 0
	for row, err := range lines(text) {
		if err != nil {
			return err
		}
		cells := strings.Split(row.text, "\t")
		switch {
		case width == 0 && strings.TrimSpace(row.text) == "":
		case width == 0:
			width = len(cells)
		case len(cells) != width:
			return damaged("line %d has %d of %d columns", row.number, len(cells), width)
		case cells[2] == "1":
			use(cells)
		}
	}
	return nil
}
