package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"icdesk/classifier/guideline"
	"icdesk/classifier/source"
	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/workspace"
)

// adviceFormat is a way for suggest to print.
type adviceFormat string

const (
	tableAdvice adviceFormat = "table"
	jsonlAdvice adviceFormat = "jsonl"
	csvAdvice   adviceFormat = "csv"
)

var adviceFormats = []adviceFormat{tableAdvice, jsonlAdvice, csvAdvice}

func (f adviceFormat) printer(out io.Writer) func(report.Report, workspace.Advice) error {
	switch f {
	case jsonlAdvice:
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return func(r report.Report, a workspace.Advice) error { return encoder.Encode(newAdviceLine(r, a)) }
	case csvAdvice:
		table := csv.NewWriter(out)
		_ = table.Write(slices.Concat(suggestionColumns, tumourColumns))
		return func(r report.Report, a workspace.Advice) error { return table.WriteAll(adviceRows(r, a)) }
	default:
		return func(r report.Report, a workspace.Advice) error { return printAdvice(out, r, a) }
	}
}

type adviceLine struct {
	ID          string           `json:"id"`
	Edition     string           `json:"edition"`
	Uncovered   bool             `json:"uncovered,omitempty"`
	Suggestions []suggestionJSON `json:"suggestions"`
	Neighbours  []neighbourJSON  `json:"neighbours"`
	Suppressed  []suppressedJSON `json:"suppressed"`
	Certificate *certificateJSON `json:"certificate,omitempty"`
	Tumours     []tumourJSON     `json:"tumours_read,omitempty"`
}

type suggestionJSON struct {
	Code        report.Code        `json:"code"`
	Title       string             `json:"title"`
	Probability float64            `json:"probability"`
	Proposed    bool               `json:"proposed"`
	Evidence    []exchange.Mention `json:"evidence"`
	Neighbours  []string           `json:"neighbours"`
	Source      source.Name        `json:"source"`
	Despite     guideline.Reason   `json:"despite,omitempty"`
	Flag        codebook.Standing  `json:"flag,omitempty"`
}

type neighbourJSON struct {
	ID       string        `json:"id"`
	Distance float64       `json:"distance"`
	Codes    []report.Code `json:"codes"`
}

type suppressedJSON struct {
	Code     report.Code        `json:"code"`
	Title    string             `json:"title"`
	Reason   string             `json:"reason"`
	Evidence []exchange.Mention `json:"evidence"`
}

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func newAdviceLine(r report.Report, a workspace.Advice) adviceLine {
	offsets := exchange.NewOffsets(r.Text)
	mention := func(e report.Evidence) exchange.Mention { return offsets.Mention(e.Parts) }
	return adviceLine{
		ID: r.ID, Edition: a.Edition, Uncovered: !a.Covered, Certificate: newCertificateJSON(a.Certificate, offsets),
		Tumours: convert(a.Tumours, func(t workspace.Tumour) tumourJSON { return newTumourJSON(t, mention) }),
		Suggestions: convert(a.Suggestions, func(s workspace.Suggestion) suggestionJSON {
			return suggestionJSON{
				Code: s.Code, Title: s.Title, Probability: rounded(s.Probability), Proposed: s.Proposed,
				Evidence: convert(s.Evidence, mention), Neighbours: convert(s.Neighbours, a.NeighbourID), Flag: s.Standing,
				Source: s.Source, Despite: s.Despite,
			}
		}),
		Neighbours: convert(a.Neighbours, func(n workspace.Neighbour) neighbourJSON {
			return neighbourJSON{ID: n.ID, Distance: rounded(1 - n.Similarity), Codes: append([]report.Code{}, n.Codes...)}
		}),
		Suppressed: convert(a.Suppressed, func(s workspace.Suppressed) suppressedJSON {
			return suppressedJSON{Code: s.Code, Title: s.Title, Reason: string(s.Reason), Evidence: convert(s.Evidence, mention)}
		}),
	}
}

// firstWords quotes the first mention.
func firstWords(r report.Report, evidence []report.Evidence) string {
	if len(evidence) == 0 {
		return ""
	}
	return evidence[0].Words(r.Text)
}

// titleBeside leaves out a title that only repeats a label.
func titleBeside(code report.Code, title string) string {
	if title == string(code) {
		return ""
	}
	return printable(title)
}

func printAdvice(out io.Writer, r report.Report, a workspace.Advice) error {
	table := newTable(out)
	fmt.Fprintf(table, "%s (%s)\n", printable(r.ID), a.Edition)
	if !a.Covered {
		fmt.Fprintf(table, "  No loaded edition covers %s.\n", r.Date)
	}
	if len(a.Suggestions) == 0 || !a.Suggestions[0].Proposed {
		fmt.Fprintln(table, "  Nothing to propose.")
	}
	for _, s := range a.Suggestions {
		mark, support := "", "no words in this report"
		if s.Proposed {
			mark = "proposed"
		}
		if len(s.Evidence) > 0 {
			support = strconv.Quote(firstWords(r, s.Evidence))
		}
		if len(s.Neighbours) > 0 {
			support += fmt.Sprintf(", %d similar", len(s.Neighbours))
		}
		if s.Despite != "" {
			support += "; " + s.Caveat()
		}
		if s.Standing != codebook.Valid {
			support += " (" + string(s.Standing) + ")"
		}
		fmt.Fprintf(table, "  %s\t%3d%%\t%s\t%s\t%s\n", printable(string(s.Code)), s.Percent(), mark, titleBeside(s.Code, s.Title), support)
	}
	for _, s := range a.Suppressed {
		fmt.Fprintf(table, "  %s\t\t%s\t%s\t%q\n", printable(string(s.Code)), s.Reason, titleBeside(s.Code, s.Title), firstWords(r, s.Evidence))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if a.Certificate == nil {
		return printTumours(out, a.Tumours)
	}
	return printCertificate(out, r.Text, a.Certificate)
}
