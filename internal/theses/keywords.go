package main

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"icdesk/internal/report"
	"icdesk/internal/safefile"
)

var wordPattern = regexp.MustCompile(`[\pL\p{Nl}\p{No}]{3,}`)

// writeKeywords stands in for the keyword list that no corpus has. A word is a code's keyword
// if 3 or more of the word's reports, and 3 in 10 of them, have that code.
func writeKeywords(path string, history []report.Report) error {
	type pair struct {
		code report.Code
		word string
	}
	reports, together := map[string]int{}, map[pair]int{}
	for _, r := range history {
		words := wordPattern.FindAllString(strings.ToLower(r.Text), -1)
		slices.Sort(words)
		for _, word := range slices.Compact(words) {
			reports[word]++
			for _, code := range r.Codes {
				together[pair{code, word}]++
			}
		}
	}
	var rows [][]string
	for p, count := range together {
		if count >= 3 && 10*count >= 3*reports[p.word] {
			rows = append(rows, []string{string(p.code), p.word})
		}
	}
	slices.SortFunc(rows, slices.Compare)
	return safefile.Write(path, func(w io.Writer) error {
		return csv.NewWriter(w).WriteAll(slices.Insert(rows, 0, []string{"code", "keyword"}))
	})
}
