package workspace

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"icdesk/internal/codebook"
	"icdesk/internal/exchange"
	"icdesk/internal/report"
	"icdesk/internal/testkit"
)

type codedText struct {
	ID    string        `json:"id"`
	Text  string        `json:"text"`
	Codes []report.Code `json:"codes"`
	Date  report.Date   `json:"date"`
}

// BenchmarkSecondLookFindsPlantedCodes swaps a code in one dev report of ten, and examines dev with train as further history.
func BenchmarkSecondLookFindsPlantedCodes(b *testing.B) {
	for name, settings := range map[string]Settings{
		"neiss":      {Profile: TriageProfile, Classification: codebook.None},
		"sinadef":    {Language: "es", Classification: codebook.ICD10},
		"rumedtop3":  {Language: "ru", Classification: codebook.ICD10},
		"codiesp-en": {},
	} {
		b.Run(name+"/random", func(b *testing.B) { findPlanted(b, name, settings, func(_, _ report.Code) bool { return true }) })
		if name == "sinadef" || name == "codiesp-en" { // the others' codes have no subdivisions
			b.Run(name+"/sibling", func(b *testing.B) {
				findPlanted(b, name, settings, func(right, wrong report.Code) bool { return codebook.Category(right) == codebook.Category(wrong) })
			})
		}
	}
}

func findPlanted(b *testing.B, corpus string, settings Settings, mistakable func(right, wrong report.Code) bool) {
	const examinedDay = "2026-02-02"
	history, examined := readSplit(b, corpus, "train", "2026-01-01"), readSplit(b, corpus, "dev", examinedDay)
	planted := plantWrongCodes(examined, history, mistakable)
	w := workspaceOf(b, settings, slices.Concat(history, examined))
	var look SecondLook
	for b.Loop() {
		var err error
		if look, err = w.SecondLook(b.Context(), Period{From: examinedDay}, unwatched); err != nil {
			b.Fatal(err)
		}
	}
	var found, foundFirst float64
	for rank, d := range look.Doubts {
		if planted[d.Report.ID] {
			if found++; rank < len(planted) {
				foundFirst++
			}
		}
	}
	b.ReportMetric(float64(len(planted)), "planted")
	b.ReportMetric(found, "found")
	b.ReportMetric(foundFirst, "found-at-the-top")
	b.ReportMetric(float64(look.Examined-len(planted)), "untouched")
	b.ReportMetric(float64(len(look.Doubts))-found, "false-alarms")
}

func readSplit(b *testing.B, corpus, split string, day report.Date) (all []codedText) {
	content, err := os.ReadFile(testkit.Data(b, filepath.Join("corpora", corpus, split+".jsonl")))
	if err != nil {
		b.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		var r codedText
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			b.Fatal(err)
		}
		if r.Date = day; len(r.Codes) > 0 {
			all = append(all, r)
		}
	}
	return all
}

// plantWrongCodes draws the wrong codes from the history, so that they are as common as right ones.
func plantWrongCodes(reports, history []codedText, mistakable func(right, wrong report.Code) bool) map[string]bool {
	var used []report.Code
	for _, r := range history {
		used = append(used, r.Codes...)
	}
	random, planted := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, at := range random.Perm(len(reports)) {
		r := reports[at]
		place := random.IntN(len(r.Codes))
		wrong := slices.DeleteFunc(slices.Clone(used), func(code report.Code) bool {
			return slices.Contains(r.Codes, code) || !mistakable(r.Codes[place], code)
		})
		if len(wrong) > 0 {
			r.Codes[place], planted[r.ID] = wrong[random.IntN(len(wrong))], true
		}
		if len(planted) == len(reports)/10 {
			break
		}
	}
	return planted
}

func workspaceOf(b *testing.B, settings Settings, reports []codedText) *Workspace {
	var lines []byte
	for _, r := range reports {
		line, _ := json.Marshal(r)
		lines = append(append(lines, line...), '\n')
	}
	path := filepath.Join(b.TempDir(), "reports.jsonl")
	if err := os.WriteFile(path, lines, 0o600); err != nil {
		b.Fatal(err)
	}
	w, err := Create(filepath.Join(b.TempDir(), "w"), settings, Protection{NoEncryption: true}, "coder")
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = w.Close() })
	if _, err := w.Import(b.Context(), []string{path}, exchange.Options{}, func(float64) {}); err != nil {
		b.Fatal(err)
	}
	return w
}
