package publisher

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

var (
	icd10Name = regexp.MustCompile(`(?i)(ICD|CI[MED])[ _-]?10`)
	cmName    = regexp.MustCompile(`(?i)10[ _-]?CM`)
	otherName = regexp.MustCompile(`(?i)^(ICD[ _-]?(O|9|11)|ICF|ICPC|ICHI|OPS|ATC|CCAM)`)
	whoName   = regexp.MustCompile(`(?i)^ICD-?10(-EN)?$`)
)

// clamlBook is a ClaML file being read.
type clamlBook struct {
	classification codebook.Classification
	classes        map[string]*element
	modifiers      map[string][]*element // each modifier's classes
	seen           map[*element]bool
	entries        entrySet
	groups         []codebook.Group
	expanded       int
}

func readClaML(root *element, s source, o Options) (Part, error) {
	if err := checkClaMLTitle(root.first("Title"), o); err != nil {
		return Part{}, err
	}
	book := clamlBook{classification: o.Classification, classes: map[string]*element{}, modifiers: map[string][]*element{}, seen: map[*element]bool{}, entries: entrySet{}}
	for class := range root.all("ModifierClass") {
		book.modifiers[class.attr("modifier")] = append(book.modifiers[class.attr("modifier")], class)
	}
	var tops []*element
	for class := range root.all("Class") {
		book.classes[class.attr("code")] = class
		if class.first("SuperClass").name == "" {
			tops = append(tops, class)
		}
	}
	// The second pass takes in classes that their parents fail to list.
	for _, class := range slices.AppendSeq(tops, root.all("Class")) {
		if _, err := book.add(class, nil); err != nil {
			return Part{}, err
		}
	}
	if len(book.entries) == 0 {
		return Part{}, damaged("it has no codes")
	}
	edition := clamlEdition(root, s)
	edition.Entries = book.entries.sorted()
	edition.Groups = slices.DeleteFunc(book.groups, func(g codebook.Group) bool { return g.First == "" || o.Classification == codebook.None })
	linkNotes(&edition)
	return Part{Kind: ClaML, Edition: edition}, nil
}

func checkClaMLTitle(title *element, o Options) error {
	switch name := title.attr("name"); {
	case cmName.MatchString(name):
		return o.need(codebook.ICD10CM)
	case icd10Name.MatchString(name):
		return o.need(codebook.ICD10)
	case o.Classification == codebook.None:
		return nil
	case otherName.MatchString(name):
		return fmt.Errorf("it holds %.40s, not ICD-10; import it into a workspace with its own labels", name)
	}
	return o.need(codebook.ICD10)
}

func clamlEdition(root *element, s source) codebook.Edition {
	title := root.first("Title")
	name, version := cmp.Or(tidy(title.attr("name")), s.stem()), title.attr("version")
	language := cmp.Or(meta(root, "lang"), root.first("Class").first("Rubric").first("Label").attr("lang"))
	language, _, _ = strings.Cut(strings.ToLower(language), "-")
	if whoName.MatchString(name) && language == "en" {
		name = "WHO ICD-10"
	}
	edition := codebook.Edition{Language: language}
	if year := yearIn(version); year != 0 {
		version = strconv.Itoa(year)
		edition.From = report.Date(version + "-01-01")
	}
	edition.Name = tidy(name + " " + version)
	return edition
}

func meta(e *element, name string) string {
	for item := range e.all("Meta") {
		if item.attr("name") == name {
			return item.attr("value")
		}
	}
	return ""
}

// code keeps a code of another shape as it is written, for ClaML serves any classification.
func (b *clamlBook) code(written string) report.Code {
	if code, err := b.classification.ParseCode(written); err == nil {
		return code
	}
	return report.Code(written)
}

// add takes in a class and those below it, and returns the range of their categories.
func (b *clamlBook) add(class *element, inherited []*element) (codebook.Range, error) {
	if b.seen[class] {
		return codebook.Range{}, nil
	}
	b.seen[class] = true
	written, kind := class.attr("code"), class.attr("kind")
	if written == "" {
		return codebook.Range{}, damaged("a class has no code")
	}
	modifiedBy := modifiersOf(class, inherited)
	entry := describe(class)
	isLeaf := class.first("SubClass").name == ""
	span, isRange := parseRange(codebook.ICD10, written)
	if kind == "block" && (isRange || !isLeaf) || kind == "chapter" && !isLeaf {
		at := len(b.groups)
		b.groups = append(b.groups, codebook.Group{Title: entry.Title, Notes: entry.Notes})
		below, err := b.addSubclasses(class, modifiedBy)
		if kind == "chapter" {
			b.groups[at].Chapter = written
		}
		if !isRange || kind == "chapter" {
			span = below
		}
		b.groups[at].Range = span
		return span, err
	}
	if b.classification != codebook.None && written[0] <= '9' {
		return span, fmt.Errorf("%.20q is not an ICD-10 code; import the file into a workspace with its own labels", written)
	}
	entry.Code, entry.Billable = b.code(written), isLeaf
	b.entries[entry.Code] = &entry
	span = codebook.Range{First: entry.Code, Last: entry.Code}
	if isLeaf {
		return span, b.modify(&entry, modifiedBy, "")
	}
	_, err := b.addSubclasses(class, modifiedBy)
	return span, err
}

func (b *clamlBook) addSubclasses(class *element, modifiedBy []*element) (span codebook.Range, err error) {
	for listed := range class.all("SubClass") {
		subclass := b.classes[listed.attr("code")]
		if subclass == nil {
			return span, damaged("class %.20s is missing", listed.attr("code"))
		}
		below, err := b.add(subclass, modifiedBy)
		if err != nil {
			return span, err
		}
		if below.First != "" {
			span = codebook.Range{First: min(cmp.Or(span.First, below.First), below.First), Last: max(span.Last, below.Last)}
		}
	}
	return span, nil
}
