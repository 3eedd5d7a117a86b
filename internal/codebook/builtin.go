package codebook

import (
	"compress/gzip"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"icdesk/assets/codebooks"
	"icdesk/internal/report"
)

var (
	builtinICD10CM = sync.OnceValue(func() *Edition {
		e := Edition{
			Name: "ICD-10-CM FY2022", Classification: ICD10CM, Language: "en", From: "2021-10-01", To: "2022-09-30",
			Entries: unpack(codebooks.ICD10CM),
		}
		return e.index()
	})
	builtinICD10 = sync.OnceValue(func() *Edition {
		e := Edition{Name: "NCHS ICD-10 mortality list 2011", Classification: ICD10, Language: "en", Entries: unpack(codebooks.NCHS)}
		return e.index()
	})
)

// Builtin returns the edition that ICDesk carries for a classification, loading it on first use.
// That of None has no entries.
func Builtin(c Classification) *Edition {
	switch c {
	case ICD10CM:
		return builtinICD10CM()
	case ICD10:
		return builtinICD10()
	}
	return &Edition{Name: c.String(), Classification: c}
}

// unpack reads an embedded table, in the format of assets/codebooks/NOTICE.md.
func unpack(packed string) []Entry {
	table, err := gunzip(packed)
	if err != nil {
		panic(fmt.Errorf("this build's code book is damaged: %w", err))
	}
	entries := make([]Entry, 0, strings.Count(table, "\n"))
	title := ""
	for line := range strings.Lines(table) {
		code, line, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		count, rest, _ := strings.Cut(line, "\t")
		shared, _ := strconv.Atoi(count)
		title = title[:shared] + rest
		if last := len(entries) - 1; last >= 0 && strings.HasPrefix(code, string(entries[last].Code)) {
			entries[last].Billable = false
		}
		entries = append(entries, Entry{Code: report.Code(code), Title: title, Billable: true})
	}
	return entries
}

func gunzip(packed string) (string, error) {
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	_, err = io.Copy(&text, reader)
	return text.String(), err
}
