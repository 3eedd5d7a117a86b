package publisher

import (
	"errors"
	"strconv"
	"strings"

	"icdesk/internal/codebook"
	"icdesk/internal/report"
)

func readIndex(root *element, s source, o Options) (Part, error) {
	if err := o.need(codebook.ICD10CM); err != nil {
		return Part{}, err
	}
	var index codebook.Index
	subject := root.first("title").text()
	for head := range root.first("indexHeading").all("head") {
		subject += " " + head.text()
		if head.attr("col") != "1" {
			index.Columns = append(index.Columns, head.text())
		}
	}
	// All four files have the same root element, so only their headings tell them apart.
	switch subject = strings.ToLower(subject); {
	case strings.Contains(subject, "malignant"):
		index.Kind = codebook.Neoplasms
	case strings.Contains(subject, "poisoning"):
		index.Kind = codebook.Drugs
	case strings.Contains(subject, "external cause"):
		index.Kind = codebook.ExternalCauses
	case len(index.Columns) == 0:
		index.Kind = codebook.Diseases
	default:
		return Part{}, errors.New("it is a table of neither neoplasms nor drugs; choose the files as the CDC issues them")
	}
	for letter := range root.all("letter") {
		for main := range letter.all("mainTerm") {
			addTerm(&index, main, 0)
		}
	}
	if len(index.Terms) == 0 {
		return Part{}, damaged("it has no terms")
	}
	edition := fiscalEdition(root.first("version").text(), s)
	edition.Indexes = []codebook.Index{index}
	return Part{Kind: Kind(index.Kind), Edition: edition}, nil
}

func addTerm(index *codebook.Index, e *element, level int) {
	term := codebook.Term{Level: level, See: e.first("see").text(), SeeAlso: e.first("seeAlso").text()}
	for _, piece := range e.first("title").children {
		if piece.name == "nemod" {
			term.Optional += " " + piece.text()
		} else {
			term.Title += " " + piece.text()
		}
	}
	term.Title, term.Optional = strings.ReplaceAll(tidy(term.Title), " ,", ","), tidy(term.Optional)
	if len(index.Columns) > 0 {
		term.Codes = cellCodes(e, len(index.Columns))
	} else {
		term.Codes = termCodes(e)
	}
	index.Terms = append(index.Terms, term)
	for subterm := range e.all("term") {
		addTerm(index, subterm, level+1)
	}
}

// termCodes takes "see category" and "see subcategory" as the incomplete codes that they are.
func termCodes(e *element) (codes []report.Code) {
	for _, name := range []string{"code", "seecat", "subcat"} {
		if code := indexCode(e.first(name)); code != "" {
			codes = []report.Code{code}
			break
		}
	}
	if manifestation := indexCode(e.first("manif")); manifestation != "" && codes != nil {
		codes = append(codes, manifestation)
	}
	return codes
}

func cellCodes(e *element, columns int) (codes []report.Code) {
	for cell := range e.all("cell") {
		column, _ := strconv.Atoi(cell.attr("col"))
		if code := indexCode(cell); code != "" && column >= 2 && column-2 < columns {
			if codes == nil {
				codes = make([]report.Code, columns)
			}
			codes[column-2] = code
		}
	}
	return codes
}

// indexCode is empty for the dashes of an empty cell.
func indexCode(e *element) report.Code {
	text := strings.TrimRight(e.text(), "-")
	if text == "" {
		return ""
	}
	code, _ := codebook.ICD10CM.ParseCode(text)
	return code
}
